//! Characters: making and editing their sheets.
//!
//! A sheet stores totals, such as its AC, and in its [`Build`] what they depend on. An edit changes
//! the build, and `Sheet::rebuild` then moves each total as far as the rules move it.

// What a sheet holds.
mod build;
mod check_names;
mod counters;
pub mod damage;
pub mod name;
mod stat;

// The SRD's data.
mod classes;
pub mod equipment;
mod feature_parts;
pub mod features;
mod slots;
pub mod spell_lists;
mod translations;

// What follows from a build.
mod casting;
mod class_grants;
mod derive;
mod holding;
mod weapon_make;
mod weapons;

// Making and changing a sheet.
mod choice;
mod compare;
mod creation;
mod edit;
mod edition;
mod entries;
mod reimport;
mod topics;

// Reading an edit.
mod finding;
mod parse;
mod parse_choice;
mod written;

#[cfg(test)]
mod tests;

pub use build::{Armor, Build, Caster, ClassLevel, Corrections, Source, Training, Weapon, Worn};
pub use check_names::NoTest;
pub use classes::{CLASSES, Class};
pub use counters::{Counter, CounterKind, NamedCounter, PactSlots, Reset};
pub use creation::{NewCharacter, checked_level};
pub use entries::FROM_FILE;
pub use parse::scores;
pub use parse_choice::BOTH_HANDS;
pub use stat::{Stat, within};
pub use topics::{Offered, Topic};
pub use translations::{counter_key, translations};
pub use weapons::add_damage;
