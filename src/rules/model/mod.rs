//! What the combat rules are made of. An [`Activity`] is anything that a creature can do: an attack,
//! a spell, a feature or a reaction. A [`Status`] is anything that lasts: a condition, a trait or a
//! spell's effect. Both are written as text, which `rules::format` reads and prints.

mod activity;
mod amount;
mod automation;
mod cast;
mod choice;
mod modifier;
mod numbers;
mod predicate;
mod status;
mod step;
pub mod tags;
mod topics;
mod written;

pub use activity::{Activity, Area, Cost, Limit, Occasion, Targets, without_riders};
pub use amount::{Amount, Damage, Term, damage_in, shares};
pub use automation::Automation;
pub use cast::{Cast, Twist};
pub use choice::rating_value;
pub use modifier::{Adjustment, Barred, Counts, Effect, Modifier, Modifiers, Stat};
pub use predicate::{Clause, Fact, Predicate, Quality, Role, State};
pub use status::{Edge, Ends, Escape, Form, Moment, Status, Trigger};
pub use step::{Attack, Dc, Distance, Gift, Note, Save, Step};
pub use topics::Topics;
pub use written::Written;

/// A round is six seconds.
pub const ROUNDS_IN_A_MINUTE: u32 = 10;
pub const ROUNDS_IN_AN_HOUR: u32 = 60 * ROUNDS_IN_A_MINUTE;
pub const ROUNDS_IN_A_DAY: u32 = 24 * ROUNDS_IN_AN_HOUR;

pub const CREATURE_TYPES: [&str; 14] = [
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
];
