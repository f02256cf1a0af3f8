//! Dice: the notation, rolling, and odds.

mod ast;
mod error;
mod formula;
mod limits;
mod simple;
mod source;

pub(crate) use ast::Part;
pub use error::Error;
pub use formula::Formula;
pub use simple::RollType;
pub use source::{DiceSource, RandomDice, ScriptedDice};
