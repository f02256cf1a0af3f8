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
use crate::rules::edition::Edition;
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

/// With the button for the largest die and Undo, they fill a row.
const MAX_SMALLER_DICE: usize = 3;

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

/// The counter for each size of hit die that the sheet has, from the largest.
fn hit_dice(sheet: &Sheet) -> impl Iterator<Item = (u8, Counter)> {
    sheet.counters().into_iter().filter_map(|counter| Some((counter.hit_die()?, counter)))
}

fn dice_left(sheet: &Sheet, creature: &Creature) -> Text {
    Text::join(hit_dice(sheet).map(|(_, counter)| counters::state(&counter, creature)), " · ")
}

fn rest(cx: &mut Context, args: &Args) -> CommandResult {
    if args.get(&WHO).is_none() && access::only_runs_the_game(cx)? {
        let party =
            offers::button(cx.once(), cx.call_with(WHO.0.name, "party"), msg!("button-rest-party"));
        return Err(Reply::private(msg!("rest-gm-alone")).buttons([party]).into());
    }
    let mut targets = who::targets(cx, args)?;
    targets.sort_by_cached_key(|it| (fold(&it.name), it.id));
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
    let alone = match &targets[..] {
        [one] => Some(one.id),
        _ => None,
    };
    Ok(with_controls(cx, reply, &targets, alone)?.into())
}

/// Adds the controls that spend the hit dice that are left. `alone` is the one who rested, or
/// `None` after a rest of several.
fn with_controls(
    cx: &mut Context,
    mut reply: Reply,
    resting: &[Target],
    alone: Option<CreatureId>,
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
        if !sizes.is_empty() {
            entries.push(Entry::new(target.label(), target.id.write()));
        }
    }
    if entries.is_empty() {
        return Ok(reply);
    }
    let control = HitDie { alone: Vec::from_iter(alone), sides: 0, is_menu: false };
    let mut buttons = vec![control.button()];
    if alone.is_some() {
        for sides in sizes.into_iter().skip(1).take(MAX_SMALLER_DICE) {
            let label = Text::from(msg!("button-hit-die")).then(format!(" d{sides}"));
            let smaller = HitDie { alone: control.alone.clone(), sides, ..control };
            buttons.push(smaller.button().labelled(label));
        }
    } else {
        let menu = HitDie { is_menu: true, ..control }.menu(entries);
        reply.menus.push(Menu { prompt: msg!("menu-hit-die").into(), ..menu });
    }
    reply.buttons.splice(..0, buttons);
    Ok(reply)
}

pub fn spend(cx: &mut Context, HitDie { alone, sides, is_menu }: HitDie) -> CommandResult {
    let id = match alone.first() {
        Some(&id) => id,
        None if is_menu => {
            let picked = cx.picked().first().and_then(|it| Field::read(it));
            picked.ok_or_else(|| msg!("outdated-button"))?
        }
        None => cx.my_character()?.id,
    };
    let target = cx.target(id)?;
    access::authorize(cx, std::slice::from_ref(&target), Reach::Themselves)?;
    let mut change = Change::new(cx, ChangeKind::HitDie);
    let mut rolled = Some(roll(cx, &mut change, &target, sides)?);

    let mut shown = if alone.is_empty() { cx.party()? } else { Vec::new() };
    if !shown.contains(&id) {
        shown.push(id);
    }
    cx.prefetch_with_sheets(&shown)?;
    let shown = cx.targets_by_name(&shown)?;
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
    Ok(with_controls(cx, reply, &shown, alone.first().copied())?.into())
}

/// Spends one die and heals. Returns the roll as it is shown.
fn roll(cx: &mut Context, change: &mut Change, target: &Target, wanted: u8) -> Result<Text, Stop> {
    let profile = cx.profile(target.id)?;
    let creature = cx.creature(target.id)?;
    if edit::is_slain(cx, target.id)? {
        return refuse(msg!("unfit-slain", name = target.label()));
    }
    if creature.vitals.health() == creature.vitals.max_health() {
        return refuse(msg!("rest-already-full", name = target.label()));
    }
    let mut left = hit_dice(&profile).filter(|(_, dice)| creature.left(dice) > 0);
    let Some((sides, dice)) = left.find(|(sides, _)| wanted == 0 || *sides == wanted) else {
        return refuse(msg!("rest-no-die-left", name = target.label()));
    };
    let text = damage::term(&format!("1d{sides}"), profile.modifier(Ability::Con), None);
    let (total, mut shown) = formula::roll_total(cx, &text, Flags::default())?;
    change.apply(cx, target.id, Edit::Spend(dice.key, 1))?;
    let least = match cx.edition()? {
        Edition::Of2014 => 0,
        Edition::Of2024 => 1,
    };
    let healing = total.max(least);
    let healed = edit::make(cx, change, target.id, Edit::Heal(healing as f64))?;
    shown.push_after(" = ", rolling::bold(healing));
    if total < least {
        shown.push_after(" ", msg!("rest-at-least", least = least));
    }
    shown.push_after(" · ", healed.open);
    Ok(shown)
}
