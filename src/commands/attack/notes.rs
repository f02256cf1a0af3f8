//! The lines that remind a GM of what a monster's stat block says.

use super::plan::AND;
use crate::framework::{Context, Stop};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::Line;
use crate::rules::action::{Rider, When};
use crate::rules::model::Activity;
use crate::rules::resolver::Deed;
use crate::table::display;
use crate::table::state::scene::Run;
use crate::table::view::statblock;

/// Out of its turn, a monster's action may have been meant as the legendary one of the same name.
pub fn legendary_namesake(
    cx: &mut Context,
    actor: CreatureId,
    named: &Activity,
) -> Result<Option<Line>, Stop> {
    let name = format!("Legendary {}", named.name);
    if cx.profile(actor)?.activity(&name).is_none() {
        return Ok(None);
    }
    let turn = cx.scene(&[actor], cx.request.id)?.turn;
    if turn.is_none_or(|whose| whose.contains(&actor)) {
        return Ok(None);
    }
    Ok(Some(Line::aside(msg!("act-not-legendary", name = display::action(&name)))))
}

/// What follows a hit or a failed save, for the GM of a monster whose action has no written rules.
pub fn riders_to_apply(
    cx: &mut Context,
    deeds: &[Deed],
    run: &Run,
) -> Result<Vec<Line>, NotLoaded> {
    let mut lines = Vec::new();
    for (at, deed) in deeds.iter().enumerate() {
        let Some(used) = deed.as_use() else { continue };
        let Some(actor) = used.actor.filter(|actor| actor.is_monster()) else { continue };
        let profile = cx.profile(actor)?;
        let name = used.activity.name.split(AND).next().unwrap_or_default();
        let Some(action) = profile.actions.iter().find(|it| it.name == name) else { continue };
        if profile.entry(name).is_some() || has_missed(run, at) {
            continue;
        }
        let mut action = action.clone();
        // The resolver adds what advantage brings.
        action.riders.retain(|it| !matches!(it, Rider::Extra { when: When::Advantage, .. }));
        let mut riders = statblock::riders(&action);
        if action.partial {
            riders.push_after(" · ", msg!("attack-partial"));
        }
        if riders.is_empty() {
            continue;
        }
        let line = Line::from(msg!("attack-riders", riders = riders));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    Ok(lines)
}

fn has_missed(run: &Run, deed: usize) -> bool {
    let mut rolls = run.outcome.rolls();
    rolls.any(|(event, roll)| event.deed == deed && roll.success == Some(false) && !roll.is_save())
}
