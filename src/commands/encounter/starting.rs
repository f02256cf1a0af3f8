//! Bringing an encounter's monsters into a fight, as one change.

use super::reading::Encounter;
use super::{MONSTERS, showing};
use crate::dice::RollType;
use crate::framework::{
    Args, CommandResult, Context, Control, Short, Stop, TextRef, control, refuse,
};
use crate::i18n::msg;
use crate::ids::RequestId;
use crate::records::{self, Press, PressKind};
use crate::reply::{Delivery, Line, Reply};
use crate::rules::creature::{Condition, IN_LAIR};
use crate::rules::encounter::{Item, Placing};
use crate::rules::fight::{Combatant, Fight};
use crate::rules::monsters;
use crate::rules::sheet::Sheet;
use crate::table::controls::{ShowBoard, ShowMonsters};
use crate::table::play::arrivals;
use crate::table::state::{access, fights, press_once};
use crate::table::view::board::board;

control! {
    pub struct StartEncounter("encounter-start", "button-start-encounter", Good) { shown_by: Short, list: TextRef }
}

pub fn typed(cx: &mut Context, args: &Args) -> CommandResult {
    check_access(cx)?;
    let encounter = Encounter::typed(cx, &args.required(&MONSTERS))?;
    start(cx, &encounter)
}

pub fn press(cx: &mut Context, StartEncounter { shown_by, list }: StartEncounter) -> CommandResult {
    check_access(cx)?;
    let press = Press { roll: RequestId(shown_by.0), kind: PressKind::Offer };
    press_once(cx, press)?;
    let encounter = Encounter::shown(cx, String::new(), &list)?;
    let started = start(cx, &encounter)?;
    // The undo step notes the press, so that after Undo the button works again.
    cx.store.update(&records::undo_stack(cx.scope(), cx.me()), |stack| {
        if let Some(step) = stack.changes.back_mut() {
            step.press = Some(press);
        }
    })?;
    Ok(started)
}

/// Anyone may start a fight, and only whoever runs it may add to it.
fn check_access(cx: &mut Context) -> Result<(), Stop> {
    match cx.fight()? {
        Some(fight) if !access::runs(cx, &fight)? => refuse(msg!("denied-fight")),
        _ => Ok(()),
    }
}

/// The reply is private, since everyone sees the options of a public one. A new fight's board
/// follows it.
fn start(cx: &mut Context, encounter: &Encounter) -> CommandResult {
    let running = cx.fight()?;
    let place = if running.is_some() { cx.here()? } else { cx.place() };
    let mut fight = running.clone().unwrap_or_else(|| Fight::new(cx.request.id, cx.me()));
    fight.edition = cx.edition()?;
    // Stored for a moment, so that in a thread the monsters are made for the thread's own fight.
    cx.store.put(&records::fight(place), Some(fight.clone()))?;
    let all = arrivals::make_room(cx, &fight, encounter.list.count())?;
    let sheets = cx.prefetch_with_sheets(&all);
    cx.prefetch_histories(&all).and(sheets)?;
    // Hidden monsters get the last numbers, so that no gap in the numbers gives them away.
    let mut monsters: Vec<_> = encounter.monsters().collect();
    monsters.sort_by_key(|(item, _)| item.placing.is_hidden);
    let mut reply = Reply::private(msg!("encounter-added", count = all.len()));
    for (item, sheet) in monsters {
        reply.lines.push(add(cx, &mut fight, item, sheet)?);
    }
    cx.store.put(&records::fight(place), running.clone())?;
    let undo = fights::save_in(cx, place, Some(fight.clone()))?.undo;

    let has_hidden = encounter.list.items().iter().any(|it| it.placing.is_hidden);
    let reply = reply.lines(has_hidden.then(|| Line::aside(msg!("hint-hidden"))));
    if running.is_some() {
        return Ok(reply.buttons([ShowBoard {}.button(), ShowMonsters {}.button(), undo]).into());
    }
    let board = Reply { is_revisable: true, ..board(cx, &fight, Delivery::Public)? };
    Ok(reply.buttons([ShowMonsters {}.button(), undo]).then(board, None).into())
}

/// Alike monsters share one initiative.
fn add(cx: &mut Context, fight: &mut Fight, item: &Item, sheet: &Sheet) -> Result<Line, Stop> {
    let Placing { is_group, is_hidden, is_in_lair } = item.placing;
    let ids = arrivals::make_room(cx, fight, item.count)?;
    let (name, _) = monsters::without_year(&item.name);
    let names = arrivals::names_for(name, item.count, &Vec::from_iter(fight.order()))?;
    for (&id, name) in ids.iter().zip(&names) {
        let mut record = arrivals::monster(name, sheet, sheet.max_hp.into());
        if is_in_lair {
            record.creature.conditions.0.insert(IN_LAIR.to_owned(), Condition::named(IN_LAIR));
        }
        cx.save(id, record)?;
        cx.save_sheet(id, sheet.clone())?;
    }
    let bonus = sheet.initiative.into();
    let (place, shown) = arrivals::initiative(cx, ids[0], None, bonus, RollType::Normal)?;
    let group = (is_group && item.count > 1).then(|| fight.next_number());
    for (&id, name) in ids.iter().zip(names) {
        fight.join(Combatant { name, group, is_hidden, ..Combatant::new(id, place, bonus) });
    }
    let name = showing::counted(item);
    Ok(Line::with_brief(msg!("status-line", name = name.clone(), state = shown), name))
}
