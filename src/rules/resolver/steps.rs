//! Taking the steps of an activity or a trigger, in order.

use super::damage::{Share, split_damage};
use super::frame::{Frame, Only};
use super::temp_hp::TEMP_HP;
use super::{Failure, Happening, Purpose, Resolver};
use crate::dice::Formula;
use crate::rules::model::{Dc, Role, Stat, Step};

impl Resolver<'_> {
    /// `block` is 0 for the steps under a line and 1 for those under its `else`, so that their
    /// rolls get different ids.
    pub(super) fn take_steps(
        &mut self,
        frame: &Frame,
        block: usize,
        steps: &[Step],
    ) -> Result<(), Failure> {
        self.take_steps_from(frame, block, 0, steps)
    }

    /// Takes the rest of a block. `index` is the place in it of the first of `steps`.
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
            if frame.only.is_some_and(|only| !only.takes(step)) {
                index += 1;
                steps = rest;
            } else if damage.is_empty() || frame.only == Some(Only::ThisSteps) {
                self.take_step(&frame, step)?;
                index += 1;
                steps = rest;
            } else {
                let extras = self.own_extras(&frame, Stat::SaveDamage);
                if let Some(hit) = self.roll_damage(&frame, damage, extras)? {
                    self.hurt(&frame, &hit, Share::Full)?;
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
            // `take_steps_from` has dealt it, together with the damage next to it.
            Step::Damage(_) => {}
            Step::Heal(amount) => self.roll_healing(frame, amount)?,
            Step::Revive(amount) => self.revive(frame, amount)?,
            Step::TempHp(amount) => {
                let amount = self.roll_total(frame, Purpose::TempHp, amount)?;
                self.give_temp_hp(frame, at, amount);
            }
            Step::Drain(amount) => self.drain(frame, amount)?,
            Step::Tally(amount) => self.tally(frame, amount)?,
            Step::Stabilize => {
                self.scene.creatures[at].creature.vitals.stabilize();
                self.tell(at, Happening::Stabilized);
            }
            Step::ShortRest => self.regain_by_short_rest(at),
            Step::Kill => self.kill(frame)?,
            Step::Give(gift) => {
                self.give(frame, gift)?;
                self.end_on_earlier_bearer(frame, gift)?;
            }
            Step::End(kind, _) if kind == TEMP_HP => self.end_temp_hp(frame),
            Step::End(kind, from) => self.cure(frame, kind, *from)?,
            Step::EndFrom(kinds, test) => self.end_from(frame, kinds, test)?,
            Step::EndThis => {
                if let (Some(bearer), Some((key, _))) = (frame.you, frame.condition) {
                    self.remove(frame, bearer, key)?;
                }
            }
            Step::Ease(kind) => {
                self.ease(frame, at, kind)?;
                self.tell(at, Happening::Given(kind.clone()));
            }
            Step::Dispel { level, bonus } => self.dispel(frame, *level, *bonus)?,
            Step::Counter => self.is_countered = true,
            Step::CounterUpTo { level, bonus } => self.counter_up_to(frame, *level, *bonus)?,
            Step::Summon(summoned) => self.summon(frame, summoned)?,
            Step::Roll(formula) => self.roll_for_later(frame, formula)?,
            Step::Refill(cost) => self.refill(at, cost),
            Step::Spend(cost) => self.spend(at, &cost.counter, cost.amount.into()),
            Step::Regain(cost) => self.regain(at, cost),
            Step::If { test, then, otherwise } => {
                if self.judge().holds(frame, test) {
                    self.take_steps(frame, 0, then)?;
                } else {
                    self.take_steps(frame, 1, otherwise)?;
                }
            }
            Step::To(role, steps) => self.redirect(frame, *role, steps)?,
            Step::This(modifier) => self.change_answered_roll(frame, modifier),
            Step::Offer(name) => self.offer(frame, name),
            Step::Remind(note) | Step::Leave(note) => self.remind(at, note.clone()),
        }
        Ok(())
    }

    /// Rolls a `roll` step, whose total later steps test or take for their DC.
    fn roll_for_later(&mut self, frame: &Frame, formula: &Formula) -> Result<(), Failure> {
        let sets_dc = |step: &Step| matches!(step, Step::Save(it) if it.dc == Dc::Rolled);
        let mut roller = frame.recipient;
        if frame.used.is_some_and(|used| used.activity.has_step(&sets_dc)) {
            // That is a contest, and this roll is the other side's.
            roller = frame.condition_source(self.scene).or(frame.you).unwrap_or(roller);
        }
        let own = Frame { is_shared: false, recipient: roller, ..*frame };
        self.last_roll = self.roll_total(&own, Purpose::Chance, &formula.clone().into())? as i64;
        Ok(())
    }

    /// An action that a condition gives is offered to its bearer, while that can pay for it. Any other
    /// is offered to the creature whose step this is.
    fn offer(&mut self, frame: &Frame, name: &str) {
        let offered = Happening::Offered(name.to_owned());
        let bearer = &self.scene.creatures[frame.recipient];
        if let Some(given) = bearer.given_action(name) {
            if bearer.profile.afford(&bearer.creature, &[given], self.scene.turn_began).is_ok() {
                self.tell(frame.recipient, offered);
            }
            return;
        }
        // The traits of a creature that is on another plane offer nothing.
        let is_of_trait = frame.condition.is_none() && frame.used.is_none();
        if is_of_trait && frame.you.is_some_and(|you| self.scene.creatures[you].is_away()) {
            return;
        }
        self.tell(frame.you.unwrap_or(frame.recipient), offered);
    }

    fn redirect(&mut self, frame: &Frame, role: Role, steps: &[Step]) -> Result<(), Failure> {
        let Some(recipient) = frame.place_of(role, self.scene) else { return Ok(()) };
        self.take_steps(&Frame { recipient, is_shared: false, ..*frame }, 0, steps)
    }
}
