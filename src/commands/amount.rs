//! Amounts of hit points: a number or a roll, with damage types but never a comment.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::formula::{self, Flags};
use super::vocabulary::{self, DAMAGE_TYPES, means_healing, telling_words};
use super::{Context, Stop, refuse, roll, status};
use crate::dice::{self, Formula};
use crate::health::Hit;
use crate::i18n::{Message, Text, msg};

pub const LARGEST: f64 = 1e9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Damage {
        crit: bool,
    },
    /// Healing or temporary hit points.
    Gain,
    /// A new value, which may be out of range and is clamped later.
    Absolute,
}

/// An amount that has been read, and can be rolled any number of times.
pub struct Plan {
    text: String,
    formula: Formula,
    /// A number that the dice language cannot hold, such as 7.5. The formula has 1 in its place.
    number: Option<f64>,
    purpose: Purpose,
}

pub struct Amount {
    pub value: f64,
    /// The same by damage type.
    pub hit: Hit,
    /// The number, or the roll with its dice.
    pub shown: Text,
    pub has_dice: bool,
    pub secret: bool,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a constant pattern")
}

static LEADING_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(-?) *([0-9]*[.,][0-9]+|[0-9]+)($|[ \[].*|[^\x00-\x7F].*)$"));
static GROUPED_DIGITS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^-? *[1-9][0-9]{0,2}([, ][0-9]{3})+($|[^0-9d])"));
/// In a roll `1 5` is 5, once. Here it is more likely a slip.
static REPEATED: LazyLock<Regex> = LazyLock::new(|| pattern("^[0-9]+ +[0-9]"));
/// A label, to be skipped, or a word that follows a term.
static WORD_AFTER_TERM: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\[[^\]]*\]|([0-9)%!]) *([^\x00-\x40\x5B-\x60\x7B-\x7F]+)"));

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

/// Reads and rolls.
pub fn take(cx: &mut Context, typed: &str, purpose: Purpose) -> Result<Amount, Stop> {
    read(cx, typed, purpose)?.roll(cx)
}

pub fn read(cx: &mut Context, typed: &str, purpose: Purpose) -> Result<Plan, Stop> {
    let mut text = after_plus(typed).unwrap_or_else(|| tidy(typed));
    if GROUPED_DIGITS.is_match(&text) {
        let whole = text
            .replace([',', ' '], "")
            .chars()
            .take_while(char::is_ascii_digit)
            .collect::<String>();
        return refuse(msg!("amount-ambiguous", typed = status::quote(&text), whole = whole));
    }
    if REPEATED.is_match(&text) {
        return refuse(msg!("amount-not-one"));
    }
    let mut number = None;
    if let Some(found) = LEADING_NUMBER.captures(&text)
        && let Some(value) = leading_value(&found)
        && (found[2].contains(['.', ',']) || value.abs() > LARGEST)
    {
        number = Some(value);
        text = format!("1{}", &found[3]);
    }
    let flags = Flags { crit: purpose == Purpose::Damage { crit: true }, ..Flags::default() };
    let labelled = with_labels(&text);
    let mut formula = match flags.parse(&labelled, &[]) {
        Ok(formula) if matches!(purpose, Purpose::Damage { .. }) => {
            text = labelled;
            formula
        }
        _ => formula::read(cx, &text, flags)?,
    };
    for part in formula.parts() {
        if let Some(comment) = part.typed_comment() {
            check_leftover(comment, purpose)?;
        }
    }
    // A saved attack holds its roll to hit as well as its damage.
    if formula.parts().len() > 1 && !text.contains(';') {
        formula.retain_parts(|part| !part.has_d20() && !part.has_target());
    }
    let is_one_roll = !formula.parts().is_empty()
        && !text.contains(';')
        && formula.parts().iter().all(|part| part.repeat() == 1 && !part.has_target());
    if !is_one_roll {
        return refuse(msg!("amount-not-one"));
    }
    Ok(Plan { text, formula, number, purpose })
}

