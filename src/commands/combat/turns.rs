//! Who may pass the turn, or take that back.

use super::{Order, TURNS, roster};
use crate::framework::{Args, CommandResult, Context, Control, HOUR, Stop, refuse};
use crate::i18n::msg;
use crate::ids::RequestId;
use crate::records;
use crate::reply::{Line, Reply};
use crate::rules::fight::Fight;
use crate::table::controls::{Act, Back, Next, Nudge};
use crate::table::play::turns;
use crate::table::state::{access, fights};
use crate::table::view::{board, waits};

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
    if !named[0].is_hidden {
        return Ok(turn.into());
    }
    // Everyone sees the options of a public reply, and these name the hidden monster.
    let private = Reply::private(msg!("combat-hidden-turn"));
    Ok(private.then(Reply { then: None, ..turn }, None).into())
}

/// The new order holds from the next turn on.
pub fn set_order(cx: &mut Context, args: &Args) -> CommandResult {
    let mut fight = access::own_fight(cx)?;
    fight.is_any_order = args.required(&TURNS) == Order::Any;
    let news =
        if fight.is_any_order { msg!("combat-any-order") } else { msg!("combat-fixed-order") };
    let undo = fights::save(cx, Some(fight))?.undo;
    Ok(Reply::public(news).buttons([undo]).buttons(cx.next_button()?).into())
}

/// Reminds all who are waited for, whoever has the turn among them.
pub fn nudge(cx: &mut Context, Nudge { fight }: Nudge) -> CommandResult {
    let fight = fights::of_button(cx, fight)?;
    let key = records::waiting(cx.here()?);
    let mut kept = cx.store.get(&key)?;
    if kept.nudged != 0 && cx.now - kept.nudged < HOUR {
        return refuse(msg!("nudge-too-soon"));
    }
    let mut reply = Reply::public(msg!("nudge-title", name = cx.request.actor.name.clone()));
    if fight.current().is_some() {
        reply = reply.line(board::heading(cx, &fight)?);
    }
    let waits = waits::of_fight(cx, &fight)?;
    reply.pings = waits.pings;
    reply.pings.extend(fight.acting().filter_map(|it| board::runner(&fight, it)));
    if reply.pings.iter().all(|user| *user == cx.me()) {
        return refuse(msg!("nudge-nobody"));
    }
    kept.nudged = cx.now;
    cx.store.put(&key, kept)?;
    reply = reply.lines(waits.lines).buttons(waits.buttons);
    if fight.current().is_some() {
        reply.buttons.push(Act { fight: fight.id, step: fight.step() }.button());
    }
    Ok(reply.into())
}

/// Only whoever runs the fight, or passed the last turn, may go back.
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
    // Another's Next must not outdate the buttons of a player who shares the turn.
    let is_acting = fight.acting().any(|it| it.player() == Some(cx.me()));
    if step == fight.step() || fight.is_same_turn(step) && is_acting && !access::runs(cx, &fight)? {
        return Ok(fight);
    }
    let turn = turns::announce(cx, &fight)?.line(Line::aside(msg!("hint-turn-moved")));
    Err(Reply { pings: Vec::new(), ..turn }.into())
}
