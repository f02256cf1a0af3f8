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
pub struct Profile(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    sheet: Sheet,
    activities: OnceLock<Vec<Written<Activity>>>,
    traits: OnceLock<Vec<Written<Status>>>,
    topics: OnceLock<Topics>,
    own_spells: OnceLock<Vec<Page>>,
    /// Pairs of the rules' key for a counter or an action, and the sheet's key for it.
    own_keys: OnceLock<Vec<(String, String)>>,
}

impl Profile {
    pub fn sheet(&self) -> &Sheet {
        &self.0.sheet
    }

    /// All that it can do: its actions, what its rules add, its features and its extra attacks.
    pub fn activities(&self) -> &[Written<Activity>] {
        self.0.activities.get_or_init(|| {
            let mut written = self.written_activities();
            let mut all = Vec::new();
            for action in &self.actions {
                // An action that is written out in the rules replaces the one of its name.
                let same = written.iter().position(|it| it.name == action.name);
                all.push(same.map_or_else(|| action.activity(self), |at| written.remove(at)));
            }
            all.extend(written);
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

    fn written_activities(&self) -> Vec<Activity> {
        let values = Values::of(self);
        let mut all = Vec::new();
        for entry in self.written_entries(EntryKind::Action) {
            let Ok(mut activity) = entry.activity(&values) else { continue };
            if let Some(action) = self.actions.iter().find(|it| it.name == activity.name) {
                activity.tags.extend(action.make.tags().map(str::to_owned));
            }
            if activity.has_tag(tags::ANY_SLOT) {
                all.extend(self.for_each_slot(&entry, &values));
            } else {
                all.push(activity);
            }
        }
        all
    }

    /// A sheet's rules are checked before it is stored, so a mistake is not expected here.
    fn written_entries(&self, kind: EntryKind) -> impl Iterator<Item = Entry<'_>> {
        written(self).unwrap_or_default().into_iter().filter(move |entry| entry.kind == kind)
    }

    pub fn activity(&self, name: &str) -> Option<&Written<Activity>> {
        self.activities().iter().find(|it| it.name == name)
    }

    /// The text of one of its activities, to be read with what its user has chosen.
    pub fn entry(&self, name: &str) -> Option<Entry<'_>> {
        if let Some(entry) = self.written_entry(name) {
            return Some(entry);
        }
        let key = fold(name);
        // An action that was typed by hand replaces the feature of its name.
        if self.corrections.actions.contains(&key) {
            return None;
        }
        let mut given = self.given(EntryKind::Action).into_iter().map(|it| it.page.entry());
        given.find(|entry| fold(entry.name) == key)
    }

    fn written_entry(&self, name: &str) -> Option<Entry<'_>> {
        self.written_entries(EntryKind::Action).find(|entry| entry.name == name)
    }

    pub fn traits(&self) -> &[Written<Status>] {
        self.0.traits.get_or_init(|| {
            let values = Values::of(self);
            let own = self
                .written_entries(EntryKind::Trait)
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

    /// The kinds of roll and the moments that its traits could affect.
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
            let spells = self.written_entries(EntryKind::Spell);
            spells.map(|entry| Page::own_spell(entry.text())).collect()
        })
    }

    /// The spells that it lists, writes out, or has by a feature or a class, by level and then by name.
    pub fn known_spells<'b>(&'b self, spellbook: &'b Spellbook) -> Vec<&'b Page> {
        let mut names: Vec<&str> = self.spells.iter().map(String::as_str).collect();
        names.extend(self.own_spells().iter().map(Page::name));
        for name in self.feature_spells() {
            names.push(name);
        }
        names.extend(self.spells_of_classes(spellbook).map(Page::name));

        let own = |name| self.own_spells().iter().find(|page| page.name() == name);
        // A sheet may have kept a name as it was typed.
        let from_french = |name| spellbook.spell(english(NameKind::Spell, name)?);
        let find = |name| spellbook.spell(name).or_else(|| own(name)).or_else(|| from_french(name));
        let mut known: Vec<_> = names.into_iter().filter_map(find).collect();
        known.sort_by_key(|page| (page.activity().level, page.name()));
        known.dedup_by_key(|page| page.name());
        known
    }

    /// The spells whose `known by` line names one of its classes, at a level that it has reached.
    fn spells_of_classes<'b>(&'b self, spellbook: &'b Spellbook) -> impl Iterator<Item = &'b Page> {
        static OF_BOOK: ByEdition<Vec<&Page>> = ByEdition::new(|edition| {
            let spells = book::all(edition, EntryKind::Spell);
            spells.filter(|page| page.entry().has_line("known by")).collect()
        });
        let has_class = move |(class, least): &(String, u8)| {
            self.build.classes.iter().any(|held| held.name == *class && held.level >= *least)
        };
        let of_book: &'b [&'b Page] = OF_BOOK.of(self.edition);
        let all = of_book.iter().copied().chain(&spellbook.own);
        all.filter(move |page| page.activity().known_by.iter().any(has_class))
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

/// The entries of a sheet's rules. One with nothing under it stands for the book's entry of that
/// name.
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
        Self(Arc::new(Inner {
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
