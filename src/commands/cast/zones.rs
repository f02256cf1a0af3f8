//! The press that says who is in a zone.

use crate::framework::{CommandResult, Context, refuse};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::rules::action::Timing;
use crate::rules::creature::zone_key;
use crate::rules::model::{Activity, tags};
use crate::rules::resolver::{Ready, Use};
use crate::table::controls::EnterZone;
use crate::table::display;
use crate::table::play::resolving::Resolving;
use crate::table::play::zones;
use crate::table::state::{access, fights};

/// The press is for whoever runs the zone's source, or the creatures that it strikes.
pub fn enter(cx: &mut Context, control: EnterZone) -> CommandResult {
    let EnterZone { fight, source, name, targets: mut numbers } = control;
    let fight = fights::of_button(cx, fight)?;
    numbers.extend(cx.picked().iter().filter_map(|value| value.parse::<u32>().ok()));
    let by_number = |number: u32| {
        let mut seen = fight.order().iter().filter(|it| !it.is_hidden && !it.is_marker);
        seen.find(|it| it.number == number).map(|it| it.creature)
    };
    let shown = display::action(&name);
    let over = || msg!("zone-over", name = shown.clone());
    let source = by_number(source).ok_or_else(over)?;
    let zone = zones::of(cx, source)?.into_iter().find(|it| it.activity.name == name);
    let Some(zone) = zone else {
        let is_reaction =
            cx.profile(source)?.activity(&name).is_some_and(|it| it.timing == Timing::Reaction);
        return refuse(if is_reaction { msg!("zone-no-reaction", name = shown) } else { over() });
    };

    let runs_source = access::controls(cx, source)?;
    let title = super::title(cx.label(source)?, &zone);
    let mut resolving = Resolving::new(cx, Some(kind_of(&zone)), title);
    let mut targets = Vec::new();
    for id in numbers.into_iter().filter_map(by_number) {
        let runs_target = access::controls(cx, id)?;
        if !runs_source && !runs_target {
            return refuse(msg!("zone-denied"));
        }
        if runs_target {
            resolving.record.answers.make_ready(Ready::OfSheet(id));
        }
        if !has_struck(cx, &zone.activity, id)? {
            targets.push(id);
        }
    }
    if targets.is_empty() {
        return refuse(msg!("zone-once", name = shown));
    }
    resolving.set_actor(cx, source)?;
    resolving.set_reason(Some(name));
    resolving.add(cx, Use { targets, ..zone })?;
    Ok(resolving.post(cx)?.into())
}

/// Whether a zone that strikes once in a turn has struck a creature in this one.
pub fn has_struck(cx: &mut Context, zone: &Activity, id: CreatureId) -> Result<bool, NotLoaded> {
    let struck = zone_key(&zone.name, cx.turn_began(cx.request.id)?);
    Ok(!zone.has_tag(tags::EVERY_STEP) && cx.creature(id)?.spent(&struck) > 0)
}

fn kind_of(zone: &Use) -> ChangeKind {
    if zone.activity.level.is_some() { ChangeKind::Spell } else { ChangeKind::Attack }
}
