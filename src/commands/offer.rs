//! The buttons and menus that run a command. The command itself checks who may do what.

use super::FEATURES;
use crate::framework::{
    Call, CommandResult, Context, Control, Feature, Field, Fields, On, Response,
};
use crate::i18n::msg;
use crate::ids::RequestId;
use crate::records::{self, Press, PressKind};
use crate::reply::Line;
use crate::rules::resolver::Deed;
use crate::table::controls::{Fill, FillMembers, Guard, Offer, Pick, Repeat};
use crate::table::display;
use crate::table::state::{fights, press_once, purses, undo};

pub const FEATURE: Feature = Feature {
    commands: &[],
    controls: &[
        &On(|cx, Offer { guard, call }| run(cx, guard, &call)),
        &On(|cx, Fill { guard, option, call, .. }| {
            fill(cx, guard, &option, &call, |value| value.to_owned())
        }),
        &On(|cx, FillMembers { guard, option, call }| {
            fill(cx, guard, &option, &call, |id| format!("<@{id}>"))
        }),
        &On(repeat),
        &On(|cx, Pick { guard, .. }| {
            let call = cx.picked().first().and_then(|value| Call::read(value));
            run(cx, guard, &call.ok_or_else(|| msg!("outdated-button"))?)
        }),
    ],
};

/// Asks for new targets once the old ones are down.
fn repeat(cx: &mut Context, Repeat { resolution }: Repeat) -> CommandResult {
    let record =
        cx.store.get(&records::resolution::resolution(cx.scope(), RequestId(resolution.0)))?;
    let offer = record.repeat.as_deref().and_then(|id| Offer::read(Fields::of(id)?.1));
    let Offer { guard, mut call } = offer.ok_or_else(|| msg!("resolution-gone"))?;
    let targets = record.deeds.iter().filter_map(Deed::as_use).flat_map(|used| &used.targets);
    for &target in targets {
        if target.is_monster() && cx.is_down(target)? {
            call = call.without("who");
        }
    }
    run(cx, guard, &call)
}

fn fill(
    cx: &mut Context,
    guard: Guard,
    option: &str,
    call: &Call,
    write: fn(&str) -> String,
) -> CommandResult {
    let given = call.get(option).filter(|text| !text.is_empty()).map(str::to_owned);
    let all: Vec<_> =
        given.into_iter().chain(cx.picked().iter().map(|value| write(value))).collect();
    run(cx, guard, &call.clone().with(option, all.join(", ")))
}

fn run(cx: &mut Context, guard: Guard, call: &Call) -> CommandResult {
    let mut replaced = None;
    match guard {
        Guard::Always => {}
        Guard::Once(roll) => press_once(cx, Press { roll, kind: PressKind::Offer })?,
        Guard::Fight(fight) => {
            fights::of_button(cx, fight)?;
        }
        Guard::Replacing(id) => {
            let step = undo::take_step(cx, cx.me(), id)?.ok_or_else(|| msg!("offer-gone"))?;
            purses::undo(cx, &step)?;
            undo::undo(cx, id, &step.creatures())?;
            replaced =
                Some(Line::aside(msg!("offer-replaces", change = display::title(step.kind))));
        }
    }
    Ok(match call.run(&FEATURES, cx)? {
        Response::Reply(reply) => reply.lines(replaced).into(),
        other => other,
    })
}
