//! Estimates what each kind's options do to every other kind, and puts the options in order.

use super::estimate::{Aim, Expected};
use super::kinds::{Kind, Kinds};
use super::options::{ActionOption, Part, Usage};
use super::tactics::{HORIZON, reached};
use crate::rules::action::Timing;

/// About so many pairs of a use and a target are sampled for each side. In a larger fight, some
/// kinds stand in for others.
const MAX_PAIRS: usize = 1_500;
/// People trust damage more than a condition that is worth as much.
const TRUST_IN_CONDITIONS: f64 = 0.75;

impl Kinds {
    /// Fills in all the estimates. Each stage needs the one before it to be done for every kind.
    pub fn weigh(&mut self) {
        self.pick_stand_ins();
        for user in self.indices() {
            self.measure_uses(user);
        }
        for user in self.indices() {
            self.find_usual_action(user);
        }
        for user in self.indices() {
            self.weigh_conditions(user);
        }
    }

    /// The first few kinds of a side are sampled, and stand in for the others in turn.
    fn pick_stand_ins(&mut self) {
        let uses: usize = self.0.iter().map(|kind| kind.estimates.len()).sum();
        let sampled = (MAX_PAIRS / uses.max(1)).max(1);
        for is_foe in [false, true] {
            let side: Vec<_> = self.on_side(is_foe).collect();
            for (place, &kind) in side.iter().enumerate() {
                self[kind].stand_in = side[place % sampled];
            }
        }
    }

    fn measure_uses(&mut self, user: usize) {
        let mut estimates = std::mem::take(&mut self[user].estimates);
        let Kind { model, answers, .. } = &self[user];
        for estimate in &mut estimates {
            for (kind, target) in self.0.iter().enumerate() {
                let expected = if !estimate.aim.includes(model, &target.model) {
                    Expected::default()
                } else if target.stand_in != kind && estimate.aim != Aim::User {
                    estimate.by_kind[target.stand_in]
                } else {
                    let mut expected = estimate.measure(model, answers, &target.model);
                    if target.regenerates && expected.damage > 0.0 {
                        expected.finishing_chance = estimate.finishing_chance(model, &target.model);
                    }
                    expected
                };
                estimate.by_kind.push(expected);
            }
        }
        self[user].estimates = estimates;
    }

    /// Its damage per round is that of taking its best action once, and its usual one otherwise.
    fn find_usual_action(&mut self, user: usize) {
        let is_action =
            |it: &&ActionOption| it.timing == Timing::Action && it.usage == Usage::Chosen;
        let mut usual_action = Vec::new();
        let mut usual_damage = 0.0;
        let mut best_damage = 0.0;
        for option in self[user].options.iter().filter(is_action) {
            let damage = self.damage_to_enemies(user, option);
            best_damage = damage.max(best_damage);
            if option.costs.is_at_will() && damage >= usual_damage {
                usual_action.clone_from(&option.parts);
                usual_damage = damage;
            }
        }
        self[user].usual_action = usual_action;
        self[user].damage_per_round = usual_damage + (best_damage - usual_damage) / HORIZON;
    }

    /// The damage of an option, averaged over all the creatures of the other side.
    fn damage_to_enemies(&self, user: usize, option: &ActionOption) -> f64 {
        let user = &self[user];
        let enemies = self.count(!user.model.is_foe).max(1);
        let mut total = 0.0;
        for target in self.on_side(!user.model.is_foe) {
            let expected = |part| user.estimate(part).by_kind[target];
            let mut damage = 0.0;
            for part in &option.parts {
                damage += expected(part).damage * reached(&part.used.activity, enemies) as f64;
            }
            damage += expected(&option.parts[0]).rider_damage;
            total += damage * self[target].count as f64;
        }
        total / enemies as f64
    }

    fn weigh_conditions(&mut self, user: usize) {
        for index in 0..self[user].estimates.len() {
            for target in self.indices() {
                let estimate = &self[user].estimates[index];
                if estimate.by_kind[target].condition_chance <= 0.0 {
                    continue;
                }
                let stand_in = self[target].stand_in;
                let value = if stand_in == target || estimate.aim == Aim::User {
                    TRUST_IN_CONDITIONS * self.condition_value(user, estimate, target)
                } else {
                    estimate.by_kind[stand_in].condition_value
                };
                let estimate = &mut self[user].estimates[index];
                estimate.by_kind[target].condition_value = value.max(0.0);
                estimate.is_understood |= value != 0.0;
            }
        }
    }

    /// Drops the options that can have no value, and puts the most promising first, so that a turn
    /// can stop looking early.
    pub fn sort_options(&mut self) {
        let largest_side = self.count(false).max(self.count(true));
        let side_damage = self.damage_per_round();
        for kind in &mut self.0 {
            let hp_value = side_damage.hp_value(kind.model.is_foe);
            let mut options = std::mem::take(&mut kind.options);
            let max_value = |part: &Part| {
                let each = kind.estimate(part).by_kind.iter().map(|it| it.max_value(hp_value));
                each.fold(0.0, f64::max) * reached(&part.used.activity, largest_side) as f64
            };
            for option in &mut options {
                let now: f64 = option.parts.iter().map(max_value).sum();
                let later = option.each_round.as_ref().map_or(0.0, max_value);
                option.max_value = now + HORIZON * later;
            }
            options.retain(|option| option.max_value > 0.0);
            options.sort_by(|one, other| other.max_value.total_cmp(&one.max_value));
            for option in &options {
                let is_picked = matches!(option.usage, Usage::Chosen | Usage::Repeated);
                if is_picked && !kind.has_option_for(option.timing) {
                    kind.timings.push(option.timing);
                }
            }
            kind.options = options;
        }
    }
}

impl Expected {
    fn max_value(&self, hp_value: f64) -> f64 {
        // Getting an ally up, or keeping an enemy down, may be worth far more than its HP.
        if self.healing > 0.0 || self.finishing_chance > 0.0 {
            return f64::INFINITY;
        }
        self.damage + self.rider_damage + self.condition_value + self.temp_hp * hp_value
    }
}
