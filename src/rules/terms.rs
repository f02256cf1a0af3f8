//! Sets of words of the game, which are understood in every language at once.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::creature::CONCENTRATING;
use super::names::{self, NameKind};
use crate::i18n::{Locale, Message, Text, fold};

/// A set of terms. The catalogue has `words-{kind}-{term}` for the ways to type each, and for those
/// that are displayed, `{kind}-{term}`.
pub struct Terms {
    kind: &'static str,
    pub terms: &'static [&'static str],
    by_spelling: HashMap<String, &'static str>,
}

pub static DAMAGE_TYPES: LazyLock<Terms> = LazyLock::new(|| {
    Terms::new(
        "type",
        &[
            "acid",
            "bludgeoning",
            "cold",
            "fire",
            "force",
            "lightning",
            "necrotic",
            "piercing",
            "poison",
            "psychic",
            "radiant",
            "slashing",
            "thunder",
        ],
    )
});

pub static CONDITIONS: LazyLock<Terms> = LazyLock::new(|| {
    Terms::new(
        "condition",
        &[
            "baned",
            "blessed",
            "blinded",
            "charmed",
            CONCENTRATING,
            "deafened",
            "distracted",
            "dodging",
            "drained",
            "exhaustion",
            "frightened",
            "grappled",
            "helped",
            "incapacitated",
            "invisible",
            "paralyzed",
            "petrified",
            "poisoned",
            "prone",
            "raging",
            "restrained",
            "shielded",
            "stunned",
            "surprised",
            "unconscious",
        ],
    )
});

/// What a condition is known by, in any spelling or language.
pub fn condition_key(name: &str) -> String {
    CONDITIONS.find(name).map_or_else(|| fold(name), str::to_owned)
}

/// A word of the book in its reader's language: a condition, a choice, or an action that a spell
/// gives. Any other is shown as it is.
pub fn show(name: &str) -> Text {
    let folded = fold(name);
    if let Some(known) = CONDITIONS.display(&folded).or_else(|| DAMAGE_TYPES.display(&folded)) {
        known
    } else if let Some(known) = translated(name) {
        known
    } else if names::french(NameKind::Spell, name).is_some() {
        names::show(NameKind::Spell, name)
    } else {
        names::show(NameKind::Monster, name)
    }
}

/// Its translation, if the catalogue has exactly this word as a `term-`. The action Death is not the
/// choice `death`.
pub fn translated(name: &str) -> Option<Text> {
    let key = format!("term-{}", fold(name).replace(['(', ')'], "").replace(' ', "-"));
    message_for(key, name)
}

/// Its translation, if it is one of the few features that the catalogue has in every language.
pub fn class_feature(name: &str) -> Option<Text> {
    message_for(format!("class-feature-{}", fold(name).replace(' ', "-")), name)
}

/// The message with this key, if there is one and it reads so in English.
fn message_for(key: String, english: &str) -> Option<Text> {
    Locale::variables(&key)?;
    let message = Message::new(key);
    (message.clone().plain(Locale::ENGLISH) == english).then(|| message.into())
}

/// Accents make no difference to a word of the game, though they do to a name.
pub fn spelling(word: &str) -> String {
    if word.is_ascii() {
        return fold(word);
    }
    fold(word).nfd().filter(|c| !is_combining_mark(*c)).nfc().collect()
}

impl Terms {
    pub fn new(kind: &'static str, terms: &'static [&'static str]) -> Self {
        let mut by_spelling = HashMap::new();
        for locale in Locale::all() {
            for &term in terms {
                for word in locale.words(&format!("words-{kind}-{term}")) {
                    by_spelling.entry(spelling(&word)).or_insert(term);
                }
            }
        }
        Self { kind, terms, by_spelling }
    }

    pub fn find(&self, word: &str) -> Option<&'static str> {
        self.by_spelling.get(&spelling(word)).copied()
    }

    pub fn nearest(&self, word: &str) -> Option<Text> {
        let spelling = nearest(&spelling(word), self.by_spelling.keys().map(String::as_str))?;
        self.display(self.by_spelling[spelling])
    }

    /// `None` for a term that is not one of these.
    pub fn display(&self, term: &str) -> Option<Text> {
        self.terms.contains(&term).then(|| Message::new(format!("{}-{term}", self.kind)).into())
    }
}

