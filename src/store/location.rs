//! Where the database is, and how to connect to it.

use std::path::PathBuf;
use std::time::Duration;

use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use tokio::time::timeout;

use super::StoreError;
use super::connection::{Connection, Sql};

const MAX_CONNECTING: Duration = Duration::from_secs(10);

pub enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

/// How an SQLite file is opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    ReadOnly,
    ReadWrite,
}

/// What tells SQLite's files from others of the same names. `None` for one that is missing.
#[derive(PartialEq, Eq)]
pub struct FileIds(Vec<Option<(u64, u64)>>);

impl Location {
    pub fn parse(url: &str) -> Result<Self, StoreError> {
        // sqlx's own message could quote a password.
        let unreadable = |_| StoreError::BadUrl("cannot be read as a URL");
        match url.split_once(':') {
            Some(("sqlite", _)) => {
                let options = url.parse::<SqliteConnectOptions>().map_err(unreadable)?;
                let file = options.get_filename().to_string_lossy();
                let parameters = url.split_once('?').map(|(_, parameters)| parameters);
                // sqlx gives a database in memory a name that starts with `file:`.
                if file.is_empty()
                    || file.starts_with("file:")
                    || parameters.is_some_and(|p| p != "mode=rwc")
                {
                    return Err(StoreError::BadUrl(
                        "must name a file and no more, as in sqlite://hitdice.db",
                    ));
                }
                Ok(Self::Sqlite(options.get_filename().to_owned()))
            }
            Some(("postgres" | "postgresql", _)) => {
                let options = url.parse::<PgConnectOptions>().map_err(unreadable)?;
                // PgBouncer refuses this start-up parameter, and no column holds a float.
                let options = options.extra_float_digits(None).disable_statement_logging();
                Ok(Self::Postgres(Box::new(options)))
            }
            _ => Err(StoreError::BadUrl("must start with sqlite:// or postgres://")),
        }
    }

    /// For a command that must not create a database.
    pub fn existing(url: &str) -> Result<Self, StoreError> {
        match Self::parse(url)? {
            Self::Sqlite(file) if !file.exists() => Err(StoreError::Missing),
            location => Ok(location),
        }
    }

    pub fn is_sqlite(&self) -> bool {
        matches!(self, Self::Sqlite(_))
    }

    /// SQLite's file, with its log and the log's index.
    pub fn files(&self) -> Vec<PathBuf> {
        let Self::Sqlite(file) = self else { return Vec::new() };
        // SQLite keeps its log beside the file that a link points to.
        let file = file.canonicalize().unwrap_or_else(|_| file.clone());
        let with = |suffix| {
            let mut name = file.clone().into_os_string();
            name.push(suffix);
            PathBuf::from(name)
        };
        ["", "-wal", "-shm"].map(with).into()
    }

    /// A connection for the bot's daily work. Its waits for locks are short, and are tried again
    /// for as long as someone still wants the answer.
    pub async fn session(&self) -> Result<Connection, StoreError> {
        // Without `temp_store`, a large commit copies every page that it changes to a temporary file.
        let settings = Sql {
            sqlite: "PRAGMA temp_store = MEMORY; PRAGMA busy_timeout = 100; PRAGMA synchronous = FULL; \
                     PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216",
            postgres: "SET lock_timeout = '100ms'; SET client_min_messages = warning; \
                       SET default_transaction_isolation = 'read committed'",
        };
        let mut db = self.connect(Access::ReadWrite).await?;
        db.script(settings).await?;
        Ok(db)
    }

    /// A connection that changes nothing. Closing a writable one would fold SQLite's log into the
    /// file, and a read-only one would leave an empty log behind where there was none.
    pub async fn inspect(&self) -> Result<Connection, StoreError> {
        let has_log = self.files().get(1).is_some_and(|log| log.exists());
        self.connect(if has_log { Access::ReadOnly } else { Access::ReadWrite }).await
    }

    pub async fn connect(&self, access: Access) -> Result<Connection, StoreError> {
        let connecting = async {
            match self {
                Self::Sqlite(file) => {
                    let options = SqliteConnectOptions::new().filename(file);
                    let options = options.read_only(access == Access::ReadOnly);
                    // On macOS a plain fsync leaves the data in the drive's cache.
                    let options = options.pragma("fullfsync", "ON");
                    options.disable_statement_logging().connect().await.map(Connection::Sqlite)
                }
                Self::Postgres(options) => options.connect().await.map(Connection::Postgres),
            }
        };
        Ok(timeout(MAX_CONNECTING, connecting).await.map_err(|_| StoreError::Late)??)
    }
}

impl FileIds {
    pub fn of(files: &[PathBuf]) -> Self {
        #[cfg(unix)]
        let id = |file: std::fs::Metadata| {
            use std::os::unix::fs::MetadataExt;
            (file.dev(), file.ino())
        };
        // Windows lets nobody move or delete a file that SQLite has open.
        #[cfg(not(unix))]
        let id = |_| (0, 0);
        Self(files.iter().map(|file| file.metadata().ok().map(id)).collect())
    }
}
