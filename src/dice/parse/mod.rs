//! From text to a syntax tree, by recursive descent.
//!
//! ```text
//! formula    = part { ";" part }
//! part       = [ repeat ] ( expression | saved-name arithmetic ) tail
//! repeat     = number ( "x" | "#" | space )
//! expression = product { ( "+" | "-" ) product }
//! product    = factor { ( "*" | "/" | "//" | "%" ) factor }
//! factor     = { "+" | "-" } value [ "[" label "]" ]
//! value      = number | dice | "(" expression ")" | group | function "(" members ")"
//! dice       = [ number | "(" expression ")" ] "d" ( number | "%" | "F" ) { modifier }
//! group      = ( "{" members "}" | "(" members ")" ) { modifier }
//! members    = expression { "," expression }
//! tail       = { keyword } { word } { keyword } [ ( "#" | " ! " ) anything ]
//! ```
//!
//! There is no separate lexer, because what a letter means depends on where it stands.

mod comment;
mod cursor;
mod expr;
mod hints;
mod modifiers;
mod saved;
mod tail;
mod words;

use cursor::Cursor;
use expr::Rounding;
pub(crate) use saved::is_reserved;
use tail::Keywords;
pub(super) use words::roll_type;

use super::ast::{Comment, Expr, Part};
use super::error::{Cause, Error};
use super::limits::{MAX_DICE, MAX_LENGTH, MAX_RESULTS};
use super::{Formula, RollType};

/// What a command adds to the text of a formula.
#[derive(Default)]
pub(crate) struct ParseOptions<'a> {
    /// Like the word. Of several parts, it goes to those with a d20, if there are any.
    pub mode: RollType,
    /// Like the word. Of several parts, it goes to those without a d20, if there are any.
    pub crit: bool,
    pub secret: bool,
    /// Names, and the formulas that they stand for. Text that parses without them never uses them.
    pub saved: &'a [(String, String)],
}

/// A part whose keywords may still be added to.
struct Draft {
    expr: Expr,
    keywords: Keywords,
    repeat: usize,
    comment: Comment,
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    saved: &'t [(String, String)],
    /// Where the formula starts, inside whatever it was pasted with.
    start: usize,
    part_start: usize,
    depth: usize,
    deepest: usize,
    rounding: Rounding,
    secret: bool,
}

pub(super) fn parse(text: &str, options: &ParseOptions) -> Result<Formula, Error> {
    read(text, options).map_err(|mut error| {
        // A spelling is worth offering if it works, or gets as far as the same slip further on.
        let (cause, start) = (error.cause(), error.span().start);
        error.retain_suggestions(|spelling| match read(spelling, options) {
            Ok(_) => true,
            Err(next) => next.cause() == cause && next.span().start > start + 2,
        });
        error
    })
}

fn read(text: &str, options: &ParseOptions) -> Result<Formula, Error> {
    if text.len() > MAX_LENGTH
        && let Some((excess, _)) = text.char_indices().nth(MAX_LENGTH)
    {
        return Err(Cause::TooLong.at(excess..text.len()));
    }
    let mut parser = Parser::new(text, options.saved);
    let mut drafts = parser.drafts()?;
    if options.mode != RollType::Normal || options.crit {
        let keywords = Keywords {
            advantage: options.mode == RollType::Advantage,
            disadvantage: options.mode == RollType::Disadvantage,
            crit: options.crit,
            target: None,
        };
        share_keywords(&mut drafts, keywords);
    }
    let parts: Vec<Part> = drafts.into_iter().map(Draft::finish).collect();
    if parts.iter().map(Part::fewest_dice).sum::<u64>() > MAX_DICE.into() {
        return Err(Cause::TooManyDice.into());
    }
    Ok(Formula { parts, secret: parser.secret || options.secret })
}

/// Gives an attack's keywords to the parts with a d20, and `crit` to the others. A keyword that
/// this would leave with no part goes to all.
fn share_keywords(drafts: &mut [Draft], shared: Keywords) {
    let attacks = drafts.iter().filter(|draft| draft.expr.has_d20()).count();
    let (none, all) = (attacks == 0, attacks == drafts.len());
    for Draft { expr, keywords, .. } in drafts {
        let attack = expr.has_d20();
        if attack || none {
            keywords.advantage |= shared.advantage;
            keywords.disadvantage |= shared.disadvantage;
            keywords.target = shared.target.or(keywords.target);
        }
        keywords.crit |= shared.crit && (!attack || all);
    }
}

impl Draft {
    fn finish(self) -> Part {
        let Self { mut expr, keywords, repeat, comment } = self;
        let mode = match (keywords.advantage, keywords.disadvantage) {
            (true, false) if expr.has_dice() => RollType::Advantage,
            (false, true) if expr.has_dice() => RollType::Disadvantage,
            _ => RollType::Normal,
        };
        if mode != RollType::Normal {
            expr.mark_lone_d20();
        }
        Part { expr, mode, crit: keywords.crit, target: keywords.target, repeat, comment }
    }
}

impl<'t> Parser<'t> {
    fn new(text: &'t str, saved: &'t [(String, String)]) -> Self {
        let cursor = unwrapped(text);
        Self {
            cursor,
            saved,
            start: cursor.at(),
            part_start: cursor.at(),
            depth: 0,
            deepest: 0,
            rounding: Rounding::Down,
            secret: false,
        }
    }

