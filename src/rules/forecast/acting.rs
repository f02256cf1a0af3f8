//! What a creature does with its action and its bonus action, and all that follows from a deed.

use super::choosing::Pick;
use super::estimate::Aim;
use super::kinds::Kind;
use super::options::{ActionOption, Part, Usage};
use super::simulation::Simulation;
use super::targeting::{Situation, VALUE_OF_REVIVING};
use crate::rules::action::Timing;
use crate::rules::creature::kind_of;
use crate::rules::model::Barred;
use crate::rules::resolver::{
    Deed, ESCAPE, Failure, Happening, Outcome, Use, is_barred, is_needed,
};

/// An offered action may offer another, but a longer chain is not followed.
const MAX_OFFER_DEPTH: u8 = 2;

/// The parts of its turn that a creature still has.
#[derive(Clone, Copy)]
pub(super) struct Remaining {
    pub action: bool,
    pub bonus_action: bool,
}

impl Remaining {
    pub const WHOLE_TURN: Self = Self { action: true, bonus_action: true };
}

impl<'p> Simulation<'p> {
    /// Plays what remains of the turn of a creature that can act.
    pub fn act(&mut self, at: usize, remaining: Remaining) -> Result<(), Failure> {
        let kind = self.kind(at);
        self.stand_up(at)?;
        self.scene.creatures[at].is_alone = !self.has_active_ally(at);
        if kind.has_option_for(Timing::Trait) {
            self.take_best(at, Timing::Trait, |option| !is_attack(kind, option))?;
        }

        let mut has_bonus_action = remaining.bonus_action && kind.has_option_for(Timing::Bonus);
        let situation = self.assess(at);
        let mut action = self.best(&situation, Timing::Action, |_| true);
        if has_bonus_action && let Some(opening) = self.opening_bonus_action(&situation, action) {
            has_bonus_action = false;
            self.take(at, opening, 0)?;
            let situation = self.assess(at);
            action = self.best(&situation, Timing::Action, |_| true);
        }

        if !remaining.action || !self.can_act(at) {
            action = None;
        } else if let Some(escape) = self.escape(at) {
            self.perform(&Deed::Use(escape))?;
            action = None;
        }
        if let Some(action) = action {
            self.take(at, action.option, 0)?;
            self.surge(at)?;
        }

        // Only an attack with a light weapon leads to one with another.
        let was_light = action.is_some_and(|action| action.option.is_light_attack());
        let may_follow = |option: &ActionOption| was_light || !option.is_light_attack();
        if action.is_some() && kind.has_option_for(Timing::Trait) {
            self.take_best(at, Timing::Trait, |it| is_attack(kind, it) && may_follow(it))?;
        }
        if has_bonus_action && !self.has_taken(at, Timing::Bonus) {
            self.take_best(at, Timing::Bonus, may_follow)?;
        }
        Ok(())
    }

    fn has_active_ally(&self, at: usize) -> bool {
        let is_ally = |other| other != at && self.is_foe(other) == self.is_foe(at);
        self.everyone().any(|other| is_ally(other) && self.can_act(other))
    }

    fn stand_up(&mut self, at: usize) -> Result<(), Failure> {
        let id = self.id(at);
        if let Some(used) = &self.kind(at).standing_up
            && self.participant(at).creature.conditions.has("prone")
            && is_needed(&self.scene, id, &used.activity)
        {
            self.perform(&Deed::Use(self.use_on(at, used, vec![id])))?;
        }
        Ok(())
    }

