//! Dice terms, and the modifiers that follow them or a group.

use std::ops::Range;

use super::Parser;
use super::cursor::Cursor;
use crate::dice::ast::{
    Condition, Count, Dice, Explosion, Expr, Modifier, Selection, Sides, Tally,
};
use crate::dice::error::{Cause, Error};
use crate::dice::limits::MAX_SIDES;
use crate::dice::offer::Offer;

/// How a modifier reads the number that touches its name.
type ReadNumber = fn(i64) -> Condition;

/// What a modifier's name asks for.
#[derive(Clone, Copy)]
pub(super) enum Name {
    Select(fn(u32) -> Selection),
    Explode(Explosion, ReadNumber),
    /// `e`, whose number means different things in other rollers unless it is the top face.
    ExplodeOnTop,
    Reroll(fn(Condition) -> Modifier, ReadNumber),
    /// `r`, whose number means different things in other rollers unless it is the lowest face.
    RerollLowest,
    Bound(fn(i64) -> Modifier),
    Mark(fn(Condition) -> Modifier),
    Success(ReadNumber),
    Failure,
}

impl Name {
    pub fn needs_number(self) -> bool {
        matches!(self, Self::Bound(_) | Self::Mark(_) | Self::Success(_) | Self::Failure)
    }

    /// Whether a comparison after a space could be its own. After `!` one tests the total.
    fn reaches_comparison(self) -> bool {
        self.needs_number() || matches!(self, Self::Reroll(..) | Self::RerollLowest)
    }

    pub fn read(cursor: &mut Cursor) -> Option<Self> {
        use Condition::{AtLeast, AtMost, Exactly};
        if cursor.eat('!') {
            let explosion = if cursor.eat('!') {
                Explosion::Compound
            } else if !matches!(cursor.next().peek(), Some('h' | 'l')) && cursor.eat('p') {
                Explosion::Penetrate
            } else {
                Explosion::Separate
            };
            return Some(Self::Explode(explosion, Exactly));
        }
        Some(match cursor.letters().as_bytes() {
            b"k" | b"kh" => Self::Select(Selection::KeepHighest),
            b"kl" => Self::Select(Selection::KeepLowest),
            b"km" => Self::Select(Selection::KeepMiddle),
            b"d" | b"dl" | b"pl" => Self::Select(Selection::DropLowest),
            b"dh" | b"ph" => Self::Select(Selection::DropHighest),
            b"e" => Self::ExplodeOnTop,
            b"ie" => Self::Explode(Explosion::Separate, AtLeast),
            b"r" => Self::RerollLowest,
            b"ro" => Self::Reroll(Modifier::RerollOnce, Exactly),
            b"rg" => Self::Reroll(Modifier::RerollOnce, AtLeast),
            b"rr" => Self::Reroll(Modifier::RerollAlways, Exactly),
            b"ir" => Self::Reroll(Modifier::RerollAlways, AtMost),
            b"irg" => Self::Reroll(Modifier::RerollAlways, AtLeast),
            b"mi" | b"min" => Self::Bound(Modifier::RaiseTo),
            b"ma" | b"max" => Self::Bound(Modifier::LowerTo),
            b"cs" => Self::Mark(Modifier::CriticalSuccess),
            b"cf" => Self::Mark(Modifier::CriticalFailure),
            b"t" => Self::Success(AtLeast),
            b"tl" => Self::Success(AtMost),
            b"f" => Self::Failure,
            _ => return None,
        })
    }
}

/// Where the word here ends, if it is all modifiers and the first carries a number.
pub(super) fn numbered_modifiers(mut cursor: Cursor) -> Option<Cursor> {
    // After a space, `!=` is "is not".
    if cursor.peek() == Some('!') && cursor.next().peek() == Some('=') {
        return None;
    }
    let mut first = true;
    while first || cursor.sees(|c| c.is_alphanumeric() || c == '!') {
        if Name::read(&mut cursor)?.reaches_comparison() && cursor.past_spaces().sees_comparison() {
            cursor = cursor.past_spaces();
        }
        let numbered = cursor.digits().is_some() || !matches!(cursor.comparison(), Ok(None));
        if first && !numbered {
            return None;
        }
        first = false;
    }
    Some(cursor)
}

/// A modifier as typed.
struct Typed {
    name: Name,
    number: Option<i64>,
    comparison: Option<Condition>,
    span: Range<usize>,
}

impl Typed {
    fn condition(&self, reading: ReadNumber) -> Option<Condition> {
        self.comparison.or(self.number.map(reading))
    }

    fn required(&self, reading: ReadNumber) -> Result<Condition, Error> {
        self.condition(reading).ok_or_else(|| self.lacks_number())
    }

    fn lacks_number(&self) -> Error {
        self.refuse(Cause::NeedsNumber)
    }

    fn refuse(&self, cause: Cause) -> Error {
        cause.at(self.span.clone())
    }
}

