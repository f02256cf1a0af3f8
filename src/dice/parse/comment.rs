//! Tells prose from notation, so that nothing meant to count is lost in a comment.

use std::ops::Range;

use super::Parser;
use super::cursor::Cursor;
use super::expr::opens_emphasis;
use super::hints::SEPARATORS;
use super::modifiers::{Name, numbered_modifiers};
use super::tail::{Item, ItemKind, Tail, span_of};
use super::words::{Meaning, meaning, misspelt, roll_type};
use crate::dice::ast::Expr;
use crate::dice::error::{Cause, Error};

/// Ordinals and units, which follow a number in prose: `2nd`, `30ft`.
const AFTER_NUMBERS: &[&str] = &[
    "st", "nd", "rd", "th", "e", "er", "re", "eme", "ft", "feet", "foot", "m", "km", "lb", "lbs",
    "kg", "s", "min", "h", "am", "pm", "hp", "pv", "xp", "cp", "sp", "gp", "pp", "po",
];

impl Parser<'_> {
    /// Refuses what is stuck to the end of the arithmetic, unless it is plainly not part of it.
    pub(super) fn check_touching(&self, expr: &Expr) -> Result<(), Error> {
        let here = self.cursor;
        let word = here.token();
        if here.sees(|c| c == ',') && here.next().sees_digit() && !here.next().sees_dice() {
            return Err(Cause::Fraction.at(word.start..here.next().token().end));
        }
        let prose = match here.peek() {
            _ if here.sees_space() || self.sees_keyword() => true,
            // Korean and Japanese need no space before a word.
            Some(c) if c.is_alphabetic() && !c.is_ascii() => {
                expr.has_dice() && self.slice(word.clone()).chars().all(char::is_alphabetic)
            }
            Some(c) if c.is_alphanumeric() || c == '!' => false,
            _ => !here.next().sees_digit() || here.sees(|c| c == '#' || c == ','),
        };
        if prose { Ok(()) } else { Err(self.leftover(here, here.at())) }
    }

    /// Refuses a comment that holds notation, or a keyword that could be read in two ways.
    pub(super) fn check_comment(&self, tail: &Tail, expr: &Expr) -> Result<(), Error> {
        self.check_denials(tail)?;
        let words = tail.words();
        let Some(span) = span_of(words) else { return Ok(()) };
        let first = self.cursor_at(span.start);
        if opens_as_notation(first, words) {
            let error = self.leftover(first, tail.start);
            // A bare number may be prose, as in `3 goblins`. Anything else is notation.
            let is_number = first.past(|c| c.is_ascii_digit()).at() == words[0].span.end;
            return Err(if is_number { error.suggest(self.as_comment(tail)) } else { error });
        }
        // `2 4cod` repeats another roller's roll, and is not the number 2.
        if matches!(expr, Expr::Number(_)) && is_shorthand_roll(first) {
            return Err(Cause::UnknownRoll.at(words[0].span.clone()));
        }
        let near_keyword = match words {
            [only] if only.means(Meaning::Private) => Some((Cause::NotSecret, "secret")),
            [only] if only.means(Meaning::NearCrit) => Some((Cause::Misspelt, "crit")),
            _ => None,
        };
        if let Some((cause, keyword)) = near_keyword {
            let error = cause.at(span.clone()).suggest(self.respell(span, keyword));
            return Err(self.or_as_comment(error, tail));
        }
        for (index, word) in words.iter().enumerate() {
            if let Some(error) = self.check_word(tail, word, &words[index + 1..]) {
                return Err(self.or_as_comment(error, tail));
            }
        }
        Ok(())
    }

    /// Also offers to keep it all as a comment, where it may be prose and asks for no privacy.
    fn or_as_comment(&self, error: Error, tail: &Tail) -> Error {
        let may_be_prose = match error.cause() {
            Cause::KeywordInComment => true,
            Cause::Misspelt => misspelt(self.slice(error.span())) != Some("secret"),
            Cause::NotationInComment => self.cursor_at(error.span().start).sees_dice(),
            _ => false,
        };
        if may_be_prose { error.suggest(self.as_comment(tail)) } else { error }
    }

    /// Why this word of a comment is refused, if it is. `rest` are the words after it.
    fn check_word(&self, tail: &Tail, word: &Item, rest: &[Item]) -> Option<Error> {
        let span = word.span.clone();
        let start = self.cursor_at(span.start);
        if [Meaning::Crit, Meaning::Secret, Meaning::Blind].into_iter().any(|it| word.means(it)) {
            return None;
        }
        if word.is_keyword() {
            let moved = self.moved_to(tail.start, " ", span.clone());
            return Some(Cause::KeywordInComment.at(span).suggest(moved));
        }
        if let Some(error) = self.spelled_out(tail.start, word, rest) {
            return Some(error);
        }
        let after_letters = start.past(char::is_alphabetic);
        if meaning(self.slice(span.start..after_letters.at())) == Some(Meaning::Target)
            && after_letters.past_spaces().sees_roll()
        {
            let error = Cause::TargetNotNumber.at(span);
            return Some(error.suggest_any(self.as_target(start, tail.start)));
        }
        let is_modifier = numbered_modifiers(start).is_some() && !start.sees_die();
        if is_modifier || sees_times(start) {
            let moved = self.moved_to(tail.start, "", span.clone());
            return Some(Cause::NotationInComment.at(span).suggest(moved));
        }
        if let Some(found) = notation_in(start, span.end) {
            return Some(self.notation_in_comment(tail, found));
        }
        let keyword = misspelt(self.slice(span.clone()))?;
        Some(Cause::Misspelt.at(span.clone()).suggest(self.respell(span, keyword)))
    }

    /// `no adv` might switch advantage off, or only be words.
    fn check_denials(&self, tail: &Tail) -> Result<(), Error> {
        let items = &tail.items;
        for (index, keyword) in items.iter().enumerate().filter(|(_, item)| item.is_keyword()) {
            let Some(span) = self.denial_of(items, index) else { continue };
            let first = items.iter().take_while(|item| item.span.start < span.start).count();
            let prose = items[first.min(tail.comment.start)].span.start;
            let as_comment = self.respell(prose..prose, "# ");
            let keyword = format!(" {}", self.slice(keyword.span.clone()));
            let as_keyword = self.spliced(tail.start, &keyword, span.clone());
            return Err(Cause::DeniedKeyword.at(span).suggest(as_comment).suggest(as_keyword));
        }
        Ok(())
    }

    /// The keyword at `index` together with the words that deny it, if any do.
    fn denial_of(&self, items: &[Item], index: usize) -> Option<Range<usize>> {
        let keyword = &items[index].span;
        // A denial may be two words, as `pas de` is.
        for length in 1..=index.min(2) {
            let before = span_of(&items[index - length..index])?;
            let words = self.slice(before.clone()).trim_start_matches('(');
            if meaning(words) == Some(Meaning::Without) {
                return Some(before.start..keyword.end);
            }
        }
        let after = items.get(index + 1).filter(|next| next.means(Meaning::WithoutAfter))?;
        Some(keyword.start..after.span.end)
    }

    /// The text with its comment marked as one, and the keywords that closed it moved in front.
    fn as_comment(&self, tail: &Tail) -> String {
        let words = span_of(tail.words()).unwrap_or_default();
        let closing = span_of(tail.closing_run()).unwrap_or(words.end..words.end);
        let gap = self.slice(0..words.start).trim_end_matches(SEPARATORS).len();
        let marked = format!(" {} # {}", self.slice(closing.clone()), self.slice(words));
        self.respell(gap..closing.end, &marked.replacen("  #", " #", 1))
    }

    fn notation_in_comment(&self, tail: &Tail, found: Cursor) -> Error {
        let operand = found.past(|c| !c.is_alphanumeric());
        let end = operand.past(|c| c.is_alphanumeric() || matches!(c, '+' | '-' | '%')).at();
        let error = Cause::NotationInComment.at(found.at()..end);
        let Some(words) = span_of(tail.words()) else { return error };
        let after_one_word = tail.words().get(1).is_some_and(|next| next.span.start == found.at());
        let reads_as_labels =
            !self.slice(words.clone()).split(['+', ' ']).any(|word| roll_type(word).is_some())
                && (operand.sees_dice() || (after_one_word && end < words.end));
        if found.sees(char::is_alphanumeric) {
            let before = self.slice(0..found.at()).trim_end_matches(SEPARATORS).len();
            error.suggest(self.respell(before..found.at(), "; "))
        } else if tail.comment.start == 0 && reads_as_labels {
            let labelled = words_as_labels(self.cursor_at(words.start), words.end);
            error.suggest(self.respell(tail.start..words.end, &labelled))
        } else {
            error.suggest(self.moved_to(tail.start, "", found.at()..end))
        }
    }
}

