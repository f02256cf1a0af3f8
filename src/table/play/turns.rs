//! Passing the turn, with all that counts down, recharges or regenerates, and taking that back.

use super::actions;
use super::damage::REGENERATION;
use crate::dice::DiceSource;
use crate::framework::{Context, Stop, refuse};
use crate::i18n::{fold, msg};
use crate::ids::{CreatureId, Place};
use crate::records::{self, ChangeKind, NotLoaded};
use crate::reply::Reply;
use crate::rules::fight::{Combatant, Fight, PassedTurn};
use crate::table::state::change::{self, Change};
use crate::table::view::board;
use crate::table::view::report::Report;

/// Dead monsters and the slain lose their turn. The dying need theirs, and so does a troll.
pub fn can_act(cx: &mut Context, combatant: &Combatant) -> Result<bool, NotLoaded> {
    let id = combatant.creature;
    let creature = cx.record(id)?.creature;
    Ok(match creature.vitals.attributes().is_dead() {
        false => true,
        true if id.is_monster() => {
            creature.spent(REGENERATION) == 0
                && cx.sheet(id)?.is_some_and(|it| it.traits.regenerates_at_zero)
        }
        true => !creature.vitals.is_slain(cx.mortality(id)?),
    })
}

/// Gives the turn to `to`, or else to the next who can act, and returns the new turn's message.
pub fn pass(cx: &mut Context, fight: &mut Fight, to: Option<&Combatant>) -> Result<Reply, Stop> {
    let change = advance(cx, fight, to, &[])?;
    change.finish(cx)?;
    let reply = announce(cx, fight)?.lines(Report::ended(cx, &change.touched)?);
    let has_stat_block = match fight.current() {
        Some(it) if it.creature.is_monster() && it.owner.is_none_or(|owner| owner == cx.me()) => {
            cx.sheet(it.creature)?.is_some()
        }
        _ => false,
    };
    Ok(if has_stat_block && actions::runs_turn(cx, fight)? {
        reply.then(actions::panel(cx, fight)?, None)
    } else {
        reply
    })
}

/// Ends the turn, begins the next that is not of one who is `leaving`, and stores the fight.
pub fn advance(
    cx: &mut Context,
    fight: &mut Fight,
    to: Option<&Combatant>,
    leaving: &[CreatureId],
) -> Result<Change, Stop> {
    let mut change = Change::new(cx, ChangeKind::Turn);
    let place = cx.here()?;
    change.channel = Some(place.channel);
    change.ticks = Some(Vec::new());
    let ending = acting(fight);
    cx.prefetch(ending.iter().copied())?;
    for id in ending {
        count_turn(cx, &mut change, id, false)?;
    }
    let (next, round) = match to {
        Some(to) => (to.number, fight.round().max(1)),
        None => next_able(cx, &mut change, fight, leaving)?,
    };
    fight.pass_turn(change.id, next, round);
    let starting = acting(fight);
    let mut passed = PassedTurn::default();
    let sheets = cx.prefetch_sheets(starting.iter().copied().filter(|id| id.is_monster()));
    cx.prefetch(starting.iter().copied()).and(sheets)?;
    for id in starting {
        count_turn(cx, &mut change, id, true)?;
        if id.is_monster() {
            recover(cx, &mut change, id, &mut passed)?;
        }
    }
    passed.ticks = change.ticks.take().unwrap_or_default();
    fight.note_passed(passed);
    cx.store.put(&records::fight(place), Some(fight.clone()))?;
    Ok(change)
}

/// Takes back the last turn that was passed.
pub fn back(cx: &mut Context, place: Place, mut fight: Fight) -> Result<Reply, Stop> {
    let passed = fight.take_back_turn().ok_or_else(|| msg!("combat-no-turn-before"))?;
    let regenerated: Vec<_> = passed.regenerated.iter().map(|(id, _)| *id).collect();
    change::undo(cx, passed.change, &regenerated)?;
    change::take_step(cx, cx.me(), passed.change)?;
    cx.prefetch(passed.ticks.iter().map(|(id, _)| *id))?;
    for (id, diff) in
        passed.ticks.iter().rev().filter(|(id, _)| !id.is_monster() || fight.find(*id).is_some())
    {
        let mut record = cx.record(*id)?;
        diff.revert_unchanged(&mut record.creature);
        cx.save(*id, record)?;
    }
    cx.store.put(&records::fight(place), Some(fight.clone()))?;
    let by = msg!("combat-turn-taken-back", name = cx.request.actor.name.clone());
    Ok(announce(cx, &fight)?.line(crate::reply::Line::aside(by)))
}

