//! The value of a dice term.

use super::budget::Lease;
use super::counts;
use super::die::Die;
use super::error::Stop;
use super::mix::Mixture;
use super::ranks::{self, Makeup};
use super::sums::{self, Tail};
use super::weights::{NEGLIGIBLE, Weights};
use crate::dice::ast::{Condition, Dice, Explosion, Modifier};

/// `count` is the distribution of how many dice are drawn, which is at least 1.
pub fn value(dice: &Dice, count: &Weights, tail: Tail) -> Result<Weights, Stop> {
    let budget = count.budget();
    let die = Die::new(budget, dice)?;
    let is_mark = |modifier: &Modifier| {
        matches!(modifier, Modifier::CriticalSuccess(_) | Modifier::CriticalFailure(_))
    };
    let modifiers: Vec<_> = dice.modifiers.iter().copied().filter(|m| !is_mark(m)).collect();
    let Some(last) = modifiers.iter().rposition(|m| matches!(m, Modifier::Select(_))) else {
        let one = die.worth(&die.faces, &modifiers)?;
        drop(die);
        return sum(&one, count, tail);
    };

    let mut pool = Pool::new(&die, count)?;
    let mut selections = Vec::new();
    for &modifier in &modifiers[..=last] {
        match modifier {
            Modifier::Select(selection) => selections.push(selection),
            // These keep the dice in order, so they may as well come before any selection.
            Modifier::RaiseTo(_) | Modifier::LowerTo(_) => pool.modify(modifier)?,
            _ if !selections.is_empty() => return Err(Stop::OutOfReach),
            Modifier::Explode(Explosion::Separate, condition) => pool = pool.exploded(condition)?,
            _ => pool.modify(modifier)?,
        }
    }
    let worth = |value| die.worth(&Weights::certain(budget, value)?, &modifiers[last + 1..]);
    ranks::total(budget, &pool.kinds, &pool.makeups, &selections, worth)
}

fn sum(one: &Weights, count: &Weights, tail: Tail) -> Result<Weights, Stop> {
    if let [(dice, _)] = count.outcomes() {
        return sums::repeat(one, *dice as usize, tail);
    }
    let mut total = Mixture::new(one.budget())?;
    let mut drawn = 0;
    let mut so_far = Weights::certain(one.budget(), 0)?;
    for &(dice, chance) in count.outcomes() {
        so_far = sums::add(&so_far, &sums::repeat(one, (dice - drawn) as usize, tail)?)?.cut(tail);
        total.add(&[so_far.times(chance)])?;
        drawn = dice;
    }
    total.finish()
}

/// Independent dice of a few kinds, with the numbers of each that there may be.
struct Pool<'a> {
    die: &'a Die,
    kinds: Vec<Weights>,
    makeups: Vec<Makeup>,
    lease: Lease,
}

impl<'a> Pool<'a> {
    fn new(die: &'a Die, count: &Weights) -> Result<Self, Stop> {
        let mut pool = Self::of(die, vec![die.faces.copy()?])?;
        for &(dice, chance) in count.outcomes() {
            pool.add_makeup(vec![dice as usize], chance)?;
        }
        Ok(pool)
    }

    fn of(die: &'a Die, kinds: Vec<Weights>) -> Result<Self, Stop> {
        Ok(Self { die, kinds, makeups: Vec::new(), lease: die.faces.budget().lease::<Makeup>(0)? })
    }

    fn add_makeup(&mut self, counts: Vec<usize>, chance: f64) -> Result<(), Stop> {
        self.lease.budget().spend(1, 60)?;
        if chance >= NEGLIGIBLE {
            self.lease.grow(4 * size_of::<Makeup>() + size_of_val(&counts[..]))?;
            self.makeups.push(Makeup { counts, chance });
        }
        Ok(())
    }

    fn modify(&mut self, modifier: Modifier) -> Result<(), Stop> {
        for kind in &mut self.kinds {
            *kind = self.die.modified(kind, modifier)?;
        }
        Ok(())
    }

    /// Once it is known how many rolls exploded, the dice are independent again: some are rolls
    /// that are known to match, and the others rolls that are known not to.
    fn exploded(self, condition: Condition) -> Result<Self, Stop> {
        let [first] = &self.kinds[..] else { return Err(Stop::OutOfReach) };
        let budget = self.lease.budget();
        let (again, last) = self.die.faces.split(|face| condition.matches(face))?;
        let again_chance = again.mass();
        let last_chance = last.mass();
        let streaks = |dice| counts::streaks(budget, dice, again_chance, last_chance);
        let fresh = vec![again.normalised(), last.normalised()];

        if first.outcomes() == self.die.faces.outcomes() {
            let mut pool = Self::of(self.die, fresh)?;
            for Makeup { counts, chance } in &self.makeups {
                for (extra, streak) in streaks(counts[0])?.into_iter().enumerate() {
                    pool.add_makeup(vec![extra, counts[0]], chance * streak)?;
                }
            }
            return Ok(pool);
        }
        // Earlier modifiers set the first rolls apart from those that they bring.
        let (hit, miss) = first.split(|value| condition.matches(value))?;
        let hit_chance = hit.mass();
        let miss_chance = miss.mass();
        let mut pool = Self::of(self.die, fresh)?;
        pool.kinds.extend([hit.normalised(), miss.normalised()]);
        for Makeup { counts, chance } in &self.makeups {
            let shares = counts::hits(budget, counts[0], hit_chance, miss_chance)?;
            for (hits, share) in shares.into_iter().enumerate() {
                for (extra, streak) in streaks(hits)?.into_iter().enumerate() {
                    pool.add_makeup(
                        vec![extra, hits, hits, counts[0] - hits],
                        chance * share * streak,
                    )?;
                }
            }
        }
        Ok(pool)
    }
}
