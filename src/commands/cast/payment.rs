//! The level that a spell is cast at, and what that takes.

use super::reading::Named;
use super::{LEVEL, WITH};
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{fold, msg};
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

/// `asked` is the option `level`.
pub fn of(
    cx: &mut Context,
    caster: &Caster,
    named: &Named,
    asked: Option<u8>,
) -> Result<(u8, Payment), Stop> {
    let Some(page) = &named.spell else { return by_slot(cx, caster, named, asked.unwrap_or(0)) };
    let spell = page.activity();
    let least = spell.level.unwrap_or_default();
    let name = display::action(&spell.name);
    if named.is_ritual {
        return match asked {
            _ if !spell.is_ritual => refuse(msg!("spell-no-ritual", name = name)),
            Some(level) if level > least => refuse(msg!("spell-ritual-level", level = least)),
            _ => Ok((least, Payment::Ritual)),
        };
    }
    let ongoing = caster.in_effect(cx)?.into_iter().find(|it| it.page.name() == spell.name);
    if let Some(ongoing) = ongoing
        && asked.is_none()
    {
        return Ok((ongoing.level, Payment::Ongoing(ongoing)));
    }
    if asked.is_some_and(|level| (1..least).contains(&level)) {
        let cause = msg!("spell-level-too-low", name = name, level = least);
        return Err(Reply::private(cause).buttons(caster.no_slot(cx, least).buttons).into());
    }

    let mut free = caster.free_casts(page);
    let changes_only = variant(caster, named).is_some();
    let feature = if changes_only { None } else { named.feature.as_ref() };
    match feature {
        Some(feature) => free.retain(|it| it.feature.as_deref().map(fold) == Some(fold(feature))),
        None => free.retain(|it| it.is_usual),
    }
    let level_of = |cast: Option<&FreeCast>| match asked {
        Some(level @ 1..) if least > 0 => level,
        _ => cast.map_or(least, |cast| cast.level),
    };
    if asked == Some(0) {
        let of_choice = named.choice.as_deref().and_then(|it| spell.level_of_choice(it));
        // A monster's action changes its spell even when nothing is spent.
        let unpaid = if caster.id.is_monster() { free.first().map(FreeCast::unpaid) } else { None };
        let level = of_choice.unwrap_or(level_of(free.first()));
        return Ok((level, unpaid.map_or(Payment::Nothing, Payment::Free)));
    }
    // A character who names a level means a slot.
    let has_no_other_way = feature.is_some()
        || caster.id.is_monster() && caster.slots().is_empty()
        || is_only_by_feature(caster, spell, &free);
    if asked.is_none() || has_no_other_way || caster.id.is_monster() {
        if let Some(cast) = free.iter().find(|it| it.costs.is_some()) {
            if !caster.id.is_monster() && level_of(Some(cast)) > cast.level {
                let name = cast.feature.as_deref().map_or(name, display::action);
                return refuse(msg!("spell-feature-level", name = name, level = cast.level));
            }
            return Ok((level_of(Some(cast)), Payment::Free(cast.clone())));
        }
        if let Some(spent) = free.first()
            && has_no_other_way
        {
            let is_spell_spent = caster.daily_uses(&spell.name).is_some_and(|it| !it.is_left);
            let feature = if is_spell_spent { None } else { spent.feature.as_deref() };
            let name = feature.map_or(name, display::action);
            let call = cx.call_with(LEVEL.0.name, 0);
            let anyway = offers::button(cx.once(), call, msg!("button-anyway"));
            return Err(Reply::private(msg!("attack-spent", name = name)).buttons([anyway]).into());
        }
    }
    by_slot(cx, caster, named, level_of(None))
}

/// A feature that spends a slot as well as its own use is there because the spell is not known. One
/// with slots of another kind may know it from another class.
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

/// The running command, with each feature that could cast it, and as a ritual.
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
