//! The private message from which a creature is run: its numbers, what it has left, and its menu.

use super::menu;
use crate::framework::{Call, Context, Control, Field, MAX_CHOICE_LENGTH};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Button, Delivery, Entry, Line, Menu, Reply};
use crate::rules::creature::IN_LAIR;
use crate::rules::fight::{Combatant, Fight, PassedTurn};
use crate::rules::model::Limit;
use crate::rules::resolver::armor_class;
use crate::table::controls::{ActFor, Pick, SetLair, ShowStatBlock, UseMarker};
use crate::table::display;
use crate::table::input::who::{self, AS};
use crate::table::offers::{self, MAX_MENUS, MAX_OFFERS};
use crate::table::state::access;
use crate::table::view::report::{self, Notes, Report};
use crate::table::view::{board, card, counters, status, waits};

/// Whether the caller runs whoever has the turn.
pub fn runs_turn(cx: &mut Context, fight: &Fight) -> Result<bool, NotLoaded> {
    match fight.acting_for(cx.me()).next() {
        Some(it) if it.is_marker => access::runs(cx, fight),
        Some(it) => access::controls(cx, it.creature),
        None => Ok(false),
    }
}

/// The panel of whoever has the turn.
pub fn of_turn(cx: &mut Context, fight: &Fight) -> Result<Reply, NotLoaded> {
    let mut group = Vec::new();
    for id in fight.acting_for(cx.me()).filter(|it| !it.is_marker).map(|it| it.creature) {
        if !(id.is_monster() && cx.is_down(id)?) {
            group.push(id);
        }
    }
    let mut reply = of_group(cx, &group)?;
    if let (None, Some(marker)) = (group.first(), fight.current()) {
        reply.lines.push(Text::from("📍 ").then(marker.name.clone()).into());
        add_marker_actions(cx, fight, marker, &mut reply)?;
    }
    Ok(reply)
}

/// Adds for each of a marker's actions a line, and a menu of whom it strikes.
fn add_marker_actions(
    cx: &mut Context,
    fight: &Fight,
    marker: &Combatant,
    reply: &mut Reply,
) -> Result<(), NotLoaded> {
    for (at, action) in marker.actions.iter().enumerate() {
        let about = Text::join([action.name.clone().into(), action.numbers()], " · ");
        reply.lines.push(Line::aside(about.clone()));
        let mut targets = who::target_entries(cx, |id| Some(u8::from(id.is_monster())))?;
        targets.truncate(Menu::MAX_ENTRIES);
        let most = targets.len();
        if most > 0 {
            let control = UseMarker { fight: fight.id, marker: marker.number, action: at };
            let menu = control.menu(targets).picking(1, most);
            reply.menus.insert(at, Menu { prompt: about, ..menu });
        }
    }
    Ok(())
}

/// The panel of creatures that act together, in their turn or outside it.
pub fn of_group(cx: &mut Context, group: &[CreatureId]) -> Result<Reply, NotLoaded> {
    let fight = cx.fight()?;
    let mut reply = states(cx, group, fight.as_ref())?;
    let mut buttons = Vec::new();
    for &id in group {
        if let Some((line, button)) = waits::concentration_due(cx, id)? {
            reply.lines.push(line);
            buttons.push(button);
        }
    }
    if let Some(&first) = group.first() {
        if fight.as_ref().is_none_or(|fight| fight.acting().all(|it| it.creature != first)) {
            let entries = menu::legendary_entries(cx, first)?;
            reply.menus.extend(legendary_menu(cx, entries)?);
        }
        buttons.extend(of_stat_block(cx, first)?);
    }
    if let Some(fight) = &fight
        && access::runs(cx, fight)?
        && monsters(cx, fight)?.iter().any(|id| !group.contains(id))
    {
        buttons.push(ActFor { fight: fight.id }.button());
    }
    buttons.extend(group.first().map(|&first| card::about(first, "")));
    reply.menus.extend(menu::of_group(cx, group)?);
    reply.menus.truncate(MAX_MENUS);
    buttons.truncate(MAX_OFFERS - 1);
    Ok(reply.buttons(buttons).buttons(cx.next_button()?))
}

