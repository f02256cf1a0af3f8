//! `/hp heal` and `/hp temp`.

use super::AMOUNT;
use crate::framework::{Args, CommandResult, Context};
use crate::i18n::msg;
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::Line;
use crate::rules::resolver::{Edit, is_healed_most};
use crate::table::input::amount::{self, Purpose};
use crate::table::play::edit::{self, CreatureEdit};
use crate::table::state::access::Reach;
use crate::table::state::characters::Target;

pub fn heal(cx: &mut Context, args: &Args) -> CommandResult {
    let (typed, targets) = amount::and_targets(cx, args, &args.required(&AMOUNT))?;
    let mut plan = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Gain)?;
    cx.prefetch_with_sheets(&targets.iter().map(|it| it.id).collect::<Vec<_>>())?;
    let mut is_highest = true;
    for target in &targets {
        is_highest &= is_healed_most(&cx.participant(target.id)?);
    }
    if is_highest {
        plan = plan.at_highest()?;
    }
    let amount = plan.roll(cx)?;
    let edit = CreatureEdit::new(ChangeKind::Heal, Reach::Anyone).of(&amount);
    let mut reply =
        edit.run(cx, &targets, |cx, change, target| edit::heal(cx, change, target, amount.value))?;
    if !(is_highest && amount.has_dice) {
        reply.lines.extend(owed_the_most(cx, &targets)?);
    }
    Ok(reply.into())
}

/// A reminder for each who is due the most that healing dice can give, and got only a total.
pub(super) fn owed_the_most(cx: &mut Context, targets: &[Target]) -> Result<Vec<Line>, NotLoaded> {
    let mut lines = Vec::new();
    for target in targets {
        let vitals = cx.creature(target.id)?.vitals;
        if vitals.health() < vitals.max_health() && is_healed_most(&cx.participant(target.id)?) {
            lines.push(msg!("spell-owed-most", name = target.label()).into());
        }
    }
    Ok(lines)
}

pub fn temp(cx: &mut Context, args: &Args) -> CommandResult {
    let (typed, targets) = amount::and_targets(cx, args, &args.required(&AMOUNT))?;
    let amount = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Gain)?.roll(cx)?;
    // A typed 0 takes temporary HP away, which nobody may do to another. A rolled 0 does not.
    if amount.value == 0.0 && !amount.has_dice {
        let edit = CreatureEdit::new(ChangeKind::Temp, Reach::Themselves);
        let edit = CreatureEdit { heading: msg!("temp-cleared").into(), ..edit };
        return edit.apply(cx, &targets, &Edit::ClearTempHp);
    }
    let edit = CreatureEdit::new(ChangeKind::Temp, Reach::Anyone).of(&amount);
    edit.apply(cx, &targets, &Edit::TempHp(amount.value))
}
