//! A roll's Damage, Half and Heal buttons. Who took it is noted, so that HP follow an amendment.

use super::AMOUNT;
use super::damage::{call_of, monsters_first, target_question, with_crit};
use crate::framework::{
    Call, CommandResult, Context, Control, Field, Short, Stop, control, refuse,
};
use crate::health::Hit;
use crate::i18n::msg;
use crate::ids::RequestId;
use crate::records::resolution::{Taker, Took, resolution};
use crate::records::{ChangeKind, Press, PressKind, Resolution};
use crate::rules::resolver::Edit;
use crate::table::input::amount::{Amount, MAX_AMOUNT};
use crate::table::input::who::{self, WHO};
use crate::table::offers;
use crate::table::play::edit::{self, CreatureEdit};
use crate::table::state::access::{self, Reach};
use crate::table::state::characters::Target;
use crate::table::state::press_once;
use crate::table::view::status;

control! {
    /// The menu of a GM who has no character. `opened_by` is their press on the roll's button.
    pub struct Give("give", "menu-targets", Quiet) {
        opened_by: Short,
        page: usize,
        roll: Short,
        share: Share,
    }
}

/// What one of a roll's buttons gives.
#[derive(Clone, Debug, PartialEq)]
pub enum Share {
    Damage(Hit),
    Half(Hit),
    Healing(u32),
}

impl Field for Share {
    fn write(&self) -> String {
        match self {
            Self::Damage(hit) => format!("d{}", hit.write()),
            Self::Half(hit) => format!("h{}", hit.write()),
            Self::Healing(amount) => format!("+{amount}"),
        }
    }

    fn read(text: &str) -> Option<Self> {
        match text.split_at_checked(1)? {
            ("d", hit) => Hit::read(hit).map(Self::Damage),
            ("h", hit) => Hit::read(hit).map(Self::Half),
            ("+", amount) => u32::read(amount).map(Self::Healing),
            _ => None,
        }
    }
}

impl Share {
    /// Refuses what is too much, or a total that has been amended since.
    fn check(&self, cx: &mut Context, roll: RequestId) -> Result<(), Stop> {
        let total = match self {
            Self::Damage(hit) | Self::Half(hit) => hit.total(),
            Self::Healing(amount) => f64::from(*amount),
        };
        if total > MAX_AMOUNT {
            return refuse(msg!("amount-too-large", most = MAX_AMOUNT));
        }
        let is_old = |record: &Resolution| {
            let amended = record.plain.as_ref().and_then(|it| it.gives.as_ref());
            amended.is_some_and(|now| match self {
                Self::Damage(hit) | Self::Half(hit) => now.damage != *hit,
                Self::Healing(_) => now.healing != Some(total),
            })
        };
        let is_old = cx.store.read(&resolution(cx.scope(), roll), is_old)?;
        if is_old { refuse(msg!("roll-was-amended")) } else { Ok(()) }
    }

    /// The command that does the same, for a refusal to offer.
    fn call(&self) -> Call {
        match self {
            Self::Damage(hit) => call_of(hit),
            Self::Half(hit) => call_of(&hit.clone().halved()),
            Self::Healing(amount) => Call::new("hp heal").with(AMOUNT.0.name, amount),
        }
    }
}

pub fn take(cx: &mut Context, roll: RequestId, share: Share) -> CommandResult {
    if access::only_runs_the_game(cx)? {
        share.check(cx, roll)?;
        let opened_by = Short(cx.request.id.0);
        let roll = Short(roll.0);
        let menus = offers::pages(&who::target_entries(cx, monsters_first)?, |page, entries| {
            let give = Give { opened_by, page, roll, share: share.clone() };
            give.menu(entries).picking(1, usize::MAX)
        });
        return Ok(target_question(menus).into());
    }
    let kind = if matches!(share, Share::Healing(_)) { PressKind::Heal } else { PressKind::Damage };
    let press = Press { roll, kind };
    let me = cx.my_character()?;
    press_once(cx, press)?;
    share.check(cx, roll)?;
    apply(cx, roll, &share, &[me], Some(press))
}

pub fn give(cx: &mut Context, Give { opened_by, roll, share, .. }: Give) -> CommandResult {
    press_once(cx, Press { roll: RequestId(opened_by.0), kind: PressKind::Offer })?;
    let roll = RequestId(roll.0);
    let picked = cx.picked().join(", ");
    share.check(cx, roll)?;
    cx.call = Some(share.call());
    let targets = who::resolve(cx, &WHO.0, &picked)?;
    apply(cx, roll, &share, &targets, None)
}

fn apply(
    cx: &mut Context,
    roll: RequestId,
    share: &Share,
    targets: &[Target],
    press: Option<Press>,
) -> CommandResult {
    let (took, edit) = match *share {
        Share::Damage(ref hit) | Share::Half(ref hit) => {
            let edit = CreatureEdit::new(ChangeKind::Damage, Reach::ThemselvesOrMonsters);
            (Took::Damage, CreatureEdit { heading: with_crit(status::damage(hit), hit), ..edit })
        }
        Share::Healing(amount) => {
            let value = f64::from(amount);
            let amount = Amount { value, shown: value.into(), is_plain: true, ..Amount::default() };
            (Took::Healing, CreatureEdit::new(ChangeKind::Heal, Reach::Anyone).of(&amount))
        }
    };
    let is_half = matches!(share, Share::Half(_));
    let mut touched = Vec::new();
    let mut reply = CreatureEdit { press, ..edit }.run(cx, targets, |cx, change, target| {
        let notes = match share {
            Share::Damage(hit) => edit::make(cx, change, target.id, Edit::Damage(hit.clone())),
            Share::Half(hit) => edit::make(cx, change, target.id, Edit::HalfDamage(hit.clone())),
            Share::Healing(amount) => edit::heal(cx, change, target, f64::from(*amount)),
        };
        touched = change.touched_ids();
        notes
    })?;
    if matches!(share, Share::Healing(_)) {
        reply.lines.extend(super::recovery::owed_the_most(cx, targets)?);
    }
    let targets = targets.iter().map(|it| it.id).collect();
    let taker = Taker { user: cx.me(), change: cx.request.id, took, is_half, targets, touched };
    cx.store.update(&resolution(cx.scope(), roll), |it| it.takers.push(taker))?;
    Ok(reply.into())
}
