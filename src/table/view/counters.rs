//! What a creature has left of its counters.

use crate::i18n::{Text, msg};
use crate::rules::character::{Counter, CounterKind};
use crate::rules::creature::Creature;
use crate::rules::sheet::Sheet;
use crate::table::display::unslashed;

/// More than these are hard to count at a glance.
const MAX_DOTS: u32 = 6;

/// `Rage ●●○`, or `Lay on Hands 12 of 25`.
pub fn state(counter: &Counter, creature: &Creature) -> Text {
    name(counter).then(" ").then(amount(counter, creature))
}

pub fn name(counter: &Counter) -> Text {
    match &counter.kind {
        CounterKind::Named(name) => unslashed(name).into(),
        other => other.name(),
    }
}

pub fn amount(counter: &Counter, creature: &Creature) -> Text {
    let left = creature.left(counter);
    if counter.max > MAX_DOTS {
        return msg!("counter-left", left = left, most = counter.max).into();
    }
    ("●".repeat(left as usize) + &"○".repeat((counter.max - left) as usize)).into()
}

/// The counters of which more or less is left than before.
pub fn changed(sheet: &Sheet, before: &Creature, now: &Creature) -> Text {
    let changed = sheet.counters().into_iter().filter(|it| before.left(it) != now.left(it));
    Text::join(changed.map(|counter| state(&counter, now)), " · ")
}
