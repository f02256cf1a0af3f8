//! Throwing dice, showing them, and following the chances of a pool.

use std::collections::BTreeMap;

use crate::dice::DiceSource;
use crate::i18n::{Style, Text};

/// The dice of one pool that a reply shows.
const MAX_SHOWN: usize = 40;

/// An explosion is followed until a longer chain is less likely than this.
pub const NEGLIGIBLE: f64 = 1e-25;

pub struct Dice<'a>(pub &'a mut dyn DiceSource);

impl Dice<'_> {
    pub fn one(&mut self, sides: i64) -> i64 {
        self.0.face(sides as u32).into()
    }

    pub fn pool(&mut self, count: i64, sides: i64) -> Vec<i64> {
        (0..count).map(|_| self.one(sides)).collect()
    }
}

pub fn count(faces: &[i64], test: impl Fn(i64) -> bool) -> i64 {
    faces.iter().filter(|face| test(**face)).count() as i64
}

/// `[4, 2]`
pub fn list<T: Into<Text>>(dice: impl IntoIterator<Item = T>) -> Text {
    let mut dice = dice.into_iter();
    let shown = Text::join(dice.by_ref().take(MAX_SHOWN), ", ");
    let end = if dice.next().is_some() { ", …]" } else { "]" };
    Text::from("[").then(shown).then(end)
}

pub fn die(face: i64) -> Text {
    format!("[{face}]").into()
}

/// A face, struck out unless it counts.
pub fn kept(face: impl ToString, counts: bool) -> Text {
    Text::styled(if counts { Style::Plain } else { Style::Struck }, face.to_string())
}

/// What a face means for its roll.
#[derive(Clone, Copy)]
pub enum Mark {
    Success,
    Harm,
    Nothing,
}

/// A face with `✓` for a success, or `✗` for one that does harm.
pub fn marked(face: i64, mark: Mark) -> Text {
    let sign = match mark {
        Mark::Success => "✓",
        Mark::Harm => "✗",
        Mark::Nothing => "",
    };
    format!("{face}{sign}").into()
}

/// A face that a push may have replaced.
pub fn replaced(old: Option<i64>, new: Text) -> Text {
    Text::from(old.map(|old| kept(old, false).then(" "))).then(new)
}

/// ` + 2`, or nothing for 0.
pub fn plus(modifier: i64) -> Text {
    match modifier {
        0 => Text::default(),
        1.. => format!(" + {modifier}").into(),
        _ => format!(" - {}", -modifier).into(),
    }
}

/// ` + [4]`, ` - [4]` for a face that is taken away, or nothing for 0.
pub fn plus_die(signed_face: i64) -> Text {
    match signed_face {
        0 => Text::default(),
        1.. => Text::from(" + ").then(die(signed_face)),
        _ => Text::from(" - ").then(die(-signed_face)),
    }
}

/// The chance of each state that a pool can be in.
pub struct States<S>(pub BTreeMap<S, f64>);

impl<S: Copy + Ord> States<S> {
    pub fn new(start: S) -> Self {
        Self([(start, 1.0)].into())
    }

    /// After `count` more dice, where `step` takes a state and a face to the next state.
    pub fn throw(self, count: i64, sides: i64, step: impl Fn(S, i64) -> S) -> Self {
        (0..count).fold(self, |states, _| {
            let mut next = BTreeMap::new();
            for (state, chance) in states.0 {
                for face in 1..=sides {
                    *next.entry(step(state, face)).or_default() += chance / sides as f64;
                }
            }
            Self(next)
        })
    }
}
