//! `/hp show`, Show HP in a member's Apps menu, and `/hp history`.

use super::MEMBER;
use crate::framework::{Args, CommandResult, Context, refuse};
use crate::health::Mortality;
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{HistoryEntry, NotLoaded};
use crate::reply::{Delivery, Line, Reply};
use crate::rules::creature::Diff;
use crate::table::display::{self, points, unslashed};
use crate::table::input::who;
use crate::table::state::access;
use crate::table::view::report::show_creatures;
use crate::table::view::status;

/// The changes that one reply lists, shared among its creatures.
const MAX_LISTED: usize = 12;

pub fn show(cx: &mut Context, args: &Args) -> CommandResult {
    let creatures: Vec<_> = who::targets(cx, args)?.iter().map(|target| target.id).collect();
    let delivery = delivery(cx, &creatures)?;
    Ok(show_creatures(cx, &creatures, delivery)?.into())
}

pub fn show_member(cx: &mut Context, args: &Args) -> CommandResult {
    let character = cx.played_by(args.required(&MEMBER))?;
    Ok(show_creatures(cx, &[character], Delivery::Private)?.into())
}

/// A monster's GM is shown its numbers, and so is answered in private.
fn delivery(cx: &mut Context, creatures: &[CreatureId]) -> Result<Delivery, NotLoaded> {
    for &creature in creatures {
        if creature.is_monster() && access::is_gm_of(cx, creature)? {
            return Ok(Delivery::Private);
        }
    }
    Ok(Delivery::Public)
}

pub fn history(cx: &mut Context, args: &Args) -> CommandResult {
    let creatures: Vec<_> = who::targets(cx, args)?.iter().map(|target| target.id).collect();
    if creatures.len() > MAX_LISTED {
        return refuse(msg!("who-too-many", most = MAX_LISTED));
    }
    cx.prefetch_histories(&creatures)?;
    let mut reply = Reply::new(delivery(cx, &creatures)?);
    for &id in &creatures {
        let mut history = cx.whole_record(id)?.history;
        history.retain(|entry| !entry.is_quiet);
        let mortality = cx.mortality(id)?;
        let heading =
            if history.is_empty() { msg!("history-empty") } else { msg!("history-heading") };
        let shows_numbers = !id.is_monster() || access::is_gm_of(cx, id)?;
        // That a monster's maximum or its sheet changed is as secret as the numbers.
        let is_told = |it: &&HistoryEntry| shows_numbers || !it.kind.is_secret();
        let entries = history.iter().rev().filter(is_told).take(MAX_LISTED / creatures.len());
        let lines = entries.flat_map(|entry| describe(entry, shows_numbers, mortality));
        reply = reply.line(heading.with("name", cx.label(id)?)).lines(lines);
    }
    Ok(reply.into())
}

fn describe(entry: &HistoryEntry, shows_numbers: bool, mortality: Mortality) -> [Line; 2] {
    let Diff { before, after, conditions, .. } = &entry.diff;
    let (icon, kind) = display::kind(entry.kind);
    let mut details =
        Text::from(msg!("history-entry", change = kind, author = display::author(entry)));
    details.push_after(" · ", entry.reason.as_deref().map(unslashed));
    let mut state = status::health_band(after);
    if shows_numbers {
        state = status::fraction(after);
        if before.health() != after.health() {
            state = Text::from(points(before.health())).then(" → ").then(state);
        }
        state.push_after(" ", status::life(after, mortality));
        if before.temp() != after.temp() {
            details.push_after(" · ", msg!("status-temp", amount = points(after.temp())));
        }
        details.push_after(" · ", status::tallies(after, mortality));
        details.push_after(" · ", status::immunity(&entry.immune));
    }
    if let Some((before, after)) = conditions.as_deref() {
        let mut given = after.clone();
        given.0.retain(|key, new| before.0.get(key) != Some(new));
        for (kind, condition) in given.listed() {
            details.push_after(" · ", status::condition_name(kind, condition));
        }
        details.push_after(" · ", status::ended_conditions(before, after));
    }
    state.push_after(" · ", entry.undone.then(|| msg!("history-undone")));
    [Text::from(icon).then(state).into(), Line::aside(details)]
}
