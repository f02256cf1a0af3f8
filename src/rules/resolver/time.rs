//! Turns and rests: what counts down, recharges and comes back.

use super::frame::Frame;
use super::{
    Answers, Deed, Failure, Happening, Participant, Resolver, Rest, Scene, StepId, resolve,
};
use crate::dice::{Formula, ScriptedDice};
use crate::i18n::fold;
use crate::ids::CreatureId;
use crate::rules::book;
use crate::rules::character::{CounterKind, Reset};
use crate::rules::creature::{CONCENTRATING, DRAINED, EXHAUSTION, REACTION, kind_of};
use crate::rules::model::{Barred, Edge, Limit, Moment, ROUNDS_IN_AN_HOUR, Topics};
use crate::rules::profile::LEGENDARY_ACTIONS;

/// The slain lose their turn, and so does a fallen monster, unless its turn would bring it back. The
/// dying need theirs.
pub fn takes_turns(it: &Participant) -> bool {
    if !it.creature.is_down() {
        return true;
    }
    if !it.id.is_monster() {
        return !it.is_slain();
    }
    let stirs = it.profile.topics().meets(Topics::moment(Moment::Turn(Edge::Start)));
    if it.profile.traits().is_empty() || !stirs && it.creature.conditions.is_empty() {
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
            self.count_down(id, edge, true)?;
        }
        if let Some(at) = self.scene.place_of(id) {
            let frame = Frame::alone(self.deed, at);
            let is_gone = id.is_monster() && self.scene.creatures[at].creature.is_down();
            if edge == Edge::Start && !is_gone {
                self.recharge(&frame)?;
            }
            self.fire_where(&frame, at, Moment::Turn(edge), None, |key| !is_gone || key.is_none())?;
        }
        for at in 0..self.scene.creatures.len() {
            let bearer = &self.scene.creatures[at];
            if bearer.creature.conditions.is_empty()
                || !bearer.may_have(Topics::moment(Moment::SourceTurn(edge)))
            {
                continue;
            }
            let conditions = self.scene.creatures[at].creature.conditions.0.iter();
            let given: Vec<_> = conditions
                .filter(|(_, it)| it.source == Some(id))
                .map(|(key, _)| key.clone())
                .collect();
            if !given.is_empty() {
                let frame = Frame::alone(self.deed, at);
                let is_given = |key: Option<&str>| given.iter().any(|it| Some(it.as_str()) == key);
                self.fire_where(&frame, at, Moment::SourceTurn(edge), None, is_given)?;
            }
        }
        if edge == Edge::End {
            self.count_down(id, edge, true)?;
        }
        Ok(())
    }

    pub(super) fn skip_turn(&mut self, id: CreatureId) -> Result<(), Failure> {
        self.count_down(id, Edge::Start, false)?;
        self.count_down(id, Edge::End, false)
    }

    /// Counts this moment for the conditions that go by a creature's turns: those of others, and
    /// with `counts_own` its own.
    fn count_down(
        &mut self,
        whose: CreatureId,
        edge: Edge,
        counts_own: bool,
    ) -> Result<(), Failure> {
        for at in 0..self.scene.creatures.len() {
            let bearer = &mut self.scene.creatures[at];
            if bearer.creature.conditions.is_empty() || bearer.id == whose && !counts_own {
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

    /// Does nothing for the slain.
    pub(super) fn rest(&mut self, frame: &Frame, rest: Rest) -> Result<(), Failure> {
        let at = frame.recipient;
        let Participant { creature, mortality, .. } = &self.scene.creatures[at];
        if creature.vitals.is_slain(*mortality) {
            self.tell(at, Happening::BeyondHealing);
            return Ok(());
        }
        // Whoever is awake at its end gets up.
        if rest == Rest::Long || !creature.is_down() {
            self.remove(frame, at, "prone")?;
        }
        let (barred, length) = match rest {
            Rest::Short => (Barred::ShortRests, ROUNDS_IN_AN_HOUR),
            Rest::Long => (Barred::LongRests, 8 * ROUNDS_IN_AN_HOUR),
        };
        if let Some(cause) = self.judge().barring(frame, at, None, barred) {
            self.tell(at, Happening::Prevented(cause));
            return self.pass_time(frame, length);
        }
        if rest == Rest::Short {
            self.regain_by_short_rest(at);
            self.pass_time(frame, length)?;
            return self.fire(frame, at, Moment::ShortRest, None);
        }
        self.regain_by_long_rest(at);
        self.remove(frame, at, DRAINED)?;
        self.ease(frame, at, EXHAUSTION)?;
        self.fire(frame, at, Moment::LongRest, None)?;
        // Nobody concentrates in their sleep.
        self.remove(frame, at, CONCENTRATING)?;
        self.pass_time(frame, length)?;
        // Only what has outlasted the night keeps its HP from coming back.
        let curse = self.judge().barring(frame, at, None, Barred::Healing);
        let Participant { creature, mortality, .. } = &mut self.scene.creatures[at];
        match curse {
            None => creature.vitals.rest(*mortality),
            Some(cause) => {
                creature.vitals.clear_temp();
                self.tell(at, Happening::Prevented(cause));
            }
        }
        Ok(())
    }

    /// Of the hit dice, the largest come back first.
    fn regain_by_long_rest(&mut self, at: usize) {
        let Participant { creature, profile, edition, .. } = &mut self.scene.creatures[at];
        let counters = profile.counters();
        let all_dice: u32 = profile.hit_dice.values().copied().map(u32::from).sum();
        let mut to_regain = (all_dice / edition.numbers().hit_dice_for_each_regained).max(1);
        let mut still_spent = Vec::new();
        for (&sides, &count) in profile.hit_dice.iter().rev() {
            let key = CounterKind::HitDie(sides).key();
            let spent = creature.spent(&key).min(count.into());
            let regained = spent.min(to_regain);
            to_regain -= regained;
            still_spent.push((key, spent - regained));
        }
        let is_kept =
            |key: &String| counters.iter().any(|it| it.key == *key && it.reset == Reset::Never);
        creature.spent.retain(|key, _| is_kept(key));
        for (key, spent) in still_spent {
            creature.set_spent(&key, spent);
        }
    }

    pub(super) fn regain_by_short_rest(&mut self, at: usize) {
        let Participant { creature, profile, .. } = &mut self.scene.creatures[at];
        for counter in &profile.counters() {
            let spent = counter.max - creature.left(counter);
            creature.set_spent(&counter.key, spent.saturating_sub(counter.short_rest));
        }
        for activity in profile.activities() {
            if matches!(
                activity.limit,
                Some(Limit::PerRest(_) | Limit::PerRound(_) | Limit::Recharge(_))
            ) {
                creature.set_spent(&fold(&activity.name), 0);
            }
        }
    }

    /// For one creature, since those who rest together may each say so by themselves.
    fn pass_time(&mut self, frame: &Frame, rounds: u32) -> Result<(), Failure> {
        let at = frame.recipient;
        for (key, condition) in &mut self.scene.creatures[at].creature.conditions.0 {
            let edition = condition.edition;
            let at_most = || book::condition(edition, kind_of(key))?.lasts_at_most;
            match condition.rounds {
                Some(left) => condition.rounds = Some(left.saturating_sub(rounds)),
                None => {
                    let left = condition.lasts.or_else(at_most);
                    condition.lasts = left.map(|left| left.saturating_sub(rounds));
                }
            }
        }
        self.remove_where(&frame.with_time_up(), at, |_, it| it.rounds.or(it.lasts) == Some(0))
    }
}
