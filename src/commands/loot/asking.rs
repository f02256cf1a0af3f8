//! The private steps that ask for what a command still lacks, and autocomplete.

use super::{FOUND, FROM, TO, WHOSE, holders};
use crate::framework::{Context, Control, Optional, Stop, refuse};
use crate::i18n::{Message, msg};
use crate::records::{Holder, NotLoaded};
use crate::reply::{Choice, Entry, Line, Menu, Reply};
use crate::rules::purse::{Coin, Goods, Item, potions};
use crate::table::controls::{Fill, Guard};
use crate::table::input::suggest;
use crate::table::offers;
use crate::table::state::purses;

/// They fill one menu. Picks add up, so these make any sum of gold up to 2,221.
const SUMS: [(Coin, &[u64]); 5] = [
    (Coin::Gold, &[1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000]),
    (Coin::Silver, &[1, 2, 3, 5]),
    (Coin::Copper, &[1, 2, 3, 5]),
    (Coin::Platinum, &[1, 5]),
    (Coin::Electrum, &[1, 5]),
];

pub fn what_to_add(cx: &mut Context, holder: Holder) -> Result<Reply, NotLoaded> {
    let held = cx.goods(holder)?.items;
    let potion = |name: &str| Item { name: name.to_owned(), count: 1 };
    let others = held.into_iter().filter(|it| potions::label(&it.name).is_none());
    let items = potions::names().map(potion).chain(others);
    let items: Vec<_> = items.map(|it| Entry::new(it.label(), it.typed_once())).collect();
    let question = msg!("loot-ask-add", name = cx.holder_label(holder)?);
    Ok(asking(cx, question, u64::MAX, &items).line(Line::aside(msg!("loot-hint"))))
}

pub fn what_to_take(cx: &mut Context, holder: Holder, question: Message) -> Result<Reply, Stop> {
    let Goods { coins, items } = cx.goods(holder)?;
    let name = cx.holder_label(holder)?;
    if coins.is_empty() && items.is_empty() {
        return refuse(msg!("loot-empty", name = name));
    }
    let entry = |it: &Item| Entry {
        detail: msg!("loot-one-of", count = it.count).into(),
        ..Entry::new(it.label(), it.typed_once())
    };
    let items: Vec<_> = items.iter().map(entry).collect();
    let held = msg!("loot-balance", name = name.clone(), goods = coins.text());
    let reply = asking(cx, question.with("name", name), coins.worth(), &items);
    Ok(reply.lines((!coins.is_empty()).then(|| Line::aside(held))))
}

/// `most` is in copper.
fn asking(cx: &Context, question: Message, most: u64, items: &[Entry]) -> Reply {
    let mut sums = Vec::new();
    for (coin, counts) in SUMS {
        for &count in counts.iter().filter(|&count| count * coin.worth() <= most) {
            sums.push(Entry::new(coin.text(count), format!("{count} {}", coin.key())));
        }
    }
    let option = FOUND.0.name;
    let all = Menu::MAX_ENTRIES;

    let mut pages = vec![(msg!("menu-coins"), &sums[..])];
    pages.extend(items.chunks(all).map(|some| (msg!("menu-items"), some)));
    let menus = pages.into_iter().enumerate().map(|(page, (prompt, entries))| {
        let call = cx.call.clone().unwrap_or_default().without(option);
        let control = Fill { guard: Guard::Always, page, option: option.to_owned(), call };
        Menu { prompt: prompt.into(), ..control.menu(entries.to_vec()).picking(1, all) }
    });
    Reply::private(question).menus(menus).step()
}

pub fn receiver(cx: &mut Context, from: Holder) -> Result<Reply, Stop> {
    let mut entries = Vec::new();
    for holder in holders::here(cx)?.into_iter().filter(|holder| *holder != from) {
        entries.push(Entry::new(cx.holder_label(holder)?, purses::handle(holder)));
    }
    if entries.is_empty() {
        return refuse(msg!("loot-split-nobody"));
    }
    let question = msg!("loot-ask-receiver", name = cx.holder_label(from)?);
    let menus = offers::fill(cx, Guard::Always, TO.0.name, msg!("menu-receiver"), &entries, 1);
    Ok(Reply::private(question).menus(menus).step())
}

pub fn suggest_spent(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    suggest_held(cx, typed, &WHOSE)
}

pub fn suggest_given(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    suggest_held(cx, typed, &FROM)
}

/// What was typed comes first, so that Enter never spends something else.
fn suggest_held(
    cx: &mut Context,
    typed: &str,
    whose: &Optional<String>,
) -> Result<Vec<Choice>, NotLoaded> {
    let mut choices = vec![Choice::verbatim(typed)];
    let options = cx.other_options();
    let holder = match holders::of_option(cx, &options, whose) {
        Ok(holder) => holder,
        Err(Stop::NotLoaded) => return Err(NotLoaded),
        Err(Stop::Refusal(_)) => return Ok(choices),
    };
    let (listed, last) = suggest::split_last(typed);
    let part = last.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let count = last[..last.len() - part.len()].trim();
    for item in cx.goods(holder)?.items {
        let name = item.label().plain(cx.request.locale);
        if suggest::matches(&name, part) {
            let count = if count.is_empty() { "1" } else { count };
            choices.push(Choice::verbatim(&format!("{listed}{count}x {name}")));
        }
    }
    Ok(choices)
}
