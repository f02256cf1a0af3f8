//! A sheet: the totals of a character or a monster. Its JSON is a released format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::action::{Action, Traits};
use super::character::{Build, Corrections, NamedCounter, PactSlots};
use super::edition::Edition;
use crate::health::Defenses;

pub const MAX_LEVEL: u8 = 20;
pub const MAX_SCORE: i32 = 30;
pub const MAX_SLOT_LEVEL: u8 = 9;
pub const MAX_HP: u32 = 1_000_000;
/// Of a bonus, an AC or a DC, either side of 0.
pub const MAX_BONUS: i32 = 99;
pub const MAX_USES: u32 = 999;
/// In characters, for the sheet and for all that is on it.
pub const MAX_NAME: usize = 60;
pub const MAX_DAMAGE: usize = 200;
pub const MAX_ACTIONS: usize = 50;
pub const MAX_COUNTERS: usize = 50;
pub const MAX_SPELLS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ability {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Acrobatics,
    #[serde(rename = "animal handling")]
    AnimalHandling,
    Arcana,
    Athletics,
    Deception,
    History,
    Insight,
    Intimidation,
    Investigation,
    Medicine,
    Nature,
    Perception,
    Performance,
    Persuasion,
    Religion,
    #[serde(rename = "sleight of hand")]
    SleightOfHand,
    Stealth,
    Survival,
}

/// A d20 roll whose bonus is on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Test {
    Check(Ability),
    Skill(Skill),
    Save(Ability),
    Initiative,
}

/// What has been spent, and the damage taken, are not here: they belong to the creature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub name: String,
    /// `None` for a monster.
    pub level: Option<u8>,
    /// Whose features a character has, or whose stat block a monster's is.
    #[serde(skip_serializing_if = "is_default")]
    pub edition: Edition,
    pub max_hp: u32,
    pub ac: Option<i32>,
    pub initiative: i32,
    pub spell_dc: Option<i32>,
    pub spell_attack: Option<i32>,
    pub scores: BTreeMap<Ability, i32>,
    pub saves: BTreeMap<Ability, i32>,
    pub skills: BTreeMap<Skill, i32>,
    /// What a plain ability check adds to the ability's modifier.
    #[serde(skip_serializing_if = "is_default")]
    pub check_bonus: i32,
    /// The maxima, from level 1 up to the last that has any.
    pub slots: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pact_slots: Option<PactSlots>,
    /// How many of each size.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub hit_dice: BTreeMap<u8, u8>,
    /// [`Sheet::counters`] lists these together with the slots and hit dice.
    #[serde(rename = "counters", skip_serializing_if = "Vec::is_empty")]
    pub named_counters: Vec<NamedCounter>,
    #[serde(flatten)]
    pub defenses: Defenses,
    /// The conditions that it cannot have, by their English names in lower case.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub condition_immunities: BTreeSet<String>,
    pub actions: Vec<Action>,
    /// The names of the spells that it knows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spells: Vec<String>,
    #[serde(flatten)]
    pub traits: Traits,
    #[serde(skip_serializing_if = "is_default")]
    pub build: Build,
    #[serde(skip_serializing_if = "is_default")]
    pub corrections: Corrections,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Sheet {
    pub fn score(&self, ability: Ability) -> i32 {
        self.scores.get(&ability).copied().unwrap_or(10)
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        modifier(self.score(ability))
    }

    /// Of a character: a monster's is not kept.
    pub fn proficiency(&self) -> i32 {
        proficiency(self.level.unwrap_or(1))
    }

    /// `None` if the sheet has neither that bonus nor any scores.
    pub fn known_bonus(&self, test: Test) -> Option<i32> {
        let is_listed = match test {
            Test::Skill(skill) => self.skills.contains_key(&skill),
            Test::Save(ability) => self.saves.contains_key(&ability),
            Test::Check(_) | Test::Initiative => false,
        };
        (is_listed || !self.scores.is_empty()).then(|| self.bonus(test))
    }

    /// Athletics, or Acrobatics if that is better.
    pub fn check_to_break_free(&self) -> Test {
        let athletics = Test::Skill(Skill::Athletics);
        let acrobatics = Test::Skill(Skill::Acrobatics);
        if self.bonus(acrobatics) > self.bonus(athletics) { acrobatics } else { athletics }
    }

    /// A save or a skill that is not listed has its ability's modifier.
    pub fn bonus(&self, test: Test) -> i32 {
        let listed = match test {
            Test::Check(ability) => Some(self.modifier(ability) + self.check_bonus),
            Test::Skill(skill) => self.skills.get(&skill).copied(),
            Test::Save(ability) => self.saves.get(&ability).copied(),
            Test::Initiative => Some(self.initiative),
        };
        listed.unwrap_or_else(|| self.modifier(test.ability()))
    }
}

impl Test {
    /// Skills first, since they are asked for most.
    pub fn all() -> impl Iterator<Item = Self> {
        (Skill::all().map(Self::Skill))
            .chain(Ability::ALL.map(Self::Check))
            .chain([Self::Initiative])
            .chain(Ability::ALL.map(Self::Save))
    }

    pub fn ability(self) -> Ability {
        match self {
            Self::Check(ability) | Self::Save(ability) => ability,
            Self::Skill(skill) => skill.ability(),
            Self::Initiative => Ability::Dex,
        }
    }
}

impl Ability {
    pub const ALL: [Self; 6] = [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha];

    /// As in JSON: `dex`.
    pub fn key(self) -> &'static str {
        ["str", "dex", "con", "int", "wis", "cha"][self as usize]
    }
}

impl Skill {
    /// Each with its key in JSON, and its ability.
    const TABLE: [(Self, &'static str, Ability); 18] = [
        (Self::Acrobatics, "acrobatics", Ability::Dex),
        (Self::AnimalHandling, "animal handling", Ability::Wis),
        (Self::Arcana, "arcana", Ability::Int),
        (Self::Athletics, "athletics", Ability::Str),
        (Self::Deception, "deception", Ability::Cha),
        (Self::History, "history", Ability::Int),
        (Self::Insight, "insight", Ability::Wis),
        (Self::Intimidation, "intimidation", Ability::Cha),
        (Self::Investigation, "investigation", Ability::Int),
        (Self::Medicine, "medicine", Ability::Wis),
        (Self::Nature, "nature", Ability::Int),
        (Self::Perception, "perception", Ability::Wis),
        (Self::Performance, "performance", Ability::Cha),
        (Self::Persuasion, "persuasion", Ability::Cha),
        (Self::Religion, "religion", Ability::Int),
        (Self::SleightOfHand, "sleight of hand", Ability::Dex),
        (Self::Stealth, "stealth", Ability::Dex),
        (Self::Survival, "survival", Ability::Wis),
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::TABLE.into_iter().map(|(skill, ..)| skill)
    }

    pub fn key(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub fn ability(self) -> Ability {
        Self::TABLE[self as usize].2
    }
}

/// The modifier of an ability score.
pub fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

/// The proficiency bonus of a character of this level.
pub fn proficiency(level: u8) -> i32 {
    2 + (i32::from(level.max(1)) - 1) / 4
}
