//! Who has which feature, as `features.txt` lists it. What a feature does in play is in the book.

pub use super::feature_parts::{Part, Unless};
use crate::rules::book::{self, Page};
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::format::{EntryKind, Values};
use crate::rules::model::Automation;

/// Something that gives features: a class, a subclass, a species, or a list such as the feats.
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
    pub edition: Edition,
    pub name: &'static str,
    /// The class level that brings it, or the character's level if it is not of a class.
    pub level: u8,
    pub aliases: Vec<&'static str>,
    /// Each with the level at which it comes.
    parts: Vec<(u8, Part)>,
    /// Its holder picks among these.
    pub options: Vec<Feature>,
}

fn list(edition: Edition) -> &'static str {
    match edition {
        Edition::Of2024 => include_str!("features.txt"),
        Edition::Of2014 => include_str!("2014/features.txt"),
    }
}

/// A line that cannot be read is skipped. A test checks that there is none.
static ORIGINS: ByEdition<Vec<Origin>> = ByEdition::new(|edition| {
    let mut origins: Vec<Origin> = Vec::new();
    for line in list(edition).lines() {
        if line.starts_with(|c: char| c.is_ascii_lowercase()) {
            let class = origins.last().and_then(|origin| origin.class);
            origins.extend(Origin::read(line, class));
        } else if let Some(origin) = origins.last_mut()
            && let Some(feature) = Feature::read(edition, line)
        {
            match origin.features.last_mut() {
                Some(parent) if line.starts_with(' ') => parent.options.push(feature),
                _ => origin.features.push(feature),
            }
        }
    }
    origins
});

/// Each class is followed by its subclass.
pub fn origins(edition: Edition) -> &'static [Origin] {
    ORIGINS.of(edition)
}

pub fn of_kind(edition: Edition, kind: OriginKind) -> impl Iterator<Item = &'static Origin> {
    origins(edition).iter().filter(move |origin| origin.kind == kind)
}

pub fn origin(edition: Edition, kind: OriginKind, name: &str) -> Option<&'static Origin> {
    of_kind(edition, kind).find(|origin| origin.name == name)
}

/// The feats, the fighting styles or the masteries.
pub fn listed(edition: Edition, kind: OriginKind) -> impl Iterator<Item = &'static Feature> {
    of_kind(edition, kind).flat_map(|origin| &origin.features)
}

/// The feats, and then the fighting styles.
pub fn feats(edition: Edition) -> impl Iterator<Item = &'static Feature> {
    listed(edition, OriginKind::Feats).chain(listed(edition, OriginKind::Styles))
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

    /// The level of its first feature.
    pub fn level(&self) -> u8 {
        self.features.first().map_or(1, |feature| feature.level)
    }

    /// Its features, each followed by its options.
    pub fn all_features(&self) -> impl Iterator<Item = &Feature> {
        self.features.iter().flat_map(|feature| [feature].into_iter().chain(&feature.options))
    }
}

