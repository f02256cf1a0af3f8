//! The Fluent catalogues, compiled in.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::{Deserialize, Serialize};

struct Language {
    code: &'static str,
    /// The codes that Discord uses for this language.
    discord: &'static [&'static str],
    source: &'static str,
    /// The messages whose keys start with one of [`CARD_KEYS`]. They are many, so they are parsed
    /// only once a card is shown.
    cards: &'static str,
}

const CARD_KEYS: [&str; 2] = ["card-", "gist-"];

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
            ),
            cards: files!($code: "lookup" "gists" "spell-cards" "class-cards"),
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
        let bundle = Self::ENGLISH.bundle(key);
        let mut missing = Vec::new();
        bundle.format_pattern(bundle.get_message(key)?.value()?, None, &mut missing);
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

    pub(super) fn format(self, key: &str, args: Option<&FluentArgs>) -> String {
        let found = [self, Self::ENGLISH].into_iter().find_map(|locale| {
            let bundle = locale.bundle(key);
            Some((bundle, bundle.get_message(key)?.value()?))
        });
        let Some((bundle, pattern)) = found else {
            debug_assert!(false, "no message {key}");
            return key.to_owned();
        };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, args, &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{key} in {}: {errors:?}", self.code());
        text
    }

    #[cfg(test)]
    pub fn source(self) -> &'static str {
        static WHOLE: [OnceLock<String>; LANGUAGES.len()] =
            [const { OnceLock::new() }; LANGUAGES.len()];
        let Language { source, cards, .. } = LANGUAGES[self.0];
        WHOLE[self.0].get_or_init(|| format!("{source}{cards}"))
    }

    /// The part of the catalogue that would have this key.
    fn bundle(self, key: &str) -> &'static FluentBundle<FluentResource> {
        type Bundles = [OnceLock<FluentBundle<FluentResource>>; LANGUAGES.len()];
        static USUAL: Bundles = [const { OnceLock::new() }; LANGUAGES.len()];
        static CARDS: Bundles = [const { OnceLock::new() }; LANGUAGES.len()];
        let Language { code, source, cards, .. } = LANGUAGES[self.0];
        let is_of_card = CARD_KEYS.iter().any(|start| key.starts_with(start));
        let (bundles, source) = if is_of_card { (&CARDS, cards) } else { (&USUAL, source) };
        bundles[self.0].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(vec![code.parse().unwrap_or_default()]);
            bundle.set_use_isolating(false);
            // A test rejects broken entries; here the sound ones are worth keeping.
            let resource =
                FluentResource::try_new(source.to_owned()).unwrap_or_else(|(sound, _)| sound);
            bundle.add_resource_overriding(resource);
            bundle
        })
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
