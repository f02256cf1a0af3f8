//! The bounds of a dice term, found without probabilities, which underflow or are estimated.
//!
//! A term is at an extreme when all of its dice, or all but a few, fall alike, on faces at the ends
//! of the die or next to a number that a modifier names. Those rolls are played out.

use std::collections::BTreeSet;

use super::bounds::{Bounds, End};
use super::budget::Budget;
use super::error::Stop;
use crate::dice::ast::{Condition, Dice, Explosion, Modifier, Selection};
use crate::dice::error::Cause;
use crate::dice::limits::MAX_DICE;

/// Values, ascending, with how many dice show each.
type Pool = Vec<(i64, usize)>;

/// What follows a die that explodes: `length` rolls of `again`, and then `last`.
#[derive(Clone, Copy)]
struct Chain {
    again: i64,
    length: usize,
    last: i64,
}

/// The bounds of a term that draws `count` dice, which is at least 1.
pub fn of(budget: &Budget, dice: &Dice, count: Bounds) -> Result<Bounds, Stop> {
    // A bound that still grows when the limit on chains of explosions doubles is infinite.
    let long = 2 * MAX_DICE as usize;
    let (low, high) = Search::new(budget, dice, long).run(count)?;
    let explodes = dice.modifiers.iter().any(|m| matches!(m, Modifier::Explode(..)));
    let (lower, higher) = if explodes || count.high == End::NoCeiling {
        Search::new(budget, dice, 2 * long).run(count)?
    } else {
        (low, high)
    };
    let at = |end: i128| i64::try_from(end).map(End::At).map_err(|_| Cause::Overflow);
    Ok(Bounds {
        low: if lower < low { End::NoFloor } else { at(low)? },
        high: if higher > high { End::NoCeiling } else { at(high)? },
    })
}

struct Search<'a> {
    budget: &'a Budget,
    dice: &'a Dice,
    /// The length that stands for an endless chain.
    long: usize,
    faces: BTreeSet<i64>,
    /// Named values that only a die with rolls added to it can show.
    beyond: BTreeSet<i64>,
}

impl<'a> Search<'a> {
    fn new(budget: &'a Budget, dice: &'a Dice, long: usize) -> Self {
        let modified = dice.modifiers.iter().filter_map(|modifier| match *modifier {
            Modifier::Explode(_, condition)
            | Modifier::RerollOnce(condition)
            | Modifier::RerollAlways(condition) => Some(condition),
            _ => None,
        });
        let tallied = dice.tally.iter().flat_map(|tally| [Some(tally.success), tally.failure]);
        let near = modified.chain(tallied.flatten()).flat_map(|condition| match condition {
            Condition::Exactly(n) => n.saturating_sub(1)..=n.saturating_add(1),
            Condition::AtLeast(n) => n.saturating_sub(1)..=n,
            Condition::AtMost(n) => n..=n.saturating_add(1),
        });
        let lowest = dice.sides.lowest();
        let highest = dice.sides.highest();
        let (faces, beyond) =
            near.chain([lowest, highest]).partition(|n| (lowest..=highest).contains(n));
        Self { budget, dice, long, faces, beyond }
    }

    /// The pools before any modifier: all dice alike, and all but a few.
    fn first_pools(&self, count: Bounds) -> Result<BTreeSet<Pool>, Stop> {
        let counts =
            [count.low, count.high].map(|end| end.finite().map_or(self.long, |n| n as usize));
        let alike = |face: &i64| counts.map(|count| vec![(*face, count)]);
        let mut pools: BTreeSet<Pool> = self.faces.iter().flat_map(alike).collect();
        self.budget.spend(pools.len(), 300)?;
        for few in self.spares() {
            self.budget.spend(self.faces.len() * self.faces.len(), 600)?;
            for count in counts.into_iter().filter(|count| *count > few) {
                for &usual in &self.faces {
                    for &odd in &self.faces {
                        pools.insert(tidied(vec![(usual, count - few), (odd, few)])?);
                    }
                }
            }
        }
        Ok(pools)
    }

    /// The lowest and the highest total.
    fn run(&self, count: Bounds) -> Result<(i128, i128), Stop> {
        let mut pools = self.first_pools(count)?;
        for &modifier in &self.dice.modifiers {
            let mut next = BTreeSet::new();
            for pool in &pools {
                self.follow(pool, modifier, &mut |pool| {
                    self.budget.spend(pool.len() + 8, 60)?;
                    next.insert(tidied(pool)?);
                    Ok(())
                })?;
            }
            pools = next;
        }
        let score = |value| self.dice.tally.map_or(value, |tally| tally.score(value));
        let totals = pools.iter().map(|pool| {
            pool.iter().map(|&(value, count)| i128::from(score(value)) * count as i128).sum()
        });
        Ok(totals.fold((i128::MAX, i128::MIN), |(low, high), n| (low.min(n), high.max(n))))
    }

    /// How many dice might do better to differ from the rest. That takes a selection among exploded
    /// dice: in `3d8!1dl1`, one die can explode for free, since its 1 is dropped.
    fn spares(&self) -> BTreeSet<usize> {
        use Selection::{DropHighest, DropLowest, KeepHighest, KeepLowest, KeepMiddle};
        let modifiers = self.dice.modifiers.iter();
        let later =
            modifiers.skip_while(|m| !matches!(m, Modifier::Explode(Explosion::Separate, _)));
        let counts = later.filter_map(|modifier| match *modifier {
            Modifier::Select(
                KeepHighest(n) | KeepLowest(n) | KeepMiddle(n) | DropHighest(n) | DropLowest(n),
            ) => Some([1, n as usize]),
            _ => None,
        });
        counts.flatten().collect()
    }

