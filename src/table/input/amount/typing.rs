//! Amounts as people type them, before the dice language sees them.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::{MAX_AMOUNT, Purpose};
use crate::i18n::{Locale, Message, msg};
use crate::rules::terms::DAMAGE_TYPES;
use crate::rules::vocabulary::{self, means_healing, telling_words};
use crate::table::display::quote;
use crate::table::input::pattern;
use crate::table::input::who::MENTION;

/// Why an amount is refused, and what may have been meant.
pub struct Doubt {
    pub message: Message,
    pub fix: Option<Fix>,
}

pub enum Fix {
    Amount(String),
    /// For `/hp init`.
    Ratio(String),
    /// The first text was a slip for the second.
    Word(String, String),
    /// These words were whom it is for, or else why.
    Leftover(String),
}

impl From<Message> for Doubt {
    fn from(message: Message) -> Self {
        Self { message, fix: None }
    }
}

static LEADING_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(-?) *([0-9]*[.,][0-9]+|[0-9]+)($|[ \[].*|[^\x00-\x7F].*)$"));
static GROUPED_DIGITS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^-? *[1-9][0-9]{0,2}([, ][0-9]{3})+($|[^0-9d])"));
/// In a roll, `1 5` means 5, rolled once. As an amount it is more likely a mistyped 15.
static REPEATED: LazyLock<Regex> = LazyLock::new(|| pattern("^[0-9]+ +[0-9]"));
/// `22/38` is how we write hit points, not a division.
static OUT_OF: LazyLock<Regex> = LazyLock::new(|| pattern("^([0-9.,]+) */ *([0-9.,]+)( .*)?$"));
/// A label, to be skipped, or the words that follow a term.
static WORDS_AFTER_TERM: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\[[^\]]*\]|([0-9)%!])([ 'A-Za-z[^\x00-\x7F]]+)"));

/// Plain digits, signs and spaces, and no backticks around.
fn tidy(typed: &str) -> String {
    let tidy = typed.chars().flat_map(|c| match c {
        '−' | '–' | '—' => vec!['-'],
        '\u{200b}' | '\u{feff}' => vec![],
        '！'..='～' => c.nfkc().collect(),
        _ if c.is_whitespace() => vec![' '],
        _ => vec![c],
    });
    tidy.collect::<String>().trim_matches([' ', '`']).to_owned()
}

/// What follows a leading `+`, which means a change where a new value is wanted.
pub fn after_plus(typed: &str) -> Option<String> {
    tidy(typed).strip_prefix('+').map(|rest| rest.trim().to_owned())
}

/// `7`, `-7.5` or `7,5`, and nothing more.
pub fn plain_number(typed: &str) -> Option<f64> {
    let text = tidy(typed);
    let found = LEADING_NUMBER.captures(&text).filter(|found| found[3].is_empty())?;
    leading_value(&found)
}

/// `0.5` or `50%`.
pub fn ratio(typed: &str) -> Option<f64> {
    match tidy(typed).strip_suffix('%') {
        Some(percent) => plain_number(percent).map(|percent| percent / 100.0),
        None => plain_number(typed),
    }
}

fn leading_value(found: &Captures) -> Option<f64> {
    format!("{}{}", &found[1], found[2].replace(',', ".")).parse().ok()
}

/// The text as a formula. If it starts with a number that the dice language cannot hold, such as
/// 7.5, that number comes too, and the formula has 1 in its place.
pub fn as_formula(typed: &str, purpose: Purpose) -> Result<(String, Option<f64>), Doubt> {
    let text = after_plus(typed).unwrap_or_else(|| tidy(typed));
    if GROUPED_DIGITS.is_match(&text) {
        let whole: String =
            text.replace([',', ' '], "").chars().take_while(char::is_ascii_digit).collect();
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || ", ".contains(c));
        let fix = Some(Fix::Amount(format!("{whole} {rest}").trim().to_owned()));
        return Err(Doubt {
            message: msg!("amount-ambiguous", typed = quote(&text), whole = quote(&whole)),
            fix,
        });
    }
    if REPEATED.is_match(&text) {
        return Err(msg!("amount-not-one").into());
    }
    if purpose == Purpose::Absolute
        && let Some(found) = OUT_OF.captures(&text)
    {
        return Err(msg!("amount-out-of", health = quote(&found[1]), max = quote(&found[2])).into());
    }
    if text.ends_with('%') && ratio(&text).is_some() {
        let fix = ratio(&text).filter(|ratio| *ratio > 0.0).map(|_| Fix::Ratio(text.clone()));
        return Err(Doubt { message: msg!("amount-percent", typed = quote(&text)), fix });
    }
    if let Some(found) = LEADING_NUMBER.captures(&text)
        && let Some(value) = leading_value(&found)
        && (found[2].contains(['.', ',']) || value.abs() > MAX_AMOUNT)
    {
        return Ok((format!("1{}", &found[3]), Some(value)));
    }
    Ok((text, None))
}

/// The amount, and the reason after its `#`.
pub fn split_reason(typed: &str) -> (&str, Option<&str>) {
    let at = typed.find(" #").or_else(|| typed.find("# "));
    let (amount, reason) = typed.split_at(at.unwrap_or(typed.len()));
    (amount.trim(), Some(reason.trim_start_matches([' ', '#']).trim()).filter(|it| !it.is_empty()))
}

/// The amount, and those whom it mentions. Where an option has autocomplete, `@Bob` stays text.
pub fn split_mentions(amount: &str) -> (String, String) {
    let mentions: Vec<_> = MENTION.find_iter(amount).map(|found| found.as_str()).collect();
    let amount = MENTION.replace_all(amount, " ");
    let (amount, names) =
        match amount.trim().split_once(' ').filter(|(first, _)| first.starts_with('@')) {
            Some((name, amount)) => (amount, name),
            None => amount.split_at(amount.find(" @").unwrap_or(amount.len())),
        };
    let amount = if mentions.is_empty() { amount.trim() } else { amount.trim_matches([' ', ',']) };
    (amount.to_owned(), format!("{} {names}", mentions.join(" ")).trim().to_owned())
}

/// `7 fire damage + 2d6 de froid crit` becomes `7[fire] + 2d6[froid] crit`.
pub fn with_labels(text: &str) -> String {
    let label = |found: &Captures| {
        let labelled = found.get(2).and_then(|words| {
            let words: Vec<_> = words.as_str().split_whitespace().collect();
            let names_a_type =
                |count: &usize| vocabulary::named_type(&words[..*count].join(" ")).is_some();
            let (phrase, rest) = words.split_at((1..=words.len().min(5)).rfind(names_a_type)?);
            let word = phrase.iter().flat_map(|word| telling_words(word)).next()?;
            Some(format!("{}[{word}] {}", &found[1], rest.join(" ")))
        });
        labelled.unwrap_or_else(|| found[0].to_owned())
    };
    WORDS_AFTER_TERM.replace_all(text, label).into_owned()
}

/// A stray word is probably a target or a mistyped type, and must not be passed over.
pub fn check_leftover(comment: &str, purpose: Purpose, locale: Locale) -> Result<(), Doubt> {
    let is_damage = matches!(purpose, Purpose::Damage { .. });
    let mut words = telling_words(comment).filter(|word| is_damage || !means_healing(word));
    let Some(first) = words.next() else { return Ok(()) };
    let word = quote(comment);
    let near = if is_damage { DAMAGE_TYPES.nearest(first) } else { None };
    match near {
        _ if is_damage && vocabulary::named_type(comment).is_some() => Ok(()),
        Some(kind) if DAMAGE_TYPES.find(first).is_none() => {
            let fix = Some(Fix::Word(first.to_owned(), kind.plain(locale)));
            Err(Doubt { message: msg!("amount-near-type", word = word, kind = kind), fix })
        }
        Some(_) if words.any(|word| DAMAGE_TYPES.find(word).is_some()) => {
            Err(msg!("amount-mixed-types").into())
        }
        _ => Err(Doubt {
            message: msg!("amount-leftover", word = word),
            fix: Some(Fix::Leftover(comment.to_owned())),
        }),
    }
}