fn acting(fight: &Fight) -> Vec<CreatureId> {
    fight.acting().filter(|it| !it.is_marker).map(|it| it.creature).collect()
}

/// What goes by the turns of those who are passed over still counts down.
fn next_able(
    cx: &mut Context,
    change: &mut Change,
    fight: &Fight,
    leaving: &[CreatureId],
) -> Result<(u32, u32), Stop> {
    for (combatant, round) in fight.upcoming() {
        if !leaving.contains(&combatant.creature) && can_act(cx, combatant)? {
            return Ok((combatant.number, round));
        }
        // One whose group still acts is counted with it.
        let mut is_counted = false;
        for other in
            fight.order().iter().filter(|it| it.group.is_some() && it.group == combatant.group)
        {
            is_counted |= can_act(cx, other)?;
        }
        for is_start in [true, false].into_iter().filter(|_| !is_counted) {
            count_for_others(cx, change, combatant.creature, is_start)?;
        }
    }
    refuse(msg!("combat-nobody"))
}

fn count_turn(
    cx: &mut Context,
    change: &mut Change,
    id: CreatureId,
    is_start: bool,
) -> Result<(), Stop> {
    count(cx, change, id, None, is_start)?;
    count_for_others(cx, change, id, is_start)
}

fn count_for_others(
    cx: &mut Context,
    change: &mut Change,
    id: CreatureId,
    is_start: bool,
) -> Result<(), Stop> {
    let others = cx.record(id)?.affects;
    cx.prefetch(others.iter().copied())?;
    others.into_iter().try_for_each(|other| count(cx, change, other, Some(id), is_start))
}

fn count(
    cx: &mut Context,
    change: &mut Change,
    bearer: CreatureId,
    of: Option<CreatureId>,
    is_start: bool,
) -> Result<(), Stop> {
    if cx.record(bearer)?.creature.conditions.0.is_empty() {
        return Ok(());
    }
    change.edit(cx, bearer, |_, creature| {
        creature.conditions.count_turn(of, is_start);
        Ok(())
    })
}

/// At the start of a monster's turn, its spent actions may recharge, and it regenerates.
fn recover(
    cx: &mut Context,
    change: &mut Change,
    id: CreatureId,
    passed: &mut PassedTurn,
) -> Result<(), Stop> {
    let Some(sheet) = cx.sheet(id)? else { return Ok(()) };
    let gain = change.edit(cx, id, |cx, creature| {
        let is_down = creature.vitals.attributes().is_dead();
        for action in sheet.actions.iter().filter(|_| !is_down) {
            let key = fold(&action.name);
            if let Some(least) = action.recharge.filter(|_| creature.spent(&key) > 0) {
                let face = cx.dice.face(6) as u8;
                creature.set_spent(&key, u32::from(face < least));
                passed.recharges.push((id, action.name.clone(), face));
            }
        }
        let is_stopped =
            creature.spent(REGENERATION) > 0 || is_down && !sheet.traits.regenerates_at_zero;
        if !is_down {
            creature.set_spent(REGENERATION, 0);
        }
        let missing = creature.vitals.max_health() - creature.vitals.health();
        Ok(sheet.traits.regeneration.filter(|_| !is_stopped).map_or(0.0, f64::from).min(missing))
    })?;
    if gain > 0.0 {
        let ticks = change.ticks.take();
        change.edit(cx, id, |_, creature| {
            creature.vitals.set_health(creature.vitals.health() + gain);
            Ok(())
        })?;
        change.ticks = ticks;
        passed.regenerated.push((id, gain));
    }
    Ok(())
}

/// The message of the current turn. A character's has a menu of its actions, which saves a tap.
pub fn announce(cx: &mut Context, fight: &Fight) -> Result<Reply, NotLoaded> {
    let reply = board::turn(cx, fight)?;
    let Some(id) = fight.current().map(|it| it.creature) else { return Ok(reply) };
    if id.is_monster() || board::death_save_due(cx, id)?.is_some() {
        return Ok(reply);
    }
    Ok(reply.menus(actions::menus(cx, Some(id), &[], false)?.into_iter().take(1)))
}
