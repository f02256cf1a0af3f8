//! Backups: lines of JSON, one for each row, between a header and a checksum of all before it.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Connection, Row};
use tempfile::NamedTempFile;

use super::StoreError;
use super::commit::{INSERT_DOCUMENTS, INSERT_MENTIONS, INSERT_RECEIPTS};
use super::dialect::Dialect;
use super::open::{self, FORMAT, Location};
use super::sql::{self, Cell, text};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    HitdiceBackup { format: usize },
    Document { key: String, revision: i64, shelf: Option<String>, touched: i64, body: String },
    Mention { key: String, person: String },
    Receipt { id: String, created: i64, people: String, reply: String },
    End { sha256: String },
}

const HEADER_START: &[u8] = br#"{"hitdice_backup":"#;

type RowReader = fn(&AnyRow) -> sqlx::Result<Line>;

const TABLES: [(&str, RowReader); 3] = [
    ("SELECT key, revision, shelf, touched, body FROM documents ORDER BY key", |row| {
        Ok(Line::Document {
            key: row.try_get(0)?,
            revision: row.try_get(1)?,
            shelf: row.try_get(2)?,
            touched: row.try_get(3)?,
            body: row.try_get(4)?,
        })
    }),
    ("SELECT key, person FROM mentions ORDER BY key, person", |row| {
        Ok(Line::Mention { key: row.try_get(0)?, person: row.try_get(1)? })
    }),
    ("SELECT id, created, people, reply FROM receipts ORDER BY id", |row| {
        Ok(Line::Receipt {
            id: row.try_get(0)?,
            created: row.try_get(1)?,
            people: row.try_get(2)?,
            reply: row.try_get(3)?,
        })
    }),
];

/// Copies one consistent state of the database to `path`, and returns how many documents it has.
/// An older backup there is replaced only once the new one is whole.
pub async fn back_up(url: &str, path: &Path) -> Result<u64, StoreError> {
    let location = Location::parse(url)?;
    if location.files().first().is_some_and(|file| !file.exists()) {
        return Err(StoreError::Missing);
    }
    let path = destination(path, &location)?;
    let folder = path.parent().unwrap_or(&path);
    let mut db = location.inspect().await?;
    let draft = NamedTempFile::new_in(folder)?;
    let copied = copy(&mut db, location.dialect(), draft.as_file()).await;
    let _ = db.close().await;
    let documents = copied?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    #[cfg(unix)]
    File::open(folder)?.sync_all()?;
    Ok(documents)
}

/// The real path to write, if it holds nothing, or nothing but a backup.
fn destination(path: &Path, location: &Location) -> Result<PathBuf, StoreError> {
    let Ok(existing) = path.canonicalize() else { return Ok(std::path::absolute(path)?) };
    let is_database =
        location.files().iter().any(|file| file.canonicalize().is_ok_and(|file| file == existing));
    let file = existing.metadata()?;
    if file.is_file() && !is_database && (file.len() == 0 || starts_like_a_backup(&existing)?) {
        Ok(existing)
    } else {
        Err(StoreError::File("it exists and is no backup, so it was left alone".into()))
    }
}

async fn copy(db: &mut AnyConnection, dialect: Dialect, file: &File) -> Result<u64, StoreError> {
    sql::script(db, dialect.begin_snapshot()).await?;
    let format = open::format_of(db, dialect).await?;
    if format == 0 {
        return Err(StoreError::Missing);
    }
    let mut out = Checksummed { file: BufWriter::new(file), hash: Sha256::new() };
    let mut documents = 0;
    out.write(&Line::HitdiceBackup { format })?;
    for (select, read) in TABLES {
        let mut rows = sqlx::query(select).fetch(&mut *db);
        while let Some(row) = rows.try_next().await? {
            let line = read(&row)?;
            documents += u64::from(matches!(line, Line::Document { .. }));
            out.write(&line)?;
        }
    }
    out.write(&Line::End { sha256: hex::encode(out.hash.clone().finalize()) })?;
    out.file.flush()?;
    Ok(documents)
}

