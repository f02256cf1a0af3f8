//! `/character show`: a sheet for a phone.

use super::making::OpenSkills;
use super::{choosing, stored};
use crate::framework::{
    Args, Call, Command, CommandResult, Context, Control, Field, Optional, fits,
};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Entry, Line, Menu, Reply};
use crate::rules::character::equipment::WeaponKind;
use crate::rules::character::{CounterKind, Stat};
use crate::rules::creature::Creature;
use crate::rules::sheet::{Sheet, Test};
use crate::rules::terms;
use crate::table::controls::{Guard, Pick};
use crate::table::display::{self, unslashed};
use crate::table::input::who::{self, WHO};
use crate::table::play::news;
use crate::table::state::access::{self, Reach};
use crate::table::view::{counters, statblock, status};

const MAX_SPELLS_SHOWN: usize = 20;

pub const ONE: Optional<String> = WHO.described("option-character-who");

pub const SHOW: Command =
    Command { path: "character show", params: &[ONE.0], examples: &["/character show"], run: show };

fn show(cx: &mut Context, args: &Args) -> CommandResult {
    let target = who::one(cx, args, &ONE)?;
    if target.id.is_monster() {
        access::authorize(cx, std::slice::from_ref(&target), Reach::Themselves)?;
    }
    let sheet = stored::need(cx, &target)?;
    let creature = cx.record(target.id)?.creature;
    let mut reply = Reply::default().lines(lines(target.label(), &sheet, &creature));
    reply = reply.lines(other_edition(cx, &sheet)?);
    if let Some(form) = creature.form() {
        let ac = cx.profile(target.id)?.ac.map(i64::from);
        let in_form = msg!("character-in-form", name = terms::show(&form.monster), ac = ac);
        reply.lines.insert(1, in_form.into());
    }
    if !access::controls(cx, target.id)? {
        return Ok(reply.into());
    }
    reply = reply.lines(news::of_features(cx, target.id)?);
    if sheet.level.is_some() {
        let skills = OpenSkills { creature: target.id }.button();
        reply = reply.buttons([skills, choosing::button(target.id)]);
    }
    Ok(reply.menus(menus(cx, target.id, &sheet, &creature)?).into())
}

/// The menus that roll a check, roll a save and spend a counter.
fn menus(
    cx: &mut Context,
    id: CreatureId,
    sheet: &Sheet,
    creature: &Creature,
) -> Result<Vec<Menu>, NotLoaded> {
    let handle = cx.handle(id)?;
    let guard = if id.is_monster() { cx.guard()? } else { Guard::Always };
    let call = |path, option, value: &str| {
        Call::new(path).with(option, value).with("who", &handle).write()
    };
    let roll = |test: Test| {
        let (path, what) = match test {
            Test::Save(ability) => ("save", ability.key()),
            Test::Skill(skill) => ("check", skill.key()),
            _ => ("check", test.ability().key()),
        };
        Entry::new(test.name().then(format!(" {:+}", sheet.bonus(test))), call(path, "what", what))
    };
    let tests = Test::all().filter(|test| *test != Test::Initiative && !sheet.is_bare());
    let (saves, checks): (Vec<_>, Vec<_>) = tests.partition(|test| matches!(test, Test::Save(_)));
    let uses = sheet.counters().into_iter().filter(|counter| counter.hit_die().is_none());
    let uses = uses.map(|counter| {
        Entry::new(counters::state(&counter, creature), call("use", "name", &counter.key))
    });
    let menus = [
        (msg!("menu-roll-check"), checks.into_iter().map(roll).collect::<Vec<_>>()),
        (msg!("menu-roll-save"), saves.into_iter().map(roll).collect()),
        (msg!("menu-use"), uses.filter(|entry| fits(&entry.value)).collect()),
    ];
    let menus = menus.into_iter().enumerate().map(|(page, (prompt, entries))| Menu {
        prompt: prompt.into(),
        ..Pick { guard, page }.menu(entries)
    });
    Ok(menus.collect())
}

pub fn lines(name: Text, sheet: &Sheet, creature: &Creature) -> Vec<Line> {
    let stats = |stats: [Stat; 2]| Text::join(stats.map(|it| stat(sheet, it)), " · ");
    let vitals = [status::fraction(&creature.vitals), stats([Stat::Ac, Stat::Initiative])];
    let mut texts = vec![
        Text::join([Text::from("📜 ").then(name), sheet.classes()], " · "),
        origins(sheet),
        Text::from("❤️ ").then(Text::join(vitals, " · ")),
    ];
    if !sheet.is_bare() {
        texts.extend(statblock::abilities(sheet));
    }
    texts.push(stats([Stat::SpellDc, Stat::SpellAttack]));
    texts.extend(statblock::defenses(sheet));
    texts.retain(|text| !text.is_empty());
    let mut lines: Vec<_> = texts.into_iter().map(Line::from).collect();
    lines.extend(statblock::actions(sheet));
    lines.extend(counter_lines(sheet, creature));
    lines.extend(features(sheet));
    lines.extend(spells(sheet));
    lines
}

