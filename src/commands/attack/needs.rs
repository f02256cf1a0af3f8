//! An action is not spent on a target that it cannot be used on.

use super::reading::Plan;
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::reply::Line;
use crate::rules::model::{Activity, tags};
use crate::rules::resolver::{is_ruled_out, shelter};
use crate::table::display;
use crate::table::play::actions;
use crate::table::view::{card, status};

/// Refuses, before anything is spent, what a character would use on characters to no effect. Of a
/// monster that would tell too much.
pub fn of_character(
    cx: &mut Context,
    actor: CreatureId,
    activity: &Activity,
    targets: &[CreatureId],
) -> Result<(), Stop> {
    let Some(needs) = &activity.needs else { return Ok(()) };
    // What only makes attacks asks nothing of their targets.
    let is_about_user = activity.is_on_self() || !activity.makes.is_empty();
    let targets = if is_about_user { &[actor] } else { targets };
    let named = [&[actor], targets].concat();
    if targets.is_empty() || activity.answers.is_some() || named.iter().any(|id| id.is_monster()) {
        return Ok(());
    }
    let scene = cx.scene(&named, cx.request.id)?;
    if targets.iter().any(|&target| !is_ruled_out(&scene, actor, activity, target)) {
        return Ok(());
    }
    refuse(msg!("act-needs", name = display::action(&activity.name), need = card::need(needs)))
}

/// Refuses what its user cannot do in the form that it has taken.
pub fn of_form(cx: &mut Context, actor: CreatureId, plan: &Plan) -> Result<(), Stop> {
    let user = cx.participant(actor)?;
    let parts = plan.uses.iter().map(|it| &it.own);
    for activity in std::iter::once(&plan.named.activity).chain(parts) {
        if let Some(form) = user.wrong_form(activity) {
            let name = display::action(&activity.name);
            let reason = msg!("act-wrong-form", name = name, form = display::action(form));
            return Err(actions::anyway(cx, reason)?.into());
        }
    }
    Ok(())
}

/// Refuses it if all its targets fail its `needs` or cannot be targeted. `is_forced` waives that
/// instead, as for a victim who is willing. An area is used whoever is in it, and a Multiattack goes
/// on with its other parts.
pub fn of_foe(
    cx: &mut Context,
    actor: CreatureId,
    plan: &mut Plan,
    targets: &[CreatureId],
    is_forced: bool,
) -> Result<(), Stop> {
    let mut aimed = plan.uses.iter_mut().filter(|it| it.activity.affects_targets());
    let (Some(only), None) = (aimed.next(), aimed.next()) else { return Ok(()) };
    let activity = &only.activity;
    if targets.is_empty() || activity.area.is_some() || !cx.is_foe(actor)? {
        return Ok(());
    }
    let scene = cx.scene(&[&[actor], targets].concat(), cx.request.id)?;
    let obstacle = |&target: &CreatureId| match shelter(&scene, actor, activity, target) {
        Some(cause) => Some(status::cause(&cause)),
        None if is_ruled_out(&scene, actor, activity, target) => {
            activity.needs.as_ref().map(card::need)
        }
        None => None,
    };
    let Some(mut obstacles) = targets.iter().map(obstacle).collect::<Option<Vec<_>>>() else {
        return Ok(());
    };
    if is_forced {
        let mut waived = Activity { needs: None, ..Activity::clone(activity) };
        waived.tags.push(tags::ANY_TARGET.to_owned());
        only.activity = waived.into();
        return Ok(());
    }
    obstacles.dedup();
    let names = targets.iter().map(|&id| cx.label(id)).collect::<Result<Vec<_>, _>>()?;
    let name = display::action(&activity.name);
    let reason = msg!("act-unfit", name = name, targets = Text::join(names, ", "));
    Err(actions::anyway(cx, reason)?.lines(obstacles.into_iter().map(Line::aside)).into())
}