    fn drafts(&mut self) -> Result<Vec<Draft>, Error> {
        let mut drafts = Vec::with_capacity(1);
        loop {
            self.cursor = self.cursor.past_spaces();
            if self.cursor.peek().is_none() && !drafts.is_empty() {
                return Ok(drafts);
            }
            self.part(&mut drafts)?;
            let results = drafts.iter().fold(0, |sum, draft| draft.repeat.saturating_add(sum));
            if results > MAX_RESULTS {
                return Err(Cause::TooManyResults.at(self.part_start..self.cursor.at()));
            }
            self.cursor.bump();
        }
    }

    /// Reads up to a `;` or the end. Saved names are tried only on text that means nothing else.
    fn part(&mut self, drafts: &mut Vec<Draft>) -> Result<(), Error> {
        let start = self.cursor;
        self.part_start = start.at();
        let repeat = self.repeat();
        let body = (*repeat.as_ref().unwrap_or(&1), self.cursor);
        let Err(error) = repeat.and_then(|repeat| self.typed_part(repeat, drafts)) else {
            return Ok(());
        };
        (self.depth, self.rounding) = (0, Rounding::Down);
        for (repeat, name) in [(1, start), body] {
            if let Some((saved, end)) = self.saved_name(name) {
                self.cursor = end;
                return self.expand(saved, repeat, drafts);
            }
        }
        Err(self.blame_start(body.1, error))
    }

    fn typed_part(&mut self, repeat: usize, drafts: &mut Vec<Draft>) -> Result<(), Error> {
        if self.cursor.ends_part() {
            return Err(Cause::Empty.at(self.cursor.token()));
        }
        if self.cursor.peek() == Some('+') {
            return Err(self.signed_start(Cause::LeadingPlus, self.cursor, "adv"));
        }
        let expr = self.expression()?;
        let (keywords, text) = self.tail(&expr)?;
        drafts.push(Draft { expr, keywords, repeat, comment: Comment { text, typed: true } });
        Ok(())
    }

    /// Reads `6x`, `6#` or the 6 of `6 4d6`. Without one, gives 1. On an error it stays in place.
    fn repeat(&mut self) -> Result<usize, Error> {
        let start = self.cursor;
        let mut after = start;
        let Some(count) = after.digits() else { return Ok(1) };
        if after.sees(|c| c == 'd') {
            return Ok(1);
        }
        let mark = after.past_spaces();
        let spaced = mark.at() > after.at();
        let body = mark.next().past_spaces();
        let either = |cause: Cause, end: Cursor, one: &str| {
            let gap = after.at()..end.at();
            let error = cause.at(start.at()..end.token().end);
            error.suggest(self.respell(gap.clone(), one)).suggest(self.respell(gap, "x "))
        };
        let roll = match mark.peek() {
            Some('#') if !spaced || body.sees_roll() => body,
            Some('x') if !spaced && (mark.next().sees_space() || body.sees_dice()) => body,
            Some('x') if body.sees_roll() => return Err(either(Cause::AmbiguousTimes, body, "*")),
            Some('d') if mark.sees_die() => return Err(either(Cause::SpacedCount, mark, "")),
            Some('d') if body.sees_digit() => {
                let gap = after.at()..body.at();
                return Err(Cause::NeedsSides.at(gap.clone()).suggest(self.respell(gap, "d")));
            }
            Some('0'..='9') if mark.sees_dice() => mark,
            Some('{') if spaced && mark.sees_roll() => mark,
            Some('a'..='z') if spaced && mark.sees_roll() => mark,
            _ => return Ok(1),
        };
        match usize::try_from(count) {
            Ok(0) => Err(Cause::RepeatBelowOne.at(start.at()..after.at())),
            Ok(count @ ..=MAX_RESULTS) => {
                self.cursor = roll;
                Ok(count)
            }
            _ => Err(Cause::TooManyResults.at(start.at()..after.at())),
        }
    }
}

/// The formula inside whatever was pasted with it: backticks, `[[ ]]`, or a command's name.
fn unwrapped(text: &str) -> Cursor<'_> {
    let mut cursor = Cursor::new(text.trim_end(), 0).past_spaces();
    if cursor.sees_digit() {
        return cursor;
    }
    for command in ["/roll", "/r", "!roll", "!r"] {
        let mut ahead = cursor.past(|c| c == '`');
        if ahead.eat_all(command) && ahead.sees_space() {
            ahead.in_backticks = cursor.peek() == Some('`');
            cursor = ahead.past_spaces();
            break;
        }
    }
    // Discord writes this when a command is copied.
    if cursor.eat_all("dice:") {
        cursor = cursor.past_spaces();
    }
    let (before, rest) = cursor.text().split_at(cursor.at());
    if cursor.in_backticks || rest.starts_with('`') {
        let inside = rest.trim_end_matches('`').trim_end();
        cursor = Cursor::new(&text[..before.len() + inside.len()], before.len());
        cursor.in_backticks = true;
    } else if let Some(inside) = rest.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]")) {
        cursor = Cursor::new(&text[..before.len() + 2 + inside.len()], before.len() + 2);
    }
    cursor.past_spaces()
}

/// Whether `comment`, after a bare number and `#`, would be taken for a roll to repeat.
pub(super) fn opens_as_roll(comment: &str) -> bool {
    Cursor::new(comment, 0).sees_roll()
}

/// The text as the parser sees it: in lower case, with plain digits, signs and spaces.
pub(super) fn as_plain(text: &str) -> String {
    let places = std::iter::successors(Some(Cursor::new(text, 0)), |at| Some(at.next()));
    places.map_while(Cursor::peek).map(|c| if c.is_whitespace() { ' ' } else { c }).collect()
}
