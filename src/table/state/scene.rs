//! Loading what the resolver has to see, and running it.

use super::characters;
use crate::framework::{Context, Stop};
use crate::i18n::msg;
use crate::ids::{CreatureId, RequestId};
use crate::records::{self, NotLoaded};
use crate::rules::creature::Creature;
use crate::rules::resolver::{self, Answers, Deed, Failure, Outcome, Participant, Scene};

/// What one call of the resolver did.
pub struct Run {
    /// The scene's creatures as they were, in its order.
    before: Vec<Creature>,
    pub scene: Scene,
    pub answers: Answers,
    pub outcome: Outcome,
}

impl Context<'_> {
    pub fn participant(&mut self, id: CreatureId) -> Result<Participant, NotLoaded> {
        let creature = self.creature(id);
        let profile = self.profile(id);
        let mortality = self.mortality(id);
        Ok(Participant { id, creature: creature?, profile: profile?, mortality: mortality? })
    }

    /// For a change: these creatures, and those whose conditions come from them. One that has been
    /// deleted since the change was first made is left out.
    pub fn scene(&mut self, named: &[CreatureId], change: RequestId) -> Result<Scene, NotLoaded> {
        let mut all = named.to_vec();
        self.prefetch_with_sheets(&all)?;
        for &id in named {
            let key = records::creature(self.scope(), id);
            self.store.read(&key, |record| all.extend(&record.affects))?;
        }
        self.prefetch_with_sheets(&all[named.len()..])?;
        let turn = self.read_fight(|fight| fight.acting_creatures())?;
        let mut scene = Scene { creatures: Vec::new(), turn, change, author: Some(self.me()) };
        for id in all {
            if id != CreatureId::NOBODY
                && scene.find(id).is_none()
                && characters::exists_since(self, id, change)?
            {
                scene.creatures.push(self.participant(id)?);
            }
        }
        Ok(scene)
    }
}

impl Run {
    /// `first` is the number of the first deed, where earlier ones had the same answers. It saves
    /// nothing.
    pub fn new(
        cx: &mut Context,
        mut scene: Scene,
        first: usize,
        deeds: &[Deed],
        mut answers: Answers,
    ) -> Result<Self, Stop> {
        let before = scene.creatures.iter().map(|it| it.creature.clone()).collect();
        let outcome = resolver::resolve_from(first, &mut scene, deeds, &mut answers, &mut cx.dice);
        let outcome = outcome.map_err(|failure| match failure {
            Failure::Dice(error) => Stop::from(error),
            Failure::MixedTypes => msg!("amount-mixed-types").into(),
            Failure::TooManySteps => msg!("rule-too-many-steps").into(),
        })?;
        Ok(Self { before, scene, answers, outcome })
    }

    pub fn before(&self, id: CreatureId) -> Option<&Creature> {
        self.before.get(self.scene.place_of(id)?)
    }

    pub fn after(&self, id: CreatureId) -> Option<&Creature> {
        self.scene.find(id).map(|it| &it.creature)
    }

    pub fn scene_before(&self) -> Scene {
        let mut scene = self.scene.clone();
        for (participant, before) in scene.creatures.iter_mut().zip(&self.before) {
            participant.creature = before.clone();
        }
        scene
    }

    /// Each creature as it is now, and as it was.
    pub fn creatures(&self) -> impl Iterator<Item = (&Participant, &Creature)> {
        self.scene.creatures.iter().zip(&self.before)
    }

    /// Counts the d20s that were drawn for the caller's characters towards their luck.
    pub fn count_luck(&self, cx: &mut Context) {
        for &(roller, face) in &self.outcome.new_d20s {
            if roller.player() == Some(cx.me()) {
                cx.rolled.d20[usize::from(face) - 1] += 1;
            }
        }
    }
}
