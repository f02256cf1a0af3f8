//! Deleting what has expired, a member's receipts, and a whole server's documents.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::connection::{Sql, Value, in_list};
use super::location::Location;
use super::{Commit, Store, StoreError, Verdict, pattern_for};
use crate::ids::{Scope, UserId};

const DOCUMENTS_PER_COMMIT: usize = 256;

impl Store {
    /// Deletes some of what has expired, and tells whether there was any.
    pub async fn prune(&self, before: i64, deadline: Instant) -> Result<bool, StoreError> {
        let before = || vec![Value::Number(before)];
        // `0` follows `/` in ASCII, so this range holds `expiring` and all of `expiring/…`.
        let select = "SELECT key, revision, '' FROM documents \
                      WHERE shelf >= 'expiring' AND shelf < 'expiring0' AND touched < $1 LIMIT 256";
        let expired = self.documents(select, before(), deadline).await?;
        if !expired.is_empty() {
            return self.commit(&Arc::new(Commit::deleting(expired)), deadline).await.map(|_| true);
        }
        let select = "SELECT id FROM receipts WHERE created < $1 LIMIT 1000";
        let delete = in_list!("DELETE FROM receipts WHERE id");
        self.change_receipts(select, before(), delete, deadline).await
    }

    /// Empties the receipts that concern someone. Their ids stay, to catch a late duplicate.
    pub async fn erase_receipts(&self, user: UserId, deadline: Instant) -> Result<(), StoreError> {
        let select = "SELECT id FROM receipts WHERE people LIKE $1";
        let erase = in_list!("UPDATE receipts SET people = '', reply = '' WHERE id");
        self.change_receipts(select, vec![pattern_for(user)], erase, deadline).await.map(drop)
    }

    /// Tells whether there were any. Finding them can be slow, so that is left to a reader.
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
    let deadline = || Instant::now() + Duration::from_secs(30);
    let work = async {
        if deletion == Deletion::CountOnly {
            return Ok(store.search(&prefix, "", usize::MAX, deadline()).await?.len());
        }
        let mut deleted = 0;
        loop {
            let found = store.search(&prefix, "", DOCUMENTS_PER_COMMIT, deadline()).await?;
            let count = found.len();
            if count == 0 {
                return store.scrub(deadline()).await.map(|_| deleted);
            }
            let verdict = store.commit(&Arc::new(Commit::deleting(found)), deadline()).await?;
            deleted += if verdict == Verdict::Accepted { count } else { 0 };
        }
    };
    let count = work.await;
    store.close().await;
    count
}
