//! Passing the turn, with all that it sets off, and taking that back.

use super::{menu, panel, resolving};
use crate::framework::{Context, Stop, refuse};
use crate::i18n::msg;
use crate::ids::{CreatureId, Place};
use crate::records::resolution::resolution;
use crate::records::{self, ChangeKind, NotLoaded, Resolution};
use crate::reply::{Button, Line, Reply};
use crate::rules::fight::{Combatant, Fight, PassedTurn};
use crate::rules::resolver::{self, Happening, Ready};
use crate::table::state::change::Change;
use crate::table::state::undo;
use crate::table::view::board;
use crate::table::view::resolution::{Reader, tell};

/// What passing a turn adds to the next turn's message.
pub struct Passed {
    pub change: Change,
    pub lines: Vec<Line>,
    pub buttons: Vec<Button>,
}

pub fn can_act(cx: &mut Context, combatant: &Combatant) -> Result<bool, NotLoaded> {
    let id = combatant.creature;
    Ok(!cx.is_down(id)? || resolver::takes_turns(&cx.participant(id)?))
}

/// Gives the turn to `to`, or else to the next who can act, and returns the new turn's message.
pub fn pass(cx: &mut Context, fight: &mut Fight, to: Option<&Combatant>) -> Result<Reply, Stop> {
    let Passed { change, lines, buttons } = advance(cx, fight, to, &[])?;
    change.finish(cx)?;
    let reply = announce(cx, fight)?.lines(lines).buttons(buttons);
    let has_stat_block = match fight.current() {
        Some(it) if it.creature.is_monster() && it.owner.is_none_or(|owner| owner == cx.me()) => {
            !cx.profile(it.creature)?.is_blank()
        }
        _ => false,
    };
    if has_stat_block && panel::runs_turn(cx, fight)? {
        return Ok(reply.then(panel::of_turn(cx, fight)?, None));
    }
    Ok(reply)
}

/// Ends the turn, begins the next that is not of one who is `leaving`, and stores the fight.
pub fn advance(
    cx: &mut Context,
    fight: &mut Fight,
    to: Option<&Combatant>,
    leaving: &[CreatureId],
) -> Result<Passed, Stop> {
    let place = cx.here()?;
    let mut change = Change::new(cx, ChangeKind::Turn);
    change.channel = Some(place.channel);
    let mut passed = PassedTurn::default();
    passed.ended = fight.acting_creatures().unwrap_or_default();
    let (next, round) = match to {
        Some(to) => (to.number, fight.round().max(1)),
        None => next_able(cx, fight, leaving, &mut passed.skipped)?,
    };
    fight.pass_turn(change.id, next, round);
    passed.begun = fight.acting_creatures().unwrap_or_default();

    let mut record = Resolution {
        id: change.id,
        author: cx.me(),
        began: cx.now,
        deeds: passed.deeds(),
        is_change: true,
        ..Resolution::default()
    };
    // Ending a turn is the press that rolls the saves at its end.
    let players = passed.ended.iter().filter(|id| !id.is_monster());
    record.answers.ready = players.map(|&id| Ready::OfSheet(id)).collect();
    let run = change.resolve(cx, &mut record)?;
    run.count_luck(cx);
    for event in run.outcome.events.iter().filter(|event| event.creature.is_monster()) {
        match &event.what {
            Happening::Healed(gain) if *gain > 0.0 => {
                passed.regenerated.push((event.creature, *gain))
            }
            Happening::Recharge { name, face, .. } => {
                passed.recharges.push((event.creature, name.clone(), *face));
            }
            _ => {}
        }
    }
    fight.note_passed(passed);
    cx.store.put(&records::fight(place), Some(fight.clone()))?;

    let told = tell(cx, &record, &run, Reader::Table)?;
    let buttons = resolving::buttons(cx, &record, &run, told.saves)?;
    if !record.answers.is_empty() {
        cx.store.put(&resolution(cx.scope(), record.id), record)?;
    }
    Ok(Passed { change, lines: told.lines, buttons })
}

/// Takes back the last turn that was passed.
pub fn back(cx: &mut Context, place: Place, mut fight: Fight) -> Result<Reply, Stop> {
    let taken_back = fight.take_back_turns();
    if taken_back.is_empty() {
        return refuse(msg!("combat-no-turn-before"));
    }
    for passed in &taken_back {
        undo::turn(cx, &fight, passed)?;
    }
    cx.store.put(&records::fight(place), Some(fight.clone()))?;
    let by = msg!("combat-turn-taken-back", name = cx.request.actor.name.clone());
    Ok(announce(cx, &fight)?.line(Line::aside(by)))
}

/// Returns its number and its round, and adds those who are passed over to `skipped`.
fn next_able(
    cx: &mut Context,
    fight: &Fight,
    leaving: &[CreatureId],
    skipped: &mut Vec<CreatureId>,
) -> Result<(u32, u32), Stop> {
    for (combatant, round) in fight.upcoming() {
        if !leaving.contains(&combatant.creature) && can_act(cx, combatant)? {
            return Ok((combatant.number, round));
        }
        // One whose group still acts is counted with it.
        let mut has_group = false;
        for other in
            fight.order().iter().filter(|it| it.group.is_some() && it.group == combatant.group)
        {
            has_group = has_group || can_act(cx, other)?;
        }
        if !has_group {
            skipped.push(combatant.creature);
        }
    }
    refuse(msg!("combat-nobody"))
}

/// The message of the current turn. A character's has a menu of its actions, which saves a tap.
pub fn announce(cx: &mut Context, fight: &Fight) -> Result<Reply, NotLoaded> {
    let reply = board::turn(cx, fight)?;
    let Some(id) = fight.current().map(|it| it.creature) else { return Ok(reply) };
    if id.is_monster() || board::death_save_due(cx, id)?.is_some() {
        return Ok(reply);
    }
    Ok(reply.menus(menu::of_turn(cx, id)?))
}
