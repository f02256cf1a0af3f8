//! Picks a creature's best option for one part of its turn.

use super::options::{ActionOption, Part, Usage};
use super::simulation::Simulation;
use super::tactics::{HORIZON, chance_in_zone, reached};
use super::targeting::Situation;
use crate::rules::action::Timing;
use crate::rules::model::tags;

/// Each level of its slot takes this share off an option's value, so that the lower slot wins a tie.
const DISCOUNT_PER_SLOT_LEVEL: f64 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Pick<'p> {
    pub option: &'p ActionOption,
    pub value: f64,
}

impl<'p> Simulation<'p> {
    /// The best of the options that take this part of a turn, and that `is_wanted` accepts.
    pub fn best(
        &self,
        situation: &Situation,
        timing: Timing,
        is_wanted: impl Fn(&ActionOption) -> bool,
    ) -> Option<Pick<'p>> {
        let user = situation.user;
        let mut best: Option<Pick> = None;
        for option in &self.kind(user).options {
            let to_beat = best.map_or(0.0, |pick| pick.value);
            if option.max_value <= to_beat {
                break;
            }
            if option.timing != timing || !is_wanted(option) || !self.can_choose(user, option) {
                continue;
            }
            let value = self.value(situation, option);
            if value > to_beat && self.is_allowed(user, option) {
                best = Some(Pick { option, value });
            }
        }
        best
    }

    fn can_choose(&self, at: usize, option: &ActionOption) -> bool {
        let activity = option.activity();
        match option.usage {
            Usage::Chosen => {
                let would_end_a_spell = activity.needs_concentration
                    && self.participant(at).creature.is_concentrating();
                !would_end_a_spell && self.will_pay(at, &option.costs)
            }
            Usage::Repeated => {
                // A mark is moved only once nobody bears it.
                self.is_in_effect(at, option)
                    && !(activity.has_tag(tags::MARK) && self.holds_a_condition(at))
            }
            Usage::Offered | Usage::Zone | Usage::Aura | Usage::Answer => false,
        }
    }

    /// Whether a creature's concentration keeps up a condition on anyone.
    fn holds_a_condition(&self, at: usize) -> bool {
        let mut all = self.scene.creatures.iter().flat_map(|it| it.creature.conditions.0.values());
        all.any(|condition| condition.held_by == Some(self.id(at)))
    }

    fn value(&self, situation: &Situation, option: &ActionOption) -> f64 {
        let mut total = 0.0;
        let mut last_estimate = None;
        let mut last_damage = 0.0;
        for part in option.parts.iter().filter(|it| self.will_pay(situation.user, &it.costs)) {
            // A repeated attack deals its damage again, but not its condition or its rider.
            if last_estimate == Some(part.estimate) {
                total += last_damage;
                continue;
            }
            let value = self.value_of_part(situation, part);
            total += value.total();
            last_estimate = Some(part.estimate);
            last_damage = value.damage;
        }
        if let Some(part) = &option.each_round {
            total += self.value_in_later_rounds(situation, part);
        }
        let slot = f64::from(option.costs.slot.unwrap_or_default());
        let legendary_actions = f64::from(option.costs.legendary_actions().max(1));
        total * (1.0 - DISCOUNT_PER_SLOT_LEVEL * slot) / legendary_actions.sqrt()
    }

    fn value_in_later_rounds(&self, situation: &Situation, part: &Part) -> f64 {
        let value = self.value_of_part(situation, part);
        let activity = &part.used.activity;
        let mut rounds = (HORIZON - 1.0) * situation.time_left;
        if activity.is_zone {
            // The value is for all whom it can reach, and fewer are in it in a later round.
            let standing = situation.enemies_standing;
            let caught = chance_in_zone(activity, standing) * standing as f64;
            rounds *= caught / reached(activity, standing).max(1) as f64;
        }
        rounds * value.damage + value.once / 2.0
    }
}
