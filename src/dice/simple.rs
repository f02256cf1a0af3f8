//! The simple formula, `[count]d<sides>[+|-<modifier>]`.

use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

use super::error::{Cause, Error};
use super::parse::{as_plain, roll_type};
use super::{DiceSource, Formula, RandomDice};

/// Whether the dice are rolled once, or twice to keep one result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RollType {
    /// Rolls once.
    #[default]
    Normal,
    /// Rolls all the dice twice and keeps the better result.
    Advantage,
    /// Rolls all the dice twice and keeps the worse result.
    Disadvantage,
}

/// Some dice of one kind, and a modifier: `2d6+1`, `3d8`, `d6`.
///
/// A total is never negative, so -1 is free to mean a bad roll: a formula that is not of this
/// shape, or a count or a die value below 1 or past the limits. [`Roll::try_roll`] gives the reason.
///
/// ```
/// use hitdice::dice::{Roll, RollType, ScriptedDice};
///
/// assert!((3..=13).contains(&Roll::new(6, 2, 1).roll(RollType::Advantage)));
///
/// let mut fours = ScriptedDice::new([4]);
/// assert_eq!(Roll::parse("2d6-1").roll_with(RollType::Normal, &mut fours), 7);
/// assert_eq!(Roll::parse("2d6-20").roll_with(RollType::Normal, &mut fours), 0);
/// assert_eq!(Roll::parse("0d6").roll(RollType::Normal), -1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll(Result<Formula, Error>);

/// Negative numbers fit the shape, so that the parser can say what is wrong with them.
static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^-?[0-9]*d-?[0-9]+( *[+-] *[0-9]+)?$").expect("the pattern is valid")
});

impl Roll {
    /// `number_of_rolls` dice with `die_value` sides, plus `modifier`.
    pub fn new(die_value: i32, number_of_rolls: i32, modifier: i32) -> Self {
        let dice = format!("{number_of_rolls}d{die_value}");
        Self::parse(&if modifier == 0 { dice } else { format!("{dice}{modifier:+}") })
    }

    /// Reads a formula. A bad one gives a roll that always comes to -1; to be told at once
    /// instead, use [`str::parse`].
    pub fn parse(text: &str) -> Self {
        let simple = SHAPE.is_match(as_plain(text).trim());
        Self(if simple { text.parse() } else { Err(Cause::NotSimple.at(0..text.len())) })
    }

    /// Reads a formula that may have `adv` or `dis` after it.
    pub(crate) fn parse_with_mode(text: &str) -> (Self, RollType) {
        let split = text.trim_end().rsplit_once(char::is_whitespace);
        match split.and_then(|(formula, word)| Some((formula, roll_type(word)?))) {
            Some((formula, mode)) => (Self::parse(formula), mode),
            None => (Self::parse(text), RollType::Normal),
        }
    }

    /// The total with fair dice, or -1 for a bad roll.
    pub fn roll(&self, roll_type: RollType) -> i64 {
        self.roll_with(roll_type, &mut RandomDice::new())
    }

    /// The total with the given dice, or -1 for a bad roll.
    pub fn roll_with(&self, roll_type: RollType, dice: &mut impl DiceSource) -> i64 {
        self.try_roll_with(roll_type, dice).unwrap_or(-1)
    }

    /// The total with fair dice.
    ///
    /// # Errors
    ///
    /// Wherever [`Roll::roll`] gives -1.
    pub fn try_roll(&self, roll_type: RollType) -> Result<i64, Error> {
        self.try_roll_with(roll_type, &mut RandomDice::new())
    }

    /// The total with the given dice.
    ///
    /// # Errors
    ///
    /// Wherever [`Roll::roll_with`] gives -1.
    pub fn try_roll_with(
        &self,
        roll_type: RollType,
        dice: &mut impl DiceSource,
    ) -> Result<i64, Error> {
        let mut formula = self.0.clone()?;
        formula.parts.iter_mut().for_each(|part| part.mode = roll_type);
        Ok(formula.roll(dice)?.totals().sum())
    }
}

impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text).0.map(|formula| Self(Ok(formula)))
    }
}
