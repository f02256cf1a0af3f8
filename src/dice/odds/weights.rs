//! Values with their probabilities.
//!
//! Probabilities are only ever added, multiplied and divided, never subtracted, so the smallest
//! keep as many correct digits as the largest.

use std::cmp::Ordering;

use super::budget::{Budget, Lease};
use super::error::Stop;
use super::mix::{self, Accumulator, LIFT, Term};
use super::sums::Tail;
use crate::dice::ast::Pick;
use crate::dice::error::Error;

/// Anything less likely is left out, just before floats would start to lose digits.
pub const NEGLIGIBLE: f64 = 1e-306;

/// A distribution, or a part of one, by ascending value.
#[derive(Debug)]
pub struct Weights {
    outcomes: Vec<(i64, f64)>,
    lease: Lease,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ties {
    Won,
    Lost,
}

impl Weights {
    /// Takes at most `count` outcomes, which must ascend.
    pub fn new(
        budget: &Budget,
        count: usize,
        ascending: impl IntoIterator<Item = (i64, f64)>,
    ) -> Result<Self, Stop> {
        let lease = budget.lease::<(i64, f64)>(count.saturating_add(4))?;
        budget.spend(count + 12, 6)?;
        let mut outcomes = Vec::with_capacity(count);
        outcomes.extend(ascending.into_iter().filter(|outcome| outcome.1 >= NEGLIGIBLE));
        Ok(Self { outcomes, lease })
    }

    pub fn certain(budget: &Budget, value: i64) -> Result<Self, Stop> {
        Self::new(budget, 1, [(value, 1.0)])
    }

    pub fn budget(&self) -> &Budget {
        self.lease.budget()
    }

    pub fn outcomes(&self) -> &[(i64, f64)] {
        &self.outcomes
    }

    pub fn into_outcomes(self) -> Vec<(i64, f64)> {
        self.outcomes
    }

    pub fn len(&self) -> usize {
        self.outcomes.len()
    }

    /// The lowest and highest values listed.
    pub fn ends(&self) -> Option<(i64, i64)> {
        Some((self.outcomes.first()?.0, self.outcomes.last()?.0))
    }

    pub fn mass(&self) -> f64 {
        self.outcomes.iter().map(|outcome| outcome.1).sum()
    }

    /// These weights as a share of a mixture.
    pub fn times(&self, scale: f64) -> Term<'_> {
        Term { weights: self, shift: 0, scale }
    }

    pub fn copy(&self) -> Result<Self, Stop> {
        Self::new(self.budget(), self.len(), self.outcomes.iter().copied())
    }

    /// The same proportions, adding up to 1.
    pub fn normalised(mut self) -> Self {
        let mass = self.mass();
        self.outcomes.iter_mut().for_each(|outcome| outcome.1 /= mass);
        self
    }

    pub fn cut(mut self, tail: Tail) -> Self {
        let last = self.outcomes.iter().rposition(|outcome| outcome.1 >= tail.least());
        self.outcomes.truncate(last.map_or(0, |last| last + 1));
        self
    }

    /// The outcomes that pass the test, and those that do not.
    pub fn split(&self, test: impl Fn(i64) -> bool) -> Result<(Self, Self), Stop> {
        self.budget().spend(self.len(), 6)?;
        let side = |wanted: bool| {
            let outcomes = self.outcomes.iter().copied().filter(|one| test(one.0) == wanted);
            Self::new(self.budget(), outcomes.clone().count(), outcomes)
        };
        Ok((side(true)?, side(false)?))
    }

    pub fn map(&self, change: impl Fn(i64) -> Result<i64, Error>) -> Result<Self, Stop> {
        Self::certain(self.budget(), 0)?.combine(self, |_, value| change(value))
    }

    /// Any operation on two independent values, pair by pair.
    pub fn combine(
        &self,
        other: &Self,
        operation: impl Fn(i64, i64) -> Result<i64, Error>,
    ) -> Result<Self, Stop> {
        let pairs = self.len().saturating_mul(other.len());
        self.budget().spend(pairs, 20)?;
        let mut low = i64::MAX;
        let mut high = i64::MIN;
        for left in &self.outcomes {
            for right in &other.outcomes {
                let value = operation(left.0, right.0)?;
                low = low.min(value);
                high = high.max(value);
            }
        }
        let mut sums = Accumulator::new(self.budget(), low, high, pairs)?;
        for left in &self.outcomes {
            let lifted = left.1 * LIFT;
            for right in &other.outcomes {
                sums.add(operation(left.0, right.0)?, lifted * right.1);
            }
        }
        sums.finish()
    }

    /// The higher or the lower of two independent values.
    pub fn extreme(&self, other: &Self, pick: Pick) -> Result<Self, Stop> {
        // A tie must be counted once, so only one side wins it.
        let ours = self.against(other, pick, Ties::Won)?;
        let theirs = other.against(self, pick, Ties::Lost)?;
        mix::mix(self.budget(), &[ours.times(1.0), theirs.times(1.0)])
    }

    /// The chance that each of these values comes up and is picked over the other side's.
    fn against(&self, other: &Self, pick: Pick, ties: Ties) -> Result<Self, Stop> {
        self.budget().spend(self.len() + other.len(), 8)?;
        let from_worst = |rank: usize, len: usize| match pick {
            Pick::Higher => rank,
            Pick::Lower => len - 1 - rank,
        };
        let mut winners = self.copy()?;
        let mut passed = 0;
        let mut beaten = 0.0;
        for rank in 0..self.len() {
            let (value, probability) = &mut winners.outcomes[from_worst(rank, self.len())];
            while passed < other.len() {
                let rival = other.outcomes[from_worst(passed, other.len())];
                let wins = match (*value).cmp(&rival.0) {
                    Ordering::Equal => ties == Ties::Won,
                    unequal => unequal == pick.ordering(),
                };
                if !wins {
                    break;
                }
                passed += 1;
                beaten += rival.1;
            }
            *probability *= beaten;
        }
        winners.outcomes.retain(|outcome| outcome.1 >= NEGLIGIBLE);
        Ok(winners)
    }
}
