//! An encounter against the party's budget, and the menus that change it.

use std::cmp::Reverse;

use super::MONSTERS;
use super::keeping::SaveEncounter;
use super::reading::{self, Encounter};
use super::starting::StartEncounter;
use crate::framework::{
    Args, Call, CommandResult, Context, Control, Short, Stop, TextRef, choices, control, refuse,
};
use crate::i18n::{Message, Text, msg};
use crate::records::{NotLoaded, SavedEncounter};
use crate::reply::{Button, Entry, Line, Menu, Reply};
use crate::rules::edition::Edition;
use crate::rules::encounter::{Budget, Difficulty, Item, Placing};
use crate::rules::monsters;
use crate::rules::names::{self, NameKind};
use crate::rules::sheet::Sheet;
use crate::table::display;
use crate::table::play::forecasting;
use crate::table::state::characters::Target;
use crate::table::state::{access, collections};

control! {
    /// Its pick is an item's place in the list, or the name of one more monster after a `+`.
    pub struct Adjust("encounter", "menu-add-monster", Quiet) { how: How, list: TextRef, name: String }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    Add,
    Take,
    /// The pick has a word of [`Placing`] after the place.
    Place,
}

choices!(How { Add = "add", Take = "take", Place = "place" });

/// This channel's party.
struct Party {
    /// Those who have a level, each with it.
    members: Vec<(Target, u8)>,
    left_out: Vec<Target>,
}

pub fn call(monsters: &str) -> Call {
    Call::new("encounter show").with(MONSTERS.0.name, monsters)
}

fn need_planner(cx: &mut Context) -> Result<(), Stop> {
    if reading::may_plan(cx)? { Ok(()) } else { refuse(msg!("monster-denied")) }
}

pub fn typed(cx: &mut Context, args: &Args) -> CommandResult {
    need_planner(cx)?;
    let encounter = Encounter::typed(cx, &args.required(&MONSTERS))?;
    show(cx, &encounter)
}

pub fn adjust(cx: &mut Context, Adjust { how, list, name }: Adjust) -> CommandResult {
    need_planner(cx)?;
    let mut items = Encounter::shown(cx, String::new(), &list)?.list.items().to_vec();
    let picked = cx.picked().first().map_or("", String::as_str);
    change(&mut items, how, picked).ok_or_else(|| msg!("outdated-button"))?;
    let encounter = Encounter::listed(cx, name, &reading::written(&items))?;
    show(cx, &encounter)
}

fn change(items: &mut Vec<Item>, how: How, picked: &str) -> Option<()> {
    if let Some(name) = picked.strip_prefix('+') {
        items.push(Item::one(name));
        return Some(());
    }
    let (at, word) = picked.split_once(' ').unwrap_or((picked, ""));
    let at: usize = at.parse().ok()?;
    let item = items.get_mut(at)?;
    match (how, word) {
        (How::Add, _) => item.count += 1,
        (How::Take, _) if item.count > 1 => item.count -= 1,
        (How::Take, _) => drop(items.remove(at)),
        (How::Place, "group") => item.placing.is_group ^= true,
        (How::Place, "hidden") => item.placing.is_hidden ^= true,
        (How::Place, "lair") => item.placing.is_in_lair ^= true,
        (How::Place, _) => return None,
    }
    Some(())
}

fn show(cx: &mut Context, encounter: &Encounter) -> CommandResult {
    let party = party(cx)?;
    let edition = cx.edition()?;
    let mut reply = Reply::default()
        .lines(monster_lines(encounter))
        .lines(budget_lines(encounter.xp(), &party, edition))
        // The controls read the list from here.
        .line(Line::aside(Text::code(encounter.list.to_string())))
        .menus(menus(cx, encounter, edition))
        .buttons(buttons(cx, encounter)?)
        .step();
    let members: Vec<_> = party.members.iter().map(|(it, _)| it.id).collect();
    let mut cast = forecasting::cast(cx, &members)?;
    for (item, sheet) in encounter.monsters() {
        cast.scenario.add_foes(&sheet.clone().into(), item.count, item.placing.is_in_lair);
    }
    let before_list = reply.lines.len() - 1;
    if cast.scenario.check().is_err() {
        reply.lines.splice(before_list..before_list, cast.warnings());
        return Ok(reply.into());
    }
    let time = if cx.picked().is_empty() { forecasting::TIME } else { forecasting::SHORT_TIME };
    Ok(forecasting::add_to(cx, reply, before_list, cast, time))
}

