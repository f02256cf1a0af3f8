//! Errors for notation that stands after the arithmetic has ended, as the `d4` of `d20+5 d4` does.

use std::ops::Range;

use super::Parser;
use super::cursor::Cursor;
use super::hints::SEPARATORS;
use super::modifiers::{Name, numbered_modifiers};
use crate::dice::error::{Cause, Error};

/// A word that looks like notation, but is not part of the formula.
#[derive(Clone, Copy)]
struct Stray<'t> {
    start: Cursor<'t>,
    word_end: usize,
    /// Where the arithmetic before it ended.
    formula_end: usize,
    /// Whether only spaces stand between the arithmetic and the word.
    is_adjacent: bool,
}

impl Stray<'_> {
    fn span(self) -> Range<usize> {
        self.start.at()..self.word_end
    }

    fn gap(self) -> Range<usize> {
        self.formula_end..self.start.at()
    }

    fn is_one_character(self) -> bool {
        self.word_end == self.start.next().at()
    }

    fn error(self) -> Error {
        Cause::Leftover.at(self.span())
    }
}

impl<'t> Parser<'t> {
    /// Something like notation stands at `here`, after the arithmetic that stopped at `end`.
    pub(super) fn leftover(&self, here: Cursor<'t>, end: usize) -> Error {
        let stray = Stray {
            start: here,
            word_end: here.next().past(|c| !c.is_whitespace() && !matches!(c, ';' | '#')).at(),
            formula_end: end,
            is_adjacent: self.slice(end..here.at()).trim().is_empty(),
        };
        if let Some(error) = self.stray_brackets(stray) {
            error
        } else if here.sees_dice() {
            self.stray_dice(stray)
        } else if here.sees_digit() {
            self.stray_number(stray)
        } else if here.peek() == Some('x') && !here.next().sees(char::is_alphabetic) {
            self.times(here, end, stray.error())
        } else if let Some(modifiers) = numbered_modifiers(here) {
            self.stray_modifier(here.at()..modifiers.at(), end)
        } else if here.sees_comparison() {
            self.stray_comparison(stray)
        } else {
            self.stray_word(stray)
        }
    }

    /// Whether the arithmetic ends in a modifier that has no number.
    fn lacks_number(&self, end: usize) -> bool {
        self.slice(0..end).ends_with(|c: char| c.is_alphabetic() || c == '!')
    }

    /// Brackets in place of a modifier's number: `4d6kh(1+1)`, `4d6 kh(1+1)`.
    fn stray_brackets(&self, stray: Stray<'t>) -> Option<Error> {
        let Stray { start, formula_end: end, .. } = stray;
        if !stray.is_adjacent {
            return None;
        }
        let follows_fate = self.slice(0..end).to_lowercase().ends_with("df");
        if start.peek() == Some('(') && self.lacks_number(end) && !follows_fate {
            return Some(self.formula_as_number(end, "", start));
        }
        let mut name_end = start;
        Name::read(&mut name_end)?;
        if name_end.peek() != Some('(') {
            return None;
        }
        Some(self.formula_as_number(end, self.slice(start.at()..name_end.at()), name_end))
    }

    fn stray_dice(&self, stray: Stray) -> Error {
        let Stray { start, formula_end: end, .. } = stray;
        // `d1` means "drop one" far more often than a one-sided die.
        if self.slice(stray.span()).eq_ignore_ascii_case("d1") {
            return self.stray_modifier(stray.span(), end);
        }
        // In `1d20 + 2 d6`, the 2 may be the count of the dice.
        let before_number = self.slice(0..end).trim_end_matches(|c: char| c.is_ascii_digit());
        if start.sees_die() && stray.is_adjacent && before_number.trim_end().ends_with(['+', '-']) {
            let joined = self.respell(stray.gap(), "");
            return stray.error().suggest(joined).suggest(self.respell(stray.gap(), " + "));
        }
        let added = self.moved_to(end, "+", stray.span());
        let separators = self.slice(0..start.at()).trim_end_matches(SEPARATORS).len()..start.at();
        stray.error().suggest(added).suggest(self.respell(separators, "; "))
    }

    fn stray_number(&self, stray: Stray) -> Error {
        let added = self.moved_to(stray.formula_end, "+", stray.span());
        if self.lacks_number(stray.formula_end) {
            return stray.error().suggest(self.respell(stray.gap(), "")).suggest(added);
        }
        let mut after = stray.start;
        if let Some(count) = after.digits()
            && after.peek() == Some('x')
        {
            let repeated = self.spliced(self.part_start, &format!("{count}x "), stray.span());
            return stray.error().suggest(repeated);
        }
        stray.error().suggest(added)
    }

    fn stray_comparison(&self, stray: Stray) -> Error {
        match self.as_target(stray.start, stray.formula_end) {
            Some(target) => stray.error().suggest(target),
            None if stray.is_one_character() => stray.error().suggest(self.without(stray)),
            None => stray.error(),
        }
    }

    /// Anything that opens with neither dice, a number nor a comparison.
    fn stray_word(&self, stray: Stray) -> Error {
        let Stray { start, formula_end: end, .. } = stray;
        let word = self.slice(stray.span());
        let mut name_end = start;
        let spelling = if let Some(counted) = word.strip_suffix("ds") {
            // Dice Maiden's `t15ds` counts each success twice.
            self.spliced(end, &format!("{counted}*2"), stray.span())
        } else if start.peek() == Some('p') && stray.gap().is_empty() && stray.is_one_character() {
            self.respell(stray.span(), "!p")
        } else if stray.is_adjacent && Name::read(&mut name_end).is_some() {
            self.with_modifier_attached(stray, name_end)
        } else if stray.is_adjacent && start.peek() == Some('(') {
            self.respell(stray.gap(), "*")
        } else if start.sees(|c| matches!(c, '+' | '-' | '*' | '/')) {
            let operand_end = start.next().past_spaces().token().end;
            self.moved_to(end, "", start.at()..operand_end.max(stray.word_end))
        } else if start.sees(char::is_alphabetic) && stray.gap().is_empty() {
            return self.unknown_modifier(start);
        } else if word.contains(char::is_alphanumeric) {
            return stray.error();
        } else {
            self.without(stray)
        };
        stray.error().suggest(spelling)
    }

    /// The formula with no space before the modifier whose name ends at `name_end`, nor after it.
    fn with_modifier_attached(&self, stray: Stray, name_end: Cursor) -> String {
        let Stray { start, formula_end: end, .. } = stray;
        let name = self.slice(start.at()..name_end.at());
        let number = name_end.past_spaces();
        if number.sees_digit() {
            return self.spliced(end, name, start.at()..number.at());
        }
        self.spliced(self.end_of_last_dice(end).unwrap_or(end), name, start.at()..name_end.at())
    }

    /// The formula without the stray word.
    fn without(&self, stray: Stray) -> String {
        self.spliced(stray.formula_end, "", stray.span())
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
        error.suggest_any(guesses.iter().map(|guess| self.respell(letters.clone(), guess)))
    }
}
