//! Ending the spells that are on a creature, and stopping one that is being cast.

use super::frame::Frame;
use super::{Failure, Happening, Resolver, RollKind};
use crate::dice::Formula;
use crate::rules::book::Page;
use crate::rules::creature::{CONCENTRATING, Condition};
use crate::rules::model::{Note, Stat, tags};
use crate::rules::sheet::MAX_SLOT_LEVEL;

/// The check's DC is this and the spell's level.
const BASE_DC: i64 = 10;

/// The spell of a condition and the level that it was cast at, if it is the one that is named. With
/// none named, any on its bearer is: what that concentrates on counts only if it has no range.
fn dispellable(key: &str, condition: &Condition, named: Option<&str>) -> Option<(Page, u8)> {
    let page = condition.lasting_spell(key)?;
    let spell = page.activity();
    let is_on_bearer = key != CONCENTRATING || spell.range.or(spell.reach).is_none();
    let is_meant = named.map_or(is_on_bearer, |named| named == spell.name);
    is_meant.then_some((page.clone(), condition.slot.or(spell.level)?))
}

impl Resolver<'_> {
    pub(super) fn dispel(&mut self, frame: &Frame, most: u8, bonus: i32) -> Result<(), Failure> {
        let at = frame.recipient;
        let named = frame.used.and_then(|used| used.choice.as_deref());
        let mut spells = Vec::new();
        for (key, condition) in &self.scene.creatures[at].creature.conditions.0 {
            let spell = dispellable(key, condition, named);
            spells.extend(spell.filter(|spell| !spells.contains(spell)));
        }
        let mut has_ended = false;
        for spell in spells {
            let (page, level) = spell.clone();
            let is_hard = page.activity().has_tag(tags::HARD_TO_DISPEL);
            if is_hard && most < MAX_SLOT_LEVEL {
                self.remind(at, Note::with("spell-needs-level", [MAX_SLOT_LEVEL.to_string()]));
            } else if level <= most || self.overcomes(frame, page.name(), level, bonus)? {
                has_ended = true;
                self.remove_where(frame, at, |key, it| {
                    dispellable(key, it, named).as_ref() == Some(&spell)
                })?;
            }
        }
        if !has_ended {
            self.tell(at, Happening::NothingToDispel);
        }
        Ok(())
    }

    pub(super) fn counter_up_to(
        &mut self,
        frame: &Frame,
        most: u8,
        bonus: i32,
    ) -> Result<(), Failure> {
        match frame.roll.spell_level {
            Some(level) if frame.is_reaction => {
                self.is_countered = level <= most || self.overcomes(frame, "", level, bonus)?;
            }
            // The bot has not seen the spell cast, so it does not know its level.
            _ => {
                let values = [most.to_string(), format!("{bonus:+}")];
                self.remind(frame.recipient, Note::with("spell-counters-up-to", values));
            }
        }
        Ok(())
    }

    /// Rolls the check against a spell of a higher level than the slot's, and returns whether it
    /// succeeds.
    fn overcomes(
        &mut self,
        frame: &Frame,
        spell: &str,
        level: u8,
        bonus: i32,
    ) -> Result<bool, Failure> {
        let Some(you) = frame.you else { return Ok(false) };
        let answer = self.answers.place_of(frame.roll_id().named(spell));
        let own = Formula::d20(bonus.into(), Some(BASE_DC + i64::from(level)));
        let mut effects = self.amendments(frame, answer, Stat::Check)?;
        effects.extend(self.adjustments(frame, you, None, &[Stat::Check], None));
        let roll = self.roll_d20(you, RollKind::Test(None), answer, &own.into(), effects)?;
        let is_success = roll.success == Some(true);
        self.tell(you, Happening::Rolled(roll));
        Ok(is_success)
    }
}