fn party(cx: &mut Context) -> Result<Party, NotLoaded> {
    let seated = cx.party()?;
    cx.prefetch_with_sheets(&seated)?;

    let mut party = Party { members: Vec::new(), left_out: Vec::new() };
    for target in cx.targets_by_name(&seated)? {
        match cx.stored_profile(target.id)?.level {
            Some(level) => party.members.push((target, level)),
            None => party.left_out.push(target),
        }
    }
    Ok(party)
}

fn monster_lines(encounter: &Encounter) -> Vec<Line> {
    let title = if encounter.name.is_empty() {
        Text::from(msg!("encounter-title"))
    } else {
        display::unslashed(&encounter.name).into()
    };
    let mut lines = vec![msg!("encounter-heading", name = title, xp = encounter.xp()).into()];
    for (item, sheet) in encounter.monsters() {
        let worth = match reading::xp_of(item, sheet) {
            Some(xp) => msg!("statblock-xp", xp = xp),
            None => msg!("encounter-no-xp"),
        };
        let line = Text::join([counted(item), rating(sheet), worth.into()], " · ");
        lines.push(Line::with_brief(line, counted(item)));
        let mut notes = placing(item);
        if let Some(xp) = sheet.traits.lair_xp
            && !item.placing.is_in_lair
        {
            let xp = msg!("statblock-xp", xp = u64::from(xp) * item.count as u64);
            notes.push_after(" · ", msg!("statblock-in-lair", count = xp));
        }
        if !notes.is_empty() {
            lines.push(Line::aside(notes));
        }
    }
    lines
}

/// `Ogre ×2`
pub fn counted(item: &Item) -> Text {
    let name = Text::from(display::unslashed(&item.name));
    if item.count > 1 { name.then(" ×").then(item.count) } else { name }
}

fn rating(sheet: &Sheet) -> Text {
    sheet.traits.cr.as_deref().map(|cr| msg!("statblock-cr", cr = display::unslashed(cr))).into()
}

/// `group, hidden`
fn placing(item: &Item) -> Text {
    let words = item.placing.words().into_iter().map(|word| match word {
        "group" => msg!("encounter-group"),
        "hidden" => msg!("encounter-hidden"),
        _ => msg!("encounter-lair"),
    });
    Text::join(words, ", ")
}

fn budget_lines(xp: u64, party: &Party, edition: Edition) -> Vec<Line> {
    let mut lines = Vec::new();
    if party.members.is_empty() {
        lines.push(msg!("encounter-no-party").into());
    } else {
        let budget = Budget::of(party.members.iter().map(|(_, level)| *level));
        let Budget { low, moderate, high } = budget;
        let verdict = match budget.difficulty(xp) {
            Difficulty::Low => msg!("encounter-low"),
            Difficulty::Moderate => msg!("encounter-moderate"),
            Difficulty::High => msg!("encounter-high"),
            Difficulty::Beyond => msg!("encounter-beyond"),
        };
        let members = party.members.iter().map(|(it, level)| it.label().then(" ").then(*level));
        lines.push(verdict.into());
        let limits = msg!("encounter-budget", low = low, moderate = moderate, high = high);
        lines.push(Line::aside(limits));
        lines.push(Line::aside(msg!("encounter-levels", levels = Text::join(members, ", "))));
        if edition == Edition::Of2014 {
            lines.push(Line::aside(msg!("encounter-of-2024")));
        }
    }
    if !party.left_out.is_empty() {
        let names = Text::join(party.left_out.iter().map(Target::label), ", ");
        lines.push(msg!("encounter-left-out", names = names).into());
    }
    lines
}

