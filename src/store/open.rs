//! Checks a database, and creates or migrates its tables.

use std::fs::OpenOptions;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Connection as _, Executor, SqlSafeStr};
use tokio::time::sleep;

use super::StoreError;
use super::connection::{BEGIN_WRITE, Connection, Sql, on_either};
use super::location::{Access, Location};

/// Never edit one that has been released. A change to the documents' format adds one too, even an
/// empty one, so that older programs refuse what they would misread.
const MIGRATIONS: &[(&str, Sql)] = &[
    ("documents", Sql { sqlite: DOCUMENTS, postgres: DOCUMENTS }),
    ("commit function", Sql { sqlite: "", postgres: COMMIT_FUNCTION }),
    ("written rules", Sql { sqlite: "", postgres: "" }),
    ("editions, own spells, encounters and purses", Sql { sqlite: "", postgres: "" }),
];
const DOCUMENTS: &str = include_str!("migrations/0001_documents.sql");
const COMMIT_FUNCTION: &str = include_str!("migrations/0002_commit_function.postgres.sql");

pub const FORMAT: usize = MIGRATIONS.len();

/// A connection to the database, once it is migrated.
pub async fn ready(location: &Location) -> Result<Connection, StoreError> {
    if let Location::Sqlite(file) = location {
        // SQLite would quietly open an unwritable file for reading.
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let opened = options.create(true).append(true).open(file);
        opened.map_err(|error| StoreError::Unwritable(format!("{}: {error}", file.display())))?;
    }
    let mut db = location.inspect().await?;
    let checked = format_of(&mut db).await;
    db.close().await;
    checked?;

    let mut db = location.connect(Access::ReadWrite).await?;
    match prepare(&mut db).await {
        Ok(()) => Ok(db),
        Err(error) => {
            db.close().await;
            Err(error)
        }
    }
}

/// Checks that we can use the database, and returns its format: 0 if it is yet to be set up.
pub async fn format_of(db: &mut Connection) -> Result<usize, StoreError> {
    if db.is_sqlite() {
        check_integrity(db).await?;
    } else if let [(encoding,)] = &db.fetch::<(String,)>("SHOW server_encoding", &[]).await?[..]
        && !["UTF8", "SQL_ASCII"].contains(&encoding.as_str())
    {
        return Err(StoreError::Encoding(encoding.clone()));
    }
    let list_tables = Sql {
        sqlite: "SELECT name FROM sqlite_master WHERE type = 'table'",
        postgres: "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()",
    };
    let tables: Vec<(String,)> = db.fetch(list_tables, &[]).await?;
    let has = |name| tables.iter().any(|(table,)| table == name);
    if !has("_sqlx_migrations") {
        // PostgreSQL may hold other programs' tables, but an SQLite file that does is not ours.
        let is_foreign = db.is_sqlite() && !tables.is_empty();
        return if is_foreign { Err(StoreError::Foreign) } else { Ok(0) };
    }
    let versions: Vec<(i64,)> = db.fetch("SELECT version FROM _sqlx_migrations", &[]).await?;
    match usize::try_from(versions.into_iter().max().unwrap_or_default().0) {
        _ if !has("documents") => Err(StoreError::Foreign),
        Ok(format @ ..=FORMAT) => Ok(format),
        _ => Err(StoreError::Newer),
    }
}

async fn prepare(db: &mut Connection) -> Result<(), StoreError> {
    migrate(db).await?;
    if !db.is_sqlite() {
        return Ok(());
    }
    // This switch does not wait for other processes as statements do.
    let mut switched = Ok(());
    for _ in 0..100 {
        switched = db.script("PRAGMA journal_mode = WAL").await;
        if switched.is_ok() {
            break;
        }
        sleep(Duration::from_millis(50)).await;
    }
    switched?;
    // The first read creates the log.
    Ok(db.script("SELECT 1 FROM documents LIMIT 1").await?)
}

async fn check_integrity(db: &mut Connection) -> Result<(), StoreError> {
    const SQLITE_CORRUPT: &str = "11";
    const SQLITE_NOTADB: &str = "26";
    match db.fetch::<(String,)>("PRAGMA quick_check(1)", &[]).await {
        Ok(findings) => match findings.iter().find(|(finding,)| finding != "ok") {
            Some((finding,)) => Err(StoreError::Damaged(finding.replace('\n', " "))),
            None => Ok(()),
        },
        Err(sqlx::Error::Database(error))
            if matches!(error.code().as_deref(), Some(SQLITE_CORRUPT | SQLITE_NOTADB)) =>
        {
            Err(StoreError::Damaged(error.message().to_owned()))
        }
        Err(error) => Err(error.into()),
    }
}

/// All in one transaction: sqlx takes no lock on SQLite, and processes may start together.
async fn migrate(db: &mut Connection) -> Result<(), StoreError> {
    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, sql), version)| {
        let sql = db.spell(sql).into_sql_str();
        Migration::new(version, name.into(), MigrationType::Simple, sql, false)
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    migrator.set_locking(false);
    let lock = Sql {
        sqlite: "",
        postgres: "SET LOCAL client_min_messages = warning; SET LOCAL lock_timeout = '60s'; \
                   SET LOCAL idle_in_transaction_session_timeout = '10s'; \
                   SELECT pg_advisory_xact_lock(hashtextextended('migrations', 0))",
    };
    let begin = db.spell(BEGIN_WRITE);
    let lock = db.spell(lock);
    on_either!(db, |db| {
        let mut transaction = db.begin_with(begin).await?;
        transaction.execute(lock).await?;
        migrator.run_direct(None, &mut *transaction, false).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => StoreError::Newer,
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            other => StoreError::Failed(other.to_string()),
        })?;
        Ok(transaction.commit().await?)
    })
}
