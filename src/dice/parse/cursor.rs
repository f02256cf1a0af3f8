//! Reads text as people type it, one plain character at a time.

use std::ops::Range;

use crate::dice::ast::{Condition, Function};
use crate::dice::error::{Cause, Error};
use crate::i18n::{is_invisible, plain_minus};

/// A place in the text. It is copied to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    text: &'t str,
    /// Always on a character boundary, and never on an invisible character.
    at: usize,
    /// The text opened with a backtick, so the closing one is only a gap.
    pub in_backticks: bool,
}

/// A run of ASCII letters in lower case. One longer than any name in the notation is cut short.
#[derive(Default)]
pub(super) struct Letters {
    bytes: [u8; 8],
    len: usize,
}

impl Letters {
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl<'t> Cursor<'t> {
    #[inline]
    pub fn new(text: &'t str, at: usize) -> Self {
        let mut cursor = Self { text, at, in_backticks: false };
        cursor.move_to(at);
        cursor
    }

    pub fn at(self) -> usize {
        self.at
    }

    pub fn text(self) -> &'t str {
        self.text
    }

    #[inline(always)]
    pub fn move_to(&mut self, at: usize) {
        self.at = match self.text.as_bytes().get(at) {
            Some(0x80..) => past_invisible(self.text, at),
            _ => at,
        };
    }

