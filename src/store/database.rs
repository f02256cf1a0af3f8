//! Connections, and the few things that SQLite and PostgreSQL do differently.

use std::time::Duration;

use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyConnection, AnyPool, Executor};
use tokio::time::{Instant, timeout, timeout_at};

use super::{StoreError, sql};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    fn session_settings(self) -> &'static str {
        match self {
            Self::Sqlite => {
                "PRAGMA busy_timeout = 2000; PRAGMA synchronous = FULL; \
                 PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216"
            }
            // A frozen process must not keep its locks from the others.
            Self::Postgres => {
                "SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '10s'; \
                 SET client_min_messages = warning"
            }
        }
    }

    pub fn begin_write(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN IMMEDIATE",
            // Each statement must see what was committed while the locks were awaited.
            Self::Postgres => "BEGIN ISOLATION LEVEL READ COMMITTED",
        }
    }

    pub fn begin_snapshot(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN",
            Self::Postgres => {
                "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; \
                 SET LOCAL idle_in_transaction_session_timeout = 0"
            }
        }
    }

    /// Keeps other writers off these names until the transaction ends. Row locks would not do,
    /// since the rows may not exist yet. On SQLite a writer already has the whole file.
    pub async fn lock(self, db: &mut AnyConnection, names: &[&str]) -> sqlx::Result<()> {
        if self == Self::Postgres {
            let lock = "SELECT count(pg_advisory_xact_lock(hash)) FROM (\
                        SELECT DISTINCT hashtextextended(name, 0) AS hash \
                        FROM unnest(string_to_array($1, ' ')) AS name ORDER BY hash) AS hashes";
            sqlx::query(lock).bind(names.join(" ")).execute(db).await?;
        }
        Ok(())
    }
}

#[derive(Clone)]
pub struct Database {
    pub dialect: Dialect,
    pool: AnyPool,
}

impl Database {
    pub fn new(dialect: Dialect, options: AnyConnectOptions, connections: u32) -> Self {
        let pool = AnyPoolOptions::new()
            .max_connections(connections)
            .acquire_timeout(Duration::from_secs(10))
            .test_before_acquire(dialect == Dialect::Postgres)
            .after_connect(move |db, _| {
                Box::pin(async move { db.execute(dialect.session_settings()).await.map(drop) })
            })
            .connect_lazy_with(options);
        Self { dialect, pool }
    }

    pub fn with_connections(&self, connections: u32) -> Self {
        Self::new(self.dialect, (*self.pool.connect_options()).clone(), connections)
    }

    pub async fn lease(&self) -> sqlx::Result<Lease> {
        Ok(Lease(Some(self.pool.acquire().await?)))
    }

    pub async fn run<T>(
        &self,
        by: Instant,
        work: impl AsyncFnOnce(&mut AnyConnection) -> sqlx::Result<T>,
    ) -> Result<T, StoreError> {
        let attempt = async {
            let mut lease = self.lease().await?;
            let result = work(lease.db()).await?;
            lease.release();
            Ok(result)
        };
        timeout_at(by, attempt).await.unwrap_or(Err(StoreError::Late))
    }

    /// Empties SQLite's log, where deleted text would otherwise linger.
    pub async fn scrub(&self, by: Instant) {
        if self.dialect == Dialect::Sqlite {
            let truncate = async |db: &mut _| {
                sql::script(db, "PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE)")
                    .await?;
                sql::script(db, Dialect::Sqlite.session_settings()).await
            };
            if let Err(error) = self.run(by, truncate).await {
                tracing::warn!("could not empty the write-ahead log: {error}");
            }
        }
    }

    pub async fn close(&self) {
        // A server that has gone away must not hold up the exit.
        let _ = timeout(Duration::from_secs(2), self.pool.close()).await;
    }
}

/// A connection that is closed unless it is released. So an error or a timeout rolls back its
/// transaction, and a connection that hangs never takes up a place in the pool.
pub struct Lease(Option<PoolConnection<Any>>);

impl Lease {
    pub fn db(&mut self) -> &mut AnyConnection {
        self.0.as_mut().expect("only taken when the lease ends")
    }

    pub fn release(mut self) {
        self.0 = None;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        drop(self.0.take().map(PoolConnection::detach));
    }
}
