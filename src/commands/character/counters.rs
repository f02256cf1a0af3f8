//! `/counter` and `/use`.

use super::stored;
use super::view::ONE;
use crate::framework::{
    Args, Call, Command, CommandResult, Context, Optional, Required, Stop, choices, refuse,
};
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Button, Choice};
use crate::rules::book;
use crate::rules::character::{Counter, CounterKind, Reset, counter_key};
use crate::rules::creature::Condition;
use crate::rules::edition::Edition;
use crate::rules::model::Automation;
use crate::rules::resolver::Edit;
use crate::rules::sheet::{MAX_USES, Sheet};
use crate::rules::terms::condition_key;
use crate::table::display;
use crate::table::input::suggest;
use crate::table::input::who::{self, AS};
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::play::edit::CreatureEdit;
use crate::table::state::access::Reach;
use crate::table::state::change::Change;
use crate::table::state::characters::Target;
use crate::table::view::counters;
use crate::table::view::report::Notes;

const MOST: i64 = MAX_USES as i64;
/// Between a counter's name and what is left of it, in a suggestion.
const BEFORE_AMOUNT: &str = " · ";

const NAMED: Optional<String> = Optional::new("name", "option-counter");
const NAME: Required<String> = NAMED.suggesting(suggest_counter).required();
const MAX: Required<i64> = Optional::new("max", "option-counter-max").between(1, MOST).required();
const RESET: Optional<Reset> = Optional::new("reset", "option-counter-reset");
const AMOUNT: Optional<i64> = Optional::new("amount", "option-use-amount").between(-MOST, MOST);

choices!(Reset { Long = "long", Short = "short", Never = "never" });

pub const ADD: Command = Command {
    path: "counter add",
    params: &[NAMED.required().0, MAX.0, RESET.0, ONE.0],
    examples: &["/counter add Ki max:5 reset:short", "/counter add slot 1 max:2"],
    run: add,
};

pub const REMOVE: Command = Command {
    path: "counter remove",
    params: &[NAME.0, ONE.0],
    examples: &["/counter remove Rage"],
    run: remove,
};

pub const USE: Command = Command {
    path: "use",
    params: &[NAME.0, AMOUNT.0, ONE.0],
    examples: &["/use rage", "/use rage amount:2"],
    run: spend,
};

fn suggest_counter(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let Some((sheet, creature)) = stored::for_suggestions(cx)? else { return Ok(Vec::new()) };
    let found = sheet.find_counter(typed).ok();
    let locale = cx.request.locale;
    let mut all = sheet.counters();
    all.sort_by_key(|counter| Some(counter) != found.as_ref());
    let mut choices = Vec::new();
    for counter in &all {
        let value = counter.kind.name().plain(locale);
        if Some(counter) == found.as_ref() || suggest::matches(&value, typed) {
            let amount = counters::amount(counter, &creature).plain(locale);
            choices.push(Choice { name: format!("{value}{BEFORE_AMOUNT}{amount}"), value });
        }
    }
    Ok(choices)
}

/// Discord's clients have been known to send a suggestion's name instead of its value.
fn find(sheet: &Sheet, args: &Args) -> Result<Counter, Stop> {
    let typed = args.required(&NAME);
    let name = typed.rsplit_once(BEFORE_AMOUNT).map_or(&*typed, |(name, _)| name);
    Ok(sheet.find_counter(&typed).or_else(|_| sheet.find_counter(name))?)
}

/// `edit` returns the news for the creature's line.
fn change_counter(
    cx: &mut Context,
    target: Target,
    mut edit: impl FnMut(&mut Context, &mut Change) -> Result<Text, Stop>,
) -> CommandResult {
    let change = CreatureEdit::new(ChangeKind::Counter, Reach::Themselves);
    let reply = change.run(cx, &[target], |cx, change, _| {
        Ok(Notes { news: edit(cx, change)?, ..Notes::default() })
    })?;
    Ok(reply.into())
}

fn add(cx: &mut Context, args: &Args) -> CommandResult {
    let target = who::actor(cx, args, &ONE)?;
    let id = target.id;
    let mut sheet = stored::current(cx, target.id)?;
    let key = sheet.put_counter(&args.required(&NAME), args.required(&MAX), args.get(&RESET))?;
    let counter = sheet.find_counter(&key)?;
    change_counter(cx, target, |cx, change| {
        stored::put(cx, change, id, &sheet)?;
        let reset = match counter.reset {
            Reset::Long => msg!("counter-resets-long"),
            Reset::Short => msg!("counter-resets-short"),
            Reset::Never => msg!("counter-resets-never"),
        };
        Ok(counters::state(&counter, &cx.record(id)?.creature).then(" ").then(reset))
    })
}