    #[inline(always)]
    pub fn peek(self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            byte @ 0..0x80 => Some(char::from(byte.to_ascii_lowercase())),
            _ => plain_at(self.text, self.at),
        }
    }

    #[inline(always)]
    pub fn bump(&mut self) {
        if let Some(first) = self.text.as_bytes().get(self.at) {
            // In UTF-8, the first byte of a wide character counts its bytes in leading ones.
            let width = if first.is_ascii() { 1 } else { first.leading_ones() as usize };
            self.move_to(self.at + width);
        }
    }

    /// The place one character on.
    #[inline]
    pub fn next(mut self) -> Self {
        self.bump();
        self
    }

    #[inline(always)]
    pub fn sees(self, test: impl FnOnce(char) -> bool) -> bool {
        self.peek().is_some_and(test)
    }

    #[inline]
    pub fn sees_digit(self) -> bool {
        self.sees(|c| c.is_ascii_digit())
    }

    #[inline(always)]
    pub fn sees_space(self) -> bool {
        self.sees(|c| c.is_whitespace() || (c == '`' && self.in_backticks))
    }

    #[inline]
    pub fn ends_part(self) -> bool {
        matches!(self.peek(), None | Some(';'))
    }

    #[inline(always)]
    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.bump();
        }
        found
    }

    /// Whether all of `wanted`, which is in lower case, is next.
    pub fn sees_all(mut self, wanted: &str) -> bool {
        self.eat_all(wanted)
    }

    /// Moves past `wanted`, which is in lower case, if all of it is next.
    pub fn eat_all(&mut self, wanted: &str) -> bool {
        let mut ahead = *self;
        let found = wanted.chars().all(|c| ahead.eat(c));
        if found {
            *self = ahead;
        }
        found
    }

    #[inline]
    pub fn past(mut self, test: impl Fn(char) -> bool) -> Self {
        while self.sees(&test) {
            self.bump();
        }
        self
    }

    #[inline(always)]
    pub fn past_spaces(mut self) -> Self {
        while self.sees_space() {
            self.bump();
        }
        self
    }

    /// The word that starts here, or else the one character.
    pub fn token(self) -> Range<usize> {
        self.at..self.past(char::is_alphanumeric).at.max(self.next().at)
    }

    pub fn letters(&mut self) -> Letters {
        let mut letters = Letters::default();
        while let Some(letter @ 'a'..='z') = self.peek() {
            if let Some(slot) = letters.bytes.get_mut(letters.len) {
                *slot = letter as u8;
                letters.len += 1;
            }
            self.bump();
        }
        letters
    }

    /// Reads digits. Too many give `u64::MAX`, which is past every limit.
    #[inline(always)]
    pub fn digits(&mut self) -> Option<u64> {
        let mut number = None;
        while let Some(digit) = self.peek().and_then(|c| c.to_digit(10)) {
            number = Some(number.unwrap_or(0u64).saturating_mul(10).saturating_add(digit.into()));
            self.bump();
        }
        number
    }

    pub fn number(&mut self) -> Result<Option<i64>, Error> {
        let start = self.at;
        let number = self.digits().map(i64::try_from).transpose();
        number.map_err(|_| Cause::Overflow.at(start..self.at))
    }

    pub fn signed_number(&mut self) -> Result<Option<i64>, Error> {
        let sign = if self.eat('-') { -1 } else { 1 };
        Ok(self.number()?.map(|number| sign * number))
    }

    #[inline]
    pub fn sees_comparison(self) -> bool {
        self.sees(|c| matches!(c, '<' | '>' | '=' | '≤' | '≥'))
    }

    /// Reads a comparison and its number, such as `>= 8`, or else stays in place.
    pub fn comparison(&mut self) -> Result<Option<Condition>, Error> {
        if !self.sees_comparison() {
            return Ok(None);
        }
        let sign = self.peek().unwrap_or_default();
        let mut ahead = self.next();
        let strict = !ahead.eat('=') && matches!(sign, '<' | '>');
        ahead = ahead.past_spaces();
        let Some(number) = ahead.signed_number()? else { return Ok(None) };
        if strict && number.abs() == i64::MAX {
            return Err(Cause::Overflow.at(self.at..ahead.at));
        }
        *self = ahead;
        Ok(Some(match sign {
            '>' | '≥' => Condition::AtLeast(number + i64::from(strict)),
            '<' | '≤' => Condition::AtMost(number - i64::from(strict)),
            _ => Condition::Exactly(number),
        }))
    }

    /// Reads a function's name and its opening parenthesis, or else stays in place.
    pub fn function(&mut self) -> Option<Function> {
        let mut ahead = *self;
        let function = match ahead.letters().as_bytes() {
            b"floor" => Function::Floor,
            b"ceil" => Function::Ceil,
            b"abs" => Function::Abs,
            b"min" => Function::Min,
            b"max" => Function::Max,
            _ => return None,
        };
        ahead = ahead.past_spaces();
        if !ahead.eat('(') {
            return None;
        }
        *self = ahead;
        Some(function)
    }

    /// Whether `d6`, `d%` or `dF` is next.
    pub fn sees_die(mut self) -> bool {
        self.eat('d')
            && (self.sees(|c| c.is_ascii_digit() || c == '%')
                || (self.eat('f') && !self.sees(char::is_alphabetic)))
    }

    /// Whether a die is next, with or without a count.
    pub fn sees_dice(mut self) -> bool {
        self.digits();
        self.sees_die()
    }

    /// Whether what is next opens as a roll does, rather than as prose.
    pub fn sees_roll(self) -> bool {
        let mut ahead = self.past(|c| c.is_whitespace() || matches!(c, '(' | '{' | '-' | '+'));
        ahead.sees_digit() || ahead.sees_die() || ahead.function().is_some()
    }
}

// Wide characters are handled out of line, so that a cursor can stay in registers.

#[cold]
fn past_invisible(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches(is_invisible).len()
}

#[cold]
fn plain_at(text: &str, at: usize) -> Option<char> {
    text[at..].chars().next().map(plain)
}

/// The ASCII character that a keyboard or a word processor turned into `c`.
fn plain(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8).to_ascii_lowercase(),
        '➕' => '+',
        '×' | '✕' | '✖' | '∗' | '⋅' => '*',
        '÷' | '∕' | '➗' => '/',
        // The D key of a Korean keyboard.
        'ㅇ' => 'd',
        other => plain_minus(other),
    }
}

/// The text with plain digits, signs and spaces, and its letters as they were typed.
pub(super) fn without_lookalikes(text: &str) -> String {
    let simplified = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        'ㅇ' => c,
        _ => plain(c),
    };
    text.chars().filter(|c| !is_invisible(*c) && *c != '`').map(simplified).collect()
}
