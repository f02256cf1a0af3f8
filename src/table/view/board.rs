//! The whole of a fight as everyone may see it, and the short message of one turn.

use super::status::{self, Status};
use super::{late, waits};
use crate::framework::{Call, Context, Control};
use crate::i18n::{Message, Text, msg};
use crate::ids::{CreatureId, UserId};
use crate::records::NotLoaded;
use crate::reply::{Button, Delivery, Line, Reply};
use crate::rules::action::Timing;
use crate::rules::fight::{Combatant, Fight};
use crate::rules::resolver::ESCAPE;
use crate::table::controls::{
    Act, ActFor, Back, Join, Next, Nudge, RefreshBoard, RollDeathSave, ShowBoard, ShowMonsters,
};
use crate::table::offers::MAX_OFFERS;
use crate::table::{display, offers};

/// Whether a row has to name its creatures.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Named,
    /// It is the only row, and the heading names them.
    ByHeading,
}

pub fn board(cx: &mut Context, fight: &Fight, delivery: Delivery) -> Result<Reply, NotLoaded> {
    cx.prefetch(fight.creatures())?;
    let mut reply = Reply::new(delivery).line(heading(cx, fight)?).lines(order(cx, fight)?);
    let waits = waits::of_fight(cx, fight)?.lines;
    let has_begun = fight.current().is_some();
    let is_waiting = has_begun || !waits.is_empty();
    reply.lines.extend(waits);
    if !has_begun {
        reply.lines.push(Line::aside(msg!("hint-combat")));
    }

    reply.buttons.extend([
        Join { fight: fight.id }.button(),
        Next { fight: fight.id, step: fight.step() }.button(),
        RefreshBoard { fight: fight.id }.button(),
    ]);
    if is_waiting {
        reply.buttons.push(Nudge { fight: fight.id }.button());
    }
    if fight.order().iter().any(|it| it.creature.is_monster() && !it.is_hidden && !it.is_marker) {
        reply.buttons.push(ShowMonsters {}.button());
    }
    Ok(reply)
}

/// A row for each place in the initiative order, and one line for all the dead monsters.
fn order(cx: &mut Context, fight: &Fight) -> Result<Vec<Line>, NotLoaded> {
    let mut lines = Vec::new();
    let mut dead = Vec::new();
    for group in fight.order().chunk_by(|one, next| one.place() == next.place()) {
        let mut standing = Vec::new();
        for it in group.iter().filter(|it| !it.is_hidden) {
            if cx.creature(it.creature)?.has_vanished() {
                continue;
            }
            if it.creature.is_monster() && cx.is_down(it.creature)? {
                dead.push(display::shorten(&it.name, 32));
            } else {
                standing.push(it);
            }
        }
        let is_acting = fight.acting().any(|it| it.place() == group[0].place());
        let prefix = Text::from(if is_acting { "▶️ " } else { "▫️ " });
        let prefix = prefix.then(Text::code(group[0].initiative.to_string())).then(" ");
        lines.extend(row(cx, &standing, prefix, Naming::Named)?);
    }
    if !dead.is_empty() {
        let count = Text::from("💀 ×").then(dead.len());
        lines.push(Line::with_brief(Text::from("💀 ").then(Text::join(dead, ", ")), count));
    }
    Ok(lines)
}

/// Whose turn it is, how they are, and the buttons to go on. Whoever runs them is notified.
pub fn turn(cx: &mut Context, fight: &Fight) -> Result<Reply, NotLoaded> {
    if fight.current().is_none() {
        return board(cx, fight, Delivery::Public);
    }
    let shown: Vec<_> = fight.acting().filter(|it| !it.is_hidden && !it.is_marker).collect();
    let groups: Vec<_> = shown.chunk_by(|one, next| one.place() == next.place()).collect();
    let naming = if groups.len() > 1 { Naming::Named } else { Naming::ByHeading };
    let mut reply = Reply::public(heading(cx, fight)?);
    for group in &groups {
        // A GM who has just passed the turn to a monster needs no mention.
        let is_mentioned = |user: &UserId| group[0].player().is_some() || *user != cx.me();
        let user = runner(fight, group[0]).filter(is_mentioned);
        let prefix = Text::from(user.map(|user| display::mention(user).then(" ")));
        reply.lines.extend(row(cx, group, prefix, naming)?);
    }
    if is_new_turn(fight) {
        reply.pings = fight.acting().filter_map(|it| runner(fight, it)).collect();
    }

    let mut death_saves = Vec::new();
    for id in shown.iter().map(|it| it.creature) {
        reply.lines.extend(saves_that_end(cx, id)?);
        if !id.is_monster() {
            add_news(cx, fight, id, naming, &mut reply)?;
        }
        if let Some(save) = death_save_due(cx, id)? {
            let mut button = save.button();
            if naming == Naming::Named {
                button.label.push_after(" · ", cx.label(id)?);
            }
            death_saves.push(button);
        }
    }
    let can_act = death_saves.is_empty() || groups.len() > death_saves.len();
    reply.buttons.extend(death_saves.into_iter().take(MAX_OFFERS));
    if can_act {
        reply.buttons.push(Act { fight: fight.id, step: fight.step() }.button());
    }
    Ok(reply.buttons(turn_buttons(cx, fight, &shown)?))
}

