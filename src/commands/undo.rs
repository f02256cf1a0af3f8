//! `/undo`, and the Undo button.

use crate::framework::{
    Command, CommandResult, Context, Control, Feature, On, Short, Stop, refuse,
};
use crate::i18n::{Text, msg};
use crate::ids::Place;
use crate::records::resolution::resolution;
use crate::records::{self, ChangeKind, Reaction, UndoStep, WayBack};
use crate::reply::{Delivery, Line, Reply};
use crate::rules::fight::Fight;
use crate::table::controls::Undo;
use crate::table::display;
use crate::table::play::resolving::Resolving;
use crate::table::play::{amendments, orders, turns};
use crate::table::state::{access, fights, purses, undo};
use crate::table::view::purses::balance;
use crate::table::view::report::{Notes, Report};
use crate::table::view::{board, counters};

pub const FEATURE: Feature = Feature { commands: &[UNDO], controls: &[&On(undo)] };

const UNDO: Command =
    Command { path: "undo", params: &[], examples: &["/undo"], run: |cx, _| undo_last(cx) };

/// If the last change was to a fight or a purse that has moved on, an older one is offered, never taken.
fn undo_last(cx: &mut Context) -> CommandResult {
    if let Some(reply) = undo_reaction(cx)? {
        return Ok(reply.into());
    }
    let steps = cx.store.get(&records::undo_stack(cx.scope(), cx.me()))?.changes;
    let author = cx.me();
    let last = steps.back().ok_or_else(|| msg!("undo-nothing"))?;
    match undo(cx, Undo { change: last.id, author }) {
        Err(Stop::Refusal(cause)) if last.channel.is_some() || !last.purses.is_empty() => {
            let is_older = |step: &&UndoStep| step.channel.is_none() && step.id != last.id;
            let older = steps.iter().rfind(is_older).map(|step| {
                let button = Undo { change: step.id, author }.button();
                button.labelled(msg!("button-undo-older", change = display::title(step.kind)))
            });
            let what = msg!("undo-last-was", change = display::title(last.kind));
            Err(Reply::private(what).lines(cause.lines).buttons(older).into())
        }
        result => result,
    }
}

/// `None` unless the caller's last step was a reaction that still stands.
fn undo_reaction(cx: &mut Context) -> Result<Option<Reply>, Stop> {
    let key = records::undo_stack(cx.scope(), cx.me());
    if cx.store.read(&key, |stack| stack.reactions.is_empty())? {
        return Ok(None);
    }
    while let Some(reaction) = cx.store.update(&key, |stack| stack.take_last_reaction())? {
        let answered = resolution(cx.scope(), reaction.resolution);
        if cx.store.read(&answered, |it| it.is_begun() && it.kind.is_none())? {
            // It was undone with what it answered.
            continue;
        }
        let start = cx.store.checkpoint();
        let cause = match take_back(cx, &reaction) {
            Err(Stop::Refusal(cause)) => cause,
            result => return result.map(Some),
        };
        cx.store.roll_back(start);
        let what = msg!("undo-last-was", change = display::action(&reaction.name));
        let further = Line::aside(msg!("undo-reaction-further"));
        return Ok(Some(Reply::private(what).lines(cause.lines).line(further)));
    }
    Ok(None)
}

fn take_back(cx: &mut Context, reaction: &Reaction) -> Result<Reply, Stop> {
    let stays = || msg!("undo-reaction-stays");
    let WayBack { amended, roll } = reaction.way_back.clone().ok_or_else(stays)?;
    let mut resolving = Resolving::load(cx, Short(reaction.resolution.0))?;
    let record = &mut resolving.record;
    if let Some(during) = record.during
        && during.channel != cx.here()?.channel
    {
        return refuse(msg!("undo-elsewhere"));
    }
    record.amended.get_mut(amended).ok_or_else(stays)?.order = Some(roll);
    let used = record.ordered_use(&record.amended[amended]);
    let user = used.and_then(|used| used.actor).ok_or_else(stays)?;
    amendments::check_in_time(cx, record, Some(user))?;
    orders::take_back(cx, record, amended);
    let run = resolving.redo(cx)?;
    resolving.finish(cx, &run, &[user])
}

