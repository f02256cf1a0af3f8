//! The official French names of the SRD's spells, monsters and equipment. Rules and stored data use
//! the English ones, so a French name is turned into that when it is typed, and back when it is shown.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::terms::spelling;
use crate::i18n::{Locale, Text, msg};

mod numbers;
mod parts;
#[cfg(test)]
mod tests;

pub use self::numbers::number;
pub use self::parts::{fits, is_part_of, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Spell,
    Monster,
    Weapon,
    Mastery,
    Armor,
    Species,
}

struct Pair {
    kind: NameKind,
    english: &'static str,
    french: &'static str,
}

static PAIRS: LazyLock<Vec<Pair>> = LazyLock::new(|| {
    let mut pairs = Vec::new();
    let mut kind = NameKind::Spell;
    for line in include_str!("french.txt").lines() {
        match line {
            "[spell]" => kind = NameKind::Spell,
            "[monster]" => kind = NameKind::Monster,
            "[weapon]" => kind = NameKind::Weapon,
            "[mastery]" => kind = NameKind::Mastery,
            "[armor]" => kind = NameKind::Armor,
            "[species]" => kind = NameKind::Species,
            _ => {}
        }
        if let Some((english, french)) = line.split_once('=') {
            pairs.push(Pair { kind, english, french });
        }
    }
    pairs
});

/// The [`key`] of each French name, in the order of [`PAIRS`]. Showing a name does not need them.
static FRENCH_KEYS: LazyLock<Vec<String>> =
    LazyLock::new(|| PAIRS.iter().map(|pair| key(pair.french)).collect());

/// The form in which whole names are compared: without case, accents, spaces or punctuation.
pub fn key(name: &str) -> String {
    spelling(name).replace('œ', "oe").chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The English name for a whole French one. An English name keeps its meaning, so `Lance`, which is
/// also the French for Spear, gives `None`.
pub fn english(kind: NameKind, typed: &str) -> Option<&'static str> {
    let typed = key(typed);
    let mut keyed = PAIRS.iter().zip(FRENCH_KEYS.iter());
    let (found, _) = keyed.find(|(pair, french)| pair.kind == kind && **french == typed)?;
    let is_another = of(kind)
        .any(|pair| pair.english != found.english && pair.english.eq_ignore_ascii_case(&typed));
    if is_another { None } else { Some(found.english) }
}

/// `None` for a name that the French SRD does not have, such as a table's own.
pub fn french(kind: NameKind, english: &str) -> Option<&'static str> {
    static BY_ENGLISH: LazyLock<HashMap<(NameKind, String), &str>> = LazyLock::new(|| {
        let keyed = |pair: &Pair| ((pair.kind, pair.english.to_ascii_lowercase()), pair.french);
        PAIRS.iter().rev().map(keyed).collect()
    });
    BY_ENGLISH.get(&(kind, english.to_ascii_lowercase())).copied()
}

/// For where a name must be a string, as in autocomplete.
pub fn in_language(kind: NameKind, english: &str, locale: Locale) -> &str {
    if locale.code() == "fr" { french(kind, english).unwrap_or(english) } else { english }
}

/// A name in its reader's language. One without a translation is shown as it is.
pub fn show(kind: NameKind, english: &str) -> Text {
    match french(kind, english) {
        Some(french) if french != english => {
            msg!("name-translated", english = english.to_owned(), french = french).into()
        }
        _ => english.to_owned().into(),
    }
}

/// As [`show`], for what a creature does, which may be a spell, a weapon or a mastery.
pub fn show_action(english: &str) -> Text {
    show(action_kind(english), english)
}

/// As [`french`], for what a creature does.
pub fn french_action(english: &str) -> Option<&'static str> {
    french(action_kind(english), english)
}

fn action_kind(english: &str) -> NameKind {
    let kinds = [NameKind::Spell, NameKind::Weapon, NameKind::Mastery];
    kinds.into_iter().find(|kind| french(*kind, english).is_some()).unwrap_or(NameKind::Spell)
}

fn of(kind: NameKind) -> impl Iterator<Item = &'static Pair> {
    PAIRS.iter().filter(move |pair| pair.kind == kind)
}
