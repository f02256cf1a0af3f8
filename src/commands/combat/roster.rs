//! Joining a fight, and changing who is in it and in which order.

use super::{BONUS, IN_ORDER, INITIATIVE, PLACE};
use crate::framework::{Args, CommandResult, Context, Control, Stop, refuse};
use crate::i18n::{Message, Text, msg};
use crate::records::ChangeKind;
use crate::reply::{Delivery, Line, Reply};
use crate::rules::fight::{Combatant, Fight};
use crate::rules::model::Moment;
use crate::rules::resolver::Edit;
use crate::table::controls::{Join, ShowBoard, StartSheet};
use crate::table::display;
use crate::table::input::options::MODE;
use crate::table::input::who;
use crate::table::play::arrivals::{check_room, initiative};
use crate::table::play::{edit, news, turns};
use crate::table::state::access::{self, Reach};
use crate::table::state::change::Change;
use crate::table::state::characters::Target;
use crate::table::state::fights::{self, Saved};
use crate::table::view::board::board;
use crate::table::view::counters;
use crate::table::view::report::Report;

/// Until the turns begin, the board that `/combat start` posted is brought up to date.
pub fn join(cx: &mut Context, args: &Args) -> CommandResult {
    let mut fight = cx.need_fight()?;
    let targets = who::targets(cx, args)?;
    access::authorize(cx, &targets, Reach::Themselves)?;
    let mut newcomers = targets.clone();
    newcomers.retain(|it| fight.find(it.id).is_none());
    let mut joined: Vec<Line> = Vec::new();
    for target in &targets {
        if target.is_implied && fight.find(target.id).is_some() {
            continue;
        }
        joined.push(enter(cx, &mut fight, target, args)?.into());
    }
    if joined.is_empty() {
        return refuse(msg!("who-nobody"));
    }
    let undo = fights::save(cx, Some(fight.clone()))?.undo;
    let effects = on_initiative(cx, &newcomers)?;
    joined.extend(effects.lines);
    if let Some(next) = cx.next_button()? {
        return Ok(Reply::new(Delivery::Public)
            .lines(joined)
            .buttons(effects.buttons)
            .buttons([ShowBoard {}.button(), undo, next])
            .into());
    }
    let updated = board(cx, &fight, Delivery::Public)?;
    let private = Reply::default().lines(joined).buttons(effects.buttons).buttons([undo]);
    Ok(private.then(updated, Some(fight.id)).into())
}

pub fn press_join(cx: &mut Context, Join { fight: id }: Join) -> CommandResult {
    let mut fight = fights::of_button(cx, id)?;
    if access::only_runs_the_game(cx)? {
        return refuse(msg!("combat-gm-joins"));
    }
    let me = cx.my_character()?;
    let joined = enter(cx, &mut fight, &me, &Args::NONE)?;
    fights::save(cx, Some(fight.clone()))?;
    let effects = on_initiative(cx, &[me])?;
    let updated = board(cx, &fight, Delivery::InPlace)?.line(Line::aside(joined));
    if effects.lines.is_empty() {
        return Ok(updated.into());
    }
    Ok(updated.then(effects, None).into())
}

/// What rolling initiative sets off, such as uses that come back. It is part of the change that
/// has just saved the fight. One who has no sheet is offered one.
fn on_initiative(cx: &mut Context, newcomers: &[Target]) -> Result<Reply, Stop> {
    let mut change = Change::new(cx, ChangeKind::Roster);
    let mut report = Report::new(Delivery::Private, "✨ ");
    for &Target { id, .. } in newcomers {
        let profile = cx.profile(id)?;
        let mut triggers = profile.traits().iter().flat_map(|status| &status.triggers);
        if !triggers.any(|it| it.on == Moment::Initiative) {
            continue;
        }
        let before = cx.creature(id)?;
        let mut notes = edit::make(cx, &mut change, id, Edit::JoinFight)?;
        let regained = counters::changed(profile.sheet(), &before, &cx.creature(id)?);
        notes.news.push_after(" · ", regained);
        if !notes.news.is_empty() || !notes.open.is_empty() {
            report.add(cx, id, Some(&before), notes)?;
        }
    }
    change.finish(cx)?;
    let mut reply = report.into_reply();
    let me = cx.me();
    for &Target { id, .. } in newcomers.iter().filter(|it| it.id.player() == Some(me)) {
        reply.lines.extend(news::of_features(cx, id)?);
        if cx.profile(id)?.is_bare() {
            reply.lines.push(Line::aside(msg!("combat-no-sheet")));
            reply.buttons.push(StartSheet { creature: id }.button());
        }
    }
    Ok(reply)
}

