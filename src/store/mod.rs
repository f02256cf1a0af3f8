//! Durable storage on SQLite or PostgreSQL: documents that change only if what was read is still
//! current, and receipts that make a request count once. Their contents mean nothing here.

mod backup;
mod commit;
mod database;
mod dialect;
mod error;
mod open;
mod sql;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use sqlx::Row;
use tokio::time::Instant;

pub use backup::{back_up, restore};
use commit::Chore;
pub use commit::{Commit, Content, Receipt, Revision, Verdict, Write};
use database::Database;
use dialect::Dialect;
pub use error::StoreError;
use writer::Writer;

use crate::ids::UserId;

/// Documents on this shelf are pruned along with old receipts.
pub const EXPIRING_SHELF: &str = "expiring";

/// Microseconds since 1970.
pub fn now() -> i64 {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    i64::try_from(elapsed.as_micros()).unwrap_or(i64::MAX)
}

#[derive(Debug)]
pub struct Stored {
    pub key: String,
    pub revision: Revision,
    pub body: String,
}

pub struct Store {
    readers: Database,
    writer: Writer,
}

impl Store {
    /// Opens the database, creating or migrating it as needed.
    pub async fn open(url: &str) -> Result<Self, StoreError> {
        let writer = open::ready(url).await?;
        Ok(Self { readers: writer.with_connections(4), writer: Writer::start(writer) })
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    /// Those of the documents that exist.
    pub async fn load(&self, keys: &[String], by: Instant) -> Result<Vec<Stored>, StoreError> {
        let select = "SELECT key, revision, body FROM documents WHERE key IN (";
        let rows = self.readers.run(by, async |db| sql::each(db, select, keys, ")").await).await?;
        rows.iter()
            .map(|row| {
                let revision = Revision(row.try_get(1)?);
                Ok(Stored { key: row.try_get(0)?, revision, body: row.try_get(2)? })
            })
            .collect()
    }

    /// The bodies of the documents on a shelf that were written last, newest first.
    pub async fn shelf(
        &self,
        name: &str,
        most: u8,
        by: Instant,
    ) -> Result<Vec<String>, StoreError> {
        let select = "SELECT body FROM documents WHERE shelf = $1 ORDER BY touched DESC LIMIT $2";
        let query = sqlx::query_scalar(select).bind(name).bind(i64::from(most));
        self.readers.run(by, async |db| query.fetch_all(db).await).await
    }

    /// The keys of the documents that mention someone.
    pub async fn mentioning(&self, user: UserId, by: Instant) -> Result<Vec<String>, StoreError> {
        let select = "SELECT key FROM mentions WHERE person = $1 ORDER BY key";
        let query = sqlx::query_scalar(select).bind(user.to_string());
        self.readers.run(by, async |db| query.fetch_all(db).await).await
    }

    /// The newest receipts that concern someone.
    pub async fn receipts(&self, user: UserId, by: Instant) -> Result<Vec<Receipt>, StoreError> {
        let select = "SELECT id, created, people, reply FROM receipts WHERE people LIKE $1 \
                      ORDER BY created DESC LIMIT 10000";
        let query = sqlx::query(select).bind(commit::pattern_for(user));
        let rows = self.readers.run(by, async |db| query.fetch_all(db).await).await?;
        Ok(rows.iter().map(Receipt::from_row).collect::<Result<_, _>>()?)
    }

    /// Applies a commit whole, or not at all, and returns once it is on disk. Without writes it
    /// only checks that what was read is current.
    pub async fn commit(&self, commit: &Arc<Commit>, by: Instant) -> Result<Verdict, StoreError> {
        if commit.changes_something() {
            return self.writer.submit(Arc::clone(commit), by).await;
        }
        let judge = async |db: &mut _| commit::Snapshot::read(db, &[commit]).await;
        Ok(self.readers.run(by, judge).await?.judge(commit))
    }

    /// Empties the receipts that concern someone. The search is slow, so it stays out of the writer.
    pub async fn erase_receipts(&self, user: UserId, by: Instant) -> Result<(), StoreError> {
        let select = "SELECT id FROM receipts WHERE people LIKE $1";
        let query = sqlx::query_scalar(select).bind(commit::pattern_for(user));
        let ids = self.readers.run(by, async |db| query.fetch_all(db).await).await?;
        self.carry_out(Chore::EraseReceipts(ids), by).await
    }

    /// Empties SQLite's log, where deleted text would linger, and tells whether that worked: it
    /// cannot while something, such as a backup, is reading.
    pub async fn scrub(&self, by: Instant) -> Result<bool, StoreError> {
        if self.readers.dialect != Dialect::Sqlite {
            return Ok(true);
        }
        let truncate = async |db: &mut _| {
            // Writers wait for as long as this does.
            sql::script(db, "PRAGMA busy_timeout = 200").await?;
            let checkpoint = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
            let was_busy: i64 = checkpoint.fetch_one(&mut *db).await?;
            Dialect::Sqlite.set_up_session(db).await.map(|()| was_busy == 0)
        };
        self.readers.run(by, truncate).await
    }

    /// Deletes some of what has expired, and tells whether there was any.
    pub async fn prune(&self, before: i64, by: Instant) -> Result<bool, StoreError> {
        let select = "SELECT created FROM receipts WHERE created < $1 UNION ALL \
                      SELECT touched FROM documents WHERE shelf = $2 AND touched < $1 LIMIT 1";
        let query = sqlx::query(select).bind(before).bind(EXPIRING_SHELF);
        if self.readers.run(by, async |db| query.fetch_all(db).await).await?.is_empty() {
            return Ok(false);
        }
        self.carry_out(Chore::Prune { before }, by).await.map(|()| true)
    }

    async fn carry_out(&self, chore: Chore, by: Instant) -> Result<(), StoreError> {
        let commit = Commit { chore: Some(chore), ..Commit::default() };
        self.commit(&Arc::new(commit), by).await.map(drop)
    }

    pub async fn ping(&self, by: Instant) -> Result<(), StoreError> {
        self.load(&[String::new()], by).await.map(drop)
    }
}
