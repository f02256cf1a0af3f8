//! What a condition is worth: how much it changes the damage that its bearer deals and takes, and
//! for how long. The change is found by trial.

use super::kit::{Aim, Kit, Prospect, harm_in, is_telling};
use super::moves::Part;
use super::tactics::HORIZON;
use super::trial;
use crate::rules::creature::{Condition, kind_of};
use crate::rules::model::{Counts, Edge, Moment, Step};
use crate::rules::resolver::Participant;

/// One creature of each kind, with its kit.
pub(super) struct Kinds<'k> {
    pub models: &'k [Participant],
    pub kits: &'k [Kit],
    /// How many there are of each.
    pub counts: &'k [usize],
    /// The kind that was tried in place of each.
    pub stand_ins: &'k [usize],
    /// The damage of the user's side in a round, for each point of the other side's.
    pub exchange: f64,
}

/// The bearer of what a use gives, once that has stuck, and its user.
struct Stuck {
    user: Participant,
    bearer: Participant,
}

impl Kinds<'_> {
    /// In HP of the other side's.
    pub fn lasting_worth(&self, user: usize, prospect: &Prospect, target: usize) -> f64 {
        let chance = prospect.worths[target].sticks;
        let is_foe = self.models[target].is_foe;
        let Some(stuck) = self.stuck(user, prospect, target) else { return 0.0 };
        let Some(opponent) = self.strongest(!is_foe, user) else { return 0.0 };
        let other = &self.models[opponent];
        let dealt = self.kits[target].threat * self.change(target, opponent, &stuck.bearer, other);
        let exposure = self.change(opponent, target, other, &stuck.bearer);
        // Each of a side draws its share of the other side's attacks.
        let mut taken = exposure * self.threat_of(!is_foe) / self.count_of(is_foe);
        let rounds = self.rounds(&stuck.bearer, chance);
        if prospect.aim != Aim::Foes {
            let taken = if outlasts_turn(&stuck.bearer) { taken } else { 0.0 };
            return chance * rounds * (dealt - self.exchange * taken);
        }
        // A mark helps its user alone.
        if opponent != user {
            let own = self.change(user, target, &stuck.user, &stuck.bearer);
            taken += self.kits[user].threat * (own - exposure).max(0.0);
        }
        chance * rounds * (taken - self.exchange * dealt)
    }

    fn stuck(&self, user: usize, prospect: &Prospect, target: usize) -> Option<Stuck> {
        let mut found = None;
        let scene = trial::scene_of(&self.models[user], &self.models[target]);
        trial::run(&scene, prospect.used(), |tried| {
            let bearer = tried.target();
            if found.is_none() && telling(bearer).next().is_some() {
                let mut bearer = bearer.clone();
                bearer.creature.vitals = self.models[target].creature.vitals;
                found = Some(Stuck { user: tried.scene.creatures[0].clone(), bearer });
            }
        });
        found
    }

    /// By what share one kind's usual attack on another changes, if the two are like these.
    fn change(&self, kind: usize, on: usize, attacker: &Participant, target: &Participant) -> f64 {
        let Some(part) = self.usual_attack(kind, on) else { return 0.0 };
        let prospect = self.kits[kind].prospect(part);
        let harm = |attacker, target| {
            let mut harm = 0.0;
            trial::run(&trial::scene_of(attacker, target), prospect.used(), |tried| {
                harm += tried.share * harm_in(&tried);
            });
            harm
        };
        let mut usual = prospect.worths[on].harm;
        if self.stand_ins[on] != on {
            usual = harm(&self.models[kind], &self.models[on]);
        }
        if usual > 0.0 { harm(attacker, target) / usual - 1.0 } else { 0.0 }
    }

    /// The first of its usual action that hurts, which stands for the others.
    fn usual_attack(&self, kind: usize, on: usize) -> Option<&Part> {
        let kit = &self.kits[kind];
        kit.staple.iter().find(|part| kit.prospect(part).worths[on].harm > 0.0)
    }

    /// How long the longest of its conditions is likely to last.
    fn rounds(&self, bearer: &Participant, chance: f64) -> f64 {
        let each = telling(bearer).map(|(kind, condition)| {
            let statuses = || condition.statuses(kind);
            let ends_on = |moment| {
                let triggers = statuses().flat_map(|it| &it.triggers).filter(|it| it.on == moment);
                triggers.flat_map(|it| Step::flatten(&it.steps)).any(|it| *it == Step::EndThis)
            };
            let is_spent =
                statuses().flat_map(|it| &it.modifiers).any(|it| it.counts == Counts::Next);
            match condition.rounds {
                _ if is_spent || ends_on(Moment::Attacking) => 0.5,
                Some(..=2) => 1.0,
                // Its bearer gets up at once.
                _ if kind == "prone" => 0.25,
                // One who has no allies is the next target.
                _ if ends_on(Moment::Damaged) && self.count_of(bearer.is_foe) < 2.0 => 0.25,
                _ if ends_on(Moment::Damaged) => HORIZON / 2.0,
                _ if ends_on(Moment::Turn(Edge::End))
                    || statuses().any(|it| it.escape.is_some()) =>
                {
                    1.0 + chance + chance * chance
                }
                _ if condition.held_by.is_some() => HORIZON * 0.8,
                _ => HORIZON,
            }
        });
        each.fold(0.0, f64::max)
    }

    /// Of one side, and if it can be another than `other_than`.
    fn strongest(&self, is_foe: bool, other_than: usize) -> Option<usize> {
        let rank = |at: usize| if at == other_than { -1.0 } else { self.kits[at].threat };
        self.side(is_foe).max_by(|&one, &other| rank(one).total_cmp(&rank(other)))
    }

    fn side(&self, is_foe: bool) -> impl Iterator<Item = usize> {
        (0..self.models.len()).filter(move |&at| self.models[at].is_foe == is_foe)
    }

    fn threat_of(&self, is_foe: bool) -> f64 {
        self.side(is_foe).map(|at| self.kits[at].threat * self.counts[at] as f64).sum()
    }

    fn count_of(&self, is_foe: bool) -> f64 {
        self.side(is_foe).map(|at| self.counts[at] as f64).sum::<f64>().max(1.0)
    }
}

/// Each with its kind.
fn telling(bearer: &Participant) -> impl Iterator<Item = (&str, &Condition)> {
    let all = bearer.creature.conditions.0.iter();
    all.filter(|(key, _)| is_telling(bearer, key)).map(|(key, it)| (kind_of(key), it))
}

/// Whether any of its conditions is still there when others act.
fn outlasts_turn(bearer: &Participant) -> bool {
    telling(bearer).any(|(_, it)| it.rounds != Some(1) || it.counts_at_start)
}
