//! What a creature can do on its turn. Part of a sheet's JSON, which is a released format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::sheet::{Ability, is_default};
use crate::health::DamageType;

/// An attack, a saving-throw action, or one that makes other actions or casts spells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    pub name: String,
    /// The bonus to hit.
    pub attack: Option<i32>,
    /// Never beside `attack`: a save that follows a hit is a [`Rider`].
    pub save: Option<Save>,
    /// What a hit or a failed save always deals, as a formula with its types as labels:
    /// `2d6+4[slashing]+2d6[poison]`.
    pub damage: Option<String>,
    /// The lowest face of a d6 that recharges it.
    #[serde(skip_serializing_if = "is_default")]
    pub recharge: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub per_day: Option<u8>,
    /// It has one use, which a short or a long rest gives back.
    #[serde(skip_serializing_if = "is_default")]
    pub per_rest: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub timing: Timing,
    /// The sheet's other actions that it makes, in order: those of a Multiattack, or the one of a
    /// legendary action.
    #[serde(skip_serializing_if = "is_default")]
    pub makes: Vec<Repeat>,
    /// If there are any, `makes` is only the first choice, and these may take a place in it.
    #[serde(skip_serializing_if = "is_default")]
    pub alternatives: Vec<String>,
    /// It casts one of these spells.
    #[serde(skip_serializing_if = "is_default")]
    pub casts: Vec<String>,
    /// What a hit or a failed save always gives.
    #[serde(skip_serializing_if = "is_default")]
    pub gives: Option<GivenCondition>,
    #[serde(skip_serializing_if = "is_default")]
    pub riders: Vec<Rider>,
    /// What its weapon is, beyond what its name says.
    #[serde(skip_serializing_if = "is_default")]
    pub make: Make,
    /// It has a further part that none of these fields holds, which is the table's.
    #[serde(skip_serializing_if = "is_default")]
    pub partial: bool,
}

/// What gets a weapon past a defense against nonmagical attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Make {
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub silvered: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub adamantine: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GivenCondition {
    /// By its English name in lower case.
    pub condition: String,
    /// Without any it lasts until it is removed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounds: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    pub ability: Ability,
    pub dc: i32,
    /// A success takes half the damage, rather than none.
    pub half: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// It takes no action, as an aura or a burst on death.
    Trait,
    #[default]
    Action,
    Bonus,
    Reaction,
    Legendary,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repeat {
    /// The name of another action on the sheet, which itself makes none.
    pub name: String,
    pub count: u8,
}

/// What may follow a hit or a failed save. It is shown to the GM, and never applied by itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rider {
    /// A condition by its English name in lower case.
    Condition(String),
    /// The DC to escape its grapple.
    Escape(i32),
    /// Damage on top of the action's.
    Extra { damage: String, when: When },
    /// Damage in place of all the action's.
    Instead { damage: String, when: When },
    /// A save that the target makes after a hit, and what a failure deals.
    Save {
        #[serde(flatten)]
        save: Save,
        #[serde(default, skip_serializing_if = "is_default")]
        damage: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        conditions: Vec<String>,
    },
}

/// When conditional damage is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    /// The attack roll had advantage.
    Advantage,
    /// The attacker has half its hit points or fewer.
    Bloodied,
    TargetBloodied,
    /// The attacker ran at the target.
    Charge,
    TwoHanded,
    Ranged,
    /// Again on later turns.
    EachTurn,
    Other,
}

/// What only a stat block has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Traits {
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<Size>,
    /// `undead`, `humanoid`.
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub creature_type: Option<String>,
    /// Its walking speed, in feet.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub other_speeds: BTreeMap<Movement, u32>,
    /// In feet.
    #[serde(skip_serializing_if = "is_default")]
    pub senses: BTreeMap<Sense, u32>,
    /// What a monster is worth, or what a character has earned.
    #[serde(skip_serializing_if = "is_default")]
    pub xp: Option<u32>,
    /// What a monster is worth in its lair, if that is more.
    #[serde(skip_serializing_if = "is_default")]
    pub lair_xp: Option<u32>,
    /// Actions and traits in the format of `docs/rules.md`.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: String,
    /// The challenge rating: `1/4`, `8`.
    #[serde(skip_serializing_if = "is_default")]
    pub cr: Option<String>,
    /// Hit points regained at the start of each of its turns.
    #[serde(skip_serializing_if = "is_default")]
    pub regeneration: Option<u32>,
    /// Damage of these types stops it from regenerating on its next turn.
    #[serde(skip_serializing_if = "is_default")]
    pub regeneration_stopped_by: BTreeSet<DamageType>,
    /// It regenerates at 0 hit points too, as a troll does.
    #[serde(skip_serializing_if = "is_default")]
    pub regenerates_at_zero: bool,
    /// Legendary actions in a round.
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_uses: Option<u8>,
    /// Legendary actions in a round in its lair, if it has more there.
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_lair_uses: Option<u8>,
    /// The traits and actions that have nothing to roll.
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    /// Defenses that hold only against some damage, such as that of nonmagical attacks.
    #[serde(skip_serializing_if = "is_default")]
    pub limited_defenses: Vec<Limited>,
    /// Defenses with any other qualifier, or that an earlier version read. They are not applied.
    #[serde(skip_serializing_if = "is_default")]
    pub untracked_defenses: Vec<Untracked>,
    /// What it adds to a spell such as Cure Wounds.
    #[serde(skip_serializing_if = "is_default")]
    pub casting_modifier: Option<i32>,
    /// The level that its cantrips scale with, if its stat block gives one.
    #[serde(skip_serializing_if = "is_default")]
    pub caster_level: Option<u8>,
    /// The spells that it casts at a higher level than their own.
    #[serde(skip_serializing_if = "is_default")]
    pub spell_levels: BTreeMap<String, u8>,
    /// The spells that it casts only so many times a day.
    #[serde(skip_serializing_if = "is_default")]
    pub spells_per_day: BTreeMap<String, u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    Tiny,
    Small,
    Medium,
    Large,
    Huge,
    Gargantuan,
}

impl Size {
    /// So many categories larger, as far as there are any.
    #[must_use]
    pub fn changed_by(self, categories: i64) -> Self {
        let all =
            [Self::Tiny, Self::Small, Self::Medium, Self::Large, Self::Huge, Self::Gargantuan];
        all[(self as i64 + categories).clamp(0, all.len() as i64 - 1) as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sense {
    Blindsight,
    Truesight,
    /// Darkvision that magical darkness does not stop.
    DevilsSight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Movement {
    Burrow,
    Climb,
    Fly,
    Swim,
}

/// A trait or an action that is known only by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Feature {
    pub name: String,
    pub timing: Timing,
    #[serde(skip_serializing_if = "is_default")]
    pub recharge: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub per_day: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limited {
    pub defense: Defense,
    /// There are none if it holds against all damage.
    #[serde(default)]
    pub against: BTreeSet<DamageType>,
    pub from: Harm,
}

/// What a [`Limited`] defense holds against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    Nonmagical,
    /// Attacks that are neither magical nor silvered.
    Unsilvered,
    /// Attacks that are neither magical nor adamantine.
    NotAdamantine,
    Spells,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Untracked {
    pub defense: Defense,
    /// Damage types or conditions. There are none if the stat block leaves them open.
    #[serde(default)]
    pub against: Vec<String>,
    /// The qualifier is about nonmagical attacks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nonmagical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Defense {
    Resist,
    Vulnerable,
    Immune,
}
