//! A few connections, which outlive their callers' deadlines but never hang for good.
//!
//! sqlx's own pool pings each returned connection without a timeout, so one that has gone silent
//! keeps its place for good; and it hides why a connection was refused.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::connection::{Connection, Row, Sql, Value};
use super::location::{FileIds, Location};
use super::{Obstacle, StoreError};

/// How long a connection may take to answer a ping, and to answer a query or be made.
const MAX_PING: Duration = Duration::from_secs(1);
const MAX_SILENCE: Duration = Duration::from_secs(3);
/// Keeps a struggling server from being flooded with new connections.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);
/// Work with less time left is not begun: one wait for a lock may take this long.
pub const MIN_TIME_LEFT: Duration = Duration::from_millis(100);

/// A location, and the files that were there when it was opened.
pub struct Database {
    pub location: Location,
    files: Vec<PathBuf>,
    ids: FileIds,
}

impl Database {
    pub fn new(location: Location) -> Self {
        let files = location.files();
        Self { ids: FileIds::of(&files), files, location }
    }

    /// SQLite goes on writing to a deleted file, and all of that is gone at the next start.
    pub fn check_files(&self) -> Result<(), StoreError> {
        if FileIds::of(&self.files) == self.ids { Ok(()) } else { Err(Obstacle::Moved.into()) }
    }
}

#[derive(Clone)]
pub struct Pool {
    pub database: Arc<Database>,
    places: Arc<Semaphore>,
    idle: Arc<Mutex<Vec<(Connection, Instant)>>>,
    /// A connection to a server that has been idle for longer is pinged before it is used.
    ping_after: Duration,
}

impl Pool {
    pub fn new(database: &Arc<Database>, size: usize, ping_after: Duration) -> Self {
        let places = Arc::new(Semaphore::new(size));
        Self { database: Arc::clone(database), places, idle: Arc::default(), ping_after }
    }

    pub async fn lease(&self) -> Result<Lease, StoreError> {
        let place = Arc::clone(&self.places).acquire_owned().await;
        let place = place.map_err(|_| sqlx::Error::PoolClosed)?;
        Ok(Lease { pool: self.clone(), place: Some(place), is_taken: false })
    }

    /// Runs a statement that is safe to repeat. It has a task of its own, so that a caller who
    /// gives up does not cost the connection.
    pub async fn fetch<R: Row>(
        &self,
        sql: impl Into<Sql>,
        values: Vec<Value>,
        deadline: Instant,
    ) -> Result<Vec<R>, StoreError> {
        let sql = sql.into();
        let answer = async {
            let mut lease = self.lease().await?;
            let task = tokio::spawn(async move { lease.fetch(sql, &values, deadline).await });
            task.await.map_err(|error| StoreError::Failed(error.to_string()))?
        };
        timeout_at(deadline, answer).await.unwrap_or(Err(StoreError::Late))
    }

    pub async fn close(&self) {
        self.places.close();
        let idle = std::mem::take(&mut *self.idle());
        // A server that has gone away must not hold up the exit.
        let _ = timeout(MAX_PING, async {
            for (db, _) in idle {
                db.close().await;
            }
        })
        .await;
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(Connection, Instant)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The right to use one connection. One that is taken and not put back is closed, which rolls back
/// its transaction.
pub struct Lease {
    pool: Pool,
    place: Option<OwnedSemaphorePermit>,
    is_taken: bool,
}

impl Lease {
    pub async fn take(&mut self) -> Result<Connection, StoreError> {
        self.is_taken = true;
        let idle = self.pool.idle().pop();
        if let Some((mut db, since)) = idle {
            let is_trusted = db.is_sqlite() || since.elapsed() < self.pool.ping_after;
            if is_trusted || matches!(timeout(MAX_PING, db.ping()).await, Ok(Ok(()))) {
                return Ok(db);
            }
            self.distrust_others();
        }
        self.pool.database.check_files()?;
        let connecting = timeout(MAX_SILENCE, self.pool.database.location.session());
        connecting.await.unwrap_or(Err(StoreError::Late))
    }

    pub fn put_back(&mut self, db: Connection) {
        self.pool.idle().push((db, Instant::now()));
        self.is_taken = false;
    }

    /// Runs a statement that is safe to repeat.
    pub async fn fetch<R: Row>(
        &mut self,
        sql: Sql,
        values: &[Value],
        deadline: Instant,
    ) -> Result<Vec<R>, StoreError> {
        let mut has_reconnected = false;
        loop {
            let mut db = self.take().await?;
            let patience = deadline.max(Instant::now() + MAX_SILENCE);
            let result = timeout_at(patience, db.fetch(sql, values)).await;
            match result.map_or(Err(StoreError::Late), |rows| Ok(rows?)) {
                Ok(rows) => {
                    self.put_back(db);
                    return Ok(rows);
                }
                Err(locked @ StoreError::CannotSave(Obstacle::Locked)) => {
                    self.put_back(db);
                    if deadline < Instant::now() + 2 * MIN_TIME_LEFT {
                        return Err(locked);
                    }
                }
                // The server may have restarted since the connection was last used.
                Err(error) => {
                    self.distrust_others();
                    if has_reconnected || deadline < Instant::now() {
                        return Err(error);
                    }
                    has_reconnected = true;
                }
            }
        }
    }

    /// What broke one connection has probably broken those that are idle.
    fn distrust_others(&self) {
        self.pool.idle().clear();
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // The connection failed, so its place is given back only after a pause.
        if self.is_taken
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            let place = self.place.take();
            runtime.spawn(async move {
                sleep(PAUSE_AFTER_FAILURE).await;
                drop(place);
            });
        }
    }
}
