//! The level that a spell is cast at, and what that takes.

use super::reading::Named;
use super::{LEVEL, WITH};
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Text, fold, msg};
use crate::reply::{Button, Reply};
use crate::rules::book::Page;
use crate::rules::caster::{Caster, FreeCast, InEffect, Slots};
use crate::rules::model::{Activity, tags};
use crate::table::{display, offers};

pub const RITUAL: &str = "ritual";

pub enum Payment {
    Nothing,
    Slot(Slots),
    Free(FreeCast),
    Ritual,
    /// The spell is still in effect, and is only used again.
    Ongoing(InEffect),
}

/// The level at which a spell is cast, and what pays for it. `asked` is the option `level`, where 0
/// means that nothing is to be spent.
pub fn of(
    cx: &mut Context,
    caster: &Caster,
    named: &Named,
    asked: Option<u8>,
) -> Result<(u8, Payment), Stop> {
    let Some(page) = &named.spell else { return by_slot(cx, caster, named, asked.unwrap_or(0)) };
    let spell = page.activity();
    let least = spell.level.unwrap_or_default();
    if named.is_ritual {
        check_ritual(spell, asked)?;
        return Ok((least, Payment::Ritual));
    }
    let ongoing = caster.in_effect(cx)?.into_iter().find(|it| it.page.name() == spell.name);
    if let Some(ongoing) = ongoing
        && asked.is_none()
    {
        return Ok((ongoing.level, Payment::Ongoing(ongoing)));
    }
    if asked.is_some_and(|level| (1..least).contains(&level)) {
        return Err(level_too_low(cx, caster, display::action(&spell.name), least).into());
    }

    // A feature that only changes the spell does not pay for it.
    let feature = if variant(caster, named).is_some() { None } else { named.feature.as_ref() };
    let mut free = caster.free_casts(page);
    match feature {
        Some(feature) => free.retain(|it| it.feature.as_deref().map(fold) == Some(fold(feature))),
        None => free.retain(|it| it.is_usual),
    }
    let is_monster = caster.id.is_monster();
    if asked == Some(0) {
        let of_choice = named.choice.as_deref().and_then(|it| spell.level_of_choice(it));
        let level = of_choice.unwrap_or(free.first().map_or(least, |cast| cast.level));
        // A monster's action changes its spell even when nothing is spent.
        return Ok(match free.first() {
            Some(cast) if is_monster => (level, Payment::Free(cast.unpaid())),
            _ => (level, Payment::Nothing),
        });
    }
    // A cantrip has no higher level.
    let higher = if least > 0 { asked } else { None };
    let has_no_other_way = feature.is_some()
        || is_monster && caster.slots().is_empty()
        || is_only_by_feature(caster, spell, &free);
    // A character who names a level means a slot.
    if asked.is_none() || has_no_other_way || is_monster {
        if let Some(cast) = free.iter().find(|it| it.costs.is_some()) {
            return by_feature(caster, spell, cast, higher.unwrap_or(cast.level));
        }
        if let Some(spent) = free.first()
            && has_no_other_way
        {
            return Err(used_up(cx, caster, spell, spent).into());
        }
    }
    by_slot(cx, caster, named, higher.unwrap_or(least))
}

fn check_ritual(spell: &Activity, asked: Option<u8>) -> Result<(), Stop> {
    let least = spell.level.unwrap_or_default();
    if !spell.is_ritual {
        return refuse(msg!("spell-no-ritual", name = display::action(&spell.name)));
    }
    if asked.is_some_and(|level| level > least) {
        return refuse(msg!("spell-ritual-level", level = least));
    }
    Ok(())
}

/// The refusal of a level below `least`. It offers the slots that would do.
pub fn level_too_low(cx: &Context, caster: &Caster, name: Text, least: u8) -> Reply {
    let cause = msg!("spell-level-too-low", name = name, level = least);
    Reply::private(cause).buttons(caster.no_slot(cx, least).buttons)
}

/// A character's feature casts at its own level, while a GM may raise a monster's.
fn by_feature(
    caster: &Caster,
    spell: &Activity,
    cast: &FreeCast,
    level: u8,
) -> Result<(u8, Payment), Stop> {
    if !caster.id.is_monster() && level > cast.level {
        let name = display::action(cast.feature.as_deref().unwrap_or(&spell.name));
        return refuse(msg!("spell-feature-level", name = name, level = cast.level));
    }
    Ok((level, Payment::Free(cast.clone())))
}

/// The refusal that names what has run out: the spell's own uses for the day, or else its feature.
fn used_up(cx: &Context, caster: &Caster, spell: &Activity, cast: &FreeCast) -> Reply {
    let is_spell_spent = caster.daily_uses(&spell.name).is_some_and(|it| !it.is_left);
    let name = match &cast.feature {
        Some(feature) if !is_spell_spent => feature,
        _ => &spell.name,
    };
    let anyway = offers::button(cx.once(), cx.call_with(LEVEL.0.name, 0), msg!("button-anyway"));
    Reply::private(msg!("attack-spent", name = display::action(name))).buttons([anyway])
}

/// Whether the caster has the spell only through a feature that spends both a use and a slot, as
/// some invocations do. One with a second kind of slots may know it from another class.
fn is_only_by_feature(caster: &Caster, spell: &Activity, free: &[FreeCast]) -> bool {
    let slots = caster.slots();
    let [slots] = &slots[..] else { return false };
    let takes_slot = |it: &Activity| it.limit.is_some() && it.costs.contains(&slots.cost());
    let mut features = free.iter().filter_map(|it| caster.profile.activity(it.feature.as_ref()?));
    slots.left > 0 && features.any(|it| takes_slot(it)) && !caster.profile.lists(&spell.name)
}

/// The feature that was named, if it only changes the spell.
pub fn variant<'c>(caster: &'c Caster, named: &Named) -> Option<&'c Activity> {
    let feature = caster.profile.activity(named.feature.as_ref()?)?;
    feature.has_tag(tags::USUAL_COST).then_some(feature)
}

fn by_slot(cx: &Context, caster: &Caster, named: &Named, level: u8) -> Result<(u8, Payment), Stop> {
    if level == 0 || caster.id.is_monster() && caster.slots().is_empty() {
        return Ok((level, Payment::Nothing));
    }
    let Some(slots) = caster.slot_for(level) else {
        let mut refusal = caster.no_slot(cx, level);
        refusal.buttons.splice(..0, named.spell.iter().flat_map(|it| other_ways(cx, caster, it)));
        return Err(refusal.into());
    };
    Ok((slots.level, Payment::Slot(slots)))
}

/// Buttons that cast it with each feature that could, and as a ritual.
pub fn other_ways(cx: &Context, caster: &Caster, page: &Page) -> Vec<Button> {
    let offer = |with: &str, label| {
        offers::button(cx.once(), cx.call_with(WITH.0.name, with).without(LEVEL.0.name), label)
    };
    let mut buttons = Vec::new();
    for cast in caster.free_casts(page).iter().filter(|it| it.costs.is_some() && !it.is_usual) {
        buttons.extend(cast.feature.as_deref().map(|name| offer(name, display::action(name))));
    }
    if page.activity().is_ritual {
        buttons.push(offer(RITUAL, msg!("button-ritual").into()));
    }
    buttons
}
