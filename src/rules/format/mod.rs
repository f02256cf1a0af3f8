//! The text in which activities and statuses are written. `docs/rules.md` is its manual.
//!
//! ```text
//! spell Fireball
//!   level 3
//!   save dex {dc} half
//!     damage {8+up}d6[fire]
//! ```
//!
//! An [`Entry`] is such a text with its `{…}` still open. Filling those in gives the model, which
//! prints as a text that has none.

mod entry;
mod error;
#[cfg(any(test, fuzzing))]
pub mod invariants;
mod lines;
mod read_activity;
mod read_status;
mod read_steps;
mod read_terms;
#[cfg(test)]
mod tests;
mod values;
mod words;
mod write;
mod write_terms;

pub use entry::{Entry, EntryKind, entries};
pub use error::{FormatError, Problem};
pub use values::{CANTRIP_STEPS, Values};
pub use words::Word;
