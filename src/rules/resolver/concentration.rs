//! Beginning to concentrate, and the saves to keep it up.

use super::checks::Asked;
use super::frame::Frame;
use super::{Called, Cause, Failure, Happening, Resolver, Use};
use crate::health;
use crate::ids::{CreatureId, RequestId};
use crate::rules::creature::{CONCENTRATING, Condition};
use crate::rules::model::{Adjustment, Effect, Note, Stat};
use crate::rules::sheet::{Ability, Test};

/// A creature keeps this many saves that it has yet to roll, and older ones are dropped.
const MAX_SAVES_DUE: usize = 12;

impl Resolver<'_> {
    pub(super) fn begin_concentration(
        &mut self,
        frame: &Frame,
        at: usize,
        used: &Use,
    ) -> Result<(), Failure> {
        let old = self.scene.creatures[at].creature.concentration();
        let lost = old.map(|old| Cause::of(CONCENTRATING, old));
        let condition = Condition {
            name: CONCENTRATING.to_owned(),
            rounds: used.activity.lasts,
            counts_at_start: true,
            level: used.upcast,
            ..self.new_condition(&Frame { recipient: at, ..*frame })
        };
        self.tell(at, Happening::Concentrates { lost });
        self.add_unless_immune(frame, at, CONCENTRATING.to_owned(), condition)
    }

    /// Its user's concentration, if that is on the activity that is being used.
    pub(super) fn concentration_on(&self, frame: &Frame) -> Option<&Condition> {
        let activity = &frame.used?.activity;
        let held = self.scene.creatures[frame.you?].creature.concentration()?;
        let is_on_it = held.origin.as_ref() == Some(&activity.name);
        (activity.needs_concentration && is_on_it).then_some(held)
    }

    /// Makes a save due for the damage that the `Hurt` event at this place tells of.
    pub(super) fn call_for_concentration(
        &mut self,
        frame: &Frame,
        at: usize,
        taken: f64,
        event: usize,
    ) {
        let creature = &self.scene.creatures[at].creature;
        if !creature.is_concentrating() || creature.is_down() {
            return;
        }
        let is_sure =
            |it: &Effect| matches!(it, Effect::On(_, Stat::Concentration, Adjustment::Succeed));
        if let Some(sure) = self.judge().in_force(frame, at, None, is_sure).pop()
            && sure.spends.is_none()
        {
            self.tell(at, Happening::Triggered(sure.cause));
            return self.remind(at, Note::plain("still-concentrating"));
        }
        let dc = self.concentration_dc(at, taken);
        let creature = &mut self.scene.creatures[at].creature;
        creature.saves_due.push((self.scene.change, dc));
        creature.saves_due.drain(..creature.saves_due.len().saturating_sub(MAX_SAVES_DUE));
        if let Happening::Hurt { concentration_dc, .. } = &mut self.outcome.events[event].what {
            *concentration_dc = Some(dc);
        }
    }

    pub(super) fn concentration_dc(&self, at: usize, taken: f64) -> u8 {
        let highest = self.scene.creatures[at].edition.numbers().highest_concentration_dc;
        health::concentration_dc(taken, highest)
    }

    /// Rolls the saves that one change has made due, until one fails.
    pub(super) fn save_for_concentration(
        &mut self,
        id: CreatureId,
        by: RequestId,
    ) -> Result<(), Failure> {
        let Some(at) = self.scene.place_of(id) else { return Ok(()) };
        let due = &mut self.scene.creatures[at].creature.saves_due;
        let due: Vec<_> = due.extract_if(.., |(change, _)| *change == by).collect();
        let test = Test::Save(Ability::Con);
        let called = Called::plain(test);
        for (index, (_, dc)) in due.into_iter().enumerate() {
            let frame = Frame::alone(self.deed, at).step(0, index);
            let dc = Some(dc.into());
            self.tell(at, Happening::Called { test, dc, is_half: false });
            let asked = Asked { dc, also: Some(Stat::Concentration), ..Asked::plain(&called) };
            let Some(roll) = self.roll_test(&frame, &asked)? else { continue };
            let has_failed = roll.success == Some(false);
            self.tell(at, Happening::Rolled(roll));
            if has_failed {
                return self.remove(&frame, at, CONCENTRATING);
            }
        }
        Ok(())
    }
}