fn undo(cx: &mut Context, Undo { change: id, author }: Undo) -> CommandResult {
    let step = match undo::take_step(cx, author, id)? {
        Some(step) if author == cx.me() => step,
        Some(step) => authorize(cx, step)?,
        None => {
            let step = fights::ending_step(cx, id)?.ok_or_else(|| msg!("undo-gone"))?;
            authorize(cx, step)?
        }
    };
    let name = cx.request.actor.name.clone();
    let done = Text::from(msg!("undo-done", name = name, change = display::kind(step.kind).1));
    if let Some(channel) = step.channel {
        return undo_in_fight(cx, &step, Place::new(cx.scope(), channel), done);
    }
    let moved = purses::undo(cx, &step)?;
    let restored = undo::undo(cx, id, &step.creatures())?;
    let mut balances = Vec::new();
    for (holder, goods) in &moved {
        // Undoing a character's first import deletes it.
        if !cx.purse(*holder)?.history.is_empty() {
            balances.push(balance(cx, *holder, goods)?);
        }
    }
    if step.kind == ChangeKind::Loot {
        return Ok(Reply::public(Text::from("↩️ ").then(done)).lines(balances).into());
    }
    let mut report = Report::of_change(cx, step.kind, &step.targets)?.with_icon("↩️ ");
    for (creature, was) in &restored {
        let now = cx.record(*creature)?.creature;
        let sheet = if now.spent == was.spent { None } else { cx.sheet(*creature)? };
        let numbers = sheet.map(|sheet| counters::changed(&sheet, was, &now)).into();
        report.add(cx, *creature, Some(was), Notes { numbers, ..Notes::default() })?;
    }
    let has_no_effect = restored.is_empty() && moved.is_empty();
    let nothing = has_no_effect.then(|| Line::aside(msg!("undo-no-effect")));
    report.heading = Some(done.into());
    Ok(report.finish(cx, [])?.lines(balances).lines(nothing).into())
}

fn undo_in_fight(cx: &mut Context, step: &UndoStep, place: Place, done: Text) -> CommandResult {
    if ![cx.place().channel, cx.here()?.channel].contains(&place.channel) {
        return refuse(msg!("undo-elsewhere"));
    }
    if step.kind == ChangeKind::Turn {
        let fight = cx.store.get(&records::fight(place))?;
        let fight =
            fight.filter(|fight| fight.last_passed().is_some_and(|it| it.change == step.id));
        let fight = fight.ok_or_else(|| msg!("undo-fight-moved"))?;
        if undo::has_anyone_acted(cx, &fight, step.id)? {
            return refuse(msg!("undo-fight-moved"));
        }
        return Ok(turns::back(cx, place, fight)?.into());
    }
    let was = cx.store.get(&records::fight(place))?;
    let done = Text::from("↩️ ").then(done);
    let fight = fights::restore(cx, place, step.id)?;
    let mut conditions = Report::new(Delivery::Public, "↩️ ");
    for (creature, was) in undo::undo(cx, step.id, &step.creatures())? {
        if !cx.is_hidden(creature)? {
            conditions.add(cx, creature, Some(&was), Notes::default())?;
        }
    }
    let conditions = conditions.into_reply().lines;
    let Some(fight) = fight else { return Ok(Reply::public(done).into()) };
    // Removing the one whose turn it was also passed the turn.
    if fight.last_passed().is_some_and(|it| it.change == step.id) {
        return Ok(turns::back(cx, place, fight)?.lines(conditions).line(Line::aside(done)).into());
    }
    // Nobody else knew of the hidden monsters that came or went.
    let seen = |fight: &Fight| {
        fight.order().iter().filter(|it| !it.is_hidden).cloned().collect::<Vec<_>>()
    };
    let delivery = if was.is_some_and(|was| seen(&was) == seen(&fight)) {
        Delivery::Private
    } else {
        Delivery::Public
    };
    Ok(board::board(cx, &fight, delivery)?.lines(conditions).line(Line::aside(done)).into())
}

/// Refuses a step that is not on the caller's own stack, unless they ended that fight or are the GM
/// of all that it changed.
fn authorize(cx: &mut Context, step: UndoStep) -> Result<UndoStep, Stop> {
    if let Some(channel) = step.channel {
        let ended = records::ended_fight(Place::new(cx.scope(), channel));
        let ending = cx.store.read(&ended, |it| it.ending.clone())?;
        if ending.is_some_and(|it| it.step.id == step.id && it.by == cx.me()) {
            return Ok(step);
        }
    }
    let mut may_undo = match step.channel {
        Some(_) => access::runs_here(cx)?,
        None => !step.targets.is_empty() || access::is_gm(cx)?,
    };
    cx.prefetch(step.targets.iter().copied())?;
    for &creature in &step.targets {
        may_undo &= access::is_gm_of(cx, creature)?;
    }
    for &holder in &step.purses {
        may_undo &= purses::is_gm_of(cx, holder)?;
    }
    if may_undo { Ok(step) } else { refuse(msg!("denied-undo")) }
}
