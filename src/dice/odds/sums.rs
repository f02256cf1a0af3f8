//! Sums of independent values.
//!
//! A Fourier transform would be quicker on the largest, but its error is relative to the peak and
//! would drown the tails.

use super::budget::{Budget, Lease};
use super::die::UNFOLLOWED;
use super::error::Stop;
use super::mix::{self, LIFT, Term, lowered};
use super::weights::{NEGLIGIBLE, Weights};
use crate::dice::error::Cause;

/// Costs in quarters of a unit of work: one pass of a sliding window over a cell, and the upkeep of
/// a cell of the result. A multiplication and addition costs [`PRODUCT`].
const WINDOW: usize = 10;
const UPKEEP: usize = 6;
const PRODUCT: usize = 2;

/// How much of the high end of a sum is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Whole,
    /// Explosions have been cut short anyway, so what is far less likely than that is left out.
    Endless,
}

impl Tail {
    /// The least probability that the highest value kept may have.
    pub fn least(self) -> f64 {
        if self == Self::Whole { NEGLIGIBLE } else { UNFOLLOWED * 1e-5 }
    }

    /// How many standard deviations a bell curve takes to fall that low.
    fn reach(self) -> f64 {
        (-2.0 * self.least().ln()).sqrt()
    }
}

pub fn add(left: &Weights, right: &Weights) -> Result<Weights, Stop> {
    let budget = left.budget();
    let (few, many) = if left.len() < right.len() { (left, right) } else { (right, left) };
    budget.spend(many.len(), 4)?;
    let step = gcd(step(left), step(right)).max(1);
    if few.len() > 1 && is_dense(left, step) && is_dense(right, step) {
        let start = |weights: &Weights| i128::from(weights.outcomes()[0].0);
        let sum = Cells::new(left, step)?.add(&Cells::new(right, step)?)?;
        return sum.weights(start(left) + start(right), step);
    }
    let _lease = budget.lease::<Term>(few.len())?;
    let terms = few.outcomes().iter().map(|&(shift, scale)| Term { weights: many, shift, scale });
    mix::mix(budget, &terms.collect::<Vec<_>>())
}

/// The sum of `count` independent values like this one.
pub fn repeat(one: &Weights, count: usize, tail: Tail) -> Result<Weights, Stop> {
    match count {
        0 => return Weights::certain(one.budget(), 0),
        1 => return one.copy(),
        _ => one.budget().spend(one.len(), 4)?,
    }
    let step = step(one).max(1);
    if one.len() > 1 && is_dense(one, step) {
        let start = i128::from(one.outcomes()[0].0) * count as i128;
        return Cells::new(one, step)?.repeat(count, tail)?.weights(start, step);
    }
    let half = repeat(one, count / 2, tail)?;
    let doubled = add(&half, &half)?.cut(tail);
    if count % 2 == 1 { add(&doubled, one) } else { Ok(doubled) }
}

