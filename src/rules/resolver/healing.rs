//! Healing, reviving, and taking a part of some damage back.

use super::frame::Frame;
use super::{Failure, Happening, Participant, Purpose, Resolver, StepId, Taken};
use crate::health::Mortality;
use crate::rules::model::{Amount, Barred, Moment, Note, Stat, tags};

impl Resolver<'_> {
    /// Takes a `heal` step.
    pub(super) fn roll_healing(&mut self, frame: &Frame, amount: &Amount) -> Result<(), Failure> {
        let at = frame.recipient;
        let mut extras = self.own_extras(frame, Stat::Healing);
        extras.extend(self.adjustments(frame, at, frame.opponent(), &[Stat::Healed], None));
        let parts = [(StepId::default(), amount)];
        let rolled = self.roll_amount(frame, Purpose::Healing, &parts, extras)?.total();
        if let Some(taken) = frame.used.and_then(|used| used.undoes) {
            self.take_back(at, taken, rolled);
            return Ok(());
        }
        let before = self.scene.creatures[at].creature.vitals.health();
        self.heal(frame, at, rolled);
        self.credit(frame, at, frame.you);
        let gained = self.scene.creatures[at].creature.vitals.health() - before;
        let paid_for = if let Amount::UpToHalf(most) = amount { f64::from(*most) } else { rolled };
        self.keep_unused(frame, (paid_for - gained) as i64);
        if gained > 0.0 {
            self.fire(frame, at, Moment::Healed, frame.opponent())?;
            self.fire_for_summons(frame, at, Moment::SummonerHealed)?;
            if let Some(healer) = frame.you.filter(|you| *you != at) {
                self.fire(frame, healer, Moment::Healing, Some(at))?;
            }
        }
        Ok(())
    }

    /// Puts healing that was not needed back into its pool. That is not done for a foe, since it would
    /// give away the foe's HP.
    fn keep_unused(&mut self, frame: &Frame, unused: i64) {
        let (Some(you), Some(used)) = (frame.you, frame.used) else { return };
        let pool = used.activity.tags.iter().find_map(|tag| tag.strip_prefix(tags::HEALS_FROM));
        let Some(pool) = pool else { return };
        if unused < 1 || self.scene.creatures[frame.recipient].is_foe {
            return;
        }
        self.spend(you, pool, -unused);
        let Participant { profile, creature, .. } = &self.scene.creatures[you];
        let left = profile.left(creature, pool);
        self.remind(you, Note::with("healing-kept", [unused.to_string(), left.to_string()]));
    }

    pub(super) fn revive(&mut self, frame: &Frame, amount: &Amount) -> Result<(), Failure> {
        let amount = self.roll_total(frame, Purpose::Healing, amount)?;
        self.raise(frame.recipient, amount);
        self.credit(frame, frame.recipient, frame.you);
        Ok(())
    }

    /// Gives HP back, unless the creature is slain or cannot regain any.
    pub(super) fn heal(&mut self, frame: &Frame, at: usize, amount: f64) {
        let patient = &self.scene.creatures[at];
        if patient.is_slain() {
            return self.tell(at, Happening::BeyondHealing);
        }
        match self.judge().barring(frame, at, None, Barred::Healing) {
            Some(cause) => self.tell(at, Happening::Prevented(cause)),
            None => self.raise(at, amount),
        }
    }

    /// Gives HP back even to a creature that is slain or cannot regain any.
    pub(super) fn raise(&mut self, at: usize, amount: f64) {
        let vitals = &mut self.scene.creatures[at].creature.vitals;
        let before = vitals.health();
        vitals.heal(amount, Mortality::Revivable);
        let gain = vitals.health() - before;
        self.tell(at, Happening::Healed(gain));
    }

    /// Leaves a creature as if the damage that it has taken had been smaller by `less`. This is not
    /// healing, so nothing prevents it.
    fn take_back(&mut self, at: usize, taken: Taken, less: f64) {
        let total = f64::from(taken.total);
        let less = less.min(total);
        let hp = less.min(f64::from(taken.total.saturating_sub(taken.from_temp)));
        let first_dc = self.concentration_dc(at, total);
        let lower_dc = self.concentration_dc(at, total - less);
        let creature = &mut self.scene.creatures[at].creature;
        creature.vitals.offer_temp(creature.vitals.temp() + less - hp);
        let due = creature.saves_due.pop_if(|(_, dc)| *dc == first_dc);
        if let Some((change, _)) = due
            && less < total
        {
            creature.saves_due.push((change, lower_dc));
        }
        self.raise(at, hp);
    }
}
