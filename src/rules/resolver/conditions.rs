//! Giving a condition and ending it, with all that hangs on it.

use crate::rules::model::Topics;
use std::cell::LazyCell;

use super::Participant;
use super::frame::Frame;
use super::lapses::Hold;
use super::{Cause, Failure, Happening, Resolver, Use};
use crate::ids::CreatureId;
use crate::rules::book;
use crate::rules::creature::{
    CONCENTRATING, Condition, Conditions, DISEASED, EXHAUSTION, SUMMONED, kind_of,
};
use crate::rules::edition::Edition;
use crate::rules::format::{EntryKind, Values};
use crate::rules::model::{Edge, Effect, Ends, Gift, Modifiers, Moment, Note, Role};
use crate::rules::terms::condition_key;

pub const MAX_CONDITIONS: usize = 20;
const MAX_EXHAUSTION: u8 = 6;

fn first_level(edition: Edition, kind: &str) -> Option<u8> {
    book::condition(edition, kind)?.first_level
}

impl Participant {
    /// That of the table. A condition that comes with a character's counter is its own edition's.
    fn edition_of(&self, kind: &str) -> Edition {
        let is_own = self.profile.edition != self.edition
            && self.profile.level.is_some()
            && book::condition(self.profile.edition, kind).is_some_and(|it| it.comes_with_use);
        if is_own { self.profile.edition } else { self.edition }
    }
}

