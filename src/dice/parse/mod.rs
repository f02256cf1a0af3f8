//! From text to a syntax tree, by recursive descent.
//!
//! ```text
//! formula    = part { ";" part }
//! part       = [ repeat ] ( expression | saved-name additions | stat-block | preset ) tail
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
mod draft;
mod expr;
mod hints;
mod leftover;
mod lines;
mod meant;
mod modifiers;
mod offers;
mod presets;
mod saved;
mod statblock;
mod tail;
mod words;

use cursor::Cursor;
pub(super) use draft::complete_parts;
use draft::{Draft, share_keywords, share_last_keywords};
use expr::Rounding;
pub(crate) use saved::is_reserved;
pub(crate) use statblock::type_words;
use tail::Keywords;
pub(super) use words::{Meaning, damage_type_in, meaning, roll_type};

use super::ast::{Count, Dice, Expr, Operator, Part, Sides};
use super::error::{Cause, Error};
use super::formula::{Audience, Notes};
use super::limits::{MAX_LENGTH, MAX_RESULTS};
use super::offer::Offer;
use super::preset::PresetReader;
use super::{Formula, RollType};

/// What a command adds to the text of a formula.
#[derive(Default)]
pub(crate) struct ParseOptions<'a> {
    /// As if `adv` or `dis` were typed. Of several parts, it goes to those with a d20, if any has one.
    pub mode: RollType,
    /// As if `crit` were typed. Of several parts, it goes to those without a d20, if there are any.
    pub crit: bool,
    pub secret: bool,
    /// Names, and the formulas that they stand for. Text that parses without them never uses them.
    pub saved: &'a [(String, String)],
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    saved: &'t [(String, String)],
    /// Where the formula starts, inside whatever it was pasted with.
    start: usize,
    part_start: usize,
    /// How many brackets are open, and the most that have been.
    depth: usize,
    deepest: usize,
    rounding: Rounding,
    audience: Audience,
    notes: Notes,
    dialect: Dialect,
    presets: Option<PresetReader>,
    /// Set where [`Dialect::Other`] would read the text differently: the key of a name for that
    /// reading, which is then offered.
    other_reading: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Roll,
    /// A bonus stands for its d20.
    Check,
    /// For offers: dice after an attack's name go to its damage, and `adv` after damage to its d20.
    Other,
}

/// The signed terms of `+1d4-1`, where the first `+` may be left out.
pub(super) fn terms(text: &str) -> Result<Vec<(Operator, Expr)>, Error> {
    let signed = format!("0+{}", text.trim());
    let mut formula =
        read(Dialect::Roll, None, &signed, &ParseOptions::default()).map_err(|e| e.cause())?;
    match formula.parts.pop() {
        Some(part) if formula.parts.is_empty() && part.is_bare() => match part.expr {
            Expr::Chain(mut steps) => Ok(steps.split_off(1)),
            _ => Err(Cause::NeedsValue.into()),
        },
        _ => Err(Cause::Leftover.into()),
    }
}

/// Reads a formula. Whether it is accepted or not, only offers that parse come with it.
pub(super) fn parse(
    dialect: Dialect,
    presets: Option<PresetReader>,
    text: &str,
    options: &ParseOptions,
) -> Result<Formula, Error> {
    let read = |text: &str| read(dialect, presets, text, options);
    let mut formula = read(text).map_err(|error| offers::with_sound_offers(error, text, read))?;
    formula.notes.offers.retain(|offer| read(&offer.formula).is_ok());
    Ok(formula)
}

