//! Throws one dice term: draws its pool and applies its modifiers.

use std::ops::Range;

use super::ast::{Condition, Dice, Explosion, Modifier, Selection, Sides};
use super::error::{Cause, Error};
use super::faces::Slot;
use super::limits::MAX_DICE;
use super::{DiceSource, Preset, Reading};

/// One face that was drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Die {
    /// What the die is worth now, with any compounded rolls and bounds.
    pub value: i64,
    pub face: i32,
    pub role: Role,
    pub discarded: bool,
    pub exploded: bool,
    pub critical: Option<Critical>,
}

/// The range of a `cf` or a `cs` modifier that a die is in. Among several dice, a success wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Critical {
    Failure,
    Success,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// One of the term's own dice, or the reroll of one.
    Own,
    /// A die that an explosion brought.
    Extra,
    /// A roll whose value has been added to the die before it.
    Compounded,
}

impl Die {
    pub fn counts(&self) -> bool {
        !self.discarded && self.role != Role::Compounded
    }
}

/// Splits faces into dice, each followed by the rolls that were compounded into it.
pub(super) fn whole_dice(faces: &[Die]) -> impl Iterator<Item = &[Die]> {
    faces.chunk_by(|_, next| next.role == Role::Compounded)
}

/// One throw of a dice term.
#[derive(Clone, Debug)]
pub(super) struct Throw {
    pub sides: Sides,
    /// Where its dice lie among all those of a result.
    pub dice: Range<usize>,
    pub value: i64,
}

/// Gives faces, and is told which throw they are for.
pub(super) trait Draw {
    fn begin(&mut self, _slot: Slot) {}

    fn draw(&mut self, sides: u32) -> u32;
}

/// Draws every face anew.
pub(super) struct Fresh<'s, S>(pub &'s mut S);

impl<S: DiceSource> Draw for Fresh<'_, S> {
    #[inline]
    fn draw(&mut self, sides: u32) -> u32 {
        self.0.face(sides)
    }
}

/// Draws the dice of one command, and counts them against its limit.
pub(super) struct Cup<'s, S> {
    pub source: &'s mut S,
    left: u32,
}

impl<'s, S: Draw> Cup<'s, S> {
    pub fn new(source: &'s mut S) -> Self {
        Self { source, left: MAX_DICE }
    }

    /// Throws `count` dice of `term` onto the end of `thrown`.
    pub fn throw(
        &mut self,
        term: &Dice,
        count: i64,
        thrown: &mut Vec<Die>,
    ) -> Result<Throw, Error> {
        let start = thrown.len();
        let sides = term.sides;
        if count < 1 {
            return Err(Cause::CountBelowOne.into());
        }
        let count = u32::try_from(count).unwrap_or(u32::MAX);
        self.spend(count)?;
        thrown.extend((0..count).map(|_| self.fresh(sides, Role::Own)));

        for modifier in &term.modifiers {
            let pool = &mut thrown[start..];
            match *modifier {
                Modifier::Select(selection) => select(pool, selection)?,
                Modifier::Explode(explosion, on) => {
                    self.follow_matches(thrown, start, on, |cup, thrown, die| {
                        cup.explode(thrown, die, sides, explosion, on)
                    })?;
                }
                Modifier::RerollOnce(on) => {
                    self.follow_matches(thrown, start, on, |cup, thrown, die| {
                        cup.reroll(thrown, die, sides).map(drop)
                    })?
                }
                Modifier::RerollAlways(on) => {
                    self.follow_matches(thrown, start, on, |cup, thrown, mut die| {
                        while on.matches(thrown[die].value) {
                            die = cup.reroll(thrown, die, sides)?;
                        }
                        Ok(())
                    })?;
                }
                Modifier::RaiseTo(least) => {
                    counted(pool).for_each(|d| d.value = d.value.max(least))
                }
                Modifier::LowerTo(most) => counted(pool).for_each(|d| d.value = d.value.min(most)),
                Modifier::CriticalSuccess(on) => mark(pool, on, Critical::Success),
                Modifier::CriticalFailure(on) => mark(pool, on, Critical::Failure),
            }
        }

        let mut values = thrown[start..].iter().filter(|die| die.counts()).map(|die| die.value);
        let value = match term.tally {
            Some(tally) => values.map(|value| tally.score(value)).sum(),
            None => values.try_fold(0, i64::checked_add).ok_or(Cause::Overflow)?,
        };
        Ok(Throw { sides, dice: start..thrown.len(), value })
    }