impl Parser<'_> {
    /// Reads a dice term from its `d` on. `opens` is true at the start of an expression.
    pub(super) fn dice(&mut self, count: Count, start: Cursor, opens: bool) -> Result<Expr, Error> {
        let sides = self.sides(start)?;
        let mut dice = Dice::plain(count, sides);
        loop {
            if let Some(typed) = self.modifier()? {
                self.apply(&typed, &mut dice)?;
            } else if opens && self.cursor.sees_comparison() && self.bare_tally(&mut dice)? {
                // The count of failures may follow.
                continue;
            } else {
                return Ok(Expr::Dice(dice));
            }
        }
    }

    fn sides(&mut self, start: Cursor) -> Result<Sides, Error> {
        self.cursor.bump();
        let after_d = self.cursor;
        match self.cursor.digits().map(u32::try_from) {
            Some(Ok(0)) => {
                // Dice are marked 0 for 10, and 00 for 100.
                let zeros = after_d.at()..self.cursor.at();
                let meant = self.respell(zeros.start..zeros.start, "1");
                let error = Cause::SidesBelowOne.at(zeros);
                Err(if after_d.next().sees_digit() { error.suggest(meant) } else { error })
            }
            Some(Ok(sides @ ..=MAX_SIDES)) => Ok(Sides::Numbered(sides)),
            Some(_) => Err(Cause::TooManySides.at(after_d.at()..self.cursor.at())),
            None if self.cursor.eat('%') => Ok(Sides::Numbered(100)),
            None if ["fate", "fudge", "f"].iter().any(|name| self.cursor.eat_all(name)) => {
                Ok(Sides::Fate)
            }
            None if self.cursor.eat('-') && self.cursor.digits().is_some() => {
                // GURPS writes `3d-1` for `3d6-1`.
                let meant = self.respell(after_d.at()..after_d.at(), "6");
                Err(Cause::SidesBelowOne.at(after_d.at()..self.cursor.at()).suggest(meant))
            }
            None => Err(self.missing_sides(start, after_d)),
        }
    }

    /// Reads the keeping and dropping that follows a group's closing bracket.
    pub(super) fn group(&mut self, members: Vec<Expr>) -> Result<Expr, Error> {
        let mut selections = Vec::new();
        let mut left = members.len();
        while let Some(typed) = self.modifier()? {
            // Roll20 would look inside a group of one, and keep among its dice.
            let (Name::Select(select), 2..) = (typed.name, members.len()) else {
                return Err(Cause::GroupModifier.at(typed.span));
            };
            let selection = selection(&typed, select)?;
            left = selection.kept(left).map_err(|error| error.at(typed.span))?.len();
            selections.push(selection);
        }
        Ok(Expr::Group(members, selections))
    }

    #[inline]
    fn modifier(&mut self) -> Result<Option<Typed>, Error> {
        let start = self.cursor.past_spaces();
        if !start.sees(|c| c.is_ascii_alphabetic() || c == '!')
            || (start.at() > self.cursor.at() && numbered_modifiers(start).is_none())
        {
            return Ok(None);
        }
        let mut ahead = start;
        let Some(name) = Name::read(&mut ahead) else { return Ok(None) };
        let number = ahead.number()?;
        let spaced = ahead.past_spaces();
        if number.is_none()
            && name.reaches_comparison()
            && spaced.at() > ahead.at()
            && spaced.sees_comparison()
        {
            // A reroll is whole without a number, so `d20ro <= 2` could also test the total.
            if !name.needs_number() {
                let gap = ahead.at()..spaced.at();
                let error =
                    Cause::Leftover.at(spaced.token()).suggest(self.respell(gap.clone(), ""));
                return Err(error.suggest(self.respell(gap, " vs ")));
            }
            ahead = spaced;
        }
        let comparison = if number.is_none() { ahead.comparison()? } else { None };
        self.cursor = ahead;
        Ok(Some(Typed { name, number, comparison, span: start.at()..ahead.at() }))
    }

    /// Gives the dice one more modifier, or says how they are counted.
    fn apply(&self, typed: &Typed, dice: &mut Dice) -> Result<(), Error> {
        let lowest = dice.sides.lowest();
        let highest = dice.sides.highest();
        let or_face = |reading, face| typed.condition(reading).unwrap_or(Condition::Exactly(face));
        let modifier = match (typed.name, typed.number) {
            (Name::Reroll(..) | Name::RerollLowest, None)
                if typed.comparison.is_none() && self.cursor.sees_all("!=") =>
            {
                return Err(self.not_equal(typed.span.clone(), lowest, highest));
            }
            (Name::Select(select), _) => Modifier::Select(selection(typed, select)?),
            (Name::Explode(explosion, reading), _) => {
                Modifier::Explode(explosion, or_face(reading, highest))
            }
            (Name::ExplodeOnTop, Some(face)) if face < highest => {
                return Err(self.ambiguous(typed, Cause::AmbiguousExplosion, ["!", "!>="], face));
            }
            (Name::ExplodeOnTop, _) => {
                Modifier::Explode(Explosion::Separate, or_face(Condition::Exactly, highest))
            }
            (Name::Reroll(reroll, reading), _) => reroll(or_face(reading, lowest)),
            (Name::RerollLowest, Some(face)) if face > lowest => {
                return Err(self.ambiguous(typed, Cause::AmbiguousReroll, ["ro", "ro<="], face));
            }
            (Name::RerollLowest, _) => Modifier::RerollOnce(or_face(Condition::Exactly, lowest)),
            (Name::Bound(bound), number) => bound(number.ok_or_else(|| typed.lacks_number())?),
            (Name::Mark(mark), _) => mark(typed.required(Condition::Exactly)?),
            (Name::Success(reading), _) => return count_successes(typed, reading, dice),
            (Name::Failure, _) => return count_failures(typed, dice),
        };
        self.add_modifier(typed, modifier, dice)
    }

    /// The modifier's number could be read in two ways, and each has a name of its own here.
    fn ambiguous(&self, typed: &Typed, cause: Cause, names: [&str; 2], number: i64) -> Error {
        let spelt = names.map(|name| self.respell(typed.span.clone(), &format!("{name}{number}")));
        typed.refuse(cause).suggest_any(spelt)
    }

    /// Refuses a modifier that would never stop, would never apply, or would leave no dice.
    fn add_modifier(
        &self,
        typed: &Typed,
        modifier: Modifier,
        dice: &mut Dice,
    ) -> Result<(), Error> {
        match modifier {
            Modifier::Explode(_, on) | Modifier::RerollAlways(on)
                if on.matches(dice.sides.lowest()) && on.matches(dice.sides.highest()) =>
            {
                return Err(typed.refuse(Cause::Endless));
            }
            Modifier::Explode(_, on) | Modifier::RerollAlways(on) | Modifier::RerollOnce(on)
                if !dice.could_meet(on) =>
            {
                return Err(typed.refuse(Cause::NoSuchFace));
            }
            _ => dice.modifiers.push(modifier),
        }
        if dice.most_kept() == Some(0) {
            // In `1d20 d4`, the second die reads as a modifier.
            let gap = self.slice(0..typed.span.start).trim_end().len()..typed.span.start;
            let error = typed.refuse(Cause::NothingKept);
            return Err(if gap.is_empty() { error } else { error.suggest(self.respell(gap, "+")) });
        }
        Ok(())
    }

    /// Reads a comparison that touches a pool as a count of its dice. False if it is no pool.
    fn bare_tally(&mut self, dice: &mut Dice) -> Result<bool, Error> {
        let start = self.cursor.at();
        if !dice.is_pool() {
            return Ok(false);
        }
        let Some(success) = self.cursor.comparison()? else { return Ok(false) };
        let reach = dice.reach();
        let cause = match success {
            Condition::AtMost(most) if most >= *reach.end() && most > 1 => Cause::EveryDieDoes,
            _ if !dice.could_meet(success) => Cause::NoDieCan,
            _ => {
                dice.tally = Some(Tally { success, failure: None });
                // Three dice or fewer are more often added up than counted, so offer that too.
                if matches!(dice.count, Count::Fixed(..=3)) {
                    let total = self.respell(start..self.cursor.at(), &success.as_target(true));
                    self.notes.offers.push(Offer::new(total));
                }
                return Ok(true);
            }
        };
        let span = start..self.cursor.at();
        Err(cause.at(span.clone()).suggest(self.respell(span, &success.as_target(true))))
    }
}

fn count_successes(typed: &Typed, reading: ReadNumber, dice: &mut Dice) -> Result<(), Error> {
    if dice.tally.is_some() {
        return Err(typed.refuse(Cause::Repeated));
    }
    dice.tally = Some(Tally { success: typed.required(reading)?, failure: None });
    Ok(())
}

fn count_failures(typed: &Typed, dice: &mut Dice) -> Result<(), Error> {
    let Some(tally) = &mut dice.tally else { return Err(typed.refuse(Cause::FailureAlone)) };
    if tally.failure.replace(typed.required(Condition::AtMost)?).is_some() {
        return Err(typed.refuse(Cause::Repeated));
    }
    Ok(())
}

fn selection(typed: &Typed, select: fn(u32) -> Selection) -> Result<Selection, Error> {
    if typed.comparison.is_some() {
        return Err(typed.lacks_number());
    }
    let count = u32::try_from(typed.number.unwrap_or(1)).unwrap_or(u32::MAX);
    let selection = select(count);
    match selection.kept(usize::MAX) {
        Ok(_) if count == 0 => Err(typed.refuse(Cause::NothingDropped)),
        Ok(_) => Ok(selection),
        Err(error) => Err(error.at(typed.span.clone())),
    }
}