/// For a GM on anyone's turn: the legendary actions that are left, and whom else they can act for.
pub fn of_fight(cx: &mut Context, fight: &Fight) -> Result<Reply, NotLoaded> {
    let legendary = board::legendary(cx, fight)?;
    let mut entries = Vec::new();
    for &id in &legendary {
        for mut entry in menu::legendary_entries(cx, id)? {
            if legendary.len() > 1 {
                entry.label.push_after(" · ", cx.label(id)?);
            }
            entries.push(entry);
        }
    }
    let mut reply = states(cx, &legendary, Some(fight))?;
    if legendary.is_empty() {
        reply = reply.line(msg!("menu-act-for"));
    } else if entries.is_empty() {
        reply = reply.line(msg!("panel-no-legendary"));
    }

    let acting = fight.acting().filter(|it| it.player().is_some()).map(|it| it.creature);
    let mut others = Vec::new();
    for id in monsters(cx, fight)?.into_iter().chain(acting) {
        let call = Call::new("act").with("what", "").with(AS.0.name, cx.handle(id)?);
        others.push(Entry::new(cx.label(id)?, call.write()));
    }
    let guard = cx.guard()?;
    let others = offers::pages(&others, |page, entries| Menu {
        prompt: msg!("menu-act-for").into(),
        ..Pick { guard, page }.menu(entries)
    });
    let reply =
        reply.menus(legendary_menu(cx, entries)?).menus(others.into_iter().take(MAX_MENUS - 1));
    let (order, label) = if fight.is_any_order {
        ("fixed", msg!("button-fixed-order"))
    } else {
        ("any", msg!("button-any-order"))
    };
    let switch = offers::button(guard, Call::new("combat order").with("turns", order), label);
    Ok(reply.buttons([switch]).buttons(cx.next_button()?))
}

/// The foes that are still standing.
pub fn monsters(cx: &mut Context, fight: &Fight) -> Result<Vec<CreatureId>, NotLoaded> {
    let all: Vec<_> = fight.order().iter().filter(|it| it.is_foe()).map(|it| it.creature).collect();
    cx.prefetch(all.iter().copied())?;
    let mut standing = Vec::new();
    for id in all {
        if !cx.is_down(id)? {
            standing.push(id);
        }
    }
    Ok(standing)
}

fn legendary_menu(cx: &mut Context, mut entries: Vec<Entry>) -> Result<Option<Menu>, NotLoaded> {
    entries.retain(|it| it.value.chars().count() <= MAX_CHOICE_LENGTH);
    if entries.is_empty() {
        return Ok(None);
    }
    let menu = Pick { guard: cx.guard()?, page: MAX_MENUS }.menu(entries);
    Ok(Some(Menu { prompt: msg!("menu-legendary").into(), ..menu }))
}

/// The buttons for a monster's stat block, and for its lair.
fn of_stat_block(cx: &mut Context, id: CreatureId) -> Result<Vec<Button>, NotLoaded> {
    let profile = cx.profile(id)?;
    if !id.is_monster() || profile.is_blank() {
        return Ok(Vec::new());
    }
    let mut buttons = vec![ShowStatBlock { creature: id }.button()];
    let has_lair = profile.traits.legendary_lair_uses.is_some()
        || profile.activities().iter().any(|it| it.lair_uses.is_some());
    if has_lair {
        let is_inside = cx.creature(id)?.conditions.has(IN_LAIR);
        let button = SetLair { creature: id, is_inside: !is_inside }.button();
        buttons.push(if is_inside { button.labelled(msg!("button-leave-lair")) } else { button });
    }
    Ok(buttons)
}

