//! `/orders`: a private menu that switches standing orders on and off.

use crate::framework::{
    Command, CommandResult, Context, Control, Feature, On, Stop, control, refuse,
};
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::records::{self, Member, NotLoaded, Orders, When};
use crate::reply::{Entry, Line, Menu, Reply};
use crate::rules::answering::ac_bonus;
use crate::rules::model::{Activity, Occasion};
use crate::table::controls::TakeBack;
use crate::table::display;
use crate::table::play::resolving::Resolving;
use crate::table::play::{amendments, answers, orders};
use crate::table::state::{access, characters};

pub const FEATURE: Feature =
    Feature { commands: &[ORDERS], controls: &[&On(switch), &On(keep_slots), &On(take_back)] };

const ORDERS: Command = Command {
    path: "orders",
    params: &[],
    examples: &["/orders"],
    run: |cx, _| {
        let character = cx.played_by(cx.me())?;
        show(cx, character)
    },
};

const LEGENDARY_RESISTANCE: &str = "Legendary Resistance";
const MAX_SLOTS_KEPT: u32 = 6;

control! {
    struct Switch("orders", "menu-orders", Quiet) { character: CreatureId }
    struct KeepSlots("keep-slots", "menu-keep-slots", Quiet) { character: CreatureId }
}

/// A standing order that can be switched on.
struct Order {
    label: Text,
    detail: Message,
    /// The answer that it uses, and when. With none it rolls saves.
    uses: Option<(String, When)>,
    is_for_monsters: bool,
}

impl Order {
    fn rolling_saves() -> Self {
        let label = msg!("order-saves").into();
        Self { label, detail: msg!("order-saves-detail"), uses: None, is_for_monsters: false }
    }

    fn using(name: &str, when: When, detail: Message) -> Self {
        let uses = Some((name.to_owned(), when));
        Self { label: display::action(name), detail, uses, is_for_monsters: false }
    }

    /// For the second way to order the same answer.
    fn always(name: &str, detail: Message) -> Self {
        let label = msg!("order-always", name = display::action(name)).into();
        Self { label, ..Self::using(name, When::Useful, detail) }
    }

    fn value(&self) -> String {
        match &self.uses {
            Some((name, when)) => {
                format!("{} {} {name}", u8::from(self.is_for_monsters), *when as u8)
            }
            None => "saves".to_owned(),
        }
    }

    fn among<'m>(&self, member: &'m mut Member, character: CreatureId) -> &'m mut Orders {
        if self.is_for_monsters {
            &mut member.monster_orders
        } else {
            member.orders.entry(character.slot()).or_default()
        }
    }

    fn is_on(&self, orders: &Orders) -> bool {
        match &self.uses {
            Some((name, when)) => orders.uses.get(name) == Some(when),
            None => orders.rolls_saves,
        }
    }

    fn switch(&self, orders: &mut Orders) {
        match &self.uses {
            Some((name, _)) if self.is_on(orders) => {
                orders.uses.remove(name);
            }
            Some((name, when)) => {
                orders.uses.insert(name.clone(), *when);
            }
            None => orders.rolls_saves = !orders.rolls_saves,
        }
    }
}

/// The orders for what a character's sheet has, and those for a GM's monsters.
fn possible(cx: &mut Context, character: CreatureId) -> Result<Vec<Order>, NotLoaded> {
    let mut all = Vec::new();
    let own = cx.participant(character)?;
    if !own.profile.is_blank() {
        all.push(Order::rolling_saves());
        let has_slots = !orders::slots(&own).is_empty();
        let answers = answers::all_of(&own, &cx.spellbook()?, has_slots);
        all.extend(answers.iter().flat_map(ways_to_order));
    }
    // This leaves room in the menu for the two orders of a GM's monsters.
    all.truncate(Menu::MAX_ENTRIES - 2);
    if access::runs_here(cx)? {
        let name = LEGENDARY_RESISTANCE;
        let ways = [
            Order::using(name, When::AgainstConditions, msg!("order-when-conditions")),
            Order::always(name, msg!("order-when-failing")),
        ];
        all.extend(ways.map(|order| Order { is_for_monsters: true, ..order }));
    }
    Ok(all)
}