    /// The bonus action to take before the action, as for Rage or Healing Word. A plain attack
    /// waits until after it.
    fn opening_bonus_action(
        &self,
        situation: &Situation,
        action: Option<Pick>,
    ) -> Option<&'p ActionOption> {
        let bonus = self.best(situation, Timing::Bonus, |option| !option.is_light_attack())?;
        let waits = if bonus.option.spends_slot() {
            // A turn allows one slot, and a better action gets it unless an ally is to be revived.
            let revives = bonus.value >= VALUE_OF_REVIVING / 2.0;
            !revives && action.is_some_and(|it| it.option.spends_slot() && it.value > bonus.value)
        } else {
            is_attack(self.kind(situation.user), bonus.option)
        };
        if waits { None } else { Some(bonus.option) }
    }

    /// The action by which a creature gets out of a web or the like. A grappled one fights on.
    fn escape(&self, at: usize) -> Option<Use> {
        let user = self.participant(at);
        let conditions = &user.creature.conditions;
        let is_restraint = |key: &String| kind_of(key) == "restrained";
        if !conditions.0.keys().any(is_restraint) || conditions.has("grappled") {
            return None;
        }
        let escape = user.usable().into_iter().find(|it| {
            it.activity.name == ESCAPE && it.condition.as_ref().is_some_and(is_restraint)
        })?;
        Some(Use { targets: vec![user.id], ..user.using(&escape) })
    }

    /// Takes a second action, which is no spell, if the creature has something like Action Surge.
    fn surge(&mut self, at: usize) -> Result<(), Failure> {
        let Some(surge) = &self.kind(at).surge else { return Ok(()) };
        if !self.will_pay(at, &surge.costs) || !self.can_act(at) {
            return Ok(());
        }
        let mut used = self.use_on(at, surge.first_use(), vec![self.id(at)]);
        used.costs.extend(surge.costs.in_turn(self.scene.turn_began));
        self.perform(&Deed::Use(used))?;
        self.take_best(at, Timing::Action, |option| option.activity().level.is_none())
    }

    pub fn take_best(
        &mut self,
        at: usize,
        timing: Timing,
        is_wanted: impl Fn(&ActionOption) -> bool,
    ) -> Result<(), Failure> {
        if self.ending.is_some() || !self.stands(at) {
            return Ok(());
        }
        let situation = self.assess(at);
        match self.best(&situation, timing, is_wanted) {
            Some(pick) => self.take(at, pick.option, 0),
            None => Ok(()),
        }
    }

    /// Each part gets its targets once the one before has been resolved. The first part that is
    /// used pays for the option. `depth` counts the offers that led here.
    fn take(&mut self, at: usize, option: &'p ActionOption, depth: u8) -> Result<(), Failure> {
        let is_slowed =
            option.parts.len() > 1 && is_barred(self.participant(at), Barred::AttackingTwice);
        let mut is_paid = false;
        for part in &option.parts {
            if is_paid && (is_slowed || !self.can_act(at)) {
                break;
            }
            let Some(mut used) = self.with_targets(at, part) else { continue };
            if !is_paid {
                is_paid = true;
                used.takes = Some(option.timing);
                used.costs.extend(option.costs.in_turn(self.scene.turn_began));
                if option.spends_slot() {
                    self.has_spent_slot = Some(at);
                }
            }
            self.perform_at_depth(&Deed::Use(used), depth)?;
        }
        Ok(())
    }

    /// `None` if the part cannot be paid for, or nobody is left to use it on.
    fn with_targets(&mut self, at: usize, part: &Part) -> Option<Use> {
        if !self.will_pay(at, &part.costs) {
            return None;
        }
        let situation = self.assess(at);
        let mut targets = Vec::new();
        self.pick_targets(&situation, part, &mut |target| targets.push(self.id(target)));
        // A zone that strikes only in later turns is cast with no target.
        let starts_lasting_spell = part.used.activity.repeats && !part.used.is_ongoing;
        if targets.is_empty() && !starts_lasting_spell {
            return None;
        }
        let mut used = self.use_on(at, &part.used, targets);
        used.costs.extend(part.costs.in_turn(self.scene.turn_began));
        Some(used)
    }

    /// Resolves a deed, then the concentration saves that it calls for, and then what it offers.
    pub fn perform(&mut self, deed: &Deed) -> Result<(), Failure> {
        self.perform_at_depth(deed, 0)
    }

    fn perform_at_depth(&mut self, deed: &Deed, depth: u8) -> Result<(), Failure> {
        let outcome = self.resolve(deed)?;
        if outcome.events.is_empty() && self.plan.true_forms.is_empty() {
            return Ok(());
        }
        self.update_states(deed, &outcome);
        for at in self.everyone() {
            while let Some(&(called_by, _)) = self.participant(at).creature.saves_due.first() {
                let save = Deed::Concentration { creature: self.id(at), called_by };
                self.perform_at_depth(&save, MAX_OFFER_DEPTH)?;
            }
        }
        if depth < MAX_OFFER_DEPTH {
            self.take_offers(&outcome, depth + 1)?;
        }
        Ok(())
    }

    fn take_offers(&mut self, outcome: &Outcome, depth: u8) -> Result<(), Failure> {
        for event in &outcome.events {
            let Happening::Offered(name) = &event.what else { continue };
            let Some(at) = self.scene.place_of(event.creature) else { continue };
            let mut options = self.kind(at).options.iter();
            if let Some(option) = options.find(|it| it.name == *name && self.accepts(at, it)) {
                self.take(at, option, depth)?;
            }
        }
        Ok(())
    }

    /// Whether a creature takes an option that it has been offered.
    fn accepts(&self, at: usize, option: &ActionOption) -> bool {
        if option.needs_second_target() && self.count_standing(!self.is_foe(at)) < 2 {
            return false;
        }
        matches!(option.usage, Usage::Offered | Usage::Chosen)
            && self.is_ready(at, option)
            && (option.timing == Timing::Trait || self.is_allowed(at, option))
    }
}

fn is_attack(kind: &Kind, option: &ActionOption) -> bool {
    kind.estimate(&option.parts[0]).aim == Aim::Enemies
        && option.activity().first_attack().is_some()
}
