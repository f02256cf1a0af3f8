//! `/character new`, and the menus that finish a sheet.

use std::collections::BTreeSet;

use super::{choosing, stored, view};
use crate::framework::{
    Args, Command, CommandResult, Context, Control, Optional, Required, Stop, choices, control,
    refuse,
};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Button, Choice, Delivery, Entry, Line, Menu, Reply};
use crate::rules::character::{self, CLASSES, Class, NewCharacter, Training};
use crate::rules::sheet::{MAX_BONUS, MAX_HP, MAX_LEVEL, Sheet, Skill};
use crate::table::controls::StartSheet;
use crate::table::input::suggest;
use crate::table::state::access::{self, Reach};
use crate::table::state::characters;

const NAME: Required<String> = Optional::new("name", "option-character-name").required();
const CLASS: Optional<String> = Optional::new("class", "option-class").suggesting(suggest_class);
const LEVEL: Optional<i64> =
    Optional::new("level", "option-character-level").between(1, MAX_LEVEL as i64);
const SCORES: Optional<String> = Optional::new("scores", "option-scores");
const HP: Optional<i64> = Optional::new("hp", "option-character-hp").between(1, MAX_HP as i64);
const AC: Optional<i64> = Optional::new("ac", "option-character-ac").between(0, MAX_BONUS as i64);

pub const NEW: Command = Command {
    path: "character new",
    params: &[NAME.0, CLASS.0, LEVEL.0, SCORES.0, HP.0, AC.0],
    examples: &[
        "/character new Thorn",
        "/character new Vex class:rogue level:5 scores:10 18 14 12 13 8",
    ],
    run: new,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Class,
    Level,
    Experts,
    Skills,
    /// The HP have no menu. If they were given, picking a class or a level does not change them.
    Hp,
}

choices!(Part { Class = "class", Level = "level", Experts = "experts", Skills = "skills", Hp = "hp" });

control! {
    pub struct PickPart("sheet", "menu-skills", Quiet) {
        creature: CreatureId,
        part: Part,
        /// What the command gave, and so is not asked for.
        given: Vec<Part>,
    }
    pub struct OpenSkills("skills", "button-skills", Quiet) { creature: CreatureId }
}

fn suggest_class(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let found = Class::find(typed).ok();
    let named = CLASSES.iter().map(|class| (class, class.name().plain(cx.request.locale)));
    let fitting =
        named.filter(|(class, name)| found == Some(class) || suggest::matches(name, typed));
    Ok(fitting.map(|(_, name)| Choice::verbatim(&name)).collect())
}

fn new(cx: &mut Context, args: &Args) -> CommandResult {
    let new = NewCharacter {
        name: &args.required(&NAME),
        edition: cx.table_edition()?,
        class: args.get(&CLASS).map(|typed| Class::find(&typed)).transpose()?,
        level: args.get(&LEVEL),
        scores: args.get(&SCORES).map(|typed| character::scores(&typed)).transpose()?,
        hp: args.get(&HP).map(|hp| hp as i32),
        ac: args.get(&AC).map(|ac| ac as i32),
        language: cx.request.locale,
    };
    let mut given = Vec::new();
    if new.class.is_some() {
        given.push(Part::Class);
    }
    if new.level.is_some() {
        given.push(Part::Level);
    }
    if new.hp.is_some() {
        given.push(Part::Hp);
    }
    let sheet = new.sheet()?;
    let id = characters::create(cx)?;
    let undo = stored::save(cx, id, &sheet)?;

    Ok(menus(cx, id, &sheet, &given, Delivery::Private)?.buttons([undo]).into())
}

pub fn own_sheet(cx: &mut Context, id: CreatureId) -> Result<Sheet, Stop> {
    let target = cx.target(id)?;
    access::authorize(cx, std::slice::from_ref(&target), Reach::Themselves)?;
    if cx.sheet(id)?.is_none_or(|sheet| sheet.is_bare()) {
        return refuse(msg!("outdated-button"));
    }
    Ok(stored::current(cx, id)?)
}

pub fn back_to_sheet(creature: CreatureId) -> Button {
    OpenSkills { creature }.button().labelled(msg!("button-sheet"))
}

