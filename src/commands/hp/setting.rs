//! `/hp set`, `/hp maxhp` and `/hp init`: new values rather than changes.

use super::{AMOUNT, KEEP, RATIO};
use crate::framework::{Args, CommandResult, Context, OneOf};
use crate::health::{AttributeSet, Keep, Vitals};
use crate::i18n::{Message, msg};
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Button, Reply};
use crate::rules::resolver::Edit;
use crate::table::display::{self, points};
use crate::table::input::amount::{self, MAX_AMOUNT, Purpose};
use crate::table::input::who;
use crate::table::offers;
use crate::table::play::edit::{self, CreatureEdit};
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::view::report::Notes;
use crate::table::view::status;

pub fn set(cx: &mut Context, args: &Args) -> CommandResult {
    let (typed, targets) = amount::and_targets(cx, args, &args.required(&AMOUNT))?;
    if let Some(more) = amount::after_plus(&typed) {
        amount::read(cx, AMOUNT.0.name, &more, Purpose::Gain)?;
        let label = msg!("button-heal-by", amount = display::quote(&more));
        let heal =
            offers::button(cx.once(), amount::like(cx, "hp heal").with(AMOUNT.0.name, more), label);
        return Err(Reply::private(msg!("set-relative")).buttons([heal]).into());
    }
    let amount = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Absolute)?.roll(cx)?;
    let edit = CreatureEdit::new(ChangeKind::Set, Reach::Themselves).of(&amount);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        let notes = edit::make(cx, change, target.id, Edit::SetHp(amount.value.max(0.0)))?;
        let max = cx.creature(target.id)?.vitals.max_health();
        let size = points(amount.value.abs().min(MAX_AMOUNT));
        let instead = |path| amount::like(cx, path).with(AMOUNT.0.name, size);
        let (note, call, label) = match amount.value {
            ..0.0 => (msg!("set-clamped-low"), instead("hp damage"), msg!("button-damage-by")),
            value if value > max => {
                (msg!("set-clamped-high"), instead("hp maxhp"), msg!("button-raise-max"))
            }
            _ => return Ok(notes),
        };
        let offers = vec![offers::button(cx.instead(), call, label.with("amount", size))];
        Ok(Notes { numbers: note.into(), offers, ..notes })
    });
    Ok(reply?.into())
}

pub fn max_hp(cx: &mut Context, args: &Args) -> CommandResult {
    let (typed, targets) = amount::and_targets(cx, args, &args.required(&AMOUNT))?;
    if let Some(more) = amount::after_plus(&typed) {
        return Err(relative_max(cx, &more, &targets)?.into());
    }
    let keep = args.get(&KEEP).unwrap_or(Keep::Ratio);
    let amount = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Absolute)?.roll(cx)?;
    let edit = CreatureEdit::new(ChangeKind::MaxHp, Reach::Themselves).of(&amount);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        let before = cx.creature(target.id)?.vitals;
        change.apply(cx, target.id, Edit::MaxHp(amount.value.max(0.0), keep))?;
        let now = cx.creature(target.id)?.vitals;
        let old_max = before.max_health();
        let numbers = msg!("maxhp-was", max = points(old_max)).into();
        let mut notes = Notes { numbers, ..Notes::default() };
        if amount.value < 1.0 {
            notes.numbers.push_after(" · ", msg!("maxhp-clamped"));
        }
        let is_rescaled =
            keep == Keep::Ratio && now.health() != before.health() && before.health() < old_max;
        if is_rescaled {
            notes.numbers.push_after(" · ", msg!("maxhp-ratio-kept"));
        }
        if targets.len() > 1 {
            return Ok(notes);
        }
        // A negative maximum was most likely meant as a loss, and a higher one as a new level.
        if amount.value < 0.0 && old_max + amount.value >= 1.0 {
            let label = msg!("button-lower-max");
            notes.offers.push(other_max(cx, before, old_max + amount.value, Keep::Current, label));
        } else if is_rescaled && amount.value > old_max {
            let label = msg!("button-level-up");
            notes.offers.push(other_max(cx, before, amount.value, Keep::Damage, label));
        }
        Ok(notes)
    });
    Ok(reply?.into())
}

/// The refusal of `/hp maxhp +5`. For one creature it offers the sum.
fn relative_max(cx: &mut Context, more: &str, targets: &[Target]) -> Result<Reply, NotLoaded> {
    let mut refusal = Reply::private(msg!("maxhp-relative"));
    if let [one] = targets
        && let Some(more) = amount::plain_number(more)
        && access::controls(cx, one.id)?
    {
        let max = cx.record(one.id)?.creature.vitals.max_health();
        let total = points((max + more).min(MAX_AMOUNT));
        let call = cx.call_with(AMOUNT.0.name, total).with(KEEP.0.name, Keep::Damage.name());
        let label = msg!("button-raise-max", amount = total);
        refusal.buttons.push(offers::button(cx.once(), call, label));
    }
    Ok(refusal)
}

/// A button that sets this maximum instead. Its label shows the HP that would result.
fn other_max(cx: &Context, mut vitals: Vitals, max: f64, keep: Keep, label: Message) -> Button {
    vitals.set_max_health(max, keep);
    let call = cx.call_with(AMOUNT.0.name, points(max)).with(KEEP.0.name, keep.name());
    offers::button(cx.instead(), call, label.with("hp", status::fraction(&vitals)))
}

pub fn init(cx: &mut Context, args: &Args) -> CommandResult {
    let ratio = match &args.get(&RATIO) {
        Some(typed) => amount::ratio(typed)
            .ok_or_else(|| msg!("init-unreadable", typed = display::quote(typed)))?,
        None => 1.0,
    };
    let targets = who::targets(cx, args)?;
    let edit = CreatureEdit::new(ChangeKind::Init, Reach::Themselves);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        AttributeSet::default().init(ratio).map_err(|_| msg!("init-not-alive"))?;
        change.apply(cx, target.id, Edit::Init(ratio.min(1.0)))?;
        Ok(Notes { hint: (ratio > 1.0).then(|| msg!("hint-ratio-above-one")), ..Notes::default() })
    });
    Ok(reply?.into())
}
