//! Picks the targets of a use, and tells what it is worth on them.

use super::estimate::{Aim, Estimate};
use super::options::Part;
use super::simulation::{Simulation, is_dead};
use super::tactics::{HORIZON, reached};
use crate::dice::DiceSource;
use crate::rules::model::{Activity, Moment, Step, tags};
use crate::rules::resolver::{Participant, hindrance, is_ruled_out};

/// Getting an ally back up comes before all else.
pub(super) const VALUE_OF_REVIVING: f64 = 1_000.0;
/// Healing one who stands only puts off their fall, so it counts for less than its HP.
const HEALING_SHARE: f64 = 0.7;
/// A creature heals itself at or below this share of its HP.
const LOW_FOR_ITSELF: f64 = 0.5;
/// It heals a standing ally at or below this share.
const LOW_FOR_AN_ALLY: f64 = 0.25;
/// What is left of a condition's value against a creature with Legendary Resistance.
const AGAINST_RESISTANCE: f64 = 0.3;
/// Ranks a creature that damage would wake behind all others.
const LEAVE_ASLEEP: f64 = 1e6;

/// How the fight looks to a creature that has to choose.
pub(super) struct Situation {
    pub user: usize,
    pub enemies_standing: usize,
    /// The share of the horizon that the fight is likely to last.
    pub time_left: f64,
    /// Whether anyone on its side is low enough to be healed.
    has_wounded: bool,
}

/// What a use is worth on its targets.
#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    /// Its plain damage, which a second such use would deal again.
    pub damage: f64,
    /// What a second such use would not bring again, such as a condition or Sneak Attack.
    pub once: f64,
}

impl Value {
    fn only_once(once: f64) -> Self {
        Self { damage: 0.0, once }
    }

    pub fn total(self) -> f64 {
        self.damage + self.once
    }
}

