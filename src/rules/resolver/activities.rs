//! Using an activity: what its user pays and begins, and which of its targets it reaches.

use super::frame::Frame;
use super::lapses::Concentration;
use super::{Failure, Happening, Question, Resolver, StepId, Use};
use crate::ids::CreatureId;
use crate::rules::action::Timing;
use crate::rules::creature::{Condition, IN_ZONE, VANISHED, kind_of, zone_key};
use crate::rules::model::{Activity, Barred, Edge, Ends, Gift, Moment, Role, Step, Topics, tags};

impl Resolver<'_> {
    pub(super) fn use_activity(&mut self, used: &Use) -> Result<(), Failure> {
        let granting = self.granting_condition(used);
        let frame = Frame {
            id: StepId::of_deed(self.deed),
            you: used.actor.and_then(|actor| self.scene.place_of(actor)),
            source: used.actor,
            is_shared: used.activity.rays.is_none(),
            used: Some(used),
            condition: used.condition.as_deref().zip(granting.as_ref()),
            ..Frame::default()
        };
        let frame = frame.for_own_roll();
        self.pay(&frame, used);
        if self.use_counterspells(&frame, used)? {
            return Ok(());
        }
        self.begin(&frame, used)?;
        if self.has_fumbled(&frame) {
            return Ok(());
        }
        if let Some(at) = frame.you
            && used.targets.is_empty()
        {
            let mut own = used.activity.steps.clone();
            own.retain(|step| !step.affects_target());
            return self.take_steps(&Frame { recipient: at, ..frame }, 0, &own);
        }
        self.use_on_targets(&frame, used)?;
        // If every target has resisted, there is nothing to concentrate on.
        if let Some(holder) = used.actor
            && let Some(held) = self.concentration_on(&frame)
        {
            self.may_have_lapsed.push(Concentration { holder, since: held.since });
        }
        Ok(())
    }

    /// The condition that gives a use's activity to its user, if one does.
    pub(super) fn granting_condition(&self, used: &Use) -> Option<Condition> {
        let user = self.scene.find(used.actor?)?;
        user.creature.conditions.0.get(used.condition.as_ref()?).cloned()
    }

    /// Sets off its user's triggers for acting and casting. A first use then begins its
    /// concentration, or else gives its user the condition that lets it be repeated.
    pub(super) fn begin(&mut self, frame: &Frame, used: &Use) -> Result<(), Failure> {
        let Some(at) = frame.you else { return Ok(()) };
        let activity = &used.activity;
        if self.scene.creatures[at].may_have(Topics::moment(Moment::Acting))
            && activity.first_attack().is_none()
            && used.timings().any(|it| matches!(it, Timing::Action | Timing::Reaction))
        {
            self.fire(&frame.for_own_roll(), at, Moment::Acting, None)?;
        }
        if used.is_ongoing {
            if activity.repeats && activity.has_tag(tags::ONLY_ONE) {
                let kept = [&used.targets[..], used.actor.as_slice()].concat();
                self.end_earlier_uses(frame, used, &kept)?;
            }
            return Ok(());
        }
        if activity.level.is_some() {
            self.fire(&frame.for_own_roll(), at, Moment::Casting, None)?;
        }
        if self.is_countered {
            return Ok(());
        }
        if activity.has_tag(tags::ONLY_ONE) {
            self.end_earlier_uses(frame, used, &[])?;
        }
        if activity.needs_concentration {
            self.begin_concentration(frame, at, used)?;
        } else if activity.repeats && activity.is_lasting() {
            self.give(&Frame { recipient: at, ..*frame }, &Gift::named(&activity.name))?;
        }
        Ok(())
    }

    /// Ends what earlier uses of an activity gave, except on the creatures in `kept`.
    fn end_earlier_uses(
        &mut self,
        frame: &Frame,
        used: &Use,
        kept: &[CreatureId],
    ) -> Result<(), Failure> {
        let is_earlier = |key: &str, it: &Condition| kind_of(key) != VANISHED && used.has_given(it);
        for bearer in 0..self.scene.creatures.len() {
            if !kept.contains(&self.scene.creatures[bearer].id) {
                self.remove_where(frame, bearer, is_earlier)?;
            }
        }
        Ok(())
    }

    fn use_on_targets(&mut self, frame: &Frame, used: &Use) -> Result<(), Failure> {
        let activity = &used.activity;
        let beyond_pool = self.beyond_pool(frame, used)?;
        let mut warded = Vec::new();
        for (number, &target) in used.targets.iter().enumerate() {
            let Some(at) = self.scene.place_of(target) else { continue };
            let frame = frame.for_target(at, number);
            if self.answers.unwilling.contains(&target) && activity.needs_consent(used.is_ongoing) {
                self.outcome.questions.push(Question::Consent { target });
                continue;
            }
            if let Some(reason) = self.why_unaffected(&frame, activity) {
                self.tell(at, reason);
                continue;
            }
            if beyond_pool.contains(&target) {
                self.tell(at, Happening::BeyondPool);
                continue;
            }
            // Each attack is aimed by itself, but the darts at one target are aimed together.
            let is_aimed_anew =
                !used.targets[..number].contains(&target) || activity.first_attack().is_some();
            let is_warded = if is_aimed_anew {
                self.is_warded_off(&frame, activity)?
            } else {
                warded.contains(&target)
            };
            if is_warded {
                warded.push(target);
            } else {
                self.use_on_target(&frame, used)?;
            }
        }
        Ok(())
    }

    /// What to tell of a target that cannot be targeted, or is not what the activity needs.
    fn why_unaffected(&mut self, frame: &Frame, activity: &Activity) -> Option<Happening> {
        let at = frame.recipient;
        if frame.you != Some(at)
            && !activity.has_tag(tags::ANY_TARGET)
            && let Some(cause) = self.judge().barring(frame, at, frame.you, Barred::BeingTargeted)
        {
            return Some(Happening::Prevented(cause));
        }
        // The `needs` of an answer to a roll are about that roll, and were tested when it was offered.
        if activity.answers.is_none() && !self.judge().allows(frame, activity.needs.as_ref()) {
            return Some(Happening::Unaffected);
        }
        None
    }

    /// Whether a status of the target's, such as Sanctuary, makes what is aimed at it fail.
    fn is_warded_off(&mut self, frame: &Frame, activity: &Activity) -> Result<bool, Failure> {
        let at = frame.recipient;
        let moments = Topics::moment(Moment::AimedAt) | Topics::moment(Moment::Targeted);
        if !self.scene.creatures[at].may_have(moments) {
            return Ok(false);
        }
        let attack = activity.first_attack();
        if frame.you == Some(at) || attack.is_none() && activity.area.is_some() {
            return Ok(false);
        }
        let mut frame = *frame;
        frame.roll.distance = attack.map(|attack| attack.distance);
        let could_hurt = attack.is_some() || activity.has_step(&|it| matches!(it, Step::Damage(_)));
        if could_hurt {
            self.fire(&frame, at, Moment::AimedAt, frame.you)?;
        }
        let target = &self.scene.creatures[at];
        let is_by_foe =
            frame.you.is_some_and(|you| self.scene.creatures[you].is_foe != target.is_foe);
        if could_hurt || is_by_foe && activity.is_hostile() {
            self.fire(&frame, at, Moment::Targeted, frame.you)?;
        }
        Ok(std::mem::take(&mut self.is_countered))
    }

    fn use_on_target(&mut self, frame: &Frame, used: &Use) -> Result<(), Failure> {
        let at = frame.recipient;
        let activity = &used.activity;
        self.last_wound = None;
        self.take_steps(frame, 0, &activity.steps)?;
        if std::mem::take(&mut self.is_countered) {
            self.tell(at, Happening::Countered);
        }
        self.fire_other_harm(frame, activity)?;
        // A casting that only sets up later strikes is not one of them.
        let has_struck = activity.is_zone || used.is_ongoing || self.last_wound.is_some();
        if activity.counts_strikes() && has_struck && frame.you != Some(at) {
            self.note_in_zone(frame, used)?;
        }
        Ok(())
    }

    /// Sets off the target's triggers for something harmful that dealt no damage. The conditions
    /// that this very activity gave are left out.
    fn fire_other_harm(&mut self, frame: &Frame, activity: &Activity) -> Result<(), Failure> {
        let at = frame.recipient;
        let target = &self.scene.creatures[at];
        let is_settled = self.outcome.questions.iter().all(|it| it.creature() != target.id);
        if !target.may_have(Topics::moment(Moment::OtherHarm))
            || frame.you == Some(at)
            || self.last_wound.is_some()
            || !is_settled
            || !activity.is_hostile()
        {
            return Ok(());
        }
        let mut others = target.creature.conditions.0.clone();
        others.retain(|_, it| it.origin.as_deref() != Some(activity.origin()));
        let is_other = |key: Option<&str>| key.is_none_or(|key| others.contains_key(key));
        self.fire_where(frame, at, Moment::OtherHarm, frame.you, is_other)
    }

    /// Notes that a zone has struck a creature, so that this turn does not offer the zone again and
    /// the creature's next turn does.
    fn note_in_zone(&mut self, frame: &Frame, used: &Use) -> Result<(), Failure> {
        if self.scene.turn.is_none() {
            return Ok(());
        }
        let struck = zone_key(&used.activity.name, self.scene.turn_began);
        self.scene.creatures[frame.recipient].creature.set_spent(&struck, 1);
        let ends = Some(Ends::NextTurn(Role::Target, Edge::End));
        self.give(frame, &Gift { ends, ..Gift::named(IN_ZONE) })
    }
}
