//! What a creature has left of its counters, and what a rest gives back.

use crate::health::Creature;
use crate::i18n::{Text, fold, msg};
use crate::rules::character::{Counter, CounterKind, Reset};
use crate::rules::sheet::Sheet;
use crate::table::display::unslashed;

/// More than these are hard to count at a glance.
const MAX_DOTS: u32 = 6;

pub fn left(counter: &Counter, creature: &Creature) -> u32 {
    counter.max.saturating_sub(creature.spent(&counter.key))
}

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
    let left = left(counter, creature);
    if counter.max > MAX_DOTS {
        return msg!("counter-left", left = left, most = counter.max).into();
    }
    ("●".repeat(left as usize) + &"○".repeat((counter.max - left) as usize)).into()
}

/// The counters of which more or less is left than before.
pub fn changed(sheet: &Sheet, before: &Creature, now: &Creature) -> Text {
    let changed = sheet.counters().into_iter().filter(|it| left(it, before) != left(it, now));
    Text::join(changed.map(|counter| state(&counter, now)), " · ")
}

/// Gives back what a short rest does, and lists the counters that gained.
pub fn short_rest(sheet: &Sheet, creature: &mut Creature) -> Text {
    let before = creature.clone();
    for counter in sheet.counters() {
        let spent = counter.max - left(&counter, creature);
        creature.set_spent(&counter.key, spent.saturating_sub(counter.short_rest));
    }
    for action in sheet.actions.iter().filter(|it| it.per_rest || it.recharge.is_some()) {
        creature.set_spent(&fold(&action.name), 0);
    }
    changed(sheet, &before, creature)
}

/// Gives back everything but the counters that never reset, and lists those that gained.
pub fn long_rest(sheet: &Sheet, creature: &mut Creature) -> Text {
    let before = creature.clone();
    let counters = sheet.counters();
    creature
        .spent
        .retain(|key, _| counters.iter().any(|it| it.key == *key && it.reset == Reset::Never));
    changed(sheet, &before, creature)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::action::Action;

    #[test]
    fn a_short_rest_recharges_actions_and_only_a_long_one_gives_back_daily_uses() {
        let named = |name: &str| Action { name: name.to_owned(), ..Action::default() };
        let actions = vec![
            Action { recharge: Some(5), ..named("Breath") },
            Action { per_rest: true, ..named("Roar") },
            Action { per_day: Some(1), ..named("Wail") },
        ];
        let sheet = Sheet { actions, ..Sheet::default() };
        let mut creature = Creature::default();
        ["breath", "roar", "wail"].iter().for_each(|key| creature.set_spent(key, 1));
        short_rest(&sheet, &mut creature);
        assert_eq!(creature.spent.keys().collect::<Vec<_>>(), ["wail"]);
        long_rest(&sheet, &mut creature);
        assert!(creature.spent.is_empty());
    }
}
