//! The items that do something: the book's actions with the tag `potion`.

use std::sync::LazyLock;

use super::items::{are_same_words, words};
use super::{Goods, Item};
use crate::i18n::{Locale, Message, Text, fold};
use crate::rules::book::{self, Page};
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::format::EntryKind;

/// The weakest first.
pub fn all(edition: Edition) -> &'static [&'static Page] {
    static POTIONS: ByEdition<Vec<&Page>> = ByEdition::new(|edition| {
        let actions = book::all(edition, EntryKind::Action);
        actions.filter(|page| page.entry().has_line("tags potion")).collect()
    });
    POTIONS.of(edition)
}

/// The names are the same in both editions.
pub fn names() -> impl Iterator<Item = &'static str> {
    all(Edition::default()).iter().map(|page| page.name())
}

/// The book's name for what was typed, in any language.
pub fn named(typed: &str) -> Option<&'static str> {
    static SPELLINGS: LazyLock<Vec<(Vec<String>, &str)>> = LazyLock::new(|| {
        let mut spellings = Vec::new();
        for name in names() {
            let key = format!("words-{}", key(name));
            let known = Locale::all().flat_map(|locale| locale.words(&key));
            spellings.extend(known.map(|spelling| (words(&spelling), name)));
        }
        spellings
    });
    let typed = words(typed);
    SPELLINGS.iter().find(|(known, _)| are_same_words(known, &typed)).map(|(_, name)| *name)
}

/// Those in a purse, the weakest first.
pub fn among(goods: &Goods) -> Vec<Item> {
    // Most purses have no items, and then the book need not be read.
    if goods.items.is_empty() {
        return Vec::new();
    }
    let held = |name| goods.items.iter().find(|it| it.name == name).cloned();
    names().filter_map(held).collect()
}

/// In the reader's language. `None` unless it is the book's name of a potion.
pub fn label(name: &str) -> Option<Text> {
    let name = names().find(|known| *known == name)?;
    Some(Message::new(format!("common-{}", key(name))).into())
}

fn key(name: &str) -> String {
    fold(name).replace(' ', "-")
}
