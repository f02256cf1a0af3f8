//! For those who come late: what they have missed, and what their answer has changed.

use super::status;
use crate::framework::{Context, HOUR};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::{HistoryEntry, NotLoaded};
use crate::reply::Line;
use crate::rules::fight::Fight;
use crate::table::display::{self, unslashed};
use crate::table::state::replay::{Turned, TurnedRoll};

const MAX_MISSED: usize = 5;
const MAX_TURNED: usize = 8;

/// What has happened to a character since its last turn, if that was an hour ago or more. `name`
/// goes in the heading, and may be empty.
pub fn catch_up(
    cx: &mut Context,
    fight: &Fight,
    id: CreatureId,
    name: Text,
) -> Result<Vec<Line>, NotLoaded> {
    let last_turn = fight.passed().rfind(|it| it.ended.contains(&id));
    let Some(at) = last_turn.or(fight.passed().next()).map(|it| it.at) else {
        return Ok(Vec::new());
    };
    if at == 0 || cx.now - at < HOUR {
        return Ok(Vec::new());
    }
    let since = last_turn.map_or(fight.id, |it| it.change);
    let history = cx.whole_record(id)?.history;
    // What this very turn has done stands in its message.
    let missed =
        history.iter().filter(|it| it.stands() && it.change > since && it.change != cx.request.id);
    let mut lines: Vec<_> = missed.filter_map(describe).map(Line::aside).collect();
    if lines.is_empty() {
        return Ok(lines);
    }
    let more = lines.drain(..lines.len().saturating_sub(MAX_MISSED)).count();
    lines.insert(0, Text::join([msg!("catch-up").into(), name], " · ").into());
    if more > 0 {
        lines.push(Line::aside(msg!("catch-up-more", count = more)));
    }
    Ok(lines)
}

/// `Ogre · Greatclub: −13 HP, prone`. `None` if it changed neither HP nor conditions.
fn describe(entry: &HistoryEntry) -> Option<Text> {
    let diff = &entry.diff;
    let gain = diff.after.health() + diff.after.temp() - diff.before.health() - diff.before.temp();
    let mut changes = Text::default();
    if gain != 0.0 {
        changes.push(msg!("catch-up-hp", amount = display::signed(gain)));
    }
    if let Some((before, after)) = diff.conditions.as_deref() {
        for (kind, condition) in after.listed().into_iter().filter(|(kind, _)| !before.has(kind)) {
            changes.push_after(", ", status::condition_name(kind, condition));
        }
        changes.push_after(", ", status::ended_conditions(before, after));
    }
    if changes.is_empty() {
        return None;
    }
    let reason = entry.reason.as_deref().map(|reason| display::action(&unslashed(reason)));
    let what = reason.unwrap_or(display::kind(entry.kind).1.into());
    let cause = Text::join([display::author(entry), what], " · ");
    Some(msg!("status-line", name = cause, state = changes).into())
}

/// The later rolls that a late answer has turned.
pub fn turned(cx: &mut Context, all: &[Turned]) -> Result<Vec<Line>, NotLoaded> {
    let mut lines = Vec::new();
    for Turned { title, now } in all {
        let mut roll = title.clone();
        let result = match now {
            None if title.is_empty() => continue,
            None => msg!("replay-not-rolled"),
            Some(TurnedRoll { creature, is_attack, is_success }) => {
                if cx.is_hidden(*creature)? {
                    continue;
                }
                roll.push_after(" → ", cx.label(*creature)?);
                match (is_attack, is_success) {
                    (true, true) => msg!("replay-now-hit"),
                    (true, false) => msg!("replay-now-miss"),
                    (false, true) => msg!("replay-now-passed"),
                    (false, false) => msg!("replay-now-failed"),
                }
            }
        };
        lines.push(Text::from("🔁 ").then(msg!("status-line", name = roll, state = result)).into());
    }
    lines.truncate(MAX_TURNED);
    Ok(lines)
}
