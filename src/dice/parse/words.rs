//! The words of every language that mean something after a formula.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use crate::dice::RollType;
use crate::i18n::{Locale, fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dice) enum Meaning {
    Advantage,
    Disadvantage,
    Crit,
    Secret,
    Blind,
    /// `vs` or `dc`, before a number.
    Target,
    /// `ac`, before a number.
    Armour,
    /// May come before advantage or disadvantage.
    With,
    /// Denies the keyword after it.
    Without,
    /// Denies the keyword before it, as Korean does.
    WithoutAfter,
    /// Asks for privacy, but is not the keyword.
    Private,
    /// Sounds like `crit`, but is not the keyword.
    NearCrit,
    Operation(Operation),
    Operand(Operand),
    /// This and the next two stay comments, but the roll comes with an offer to apply them.
    Half,
    Double,
    BestOfThree,
}

/// Something that the notation can do, asked for in words: the `drop` of `drop the lowest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dice) enum Operation {
    Keep,
    Drop,
    Reroll,
    Plus,
    Minus,
    Times,
}

/// The dice that such an operation is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dice) enum Operand {
    Highest,
    Lowest,
    Ones,
}

impl Meaning {
    pub fn is_keyword(self) -> bool {
        matches!(
            self,
            Self::Advantage | Self::Disadvantage | Self::Crit | Self::Secret | Self::Blind
        )
    }
}

const ENTRIES: [(&str, Meaning); 24] = [
    ("words-advantage", Meaning::Advantage),
    ("words-disadvantage", Meaning::Disadvantage),
    ("words-crit", Meaning::Crit),
    ("words-secret", Meaning::Secret),
    ("words-target", Meaning::Target),
    ("words-armour", Meaning::Armour),
    ("words-with", Meaning::With),
    ("words-without", Meaning::Without),
    ("words-without-after", Meaning::WithoutAfter),
    ("words-private", Meaning::Private),
    ("words-near-crit", Meaning::NearCrit),
    ("words-blind", Meaning::Blind),
    ("words-keep", Meaning::Operation(Operation::Keep)),
    ("words-drop", Meaning::Operation(Operation::Drop)),
    ("words-reroll", Meaning::Operation(Operation::Reroll)),
    ("words-plus", Meaning::Operation(Operation::Plus)),
    ("words-minus", Meaning::Operation(Operation::Minus)),
    ("words-times", Meaning::Operation(Operation::Times)),
    ("words-highest", Meaning::Operand(Operand::Highest)),
    ("words-lowest", Meaning::Operand(Operand::Lowest)),
    ("words-ones", Meaning::Operand(Operand::Ones)),
    ("words-half", Meaning::Half),
    ("words-double", Meaning::Double),
    ("words-best-of-three", Meaning::BestOfThree),
];

static WORDS: LazyLock<HashMap<String, Meaning>> = LazyLock::new(|| spellings().collect());

fn spellings() -> impl Iterator<Item = (String, Meaning)> {
    Locale::all().flat_map(|locale| {
        ENTRIES.into_iter().flat_map(move |(key, meaning)| {
            locale.words(key).into_iter().map(move |word| (fold(&word), meaning))
        })
    })
}

/// The same as [`fold`] for one word, and quicker for most.
fn key(word: &str) -> String {
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        word.to_ascii_lowercase()
    } else {
        fold(word)
    }
}

pub(in crate::dice) fn meaning(word: &str) -> Option<Meaning> {
    WORDS.get(&key(word)).copied()
}

fn listed(keys: impl Iterator<Item = String>) -> HashSet<String> {
    let words = keys.flat_map(|key| Locale::all().flat_map(move |locale| locale.words(&key)));
    words.map(|word| fold(&word)).collect()
}

pub(super) fn is_damage_type(word: &str) -> bool {
    const TYPES: &str = "acid bludgeoning cold fire force lightning necrotic piercing poison \
                         psychic radiant slashing thunder";
    static NAMES: LazyLock<HashSet<String>> =
        LazyLock::new(|| listed(TYPES.split(' ').map(|name| format!("words-type-{name}"))));
    NAMES.contains(&key(word))
}

/// Whether it is one of the words around a damage type, such as `damage`.
pub(super) fn is_filler(word: &str) -> bool {
    static FILLERS: LazyLock<HashSet<String>> =
        LazyLock::new(|| listed(["words-for-filler".to_owned()].into_iter()));
    FILLERS.contains(&key(word))
}

/// The damage type that some words name, if they name just one.
pub(in crate::dice) fn damage_type_in(words: &str) -> Option<&str> {
    let mut types = words.split(|c: char| !c.is_alphabetic()).filter(|word| is_damage_type(word));
    let first = types.next();
    if types.next().is_none() { first } else { None }
}

/// The mode that a word names, in any language.
pub(in crate::dice) fn roll_type(word: &str) -> Option<RollType> {
    match meaning(word)? {
        Meaning::Advantage => Some(RollType::Advantage),
        Meaning::Disadvantage => Some(RollType::Disadvantage),
        _ => None,
    }
}

/// The keyword that `word` was probably meant as: one slip away, or stuck in punctuation.
pub(super) fn misspelt(word: &str) -> Option<&'static str> {
    let mut pieces = word.split(|c: char| !c.is_alphanumeric()).filter(|piece| !piece.is_empty());
    if !word.chars().all(char::is_alphanumeric) {
        let alone = pieces.clone().count() == 1;
        return pieces.find_map(|piece| match meaning(piece)? {
            Meaning::Advantage => Some("adv"),
            // `dis-moi` is French.
            Meaning::Disadvantage if alone || piece.len() > 3 => Some("dis"),
            _ => None,
        });
    }
    let word = key(word);
    let length = word.chars().count();
    if !(5..=16).contains(&length) || WORDS.contains_key(&word) {
        return None;
    }
    WORDS.iter().find_map(|(spelling, meaning)| {
        let keyword = match meaning {
            Meaning::Advantage if length >= 7 => "adv",
            Meaning::Disadvantage if length >= 8 => "dis",
            // `secrets` is a word of its own.
            Meaning::Secret if length <= 6 => "secret",
            _ => return None,
        };
        // With another first letter it is another word: `vantage`, `davantage`.
        (spelling.chars().next() == word.chars().next()
            && strsim::osa_distance(spelling, &word) == 1)
            .then_some(keyword)
    })
}

#[cfg(test)]
mod tests {
    use super::{meaning, spellings};

    #[test]
    fn no_word_means_two_things_across_languages() {
        for (word, listed) in spellings() {
            assert!(!word.is_empty());
            assert_eq!(meaning(&word), Some(listed), "{word}");
        }
    }
}
