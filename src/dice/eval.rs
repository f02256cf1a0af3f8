//! Works a part out: first by throwing its dice, and again from the record to explain it.

use std::cmp::Ordering;

use super::RollType;
use super::ast::{Count, Dice, Expr, Function, Operator, Part, Selection};
use super::error::Error;
use super::faces::Slot;
use super::pool::{Cup, Die, Draw, Throw, partition};
use super::result::RollResult;

/// Gives the values of dice terms, from left to right.
pub(super) trait Terms: Sized {
    fn term(&mut self, dice: &Dice) -> Result<i64, Error>;

    fn value(&mut self, expr: &Expr) -> Result<i64, Error> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Dice(dice) => self.term(dice),
            Expr::Negate(inner) => Operator::Subtract.apply(0, self.value(inner)?),
            Expr::Chain(steps) => steps
                .iter()
                .try_fold(0, |left, (operator, step)| operator.apply(left, self.value(step)?)),
            Expr::Call(function, arguments) => function.apply(&self.values(arguments)?),
            Expr::Group(members, selections) => {
                let values = self.values(members)?;
                let kept = kept_members(&values, selections)?;
                kept.into_iter().try_fold(0, |sum, member| Operator::Add.apply(sum, values[member]))
            }
            Expr::Nested(inner) | Expr::Labelled(inner, _) => self.value(inner),
        }
    }

    fn values(&mut self, members: &[Expr]) -> Result<Vec<i64>, Error> {
        members.iter().map(|member| self.value(member)).collect()
    }
}

impl Expr {
    /// Its value, if it has no dice.
    pub(super) fn constant(&self) -> Option<i64> {
        if self.has_dice() {
            return None;
        }
        Replay { throws: &[], plan: Plan::default(), second: false }.value(self).ok()
    }
}

/// The places of the values that are left after each selection in turn, in order.
fn kept_members(values: &[i64], selections: &[Selection]) -> Result<Vec<usize>, Error> {
    let mut members: Vec<usize> = (0..values.len()).collect();
    for selection in selections {
        let kept = partition(&mut members, *selection, |member| values[*member])?;
        members.truncate(kept.end);
        members.drain(..kept.start);
    }
    members.sort_unstable();
    Ok(members)
}

/// What the attack roll before some damage does to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DamageOutcome {
    Rolled,
    Doubled,
    /// It missed its `vs`: the damage is rolled, but not dealt.
    Spared,
    /// It missed its `ac`: the damage is 0, and no dice are rolled.
    Missed,
}

/// How often a part throws each of its terms.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    pub crit: bool,
    pub twice: Twice,
}

/// What advantage or disadvantage rolls again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Twice {
    #[default]
    Nothing,
    LoneD20,
    /// The same as `Everything`, but shown in place, so that `3d8+2` shows its 2 once.
    OnlyTerm,
    Everything,
}

impl Plan {
    fn of(part: &Part) -> Self {
        let mut twice = Twice::Nothing;
        if part.mode != RollType::Normal {
            part.expr.for_each_term(&mut |dice| {
                twice = match twice {
                    _ if dice.has_second_roll => Twice::LoneD20,
                    Twice::LoneD20 => Twice::LoneD20,
                    Twice::Nothing => Twice::OnlyTerm,
                    Twice::OnlyTerm | Twice::Everything => Twice::Everything,
                };
            });
        }
        Self { crit: part.crit, twice }
    }

    /// Whether this term is rolled twice where it stands.
    pub fn repeats(self, dice: &Dice) -> bool {
        self.twice == Twice::OnlyTerm || dice.has_second_roll
    }
}

/// What a critical hit's extra dice add to [`Slot::throw`].
const CRITICAL_THROW: usize = 2;

/// Throws the dice of one result, and records them.
struct Thrower<'c, 's, S> {
    cup: &'c mut Cup<'s, S>,
    plan: Plan,
    throws: Vec<Throw>,
    dice: Vec<Die>,
    /// How the second roll of a term rolled twice compares with its first.
    second_term: Ordering,
    /// Where the faces of the next throw belong.
    slot: Slot,
    /// Whether a computed count is being rolled. Its dice share the slot of their term.
    in_count: bool,
}

impl<S: Draw> Thrower<'_, '_, S> {
    /// One roll of a term, which a critical hit doubles.
    fn roll(&mut self, dice: &Dice, roll: usize) -> Result<i64, Error> {
        let value = self.throw(dice, roll)?;
        if dice.throws(self.plan.crit) == 1 {
            return Ok(value);
        }
        Operator::Add.apply(value, self.throw(dice, roll + CRITICAL_THROW)?)
    }

    fn throw(&mut self, dice: &Dice, throw: usize) -> Result<i64, Error> {
        if !self.in_count {
            self.cup.source.begin(Slot { throw: self.slot.throw + throw, ..self.slot });
        }
        let count = match &dice.count {
            Count::Fixed(count) => i64::from(*count),
            Count::Computed(count) => {
                let plan = std::mem::take(&mut self.plan);
                let in_count = std::mem::replace(&mut self.in_count, true);
                let count = self.value(count)?;
                self.plan = plan;
                self.in_count = in_count;
                count
            }
        };
        let throw = self.cup.throw(dice, count, &mut self.dice)?;
        let value = throw.value;
        self.throws.push(throw);
        Ok(value)
    }
}

