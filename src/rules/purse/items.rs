//! Items, and when two names are those of one item.

use serde::{Deserialize, Serialize};

use super::potions;
use crate::i18n::Text;
use crate::rules::terms::spelling;

/// The most of one item that one purse holds.
pub const MAX_COUNT: u32 = 99_999;

/// The ending of a singular, and what its plural has in that place.
const PLURALS: &[(&str, &str)] = &[
    ("", "s"),
    ("s", "ses"),
    ("x", "xes"),
    ("z", "zes"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("o", "oes"),
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    ("ff", "ves"),
    ("man", "men"),
    ("foot", "feet"),
    ("tooth", "teeth"),
    ("die", "dice"),
    ("u", "ux"),
    ("al", "aux"),
    ("", "들"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// As it was typed, or for a potion as the book has it.
    pub name: String,
    pub count: u32,
}

impl Item {
    /// It keeps the shorter name, which is the singular.
    pub(super) fn merge(&mut self, more: &Self) {
        self.count = self.count.saturating_add(more.count);
        if more.name.len() < self.name.len() {
            self.name.clone_from(&more.name);
        }
    }

    pub fn label(&self) -> Text {
        potions::label(&self.name).unwrap_or_else(|| self.name.clone().into())
    }

    /// `torch ×3`
    pub fn text(&self) -> Text {
        if self.count == 1 {
            return self.label();
        }
        self.label().then(" ×").then(self.count)
    }

    /// A text that [`read`](super::read) takes for one of it, whatever its name starts with.
    pub fn typed_once(&self) -> String {
        format!("1x {}", self.name)
    }
}

pub(super) fn words(name: &str) -> Vec<String> {
    let spelt = spelling(name);
    let words = spelt.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn is_same_word(one: &str, other: &str) -> bool {
    let is_plural = |singular: &str, plural: &str| {
        PLURALS.iter().any(|(end, plural_end)| {
            singular.strip_suffix(end).is_some_and(|it| plural.strip_suffix(plural_end) == Some(it))
        })
    };
    one == other || is_plural(one, other) || is_plural(other, one)
}

/// Spaces make no difference either, as in `long sword`, and in Korean.
pub(super) fn are_same_words(one: &[String], other: &[String]) -> bool {
    let is_same_by_word = one.len() == other.len()
        && one.iter().zip(other).all(|(one, other)| is_same_word(one, other));
    is_same_by_word || is_same_word(&one.concat(), &other.concat())
}

pub(super) fn is_same(one: &str, other: &str) -> bool {
    are_same_words(&words(one), &words(other))
}

/// Whether the name has each typed word, in order.
pub(super) fn is_part(typed: &str, name: &str) -> bool {
    let mut name = words(name).into_iter();
    words(typed).iter().all(|typed| name.any(|word| is_same_word(typed, &word)))
}
