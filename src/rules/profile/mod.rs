//! A sheet as the rules read it: its activities and its traits.

mod actions;
mod costs;
mod defenses;
mod equipment;
mod features;
mod form;
mod parts;

use std::ops::Deref;
use std::sync::{Arc, LazyLock, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::book::{self, Page, Spellbook};
use super::edition::ByEdition;
use super::format::{self, Entry, EntryKind, FormatError, Problem, Values};
use super::model::{Activity, Status, Topics, Written, tags};
use super::names::{NameKind, english};
use super::sheet::Sheet;
use crate::i18n::fold;

pub use self::costs::LEGENDARY_ACTIONS;

/// In characters, of all that a sheet has written out.
pub const MAX_RULES: usize = 20_000;

/// It is stored as its sheet. Its rules are read once, when they are first needed.
#[derive(Clone, Debug)]
pub struct Profile(Arc<Read>);

#[derive(Debug)]
struct Read {
    sheet: Sheet,
    activities: OnceLock<Vec<Written<Activity>>>,
    traits: OnceLock<Vec<Written<Status>>>,
    topics: OnceLock<Topics>,
    own_spells: OnceLock<Vec<Page>>,
    /// The keys of the rules for what the sheet names otherwise, each with the sheet's own.
    own_keys: OnceLock<Vec<(String, String)>>,
}

impl Profile {
    pub fn sheet(&self) -> &Sheet {
        &self.0.sheet
    }

    /// Those of its actions, and those that it has written out, which win where both have a name.
    /// Then come those of its weapons and its features.
    pub fn activities(&self) -> &[Written<Activity>] {
        self.0.activities.get_or_init(|| {
            let values = Values::of(self);
            let entries = written(self).unwrap_or_default().into_iter();
            let mut own = Vec::new();
            for entry in entries.filter(|entry| entry.kind == EntryKind::Action) {
                match entry.activity(&values) {
                    Ok(activity) if activity.has_tag(tags::ANY_SLOT) => {
                        own.extend(self.for_each_slot(&entry, &values));
                    }
                    read => own.extend(read),
                }
            }
            let mut all = Vec::new();
            for action in &self.actions {
                let same = own.iter().position(|it| it.name == action.name);
                all.push(same.map_or_else(|| action.activity(self), |at| own.remove(at)));
            }
            all.extend(own);
            self.expand_written(&mut all);
            self.add_features(&mut all);
            for attack in self.extra_attacks() {
                if all.iter().all(|it| it.name != attack.name) {
                    all.push(attack);
                }
            }
            all.into_iter().map(Written::from).collect()
        })
    }

    pub fn activity(&self, name: &str) -> Option<&Written<Activity>> {
        self.activities().iter().find(|it| it.name == name)
    }

    /// The text of one of its activities, to be read with what its user has chosen.
    pub fn entry(&self, name: &str) -> Option<Entry<'_>> {
        let of_feature = || {
            let mut given = self.given(EntryKind::Action).into_iter().map(|it| it.page.entry());
            given.find(|entry| fold(entry.name) == fold(name))
        };
        let is_typed = || self.corrections.actions.contains(&fold(name));
        self.written_entry(name).or_else(|| if is_typed() { None } else { of_feature() })
    }

    fn written_entry(&self, name: &str) -> Option<Entry<'_>> {
        let mut entries = written(self).unwrap_or_default().into_iter();
        entries.find(|entry| entry.kind == EntryKind::Action && entry.name == name)
    }

    pub fn traits(&self) -> &[Written<Status>] {
        self.0.traits.get_or_init(|| {
            let values = Values::of(self);
            let entries = written(self).unwrap_or_default().into_iter();
            let own = entries
                .filter(|entry| entry.kind == EntryKind::Trait)
                .filter_map(|entry| entry.status(&values).ok());
            let mut all: Vec<_> = regeneration(self).into_iter().chain(own).collect();
            let mut of_features = self.feature_traits();
            of_features.retain(|it| all.iter().all(|own| own.name != it.name));
            all.extend(of_features);
            all.extend(self.equipment_traits());
            all.extend(self.traits.limited_defenses.iter().map(|it| it.status()));
            all.into_iter().map(Written::from).collect()
        })
    }

    /// What its traits could have a say in.
    #[inline]
    pub fn topics(&self) -> Topics {
        *self.0.topics.get_or_init(|| {
            self.traits().iter().fold(Topics::default(), |topics, status| {
                if status.includes.is_empty() {
                    topics | Topics::of_lines(status)
                } else {
                    Topics::ALL
                }
            })
        })
    }

    /// The spells that it has written out.
    pub fn own_spells(&self) -> &[Page] {
        self.0.own_spells.get_or_init(|| {
            let entries = written(self).unwrap_or_default().into_iter();
            let spells = entries.filter(|entry| entry.kind == EntryKind::Spell);
            spells.map(|entry| Page::own_spell(entry.text())).collect()
        })
    }

    /// By level and then by name.
    pub fn known_spells<'b>(&'b self, spellbook: &'b Spellbook) -> Vec<&'b Page> {
        let has_class = |(class, least): &(String, u8)| {
            self.build.classes.iter().any(|held| held.name == *class && held.level >= *least)
        };
        static OF_CLASSES: ByEdition<Vec<&Page>> = ByEdition::new(|edition| {
            let spells = book::all(edition, EntryKind::Spell);
            spells.filter(|page| page.entry().has_line("known by")).collect()
        });
        let of_class = OF_CLASSES.of(self.edition).iter().map(|page| -> &Page { page });
        let of_class = of_class.chain(&spellbook.own);
        let of_class = of_class.filter(|page| page.activity().known_by.iter().any(has_class));
        let mut names: Vec<&str> = self.spells.iter().map(String::as_str).collect();
        names.extend(self.own_spells().iter().map(Page::name));
        names.extend(self.feature_spells().into_iter().map(|name| -> &str { name }));
        names.extend(of_class.map(|page| -> &str { page.name() }));
        let own = |name| self.own_spells().iter().find(|page| page.name() == name);
        // A sheet may have kept a name as it was typed.
        let from_french = |name| spellbook.spell(english(NameKind::Spell, name)?);
        let find = |name| spellbook.spell(name).or_else(|| own(name)).or_else(|| from_french(name));
        let found = names.into_iter().filter_map(find);
        let mut known: Vec<_> = found.collect();
        known.sort_by_key(|page| (page.activity().level, page.name()));
        known.dedup_by_key(|page| page.name());
        known
    }

    /// Whether it has no sheet at all.
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}