    /// Passes on each pool that the modifier may turn this one into.
    fn follow(
        &self,
        pool: &Pool,
        modifier: Modifier,
        found: &mut impl FnMut(Pool) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let changed =
            |change: &dyn Fn(i64) -> i64| pool.iter().map(|d| (change(d.0), d.1)).collect();
        let any = |condition: Condition| pool.iter().any(|dice| condition.matches(dice.0));
        match modifier {
            Modifier::Select(selection) => found(selected(pool, selection)?),
            Modifier::RaiseTo(least) => found(changed(&|value| value.max(least))),
            Modifier::LowerTo(most) => found(changed(&|value| value.min(most))),
            Modifier::RerollOnce(when) | Modifier::RerollAlways(when) if any(when) => {
                let stands = |face: &&i64| {
                    matches!(modifier, Modifier::RerollOnce(_)) || !when.matches(**face)
                };
                self.faces.iter().filter(stands).try_for_each(|&face| {
                    found(changed(&|value| if when.matches(value) { face } else { value }))
                })
            }
            Modifier::Explode(kind, when) if any(when) => {
                let mut chains = self.chains(pool, kind, when)?.into_iter();
                chains.try_for_each(|chain| found(exploded(pool, kind, when, chain)?))
            }
            _ => found(pool.clone()),
        }
    }

    /// The chains that are worth trying after a die of this pool that explodes.
    fn chains(&self, pool: &Pool, kind: Explosion, when: Condition) -> Result<Vec<Chain>, Stop> {
        let (agains, lasts): (Vec<i64>, Vec<i64>) =
            self.faces.iter().partition(|f| when.matches(**f));
        let named = self.faces.len() + self.beyond.len();
        self.budget.spend((agains.len() + 1) * named * (pool.len() + 1), 100)?;
        let mut chains: Vec<_> =
            lasts.iter().map(|&last| Chain { again: 0, length: 0, last }).collect();
        // A chain can also fill the pool to just the number that is kept, as in `1d6!1kl4`.
        let size = pool.iter().map(|dice| dice.1).sum::<usize>();
        let filling =
            self.spares().into_iter().filter_map(|kept| kept.checked_sub(size)?.checked_sub(1));
        let lengths: BTreeSet<_> =
            filling.filter(|n| *n < self.long).chain([1, self.long]).collect();
        self.budget
            .spend(agains.len() * lasts.len() * lengths.len() + self.dice.modifiers.len(), 20)?;
        for &again in &agains {
            for &length in &lengths {
                chains.extend(lasts.iter().map(|&last| Chain { again, length, last }));
            }
        }
        if kind != Explosion::Separate {
            // A die that grows can also land on a number that is named further on.
            for &(value, _) in pool.iter().filter(|dice| when.matches(dice.0)) {
                for &goal in self.faces.iter().chain(&self.beyond) {
                    let gain = i128::from(goal) - i128::from(value);
                    chains.extend(self.chains_adding(gain, kind, when, &agains));
                }
            }
        }
        Ok(chains)
    }

    /// Chains that add exactly `gain` to a die. `agains` are faces that explode.
    fn chains_adding(
        &self,
        gain: i128,
        kind: Explosion,
        when: Condition,
        agains: &[i64],
    ) -> Vec<Chain> {
        let less = i128::from(kind == Explosion::Penetrate);
        let faces = self.dice.sides.lowest()..=self.dice.sides.highest();
        let missing = gain + less;
        let ending = |again: i64, length: i128| {
            let last = i64::try_from(missing - length * (i128::from(again) - less)).ok()?;
            let length = usize::try_from(length).ok()?;
            let is_possible = length <= self.long && faces.contains(&last) && !when.matches(last);
            is_possible.then_some(Chain { again, length, last })
        };
        let mut chains = Vec::new();
        for &again in agains {
            let stride = i128::from(again) - less;
            let longest = (missing - i128::from(*faces.start())).checked_div(stride).unwrap_or(0);
            chains.extend(ending(again, longest));
            chains.extend(ending(again, longest - 1));
        }
        chains.extend(ending(0, 0));
        chains
    }
}

fn exploded(pool: &Pool, kind: Explosion, when: Condition, chain: Chain) -> Result<Pool, Stop> {
    let Chain { again, length, last } = chain;
    let mut grown = pool.clone();
    for (index, &(value, count)) in pool.iter().enumerate().filter(|(_, d)| when.matches(d.0)) {
        if kind == Explosion::Separate {
            grown.extend([
                (again, count.checked_mul(length).ok_or(Stop::OutOfReach)?),
                (last, count),
            ]);
        } else {
            let less = i64::from(kind == Explosion::Penetrate);
            let added = (again - less) * length as i64 + last - less;
            grown[index].0 = value.checked_add(added).ok_or(Cause::Overflow)?;
        }
    }
    Ok(grown)
}

fn selected(pool: &Pool, selection: Selection) -> Result<Pool, Stop> {
    let ranks = selection.kept(pool.iter().map(|dice| dice.1).sum())?;
    let left = pool.iter().scan(0, |below, &(value, count)| {
        let start = *below;
        *below += count;
        Some((value, (start.max(ranks.start)..ranks.end.min(*below)).len()))
    });
    Ok(left.collect())
}

/// The pool sorted and merged. It is out of reach if its number of dice overflows.
fn tidied(mut pool: Pool) -> Result<Pool, Stop> {
    pool.iter().try_fold(0_usize, |sum, dice| sum.checked_add(dice.1)).ok_or(Stop::OutOfReach)?;
    pool.retain(|dice| dice.1 > 0);
    pool.sort_unstable();
    pool.dedup_by(|next, kept| {
        let alike = next.0 == kept.0;
        if alike {
            kept.1 += next.1;
        }
        alike
    });
    Ok(pool)
}
