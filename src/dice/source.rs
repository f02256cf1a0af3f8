//! Where faces come from.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha12Rng;

/// Supplies the faces that dice show.
///
/// ```
/// use hitdice::dice::{DiceSource, Roll, RollType};
///
/// struct Loaded;
///
/// impl DiceSource for Loaded {
///     fn face(&mut self, sides: u32) -> u32 {
///         sides
///     }
/// }
///
/// assert_eq!(Roll::new(6, 2, 1).roll_with(RollType::Normal, &mut Loaded), 13);
/// ```
pub trait DiceSource {
    /// The next face, from 1 to `sides`, which is at least 1. A face that the die lacks is read as
    /// the nearest one that it has. A Fate die asks for three sides: 1, 2 and 3 are -1, 0 and +1.
    fn face(&mut self, sides: u32) -> u32;
}

/// Fair dice, from a cryptographic generator.
#[derive(Clone, Debug)]
pub struct RandomDice(ChaCha12Rng);

impl RandomDice {
    /// Dice that nobody can predict, seeded from the operating system's randomness.
    pub fn new() -> Self {
        // The thread's generator is itself seeded by the system, and spares a system call.
        Self(ChaCha12Rng::from_rng(&mut rand::rng()))
    }

    /// Dice that fall the same way for the same seed, within one release.
    pub fn from_seed(seed: u64) -> Self {
        Self(ChaCha12Rng::seed_from_u64(seed))
    }
}

impl Default for RandomDice {
    fn default() -> Self {
        Self::new()
    }
}

impl DiceSource for RandomDice {
    #[inline]
    fn face(&mut self, sides: u32) -> u32 {
        unbiased_face(sides, || self.0.next_u32())
    }
}

/// Scales a random word to a face, and rejects the few words that would favour some faces.
#[inline]
fn unbiased_face(sides: u32, mut word: impl FnMut() -> u32) -> u32 {
    loop {
        let scaled = u64::from(word()) * u64::from(sides);
        let fraction = scaled as u32;
        if fraction >= sides || fraction >= sides.wrapping_neg() % sides {
            return (scaled >> 32) as u32 + 1;
        }
    }
}

/// Dice that show given faces in turn, and then the same again.
///
/// A die that lacks the next face shows the nearest that it has: 20 is a 6 on a d6. For Fate dice,
/// 1, 2 and 3 stand for -1, 0 and +1.
///
/// ```
/// use hitdice::dice::{DiceSource, ScriptedDice};
///
/// let mut dice = ScriptedDice::new([4, 20]);
/// assert_eq!([dice.face(6), dice.face(6), dice.face(6)], [4, 6, 4]);
/// ```
#[derive(Clone, Debug)]
pub struct ScriptedDice {
    faces: Vec<u32>,
    next: usize,
}

impl ScriptedDice {
    /// With no faces at all, every die shows 1.
    pub fn new(faces: impl IntoIterator<Item = u32>) -> Self {
        Self { faces: faces.into_iter().collect(), next: 0 }
    }
}

impl DiceSource for ScriptedDice {
    fn face(&mut self, sides: u32) -> u32 {
        let Some(&face) = self.faces.get(self.next) else { return 1 };
        self.next = (self.next + 1) % self.faces.len();
        face.min(sides).max(1)
    }
}

/// Dice that fall in every possible way in turn: roll, read [`EveryRoll::chance`], and
/// [`EveryRoll::advance`].
#[derive(Default)]
pub(crate) struct EveryRoll {
    /// The faces of this roll, each with its die's sides.
    faces: Vec<(u32, u32)>,
    next: usize,
}

impl EveryRoll {
    /// The chance of the roll that was just made.
    pub fn chance(&self) -> f64 {
        self.faces.iter().map(|(_, sides)| f64::from(*sides)).product::<f64>().recip()
    }

    /// How many dice this roll has drawn so far.
    pub fn drawn(&self) -> usize {
        self.next
    }

    /// Moves on to the next way to fall. False after the last.
    pub fn advance(&mut self) -> bool {
        self.next = 0;
        while self.faces.pop_if(|(face, sides)| face == sides).is_some() {}
        let Some((face, _)) = self.faces.last_mut() else { return false };
        *face += 1;
        true
    }
}

impl DiceSource for EveryRoll {
    fn face(&mut self, sides: u32) -> u32 {
        if self.next == self.faces.len() {
            self.faces.push((1, sides));
        }
        self.next += 1;
        self.faces[self.next - 1].0
    }
}

#[cfg(test)]
mod tests {
    use super::unbiased_face;

    #[test]
    fn words_that_would_favour_a_face_are_rejected() {
        // 2^32 is 1 more than a multiple of 3, and the word left over is 0.
        let mut words = [0, u32::MAX].into_iter();
        assert_eq!(unbiased_face(3, || words.next().unwrap()), 3);
        assert_eq!(unbiased_face(3, || 1), 1);
        assert_eq!(unbiased_face(4, || 0), 1);
    }
}
