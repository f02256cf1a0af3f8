//! Monsters: those of the SRD, and stat blocks that a GM brings.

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
