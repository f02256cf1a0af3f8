//! The small words around coins and items, in every language at once. Unlike in most lists,
//! accents count: `à` is not `a`.

use std::sync::LazyLock;

use crate::i18n::{Locale, fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Article,
    And,
    /// Before a reason.
    For,
    To,
    /// After a number, as in Korean.
    Counter,
    All,
    Potion,
    Drink,
}

static KNOWN: LazyLock<Vec<(String, Word)>> = LazyLock::new(|| {
    let mut known = Vec::new();
    for (word, key) in [
        (Word::Article, "words-loot-a"),
        (Word::And, "words-loot-and"),
        (Word::For, "words-loot-for"),
        (Word::To, "words-loot-to"),
        (Word::Counter, "words-loot-counter"),
        (Word::All, "words-loot-all"),
        (Word::Potion, "words-loot-potion"),
        (Word::Drink, "words-loot-drink"),
    ] {
        let spellings = Locale::all().flat_map(|locale| locale.words(key));
        known.extend(spellings.map(|spelling| (fold(&spelling), word)));
    }
    known
});

impl Word {
    pub fn is(self, typed: &str) -> bool {
        KNOWN.contains(&(fold(typed), self))
    }

    /// What follows it, if the text starts with it.
    pub fn before(self, text: &str) -> Option<&str> {
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        if self.is(first) { Some(rest.trim_start()) } else { None }
    }

    /// The text without it at its start.
    pub fn skip(self, text: &str) -> &str {
        self.before(text).unwrap_or(text)
    }
}
