//! The Fluent catalogues, compiled in.

use std::borrow::Cow;
use std::sync::OnceLock;

use fluent_bundle::FluentArgs;
use serde::{Deserialize, Serialize};

use super::entries::Entries;

struct Language {
    code: &'static str,
    /// The codes that Discord uses for this language.
    discord: &'static [&'static str],
    source: &'static str,
}

/// A language's files for these topics, joined.
macro_rules! files {
    ($code:literal: $($topic:literal)*) => {
        concat!($(include_str!(concat!($code, "/", $topic, ".ftl")), "\n"),*)
    };
}

/// The language in the folder of this name, with the codes that Discord uses for it.
macro_rules! language {
    ($code:literal, $discord:expr) => {
        Language {
            code: $code,
            discord: &$discord,
            source: files!($code:
                "general" "waiting" "requests" "commands" "faults" "delivery" "help" "terminal"
                "words" "dice" "games" "rolls" "targets" "hp" "effects" "rules" "fights" "actions"
                "settings" "sheets" "statblocks" "cards" "spells" "spells-2014" "features"
                "classes" "monsters" "files" "homebrew" "encounters" "forecast" "loot"
                "lookup" "gists" "spell-cards" "class-cards"
            ),
        }
    };
}

/// English comes first: the others fall back to it.
const LANGUAGES: &[Language] =
    &[language!("en", ["en-US", "en-GB"]), language!("fr", ["fr"]), language!("ko", ["ko"])];

/// One of the languages that we speak. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Locale(usize);

impl Locale {
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    /// Reads a Discord locale (`en-GB`) or a POSIX one (`fr_CA.UTF-8`). Unknown ones get English.
    pub fn from_tag(tag: &str) -> Self {
        let language = tag.split(['-', '_', '.', '@']).next().unwrap_or_default();
        Self::all().find(|locale| locale.code().eq_ignore_ascii_case(language)).unwrap_or_default()
    }

    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].code
    }

    pub fn discord_codes(self) -> &'static [&'static str] {
        LANGUAGES[self.0].discord
    }

    /// How many values a message takes, named `a`, `b` and so on. `None` if there is no such message.
    pub fn variables(key: &str) -> Option<usize> {
        let mut missing = Vec::new();
        Self::ENGLISH.entries().format(key, None, &mut missing)?;
        Some(missing.len())
    }

    /// The spellings that a `words-…` entry lists, separated by commas.
    pub fn words(self, key: &str) -> Vec<String> {
        self.format(key, None).split(',').map(|word| word.trim().to_owned()).collect()
    }

    /// Writes a number with this language's decimal separator and no grouping.
    pub fn decimal(self, number: impl ToString) -> String {
        let digits = number.to_string();
        if digits.contains('.') {
            digits.replace('.', &self.format("decimal-separator", None))
        } else {
            digits
        }
    }

    pub(super) fn format(self, key: &str, args: Option<&FluentArgs>) -> Cow<'static, str> {
        let mut errors = Vec::new();
        let mut languages = [self, Self::ENGLISH].into_iter();
        let text = languages.find_map(|locale| locale.entries().format(key, args, &mut errors));
        debug_assert!(text.is_some(), "no message {key}");
        debug_assert!(errors.is_empty(), "{key} in {}: {errors:?}", self.code());
        text.unwrap_or_else(|| key.to_owned().into())
    }

    pub fn source(self) -> &'static str {
        LANGUAGES[self.0].source
    }

    fn entries(self) -> &'static Entries {
        static ENTRIES: [OnceLock<Entries>; LANGUAGES.len()] =
            [const { OnceLock::new() }; LANGUAGES.len()];
        ENTRIES[self.0].get_or_init(|| Entries::new(self.code(), self.source()))
    }
}

impl From<String> for Locale {
    fn from(tag: String) -> Self {
        Self::from_tag(&tag)
    }
}

impl From<Locale> for String {
    fn from(locale: Locale) -> Self {
        locale.code().to_owned()
    }
}