/// Whether the word here joins a number and letters as other rollers do: `fitd2`, `4cod`, `5wod8`.
fn is_shorthand_roll(mut cursor: Cursor) -> bool {
    let has_count = cursor.digits().is_some();
    let letters = cursor.letters();
    let letters = letters.as_bytes();
    if !has_count {
        return (1..=4).contains(&letters.len()) && cursor.sees_digit();
    }
    let is_prose = AFTER_NUMBERS.iter().any(|word| word.as_bytes() == letters)
        || cursor.sees(char::is_alphabetic);
    !letters.is_empty() && !is_prose
}

/// Whether a comment's first word is more likely a slip in the formula.
fn opens_as_notation(first: Cursor, words: &[Item]) -> bool {
    let ends_word = |cursor: Cursor| cursor.at() >= words[0].span.end;
    match first.peek() {
        Some('0'..='9') => {
            // `2nd` and `30ft` are words.
            let after = first.past(|c| c.is_ascii_digit());
            !after.sees(char::is_alphabetic) || after.sees(|c| c == 'x') || first.sees_dice()
        }
        Some('*') => !opens_emphasis(first),
        // A mention or an emoji, as Discord writes them.
        Some('<') => !first.next().sees(|c| matches!(c, '@' | '#' | ':') || c.is_alphabetic()),
        Some('+' | '-' | '/' | '%' | '^' | '>' | '=' | '≤' | '≥' | '!') => true,
        Some(')' | '}' | '[' | ']') => true,
        Some('(' | '{') => {
            first.sees_roll() && !first.next().past(char::is_alphanumeric).sees_space()
        }
        Some(c) if c.is_numeric() => true,
        // A lone symbol before a number is meant as an operator. These two letters look like dashes.
        Some(c) if ends_word(first.next()) && (!c.is_alphabetic() || matches!(c, 'ㅡ' | 'ー')) => {
            first.next().past_spaces().sees_digit()
        }
        _ if words[0].kind == ItemKind::Word(Some(Meaning::Target)) => words.len() == 1,
        _ => opens_as_modifier(first, words),
    }
}