/// False if one of those who share the turn has just ended their part of it.
fn is_new_turn(fight: &Fight) -> bool {
    fight.last_passed().is_none_or(|it| !it.is_partial)
}

/// A reminder for each condition that was typed with `save ends`.
fn saves_that_end(cx: &mut Context, id: CreatureId) -> Result<Vec<Line>, NotLoaded> {
    let mut lines = Vec::new();
    for (key, condition) in cx.creature(id)?.conditions.0.iter().filter(|(_, it)| it.save_ends) {
        let ended = status::condition_name(key, condition);
        lines.push(Line::aside(msg!("remind-save-ends", name = cx.label(id)?, condition = ended)));
    }
    Ok(lines)
}

/// Adds what a character has missed since its last turn, and the rolls that it still owes.
fn add_news(
    cx: &mut Context,
    fight: &Fight,
    id: CreatureId,
    naming: Naming,
    reply: &mut Reply,
) -> Result<(), NotLoaded> {
    if is_new_turn(fight) {
        let name = if naming == Naming::Named { cx.label(id)? } else { Text::default() };
        reply.lines.extend(late::catch_up(cx, fight, id, name)?);
    }
    let waits = waits::of_creature(cx, id)?;
    reply.lines.extend(waits.lines);
    for button in waits.buttons {
        if !reply.buttons.contains(&button) && reply.buttons.len() < MAX_OFFERS {
            reply.buttons.push(button);
        }
    }
    Ok(())
}

/// The buttons that follow Act.
fn turn_buttons(
    cx: &mut Context,
    fight: &Fight,
    acting: &[&Combatant],
) -> Result<Vec<Button>, NotLoaded> {
    let step = fight.step();
    let mut buttons = vec![
        Next { fight: fight.id, step }.button(),
        Back { fight: fight.id, step }.button(),
        ShowBoard {}.button(),
    ];
    buttons.extend(escape(cx, acting)?);
    buttons.extend(legendary_button(cx, fight)?);
    if is_won(cx, fight)? {
        let end = Call::new("combat end");
        buttons.push(offers::button(cx.guard()?, end, msg!("button-end-fight")));
    }
    Ok(buttons)
}

/// Who takes a combatant's turn, as far as the table knows.
pub fn runner(fight: &Fight, combatant: &Combatant) -> Option<UserId> {
    if combatant.is_hidden { fight.gm } else { combatant.player().or(fight.gm) }
}

/// The Escape button of the first of these who is held by something that it can break out of.
fn escape(cx: &mut Context, acting: &[&Combatant]) -> Result<Option<Button>, NotLoaded> {
    for id in acting.iter().map(|it| it.creature) {
        let is_held = !cx.creature(id)?.conditions.is_empty()
            && cx.participant(id)?.usable().iter().any(|it| it.activity.name == ESCAPE);
        if is_held {
            let call = Call::new("attack").with("action", ESCAPE).with("as", cx.handle(id)?);
            return Ok(Some(offers::button(cx.guard()?, call, display::action(ESCAPE))));
        }
    }
    Ok(None)
}