/// `AC 15`. `None` if the sheet does not have that number.
pub fn stat(sheet: &Sheet, stat: Stat) -> Option<Text> {
    let value = stat.get(sheet)?;
    Some(stat.name().then(" ").then(stat.written(Some(value))))
}

fn counter_lines(sheet: &Sheet, creature: &Creature) -> Vec<Line> {
    let all = sheet.counters();
    if all.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![Line::aside(msg!("character-counters"))];
    // Slots share a line, since each is short and there can be nine levels of them.
    let (slots, others): (Vec<_>, Vec<_>) =
        all.iter().partition(|counter| matches!(counter.kind, CounterKind::Slot(_)));
    for row in slots.chunks(2).chain(others.chunks(1)) {
        let states = row.iter().map(|counter| counters::state(counter, creature));
        lines.push(Text::join(states, " · ").into());
    }
    lines
}

fn spells(sheet: &Sheet) -> Option<Line> {
    let mut spells: Vec<_> = sheet.spells.iter().map(String::as_str).collect();
    spells.extend(sheet.feature_spells().into_iter().filter(|it| !sheet.lists(it)));
    if spells.is_empty() {
        return None;
    }
    let shown = spells.iter().take(MAX_SPELLS_SHOWN);
    let mut names = Text::join(shown.map(|it| display::action(&unslashed(it))), ", ");
    if spells.len() > MAX_SPELLS_SHOWN {
        names.push(format!(" (+{})", spells.len() - MAX_SPELLS_SHOWN));
    }
    Some(Line::aside(msg!("character-spells", list = names)))
}

/// A note for a character whose edition is not the table's.
pub fn other_edition(cx: &mut Context, sheet: &Sheet) -> Result<Option<Line>, NotLoaded> {
    let table = cx.table_edition()?;
    if sheet.level.is_none() || sheet.edition == table {
        return Ok(None);
    }
    let own = sheet.edition.year();
    Ok(Some(Line::aside(msg!("character-other-edition", own = own, table = table.year()))))
}

/// `Halfling · Champion · Chain Mail, Shield`
fn origins(sheet: &Sheet) -> Text {
    let subclasses = sheet.build.subclasses.values().map(|name| unslashed(name));
    let armor = Text::join(sheet.armor_names(), ", ");
    Text::join([sheet.species_name().into(), Text::join(subclasses, ", "), armor], " · ")
}

/// Lines for the features that do something in play, the masteries, the tools and the XP.
fn features(sheet: &Sheet) -> Vec<Line> {
    let mut names = Vec::new();
    for held in sheet.features() {
        let name = held.feature.name;
        let acts = !held.feature.pages_at(held.level).is_empty();
        if (acts || sheet.build.chosen.contains(name)) && !names.contains(&name) {
            names.push(name);
        }
    }
    let masteries = sheet.build.masteries.iter().filter_map(|name| WeaponKind::named(name));
    let earned = sheet.traits.xp.filter(|xp| *xp > 0 && sheet.level.is_some());
    let lists = [
        (msg!("character-features"), Text::join(names.into_iter().map(display::action), ", ")),
        (msg!("choose-masteries"), Text::join(masteries.map(WeaponKind::with_mastery), ", ")),
        (msg!("choose-tools"), Text::join(sheet.tool_names(), ", ")),
        (msg!("sheet-xp"), earned.into()),
    ];
    let filled = lists.into_iter().filter(|(_, list)| !list.is_empty());
    filled.map(|(name, list)| Line::aside(msg!("status-line", name = name, state = list))).collect()
}

/// A line for each change. If they would fill the screen, all but the first few share one line of
/// small print.
pub fn changes(before: &Sheet, after: &Sheet) -> Vec<Line> {
    const MAX_LINES: usize = 8;
    let mut changes = after.changes_from(before);
    let rest = changes.split_off(if changes.len() > MAX_LINES { 3 } else { changes.len() });
    let lines = changes.into_iter().map(Line::from).chain(choosing::gained(before, after));
    lines.chain(status::details(Text::join(rest, " · "))).collect()
}

pub fn name(sheet: &Sheet) -> Text {
    unslashed(&sheet.name).into()
}
