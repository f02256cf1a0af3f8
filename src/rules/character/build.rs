//! What a sheet's totals depend on, kept so that an edit can move them. Part of a sheet's JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::i18n::Locale;
use crate::rules::sheet::{Ability, Sheet, Skill, Test, is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Build {
    /// `None` for a sheet that was made here.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<Source>,
    /// The language in which a class names its attacks and counters.
    #[serde(skip_serializing_if = "is_default")]
    pub language: Locale,
    /// The starting class comes first.
    #[serde(skip_serializing_if = "is_default")]
    pub classes: Vec<ClassLevel>,
    #[serde(skip_serializing_if = "is_default")]
    pub casting: Option<Ability>,
    #[serde(skip_serializing_if = "is_default")]
    pub saves: BTreeSet<Ability>,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: BTreeMap<Skill, Training>,
    /// The skills that use another ability than their usual one.
    #[serde(skip_serializing_if = "is_default")]
    pub skill_abilities: BTreeMap<Skill, Ability>,
    #[serde(skip_serializing_if = "is_default")]
    pub initiative: Training,
    #[serde(skip_serializing_if = "is_default")]
    pub armor: Armor,
    /// Extra HP for each level, as from the Tough feat.
    #[serde(skip_serializing_if = "is_default")]
    pub hp_per_level: i32,
    /// By the name of their action.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: BTreeMap<String, Weapon>,
    /// By the name of their class. An imported one need not be the SRD's.
    #[serde(skip_serializing_if = "is_default")]
    pub subclasses: BTreeMap<String, String>,
    /// An imported species need not be one of the SRD's.
    #[serde(skip_serializing_if = "is_default")]
    pub species: Option<String>,
    /// Feats, options of features, and features beyond those of its classes and its species.
    #[serde(skip_serializing_if = "is_default")]
    pub chosen: BTreeSet<String>,
    /// The features of its classes and its species that are turned off.
    #[serde(skip_serializing_if = "is_default")]
    pub removed: BTreeSet<String>,
    /// The kinds of weapon whose mastery it can use.
    #[serde(skip_serializing_if = "is_default")]
    pub masteries: BTreeSet<String>,
    /// `None` for no armor, and where only the AC is known.
    #[serde(skip_serializing_if = "is_default")]
    pub worn: Option<Worn>,
    #[serde(skip_serializing_if = "is_default")]
    pub has_shield: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub tools: BTreeMap<String, Training>,
    /// The score increases that its levels have brought, and that it has not taken yet.
    #[serde(skip_serializing_if = "is_default")]
    pub open_increases: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worn {
    /// The name of one of the SRD's kinds of armor.
    pub kind: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: u8,
    /// It gives no disadvantage on Stealth although its kind does, as mithral armor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_silent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    DndBeyond,
    Foundry,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassLevel {
    /// In lower case, or empty for no class. An imported one need not be the SRD's.
    pub name: String,
    pub level: u8,
    pub hit_die: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub caster: Option<Caster>,
}

/// How fast a class gains spell slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Caster {
    Full,
    Half,
    /// The paladin and ranger of 2014: no slots at level 1, and rounded down in a multiclass.
    HalfDown,
    Third,
    Pact,
}

/// How much of the proficiency bonus a roll gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Training {
    #[default]
    None,
    Half,
    HalfUp,
    Proficient,
    Expert,
}

/// The ability modifiers that are part of the AC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Armor {
    /// At 0, as in heavy armor, a low Dex takes nothing away either.
    #[serde(skip_serializing_if = "is_default")]
    pub max_dex: Option<i32>,
    /// The ability that an Unarmored Defense adds.
    #[serde(skip_serializing_if = "is_default")]
    pub also: Option<Ability>,
}

/// How an action's attack, DC and damage follow the sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Weapon {
    /// The one with the highest modifier is used.
    pub abilities: BTreeSet<Ability>,
    pub proficient: bool,
    /// Whether the ability's modifier is part of the damage.
    pub adds_to_damage: bool,
    /// Which of the SRD's weapons it is, where its name does not say.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Option<String>,
}

/// What the player changed by hand, which importing the character again keeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Corrections {
    /// What it was called before the player renamed it, by which its file is still known.
    #[serde(skip_serializing_if = "is_default")]
    pub former_name: Option<String>,
    /// How far each number was moved.
    #[serde(skip_serializing_if = "is_default")]
    pub numbers: BTreeMap<String, i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: BTreeSet<Skill>,
    #[serde(skip_serializing_if = "is_default")]
    pub saves: BTreeSet<Ability>,
    /// The folded names of those that were added, changed or removed.
    #[serde(skip_serializing_if = "is_default")]
    pub actions: BTreeSet<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub counters: BTreeSet<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub spells: BTreeSet<String>,
    /// Of the entries that a file gave its rules, those that were changed in an export.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: BTreeSet<String>,
    /// The names, not folded, of the features that were turned on or off.
    #[serde(skip_serializing_if = "is_default")]
    pub features: BTreeSet<String>,
}

impl Training {
    pub fn bonus(self, proficiency: i32) -> i32 {
        match self {
            Self::None => 0,
            Self::Half => proficiency / 2,
            Self::HalfUp => (proficiency + 1) / 2,
            Self::Proficient => proficiency,
            Self::Expert => proficiency * 2,
        }
    }
}

impl Armor {
    pub const NO_DEX: Self = Self { max_dex: Some(0), also: None };

    pub fn modifiers(self, sheet: &Sheet) -> i32 {
        let dex = match self.max_dex {
            Some(0) => 0,
            Some(most) => sheet.modifier(Ability::Dex).min(most),
            None => sheet.modifier(Ability::Dex),
        };
        dex + self.also.map_or(0, |ability| sheet.modifier(ability))
    }
}

impl Build {
    pub fn set_training(&mut self, skill: Skill, training: Training) {
        if training == Training::None {
            self.skills.remove(&skill);
        } else {
            self.skills.insert(skill, training);
        }
    }

    /// Whether a check's bonus holds no share of the proficiency bonus.
    pub fn is_untrained(&self, test: Test) -> bool {
        match test {
            Test::Skill(skill) => self.training(skill) == Training::None,
            Test::Initiative => self.initiative == Training::None,
            Test::Check(_) => true,
            Test::Save(_) => false,
        }
    }

    pub fn training(&self, skill: Skill) -> Training {
        // A bard's Jack of All Trades gives half the bonus in every skill.
        let is_bard = self.classes.iter().any(|class| class.name == "bard" && class.level >= 2);
        let least = if is_bard { Training::Half } else { Training::None };
        self.skills.get(&skill).copied().unwrap_or_default().max(least)
    }
}
