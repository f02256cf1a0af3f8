//! Backups: lines of JSON, one for each row, between a header and a checksum of all before it.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::StoreError;
use super::connection::{BEGIN_WRITE, Connection, Row, Sql};
use super::location::Location;
use super::open::{self, FORMAT};
use super::rows::{DocumentRow, ReceiptRow, Rows};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    HitdiceBackup { format: usize },
    Document { key: String, revision: i64, shelf: Option<String>, touched: i64, body: String },
    Mention { key: String, person: String },
    Receipt { id: String, created: i64, people: String, reply: String },
    End { sha256: String },
}

const LINES_PER_WRITE: usize = 1024;
const HEADER_START: &[u8] = br#"{"hitdice_backup":"#;

/// Copies one consistent state of the database to `path`, and returns how many documents it has.
/// An older backup there is replaced only once the new one is whole.
pub async fn back_up(url: &str, path: &Path) -> Result<u64, StoreError> {
    let location = Location::existing(url)?;
    let path = destination(path, &location)?;
    let folder = path.parent().unwrap_or(&path);
    let mut db = location.inspect().await?;
    // The copy is made in a file without a name, which the system deletes if this process is killed.
    let mut unnamed = tempfile::tempfile_in(folder)?;
    let copied = copy(&mut db, &unnamed).await;
    db.close().await;
    let documents = copied?;

    let name = path.file_name().unwrap_or_default();
    let mut named = tempfile::Builder::new().prefix(name).suffix(".partial").tempfile_in(folder)?;
    unnamed.rewind()?;
    std::io::copy(&mut unnamed, named.as_file_mut())?;
    named.as_file().sync_all()?;
    named.persist(&path).map_err(|failure| failure.error)?;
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

async fn copy(db: &mut Connection, file: &File) -> Result<u64, StoreError> {
    let snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
    db.script(Sql { sqlite: "BEGIN", postgres: snapshot }).await?;
    let format = open::format_of(db).await?;
    if format == 0 {
        return Err(StoreError::Missing);
    }
    let mut out = Checksummed { file: BufWriter::new(file), hash: Sha256::new() };
    out.write(&Line::HitdiceBackup { format })?;
    let select = "SELECT key, revision, shelf, touched, body FROM documents ORDER BY key";
    let document = |(key, revision, shelf, touched, body)| Line::Document {
        key,
        revision,
        shelf,
        touched,
        body,
    };
    let documents = out.table(db, select, document).await?;
    let select = "SELECT key, person FROM mentions ORDER BY key, person";
    out.table(db, select, |(key, person)| Line::Mention { key, person }).await?;
    let select = "SELECT id, created, people, reply FROM receipts ORDER BY id";
    let receipt = |(id, created, people, reply)| Line::Receipt { id, created, people, reply };
    out.table(db, select, receipt).await?;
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

    let mut db = open::ready(&Location::parse(url)?).await?;
    db.script(BEGIN_WRITE).await?;
    if !db.is_sqlite() {
        let lock = "SET LOCAL lock_timeout = '10s'; \
                    LOCK TABLE documents, mentions, receipts IN EXCLUSIVE MODE";
        db.script(lock).await?;
    }
    let any_row = "SELECT key FROM documents UNION ALL SELECT id FROM receipts LIMIT 1";
    let loaded = if db.fetch::<(String,)>(any_row, &[]).await?.is_empty() {
        load(&mut db, &file).await
    } else {
        Err(StoreError::NotEmpty)
    };
    db.script(if loaded.is_ok() { "COMMIT" } else { "ROLLBACK" }).await?;
    db.close().await;
    loaded
}

async fn load(db: &mut Connection, file: &File) -> Result<u64, StoreError> {
    let mut lines = Lines::new(file);
    let mut count = 0;
    loop {
        let batch = lines.by_ref().take(LINES_PER_WRITE).collect::<Result<Vec<_>, _>>()?;
        if batch.is_empty() {
            return Ok(count);
        }
        let rows = rows_of(&batch);
        count += rows.documents.len() as u64;
        rows.write(db).await?;
    }
}

fn rows_of(lines: &[Line]) -> Rows<'_> {
    let mut rows = Rows::default();
    for line in lines {
        match line {
            Line::Document { key, revision, shelf, touched, body } => {
                rows.documents.push(DocumentRow {
                    key,
                    revision: *revision,
                    shelf: shelf.clone(),
                    touched: *touched,
                    body,
                });
            }
            Line::Mention { key, person } => rows.mentions.push((key, person.into())),
            Line::Receipt { id, created, people, reply } => {
                rows.receipts.push(ReceiptRow {
                    id: id.clone(),
                    created: *created,
                    people: people.clone(),
                    reply,
                });
            }
            Line::HitdiceBackup { .. } | Line::End { .. } => {}
        }
    }
    rows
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
    /// Writes a line for each row, and returns how many there were.
    async fn table<R: Row>(
        &mut self,
        db: &mut Connection,
        select: &'static str,
        line: fn(R) -> Line,
    ) -> Result<u64, StoreError> {
        let mut rows = db.stream(select);
        let mut count = 0;
        while let Some(row) = rows.try_next().await? {
            self.write(&line(row))?;
            count += 1;
        }
        Ok(count)
    }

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