/// Loads a backup into an empty database, all or nothing, and returns how many documents it had.
pub async fn restore(url: &str, path: &Path) -> Result<u64, StoreError> {
    if !starts_like_a_backup(path)? {
        return Err(StoreError::BadBackup("it is cut short, or not a hitdice backup"));
    }
    // A first reading, so that a bad file does not even create the database.
    let mut file = File::open(path)?;
    Lines::new(&file).try_for_each(|line| line.map(drop))?;
    file.rewind()?;

    let database = open::ready(url).await?;
    let mut lease = database.lease().await?;
    let db = lease.db();
    sql::script(db, database.dialect.begin_write()).await?;
    if database.dialect == Dialect::Postgres {
        sql::script(db, "SET idle_in_transaction_session_timeout = 0").await?;
        sql::script(db, "LOCK TABLE documents, mentions, receipts IN EXCLUSIVE MODE").await?;
    }
    let any_row = "SELECT key FROM documents UNION ALL SELECT id FROM receipts LIMIT 1";
    let loaded = if sqlx::query(any_row).fetch_all(&mut *db).await?.is_empty() {
        load(db, &file).await
    } else {
        Err(StoreError::NotEmpty)
    };
    sql::script(db, if loaded.is_ok() { "COMMIT" } else { "ROLLBACK" }).await?;
    lease.release();
    database.close().await;
    loaded
}

async fn load(db: &mut AnyConnection, file: &File) -> Result<u64, StoreError> {
    let (mut lines, mut count) = (Lines::new(file), 0);
    loop {
        let batch = lines.by_ref().take(1024).collect::<Result<Vec<_>, _>>()?;
        if batch.is_empty() {
            return Ok(count);
        }
        let (mut documents, mut mentions, mut receipts) = (Vec::new(), Vec::new(), Vec::new());
        for line in &batch {
            match line {
                Line::Document { key, revision, shelf, touched, body } => {
                    let (revision, touched) = (Cell::Number(*revision), Cell::Number(*touched));
                    let shelf = Cell::Text(shelf.as_deref());
                    documents.push([text(key), revision, shelf, touched, text(body)]);
                }
                Line::Mention { key, person } => mentions.push([text(key), text(person)]),
                Line::Receipt { id, created, people, reply } => {
                    receipts.push([text(id), Cell::Number(*created), text(people), text(reply)]);
                }
                Line::HitdiceBackup { .. } | Line::End { .. } => {}
            }
        }
        count += documents.len() as u64;
        sql::rows(db, INSERT_DOCUMENTS, &documents, "").await?;
        sql::rows(db, INSERT_MENTIONS, &mentions, "").await?;
        sql::rows(db, INSERT_RECEIPTS, &receipts, "").await?;
    }
}

fn starts_like_a_backup(path: &Path) -> std::io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(HEADER_START.len() as u64).read_to_end(&mut start)?;
    Ok(start == HEADER_START)
}

struct Checksummed<'a> {
    file: BufWriter<&'a File>,
    hash: Sha256,
}

impl Checksummed<'_> {
    fn write(&mut self, line: &Line) -> std::io::Result<()> {
        let mut bytes = serde_json::to_vec(line)?;
        bytes.push(b'\n');
        self.hash.update(&bytes);
        self.file.write_all(&bytes)
    }
}

/// The lines of a backup. They end without an error only if the checksum is there and right.
struct Lines<'a> {
    file: BufReader<&'a File>,
    /// `None` once the end has been reached.
    hash: Option<Sha256>,
}

impl<'a> Lines<'a> {
    fn new(file: &'a File) -> Self {
        Self { file: BufReader::new(file), hash: Some(Sha256::new()) }
    }

    fn read(&mut self, mut hash: Sha256) -> Result<Line, StoreError> {
        let mut bytes = Vec::new();
        self.file.read_until(b'\n', &mut bytes)?;
        if !bytes.ends_with(b"\n") {
            return Err(StoreError::BadBackup("it is cut short"));
        }
        let damaged = StoreError::BadBackup("it is damaged");
        let line = serde_json::from_slice(&bytes).map_err(|_| damaged.clone())?;
        match &line {
            Line::HitdiceBackup { format } if *format > FORMAT => {
                return Err(StoreError::BadBackup("a newer hitdice wrote it; upgrade"));
            }
            Line::End { sha256 } => {
                if *sha256 != hex::encode(hash.finalize()) || !self.file.fill_buf()?.is_empty() {
                    return Err(damaged);
                }
            }
            _ => {
                hash.update(&bytes);
                self.hash = Some(hash);
            }
        }
        Ok(line)
    }
}

impl Iterator for Lines<'_> {
    type Item = Result<Line, StoreError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.hash.take().map(|hash| self.read(hash))
    }
}
