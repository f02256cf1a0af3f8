//! Characters: making and editing their sheets.

mod build;
mod classes;
mod compare;
mod counters;
pub mod damage;
mod derive;
mod edit;
pub mod name;
mod names;
mod parse;
mod stat;
#[cfg(test)]
mod tests;
mod written;

pub use build::{Armor, Build, Caster, ClassLevel, Corrections, Source, Training, Weapon};
pub use classes::{CLASSES, Class, translations};
pub use counters::{Counter, CounterKind, NamedCounter, PactSlots, Reset};
pub use derive::{NewCharacter, checked_level};
pub use names::NoTest;
pub use parse::scores;
pub use stat::{Stat, within};
