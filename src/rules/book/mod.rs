//! The rules that come with the bot, in the format that a table's own are written in. An entry is
//! read only when it is asked for.

#[cfg(test)]
mod spell_tests;
mod summons;
#[cfg(test)]
pub mod tests;

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

pub use self::summons::{is_of_a_spell, summoned};
use super::format::{self, Entry, EntryKind, Values};
use super::model::{Activity, Status, Written};
use crate::i18n::fold;

const FILES: &[&str] = &[
    include_str!("actions.txt"),
    include_str!("conditions.txt"),
    include_str!("features.txt"),
    include_str!("origins.txt"),
    include_str!("spell_conditions.txt"),
    include_str!("spells.txt"),
    include_str!("traits.txt"),
];

/// An entry, and what it reads as with sample values.
pub struct Page {
    pub entry: Entry<'static>,
    activity: OnceLock<Activity>,
    status: OnceLock<Written<Status>>,
}

struct Book {
    pages: Vec<Page>,
    /// Several kinds of entry may share a name.
    by_name: HashMap<String, Vec<usize>>,
}

/// A test reads every entry, so nothing here is ever the default.
static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let entries = FILES.iter().flat_map(|file| format::entries(file).unwrap_or_default());
    let page = |entry| Page { entry, activity: OnceLock::new(), status: OnceLock::new() };
    let pages: Vec<_> = entries.map(page).collect();
    let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
    for (at, page) in pages.iter().enumerate() {
        by_name.entry(fold(page.entry.name)).or_default().push(at);
    }
    Book { pages, by_name }
});

impl Page {
    /// For what is the same whoever uses it, such as a spell's level and its kind of steps.
    pub fn activity(&self) -> &Activity {
        self.activity.get_or_init(|| self.entry.activity(&Values::sample()).unwrap_or_default())
    }

    fn status(&self) -> &Written<Status> {
        self.status.get_or_init(|| self.entry.status(&Values::sample()).unwrap_or_default().into())
    }
}

/// In the order of their files.
pub fn all(kind: EntryKind) -> impl Iterator<Item = &'static Page> {
    BOOK.pages.iter().filter(move |page| page.entry.kind == kind)
}

/// By its name, in any letter case.
pub fn find(kind: EntryKind, name: &str) -> Option<&'static Page> {
    by_folded_name(kind, &fold(name))
}

pub fn spell(name: &str) -> Option<&'static Page> {
    find(EntryKind::Spell, name)
}

pub fn spell_names() -> impl Iterator<Item = &'static str> {
    all(EntryKind::Spell).map(|page| page.entry.name)
}

/// What any creature can do, such as Dodge.
pub fn common_actions() -> &'static [&'static Page] {
    static COMMON: LazyLock<Vec<&Page>> = LazyLock::new(|| {
        all(EntryKind::Action).filter(|page| page.entry.has_line("known by anyone")).collect()
    });
    &COMMON
}

/// By the kind of a creature's condition.
pub fn condition(kind: &str) -> Option<&'static Written<Status>> {
    by_folded_name(EntryKind::Condition, kind).map(Page::status)
}

fn by_folded_name(kind: EntryKind, name: &str) -> Option<&'static Page> {
    let mut named = BOOK.by_name.get(name)?.iter().map(|&at| &BOOK.pages[at]);
    named.find(|page| page.entry.kind == kind)
}
