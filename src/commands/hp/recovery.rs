//! `/hp heal` and `/hp temp`.

use super::AMOUNT;
use crate::framework::{Args, CommandResult, Context};
use crate::i18n::msg;
use crate::records::ChangeKind;
use crate::table::input::amount::{self, Purpose};
use crate::table::play::damage;
use crate::table::play::edit::CreatureEdit;
use crate::table::state::access::Reach;
use crate::table::view::report::Notes;

pub fn heal(cx: &mut Context, args: &Args) -> CommandResult {
    let (typed, targets) = amount::and_targets(cx, args, &args.required(&AMOUNT))?;
    let amount = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Gain)?.roll(cx)?;
    let edit = CreatureEdit::new(ChangeKind::Heal, Reach::Anyone).of(&amount);
    Ok(edit
        .run(cx, &targets, |cx, change, target| damage::heal(cx, change, target, amount.value))?
        .into())
}

pub fn temp(cx: &mut Context, args: &Args) -> CommandResult {
    let (typed, targets) = amount::and_targets(cx, args, &args.required(&AMOUNT))?;
    let amount = amount::read(cx, AMOUNT.0.name, &typed, Purpose::Gain)?.roll(cx)?;
    // Taking temporary hit points away is no gift, and a roll that comes to 0 takes none.
    if amount.value == 0.0 && !amount.has_dice {
        let edit = CreatureEdit::new(ChangeKind::Temp, Reach::Themselves);
        return CreatureEdit { heading: msg!("temp-cleared").into(), ..edit }.apply(
            cx,
            &targets,
            |_, subject| {
                subject.creature.vitals.clear_temp();
                Ok(Notes::default())
            },
        );
    }
    let edit = CreatureEdit::new(ChangeKind::Temp, Reach::Anyone).of(&amount);
    Ok(edit
        .run(cx, &targets, |cx, change, target| {
            damage::give_temp(cx, change, target.id, amount.value)
        })?
        .into())
}
