//! What the fights came to.

use std::collections::{BTreeMap, BTreeSet};

use super::left_out::LeftOut;
use super::plan::Plan;
use super::simulation::{Ending, Fall, Simulation, is_dead};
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
    /// Those in which a character dropped to 0 HP.
    pub with_drop: u32,
    /// Those in which a character died.
    pub with_death: u32,
    /// The rounds of all the fights together.
    rounds: u64,
    /// The fights in which each character dropped.
    drops: BTreeMap<CreatureId, u32>,
    /// The fights in which each action dropped each character.
    knockouts: BTreeMap<Knockout, u32>,
}

/// An action that has dropped a character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Knockout {
    /// The first monster of the kind that took the action, so that alike ones count together.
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
    pub fn worst_action(&self) -> Option<(Knockout, Range)> {
        self.commonest(|tally| &tally.knockouts)
    }

    fn commonest<K: Clone + Ord>(
        &self,
        counts: fn(&Tally) -> &BTreeMap<K, u32>,
    ) -> Option<(K, Range)> {
        let count = |tally: &Tally, key: &K| counts(tally).get(key).copied().unwrap_or_default();
        let total = |key: &&K| self.tallies.iter().map(|tally| count(tally, key)).sum::<u32>();
        let key = self.tallies.iter().flat_map(|tally| counts(tally).keys()).max_by_key(total)?;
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
            knockouts: BTreeMap::new(),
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

    /// Adds the fight that a simulation has just played.
    pub(super) fn count(&mut self, ending: Ending, fight: &Simulation) {
        let mut has_drop = false;
        let mut has_death = false;
        for (at, at_start) in fight.plan.scene.creatures.iter().enumerate() {
            if at_start.id.is_monster() {
                continue;
            }
            has_death |= is_dead(fight.participant(at)) && !is_dead(at_start);
            if fight.states[at].has_dropped {
                has_drop = true;
                *self.drops.entry(at_start.id).or_default() += 1;
            }
        }
        self.fights += 1;
        self.rounds += u64::from(fight.round);
        self.wins += u32::from(ending == Ending::Won);
        self.clean_wins += u32::from(ending == Ending::Won && !has_drop);
        self.cut_off += u32::from(ending == Ending::CutOff);
        self.with_drop += u32::from(has_drop);
        self.with_death += u32::from(has_death);

        // One that happened twice in the fight counts once.
        let knockouts: BTreeSet<_> =
            fight.falls.iter().map(|fall| Knockout::of(fall, fight.plan)).collect();
        for knockout in knockouts {
            *self.knockouts.entry(knockout).or_default() += 1;
        }
    }
}

impl Knockout {
    fn of(fall: &Fall, plan: &Plan) -> Self {
        let by = match plan.scene.place_of(fall.by) {
            Some(at) => plan.kinds[plan.kind_of[at]].model.id,
            None => fall.by,
        };
        Self { by, action: fall.activity.name.clone(), victim: fall.victim }
    }
}
