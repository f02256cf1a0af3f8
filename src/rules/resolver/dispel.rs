//! Ending the spells that are on a creature.

use super::frame::Frame;
use super::{Failure, Happening, Resolver, RollKind};
use crate::dice::Formula;
use crate::rules::book;
use crate::rules::creature::{CONCENTRATING, Condition, IN_ZONE, kind_of};
use crate::rules::model::Stat;

/// The check's DC is this and the spell's level.
const BASE_DC: i64 = 10;

fn is_spells_effect(key: &str) -> bool {
    ![CONCENTRATING, IN_ZONE].contains(&kind_of(key))
}

impl Resolver<'_> {
    pub(super) fn dispel(&mut self, frame: &Frame, most: u8, bonus: i32) -> Result<(), Failure> {
        let at = frame.recipient;
        let mut spells = Vec::new();
        for (key, condition) in &self.scene.creatures[at].creature.conditions.0 {
            if let Some(spell) = self.spell_of(condition)
                && is_spells_effect(key)
                && !spells.contains(&spell)
            {
                spells.push(spell);
            }
        }
        let mut has_ended = false;
        for (spell, level) in spells {
            if level <= most || self.overcomes(frame, &spell, level, bonus)? {
                has_ended = true;
                let is_its = |it: &Condition| it.origin.as_ref() == Some(&spell);
                self.remove_where(frame, at, |key, it| is_spells_effect(key) && is_its(it))?;
            }
        }
        if !has_ended {
            self.tell(at, Happening::NothingToDispel);
        }
        Ok(())
    }

    /// The spell that gave a condition, and the level that it was cast at.
    fn spell_of(&self, condition: &Condition) -> Option<(String, u8)> {
        let spell = condition.origin.as_ref()?;
        let own = book::spell(spell)?.activity().level?;
        Some((spell.clone(), condition.slot.unwrap_or(own)))
    }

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