/// The largest distance that all the values are multiples apart; 0 for a single value.
fn step(weights: &Weights) -> u64 {
    let mut step = 0;
    for pair in weights.outcomes().windows(2) {
        step = gcd(step, pair[1].0.abs_diff(pair[0].0));
        if step == 1 {
            break;
        }
    }
    step
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// Whether the values lie close enough together for a cell for each `step` to pay.
fn is_dense(weights: &Weights, step: u64) -> bool {
    weights.ends().is_some_and(|(low, high)| high.abs_diff(low) / step < 8 * weights.len() as u64)
}

/// The probabilities of evenly spaced values, after `skipped` negligible ones.
struct Cells {
    skipped: usize,
    cells: Vec<f64>,
    lease: Lease,
}

impl Cells {
    fn empty(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { skipped: 0, cells: Vec::new(), lease: budget.lease::<f64>(0)? })
    }

    /// Makes this `len` zeros, with room to grow to `room` in the same memory.
    fn reset(&mut self, len: usize, room: usize) -> Result<(), Stop> {
        let budget = self.lease.budget().clone();
        budget.spend(len * UPKEEP / 4 + 60, 1)?;
        if self.cells.capacity() < len {
            *self = Self::empty(&budget)?;
            self.lease.grow(room * size_of::<f64>())?;
            budget.spend(len, 3)?;
            self.cells.reserve_exact(room);
        }
        self.cells.clear();
        self.cells.resize(len, 0.0);
        Ok(())
    }

    fn new(weights: &Weights, step: u64) -> Result<Self, Stop> {
        let (low, high) = weights.ends().unwrap_or_default();
        let index = |value: i64| (value.abs_diff(low) / step) as usize;
        weights.budget().spend(weights.len(), 6)?;
        let mut new = Self::empty(weights.budget())?;
        new.reset(index(high) + 1, index(high) + 1)?;
        for &(value, probability) in weights.outcomes() {
            new.cells[index(value)] = probability;
        }
        Ok(new)
    }

    fn weights(&self, start: i128, step: u64) -> Result<Weights, Stop> {
        let value = |index: usize| start + (self.skipped + index) as i128 * i128::from(step);
        for end in [0, self.cells.len().saturating_sub(1)] {
            i64::try_from(value(end)).map_err(|_| Cause::Overflow)?;
        }
        let outcomes = self.cells.iter().enumerate().map(|(at, &cell)| (value(at) as i64, cell));
        Weights::new(self.lease.budget(), self.cells.len(), outcomes)
    }

    /// Stretches of one probability, with where each starts. A fair die is a single one.
    fn runs(&self) -> impl Iterator<Item = (usize, &[f64])> {
        let runs = self.cells.chunk_by(|a, b| a == b).scan(0, |next, run| {
            *next += run.len();
            Some((*next - run.len(), run))
        });
        runs.filter(|(_, run)| run[0] > 0.0)
    }

    /// What adding these values to `len` others costs, in quarters.
    fn cost(&self, len: usize) -> usize {
        let costs = self.runs().map(|(_, run)| run_costs(run.len(), len));
        costs.fold(0, |sum, (direct, window)| sum.saturating_add(direct.min(window)))
    }

    fn add(&self, other: &Self) -> Result<Self, Stop> {
        self.lease.budget().spend(self.cells.len() + other.cells.len(), 4)?;
        if self.cost(other.cells.len()) < other.cost(self.cells.len()) {
            other.add_runs(self)
        } else {
            self.add_runs(other)
        }
    }

    fn add_runs(&self, other: &Self) -> Result<Self, Stop> {
        let mut sum = Self::empty(self.lease.budget())?;
        self.add_into(other, &mut sum, 0)?;
        Ok(sum)
    }

    /// If `sum` has to grow, it takes `spare` cells more than it needs.
    fn add_into(&self, other: &Self, sum: &mut Self, spare: usize) -> Result<(), Stop> {
        let budget = self.lease.budget();
        let len = self.cells.len();
        budget.spend(other.cost(len) / 4 + other.cells.len() * 2, 1)?;
        let width = (len + other.cells.len()).saturating_sub(1);
        sum.reset(width, width + spare)?;
        for (start, run) in other.runs() {
            let lifted = run[0] * LIFT;
            let (direct, window) = run_costs(run.len(), len);
            if window < direct {
                let _lease = budget.lease::<f64>(run.len())?;
                add_windows(&mut sum.cells[start..], &self.cells, run.len(), lifted);
                continue;
            }
            for at in start..start + run.len() {
                for (cell, probability) in sum.cells[at..].iter_mut().zip(&self.cells) {
                    *cell += lifted * probability;
                }
            }
        }
        sum.cells.iter_mut().for_each(|cell| *cell = lowered(*cell));
        sum.cut(Tail::Whole);
        let leading = sum.cells.iter().take_while(|cell| **cell == 0.0).count();
        sum.cells.drain(..leading);
        sum.skipped = self.skipped + other.skipped + leading;
        Ok(())
    }

    /// For a `count` of 2 or more. Many small dice are best doubled, and large ones added in turn.
    fn repeat(&self, count: usize, tail: Tail) -> Result<Self, Stop> {
        let len = self.cells.len();
        let budget = self.lease.budget();
        budget.spend(len, 6)?;
        let (mean, stdev) = self.mean_and_stdev();
        let width = |dice: usize| {
            let spread = stdev * (dice as f64).sqrt();
            let below = (Tail::Whole.reach() * spread).min(mean * dice as f64);
            dice.saturating_mul(len).min((below + tail.reach() * spread) as usize + len)
        };
        let half = width(count / 2);
        let doubling = half.saturating_mul(half).saturating_mul(PRODUCT) / 3 * 4;
        let in_turn = self.cost(half).saturating_add(half * UPKEEP).saturating_mul(count - 1);
        if doubling.min(in_turn) / 5 > budget.work_left() {
            return Err(Stop::OutOfReach);
        }
        if count < 4 || in_turn < doubling {
            // Two buffers take turns, since fresh memory would cost more than the arithmetic.
            let mut sum = self.add_runs(self)?;
            let mut next = Self::empty(budget)?;
            for left in (0..count - 2).rev() {
                sum.cut(tail);
                sum.add_into(self, &mut next, (left * len).min(sum.cells.len() / 2))?;
                std::mem::swap(&mut sum, &mut next);
            }
            sum.cut(tail);
            return Ok(sum);
        }
        let half = self.repeat(count / 2, tail)?;
        let mut doubled = half.add_runs(&half)?;
        doubled.cut(tail);
        if count % 2 == 1 { doubled.add_runs(self) } else { Ok(doubled) }
    }

    fn cut(&mut self, tail: Tail) {
        let last = self.cells.iter().rposition(|cell| *cell >= tail.least());
        self.cells.truncate(last.map_or(0, |last| last + 1));
    }

    fn mean_and_stdev(&self) -> (f64, f64) {
        let moment = |term: &dyn Fn(f64) -> f64| {
            self.cells.iter().enumerate().map(|(at, cell)| term(at as f64) * cell).sum::<f64>()
        };
        let mean = moment(&|at| at);
        (mean, moment(&|at| (at - mean) * (at - mean)).sqrt())
    }
}

/// The cost of a run against `len` cells: value by value, and by a sliding window.
fn run_costs(run: usize, len: usize) -> (usize, usize) {
    (run.saturating_mul(len * PRODUCT + 20), (len + run) * WINDOW + 200)
}

/// Adds to each cell `scale` times the sum of the `width` values that end at its index.
///
/// A running sum would have to subtract. Instead each window is the end of one block of `width`
/// values and the start of the next.
fn add_windows(sums: &mut [f64], values: &[f64], width: usize, scale: f64) {
    let mut ends = vec![0.0; width];
    let mut blocks = values.chunks(width);
    for sums in sums[..values.len() + width - 1].chunks_mut(width) {
        let block = blocks.next().unwrap_or_default();
        let (within, beyond) = sums.split_at_mut(block.len());
        let mut start = 0.0;
        for ((sum, end), value) in within.iter_mut().zip(&ends).zip(block) {
            start += value;
            *sum += scale * (end + start);
        }
        for (sum, end) in beyond.iter_mut().zip(&ends[block.len()..]) {
            *sum += scale * (end + start);
        }
        ends[block.len()..].fill(0.0);
        let mut after = 0.0;
        for (end, value) in ends.iter_mut().zip(block).rev() {
            *end = after;
            after += value;
        }
    }
}
