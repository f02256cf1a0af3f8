//! A bit set of the stats, moments and defenses that some statuses could affect. Most rolls are
//! affected by no status, and this tells so without a search.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::ops::BitOr;

use super::{Barred, Effect, Modifier, Moment, Stat, Status};

/// It may hold a topic that no status has, but it never lacks one that a status has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Topics {
    modifiers: u64,
    moments: u64,
}

impl Topics {
    pub const ALL: Self = Self { modifiers: u64::MAX, moments: u64::MAX };
    /// All that changes the damage that its bearer takes.
    pub const DEFENSES: Self = Self { modifiers: 1 << 63, moments: 0 };
    /// It ends when some condition is gained.
    pub const ENDINGS: Self = Self { modifiers: 1 << 61, moments: 0 };
    pub const IMMUNITIES: Self = Self { modifiers: 1 << 62, moments: 0 };

    #[inline]
    pub fn stat(stat: Stat) -> Self {
        Self { modifiers: 1 << (number(&stat) % 32), moments: 0 }
    }

    #[inline]
    pub fn barred(barred: Barred) -> Self {
        Self { modifiers: 1 << (32 + number(&barred) % 29), moments: 0 }
    }

    #[inline]
    pub fn moment(moment: Moment) -> Self {
        Self { modifiers: 0, moments: 1 << (number(&moment) % 64) }
    }

    pub fn of_modifiers(modifiers: &[Modifier]) -> Self {
        let each = modifiers.iter().map(|modifier| match modifier.effect {
            Effect::On(_, stat, _) => Self::stat(stat),
            Effect::Cannot(barred) => Self::barred(barred),
            Effect::Immunity(_) => Self::IMMUNITIES,
            Effect::Attacks(_) | Effect::MagicalAttacks => Self::default(),
            _ => Self::DEFENSES,
        });
        each.fold(Self::default(), Self::bitor)
    }

    /// The topics of a status's own lines, without those of the conditions that it includes.
    pub fn of_lines(status: &Status) -> Self {
        let moments = status.triggers.iter().map(|trigger| Self::moment(trigger.on));
        let endings = if status.ended_by.is_empty() { Self::default() } else { Self::ENDINGS };
        moments.fold(Self::of_modifiers(&status.modifiers) | endings, Self::bitor)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.modifiers & other.modifiers != 0 || self.moments & other.moments != 0
    }
}

impl BitOr for Topics {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { modifiers: self.modifiers | other.modifiers, moments: self.moments | other.moments }
    }
}

/// The place of a variant in its enum. Rust gives that out only through `Hash`, for an enum with
/// fields.
#[inline]
fn number<T>(variant: &T) -> u64 {
    struct Number(u64);

    impl Hasher for Number {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.iter().copied().map(u64::from).sum::<u64>();
        }

        #[inline]
        fn write_isize(&mut self, number: isize) {
            self.0 = number as u64;
        }

        #[inline]
        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut number = Number(0);
    discriminant(variant).hash(&mut number);
    number.finish()
}