/// How each stands, and what it has left to spend.
fn states(cx: &mut Context, all: &[CreatureId], fight: Option<&Fight>) -> Result<Reply, NotLoaded> {
    let turn = cx.turn_began(cx.request.id)?;
    let mut reply = Reply::default();
    for &id in all {
        let mut report = Report::new(Delivery::Private, "");
        let creature = cx.creature(id)?;
        let mut numbers = numbers(cx, id, fight.and_then(Fight::last_passed))?;
        if creature.conditions.has(IN_LAIR) {
            numbers.push_after(" · ", msg!("panel-in-lair"));
        }
        numbers.push_after(" · ", counters::taken(&creature, turn));
        let immunities = status::condition_immunities(&cx.profile(id)?.condition_immunities);
        numbers.push_after(" · ", immunities);
        report.add(cx, id, None, Notes { numbers, ..Notes::default() })?;
        let report = report.into_reply();
        let left = counters::to_spend(&cx.profile(id)?, &creature);
        let left = (!left.is_empty()).then(|| Line::aside(left));
        reply = reply.lines(report.lines).lines(left).buttons(report.buttons);
    }
    if let Some(fight) = fight
        && access::runs(cx, fight)?
    {
        reply = reply.lines(wasted_damage(cx, fight)?);
    }
    Ok(reply)
}

/// Its AC, what the start of its turn did, the last damage that did nothing to an ally, and a
/// monster's defenses.
fn numbers(
    cx: &mut Context,
    id: CreatureId,
    passed: Option<&PassedTurn>,
) -> Result<Text, NotLoaded> {
    let profile = cx.profile(id)?;
    let ac = armor_class(cx.participant(id)?);
    let mut parts = Vec::from_iter(ac.map(|ac| msg!("status-ac", ac = ac)));
    for (_, gain) in passed.iter().flat_map(|it| &it.regenerated).filter(|(of, _)| *of == id) {
        parts.push(msg!("action-regenerated", amount = display::points(*gain)));
    }
    for (_, name, face) in passed.iter().flat_map(|it| &it.recharges).filter(|(of, ..)| *of == id) {
        let result = match profile.activity(name).and_then(|it| it.limit) {
            Some(Limit::Recharge(least)) if *face >= least => msg!("action-recharged"),
            _ => msg!("action-not-recharged"),
        };
        parts.push(result.with("name", name.clone()).with("face", *face));
    }
    if !cx.is_foe(id)? {
        let history = cx.record(id)?.history;
        let last = history.iter().rfind(|it| !it.is_quiet).filter(|it| !it.undone);
        parts.extend(last.and_then(|it| status::immunity(&it.immune)));
    }
    let mut text = Text::join(parts, " · ");
    if id.is_monster() {
        text.push_after(" · ", report::defenses(cx, id)?);
    }
    Ok(text)
}

/// For the GM alone: the damage of the last round that did nothing to a foe, and whose it was.
fn wasted_damage(cx: &mut Context, fight: &Fight) -> Result<Vec<Line>, NotLoaded> {
    let round_ago = fight.passed().nth_back(fight.order().len());
    let since = round_ago.map(|it| it.change).unwrap_or_default();
    let mut lines = Vec::new();
    for id in monsters(cx, fight)? {
        if !access::is_gm_of(cx, id)? {
            continue;
        }
        let mut history = cx.record(id)?.history;
        // Only a foe that has had a busy round needs its older history read.
        if history.front().is_some_and(|oldest| oldest.change > since) {
            history = cx.whole_record(id)?.history;
        }
        let mut types = Vec::new();
        let mut dealers = Vec::new();
        for entry in history.iter().filter(|it| it.change > since && !it.undone) {
            if entry.immune.is_empty() {
                continue;
            }
            types.extend(entry.immune.iter().cloned());
            let mut dealer = display::author(entry);
            dealer.push_after(": ", entry.reason.as_deref().map(display::unslashed));
            if !dealers.contains(&dealer) {
                dealers.push(dealer);
            }
        }
        types.sort();
        types.dedup();
        if let Some(state) = status::immunity(&types) {
            let line = msg!("status-line", name = cx.label(id)?, state = state);
            lines.push(Text::from("🛡️ ").then(line).into());
            lines.extend(status::details(Text::join(dealers, " · ")));
        }
    }
    Ok(lines)
}