impl<S: Draw> Terms for Thrower<'_, '_, S> {
    fn term(&mut self, dice: &Dice) -> Result<i64, Error> {
        let first = self.roll(dice, 0)?;
        if self.plan.repeats(dice) {
            self.second_term = self.roll(dice, 1)?.cmp(&first);
        }
        if !self.in_count {
            self.slot.term += 1;
        }
        Ok(first)
    }
}

/// Rolls one result of `part`, whose first throw has the given slot.
pub(super) fn roll<'f>(
    part: &'f Part,
    slot: Slot,
    damage: DamageOutcome,
    cup: &mut Cup<impl Draw>,
) -> Result<RollResult<'f>, Error> {
    let mut result = RollResult {
        part,
        index: slot.part,
        damage,
        raw_total: 0,
        plan: Plan::default(),
        second_kept: false,
        throws: Vec::new(),
        dice: Vec::new(),
        reading: None,
    };
    if let Some(preset) = &part.preset {
        cup.source.begin(slot);
        let reading = cup.roll_preset(&*preset.0)?;
        result.raw_total = reading.total;
        result.reading = Some(Box::new(reading));
    } else if damage != DamageOutcome::Missed {
        throw_dice(&mut result, slot, cup)?;
    }
    Ok(result)
}

/// Works out the expression of a result's part, twice if it has advantage or disadvantage.
#[inline]
fn throw_dice(result: &mut RollResult, slot: Slot, cup: &mut Cup<impl Draw>) -> Result<(), Error> {
    let part = result.part;
    let mut plan = Plan::of(part);
    plan.crit |= result.damage == DamageOutcome::Doubled;
    let mut thrower = Thrower {
        cup,
        plan,
        throws: Vec::with_capacity(4),
        dice: Vec::with_capacity(16),
        second_term: Ordering::Equal,
        slot,
        in_count: false,
    };
    let first = thrower.value(&part.expr)?;
    let second = match plan.twice {
        Twice::Nothing => first,
        Twice::Everything => {
            thrower.slot = Slot { throw: 1, ..slot };
            thrower.value(&part.expr)?
        }
        Twice::LoneD20 | Twice::OnlyTerm => {
            Replay { throws: &thrower.throws, plan, second: true }.value(&part.expr)?
        }
    };
    // Between equal totals the die decides, so that a natural 20 is not thrown away.
    let comparison = second.cmp(&first).then(thrower.second_term);
    result.second_kept = comparison == part.kept_result().ordering();
    result.raw_total = if result.second_kept { second } else { first };
    result.plan = plan;
    result.throws = thrower.throws;
    result.dice = thrower.dice;
    Ok(())
}

/// Reads recorded throws back, in step with a walk over the expression.
#[derive(Clone, Copy)]
pub(super) struct Replay<'o> {
    pub throws: &'o [Throw],
    pub plan: Plan,
    /// Which roll counts, of a term rolled twice where it stands.
    pub second: bool,
}

impl<'o> Replay<'o> {
    /// Takes the throws of the term that is next. Those of a computed count come before its own.
    pub fn take_term(&mut self, dice: &Dice) -> TermThrows<'o> {
        let rolls = 1 + usize::from(self.plan.repeats(dice));
        let per_roll = throws_in(dice) * dice.throws(self.plan.crit);
        let (throws, rest) = self.throws.split_at(rolls * per_roll);
        self.throws = rest;
        let (first, second) = throws.split_at(per_roll);
        match second {
            [] => TermThrows { kept: first, discarded: None },
            _ if self.second => TermThrows { kept: second, discarded: Some(first) },
            _ => TermThrows { kept: first, discarded: Some(second) },
        }
    }

    /// Which of the members that are next count: those that a group keeps, or a function picks.
    pub fn counted_members(mut self, expr: &Expr) -> Option<Vec<usize>> {
        let (members, selections) = match expr {
            Expr::Group(members, selections) => (members, &selections[..]),
            Expr::Call(Function::Min, members) => (members, &[Selection::KeepLowest(1)][..]),
            Expr::Call(Function::Max, members) => (members, &[Selection::KeepHighest(1)][..]),
            _ => return None,
        };
        kept_members(&self.values(members).ok()?, selections).ok()
    }
}

impl Terms for Replay<'_> {
    fn term(&mut self, dice: &Dice) -> Result<i64, Error> {
        own_throws(dice, self.take_term(dice).kept)
            .try_fold(0, |sum, throw| Operator::Add.apply(sum, throw.value))
    }
}

pub(super) struct TermThrows<'o> {
    pub kept: &'o [Throw],
    /// The other roll, of a term rolled twice where it stands.
    pub discarded: Option<&'o [Throw]>,
}

/// How many throws one throw of this term records: its own, after those of a computed count.
pub(super) fn throws_in(dice: &Dice) -> usize {
    let mut throws = 1;
    if let Count::Computed(count) = &dice.count {
        count.for_each_term(&mut |inner| throws += throws_in(inner));
    }
    throws
}

/// The throws of the term itself among those of one roll of it: one, or two on a critical hit.
pub(super) fn own_throws<'o>(
    dice: &Dice,
    roll: &'o [Throw],
) -> impl Iterator<Item = &'o Throw> + use<'o> {
    roll.chunks(throws_in(dice)).filter_map(<[Throw]>::last)
}
