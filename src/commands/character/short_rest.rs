//! `/shortrest`, and the hit dice that are spent under its message.

use crate::framework::{
    Args, Command, CommandResult, Context, Control, Field, Stop, control, refuse,
};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Delivery, Entry, Menu, Reply};
use crate::rules::character::{Counter, damage};
use crate::rules::creature::Creature;
use crate::rules::model::Barred;
use crate::rules::resolver::{Edit, Rest, is_barred};
use crate::rules::sheet::{Ability, Sheet};
use crate::table::input::formula::{self, Flags};
use crate::table::input::who::{self, WHO};
use crate::table::play::edit::{self, CreatureEdit};
use crate::table::state::access::{self, Reach};
use crate::table::state::change::Change;
use crate::table::state::characters::Target;
use crate::table::view::report::{Notes, Report};
use crate::table::view::{counters, rolling};
use crate::table::{display, offers};

pub const SHORT_REST: Command = Command {
    path: "shortrest",
    params: &[WHO.0],
    examples: &["/shortrest", "/shortrest who:party"],
    run: rest,
};

control! {
    pub struct HitDie("hitdie", "button-hit-die", Good) {
        /// The one who rested. After a rest of several there is none, and the message is the party's.
        alone: Vec<CreatureId>,
        /// 0 for the largest that is left.
        sides: u8,
        /// It is the menu of the party's characters, and not the presser's own button.
        is_menu: bool,
    }
}

/// Each size that it has, from the largest.
fn hit_dice(sheet: &Sheet) -> impl Iterator<Item = (u8, Counter)> {
    sheet.counters().into_iter().filter_map(|counter| Some((counter.hit_die()?, counter)))
}

fn dice_left(sheet: &Sheet, creature: &Creature) -> Text {
    Text::join(hit_dice(sheet).map(|(_, counter)| counters::state(&counter, creature)), " · ")
}

/// By name, so that rows do not jump about as dice are spent.
fn sort(targets: &mut [Target]) {
    targets.sort_by_cached_key(|it| (fold(&it.name), it.id));
}

fn rest(cx: &mut Context, args: &Args) -> CommandResult {
    if args.get(&WHO).is_none() && access::only_runs_the_game(cx)? {
        let party =
            offers::button(cx.once(), cx.call_with(WHO.0.name, "party"), msg!("button-rest-party"));
        return Err(Reply::private(msg!("rest-gm-alone")).buttons([party]).into());
    }
    let mut targets = who::targets(cx, args)?;
    sort(&mut targets);
    cx.prefetch_sheets(targets.iter().map(|it| it.id))?;
    let edit = CreatureEdit::new(ChangeKind::ShortRest, Reach::Themselves);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        let mut notes = edit::rest(cx, change, target, Rest::Short)?;
        if !edit::is_slain(cx, target.id)? {
            let profile = cx.profile(target.id)?;
            notes.numbers.push_after(" · ", dice_left(&profile, &cx.creature(target.id)?));
            let has_none = profile.hit_dice.is_empty() && !target.id.is_monster();
            notes.hint = has_none.then(|| msg!("rest-no-hit-dice"));
        }
        Ok(notes)
    })?;
    Ok(with_controls(cx, reply, &targets, targets.len() == 1)?.into())
}

/// Puts first the controls that spend the hit dice that are left.
fn with_controls(
    cx: &mut Context,
    mut reply: Reply,
    resting: &[Target],
    is_alone: bool,
) -> Result<Reply, NotLoaded> {
    let mut sizes = Vec::new();
    let mut entries = Vec::new();
    for target in resting.iter().filter(|it| !it.id.is_monster()) {
        if is_barred(&cx.participant(target.id)?, Barred::ShortRests) {
            continue;
        }
        let sheet = cx.sheet(target.id)?.unwrap_or_default();
        let creature = cx.record(target.id)?.creature;
        sizes = hit_dice(&sheet)
            .filter(|(_, dice)| creature.left(dice) > 0)
            .map(|(sides, _)| sides)
            .collect();
        entries.extend((!sizes.is_empty()).then(|| Entry::new(target.label(), target.id.write())));
    }
    if entries.is_empty() {
        return Ok(reply);
    }
    let alone = if is_alone { resting.iter().map(|it| it.id).collect() } else { Vec::new() };
    let control = |sides, is_menu| HitDie { alone: alone.clone(), sides, is_menu };
    let further_buttons = if is_alone { 3 } else { 0 };
    let smaller = sizes.into_iter().skip(1).take(further_buttons).map(|sides| {
        control(sides, false)
            .button()
            .labelled(Text::from(msg!("button-hit-die")).then(format!(" d{sides}")))
    });
    reply.buttons.splice(..0, [control(0, false).button()].into_iter().chain(smaller));
    let menu = (!is_alone)
        .then(|| Menu { prompt: msg!("menu-hit-die").into(), ..control(0, true).menu(entries) });
    Ok(reply.menus(menu))
}

