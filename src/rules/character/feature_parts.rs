//! The things that a feature can give, as they are written after its name in `features.txt`.

use crate::i18n::Text;
use crate::rules::format::Word;
use crate::rules::sheet::{Ability, Skill};

/// One thing that a feature, a class or a species gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The book's entries of this name.
    Entry(&'static str),
    /// It needs no entry, because the sheet's numbers or another feature's entry cover it.
    WorkedOut,
    /// The `{type}` of its entries.
    DamageType(&'static str),
    /// The name of another placeholder in its entries, and the value for that.
    Value(&'static str, &'static str),
    Spell(&'static str),
    /// This spell joins those that its class can learn.
    Learns(&'static str),
    /// The ability that a species casts its spells with.
    CastsWith(Ability),
    /// A spell with one casting a day that takes no slot.
    FreeSpell(&'static str),
    /// So many more weapon masteries to pick.
    Masteries(u8),
    /// So many more of the feature's options to pick.
    Options(u8),
    FightingStyle,
    ScoreIncrease,
    /// Its holder raises a score of their choice by 1.
    ScorePoint,
    /// Raises this score by 4, up to its edition's limit, as Primal Champion does.
    Score(Ability),
    /// The player is told to raise this score by so much. That is not done for them, because a score
    /// that they typed may include it already.
    Raises(Ability, u8),
    Save(Ability),
    Skill(Skill),
    Initiative,
    HpPerLevel,
    /// Adds its modifier to the AC without armor.
    Unarmored(Ability),
    /// The AC without armor, before Dexterity.
    NaturalArmor(i32),
    /// Adds 1 to the AC in armor.
    Armored,
    Small,
    /// So many more feet of speed.
    Faster(i32, Unless),
    /// Proficiency with the weapons that have this tag.
    Weapons(&'static str),
    /// Proficiency with the weapon of this name.
    Weapon(&'static str),
    /// Its entries ask for the tag `one hand`.
    OneHand,
    MartialArts,
    /// Melee weapons can use Charisma.
    PactWeapon,
    /// Adds 2 to attacks with ranged weapons.
    Archery,
    /// The extra attack with a light weapon keeps its modifier.
    BothHands,
}

/// What takes a gain in speed away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unless {
    Never,
    HeavyArmor,
    ArmorOrShield,
}

impl Part {
    /// `Str +2, Cha +1`
    pub fn raised_scores<'p>(parts: impl IntoIterator<Item = &'p Self>) -> Text {
        let raised = |part: &Self| match part {
            Self::Raises(ability, by) => Some(ability.short_name().then(format!(" +{by}"))),
            _ => None,
        };
        Text::join(parts.into_iter().filter_map(raised), ", ")
    }

    /// `None` for an item that is no part, such as an alias, which starts with `also`.
    pub(super) fn read(item: &'static str) -> Option<Self> {
        if item.starts_with(char::is_uppercase) {
            return Some(Self::Entry(item));
        }
        Some(match item.split_once(' ').unwrap_or((item, "")) {
            ("worked", "out") => Self::WorkedOut,
            ("type", kind) => Self::DamageType(kind),
            ("spell", name) => Self::Spell(name),
            ("set", text) => text.split_once(' ').map(|(name, value)| Self::Value(name, value))?,
            ("learns", name) => Self::Learns(name),
            ("casts", text) => Self::CastsWith(Ability::read(text.strip_prefix("with ")?)?),
            ("raises", text) => {
                let (ability, by) = Ability::read_start(text)?;
                Self::Raises(ability, by.parse().ok()?)
            }
            ("skill", key) => Self::Skill(Skill::all().find(|skill| skill.key() == key)?),
            ("natural", text) => Self::NaturalArmor(text.strip_prefix("armor ")?.parse().ok()?),
            ("weapon", name) => Self::Weapon(name),
            ("one", "hand") => Self::OneHand,
            ("free", name) => Self::FreeSpell(name),
            ("masteries", count) => Self::Masteries(count.parse().ok()?),
            ("options", count) => Self::Options(count.parse().ok()?),
            ("style", "") => Self::FightingStyle,
            ("point", "") => Self::ScorePoint,
            ("increase", "") => Self::ScoreIncrease,
            ("score", ability) => Self::Score(Ability::read(ability)?),
            ("save", ability) => Self::Save(Ability::read(ability)?),
            ("initiative", "") => Self::Initiative,
            ("hp", "per level") => Self::HpPerLevel,
            ("unarmored", ability) => Self::Unarmored(Ability::read(ability)?),
            ("armored", "") => Self::Armored,
            ("small", "") => Self::Small,
            ("faster", text) => {
                let (feet, unless) = match text.split_once(" without ") {
                    Some((feet, "heavy armor")) => (feet, Unless::HeavyArmor),
                    Some((feet, "armor")) => (feet, Unless::ArmorOrShield),
                    _ => (text, Unless::Never),
                };
                Self::Faster(feet.parse().ok()?, unless)
            }
            ("martial", "arts") => Self::MartialArts,
            ("pact", "weapon") => Self::PactWeapon,
            ("archery", "") => Self::Archery,
            ("both", "hands") => Self::BothHands,
            (tag, "weapons") => Self::Weapons(tag),
            _ => return None,
        })
    }
}
