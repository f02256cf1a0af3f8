//! What can go wrong with storage, worded for the host.

use std::io;

use sqlx::error::DatabaseError;
use sqlx::postgres::PgDatabaseError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("DATABASE_URL {0}")]
    BadUrl(&'static str),
    #[error("the database is damaged, or is not a database ({0}); it was left untouched")]
    Damaged(String),
    #[error("the database was written by a newer hitdice; upgrade. It was left untouched")]
    Newer,
    #[error("the database belongs to another program; it was left untouched")]
    Foreign,
    #[error("the database's encoding is {0}; create one with ENCODING 'UTF8'")]
    Encoding(String),
    #[error(
        "a pooler is sharing the database's sessions; set PgBouncer's pool_mode to session, or \
         use PgBouncer 1.21 or later with max_prepared_statements above 0"
    )]
    SharedSession,
    #[error(
        "the database refused its user ({0}); make that user the database's owner, with \
         ALTER DATABASE name OWNER TO user, and the owner of any hitdice tables in it"
    )]
    NotOwner(String),
    #[error("there is no hitdice database there")]
    Missing,
    #[error("cannot write to the database {0}")]
    Unwritable(String),
    #[error("the database cannot save: {0}")]
    CannotSave(Obstacle),
    #[error("the database did not answer in time")]
    Late,
    /// The only error after which a commit may have been applied all the same.
    #[error("the database did not confirm a write: {0}")]
    Unconfirmed(String),
    #[error("the database failed: {0}")]
    Failed(String),
    #[error("the database already holds data; restore into an empty one")]
    NotEmpty,
    #[error("the backup is unusable: {0}")]
    BadBackup(&'static str),
    #[error("{0}")]
    File(String),
}

/// Why a database that answers cannot be written. The words name no path and no host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("its disk is full")]
    Full,
    #[error("its disk reports errors, or is over a quota")]
    Disk,
    #[error("another program holds a lock on it")]
    Locked,
    #[error("it is read-only")]
    ReadOnly,
    #[error("one of its files was moved, replaced or deleted; put it back before a restart")]
    Moved,
}

impl Obstacle {
    fn of(error: &(dyn DatabaseError + 'static)) -> Option<Self> {
        let code = error.code()?;
        if error.try_downcast_ref::<PgDatabaseError>().is_some() {
            return match &*code {
                "53100" => Some(Self::Full),
                "58030" => Some(Self::Disk),
                "55P03" => Some(Self::Locked),
                "25006" => Some(Self::ReadOnly),
                _ => None,
            };
        }
        // The low byte of SQLite's extended code is the kind of error.
        match code.parse::<u32>().ok()? & 0xff {
            5 => Some(Self::Locked),
            8 => Some(Self::ReadOnly),
            10 => Some(Self::Disk),
            13 => Some(Self::Full),
            _ => None,
        }
    }
}

impl From<Obstacle> for StoreError {
    fn from(obstacle: Obstacle) -> Self {
        Self::CannotSave(obstacle)
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        match error {
            // A prepared statement exists already, or has vanished.
            sqlx::Error::Database(error)
                if matches!(error.code().as_deref(), Some("42P05" | "26000")) =>
            {
                Self::SharedSession
            }
            // Since PostgreSQL 15, only a database's owner may create tables in it by default.
            sqlx::Error::Database(error)
                if matches!(error.code().as_deref(), Some("42501" | "3F000")) =>
            {
                Self::NotOwner(error.message().to_owned())
            }
            sqlx::Error::Database(error) => Obstacle::of(&*error)
                .map_or_else(|| Self::Failed(error.message().to_owned()), Self::CannotSave),
            other => Self::Failed(other.to_string()),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Self::File(error.to_string())
    }
}
