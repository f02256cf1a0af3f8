//! How a command that runs once prints its answer, or ends without one.

use std::fmt::Display;
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
}

pub enum Error {
    /// What was asked for is wrong, and the reason has been printed.
    Refused,
    Io(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Prints a line. Unlike `println!`, it does not panic if the reader has gone.
pub fn print(line: impl Display) -> Result<(), Error> {
    Ok(writeln!(io::stdout(), "{line}")?)
}

/// Prints a line on standard error.
pub fn warn(line: impl Display) -> Result<(), Error> {
    Ok(writeln!(io::stderr(), "{line}")?)
}

/// Prints the reason on standard error, and gives the error to end with.
pub fn refuse(reason: impl Display) -> Error {
    warn(reason).err().unwrap_or(Error::Refused)
}

/// As [`refuse`], for a program that reads standard output and expects an answer there.
pub fn refuse_with(answer: impl Display) -> Error {
    print(answer).err().unwrap_or(Error::Refused)
}
