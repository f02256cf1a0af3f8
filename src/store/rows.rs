//! The rows that one transaction expects and writes, and the statements that do it.

use std::borrow::Cow;

use sqlx::postgres::{PgDatabaseError, PgSeverity};
use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{AssertSqlSafe, Executor, PgConnection, Sqlite, SqliteConnection};

use super::StoreError;
use super::commit::{Commit, Conflict, Write, shelf};
use super::connection::{Connection, column, in_list, json_array, json_object};

/// SQLite's version of the PostgreSQL function `hitdice_conflicts`.
macro_rules! sqlite_conflicts {
    () => {
        "SELECT expected.key, coalesce(stored.revision, 0), NULL FROM json_each($1) AS expected \
         LEFT JOIN documents AS stored ON stored.key = expected.key \
         WHERE coalesce(stored.revision, 0) <> expected.value \
         UNION ALL SELECT receipts.id, 0, reply FROM json_each($2) AS wanted \
         CROSS JOIN receipts ON receipts.id = wanted.value"
    };
}
pub(super) use sqlite_conflicts;

pub struct DocumentRow<'a> {
    pub key: &'a str,
    pub revision: i64,
    pub shelf: Option<String>,
    pub touched: i64,
    pub body: &'a str,
}

pub struct ReceiptRow<'a> {
    pub id: String,
    pub created: i64,
    pub people: String,
    pub reply: &'a str,
}

#[derive(Default)]
pub struct Rows<'a> {
    expected: Vec<(&'a str, i64)>,
    pub documents: Vec<DocumentRow<'a>>,
    deleted: Vec<&'a str>,
    /// The documents whose mentions are replaced.
    reindexed: Vec<&'a str>,
    pub mentions: Vec<(&'a str, Cow<'a, str>)>,
    pub receipts: Vec<ReceiptRow<'a>>,
}