/// Whether a comment's first word, which opens with a letter, is more likely meant as a modifier.
fn opens_as_modifier(first: Cursor, words: &[Item]) -> bool {
    let ends_word = |cursor: Cursor| cursor.at() >= words[0].span.end;
    let mut after = first;
    let letters = after.letters();
    let letters = letters.as_bytes();
    let name = Name::read(&mut { first });
    if after.digits().is_some() {
        let could_be_name = name.is_some() || (1..=2).contains(&letters.len());
        let has_more_numbers = after.past(char::is_alphabetic).sees_digit();
        // `kh3x` is a slip of the finger, but `d20s` is a word.
        let is_slip = name.is_some() && first.peek() != Some('d') && ends_word(after.next());
        // Dice Maiden's `t15ds` counts each success twice.
        let doubles = letters == b"t" && after.sees_all("ds");
        return (could_be_name && (ends_word(after) || has_more_numbers)) || is_slip || doubles;
    }
    // `max` and `ma` open real phrases, unless a number follows.
    let number_follows = first.past(char::is_alphanumeric).past_spaces().sees_digit();
    let is_modifier =
        ends_word(after) && name.is_some_and(|name| !name.needs_number() || number_follows);
    let has_formula = name.is_some() && after.peek() == Some('(') && after.sees_roll();
    // Dice Maiden's `c` cancels successes.
    let cancels = letters == b"c" && ends_word(after) && words.len() == 1;
    is_modifier || has_formula || cancels || sees_times(first)
}

/// Whether `x2` or `x 2` is next.
fn sees_times(mut cursor: Cursor) -> bool {
    cursor.eat('x') && cursor.past_spaces().sees_digit()
}

/// The first dice, or operator with a number after it, in the word from `cursor` to `end`.
fn notation_in(mut cursor: Cursor, end: usize) -> Option<Cursor> {
    let mut previous = None;
    while cursor.at() < end {
        let operand = cursor.next().past_spaces();
        let found = match (previous, cursor.peek()?) {
            (_, '+' | '*') => operand.sees_roll(),
            // Inside a word these join things: `goblin-2`, `3/4`.
            (None, '-' | '/' | '%') => operand.sees_roll(),
            (Some(before), '/') => char::is_alphabetic(before) && operand.sees_digit(),
            (_, '<' | '>' | '=' | '≤' | '≥') => previous != Some('-') && operand.sees_digit(),
            (before, _) => !before.is_some_and(char::is_alphanumeric) && sees_dice_word(cursor),
        };
        if found {
            return Some(cursor);
        }
        previous = cursor.peek();
        cursor.bump();
    }
    None
}

/// Whether the word here is dice, and does not merely start like them, as `d20s` does.
fn sees_dice_word(mut cursor: Cursor) -> bool {
    let counted = cursor.digits().is_some();
    if !cursor.sees_die() {
        return false;
    }
    let mut after = cursor.next().next();
    after.digits();
    counted || !after.sees(char::is_alphabetic) || Name::read(&mut after).is_some()
}

/// Writes `fire + 1d6 cold` as `[fire] + 1d6[cold]`.
fn words_as_labels(mut cursor: Cursor, end: usize) -> String {
    let text = &cursor.text()[..end];
    cursor = Cursor::new(text, cursor.at());
    let mut labelled = String::new();
    while cursor.peek().is_some() {
        let start = cursor;
        if start.sees(char::is_alphabetic) && !start.sees_die() {
            cursor = start.past(|c| c.is_alphabetic() || c == ' ');
            labelled.truncate(labelled.trim_end().len());
            let words = &text[start.at()..cursor.at()];
            labelled.extend(["[", words.trim_end(), "]", &words[words.trim_end().len()..]]);
        } else {
            cursor.move_to(start.token().end);
            labelled.push_str(&text[start.at()..cursor.at()]);
        }
    }
    labelled
}
