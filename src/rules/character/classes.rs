//! The twelve classes of SRD 5.2.1, and what differs in SRD 5.1. `docs/srd.md` has the notice for these figures.

use std::sync::LazyLock;

use super::build::{Caster, ClassLevel};
use super::counters::{NamedCounter, PactSlots, Reset};
use crate::i18n::{Locale, Message, Text, fold, msg};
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
    features: &'static [Feature],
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
struct Feature(&'static str, Uses, Back);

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
enum Back {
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

const DAGGER: Attack = weapon("dagger", &[Str, Dex], "1d4", "piercing");
const LONGBOW: Attack = weapon("longbow", &[Dex], "1d8", "piercing");
const SHORTSWORD: Attack = weapon("shortsword", &[Str, Dex], "1d6", "piercing");

const fn class(key: &'static str, hit_die: u8, saves: [Ability; 2], scores: [i32; 6]) -> Class {
    let casting = None;
    let cantrip = None;
    Class { key, hit_die, saves, scores, casting, cantrip, attacks: &[], features: &[] }
}

#[rustfmt::skip]
pub static CLASSES: [Class; 12] = {
    use Back::{AllFromLevel, Nothing, One};
    use Uses::{Charisma, PerLevel, Steps};
    [
        Class {
            attacks: &[weapon("greataxe", &[Str], "1d12", "slashing")],
            features: &[Feature("rage", Steps(&[(1, 2), (3, 3), (6, 4), (12, 5), (17, 6)]), One)],
            ..class("barbarian", 12, [Str, Con], [15, 13, 14, 10, 12, 8])
        },
        Class {
            casting: Some((Caster::Full, Cha)), cantrip: Some("Vicious Mockery"),
            attacks: &[DAGGER],
            features: &[Feature("bardic-inspiration", Charisma, AllFromLevel(5))],
            ..class("bard", 8, [Dex, Cha], [8, 14, 12, 13, 10, 15])
        },
        Class {
            casting: Some((Caster::Full, Wis)), cantrip: Some("Sacred Flame"),
            attacks: &[weapon("mace", &[Str], "1d6", "bludgeoning")],
            features: &[Feature("channel-divinity", Steps(&[(2, 2), (6, 3), (18, 4)]), One)],
            ..class("cleric", 8, [Wis, Cha], [14, 8, 13, 10, 15, 12])
        },
        Class {
            casting: Some((Caster::Full, Wis)), cantrip: Some("Produce Flame"),
            attacks: &[weapon("quarterstaff", &[Str], "1d6", "bludgeoning")],
            features: &[Feature("wild-shape", Steps(&[(2, 2), (6, 3), (17, 4)]), One)],
            ..class("druid", 8, [Int, Wis], [8, 12, 14, 13, 15, 10])
        },
        Class {
            attacks: &[weapon("greatsword", &[Str], "2d6", "slashing"), LONGBOW],
            features: &[
                Feature("second-wind", Steps(&[(1, 2), (4, 3), (10, 4)]), One),
                Feature("action-surge", Steps(&[(2, 1), (17, 2)]), AllFromLevel(1)),
                Feature("indomitable", Steps(&[(9, 1), (13, 2), (17, 3)]), Nothing),
            ],
            ..class("fighter", 10, [Str, Con], [15, 14, 13, 8, 10, 12])
        },
        Class {
            attacks: &[Attack {
                dice: Dice::MartialArts, ..weapon("unarmed-strike", &[Str, Dex], "", "bludgeoning")
            }],
            features: &[Feature("focus-points", PerLevel { from: 2, each: 1 }, AllFromLevel(1))],
            ..class("monk", 8, [Str, Dex], [12, 15, 13, 10, 14, 8])
        },
        Class {
            casting: Some((Caster::Half, Cha)),
            attacks: &[weapon("longsword", &[Str], "1d8", "slashing")],
            features: &[
                Feature("lay-on-hands", PerLevel { from: 1, each: 5 }, Nothing),
                Feature("channel-divinity", Steps(&[(3, 2), (11, 3)]), One),
            ],
            ..class("paladin", 10, [Wis, Cha], [15, 10, 13, 8, 12, 14])
        },
        Class {
            casting: Some((Caster::Half, Wis)),
            attacks: &[LONGBOW, SHORTSWORD],
            features: &[
                Feature("favored-enemy", Steps(&[(1, 2), (5, 3), (9, 4), (13, 5), (17, 6)]), Nothing),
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
            features: &[
                Feature("innate-sorcery", Steps(&[(1, 2)]), Nothing),
                Feature("sorcery-points", PerLevel { from: 2, each: 1 }, Nothing),
            ],
            ..class("sorcerer", 6, [Con, Cha], [10, 13, 14, 8, 12, 15])
        },
        Class {
            casting: Some((Caster::Pact, Cha)), cantrip: Some("Eldritch Blast"),
            attacks: &[DAGGER],
            features: &[Feature("magical-cunning", Steps(&[(2, 1)]), Nothing)],
            ..class("warlock", 8, [Wis, Cha], [8, 14, 13, 12, 10, 15])
        },
        Class {
            casting: Some((Caster::Full, Int)), cantrip: Some("Fire Bolt"),
            attacks: &[DAGGER],
            features: &[Feature("arcane-recovery", Steps(&[(1, 1)]), Nothing)],
            ..class("wizard", 6, [Int, Wis], [8, 12, 13, 15, 14, 10])
        },
    ]
};

/// They take the place of all that a class has in 2024.
#[rustfmt::skip]
static FEATURES_OF_2014: [(&str, &[Feature]); 9] = {
    use Back::{AllFromLevel, Nothing};
    use Uses::{PerLevel, Steps};
    [
        ("barbarian", &[
            Feature("rage", Steps(&[(1, 2), (3, 3), (6, 4), (12, 5), (17, 6), (20, 0)]), Nothing),
        ]),
        ("cleric", &[Feature("channel-divinity", Steps(&[(2, 1), (6, 2), (18, 3)]), AllFromLevel(1))]),
        ("druid", &[Feature("wild-shape", Steps(&[(2, 2), (20, 0)]), AllFromLevel(1))]),
        ("fighter", &[
            Feature("second-wind", Steps(&[(1, 1)]), AllFromLevel(1)),
            Feature("action-surge", Steps(&[(2, 1), (17, 2)]), AllFromLevel(1)),
            Feature("indomitable", Steps(&[(9, 1), (13, 2), (17, 3)]), Nothing),
        ]),
        ("monk", &[Feature("ki-points", PerLevel { from: 2, each: 1 }, AllFromLevel(1))]),
        ("paladin", &[
            Feature("lay-on-hands", PerLevel { from: 1, each: 5 }, Nothing),
            Feature("channel-divinity", Steps(&[(3, 1)]), AllFromLevel(1)),
        ]),
        ("ranger", &[]),
        ("sorcerer", &[Feature("sorcery-points", PerLevel { from: 2, each: 1 }, Nothing)]),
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

    fn features(&self, edition: Edition) -> &'static [Feature] {
        match (edition, FEATURES_OF_2014.iter().find(|(key, _)| *key == self.key)) {
            (Edition::Of2014, Some((_, features))) => features,
            _ => self.features,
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
        let counter = |Feature(key, uses, back): &Feature| {
            let max = match *uses {
                Uses::Steps(steps) => steps.iter().rfind(|(from, _)| level >= *from)?.1,
                Uses::PerLevel { from, each } => {
                    (level >= from).then(|| each * u32::from(level))?
                }
                Uses::Charisma => charisma.max(1).unsigned_abs(),
            };
            if max == 0 {
                return None;
            }
            let is_short = matches!(*back, Back::AllFromLevel(from) if level >= from);
            Some(NamedCounter {
                name: Message::new(format!("class-feature-{key}")).plain(language),
                max,
                reset: if is_short { Reset::Short } else { Reset::Long },
                short_rest: (*back == Back::One).into(),
            })
        };
        self.features(edition).iter().filter_map(counter).collect()
    }
}

impl Attack {
    pub fn name(&self, language: Locale) -> String {
        Message::new(format!("class-attack-{}", self.key)).plain(language)
    }

    pub(super) fn is_of_martial_arts(&self) -> bool {
        self.dice == Dice::MartialArts
    }

    pub fn dice(&self, edition: Edition, level: u8, is_armored: bool) -> String {
        match self.dice {
            Dice::Fixed(dice) => dice.to_owned(),
            Dice::MartialArts if is_armored => "1".to_owned(),
            Dice::MartialArts => format!("1d{}", martial_arts_die(edition, level)),
            Dice::SneakAttack => format!("{}d6", level.div_ceil(2)),
        }
    }
}

/// Its number of sides.
pub(super) fn martial_arts_die(edition: Edition, monk_level: u8) -> u8 {
    let first = match edition {
        Edition::Of2024 => 6,
        Edition::Of2014 => 4,
    };
    first + 2 * ((monk_level + 1) / 6)
}

/// What files call the classes' counters, and the keys that the rules know those by.
const COUNTER_NAMES: [(&str, &str); 11] = [
    ("ki", "focus points"),
    ("ki points", "focus points"),
    ("monk's focus", "focus points"),
    ("lay on hands pool", "lay on hands"),
    ("lay on hands: healing pool", "lay on hands"),
    ("font of magic", "sorcery points"),
    ("font of magic: sorcery points", "sorcery points"),
    ("hunter's mark", "favored enemy"),
    ("temporary hit points", "tireless"),
    ("find steed", "faithful steed"),
    ("divine smite", "paladin's smite"),
];

const COUNTER_NAMES_OF_2014: [(&str, &str); 7] = [
    ("ki", "ki points"),
    ("focus points", "ki points"),
    ("monk's focus", "ki points"),
    ("lay on hands pool", "lay on hands"),
    ("lay on hands: healing pool", "lay on hands"),
    ("font of magic", "sorcery points"),
    ("font of magic: sorcery points", "sorcery points"),
];

/// The key that the rules know a counter by, whatever its language or its file.
pub fn counter_key(edition: Edition, name: &str) -> String {
    let names: &[_] = match edition {
        Edition::Of2024 => &COUNTER_NAMES,
        Edition::Of2014 => &COUNTER_NAMES_OF_2014,
    };
    let key = fold(translations(name).first().map_or(name, String::as_str));
    names.iter().find(|(other, _)| *other == key).map_or(key, |(_, own)| (*own).to_owned())
}

/// What a class's attack or feature is called in every language, given its name in one. A sheet
/// keeps the names of the language that it was made in.
pub fn translations(name: &str) -> &'static [String] {
    static ALL: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
        let keys = CLASSES.iter().flat_map(|class| {
            let attacks = class.attacks.iter().map(|it| format!("class-attack-{}", it.key));
            let features = Edition::ALL.into_iter().flat_map(|it| class.features(it));
            attacks.chain(features.map(|it| format!("class-feature-{}", it.0)))
        });
        let names =
            |key: String| Locale::all().map(|it| Message::new(key.clone()).plain(it)).collect();
        keys.map(names).collect()
    });
    ALL.iter()
        .find(|names| names.iter().any(|it| it.eq_ignore_ascii_case(name)))
        .map_or(&[], Vec::as_slice)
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

/// For each spell level, the caster levels at which it gains a slot.
const SLOT_GAINS: [&[u8]; 9] = [
    &[1, 1, 2, 3],
    &[3, 3, 4],
    &[5, 5, 6],
    &[7, 8, 9],
    &[9, 10, 18],
    &[11, 19],
    &[13, 20],
    &[15],
    &[17],
];

/// How many slots of this spell level the classes give together.
pub(super) fn slots(classes: &[ClassLevel], spell_level: u8) -> u8 {
    let casters = || classes.iter().filter(|class| class.caster.is_some_and(|c| c != Caster::Pact));
    let is_alone = casters().count() == 1;
    let share = |class: &ClassLevel| {
        let part = |divisor: u8| match class.level {
            level if is_alone && level >= divisor => level.div_ceil(divisor),
            level => level / divisor,
        };
        match class.caster {
            Some(Caster::Half) => class.level.div_ceil(2),
            Some(Caster::HalfDown) => part(2),
            Some(Caster::Third) => part(3),
            _ => class.level,
        }
    };
    let caster_level = casters().map(share).fold(0, u8::saturating_add);
    let gains = SLOT_GAINS.get(usize::from(spell_level) - 1).copied().unwrap_or_default();
    gains.iter().map(|&from| u8::from(caster_level >= from)).sum()
}

pub(super) fn pact_slots(classes: &[ClassLevel]) -> Option<PactSlots> {
    let level = classes.iter().find(|class| class.caster == Some(Caster::Pact))?.level;
    let count = [1, 2, 11, 17].iter().map(|&from| u8::from(level >= from)).sum();
    Some(PactSlots { level: level.div_ceil(2).min(5), count })
}