fn menus(cx: &Context, encounter: &Encounter, edition: Edition) -> Vec<Menu> {
    let menu = |how, prompt: Message, entries: Vec<Entry>| {
        let control = Adjust { how, list: encounter.reference(), name: encounter.name.clone() };
        Menu { prompt: prompt.into(), ..control.menu(entries) }
    };
    let items = encounter.list.items().iter().enumerate();
    let listed = items.map(|(at, item)| Entry {
        detail: placing(item),
        ..Entry::new(item.name.clone(), at.to_string())
    });
    let listed: Vec<_> = listed.collect();
    let more = [listed.clone(), companions(cx, encounter, edition)].concat();
    let fewer = if encounter.list.count() > 1 { listed } else { Vec::new() };
    vec![
        menu(How::Add, msg!("menu-add-monster"), more),
        menu(How::Take, msg!("menu-take-monster"), fewer),
        menu(How::Place, msg!("menu-place-monster"), placings(encounter)),
    ]
}

/// Monsters that could be added, none stronger than the strongest that is there. Those of the same
/// types come first, and then the strongest.
fn companions(cx: &Context, encounter: &Encounter, edition: Edition) -> Vec<Entry> {
    let sheets = || encounter.monsters().map(|(_, sheet)| sheet);
    let most = sheets().filter_map(|it| it.traits.xp).max().unwrap_or(u32::MAX);
    let mut others: Vec<_> = monsters::ratings(edition).iter().collect();
    others.retain(|other| other.xp <= most && sheets().all(|it| it.name != other.name));
    others.sort_by_cached_key(|other| {
        let is_akin = sheets().any(|it| it.traits.creature_type.as_deref() == Some(other.kind));
        Reverse((is_akin, other.xp))
    });
    let entries = others.into_iter().take(Menu::MAX_ENTRIES).map(|other| {
        let name = names::in_language(NameKind::Monster, other.name, cx.request.locale);
        let rating = msg!("statblock-cr", cr = display::unslashed(other.cr));
        let detail = Text::join([rating, msg!("statblock-xp", xp = other.xp)], " · ");
        Entry { detail, ..Entry::new(name, format!("+{name}")) }
    });
    entries.collect()
}

fn placings(encounter: &Encounter) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (at, (item, sheet)) in encounter.monsters().enumerate() {
        let Placing { is_group, is_hidden, is_in_lair } = item.placing;
        let mut offer = |word: &str, label: Message| {
            let label = msg!("status-line", name = item.name.clone(), state = label);
            entries.push(Entry::new(label, format!("{at} {word}")));
        };
        if is_group {
            offer("group", msg!("encounter-ungroup"));
        } else if item.count > 1 {
            offer("group", msg!("encounter-group"));
        }
        if is_hidden {
            offer("hidden", msg!("encounter-unhide"));
        } else {
            offer("hidden", msg!("encounter-hidden"));
        }
        if is_in_lair {
            offer("lair", msg!("encounter-unlair"));
        } else if sheet.traits.lair_xp.is_some() {
            offer("lair", msg!("encounter-lair"));
        }
    }
    entries
}

fn buttons(cx: &mut Context, encounter: &Encounter) -> Result<Vec<Button>, NotLoaded> {
    let mut buttons = vec![start_button(cx, encounter)?];
    let name = encounter.name.clone();
    let is_kept = !name.is_empty()
        && collections::find::<SavedEncounter>(cx, &name)?
            .is_some_and(|(_, it)| it.monsters == encounter.list.to_string());
    if !is_kept && access::is_gm(cx)? {
        buttons.push(SaveEncounter { list: encounter.reference(), name }.button());
    }
    Ok(buttons)
}

pub fn start_button(cx: &mut Context, encounter: &Encounter) -> Result<Button, NotLoaded> {
    let start = StartEncounter { shown_by: Short(cx.request.id.0), list: encounter.reference() };
    Ok(match cx.read_fight(|_| Some(()))? {
        Some(()) => start.button().labelled(msg!("button-add-to-fight")),
        None => start.button(),
    })
}