/// `7 fire + 2d6 cold` becomes `7[fire] + 2d6[cold]`.
fn with_labels(text: &str) -> String {
    let label = |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(end), Some(word)) if DAMAGE_TYPES.find(word.as_str()).is_some() => {
            format!("{}[{}]", end.as_str(), word.as_str())
        }
        _ => found[0].to_owned(),
    };
    WORD_AFTER_TERM.replace_all(text, label).into_owned()
}

/// A stray word is probably a target or a mistyped type, and must not be passed over.
fn check_leftover(comment: &str, purpose: Purpose) -> Result<(), Message> {
    let is_damage = matches!(purpose, Purpose::Damage { .. });
    let mut words = telling_words(comment).filter(|word| is_damage || !means_healing(word));
    let Some(first) = words.next() else { return Ok(()) };
    if is_damage && vocabulary::named_type(comment).is_some() {
        return Ok(());
    }
    let word = status::quote(comment);
    Err(match DAMAGE_TYPES.nearest(first) {
        Some(kind) if is_damage && DAMAGE_TYPES.find(first).is_none() => {
            msg!("amount-near-type", word = word, kind = kind)
        }
        _ => msg!("amount-leftover", word = word),
    })
}

/// A result's total by label, none of it negative: what one label lacks is taken off the others.
pub fn shares(result: &dice::Outcome) -> Option<Vec<(Option<String>, f64)>> {
    let mut left = result.total().max(0);
    let shares = result.by_label()?.into_iter().map(|(label, amount)| {
        let share = amount.clamp(0, left);
        left -= share;
        (label, share as f64)
    });
    Some(shares.collect())
}

impl Plan {
    pub fn roll(&self, cx: &mut Context) -> Result<Amount, Stop> {
        let rolled =
            cx.roll(&self.formula).map_err(|error| formula::explain(&self.text, &error))?;
        let has_dice = self.formula.parts().iter().any(dice::Part::has_dice);
        let (mut value, mut hit, mut workings) = (0.0, Hit::default(), Text::default());
        for (index, (result, part)) in rolled.results().iter().zip(self.formula.parts()).enumerate()
        {
            if self.number.is_some() && (has_dice || result.total() != 1) {
                return refuse(msg!("amount-fraction"));
            }
            let scale = self.number.unwrap_or(1.0);
            value += scale * if has_dice { result.total() } else { result.raw_total() } as f64;
            hit.critical |= part.is_crit();
            if matches!(self.purpose, Purpose::Damage { .. }) {
                let unlabelled = part.comment().and_then(vocabulary::named_type);
                for (label, share) in shares(result).ok_or_else(|| msg!("amount-mixed-types"))? {
                    let kind =
                        label.as_deref().map(vocabulary::labelled_type).or(unlabelled.clone());
                    *hit.amounts.entry(kind).or_default() += scale * share;
                }
            }
            let working = Text::code(part.formula()).then(" ").then(roll::working(&rolled, index));
            workings.push_after("; ", working);
        }
        if value > LARGEST {
            return refuse(msg!("amount-too-large", most = LARGEST));
        }
        match self.purpose {
            Purpose::Damage { .. } if value < 0.0 => return refuse(msg!("amount-negative-damage")),
            Purpose::Gain if value < 0.0 => return refuse(msg!("amount-negative-gain")),
            _ => {}
        }
        // One label is plain from the formula itself.
        let is_plain = hit.amounts.len() == 1 && self.formula.to_string().contains('[');
        let shown = match status::typed_damage(&hit) {
            Some(types) if has_dice && !is_plain => workings.then(" · ").then(types),
            _ if has_dice => workings,
            Some(types) => types,
            None => status::points(value.max(-LARGEST)).into(),
        };
        Ok(Amount { value, hit, shown, has_dice, secret: self.formula.is_secret() })
    }
}
