//! Characters: making and editing their sheets.

mod build;
mod casting;
mod choice;
mod classes;
mod compare;
mod counters;
pub mod damage;
mod derive;
mod edit;
mod edition;
mod entries;
pub mod equipment;
pub mod features;
mod holding;
mod make;
pub mod name;
mod names;
mod parse;
mod parse_choice;
pub mod spell_lists;
mod stat;
#[cfg(test)]
mod tests;
mod topics;
mod weapons;
mod written;

pub use build::{Armor, Build, Caster, ClassLevel, Corrections, Source, Training, Weapon, Worn};
pub use classes::{CLASSES, Class, counter_key, translations};
pub use counters::{Counter, CounterKind, NamedCounter, PactSlots, Reset};
pub use derive::{NewCharacter, checked_level};
pub use entries::FROM_FILE;
pub use names::NoTest;
pub use parse::scores;
pub use parse_choice::BOTH_HANDS;
pub use stat::{Stat, within};
pub use topics::{Offered, Topic};
pub use weapons::add_damage;
