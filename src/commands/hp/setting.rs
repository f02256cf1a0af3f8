//! `/hp set`, `/hp maxhp` and `/hp init`: new values rather than changes.

use super::{AMOUNT, KEEP, RATIO};
use crate::framework::{Args, CommandResult, Context, OneOf};
use crate::health::AttributeSet;
use crate::health::Keep;
use crate::i18n::{Text, msg};
use crate::records::ChangeKind;
use crate::reply::Reply;
use crate::rules::resolver::Edit;
use crate::table::display::{self, points};
use crate::table::input::amount::{self, MAX_AMOUNT, Purpose};
use crate::table::input::who;
use crate::table::offers;
use crate::table::play::edit;
use crate::table::play::edit::CreatureEdit;
use crate::table::state::access::{self, Reach};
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
        let mut refusal = Reply::private(msg!("maxhp-relative"));
        if let ([one], Some(more)) = (&targets[..], amount::plain_number(&more))
            && access::controls(cx, one.id)?
        {
            let total =
                points((cx.record(one.id)?.creature.vitals.max_health() + more).min(MAX_AMOUNT));
            let call = cx.call_with(AMOUNT.0.name, total).with(KEEP.0.name, Keep::Damage.name());
            refusal.buttons.push(offers::button(
                cx.once(),
                call,
                msg!("button-raise-max", amount = total),
            ));
        }
        return Err(refusal.into());
    }
    let keep = args.get(&KEEP).unwrap_or(Keep::Ratio);
    let amount = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Absolute)?.roll(cx)?;
    let edit = CreatureEdit::new(ChangeKind::MaxHp, Reach::Themselves).of(&amount);
    let reply = edit.run(cx, &targets, |cx, change, target| {
        let before = cx.creature(target.id)?.vitals;
        change.apply(cx, target.id, Edit::MaxHp(amount.value.max(0.0), keep))?;
        let now = cx.creature(target.id)?.vitals;
        let mut numbers = Text::from(msg!("maxhp-was", max = points(before.max_health())));
        numbers.push_after(" · ", (amount.value < 1.0).then(|| msg!("maxhp-clamped")));
        let is_rescaled = keep == Keep::Ratio
            && now.health() != before.health()
            && before.health() < before.max_health();
        numbers.push_after(" · ", is_rescaled.then(|| msg!("maxhp-ratio-kept")));
        let (max, keep, label) = match amount.value {
            lower @ ..0.0 if before.max_health() + lower >= 1.0 => {
                (before.max_health() + lower, Keep::Current, msg!("button-lower-max"))
            }
            max if is_rescaled && max > before.max_health() => {
                (max, Keep::Damage, msg!("button-level-up"))
            }
            _ => return Ok(Notes { numbers, ..Notes::default() }),
        };
        let mut other = before;
        other.set_max_health(max, keep);
        let call = cx.call_with(AMOUNT.0.name, points(max)).with(KEEP.0.name, keep.name());
        let offer = offers::button(cx.instead(), call, label.with("hp", status::fraction(&other)));
        let offers = Vec::from_iter((targets.len() == 1).then_some(offer));
        Ok(Notes { numbers, offers, ..Notes::default() })
    });
    Ok(reply?.into())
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
