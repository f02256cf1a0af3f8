//! What a condition is worth: how much it changes the damage that its bearer deals and takes, and
//! for how long. The change is found by sampling attacks with the condition in place.

use super::estimate::{Aim, Estimate, has_notable};
use super::kinds::Kinds;
use super::sampling;
use super::tactics::HORIZON;
use crate::rules::creature::{Condition, kind_of};
use crate::rules::model::{Counts, Edge, Moment, Step};
use crate::rules::resolver::Participant;

/// The two creatures after a use whose condition took hold.
struct Affected {
    user: Participant,
    bearer: Participant,
}

/// A creature with the index of its kind. It may differ from that kind's model by a condition.
#[derive(Clone, Copy)]
struct OfKind<'p> {
    kind: usize,
    creature: &'p Participant,
}

impl Kinds {
    /// The value of the conditions that one kind's use gives to another kind.
    pub fn condition_value(&self, user: usize, estimate: &Estimate, target: usize) -> f64 {
        let is_foe = self[target].model.is_foe;
        let Some(affected) = self.affected(user, estimate, target) else { return 0.0 };
        let Some(opponent) = self.strongest(!is_foe, user) else { return 0.0 };
        let opponent = OfKind { kind: opponent, creature: &self[opponent].model };
        let bearer = OfKind { kind: target, creature: &affected.bearer };
        let side_damage = self.damage_per_round();
        let hp_value = side_damage.hp_value(self[user].model.is_foe);

        let more_dealt = self[target].damage_per_round * self.damage_change(bearer, opponent);
        let exposure = self.damage_change(opponent, bearer);
        // Each creature draws an equal share of the other side's attacks.
        let mut more_taken = exposure * side_damage.of(!is_foe) / self.count(is_foe).max(1) as f64;
        let chance = estimate.by_kind[target].condition_chance;
        let rounds = self.rounds_lasted(&affected.bearer, chance);
        if estimate.aim != Aim::Enemies {
            if !outlasts_turn(&affected.bearer) {
                more_taken = 0.0;
            }
            return chance * rounds * (more_dealt - hp_value * more_taken);
        }
        // A condition such as Hunter's Mark adds to the attacks of its user alone.
        if opponent.kind != user {
            let own = self.damage_change(OfKind { kind: user, creature: &affected.user }, bearer);
            more_taken += self[user].damage_per_round * (own - exposure).max(0.0);
        }
        chance * rounds * (more_taken - hp_value * more_dealt)
    }

    /// From the first sample that leaves a condition. The bearer is made unhurt again.
    fn affected(&self, user: usize, estimate: &Estimate, target: usize) -> Option<Affected> {
        let target = &self[target].model;
        let mut found = None;
        sampling::for_each(&self[user].model, target, &estimate.used, |sample| {
            if found.is_none() && notable_conditions(sample.target()).next().is_some() {
                let mut bearer = sample.target().clone();
                bearer.creature.vitals = target.creature.vitals;
                found = Some(Affected { user: sample.user().clone(), bearer });
            }
        });
        found
    }

    /// By what share the attacker's usual attack deals more than it does between the two models.
    fn damage_change(&self, attacker: OfKind, target: OfKind) -> f64 {
        let attackers = &self[attacker.kind];
        let targets = &self[target.kind];
        // The first part of the action that deals damage stands for all the others.
        let mut estimates = attackers.usual_action.iter().map(|part| attackers.estimate(part));
        let Some(attack) = estimates.find(|it| it.by_kind[target.kind].damage > 0.0) else {
            return 0.0;
        };
        let usual = if targets.stand_in == target.kind {
            attack.by_kind[target.kind].damage
        } else {
            mean_damage(attack, &attackers.model, &targets.model)
        };
        if usual <= 0.0 {
            return 0.0;
        }
        mean_damage(attack, attacker.creature, target.creature) / usual - 1.0
    }

    /// How long the longest of a creature's conditions is likely to last. `chance` is that of
    /// failing the save against it.
    fn rounds_lasted(&self, bearer: &Participant, chance: f64) -> f64 {
        let has_allies = self.count(bearer.is_foe) > 1;
        let rounds = |(kind, condition): (&str, &Condition)| {
            let statuses = || condition.statuses(kind);
            let ends_on = |moment| ends_on(condition, kind, moment);
            let mut modifiers = statuses().flat_map(|status| &status.modifiers);
            if modifiers.any(|it| it.counts == Counts::Next) || ends_on(Moment::Attacking) {
                0.5
            } else if matches!(condition.rounds, Some(..=2)) {
                1.0
            } else if kind == "prone" {
                // Its bearer gets up as soon as its turn comes.
                0.25
            } else if ends_on(Moment::Damaged) {
                // A creature with no allies is attacked next, which ends the condition.
                if has_allies { HORIZON / 2.0 } else { 0.25 }
            } else if ends_on(Moment::Turn(Edge::End)) || statuses().any(|it| it.escape.is_some()) {
                // It lasts each further round only if another save fails.
                1.0 + chance + chance * chance
            } else if condition.held_by.is_some() {
                // Concentration may be broken.
                HORIZON * 0.8
            } else {
                HORIZON
            }
        };
        notable_conditions(bearer).map(rounds).fold(0.0, f64::max)
    }

    /// The kind of one side that deals the most damage. It is `avoided` only if there is no other.
    fn strongest(&self, is_foe: bool, avoided: usize) -> Option<usize> {
        let rank = |kind: usize| if kind == avoided { -1.0 } else { self[kind].damage_per_round };
        self.on_side(is_foe).max_by(|&one, &other| rank(one).total_cmp(&rank(other)))
    }
}

fn mean_damage(attack: &Estimate, attacker: &Participant, target: &Participant) -> f64 {
    let mut damage = 0.0;
    sampling::for_each(attacker, target, &attack.used, |sample| {
        damage += sample.chance * sample.damage();
    });
    damage
}

/// Whether one of a condition's triggers may end it at this moment.
fn ends_on(condition: &Condition, kind: &str, moment: Moment) -> bool {
    let triggers = condition.statuses(kind).flat_map(|status| &status.triggers);
    let mut steps = triggers.filter(|it| it.on == moment).flat_map(|it| Step::flatten(&it.steps));
    steps.any(|step| *step == Step::EndThis)
}

/// Each comes with its kind, such as `prone`.
fn notable_conditions(bearer: &Participant) -> impl Iterator<Item = (&str, &Condition)> {
    let all = bearer.creature.conditions.0.iter();
    all.filter(|(key, _)| has_notable(bearer, key)).map(|(key, it)| (kind_of(key), it))
}

/// Whether any of a creature's conditions is still there when others act.
fn outlasts_turn(bearer: &Participant) -> bool {
    notable_conditions(bearer).any(|(_, it)| it.rounds != Some(1) || it.counts_at_start)
}
