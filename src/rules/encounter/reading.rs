//! Reads the items of a list of monsters as people type them, in every language at once.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::list::{Item, Placing};
use crate::i18n::{Message, fold, msg};
use crate::rules::edition::Edition;
use crate::rules::names;
use crate::rules::terms::{Terms, excerpt, spelling};
use crate::rules::vocabulary::SEPARATORS;

static WORDS: LazyLock<Terms> = LazyLock::new(|| {
    Terms::new("list", &["and", "group", "hidden", "lair", "filler", "one", "pair", "dozen"])
});

/// Quotes inside the name become full-width ones, which are turned back when it is read.
pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "＂"))
}

/// Whether a name needs no quotes, because no part of it would be taken for a count or a keyword.
pub(super) fn reads_plainly(name: &str) -> bool {
    let reads_as = |typed: &str, count| items(typed) == Ok(vec![Item { count, ..Item::one(name) }]);
    reads_as(name, 1) && reads_as(&format!("2 {name} ()"), 2)
}

/// Puts quotes around each of a table's own names that would not be read as one name without them.
pub(super) fn with_quotes(typed: &str, own: &[String]) -> String {
    let folded = fold(typed);
    let mut awkward: Vec<_> =
        own.iter().filter(|name| folded.contains(&fold(name)) && !reads_plainly(name)).collect();
    if awkward.is_empty() {
        return typed.to_owned();
    }
    awkward.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let names: Vec<_> = awkward.iter().map(|name| regex::escape(name)).collect();
    // It also finds what is already in quotes, so that no name is found inside that.
    let Ok(finder) = Regex::new(&format!(r#"(?i)({})(?:e?s\b)?|"[^"]*""#, names.join("|"))) else {
        return typed.to_owned();
    };
    let quote = |found: &Captures| match found.get(1) {
        Some(name) => quoted(name.as_str()),
        None => found[0].to_owned(),
    };
    finder.replace_all(typed, quote).into_owned()
}

pub(super) fn items(typed: &str) -> Result<Vec<Item>, Message> {
    let spaced = with_korean_spaced(typed);
    // A token is a name in quotes, a bracket, a sign, or a word.
    let token = pattern!(r#""[^"]*"|[(\[][^)\]]*[)\]]|[,，、;+&\n]|[^\s,，、;+&(\["]+"#);
    let tokens: Vec<_> = token.find_iter(&spaced).map(|token| token.as_str()).collect();
    let is_between = |token: &&str| {
        token.starts_with(SEPARATORS)
            || token.starts_with(['+', '&', '\n'])
            || WORDS.find(token) == Some("and")
    };
    tokens.split(is_between).flat_map(split_at_counts).map(item).collect()
}

/// Splits `troll 2 ogres` where a number stands between two names.
fn split_at_counts<'a, 't>(mut tokens: &'a [&'t str]) -> Vec<&'a [&'t str]> {
    let is_name = |token: &&str| !Qualifiers::default().take(token);
    let mut pieces = Vec::new();
    while !tokens.is_empty() {
        let first_name = tokens.iter().position(is_name).unwrap_or(tokens.len());
        let starts_another = |at: &usize| {
            tokens[*at].parse::<u32>().is_ok() && tokens.get(at + 1).is_some_and(is_name)
        };
        let end = (first_name + 1..tokens.len()).find(starts_another).unwrap_or(tokens.len());
        pieces.push(&tokens[..end]);
        tokens = &tokens[end..];
    }
    pieces
}

/// Korean joins its counters and its word for "and" to the word before. Outside quotes, this sets
/// the number apart, drops the counter, and turns the "and" into a comma.
fn with_korean_spaced(typed: &str) -> String {
    if typed.is_ascii() {
        return typed.to_owned();
    }
    let joined = pattern!(
        r"([0-9]+|\b(?:열?[한두세네]|열?(?:다섯|여섯|일곱|여덟|아홉)|열|스무))",
        r" ?(?:마리|명)의?(와|과|이?랑|하고)?\b",
        r"|([A-Za-z0-9)])(와|과|이?랑|하고)\b",
    );
    let spaced = |found: &Captures| {
        let and = if found.get(2).or(found.get(4)).is_some() { "," } else { "" };
        match found.get(1) {
            Some(count) => format!(" {} {and}", count.as_str()),
            None => format!("{}{and}", &found[3]),
        }
    };
    let mut pieces: Vec<_> = typed.split('"').map(str::to_owned).collect();
    for unquoted in pieces.iter_mut().step_by(2) {
        *unquoted = joined.replace_all(unquoted, spaced).into_owned();
    }
    pieces.join("\"")
}

