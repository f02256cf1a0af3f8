//! The steps that a condition or a trait sets off.

use super::frame::Frame;
use super::scene::Active;
use super::{Cause, Failure, Happening, Resolver};
use crate::i18n::fold;
use crate::rules::book;
use crate::rules::creature::{Condition, kind_of, turn_key};
use crate::rules::model::{Moment, Role, Status, Step, Topics, Trigger, Written};

/// Ends any circle of triggers that set each other off.
const MAX_DEPTH: u8 = 3;

/// A copy of a status that has a trigger for the moment. It is a copy because the trigger's steps
/// may change its bearer's conditions.
struct Due {
    status: Written<Status>,
    /// It is its condition itself, and not one that this includes.
    is_own: bool,
    /// With its key. A trait has none.
    condition: Option<(String, Condition)>,
}

impl Due {
    fn cause(&self) -> Cause {
        match &self.condition {
            Some((key, condition)) if self.is_own => Cause::of(kind_of(key), condition),
            _ => Cause::named(&self.status.name),
        }
    }
}

impl Resolver<'_> {
    /// Takes the steps of the triggers that a creature has for this moment, while it faces `other`.
    pub(super) fn fire(
        &mut self,
        parent: &Frame,
        at: usize,
        moment: Moment,
        other: Option<usize>,
    ) -> Result<(), Failure> {
        self.fire_where(parent, at, moment, other, |_| true)
    }

    /// Sets off the triggers of those who watch what `dealer` does to `victim`.
    pub(super) fn fire_for_bystanders(
        &mut self,
        parent: &Frame,
        moment: Moment,
        victim: usize,
        dealer: Option<usize>,
    ) -> Result<(), Failure> {
        for id in self.scene.auras.clone() {
            if let Some(at) = self.scene.place_of(id)
                && at != victim
                && Some(at) != dealer
            {
                self.fire(parent, at, moment, Some(victim))?;
            }
        }
        Ok(())
    }

    /// As [`Resolver::fire`], for the conditions whose keys `is_wanted` accepts. A trait has no key.
    pub(super) fn fire_where(
        &mut self,
        parent: &Frame,
        at: usize,
        moment: Moment,
        other: Option<usize>,
        is_wanted: impl Fn(Option<&str>) -> bool,
    ) -> Result<(), Failure> {
        if !self.scene.creatures[at].may_have(Topics::moment(moment)) {
            return Ok(());
        }
        let mut all: Vec<Due> = Vec::new();
        let has_trigger = |active: &Active| active.status.triggers.iter().any(|it| it.on == moment);
        for active in self.scene.creatures[at].statuses_where(has_trigger) {
            if !is_wanted(active.condition.map(|(key, _)| key)) {
                continue;
            }
            // The book's part of a condition acts once, however many sources it has.
            let edition = active.condition.map(|(_, it)| it.edition).unwrap_or_default();
            let is_books =
                book::condition(edition, active.kind).is_some_and(|it| it.is(active.status));
            if !is_books || all.iter().all(|due| !due.status.is(active.status)) {
                let condition = active.condition.map(|(key, it)| (key.to_owned(), it.clone()));
                let is_own = active.condition.is_some_and(|(key, _)| kind_of(key) == active.kind);
                all.push(Due { status: active.status.clone(), is_own, condition });
            }
        }
        for due in &all {
            let conditions = &self.scene.creatures[at].creature.conditions.0;
            if due.condition.as_ref().is_none_or(|(key, _)| conditions.contains_key(key)) {
                self.fire_status(parent, at, moment, other, due)?;
            }
        }
        Ok(())
    }

    /// Sets off the triggers of a condition that has just ended. Those that the book has for it
    /// wait until its last source is gone.
    pub(super) fn fire_ending(
        &mut self,
        parent: &Frame,
        at: usize,
        key: &str,
        condition: &Condition,
    ) -> Result<(), Failure> {
        let kind = kind_of(key);
        let goes_on = self.scene.creatures[at].creature.conditions.has(kind);
        let of_book = if goes_on { None } else { book::condition(condition.edition, kind) };
        for status in of_book.into_iter().chain(&condition.rules) {
            if status.triggers.iter().any(|it| it.on == Moment::Ending) {
                // A condition that its end gives must not inherit a timer or a concentration that is over.
                let ended = Condition {
                    held_by: None,
                    since: None,
                    rounds: None,
                    lasts: None,
                    ..condition.clone()
                };
                let due = Due {
                    status: status.clone(),
                    is_own: true,
                    condition: Some((key.to_owned(), ended)),
                };
                self.fire_status(parent, at, Moment::Ending, None, &due)?;
            }
        }
        Ok(())
    }

    fn fire_status(
        &mut self,
        parent: &Frame,
        at: usize,
        moment: Moment,
        other: Option<usize>,
        due: &Due,
    ) -> Result<(), Failure> {
        if parent.depth >= MAX_DEPTH {
            return Ok(());
        }
        let bearer = self.scene.creatures[at].id;
        let condition = due.condition.as_ref().map(|(key, it)| (key.as_str(), it));
        let name = condition.map_or(due.status.name.as_str(), |(key, _)| key);
        let frame = Frame {
            id: parent.roll_id().of_creature(bearer).named(name),
            you: Some(at),
            target: other,
            recipient: at,
            source: condition.and_then(|(_, it)| it.source.or(it.held_by)).or(Some(bearer)),
            condition,
            roll: parent.roll,
            depth: parent.depth + 1,
            ..Frame::default()
        };
        for (index, trigger) in due.status.triggers.iter().enumerate() {
            if trigger.on == moment && self.is_set_off(&frame, due, trigger) {
                self.take_trigger_steps(&frame, due.cause(), index, &trigger.steps)?;
            }
        }
        Ok(())
    }

    /// Whether a trigger's test holds. If it acts only once in a turn, this uses that once up.
    fn is_set_off(&mut self, frame: &Frame, due: &Due, trigger: &Trigger) -> bool {
        if !trigger.is_once_a_turn {
            return self.judge().allows(frame, trigger.when.as_ref());
        }
        // The `on` keeps this count apart from that of an action with the same name.
        let key = turn_key(&format!("on {}", fold(&due.cause().kind)), self.scene.turn_began);
        let at = frame.recipient;
        let is_set_off = self.scene.creatures[at].creature.spent(&key) == 0
            && self.judge().allows(frame, trigger.when.as_ref());
        if is_set_off {
            self.scene.creatures[at].creature.set_spent(&key, 1);
        }
        is_set_off
    }

    fn take_trigger_steps(
        &mut self,
        frame: &Frame,
        cause: Cause,
        index: usize,
        steps: &[Step],
    ) -> Result<(), Failure> {
        let last_wound = self.last_wound;
        let named_at = match frame.target {
            Some(other) if is_all_on_target(steps) => other,
            _ => frame.recipient,
        };
        let named = self.outcome.events.len();
        self.tell(named_at, Happening::Triggered(cause));
        // A critical hit can set a trigger off, but does not double its dice.
        self.take_steps(&frame.without_critical(), index, steps)?;
        // If nothing came of it, its name is dropped. It would seem to be the cause of the next event.
        let told = &self.outcome.events[named + 1..];
        if told.iter().all(|it| matches!(it.what, Happening::Guessed(_))) {
            self.outcome.events.remove(named);
        }
        self.last_wound = last_wound;
        Ok(())
    }
}

fn is_all_on_target(steps: &[Step]) -> bool {
    match steps {
        [Step::To(Role::Target, _)] => true,
        [Step::If { then, otherwise, .. }] => otherwise.is_empty() && is_all_on_target(then),
        _ => false,
    }
}
