//! Formulas to offer in place of what was typed.

use super::ast::{Count, Dice, Expr, Modifier, Operator, Part, Selection, Sides};
use super::parse::{Meaning, meaning};
use super::{Formula, RollType};
use crate::i18n::{Message, Text, msg};

/// What may have been meant. The parser accepts it, with the options and saved rolls of the text
/// that it replaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Offer {
    /// The whole text to use instead.
    pub formula: String,
    name: Option<&'static str>,
}

impl Offer {
    pub fn new(formula: impl Into<String>) -> Self {
        Self { formula: formula.into(), name: None }
    }

    /// `key` is a message without variables.
    pub(super) fn named(key: &'static str, formula: impl Into<String>) -> Self {
        Self { formula: formula.into(), name: Some(key) }
    }

    /// A few words for a button, where the formula alone would not tell the offers apart.
    pub fn name(&self) -> Option<Message> {
        self.name.map(Message::new)
    }

    /// "Try `a` or `b`.", for the first two.
    pub fn advice(offers: &[Self]) -> Option<Message> {
        let shown = |offer: &Self| {
            let name = offer.name().map(|name| Text::from(" (").then(name).then(")"));
            Text::code(offer.formula.clone()).then(name)
        };
        match offers {
            [] => None,
            [only] => Some(msg!("dice-try", only = shown(only))),
            [first, second, ..] => {
                Some(msg!("dice-try-either", first = shown(first), second = shown(second)))
            }
        }
    }
}

/// A longer comment is prose, whatever words it holds.
const MAX_RULE_WORDS: usize = 3;

impl Formula {
    /// Other readings of text that was accepted: where ours may surprise (`2d6>=5`, `d66`,
    /// `sword+3d6`), or a comment may have been meant as a rule (`6d6 half`, `4d6#4`). Mostly none.
    pub(crate) fn offers(&self) -> Vec<Offer> {
        let mut offers = self.notes.offers.clone();
        for reading in [as_digits, as_repeat, as_rule] {
            let Some(other) = self.read_as(reading) else { continue };
            let text = other.to_string();
            if text.parse::<Self>().is_ok() {
                offers.push(Offer::new(text));
            }
        }
        offers
    }

    /// The formula with each part that has this other reading replaced. `None` if no part has.
    fn read_as(&self, reading: fn(&Part) -> Option<Part>) -> Option<Self> {
        let mut changed = None;
        for (index, part) in self.parts.iter().enumerate() {
            if let Some(other) = reading(part) {
                changed.get_or_insert_with(|| self.clone()).parts[index] = other;
            }
        }
        changed
    }
}

/// `d66` is a tens die and a units die in many games.
fn as_digits(part: &Part) -> Option<Part> {
    let Expr::Dice(Dice { count: Count::Fixed(1), sides: Sides::Numbered(sides), .. }) = part.expr
    else {
        return None;
    };
    let digits = match sides {
        44 => "d4*10+d4",
        66 => "d6*10+d6",
        88 => "d8*10+d8",
        666 => "d6*100+d6*10+d6",
        _ => return None,
    };
    let expr = digits.parse::<Formula>().ok()?.parts.pop()?.expr;
    Some(Part { expr, ..part.clone() })
}

/// `4d6#4` is four rolls in some rollers.
fn as_repeat(part: &Part) -> Option<Part> {
    let repeat = part.typed_comment()?.parse().ok().filter(|times| *times > 1)?;
    (part.repeat == 1).then(|| Part { repeat, comment: Default::default(), ..part.clone() })
}

/// `6d6 half` may ask for half of the roll.
fn as_rule(part: &Part) -> Option<Part> {
    let mut words: Vec<_> = part.typed_comment()?.split_whitespace().collect();
    if words.len() > MAX_RULE_WORDS || !part.expr.has_dice() {
        return None;
    }
    let is_rule = |word| matches!(word, Meaning::Half | Meaning::Double | Meaning::BestOfThree);
    let place = words.iter().position(|word| meaning(word).is_some_and(is_rule))?;
    let rule = meaning(words.remove(place))?;
    let mut other = part.clone();
    other.comment.text = words.join(" ");
    match rule {
        Meaning::BestOfThree => {
            let lone = other.expr.lone_d20()?;
            lone.count = Count::Fixed(3);
            lone.has_second_roll = false;
            lone.modifiers.push(Modifier::Select(Selection::KeepHighest(1)));
            other.mode = RollType::Normal;
        }
        // `d20+5 half cover` does not ask to halve the roll.
        _ if part.has_d20() => return None,
        Meaning::Half => other.expr.extend(Operator::Divide, Expr::Number(2)),
        _ => other.expr.extend(Operator::Multiply, Expr::Number(2)),
    }
    Some(other)
}
