//! Recorder and dropping, solved face by face.
//!
//! The values are visited in order, asking how many dice show each. Rolls that leave the same
//! numbers of dice to place are merged, so the work grows with the pool, not with its rolls.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use super::budget::{Budget, Lease};
use super::counts;
use super::error::Stop;
use super::mix::{self, Mixture, Term};
use super::sums;
use super::weights::{NEGLIGIBLE, Weights};
use crate::dice::ast::Selection;
use crate::dice::error::Error;

/// How many dice of each kind a pool has, and how likely that is.
pub struct Makeup {
    pub counts: Vec<usize>,
    pub chance: f64,
}

/// The ranks, from the lowest of `len` values, that are left after each selection in turn.
pub fn kept(selections: &[Selection], len: usize) -> Result<Range<usize>, Error> {
    selections.iter().try_fold(0..len, |ranks, selection| {
        let within = selection.kept(ranks.len())?;
        Ok(ranks.start + within.start..ranks.start + within.end)
    })
}

/// What is left to decide about a pool.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Undecided {
    /// Dice of each kind that show none of the values visited so far.
    unplaced: Vec<usize>,
    /// The next `skip` dice to be placed are dropped, and the `take` after them are kept.
    skip: usize,
    take: usize,
}

/// A value that one kind of die can show.
struct Face {
    value: i64,
    kind: usize,
    chance: f64,
    /// The chance of a value that is visited later.
    later: f64,
}

/// The total of the kept dice. `worth` gives what a kept die that shows a value adds to it.
pub fn total(
    budget: &Budget,
    kinds: &[Weights],
    makeups: &[Makeup],
    selections: &[Selection],
    worth: impl Fn(i64) -> Result<Weights, Stop>,
) -> Result<Weights, Stop> {
    budget.spend(makeups.len(), 100 + 20 * selections.len())?;
    let sizes = makeups.iter().map(|makeup| makeup.counts.iter().sum::<usize>());
    let windows = sizes.map(|len| Ok((len, kept(selections, len)?)));
    let windows = windows.collect::<Result<Vec<_>, Error>>()?;
    // Dice beyond the last one kept need no place, so start from the end that is nearer to it.
    let below: usize = windows.iter().map(|(_, ranks)| ranks.start).sum();
    let above: usize = windows.iter().map(|(len, ranks)| len - ranks.end).sum();
    let descending = above <= below;

    let nothing = Weights::certain(budget, 0)?;
    let mut start = Step::new(budget)?;
    for (makeup, (len, ranks)) in makeups.iter().zip(windows) {
        let skip = if descending { len - ranks.end } else { ranks.start };
        let open = Undecided { unplaced: makeup.counts.clone(), skip, take: ranks.len() };
        start.add(Some(open), &nothing, &nothing, makeup.chance)?;
    }
    let mut total = Mixture::new(budget)?;
    let mut pools = start.finish(&mut total)?;
    let (faces, _lease) = faces(budget, kinds, descending)?;
    for face in faces {
        pools = place(budget, &pools.0, &face, &worth(face.value)?, &mut total)?;
    }
    total.finish()
}

fn faces(budget: &Budget, kinds: &[Weights], descending: bool) -> Result<(Vec<Face>, Lease), Stop> {
    let count = kinds.iter().map(Weights::len).sum();
    let lease = budget.lease::<Face>(count)?;
    budget.spend(count, 50)?;
    let mut faces = Vec::with_capacity(count);
    for (kind, weights) in kinds.iter().enumerate() {
        let mut later = 0.0;
        for rank in 0..weights.len() {
            let last_first = if descending { rank } else { weights.len() - 1 - rank };
            let (value, chance) = weights.outcomes()[last_first];
            faces.push(Face { value, kind, chance, later });
            later += chance;
        }
    }
    faces.sort_unstable_by_key(|face| if descending { !face.value } else { face.value });
    Ok((faces, lease))
}

/// Each undecided pool with the total that it has kept so far.
type Pools = (Vec<(Undecided, Weights)>, Lease);

/// Decides how many dice show `face`. Pools that have kept all that they will go to `total`.
fn place(
    budget: &Budget,
    pools: &[(Undecided, Weights)],
    face: &Face,
    worth: &Weights,
    total: &mut Mixture,
) -> Result<Pools, Stop> {
    let most = pools.iter().map(|(open, _)| open.take.min(open.unplaced[face.kind])).max();
    let mut gains = vec![Weights::certain(budget, 0)?];
    for taken in 0..most.unwrap_or(0) {
        gains.push(sums::add(&gains[taken], worth)?);
    }
    let mut step = Step::new(budget)?;
    for (open, so_far) in pools {
        let chances = counts::hits(budget, open.unplaced[face.kind], face.chance, face.later)?;
        let (too_few, enough) = chances.split_at(chances.len().min(open.skip + open.take));
        for (placed, &chance) in too_few.iter().enumerate().filter(|(_, c)| **c >= NEGLIGIBLE) {
            let taken = placed.saturating_sub(open.skip);
            let mut unplaced = open.unplaced.clone();
            unplaced[face.kind] -= placed;
            let next =
                Undecided { unplaced, skip: open.skip - (placed - taken), take: open.take - taken };
            step.add(Some(next), so_far, &gains[taken], chance)?;
        }
        if !enough.is_empty() {
            step.add(None, so_far, &gains[open.take], enough.iter().sum())?;
        }
    }
    step.finish(total)
}

/// The ways to reach each pool. `None` stands for those that are decided.
struct Step<'a> {
    ways: BTreeMap<Option<Undecided>, Vec<Term<'a>>>,
    lease: Lease,
}

impl<'a> Step<'a> {
    fn new(budget: &Budget) -> Result<Self, Stop> {
        budget.spend(1, 200)?;
        Ok(Self { ways: BTreeMap::new(), lease: budget.lease::<Term>(0)? })
    }

    fn add(
        &mut self,
        next: Option<Undecided>,
        so_far: &'a Weights,
        gain: &Weights,
        chance: f64,
    ) -> Result<(), Stop> {
        let kinds = next.as_ref().map_or(0, |open| open.unplaced.len());
        let comparisons = (self.ways.len() + 2).ilog2() as usize;
        self.lease.budget().spend(1, 60 + comparisons * (20 + kinds) + 10 * gain.len())?;
        // A growing vector may hold twice its length.
        self.lease.grow(2 * gain.len() * size_of::<Term>())?;
        let terms = match self.ways.entry(next) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                self.lease.grow(400 + kinds * size_of::<usize>())?;
                new.insert(Vec::new())
            }
        };
        let term = |&(shift, p): &(i64, f64)| Term { weights: so_far, shift, scale: chance * p };
        terms.extend(gain.outcomes().iter().map(term));
        Ok(())
    }

    fn finish(self, total: &mut Mixture) -> Result<Pools, Stop> {
        let budget = self.lease.budget();
        let mut lease = budget.lease::<(Undecided, Weights)>(self.ways.len())?;
        let mut pools = Vec::with_capacity(self.ways.len());
        for (open, terms) in self.ways {
            match open {
                Some(open) => {
                    budget.spend(1, 150)?;
                    lease.grow((open.unplaced.len() + 2) * size_of::<usize>())?;
                    pools.push((open, mix::mix(budget, &terms)?));
                }
                None => total.add(&terms)?,
            }
        }
        pools.retain(|(_, so_far)| so_far.len() > 0);
        Ok((pools, lease))
    }
}
