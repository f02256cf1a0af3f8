//! Turns with no creature, such as a lair's, and what happens on them.

use super::{ACTION, NAME, PLACE};
use crate::framework::{Args, CommandResult, Context, Stop, refuse};
use crate::i18n::{Text, msg};
use crate::records::ChangeKind;
use crate::reply::Delivery;
use crate::rules::action::Action;
use crate::rules::fight::Combatant;
use crate::rules::resolver::{Deed, Use};
use crate::rules::sheet::Sheet;
use crate::table::controls::UseMarker;
use crate::table::play::actions;
use crate::table::play::arrivals::{make_room, names_for};
use crate::table::play::resolving::Resolving;
use crate::table::state::{access, fights};
use crate::table::view::board::board;

/// Each of a marker's actions takes a row of the GM's panel.
const MAX_ACTIONS: usize = 3;
/// This bonus puts a marker after creatures of the same initiative, as the rules do a lair.
const BONUS: i64 = -1000;

/// The reply is private if the marker has actions, since the options then hold their numbers.
pub fn add(cx: &mut Context, args: &Args) -> CommandResult {
    let mut fight = access::own_fight(cx)?;
    let id = make_room(cx, &fight, 1)?[0];
    let others: Vec<_> = fight.order().iter().collect();
    let name = names_for(&args.required(&NAME), 1, &others)?.concat();
    let actions = read_actions(&args.get(&ACTION).unwrap_or_default())?;
    let delivery = if actions.is_empty() { Delivery::Public } else { Delivery::Private };
    let place = args.required(&PLACE);
    fight.join(Combatant { name, is_marker: true, actions, ..Combatant::new(id, place, BONUS) });
    let undo = fights::save(cx, Some(fight.clone()))?.undo;
    Ok(board(cx, &fight, delivery)?.buttons([undo]).into())
}

fn read_actions(typed: &str) -> Result<Vec<Action>, Stop> {
    let mut actions = Vec::new();
    for text in typed.split(';').filter(|text| !text.trim().is_empty()) {
        let action = Action::read(text)?;
        // An attack roll needs an attacker.
        if action.attack.is_some() || actions.len() == MAX_ACTIONS {
            return refuse(msg!("marker-bad-action", most = MAX_ACTIONS));
        }
        actions.push(action);
    }
    Ok(actions)
}

pub fn act(cx: &mut Context, UseMarker { fight, marker, action }: UseMarker) -> CommandResult {
    let fight = fights::of_button(cx, fight)?;
    if !access::runs(cx, &fight)? {
        return refuse(msg!("denied-act"));
    }
    let marker = fight.order().iter().find(|it| it.number == marker);
    let marker = marker.ok_or_else(|| msg!("outdated-button"))?;
    let action = marker.actions.get(action).ok_or_else(|| msg!("outdated-button"))?;
    let targets = actions::targets(cx, &cx.picked().join(","))?;
    if targets.iter().any(|&id| fight.find(id).is_none()) && !access::is_gm(cx)? {
        return refuse(msg!("denied-act"));
    }

    let mut activity = action.activity(&Sheet::default());
    if activity.name.is_empty() {
        activity.name.clone_from(&marker.name);
    }
    let names = Text::join([marker.name.clone(), action.name.clone()], " · ");
    let mut resolving = Resolving::new(cx, Some(ChangeKind::Attack), Text::from("📍 ").then(names));
    resolving.set_reason(Some(activity.name.clone()));
    let used = Use { activity: activity.into(), targets, ..Use::default() };
    resolving.record.deeds.push(Deed::Use(used));
    Ok(resolving.post(cx)?.into())
}
