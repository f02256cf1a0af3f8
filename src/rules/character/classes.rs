//! The twelve classes of SRD 5.2.1, and what differs in SRD 5.1. `docs/srd.md` has the notice for these figures.

use std::sync::LazyLock;

use super::build::{Caster, ClassLevel};
use super::counters::{NamedCounter, Reset};
use super::slots::{pact_slots, slots};
use crate::i18n::{Locale, Message, Text, msg};
use crate::rules::edition::Edition;
use crate::rules::sheet::Ability::{self, Cha, Con, Dex, Int, Str, Wis};
use crate::rules::terms::{Names, excerpt};

#[derive(Debug, PartialEq, Eq)]
pub struct Class {
    pub key: &'static str,
    pub hit_die: u8,
    pub saves: [Ability; 2],
    /// The standard array, as the SRD assigns it.
    pub scores: [i32; 6],
    pub casting: Option<(Caster, Ability)>,
    pub cantrip: Option<&'static str>,
    pub attacks: &'static [Attack],
    counters: &'static [ClassCounter],
}

#[derive(Debug, PartialEq, Eq)]
pub struct Attack {
    key: &'static str,
    /// None for dice that are added to another attack.
    pub abilities: &'static [Ability],
    dice: Dice,
    pub damage_type: Option<&'static str>,
}

