//! The rules of the games, as pure functions and data. Nothing here needs a request or storage.

pub mod action;
pub mod character;
pub mod effects;
pub mod fight;
pub mod games;
pub mod import;
#[cfg(any(test, fuzzing))]
pub mod invariants;
pub mod monsters;
pub mod sheet;
pub mod spells;
pub mod terms;
pub mod vocabulary;
