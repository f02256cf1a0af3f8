//! What modifiers do to one die, whatever the others show.

use super::budget::Budget;
use super::error::Stop;
use super::mix::{self, Mixture};
use super::sums;
use super::weights::Weights;
use crate::dice::ast::{Condition, Dice, Explosion, Modifier, Tally};

/// Explosions are followed until a longer chain is less likely than this. It lies far below the
/// tail that is reported, so that the last totals listed still have all their digits.
pub const UNFOLLOWED: f64 = 1e-25;

/// The dice of one term.
pub struct Die {
    /// A fresh roll.
    pub faces: Weights,
    tally: Option<Tally>,
}

impl Die {
    pub fn new(budget: &Budget, dice: &Dice) -> Result<Self, Stop> {
        let sides = dice.sides;
        let count = dice.sides.count();
        let faces = (sides.lowest()..=sides.highest()).map(|face| (face, 1.0 / f64::from(count)));
        Ok(Self { faces: Weights::new(budget, count as usize, faces)?, tally: dice.tally })
    }

    /// The value of a die after a modifier that neither adds dice to the pool nor removes any.
    pub fn modified(&self, value: &Weights, modifier: Modifier) -> Result<Weights, Stop> {
        let budget = value.budget();
        let reroll = |condition: Condition, fresh: &Weights| {
            let (hit, miss) = value.split(|value| condition.matches(value))?;
            mix::mix(budget, &[miss.times(1.0), fresh.times(hit.mass())])
        };
        match modifier {
            Modifier::RaiseTo(least) => value.map(|value| Ok(value.max(least))),
            Modifier::LowerTo(most) => value.map(|value| Ok(value.min(most))),
            Modifier::RerollOnce(condition) => reroll(condition, &self.faces),
            Modifier::RerollAlways(condition) => {
                let (_, clear) = self.faces.split(|face| condition.matches(face))?;
                reroll(condition, &clear.normalised())
            }
            Modifier::Explode(kind @ (Explosion::Compound | Explosion::Penetrate), condition) => {
                let less = i64::from(kind == Explosion::Penetrate);
                self.exploded(value, condition, Weights::copy, |faces| faces.map(|f| Ok(f - less)))
            }
            Modifier::CriticalSuccess(_) | Modifier::CriticalFailure(_) => value.copy(),
            Modifier::Select(_) | Modifier::Explode(Explosion::Separate, _) => {
                Err(Stop::OutOfReach)
            }
        }
    }

    /// What a die and those that it brings add to the total, after modifiers that select nothing.
    pub fn worth(&self, value: &Weights, modifiers: &[Modifier]) -> Result<Weights, Stop> {
        let mut changed = None;
        for (index, &modifier) in modifiers.iter().enumerate() {
            let value = changed.as_ref().unwrap_or(value);
            if let Modifier::Explode(Explosion::Separate, condition) = modifier {
                let worth = |value: &Weights| self.worth(value, &modifiers[index + 1..]);
                return self.exploded(value, condition, worth, worth);
            }
            changed = Some(self.modified(value, modifier)?);
        }
        match (self.tally, changed) {
            (Some(tally), changed) => changed.as_ref().unwrap_or(value).map(|v| Ok(tally.score(v))),
            (None, Some(changed)) => Ok(changed),
            (None, None) => value.copy(),
        }
    }

    /// What the first roll is worth, plus what each roll that it sets off is worth.
    fn exploded(
        &self,
        value: &Weights,
        condition: Condition,
        first: impl Fn(&Weights) -> Result<Weights, Stop>,
        extra: impl Fn(&Weights) -> Result<Weights, Stop>,
    ) -> Result<Weights, Stop> {
        let (hit, miss) = value.split(|value| condition.matches(value))?;
        if hit.len() == 0 {
            return first(&miss);
        }
        let (again, last) = self.faces.split(|face| condition.matches(face))?;
        let again_chance = again.mass();
        let again = extra(&again)?;
        let mut total = Mixture::new(value.budget())?;
        total.add(&[first(&miss)?.times(1.0)])?;
        let mut chain = sums::add(&first(&hit)?, &extra(&last)?)?;
        if again_chance > 0.5 && again.ends().is_some_and(|(least, _)| least > 0) {
            total.add(&[long_chains(&chain, &again)?.times(1.0)])?;
            return total.finish();
        }
        let mut longer = again_chance;
        loop {
            total.add(&[chain.times(1.0)])?;
            if longer < UNFOLLOWED {
                return total.finish();
            }
            chain = sums::add(&chain, &again)?;
            longer *= again_chance;
        }
    }
}

/// `start` plus any number of `again`, whose values are all positive. Where most faces explode,
/// chains are too long to follow link by link; but each total follows from the totals below it.
fn long_chains(start: &Weights, again: &Weights) -> Result<Weights, Stop> {
    let ((lowest, highest), (_, stride)) =
        start.ends().zip(again.ends()).ok_or(Stop::OutOfReach)?;
    let links = UNFOLLOWED.log(again.mass()).ceil();
    let length = (highest as f64 - lowest as f64 + 1.0 + links * stride as f64) as usize;
    let budget = start.budget();
    let _room = budget.lease::<f64>(length)?;
    budget.spend(length, again.len())?;
    let mut totals = vec![0.0; length];
    for &(value, chance) in start.outcomes() {
        totals[value.abs_diff(lowest) as usize] = chance;
    }
    for index in 0..length {
        let earlier = |&(value, chance): &(i64, f64)| {
            Some(chance * totals[index.checked_sub(value as usize)?])
        };
        totals[index] += again.outcomes().iter().map_while(earlier).sum::<f64>();
    }
    let values = (0..).map_while(|offset| lowest.checked_add(offset));
    Weights::new(budget, length, values.zip(totals))
}
