//! Changing who is in a fight. Such a change can be undone for an hour, and the end of a fight for
//! a month.

use super::change::Change;
use super::{access, characters, tallies, waiting};
use crate::framework::{Context, Control, Short, Stop, refuse};
use crate::i18n::msg;
use crate::ids::{CreatureId, Place, RequestId, UserId};
use crate::records::{self, ChangeKind, Ending, FightChange, NotLoaded, UndoStep, Waiting};
use crate::reply::{Button, Reply};
use crate::rules::creature::Creature;
use crate::rules::fight::Fight;
use crate::rules::resolver::Edit;
use crate::table::controls::EndFight;
use crate::table::display;

/// A fight is kept until it is ended, so these two limits bound what one server can store.
const MAX_FIGHTS_OF_MEMBER: usize = 20;
const MAX_FIGHTS: usize = 200;

/// The fight that a button was made for, if it is still going on here.
pub fn of_button(cx: &mut Context, id: RequestId) -> Result<Fight, Stop> {
    Ok(cx.fight()?.filter(|fight| fight.id == id).ok_or_else(|| msg!("combat-over"))?)
}

pub struct Saved {
    pub undo: Button,
    /// Those who lost a condition when the monster that held it left, as they were before.
    pub released: Vec<(CreatureId, Creature)>,
}

/// Stores the fight here, or ends it.
pub fn save(cx: &mut Context, after: Option<Fight>) -> Result<Saved, Stop> {
    let place = cx.here()?;
    save_in(cx, place, after)
}

pub fn save_in(cx: &mut Context, place: Place, mut after: Option<Fight>) -> Result<Saved, Stop> {
    let before = cx.store.get(&records::fight(place))?;
    if before.is_none() {
        check_room(cx, Some(cx.me()))?;
        forget_ended(cx, place)?;
    }
    let mut change =
        Change::new(cx, if after.is_some() { ChangeKind::Roster } else { ChangeKind::FightEnd });
    let leaving = only_in(&before, &after);
    let mut monsters = Vec::new();
    prefetch(cx, &leaving)?;
    if let (Some(before), Some(after)) = (&before, &mut after) {
        tallies::note_departures(cx, before, after)?;
    }
    for &id in &leaving {
        for bearer in cx.record(id)?.affects.into_iter().filter(|it| !leaving.contains(it)) {
            release(cx, &mut change, bearer, id)?;
        }
    }
    for id in leaving {
        monsters.push((id, cx.whole_record(id)?, cx.sheet(id)?));
        characters::delete(cx, id)?;
    }
    change.channel = Some(place.channel);
    cx.store.put(&records::fight(place), after.clone())?;
    let undo = change.finish(cx)?;
    let mut key = records::fight_change(place.scope, change.id);
    let mut ending = None;
    if after.is_none() {
        waiting::end_fight(cx, place)?;
        let stack = records::undo_stack(place.scope, cx.me());
        let step = cx.store.read(&stack, |it| it.changes.back().cloned())?;
        ending = step.map(|step| Ending { by: cx.me(), step });
        key = records::ended_fight(place);
    }
    cx.store.put(&key, FightChange { before, after, monsters, ending })?;
    Ok(Saved { undo, released: change.touched })
}

/// When a new fight begins, the last one is kept for only an hour more, in case the new one is
/// undone.
fn forget_ended(cx: &mut Context, place: Place) -> Result<(), NotLoaded> {
    cx.store.put(&records::waiting(place), Waiting::default())?;
    let mut ended = cx.store.update(&records::ended_fight(place), std::mem::take)?;
    match ended.ending.take() {
        Some(ending) => cx.store.put(&records::fight_change(place.scope, ending.step.id), ended),
        None => Ok(()),
    }
}

/// The step of a change, if it ended the last fight here.
pub fn ending_step(cx: &mut Context, change: RequestId) -> Result<Option<UndoStep>, NotLoaded> {
    let mut found = None;
    for place in [cx.place(), cx.place().home()] {
        let ending = cx.store.read(&records::ended_fight(place), |it| it.ending.clone())?;
        found = found.or(ending.map(|it| it.step).filter(|step| step.id == change));
    }
    Ok(found)
}

