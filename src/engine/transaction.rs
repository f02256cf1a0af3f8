//! Runs a pure function against storage until its result is based on current data and is saved.

use std::collections::BTreeMap;
use std::pin::pin;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use tokio::sync::OwnedMutexGuard;
use tokio::time::{Instant, sleep, timeout_at};

use super::cache::Versioned;
use super::read_set::ReadSet;
use super::{Fault, Inner, STORE_PATIENCE};
use crate::ids::{RequestId, UserId};
use crate::records::{Document, Lifetime, NotLoaded, People, Writes};
use crate::reply::Reply;
use crate::store::{self, Commit, Content, Receipt, Revision, StoreError, Verdict, Write};

/// How much longer a command may wait for its turn, while the database answers others.
const MAX_QUEUEING: Duration = Duration::from_secs(20);

/// The result of one run.
pub trait Committable {
    /// Whose request it answers, if it must not be carried out twice.
    fn request(&self) -> Option<(RequestId, UserId)> {
        None
    }

    /// The reply to give again if the request is delivered again.
    fn reply(&self) -> Option<&Reply> {
        None
    }
}

impl Committable for () {}

/// What a transaction runs, perhaps several times.
pub trait Work {
    type Output: Committable;

    /// It may put off the deadline for the database, by the time that it took itself.
    fn run(
        &mut self,
        read_set: &mut ReadSet,
        deadline: &mut Instant,
    ) -> impl Future<Output = Result<(Self::Output, Writes), NotLoaded>> + Send;
}

impl<F: FnMut(&mut ReadSet) -> Result<((), Writes), NotLoaded> + Send> Work for F {
    type Output = ();

    async fn run(
        &mut self,
        read_set: &mut ReadSet,
        _: &mut Instant,
    ) -> Result<((), Writes), NotLoaded> {
        self(read_set)
    }
}

pub enum Settled<T> {
    Done {
        result: T,
        written: Writes,
    },
    /// It was done before. The reply is gone if someone whom it concerned has been forgotten.
    Duplicate(Option<Reply>),
}

type Locks = BTreeMap<String, OwnedMutexGuard<()>>;

impl Inner {
    /// A run that reads nothing never touches the database.
    pub(super) async fn transact<W: Work>(
        &self,
        mut deadline: Instant,
        work: &mut W,
    ) -> Result<Settled<W::Output>, Fault> {
        let mut read_set = ReadSet::new(self);
        let mut locks = Locks::new();
        let latest = deadline + MAX_QUEUEING;
        loop {
            read_set.begin_run();
            let Ok((result, written)) = work.run(&mut read_set, &mut deadline).await else {
                deadline = self.extended(deadline, latest);
                read_set.fetch(self, &mut deadline).await?;
                continue;
            };
            if read_set.documents.is_empty() {
                return Ok(Settled::Done { result, written });
            }
            if !written.keys().all(|key| locks.contains_key(key)) {
                locks.clear();
                locks = self.lock_in_time(&written, &mut deadline, latest).await?;
                if read_set.catch_up() {
                    continue;
                }
            }
            let commit = Arc::new(commit_of(&read_set, &result, &written)?);
            for write in &commit.writes {
                read_set.mark_saving(&write.key, write.revision());
            }
            deadline = self.extended(deadline, latest);
            let verdict = self.commit(&commit, deadline).await?;
            if !commit.writes.is_empty() {
                *self.last_verdict.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
            }
            match verdict {
                Verdict::Accepted => {
                    read_set.drop_saved_updates(&written);
                    self.cache_written(&written, &commit);
                    return Ok(Settled::Done { result, written });
                }
                Verdict::Duplicate(reply) => {
                    return Ok(Settled::Duplicate(serde_json::from_str(&reply).ok()));
                }
                Verdict::Stale(keys) => read_set.discard(&keys),
            }
        }
    }

    fn cache_written(&self, written: &Writes, commit: &Commit) {
        for ((key, document), write) in written.iter().zip(&commit.writes) {
            let bytes = write.content.as_ref().map_or(0, |content| content.body.len());
            let revision = write.revision();
            let document = document.clone();
            self.cache.set(key, Versioned { revision, document, bytes });
        }
    }