/// What the words before and after a name say.
#[derive(Clone, Copy, Default)]
struct Qualifiers {
    count: Option<usize>,
    placing: Placing,
}

impl Qualifiers {
    /// Notes a word, or a bracket of words. Returns false, and notes nothing, if it is part of a name.
    fn take(&mut self, token: &str) -> bool {
        if let Some(inside) = token.strip_prefix(['(', '[']) {
            let mut with_it = *self;
            let words = inside.split(|c: char| c.is_whitespace() || ",)]".contains(c));
            let is_known = words
                .filter(|word| !word.is_empty() && WORDS.find(word) != Some("and"))
                .all(|word| with_it.take(word));
            if is_known {
                *self = with_it;
            }
            return is_known;
        }
        let word = spelling(token);
        match WORDS.find(&word) {
            Some("group") => self.placing.is_group = true,
            Some("hidden") => self.placing.is_hidden = true,
            Some("lair") => self.placing.is_in_lair = true,
            Some("pair") => self.times(2),
            Some("dozen") => self.times(12),
            Some("one" | "filler") => {}
            _ => match number(&word) {
                Some(count) if self.count.is_none() => self.count = Some(count),
                _ => return false,
            },
        }
        true
    }

    fn times(&mut self, factor: usize) {
        self.count = Some(self.count.unwrap_or(1).saturating_mul(factor));
    }
}

/// A negative number is read as 0, and one that overflows as the largest, so that both are refused.
fn number(word: &str) -> Option<usize> {
    // The year in `Goblin (2014)` is a part of the name.
    if word.parse::<Edition>().is_ok() {
        return None;
    }
    let Some(digits) = pattern!(r"^[x×*]?(-?[0-9]+)[x×*]?$").captures(word) else {
        return names::number(word).map(usize::from);
    };
    Some(if digits[1].starts_with('-') { 0 } else { digits[1].parse().unwrap_or(usize::MAX) })
}

fn item(tokens: &[&str]) -> Result<Item, Message> {
    let typed = excerpt(&tokens.join(" "));
    if tokens.iter().any(|token| pattern!(r"^[0-9]*d[0-9]+$").is_match(&fold(token))) {
        return Err(msg!("encounter-dice-count", typed = typed));
    }
    let words = with_counts_apart(tokens);
    let mut qualifiers = Qualifiers::default();
    let mut name = &words[..];
    while let [first, rest @ ..] = name
        && qualifiers.take(first)
    {
        name = rest;
    }
    while let [rest @ .., last] = name
        && qualifiers.take(last.trim_end_matches('.'))
    {
        name = rest;
    }
    let name = unquoted(&name.join(" "));
    if name.is_empty() {
        return Err(msg!("encounter-no-name", typed = typed));
    }
    match qualifiers.count.unwrap_or(1) {
        0 => Err(msg!("encounter-none-of", typed = typed)),
        count => Ok(Item { count, name, placing: qualifiers.placing }),
    }
}

/// Splits tokens such as `2ogres`, `2×ogre` and `ogre×2`.
fn with_counts_apart<'t>(tokens: &[&'t str]) -> Vec<&'t str> {
    let joined = pattern!(r"^([0-9]+[×*]?)(\p{L}{2}.*)$|^(.*\p{L}{2})([×*]?[0-9]+)$");
    let mut words = Vec::new();
    for &token in tokens {
        match joined.captures(token) {
            Some(halves) if !token.starts_with(['"', '(', '[']) => {
                words.extend(halves.iter().skip(1).flatten().map(|half| half.as_str()));
            }
            _ => words.push(token),
        }
    }
    words
}

/// Undoes [`quoted`]. A name with no quotes loses the full stop that may end the list.
fn unquoted(name: &str) -> String {
    let name = if name.starts_with('"') { name } else { name.trim_end_matches('.') };
    name.replace('"', "").replace('＂', "\"").trim().to_owned()
}
