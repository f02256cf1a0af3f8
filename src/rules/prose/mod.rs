//! What the readers of stat blocks, spells and character files share for reading English.

mod plain;
pub mod table;

pub use self::plain::plain;
use super::book;
use super::edition::Edition;
use super::sheet::Ability;
use super::terms::{CONDITIONS, condition_key};

/// A pattern for an ability, in full or as its key. Its one group captures the key.
pub const ABILITY: &str =
    "(?i-u:(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?)";
/// In the order of [`Ability::ALL`].
pub const ABILITY_NAMES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
/// From one up.
pub const NUMBER_WORDS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];
/// The damage types of ordinary weapons.
pub const PHYSICAL_TYPES: [&str; 3] = ["bludgeoning", "piercing", "slashing"];
pub const FEET_IN_A_MILE: i32 = 5_280;

/// From its key, in any letter case.
pub fn ability(key: &str) -> Option<Ability> {
    Ability::ALL.into_iter().find(|ability| ability.key().eq_ignore_ascii_case(key))
}

/// 3 for `three`.
pub fn number_word(word: &str) -> Option<u8> {
    (1..).zip(NUMBER_WORDS).find(|(_, spelt)| *spelt == word).map(|(number, _)| number)
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Without a byte order mark, and without the padding that some editors leave at a file's end.
pub fn without_file_marks(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']).trim_end()
}

/// Without the fences of a block of code. `opening` is the first fence with its language.
pub fn without_fences<'t>(text: &'t str, opening: &str) -> &'t str {
    let text = text.trim();
    if !text.starts_with('`') {
        return text;
    }
    text.trim_start_matches(opening).trim_matches('`').trim()
}

/// A GM's own words as a `leave` or a `remind` step takes them, cut to `most` characters.
/// Braces become parentheses, since the rule format would read them as a value.
pub fn quoted(words: &str, most: usize) -> String {
    let kept: String = words.chars().take(most).collect();
    let ellipsis = if kept.len() < words.len() { "…" } else { "" };
    format!("\"{}{ellipsis}\"", kept.replace('{', "(").replace('}', ")"))
}

/// Whether the text says that a successful save takes half the damage. It does not if it only
/// heals by half of it, as in "regains hit points equal to half the damage dealt".
pub fn halves_damage(text: &str) -> bool {
    let half = pattern!(
        r"(?i-u)(?<heals>equal to |regains? )?\bhalf(?:</[a-z]+>)? ",
        r"(?:as much|(?:of )?(?:the|that) (?:[a-z]+ )?damage|damage|on (?:a )?s)",
        r"|\b(?:for|save|takes?) half\b"
    );
    half.captures_iter(text).any(|found| found.name("heals").is_none())
}

/// The name for a condition that only this spell or action gives. It holds none of the rule
/// format's own words, and is not the name of a condition that the bot knows.
pub fn effect_name(source: &str) -> String {
    let words = source.split(|c: char| !c.is_alphanumeric() && c != '\'');
    let is_plain = |word: &&str| !["", "and", "or", "if", "from"].contains(word);
    let name = words.filter(is_plain).collect::<Vec<_>>().join(" ");
    if name.is_empty() || is_known_condition(&name) { format!("{name} effect") } else { name }
}

/// Whether it is a condition of the book's, or one that members can give by hand.
pub fn is_known_condition(name: &str) -> bool {
    let key = condition_key(name);
    book::condition(Edition::default(), &key).is_some() || CONDITIONS.find(&key).is_some()
}
