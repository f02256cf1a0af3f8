//! A form with HP of its own. Those HP and the condition that gives the form end together.

use super::frame::Frame;
use super::{Failure, Resolver, max_hp};
use crate::rules::creature::{Condition, Creature};
use crate::rules::monsters;

fn has_hp(key: &str, condition: &Condition) -> bool {
    condition.form(key).is_some_and(|form| form.has_hp)
}

/// Gives a creature its own HP back, if no condition gives it a form's any longer.
pub(super) fn leave_ended_form(creature: &mut Creature) {
    if creature.vitals.beneath().is_some()
        && !creature.conditions.0.iter().any(|(key, it)| has_hp(key, it))
    {
        creature.vitals.leave_form();
    }
}

impl Resolver<'_> {
    /// For a condition that has just been given. Its form takes the place of any other.
    pub(super) fn take_form_hp(
        &mut self,
        frame: &Frame,
        at: usize,
        key: &str,
    ) -> Result<(), Failure> {
        let given = self.scene.creatures[at].creature.conditions.0.get(key);
        let Some(given) = given.filter(|it| has_hp(key, it)) else { return Ok(()) };
        let monster = given.form(key).and_then(|form| monsters::find(given.edition, &form.monster));
        self.remove_where(frame, at, |other, it| other != key && it.form(other).is_some())?;
        let creature = &mut self.scene.creatures[at].creature;
        if let Some(monster) = monster {
            let max = f64::from(monster.max_hp) + max_hp::bonus(creature) as f64;
            creature.vitals.take_form(max);
        }
        self.end_spent_form(frame, at)
    }

    /// Ends a form whose HP are used up.
    pub(super) fn end_spent_form(&mut self, frame: &Frame, at: usize) -> Result<(), Failure> {
        if self.scene.creatures[at].creature.vitals.beneath().is_some() {
            return Ok(());
        }
        self.remove_where(frame, at, has_hp)
    }
}
