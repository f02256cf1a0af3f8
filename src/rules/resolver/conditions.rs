//! Giving a condition, by a rule or by hand.

use super::frame::Frame;
use super::{Cause, Failure, Happening, Participant, Resolver};
use crate::rules::book;
use crate::rules::creature::{CONCENTRATING, Condition, DISEASED, EXHAUSTION, kind_of};
use crate::rules::edition::Edition;
use crate::rules::format::{EntryKind, Values};
use crate::rules::model::{Effect, Gift, Modifiers, Moment, Note, Topics};
use crate::rules::terms::condition_key;

pub const MAX_CONDITIONS: usize = 20;
const MAX_EXHAUSTION: u8 = 6;

fn first_level(edition: Edition, kind: &str) -> Option<u8> {
    book::condition(edition, kind)?.first_level
}

impl Participant {
    /// The edition whose text a condition follows. That is the table's, unless the condition comes
    /// with one of a character's own features, as a rage does.
    fn edition_of(&self, kind: &str) -> Edition {
        let is_own = self.profile.edition != self.edition
            && self.profile.level.is_some()
            && book::condition(self.profile.edition, kind).is_some_and(|it| it.comes_with_use);
        if is_own { self.profile.edition } else { self.edition }
    }
}

impl Resolver<'_> {
    /// Gives the recipient a condition by a rule.
    pub(super) fn give(&mut self, frame: &Frame, gift: &Gift) -> Result<(), Failure> {
        let at = frame.recipient;
        let kind = condition_key(&gift.status.name);
        if self.scene.creatures[at].profile.condition_immunities.contains(&kind) {
            self.tell(at, Happening::Immune { kind, cause: None });
            return Ok(());
        }
        let is_disease = gift.status.includes.iter().any(|it| it == DISEASED);
        if is_disease && self.tell_if_immune(frame, at, DISEASED, frame.opponent()) {
            return Ok(());
        }
        let mut condition = self.new_condition(frame);
        condition.name.clone_from(&gift.status.name);
        if !gift.status.is_bare() {
            condition.rules = Some(gift.status.clone());
        }
        if !self.set_duration(frame, gift, &mut condition) {
            return Ok(());
        }
        // The condition that lets a spell be repeated says at which level.
        if frame.used.is_some_and(|it| it.activity.repeats && it.activity.name == gift.status.name)
        {
            condition.level = condition.slot;
        }
        let key = self.key_for(at, &kind, &condition);
        condition.spares_temp_hp = self.would_spare_temp_hp(at, &key, &condition);
        if frame.is_reaction && self.scene.turn.is_none() && condition.rounds == Some(1) {
            self.until_resolved.push((at, key.clone()));
        }
        self.add_unless_immune(frame, at, key.clone(), condition)?;

        let bearer = &self.scene.creatures[at];
        if bearer.creature.conditions.0.contains_key(&key) {
            let of_book =
                book::condition(bearer.edition, &kind).into_iter().flat_map(|it| &it.left);
            for note in of_book.chain(&gift.status.left) {
                self.remind(at, note.clone());
            }
        }
        Ok(())
    }

    /// A condition replaces one of its kind from the same source and activity, and otherwise stands
    /// beside the others. A creature has only one concentration, and one of each kind that has levels.
    fn key_for(&self, at: usize, kind: &str, condition: &Condition) -> String {
        let bearer = &self.scene.creatures[at];
        if kind == CONCENTRATING || first_level(bearer.edition, kind).is_some() {
            return kind.to_owned();
        }
        let is_same =
            |it: &Condition| it.source == condition.source && it.origin == condition.origin;
        match bearer.creature.conditions.of_kind(kind).find(|(_, it)| is_same(it)) {
            Some((key, _)) => key.clone(),
            None => bearer.creature.conditions.new_key(kind, self.scene.change, self.deed),
        }
    }

    /// A condition for the recipient that says only who gives it, and by which spell or action.
    pub(super) fn new_condition(&self, frame: &Frame) -> Condition {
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

    /// Gives a condition that a member has put on. It replaces the last of its kind that was put on
    /// so.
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
        // The member knows where the bearer stands, and the bot does not. So an ally's aura does not
        // keep the condition off, and only suspends it while the bearer is inside.
        let auras = std::mem::take(&mut self.scene.auras);
        let giver = condition.source.and_then(|source| self.scene.place_of(source));
        let is_immune = self.tell_if_immune(frame, at, &kind, giver);
        self.scene.auras = auras;
        if is_immune {
            return Ok(());
        }
        let told = self.outcome.events.len();
        let aura = self.immunity(frame, at, &kind, giver);
        self.outcome.events.truncate(told);
        self.add_condition(frame, at, kind, condition)?;
        if let Some(aura) = aura {
            self.tell(at, Happening::Triggered(aura));
            self.remind(at, Note::plain("aura-suspends"));
        }
        Ok(())
    }

    /// Whether a status makes a creature immune to a condition from this giver. If so, that is
    /// told.
    pub(super) fn tell_if_immune(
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
        let is_it = |effect: &Effect| matches!(effect, Effect::Immunity(it) if it == kind);
        let mut found = self.judge().in_force_on(Topics::IMMUNITIES, frame, at, giver, is_it);
        found.pop().map(|it| it.cause)
    }

    pub(super) fn add_unless_immune(
        &mut self,
        frame: &Frame,
        at: usize,
        key: String,
        condition: Condition,
    ) -> Result<(), Failure> {
        let giver = condition.source.and_then(|source| self.scene.place_of(source));
        if self.tell_if_immune(frame, at, kind_of(&key), giver) {
            return Ok(());
        }
        self.add_condition(frame, at, key, condition)
    }

    /// Stores a condition under its key, and applies what gaining it brings.
    fn add_condition(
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
}

impl Condition {
    /// Stores the book's modifiers in the condition, if their numbers depend on its bearer or its
    /// level.
    pub(super) fn fill_in(&mut self, kind: &str, values: &Values) {
        let Some(page) = book::find(self.edition, EntryKind::Condition, kind) else { return };
        if self.effect.is_none() && page.entry().takes_values() {
            let values = values.clone().with("stacks", self.level.unwrap_or(1));
            let status = page.entry().status(&values).ok();
            self.effect = status.map(|status| Modifiers(status.modifiers).into());
        }
    }
}
