//! What the fights came to.

use std::collections::BTreeMap;

use super::bout::{Bout, Ending};
use super::plan::{LeftOut, Plan};
use super::tactics::Tactic;
use crate::ids::CreatureId;

#[derive(Clone, Debug)]
pub struct Forecast {
    /// One for each of the tactics.
    pub tallies: Vec<Tally>,
    pub left_out: Vec<LeftOut>,
}

/// The fights of one way of playing.
#[derive(Clone, Debug)]
pub struct Tally {
    pub tactic: Tactic,
    pub fights: u32,
    pub wins: u32,
    /// Those that were won with nobody dropping.
    pub clean_wins: u32,
    /// Those that had not ended by the last round.
    pub cut_off: u32,
    /// Those in which a character dropped to 0 HP, and those in which one died.
    pub with_drop: u32,
    pub with_death: u32,
    rounds: u64,
    /// The fights in which each character dropped.
    drops: BTreeMap<CreatureId, u32>,
    blows: BTreeMap<Blow, u32>,
}

/// An action that has dropped a character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blow {
    /// The first of its kind.
    pub by: CreatureId,
    pub action: String,
    pub victim: CreatureId,
}

/// The least and the most of a figure, over the tactics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Forecast {
    pub(super) fn new(plan: &Plan) -> Self {
        Self { tallies: Tactic::ALL.map(Tally::new).into(), left_out: plan.left_out.clone() }
    }

    pub fn fights(&self) -> u32 {
        self.tallies.iter().map(|it| it.fights).sum()
    }

    pub fn cut_off(&self) -> u32 {
        self.tallies.iter().map(|it| it.cut_off).sum()
    }

    pub fn range(&self, figure: impl Fn(&Tally) -> f64) -> Range {
        let each = || self.tallies.iter().filter(|it| it.fights > 0).map(&figure);
        Range { low: each().fold(f64::INFINITY, f64::min), high: each().fold(0.0, f64::max) }
    }

    /// The character who drops in most fights.
    pub fn most_at_risk(&self) -> Option<(CreatureId, Range)> {
        self.commonest(|tally| &tally.drops)
    }

    /// The action that drops one character in most fights.
    pub fn worst_blow(&self) -> Option<(Blow, Range)> {
        self.commonest(|tally| &tally.blows)
    }

    fn commonest<K: Clone + Ord>(
        &self,
        counts: fn(&Tally) -> &BTreeMap<K, u32>,
    ) -> Option<(K, Range)> {
        let count = |tally: &Tally, key: &K| counts(tally).get(key).copied().unwrap_or_default();
        let keys = self.tallies.iter().flat_map(|tally| counts(tally).keys());
        let key =
            keys.max_by_key(|key| self.tallies.iter().map(|it| count(it, key)).sum::<u32>())?;
        Some((key.clone(), self.range(|tally| tally.share(count(tally, key)))))
    }
}

impl Tally {
    fn new(tactic: Tactic) -> Self {
        Self {
            tactic,
            fights: 0,
            wins: 0,
            clean_wins: 0,
            cut_off: 0,
            with_drop: 0,
            with_death: 0,
            rounds: 0,
            drops: BTreeMap::new(),
            blows: BTreeMap::new(),
        }
    }

    pub fn share(&self, fights: u32) -> f64 {
        f64::from(fights) / f64::from(self.fights.max(1))
    }

    pub fn win(&self) -> f64 {
        self.share(self.wins)
    }

    pub fn any_down(&self) -> f64 {
        self.share(self.with_drop)
    }

    pub fn any_dead(&self) -> f64 {
        self.share(self.with_death)
    }

    pub fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / f64::from(self.fights.max(1))
    }

    pub(super) fn count(&mut self, ending: Ending, bout: &Bout) {
        let start = &bout.plan.scene;
        self.fights += 1;
        self.wins += u32::from(ending == Ending::Won);
        self.cut_off += u32::from(ending == Ending::CutOff);
        self.rounds += u64::from(bout.round);
        let has_drop = bout.fighters.iter().any(|it| it.has_dropped);
        self.with_drop += u32::from(has_drop);
        self.clean_wins += u32::from(ending == Ending::Won && !has_drop);
        let mut has_death = false;
        for (at, was) in start.creatures.iter().enumerate().filter(|(_, it)| !it.id.is_monster()) {
            has_death |= bout.it(at).creature.vitals.is_slain(was.mortality)
                && !was.creature.vitals.is_slain(was.mortality);
            if bout.fighters[at].has_dropped {
                *self.drops.entry(was.id).or_default() += 1;
            }
        }
        self.with_death += u32::from(has_death);
        let mut blows = Vec::new();
        for fall in &bout.drops {
            let kind = start.place_of(fall.by).map(|at| bout.plan.kinds[at]);
            let first = bout.plan.kinds.iter().position(|it| Some(*it) == kind);
            let by = first.map_or(fall.by, |at| start.creatures[at].id);
            let blow = Blow {
                by,
                action: fall.activity.name.clone(),
                victim: start.creatures[fall.victim].id,
            };
            if !blows.contains(&blow) {
                blows.push(blow);
            }
        }
        for blow in blows {
            *self.blows.entry(blow).or_default() += 1;
        }
    }
}