/// The candidate that `typed` could be a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let most_slips = (typed.chars().count() / 3).min(3);
    let typed: String = typed.chars().take(120).collect();
    let slips = candidates.map(|each| (strsim::damerau_levenshtein(&typed, &fold(each)), each));
    slips.min().filter(|(slips, _)| *slips <= most_slips).map(|(_, nearest)| nearest)
}

/// Something that a member typed, short enough to repeat in a refusal.
pub fn excerpt(typed: &str) -> String {
    const MAX_EXCERPT: usize = 60;
    match typed.char_indices().nth(MAX_EXCERPT) {
        Some((end, _)) => format!("{}…", &typed[..end]),
        None => typed.to_owned(),
    }
}

/// Names that are read off the start of a text. Unlike [`Terms`], they can be cut short.
pub struct Names<T>(Vec<Name<T>>);

struct Name<T> {
    spelling: String,
    /// It comes first in its language's list.
    is_usual: bool,
    value: T,
}

/// What the start of a text could name.
pub struct Found<'t, T> {
    /// At least one.
    pub values: Vec<T>,
    pub typed: &'t str,
    pub rest: &'t str,
}

impl<T: Copy + Ord> Names<T> {
    /// From values and the keys of the catalogue entries that list their spellings.
    pub fn new<K: AsRef<str>>(entries: impl IntoIterator<Item = (T, K)>) -> Self {
        let mut names = Vec::new();
        for (value, key) in entries {
            for locale in Locale::all() {
                let words = locale.words(key.as_ref()).into_iter().enumerate();
                names.extend(words.map(|(at, word)| Name {
                    spelling: spelling(&word),
                    is_usual: at == 0,
                    value,
                }));
            }
        }
        Self(names)
    }

    /// The longest name that `text` starts with in full, and what follows it.
    pub fn whole<'t>(&self, text: &'t str) -> Option<(T, &'t str)> {
        phrases(text).into_iter().rev().find_map(|(typed, rest)| {
            let typed = phrase_spelling(typed);
            Some((self.0.iter().find(|name| name.spelling == typed)?.value, rest))
        })
    }

    /// The longest run of words that starts a name. A whole name wins over the start of another,
    /// and a usual spelling over a rarer one.
    pub fn start<'t>(&self, text: &'t str) -> Option<Found<'t, T>> {
        phrases(text).into_iter().rev().find_map(|(typed, rest)| {
            let start = phrase_spelling(typed);
            let rank = |name: &&Name<T>| (name.spelling != start, !name.is_usual);
            let fitting = || self.0.iter().filter(|name| name.spelling.starts_with(&start));
            let best = fitting().map(|name| rank(&name)).min()?;
            let values = fitting().filter(|name| rank(name) == best).map(|name| name.value);
            let values = values.collect::<BTreeSet<_>>().into_iter().collect();
            Some(Found { values, typed, rest })
        })
    }

    pub fn starting_with(&self, typed: &str) -> Vec<T> {
        let start = phrase_spelling(typed);
        let fitting = self.0.iter().filter(|name| name.spelling.starts_with(&start));
        fitting.map(|name| name.value).collect()
    }

    pub fn nearest(&self, word: &str) -> Option<T> {
        let near = nearest(&spelling(word), self.0.iter().map(|name| name.spelling.as_str()))?;
        self.0.iter().find(|name| name.spelling == near).map(|name| name.value)
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || is_combining_mark(c)
}

fn is_between_words(c: char) -> bool {
    c.is_whitespace() || "-_'’".contains(c)
}

fn phrase_spelling(phrase: &str) -> String {
    spelling(&phrase.replace(is_between_words, " "))
}

/// The first word, the first two and so on, each with what follows. A digit or a sign ends them.
fn phrases(text: &str) -> Vec<(&str, &str)> {
    const MAX_WORDS: usize = 5;
    let text = text.trim_start_matches(is_between_words);
    let mut phrases = Vec::new();
    let mut rest = text;
    while phrases.len() < MAX_WORDS {
        let word = rest.trim_start_matches(is_between_words);
        rest = word.trim_start_matches(is_letter);
        if rest.len() == word.len() {
            break;
        }
        phrases.push((&text[..text.len() - rest.len()], rest.trim_start()));
    }
    phrases
}
