//! Amending a plain roll, and correcting the HP of those who took its damage or healing.

use super::{Roller, effects, show_roll};
use crate::framework::{Context, Control, Short, Stop};
use crate::i18n::msg;
use crate::records::Resolution;
use crate::records::resolution::{Gives, Took, resolution};
use crate::reply::{Delivery, Line, Reply};
use crate::rules::resolver::Edit;
use crate::table::controls::Amend;
use crate::table::input::formula;
use crate::table::state::change::Change;
use crate::table::state::replay;
use crate::table::view::events;
use crate::table::view::report::{Notes, Report};

/// Rolls what is new, stores the record, and gives the roll's message as it now stands.
pub fn revise(cx: &mut Context, mut record: Resolution) -> Result<Reply, Stop> {
    let roll = record.plain.as_mut().ok_or_else(|| msg!("outdated-button"))?;
    let formula = formula::stored(&roll.formula)?;
    let rolled = formula
        .roll_keeping(&mut roll.faces, &mut cx.dice)
        .map_err(|error| formula::explain("", &error))?;
    let (damage, healing) = effects::amounts(&formula, &rolled);
    let gives = Gives { damage, healing };
    roll.gives = Some(gives.clone());
    let taken = give_anew(cx, &record, &gives)?;

    let roller = Roller {
        roll: record.id,
        author: record.author,
        name: record.title.clone(),
        tries: 1,
        is_check: false,
    };
    let reply = show_roll(roller, &formula, &rolled, |_| None)
        .line(Line::aside(record.amendments_of(0)))
        .lines(record.notes.clone())
        .lines(taken)
        .buttons([Amend { resolution: Short(record.id.0) }.button()]);
    cx.store.put(&resolution(cx.scope(), record.id), record)?;
    Ok(reply)
}

/// Gives those who took the old amount the new one in its place.
fn give_anew(cx: &mut Context, record: &Resolution, gives: &Gives) -> Result<Vec<Line>, Stop> {
    let mut first = None;
    let mut creatures = Vec::new();
    for taker in &record.takers {
        let change = match Change::resume(cx, taker.change, taker.user) {
            Err(Stop::Refusal(_)) => continue,
            change => change?,
        };
        let edit = match taker.took {
            Took::Healing => Edit::Heal(gives.healing.unwrap_or_default()),
            Took::Damage if taker.is_half => Edit::HalfDamage(gives.damage.clone()),
            Took::Damage => Edit::Damage(gives.damage.clone()),
        };
        for &id in &taker.touched {
            let edits = if taker.targets.contains(&id) { vec![edit.clone()] } else { Vec::new() };
            replay::replace_edits(cx, taker.change, id, edits)?;
        }
        creatures.extend(&taker.touched);
        first.get_or_insert(change);
    }
    let Some(first) = first else { return Ok(Vec::new()) };
    let replayed = replay::replay(cx, &first, &creatures)?;

    let mut report = Report::new(Delivery::Public, "💥 ");
    let mut shown = Vec::new();
    for (change, id, run) in &replayed.edits {
        if let Some(after) = run.after(*id)
            && record.takers.iter().any(|taker| taker.change == *change)
        {
            report.add_as(cx, *id, run.before(*id), after, events::of_edit(run, *id))?;
            shown.retain(|(known, _)| known != id);
            shown.push((*id, *change));
        }
    }
    for (id, last) in shown {
        if cx.record(id)?.history.iter().any(|entry| entry.change > last && entry.stands()) {
            report.add(
                cx,
                id,
                None,
                Notes { open: msg!("replay-now").into(), ..Notes::default() },
            )?;
        }
    }
    Ok(report.into_reply().lines)
}
