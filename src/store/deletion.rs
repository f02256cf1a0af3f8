//! Deleting what has expired, a member's receipts, and a whole server's documents.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::connection::{Sql, Value, in_list};
use super::location::Location;
use super::{Commit, Store, StoreError, Stored, Verdict, pattern_for};
use crate::ids::{Scope, UserId};

const DOCUMENTS_PER_COMMIT: usize = 256;
/// In microseconds.
const HOUR: i64 = 60 * 60 * 1_000_000;
const MONTH: i64 = 30 * 24 * HOUR;

impl Store {
    /// Deletes some of what has expired by `now`, and tells whether there was any. An hour is well
    /// past the 15 minutes after which an interaction can no longer be answered.
    pub async fn prune(&self, now: i64, deadline: Instant) -> Result<bool, StoreError> {
        let ago = |age: i64| vec![Value::Number(now - age)];
        // `0` follows `/` in ASCII, so this range holds `expiring` and all of `expiring/…`.
        let select = "SELECT key, revision, '' FROM documents \
                      WHERE shelf >= 'expiring' AND shelf < 'expiring0' AND touched < $1 LIMIT 256";
        let mut expired = self.documents(select, ago(HOUR), deadline).await?;
        if expired.is_empty() {
            let select = "SELECT key, revision, '' FROM documents \
                          WHERE shelf >= 'month/' AND shelf < 'month0' AND touched < $1 LIMIT 256";
            expired = self.documents(select, ago(MONTH), deadline).await?;
        }
        if !expired.is_empty() {
            self.delete(expired, deadline).await?;
            return Ok(true);
        }
        let select = "SELECT id FROM receipts WHERE created < $1 LIMIT 1000";
        let delete = in_list!("DELETE FROM receipts WHERE id");
        self.change_receipts(select, ago(HOUR), delete, deadline).await
    }

    /// Deletes the oldest month-long documents of owners who have too many, but none of the last
    /// hour. It goes through all owners, so it is asked for once in a while.
    pub async fn prune_surplus(&self, now: i64, deadline: Instant) -> Result<(), StoreError> {
        let select = "SELECT shelf, count(*) FROM documents \
                      WHERE shelf >= 'month/' AND shelf < 'month0' GROUP BY shelf";
        let shelves = self.reader.pool.fetch::<(String, i64)>(select, Vec::new(), deadline).await?;
        for (shelf, count) in shelves {
            // The shelf's name holds its limit: `month/20/…`.
            let most = shelf.split('/').nth(1).and_then(|most| most.parse().ok()).unwrap_or(count);
            if count <= most {
                continue;
            }
            let select = "SELECT key, revision, '' FROM documents \
                          WHERE shelf = $1 AND touched < $2 ORDER BY touched LIMIT $3";
            let values =
                vec![Value::Text(shelf), Value::Number(now - HOUR), Value::Number(count - most)];
            let surplus = self.documents(select, values, deadline).await?;
            for some in surplus.chunks(DOCUMENTS_PER_COMMIT) {
                self.delete(some.to_vec(), deadline).await?;
            }
        }
        Ok(())
    }

    /// Deletes them all, or none if one has been written since it was read.
    async fn delete(
        &self,
        documents: Vec<Stored>,
        deadline: Instant,
    ) -> Result<Verdict, StoreError> {
        self.commit(&Arc::new(Commit::deleting(documents)), deadline).await
    }

    /// Empties the receipts that concern someone. Their ids stay, to catch a late duplicate.
    pub async fn erase_receipts(&self, user: UserId, deadline: Instant) -> Result<(), StoreError> {
        let select = "SELECT id FROM receipts WHERE people LIKE $1";
        let erase = in_list!("UPDATE receipts SET people = '', reply = '' WHERE id");
        self.change_receipts(select, vec![pattern_for(user)], erase, deadline).await.map(drop)
    }

    /// Runs `change` on the receipts that `select` finds, and tells whether there were any. Finding
    /// them can be slow, so it is done on a reading connection, where it holds up no write.
    async fn change_receipts(
        &self,
        select: &'static str,
        values: Vec<Value>,
        change: Sql,
        deadline: Instant,
    ) -> Result<bool, StoreError> {
        let ids = self.reader.pool.fetch::<(String,)>(select, values, deadline).await?;
        if ids.is_empty() {
            return Ok(false);
        }
        let ids = Value::Texts(ids.into_iter().map(|(id,)| id).collect());
        self.writer.pool.fetch::<()>(change, vec![ids], deadline).await.map(|_| true)
    }

    /// Empties SQLite's log, where deleted text would linger, and tells whether that worked: it
    /// cannot while something, such as a backup, is reading.
    pub async fn scrub(&self, deadline: Instant) -> Result<bool, StoreError> {
        if !self.writer.pool.database.location.is_sqlite() {
            return Ok(true);
        }
        let truncate = "PRAGMA wal_checkpoint(TRUNCATE)";
        let was_busy = self.writer.pool.fetch::<(i64,)>(truncate, Vec::new(), deadline).await?;
        Ok(was_busy == [(0,)])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deletion {
    CountOnly,
    Confirmed,
}

/// Deletes every document of one server, even while the bot runs, and returns how many there were.
pub async fn delete_scope(
    url: &str,
    scope: Scope,
    deletion: Deletion,
) -> Result<usize, StoreError> {
    Location::existing(url)?;
    let store = Store::open(url).await?;
    let prefix = format!("{scope}/");
    let count = match deletion {
        Deletion::CountOnly => {
            store.search(&prefix, "", usize::MAX, step_deadline()).await.map(|found| found.len())
        }
        Deletion::Confirmed => delete_all(&store, &prefix).await,
    };
    store.close().await;
    count
}

/// Deletes the documents whose keys start with `prefix`, and returns how many there were.
async fn delete_all(store: &Store, prefix: &str) -> Result<usize, StoreError> {
    let mut deleted = 0;
    loop {
        let found = store.search(prefix, "", DOCUMENTS_PER_COMMIT, step_deadline()).await?;
        let count = found.len();
        if count == 0 {
            store.scrub(step_deadline()).await?;
            return Ok(deleted);
        }
        // If the bot has just written one of them, the next search finds them again.
        if store.delete(found, step_deadline()).await? == Verdict::Accepted {
            deleted += count;
        }
    }
}

fn step_deadline() -> Instant {
    Instant::now() + Duration::from_secs(30)
}
