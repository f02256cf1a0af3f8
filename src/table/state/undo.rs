//! Taking a change back.

use super::context::MAX_HISTORY;
use super::{access, characters, waiting};
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{Message, msg};
use crate::ids::{CreatureId, Place, RequestId, UserId};
use crate::records::resolution::resolution;
use crate::records::{
    self, ChangeKind, HistoryEntry, Holder, NotLoaded, Press, PressKind, UndoStep,
};
use crate::rules::creature::{Creature, VANISHED};
use crate::rules::fight::{Fight, PassedTurn};
use crate::rules::sheet::Sheet;
use crate::table::display;

/// Creatures as they were before they were restored.
pub type Restored = Vec<(CreatureId, Creature)>;

/// Takes a change off its author's stack. It is looked up in this scope, so a forged id finds nothing.
pub fn take_step(
    cx: &mut Context,
    author: UserId,
    id: RequestId,
) -> Result<Option<UndoStep>, NotLoaded> {
    let step = cx.store.update(&records::undo_stack(cx.scope(), author), |it| it.take_back(id))?;
    if let Some(Press { roll, kind: PressKind::Award }) = step.as_ref().and_then(|it| it.press) {
        let spoils = records::spoils(cx.scope(), roll);
        cx.store.update(&spoils, |it| it.awards.retain(|(change, _)| *change != id))?;
    }
    Ok(step)
}

/// Undoes a change to these creatures, and ends what no longer has anything to hold it.
pub fn undo(
    cx: &mut Context,
    change: RequestId,
    creatures: &[CreatureId],
) -> Result<Restored, Stop> {
    let resolved = cx.store.prefetch([resolution(cx.scope(), change).0]);
    cx.prefetch_histories(creatures).and(resolved)?;
    waiting::withdraw(cx, change)?;
    let mut restored = Restored::new();
    for &id in creatures {
        let was = revert(cx, id, change)?;
        if !withdraw(cx, id, change)? {
            restored.extend(was.map(|was| (id, was)));
        }
    }
    let mut bearers = creatures.to_vec();
    for &id in creatures {
        bearers.extend(cx.record(id)?.affects);
    }
    cx.prefetch(bearers.iter().copied())?;
    for id in bearers {
        if let Some(was) = end_unheld(cx, id)?
            && restored.iter().all(|(known, _)| *known != id)
        {
            restored.push((id, was));
        }
    }
    // A GM who changed their own HP by mistake was seated by that, and leaves the party again.
    if creatures.contains(&CreatureId::Player(cx.me())) && access::only_runs_the_game(cx)? {
        let seat = records::seat(cx.here()?, cx.me());
        cx.store.put(&seat, None)?;
    }
    Ok(restored)
}

/// Undoes all that passing one turn did to creatures.
pub fn turn(cx: &mut Context, fight: &Fight, passed: &PassedTurn) -> Result<(), Stop> {
    waiting::withdraw(cx, passed.change)?;
    let record = cx.store.update(&resolution(cx.scope(), passed.change), std::mem::take);
    let scene = cx.scene(&Vec::from_iter(passed.creatures()), passed.change)?;
    let mut reached: Vec<_> = scene.creatures.iter().map(|it| it.id).collect();
    reached.extend(record?.involved.into_iter().filter(|id| scene.find(*id).is_none()));
    undo(cx, passed.change, &reached)?;
    take_step(cx, cx.me(), passed.change)?;
    cx.prefetch(passed.ticks.iter().map(|(id, _)| *id))?;
    for (id, diff) in passed.ticks.iter().rev() {
        if !id.is_monster() || fight.find(*id).is_some() {
            let mut record = cx.record(*id)?;
            diff.revert_unchanged(&mut record.creature);
            record.creature.upgrade_regeneration();
            cx.save(*id, record)?;
        }
    }
    Ok(())
}