fn read(
    dialect: Dialect,
    presets: Option<PresetReader>,
    text: &str,
    options: &ParseOptions,
) -> Result<Formula, Error> {
    if text.len() > MAX_LENGTH
        && let Some((excess, _)) = text.char_indices().nth(MAX_LENGTH)
    {
        return Err(Cause::TooLong.at(excess..text.len()));
    }
    let text = lines::with_semicolons(text, options.saved);
    let mut parser = Parser { dialect, presets, ..Parser::new(&text, options.saved) };
    let mut drafts = parser.drafts()?;
    if options.mode != RollType::Normal || options.crit {
        let keywords = Keywords {
            advantage: options.mode == RollType::Advantage,
            disadvantage: options.mode == RollType::Disadvantage,
            crit: options.crit,
            ..Keywords::default()
        };
        share_keywords(&mut drafts, keywords);
    }
    if let Some(presets) = presets {
        drafts.iter_mut().try_for_each(|draft| draft.hand_keywords_to_preset(presets))?;
    }
    let mut parts: Vec<Part> = drafts.into_iter().map(Draft::finish).collect();
    complete_parts(&mut parts)?;
    let Parser { mut notes, mut audience, other_reading, .. } = parser;
    if let Some(name) = other_reading
        && dialect != Dialect::Other
    {
        let options = ParseOptions { saved: options.saved, ..ParseOptions::default() };
        let other = read(Dialect::Other, presets, &text, &options);
        notes.offers.extend(other.ok().map(|other| Offer::named(name, other.to_string())));
    }
    if options.secret {
        audience = audience.max(Audience::Roller);
    }
    Ok(Formula { parts, audience, notes })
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
            audience: Audience::Everyone,
            notes: Notes::default(),
            dialect: Dialect::Roll,
            presets: None,
            other_reading: None,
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
            self.hand_back_keywords(&mut drafts);
            self.cursor.bump();
        }
    }

    /// Reads up to a `;` or the end. Saved names are tried only on text that means nothing else.
    fn part(&mut self, drafts: &mut Vec<Draft>) -> Result<(), Error> {
        let start = self.cursor;
        self.part_start = start.at();
        let repeat = self.repeat();
        let times = *repeat.as_ref().unwrap_or(&1);
        let body = self.cursor;
        let Err(error) = repeat.and_then(|repeat| self.typed_part(repeat, drafts)) else {
            return Ok(());
        };
        self.depth = 0;
        self.rounding = Rounding::Down;
        // A saved name may itself open like a repeat, so the whole is tried first.
        for (repeat, name) in [(1, start), (times, body)] {
            if let Some((saved, end)) = self.saved_name(name) {
                self.cursor = end;
                return self.expand(saved, repeat, drafts);
            }
        }
        self.cursor = body;
        if let Some(read) = self.stat_block(times, drafts) {
            return read;
        }
        match (self.preset(times), self.blame_start(body, error)) {
            (Some(Ok(draft)), _) => {
                drafts.push(draft);
                Ok(())
            }
            // In Foundry `sr 1d20` is a private roll, not a Shadowrun one.
            (Some(Err(usage)), error) if error.cause() != Cause::NotSecret => Err(usage),
            (_, error) => Err(error),
        }
    }

    fn typed_part(&mut self, repeat: usize, drafts: &mut Vec<Draft>) -> Result<(), Error> {
        if self.cursor.ends_part() {
            return Err(Cause::Empty.at(self.cursor.token()));
        }
        let bonus = self.cursor.next().past_spaces();
        if self.dialect == Dialect::Check
            && self.cursor.sees(|c| c == '+' || c == '-')
            && bonus.sees_digit()
            && !bonus.sees_dice()
        {
            return self.bonus_and_damage(repeat, drafts);
        }
        if self.cursor.peek() == Some('+') {
            return Err(self.signed_start(Cause::LeadingPlus, self.cursor, "adv"));
        }
        let expr = self.expression()?;
        let (keywords, text) = self.tail(&expr)?;
        drafts.push(Draft { keywords, ..Draft::new(expr, repeat, text) });
        Ok(())
    }

    /// `+5 adv`, or `+7 1d12+4 slashing`.
    fn bonus_and_damage(&mut self, repeat: usize, drafts: &mut Vec<Draft>) -> Result<(), Error> {
        let d20 = Dice::plain(Count::Fixed(1), Sides::D20);
        let mut parts =
            vec![Draft::new(self.arithmetic_after(Expr::Dice(d20))?, repeat, String::new())];
        let damage = self.cursor.past(|c| c == ',' || c.is_whitespace());
        if damage.sees_roll() {
            self.cursor = damage;
            if let Err(error) = self.typed_part(repeat, &mut parts) {
                self.cursor = damage;
                self.stat_block(repeat, &mut parts).unwrap_or(Err(error))?;
            }
            share_last_keywords(&mut parts);
        } else {
            (parts[0].keywords, parts[0].comment.text) = self.tail(&parts[0].expr)?;
        }
        drafts.append(&mut parts);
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
