//! `/monster`: stat blocks for the GM, and the server's own monsters.

use crate::framework::{
    Args, Command, CommandResult, Context, Control, Feature, FromFile, Lines, On, Optional,
    Uploaded, control, refuse,
};
use crate::i18n::{Message, Text, msg};
use crate::records::{Collection, MAX_OWN_MONSTERS, NotLoaded};
use crate::reply::{Choice, Entry, File, Line, Menu, Reply};
use crate::rules::edition::Edition;
use crate::rules::homebrew::monster::{self, Brought};
use crate::rules::monsters::{self, Imported};
use crate::rules::sheet::Sheet;
use crate::rules::terms::excerpt;
use crate::table::input::{bestiary, suggest};
use crate::table::state::{access, own_monsters};
use crate::table::view::{imports, statblock};

const NAME: Optional<String> = Optional::new("name", "option-monster");
const TEXT: Optional<Lines> = Optional::new("text", "option-statblock-text");
const FILE: Optional<Uploaded<MonsterFile>> = Optional::new("file", "option-statblock-file");

pub const FEATURE: Feature = Feature {
    commands: &[SHOW, IMPORT, LIST, REMOVE],
    controls: &[
        &On(|cx, PickMonster {}| show(cx, cx.picked().first().map_or("", String::as_str))),
        &On(|cx, ListMonsters { from }| list(cx, from as usize)),
    ],
};

const SHOW: Command = Command {
    path: "monster show",
    params: &[NAME.suggesting(bestiary::suggest).required().0],
    examples: &["/monster show Goblin Warrior"],
    run: |cx, args| show(cx, &args.get(&NAME).unwrap_or_default()),
};

const IMPORT: Command = Command {
    path: "monster import",
    params: &[TEXT.0, FILE.0],
    examples: &["/monster import text:Mud Imp AC 12 HP 9. Bite: +4 to hit, 1d6+2 piercing"],
    run: import,
};

const LIST: Command = Command {
    path: "monster list",
    params: &[],
    examples: &["/monster list"],
    run: |cx, _| list(cx, 0),
};

const REMOVE: Command = Command {
    path: "monster remove",
    params: &[NAME.suggesting(suggest_own).required().0],
    examples: &["/monster remove Mud Imp"],
    run: remove,
};

control! {
    struct PickMonster("statblock", "button-statblock", Quiet) {}
    struct ListMonsters("bestiary", "button-more-monsters", Quiet) { from: u32 }
}

/// The monster in an uploaded file, or why there is none.
struct MonsterFile(Result<Brought, Message>);

impl FromFile for MonsterFile {
    fn parse(bytes: &[u8]) -> Self {
        Self(monster::read_file(bytes))
    }
}

fn suggest_own(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    Ok(suggest::names(own_monsters::names(cx, typed)?, typed))
}

fn show(cx: &mut Context, typed: &str) -> CommandResult {
    if !access::runs_here(cx)? {
        return refuse(msg!("monster-denied"));
    }
    let sheet = bestiary::find(cx, NAME.0.name, typed, msg!("monster-unknown"))?;
    let source = match own_monsters::find(cx, &sheet.name)?.filter(|(_, own)| *own == sheet) {
        Some((Collection::Channel(..), _)) => msg!("monster-of-channel"),
        Some((Collection::Server(_), _)) => msg!("monster-own"),
        None if sheet.edition == Edition::Of2014 => msg!("monster-srd-2014"),
        None => msg!("monster-srd"),
    };
    let borrowed = bestiary::other_edition(cx, &sheet)?;
    Ok(Reply::default()
        .lines(statblock::lines(&sheet))
        .lines(borrowed)
        .line(Line::aside(source))
        .into())
}

fn import(cx: &mut Context, args: &Args) -> CommandResult {
    access::need_gm(cx)?;
    let brought = match (args.get(&TEXT), args.get(&FILE)) {
        (Some(Lines(text)), None) => monster::read_text(&text)?,
        (None, Some(Uploaded(file))) => file.0.clone()?,
        _ => return refuse(msg!("monster-text-or-file")),
    };
    let Imported { mut sheet, warnings, left_out } = match brought {
        Brought::Whole(imported) => *imported,
        Brought::Like(variant) => {
            let unknown = msg!("monster-unknown", typed = excerpt(&variant.like));
            let own = own_monsters::find(cx, &variant.like)?.map(|(_, sheet)| sheet);
            let of_srd = monsters::find(cx.edition()?, &variant.like);
            variant.made_from(own.or(of_srd).ok_or(unknown)?)?
        }
    };
    // A character becomes a monster, whose level only scales its cantrips.
    sheet.traits.caster_level = sheet.level.take().or(sheet.traits.caster_level);
    let name = sheet.name.clone();
    let replaced = own_monsters::store(cx, sheet.clone())?;
    let reply = Reply::private(msg!("monster-imported", name = name.clone()))
        .lines(warnings)
        .lines(imports::left_out(&left_out))
        .lines(statblock::lines(&sheet))
        .lines(monsters::find(cx.edition()?, &name).map(|_| Line::aside(msg!("monster-shadows"))));
    let reply = match replaced.filter(|earlier| *earlier != sheet) {
        Some(earlier) => with_copy(reply, &earlier),
        None => reply,
    };
    Ok(imports::with_whole_list(reply, &left_out, cx.request.locale).into())
}

/// What is replaced or removed comes back as a file, so that a slip loses nothing.
fn with_copy(reply: Reply, sheet: &Sheet) -> Reply {
    let bytes = serde_json::to_vec_pretty(sheet).unwrap_or_default();
    let file = File {
        name: "monster.json",
        bytes,
        as_text: String::new(),
        description: sheet.name.clone().into(),
    };
    Reply { file: Some(file), ..reply.line(Line::aside(msg!("monster-copy"))) }
}

fn list(cx: &mut Context, from: usize) -> CommandResult {
    access::need_gm(cx)?;
    let names = own_monsters::names(cx, "")?;
    if names.is_empty() {
        return Ok(Reply::private(msg!("monster-none")).into());
    }
    let from = if from < names.len() { from } else { 0 };
    let page = &names[from..names.len().min(from + Menu::MAX_ENTRIES)];
    let more = (page.len() < names.len())
        .then(|| ListMonsters { from: (from + page.len()) as u32 }.button());
    let reply =
        Reply::private(msg!("monster-heading", count = names.len(), most = MAX_OWN_MONSTERS))
            .line(Text::join(page.iter().cloned(), " · "))
            .menus([PickMonster {}.menu(page.iter().map(|name| Entry::new(name.clone(), name)))])
            .buttons(more);
    Ok(reply.step().into())
}

fn remove(cx: &mut Context, args: &Args) -> CommandResult {
    access::need_gm(cx)?;
    let typed = args.get(&NAME).unwrap_or_default();
    let Some(sheet) = own_monsters::remove(cx, &typed)? else {
        return refuse(msg!("monster-not-own", typed = excerpt(&typed)));
    };
    Ok(with_copy(Reply::private(msg!("monster-removed", name = sheet.name.clone())), &sheet).into())
}
