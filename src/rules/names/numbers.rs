//! Small numbers that are written as words.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::i18n::Locale;
use crate::rules::terms::spelling;

/// Each language lists its numbers in order, from 1.
static NUMBERS: LazyLock<HashMap<String, u8>> = LazyLock::new(|| {
    let numbered = Locale::all().flat_map(|it| it.words("words-list-numbers").into_iter().zip(1..));
    numbered.map(|(word, number)| (spelling(&word), number)).collect()
});

/// The number that a word such as `twelve` names, in any language.
pub fn number(word: &str) -> Option<u8> {
    NUMBERS.get(&spelling(word)).copied()
}
