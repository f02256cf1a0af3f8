//! The entries of a sheet's rules, as edits and new imports change them.

use super::name;
use crate::i18n::fold;
use crate::rules::format::{self, Entry, EntryKind};
use crate::rules::profile::MAX_RULES;
use crate::rules::sheet::Sheet;

/// The last line of an entry that was read from a file of D&D Beyond or Foundry starts so.
pub const FROM_FILE: &str = "leave from-file";

fn is_same(one: &Entry, other: &Entry) -> bool {
    one.kind == other.kind && name::same(one.name, other.name)
}

/// An entry's text with exactly one newline at its end.
fn normalized(entry: &Entry) -> String {
    format!("{}\n", entry.text().trim_end())
}

impl Sheet {
    fn entries(&self) -> Vec<Entry<'_>> {
        format::entries(&self.traits.rules).unwrap_or_default()
    }

    /// The names of the actions that only its rules have.
    pub(super) fn written_actions(&self) -> Vec<String> {
        let actions = self.entries().into_iter().filter(|it| it.kind == EntryKind::Action);
        actions.filter(|it| !self.lists(it.name)).map(|it| it.name.to_owned()).collect()
    }

    /// Whether its rules have an action or a spell of this name.
    pub(super) fn has_entry(&self, kind: EntryKind, name: &str) -> bool {
        self.entries().iter().any(|it| it.kind == kind && name::same(it.name, name))
    }

    pub(super) fn drop_entry(&mut self, kind: EntryKind, name: &str) {
        self.drop_entries(|_, it| it.kind == kind && name::same(it.name, name));
    }

    fn drop_entries(&mut self, goes: impl Fn(&Self, &Entry) -> bool) {
        let mut entries = self.entries();
        let count = entries.len();
        entries.retain(|entry| !goes(self, entry));
        if entries.len() < count {
            self.traits.rules = entries.iter().map(normalized).collect();
        }
    }

    /// Drops what a file brings again after the player has removed it, or typed another in its place.
    pub(super) fn drop_corrected_entries(&mut self) {
        self.drop_entries(|sheet, entry| {
            let key = fold(entry.name);
            let is_corrected = match entry.kind {
                EntryKind::Spell => {
                    sheet.corrections.spells.contains(&key)
                        && sheet.spells.iter().all(|spell| fold(spell) != key)
                }
                _ => sheet.corrections.actions.contains(&key),
            };
            is_corrected && entry.has_line(FROM_FILE)
        });
    }

    /// On importing our own export: notes which entries that first came from another program's file
    /// the player has changed in it.
    pub fn note_edited_entries(&mut self, old: &Self) {
        let before = old.entries();
        let mut edited = self.corrections.rules.clone();
        for entry in self.entries().iter().filter(|it| it.has_line(FROM_FILE)) {
            let key = fold(entry.name);
            let is_changed =
                before.iter().any(|it| is_same(it, entry) && normalized(it) != normalized(entry));
            if is_changed || old.corrections.rules.contains(&key) {
                edited.insert(key);
            }
        }
        self.corrections.rules = edited;
    }

    /// On importing another program's file: keeps the entries that the player wrote or changed.
    pub fn keep_edited_entries(&mut self, old: &Self) {
        let is_edited = |entry: &Entry| old.corrections.rules.contains(&fold(entry.name));
        let mut own = old.entries();
        own.retain(|entry| !entry.has_line(FROM_FILE) || is_edited(entry));
        if own.is_empty() {
            return;
        }
        let mut rules: String = own.iter().map(normalized).collect();
        for entry in self.entries() {
            let fits = rules.chars().count() + entry.text().chars().count() <= MAX_RULES;
            if fits && !own.iter().any(|it| is_same(it, &entry)) {
                rules += entry.text();
            }
        }
        self.traits.rules = rules;
        let edited = own.iter().filter(|it| is_edited(it));
        self.corrections.rules = edited.map(|it| fold(it.name)).collect();
    }
}