/// Whether a change that still stands has involved anyone in the fight since a turn was passed.
pub fn has_anyone_acted(
    cx: &mut Context,
    fight: &Fight,
    passed: RequestId,
) -> Result<bool, NotLoaded> {
    let creatures: Vec<_> = fight.creatures().collect();
    cx.prefetch_histories(&creatures)?;
    let is_later =
        |it: &HistoryEntry| it.change > passed && !it.undone && it.kind != ChangeKind::Turn;
    for id in creatures {
        if cx.whole_record(id)?.history.iter().any(is_later) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Names the later change that is in the way, as far as the caller may know of it.
pub(super) fn blocked(
    cx: &mut Context,
    id: CreatureId,
    later: &HistoryEntry,
) -> Result<Message, NotLoaded> {
    let author = display::author(later);
    if cx.is_hidden(id)? && !access::is_gm_of(cx, id)? {
        return Ok(msg!("undo-blocked-by", author = author));
    }
    let change = display::title(later.kind);
    Ok(msg!("undo-blocked", name = cx.label(id)?, author = author, change = change))
}

/// Takes a change back for one creature, and returns the creature as it was until now. `None` if
/// there is nothing to tell, as for a monster that has left its fight.
fn revert(cx: &mut Context, id: CreatureId, change: RequestId) -> Result<Option<Creature>, Stop> {
    let mut record = cx.whole_record(id)?;
    let is_it = |it: &HistoryEntry| it.change == change && !it.undone;
    let Some(first) = record.history.iter().position(is_it) else {
        let listed = record.history.iter().filter(|it| !it.is_quiet).count();
        let is_older = record.history.front().is_some_and(|oldest| oldest.change > change);
        return if is_older && listed > MAX_HISTORY { refuse(msg!("undo-gone")) } else { Ok(None) };
    };
    let is_listed = record.history.iter().any(|it| is_it(it) && !it.is_quiet);
    // In stored format 2 a late save comes after changes that were made later. An entry between its
    // parts blocks the undo only if it is newer than the change.
    let last = record.history.iter().rposition(is_it).unwrap_or(first);
    let mut entries = record.history.iter().enumerate().skip(first);
    let is_in_the_way = |(at, it): &(usize, &HistoryEntry)| {
        it.stands() && it.change != change && (*at > last || it.change > change)
    };
    if is_listed && let Some((_, later)) = entries.rfind(is_in_the_way) {
        return refuse(blocked(cx, id, later)?);
    }

    let was = record.creature.clone();
    let mut sheet = None;
    for at in (first..record.history.len()).rev() {
        let entry = &mut record.history[at];
        if !is_it(entry) {
            continue;
        }
        revert_entry(entry, &mut record.creature);
        sheet = entry.sheet.take().or(sheet);
        entry.undone = true;
        entry.redo = None;
        // Going back a turn must not bring back what was undone.
        let undone = entry.diff.clone();
        let later_turns = record.history.range_mut(at..).filter(|it| it.is_quiet && !it.undone);
        later_turns.for_each(|later| later.diff.forget(&undone));
    }
    record.history.retain(|it| !(it.undone && it.is_quiet));
    cx.save_whole(id, record)?;
    match sheet {
        // A further character exists only through its sheet, so undoing its first deletes it.
        Some(sheet) if id.slot() > 0 && *sheet == Sheet::default() => {
            if !cx.goods(Holder::Character(id))?.is_empty() {
                return refuse(msg!("loot-undo-character", name = cx.label(id)?));
            }
            characters::delete(cx, id)?;
            return Ok(None);
        }
        Some(sheet) => cx.save_sheet(id, *sheet)?,
        None => {}
    }
    Ok(is_listed.then_some(was))
}

/// A quiet entry may have later changes after it, so it restores only what those have left alone.
pub(super) fn revert_entry(entry: &HistoryEntry, creature: &mut Creature) {
    if entry.is_quiet {
        entry.diff.revert_unchanged(creature);
    } else {
        entry.diff.revert(creature);
    }
}

/// Takes off the conditions whose concentration is over. Returns the creature as it was, if any were.
fn end_unheld(cx: &mut Context, id: CreatureId) -> Result<Option<Creature>, NotLoaded> {
    let was = cx.creature(id)?;
    let mut over = Vec::new();
    for (key, condition) in &was.conditions.0 {
        if let Some(holder) = condition.held_by
            && !cx.creature(holder)?.holds(condition)
        {
            over.push(key);
        }
    }
    if over.is_empty() {
        return Ok(None);
    }
    let mut record = cx.record(id)?;
    record.creature.conditions.0.retain(|key, _| !over.contains(&key));
    cx.save(id, record)?;
    Ok(Some(was))
}

/// Takes a creature out of its fight if the change that has been undone summoned it.
fn withdraw(cx: &mut Context, id: CreatureId, undone: RequestId) -> Result<bool, NotLoaded> {
    let CreatureId::Monster { channel, .. } = id else { return Ok(false) };
    let conditions = cx.creature(id)?.conditions;
    if conditions.0.get(VANISHED).is_none_or(|it| it.since != Some(undone)) {
        return Ok(false);
    }
    cx.store.update(&records::fight(Place::new(cx.scope(), channel)), |fight| {
        fight.iter_mut().for_each(|fight| fight.remove_for_good(|other| other == id));
    })?;
    characters::delete(cx, id)?;
    Ok(true)
}
