//! Encounters: a list of monsters as people type it, and what it is worth against a party.

mod list;
mod plurals;
mod reading;
#[cfg(test)]
mod tests;
mod xp;

pub use list::{Item, List, Placing};
pub use plurals::singular;
pub use xp::{Budget, Difficulty, MAX_XP, earned, level_at, worth};
