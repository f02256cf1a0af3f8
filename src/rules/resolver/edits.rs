//! What members do to a creature directly, which meets the same rules as all else.

use super::frame::Frame;
use super::{Edit, Failure, Resolver};
use crate::ids::CreatureId;
use crate::rules::creature::CONCENTRATING;
use crate::rules::model::Moment;

impl Resolver<'_> {
    pub(super) fn edit(&mut self, id: CreatureId, edit: &Edit) -> Result<(), Failure> {
        let Some(at) = self.scene.place_of(id) else { return Ok(()) };
        let frame = &Frame::alone(self.deed, at);
        match edit {
            Edit::Damage(hit) => self.hurt(&frame.by_hand(false), at, hit, false)?,
            Edit::HalfDamage(hit) => self.hurt(frame, at, hit, true)?,
            Edit::Dealt { by, hit, has_saved } => {
                let frame = Frame { target: self.scene.place_of(*by), ..frame.by_hand(*has_saved) };
                self.hurt(&frame, at, hit, *has_saved)?;
            }
            Edit::Heal(amount) => self.heal(frame, at, *amount),
            Edit::Raise(amount) => {
                let patient = &self.scene.creatures[at];
                if patient.is_slain() {
                    self.raise(at, *amount);
                } else {
                    self.heal(frame, at, *amount);
                }
            }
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
            Edit::Init(ratio) => {
                let mut trial = self.scene.creatures[at].creature.vitals;
                if trial.init(*ratio).is_ok() {
                    self.remove(frame, at, CONCENTRATING)?;
                    self.changing_max_hp(at, |bearer| bearer.conditions.0.clear());
                    let vitals = &mut self.scene.creatures[at].creature.vitals;
                    vitals.init(*ratio).unwrap_or_default();
                }
            }
            Edit::JoinFight => self.fire(frame, at, Moment::Initiative, None)?,
            Edit::Defenses(defenses) => {
                self.scene.creatures[at].creature.defenses.clone_from(defenses)
            }
            Edit::DeathSave(mode) => self.death_save(frame, *mode)?,
            Edit::Stabilize => self.change_vitals(frame, at, |it| it.stabilize())?,
            Edit::Rest(rest) => self.rest(frame, *rest)?,
            Edit::Give(condition) => self.give_by_hand(frame, condition)?,
            Edit::Remove(kind) => self.remove_kind(frame, at, kind)?,
            Edit::Spend(counter, amount) => self.spend(at, counter, *amount),
            Edit::Release(gone) => self.changing_max_hp(at, |it| it.conditions.untie(*gone)),
        }
        Ok(())
    }
}