/// Refuses a sheet whose written rules have a mistake, so that none is ever passed over in play.
pub fn check_rules(sheet: &Sheet) -> Result<(), FormatError> {
    let values = Values::of(sheet);
    written(sheet)?.iter().try_for_each(|entry| entry.check(&values))
}

/// An entry with nothing under it stands for the book's of that name.
fn written(sheet: &Sheet) -> Result<Vec<Entry<'_>>, FormatError> {
    let text = &sheet.traits.rules;
    if let Some((end, _)) = text.char_indices().nth(MAX_RULES) {
        return Err(FormatError { line: text[..end].lines().count(), problem: Problem::TooLong });
    }
    let mut entries = format::entries(text)?;
    for entry in &mut entries {
        if entry.kind == EntryKind::Condition {
            return Err(entry.unknown());
        }
        if entry.is_empty() {
            *entry = book::find(sheet.edition, entry.kind, entry.name)
                .ok_or_else(|| entry.unknown())?
                .entry();
        }
    }
    Ok(entries)
}

/// The book's traits for a sheet's `regeneration` keys.
fn regeneration(sheet: &Sheet) -> Vec<Status> {
    let traits = &sheet.traits;
    let Some(hp) = traits.regeneration else { return Vec::new() };
    let values = Values::of(sheet).with("hp", hp);
    let mut parts = vec![("Regeneration", values.clone())];
    if traits.regenerates_at_zero {
        parts.push(("Regeneration From Zero", values.clone()));
    }
    for kind in &traits.regeneration_stopped_by {
        parts.push(("Regeneration Stopped", values.clone().with("type", &kind.0)));
    }
    let read = |(name, values): (&str, Values)| {
        let status =
            book::find(sheet.edition, EntryKind::Trait, name)?.entry().status(&values).ok()?;
        Some(Status { name: "Regeneration".to_owned(), ..status })
    };
    parts.into_iter().filter_map(read).collect()
}

impl From<Sheet> for Profile {
    fn from(sheet: Sheet) -> Self {
        Self(Arc::new(Read {
            sheet,
            activities: OnceLock::new(),
            traits: OnceLock::new(),
            topics: OnceLock::new(),
            own_spells: OnceLock::new(),
            own_keys: OnceLock::new(),
        }))
    }
}

impl Default for Profile {
    fn default() -> Self {
        static BLANK: LazyLock<Profile> = LazyLock::new(|| Sheet::default().into());
        BLANK.clone()
    }
}

impl Deref for Profile {
    type Target = Sheet;

    fn deref(&self) -> &Sheet {
        self.sheet()
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.sheet() == other.sheet()
    }
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.sheet().serialize(out)
    }
}

impl<'de> Deserialize<'de> for Profile {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Sheet::deserialize(from).map(Self::from)
    }
}
