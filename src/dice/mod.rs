//! Dice: the notation, rolling, and odds.
//!
//! [`Roll`] is the simple formula, such as `2d6+1`, and [`Formula`] is the whole language. Both draw
//! their faces from a [`DiceSource`].
//!
//! ```
//! use hitdice::dice::{Formula, RandomDice};
//!
//! let scores: Formula = "6x 4d6kh3".parse()?;
//! let rolled = scores.roll(&mut RandomDice::new())?;
//! assert!(rolled.totals().all(|score| (3..=18).contains(&score)));
//! # Ok::<(), hitdice::dice::Error>(())
//! ```

mod amend;
mod ast;
mod attack;
mod combine;
mod error;
mod eval;
mod faces;
mod formula;
mod labels;
mod limits;
mod odds;
mod offer;
mod parse;
mod pool;
mod preset;
mod print;
mod result;
mod shape;
mod simple;
mod source;
#[cfg(test)]
mod tests;
mod working;

pub(crate) use ast::Part;
pub(crate) use attack::Strike;
pub use error::Error;
pub(crate) use faces::Faces;
pub use formula::Formula;
pub(crate) use limits::MAX_DICE;
pub(crate) use odds::Chance;
pub use odds::{Odds, OddsError, odds};
pub(crate) use offer::Offer;
pub(crate) use parse::{ParseOptions, is_reserved, type_words};
pub(crate) use preset::{Cases, Outcome, Preset, PresetRead, Reading};
pub use result::Rolled;
pub(crate) use result::{Natural, RollResult};
pub use simple::{Roll, RollType};
pub(crate) use source::EveryRoll;
pub use source::{DiceSource, RandomDice, ScriptedDice};
