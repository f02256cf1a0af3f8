//! What is known about a value: always its bounds, and its distribution where that is within reach.

use super::bounds::{Bounds, End};
use super::budget::Budget;
use super::error::{OddsError, Reason, Stop, within_reach};
use super::sums;
use super::weights::{NEGLIGIBLE, Weights};
use crate::dice::ast::{Function, Operator};
use crate::dice::error::Cause;

pub struct Value {
    pub bounds: Bounds,
    pub weights: Option<Weights>,
}

impl Value {
    pub fn new(bounds: Bounds, weights: Result<Weights, Stop>) -> Result<Self, OddsError> {
        let weights = within_reach(weights)?;
        let listed = weights.as_ref().and_then(listed);
        Ok(Self { bounds: listed.map_or(bounds, |listed| listed.union(bounds)), weights })
    }

    pub fn certain(budget: &Budget, value: i64) -> Result<Self, OddsError> {
        Self::new(Bounds::only(value), Weights::certain(budget, value))
    }

    pub fn exact(&self) -> Result<&Weights, Stop> {
        self.weights.as_ref().ok_or(Stop::OutOfReach)
    }

    pub fn negated(self) -> Result<Self, OddsError> {
        let negate = |value| Operator::Subtract.apply(0, value);
        Self::new(self.bounds.negated()?, self.exact().and_then(|weights| weights.map(negate)))
    }

    pub fn abs(self) -> Result<Self, OddsError> {
        let mut bounds = self.bounds.extreme(self.bounds.negated()?, true);
        bounds.low = match self.sides() {
            Sides::Apart(below, above) => below.negated()?.low.min(above.low),
            Sides::One => bounds.low,
            Sides::Zero | Sides::Unknown => End::ZERO,
        };
        Self::new(bounds, self.exact().and_then(|all| all.map(|v| Function::Abs.apply(&[v]))))
    }

    /// The higher, or else the lower, of this value and an independent one.
    pub fn extreme(&self, other: &Self, higher: bool) -> Result<Self, OddsError> {
        let weights = self.exact().and_then(|ours| ours.extreme(other.exact()?, higher));
        Self::new(self.bounds.extreme(other.bounds, higher), weights)
    }

    /// This value, or zero if that is more.
    pub fn floored(self) -> Result<Self, OddsError> {
        if self.bounds.low >= End::ZERO {
            return Ok(self);
        }
        let weights = self.exact().and_then(|weights| weights.map(|value| Ok(value.max(0))));
        Self::new(self.bounds.extreme(Bounds::only(0), true), weights)
    }

    /// For an independent `right`.
    pub fn apply(&self, operator: Operator, right: &Self) -> Result<Self, OddsError> {
        let with = |right: Bounds| self.bounds.apply(operator, right);
        let divides = !operator.is_additive() && operator != Operator::Multiply;
        let bounds = match if divides { right.sides() } else { Sides::One } {
            Sides::One => with(right.bounds)?,
            Sides::Apart(below, above) => with(below)?.union(with(above)?),
            Sides::Zero => return Err(Cause::DivisionByZero.into()),
            Sides::Unknown => return Err(OddsError(Reason::MayDivideByZero)),
        };
        let weights = self.exact().and_then(|left| match (operator, right.exact()?) {
            (Operator::Add, right) => sums::add(left, right),
            (Operator::Subtract, right) => sums::add(left, &right.map(|v| operator.apply(0, v))?),
            (_, right) => left.combine(right, |left, right| operator.apply(left, right)),
        });
        let mut result = Self::new(bounds, weights)?;
        // Which remainders occur cannot be told from bounds, but a full list shows it.
        if operator == Operator::Remainder && self.rarest() * right.rarest() >= NEGLIGIBLE {
            result.bounds = result.weights.as_ref().and_then(listed).unwrap_or(bounds);
        }
        Ok(result)
    }

    /// The chance of the least likely value, or zero unless all are listed.
    fn rarest(&self) -> f64 {
        let full = self.weights.as_ref().filter(|weights| listed(weights) == Some(self.bounds));
        full.map_or(0.0, |weights| weights.outcomes().iter().map(|o| o.1).fold(1.0, f64::min))
    }

    fn sides(&self) -> Sides {
        let Bounds { low, high } = self.bounds;
        if !self.bounds.contains(0) {
            return Sides::One;
        }
        let outcomes = self.weights.as_ref().map_or(&[][..], Weights::outcomes);
        match outcomes.binary_search_by_key(&0, |outcome| outcome.0) {
            Ok(_) => Sides::Zero,
            Err(next) if 0 < next && next < outcomes.len() => Sides::Apart(
                Bounds { low, high: End::At(outcomes[next - 1].0) },
                Bounds { low: End::At(outcomes[next].0), high },
            ),
            Err(_) => Sides::Unknown,
        }
    }
}

/// How a value lies about zero.
enum Sides {
    One,
    /// It is below or above, and never zero.
    Apart(Bounds, Bounds),
    Zero,
    Unknown,
}

fn listed(weights: &Weights) -> Option<Bounds> {
    weights.ends().map(|(low, high)| Bounds::between(low, high))
}