impl<'a> Rows<'a> {
    pub fn of(commits: &[&'a Commit]) -> Self {
        let mut rows = Self::default();
        for Commit { expected, writes, receipt } in commits {
            rows.expected.extend(expected.iter().map(|(key, revision)| (&**key, revision.0)));
            for Write { key, content, mentions } in writes {
                match content {
                    Some(content) => rows.documents.push(DocumentRow {
                        key,
                        revision: content.revision.0,
                        shelf: shelf(content.group.as_deref(), &content.expiry),
                        touched: content.touched,
                        body: &content.body,
                    }),
                    None => rows.deleted.push(key),
                }
                if let Some(people) = mentions {
                    rows.reindexed.push(key);
                    rows.mentions.extend(people.iter().map(|id| (&**key, id.to_string().into())));
                }
            }
            rows.receipts.extend(receipt.iter().map(|receipt| ReceiptRow {
                id: receipt.id.to_string(),
                created: receipt.created,
                people: receipt.people.iter().map(|person| format!(" {person} ")).collect(),
                reply: &receipt.reply,
            }));
        }
        rows
    }

    /// Writes everything durably, or returns the conflicts and writes nothing. After any error but
    /// a lock the connection must be closed.
    pub async fn commit(&self, db: &mut Connection) -> Result<Vec<Conflict>, StoreError> {
        match db {
            Connection::Sqlite(db) => self.commit_sqlite(db).await,
            Connection::Postgres(db) => self.call_postgres(db).await.map_err(postgres_commit_error),
        }
    }

    async fn commit_sqlite(&self, db: &mut SqliteConnection) -> Result<Vec<Conflict>, StoreError> {
        let ids = json_array(&column(&self.receipts, |receipt| &receipt.id))?;
        let begin = sqlx::query_as(concat!("BEGIN IMMEDIATE; ", sqlite_conflicts!()));
        let begin = begin.bind(json_object(&self.expected)?).bind(ids);
        let conflicts = begin.fetch_all(&mut *db).await?;
        if !conflicts.is_empty() {
            db.execute("ROLLBACK").await?;
            return Ok(conflicts);
        }
        self.write_sqlite(db).await?;
        sqlx::query_as("COMMIT").fetch_all(db).await.map_err(sqlite_commit_error)
    }

    /// Writes within a transaction that the caller has begun.
    pub async fn write(&self, db: &mut Connection) -> sqlx::Result<()> {
        match db {
            Connection::Sqlite(db) => self.write_sqlite(db).await,
            Connection::Postgres(db) => match self.call_postgres(db).await?.first() {
                Some((id, ..)) => Err(sqlx::Error::InvalidArgument(format!("{id} exists already"))),
                None => Ok(()),
            },
        }
    }

    async fn call_postgres(&self, db: &mut PgConnection) -> sqlx::Result<Vec<Conflict>> {
        let call = "SELECT * FROM hitdice_commit(\
                    $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)";
        let query = sqlx::query_as(call)
            .bind(column(&self.expected, |(key, _)| *key))
            .bind(column(&self.expected, |(_, revision)| *revision))
            .bind(column(&self.documents, |row| row.key))
            .bind(column(&self.documents, |row| row.revision))
            .bind(column(&self.documents, |row| row.shelf.as_deref()))
            .bind(column(&self.documents, |row| row.touched))
            .bind(column(&self.documents, |row| row.body))
            .bind(&self.deleted)
            .bind(&self.reindexed)
            .bind(column(&self.mentions, |(key, _)| *key))
            .bind(column(&self.mentions, |(_, person)| &**person))
            .bind(column(&self.receipts, |row| &*row.id))
            .bind(column(&self.receipts, |row| row.created))
            .bind(column(&self.receipts, |row| &*row.people))
            .bind(column(&self.receipts, |row| row.reply));
        query.fetch_all(db).await
    }

    async fn write_sqlite(&self, db: &mut SqliteConnection) -> sqlx::Result<()> {
        let into = "documents (key, revision, shelf, touched, body)";
        let update = "ON CONFLICT (key) DO UPDATE SET revision = excluded.revision, \
                      shelf = excluded.shelf, touched = excluded.touched, body = excluded.body";
        insert(db, into, update, &self.documents, |query, row| {
            query.bind(row.key).bind(row.revision).bind(&row.shelf).bind(row.touched).bind(row.body)
        })
        .await?;
        for (delete, keys) in [
            (in_list!("DELETE FROM documents WHERE key"), &self.deleted),
            (in_list!("DELETE FROM mentions WHERE key"), &self.reindexed),
        ] {
            if !keys.is_empty() {
                sqlx::query(delete.sqlite).bind(json_array(keys)?).execute(&mut *db).await?;
            }
        }
        insert(db, "mentions (key, person)", "", &self.mentions, |query, (key, person)| {
            query.bind(key).bind(&**person)
        })
        .await?;
        insert(db, "receipts (id, created, people, reply)", "", &self.receipts, |query, row| {
            query.bind(&row.id).bind(row.created).bind(&row.people).bind(row.reply)
        })
        .await
    }
}

type SqliteQuery<'q> = Query<'q, Sqlite, SqliteArguments>;

/// Inserts many rows with each statement.
async fn insert<R>(
    db: &mut SqliteConnection,
    table_and_columns: &'static str,
    tail: &'static str,
    mut rows: &[R],
    bind: for<'q> fn(SqliteQuery<'q>, &R) -> SqliteQuery<'q>,
) -> sqlx::Result<()> {
    let row = format!("(?{})", ", ?".repeat(table_and_columns.matches(',').count()));
    while !rows.is_empty() {
        // A few sizes only, so that the statements stay prepared.
        let size = if rows.len() <= 8 { rows.len() } else { 1 << rows.len().min(64).ilog2() };
        let (chunk, rest) = rows.split_at(size);
        let values = vec![row.as_str(); size].join(", ");
        let statement = format!("INSERT INTO {table_and_columns} VALUES {values} {tail}");
        chunk.iter().fold(sqlx::query(AssertSqlSafe(statement)), bind).execute(&mut *db).await?;
        rows = rest;
    }
    Ok(())
}

/// Only a plain ERROR is sure to have rolled back. A FATAL one ends the session, perhaps just after
/// the commit.
fn postgres_commit_error(error: sqlx::Error) -> StoreError {
    let reported = error.as_database_error().and_then(|e| e.try_downcast_ref::<PgDatabaseError>());
    if reported.is_some_and(|reported| reported.severity() == PgSeverity::Error) {
        return error.into();
    }
    StoreError::Unconfirmed(error.to_string())
}

/// Only a failed write is sure to have rolled back. Other errors, such as a failed flush, may leave
/// the commit in the log.
fn sqlite_commit_error(error: sqlx::Error) -> StoreError {
    const SQLITE_FULL: &str = "13";
    const SQLITE_IOERR_WRITE: &str = "778";
    let code = error.as_database_error().and_then(|error| error.code());
    if matches!(code.as_deref(), Some(SQLITE_FULL | SQLITE_IOERR_WRITE)) {
        return error.into();
    }
    StoreError::Unconfirmed(error.to_string())
}
