//! Saved encounters: saving, listing and removing them.

use super::reading::Encounter;
use super::{MONSTERS, NAME, showing};
use crate::framework::{
    Args, Call, CommandResult, Context, Control, Stop, TextRef, control, refuse,
};
use crate::i18n::{Message, Text, fold, msg};
use crate::records::{MAX_ENCOUNTERS, SavedEncounter};
use crate::reply::{Button, Entry, Line, Menu, Reply};
use crate::rules::sheet::MAX_NAME;
use crate::rules::terms::excerpt;
use crate::table::controls::{Fill, Guard};
use crate::table::input::names;
use crate::table::state::{access, collections};
use crate::table::{display, offers};

control! {
    /// Without a name it gets a number.
    pub struct SaveEncounter("encounter-save", "button-save-encounter", Quiet) { list: TextRef, name: String }
    pub struct ListEncounters("encounters", "button-more-encounters", Quiet) { from: u32 }
}

pub fn save(cx: &mut Context, args: &Args) -> CommandResult {
    access::need_gm(cx)?;
    let name = names::given(&args.required(&NAME), MAX_NAME)?;
    let mut encounter = Encounter::typed(cx, &args.required(&MONSTERS))?;
    encounter.name = name;
    store(cx, &encounter)
}

pub fn press_save(cx: &mut Context, SaveEncounter { list, name }: SaveEncounter) -> CommandResult {
    access::need_gm(cx)?;
    let mut encounter = Encounter::shown(cx, name, &list)?;
    if encounter.name.is_empty() {
        encounter.name = name_for(cx, &encounter.list.to_string())?;
    }
    store(cx, &encounter)
}

/// A name for an encounter that has none. One with the same monsters lends its name, so that a
/// double press saves it once. Otherwise it gets the next free number.
fn name_for(cx: &mut Context, monsters: &str) -> Result<String, Stop> {
    let all = collections::all::<SavedEncounter>(cx, "")?;
    if let Some(same) = all.iter().find(|it| it.monsters == monsters) {
        return Ok(same.name.clone());
    }
    let title = msg!("encounter-title").plain(cx.request.locale);
    let mut numbered = (1..).map(|number: u32| format!("{title} {number}"));
    Ok(numbered.find(|name| all.iter().all(|it| fold(&it.name) != fold(name))).unwrap_or_default())
}

fn store(cx: &mut Context, encounter: &Encounter) -> CommandResult {
    let name = &encounter.name;
    let monsters = encounter.list.to_string();
    let make = |is_for_server_gms| SavedEncounter::new(name, &monsters, is_for_server_gms);
    let replaced = collections::store(cx, name, make, |_| msg!("encounter-full"))?;
    let saved = msg!("encounter-saved", name = display::unslashed(name), xp = encounter.xp());
    let mut reply = Reply::private(saved).line(Text::code(monsters.clone())).buttons([
        offers::button(Guard::Always, showing::call(name), msg!("button-show-encounter")),
        showing::start_button(cx, encounter)?,
    ]);
    match replaced {
        Some(earlier) if earlier.monsters == monsters => {}
        Some(earlier) => {
            let was = msg!("encounter-replaces", monsters = Text::code(earlier.monsters.clone()));
            reply = reply.line(Line::aside(was)).buttons([bring_back(&earlier)]);
        }
        None => {
            let remove = Call::new("encounter remove").with(NAME.0.name, name);
            reply.buttons.push(offers::button(Guard::Always, remove, msg!("button-undo")));
        }
    }
    Ok(reply.into())
}

/// An Undo button that saves it again. The message must show its list as code.
fn bring_back(earlier: &SavedEncounter) -> Button {
    let list = super::reading::reference(earlier.monsters.clone());
    SaveEncounter { list, name: earlier.name.clone() }.button().labelled(msg!("button-undo"))
}

pub fn remove(cx: &mut Context, args: &Args) -> CommandResult {
    access::need_gm(cx)?;
    let typed = args.required(&NAME);
    let Some(removed) = collections::remove::<SavedEncounter>(cx, &typed)? else {
        return refuse(msg!("encounter-unknown", typed = excerpt(&typed)));
    };
    Ok(Reply::private(msg!("encounter-removed", name = display::unslashed(&removed.name)))
        .line(Line::aside(Text::code(removed.monsters.clone())))
        .buttons([bring_back(&removed)])
        .into())
}

pub fn list(cx: &mut Context, from: usize) -> CommandResult {
    access::need_gm(cx)?;
    let all = collections::all::<SavedEncounter>(cx, "")?;
    if all.is_empty() {
        return Ok(Reply::private(msg!("encounter-none")).into());
    }
    let from = if from < all.len() { from } else { 0 };
    let page = &all[from..all.len().min(from + Menu::MAX_ENTRIES)];
    let more = (page.len() < all.len())
        .then(|| ListEncounters { from: (from + page.len()) as u32 }.button());
    let lines = page.iter().map(|it| {
        let name = display::unslashed(&it.name);
        let line = msg!("status-line", name = name.clone(), state = excerpt(&it.monsters));
        Line::with_brief(line, name)
    });
    let menu = |path: &str, option: &str, prompt: Message| {
        let option = option.to_owned();
        let fill = Fill { guard: Guard::Always, page: 0, option, call: Call::new(path) };
        let entries = page.iter().map(|it| Entry::new(it.name.clone(), &it.name));
        Menu { prompt: prompt.into(), ..fill.menu(entries) }
    };
    let reply = Reply::private(msg!("encounter-list", count = all.len(), most = MAX_ENCOUNTERS))
        .lines(lines)
        .menus([
            menu("encounter show", MONSTERS.0.name, msg!("menu-encounters")),
            menu("encounter remove", NAME.0.name, msg!("menu-remove-encounter")),
        ])
        .buttons(more);
    Ok(reply.step().into())
}

pub fn turn_page(cx: &mut Context, ListEncounters { from }: ListEncounters) -> CommandResult {
    list(cx, from as usize)
}