/// A slot is spent on a hit only if that is critical, unless its player asks for more.
fn ways_to_order(answer: &Activity) -> Vec<Order> {
    let name = &answer.name;
    let detail = match answer.answers {
        Some(Occasion::Hitting) if answer.level.is_some() => {
            let critical = Order::using(name, When::Critical, msg!("order-when-critical"));
            return vec![critical, Order::always(name, msg!("order-when-hitting"))];
        }
        Some(Occasion::Hitting) => msg!("order-when-hitting"),
        Some(Occasion::Hit) if ac_bonus(answer).is_some() => msg!("order-when-turning"),
        Some(Occasion::Hit | Occasion::Damaged) => msg!("order-when-hit"),
        Some(Occasion::FailingSave) => msg!("order-when-failing"),
        _ => msg!("order-when-useful"),
    };
    vec![Order::using(name, When::Useful, detail)]
}

fn show(cx: &mut Context, character: CreatureId) -> CommandResult {
    let possible = possible(cx, character)?;
    if possible.is_empty() {
        return refuse(msg!("orders-no-sheet"));
    }
    let mut member = cx.member(cx.me())?;
    let mut title = Text::from(msg!("orders-title"));
    if possible.iter().any(|it| !it.is_for_monsters) {
        title.push_after(" · ", cx.label(character)?);
    }
    let mut reply = Reply::private(title).step();
    let mut entries = Vec::new();
    for order in &possible {
        let is_on = order.is_on(order.among(&mut member, character));
        let detail = Text::from(is_on.then_some("✅ ")).then(order.detail.clone());
        entries.push(Entry { detail, ..Entry::new(order.label.clone(), order.value()) });
        if is_on {
            reply = reply.line(Text::from("✅ ").then(order.label.clone()));
            reply = reply.line(Line::aside(order.detail.clone()));
        }
    }
    if reply.lines.len() == 1 {
        reply = reply.line(msg!("orders-none"));
    }
    reply = reply.menus([Switch { character }.menu(entries).picking(1, usize::MAX)]);

    if !orders::slots(&cx.participant(character)?).is_empty() {
        let kept = member.orders.get(&character.slot()).map_or(0, |it| it.slots_kept);
        let entry =
            |count: u32| Entry::new(msg!("order-keep-slots", count = count), count.to_string());
        reply = reply.lines((kept > 0).then(|| msg!("order-keep-slots", count = kept)));
        reply = reply.menus([KeepSlots { character }.menu((0..=MAX_SLOTS_KEPT).map(entry))]);
    }
    Ok(reply.line(Line::aside(msg!("hint-orders"))).into())
}

fn switch(cx: &mut Context, Switch { character }: Switch) -> CommandResult {
    check_own(cx, character)?;
    let mut picked = possible(cx, character)?;
    picked.retain(|order| cx.picked().contains(&order.value()));
    edit(cx, character, |member| {
        for order in picked {
            order.switch(order.among(member, character));
        }
    })
}

fn keep_slots(cx: &mut Context, KeepSlots { character }: KeepSlots) -> CommandResult {
    check_own(cx, character)?;
    let count = cx.picked().first().and_then(|count| count.parse().ok());
    let count = count.ok_or_else(|| msg!("outdated-button"))?;
    edit(cx, character, |member| {
        member.orders.entry(character.slot()).or_default().slots_kept = count;
    })
}

fn check_own(cx: &mut Context, character: CreatureId) -> Result<(), Stop> {
    if character.player() == Some(cx.me()) && characters::exists(cx, character)? {
        return Ok(());
    }
    refuse(msg!("outdated-button"))
}

fn edit(
    cx: &mut Context,
    character: CreatureId,
    change: impl FnOnce(&mut Member),
) -> CommandResult {
    let actor = &cx.request.actor;
    cx.store.update(&records::member(cx.scope(), actor.id), |member| {
        member.note(actor);
        change(member);
        member.orders.retain(|_, orders| *orders != Orders::default());
    })?;
    show(cx, character)
}

fn take_back(cx: &mut Context, TakeBack { resolution, amended }: TakeBack) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    let record = &mut resolving.record;
    let used = record.amended.get(amended).and_then(|it| record.ordered_use(it));
    let user = used.and_then(|used| used.actor).ok_or_else(|| msg!("amend-already"))?;
    if !access::controls(cx, user)? {
        return refuse(msg!("denied-answer"));
    }
    amendments::check_in_time(cx, record, Some(user))?;
    orders::take_back(cx, record, amended);
    Ok(resolving.update(cx, &[user])?.into())
}