fn remove(cx: &mut Context, args: &Args) -> CommandResult {
    let target = who::actor(cx, args, &ONE)?;
    let id = target.id;
    let mut sheet = stored::current(cx, target.id)?;
    let counter = find(&sheet, args)?;
    sheet.remove_counter(&counter.kind)?;
    change_counter(cx, target, |cx, change| {
        stored::put(cx, change, id, &sheet)?;
        let spent = cx.creature(id)?.spent(&counter.key);
        change.apply(cx, id, Edit::Spend(counter.key.clone(), -i64::from(spent)))?;
        Ok(msg!("counter-removed", counter = counters::name(&counter)).into())
    })
}

fn spend(cx: &mut Context, args: &Args) -> CommandResult {
    let target = who::actor(cx, args, &ONE)?;
    let amount = args.get(&AMOUNT).unwrap_or(1);
    let id = target.id;
    let name = target.label();
    let counter = find(&stored::current(cx, id)?, args)?;
    let buttons = act_buttons(cx, id, &counter, amount)?;
    let given = if amount == 1 { given_by_use(cx.edition()?, &counter) } else { None };
    let mut edit = CreatureEdit::new(ChangeKind::Counter, Reach::Themselves);
    edit.is_private = given.is_none() && id.player() == Some(cx.me());
    let mut reply = edit.run(cx, &[target], |cx, change, _| {
        change.reason = Some(counter.kind.name().plain(cx.request.locale));
        let creature = cx.creature(id)?;
        let spent = i64::from(counter.max - creature.left(&counter)) + amount;
        if let Some(refusal) = objection(&counter, amount, spent) {
            let state = counters::state(&counter, &creature);
            return refuse(refusal.with("name", name.clone()).with("counter", state));
        }
        if let Some(kind) = &given {
            change.apply(cx, id, Edit::Give(Box::new(Condition::named(kind))))?;
        }
        // The stored count is above the maximum if that was lowered after the uses were spent.
        let step = spent - i64::from(creature.spent(&counter.key));
        change.apply(cx, id, Edit::Spend(counter.key.clone(), step))?;
        let sign = if amount > 0 { " (−" } else { " (+" };
        let state = counters::state(&counter, &cx.creature(id)?);
        Ok(Notes { news: state.then(sign).then(amount.abs()).then(")"), ..Notes::default() })
    })?;
    reply.buttons.splice(..0, buttons);
    Ok(reply.into())
}

/// Why `amount` cannot be spent, if it would leave `spent` uses spent.
fn objection(counter: &Counter, amount: i64, spent: i64) -> Option<Message> {
    if amount == 0 {
        Some(msg!("counter-zero"))
    } else if spent < 0 {
        Some(msg!("counter-too-full"))
    } else if spent > counter.max.into() {
        Some(msg!("counter-too-few"))
    } else {
        None
    }
}

/// The condition that spending it gives, as for Rage.
fn given_by_use(edition: Edition, counter: &Counter) -> Option<String> {
    let kind = condition_key(&counter_key(edition, &counter.key));
    book::condition(edition, &kind)?.comes_with_use.then_some(kind)
}

/// Buttons for the features that cost just what is being spent. A press takes the place of this
/// change, so that the use is spent once.
fn act_buttons(
    cx: &mut Context,
    id: CreatureId,
    counter: &Counter,
    amount: i64,
) -> Result<Vec<Button>, NotLoaded> {
    let Ok(amount @ 1..) = u32::try_from(amount) else { return Ok(Vec::new()) };
    if !matches!(counter.kind, CounterKind::Named(_))
        || given_by_use(cx.edition()?, counter).is_some()
    {
        return Ok(Vec::new());
    }
    let user = cx.participant(id)?;
    let handle = cx.handle(id)?;
    let mut buttons = Vec::new();
    for usable in user.usable() {
        let activity = &usable.activity;
        let does_anything = activity.automation() != Automation::Manual;
        if !does_anything || activity.is_follow_up() || !user.profile.spends(activity, &counter.key)
        {
            continue;
        }
        let Ok(chosen) = user.choosing(&usable, None, Some(amount)) else { continue };
        let costs = user.profile.costs(&user.creature, &chosen.activity, cx.request.id);
        let paid = costs.iter().find(|(cost, _)| cost.counter == counter.key);
        if paid.is_some_and(|(cost, _)| cost.amount == amount) {
            let mut what = activity.name.clone();
            if chosen.activity.costs != activity.costs {
                what += &format!(" {amount}");
            }
            let call = Call::new("act").with("what", what).with(AS.0.name, &handle);
            buttons.push(offers::button(cx.instead(), call, display::action(&activity.name)));
        }
    }
    buttons.truncate(2 * MAX_OFFERS - 2);
    Ok(buttons)
}
