//! Builds the spellings that an error offers, from what was typed.
//!
//! They need not be valid here: `offers` drops those that do not parse.

use std::ops::Range;

use super::Parser;
use super::cursor::Cursor;
use super::words::{Meaning, meaning, roll_type};
use crate::dice::error::{Cause, Error};

/// What people put between a formula and the words around it.
pub(super) const SEPARATORS: [char; 3] = [' ', ',', ':'];

impl<'t> Parser<'t> {
    /// A span that ends before it starts is empty.
    pub(super) fn slice(&self, span: Range<usize>) -> &'t str {
        self.cursor.text().get(span).unwrap_or_default()
    }

    pub(super) fn cursor_at(&self, at: usize) -> Cursor<'t> {
        let mut cursor = self.cursor;
        cursor.move_to(at);
        cursor
    }

    /// The whole formula, with `span` replaced.
    pub(super) fn respell(&self, span: Range<usize>, replacement: &str) -> String {
        let after = self.slice(span.end..self.cursor.text().len());
        let respelt = [self.slice(self.start..span.start), replacement, after].concat();
        let respelt = if self.cursor.in_backticks { respelt.replace('`', "") } else { respelt };
        respelt.trim().to_owned()
    }

    /// The whole formula, with `inserted` put `at` a place, and the later span `removed` taken out.
    pub(super) fn spliced(&self, at: usize, inserted: &str, removed: Range<usize>) -> String {
        let between = self.slice(at..removed.start).trim_end_matches(SEPARATORS);
        self.respell(at..removed.end, &[inserted, between].concat())
    }

    /// The whole formula, with `span` moved back to `at`, after `gap`.
    pub(super) fn moved_to(&self, at: usize, gap: &str, span: Range<usize>) -> String {
        self.spliced(at, &[gap, self.slice(span.clone())].concat(), span)
    }

    pub(super) fn missing_sides(&self, start: Cursor, after_d: Cursor) -> Error {
        let error = Cause::NeedsSides.at(start.at()..after_d.at());
        let next = after_d.past_spaces();
        if next.sees_digit() {
            error.suggest(self.respell(after_d.at()..next.at(), ""))
        } else if after_d.sees(char::is_alphabetic) {
            let d = start.past(|c| c != 'd').at();
            Cause::Leftover.at(d..after_d.token().end).suggest(self.respell(d..d, " "))
        } else {
            error.suggest(self.respell(after_d.at()..after_d.at(), "6"))
        }
    }

    /// There is no value at the cursor, where one must be.
    pub(super) fn missing_value(&self) -> Error {
        let here = self.cursor;
        let before = self.slice(0..here.at());
        let is_operator = |c| Cursor::new(&String::from(c), 0).sees(|c| "+-*/%".contains(c));
        let end = before.trim_end_matches(|c: char| c.is_whitespace() || is_operator(c)).len();
        let operator = self.cursor_at(end).past_spaces().at()..before.trim_end().len();
        if here.peek() == Some('.') && here.next().sees_digit() {
            Cause::Fraction.at(here.at()..here.next().token().end)
        } else if here.ends_part() && !operator.is_empty() {
            Cause::NeedsValue.at(operator).suggest(self.respell(end..here.at(), ""))
        } else if here.sees(char::is_alphabetic) {
            let error = Cause::UnknownWord.at(here.token());
            let word = self.slice(here.token());
            let after_dash =
                operator.start > end && self.cursor_at(operator.start).peek() != Some('+');
            if self.slice(operator) == "-" && matches!(word, "L" | "l" | "H" | "h") {
                // `4d6-L` is how some rulebooks drop the lowest.
                let drop = format!("d{}1", word.to_lowercase());
                error.suggest(self.respell(end..here.token().end, &drop))
            } else if meaning(word).is_some_and(Meaning::is_keyword) {
                error.suggest(self.respell(end..here.at(), " "))
            } else if after_dash && word.len() > 1 {
                error.suggest(self.respell(end..here.at(), " # "))
            } else {
                error
            }
        } else {
            Cause::NeedsValue.at(here.token())
        }
    }

    pub(super) fn unclosed(&self, open: Cursor, close: char) -> Error {
        let here = self.cursor;
        let end = self.slice(0..here.at()).trim_end().len();
        if here.past(|c| c != close && c != ';').peek() == Some(close) {
            Cause::InsideBrackets.at(here.token())
        } else {
            Cause::Unclosed.at(open.token()).suggest(self.respell(end..end, &close.to_string()))
        }
    }

    /// Replaces `error` if the real fault is that the part opens with no roll or saved name.
    pub(super) fn blame_start(&self, start: Cursor, error: Error) -> Error {
        let got_further = if start.peek() == Some('d') {
            start.next().past_spaces().sees_digit()
        } else {
            start.sees(|c| matches!(c, '(' | '{' | '-')) && error.cause() != Cause::UnknownWord
        };
        if got_further || start.sees_roll() || start.ends_part() {
            return error;
        }
        self.nearest_name(start).into_iter().fold(self.unknown_start(start), Error::suggest_first)
    }

    /// The part opens with words where its dice should be: `p 1d20`, `stealth d20+5`, `adv`.
    fn unknown_start(&self, start: Cursor) -> Error {
        let roll = first_dice(start);
        let words = self.slice(start.at()..roll.at()).trim_end_matches([' ', ',', ':', '#']);
        let span = start.at()..start.at() + words.len();
        if roll.ends_part() {
            let error = Cause::UnknownStart.at(span.clone());
            let first = words.split_whitespace().next().unwrap_or_default();
            if roll_type(first).is_none() {
                return error;
            }
            return error.suggest(self.respell(span.start..span.start, "d20 "));
        }
        let rest = self.slice(roll.at()..roll.past(|c| !matches!(c, ';' | '#')).at());
        let formula = rest.split_once(" ! ").map_or(rest, |(formula, _)| formula).trim_end();
        let typed = span.start..roll.at() + formula.len();
        if !words.split([' ', '#']).any(asks_for_privacy) {
            let moved = format!("{formula} {words}");
            return Cause::UnknownStart.at(span).suggest(self.respell(typed, &moved));
        }
        // `p 3 1d20` is three private rolls in some rollers.
        let times = words.rsplit([' ', '#']).next().unwrap_or_default().trim_end_matches('x');
        let secret = match times.parse::<u32>() {
            Ok(_) => format!("{times}x {formula} secret"),
            Err(_) => format!("{formula} secret"),
        };
        Cause::NotSecret.at(span).suggest(self.respell(typed, &secret))
    }

    /// Where the last dice term of this part ends, of those that start before `before`.
    pub(super) fn end_of_last_dice(&self, before: usize) -> Option<usize> {
        let mut cursor = self.cursor_at(self.part_start);
        let mut end = None;
        while cursor.at() < before {
            if cursor.sees_die() {
                cursor = cursor.next().next().past(|c| c.is_alphanumeric() || "!<>=".contains(c));
                end = Some(cursor.at().min(before));
            } else {
                cursor.bump();
            }
        }
        end
    }
}

/// The first word of the part that opens as dice, or else the end of the part.
fn first_dice(mut cursor: Cursor) -> Cursor {
    let mut in_word = false;
    while !cursor.ends_part() && (in_word || !cursor.sees_dice()) {
        in_word = cursor.sees(char::is_alphanumeric);
        cursor.bump();
    }
    cursor
}

fn asks_for_privacy(word: &str) -> bool {
    let word = word.trim_start_matches(['/', '!']);
    // `s#2d20` is a secret roll in some rollers.
    word.eq_ignore_ascii_case("s") || meaning(word) == Some(Meaning::Private)
}
