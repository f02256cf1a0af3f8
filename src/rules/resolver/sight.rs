//! Who is likely to see whom. The table can correct each of these guesses.

use super::Participant;
use super::scene::Active;
use crate::rules::action::Sense;
use crate::rules::creature::kind_of;
use crate::rules::model::{Barred, Effect};

/// In feet: how far off another is taken to be, outside melee.
const USUAL_DISTANCE: u32 = 30;
const DARKNESS: &str = "magical darkness";

impl Participant {
    /// Whether it has blindsight or truesight that is likely to reach another.
    pub(super) fn likely_senses(&self, is_melee: bool) -> bool {
        self.reaches(Sense::Blindsight, is_melee) || self.reaches(Sense::Truesight, is_melee)
    }

    pub(super) fn likely_sees(&self, other: &Self, is_melee: bool) -> bool {
        if self.reaches(Sense::Blindsight, is_melee) {
            return true;
        }
        let has_truesight = self.reaches(Sense::Truesight, is_melee);
        let shows_it = |active: &Active| {
            let cannot_hide = Effect::Cannot(Barred::HidingFromSource);
            active.condition.is_some_and(|(_, it)| it.source == Some(self.id))
                && active.modifiers.iter().any(|it| it.effect == cannot_hide)
        };
        let is_invisible = other.has("invisible")
            && !has_truesight
            && !self.has("see invisibility")
            && other.statuses_where(shows_it).is_empty();
        let pierces_darkness = has_truesight || self.reaches(Sense::DevilsSight, is_melee);
        let blocks = |active: &Active| {
            let is_dark = active.condition.is_some_and(|(key, _)| kind_of(key) == DARKNESS);
            active.kind == "obscured" && !(is_dark && pierces_darkness)
        };
        let is_clear = [self, other].iter().all(|it| it.statuses_where(blocks).is_empty());
        is_clear && !is_invisible && !self.has("blinded")
    }

    /// By its stat block, or by a condition or a trait with the sense's name.
    fn reaches(&self, sense: Sense, is_melee: bool) -> bool {
        let name = match sense {
            Sense::Blindsight => "blindsight",
            Sense::Truesight => "truesight",
            Sense::DevilsSight => "devil's sight",
        };
        let feet = self.profile.traits.senses.get(&sense);
        feet.is_some_and(|feet| is_melee || *feet >= USUAL_DISTANCE) || self.has(name)
    }
}
