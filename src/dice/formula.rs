//! A parsed formula, and what a command may ask about it.

use std::fmt;
use std::str::FromStr;

use super::ast::{Comment, Part};
use super::parse::{ParseOptions, parse};
use super::pool::Cup;
use super::{DiceSource, Error, Rolled, eval};

/// A roll in the whole dice language, as `/roll` takes it.
///
/// It displays in one canonical spelling, which parses back to an equal formula as long as it is
/// within the limit of 1,000 characters.
///
/// ```
/// use hitdice::dice::{Formula, ScriptedDice};
///
/// let formula: Formula = "D20 + 7 with advantage; 2d6ro<3 slashing".parse()?;
/// assert_eq!(formula.to_string(), "1d20+7 adv; 2d6ro<=2 # slashing");
///
/// let rolled = formula.roll(&mut ScriptedDice::new([4, 15, 1, 5, 2]))?;
/// assert_eq!(rolled.totals().collect::<Vec<_>>(), [22, 7]);
/// # Ok::<(), hitdice::dice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub(super) parts: Vec<Part>,
    pub(super) secret: bool,
}

impl Formula {
    /// Rolls every part, from left to right.
    ///
    /// # Errors
    ///
    /// When the way the dice fall breaks a rule: a division by zero, an overflow, a computed count
    /// below 1, every die dropped, or more than 10,000 dice.
    pub fn roll(&self, dice: &mut impl DiceSource) -> Result<Rolled<'_>, Error> {
        let mut cup = Cup::new(dice);
        let mut results = Vec::with_capacity(self.parts.iter().map(Part::repeat).sum());
        for (index, part) in self.parts.iter().enumerate() {
            for _ in 0..part.repeat {
                results.push(eval::roll(part, index, &mut cup)?);
            }
        }
        Ok(Rolled { results })
    }

    pub(crate) fn parse_with(text: &str, options: &ParseOptions) -> Result<Self, Error> {
        parse(text, options)
    }

    pub(crate) fn is_secret(&self) -> bool {
        self.secret
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(crate) fn without_comments(&self) -> Self {
        let mut bare = self.clone();
        bare.parts.iter_mut().for_each(|part| part.comment = Comment::default());
        bare
    }

    /// With no part left, the formula gives no results.
    pub(crate) fn retain_parts(&mut self, keep: impl FnMut(&Part) -> bool) {
        self.parts.retain(keep);
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text, &ParseOptions::default())
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut out = String::new();
        for (index, part) in self.parts.iter().enumerate() {
            out.push_str(if index > 0 { "; " } else { "" });
            part.print(&mut out, self.secret && index == 0);
        }
        f.write_str(&out)
    }
}

impl Part {
    /// The formula as it was understood, without its repeat, its comment or `secret`.
    pub fn formula(&self) -> String {
        let mut out = String::with_capacity(32);
        self.print_formula(&mut out);
        out
    }

    pub fn comment(&self) -> Option<&str> {
        Some(self.comment.text.as_str()).filter(|text| !text.is_empty())
    }

    /// The comment, unless a saved roll brought it.
    pub fn typed_comment(&self) -> Option<&str> {
        self.comment().filter(|_| self.comment.typed)
    }

    pub fn repeat(&self) -> usize {
        self.repeat
    }

    pub fn has_dice(&self) -> bool {
        self.expr.has_dice()
    }

    pub fn has_d20(&self) -> bool {
        self.expr.has_d20()
    }

    pub fn has_target(&self) -> bool {
        self.target.is_some()
    }

    /// True whenever `crit` was asked for, even with no dice to double.
    pub fn is_crit(&self) -> bool {
        self.crit
    }
}
