//! Brings an entry's sentences into the one form that the patterns are written for.

use std::cmp::Reverse;

use super::super::damage::{DICE, amount};
use super::table::TABLE;
use crate::rules::terms::DAMAGE_TYPES;

/// What a stat block calls its monster: `the dragon`, `the pit fiend`, `strahd`.
pub struct Names(Vec<String>);

impl Names {
    /// Of the parts of its name, the one that the text uses most. "Mage" is a part of "Archmage".
    pub fn of(name: &str, text: &str) -> Self {
        let name = name.to_lowercase();
        let text = text.to_lowercase();
        let mut used: Vec<&str> = Vec::new();
        for (at, _) in text.match_indices("the ") {
            let rest = &text[at + "the ".len()..];
            let ends = pattern!(r"[a-z-]+").find_iter(rest).take(3).map(|word| word.end());
            let parts = ends.map(|end| &rest[..end]).filter(|part| part.len() > 2);
            used.extend(parts.filter(|part| format!("{name} ").contains(&format!("{part} "))));
        }
        used.sort_unstable();
        let most = used.chunk_by(|one, other| one == other);
        let most = most.max_by_key(|same| (same.len(), same[0].len())).map(|same| same[0]);
        let mut names = Vec::new();
        for part in [name.as_str()].into_iter().chain(most) {
            names.extend([format!("the {part}"), format!("this {part}")]);
        }
        // One who has a name of their own goes without "the", and a succubus is "the fiend".
        if most.is_none() {
            names.extend(name.split([' ', ',']).next().map(str::to_owned));
            names.push(name);
            names.push("the fiend".to_owned());
        }
        names.sort_by_key(|name| Reverse(name.len()));
        Self(names)
    }

    /// In lower case, with `the monster` for its name, and `<2d6+4[slashing]>` for an amount.
    pub fn plain(&self, text: &str) -> String {
        let text = text.to_lowercase().replace(['<', '>', '{', '}', '§', '#', '@', '$'], "?");
        let names = self.0.iter().map(|name| (name.as_str(), "the monster".to_owned()));
        with_amounts(&with_phrases(&text, &names.collect::<Vec<_>>()))
    }
}

/// Replaces whole words. Where two phrases fit, the earlier in the list wins.
pub fn with_phrases(text: &str, phrases: &[(&str, String)]) -> String {
    let mut out = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_here = |(phrase, _): &&(&str, String)| {
            let after = rest.strip_prefix(phrase);
            !phrase.is_empty() && after.is_some_and(|it| !it.starts_with(char::is_alphanumeric))
        };
        let is_in_word = out.ends_with(char::is_alphanumeric);
        let found = if is_in_word { None } else { phrases.iter().find(is_here) };
        match found {
            Some((phrase, replacement)) => {
                out.push_str(replacement);
                rest = &rest[phrase.len()..];
            }
            None => {
                out.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    out
}

/// An amount beyond the limits stays as it is, so that no clause takes it.
fn with_amounts(text: &str) -> String {
    let amounts = pattern!(
        r"(?:(?:(?-u:\b)[0-9]+ ?)?\( ?(?<bracketed>",
        DICE,
        r") ?\)|(?-u:\b)(?<bare>[0-9]",
        DICE,
        r")(?-u:\b)|(?-u:\b)(?<flat>[0-9]+)(?-u:\b))(?: (?<type>",
        DAMAGE_TYPES.terms.join("|"),
        r") damage)?"
    );
    let marked = |found: &regex::Captures| {
        let dice = found.name("bracketed").or(found.name("bare"));
        let written = dice.or(found.name("flat")).and_then(|it| amount(it.as_str()));
        match (written, found.name("type")) {
            (Some(amount), Some(kind)) => format!("<{amount}[{}]>", kind.as_str()),
            (Some(amount), None) if dice.is_some() => format!("<{amount}>"),
            _ => found[0].to_owned(),
        }
    };
    let text = amounts.replace_all(text, marked);
    pattern!(r"\]> plus <([^>]+\]>)").replace_all(&text, "]+$1").into_owned()
}

/// As they were written. A label such as `Failure:` is a sentence of its own.
pub fn sentences(body: &str) -> Vec<&str> {
    let ends = pattern!(
        r"(?:[.!]|(?:Hit|Miss|Failure|Success|Response|More):) |Response—|Throw: DC [0-9]+, "
    );
    let mut all = Vec::new();
    let mut start = 0;
    for end in ends.find_iter(body) {
        let goes_on = end.as_str() == ". " && body[end.end()..].starts_with(char::is_lowercase);
        if !goes_on {
            all.push(body[start..end.end()].trim());
            start = end.end();
        }
    }
    all.push(body[start..].trim());
    all.retain(|sentence| !sentence.is_empty());
    all
}

/// Without its full stop, and with the table's rewrites.
pub fn rewritten(plain: &str) -> String {
    let mut text = plain.trim_end_matches(['.', '!', ',']).to_owned();
    for (pattern, replacement) in &TABLE.rewrites {
        text = pattern.replace_all(&text, replacement).into_owned();
    }
    text
}
