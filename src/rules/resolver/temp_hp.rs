//! Temporary HP, and which condition takes them along when it ends.

use super::frame::Frame;
use super::{Happening, Resolver};
use crate::rules::creature::Condition;
use crate::rules::model::{Barred, Step};

/// A test can ask for temporary HP, and a step can end them, as if they were a condition of this kind.
pub(super) const TEMP_HP: &str = "temp hp";

fn ends_temp_hp(condition: &Condition) -> bool {
    let ends_them = |step: &Step| matches!(step, Step::End(kind, _) if kind == TEMP_HP);
    let mut triggers = condition.rules.iter().flat_map(|own| &own.triggers);
    triggers.any(|it| Step::any(&it.steps, &ends_them))
}

impl Resolver<'_> {
    pub(super) fn give_temp_hp(&mut self, frame: &Frame, at: usize, amount: f64) {
        if let Some(cause) = self.judge().barring(frame, at, None, Barred::TempHp) {
            return self.tell(at, Happening::Prevented(cause));
        }
        let creature = &mut self.scene.creatures[at].creature;
        let had = creature.vitals.temp();
        creature.vitals.offer_temp(amount);
        if amount > had {
            let of_use = frame.used.map(|used| used.activity.origin());
            let origin = of_use.or(frame.condition.and_then(|(_, it)| it.origin.as_deref()));
            for condition in creature.conditions.0.values_mut().filter(|it| ends_temp_hp(it)) {
                condition.spares_temp_hp =
                    condition.origin.as_deref() != origin || condition.source != frame.source;
            }
        }
        self.tell(at, Happening::TempHp { had });
    }

    /// For a condition that is about to be given under this key. The temporary HP are its own if the
    /// same deed has just given them, or if they were those of the one that it replaces.
    pub(super) fn would_spare_temp_hp(&self, at: usize, key: &str, given: &Condition) -> bool {
        if !ends_temp_hp(given) {
            return false;
        }
        let bearer = &self.scene.creatures[at];
        let temp = bearer.creature.vitals.temp();
        let are_new = self.outcome.events.iter().any(|it| {
            it.deed == self.deed
                && it.creature == bearer.id
                && matches!(it.what, Happening::TempHp { had } if had < temp)
        });
        !are_new && bearer.creature.conditions.0.get(key).is_none_or(|it| it.spares_temp_hp)
    }

    pub(super) fn end_temp_hp(&mut self, frame: &Frame) {
        if frame.condition.is_none_or(|(_, it)| !it.spares_temp_hp) {
            self.scene.creatures[frame.recipient].creature.vitals.clear_temp();
        }
    }
}
