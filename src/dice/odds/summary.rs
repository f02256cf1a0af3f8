//! The odds of one roll, and the questions that they answer.

use std::ops::{Range, RangeInclusive};

use super::attack::Strikes;
use super::bounds::{Bounds, End};
use crate::dice::ast::Condition;
use crate::dice::{Outcome, Strike};

/// The most probability that goes unlisted at an end without a bound.
pub const UNLISTED: f64 = 1e-13;

/// The distribution of a roll's total. [`odds`](crate::dice::odds()) makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The far end of an endless tail is inexact. It counts in sums, but is not shown.
    outcomes: Vec<(i64, f64)>,
    /// The outcomes that are shown.
    listed: Range<usize>,
    bounds: Bounds,
    target: Option<Condition>,
    /// How many rolls an estimate rests on.
    samples: Option<usize>,
    /// For an attack roll with an AC.
    strikes: Option<Strikes>,
    /// For a preset: the outcomes that can come up, and the chance of those that succeed.
    named: Vec<(Outcome, Chance)>,
    judged: Option<Chance>,
}

/// A probability. Rounding or sampling may leave `value` at 0 or 1, but the flags tell the truth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chance {
    pub value: f64,
    pub possible: bool,
    pub certain: bool,
}

impl Chance {
    pub(super) fn new(value: f64, possible: bool, certain: bool) -> Self {
        // An empty sum of floats is -0.
        Self { value: if certain { 1.0 } else { value.abs().min(1.0) }, possible, certain }
    }
}

impl Odds {
    pub(super) fn new(
        outcomes: Vec<(i64, f64)>,
        bounds: Bounds,
        target: Option<Condition>,
        samples: Option<usize>,
    ) -> Self {
        let start = if bounds.low == End::NoFloor { tail(outcomes.iter(), UNLISTED) } else { 0 };
        let cut =
            if bounds.high == End::NoCeiling { tail(outcomes.iter().rev(), UNLISTED) } else { 0 };
        let mut odds = Self {
            listed: start..outcomes.len() - cut,
            outcomes,
            bounds,
            target,
            samples,
            strikes: None,
            named: Vec::new(),
            judged: None,
        };
        odds.bounds = odds.seen().map_or(bounds, |seen| seen.union(bounds));
        odds
    }

    pub(super) fn with_strikes(self, strikes: Option<Strikes>) -> Self {
        Self { strikes, ..self }
    }

    pub(super) fn with_named(self, named: Vec<(Outcome, Chance)>, judged: Option<Chance>) -> Self {
        Self { named, judged, ..self }
    }

    /// The outcomes that a preset can have, from the best to the worst. Empty for other rolls.
    pub(crate) fn named(&self) -> &[(Outcome, Chance)] {
        &self.named
    }

    /// The average total.
    pub fn mean(&self) -> f64 {
        let (middle, offset) = self.centre();
        middle as f64 + offset
    }

    /// The standard deviation of the total.
    pub fn stdev(&self) -> f64 {
        let (middle, offset) = self.centre();
        let square = |&(total, p): &(i64, f64)| (distance(middle, total) - offset).powi(2) * p;
        self.outcomes.iter().map(square).sum::<f64>().sqrt()
    }

    /// The lowest total, however unlikely. Only a formula with both Fate dice and explosions, such
    /// as `4dF-1d6!`, can lack one.
    pub fn min(&self) -> Option<i64> {
        self.bounds.low.finite()
    }

    /// The highest total, however unlikely, or `None` if explosions leave it without a bound.
    pub fn max(&self) -> Option<i64> {
        self.bounds.high.finite()
    }

    /// Whether the probabilities were computed. If not, they are estimated from sample rolls.
    pub fn is_exact(&self) -> bool {
        self.samples.is_none()
    }

    /// The probability of meeting the target, if the roll has one (`d20+5 vs 15`), or of a
    /// hit (`d20+5 ac 15`).
    pub fn chance(&self) -> Option<f64> {
        self.success().map(|chance| chance.value)
    }

    /// Each total with its probability, by ascending total. Left out are totals too unlikely for a
    /// float, and less than 1e-12 of a tail that has no end.
    pub fn outcomes(&self) -> &[(i64, f64)] {
        &self.outcomes[self.listed.clone()]
    }

    /// For an estimate, how far any one probability may be off, 95 times in 100.
    pub(crate) fn margin(&self) -> Option<f64> {
        self.samples.map(|samples| 1.96 * (0.25 / samples as f64).sqrt())
    }

    /// The totals that are left without the lowest and the highest tenth of rolls.
    pub(crate) fn usual_range(&self) -> (i64, i64) {
        // Two faces of a d20 are a tenth, whichever way their sum is rounded.
        let tenth = 0.1 + 1e-9;
        let total = |outcome: Option<&(i64, f64)>| outcome.map_or(0, |outcome| outcome.0);
        let up = self.outcomes.iter();
        let down = self.outcomes.iter().rev();
        (total(up.clone().nth(tail(up, tenth))), total(down.clone().nth(tail(down, tenth))))
    }

    /// The totals that meet the target. An open end is `i64::MIN` or `i64::MAX`.
    pub(crate) fn target(&self) -> Option<RangeInclusive<i64>> {
        self.target.map(Condition::range)
    }

