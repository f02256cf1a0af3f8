//! Passing the turn, with all that it sets off, and taking that back.

use super::{buttons, menu, orders, panel, zones};
use crate::framework::{Context, Stop, refuse};
use crate::i18n::msg;
use crate::ids::{CreatureId, Place, UserId};
use crate::records::{self, ChangeKind, NotLoaded, Resolution};
use crate::reply::{Button, Line, Reply};
use crate::rules::fight::{Combatant, Fight, PassedTurn};
use crate::rules::resolver::{self, Happening, Ready};
use crate::table::state::change::Change;
use crate::table::state::{undo, waiting};
use crate::table::view::board;
use crate::table::view::resolution::{Reader, tell};

/// What passing a turn adds to the next turn's message.
pub struct Passed {
    pub change: Change,
    pub lines: Vec<Line>,
    pub buttons: Vec<Button>,
    /// Those whose saves it waits for.
    pub pings: Vec<UserId>,
}

pub fn can_act(cx: &mut Context, combatant: &Combatant) -> Result<bool, NotLoaded> {
    let id = combatant.creature;
    if id.is_monster() && cx.creature(id)?.is_exiled() {
        return Ok(false);
    }
    Ok(!cx.is_down(id)? || resolver::takes_turns(&cx.participant(id)?))
}

/// Gives the turn to `to`, or else to the next who can act, and returns the new turn's message.
pub fn pass(cx: &mut Context, fight: &mut Fight, to: Option<&Combatant>) -> Result<Reply, Stop> {
    let Passed { change, lines, buttons, pings } = advance(cx, fight, to, &[])?;
    change.finish(cx)?;
    let mut reply = announce(cx, fight)?.lines(lines).buttons(buttons);
    reply.pings.extend(pings);
    let has_actions = match fight.current() {
        Some(it) if it.is_marker => !it.actions.is_empty(),
        Some(it) if it.creature.is_monster() && it.owner.is_none_or(|owner| owner == cx.me()) => {
            !cx.profile(it.creature)?.is_blank()
        }
        _ => false,
    };
    if has_actions && panel::runs_turn(cx, fight)? {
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
    let mut passed = move_on(cx, fight, to, leaving)?;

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
    let run = orders::resolve(cx, &mut change, &mut record)?;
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
    let buttons = buttons::of_resolution(cx, &record, &run, told.saves)?;
    let mut pings = Vec::new();
    if !record.answers.is_empty() || !run.outcome.questions.is_empty() {
        pings = waiting::keep(cx, record, &run)?;
    }
    Ok(Passed { change, lines: told.lines, buttons, pings })
}

/// Changes whose turn it is, and tells whose turns that ends, passes over and begins.
fn move_on(
    cx: &mut Context,
    fight: &mut Fight,
    to: Option<&Combatant>,
    leaving: &[CreatureId],
) -> Result<PassedTurn, Stop> {
    let change = cx.request.id;
    let mut passed = PassedTurn::default();
    passed.at = cx.now;
    let own: Vec<_> = fight.acting_for(cx.me()).cloned().collect();
    let mut others = Vec::new();
    for it in fight.acting().filter(|it| !own.contains(it) && !leaving.contains(&it.creature)) {
        if to.is_none() && can_act(cx, it)? {
            others.push(it.number);
        }
    }
    if let (Some(ending), Some(&next)) = (own.first(), others.first()) {
        fight.pass_part(change, ending.place(), next);
        passed.ended = own.iter().map(|it| it.creature).collect();
        passed.is_partial = true;
        return Ok(passed);
    }

    passed.ended = fight.acting_creatures().unwrap_or_default();
    let (next, round) = match to {
        Some(to) => (to.number, fight.round().max(1)),
        None => next_able(cx, fight, leaving, &mut passed.skipped)?,
    };
    let mut places = Vec::new();
    if fight.is_any_order && to.is_none() {
        places = neighbours(cx, fight, next, leaving, &mut passed.skipped)?;
    }
    fight.pass_turn(change, next, round);
    fight.share_turn(places);
    passed.begun = fight.acting_creatures().unwrap_or_default();
    Ok(passed)
}

/// The places of one combatant, and of those who follow it on its side in the same round. Those
/// between them who cannot act are added to `skipped`.
fn neighbours(
    cx: &mut Context,
    fight: &Fight,
    first: u32,
    leaving: &[CreatureId],
    skipped: &mut Vec<CreatureId>,
) -> Result<Vec<u32>, NotLoaded> {
    let upcoming: Vec<_> = fight.upcoming().skip_while(|(it, _)| it.number != first).collect();
    let mut places = Vec::new();
    let mut unable = Vec::new();
    for group in upcoming.chunk_by(|(one, _), (next, _)| one.place() == next.place()) {
        let (leader, round) = upcoming[0];
        let (it, its_round) = group[0];
        if its_round != round || it.is_hidden || it.is_marker {
            break;
        }
        let mut is_able = false;
        for (member, _) in group {
            is_able = is_able || !leaving.contains(&member.creature) && can_act(cx, member)?;
        }
        if !is_able {
            unable.extend(group.iter().map(|(member, _)| member.creature));
        } else if it.is_foe() == leader.is_foe() {
            places.push(it.place());
            skipped.append(&mut unable);
        } else {
            break;
        }
    }
    Ok(places)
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

/// Finds the next combatant who can act, and returns its number and its round. Those who are passed
/// over are added to `skipped`.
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
        let is_of_its_group = |it: &&Combatant| it.group.is_some() && it.group == combatant.group;
        for other in fight.order().iter().filter(is_of_its_group) {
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
    let reply = zones::offer(cx, fight, reply)?;
    let Some(id) = fight.current().map(|it| it.creature) else { return Ok(reply) };
    if id.is_monster()
        || fight.acting().nth(1).is_some()
        || board::death_save_due(cx, id)?.is_some()
    {
        return Ok(reply);
    }
    Ok(reply.menus(menu::of_turn(cx, id)?))
}
