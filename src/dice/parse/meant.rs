//! Offers for notation from other rollers, and for rules written in words.

use std::ops::Range;

use super::Parser;
use super::cursor::Cursor;
use super::tail::{Item, ItemKind};
use super::words::{Meaning, Operand, Operation};
use crate::dice::ast::{Condition, Expr};
use crate::dice::error::{Cause, Error};
use crate::dice::offer::Offer;
use crate::dice::{Formula, ScriptedDice};

impl Parser<'_> {
    /// `+d20` and `-d20` are advantage and disadvantage in Dice Maiden.
    pub(super) fn signed_start(&self, cause: Cause, sign: Cursor, keyword: &str) -> Error {
        let value = sign.next().past_spaces();
        let mut end = value.past(|c| !c.is_whitespace() && c != ';');
        while end.past_spaces().sees(|c| matches!(c, '+' | '-')) && end.past_spaces().sees_roll() {
            end = end.past_spaces().next().past_spaces().past(|c| !c.is_whitespace() && c != ';');
        }
        let typed = self.slice(value.at()..end.at()).replace(' ', "");
        let meant = |text: String| self.respell(sign.at()..end.at(), &text);
        let error = cause.at(sign.at()..value.token().end);
        let percentile = ["d%", "1d%", "d100", "1d100"].contains(&&*typed.to_lowercase());
        let error = if percentile {
            // Most games with a d100 roll under, where the lower is the better.
            error
                .offer(Offer::named("offer-keep-lower", meant(format!("{typed} dis"))))
                .offer(Offer::named("offer-keep-higher", meant(format!("{typed} adv"))))
        } else if value.sees_dice() {
            error.suggest(meant(format!("{typed} {keyword}")))
        } else {
            let then = if end.past_spaces().sees_dice() { ";" } else { "" };
            error.suggest(meant(format!("d20+{typed}{then}")))
        };
        error.suggest(self.respell(sign.at()..value.at(), ""))
    }

    /// The formula with a loosely written target, such as `=<40` or `>= 10+2`, put right. The target
    /// starts at `here`, and the arithmetic before it ended at `end`.
    pub(super) fn as_target(&self, here: Cursor, end: usize) -> Option<String> {
        let number = here.past(|c| c.is_alphabetic() || "<>=≤≥ ".contains(c));
        let after = number.past(|c| c.is_ascii_digit() || "+-*/() ".contains(c));
        let sum = self.slice(number.at()..after.at()).trim_end();
        if after.at() == number.at() + sum.len() && after.sees(|c| c != ';') {
            return None;
        }
        let formula: Formula = sum.parse().ok()?;
        let total = formula.roll(&mut ScriptedDice::new([])).ok()?.results()[0].raw_total();
        let signs = self.slice(here.at()..number.at()).trim_start_matches(char::is_alphabetic);
        let signs = match signs.trim() {
            "=<" => "<=",
            "" | "=>" => ">=",
            "==" => "=",
            signs => signs,
        };
        let condition = Cursor::new(&format!("{signs}{total}"), 0).comparison().ok()??;
        let after_pool = self.part_so_far_is(end, |expr| expr.could_count(condition));
        let start = self.slice(0..here.at()).trim_end().len();
        Some(self.respell(start..number.at() + sum.len(), &condition.as_target(after_pool)))
    }

    /// Whether the text of this part up to `end` is a formula that passes `test`.
    fn part_so_far_is(&self, end: usize, test: impl Fn(&Expr) -> bool) -> bool {
        let formula = self.slice(self.part_start..end).parse::<Formula>();
        formula.is_ok_and(|formula| formula.parts.iter().any(|part| test(&part.expr)))
    }

    /// A modifier at `span` that is cut off from its dice, after the arithmetic that ended at `end`.
    pub(super) fn stray_modifier(&self, span: Range<usize>, end: usize) -> Error {
        let mut error = Cause::StrayModifier.at(span.clone());
        let mut after = self.cursor_at(span.start);
        let name = after.letters();
        let number = after.number().ok().flatten();
        let number = if after.at() == span.end { number } else { None };
        let spelt = match (name.as_bytes(), number) {
            (b"d", Some(count)) => format!("dl{count}"),
            _ => self.slice(span.clone()).to_owned(),
        };
        let target = match name.as_bytes() {
            b"t" => number.map(Condition::AtLeast),
            b"tl" => number.map(Condition::AtMost),
            _ => None,
        };
        if let Some(target) = target {
            error = error.suggest(self.spliced(end, &target.as_target(false), span.clone()));
        }
        let Some(dice) = self.end_of_last_dice(end) else { return error };
        let is_pool = |expr: &Expr| expr.any_dice(&|dice| dice.is_pool());
        if target.is_none() || self.part_so_far_is(dice, is_pool) {
            error = error.suggest(self.spliced(dice, &spelt, span));
        }
        error
    }

    /// `drop the lowest`, `keep 3`, `reroll ones` or `plus 5`, if `word` opens one.
    pub(super) fn spelled_out(&self, end: usize, word: &Item, rest: &[Item]) -> Option<Error> {
        let ItemKind::Word(Some(Meaning::Operation(operation))) = word.kind else { return None };
        let mut operand = None;
        let mut number = None;
        let mut last = None;
        for (index, next) in rest.iter().take(3).enumerate() {
            let adjacent = index == 0 || last == Some(rest[index - 1].span.end);
            match next.kind {
                ItemKind::Word(Some(Meaning::Operand(found))) if index < 2 || adjacent => {
                    operand = Some(found);
                }
                _ if adjacent && self.cursor_at(next.span.start).sees_digit() => {
                    number = Some(self.slice(next.span.clone()));
                }
                _ => continue,
            }
            last = Some(next.span.end);
        }
        let span = word.span.start..last?;
        let Some(notation) = notation_for(operation, operand, number) else {
            return Some(Cause::SpelledOut.at(span));
        };
        let on_dice = notation.starts_with(char::is_alphabetic);
        let at = if on_dice { self.end_of_last_dice(end).unwrap_or(end) } else { end };
        Some(Cause::SpelledOut.at(span.clone()).suggest(self.spliced(at, &notation, span)))
    }

    /// `3d6r!=5`: the modifier at `name` has no number, and `!=` follows it.
    pub(super) fn not_equal(&self, name: Range<usize>, lowest: i64, highest: i64) -> Error {
        let mut after = self.cursor_at(name.end).next().next();
        let face = after.number().ok().flatten().unwrap_or_default();
        let span = name.start..after.at();
        let reroll = match self.slice(name) {
            "r" | "R" => "ro",
            other => other,
        };
        let both = self.respell(span.clone(), &format!("{reroll}{lowest}!{face}"));
        let error = Cause::NotEqual.at(span.clone()).offer(Offer::named("offer-two-rules", both));
        let others = match face {
            _ if face == lowest => format!("{reroll}>{face}"),
            _ if face == highest => format!("{reroll}<{face}"),
            _ => return error,
        };
        error.offer(Offer::named("offer-other-faces", self.respell(span, &others)))
    }
}

/// How the notation writes an operation, if the words leave no doubt about it.
fn notation_for(
    operation: Operation,
    operand: Option<Operand>,
    number: Option<&str>,
) -> Option<String> {
    let name = match (operation, operand, number) {
        (Operation::Keep, Some(Operand::Lowest), _) => "kl",
        (Operation::Keep, ..) => "kh",
        (Operation::Drop, Some(Operand::Highest), _) => "dh",
        (Operation::Drop, Some(Operand::Lowest), _) | (Operation::Drop, None, Some(_)) => "dl",
        (Operation::Reroll, Some(Operand::Ones), None) => "ro",
        // `reroll 2s`
        (Operation::Reroll, None, Some(face)) => {
            return Some(format!("ro{}", face.trim_end_matches('s')));
        }
        (Operation::Plus, None, Some(_)) => "+",
        (Operation::Minus, None, Some(_)) => "-",
        (Operation::Times, None, Some(_)) => "*",
        _ => return None,
    };
    Some(format!("{name}{}", number.unwrap_or("1")))
}
