//! `/loot show` and `/loot history`.

use super::{WHOSE, dealing, holders};
use crate::framework::{Args, Call, CommandResult, Context, Control, Field};
use crate::i18n::{Text, msg};
use crate::records::{Dealing, Holder, NotLoaded, PurseEntry};
use crate::reply::{Entry, Line, Menu, Reply};
use crate::rules::purse::{Goods, Item, potions};
use crate::table::controls::{Guard, Pick};
use crate::table::state::{characters, purses};
use crate::table::{display, offers};

/// In characters, for all the names in a purse, so that a full one fits a message.
const ROOM_FOR_NAMES: usize = 1200;
const MAX_ENTRIES_SHOWN: usize = 15;

fn about(path: &str, holder: Holder) -> Call {
    Call::new(path).with(WHOSE.0.name, purses::handle(holder))
}

pub fn show(cx: &mut Context, args: &Args) -> CommandResult {
    let holder = holders::of_option(cx, args, &WHOSE)?;
    let mut others = holders::here(cx)?;
    others.retain(|other| *other != holder);
    cx.prefetch_purses(&[&others[..], &[holder]].concat())?;
    let purse = cx.purse(holder)?;
    let mut reply = Reply::default().lines(contents(cx.holder_label(holder)?, &purse.goods));
    if purse.history.is_empty() {
        reply = reply.line(Line::aside(msg!("loot-hint")));
    }

    let mut entries = Vec::new();
    for other in others {
        let name = cx.holder_label(other)?;
        let goods = cx.goods(other)?;
        // A player who asks for no purse is also told of the party's.
        if other == cx.party_holder() && args.get(&WHOSE).is_none() && !goods.is_empty() {
            let line = msg!("loot-balance", name = name.clone(), goods = goods.text());
            reply = reply.line(Line::aside(line));
        }
        let entry = Entry::new(name, about("loot show", other).write());
        entries.push(Entry { detail: goods.text(), ..entry });
    }
    let menus = offers::pages(&entries, |page, entries| Menu {
        prompt: msg!("menu-purses").into(),
        ..Pick { guard: Guard::Always, page }.menu(entries)
    });
    let history = (!purse.history.is_empty()).then(|| {
        offers::button(Guard::Always, about("loot history", holder), msg!("button-loot-history"))
    });
    Ok(reply.buttons(dealing::buttons(cx, holder)?).buttons(history).menus(menus).step().into())
}

/// The coins beside the name, and a line for each item.
fn contents(name: Text, goods: &Goods) -> Vec<Line> {
    let coins = if goods.is_empty() { goods.text() } else { goods.coins.text() };
    let title = if coins.is_empty() {
        name
    } else {
        msg!("status-line", name = name, state = coins).into()
    };
    let mut lines = vec![Text::from("💰 ").then(title).into()];
    for item in &goods.items {
        let line = match potions::label(&item.name) {
            Some(_) => Text::from("🧪 ").then(item.text()),
            None => {
                let name = display::shorten(&item.name, ROOM_FOR_NAMES / goods.items.len());
                Text::from("▫️ ").then(Item { name, count: item.count }.text())
            }
        };
        lines.push(line.into());
    }
    lines
}

pub fn history(cx: &mut Context, args: &Args) -> CommandResult {
    let holder = holders::of_option(cx, args, &WHOSE)?;
    let history = cx.purse(holder)?.history;
    let heading = if history.is_empty() { msg!("history-empty") } else { msg!("history-heading") };
    let mut lines = Vec::new();
    for it in history.iter().rev().take(MAX_ENTRIES_SHOWN) {
        lines.push(entry(it, other_end(cx, it)?));
    }
    let back = offers::button(Guard::Always, about("loot show", holder), msg!("button-purse"));
    let heading = heading.with("name", cx.holder_label(holder)?);
    Ok(Reply::private(heading).lines(lines).buttons([back]).step().into())
}

/// `→ Mira` or `← Party`, for a gift.
fn other_end(cx: &mut Context, entry: &PurseEntry) -> Result<Option<Text>, NotLoaded> {
    let Some(other) = entry.other else { return Ok(None) };
    if let Holder::Character(id) = other
        && !characters::exists_since(cx, id, entry.change)?
    {
        return Ok(None);
    }
    let arrow = if entry.lost.is_empty() { "← " } else { "→ " };
    Ok(Some(Text::from(arrow).then(cx.holder_label(other)?)))
}

/// `−1 gp · +5 sp · Spent by ann · ale`
fn entry(entry: &PurseEntry, other_end: Option<Text>) -> Text {
    let signed = |sign: &'static str, goods: &Goods| {
        (!goods.is_empty()).then(|| Text::from(sign).then(goods.text()))
    };
    let dealing = match entry.dealing {
        Dealing::Add => msg!("dealing-add"),
        Dealing::Spend => msg!("dealing-spend"),
        Dealing::Give => msg!("dealing-give"),
        Dealing::Split => msg!("dealing-split"),
        Dealing::Potion => msg!("dealing-potion"),
        Dealing::Import => msg!("dealing-import"),
    };
    let author: Text = match &entry.by {
        Some(person) => display::unslashed(&person.name).into(),
        None => msg!("history-forgotten").into(),
    };
    let mut text = Text::join([signed("−", &entry.lost), signed("+", &entry.gained)], " · ");
    text.push_after(" ", other_end);
    text.push_after(" · ", msg!("history-entry", change = dealing, author = author));
    text.push_after(" · ", entry.reason.as_deref().map(display::unslashed));
    text.push_after(" · ", entry.undone.then(|| msg!("history-undone")));
    text
}
