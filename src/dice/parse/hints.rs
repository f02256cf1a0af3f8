//! Builds the spellings that an error offers, from what was typed.
//!
//! They need not be valid here: `offers` drops those that do not parse.

use std::ops::Range;

use super::Parser;
use super::cursor::Cursor;
use super::modifiers::{Name, numbered_modifiers};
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
        if self.cursor.in_backticks { respelt.replace('`', "") } else { respelt }.trim().to_owned()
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

    /// `p 1d20`, `stealth d20+5`, `adv`.
    fn unknown_start(&self, start: Cursor) -> Error {
        let mut roll = start;
        let mut in_word = false;
        while !roll.ends_part() && (in_word || !roll.sees_dice()) {
            in_word = roll.sees(char::is_alphanumeric);
            roll.bump();
        }
        let words = self.slice(start.at()..roll.at()).trim_end_matches([' ', ',', ':', '#']);
        let span = start.at()..start.at() + words.len();
        let first = words.split_whitespace().next().unwrap_or_default();
        let is_private = |word: &str| {
            let word = word.trim_start_matches(['/', '!']);
            // `s#2d20` is a secret roll in some rollers.
            word.eq_ignore_ascii_case("s") || meaning(word) == Some(Meaning::Private)
        };
        let private = words.split([' ', '#']).any(is_private);
        let private = private && !roll.ends_part();
        let error = if private { Cause::NotSecret } else { Cause::UnknownStart }.at(span.clone());
        if roll.ends_part() {
            let d20 = roll_type(first).is_some();
            return if d20 {
                error.suggest(self.respell(span.start..span.start, "d20 "))
            } else {
                error
            };
        }
        let rest = self.slice(roll.at()..roll.past(|c| !matches!(c, ';' | '#')).at());
        let formula = rest.split_once(" ! ").map_or(rest, |(formula, _)| formula).trim_end();
        let times = words.rsplit([' ', '#']).next().map(|last| last.trim_end_matches('x'));
        let times = times.filter(|times| private && times.parse::<u32>().is_ok());
        let times = times.map(|times| format!("{times}x ")).unwrap_or_default();
        let moved = [&*times, formula, " ", if private { "secret" } else { words }].concat();
        error.suggest(self.respell(span.start..roll.at() + formula.len(), &moved))
    }

    /// Something like notation stands at `here`, after the arithmetic that stopped at `end`.
    pub(super) fn leftover(&self, here: Cursor, end: usize) -> Error {
        let word_end = here.next().past(|c| !c.is_whitespace() && !matches!(c, ';' | '#')).at();
        let span = here.at()..word_end;
        let gap = end..here.at();
        let adjacent = self.slice(gap.clone()).trim().is_empty();
        let error = Cause::Leftover.at(span.clone());
        let mut name_end = here;
        let name = Name::read(&mut name_end);
        let mut after_number = here;
        let number = if here.sees_dice() { None } else { after_number.digits() };
        let lacks_number = self.slice(0..end).ends_with(|c: char| c.is_alphabetic() || c == '!');
        let follows_fate = self.slice(0..end).to_lowercase().ends_with("df");
        if adjacent && here.peek() == Some('(') && lacks_number && !follows_fate {
            self.formula_as_number(end, "", here)
        } else if adjacent && name.is_some() && name_end.peek() == Some('(') {
            self.formula_as_number(end, self.slice(here.at()..name_end.at()), name_end)
        } else if number.is_some() && lacks_number {
            error.suggest(self.respell(gap, "")).suggest(self.moved_to(end, "+", span))
        } else if let Some(count) = number
            && after_number.peek() == Some('x')
        {
            error.suggest(self.spliced(self.part_start, &format!("{count}x "), span))
        } else if self.slice(span.clone()).eq_ignore_ascii_case("d1") {
            // `d1` means "drop one" far more often than a one-sided die.
            self.stray_modifier(span, end)
        } else if here.sees_dice() || here.sees_digit() {
            // `1d20 + 2 d6`
            let before_number = self.slice(0..end).trim_end_matches(|c: char| c.is_ascii_digit());
            if here.sees_die() && adjacent && before_number.trim_end().ends_with(['+', '-']) {
                return error
                    .suggest(self.respell(gap.clone(), ""))
                    .suggest(self.respell(gap, " + "));
            }
            let added = self.moved_to(end, "+", span);
            let split = self.slice(0..here.at()).trim_end_matches(SEPARATORS).len()..here.at();
            let error = error.suggest(added);
            if here.sees_dice() { error.suggest(self.respell(split, "; ")) } else { error }
        } else if here.peek() == Some('x') && !here.next().sees(char::is_alphabetic) {
            self.times(here, end, error)
        } else if let Some(modifiers) = numbered_modifiers(here) {
            self.stray_modifier(here.at()..modifiers.at(), end)
        } else if here.sees_comparison() {
            match self.as_target(here, end) {
                Some(target) => error.suggest(target),
                None if word_end == here.next().at() => error.suggest(self.spliced(end, "", span)),
                None => error,
            }
        } else if let Some(counted) = self.slice(span.clone()).strip_suffix("ds") {
            // Dice Maiden's `t15ds` counts each success twice.
            error.suggest(self.spliced(end, &format!("{counted}*2"), span))
        } else if here.peek() == Some('p') && gap.is_empty() && word_end == here.next().at() {
            error.suggest(self.respell(span, "!p"))
        } else if name.is_some() && adjacent {
            let number = name_end.past_spaces();
            let resume = if number.sees_digit() { number.at() } else { name_end.at() };
            let name = self.slice(here.at()..name_end.at());
            let dice = if number.sees_digit() { None } else { self.end_of_last_dice(end) };
            error.suggest(self.spliced(dice.unwrap_or(end), name, here.at()..resume))
        } else if here.peek() == Some('(') && adjacent {
            error.suggest(self.respell(gap, "*"))
        } else if here.sees(|c| matches!(c, '+' | '-' | '*' | '/')) {
            let operand = here.next().past_spaces().token().end;
            error.suggest(self.moved_to(end, "", here.at()..operand.max(word_end)))
        } else if here.sees(char::is_alphabetic) && gap.is_empty() {
            self.unknown_modifier(here)
        } else if self.slice(span.clone()).contains(char::is_alphanumeric) {
            error
        } else {
            error.suggest(self.spliced(end, "", span))
        }
    }

    /// A modifier has the formula at `open` in place of its number, as in `kh(1+1)`. The offer
    /// puts `name` and that formula's value at `end`.
    fn formula_as_number(&self, end: usize, name: &str, open: Cursor<'t>) -> Error {
        let mut inner = Self { cursor: open.next(), ..Self::new(open.text(), &[]) };
        let value = inner.expression().ok().and_then(|expr| expr.constant());
        let mut close = inner.cursor.past_spaces();
        let is_closed = close.eat(')');
        let error = Cause::NeedsNumber.at(open.at()..close.at());
        match value {
            Some(value @ 1..) if is_closed => {
                error.suggest(self.respell(end..close.at(), &format!("{name}{value}")))
            }
            _ => error,
        }
    }

    /// An `x` multiplies on paper, repeats here, and explodes in Foundry.
    fn times(&self, x: Cursor, end: usize, error: Error) -> Error {
        let number = x.next().past_spaces();
        if !number.sees_roll() {
            return error.suggest(self.respell(end..x.next().at(), "!"));
        }
        let times = self.slice(number.token());
        let repeated =
            self.spliced(self.part_start, &format!("{times}x "), x.at()..number.token().end);
        error.suggest(self.respell(end..number.at(), "*")).suggest(repeated)
    }

    fn unknown_modifier(&self, here: Cursor) -> Error {
        let letters = here.at()..here.past(char::is_alphabetic).at();
        let error = Cause::UnknownModifier.at(here.token());
        let short = letters.len() <= 2;
        let numbered = letters.end < here.token().end;
        let guesses: &[&str] = match here.peek() {
            Some('k') if short => &["kh", "kl"],
            Some('d' | 'p') if short => &["dl", "dh"],
            Some('r') if short => &["ro", "rr"],
            Some('x' | 'e') if short => &["!"],
            // `2w6` and `2к6` are dice in other languages.
            _ if short && numbered && self.end_of_last_dice(here.at()).is_none() => &["d"],
            Some('h' | 'b') if short => &["kh"],
            Some('l' | 'w') if short => &["kl"],
            _ if numbered => &[],
            _ => return error.suggest(self.respell(here.at()..here.at(), " ")),
        };
        guesses
            .iter()
            .fold(error, |error, guess| error.suggest(self.respell(letters.clone(), guess)))
    }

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
