//! Ending a condition, with all that depends on it.

use std::cell::LazyCell;

use super::frame::Frame;
use super::lapses::Concentration;
use super::{Failure, Participant, Resolver};
use crate::ids::CreatureId;
use crate::rules::creature::{CONCENTRATING, Condition, SUMMONED, kind_of};
use crate::rules::format::Values;
use crate::rules::model::{Gift, Predicate, Role, Topics, tags};
use crate::rules::terms::condition_key;

impl Resolver<'_> {
    /// Ends one condition. If that is a concentration, all that it held ends too, as do the saves
    /// that were due to keep it.
    pub(super) fn remove(&mut self, frame: &Frame, at: usize, key: &str) -> Result<(), Failure> {
        let removed = self.changing_max_hp(at, |bearer| bearer.conditions.0.remove(key));
        let Some(condition) = removed else { return Ok(()) };
        let bearer = &mut self.scene.creatures[at];
        let id = bearer.id;
        if key == CONCENTRATING {
            bearer.creature.saves_due.clear();
            self.release(frame, id)?;
        }
        if let Some(holder) = condition.held_by {
            self.may_have_lapsed.push(Concentration { holder, since: condition.since });
        }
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

    pub(super) fn remove_where(
        &mut self,
        frame: &Frame,
        at: usize,
        is_over: impl Fn(&str, &Condition) -> bool,
    ) -> Result<(), Failure> {
        let over = self.scene.creatures[at].creature.conditions.keys_where(is_over);
        over.iter().try_for_each(|key| self.remove(frame, at, key))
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

    /// Where no turns are taken, ends what reactions gave until a next turn, which would never
    /// come.
    pub(super) fn end_reaction_conditions(&mut self) {
        for (at, key) in std::mem::take(&mut self.until_resolved) {
            self.scene.creatures[at].creature.conditions.0.remove(&key);
        }
    }

    /// Takes an `end` step. With `from`, it spares the conditions that another creature gave.
    pub(super) fn cure(
        &mut self,
        frame: &Frame,
        kind: &str,
        from: Option<Role>,
    ) -> Result<(), Failure> {
        let giver = from.and_then(|role| frame.id_of(role, self.scene));
        let is_theirs =
            |it: &Condition| giver.is_none() || it.source.is_none() || it.source == giver;
        // A condition that includes several others stays: curing blindness does not free a creature
        // that has been swallowed, and so is blinded and restrained.
        let is_cured = |key: &str, it: &Condition| {
            kind_of(key) == kind || it.rules.as_ref().is_some_and(|own| own.includes == [kind])
        };
        self.remove_where(frame, frame.recipient, |key, it| is_cured(key, it) && is_theirs(it))
    }

    /// Ends the conditions of these kinds whose sources pass the test, or are not known.
    pub(super) fn end_from(
        &mut self,
        frame: &Frame,
        kinds: &[String],
        test: &Predicate,
    ) -> Result<(), Failure> {
        let at = frame.recipient;
        for (key, condition) in self.scene.creatures[at].creature.conditions.0.clone() {
            let source = condition.source.filter(|it| self.scene.find(*it).is_some());
            if kinds.iter().any(|kind| condition.counts_as(&key, kind))
                && (source.is_none() || self.judge().holds(&Frame { source, ..*frame }, test))
            {
                self.remove(frame, at, &key)?;
            }
        }
        Ok(())
    }

    /// For an activity with the tag `one bearer`: once the recipient has its condition, whoever had
    /// that from an earlier use loses it.
    pub(super) fn end_on_earlier_bearer(
        &mut self,
        frame: &Frame,
        gift: &Gift,
    ) -> Result<(), Failure> {
        let Some(used) = frame.used else { return Ok(()) };
        if !used.activity.has_tag(tags::ONE_BEARER) || gift.status.is_quiet {
            return Ok(());
        }
        let kind = condition_key(&gift.status.name);
        let is_same = |key: &str, it: &Condition| kind_of(key) == kind && used.has_given(it);
        let conditions = &self.scene.creatures[frame.recipient].creature.conditions.0;
        if !conditions.iter().any(|(key, it)| is_same(key, it)) {
            return Ok(());
        }
        for bearer in 0..self.scene.creatures.len() {
            if bearer != frame.recipient {
                self.remove_where(frame, bearer, is_same)?;
            }
        }
        Ok(())
    }

    /// Applies the `ends when` lines for the conditions that a creature has just gained. `had` holds
    /// the kinds that it had before.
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
        let is_from_gainer = |it: &Condition| it.source == Some(gainer.id);
        let mut ended = Vec::new();
        for (place, bearer) in self.scene.creatures.iter().enumerate() {
            let could_end =
                place == at || bearer.creature.conditions.0.values().any(is_from_gainer);
            if !could_end || !bearer.may_have(Topics::ENDINGS) {
                continue;
            }
            for active in bearer.statuses_where(|it| !it.status.ended_by.is_empty()) {
                let Some((key, condition)) = active.condition else { continue };
                let ends_it = |(role, kind): &(Role, String)| match role {
                    Role::Source => is_from_gainer(condition) && is_new(kind),
                    Role::You | Role::Target => place == at && is_new(kind),
                };
                if active.status.ended_by.iter().any(ends_it) {
                    ended.push((place, key.to_owned()));
                }
            }
        }
        ended.iter().try_for_each(|(place, key)| self.remove(frame, *place, key))
    }
}
