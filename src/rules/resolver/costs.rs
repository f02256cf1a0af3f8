//! Spending a creature's counters and the parts of its turn, and giving them back.

use super::frame::Frame;
use super::{Amendment, Failure, Happening, Participant, Purpose, Resolver, Roll, Use, is_barred};
use crate::rules::action::Timing;
use crate::rules::creature::{kind_of, turn_key};
use crate::rules::format::Word as _;
use crate::rules::model::{Activity, Amount, Barred, Cost, Note};

/// The counter of the `tally` steps.
pub(super) const TALLY: &str = "tally";

impl Resolver<'_> {
    /// Spends a use's costs, and notes what it takes of its user's turn.
    pub(super) fn pay(&mut self, frame: &Frame, used: &Use) {
        let Some(at) = frame.you else { return };
        for cost in &used.costs {
            self.spend(at, &cost.counter, cost.amount.into());
            self.tell(at, Happening::Spent(cost.clone()));
        }
        if used.costs.is_empty() {
            self.use_waiver(at, &used.activity);
        }
        if self.scene.turn.is_some() {
            self.take_from_turn(at, used);
        }
    }

    /// Ends the condition that has made an activity free, if one has.
    fn use_waiver(&mut self, at: usize, activity: &Activity) {
        let creature = &mut self.scene.creatures[at].creature;
        let Some(waiver) = activity.waiver(creature) else { return };
        // Where no turns are taken, each use is a turn of its own, so the waiver stays.
        if self.scene.turn.is_some() {
            creature.conditions.0.retain(|key, _| kind_of(key) != waiver);
        }
        self.remind(at, Note::plain("cost-waived"));
    }

    fn take_from_turn(&mut self, at: usize, used: &Use) {
        let user = &mut self.scene.creatures[at];
        for timing in used.timings() {
            // No reply shows a monster's actions, so they are only noted where it is held to one
            // attack. That spares writing to the monster at each of its attacks.
            let is_tracked = timing == Timing::Reaction
                || !user.id.is_monster()
                || !user.creature.conditions.is_empty() && is_barred(user, Barred::AttackingTwice);
            // Further attacks are taken to be those of the same action.
            let is_same_action = timing == Timing::Action
                && used.activity.level.is_none()
                && used.activity.first_attack().is_some()
                && user.creature.has_taken(timing, self.scene.turn_began);
            if is_tracked && !is_same_action {
                user.creature.note_taken(timing, self.scene.turn_began);
            }
        }
    }

    /// Spends uses of a counter. An amount below 0 gives uses back.
    pub(super) fn spend(&mut self, at: usize, counter: &str, amount: i64) {
        let Participant { creature, profile, .. } = &mut self.scene.creatures[at];
        let counter = profile.own_key(counter);
        let spent = i64::from(creature.spent(counter)) + amount;
        creature.set_spent(counter, u32::try_from(spent).unwrap_or_default());
    }

    pub(super) fn regain(&mut self, at: usize, cost: &Cost) {
        let amount = -i64::from(cost.amount);
        if cost.counter == Timing::Action.word() {
            self.spend(at, &turn_key(&cost.counter, self.scene.turn_began), amount);
        } else {
            self.spend(at, &cost.counter, amount);
        }
    }

    /// Gives uses back until the cost's amount is left.
    pub(super) fn refill(&mut self, at: usize, cost: &Cost) {
        let Participant { profile, creature, .. } = &self.scene.creatures[at];
        let lacking = cost.amount.saturating_sub(profile.left(creature, &cost.counter));
        self.spend(at, &cost.counter, -i64::from(lacking));
    }

    /// After a failed roll, gives back the costs of the answers to it that are free on a failure.
    pub(super) fn refund(&mut self, roll: &Roll) {
        if roll.success != Some(false) {
            return;
        }
        for amendment in self.answers.rolls[roll.answer].amendments.clone() {
            if let Amendment::React(used) = amendment
                && used.activity.is_free_on_failure
                && let Some(at) = used.actor.and_then(|actor| self.scene.place_of(actor))
            {
                for cost in &used.costs {
                    self.spend(at, &cost.counter, -i64::from(cost.amount));
                }
            }
        }
    }

    pub(super) fn tally(&mut self, frame: &Frame, amount: &Amount) -> Result<(), Failure> {
        let told = self.outcome.events.len();
        let amount = self.roll_total(frame, Purpose::Chance, amount)?;
        // The table has no need to read this count.
        self.outcome.events.truncate(told);
        self.spend(frame.recipient, &turn_key(TALLY, self.scene.turn_began), amount as i64);
        Ok(())
    }
}
