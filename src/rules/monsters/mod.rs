//! Monsters: those of the SRD, and stat blocks that a GM brings.

/// A pattern that is compiled once, when it is first used.
macro_rules! pattern {
    ($($piece:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&[$(&*$piece),+].concat()).expect("a valid pattern")
        });
        &*PATTERN
    }};
}

mod doubts;
mod entries;
mod formats;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod naming;
mod parse;
mod ratings;
mod report;
mod srd;
#[cfg(test)]
mod tests;

pub use entries::{Entry, automation_of, entries};
pub use formats::{Imported, read_file, read_text};
pub use naming::{Candidate, as_typed, candidates, without_year};
pub use ratings::{Rating, ratings};
pub use srd::{find, names, names_of};
