//! The faces of a roll by term, so that a changed formula can keep them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::DiceSource;
use super::pool::Draw;

/// Which throw of a formula some faces belong to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    pub part: usize,
    pub repeat: usize,
    /// The dice term, counted from the left.
    pub term: usize,
    /// 0, or 1 for the second roll of advantage. The extra dice of a critical hit are 2 and 3.
    pub throw: usize,
}

// What stands between two parts, repeats, terms and throws in the text form.
const NEXT_PART: char = '/';
const NEXT_REPEAT: char = '_';
const NEXT_TERM: char = '+';
const NEXT_THROW: char = '-';
const SEPARATORS: [char; 4] = [NEXT_PART, NEXT_REPEAT, NEXT_TERM, NEXT_THROW];

impl Slot {
    /// The slot that a separator leads to from this one.
    fn after(self, separator: char) -> Self {
        match separator {
            NEXT_PART => Self { part: self.part + 1, ..Self::default() },
            NEXT_REPEAT => Self { repeat: self.repeat + 1, term: 0, throw: 0, ..self },
            NEXT_TERM => Self { term: self.term + 1, throw: 0, ..self },
            _ => Self { throw: self.throw + 1, ..self },
        }
    }
}

/// The faces that a formula's dice showed, by term. Start with `Faces::default()`, and let
/// [`Formula::roll_keeping`](super::Formula::roll_keeping) fill it.
///
/// It displays, parses and serialises as a short text of digits and `/_+-.`: `7-16+3/4.2` for
/// `d20+d4 adv; 2d6`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Faces(
    /// In the order of their slots. There are too few for a map to pay.
    pub(super) Vec<(Slot, Vec<u32>)>,
);

/// Stands for a face that is to be rolled again.
pub(super) const FORGOTTEN: u32 = 0;

/// Gives the faces that are kept, and keeps those that it has to draw.
pub(super) struct Recorder<'a, S> {
    faces: &'a mut Faces,
    source: &'a mut S,
    slot: Slot,
    next: usize,
    pub fresh_d20s: Vec<u8>,
}

impl<'a, S> Recorder<'a, S> {
    pub fn new(faces: &'a mut Faces, source: &'a mut S) -> Self {
        Self { faces, source, slot: Slot::default(), next: 0, fresh_d20s: Vec::new() }
    }
}

impl<S: DiceSource> Draw for Recorder<'_, S> {
    fn begin(&mut self, slot: Slot) {
        self.slot = slot;
        self.next = 0;
    }

    fn draw(&mut self, sides: u32) -> u32 {
        let faces = self.faces.of_slot(self.slot);
        if faces.len() <= self.next {
            faces.push(FORGOTTEN);
        }
        let face = &mut faces[self.next];
        self.next += 1;
        if *face == FORGOTTEN {
            *face = self.source.face(sides).clamp(1, sides);
            if sides == 20 {
                self.fresh_d20s.push(*face as u8);
            }
        }
        *face
    }
}

impl Faces {
    /// The faces of one throw, which start empty.
    #[inline]
    fn of_slot(&mut self, wanted: Slot) -> &mut Vec<u32> {
        let at = self.0.partition_point(|(slot, _)| *slot < wanted);
        if self.0.get(at).is_none_or(|(slot, _)| *slot != wanted) {
            self.0.insert(at, (wanted, Vec::new()));
        }
        &mut self.0[at].1
    }

    /// The faces of each of [`Formula::split_attack`](super::Formula::split_attack)'s two halves.
    pub(crate) fn split_attack(mut self) -> (Self, Self) {
        let of_attack = self.0.partition_point(|(slot, _)| slot.part == 0);
        let mut damage = self.0.split_off(of_attack);
        for (slot, _) in &mut damage {
            slot.part -= 1;
        }
        (self, Self(damage))
    }

    /// Gives each term of the first part a new place.
    pub(crate) fn move_terms(&mut self, place: impl Fn(usize) -> usize) {
        for (slot, _) in self.0.iter_mut().filter(|(slot, _)| slot.part == 0) {
            slot.term = place(slot.term);
        }
        self.0.sort_by_key(|(slot, _)| *slot);
        self.0.dedup_by_key(|(slot, _)| *slot);
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut at = Slot::default();
        for (slot, faces) in &self.0 {
            for separator in SEPARATORS {
                while at.after(separator) <= *slot {
                    write!(f, "{separator}")?;
                    at = at.after(separator);
                }
            }
            let faces: Vec<_> = faces.iter().map(u32::to_string).collect();
            f.write_str(&faces.join("."))?;
        }
        Ok(())
    }
}

impl FromStr for Faces {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = Vec::new();
        let mut at = Slot::default();
        for piece in text.split_inclusive(SEPARATORS) {
            let faces = piece.trim_end_matches(SEPARATORS);
            if !faces.is_empty() {
                all.push((at, faces.split('.').map(str::parse).collect::<Result<_, _>>()?));
            }
            if let Some(separator) = piece[faces.len()..].chars().next() {
                at = at.after(separator);
            }
        }
        Ok(Self(all))
    }
}

impl From<Faces> for String {
    fn from(faces: Faces) -> Self {
        faces.to_string()
    }
}

impl TryFrom<String> for Faces {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