/// Refuses one more fight, and offers to end the oldest that is in its way.
fn check_room(cx: &mut Context, gm: Option<UserId>) -> Result<(), Stop> {
    let scope = cx.scope();
    let all = records::fights(&mut cx.store, scope, None, MAX_FIGHTS)?;
    let own: Vec<_> = all.iter().filter(|(_, fight)| gm.is_some() && fight.gm == gm).collect();
    let (cause, in_the_way) = if own.len() >= MAX_FIGHTS_OF_MEMBER {
        (msg!("combat-too-many-of-member", most = MAX_FIGHTS_OF_MEMBER), own)
    } else if all.len() >= MAX_FIGHTS {
        (msg!("combat-too-many", most = MAX_FIGHTS), all.iter().collect())
    } else {
        return Ok(());
    };
    let is_server_gm = access::is_server_gm(cx)?;
    let endable = in_the_way.into_iter().filter(|(_, it)| is_server_gm || it.gm == Some(cx.me()));
    let Some((place, oldest)) = endable.min_by_key(|(_, fight)| fight.id) else {
        return refuse(cause);
    };
    let channel = display::channel(place.channel);
    Err(Reply::private(cause)
        .line(msg!("combat-oldest", channel = channel, round = oldest.round()))
        .buttons([EndFight { channel: Short(place.channel.0), fight: oldest.id }.button()])
        .into())
}

/// Releases a creature from the conditions that tie it to a monster that leaves, in a way that can
/// be undone.
fn release(
    cx: &mut Context,
    change: &mut Change,
    bearer: CreatureId,
    monster: CreatureId,
) -> Result<(), Stop> {
    if cx.creature(bearer)?.conditions.sources().any(|source| source == monster) {
        change.apply(cx, bearer, Edit::Release(monster))?;
    }
    Ok(())
}

/// Puts a fight back as it was before a change, if nothing else has changed it since.
pub fn restore(cx: &mut Context, place: Place, change: RequestId) -> Result<Option<Fight>, Stop> {
    let key = match ending_step(cx, change)? {
        Some(_) => records::ended_fight(place),
        None => records::fight_change(place.scope, change),
    };
    let kept = cx.store.update(&key, std::mem::take)?;
    if kept == FightChange::default() {
        return refuse(msg!("undo-gone"));
    }
    let FightChange { mut before, after, monsters, ending: _ } = kept;
    if cx.store.get(&records::fight(place))? != after {
        return refuse(msg!("undo-fight-moved"));
    }
    if let Some(fight) = &mut before {
        if after.is_none() {
            check_room(cx, fight.gm)?;
        }
        remove_deleted(cx, fight, change)?;
    }
    if before.is_none() {
        waiting::end_fight(cx, place)?;
    } else if after.is_none() {
        waiting::resume_fight(cx, place)?;
    }
    let added = only_in(&after, &before);
    prefetch(cx, &[added.clone(), only_in(&before, &after)].concat())?;
    added.into_iter().try_for_each(|id| characters::delete(cx, id))?;
    for (id, record, sheet) in monsters {
        cx.save_whole(id, record)?;
        cx.save_sheet(id, sheet.unwrap_or_default())?;
    }
    cx.store.put(&records::fight(place), before.clone())?;
    Ok(before)
}

/// Takes out the characters that have been deleted since a change.
fn remove_deleted(cx: &mut Context, fight: &mut Fight, change: RequestId) -> Result<(), NotLoaded> {
    let characters: Vec<_> = fight.creatures().filter(|id| !id.is_monster()).collect();
    cx.prefetch(characters.iter().copied())?;
    for id in characters {
        if !characters::exists_since(cx, id, change)? {
            fight.remove_for_good(|other| other == id);
        }
    }
    Ok(())
}

/// The monsters that are in one fight and not in the other.
fn only_in(one: &Option<Fight>, other: &Option<Fight>) -> Vec<CreatureId> {
    let is_gone =
        |id: &CreatureId| id.is_monster() && other.iter().all(|fight| fight.find(*id).is_none());
    one.iter().flat_map(Fight::creatures).filter(is_gone).collect()
}

fn prefetch(cx: &mut Context, monsters: &[CreatureId]) -> Result<(), NotLoaded> {
    let sheets = cx.prefetch_sheets(monsters.iter().copied());
    cx.prefetch_histories(monsters).and(sheets)
}
