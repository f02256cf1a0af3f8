//! What is known about a value: always its bounds, and its distribution where that is within reach.

use super::bounds::{Bounds, End};
use super::budget::Budget;
use super::error::{OddsError, Reason, Stop, within_reach};
use super::sums;
use super::weights::{NEGLIGIBLE, Weights};
use crate::dice::ast::{Function, Operator, Pick};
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
        let mut bounds = self.bounds.extreme(self.bounds.negated()?, Pick::Higher);
        bounds.low = match self.sign() {
            Sign::Either(below, above) => below.negated()?.low.min(above.low),
            Sign::Fixed => bounds.low,
            Sign::CanBeZero | Sign::Unknown => End::ZERO,
        };
        Self::new(bounds, self.exact().and_then(|all| all.map(|v| Function::Abs.apply(&[v]))))
    }

    /// The higher or the lower of this value and an independent one.
    pub fn extreme(&self, other: &Self, pick: Pick) -> Result<Self, OddsError> {
        let weights = self.exact().and_then(|ours| ours.extreme(other.exact()?, pick));
        Self::new(self.bounds.extreme(other.bounds, pick), weights)
    }

    /// This value, or zero if that is more.
    pub fn floored(self) -> Result<Self, OddsError> {
        if self.bounds.low >= End::ZERO {
            return Ok(self);
        }
        let weights = self.exact().and_then(|weights| weights.map(|value| Ok(value.max(0))));
        Self::new(self.bounds.extreme(Bounds::only(0), Pick::Higher), weights)
    }

    /// For an independent `right`.
    pub fn apply(&self, operator: Operator, right: &Self) -> Result<Self, OddsError> {
        let with = |right: Bounds| self.bounds.apply(operator, right);
        let divides = !operator.is_additive() && operator != Operator::Multiply;
        let sign = if divides { right.sign() } else { Sign::Fixed };
        let bounds = match sign {
            Sign::Fixed => with(right.bounds)?,
            Sign::Either(below, above) => with(below)?.union(with(above)?),
            Sign::CanBeZero => return Err(Cause::DivisionByZero.into()),
            Sign::Unknown => return Err(OddsError(Reason::MayDivideByZero)),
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

    fn sign(&self) -> Sign {
        let Bounds { low, high } = self.bounds;
        if !self.bounds.contains(0) {
            return Sign::Fixed;
        }
        let outcomes = self.weights.as_ref().map_or(&[][..], Weights::outcomes);
        match outcomes.binary_search_by_key(&0, |outcome| outcome.0) {
            Ok(_) => Sign::CanBeZero,
            Err(next) if 0 < next && next < outcomes.len() => Sign::Either(
                Bounds { low, high: End::At(outcomes[next - 1].0) },
                Bounds { low: End::At(outcomes[next].0), high },
            ),
            Err(_) => Sign::Unknown,
        }
    }
}

/// How a value lies about zero.
enum Sign {
    /// It is always on the same side of zero.
    Fixed,
    /// It is within the first bounds, below zero, or within the second, above it.
    Either(Bounds, Bounds),
    CanBeZero,
    /// Its bounds hold zero, and it is not known whether it can be zero.
    Unknown,
}

fn listed(weights: &Weights) -> Option<Bounds> {
    weights.ends().map(|(low, high)| Bounds::between(low, high))
}
