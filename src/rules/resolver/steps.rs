//! Using an activity, and taking its steps.

use super::damage::split_damage;
use super::frame::{Frame, RollFacts};
use super::{Applied, Failure, Happening, Purpose, Question, Resolver, StepId, Use};
use crate::health::Keep;
use crate::rules::model::{Amount, Barred, Effect, Modifier, Moment, Role, Step};

impl Resolver<'_> {
    pub(super) fn use_activity(&mut self, used: &Use) -> Result<(), Failure> {
        let activity = &used.activity;
        let you = used.actor.and_then(|actor| self.scene.place_of(actor));
        let frame = Frame {
            id: StepId::of_deed(self.deed),
            you,
            source: used.actor,
            is_shared: activity.rays.is_none(),
            used: Some(used),
            roll: RollFacts { is_spell: activity.level.is_some(), ..RollFacts::default() },
            ..Frame::default()
        };
        self.begin(&frame, used)?;
        if let Some(at) = you
            && used.targets.is_empty()
            && !activity.affects_targets()
        {
            return self.take_steps(&Frame { recipient: at, ..frame }, 0, &activity.steps);
        }
        for (number, &target) in used.targets.iter().enumerate() {
            let Some(at) = self.scene.place_of(target) else { continue };
            let frame = Frame { target: Some(at), recipient: at, number, ..frame };
            if self.answers.unwilling.contains(&target) && activity.needs_consent() {
                self.outcome.questions.push(Question::Consent { target });
            } else if let Some(cause) = self.judge().barring(&frame, at, you, Barred::BeingTargeted)
            {
                self.tell(at, Happening::Prevented(cause));
            } else {
                self.last_wound = None;
                self.take_steps(&frame, 0, &activity.steps)?;
            }
        }
        Ok(())
    }

    /// Pays for it, and begins its concentration.
    fn begin(&mut self, frame: &Frame, used: &Use) -> Result<(), Failure> {
        let Some(at) = frame.you else { return Ok(()) };
        for cost in &used.costs {
            self.spend(at, &cost.counter, cost.amount.into());
            self.tell(at, Happening::Spent(cost.clone()));
        }
        if used.activity.level.is_some() && !used.is_ongoing {
            self.fire(frame, at, Moment::Casting, None)?;
        }
        if used.activity.needs_concentration && !used.is_ongoing {
            self.begin_concentration(frame, at, used)?;
        }
        Ok(())
    }

    /// Uses the activity of a roll's amendment, and returns what it does to that roll.
    pub(super) fn react(
        &mut self,
        roll: &Frame,
        amendment: usize,
        used: &Use,
    ) -> Result<Vec<Applied>, Failure> {
        let you = used.actor.and_then(|actor| self.scene.place_of(actor));
        let target = used.targets.first().and_then(|&target| self.scene.place_of(target));
        let Some(recipient) = target else { return Ok(Vec::new()) };
        let frame = Frame {
            id: roll.id.named("amendment").then(amendment as u64),
            you,
            target,
            recipient,
            source: used.actor,
            used: Some(used),
            condition: None,
            is_reaction: true,
            is_shared: false,
            roll: RollFacts { is_spell: used.activity.level.is_some(), ..roll.roll },
            ..*roll
        };
        let outer = std::mem::take(&mut self.reactions);
        self.begin(&frame, used)?;
        self.take_steps(&frame, 0, &used.activity.steps)?;
        Ok(std::mem::replace(&mut self.reactions, outer))
    }

    /// `block` tells the blocks under one step apart.
    pub(super) fn take_steps(
        &mut self,
        frame: &Frame,
        block: usize,
        steps: &[Step],
    ) -> Result<(), Failure> {
        self.take_steps_from(frame, block, 0, steps)
    }

    /// For the rest of a block, whose first step has this index.
    pub(super) fn take_steps_from(
        &mut self,
        frame: &Frame,
        block: usize,
        mut index: usize,
        mut steps: &[Step],
    ) -> Result<(), Failure> {
        while let Some((step, rest)) = steps.split_first() {
            self.steps_left = self.steps_left.checked_sub(1).ok_or(Failure::TooManySteps)?;
            let frame = frame.step(block, index);
            let (damage, after_damage) = split_damage(steps);
            if damage.is_empty() {
                self.take_step(&frame, step)?;
                index += 1;
                steps = rest;
            } else {
                if let Some(hit) = self.roll_damage(&frame, damage, Vec::new())? {
                    self.hurt(&frame, frame.recipient, &hit, false)?;
                }
                index += damage.len();
                steps = after_damage;
            }
        }
        Ok(())
    }

    fn take_step(&mut self, frame: &Frame, step: &Step) -> Result<(), Failure> {
        let at = frame.recipient;
        match step {
            Step::Attack(attack) => self.attack(frame, attack)?,
            Step::Save(save) => self.save(frame, save)?,
            // It is rolled together with its neighbours, before it gets here.
            Step::Damage(_) => {}
            Step::Heal(amount) => {
                let amount = self.roll_total(frame, Purpose::Healing, amount)?;
                self.heal(frame, at, amount);
            }
            Step::Revive(amount) => {
                let amount = self.roll_total(frame, Purpose::Healing, amount)?;
                self.raise(at, amount);
            }
            Step::TempHp(amount) => {
                let amount = self.roll_total(frame, Purpose::TempHp, amount)?;
                self.give_temp_hp(at, amount);
            }
            Step::Drain(amount) => self.drain(frame, amount)?,
            Step::Stabilize => self.scene.creatures[at].creature.vitals.stabilize(),
            Step::Kill => self.change_vitals(frame, at, |vitals| vitals.kill())?,
            Step::Give(gift) => self.give(frame, gift)?,
            Step::End(kind) => self.remove_kind(frame, at, kind)?,
            Step::EndThis => {
                if let (Some(bearer), Some((key, _))) = (frame.you, frame.condition) {
                    self.remove(frame, bearer, key)?;
                }
            }
            Step::Regain(cost) => self.spend(at, &cost.counter, -i64::from(cost.amount)),
            Step::If { test, then, otherwise } => match self.judge().holds(frame, test) {
                true => self.take_steps(frame, 0, then)?,
                false => self.take_steps(frame, 1, otherwise)?,
            },
            Step::To(role, steps) => self.redirect(frame, *role, steps)?,
            Step::This(modifier) => self.change_answered_roll(frame, modifier),
            Step::Offer(name) => self.tell(at, Happening::Offered(name.clone())),
            Step::Remind(note) => self.tell(at, Happening::Reminded(note.clone())),
        }
        Ok(())
    }

    fn roll_total(&mut self, frame: &Frame, why: Purpose, amount: &Amount) -> Result<f64, Failure> {
        Ok(self.roll_amount(frame, why, &[(StepId::default(), amount)], Vec::new())?.total())
    }

    /// A creature whose maximum comes to 0 dies.
    fn drain(&mut self, frame: &Frame, amount: &Amount) -> Result<(), Failure> {
        let amount = self.roll_total(frame, Purpose::Drain, amount)?;
        self.tell(frame.recipient, Happening::Drained);
        self.change_vitals(frame, frame.recipient, |vitals| {
            let left = vitals.max_health() - amount;
            vitals.set_max_health(left, Keep::Current);
            if left <= 0.0 {
                vitals.kill();
            }
        })
    }

    fn redirect(&mut self, frame: &Frame, role: Role, steps: &[Step]) -> Result<(), Failure> {
        let Some(recipient) = frame.place_of(role, self.scene) else { return Ok(()) };
        self.take_steps(&Frame { recipient, is_shared: false, ..*frame }, 0, steps)
    }

    fn change_answered_roll(&mut self, frame: &Frame, modifier: &Modifier) {
        let holds = modifier.when.as_ref().is_none_or(|test| self.judge().holds(frame, test));
        if let Effect::On(_, stat, adjustment) = &modifier.effect
            && holds
        {
            let adjustment = adjustment.clone();
            self.reactions.push(Applied { cause: None, stat: *stat, adjustment, id: frame.id });
        }
    }

    /// Below 0 it gives uses back.
    pub(super) fn spend(&mut self, at: usize, counter: &str, amount: i64) {
        let creature = &mut self.scene.creatures[at].creature;
        let spent = i64::from(creature.spent(counter)) + amount;
        creature.set_spent(counter, u32::try_from(spent).unwrap_or_default());
    }
}