    /// The chance of a critical hit, for an attack roll with an AC.
    pub(crate) fn critical(&self) -> Option<Chance> {
        self.strikes.map(|strikes| {
            let value = strikes.chance(Strike::Critical);
            Chance::new(value, value > 0.0 || strikes.samples.is_some(), false)
        })
    }

    pub(crate) fn success(&self) -> Option<Chance> {
        if self.judged.is_some() {
            return self.judged;
        }
        if let Some(strikes) = self.strikes {
            let miss = strikes.chance(Strike::Miss);
            let exact = strikes.samples.is_none();
            let hit = strikes.chance(Strike::Hit) + strikes.chance(Strike::Critical);
            return Some(Chance::new(hit, hit > 0.0 || !exact, miss == 0.0 && exact));
        }
        let Bounds { low, high } = self.bounds;
        let target = self.target?;
        let value = self.mass(|total| target.matches(total));
        let (possible, certain) = match target {
            Condition::AtLeast(n) => (high >= End::At(n), low >= End::At(n)),
            Condition::AtMost(n) => (low <= End::At(n), high <= End::At(n)),
            Condition::Exactly(n) => (self.can_be(n), self.bounds == Bounds::only(n)),
        };
        Some(Chance::new(value, possible, certain))
    }

    /// The chance of a total below this one.
    pub(crate) fn below(&self, total: i64) -> Chance {
        let Bounds { low, high } = self.bounds;
        let end = End::At(total);
        Chance::new(self.mass(|other| other < total), low < end, high < end)
    }

    /// The chance of a total above this one.
    pub(crate) fn above(&self, total: i64) -> Chance {
        let Bounds { low, high } = self.bounds;
        let end = End::At(total);
        Chance::new(self.mass(|other| other > total), high > end, low > end)
    }

    /// The chance of a higher total than an independent roll's.
    pub(crate) fn beats(&self, other: &Self) -> Chance {
        let mut rivals = other.outcomes.iter().peekable();
        let mut beaten = 0.0;
        let mut value = 0.0;
        for &(total, probability) in &self.outcomes {
            while let Some(rival) = rivals.next_if(|rival| rival.0 < total) {
                beaten += rival.1;
            }
            value += probability * beaten;
        }
        let ours = self.bounds;
        let theirs = other.bounds;
        Chance::new(value, ours.high > theirs.low, ours.low > theirs.high)
    }

    /// The chance of the same total as an independent roll's.
    pub(crate) fn ties(&self, other: &Self) -> Chance {
        let value = self.outcomes.iter().map(|&(total, p)| p * other.probability(total)).sum();
        let shared = |a: &Self, b: &Self| a.outcomes.iter().any(|outcome| b.can_be(outcome.0));
        let possible = self.bounds.overlap(other.bounds).is_some_and(|overlap| {
            let covers = |odds: &Self| odds.known().is_some_and(|k| k.union(overlap) == k);
            shared(self, other) || shared(other, self) || !(covers(self) || covers(other))
        });
        let certain = self.bounds == other.bounds && self.bounds.low == self.bounds.high;
        Chance::new(value, possible, certain)
    }

    fn mass(&self, test: impl Fn(i64) -> bool) -> f64 {
        self.outcomes.iter().filter(|outcome| test(outcome.0)).map(|outcome| outcome.1).sum()
    }

    fn probability(&self, total: i64) -> f64 {
        let found = self.outcomes.binary_search_by_key(&total, |outcome| outcome.0);
        found.map_or(0.0, |index| self.outcomes[index].1)
    }

    fn seen(&self) -> Option<Bounds> {
        Some(Bounds::between(self.outcomes.first()?.0, self.outcomes.last()?.0))
    }

    /// The stretch in which a total that is not listed cannot be rolled.
    fn known(&self) -> Option<Bounds> {
        if self.is_exact() { self.seen() } else { None }
    }

    fn can_be(&self, total: i64) -> bool {
        let known = self.known().is_some_and(|known| known.contains(total));
        if known { self.probability(total) > 0.0 } else { self.bounds.contains(total) }
    }

    /// The median and how far the mean is from it, which keeps the digits of `1d6+10000000000000`.
    fn centre(&self) -> (i64, f64) {
        let middle = self.outcomes.get(tail(self.outcomes.iter(), 0.5)).map_or(0, |o| o.0);
        let pull = |side: bool| {
            let outcomes = self.outcomes.iter().filter(|outcome| (outcome.0 > middle) == side);
            outcomes.map(|&(total, p)| distance(middle, total).abs() * p).sum::<f64>()
        };
        let up = pull(true);
        let down = pull(false);
        // A tiny remainder is a rounding error, and would make 4dF average -0.00.
        (middle, if (up - down).abs() <= 1e-13 * up { 0.0 } else { up - down })
    }
}

/// How many of the first outcomes add up to less than `mass`.
pub fn tail<'a>(outcomes: impl Iterator<Item = &'a (i64, f64)>, mass: f64) -> usize {
    let sums = outcomes.scan(0.0, |sum, outcome| {
        *sum += outcome.1;
        Some(*sum)
    });
    sums.take_while(|sum| *sum < mass).count()
}

fn distance(from: i64, to: i64) -> f64 {
    (i128::from(to) - i128::from(from)) as f64
}
