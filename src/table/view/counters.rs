//! What a creature has left of its counters.

use crate::i18n::{Message, Text, fold, msg};
use crate::ids::RequestId;
use crate::rules::action::Timing;
use crate::rules::character::{Counter, CounterKind};
use crate::rules::creature::Creature;
use crate::rules::model::{Activity, Limit, Written};
use crate::rules::profile::{LEGENDARY_ACTIONS, Profile};
use crate::rules::sheet::Sheet;
use crate::table::display;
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
    dots(creature.left(counter), counter.max)
}

/// `●●○`, or `12 of 25`.
pub fn dots(left: u32, most: u32) -> Text {
    if most > MAX_DOTS {
        return msg!("counter-left", left = left, most = most).into();
    }
    ("●".repeat(left as usize) + &"○".repeat(most.saturating_sub(left) as usize)).into()
}

/// Why a character cannot pay for an activity: too little is left, or nothing is.
pub fn lack(profile: &Profile, creature: &Creature, activity: &Activity) -> Message {
    let name = display::action(&activity.name);
    for cost in &activity.costs {
        let left = profile.left(creature, &cost.counter);
        if (1..cost.amount).contains(&left) {
            return msg!("counter-falls-short", name = name, cost = cost.amount, left = left);
        }
    }
    msg!("attack-spent", name = name)
}

/// `bonus action`
pub fn timing(timing: Timing) -> Message {
    match timing {
        Timing::Trait => msg!("taken-free"),
        Timing::Action => msg!("taken-action"),
        Timing::Bonus => msg!("taken-bonus"),
        Timing::Reaction => msg!("taken-reaction"),
        Timing::Legendary => msg!("taken-legendary"),
    }
}

/// `used: action, bonus action`. `turn` is the change that began the turn.
pub fn taken(creature: &Creature, turn: RequestId) -> Option<Message> {
    let all = [Timing::Action, Timing::Bonus, Timing::Reaction].into_iter();
    let list = Text::join(all.filter(|it| creature.has_taken(*it, turn)).map(timing), ", ");
    (!list.is_empty()).then(|| msg!("turn-used", list = list))
}

/// All that a creature can run out of in a fight, as it stands.
pub fn to_spend(profile: &Profile, creature: &Creature) -> Text {
    let mut all = Vec::new();
    if let Some(most) = profile.legendary_uses(creature) {
        let left = dots(profile.left(creature, LEGENDARY_ACTIONS), most);
        all.push(Text::from(msg!("statblock-legendary")).then(" ").then(left));
    }
    let mut counters = profile.counters();
    counters.retain(|it| !matches!(it.kind, CounterKind::HitDie(_)));
    all.extend(counters.iter().map(|counter| state(counter, creature)));

    let lasts =
        |it: &&Written<Activity>| !matches!(it.limit, Some(Limit::PerRound(_) | Limit::PerTurn(_)));
    let limited = profile.activities().iter().filter(lasts).filter(|it| !it.has_tag("uncounted"));
    let limited = limited.filter_map(|it| Some((&it.name, it.uses(creature)?)));
    let daily = profile.traits.spells_per_day.iter().map(|(name, &most)| (name, most.into()));
    let mut keys: Vec<_> = counters.into_iter().map(|it| it.key).collect();
    for (name, most) in limited.chain(daily) {
        let key = profile.own_key(&fold(name)).to_owned();
        if !keys.contains(&key) {
            let left = dots(most.saturating_sub(creature.spent(&key)), most);
            all.push(display::action(&unslashed(name)).then(" ").then(left));
            keys.push(key);
        }
    }
    Text::join(all, " · ")
}

/// What is left of the counter with this key, or of the uses that an action of this name has until
/// a rest.
pub fn under(key: &str, profile: &Profile, creature: &Creature) -> Option<Text> {
    if let Some(counter) = profile.counters().into_iter().find(|it| it.key == key) {
        return Some(state(&counter, creature));
    }
    let own =
        profile.activities().iter().find(|it| fold(&it.name) == key && !it.has_tag("uncounted"))?;
    let (Limit::PerDay(most) | Limit::PerRest(most)) = own.limit? else { return None };
    let left = dots(most.saturating_sub(creature.spent(key)), most);
    Some(display::action(&unslashed(&own.name)).then(" ").then(left))
}

/// The counters of which more or less is left than before.
pub fn changed(sheet: &Sheet, before: &Creature, now: &Creature) -> Text {
    let changed = sheet.counters().into_iter().filter(|it| before.left(it) != now.left(it));
    Text::join(changed.map(|counter| state(&counter, now)), " · ")
}
