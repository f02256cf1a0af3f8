//! Summoned creatures. The table puts them in the fight as `vanished` before their summoning is
//! resolved, so that an undo or a counter only has to leave them so.

use super::frame::Frame;
use super::{Failure, Happening, Resolver};
use crate::health::Vitals;
use crate::rules::action::Repeat;
use crate::rules::creature::{CONCENTRATING, Condition, SUMMONED, SUMMONER, VANISHED};
use crate::rules::model::{Gift, Moment};

impl Resolver<'_> {
    pub(super) fn summon(&mut self, frame: &Frame, summoned: &Repeat) -> Result<(), Failure> {
        let summoner = frame.you.unwrap_or(frame.recipient);
        let waiting = frame.used.map_or(&[][..], |used| &used.summons);
        if waiting.is_empty() {
            self.tell(summoner, Happening::Summoned(summoned.clone()));
        }
        for &id in waiting {
            let Some(at) = self.scene.place_of(id) else { continue };
            let creature = &mut self.scene.creatures[at].creature;
            if creature.conditions.0.remove(VANISHED).is_some() {
                creature.vitals = Vitals::new(creature.vitals.max_health());
                self.give(&Frame { recipient: at, ..*frame }, &Gift::named(SUMMONED))?;
            }
        }
        if frame.used.is_some_and(|used| used.activity.level.is_some() && !used.is_ongoing) {
            self.give(&Frame { recipient: summoner, ..*frame }, &Gift::named(SUMMONER))?;
        }
        Ok(())
    }

    /// A summon that is lost cannot be called into another fight, and lends its summoner nothing.
    pub(super) fn lose_summon(&mut self, frame: &Frame, lost: &Condition) -> Result<(), Failure> {
        let Some(at) = lost.source.and_then(|source| self.scene.place_of(source)) else {
            return Ok(());
        };
        self.remove_where(frame, at, |key, it| {
            key != CONCENTRATING && it.source == lost.source && it.origin == lost.origin
        })
    }

    /// Takes the steps that a creature's summons have for this moment of its.
    pub(super) fn fire_for_summons(
        &mut self,
        frame: &Frame,
        summoner: usize,
        moment: Moment,
    ) -> Result<(), Failure> {
        let id = self.scene.creatures[summoner].id;
        for at in 0..self.scene.creatures.len() {
            let conditions = &self.scene.creatures[at].creature.conditions;
            if conditions.of_kind(SUMMONED).any(|(_, it)| it.source == Some(id)) {
                self.fire(frame, at, moment, Some(summoner))?;
            }
        }
        Ok(())
    }
}
