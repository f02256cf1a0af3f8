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
                    _ if dice.alone_twice => Twice::LoneD20,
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
        self.twice == Twice::OnlyTerm || dice.alone_twice
    }
}

/// Throws the dice of one result, and records them.
struct Thrower<'c, 's, S> {
    cup: &'c mut Cup<'s, S>,
    plan: Plan,
    throws: Vec<Throw>,
    dice: Vec<Die>,
    /// How the second roll of a term rolled twice compares with its first.
    second_term: Ordering,
    /// That of the next throw.
    slot: Slot,
    /// The dice of a computed count share the slot of their term.
    in_count: bool,
}

impl<S: Draw> Thrower<'_, '_, S> {
    /// One roll of a term, which a critical hit doubles.
    fn roll(&mut self, dice: &Dice, roll: usize) -> Result<i64, Error> {
        let value = self.throw(dice, roll)?;
        if dice.throws(self.plan.crit) == 1 {
            return Ok(value);
        }
        Operator::Add.apply(value, self.throw(dice, roll + 2)?)
    }

    fn throw(&mut self, dice: &Dice, throw: usize) -> Result<i64, Error> {
        if !self.in_count {
            let [part, repeat, term, pass] = self.slot;
            self.cup.source.begin([part, repeat, term, pass + throw]);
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
        self.slot[2] += usize::from(!self.in_count);
        Ok(first)
    }
}

/// Rolls one result of `part`, given its place in the formula and among its repeats.
pub(super) fn roll<'f>(
    part: &'f Part,
    [index, repeat]: [usize; 2],
    effect: DamageOutcome,
    cup: &mut Cup<impl Draw>,
) -> Result<RollResult<'f>, Error> {
    let mut plan = Plan::of(part);
    plan.crit |= effect == DamageOutcome::Doubled;
    let throws = Vec::with_capacity(4);
    let dice = Vec::with_capacity(16);
    if effect == DamageOutcome::Missed || part.is_preset() {
        cup.source.begin([index, repeat, 0, 0]);
        let reading = part.preset.as_ref().map(|preset| cup.roll_preset(&*preset.0).map(Box::new));
        let reading = reading.transpose()?;
        let plan = Plan::default();
        let second_kept = false;
        let raw_total = reading.as_ref().map_or(0, |reading| reading.total);
        return Ok(RollResult {
            part,
            index,
            effect,
            raw_total,
            plan,
            second_kept,
            throws,
            dice,
            reading,
        });
    }
    let slot = [index, repeat, 0, 0];
    let second_term = Ordering::Equal;
    let mut thrower = Thrower { cup, plan, throws, dice, second_term, slot, in_count: false };
    let first = thrower.value(&part.expr)?;
    let second = match plan.twice {
        Twice::Nothing => first,
        Twice::Everything => {
            thrower.slot = [index, repeat, 0, 1];
            thrower.value(&part.expr)?
        }
        Twice::LoneD20 | Twice::OnlyTerm => {
            Replay { throws: &thrower.throws, plan, second: true }.value(&part.expr)?
        }
    };
    // Between equal totals the die decides, so that a natural 20 is not thrown away.
    let wanted = if part.keeps_higher() { Ordering::Greater } else { Ordering::Less };
    let second_kept = second.cmp(&first).then(thrower.second_term) == wanted;
    let raw_total = if second_kept { second } else { first };
    let Thrower { throws, dice, .. } = thrower;
    Ok(RollResult {
        part,
        index,
        effect,
        raw_total,
        plan,
        second_kept,
        throws,
        dice,
        reading: None,
    })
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
