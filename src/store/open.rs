//! From a URL to a checked, migrated database.

use std::fs::OpenOptions;
use std::path::PathBuf;
use std::time::Duration;

use sqlx::any::AnyConnectOptions;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, ConnectOptions, Connection, SqlSafeStr};
use tokio::time::{sleep, timeout};

use super::database::{Database, Dialect};
use super::{StoreError, sql};

/// Never edit one that has been released. A change to the documents' format adds one too, even an
/// empty one, so that older programs refuse what they would misread.
const MIGRATIONS: &[(&str, &str)] = &[("documents", include_str!("migrations/0001_documents.sql"))];

pub const FORMAT: usize = MIGRATIONS.len();

pub struct Location {
    dialect: Dialect,
    options: AnyConnectOptions,
    /// SQLite's file.
    pub file: Option<PathBuf>,
}

impl Location {
    pub fn parse(url: &str) -> Result<Self, StoreError> {
        sqlx::any::install_default_drivers();
        // sqlx's own message could quote a password.
        let unreadable = |_| StoreError::BadUrl("cannot be read as a URL".to_owned());
        let (dialect, file, url) = match url.split_once(':') {
            Some(("sqlite", _)) => {
                let file = url.parse::<SqliteConnectOptions>().map_err(unreadable)?;
                let file = file.get_filename().to_string_lossy();
                if file.is_empty() || url.contains(":memory:") || url.contains("mode=memory") {
                    return Err(StoreError::BadUrl(
                        "must name a file, or all would be lost".into(),
                    ));
                }
                let escaped: String = file.bytes().map(|byte| format!("%{byte:02x}")).collect();
                (Dialect::Sqlite, Some(PathBuf::from(&*file)), format!("sqlite:{escaped}?mode=rwc"))
            }
            Some(("postgres" | "postgresql", _)) => {
                url.parse::<PgConnectOptions>().map_err(unreadable)?;
                (Dialect::Postgres, None, url.to_owned())
            }
            _ => return Err(StoreError::BadUrl("must start with sqlite:// or postgres://".into())),
        };
        let options = url.parse::<AnyConnectOptions>().map_err(unreadable)?;
        Ok(Self { dialect, options: options.disable_statement_logging(), file })
    }
}

/// A migrated database, with a single connection.
pub async fn ready(url: &str) -> Result<Database, StoreError> {
    let Location { dialect, options, file } = Location::parse(url)?;
    if let Some(file) = &file {
        // SQLite would quietly open an unwritable file for reading.
        let opened = OpenOptions::new().create(true).append(true).open(file);
        opened.map_err(|error| StoreError::Unwritable(format!("{}: {error}", file.display())))?;
    }
    // Not through the pool, which retries a refused connection and then hides the cause.
    let connecting = timeout(Duration::from_secs(10), AnyConnection::connect_with(&options));
    let mut db = connecting.await.map_err(|_| StoreError::Late)??;
    let prepared = prepare(&mut db, dialect).await;
    let _ = db.close().await;
    prepared.map(|()| Database::new(dialect, options, 1))
}

async fn prepare(db: &mut AnyConnection, dialect: Dialect) -> Result<(), StoreError> {
    if dialect == Dialect::Postgres {
        sql::script(db, "SET client_min_messages = warning").await?;
        return migrate(db, dialect).await;
    }
    check_integrity(db).await?;
    migrate(db, dialect).await?;
    // This switch does not wait for other processes as statements do.
    let mut switched = Ok(());
    for _ in 0..100 {
        switched = sql::script(db, "PRAGMA journal_mode = WAL").await;
        if switched.is_ok() {
            break;
        }
        sleep(Duration::from_millis(50)).await;
    }
    Ok(switched?)
}

async fn check_integrity(db: &mut AnyConnection) -> Result<(), StoreError> {
    const SQLITE_CORRUPT: &str = "11";
    const SQLITE_NOTADB: &str = "26";
    match sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(db).await {
        Ok(finding) if finding == "ok" => Ok(()),
        Ok(finding) => Err(StoreError::Damaged(finding.replace('\n', " "))),
        Err(sqlx::Error::Database(error))
            if matches!(error.code().as_deref(), Some(SQLITE_CORRUPT | SQLITE_NOTADB)) =>
        {
            Err(StoreError::Damaged(error.message().to_owned()))
        }
        Err(error) => Err(error.into()),
    }
}

/// All in one transaction: sqlx takes no lock on SQLite, and processes may start together.
async fn migrate(db: &mut AnyConnection, dialect: Dialect) -> Result<(), StoreError> {
    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, sql), version)| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    migrator.set_locking(false);
    let mut transaction = db.begin_with(dialect.begin_write()).await?;
    dialect.lock(&mut transaction, &["migrations"]).await?;
    migrator.run_direct(None, &mut *transaction, false).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => StoreError::Newer,
        other => StoreError::Failed(other.to_string()),
    })?;
    Ok(transaction.commit().await?)
}