impl Simulation<'_> {
    /// Sizes up the fight for one creature. It also ranks `self.enemies`, which may draw a die.
    pub fn assess(&mut self, user: usize) -> Situation {
        let is_foe = self.is_foe(user);
        let attacks_the_dying = is_foe && self.tactic.foes_kill();
        let mut enemies_standing = 0;
        let mut enemy_hp = 0.0;
        let mut has_wounded = false;
        self.enemies.clear();
        for (at, other) in self.scene.creatures.iter().enumerate() {
            let state = self.states[at];
            let vitals = &other.creature.vitals;
            if other.is_foe == is_foe {
                has_wounded |= vitals.health() <= LOW_FOR_ITSELF * vitals.max_health();
            } else if state.stands {
                enemy_hp += vitals.health();
                if other.creature.conditions.is_empty() || !other.is_away() {
                    enemies_standing += 1;
                    self.enemies.push(at);
                }
            } else if state.may_rise || (attacks_the_dying && is_down_but_alive(other)) {
                self.enemies.push(at);
            }
        }
        if self.enemies.len() > 1 {
            self.rank_enemies(user);
        }
        let time_left = (enemy_hp / (HORIZON * self.plan.damage_per_round.of(is_foe))).min(1.0);
        Situation { user, enemies_standing, time_left, has_wounded }
    }

    fn rank_enemies(&mut self, user: usize) {
        if self.is_foe(user) && !self.tactic.foes_focus() {
            let first = self.dice.face(self.enemies.len() as u32) as usize - 1;
            self.enemies.rotate_left(first);
            return;
        }
        let mut enemies = std::mem::take(&mut self.enemies);
        enemies.sort_by(|&one, &other| self.rank(one).total_cmp(&self.rank(other)));
        self.enemies = enemies;
    }

    /// The lowest is attacked first. The foes pick whoever has the fewest HP, and the party picks
    /// whoever deals most for the HP that it has left.
    fn rank(&self, at: usize) -> f64 {
        let target = self.participant(at);
        let hp = target.creature.vitals.health() + target.creature.vitals.temp();
        if !target.creature.conditions.is_empty() && would_wake(target) {
            hp + LEAVE_ASLEEP
        } else if target.is_foe {
            hp / self.kind(at).damage_per_round.max(0.1)
        } else {
            hp
        }
    }

    pub fn value_of_part(&self, situation: &Situation, part: &Part) -> Value {
        self.pick_targets(situation, part, &mut |_| {})
    }

    /// Calls `take` with each of the best targets, and once for each ray that goes to it.
    pub fn pick_targets(
        &self,
        situation: &Situation,
        part: &Part,
        take: &mut dyn FnMut(usize),
    ) -> Value {
        let estimate = self.kind(situation.user).estimate(part);
        let activity = &part.used.activity;
        match estimate.aim {
            Aim::Enemies => self.pick_enemies(situation, estimate, activity, take),
            Aim::Allies => self.pick_allies(situation, estimate, activity, take),
            Aim::User => {
                let value = self.value_on_ally(situation, estimate, situation.user);
                if value > 0.0 {
                    take(situation.user);
                }
                Value::only_once(value)
            }
        }
    }

    fn pick_enemies(
        &self,
        situation: &Situation,
        estimate: &Estimate,
        activity: &Activity,
        take: &mut dyn FnMut(usize),
    ) -> Value {
        let mut left = reached(activity, situation.enemies_standing);
        let has_one_target = left == 1 && activity.area.is_none();
        let mut total = Value::default();
        let mut most_hindered: Option<(usize, Value)> = None;
        for &target in &self.enemies {
            if left == 0 {
                break;
            }
            let value = self.value_on_enemy(situation, estimate, activity, target);
            if value.total() <= 0.0 || !self.can_target(situation.user, activity, target) {
                continue;
            }
            // A use that only hinders goes to whoever it hinders most, whatever their rank.
            let only_hinders = value.damage <= 0.0 && !activity.has_tag(tags::MARK);
            if has_one_target && only_hinders && self.stands(target) {
                if most_hindered.is_none_or(|(_, most)| value.once > most.once) {
                    most_hindered = Some((target, value));
                }
                continue;
            }
            let hp = self.participant(target).creature.vitals.health();
            let rays = if activity.rays.is_none() || value.damage <= 0.0 || !self.stands(target) {
                1
            } else if self.enemies.last() == Some(&target) {
                left
            } else {
                ((hp / value.damage).ceil() as usize).clamp(1, left)
            };
            for _ in 0..rays {
                take(target);
            }
            left -= rays;
            total.damage += (value.damage * rays as f64).min(hp.max(value.damage));
            total.once += value.once;
        }
        match most_hindered {
            Some((target, value)) if left > 0 => {
                take(target);
                value
            }
            _ => total,
        }
    }

    fn can_target(&self, user: usize, activity: &Activity, target: usize) -> bool {
        let user = self.participant(user);
        let target = self.id(target);
        if activity.needs.is_some() && is_ruled_out(&self.scene, user.id, activity, target) {
            return false;
        }
        // Only a condition that the target gave, such as charmed, can bar this one target.
        let has_condition_from_target = user.creature.conditions.sources().any(|it| it == target);
        !has_condition_from_target
            || user.creature.is_down()
            || hindrance(&self.scene, user.id, activity, &[target]).is_none()
    }

    fn value_on_enemy(
        &self,
        situation: &Situation,
        estimate: &Estimate,
        activity: &Activity,
        target: usize,
    ) -> Value {
        let state = self.states[target];
        let expected = &estimate.by_kind[state.kind];
        if state.may_rise {
            let hp_value = self.plan.damage_per_round.hp_value(self.is_foe(situation.user));
            let damage_per_round = self.kind(target).damage_per_round;
            let saved = expected.finishing_chance * HORIZON * hp_value * damage_per_round;
            return Value::only_once(saved);
        }
        if !state.stands {
            // Nobody spends an area on the fallen.
            let damage = if activity.area.is_none() { expected.damage } else { 0.0 };
            return Value { damage, once: 0.0 };
        }
        let hp = self.participant(target).creature.vitals.health();
        let damage = expected.damage.min(hp);
        let mut once = expected.rider_damage.min(hp - damage);
        if expected.condition_value > 0.0 && !self.has_condition_of(estimate, target) {
            let allows_save = expected.condition_chance < 0.99;
            let share =
                if allows_save && self.can_resist(target) { AGAINST_RESISTANCE } else { 1.0 };
            once += (share * situation.time_left * expected.condition_value).min(hp - damage);
        }
        Value { damage, once }
    }

    fn can_resist(&self, at: usize) -> bool {
        let mut answers = self.kind(at).answers.iter();
        answers.any(|answer| answer.is_resistance() && self.will_pay(at, &answer.option.costs))
    }

    fn has_condition_of(&self, estimate: &Estimate, target: usize) -> bool {
        let held = &self.participant(target).creature.conditions;
        !held.is_empty() && estimate.conditions.iter().any(|kind| held.has(kind))
    }

    fn pick_allies(
        &self,
        situation: &Situation,
        estimate: &Estimate,
        activity: &Activity,
        take: &mut dyn FnMut(usize),
    ) -> Value {
        let is_foe = self.is_foe(situation.user);
        let mut helped = Vec::new();
        for ally in self.everyone().filter(|&at| self.is_foe(at) == is_foe) {
            let value = self.value_on_ally(situation, estimate, ally);
            if value > 0.0 && self.can_target(situation.user, activity, ally) {
                helped.push((ally, value));
            }
        }
        if helped.is_empty() {
            return Value::default();
        }
        helped.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        helped.truncate(reached(activity, self.count_standing(is_foe)));
        let mut total = 0.0;
        for (ally, value) in helped {
            take(ally);
            total += value;
        }
        Value::only_once(total)
    }

    fn value_on_ally(&self, situation: &Situation, estimate: &Estimate, at: usize) -> f64 {
        let ally = self.participant(at);
        let vitals = &ally.creature.vitals;
        let expected = &estimate.by_kind[self.states[at].kind];
        if !self.stands(at) {
            let revives = expected.healing > 0.0 && is_down_but_alive(ally);
            return if revives { VALUE_OF_REVIVING + 2.0 * expected.healing } else { 0.0 };
        }
        let mut hp = (expected.temp_hp - vitals.temp()).max(0.0) * situation.time_left;
        if situation.has_wounded && expected.healing > 0.0 {
            let low = if estimate.aim == Aim::User { LOW_FOR_ITSELF } else { LOW_FOR_AN_ALLY };
            if vitals.health() <= low * vitals.max_health() {
                hp += expected.healing.min(vitals.max_health() - vitals.health());
            }
        }
        let mut value = 0.0;
        if hp > 0.0 {
            value += HEALING_SHARE * self.plan.damage_per_round.hp_value(ally.is_foe) * hp;
        }
        if expected.condition_value > 0.0 && !self.has_condition_of(estimate, at) {
            value += situation.time_left * expected.condition_value;
        }
        value
    }
}

fn is_down_but_alive(it: &Participant) -> bool {
    it.creature.is_down() && !is_dead(it)
}

/// Whether damage would free a creature of a condition that another has given it.
fn would_wake(it: &Participant) -> bool {
    let given = it.creature.conditions.0.values().filter(|held| held.source != Some(it.id));
    let mut triggers = given.flat_map(|held| held.rules.iter()).flat_map(|status| &status.triggers);
    triggers.any(|trigger| trigger.on == Moment::Damaged && trigger.steps.contains(&Step::EndThis))
}
