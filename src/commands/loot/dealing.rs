//! `/loot add`, `spend`, `give` and `split`.

use super::{AMONG, FOUND, FROM, GIVEN, SPENT, TO, WHOSE, asking, holders};
use crate::dice::Formula;
use crate::framework::{Args, Call, CommandResult, Context, Stop, refuse};
use crate::i18n::{Message, Text, msg};
use crate::records::{Dealing, Holder, NotLoaded};
use crate::reply::{Button, Line, Reply};
use crate::rules::purse::{self, Coin, Goods, Item, Listed, Payment, Word};
use crate::table::controls::Guard;
use crate::table::input::who;
use crate::table::state::purses::{self, Ledger};
use crate::table::view::purses::balance;
use crate::table::view::rolling;
use crate::table::{display, offers};

/// What the option `what` asks for.
struct Order {
    goods: Goods,
    reason: Option<String>,
    /// The dice that were rolled for it.
    rolls: Vec<Line>,
}

impl Order {
    fn read(cx: &mut Context, typed: &str) -> Result<Self, Stop> {
        if let Ok(number) = typed.trim().parse() {
            let call = cx.call_with(FOUND.0.name, format!("{number} gp"));
            let as_gold = offers::button(cx.once(), call, Coin::Gold.text(number));
            let cause = msg!("loot-unclear", typed = display::quote(typed));
            return Err(Reply::private(cause).buttons([as_gold]).into());
        }
        let mut rolls = Vec::new();
        let mut roll = |text: &str| -> Result<i64, Stop> {
            let formula: Formula = text.parse()?;
            let rolled = formula.roll(&mut cx.dice)?;
            rolls.extend(rolling::describe_roll(&formula, &rolled));
            Ok(rolled.totals().sum())
        };
        let Listed { goods, reason } = purse::read(typed, &mut roll)?;
        Ok(Self { goods, reason, rolls })
    }

    /// For what comes out of a purse, where a part of an item's name is enough.
    fn read_from(cx: &mut Context, typed: &str, holder: Holder) -> Result<Self, Stop> {
        let held = cx.goods(holder)?;
        if Word::All.is(typed) {
            if held.is_empty() {
                return refuse(msg!("loot-empty", name = cx.holder_label(holder)?));
            }
            return Ok(Self { goods: held, reason: None, rolls: Vec::new() });
        }
        let mut order = Self::read(cx, typed)?;
        for item in &mut order.goods.items {
            match held.fitting(&item.name)[..] {
                [] => {}
                [one] => item.name.clone_from(&one.name),
                ref several => {
                    let items: Vec<Item> = several.iter().copied().cloned().collect();
                    let list = Goods { items, ..Goods::default() }.text();
                    return refuse(msg!("loot-which", typed = item.name.clone(), goods = list));
                }
            }
        }
        Ok(order)
    }

    fn ledger(&self, dealing: Dealing) -> Ledger {
        Ledger::new(dealing, self.reason.clone())
    }

    fn reply(&self, what: Message) -> Reply {
        let mut title = Text::from("💰 ").then(what.with("goods", self.goods.text()));
        title.push_after(" · ", self.reason.as_deref().map(display::unslashed));
        Reply::public(title).lines(self.rolls.iter().cloned())
    }

    /// Says which coins were paid, if they were not those that were named.
    fn change(&self, payment: &Payment) -> Option<Line> {
        let paid = payment.paid.coins;
        if !payment.change.is_empty() {
            let back = payment.change.text();
            return Some(Line::aside(msg!("loot-change", paid = paid.text(), back = back)));
        }
        (paid != self.goods.coins).then(|| Line::aside(msg!("loot-paid", paid = paid.text())))
    }
}

/// Shows whoever presses it their usual purse.
fn purse_button() -> Button {
    offers::button(Guard::Always, Call::new("loot show"), msg!("button-purse"))
}

/// `None` unless each member would get a coin.
pub fn split_button(cx: &mut Context, holder: Holder) -> Result<Option<Button>, NotLoaded> {
    if holder != cx.party_holder() {
        return Ok(None);
    }
    let among = cx.party()?.len() as u64;
    let has_shares = !cx.goods(holder)?.coins.share(among).is_empty();
    let call = Call::new("loot split");
    Ok(has_shares.then(|| offers::button(Guard::Always, call, msg!("button-split"))))
}

pub fn add(cx: &mut Context, args: &Args) -> CommandResult {
    let holder = holders::of_option(cx, args, &WHOSE)?;
    // Anyone may add to the party's.
    if holder != cx.party_holder() {
        holders::authorize(cx, holder)?;
    }
    let typed = args.required(&FOUND);
    if typed.trim().is_empty() {
        return Ok(asking::what_to_add(cx, holder)?.into());
    }
    let order = Order::read(cx, &typed)?;
    let mut ledger = order.ledger(Dealing::Add);
    ledger.add(cx, holder, &order.goods)?;
    holders::seat(cx, holder)?;
    let reply = order.reply(msg!("loot-added", name = cx.holder_label(holder)?));
    let is_all = cx.goods(holder)?.like(&order.goods) == order.goods;
    let now = if is_all { None } else { Some(balance(cx, holder, &order.goods)?) };
    let split = if order.goods.coins.is_empty() { None } else { split_button(cx, holder)? };
    Ok(reply.lines(now).buttons(split).buttons([purse_button(), ledger.finish(cx)?]).into())
}

