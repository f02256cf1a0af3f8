//! Brings a creature of stored format 2 up to date.

use std::collections::BTreeMap;

use super::{CONCENTRATING, Condition, Conditions, Creature, EXHAUSTION};

/// What format 2 wrote into conditions whose rules the book now has in full.
const OUTDATED_EFFECTS: [(&str, &str); 9] = [
    ("frightened", "attack remind, check remind"),
    ("grappled", "attack remind"),
    ("guiding bolt", "attacked remind"),
    ("invisible", "attack remind, attacked remind"),
    ("mocked", "attack remind"),
    ("paralyzed", "attacked adv, attacked remind, str save fail, dex save fail"),
    ("petrified", "attacked adv, str save fail, dex save fail, resist all"),
    ("prone", "attack dis, attacked remind"),
    ("unconscious", "attacked adv, attacked remind, str save fail, dex save fail"),
];

impl From<BTreeMap<String, Condition>> for Conditions {
    fn from(mut stored: BTreeMap<String, Condition>) -> Self {
        for (key, outdated) in OUTDATED_EFFECTS {
            if let Some(condition) = stored.get_mut(key) {
                condition.effect.take_if(|effect| effect.to_string() == outdated);
            }
        }
        // Its one `detail` held `2` for a level of exhaustion, and `Moonbeam 3` for a spell.
        if let Some(exhaustion) = stored.get_mut(EXHAUSTION)
            && let Some(level) = exhaustion.origin.as_ref().and_then(|it| it.parse().ok())
        {
            exhaustion.level = Some(level);
            exhaustion.origin = None;
        }
        if let Some(held) = stored.get_mut(CONCENTRATING)
            && held.source.is_none()
            && let Some((spell, level)) = held.origin.as_ref().and_then(|it| it.rsplit_once(' '))
            && let Ok(level) = level.parse()
        {
            held.origin = Some(spell.to_owned());
            held.level = Some(level);
        }
        Self(stored)
    }
}

impl Creature {
    /// Format 2 noted a stopped regeneration among a monster's counters.
    pub fn upgrade_regeneration(&mut self) {
        const STOPPED: &str = "regeneration stopped";
        if self.spent.remove("regeneration").is_some() {
            let stopped = Condition { rounds: Some(1), ..Condition::named(STOPPED) };
            self.conditions.0.insert(STOPPED.to_owned(), stopped);
        }
    }
}
