//! The buttons that open a creature's panel, and those on it.

use super::turns::check_step;
use crate::framework::{CommandResult, Context, Stop, refuse};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::ChangeKind;
use crate::reply::Reply;
use crate::rules::creature::{Condition, IN_LAIR};
use crate::rules::resolver::Edit;
use crate::table::controls::{Act, ActFor, SetLair, ShowStatBlock};
use crate::table::play::panel;
use crate::table::state::change::Change;
use crate::table::state::{access, fights};
use crate::table::view::statblock;

/// On a player's turn, a GM gets the monsters.
pub fn act(cx: &mut Context, Act { fight, step }: Act) -> CommandResult {
    let fight = check_step(cx, fight, step)?;
    let player = fight.acting_for(cx.me()).next().and_then(|it| it.player());
    let is_anothers = player.is_some_and(|it| it != cx.me());
    if is_anothers && access::runs(cx, &fight)? && !panel::monsters(cx, &fight)?.is_empty() {
        return Ok(panel::of_fight(cx, &fight)?.into());
    }
    if !panel::runs_turn(cx, &fight)? {
        return refuse(msg!("denied-act"));
    }
    Ok(panel::of_turn(cx, &fight)?.into())
}

pub fn act_for(cx: &mut Context, ActFor { fight }: ActFor) -> CommandResult {
    let fight = fights::of_button(cx, fight)?;
    if !access::runs(cx, &fight)? {
        return refuse(msg!("denied-act"));
    }
    Ok(panel::of_fight(cx, &fight)?.step().into())
}

pub fn stat_block(cx: &mut Context, ShowStatBlock { creature }: ShowStatBlock) -> CommandResult {
    check_runs(cx, creature)?;
    Ok(Reply::default().lines(statblock::lines(cx.profile(creature)?.sheet())).into())
}

pub fn lair(cx: &mut Context, SetLair { creature, is_inside }: SetLair) -> CommandResult {
    check_runs(cx, creature)?;
    let edit = if is_inside {
        Edit::Give(Box::new(Condition::named(IN_LAIR)))
    } else {
        Edit::Remove(IN_LAIR.to_owned())
    };
    let mut change = Change::new(cx, ChangeKind::Counter);
    change.apply(cx, creature, edit)?;
    change.finish(cx)?;
    Ok(panel::of_group(cx, &[creature])?.step().into())
}

/// Refuses unless the creature is in the fight and the caller runs it.
fn check_runs(cx: &mut Context, creature: CreatureId) -> Result<(), Stop> {
    if cx.combatant(creature)?.is_none() || !access::controls(cx, creature)? {
        return refuse(msg!("denied-act"));
    }
    Ok(())
}
