//! Durable storage on SQLite or PostgreSQL: documents that change only if what was read is still
//! current, and receipts that make a request count once. Their contents mean nothing here.

mod backup;
mod commit;
mod connection;
mod deletion;
mod error;
mod location;
mod open;
mod pool;
mod queue;
mod reader;
mod rows;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tokio::sync::Mutex;
use tokio::time::Instant;

pub use backup::{back_up, restore};
pub use commit::{Commit, Content, Expiry, Receipt, Revision, Verdict, Write};
use connection::{Connection, Sql, Value};
pub use deletion::{Deletion, delete_scope};
pub use error::{Obstacle, StoreError};
use location::Location;
use pool::{Database, Pool};
use reader::Reader;
use writer::Writer;

use crate::ids::UserId;

/// How long a connection may be idle before it is tested. A read on a broken connection is simply
/// repeated, but nobody could tell whether a write on one was saved.
const PING_READER_AFTER: Duration = Duration::from_secs(10);
const PING_WRITER_AFTER: Duration = Duration::from_millis(100);

/// Microseconds since 1970.
pub fn now() -> i64 {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    i64::try_from(elapsed.as_micros()).unwrap_or(i64::MAX)
}

#[derive(Clone, Debug)]
pub struct Stored {
    pub key: String,
    pub revision: Revision,
    pub body: String,
}

impl Stored {
    fn from_row((key, revision, body): (String, i64, String)) -> Self {
        Self { key, revision: Revision(revision), body }
    }
}

pub struct Store {
    reader: Reader,
    writer: Writer,
    /// SQLite deletes its log when the last connection closes. This one stays open to prevent that.
    log_keeper: Mutex<Option<Connection>>,
}

impl Store {
    /// Opens the database, creating or migrating it as needed.
    pub async fn open(url: &str) -> Result<Self, StoreError> {
        let location = Location::parse(url)?;
        let db = open::ready(&location).await?;
        let readers = if db.is_sqlite() { 4 } else { 6 };
        // SQLite lets only one connection write at a time.
        let writers = if db.is_sqlite() { 1 } else { 2 };
        let log_keeper = if db.is_sqlite() {
            Some(db)
        } else {
            db.close().await;
            None
        };
        let database = Arc::new(Database::new(location));
        Ok(Self {
            reader: Reader::start(Pool::new(&database, readers, PING_READER_AFTER)),
            writer: Writer::start(Pool::new(&database, writers, PING_WRITER_AFTER)),
            log_keeper: Mutex::new(log_keeper),
        })
    }

    pub async fn close(&self) {
        self.reader.pool.close().await;
        self.writer.pool.close().await;
        if let Some(db) = self.log_keeper.lock().await.take() {
            db.close().await;
        }
    }

    /// Those of the documents that exist.
    pub async fn load(
        &self,
        keys: &[String],
        deadline: Instant,
    ) -> Result<Vec<Stored>, StoreError> {
        self.reader.load(keys.to_vec(), deadline).await
    }

    /// The documents of a group, most recently written first.
    pub async fn group(
        &self,
        name: &str,
        expiry: &Expiry,
        limit: usize,
        deadline: Instant,
    ) -> Result<Vec<Stored>, StoreError> {
        let select = "SELECT key, revision, body FROM documents WHERE shelf = $1 \
                      ORDER BY touched DESC, key LIMIT $2";
        let shelf = Value::Text(commit::shelf(Some(name), expiry).unwrap_or_default());
        self.documents(select, vec![shelf, count(limit)], deadline).await
    }

    /// The documents whose keys start with `prefix` and whose bodies contain `needle`, by key.
    pub async fn search(
        &self,
        prefix: &str,
        needle: &str,
        limit: usize,
        deadline: Instant,
    ) -> Result<Vec<Stored>, StoreError> {
        // PostgreSQL refuses this character, and nothing that is stored holds it.
        if prefix.contains('\0') || needle.contains('\0') {
            return Ok(Vec::new());
        }
        let select = Sql {
            sqlite: "SELECT key, revision, body FROM documents \
                     WHERE key >= $1 AND key < $2 AND instr(body, $3) > 0 ORDER BY key LIMIT $4",
            postgres: "SELECT key, revision, body FROM documents \
                       WHERE key >= $1 AND key < $2 AND strpos(body, $3) > 0 ORDER BY key LIMIT $4",
        };
        let texts = [prefix.to_owned(), format!("{prefix}{}", char::MAX), needle.to_owned()];
        let values = texts.map(Value::Text).into_iter().chain([count(limit)]);
        self.documents(select, values.collect(), deadline).await
    }

    /// The documents that mention someone.
    pub async fn mentioning(
        &self,
        user: UserId,
        deadline: Instant,
    ) -> Result<Vec<Stored>, StoreError> {
        let select = "SELECT key, revision, body FROM mentions JOIN documents USING (key) \
                      WHERE person = $1 ORDER BY key";
        self.documents(select, vec![Value::Text(user.to_string())], deadline).await
    }

    /// The newest receipts that concern someone.
    pub async fn receipts(
        &self,
        user: UserId,
        deadline: Instant,
    ) -> Result<Vec<Receipt>, StoreError> {
        let select = "SELECT id, created, people, reply FROM receipts WHERE people LIKE $1 \
                      ORDER BY created DESC LIMIT 10000";
        let rows = self.reader.pool.fetch(select, vec![pattern_for(user)], deadline).await?;
        rows.into_iter().map(Receipt::from_row).collect()
    }

    /// Applies a commit whole, or not at all, and returns once it is on disk. Without writes it
    /// only checks that what was read is current.
    pub async fn commit(
        &self,
        commit: &Arc<Commit>,
        deadline: Instant,
    ) -> Result<Verdict, StoreError> {
        if commit.writes.is_empty() {
            self.reader.check(Arc::clone(commit), deadline).await
        } else {
            self.writer.submit(Arc::clone(commit), deadline).await
        }
    }

    /// Whether the database can be read and written, and if not, why.
    pub async fn health(&self, deadline: Instant) -> Result<(), StoreError> {
        self.writer.health(deadline).await?;
        self.ping(deadline).await
    }

    pub async fn ping(&self, deadline: Instant) -> Result<(), StoreError> {
        self.load(&[], deadline).await.map(drop)
    }

    async fn documents(
        &self,
        select: impl Into<Sql>,
        values: Vec<Value>,
        deadline: Instant,
    ) -> Result<Vec<Stored>, StoreError> {
        let rows = self.reader.pool.fetch(select, values, deadline).await?;
        Ok(rows.into_iter().map(Stored::from_row).collect())
    }
}

fn count(limit: usize) -> Value {
    Value::Number(i64::try_from(limit).unwrap_or(i64::MAX))
}

/// Matches the `people` column of the receipts that concern someone.
fn pattern_for(user: UserId) -> Value {
    Value::Text(format!("% {user} %"))
}
