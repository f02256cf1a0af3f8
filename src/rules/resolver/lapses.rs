//! Spells that end by themselves once a deed is done: with nothing left to hold, or with their
//! caster's death.

use super::frame::Frame;
use super::{Failure, Resolver};
use crate::ids::{CreatureId, RequestId};
use crate::rules::creature::{CONCENTRATING, Condition, VANISHED, kind_of};
use crate::rules::model::{Activity, Step, tags};

/// Tells one concentration of a creature from its earlier and later ones.
#[derive(Clone, Copy)]
pub(super) struct Concentration {
    pub holder: CreatureId,
    pub since: Option<RequestId>,
}

fn spell_of(condition: &Condition) -> Option<&Activity> {
    Some(condition.spell()?.activity())
}

/// Whether all that lasts of a spell is what it has given to creatures.
fn lasts_only_on_creatures(spell: &Activity) -> bool {
    let gives = |step: &Step| matches!(step, Step::Give(_) | Step::Summon(_));
    let goes_on = [tags::MARK, tags::LINGERS, tags::CHOICE_FOR_EACH];
    !spell.repeats && !goes_on.iter().any(|tag| spell.has_tag(tag)) && spell.has_step(&gives)
}

impl Resolver<'_> {
    pub(super) fn end_what_has_lapsed(&mut self) -> Result<(), Failure> {
        self.end_with_dead_casters()?;
        for begun in std::mem::take(&mut self.may_have_lapsed) {
            if let Some(at) = self.scene.place_of(begun.holder)
                && self.holds_nothing(at, begun)
            {
                self.remove(&Frame::alone(self.deed, at), at, CONCENTRATING)?;
            }
        }
        Ok(())
    }

    fn holds_nothing(&self, at: usize, begun: Concentration) -> bool {
        let Some(held) = self.scene.creatures[at].creature.concentration() else { return false };
        let mut all = self.scene.creatures.iter().flat_map(|it| it.creature.conditions.0.values());
        held.since == begun.since
            && self.outcome.questions.is_empty()
            && spell_of(held).is_some_and(lasts_only_on_creatures)
            && !all.any(|it| it.held_by == Some(begun.holder))
    }

    fn end_with_dead_casters(&mut self) -> Result<(), Failure> {
        if self.scene.creatures.iter().all(|it| it.creature.conditions.is_empty()) {
            return Ok(());
        }
        let all = self.scene.creatures.iter();
        let dead: Vec<_> = all.filter(|it| it.is_slain()).map(|it| it.id).collect();
        if dead.is_empty() {
            return Ok(());
        }
        let is_over = |key: &str, it: &Condition| {
            it.source.is_some_and(|source| dead.contains(&source))
                && kind_of(key) != VANISHED
                && spell_of(it).is_some_and(|spell| spell.has_tag(tags::DIES_WITH_CASTER))
        };
        (0..self.scene.creatures.len())
            .try_for_each(|at| self.remove_where(&Frame::alone(self.deed, at), at, is_over))
    }
}
