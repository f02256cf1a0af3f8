//! From the leaves of an expression to its root.

use super::bounds::{Bounds, End};
use super::budget::Budget;
use super::draws::Draws;
use super::error::{OddsError, Reason, Stop, within_reach};
use super::ranks::{self, Makeup};
use super::summary::{UNLISTED, tail};
use super::sums::Tail;
use super::value::Value;
use super::weights::Weights;
use super::{extremes, pool};
use crate::dice::ast::{Count, Dice, Expr, Function, Operator, Pick, Selection};
use crate::dice::error::Cause;

pub struct Walk<'a> {
    pub exact: &'a Budget,
    /// Bounds have a budget of their own, since an estimate needs them too.
    pub search: &'a Budget,
    pub crit: bool,
    /// Which of its two rolls the lone d20 keeps. With `None` it is rolled once.
    pub lone_keeps: Option<Pick>,
    /// The dice that the terms walked so far draw.
    pub draws: Draws,
}

impl Walk<'_> {
    pub fn value(&mut self, expr: &Expr) -> Result<Value, OddsError> {
        match expr {
            Expr::Number(number) => Value::certain(self.exact, *number),
            Expr::Dice(dice) => self.term(dice),
            Expr::Negate(inner) => self.value(inner)?.negated(),
            Expr::Nested(inner) | Expr::Labelled(inner, _) => self.value(inner),
            Expr::Chain(steps) => self.fold(steps, |step| &step.1, |a, step, b| a.apply(step.0, b)),
            Expr::Call(function, arguments) => {
                let pick = if *function == Function::Max { Pick::Higher } else { Pick::Lower };
                let value = self.fold(arguments, |one| one, |a, _, b| a.extreme(b, pick))?;
                if *function == Function::Abs { value.abs() } else { Ok(value) }
            }
            Expr::Group(members, selections) if selections.is_empty() => {
                self.fold(members, |one| one, |a, _, b| a.apply(Operator::Add, b))
            }
            Expr::Group(members, selections) => self.group(members, selections),
        }
    }

    /// The first item's value, joined with each of the others in turn.
    fn fold<T>(
        &mut self,
        items: &[T],
        expr: impl Fn(&T) -> &Expr,
        join: impl Fn(&Value, &T, &Value) -> Result<Value, OddsError>,
    ) -> Result<Value, OddsError> {
        let Some((first, rest)) = items.split_first() else { return Value::certain(self.exact, 0) };
        let first = self.value(expr(first))?;
        rest.iter().try_fold(first, |so_far, item| join(&so_far, item, &self.value(expr(item))?))
    }

    fn term(&mut self, dice: &Dice) -> Result<Value, OddsError> {
        let rolls = dice.throws(self.crit) * (1 + usize::from(dice.has_second_roll));
        let count = match &dice.count {
            Count::Fixed(count) => Value::certain(self.exact, (*count).into())?,
            Count::Computed(count) => {
                let mut inner = Walk { crit: false, draws: Draws::default(), ..*self };
                let count = inner.value(count)?;
                self.draws.add(inner.draws, rolls);
                count
            }
        };
        if count.bounds.low < End::At(1) {
            return Err(Cause::CountBelowOne.into());
        }
        let draws = most(&count).map(|most| Draws::of(dice, most)).filter(|d| d.within_limit());
        self.draws.add(draws.ok_or(OddsError(Reason::MayDrawTooMany))?, rolls);

        let bounds = within_reach(extremes::of(self.search, dice, count.bounds))?;
        let bounds = bounds.ok_or(OddsError(Reason::TooIntricate))?;
        let tail = if bounds.high == End::NoCeiling { Tail::Endless } else { Tail::Whole };
        let mut value = Value::new(bounds, count.exact().and_then(|n| pool::value(dice, n, tail)))?;
        if dice.throws(self.crit) == 2 {
            value = value.apply(Operator::Add, &value)?;
        }
        match self.lone_keeps {
            Some(pick) if dice.has_second_roll => value.extreme(&value, pick),
            _ => Ok(value),
        }
    }

    fn group(&mut self, members: &[Expr], selections: &[Selection]) -> Result<Value, OddsError> {
        let ranks = ranks::kept(selections, members.len())?;
        let mut lows = Vec::new();
        let mut highs = Vec::new();
        let mut kinds = Vec::<Weights>::new();
        let mut counts = Vec::new();
        for member in members {
            let Value { bounds, weights } = self.value(member)?;
            lows.push(bounds.low);
            highs.push(bounds.high);
            let Some(weights) = weights else { continue };
            match kinds.iter().position(|kind| kind.outcomes() == weights.outcomes()) {
                Some(kind) => counts[kind] += 1,
                None => {
                    kinds.push(weights);
                    counts.push(1);
                }
            }
        }
        lows.sort_unstable();
        highs.sort_unstable();
        let mut kept = ranks.map(|rank| Bounds { low: lows[rank], high: highs[rank] });
        let bounds = kept.try_fold(Bounds::only(0), |sum, one| sum.apply(Operator::Add, one))?;

        if counts.iter().sum::<usize>() < members.len() {
            return Value::new(bounds, Err(Stop::OutOfReach));
        }
        let makeups = [Makeup { counts, chance: 1.0 }];
        let worth = |value| Weights::certain(self.exact, value);
        Value::new(bounds, ranks::total(self.exact, &kinds, &makeups, selections, worth))
    }
}

/// The most that a count can be, or without a bound the most that it is at all likely to be.
fn most(count: &Value) -> Option<i64> {
    count.bounds.high.finite().or_else(|| {
        let mut descending = count.weights.as_ref()?.outcomes().iter().rev();
        descending.nth(tail(descending.clone(), UNLISTED)).map(|outcome| outcome.0)
    })
}
