//! Who is who while a step is taken or a test is judged.

use super::scene::Active;
use super::{Advantages, Scene, StepId, Use};
use crate::ids::CreatureId;
use crate::rules::creature::Condition;
use crate::rules::model::{Distance, Role, Step};

/// Creatures go by their places in the scene.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame<'f> {
    /// That of the step.
    pub id: StepId,
    pub you: Option<usize>,
    pub target: Option<usize>,
    /// It need not be in the scene.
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
    /// How many triggers have set each other off to get here.
    pub depth: u8,
}

/// What a test can ask about the attack or the save that is being resolved.
#[derive(Clone, Copy, Default)]
pub(super) struct RollFacts<'f> {
    /// Only of an attack.
    pub distance: Option<Distance>,
    pub advantages: Advantages,
    pub is_critical: bool,
    pub is_spell: bool,
    /// What a failed save would bring.
    pub at_stake: &'f [Step],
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
}
