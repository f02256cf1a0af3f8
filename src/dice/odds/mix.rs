//! Adding up probabilities that arrive in no order.

use super::budget::{Budget, Lease};
use super::error::Stop;
use super::weights::{NEGLIGIBLE, Weights};
use crate::dice::error::Cause;

/// 2^1020. Products are formed this much too large, because the product of two small probabilities
/// would be subnormal, which a processor takes a hundred times longer over.
pub const LIFT: f64 = f64::from_bits((1023 + 1020) << 52);

/// Undoes [`LIFT`].
pub fn lowered(lifted: f64) -> f64 {
    if lifted >= NEGLIGIBLE * LIFT { lifted * (1.0 / LIFT) } else { 0.0 }
}

/// Weights with `shift` added to each value and each probability multiplied by `scale`.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub weights: &'a Weights,
    pub shift: i64,
    pub scale: f64,
}

/// The sum of the terms' probabilities, value by value.
pub fn mix(budget: &Budget, terms: &[Term]) -> Result<Weights, Stop> {
    budget.spend(terms.len(), 20)?;
    let terms = || terms.iter().filter(|term| term.scale >= NEGLIGIBLE);
    let mut low = i64::MAX;
    let mut high = i64::MIN;
    let mut count = 0_usize;
    for term in terms() {
        if let Some((first, last)) = term.weights.ends() {
            low = low.min(first.checked_add(term.shift).ok_or(Cause::Overflow)?);
            high = high.max(last.checked_add(term.shift).ok_or(Cause::Overflow)?);
            count = count.saturating_add(term.weights.len());
        }
    }
    let mut sums = Accumulator::new(budget, low, high, count)?;
    for term in terms() {
        let lifted = term.scale * LIFT;
        for &(value, probability) in term.weights.outcomes() {
            sums.add(value + term.shift, probability * lifted);
        }
    }
    sums.finish()
}

/// Collects a known number of lifted probabilities, for values within known ends.
pub struct Accumulator {
    contents: Contents,
    lease: Lease,
}

enum Contents {
    /// A cell for each value from `low` up.
    Dense {
        low: i64,
        cells: Vec<f64>,
    },
    Scattered(Vec<(i64, f64)>),
}

impl Accumulator {
    pub fn new(budget: &Budget, low: i64, high: i64, count: usize) -> Result<Self, Stop> {
        let span = usize::try_from(high.abs_diff(low)).unwrap_or(usize::MAX).saturating_add(1);
        if count > 0 && span <= count.saturating_mul(4) {
            let lease = budget.lease::<f64>(span)?;
            budget.spend(count.saturating_add(span * 4), 1)?;
            Ok(Self { contents: Contents::Dense { low, cells: vec![0.0; span] }, lease })
        } else {
            let lease = budget.lease::<(i64, f64)>(count)?;
            budget.spend(count, 50)?;
            Ok(Self { contents: Contents::Scattered(Vec::with_capacity(count)), lease })
        }
    }

    #[inline]
    pub fn add(&mut self, value: i64, lifted: f64) {
        match &mut self.contents {
            Contents::Dense { low, cells } => cells[(value - *low) as usize] += lifted,
            Contents::Scattered(outcomes) => outcomes.push((value, lifted)),
        }
    }

    pub fn finish(self) -> Result<Weights, Stop> {
        let budget = self.lease.budget();
        match self.contents {
            Contents::Dense { low, cells } => {
                let count = cells.iter().filter(|cell| **cell > 0.0).count();
                let outcomes = cells.iter().zip(0..).map(|(&cell, at)| (low + at, lowered(cell)));
                Weights::new(budget, count, outcomes)
            }
            Contents::Scattered(mut outcomes) => {
                outcomes.sort_unstable_by_key(|outcome| outcome.0);
                let alike = || outcomes.chunk_by(|a, b| a.0 == b.0);
                let merged = alike().map(|run| (run[0].0, lowered(run.iter().map(|o| o.1).sum())));
                Weights::new(budget, alike().count(), merged)
            }
        }
    }
}

/// A mixture whose shares come one at a time.
pub struct Mixture {
    merged: Weights,
    waiting: Vec<Weights>,
    waiting_outcomes: usize,
}

impl Mixture {
    pub fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { merged: Weights::new(budget, 0, [])?, waiting: Vec::new(), waiting_outcomes: 0 })
    }

    pub fn add(&mut self, terms: &[Term]) -> Result<(), Stop> {
        let share = mix(self.merged.budget(), terms)?;
        self.waiting_outcomes += share.len() + 16;
        self.waiting.push(share);
        // Merging only when the waiting part is as large as the merged one keeps the cost linear.
        if self.waiting_outcomes > self.merged.len() + 1024 {
            self.merge()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Weights, Stop> {
        self.merge()?;
        Ok(self.merged)
    }

    fn merge(&mut self) -> Result<(), Stop> {
        let all = self.waiting.iter().chain([&self.merged]);
        let terms: Vec<_> = all.map(|weights| weights.times(1.0)).collect();
        self.merged = mix(self.merged.budget(), &terms)?;
        self.waiting.clear();
        self.waiting_outcomes = 0;
        Ok(())
    }
}