    async fn lock_in_time(
        &self,
        writes: &Writes,
        deadline: &mut Instant,
        latest: Instant,
    ) -> Result<Locks, StoreError> {
        let mut locking = pin!(self.lock(writes));
        loop {
            let locked = timeout_at(*deadline, &mut locking).await;
            *deadline = self.extended(*deadline, latest);
            match locked {
                Ok(locks) => return Ok(locks),
                Err(_) if Instant::now() < *deadline => {}
                Err(_) => return Err(StoreError::Late),
            }
        }
    }

    /// Puts off the deadline while the database answers other commands, as the wait is then no outage.
    fn extended(&self, deadline: Instant, latest: Instant) -> Instant {
        let last = *self.last_verdict.lock().unwrap_or_else(PoisonError::into_inner);
        deadline.max(latest.min(last + STORE_PATIENCE))
    }

    /// In key order, so that two commands cannot wait for each other.
    async fn lock(&self, writes: &Writes) -> Locks {
        let mut locks = Locks::new();
        let mut queued = false;
        for key in writes.keys() {
            let lock = self.cache.lock_of(key);
            queued |= lock.try_lock().is_err();
            locks.insert(key.clone(), lock.lock_owned().await);
        }
        // While commands queue for a document, this process rewrites it without a break, and the
        // commits of another process would always be stale. A pause now and then lets one through.
        if queued && rand::random_ratio(1, 16) {
            sleep(Duration::from_millis(15)).await;
        }
        locks
    }

    /// A commit whose fate is unknown is offered again: its receipt lets it apply only once.
    async fn commit(&self, commit: &Arc<Commit>, deadline: Instant) -> Result<Verdict, StoreError> {
        let first = self.store.commit(commit, deadline).await;
        if matches!(first, Err(StoreError::Unconfirmed(_))) && commit.receipt.is_some() {
            while Instant::now() < deadline {
                if let Ok(verdict) = self.store.commit(commit, deadline).await {
                    return Ok(verdict);
                }
                sleep(Duration::from_millis(100)).await;
            }
        }
        first
    }
}

pub(super) fn expiry(key: &str, lifetime: Lifetime) -> store::Expiry {
    match lifetime {
        Lifetime::Permanent => store::Expiry::Never,
        Lifetime::OneHour => store::Expiry::Hour,
        Lifetime::Month { owner, most } => {
            let scope = key.split('/').next().unwrap_or_default();
            store::Expiry::Month { owner: format!("{scope}/{owner}"), most }
        }
    }
}

/// The commit for a run: the revisions that it read, its writes and its receipt.
fn commit_of(
    read_set: &ReadSet,
    result: &impl Committable,
    written: &Writes,
) -> Result<Commit, Fault> {
    let now = store::now();
    let people_in =
        |document: Option<&Document>| document.map(Document::people).unwrap_or_default();
    let mut writes = Vec::new();
    let mut concerned = People::new();
    for (key, document) in written {
        let before = people_in(
            read_set.documents.get(key).and_then(|versioned| versioned.document.as_deref()),
        );
        let after = people_in(document.as_deref());
        let content = document.as_deref().map(|document| {
            serde_json::to_string(document).map(|body| Content {
                revision: Revision::fresh(),
                group: document.group(key),
                expiry: expiry(key, document.lifetime()),
                touched: now,
                body,
            })
        });
        let mentions = if before == after { None } else { Some(after.iter().copied().collect()) };
        writes.push(Write { key: key.clone(), content: content.transpose()?, mentions });
        concerned.extend(after);
    }
    let mut receipt = None;
    if let Some((id, author)) = result.request() {
        // Without writes the receipt is only looked for, so its id is enough.
        let mut people = Vec::new();
        let mut reply = String::new();
        if let Some(kept) = result.reply()
            && !writes.is_empty()
        {
            concerned.extend(
                read_set
                    .documents
                    .values()
                    .flat_map(|versioned| people_in(versioned.document.as_deref())),
            );
            concerned.remove(&author);
            people = [author].into_iter().chain(concerned).collect();
            reply = serde_json::to_string(kept)?;
        }
        receipt = Some(Receipt { id, created: now, people, reply });
    }
    let expected = read_set
        .documents
        .iter()
        .map(|(key, versioned)| (key.clone(), versioned.revision))
        .collect();
    Ok(Commit { expected, writes, receipt })
}
