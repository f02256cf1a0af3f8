//! The rules of the games, as pure functions and data. Nothing here needs a request or storage.

#[macro_use]
mod pattern;

pub mod action;
pub mod answering;
pub mod book;
pub mod caster;
pub mod character;
pub mod creature;
pub mod edition;
pub mod effects;
pub mod encounter;
pub mod fight;
pub mod forecast;
pub mod format;
pub mod games;
pub mod homebrew;
pub mod import;
#[cfg(any(test, fuzzing))]
pub mod invariants;
pub mod lookup;
pub mod model;
pub mod monsters;
pub mod names;
pub mod profile;
pub mod prose;
pub mod purse;
pub mod resolver;
pub mod sheet;
pub mod tally;
pub mod terms;
pub mod vocabulary;
