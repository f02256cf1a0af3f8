//! The start and the end of a turn: what counts down, recharges and is set off.

use super::frame::Frame;
use super::{Answers, Deed, Failure, Happening, Participant, Resolver, Scene, StepId, resolve};
use crate::dice::{Formula, ScriptedDice};
use crate::i18n::fold;
use crate::ids::CreatureId;
use crate::rules::creature::REACTION;
use crate::rules::model::{Edge, Limit, Moment, Topics};
use crate::rules::profile::LEGENDARY_ACTIONS;

/// Whether a creature gets its turn. A dying character does, for its death saves. A fallen monster
/// does only if the start of its turn would bring it back, as for a troll.
pub fn takes_turns(it: &Participant) -> bool {
    if !it.creature.is_down() {
        return true;
    }
    if !it.id.is_monster() {
        return !it.is_slain();
    }
    let has_trigger = it.profile.topics().meets(Topics::moment(Moment::Turn(Edge::Start)));
    if it.profile.traits().is_empty() || !has_trigger && it.creature.conditions.is_empty() {
        return false;
    }
    let mut trial = Scene { creatures: vec![it.clone()], ..Scene::default() };
    let start = [Deed::Turn(it.id, Edge::Start)];
    let outcome = resolve(&mut trial, &start, &mut Answers::default(), &mut ScriptedDice::new([]));
    outcome.is_ok() && !trial.creatures[0].creature.is_down()
}

impl Resolver<'_> {
    pub(super) fn turn(&mut self, id: CreatureId, edge: Edge) -> Result<(), Failure> {
        self.scene.turn = Some(vec![id]);
        if edge == Edge::Start {
            self.scene.turn_began = self.scene.change;
            self.count_down(id, edge, None)?;
        }
        if let Some(at) = self.scene.place_of(id) {
            let frame = Frame::alone(self.deed, at);
            let is_gone = id.is_monster() && self.scene.creatures[at].creature.is_down();
            if edge == Edge::Start && !is_gone {
                self.recharge(&frame)?;
            }
            self.fire_where(&frame, at, Moment::Turn(edge), None, |key| !is_gone || key.is_none())?;
        }
        self.fire_source_turn(id, edge)?;
        if edge == Edge::End {
            self.count_down(id, edge, None)?;
        }
        Ok(())
    }

    /// Sets off the `source turn` triggers of the conditions that a creature has given to anyone.
    fn fire_source_turn(&mut self, source: CreatureId, edge: Edge) -> Result<(), Failure> {
        let moment = Moment::SourceTurn(edge);
        for at in 0..self.scene.creatures.len() {
            let bearer = &self.scene.creatures[at];
            if bearer.creature.conditions.is_empty() || !bearer.may_have(Topics::moment(moment)) {
                continue;
            }
            let given = bearer.creature.conditions.keys_where(|_, it| it.source == Some(source));
            if !given.is_empty() {
                let is_given = |key: Option<&str>| given.iter().any(|it| Some(it.as_str()) == key);
                self.fire_where(&Frame::alone(self.deed, at), at, moment, None, is_given)?;
            }
        }
        Ok(())
    }

    /// Counts a lost turn for the conditions on others, so that they do not last for ever.
    pub(super) fn skip_turn(&mut self, id: CreatureId) -> Result<(), Failure> {
        self.count_down(id, Edge::Start, Some(id))?;
        self.count_down(id, Edge::End, Some(id))
    }

    /// Counts one edge of a creature's turn for all the conditions that go by its turns, except for
    /// those that `except_on` bears.
    fn count_down(
        &mut self,
        whose: CreatureId,
        edge: Edge,
        except_on: Option<CreatureId>,
    ) -> Result<(), Failure> {
        for at in 0..self.scene.creatures.len() {
            let bearer = &mut self.scene.creatures[at];
            if bearer.creature.conditions.is_empty() || except_on == Some(bearer.id) {
                continue;
            }
            let mut is_any_over = false;
            for condition in bearer.creature.conditions.0.values_mut() {
                let is_now = condition.counts_turns_of.unwrap_or(bearer.id) == whose
                    && condition.counts_at_start == (edge == Edge::Start);
                if is_now {
                    condition.rounds = condition.rounds.map(|rounds| rounds.saturating_sub(1));
                }
                is_any_over |= condition.rounds == Some(0);
            }
            if is_any_over {
                let frame = Frame::alone(self.deed, at).with_time_up();
                self.remove_where(&frame, at, |_, it| it.rounds == Some(0))?;
            }
        }
        Ok(())
    }

    fn recharge(&mut self, frame: &Frame) -> Result<(), Failure> {
        let at = frame.recipient;
        if self.scene.creatures[at].creature.spent.is_empty() {
            return Ok(());
        }
        let profile = self.scene.creatures[at].profile.clone();
        let creature = &mut self.scene.creatures[at].creature;
        creature.set_spent(LEGENDARY_ACTIONS, 0);
        creature.set_spent(REACTION, 0);
        for activity in profile.activities() {
            if let Some(Limit::PerRound(_)) = activity.limit {
                self.scene.creatures[at].creature.set_spent(&fold(&activity.name), 0);
            }
            let Some(Limit::Recharge(least)) = activity.limit else { continue };
            let key = fold(&activity.name);
            if self.scene.creatures[at].creature.spent(&key) == 0 {
                continue;
            }
            let face = self.roll_d6(frame.id.named(&key))?;
            let is_ready = face >= least;
            self.scene.creatures[at].creature.set_spent(&key, u32::from(!is_ready));
            self.tell(at, Happening::Recharge { name: activity.name.clone(), face });
        }
        Ok(())
    }

    fn roll_d6(&mut self, id: StepId) -> Result<u8, Failure> {
        let answer = self.answers.place_of(id);
        let d6 = Formula::die(6);
        let rolled = d6.roll_keeping(&mut self.answers.rolls[answer].faces, &mut self.dice)?;
        Ok(rolled.totals().sum::<i64>() as u8)
    }
}