/// The standing foes with legendary actions, but for one whose turn it is.
pub fn legendary(cx: &mut Context, fight: &Fight) -> Result<Vec<CreatureId>, NotLoaded> {
    let acting = fight.acting_creatures().unwrap_or_default();
    let foes = fight.order().iter().filter(|it| it.is_foe() && !acting.contains(&it.creature));
    let foes: Vec<_> = foes.map(|it| it.creature).collect();
    cx.prefetch_sheets(foes.iter().copied())?;
    let mut found = Vec::new();
    for id in foes {
        let profile = cx.stored_profile(id)?;
        let is_legendary = profile.traits.legendary_uses.is_some()
            || profile.actions.iter().any(|it| it.timing == Timing::Legendary);
        if is_legendary && !cx.is_down(id)? {
            found.push(id);
        }
    }
    Ok(found)
}

/// The button is there however many legendary actions are left, so that the table cannot count
/// them.
fn legendary_button(cx: &mut Context, fight: &Fight) -> Result<Option<Button>, NotLoaded> {
    for id in legendary(cx, fight)? {
        if !cx.is_hidden(id)? {
            let button = ActFor { fight: fight.id }.button();
            return Ok(Some(button.labelled(msg!("button-legendary"))));
        }
    }
    Ok(None)
}

pub fn death_save_due(
    cx: &mut Context,
    id: CreatureId,
) -> Result<Option<RollDeathSave>, NotLoaded> {
    if id.is_monster() {
        return Ok(None);
    }
    Ok(RollDeathSave::due(id, cx.record(id)?.creature.vitals.life(cx.mortality(id)?)))
}

/// Whether all the foes that the table knows of have fallen.
fn is_won(cx: &mut Context, fight: &Fight) -> Result<bool, NotLoaded> {
    let mut has_foes = false;
    for it in fight.order().iter().filter(|it| it.is_foe()) {
        if !cx.is_down(it.creature)? && !cx.creature(it.creature)?.is_exiled() {
            return Ok(false);
        }
        has_foes = true;
    }
    Ok(has_foes)
}

pub fn heading(cx: &mut Context, fight: &Fight) -> Result<Message, NotLoaded> {
    let shown: Vec<_> = fight.acting().filter(|it| !it.is_hidden).collect();
    Ok(match shown[..] {
        _ if fight.current().is_none() => msg!("combat-gathering"),
        [] => msg!("combat-round-gm", round = fight.round()),
        [first, .., last] if first.place() != last.place() => {
            msg!("combat-round-shared", round = fight.round())
        }
        _ => msg!("combat-round", round = fight.round(), name = name(cx, &shown)?),
    })
}

/// The name of one combatant, or of a group without its members' numbers.
pub fn name(cx: &mut Context, group: &[&Combatant]) -> Result<Text, NotLoaded> {
    match group {
        [one] if !one.creature.is_monster() => cx.label(one.creature),
        [one] => Ok(display::name(one.creature, &one.name)),
        [first, ..] => Ok(display::name(first.creature, split_number(first).0)),
        [] => Ok(Text::default()),
    }
}

fn split_number(monster: &Combatant) -> (&str, &str) {
    monster.name.rsplit_once(' ').unwrap_or((&monster.name, ""))
}

/// One line for those who share a turn, and their conditions under it.
fn row(
    cx: &mut Context,
    group: &[&Combatant],
    prefix: Text,
    naming: Naming,
) -> Result<Vec<Line>, NotLoaded> {
    if group.is_empty() {
        return Ok(Vec::new());
    }
    let mut states = Text::default();
    let mut details = Text::default();
    for it in group {
        if it.is_marker {
            return Ok(vec![prefix.then("📍 ").then(it.name.clone()).into()]);
        }
        let id = it.creature;
        let creature = &cx.creature(id)?;
        let name = &cx.name(id)?;
        let mortality = cx.mortality(id)?;
        let status = Status { id, name, creature, mortality, shows_numbers: !id.is_monster() };
        let lasting = status.lasting();
        if group.len() == 1 {
            let line = match naming {
                Naming::Named => status.line(prefix, status.state()),
                Naming::ByHeading => prefix.then(status.state()).into(),
            };
            return Ok([line].into_iter().chain(status::details(lasting)).collect());
        }
        let number = Text::from(split_number(it).1.to_owned());
        states.push_after(" ", number.clone().then(status::health_icon(&creature.vitals)));
        if !lasting.is_empty() {
            details.push_after(" · ", msg!("status-line", name = number, state = lasting));
        }
    }
    if naming == Naming::Named {
        states = msg!("status-line", name = name(cx, group)?, state = states).into();
    }
    Ok([prefix.then(states).into()].into_iter().chain(status::details(details)).collect())
}
