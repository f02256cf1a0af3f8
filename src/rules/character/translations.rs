//! The other names of the classes' attacks and counters, in other languages and in imported files.

use std::sync::LazyLock;

use super::classes::{CLASSES, Class};
use crate::i18n::{Locale, Message, fold};
use crate::rules::edition::Edition;

/// What files call the classes' counters, and the keys that the rules know those by.
const COUNTER_NAMES: [(&str, &str); 4] = [
    ("lay on hands pool", "lay on hands"),
    ("lay on hands: healing pool", "lay on hands"),
    ("font of magic", "sorcery points"),
    ("font of magic: sorcery points", "sorcery points"),
];

const COUNTER_NAMES_OF_2024: [(&str, &str); 7] = [
    ("ki", "focus points"),
    ("ki points", "focus points"),
    ("monk's focus", "focus points"),
    ("hunter's mark", "favored enemy"),
    ("temporary hit points", "tireless"),
    ("find steed", "faithful steed"),
    ("divine smite", "paladin's smite"),
];

const COUNTER_NAMES_OF_2014: [(&str, &str); 3] =
    [("ki", "ki points"), ("focus points", "ki points"), ("monk's focus", "ki points")];

/// The key that the rules know a counter by, whatever its language or its file.
pub fn counter_key(edition: Edition, name: &str) -> String {
    let of_edition: &[_] = match edition {
        Edition::Of2024 => &COUNTER_NAMES_OF_2024,
        Edition::Of2014 => &COUNTER_NAMES_OF_2014,
    };
    let key = fold(in_english(name));
    match COUNTER_NAMES.iter().chain(of_edition).find(|(in_file, _)| *in_file == key) {
        Some((_, known)) => (*known).to_owned(),
        None => key,
    }
}

/// What a class's attack or feature is called in every language, English first, given its name in
/// one. A sheet keeps the names of the language that it was made in.
pub fn translations(name: &str) -> &'static [String] {
    static ALL: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
        let in_each =
            |message: Message| Locale::all().map(|it| message.clone().plain(it)).collect();
        CLASSES.iter().flat_map(Class::given_names).map(in_each).collect()
    });
    let found = ALL.iter().find(|names| names.iter().any(|it| it.eq_ignore_ascii_case(name)));
    found.map_or(&[], Vec::as_slice)
}

/// The English name of a class's attack or feature. Any other name is returned as it is.
pub(super) fn in_english(name: &str) -> &str {
    translations(name).first().map_or(name, String::as_str)
}