#[derive(Debug, PartialEq, Eq)]
enum Dice {
    Fixed(&'static str),
    MartialArts,
    SneakAttack,
}

/// A feature with a number of uses.
#[derive(Debug, PartialEq, Eq)]
struct ClassCounter {
    key: &'static str,
    uses: Uses,
    short_rest: ShortRest,
}

#[derive(Debug, PartialEq, Eq)]
enum Uses {
    /// Each level at which the number of uses changes, with the new number. 0 is no limit.
    Steps(&'static [(u8, u32)]),
    PerLevel {
        from: u8,
        each: u32,
    },
    Charisma,
}

/// What a short rest gives back.
#[derive(Debug, PartialEq, Eq)]
enum ShortRest {
    Nothing,
    One,
    AllFromLevel(u8),
}

const fn weapon(
    key: &'static str,
    abilities: &'static [Ability],
    dice: &'static str,
    damage_type: &'static str,
) -> Attack {
    Attack { key, abilities, dice: Dice::Fixed(dice), damage_type: Some(damage_type) }
}

const fn counter(key: &'static str, uses: Uses, short_rest: ShortRest) -> ClassCounter {
    ClassCounter { key, uses, short_rest }
}

const DAGGER: Attack = weapon("dagger", &[Str, Dex], "1d4", "piercing");
const LONGBOW: Attack = weapon("longbow", &[Dex], "1d8", "piercing");
const SHORTSWORD: Attack = weapon("shortsword", &[Str, Dex], "1d6", "piercing");

const fn class(key: &'static str, hit_die: u8, saves: [Ability; 2], scores: [i32; 6]) -> Class {
    Class { key, hit_die, saves, scores, casting: None, cantrip: None, attacks: &[], counters: &[] }
}

#[rustfmt::skip]
pub static CLASSES: [Class; 12] = {
    use ShortRest::{AllFromLevel, Nothing, One};
    use Uses::{Charisma, PerLevel, Steps};
    [
        Class {
            attacks: &[weapon("greataxe", &[Str], "1d12", "slashing")],
            counters: &[counter("rage", Steps(&[(1, 2), (3, 3), (6, 4), (12, 5), (17, 6)]), One)],
            ..class("barbarian", 12, [Str, Con], [15, 13, 14, 10, 12, 8])
        },
        Class {
            casting: Some((Caster::Full, Cha)), cantrip: Some("Vicious Mockery"),
            attacks: &[DAGGER],
            counters: &[counter("bardic-inspiration", Charisma, AllFromLevel(5))],
            ..class("bard", 8, [Dex, Cha], [8, 14, 12, 13, 10, 15])
        },
        Class {
            casting: Some((Caster::Full, Wis)), cantrip: Some("Sacred Flame"),
            attacks: &[weapon("mace", &[Str], "1d6", "bludgeoning")],
            counters: &[counter("channel-divinity", Steps(&[(2, 2), (6, 3), (18, 4)]), One)],
            ..class("cleric", 8, [Wis, Cha], [14, 8, 13, 10, 15, 12])
        },
        Class {
            casting: Some((Caster::Full, Wis)), cantrip: Some("Produce Flame"),
            attacks: &[weapon("quarterstaff", &[Str], "1d6", "bludgeoning")],
            counters: &[counter("wild-shape", Steps(&[(2, 2), (6, 3), (17, 4)]), One)],
            ..class("druid", 8, [Int, Wis], [8, 12, 14, 13, 15, 10])
        },
        Class {
            attacks: &[weapon("greatsword", &[Str], "2d6", "slashing"), LONGBOW],
            counters: &[
                counter("second-wind", Steps(&[(1, 2), (4, 3), (10, 4)]), One),
                counter("action-surge", Steps(&[(2, 1), (17, 2)]), AllFromLevel(1)),
                counter("indomitable", Steps(&[(9, 1), (13, 2), (17, 3)]), Nothing),
            ],
            ..class("fighter", 10, [Str, Con], [15, 14, 13, 8, 10, 12])
        },
        Class {
            attacks: &[Attack {
                dice: Dice::MartialArts, ..weapon("unarmed-strike", &[Str, Dex], "", "bludgeoning")
            }],
            counters: &[counter("focus-points", PerLevel { from: 2, each: 1 }, AllFromLevel(1))],
            ..class("monk", 8, [Str, Dex], [12, 15, 13, 10, 14, 8])
        },
        Class {
            casting: Some((Caster::Half, Cha)),
            attacks: &[weapon("longsword", &[Str], "1d8", "slashing")],
            counters: &[
                counter("lay-on-hands", PerLevel { from: 1, each: 5 }, Nothing),
                counter("channel-divinity", Steps(&[(3, 2), (11, 3)]), One),
            ],
            ..class("paladin", 10, [Wis, Cha], [15, 10, 13, 8, 12, 14])
        },
        Class {
            casting: Some((Caster::Half, Wis)),
            attacks: &[LONGBOW, SHORTSWORD],
            counters: &[
                counter("favored-enemy", Steps(&[(1, 2), (5, 3), (9, 4), (13, 5), (17, 6)]), Nothing),
            ],
            ..class("ranger", 10, [Str, Dex], [12, 15, 13, 8, 14, 10])
        },
        Class {
            attacks: &[
                SHORTSWORD,
                weapon("shortbow", &[Dex], "1d6", "piercing"),
                Attack { key: "sneak-attack", abilities: &[], dice: Dice::SneakAttack, damage_type: None },
            ],
            ..class("rogue", 8, [Dex, Int], [12, 15, 13, 14, 10, 8])
        },
        Class {
            casting: Some((Caster::Full, Cha)), cantrip: Some("Fire Bolt"),
            attacks: &[DAGGER],
            counters: &[
                counter("innate-sorcery", Steps(&[(1, 2)]), Nothing),
                counter("sorcery-points", PerLevel { from: 2, each: 1 }, Nothing),
            ],
            ..class("sorcerer", 6, [Con, Cha], [10, 13, 14, 8, 12, 15])
        },
        Class {
            casting: Some((Caster::Pact, Cha)), cantrip: Some("Eldritch Blast"),
            attacks: &[DAGGER],
            counters: &[counter("magical-cunning", Steps(&[(2, 1)]), Nothing)],
            ..class("warlock", 8, [Wis, Cha], [8, 14, 13, 12, 10, 15])
        },
        Class {
            casting: Some((Caster::Full, Int)), cantrip: Some("Fire Bolt"),
            attacks: &[DAGGER],
            counters: &[counter("arcane-recovery", Steps(&[(1, 1)]), Nothing)],
            ..class("wizard", 6, [Int, Wis], [8, 12, 13, 15, 14, 10])
        },
    ]
};

/// In 2014 these replace all of a class's counters. A class that is not listed has those of 2024.
#[rustfmt::skip]
static COUNTERS_OF_2014: [(&str, &[ClassCounter]); 9] = {
    use ShortRest::{AllFromLevel, Nothing};
    use Uses::{PerLevel, Steps};
    [
        ("barbarian", &[
            counter("rage", Steps(&[(1, 2), (3, 3), (6, 4), (12, 5), (17, 6), (20, 0)]), Nothing),
        ]),
        ("cleric", &[counter("channel-divinity", Steps(&[(2, 1), (6, 2), (18, 3)]), AllFromLevel(1))]),
        ("druid", &[counter("wild-shape", Steps(&[(2, 2), (20, 0)]), AllFromLevel(1))]),
        ("fighter", &[
            counter("second-wind", Steps(&[(1, 1)]), AllFromLevel(1)),
            counter("action-surge", Steps(&[(2, 1), (17, 2)]), AllFromLevel(1)),
            counter("indomitable", Steps(&[(9, 1), (13, 2), (17, 3)]), Nothing),
        ]),
        ("monk", &[counter("ki-points", PerLevel { from: 2, each: 1 }, AllFromLevel(1))]),
        ("paladin", &[
            counter("lay-on-hands", PerLevel { from: 1, each: 5 }, Nothing),
            counter("channel-divinity", Steps(&[(3, 1)]), AllFromLevel(1)),
        ]),
        ("ranger", &[]),
        ("sorcerer", &[counter("sorcery-points", PerLevel { from: 2, each: 1 }, Nothing)]),
        ("warlock", &[]),
    ]
};

static NAMES: LazyLock<Names<usize>> = LazyLock::new(|| {
    Names::new(CLASSES.iter().map(|class| format!("words-class-{}", class.key)).enumerate())
});

impl Class {
    pub fn by_key(key: &str) -> Option<&'static Self> {
        CLASSES.iter().find(|class| class.key == key)
    }

