//! Updates that no reply waits for, such as luck counts, on their way to the database.
//!
//! This process's transactions read documents with these applied. Whichever of them writes such a
//! document, usually the one in [`Inner::flush`], thereby saves them.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep};

use super::read_set::ReadSet;
use super::{Fault, Inner, STORE_PATIENCE};
use crate::ids::{RequestId, UserId};
use crate::records::Deferred;
use crate::store::Revision;

/// How long an update waits to be saved with others, and so the most that a crash can lose.
pub const FLUSH_INTERVAL: Duration = Duration::from_millis(750);
/// While the database is down, further updates are dropped.
const MAX_UPDATES: usize = 32_768;
const MAX_UPDATES_EACH: usize = 1024;
/// A prime, since the low bits of Discord's ids vary little.
const SEEN_BUCKETS: u64 = 8191;
const DOCUMENTS_PER_COMMIT: usize = 256;

#[derive(Clone)]
pub struct Update {
    pub deferred: Deferred,
    /// Whose request it came from, and when. If they were forgotten since, it is dropped.
    pub author: UserId,
    pub at: i64,
    number: u64,
}

#[derive(Default)]
struct Waiting {
    updates: Vec<Update>,
    /// A revision that is being written, and the last update that it includes.
    saving: Option<(Revision, u64)>,
}

#[derive(Default)]
struct State {
    documents: BTreeMap<String, Waiting>,
    count: usize,
    last_number: u64,
}

pub struct Pending {
    state: Mutex<State>,
    /// The last request seen in each bucket. A roll has no receipt to catch a second delivery.
    seen: Box<[AtomicU64]>,
    first_added: Notify,
}

impl Default for Pending {
    fn default() -> Self {
        let seen = (0..SEEN_BUCKETS).map(|_| AtomicU64::new(0)).collect();
        Self { state: Mutex::default(), seen, first_added: Notify::new() }
    }
}

impl Pending {
    pub fn add(
        &self,
        request: RequestId,
        author: UserId,
        at: i64,
        updates: Vec<(String, Deferred)>,
    ) {
        let bucket = &self.seen[(request.0 % SEEN_BUCKETS) as usize];
        if updates.is_empty() || bucket.swap(request.0, Ordering::Relaxed) == request.0 {
            return;
        }
        let State { documents, count, last_number } = &mut *self.state();
        if *count == 0 {
            self.first_added.notify_one();
        }
        for (key, deferred) in updates {
            if *count >= MAX_UPDATES {
                return;
            }
            let waiting = &mut documents.entry(key).or_default().updates;
            *count -= waiting.pop_if(|last| deferred.supersedes(&last.deferred)).iter().len();
            if waiting.len() < MAX_UPDATES_EACH {
                *count += 1;
                *last_number += 1;
                waiting.push(Update { deferred, author, at, number: *last_number });
            }
        }
    }

    pub async fn wait_for_any(&self) {
        while self.state().count == 0 {
            self.first_added.notified().await;
        }
    }

    /// Updates are numbered in order, so that one run of a command can leave out later ones.
    pub fn last_number(&self) -> u64 {
        self.state().last_number
    }

    /// The updates up to number `last` that this revision of a document lacks.
    pub fn updates(&self, key: &str, revision: Revision, last: u64) -> Vec<Update> {
        let mut state = self.state();
        let Some(waiting) = state.documents.get(key) else { return Vec::new() };
        if let Some((_, included)) = waiting.saving.filter(|(saving, _)| *saving == revision) {
            state.remove(key, included);
        }
        let updates = state.documents.get(key).into_iter().flat_map(|waiting| &waiting.updates);
        updates.take_while(|update| update.number <= last).cloned().collect()
    }

    /// Call this before the commit: others may read the new revision before its writer hears back.
    pub fn mark_saving(&self, key: &str, revision: Revision, last: u64) {
        if let Some(waiting) = self.state().documents.get_mut(key) {
            waiting.saving = Some((revision, last));
        }
    }

    pub fn remove(&self, key: &str, last: u64) {
        self.state().remove(key, last);
    }

    pub fn keys_under(&self, prefix: &str) -> Vec<String> {
        let state = self.state();
        let from = state.documents.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        from.map(|(key, _)| key).take_while(|key| key.starts_with(prefix)).cloned().collect()
    }

    fn keys_of(&self, author: UserId) -> Vec<String> {
        let is_theirs = |waiting: &Waiting| waiting.updates.iter().any(|u| u.author == author);
        let state = self.state();
        state.documents.iter().filter(|(_, w)| is_theirs(w)).map(|(key, _)| key.clone()).collect()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn remove(&mut self, key: &str, last: u64) {
        let Some(waiting) = self.documents.get_mut(key) else { return };
        let done = waiting.updates.partition_point(|update| update.number <= last);
        self.count -= waiting.updates.drain(..done).len();
        waiting.saving.take_if(|(_, included)| *included <= last);
        if waiting.updates.is_empty() {
            self.documents.remove(key);
        }
    }
}

impl Inner {
    pub(super) async fn flush(&self, keys: &[String]) -> Result<(), Fault> {
        for keys in keys.chunks(DOCUMENTS_PER_COMMIT) {
            let mut save = |read_set: &mut ReadSet| Ok(((), read_set.unsaved(keys)?));
            let saving = self.transact(Instant::now() + STORE_PATIENCE, &mut save);
            let saved = AssertUnwindSafe(saving).catch_unwind().await;
            // An unreadable document, or an update that panics, would hold up the others for good.
            if matches!(saved, Err(_) | Ok(Err(Fault::Format(_)))) {
                keys.iter().for_each(|key| self.pending.remove(key, u64::MAX));
            }
            saved.ok().transpose()?;
        }
        Ok(())
    }

    /// Waits until every process has saved a member's updates, and moves the deadline by as much.
    /// Boxed, since it is called from within a transaction and makes one.
    pub(super) fn flush_everywhere<'a>(
        &'a self,
        author: UserId,
        deadline: &'a mut Instant,
    ) -> BoxFuture<'a, Result<(), Fault>> {
        Box::pin(async move {
            self.store.ping(*deadline).await?;
            self.flush(&self.pending.keys_of(author)).await?;
            // Other processes cannot be asked, but they flush at this interval.
            let pause = FLUSH_INTERVAL + FLUSH_INTERVAL / 2;
            sleep(pause).await;
            *deadline += pause;
            Ok(())
        })
    }
}
