//! Activities that are used in answer to a roll or a spell.

use super::frame::{Frame, Only};
use super::{Applied, Cause, Failure, Happening, Resolver, Use};
use crate::rules::character::CounterKind;
use crate::rules::model::{Effect, Modifier, tags};

impl Resolver<'_> {
    /// Uses an activity in answer to a roll, and returns what it does to that roll. `number` keeps
    /// its dice apart from those of the roll's other answers.
    pub(super) fn react(
        &mut self,
        roll: &Frame,
        number: usize,
        used: &Use,
        only: Option<Only>,
    ) -> Result<Vec<Applied>, Failure> {
        let you = used.actor.and_then(|actor| self.scene.place_of(actor));
        let target = used.targets.first().and_then(|&target| self.scene.place_of(target));
        let Some(recipient) = target else { return Ok(Vec::new()) };
        let granting = self.granting_condition(used);
        let mut frame = Frame {
            id: roll.id.named("amendment").then(number as u64),
            you,
            target,
            recipient,
            source: used.actor,
            used: Some(used),
            condition: used.condition.as_deref().zip(granting.as_ref()),
            is_reaction: true,
            is_shared: false,
            only,
            ..*roll
        };
        if you == target {
            frame.target = if roll.you == you { roll.target } else { roll.you };
        }
        let outer = std::mem::take(&mut self.roll_changes);
        if only != Some(Only::OtherSteps) {
            self.pay(&frame, used);
            self.begin(&frame, used)?;
        }
        if !self.has_fumbled(&frame) {
            self.take_steps(&frame, 0, &used.activity.steps)?;
        }
        Ok(std::mem::replace(&mut self.roll_changes, outer))
    }

    /// Takes a `this` step.
    pub(super) fn change_answered_roll(&mut self, frame: &Frame, modifier: &Modifier) {
        let holds = self.judge().allows(frame, modifier.when.as_ref());
        if let Effect::On(_, stat, adjustment) = &modifier.effect
            && holds
        {
            let adjustment = adjustment.clone();
            // An amendment is shown as such, and anything else by its name.
            let name = match (frame.used, frame.condition) {
                (Some(used), _) if frame.only.is_some() || !frame.is_reaction => {
                    Some(&used.activity.name)
                }
                (None, Some((_, condition))) => Some(&condition.name),
                _ => None,
            };
            let cause = name.map(|name| Cause::named(name));
            self.roll_changes.push(Applied { cause, stat: *stat, adjustment, id: frame.id });
        }
    }

    /// Uses the answers to a spell, and returns whether one of them stops it. A spell that is
    /// stopped keeps its slot, unless the answer says otherwise.
    pub(super) fn use_counterspells(&mut self, frame: &Frame, used: &Use) -> Result<bool, Failure> {
        let Some(caster) = frame.you else { return Ok(false) };
        if self.deed > 0 || self.answers.counters.is_empty() {
            return Ok(false);
        }
        let mut keeps_slot = true;
        for (number, counter) in self.answers.counters.clone().iter().enumerate() {
            if !self.is_countered {
                keeps_slot = !counter.activity.has_tag(tags::SLOT_IS_LOST);
                self.react(frame, number, counter, None)?;
            }
        }
        if !std::mem::take(&mut self.is_countered) {
            return Ok(false);
        }
        for counter in self.scene.creatures[caster].profile.counters() {
            let is_slot = matches!(counter.kind, CounterKind::Slot(_) | CounterKind::Pact(_));
            if keeps_slot && is_slot && used.costs.iter().any(|cost| cost.counter == counter.key) {
                self.spend(caster, &counter.key, -1);
            }
        }
        self.tell(caster, Happening::Countered);
        Ok(true)
    }

    /// Whether one of its user's own conditions has just made a use fail. If so, that is told.
    pub(super) fn has_fumbled(&mut self, frame: &Frame) -> bool {
        let has_failed = std::mem::take(&mut self.is_countered);
        if has_failed && let Some(caster) = frame.you {
            self.tell(caster, Happening::Fumbled);
        }
        has_failed
    }
}
