//! `/character use`, `list` and `delete`: which characters a member has, and which they play.

use crate::framework::{
    Args, Call, Command, CommandResult, Context, Control, Optional, Required, Short, Stop, control,
    refuse,
};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::{Holder, NotLoaded};
use crate::reply::{Choice, Delivery, Entry, Line, Reply};
use crate::table::controls::Guard;
use crate::table::input::names::is_part_of;
use crate::table::input::suggest;
use crate::table::state::characters::{self, Target};
use crate::table::view::status;
use crate::table::{display, offers};

const NAME: Required<String> =
    Optional::new("name", "option-own-character").suggesting(suggest_own).required();

pub const USE: Command = Command {
    path: "character use",
    params: &[NAME.0],
    examples: &["/character use Korga"],
    run: use_named,
};

pub const LIST: Command = Command {
    path: "character list",
    params: &[],
    examples: &["/character list"],
    run: |cx, _| list(cx, Delivery::Private),
};

pub const DELETE: Command = Command {
    path: "character delete",
    examples: &["/character delete Korga"],
    run: ask_to_delete,
    ..USE
};

control! {
    pub struct Play("play", "menu-play", Quiet) {}
    pub struct Delete("delete", "button-confirm", Danger) {
        creature: CreatureId,
        /// Its last change. Slot 0 is used again, and an old button must not reach a new character.
        last: Short,
    }
}

fn own(cx: &mut Context) -> Result<Vec<Target>, NotLoaded> {
    characters::list(cx, cx.me())
}

fn suggest_own(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let fitting = own(cx)?.into_iter().filter(|it| suggest::matches(&it.name, typed));
    Ok(fitting.map(|it| Choice::verbatim(&it.name)).collect())
}

fn find(cx: &mut Context, args: &Args) -> Result<Target, Stop> {
    let typed = args.required(&NAME);
    let all = own(cx)?;
    // A member's first character may only go by their name, so a later one of that name wins.
    let exact = all.iter().rfind(|it| fold(&it.name) == fold(&typed));
    let partly: Vec<_> = all.iter().filter(|it| is_part_of(&typed, &it.name)).collect();
    if let (Some(one), _) | (None, &[one]) = (exact, &partly[..]) {
        return Ok(one.clone());
    }
    if all.is_empty() {
        return refuse(msg!("character-none"));
    }
    let entries: Vec<_> = all.iter().map(|it| Entry::new(it.label(), it.name.clone())).collect();
    let menus = offers::fill(cx, Guard::Always, NAME.0.name, msg!("menu-character"), &entries, 1);
    let cause = msg!("character-unknown", typed = display::quote(&typed));
    Err(Reply::private(cause).menus(menus).into())
}

fn use_named(cx: &mut Context, args: &Args) -> CommandResult {
    let target = find(cx, args)?;
    characters::choose(cx, target.id)?;
    let player = display::unslashed(&cx.request.actor.name);
    let heading = msg!("character-plays", player = player, name = target.label());
    Ok(Reply::public(heading).line(Line::aside(summary(cx, target.id)?)).into())
}

/// `Barbarian 5 · 22/38`
fn summary(cx: &mut Context, id: CreatureId) -> Result<Text, NotLoaded> {
    let classes = cx.sheet(id)?.map(|sheet| sheet.classes());
    Ok(Text::join([classes.into(), status::fraction(&cx.record(id)?.creature.vitals)], " · "))
}

fn list(cx: &mut Context, delivery: Delivery) -> CommandResult {
    let all = own(cx)?;
    let played = cx.played_by(cx.me())?;
    if all.is_empty() {
        return Ok(Reply::private(msg!("character-none")).into());
    }
    cx.prefetch_with_sheets(&all.iter().map(|it| it.id).collect::<Vec<_>>())?;
    let mut reply = Reply::new(delivery);
    let mut entries = Vec::new();
    for target in &all {
        let is_picked = target.id == played;
        let line = msg!("status-line", name = target.label(), state = summary(cx, target.id)?);
        reply = reply.line(Text::from(if is_picked { "▶️ " } else { "▫️ " }).then(line));
        let entry = Entry::new(target.label(), target.id.slot().to_string());
        entries.push(Entry { is_picked, ..entry });
    }
    let menu = entries.iter().any(|entry| !entry.is_picked).then(|| Play {}.menu(entries));
    Ok(reply.line(Line::aside(msg!("character-list-hint"))).menus(menu).into())
}

pub fn play(cx: &mut Context, Play {}: Play) -> CommandResult {
    let picked = cx.picked();
    let target = own(cx)?.into_iter().find(|it| picked.contains(&it.id.slot().to_string()));
    characters::choose(cx, target.ok_or_else(|| msg!("outdated-button"))?.id)?;
    list(cx, Delivery::InPlace)
}

fn last_change(cx: &mut Context, id: CreatureId) -> Result<Short, NotLoaded> {
    let purse = cx.purse(Holder::Character(id));
    let of_creature = cx.whole_record(id)?.history.back().map_or(0, |entry| entry.change.0);
    let of_purse = purse?.history.back().map_or(0, |entry| entry.change.0);
    Ok(Short(of_creature.max(of_purse)))
}

fn ask_to_delete(cx: &mut Context, args: &Args) -> CommandResult {
    let target = find(cx, args)?;
    let confirm = Delete { creature: target.id, last: last_change(cx, target.id)? }.button();
    let mut buttons = vec![confirm];
    if cx.sheet(target.id)?.is_some() {
        let export = Call::new("character export").with("who", cx.handle(target.id)?);
        buttons.push(offers::button(Guard::Always, export, msg!("button-export")));
    }
    let question = msg!("character-delete-ask", name = target.label());
    let goods = cx.goods(Holder::Character(target.id))?;
    let lost = (!goods.is_empty()).then(|| msg!("loot-deleted-too", goods = goods.text()));
    Ok(Reply::private(question).lines(lost).buttons(buttons).into())
}

pub fn confirm_delete(cx: &mut Context, Delete { creature, last }: Delete) -> CommandResult {
    if creature.player() != Some(cx.me()) {
        return refuse(msg!("denied-button"));
    }
    let target = own(cx)?.into_iter().find(|it| it.id == creature);
    let target = target.ok_or_else(|| msg!("outdated-button"))?;
    if last_change(cx, creature)? != last {
        return refuse(msg!("character-delete-changed", name = target.label()));
    }
    characters::delete(cx, creature)?;
    Ok(Reply::new(Delivery::InPlace).line(msg!("character-deleted", name = target.label())).into())
}
