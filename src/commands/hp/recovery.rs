//! `/hp heal` and `/hp temp`.

use super::AMOUNT;
use crate::framework::{Args, CommandResult, Context};
use crate::i18n::msg;
use crate::records::ChangeKind;
use crate::rules::resolver::Edit;
use crate::table::input::amount::{self, Purpose};
use crate::table::play::edit;
use crate::table::play::edit::CreatureEdit;
use crate::table::state::access::Reach;

pub fn heal(cx: &mut Context, args: &Args) -> CommandResult {
    let (typed, targets) = amount::and_targets(cx, args, &args.required(&AMOUNT))?;
    let amount = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Gain)?.roll(cx)?;
    let edit = CreatureEdit::new(ChangeKind::Heal, Reach::Anyone).of(&amount);
    Ok(edit
        .run(cx, &targets, |cx, change, target| edit::heal(cx, change, target, amount.value))?
        .into())
}

pub fn temp(cx: &mut Context, args: &Args) -> CommandResult {
    let (typed, targets) = amount::and_targets(cx, args, &args.required(&AMOUNT))?;
    let amount = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Gain)?.roll(cx)?;
    // Taking temporary hit points away is no gift, and a roll that comes to 0 takes none.
    if amount.value == 0.0 && !amount.has_dice {
        let edit = CreatureEdit::new(ChangeKind::Temp, Reach::Themselves);
        let edit = CreatureEdit { heading: msg!("temp-cleared").into(), ..edit };
        return edit.apply(cx, &targets, &Edit::ClearTempHp);
    }
    let edit = CreatureEdit::new(ChangeKind::Temp, Reach::Anyone).of(&amount);
    edit.apply(cx, &targets, &Edit::TempHp(amount.value))
}
