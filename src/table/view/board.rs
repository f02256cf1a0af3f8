//! The whole of a fight as everyone may see it, and the short message of one turn.

use super::status::{self, Status};
use super::{late, waits};
use crate::framework::{Call, Context, Control};
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::ids::UserId;
use crate::records::NotLoaded;
use crate::reply::Button;
use crate::reply::{Delivery, Line, Reply};
use crate::rules::action::Timing;
use crate::rules::fight::{Combatant, Fight};
use crate::rules::resolver::ESCAPE;
use crate::table::controls::ActFor;
use crate::table::controls::Nudge;
use crate::table::controls::{
    Act, Back, Join, Next, RefreshBoard, RollDeathSave, ShowBoard, ShowMonsters,
};
use crate::table::offers::MAX_OFFERS;
use crate::table::{display, offers};

pub fn board(cx: &mut Context, fight: &Fight, delivery: Delivery) -> Result<Reply, NotLoaded> {
    cx.prefetch(fight.creatures())?;
    let mut reply = Reply::new(delivery).line(heading(cx, fight)?);
    let mut dead = Vec::new();
    for group in fight.order().chunk_by(|one, next| one.place() == next.place()) {
        let mut standing = Vec::new();
        for it in group.iter().filter(|it| !it.is_hidden) {
            if cx.creature(it.creature)?.has_vanished() {
                continue;
            }
            let is_down = it.creature.is_monster()
                && cx.record(it.creature)?.creature.vitals.attributes().is_dead();
            if is_down { dead.push(display::shorten(&it.name, 32)) } else { standing.push(it) }
        }
        let is_acting = fight.acting().any(|it| it.place() == group[0].place());
        let prefix = Text::from(if is_acting { "▶️ " } else { "▫️ " });
        let prefix = prefix.then(Text::code(group[0].initiative.to_string())).then(" ");
        reply.lines.extend(row(cx, &standing, prefix, true)?);
    }
    let dead = (!dead.is_empty()).then(|| {
        let count = Text::from("💀 ×").then(dead.len());
        Line::with_brief(Text::from("💀 ").then(Text::join(dead, ", ")), count)
    });
    let hint = fight.current().is_none().then(|| Line::aside(msg!("hint-combat")));
    let has_monsters =
        fight.order().iter().any(|it| it.creature.is_monster() && !it.is_hidden && !it.is_marker);
    let id = fight.id;
    let step = fight.step();
    let buttons = [
        Join { fight: id }.button(),
        Next { fight: id, step }.button(),
        RefreshBoard { fight: id }.button(),
    ];
    let waits = waits::of_fight(cx, fight)?.lines;
    let is_waiting = fight.current().is_some() || !waits.is_empty();
    Ok(reply
        .lines(dead)
        .lines(waits)
        .lines(hint)
        .buttons(buttons)
        .buttons(is_waiting.then(|| Nudge { fight: id }.button()))
        .buttons(has_monsters.then(|| ShowMonsters {}.button())))
}