impl Resolver<'_> {
    /// By a rule. It takes the place of the same condition from the same source and activity.
    pub(super) fn give(&mut self, frame: &Frame, gift: &Gift) -> Result<(), Failure> {
        let at = frame.recipient;
        let kind = condition_key(&gift.status.name);
        let edition = self.scene.creatures[at].edition;
        if self.scene.creatures[at].profile.condition_immunities.contains(&kind) {
            self.tell(at, Happening::Immune { kind, cause: None });
            return Ok(());
        }
        let is_disease = gift.status.includes.iter().any(|it| it == DISEASED);
        if is_disease && self.is_kept_off(frame, at, DISEASED, frame.opponent()) {
            return Ok(());
        }
        let mut condition = self.as_given(frame);
        condition.name.clone_from(&gift.status.name);
        condition.rules = (!gift.status.is_bare()).then(|| gift.status.clone());
        if let Some(ends) = gift.ends {
            self.set_end(&mut condition, at, ends);
            // Its own timer does not let it outlast the concentration.
            if let Some(held) = self.concentration_on(frame)
                && ends != Ends::WhenRemoved
            {
                condition.held_by = frame.source;
                condition.since = held.since;
            }
        } else if let Some((_, parent)) = frame.condition {
            condition.held_by = parent.held_by;
            condition.since = parent.since;
            condition.lasts = parent.lasts;
            condition.rounds = parent.rounds;
            condition.counts_at_start = parent.counts_at_start;
            let whose = parent.counts_turns_of.or(frame.id_of(Role::You, self.scene));
            condition.counts_turns_of =
                whose.filter(|it| parent.rounds.is_some() && *it != self.scene.creatures[at].id);
        } else if let Some(activity) = frame.used.map(|used| &used.activity) {
            if activity.needs_concentration {
                let held =
                    frame.you.and_then(|you| self.scene.creatures[you].creature.concentration());
                let Some(held) = held else { return Ok(()) };
                condition.held_by = frame.source;
                condition.since = held.since;
                condition.lasts = activity.lasts;
            } else if let Some(rounds) = activity.lasts {
                self.set_end(&mut condition, at, Ends::After(rounds));
            }
        }

        if frame.used.is_some_and(|it| it.activity.repeats && it.activity.name == gift.status.name)
        {
            condition.level = condition.slot;
        }
        let conditions = &self.scene.creatures[at].creature.conditions;
        let is_same =
            |it: &Condition| it.source == condition.source && it.origin == condition.origin;
        let key = match conditions.of_kind(&kind).find(|(_, it)| is_same(it)) {
            _ if first_level(edition, &kind).is_some() || kind == CONCENTRATING => kind.clone(),
            Some((key, _)) => key.clone(),
            None => Conditions::new_key(&kind, self.scene.change, self.deed),
        };
        condition.spares_temp_hp = self.would_spare_temp_hp(at, &key, &condition);
        if frame.is_reaction && self.scene.turn.is_none() && condition.rounds == Some(1) {
            self.momentary.push((at, key.clone()));
        }
        self.put(frame, at, key.clone(), condition)?;
        if self.scene.creatures[at].creature.conditions.0.contains_key(&key) {
            let of_book =
                book::condition(edition, &kind).into_iter().flat_map(|status| &status.left);
            for note in of_book.chain(&gift.status.left) {
                self.tell(at, Happening::Reminded(note.clone()));
            }
        }
        Ok(())
    }

    /// Its user's concentration, if that is on the activity that is being used.
    pub(super) fn concentration_on(&self, frame: &Frame) -> Option<&Condition> {
        let activity = &frame.used?.activity;
        let held = self.scene.creatures[frame.you?].creature.concentration()?;
        let is_on_it = held.origin.as_ref() == Some(&activity.name);
        (activity.needs_concentration && is_on_it).then_some(held)
    }

    /// Takes one level off a condition, and ends it with its last.
    pub(super) fn ease(&mut self, frame: &Frame, at: usize, kind: &str) -> Result<(), Failure> {
        let Participant { creature, profile, .. } = &self.scene.creatures[at];
        let Some(mut condition) = creature.conditions.0.get(kind).cloned() else { return Ok(()) };
        let Some(level @ 2..) = condition.level else { return self.remove(frame, at, kind) };
        condition.level = Some(level - 1);
        condition.effect = None;
        condition.fill_in(kind, &Values::of(profile));
        self.changing_max_hp(at, |bearer| bearer.conditions.0.insert(kind.to_owned(), condition));
        Ok(())
    }

    /// With where it comes from.
    fn as_given(&self, frame: &Frame) -> Condition {
        let bearer = self.scene.creatures[frame.recipient].id;
        let by = self.scene.author.filter(|author| bearer.player() != Some(*author));
        let mut condition = Condition { source: frame.source, by, ..Condition::default() };
        if let Some(used) = frame.used {
            condition.origin = Some(used.activity.origin().to_owned());
            condition.own_spell.clone_from(&used.own_spell);
            condition.choice.clone_from(&used.choice);
            condition.slot = used.upcast;
        } else if let Some((_, parent)) = frame.condition {
            condition.origin.clone_from(&parent.origin);
            condition.own_spell.clone_from(&parent.own_spell);
            condition.slot = parent.slot;
            condition.by = parent.by;
        } else {
            condition.by = None;
        }
        condition
    }

    /// By hand. It takes the place of the last of its kind that was given so.
    pub(super) fn give_by_hand(&mut self, frame: &Frame, given: &Condition) -> Result<(), Failure> {
        let at = frame.recipient;
        let kind = condition_key(&given.name);
        let mut condition = given.clone();
        let of_book = book::condition(self.scene.creatures[at].edition_of(&kind), &kind);
        if let Some(holder) = given.held_by {
            let held = self.scene.find(holder).and_then(|it| it.creature.concentration());
            let Some(held) = held else { return Ok(()) };
            condition.since = held.since;
            condition.lasts = held.rounds;
        } else if let Some(ends) = of_book.and_then(|status| status.usual_end)
            && given.rounds.is_none()
            && self.scene.turn.is_some()
        {
            self.set_end(&mut condition, at, ends);
        }
        // Whoever gives it knows where its bearer stands, so an ally's aura only suspends it.
        let auras = std::mem::take(&mut self.scene.auras);
        let giver = condition.source.and_then(|source| self.scene.place_of(source));
        let is_immune = self.is_kept_off(frame, at, &kind, giver);
        self.scene.auras = auras;
        if is_immune {
            return Ok(());
        }
        let told = self.outcome.events.len();
        let aura = self.immunity(frame, at, &kind, giver);
        self.outcome.events.truncate(told);
        self.lay_on(frame, at, kind, condition)?;
        if let Some(aura) = aura {
            self.tell(at, Happening::Triggered(aura));
            self.tell(at, Happening::Reminded(Note::plain("aura-suspends")));
        }
        Ok(())
    }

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
            ..self.as_given(&Frame { recipient: at, ..*frame })
        };
        self.tell(at, Happening::Concentrates { lost });
        self.put(frame, at, CONCENTRATING.to_owned(), condition)
    }

    fn set_end(&self, condition: &mut Condition, at: usize, ends: Ends) {
        let bearer = self.scene.creatures[at].id;
        let source = condition.source.unwrap_or(bearer);
        let acting = self.scene.turn.as_ref().and_then(|acting| acting.first().copied());
        let (rounds, whose, edge) = match ends {
            Ends::WhenRemoved => return,
            // Given out of turn, its source's next turn is less than a round away.
            Ends::After(rounds) if acting.is_some() && !self.scene.has_turn(source) => {
                (rounds, bearer, Edge::End)
            }
            Ends::After(rounds) => (rounds, source, Edge::Start),
            // Of several who share a turn, each may end its part by itself.
            Ends::ThisTurn if self.scene.has_turn(source) => (1, source, Edge::End),
            Ends::ThisTurn => (1, acting.unwrap_or(source), Edge::End),
            Ends::NextTurn(role, edge) => {
                let whose = if role == Role::Source { source } else { bearer };
                let is_under_way = edge == Edge::End && self.scene.has_turn(whose);
                (1 + u32::from(is_under_way), whose, edge)
            }
        };
        condition.rounds = Some(rounds);
        condition.counts_at_start = edge == Edge::Start;
        condition.counts_turns_of = (whose != bearer).then_some(whose);
    }

    /// Whether a status makes a creature immune to a condition from this giver, which is then told.
    pub(super) fn is_kept_off(
        &mut self,
        frame: &Frame,
        at: usize,
        kind: &str,
        giver: Option<usize>,
    ) -> bool {
        let Some(cause) = self.immunity(frame, at, kind, giver) else { return false };
        self.tell(at, Happening::Immune { kind: kind.to_owned(), cause: Some(cause) });
        true
    }

    fn immunity(
        &mut self,
        frame: &Frame,
        at: usize,
        kind: &str,
        giver: Option<usize>,
    ) -> Option<Cause> {
        let keeps_it_off = |effect: &Effect| matches!(effect, Effect::Immunity(it) if it == kind);
        Some(
            self.judge()
                .counting_on(Topics::IMMUNITIES, frame, at, giver, keeps_it_off)
                .pop()?
                .cause,
        )
    }

    pub(super) fn put(
        &mut self,
        frame: &Frame,
        at: usize,
        key: String,
        condition: Condition,
    ) -> Result<(), Failure> {
        let giver = condition.source.and_then(|source| self.scene.place_of(source));
        if self.is_kept_off(frame, at, kind_of(&key), giver) {
            return Ok(());
        }
        self.lay_on(frame, at, key, condition)
    }

    /// As [`Resolver::put`], whatever would keep it off.
    fn lay_on(
        &mut self,
        frame: &Frame,
        at: usize,
        key: String,
        mut condition: Condition,
    ) -> Result<(), Failure> {
        let kind = kind_of(&key).to_owned();
        if kind == CONCENTRATING {
            self.remove(frame, at, CONCENTRATING)?;
            condition.since = Some(self.scene.change);
        }
        let bearer = &mut self.scene.creatures[at];
        let conditions = &bearer.creature.conditions.0;
        if conditions.len() >= MAX_CONDITIONS && !conditions.contains_key(&key) {
            self.tell(at, Happening::TooManyConditions);
            return Ok(());
        }
        condition.edition = bearer.edition_of(&kind);
        if let Some(first) = first_level(bearer.edition, &kind) {
            let had = conditions.get(&key).map(|was| was.level.unwrap_or(first));
            let next = had.map_or(first, |had| had.saturating_add(first));
            let most = if kind == EXHAUSTION { MAX_EXHAUSTION } else { u8::MAX };
            condition.level = Some(condition.level.unwrap_or(next).clamp(1, most));
        }
        condition.fill_in(&kind, &Values::of(&bearer.profile));
        let had: Vec<_> = bearer.statuses().iter().map(|it| it.kind.to_owned()).collect();
        let max = bearer.creature.vitals.max_health();
        self.changing_max_hp(at, |bearer| bearer.conditions.0.insert(key.clone(), condition));
        let gain = self.scene.creatures[at].creature.vitals.max_health() - max;
        if gain > 0.0 && kind != EXHAUSTION {
            self.heal(frame, at, gain);
        }

        self.take_form_hp(frame, at, &key)?;
        self.tell(at, Happening::Given(key.clone()));
        self.end_by_gaining(frame, at, &had)?;
        self.fire_where(frame, at, Moment::Given, None, |it| it == Some(&key))
    }

    /// Ends what the conditions that a creature did not have before put an end to.
    pub(super) fn end_by_gaining(
        &mut self,
        frame: &Frame,
        at: usize,
        had: &[String],
    ) -> Result<(), Failure> {
        let gainer = &self.scene.creatures[at];
        let statuses = LazyCell::new(|| gainer.statuses());
        let is_new =
            |kind: &String| !had.contains(kind) && statuses.iter().any(|it| it.kind == kind);
        let mut ended = Vec::new();
        for (place, bearer) in self.scene.creatures.iter().enumerate() {
            let could_end = place == at
                || bearer.creature.conditions.0.values().any(|it| it.source == Some(gainer.id));
            if !could_end || !bearer.may_have(Topics::ENDINGS) {
                continue;
            }
            for active in bearer.statuses_where(|it| !it.status.ended_by.is_empty()) {
                let Some((key, condition)) = active.condition else { continue };
                let is_gainer = |role: &Role| match role {
                    Role::Source => condition.source == Some(gainer.id),
                    _ => place == at,
                };
                if active.status.ended_by.iter().any(|(role, kind)| is_gainer(role) && is_new(kind))
                {
                    ended.push((place, key.to_owned()));
                }
            }
        }
        ended.iter().try_for_each(|(place, key)| self.remove(frame, *place, key))
    }

    pub(super) fn remove_kind(
        &mut self,
        frame: &Frame,
        at: usize,
        kind: &str,
    ) -> Result<(), Failure> {
        self.remove_where(frame, at, |key, _| kind_of(key) == kind)
    }

    pub(super) fn remove_where(
        &mut self,
        frame: &Frame,
        at: usize,
        is_over: impl Fn(&str, &Condition) -> bool,
    ) -> Result<(), Failure> {
        if self.scene.creatures[at].creature.conditions.is_empty() {
            return Ok(());
        }
        let conditions = self.scene.creatures[at].creature.conditions.0.iter();
        let over: Vec<_> =
            conditions.filter(|(key, it)| is_over(key, it)).map(|(key, _)| key.clone()).collect();
        over.iter().try_for_each(|key| self.remove(frame, at, key))
    }

    /// The end of a concentration is the end of all that it held, and of the saves to keep it.
    pub(super) fn remove(&mut self, frame: &Frame, at: usize, key: &str) -> Result<(), Failure> {
        let removed = self.changing_max_hp(at, |bearer| bearer.conditions.0.remove(key));
        let Some(condition) = removed else { return Ok(()) };
        let bearer = &mut self.scene.creatures[at];
        let id = bearer.id;
        if key == CONCENTRATING {
            bearer.creature.saves_due.clear();
            self.release(frame, id)?;
        }
        let since = condition.since;
        self.loosened.extend(condition.held_by.map(|holder| Hold { holder, since }));
        if kind_of(key) == SUMMONED {
            self.lose_summon(frame, &condition)?;
        }
        self.fire_ending(frame, at, key, &condition)
    }

    /// Ends what a creature's concentration holds.
    fn release(&mut self, frame: &Frame, holder: CreatureId) -> Result<(), Failure> {
        (0..self.scene.creatures.len())
            .try_for_each(|at| self.remove_where(frame, at, |_, it| it.held_by == Some(holder)))
    }

    pub(super) fn end_momentary(&mut self) {
        for (at, key) in std::mem::take(&mut self.momentary) {
            self.scene.creatures[at].creature.conditions.0.remove(&key);
        }
    }
}

impl Condition {
    /// Writes in the book's modifiers, where they depend on its bearer or its level.
    pub(super) fn fill_in(&mut self, kind: &str, values: &Values) {
        let Some(page) = book::find(self.edition, EntryKind::Condition, kind) else { return };
        if self.effect.is_none() && page.entry().takes_values() {
            let values = values.clone().with("stacks", self.level.unwrap_or(1));
            let status = page.entry().status(&values).ok();
            self.effect = status.map(|status| Modifiers(status.modifiers).into());
        }
    }
}
