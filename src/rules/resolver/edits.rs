//! What members do to a creature directly, which meets the same rules as all else.

use super::damage::Share;
use super::frame::Frame;
use super::{Edit, Failure, Resolver};
use crate::health::Hit;
use crate::ids::CreatureId;
use crate::rules::creature::{CONCENTRATING, kind_of};
use crate::rules::model::Moment;

impl Resolver<'_> {
    pub(super) fn edit(&mut self, id: CreatureId, edit: &Edit) -> Result<(), Failure> {
        let Some(at) = self.scene.place_of(id) else { return Ok(()) };
        let frame = &Frame::alone(self.deed, at);
        match edit {
            Edit::Damage(hit) => self.hurt_by_hand(frame, hit, Share::Full)?,
            Edit::HalfDamage(hit) => self.hurt_by_hand(frame, hit, Share::Half)?,
            Edit::Dealt { by, hit, has_saved } => {
                let frame = Frame { target: self.scene.place_of(*by), ..*frame };
                let share = if *has_saved { Share::Half } else { Share::Full };
                self.hurt_by_hand(&frame, hit, share)?;
            }
            Edit::Raise(amount) if self.scene.creatures[at].is_slain() => self.raise(at, *amount),
            Edit::Heal(amount) | Edit::Raise(amount) => self.heal(frame, at, *amount),
            Edit::TempHp(amount) => self.give_temp_hp(frame, at, *amount),
            Edit::ClearTempHp => {
                self.change_vitals(frame, at, |it| it.clear_temp())?;
                self.fire(frame, at, Moment::TempHpCleared, None)?;
            }
            Edit::SetHp(health) => self.change_vitals(frame, at, |it| it.set_health(*health))?,
            Edit::MaxHp(max, keep) => {
                self.forget_max_hp_changes(at);
                self.change_vitals(frame, at, |it| it.set_max_health(*max, *keep))?;
            }
            Edit::Init(ratio) => self.start_afresh(frame, *ratio)?,
            Edit::JoinFight => self.fire(frame, at, Moment::Initiative, None)?,
            Edit::Defenses(defenses) => {
                self.scene.creatures[at].creature.defenses.clone_from(defenses)
            }
            Edit::DeathSave(mode) => self.death_save(frame, *mode)?,
            Edit::Stabilize => self.change_vitals(frame, at, |it| it.stabilize())?,
            Edit::Rest(rest) => self.rest(frame, *rest)?,
            Edit::Give(condition) => self.give_by_hand(frame, condition)?,
            Edit::Remove(kind) => self.remove_where(frame, at, |key, _| kind_of(key) == kind)?,
            Edit::Spend(counter, amount) => self.spend(at, counter, *amount),
            Edit::Release(gone) => self.changing_max_hp(at, |it| it.conditions.untie(*gone)),
        }
        Ok(())
    }

    fn hurt_by_hand(&mut self, frame: &Frame, hit: &Hit, share: Share) -> Result<(), Failure> {
        let mut frame = *frame;
        // Nobody saves against an attack, so damage that a save has halved is not taken for a weapon's.
        frame.roll.is_by_hand = share == Share::Full;
        self.hurt(&frame, hit, share)
    }

    /// Ends all its conditions and sets its HP to a share of its maximum. A share that is out of range
    /// changes nothing.
    fn start_afresh(&mut self, frame: &Frame, ratio: f64) -> Result<(), Failure> {
        let at = frame.recipient;
        let mut trial = self.scene.creatures[at].creature.vitals;
        if trial.init(ratio).is_ok() {
            self.remove(frame, at, CONCENTRATING)?;
            self.changing_max_hp(at, |bearer| bearer.conditions.0.clear());
            // The conditions may have changed the maximum, so the trial's HP cannot be used.
            self.scene.creatures[at].creature.vitals.init(ratio).unwrap_or_default();
        }
        Ok(())
    }
}