pub fn spend(cx: &mut Context, args: &Args) -> CommandResult {
    let holder = holders::of_option(cx, args, &WHOSE)?;
    holders::authorize(cx, holder)?;
    let typed = args.required(&SPENT);
    if typed.trim().is_empty() {
        return Ok(asking::what_to_take(cx, holder, msg!("loot-ask-spend"))?.into());
    }
    let order = Order::read_from(cx, &typed, holder)?;
    let mut ledger = order.ledger(Dealing::Spend);
    let payment = ledger.take(cx, holder, &order.goods)?;
    holders::seat(cx, holder)?;
    let reply = order
        .reply(msg!("loot-spent", name = cx.holder_label(holder)?))
        .lines(order.change(&payment))
        .line(balance(cx, holder, &order.goods)?);
    Ok(reply.buttons([purse_button(), ledger.finish(cx)?]).into())
}

pub fn give(cx: &mut Context, args: &Args) -> CommandResult {
    let mut from = holders::of_option(cx, args, &FROM)?;
    let receiver = args.required(&TO);
    if receiver.trim().is_empty() {
        holders::authorize(cx, from)?;
        return Ok(asking::receiver(cx, from)?.into());
    }
    let to = holders::named(cx, &TO.0, &receiver)?;
    // What a player gives to themselves comes from the party, and the other way round for a GM.
    if from == to && args.get(&FROM).is_none() {
        from = if to == cx.party_holder() { holders::own(cx)? } else { cx.party_holder() };
    }
    if from == to {
        return refuse(msg!("loot-same-purse"));
    }
    holders::authorize(cx, from)?;
    cx.prefetch_purses(&[from, to])?;
    let typed = args.required(&GIVEN);
    if typed.trim().is_empty() {
        let question = msg!("loot-ask-give", to = cx.holder_label(to)?);
        return Ok(asking::what_to_take(cx, from, question)?.into());
    }
    let order = Order::read_from(cx, &typed, from)?;
    let mut ledger = order.ledger(Dealing::Give).between(from, to);
    let payment = ledger.take(cx, from, &order.goods)?;
    ledger.add(cx, to, &order.goods)?;
    holders::seat(cx, from)?;
    holders::seat(cx, to)?;
    let reply = order
        .reply(msg!("loot-given", name = cx.holder_label(from)?, to = cx.holder_label(to)?))
        .lines(order.change(&payment))
        .line(balance(cx, from, &order.goods)?)
        .line(balance(cx, to, &order.goods)?);
    Ok(reply.buttons([purse_button(), ledger.finish(cx)?]).into())
}

pub fn split(cx: &mut Context, args: &Args) -> CommandResult {
    let party = cx.party_holder();
    holders::authorize(cx, party)?;
    let members = match args.get(&AMONG) {
        Some(typed) => {
            let named = who::resolve(cx, &AMONG.0, &typed)?;
            named.iter().map(holders::of_character).collect::<Result<_, _>>()?
        }
        None => holders::members(cx)?,
    };
    if members.is_empty() {
        return refuse(msg!("loot-split-nobody"));
    }
    cx.prefetch_purses(&[&members[..], &[party]].concat())?;
    let coins = cx.goods(party)?.coins;
    let count = members.len() as u64;
    let share = Goods::from(coins.share(count));
    if share.is_empty() {
        let goods = Goods::from(coins).text();
        return refuse(msg!("loot-split-too-few", goods = goods, count = count));
    }
    let mut ledger = Ledger::new(Dealing::Split, None);
    ledger.take(cx, party, &share.coins.times(count).into())?;
    let mut reply = Reply::public(Text::from("💰 ").then(msg!("loot-split", goods = share.text())));
    for member in members {
        ledger.add(cx, member, &share)?;
        reply = reply.line(balance(cx, member, &share)?);
    }
    let reply = reply.line(balance(cx, party, &share)?);
    Ok(reply.buttons([purse_button(), ledger.finish(cx)?]).into())
}

/// The buttons of `/loot show`, each of which asks for what its command still lacks.
pub fn buttons(cx: &mut Context, holder: Holder) -> Result<Vec<Button>, NotLoaded> {
    let handle = purses::handle(holder);
    let asking = |path| Call::new(path).with(FOUND.0.name, "").with(WHOSE.0.name, &handle);
    let button = |call, label: Message| offers::button(Guard::Always, call, label);
    let may_take = purses::may_take(cx, holder)?;
    let mut buttons = Vec::new();
    if may_take || holder == cx.party_holder() {
        buttons.push(button(asking("loot add"), msg!("button-loot-add")));
    }
    if may_take && !cx.goods(holder)?.is_empty() {
        let give = asking("loot give").with(TO.0.name, "").with(FROM.0.name, &handle);
        buttons.push(button(asking("loot spend"), msg!("button-loot-spend")));
        buttons.push(button(give, msg!("button-loot-give")));
        buttons.extend(split_button(cx, holder)?);
    }
    Ok(buttons)
}