impl Feature {
    fn read(edition: Edition, line: &'static str) -> Option<Self> {
        let (head, items) = split(line);
        let (level, name) = head.split_once(' ')?;
        let level = level.parse().ok()?;
        let part = |item: &'static str| match item.split_once(" @") {
            Some((item, from)) => Some((from.parse().ok()?, Part::read(item)?)),
            None => Some((0, Part::read(item)?)),
        };
        let parts = items.clone().filter_map(part).collect();
        Some(Self { edition, name, level, aliases: aliases(items), parts, options: Vec::new() })
    }

    pub fn parts_at(&self, level: u8) -> impl Iterator<Item = Part> {
        self.parts.iter().filter(move |(from, _)| *from <= level).map(|(_, part)| *part)
    }

    /// The book's actions and traits that it has at any level.
    pub fn pages(&self) -> Vec<&'static Page> {
        self.pages_at(u8::MAX)
    }

    pub fn pages_at(&self, level: u8) -> Vec<&'static Page> {
        let mut pages = Vec::new();
        if self.options.is_empty() {
            pages.extend(book::of_feature(self.edition, self.name));
        }
        for part in self.parts_at(level) {
            if let Part::Entry(name) = part {
                pages.extend(book::of_feature(self.edition, name));
            }
        }
        pages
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

    /// Adds the values that it gives to its entries' placeholders.
    pub fn values<'s>(&self, values: Values<'s>) -> Values<'s> {
        self.parts_at(u8::MAX).fold(values, |values, part| match part {
            Part::DamageType(kind) => values.with("type", kind),
            Part::Value(name, value) => values.with(name, value),
            _ => values,
        })
    }

    /// Those of its entries that come at a later level, each with that level.
    pub fn later_entries(&self) -> impl Iterator<Item = (u8, &'static str)> {
        self.parts.iter().filter_map(|&(from, part)| match part {
            Part::Entry(name) if from > self.level => Some((from, name)),
            _ => None,
        })
    }

    /// Those that it gives or lets its holder learn, each with the level at which it comes.
    pub fn spells(&self) -> impl Iterator<Item = (u8, &'static str)> {
        self.parts.iter().filter_map(|(from, part)| match part {
            Part::Spell(name) | Part::FreeSpell(name) | Part::Learns(name) => {
                Some((self.level.max(*from), *name))
            }
            _ => None,
        })
    }

    /// How much of it the bot applies. For a feature with options, that is judged by all of those.
    pub fn automation(&self) -> Automation {
        if !self.options.is_empty() {
            return Automation::of_all(self.options.iter().map(Self::automation));
        }
        let values = self.values(Values::sample().with("type", "fire"));
        let of_page = |page: &Page| {
            let entry = page.entry();
            let automation = match entry.kind {
                EntryKind::Action => entry.activity(&values).ok()?.automation(),
                _ => entry.status(&values).ok()?.automation(),
            };
            // One that only reminds of movement leaves no number to the table.
            if automation == Automation::Manual && !entry.has_line("leave") {
                return None;
            }
            Some(automation)
        };
        let mut all: Vec<_> = self.pages().into_iter().filter_map(of_page).collect();
        let is_applied =
            |part| !matches!(part, Part::Entry(_) | Part::ScorePoint | Part::Raises(..));
        if self.parts_at(u8::MAX).any(is_applied) {
            all.push(Automation::Applied);
        }
        Automation::of_all(all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::character::CLASSES;
    use crate::rules::character::equipment::WeaponKind;

    #[test]
    fn every_item_is_read_and_names_what_the_book_has() {
        for edition in Edition::ALL {
            let lines = list(edition).lines().filter(|line| !line.starts_with('#'));
            for item in lines.flat_map(|line| split(line).1).filter(|it| !it.starts_with("also ")) {
                let item = item.split(" @").next().unwrap();
                let is_known = match Part::read(item) {
                    Some(Part::Entry(name)) => !book::of_feature(edition, name).is_empty(),
                    Some(Part::Spell(name) | Part::FreeSpell(name) | Part::Learns(name)) => {
                        book::spell(edition, name).is_some()
                    }
                    Some(Part::Weapon(name)) => WeaponKind::named(name).is_some(),
                    other => other.is_some(),
                };
                assert!(is_known, "{item}");
            }
            for class in &CLASSES {
                assert!(origin(edition, OriginKind::Class, class.key).is_some(), "{}", class.key);
                let mut subclasses = of_kind(edition, OriginKind::Subclass);
                assert!(subclasses.any(|it| it.class == Some(class.key)));
            }
            assert_eq!(of_kind(edition, OriginKind::Species).count(), 9);
        }
    }

    #[test]
    fn all_eight_masteries_are_applied() {
        let masteries = listed(Edition::Of2024, OriginKind::Masteries);
        let automations: Vec<_> = masteries.map(Feature::automation).collect();
        assert_eq!(automations, [Automation::Applied; 8]);
    }
}
