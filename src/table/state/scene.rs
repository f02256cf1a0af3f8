//! Loading what the resolver has to see, and running it.

use super::characters;
use crate::framework::{Context, Stop};
use crate::i18n::msg;
use crate::ids::{CreatureId, RequestId};
use crate::records::{self, NotLoaded};
use crate::rules::creature::Creature;
use crate::rules::fight::Fight;
use crate::rules::model::Fact;
use crate::rules::profile::Profile;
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
        let mut own = self.apart(id)?;
        own.is_alone = self.is_alone(id, &own.profile, own.is_foe)?;
        Ok(own)
    }

    /// A creature that is to answer a roll of this run. It has what it has left now, but the form
    /// that it had before, since an answer comes before the damage that may have ended that form.
    pub fn answerer(&mut self, run: &Run, id: CreatureId) -> Result<Participant, NotLoaded> {
        let mut own = self.participant(id)?;
        if let Some(before) = run.before(id)
            && (before.form().is_some() || own.creature.form().is_some())
        {
            own.creature.conditions.take_forms_of(&before.conditions);
            own.profile = self.stored_profile(id)?.changed_by(&own.creature);
        }
        Ok(own)
    }

    /// A participant with `is_alone` left false, so that no ally has to be loaded.
    fn apart(&mut self, id: CreatureId) -> Result<Participant, NotLoaded> {
        let creature = self.creature(id);
        let profile = self.profile(id);
        let mortality = self.mortality(id);
        let profile = profile?;
        let is_foe = self.is_foe(id)?;
        Ok(Participant {
            id,
            creature: creature?,
            profile,
            mortality: mortality?,
            edition: self.edition()?,
            is_foe,
            is_alone: false,
        })
    }

    /// Whether it is a monster that no player runs.
    pub fn is_foe(&mut self, id: CreatureId) -> Result<bool, NotLoaded> {
        let owner = self.read_fight(|fight| fight.find(id)?.owner)?;
        Ok(id.is_monster() && owner.is_none())
    }

    /// The change that began the present turn, or this one where no turns are being taken.
    pub fn turn_began(&mut self, change: RequestId) -> Result<RequestId, NotLoaded> {
        Ok(self.read_fight(Fight::turn_began)?.unwrap_or(change))
    }

    /// Whether a creature has no ally in the fight who can act. Finding out loads every ally, so it
    /// is false for a creature that has no rule that asks.
    fn is_alone(
        &mut self,
        id: CreatureId,
        profile: &Profile,
        is_foe: bool,
    ) -> Result<bool, NotLoaded> {
        let modifiers = profile.traits().iter().flat_map(|status| &status.modifiers);
        let mut asks =
            modifiers.filter_map(|it| it.when.as_ref()).any(|test| test.asks(Fact::AllyNear));
        // Outside a fight nothing says who is with a character.
        if !id.is_monster() {
            let mut needs = profile.activities().iter().filter_map(|it| it.needs.as_ref());
            asks |= needs.any(|test| test.asks(Fact::AllyNear)) && self.combatant(id)?.is_some();
        }
        if !asks {
            return Ok(false);
        }
        let allies = self.read_fight(|fight| {
            let seen = fight.order().iter().filter(|it| !it.is_marker && !it.is_hidden);
            let allies = seen.filter(|it| it.creature != id && it.is_foe() == is_foe);
            Some(allies.map(|it| it.creature).collect::<Vec<_>>())
        })?;
        for ally in allies.unwrap_or_default() {
            if !self.apart(ally)?.has("incapacitated") {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds the fight's characters whose auras may reach a creature of the scene.
    pub fn add_auras(&mut self, scene: &mut Scene) -> Result<(), NotLoaded> {
        if scene.creatures.iter().all(|it| it.is_foe) {
            return Ok(());
        }
        let mut characters = self.fighters()?;
        characters.retain(|id| !id.is_monster());
        self.prefetch_sheets(characters.iter().copied())?;
        for id in characters {
            let has_trait = self.stored_profile(id)?.traits().iter().any(|it| it.reaches_others());
            if has_trait && scene.find(id).is_none() {
                scene.creatures.push(self.participant(id)?);
            }
            if scene.find(id).is_some_and(Participant::has_aura) {
                scene.auras.push(id);
            }
        }
        Ok(())
    }

    /// Loads these creatures, and those whom conditions tie them to. One that has been deleted
    /// since the change was first made is left out.
    pub fn scene(&mut self, named: &[CreatureId], change: RequestId) -> Result<Scene, NotLoaded> {
        let mut all = named.to_vec();
        let mut holders = Vec::new();
        self.prefetch_with_sheets(&all)?;
        for &id in named {
            let key = records::creature(self.scope(), id);
            self.store.read(&key, |record| {
                all.extend(&record.affects);
                all.extend(record.creature.conditions.sources());
                holders.extend(record.creature.conditions.0.values().filter_map(|it| it.held_by));
            })?;
        }
        // A concentration ends with the last thing that it holds, so all of those have to be seen.
        holders.retain(|id| *id != CreatureId::NOBODY && !named.contains(id));
        self.prefetch_with_sheets(&all[named.len()..])?;
        for id in holders {
            let key = records::creature(self.scope(), id);
            self.store.read(&key, |record| all.extend(&record.affects))?;
        }
        self.prefetch_with_sheets(&all[named.len()..])?;
        let turn = self.read_fight(|fight| fight.acting_creatures())?;
        let turn_began = self.turn_began(change)?;
        let author = Some(self.me());
        let mut scene = Scene { turn, turn_began, change, author, ..Scene::default() };
        for id in all {
            if id != CreatureId::NOBODY
                && scene.find(id).is_none()
                && characters::exists_since(self, id, change)?
            {
                scene.creatures.push(self.participant(id)?);
            }
        }
        if scene.creatures.iter().any(Participant::may_mind_the_weapon) {
            scene.do_weapons_matter = self.do_weapons_matter()?;
        }
        Ok(scene)
    }

    fn do_weapons_matter(&mut self) -> Result<bool, NotLoaded> {
        let foes = self.read_fight(|fight| {
            let seen = fight.order().iter().filter(|it| it.is_foe() && !it.is_hidden);
            Some(seen.map(|it| it.creature).collect::<Vec<_>>())
        })?;
        let foes = foes.unwrap_or_default();
        self.prefetch_sheets(foes.iter().copied())?;
        for id in foes {
            if self.stored_profile(id)?.minds_the_weapon() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Run {
    /// Runs the resolver, and saves nothing. `first` is the number of the first deed, which is
    /// above 0 if earlier deeds have used the same answers.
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