pub fn spend(cx: &mut Context, HitDie { alone, sides, is_menu }: HitDie) -> CommandResult {
    let id = match alone.first() {
        Some(&id) => id,
        None if is_menu => cx
            .picked()
            .first()
            .and_then(|it| Field::read(it))
            .ok_or_else(|| msg!("outdated-button"))?,
        None => cx.my_character()?.id,
    };
    let target = cx.target(id)?;
    access::authorize(cx, std::slice::from_ref(&target), Reach::Themselves)?;
    let mut change = Change::new(cx, ChangeKind::HitDie);
    let mut rolled = Some(roll(cx, &mut change, &target, sides)?);

    let mut shown = if alone.is_empty() { cx.party()? } else { Vec::new() };
    shown.extend((!shown.contains(&id)).then_some(id));
    let sheets = cx.prefetch_sheets(shown.iter().copied());
    cx.prefetch(shown.iter().copied()).and(sheets)?;
    let mut shown = shown.into_iter().map(|id| cx.target(id)).collect::<Result<Vec<_>, _>>()?;
    sort(&mut shown);
    let (icon, title) = display::kind(ChangeKind::ShortRest);
    let mut report = Report::new(Delivery::InPlace, icon);
    report.heading = Some(title.into());
    for each in &shown {
        let left =
            dice_left(&cx.sheet(each.id)?.unwrap_or_default(), &cx.record(each.id)?.creature);
        let own_roll = if each.id == id { rolled.take() } else { None };
        let numbers = Text::join([own_roll.into(), left], " · ");
        report.add(cx, each.id, change.before(each.id), Notes { numbers, ..Notes::default() })?;
    }
    let reply = report.finish_change(cx, &change)?;
    Ok(with_controls(cx, reply, &shown, !alone.is_empty())?.into())
}

/// Spends one die and heals. Returns the roll as it is shown.
fn roll(cx: &mut Context, change: &mut Change, target: &Target, wanted: u8) -> Result<Text, Stop> {
    let profile = cx.profile(target.id)?;
    let creature = cx.creature(target.id)?;
    let has_one =
        |(sides, dice): &(u8, Counter)| [0, *sides].contains(&wanted) && creature.left(dice) > 0;
    let found = match hit_dice(&profile).find(has_one) {
        _ if edit::is_slain(cx, target.id)? => Err(msg!("unfit-slain")),
        _ if creature.vitals.health() == creature.vitals.max_health() => {
            Err(msg!("rest-already-full"))
        }
        found => found.ok_or_else(|| msg!("rest-no-die-left")),
    };
    let (sides, dice) = found.or_else(|cause| refuse(cause.with("name", target.label())))?;
    let text = damage::term(&format!("1d{sides}"), profile.modifier(Ability::Con), None);
    let (total, mut shown) = formula::roll_total(cx, &text, Flags::default())?;
    change.apply(cx, target.id, Edit::Spend(dice.key, 1))?;
    let healed = edit::make(cx, change, target.id, Edit::Heal(total.max(1) as f64))?;
    shown.push_after(" = ", rolling::bold(total.max(1)));
    shown.push_after(" ", (total < 1).then(|| msg!("rest-at-least-one")));
    shown.push_after(" · ", healed.open);
    Ok(shown)
}
