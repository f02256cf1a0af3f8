//! Rolls that follow some game's own rules. The language gives them repeats, comments, privacy and
//! saved names, and knows nothing else about them.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::DiceSource;
use crate::i18n::{Message, Text};

/// One game's roll, with its parameters. It displays in a spelling that its reader takes back.
pub(crate) trait Preset: fmt::Debug + fmt::Display + Send + Sync + RefUnwindSafe {
    /// Once the limit on dice is passed, every die shows 2, and the result is thrown away.
    fn roll(&self, dice: &mut dyn DiceSource) -> Reading;

    /// `None` if it has too many dice to work them out.
    fn odds(&self) -> Option<Cases>;

    /// The key of a message that says what it takes.
    fn usage(&self) -> &'static str;

    /// A roll that draws this one's dice, and then rolls again what a push would.
    fn pushed(&self) -> Arc<dyn Preset>;
}

/// Reads the preset that `text` opens with, if it opens with one. It gives the preset and the words
/// that are not its own, or else its [`Preset::usage`].
pub(crate) type PresetReader = fn(&str) -> Option<PresetRead>;

pub(crate) type PresetRead = Result<(Arc<dyn Preset>, String), &'static str>;

/// A result that a game has a name for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// As it stands in JSON.
    pub id: &'static str,
    /// The key of its name.
    pub key: &'static str,
    pub success: Option<bool>,
}

impl Outcome {
    pub const fn pass(id: &'static str, key: &'static str) -> Self {
        Self { id, key, success: Some(true) }
    }

    pub const fn fail(id: &'static str, key: &'static str) -> Self {
        Self { id, key, success: Some(false) }
    }

    /// Neither a success nor a failure.
    pub const fn other(id: &'static str, key: &'static str) -> Self {
        Self { id, key, success: None }
    }

    pub fn name(self) -> Message {
        Message::new(self.key)
    }
}

/// How a game reads its dice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub total: i64,
    pub outcome: Option<Outcome>,
    /// The dice, without the total.
    pub dice: Text,
    /// Whatever else the game reads off them.
    pub note: Text,
    /// The key of a button's label, if the roll can be pushed.
    pub push: Option<&'static str>,
}

/// All that a roll can come to.
pub(crate) struct Cases {
    /// Totals with their outcomes and chances, in any order and perhaps more than once.
    pub all: Vec<(i64, Option<Outcome>, f64)>,
    /// The game's outcomes, from the best to the worst.
    pub order: &'static [Outcome],
    /// Explosions leave the total without a highest value.
    pub is_endless: bool,
}

/// A preset in a syntax tree.
#[derive(Clone, Debug)]
pub(super) struct SharedPreset(pub Arc<dyn Preset>);

impl PartialEq for SharedPreset {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_string() == other.0.to_string()
    }
}

impl Eq for SharedPreset {}
