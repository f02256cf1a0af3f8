//! Who has which feature, as `features.txt` lists it. What a feature does in play is in the book.

use std::sync::LazyLock;

use crate::rules::book::{self, Page};
use crate::rules::edition::Edition;
use crate::rules::format::{EntryKind, Values, Word};
use crate::rules::model::Automation;
use crate::rules::sheet::Ability;

/// What gives features.
#[derive(Debug, PartialEq)]
pub struct Origin {
    pub kind: OriginKind,
    /// A class goes by its key.
    pub name: &'static str,
    /// The key of a class, or of a subclass's class.
    pub class: Option<&'static str>,
    pub aliases: Vec<&'static str>,
    pub parts: Vec<Part>,
    pub features: Vec<Feature>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OriginKind {
    Class,
    Subclass,
    Species,
    Feats,
    Styles,
    Masteries,
}

#[derive(Debug, PartialEq)]
pub struct Feature {
    pub name: &'static str,
    /// In its class, or else the character's.
    pub level: u8,
    pub aliases: Vec<&'static str>,
    /// Each with the level at which it comes.
    parts: Vec<(u8, Part)>,
    /// Its holder picks among these.
    pub options: Vec<Feature>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The book's entries of this name.
    Entry(&'static str),
    /// The sheet's numbers, or another feature's entry, have all that it does.
    WorkedOut,
    /// The `{type}` of its entries.
    DamageType(&'static str),
    Spell(&'static str),
    /// With one casting a day that takes no slot.
    FreeSpell(&'static str),
    /// So many more to pick.
    Masteries(u8),
    Options(u8),
    FightingStyle,
    ScoreIncrease,
    /// Its holder raises a score of their choice by 1.
    ScorePoint,
    /// Raises it by 4, up to 25.
    Score(Ability),
    Save(Ability),
    Initiative,
    HpPerLevel,
    /// Adds its modifier to the AC without armor.
    Unarmored(Ability),
    /// Adds 1 to the AC in armor.
    Armored,
    Small,
    Faster(i32, Unless),
    /// Proficiency with the weapons that have this tag.
    Weapons(&'static str),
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

/// A test reads every line, so none is ever passed over.
static ORIGINS: LazyLock<Vec<Origin>> = LazyLock::new(|| {
    let mut origins: Vec<Origin> = Vec::new();
    for line in include_str!("features.txt").lines() {
        if line.starts_with(|c: char| c.is_ascii_lowercase()) {
            let class = origins.last().and_then(|origin| origin.class);
            origins.extend(Origin::read(line, class));
        } else if let (Some(origin), Some(feature)) = (origins.last_mut(), Feature::read(line)) {
            match origin.features.last_mut() {
                Some(parent) if line.starts_with(' ') => parent.options.push(feature),
                _ => origin.features.push(feature),
            }
        }
    }
    origins
});

/// Each class is followed by its subclass.
pub fn origins() -> &'static [Origin] {
    &ORIGINS
}

pub fn of_kind(kind: OriginKind) -> impl Iterator<Item = &'static Origin> {
    origins().iter().filter(move |origin| origin.kind == kind)
}

pub fn origin(kind: OriginKind, name: &str) -> Option<&'static Origin> {
    of_kind(kind).find(|origin| origin.name == name)
}

/// The feats, the fighting styles or the masteries.
pub fn listed(kind: OriginKind) -> impl Iterator<Item = &'static Feature> {
    of_kind(kind).flat_map(|origin| &origin.features)
}

/// What stands before a line's colon, and the items after it.
fn split(line: &'static str) -> (&'static str, impl Iterator<Item = &'static str> + Clone) {
    let (head, list) = line.split_once(": ").unwrap_or((line, ""));
    (head.trim(), list.split_terminator(", "))
}

fn aliases(items: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    items.filter_map(|item| item.strip_prefix("also ")).collect()
}

impl Origin {
    fn read(line: &'static str, last_class: Option<&'static str>) -> Option<Self> {
        let (head, items) = split(line);
        let (word, name) = head.split_once(' ').unwrap_or((head, head));
        let (kind, class) = match word {
            "class" => (OriginKind::Class, Some(name)),
            "subclass" => (OriginKind::Subclass, last_class),
            "species" => (OriginKind::Species, None),
            "feats" => (OriginKind::Feats, None),
            "styles" => (OriginKind::Styles, None),
            "masteries" => (OriginKind::Masteries, None),
            _ => return None,
        };
        let parts = items.clone().filter_map(Part::read).collect();
        Some(Self { kind, name, class, aliases: aliases(items), parts, features: Vec::new() })
    }

    /// Its features, each followed by its options.
    pub fn all_features(&self) -> impl Iterator<Item = &Feature> {
        self.features.iter().flat_map(|feature| [feature].into_iter().chain(&feature.options))
    }
}

impl Feature {
    fn read(line: &'static str) -> Option<Self> {
        let (head, items) = split(line);
        let (level, name) = head.split_once(' ')?;
        let level = level.parse().ok()?;
        let part = |item: &'static str| match item.split_once(" @") {
            Some((item, from)) => Some((from.parse().ok()?, Part::read(item)?)),
            None => Some((0, Part::read(item)?)),
        };
        let parts = items.clone().filter_map(part).collect();
        Some(Self { name, level, aliases: aliases(items), parts, options: Vec::new() })
    }

    pub fn parts_at(&self, level: u8) -> impl Iterator<Item = Part> {
        self.parts.iter().filter(move |(from, _)| *from <= level).map(|(_, part)| *part)
    }

    /// The book's actions and traits that it has at any level.
    pub fn pages(&self) -> Vec<&'static Page> {
        self.pages_at(u8::MAX)
    }

