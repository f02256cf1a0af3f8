//! Experience points: SRD 5.2.1's budgets, and the levels that they lead to.

use serde::Serialize;

use crate::rules::sheet::{MAX_LEVEL, Sheet};

/// The most XP that a sheet holds.
pub const MAX_XP: u32 = 1_000_000;

/// For one character, from level 1: low, moderate and high.
const BUDGETS: [[u64; 3]; MAX_LEVEL as usize] = [
    [50, 75, 100],
    [100, 150, 200],
    [150, 225, 400],
    [250, 375, 500],
    [500, 750, 1_100],
    [600, 1_000, 1_400],
    [750, 1_300, 1_700],
    [1_000, 1_700, 2_100],
    [1_300, 2_000, 2_600],
    [1_600, 2_300, 3_100],
    [1_900, 2_900, 4_100],
    [2_200, 3_700, 4_700],
    [2_600, 4_200, 5_400],
    [2_900, 4_900, 6_200],
    [3_300, 5_400, 7_800],
    [3_800, 6_100, 9_800],
    [4_500, 7_200, 11_700],
    [5_000, 8_700, 14_200],
    [5_500, 10_700, 17_200],
    [6_400, 13_200, 22_000],
];

/// What each level takes, from level 1. Both editions have the same.
const LEVELS: [u32; MAX_LEVEL as usize] = [
    0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000, 85_000, 100_000, 120_000,
    140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Budget {
    pub low: u64,
    pub moderate: u64,
    pub high: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Low,
    Moderate,
    High,
    Beyond,
}

impl Budget {
    /// Each character brings the budget of their own level.
    pub fn of(levels: impl IntoIterator<Item = u8>) -> Self {
        let mut budget = Self::default();
        for level in levels {
            let [low, moderate, high] = BUDGETS[usize::from(level.clamp(1, MAX_LEVEL)) - 1];
            budget.low += low;
            budget.moderate += moderate;
            budget.high += high;
        }
        budget
    }

    /// The lowest budget that holds so much.
    pub fn difficulty(self, xp: u64) -> Difficulty {
        if xp <= self.low {
            Difficulty::Low
        } else if xp <= self.moderate {
            Difficulty::Moderate
        } else if xp <= self.high {
            Difficulty::High
        } else {
            Difficulty::Beyond
        }
    }
}

/// What one such monster is worth. `None` if its stat block gives neither XP nor a rating.
pub fn worth(monster: &Sheet, is_in_lair: bool) -> Option<u32> {
    let traits = &monster.traits;
    if is_in_lair { traits.lair_xp.or(traits.xp) } else { traits.xp }
}

/// The level that a total reaches.
pub fn level_at(xp: u32) -> u8 {
    LEVELS.partition_point(|needed| *needed <= xp) as u8
}

/// A character's XP after earning more. One who has none yet starts from what their level takes.
pub fn earned(character: &Sheet, more: u64) -> Option<u32> {
    let of_level = LEVELS[usize::from(character.level?.clamp(1, MAX_LEVEL)) - 1];
    let had = character.traits.xp.filter(|xp| *xp > 0).unwrap_or(of_level);
    Some((u64::from(had) + more).min(MAX_XP.into()) as u32)
}
