//! Words of the game that members type, in every language at once.

use std::sync::LazyLock;

use super::terms::{DAMAGE_TYPES, Terms};
use crate::health::DamageType;
use crate::i18n::fold;

/// Between the items of a list.
pub const SEPARATORS: [char; 4] = [',', '，', '、', ';'];

static OTHERS: LazyLock<Terms> = LazyLock::new(|| {
    Terms::new(
        "for",
        &["me", "party", "monsters", "everyone", "none", "healing", "ritual", "filler"],
    )
});

pub fn means_me(word: &str) -> bool {
    OTHERS.find(word) == Some("me")
}

pub fn means_party(word: &str) -> bool {
    OTHERS.find(word) == Some("party")
}

pub fn means_monsters(word: &str) -> bool {
    OTHERS.find(word) == Some("monsters")
}

pub fn means_everyone(word: &str) -> bool {
    OTHERS.find(word) == Some("everyone")
}

pub fn means_none(word: &str) -> bool {
    OTHERS.find(word) == Some("none")
}

pub fn means_ritual(word: &str) -> bool {
    OTHERS.find(word) == Some("ritual")
}

pub fn means_healing(word: &str) -> bool {
    OTHERS.find(word) == Some("healing")
}

/// The words of a phrase, without those that add nothing, as "damage" in "fire damage".
pub fn telling_words(phrase: &str) -> impl Iterator<Item = &str> {
    let words = phrase.split(|c: char| c.is_whitespace() || ",.!'’()".contains(c));
    words.filter(|word| !word.is_empty() && OTHERS.find(word) != Some("filler"))
}

/// The SRD type that a whole phrase names.
pub fn named_type(phrase: &str) -> Option<DamageType> {
    match telling_words(phrase).collect::<Vec<_>>()[..] {
        [word] => type_of(word),
        _ => None,
    }
}

/// The one SRD type among the words of a comment, as in "fire bolt".
pub fn only_type_in(comment: &str) -> Option<DamageType> {
    let mut named = telling_words(comment).filter_map(type_of);
    named.next().filter(|first| named.all(|other| other == *first))
}

/// Korean often joins "damage" to the type: 화염피해.
fn type_of(word: &str) -> Option<DamageType> {
    let joined = || {
        let mut halves = word.char_indices().take(6).map(|(at, _)| word.split_at(at));
        DAMAGE_TYPES.find(halves.find(|(_, end)| OTHERS.find(end) == Some("filler"))?.0)
    };
    let term = DAMAGE_TYPES.find(word).or_else(|| if word.is_ascii() { None } else { joined() });
    term.map(|term| DamageType(term.to_owned()))
}

/// Anything in brackets is a type, and one that holds an SRD type, as "magical slashing", is that.
pub fn labelled_type(label: &str) -> DamageType {
    if DAMAGE_TYPES.terms.contains(&label) {
        return DamageType(label.to_owned());
    }
    // Folding can make brackets of other characters, and a button's id has them between types.
    only_type_in(label).unwrap_or_else(|| DamageType(fold(label).replace(['[', ']'], "")))
}