/// Whose turn it is, how they are, and the buttons to go on. Whoever runs them is notified.
pub fn turn(cx: &mut Context, fight: &Fight) -> Result<Reply, NotLoaded> {
    if fight.current().is_none() {
        return board(cx, fight, Delivery::Public);
    }
    let shown: Vec<_> = fight.acting().filter(|it| !it.is_hidden && !it.is_marker).collect();
    let groups: Vec<_> = shown.chunk_by(|one, next| one.place() == next.place()).collect();
    let mut reply = Reply::public(heading(cx, fight)?);
    for group in &groups {
        let is_named = |user: &UserId| group[0].player().is_some() || *user != cx.me();
        let user = runner(fight, group[0]).filter(is_named);
        let prefix = Text::from(user.map(|user| display::mention(user).then(" ")));
        reply.lines.extend(row(cx, group, prefix, groups.len() > 1)?);
    }
    let mut death_saves = Vec::new();
    let is_new = fight.last_passed().is_none_or(|it| !it.is_partial);
    for id in shown.iter().map(|it| it.creature) {
        for (key, condition) in cx.creature(id)?.conditions.0 {
            let name = cx.label(id)?;
            let ended = status::condition_name(&key, &condition);
            let reminder = msg!("remind-save-ends", name = name, condition = ended);
            reply.lines.extend(condition.save_ends.then(|| Line::aside(reminder)));
        }
        if id.is_monster() {
            continue;
        }
        if is_new {
            reply.lines.extend(late::catch_up(cx, fight, id, groups.len() > 1)?);
        }
        let waits = waits::of_creature(cx, id)?;
        reply.lines.extend(waits.lines);
        for button in waits.buttons {
            if !reply.buttons.contains(&button) && reply.buttons.len() < MAX_OFFERS {
                reply.buttons.push(button);
            }
        }
        if let Some(save) = death_save_due(cx, id)? {
            let mut button = save.button();
            if groups.len() > 1 {
                button.label.push_after(" · ", cx.label(id)?);
            }
            death_saves.push(button);
        }
    }
    if is_new {
        reply.pings = fight.acting().filter_map(|it| runner(fight, it)).collect();
    }
    let end = offers::button(cx.guard()?, Call::new("combat end"), msg!("button-end-fight"));
    let end = is_won(cx, fight)?.then_some(end);
    let more = [escape(cx, &shown)?, legendary_button(cx, fight)?, end];
    let can_act = death_saves.is_empty() || groups.len() > death_saves.len();
    let step = fight.step();
    let fight = fight.id;
    let buttons =
        [Next { fight, step }.button(), Back { fight, step }.button(), ShowBoard {}.button()];
    Ok(reply
        .buttons(death_saves.into_iter().take(MAX_OFFERS))
        .buttons(can_act.then(|| Act { fight, step }.button()))
        .buttons(buttons)
        .buttons(more.into_iter().flatten()))
}

/// Who takes a combatant's turn, as far as the table knows.
pub fn runner(fight: &Fight, combatant: &Combatant) -> Option<UserId> {
    if combatant.is_hidden { fight.gm } else { combatant.player().or(fight.gm) }
}

/// For the first of them whom something holds that it can break out of.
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

/// It is there however many uses are left, so that the table learns no number.
fn legendary_button(cx: &mut Context, fight: &Fight) -> Result<Option<Button>, NotLoaded> {
    for id in legendary(cx, fight)? {
        if !cx.is_hidden(id)? {
            return Ok(Some(
                ActFor { fight: fight.id }.button().labelled(msg!("button-legendary")),
            ));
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

/// Of one, or of a group without their numbers.
pub fn name(cx: &mut Context, group: &[&Combatant]) -> Result<Text, NotLoaded> {
    match group {
        [one] if !one.creature.is_monster() => cx.label(one.creature),
        [one] => Ok(display::name(one.creature, &one.name)),
        _ => Ok(group
            .first()
            .map(|first| display::name(first.creature, split_number(first).0))
            .into()),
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
    is_named: bool,
) -> Result<Vec<Line>, NotLoaded> {
    let mut states = Text::default();
    let mut details = Text::default();
    for it in group {
        if it.is_marker {
            return Ok(vec![prefix.then("📍 ").then(it.name.clone()).into()]);
        }
        let id = it.creature;
        let creature = &cx.record(id)?.creature;
        let name = &cx.name(id)?;
        let mortality = cx.mortality(id)?;
        let status = Status { id, name, creature, mortality, shows_numbers: !id.is_monster() };
        let lasting = status.lasting();
        if group.len() == 1 {
            let line = if is_named {
                status.line(prefix, status.state())
            } else {
                prefix.then(status.state()).into()
            };
            return Ok([line].into_iter().chain(status::details(lasting)).collect());
        }
        let number = split_number(it).1.to_owned();
        states.push_after(
            " ",
            Text::from(number.clone()).then(status::health_icon(&creature.vitals)),
        );
        details.push_after(
            " · ",
            (!lasting.is_empty()).then(|| msg!("status-line", name = number, state = lasting)),
        );
    }
    if is_named && !group.is_empty() {
        states = msg!("status-line", name = name(cx, group)?, state = states).into();
    }
    let line = (!group.is_empty()).then(|| prefix.then(states).into());
    Ok(line.into_iter().chain(status::details(details)).collect())
}