    pub fn pages_at(&self, level: u8) -> Vec<&'static Page> {
        let named = self.parts_at(level).filter_map(|part| match part {
            Part::Entry(name) => Some(name),
            _ => None,
        });
        let own = self.options.is_empty().then_some(self.name);
        let of_name = |name| {
            [EntryKind::Action, EntryKind::Trait].map(|it| book::find(Edition::default(), it, name))
        };
        own.into_iter().chain(named).flat_map(of_name).flatten().collect()
    }

    /// False where further levels bring further options.
    pub fn has_one_option(&self) -> bool {
        !self.parts.iter().any(|(_, part)| matches!(part, Part::Options(_)))
    }

    pub fn damage_type(&self) -> Option<&'static str> {
        self.parts_at(u8::MAX).find_map(|part| match part {
            Part::DamageType(kind) => Some(kind),
            _ => None,
        })
    }

    /// Each with the level at which it comes.
    pub fn spells(&self) -> impl Iterator<Item = (u8, &'static str)> {
        self.parts.iter().filter_map(|(from, part)| match part {
            Part::Spell(name) | Part::FreeSpell(name) => Some((self.level.max(*from), *name)),
            _ => None,
        })
    }

    /// That of all its options, if it has any.
    pub fn automation(&self) -> Automation {
        if !self.options.is_empty() {
            return Automation::of_all(self.options.iter().map(Self::automation));
        }
        let values = Values::sample().with("type", "fire");
        let of_page = |page: &Page| {
            let entry = page.entry();
            let automation = match entry.kind {
                EntryKind::Action => entry.activity(&values).ok()?.automation(),
                _ => entry.status(&values).ok()?.automation(),
            };
            // One that only reminds of movement leaves no number to the table.
            (automation != Automation::Manual || entry.has_line("leave")).then_some(automation)
        };
        let has_numbers =
            self.parts_at(u8::MAX).any(|part| !matches!(part, Part::Entry(_) | Part::ScorePoint));
        let of_pages = self.pages().into_iter().filter_map(of_page);
        Automation::of_all(of_pages.chain(has_numbers.then_some(Automation::Applied)))
    }
}

impl Part {
    /// `None` for another name, which starts with `also`.
    fn read(item: &'static str) -> Option<Self> {
        if item.starts_with(char::is_uppercase) {
            return Some(Self::Entry(item));
        }
        Some(match item.split_once(' ').unwrap_or((item, "")) {
            ("worked", "out") => Self::WorkedOut,
            ("type", kind) => Self::DamageType(kind),
            ("spell", name) => Self::Spell(name),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::character::CLASSES;
    use crate::rules::edition::Edition::Of2024;

    #[test]
    fn every_item_is_read_and_names_what_the_book_has() {
        let lines = include_str!("features.txt").lines().filter(|line| !line.starts_with('#'));
        for item in lines.flat_map(|line| split(line).1).filter(|it| !it.starts_with("also ")) {
            let item = item.split(" @").next().unwrap();
            let is_known = match Part::read(item) {
                Some(Part::Entry(name)) => {
                    book::find(Of2024, EntryKind::Action, name).or(book::find(
                        Of2024,
                        EntryKind::Trait,
                        name,
                    ))
                }
                .is_some(),
                Some(Part::Spell(name) | Part::FreeSpell(name)) => {
                    book::spell(Of2024, name).is_some()
                }
                other => other.is_some(),
            };
            assert!(is_known, "{item}");
        }
        for class in &CLASSES {
            assert!(origin(OriginKind::Class, class.key).is_some(), "{}", class.key);
            assert!(of_kind(OriginKind::Subclass).any(|it| it.class == Some(class.key)));
        }
        assert_eq!(of_kind(OriginKind::Species).count(), 9);
    }

    #[test]
    fn all_eight_masteries_are_applied() {
        let automations: Vec<_> = listed(OriginKind::Masteries).map(Feature::automation).collect();
        assert_eq!(automations, [Automation::Applied; 8]);
    }
}
