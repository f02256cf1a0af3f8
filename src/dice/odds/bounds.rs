//! The least and the most that a value can be, however unlikely, and arithmetic on them.

use crate::dice::ast::{Operator, Pick};
use crate::dice::error::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    NoFloor,
    At(i64),
    NoCeiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: End,
    pub high: End,
}

impl End {
    pub const ZERO: Self = Self::At(0);

    pub fn finite(self) -> Option<i64> {
        if let Self::At(value) = self { Some(value) } else { None }
    }

    /// An endless end must not be divided by zero, meet its opposite in a sum, or give a remainder.
    fn apply(self, operator: Operator, right: Self) -> Result<Self, Error> {
        let endless = |positive: bool| if positive { Self::NoCeiling } else { Self::NoFloor };
        Ok(match (self, operator, right) {
            (Self::At(left), _, Self::At(right)) => Self::At(operator.apply(left, right)?),
            (Self::At(_), Operator::Add, _) => right,
            (Self::At(_), Operator::Subtract, _) => endless(right < Self::ZERO),
            (_, Operator::Add | Operator::Subtract, _) => self,
            (Self::ZERO, _, _) | (_, _, Self::ZERO) => Self::ZERO,
            (Self::At(left), Operator::Divide | Operator::DivideUp, _) => {
                Self::At(operator.apply(left.signum(), if right > Self::ZERO { 2 } else { -2 })?)
            }
            _ => endless((self > Self::ZERO) == (right > Self::ZERO)),
        })
    }
}

impl Bounds {
    pub fn between(low: i64, high: i64) -> Self {
        Self { low: End::At(low), high: End::At(high) }
    }

    pub fn only(value: i64) -> Self {
        Self::between(value, value)
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&End::At(value))
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let low = self.low.max(other.low);
        let high = self.high.min(other.high);
        (low <= high).then_some(Self { low, high })
    }

    /// The bounds of the higher or the lower of two values.
    pub fn extreme(self, other: Self, pick: Pick) -> Self {
        let take = match pick {
            Pick::Higher => End::max,
            Pick::Lower => End::min,
        };
        Self { low: take(self.low, other.low), high: take(self.high, other.high) }
    }

    pub fn negated(self) -> Result<Self, Error> {
        Self::only(0).apply(Operator::Subtract, self)
    }

    /// For independent operands. A divisor must lie on one side of zero. Both ends are reached,
    /// except perhaps by a remainder.
    pub fn apply(self, operator: Operator, right: Self) -> Result<Self, Error> {
        let ends = |low: End, high: End| {
            Ok(Self { low: self.low.apply(operator, low)?, high: self.high.apply(operator, high)? })
        };
        match operator {
            Operator::Add => ends(right.low, right.high),
            Operator::Subtract => ends(right.high, right.low),
            Operator::Remainder => self.remainder(right),
            Operator::Multiply | Operator::Divide | Operator::DivideUp => {
                let straight = ends(right.low, right.high)?;
                let crossed = ends(right.high, right.low)?;
                let flipped = |ends: Self| Self { low: ends.high, high: ends.low };
                Ok(straight.union(flipped(straight)).union(crossed).union(flipped(crossed)))
            }
        }
    }

    fn remainder(self, divisor: Self) -> Result<Self, Error> {
        if divisor.high < End::ZERO {
            return self.negated()?.remainder(divisor.negated()?)?.negated();
        }
        if divisor.low == divisor.high {
            let quotient = self.apply(Operator::Divide, divisor)?;
            if quotient.low == quotient.high {
                let rest = |end: End| end.apply(Operator::Remainder, divisor.low);
                return Ok(Self { low: rest(self.low)?, high: rest(self.high)? });
            }
        }
        if self.low >= End::ZERO && self.high < divisor.low {
            return Ok(self);
        }
        let most = divisor.high.apply(Operator::Subtract, End::At(1))?;
        let high = if self.low >= End::ZERO { most.min(self.high) } else { most };
        Ok(Self { low: End::ZERO, high })
    }
}