    pub fn roll_preset(&mut self, preset: &dyn Preset) -> Result<Reading, Error> {
        let mut dice = Limited { cup: self, is_spent: false };
        let reading = preset.roll(&mut dice);
        if dice.is_spent { Err(Cause::TooManyDice.into()) } else { Ok(reading) }
    }

    fn spend(&mut self, dice: u32) -> Result<(), Error> {
        self.left = self.left.checked_sub(dice).ok_or(Cause::TooManyDice)?;
        Ok(())
    }

    #[inline]
    fn fresh(&mut self, sides: Sides, role: Role) -> Die {
        let drawn = self.source.draw(sides.count()).min(sides.count()).max(1);
        let value = sides.lowest() + i64::from(drawn) - 1;
        Die { value, face: value as i32, role, discarded: false, exploded: false, critical: None }
    }

    /// Lays the pool out again, and lets `add` put more dice right after each one that matches.
    fn follow_matches(
        &mut self,
        thrown: &mut Vec<Die>,
        start: usize,
        on: Condition,
        add: impl Fn(&mut Self, &mut Vec<Die>, usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let matches = |die: &Die| die.counts() && on.matches(die.value);
        let Some(first) = thrown[start..].iter().position(matches) else { return Ok(()) };
        let rest: Vec<Die> = thrown.drain(start + first..).collect();
        thrown.reserve(rest.len() + 4);
        for faces in whole_dice(&rest) {
            let die = thrown.len();
            thrown.extend_from_slice(faces);
            if matches(&faces[0]) {
                add(self, thrown, die)?;
            }
        }
        Ok(())
    }

    /// Discards a die, and gives the place of the one that replaces it.
    fn reroll(&mut self, thrown: &mut Vec<Die>, die: usize, sides: Sides) -> Result<usize, Error> {
        self.spend(1)?;
        thrown[die].discarded = true;
        thrown.push(self.fresh(sides, thrown[die].role));
        Ok(thrown.len() - 1)
    }

    fn explode(
        &mut self,
        thrown: &mut Vec<Die>,
        die: usize,
        sides: Sides,
        explosion: Explosion,
        on: Condition,
    ) -> Result<(), Error> {
        thrown[die].exploded = true;
        loop {
            self.spend(1)?;
            let mut extra = self.fresh(sides, Role::Extra);
            extra.exploded = on.matches(extra.value);
            if explosion != Explosion::Separate {
                extra.role = Role::Compounded;
                extra.value -= i64::from(explosion == Explosion::Penetrate);
                thrown[die].value =
                    thrown[die].value.checked_add(extra.value).ok_or(Cause::Overflow)?;
            }
            thrown.push(extra);
            if !extra.exploded {
                return Ok(());
            }
        }
    }
}

/// Gives a preset its dice, and counts them against the same limit.
struct Limited<'c, 's, S> {
    cup: &'c mut Cup<'s, S>,
    is_spent: bool,
}

impl<S: Draw> DiceSource for Limited<'_, '_, S> {
    fn face(&mut self, sides: u32) -> u32 {
        self.is_spent |= self.cup.spend(1).is_err();
        // Past the limit the result is thrown away, and a 2 ends any explosion.
        let face = if self.is_spent { 2 } else { self.cup.source.draw(sides) };
        face.clamp(1, sides)
    }
}

fn counted(pool: &mut [Die]) -> impl Iterator<Item = &mut Die> {
    pool.iter_mut().filter(|die| die.counts())
}

fn mark(pool: &mut [Die], on: Condition, critical: Critical) {
    counted(pool).filter(|die| on.matches(die.value)).for_each(|die| die.critical = Some(critical));
}

fn select(pool: &mut [Die], selection: Selection) -> Result<(), Error> {
    let mut ranked = Vec::with_capacity(pool.len());
    ranked.extend(counted(pool));
    let kept = partition(&mut ranked, selection, |die| die.value)?;
    ranked[..kept.start].iter_mut().for_each(|die| die.discarded = true);
    ranked[kept.end..].iter_mut().for_each(|die| die.discarded = true);
    Ok(())
}

/// Moves the items that `selection` keeps into the range that it returns. It does not sort, so
/// that hundreds of selections on thousands of dice stay quick.
pub(super) fn partition<T>(
    items: &mut [T],
    selection: Selection,
    value: impl Fn(&T) -> i64,
) -> Result<Range<usize>, Error> {
    let kept = selection.kept(items.len())?;
    if kept.end < items.len() {
        items.select_nth_unstable_by_key(kept.end, &value);
    }
    if kept.start > 0 {
        items[..kept.end].select_nth_unstable_by_key(kept.start - 1, &value);
    }
    Ok(kept)
}