/// Rolls initiative for one creature. One who has joined may correct their bonus or their
/// initiative, but not roll again.
fn enter(cx: &mut Context, fight: &mut Fight, target: &Target, args: &Args) -> Result<Text, Stop> {
    let id = target.id;
    let bonus = args.get(&BONUS);
    let given = args.get(&INITIATIVE);
    let known = fight.find(target.id).cloned();
    if known.is_some() && (bonus.or(given).is_none() || id.is_monster()) {
        return refuse(msg!("combat-already-in", name = target.label()));
    }
    if known.is_none() {
        check_room(cx, fight, 1)?;
    }
    let mut record = cx.record(id)?;
    let of_sheet =
        cx.sheet(id)?.filter(|sheet| !sheet.scores.is_empty()).map(|sheet| sheet.initiative.into());
    let bonus = bonus.or(of_sheet).unwrap_or(record.initiative_bonus);
    let with_old_roll = known.map(|it| it.initiative - it.bonus + bonus);
    let mode = args.get(&MODE).unwrap_or_default();
    let (place, shown) = initiative(cx, id, given.or(with_old_roll), bonus, mode)?;
    fight.join(Combatant::new(id, place, bonus));
    cx.seat(id)?;
    record.initiative_bonus = bonus;
    cx.save(id, record)?;
    Ok(msg!("combat-joined", name = target.label(), initiative = shown).into())
}

/// Those in the fight whom `who` names. Unless the caller runs it, they must be the caller's own.
pub fn named(cx: &mut Context, args: &Args, fight: &Fight) -> Result<Vec<Combatant>, Stop> {
    let mut named = Vec::new();
    for target in who::resolve_in_order(cx, &IN_ORDER.0, &args.required(&IN_ORDER))? {
        let found = fight.find(target.id);
        if found.map_or(target.id.player(), Combatant::player) != Some(cx.me())
            && !access::runs(cx, fight)?
        {
            return refuse(msg!("denied-fight"));
        }
        match found {
            Some(combatant) => named.push(Combatant { name: target.name, ..combatant.clone() }),
            None if target.is_implied => {}
            None => return refuse(msg!("combat-not-in", name = target.label())),
        }
    }
    if named.is_empty() { refuse(msg!("who-nobody")) } else { Ok(named) }
}

/// Saves the fight and says what changed. The reply is private if it names a hidden monster, since
/// everyone sees the options of a public reply.
fn announce(
    cx: &mut Context,
    fight: &Fight,
    named: &[Combatant],
    what: Message,
) -> Result<Reply, Stop> {
    let Saved { undo, released } = fights::save(cx, Some(fight.clone()))?;
    let ended = Report::ended(cx, &released)?;
    let is_hidden = |it: &Combatant| fight.find(it.creature).unwrap_or(it).is_hidden;
    let delivery = if named.iter().any(is_hidden) { Delivery::Private } else { Delivery::Public };
    let names = Text::join(
        named.iter().map(|it| display::name(it.creature, &display::shorten(&it.name, 32))),
        ", ",
    );
    let line = Line::with_brief(what.clone().with("names", names), what.with("names", "…"));
    let next = if delivery == Delivery::Public { cx.next_button()? } else { None };
    Ok(Reply::new(delivery)
        .line(line)
        .lines(ended)
        .buttons([ShowBoard {}.button(), undo])
        .buttons(next))
}

pub fn move_to(cx: &mut Context, args: &Args) -> CommandResult {
    let mut fight = cx.need_fight()?;
    let place = args.required(&PLACE);
    let named = named(cx, args, &fight)?;
    for it in &named {
        fight.set_initiative(it.creature, place);
    }
    Ok(announce(cx, &fight, &named, msg!("combat-moved", initiative = place))?.into())
}

pub fn reveal(cx: &mut Context, args: &Args) -> CommandResult {
    let mut fight = access::own_fight(cx)?;
    let mut named = named(cx, args, &fight)?;
    named.retain(|it| it.is_hidden);
    if named.is_empty() {
        return refuse(msg!("combat-not-hidden"));
    }
    for it in &named {
        fight.set_hidden(it.creature, false);
    }
    Ok(announce(cx, &fight, &named, msg!("combat-revealed"))?.into())
}

pub fn remove(cx: &mut Context, args: &Args) -> CommandResult {
    let mut fight = cx.need_fight()?;
    let named = named(cx, args, &fight)?;
    let step = fight.step();
    let mut able = Vec::new();
    cx.prefetch(fight.creatures())?;
    for combatant in fight.order() {
        if turns::can_act(cx, combatant)? {
            able.push(combatant.number);
        }
    }
    let leaving: Vec<_> = named.iter().map(|it| it.creature).collect();
    let stays = |it: &Combatant| !leaving.contains(&it.creature);
    let has_next = fight.order().iter().any(|it| stays(it) && able.contains(&it.number));
    let mut ended = Vec::new();
    let mut buttons = Vec::new();
    if fight.current().is_some() && !fight.acting().any(stays) && has_next {
        let passed = turns::advance(cx, &mut fight, None, &leaving)?;
        ended = passed.lines;
        buttons = passed.buttons;
    }
    fight.remove(&leaving, |it| able.contains(&it.number));
    let reply = announce(cx, &fight, &named, msg!("combat-removed"))?;
    if fight.step() == step {
        return Ok(reply.into());
    }
    let turn = turns::announce(cx, &fight)?.lines(ended).buttons(buttons);
    Ok(reply.then(turn, None).into())
}
