//! What the rules forbid is refused before anything is spent.

use super::plan::Plan;
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::reply::Line;
use crate::rules::action::Timing;
use crate::rules::model::{Activity, Barred, tags};
use crate::rules::resolver::{Hindrance, Usable, attacks_per_action, is_ruled_out, shelter};
use crate::table::display;
use crate::table::input::choice;
use crate::table::play::actions;
use crate::table::state::characters::Target;
use crate::table::view::{card, status};

/// Makes every check, and returns a line for each of the actors that it leaves out. `is_forced` is
/// the option `anyway`.
pub fn all(
    cx: &mut Context,
    actors: &mut Vec<Target>,
    plan: &mut Plan,
    targets: &[CreatureId],
    is_forced: bool,
) -> Result<Vec<Line>, Stop> {
    let first = actors[0].id;
    needs_of_character(cx, first, &plan.named.activity, targets)?;
    let mut notes = Vec::new();
    if !is_forced {
        form(cx, first, plan)?;
        limits(cx, plan, targets)?;
        notes = leave_out_the_unable(cx, actors, plan, targets)?;
        for actor in actors.iter() {
            one_attack(cx, actor.id, plan, targets)?;
        }
    }
    if let [only] = &actors[..] {
        needs_of_foe(cx, only.id, plan, targets, is_forced)?;
    }
    Ok(notes)
}

/// Refuses what a character would use on characters to no effect. Monsters are not checked, since a
/// refusal would give away their secrets.
fn needs_of_character(
    cx: &mut Context,
    actor: CreatureId,
    activity: &Activity,
    targets: &[CreatureId],
) -> Result<(), Stop> {
    let Some(needs) = &activity.needs else { return Ok(()) };
    // What a Multiattack needs is about its user, and not about the targets of its attacks.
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
fn form(cx: &mut Context, actor: CreatureId, plan: &Plan) -> Result<(), Stop> {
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

/// Refuses a foe's action if every target fails its `needs` or cannot be targeted. With `is_forced`
/// it waives that instead, as for a willing victim. An area and a Multiattack with other parts are
/// never refused.
fn needs_of_foe(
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

/// Refuses too many targets, and a form or a summon that is too strong.
fn limits(cx: &mut Context, plan: &Plan, targets: &[CreatureId]) -> Result<(), Stop> {
    let Usable { activity, choice: picked, .. } = &plan.named;
    let name = display::action(&activity.name);
    let is_spread = activity.first_attack().is_some() || plan.uses.len() > 1;
    if let Some(most) = activity.most_targets()
        && targets.len() > most as usize
        && !is_spread
    {
        return Err(actions::anyway(cx, msg!("act-too-many", name = name, most = most))?.into());
    }
    let edition = cx.edition()?;
    if picked.as_ref().is_some_and(|picked| !choice::is_allowed(edition, activity, picked)) {
        let reason = if activity.has_tag("no swimmers") {
            msg!("act-too-strong-or-swimming")
        } else if activity.has_tag("no fliers") {
            msg!("act-too-strong-or-flying")
        } else {
            msg!("act-too-strong")
        };
        let reason = reason.with("name", name).with("most", activity.challenge.clone());
        return Err(actions::anyway(cx, reason)?.into());
    }
    Ok(())
}

/// Refuses a second attack to one who makes only one with its action.
fn one_attack(
    cx: &mut Context,
    actor: CreatureId,
    plan: &Plan,
    targets: &[CreatureId],
) -> Result<(), Stop> {
    let attack = &plan.named.activity;
    let creature = cx.creature(actor)?;
    if creature.conditions.is_empty()
        || attack.timing != Timing::Action
        || attack.first_attack().is_none()
        || attack.is_follow_up()
    {
        return Ok(());
    }
    let has_acted = creature.has_taken(Timing::Action, cx.turn_began(cx.request.id)?);
    if (has_acted || plan.uses.len() > 1 || targets.len() > 1)
        && let Err(cause) = attacks_per_action(&cx.scene(&[actor], cx.request.id)?, actor, attack)
    {
        let reason =
            actions::explain(cx, actor, &Hindrance::Cannot(Barred::AttackingTwice, cause))?;
        return Err(actions::anyway(cx, reason)?.into());
    }
    Ok(())
}

/// Removes the actors who cannot act and were only named by a word such as `goblins`, and returns a
/// line for each. The command is refused if one who was named outright cannot act, or if nobody is
/// left.
fn leave_out_the_unable(
    cx: &mut Context,
    actors: &mut Vec<Target>,
    plan: &Plan,
    targets: &[CreatureId],
) -> Result<Vec<Line>, Stop> {
    let named = &plan.named.activity;
    let activity = if named.makes.is_empty() { &plan.uses[0].activity } else { named };
    let mut able = Vec::new();
    let mut notes = Vec::new();
    for actor in actors.iter() {
        match actions::inability(cx, actor.id, activity, targets)? {
            None => able.push(actor.clone()),
            Some(reason) if actor.is_implied => notes.push(Line::aside(reason)),
            Some(_) => actions::check_able(cx, actor.id, activity, targets)?,
        }
    }
    if able.is_empty() {
        actions::check_able(cx, actors[0].id, activity, targets)?;
    }
    *actors = able;
    Ok(notes)
}
