//! Who may pass the turn, or take that back.

use super::roster;
use crate::framework::{Args, CommandResult, Context, Stop, refuse};
use crate::i18n::msg;
use crate::ids::RequestId;
use crate::records;
use crate::reply::{Line, Reply};
use crate::rules::fight::Fight;
use crate::table::controls::{Back, Next};
use crate::table::play::turns;
use crate::table::state::{access, fights};

pub fn next(cx: &mut Context, _: &Args) -> CommandResult {
    let mut fight = cx.need_fight()?;
    if fight.acting().all(|it| it.player() != Some(cx.me())) && !access::runs(cx, &fight)? {
        return refuse(msg!("denied-next"));
    }
    Ok(turns::pass(cx, &mut fight, None)?.into())
}

pub fn press_next(cx: &mut Context, Next { fight, step }: Next) -> CommandResult {
    check_step(cx, fight, step)?;
    next(cx, &Args::NONE)
}

pub fn goto(cx: &mut Context, args: &Args) -> CommandResult {
    let mut fight = access::own_fight(cx)?;
    let named = roster::named(cx, args, &fight)?;
    if named.iter().any(|it| it.place() != named[0].place()) {
        return refuse(msg!("who-only-one", option = "who"));
    }
    let turn = turns::pass(cx, &mut fight, named.first())?;
    // Everyone sees the options of a public reply.
    let private = Reply::private(msg!("combat-hidden-turn"));
    Ok(if named[0].is_hidden { private.then(Reply { then: None, ..turn }, None) } else { turn }
        .into())
}

/// For whoever runs the fight, or passed that turn.
pub fn back(cx: &mut Context, _: &Args) -> CommandResult {
    let fight = cx.need_fight()?;
    let place = cx.here()?;
    let passed = fight.last_passed().map(|it| it.change);
    let is_own = cx.store.read(&records::undo_stack(place.scope, cx.me()), |stack| {
        stack.changes.iter().any(|step| Some(step.id) == passed)
    })?;
    if !is_own && !access::runs(cx, &fight)? {
        return refuse(msg!("denied-back"));
    }
    Ok(turns::back(cx, place, fight)?.into())
}

pub fn press_back(cx: &mut Context, Back { fight, step }: Back) -> CommandResult {
    check_step(cx, fight, step)?;
    back(cx, &Args::NONE)
}

/// A button that was shown for another turn, as in a double tap, only shows the present one.
pub fn check_step(cx: &mut Context, fight: RequestId, step: u64) -> Result<Fight, Stop> {
    let fight = fights::of_button(cx, fight)?;
    if step == fight.step() {
        return Ok(fight);
    }
    let turn = turns::announce(cx, &fight)?.line(Line::aside(msg!("hint-turn-moved")));
    Err(Reply { pings: Vec::new(), ..turn }.into())
}