    /// By any unambiguous start of its name, in any language.
    pub fn find(typed: &str) -> Result<&'static Self, Message> {
        let found = NAMES.start(typed).filter(|found| found.rest.is_empty());
        match found.as_ref().map(|found| &found.values[..]) {
            Some(&[index]) => Ok(&CLASSES[index]),
            _ => {
                let names = Text::join(CLASSES.iter().map(Self::name), ", ");
                Err(msg!("sheet-no-class", typed = excerpt(typed), names = names))
            }
        }
    }

    /// The class whose whole name `text` starts with, and the rest.
    pub fn read(text: &str) -> Option<(&'static Self, &str)> {
        NAMES.whole(text).map(|(index, rest)| (&CLASSES[index], rest))
    }

    pub fn name(&self) -> Text {
        Message::new(format!("class-{}", self.key)).into()
    }

    pub(super) fn casting_ability(&self) -> Option<Ability> {
        self.casting.map(|(_, ability)| ability)
    }

    pub(super) fn at(&self, edition: Edition, level: u8) -> ClassLevel {
        let caster = self.casting.map(|(caster, _)| match (caster, edition) {
            (Caster::Half, Edition::Of2014) => Caster::HalfDown,
            _ => caster,
        });
        ClassLevel { name: self.key.to_owned(), level, hit_die: self.hit_die, caster }
    }

    /// The highest level of the spells that it can learn.
    pub(super) fn highest_spell(&self, edition: Edition, level: u8) -> u8 {
        let alone = [self.at(edition, level)];
        match pact_slots(&alone) {
            // From level 11 on, a Mystic Arcanum follows a full caster's levels.
            Some(_) => level.div_ceil(2).min(9),
            None => (1..=9).rfind(|&spell_level| slots(&alone, spell_level) > 0).unwrap_or(0),
        }
    }

    fn counters_of(&self, edition: Edition) -> &'static [ClassCounter] {
        match (edition, COUNTERS_OF_2014.iter().find(|(key, _)| *key == self.key)) {
            (Edition::Of2014, Some((_, counters))) => counters,
            _ => self.counters,
        }
    }

    /// `charisma` is the modifier.
    pub fn counters(
        &self,
        edition: Edition,
        level: u8,
        charisma: i32,
        language: Locale,
    ) -> Vec<NamedCounter> {
        let all = self.counters_of(edition).iter();
        all.filter_map(|counter| counter.at(level, charisma, language)).collect()
    }

    /// The names of its attacks, and of its counters in both editions.
    pub(super) fn given_names(&self) -> impl Iterator<Item = Message> {
        let counters = Edition::ALL.into_iter().flat_map(|edition| self.counters_of(edition));
        self.attacks.iter().map(Attack::message).chain(counters.map(ClassCounter::message))
    }
}

impl ClassCounter {
    fn message(&self) -> Message {
        Message::new(format!("class-feature-{}", self.key))
    }

    /// `None` before the level that brings it, and once its uses have no limit.
    fn at(&self, level: u8, charisma: i32, language: Locale) -> Option<NamedCounter> {
        let max = match self.uses {
            Uses::Steps(steps) => steps.iter().rfind(|(from, _)| level >= *from)?.1,
            Uses::PerLevel { from, .. } if level < from => return None,
            Uses::PerLevel { each, .. } => each * u32::from(level),
            Uses::Charisma => charisma.max(1).unsigned_abs(),
        };
        if max == 0 {
            return None;
        }
        let reset = match self.short_rest {
            ShortRest::AllFromLevel(from) if level >= from => Reset::Short,
            _ => Reset::Long,
        };
        let short_rest = u32::from(self.short_rest == ShortRest::One);
        Some(NamedCounter { name: self.message().plain(language), max, reset, short_rest })
    }
}

impl Attack {
    pub fn name(&self, language: Locale) -> String {
        self.message().plain(language)
    }

    fn message(&self) -> Message {
        Message::new(format!("class-attack-{}", self.key))
    }

    pub(super) fn is_of_martial_arts(&self) -> bool {
        self.dice == Dice::MartialArts
    }

    pub(super) fn dice(&self, edition: Edition, level: u8) -> String {
        match self.dice {
            Dice::Fixed(dice) => dice.to_owned(),
            Dice::MartialArts => format!("1d{}", martial_arts_die(edition, level)),
            Dice::SneakAttack => format!("{}d6", level.div_ceil(2)),
        }
    }
}

/// The number of sides of the die. It grows at levels 5, 11 and 17.
pub(super) fn martial_arts_die(edition: Edition, monk_level: u8) -> u8 {
    let first = match edition {
        Edition::Of2024 => 6,
        Edition::Of2014 => 4,
    };
    first + 2 * ((monk_level + 1) / 6)
}

impl ClassLevel {
    /// `Wizard 5`.
    pub fn text(&self) -> Text {
        let mut letters = self.name.chars();
        let name = match (Class::by_key(&self.name), letters.next()) {
            (Some(class), _) => class.name(),
            (None, Some(first)) => first.to_uppercase().chain(letters).collect::<String>().into(),
            (None, None) => msg!("sheet-level").into(),
        };
        name.then(" ").then(self.level)
    }
}