/// Gives a sheet to one who is already playing without. The HP that they have set stay.
pub fn start(cx: &mut Context, StartSheet { creature }: StartSheet) -> CommandResult {
    let target = cx.target(creature)?;
    access::authorize(cx, std::slice::from_ref(&target), Reach::Themselves)?;
    let bare = stored::current(cx, creature)?;
    if !bare.is_bare() {
        return Ok(menus(cx, creature, &bare, &[], Delivery::Private)?.step().into());
    }
    let Some(class) = cx.picked().first().and_then(|key| Class::by_key(key)) else {
        let classes = CLASSES.iter().map(|class| Entry::new(class.name(), class.key));
        let menu =
            Menu { prompt: msg!("menu-class").into(), ..StartSheet { creature }.menu(classes) };
        let title = Text::from("📜 ").then(target.label());
        return Ok(Reply::private(title).menus([menu]).step().into());
    };
    let mut sheet = bare.edited(&format!("class {}", class.key))?;
    let keeps_hp = sheet.max_hp == bare.max_hp;
    sheet.choose_class(class);
    let mut given = vec![Part::Class];
    if keeps_hp {
        sheet.max_hp = bare.max_hp;
        given.push(Part::Hp);
    }
    let undo = stored::save(cx, creature, &sheet)?;
    Ok(menus(cx, creature, &sheet, &given, Delivery::Private)?.buttons([undo]).step().into())
}

pub fn open_skills(cx: &mut Context, OpenSkills { creature }: OpenSkills) -> CommandResult {
    let sheet = own_sheet(cx, creature)?;
    Ok(menus(cx, creature, &sheet, &[Part::Class, Part::Level], Delivery::InPlace)?.into())
}

pub fn pick(cx: &mut Context, PickPart { creature, part, given }: PickPart) -> CommandResult {
    let mut sheet = own_sheet(cx, creature)?;
    let picked = cx.picked();
    let max_hp = sheet.max_hp;
    let first = picked.first().map_or("", String::as_str);
    let skills: BTreeSet<_> =
        Skill::all().filter(|skill| picked.iter().any(|it| it == skill.key())).collect();
    let outdated = || msg!("outdated-button");
    match part {
        Part::Class => sheet.choose_class(Class::by_key(first).ok_or_else(outdated)?),
        Part::Level => {
            let level = first.parse().map_err(|_| outdated())?;
            sheet.set_level(character::checked_level(level)?)?;
        }
        Part::Experts => sheet.choose_skills(&skills, Training::Expert),
        Part::Skills => sheet.choose_skills(&skills, Training::Proficient),
        Part::Hp => return Err(outdated().into()),
    }
    if given.contains(&Part::Hp) {
        sheet.max_hp = max_hp;
    }
    let undo = stored::save(cx, creature, &sheet)?;
    Ok(menus(cx, creature, &sheet, &given, Delivery::InPlace)?.buttons([undo]).into())
}

/// The sheet, with a menu for each part that was not given.
fn menus(
    cx: &mut Context,
    id: CreatureId,
    sheet: &Sheet,
    given: &[Part],
    delivery: Delivery,
) -> Result<Reply, NotLoaded> {
    let mut menus = Vec::new();
    for part in [Part::Class, Part::Level, Part::Experts, Part::Skills] {
        if !given.contains(&part) {
            menus.extend(menu(PickPart { creature: id, part, given: given.to_vec() }, sheet));
        }
    }
    let lines = view::lines(cx.label(id)?, sheet, &cx.record(id)?.creature);
    // Three leave room in the row for the button of all choices and for Undo.
    let open = choosing::buttons(id, &Sheet::default(), sheet).into_iter().take(3);
    Ok(Reply::new(delivery)
        .buttons([choosing::button(id)])
        .buttons(open)
        .lines(lines)
        .lines(view::other_edition(cx, sheet)?)
        .line(Line::aside(msg!("character-edit-hint")))
        .menus(menus))
}

/// The menu for one part, in which what the sheet has is picked.
fn menu(control: PickPart, sheet: &Sheet) -> Option<Menu> {
    let entry =
        |label: Text, value: &str, is_picked| Entry { is_picked, ..Entry::new(label, value) };
    let skills = |least: Training, picked: Training| {
        let training = |skill| sheet.build.training(skill);
        let listed = Skill::all().filter(|&skill| training(skill) >= least);
        let entries = listed.map(|it| entry(it.name(), it.key(), training(it) >= picked));
        control.menu(entries).picking(0, Menu::MAX_ENTRIES)
    };
    let (prompt, menu) = match control.part {
        Part::Class => {
            let first = sheet.build.classes.first();
            let has = |class: &Class| first.is_some_and(|held| held.name == class.key);
            let classes = CLASSES.iter().map(|class| entry(class.name(), class.key, has(class)));
            (msg!("menu-class"), control.menu(classes))
        }
        Part::Level => {
            let levels = (1..=MAX_LEVEL).map(|level| {
                let label = Text::from(msg!("sheet-level")).then(" ").then(level);
                entry(label, &level.to_string(), sheet.level == Some(level))
            });
            (msg!("sheet-level"), control.menu(levels))
        }
        Part::Experts => (msg!("menu-experts"), skills(Training::Proficient, Training::Expert)),
        Part::Skills => (msg!("menu-skills"), skills(Training::None, Training::Proficient)),
        Part::Hp => return None,
    };
    Some(Menu { prompt: prompt.into(), ..menu })
}
