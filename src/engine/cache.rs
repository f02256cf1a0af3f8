//! The DashMap: each document's last known state, such as a user's `AttributeSet`, and its lock.
//!
//! The database holds the truth and checks every commit, so a stale entry costs a retry and never
//! a wrong answer. No guard of the map leaves this file, so none is held across an `await`.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use dashmap::DashMap;
use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::records::Document;
use crate::store::Revision;

const MAX_BYTES: usize = 8 << 20;
/// The size of the map's entry and of the lock, which even an absent document has.
const BYTES_PER_ENTRY: usize = 256;
const IDLE: Duration = Duration::from_secs(600);

/// A document at one revision.
#[derive(Clone)]
pub struct Versioned {
    pub revision: Revision,
    pub document: Option<Arc<Document>>,
    /// The length of its JSON, which stands in for its size in memory.
    pub bytes: usize,
}

impl Versioned {
    pub const ABSENT: Self = Self { revision: Revision::ABSENT, document: None, bytes: 0 };
}

struct Slot {
    versioned: Option<Versioned>,
    lock: Arc<Mutex<()>>,
    used: Instant,
}

impl Slot {
    fn bytes(&self, key: &str) -> usize {
        let stored =
            self.versioned.as_ref().and_then(|it| Some(it.document.as_ref()?.size() + it.bytes));
        BYTES_PER_ENTRY + key.len() + stored.unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Cache {
    slots: DashMap<String, Slot>,
    bytes: AtomicUsize,
}

impl Cache {
    pub fn get(&self, key: &str) -> Option<Versioned> {
        let mut slot = self.slots.get_mut(key)?;
        slot.used = Instant::now();
        slot.versioned.clone()
    }

    /// Keeps what was just written.
    pub fn set(&self, key: &str, versioned: Versioned) {
        self.with_slot(key, |slot| slot.versioned = Some(versioned));
    }

    /// Keeps what was just read, unless a write got in first. Returns whichever is kept.
    pub fn fill(&self, key: &str, versioned: Versioned) -> Versioned {
        self.with_slot(key, |slot| slot.versioned.get_or_insert(versioned).clone())
    }

    pub fn invalidate(&self, key: &str, stale: Revision) {
        self.with_slot(key, |slot| slot.versioned.take_if(|cached| cached.revision == stale));
    }

    /// The lock that this process's writers of a document take turns on.
    pub fn lock_of(&self, key: &str) -> Arc<Mutex<()>> {
        self.with_slot(key, |slot| Arc::clone(&slot.lock))
    }

    pub fn evict_idle(&self) {
        self.evict(|used| used.elapsed() > IDLE);
    }

    fn with_slot<R>(&self, key: &str, work: impl FnOnce(&mut Slot) -> R) -> R {
        if self.bytes.load(Ordering::Relaxed) > MAX_BYTES {
            self.evict_older_half();
        }
        let mut slot = self.slots.get_mut(key).unwrap_or_else(|| {
            self.slots.entry(key.to_owned()).or_insert_with(|| {
                let slot = Slot { versioned: None, lock: Arc::default(), used: Instant::now() };
                self.bytes.fetch_add(slot.bytes(key), Ordering::Relaxed);
                slot
            })
        });
        let before = slot.bytes(key);
        let result = work(&mut slot);
        self.bytes.fetch_add(slot.bytes(key), Ordering::Relaxed);
        self.bytes.fetch_sub(before, Ordering::Relaxed);
        result
    }

    fn evict_older_half(&self) {
        let mut slots: Vec<_> = self.slots.iter().map(|s| (s.used, s.bytes(s.key()))).collect();
        slots.sort_unstable();
        let mut freed = 0;
        let last = slots.into_iter().find(|(_, bytes)| {
            freed += bytes;
            freed >= MAX_BYTES / 2
        });
        if let Some((last_used, _)) = last {
            self.evict(|used| used <= last_used);
        }
    }

    /// An entry whose lock someone holds or awaits stays.
    fn evict(&self, is_old: impl Fn(Instant) -> bool) {
        self.slots.retain(|key, slot| {
            let stays = Arc::strong_count(&slot.lock) > 1 || !is_old(slot.used);
            if !stays {
                self.bytes.fetch_sub(slot.bytes(key), Ordering::Relaxed);
            }
            stays
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn bytes_are_bounded_and_idle_entries_leave_but_a_held_lock_stays() {
        let cache = Cache::default();
        let held = cache.lock_of("held");
        let document = Some(Arc::new(Document::Erasure(Default::default())));
        for bytes in [MAX_BYTES / 10, MAX_BYTES / 1000] {
            for number in 0..3000 {
                tokio::time::advance(Duration::from_millis(1)).await;
                let versioned =
                    Versioned { document: document.clone(), bytes, ..Versioned::ABSENT };
                cache.set(&number.to_string(), versioned);
                assert!(cache.slots.len() <= MAX_BYTES / bytes + 2);
            }
            assert!(cache.slots.len() > MAX_BYTES / bytes / 3 && cache.get("2999").is_some());
        }
        tokio::time::advance(IDLE * 2).await;
        cache.set("fresh", Versioned::ABSENT);
        cache.evict_idle();
        assert_eq!(cache.bytes.load(Ordering::Relaxed), 2 * BYTES_PER_ENTRY + "heldfresh".len());
        assert!(Arc::ptr_eq(&held, &cache.lock_of("held")));
    }
}
