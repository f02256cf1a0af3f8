//! The rules that come with the bot, in the format that a table's own are written in. An entry is
//! read only when it is asked for.
//!
//! The files in `2014/` lie over the others. An entry there takes the place of the one with its
//! name. A spell with nothing under its name is the same in both editions.

mod conditions;
mod other_names;
mod page;
#[cfg(test)]
mod spell_tests;
mod spellbook;
mod summons;
#[cfg(test)]
pub mod tests;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use self::conditions::{MAX_INCLUDES, condition, topics};
pub use self::other_names::other_names;
pub use self::page::Page;
pub use self::spellbook::Spellbook;
pub use self::summons::{is_of_a_spell, summoned};
use super::edition::{ByEdition, Edition};
use super::format::{self, Entry, EntryKind};
use crate::i18n::fold;

const FILES: &[&str] = &[
    include_str!("actions.txt"),
    include_str!("conditions.txt"),
    include_str!("features.txt"),
    include_str!("origins.txt"),
    include_str!("potions.txt"),
    include_str!("spell_conditions.txt"),
    include_str!("spells.txt"),
    include_str!("traits.txt"),
];

const FILES_OF_2014: &[&str] = &[
    include_str!("2014/actions.txt"),
    include_str!("2014/conditions.txt"),
    include_str!("2014/features.txt"),
    include_str!("2014/origins.txt"),
    include_str!("2014/potions.txt"),
    include_str!("2014/spell_conditions.txt"),
    include_str!("2014/spells.txt"),
    include_str!("2014/traits.txt"),
];

/// What one edition's files hold.
struct Book {
    pages: Vec<Page>,
    /// Several kinds of entry may share a name.
    by_name: HashMap<String, Vec<usize>>,
}

static BOOKS: ByEdition<Book> = ByEdition::new(Book::read);

impl Book {
    /// A file with a mistake would be left out, but a test makes sure that none has one.
    fn read(edition: Edition) -> Self {
        let files = match edition {
            Edition::Of2024 => FILES,
            Edition::Of2014 => FILES_OF_2014,
        };
        let entries = files.iter().flat_map(|file| format::entries(file).unwrap_or_default());
        let page = |mut entry: Entry<'static>| {
            if edition == Edition::Of2014 && entry.kind == EntryKind::Spell && entry.is_empty() {
                let same = BOOKS.of(Edition::Of2024).find(entry.kind, &fold(entry.name));
                entry = same.map_or(entry, Page::entry);
            }
            Page::of_book(entry, edition)
        };
        let pages: Vec<_> = entries.map(page).collect();
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (at, page) in pages.iter().enumerate() {
            by_name.entry(fold(page.name())).or_default().push(at);
        }
        let mut book = Self { pages, by_name };
        other_names::ALIKE.iter().for_each(|names| book.add_names(names));
        book
    }

    /// Lets each of these find the spell that has one of them.
    fn add_names(&mut self, names: &[&str]) {
        let is_spell = |at: &usize| self.pages[*at].entry().kind == EntryKind::Spell;
        let named = names.iter().filter_map(|name| self.by_name.get(&fold(name)));
        let Some(at) = named.flatten().copied().find(is_spell) else { return };
        for name in names {
            self.by_name.entry(fold(name)).or_default().push(at);
        }
    }

    fn find(&self, kind: EntryKind, folded_name: &str) -> Option<&Page> {
        let mut named = self.by_name.get(folded_name)?.iter().map(|&at| &self.pages[at]);
        named.find(|page| page.entry().kind == kind)
    }
}

/// What an edition's own files hold, in their order.
pub fn written(edition: Edition, kind: EntryKind) -> impl Iterator<Item = &'static Page> {
    BOOKS.of(edition).pages.iter().filter(move |page| page.entry().kind == kind)
}

/// What an edition has. That of 2014 lists all its spells, and of the rest only what differs.
pub fn all(edition: Edition, kind: EntryKind) -> impl Iterator<Item = &'static Page> {
    let inherits = edition == Edition::Of2014 && kind != EntryKind::Spell;
    let is_inherited =
        move |page: &&Page| inherits && BOOKS.of(edition).find(kind, &fold(page.name())).is_none();
    written(edition, kind).chain(written(Edition::Of2024, kind).filter(is_inherited))
}

/// Finds an entry by its name, in any letter case. What only the other edition has is taken from there.
pub fn find(edition: Edition, kind: EntryKind, name: &str) -> Option<&'static Page> {
    let name = fold(name);
    BOOKS.of(edition).find(kind, &name).or_else(|| BOOKS.of(edition.other()).find(kind, &name))
}

/// The action and the trait that a feature of this name has. Where the files of 2014 have either,
/// those of 2024 add nothing, and a feature of 2024 takes nothing from them.
pub fn of_feature(edition: Edition, name: &str) -> Vec<&'static Page> {
    let name = fold(name);
    let written = |edition| -> Vec<_> {
        let kinds = [EntryKind::Action, EntryKind::Trait].into_iter();
        kinds.filter_map(|kind| BOOKS.of(edition).find(kind, &name)).collect()
    };
    let own = written(edition);
    if own.is_empty() && edition == Edition::Of2014 { written(Edition::Of2024) } else { own }
}

/// By any of its names. What only the other edition has is taken from there.
pub fn spell(edition: Edition, name: &str) -> Option<&'static Page> {
    find(edition, EntryKind::Spell, name)
}

/// The proper spelling of a spell's name, in whichever edition has that name.
pub fn spell_name(typed: &str) -> Option<&'static str> {
    let usual = spell(Edition::default(), typed)?.name();
    if fold(usual) == fold(typed) {
        Some(usual)
    } else {
        spell(Edition::Of2014, typed).map(Page::name)
    }
}

/// Those that a table can cast, each by the name that its edition has for it.
pub fn spell_names_at(edition: Edition) -> impl Iterator<Item = &'static str> {
    static NAMES: ByEdition<Vec<&str>> = ByEdition::new(|edition| {
        let is_so_called = |name: &&str| spell(edition, name).is_some_and(|it| it.name() == *name);
        spell_names().filter(is_so_called).collect()
    });
    NAMES.of(edition).iter().copied()
}

/// The names of the spells of both editions.
pub fn spell_names() -> impl Iterator<Item = &'static str> {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let all = Edition::ALL.into_iter().flat_map(|it| written(it, EntryKind::Spell));
        let mut names = Vec::new();
        for page in all {
            if !names.contains(&page.name()) {
                names.push(page.name());
            }
        }
        names
    });
    NAMES.iter().copied()
}

/// What any creature can do, such as Dodge.
pub fn common_actions(edition: Edition) -> &'static [&'static Page] {
    static COMMON: ByEdition<Vec<&Page>> = ByEdition::new(|edition| {
        let actions = all(edition, EntryKind::Action);
        actions.filter(|page| page.entry().has_line("known by anyone")).collect()
    });
    COMMON.of(edition)
}

/// The names of the actions that anyone can take, which are the same in both editions.
pub fn common_action_names() -> impl Iterator<Item = &'static str> {
    common_actions(Edition::default()).iter().map(|page| page.name())
}
