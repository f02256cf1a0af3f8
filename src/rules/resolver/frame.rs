//! Who is who while a step is taken or a test is judged.

use super::scene::Active;
use super::{Advantages, Scene, StepId, Use};
use crate::ids::CreatureId;
use crate::rules::book::Page;
use crate::rules::creature::Condition;
use crate::rules::model::{Activity, Cost, Distance, Role, Step};
use crate::rules::sheet::Test;

/// Creatures are named by their places in the scene.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame<'f> {
    /// The id of the step, under which its dice are kept.
    pub id: StepId,
    pub you: Option<usize>,
    pub target: Option<usize>,
    /// Whoever gave the condition or uses the activity. It need not be in the scene.
    pub source: Option<CreatureId>,
    /// Whom the steps happen to.
    pub recipient: usize,
    /// The place of the target in its activity's list.
    pub number: usize,
    /// An amount is rolled once for all targets.
    pub is_shared: bool,
    pub used: Option<&'f Use>,
    /// The condition whose trigger or modifier this is, with its key.
    pub condition: Option<(&'f str, &'f Condition)>,
    pub roll: RollFacts<'f>,
    /// The steps are those of an answer to a roll.
    pub is_reaction: bool,
    pub only: Option<Only>,
    /// How many triggers have set each other off to get here.
    pub depth: u8,
}

/// What a test can ask about the attack or the save that is being resolved.
#[derive(Clone, Copy, Default)]
pub(super) struct RollFacts<'f> {
    /// Only an attack has one.
    pub distance: Option<Distance>,
    pub advantages: Advantages,
    pub is_critical: bool,
    pub is_proficient: bool,
    /// Only a save or a check has one.
    pub test: Option<Test>,
    /// What calls for the roll.
    pub activity: Option<&'f Activity>,
    /// The level of the spell that calls for the roll, or that gave the condition which does.
    pub spell_level: Option<u8>,
    /// The kinds of condition that a save would keep off or end.
    pub against: &'f [String],
    /// How far that save's total was below its DC.
    pub failed_by: i64,
    pub is_death_save: bool,
    /// The damage that is being taken has no type.
    pub is_untyped: bool,
    /// That damage was typed, with nothing to say what dealt it.
    pub is_by_hand: bool,
    /// The spell is being cast with a slot.
    pub has_slot: bool,
    /// The spell was cast before.
    pub is_again: bool,
    /// All whom the use names.
    pub targets: &'f [CreatureId],
    /// What is ending has lasted its whole time.
    pub is_time_up: bool,
}

impl<'f> Frame<'f> {
    /// For what a creature does or suffers by itself.
    pub fn alone(deed: usize, at: usize) -> Self {
        Self { id: StepId::of_deed(deed), you: Some(at), recipient: at, ..Self::default() }
    }

    /// For a status of `bearer`'s, while it faces `other`.
    pub fn of_status(&self, bearer: usize, other: Option<usize>, active: &Active<'f>) -> Self {
        let source = active.condition.and_then(|(_, it)| it.source.or(it.held_by));
        Self {
            you: Some(bearer),
            target: other,
            source,
            recipient: bearer,
            condition: active.condition,
            used: None,
            ..*self
        }
    }

    /// For the steps on the target that has this place in the scene and this number in the list.
    pub fn for_target(&self, at: usize, number: usize) -> Self {
        Self { target: Some(at), recipient: at, number, ..*self }
    }

    /// For a roll that this frame's own steps call for, and not the one that they answer.
    pub fn for_own_roll(&self) -> Self {
        let mut roll = RollFacts::default();
        if let Some(used) = self.used {
            roll.activity = Some(&used.activity);
            roll.spell_level = used.upcast.or(used.activity.level);
            roll.has_slot = roll.spell_level.is_some() && used.costs.iter().any(is_slot);
            roll.is_again = used.is_ongoing;
            roll.targets = &used.targets;
        } else if let Some((_, condition)) = self.condition {
            let spell = condition.spell();
            roll.spell_level = spell.and_then(|it| condition.slot.or(it.activity().level));
            roll.activity = spell.map(Page::activity);
            roll.is_again = spell.is_some();
        }
        Self { roll, ..*self }
    }

    /// For ending what has lasted its whole time.
    pub fn with_time_up(&self) -> Self {
        Self { roll: RollFacts { is_time_up: true, ..self.roll }, ..*self }
    }

    /// For what follows a critical hit, but does not have its dice doubled.
    pub fn without_critical(&self) -> Self {
        Self { roll: RollFacts { is_critical: false, ..self.roll }, ..*self }
    }

    pub fn step(&self, block: usize, index: usize) -> Self {
        Self { id: self.id.step(block, index), ..*self }
    }

    /// The id of this step's roll for this target.
    pub fn roll_id(&self) -> StepId {
        self.id.target(self.number)
    }

    /// The creature that the recipient faces.
    pub fn opponent(&self) -> Option<usize> {
        if self.you == Some(self.recipient) { self.target } else { self.you }
    }

    pub fn place_of(&self, role: Role, scene: &Scene) -> Option<usize> {
        match role {
            Role::You => self.you,
            Role::Target => self.target,
            Role::Source => scene.place_of(self.source?),
        }
    }

    pub fn id_of(&self, role: Role, scene: &Scene) -> Option<CreatureId> {
        match role {
            Role::Source => self.source,
            _ => self.place_of(role, scene).map(|at| scene.creatures[at].id),
        }
    }

    /// The place of the creature that gave this frame's condition.
    pub fn condition_source(&self, scene: &Scene) -> Option<usize> {
        let (_, condition) = self.condition?;
        scene.place_of(condition.source?)
    }
}

fn is_slot(cost: &Cost) -> bool {
    cost.counter.starts_with("slot ") || cost.counter == "pact slot"
}

/// Which of an answer's steps to take. An answer to a hit, such as a smite, is taken in two passes:
/// its `this` steps before the damage, and the others after it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Only {
    ThisSteps,
    OtherSteps,
}

impl Only {
    pub fn takes(self, step: &Step) -> bool {
        match step {
            Step::If { .. } => true,
            Step::This(_) => self == Self::ThisSteps,
            _ => self == Self::OtherSteps,
        }
    }
}
