//! The faces of a roll by term, so that a changed formula can keep them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::DiceSource;
use super::pool::Draw;

/// Which throw of a formula some faces belong to: the part, its repeat, the dice term, and the
/// throw of that term. A term's throws are 0 and, for the second roll of advantage, 1; a critical
/// hit adds 2 and 3 to them.
pub(super) type Slot = [usize; 4];

/// What stands between two parts, repeats, terms and throws in the text form.
const SEPARATORS: [char; 4] = ['/', '_', '+', '-'];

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
pub(super) struct Keeping<'a, S> {
    faces: &'a mut Faces,
    source: &'a mut S,
    slot: Slot,
    next: usize,
    pub fresh_d20s: Vec<u8>,
}

impl<'a, S> Keeping<'a, S> {
    pub fn new(faces: &'a mut Faces, source: &'a mut S) -> Self {
        Self { faces, source, slot: Slot::default(), next: 0, fresh_d20s: Vec::new() }
    }
}

impl<S: DiceSource> Draw for Keeping<'_, S> {
    fn begin(&mut self, slot: Slot) {
        self.slot = slot;
        self.next = 0;
    }

    fn draw(&mut self, sides: u32) -> u32 {
        let all = &mut self.faces.0;
        let at = all.partition_point(|(slot, _)| *slot < self.slot);
        if all.get(at).is_none_or(|(slot, _)| *slot != self.slot) {
            all.insert(at, (self.slot, Vec::new()));
        }
        let faces = &mut all[at].1;
        if faces.len() <= self.next {
            faces.push(FORGOTTEN);
        }
        let face = &mut faces[self.next];
        self.next += 1;
        if *face == FORGOTTEN {
            *face = self.source.face(sides).clamp(1, sides);
            self.fresh_d20s.extend((sides == 20).then_some(*face as u8));
        }
        *face
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut at = Slot::default();
        for (slot, faces) in &self.0 {
            for (level, separator) in SEPARATORS.into_iter().enumerate() {
                while at[level] < slot[level] {
                    write!(f, "{separator}")?;
                    advance(&mut at, level);
                }
            }
            let faces: Vec<_> = faces.iter().map(u32::to_string).collect();
            f.write_str(&faces.join("."))?;
        }
        Ok(())
    }
}

fn advance(slot: &mut Slot, level: usize) {
    slot[level] += 1;
    slot[level + 1..].fill(0);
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
            if let Some(level) = SEPARATORS.iter().position(|mark| piece.ends_with(*mark)) {
                advance(&mut at, level);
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
