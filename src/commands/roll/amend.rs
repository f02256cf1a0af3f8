//! Amend: a private menu of corrections, after which the message is revised in place.
//!
//! A plain roll is not stored, so its button holds its formula and faces until it is first amended.

use super::{Roller, effects, show_roll};
use crate::dice::{Faces, Formula};
use crate::framework::{
    CommandResult, Context, Control, Field, Short, Stop, TextRef, control, refuse,
};
use crate::i18n::{Style, Text, msg};
use crate::ids::{RequestId, UserId};
use crate::records::Resolution;
use crate::records::resolution::{Audience, Effect, Payload, Roll, RollKind, Taker, resolution};
use crate::reply::{Button, Delivery, Entry, Line, Menu, Reply};
use crate::rules::sheet::Test;
use crate::table::controls::Amend;
use crate::table::input::formula;
use crate::table::offers::MAX_MENUS;
use crate::table::play::amendments::{self, MAX_AGE};
use crate::table::play::resolution::{self as resolving, Resolving};
use crate::table::play::{conditions, damage};
use crate::table::state::change::Change;
use crate::table::state::{access, characters};
use crate::table::view::report::Report;

const MINUTE: i64 = 60_000_000;
/// With more, the faces would not fit in a button.
const MAX_FACES: usize = 36;

control! {
    pub struct AmendRoll("fix", "button-amend", Quiet) {
        roll: Short,
        author: Short,
        /// Since 1970.
        minute: Short,
        faces: String,
        formula: TextRef,
    }
    /// Picks an amendment to one roll. `opened_by` is the press on Amend.
    pub struct Amending("amending", "menu-amend", Quiet) { resolution: Short, opened_by: Short, roll: usize }
    pub struct PickRoll("which", "menu-rolls", Quiet) { resolution: Short, opened_by: Short }
}

/// One roll with its damage, and no game's.
pub fn is_amendable(formula: &Formula) -> bool {
    let parts = formula.parts();
    let is_plain =
        parts.iter().all(|part| part.repeat() == 1 && !part.is_preset()) && parts[0].has_dice();
    is_plain && (1..parts.len()).all(|at| formula.attack_of(at) == Some(0))
}

pub fn button(cx: &Context, faces: &Faces, formula: TextRef) -> Option<Button> {
    let roll = Short(cx.request.id.0);
    let author = Short(cx.me().0);
    let minute = Short((cx.now / MINUTE).unsigned_abs());
    let faces = Some(faces.to_string()).filter(|faces| faces.len() <= MAX_FACES)?;
    Some(AmendRoll { roll, author, minute, faces, formula }.button())
}

pub fn open_roll(cx: &mut Context, pressed: AmendRoll) -> CommandResult {
    let id = RequestId(pressed.roll.0);
    let author = UserId(pressed.author.0);
    let began = i64::try_from(pressed.minute.0).unwrap_or_default().saturating_mul(MINUTE);
    let key = resolution(cx.scope(), id);
    let roller = cx.played_by(author)?;
    if author != cx.me() && !access::is_gm_of(cx, roller)? {
        return refuse(msg!("denied-amend"));
    }
    if cx.now.saturating_sub(began) > MAX_AGE {
        return refuse(msg!("resolution-gone"));
    }
    let stored = cx.store.get(&key)?;
    if stored.rolls.is_empty() {
        let formula = formula::stored(&pressed.formula.text(cx)?)?;
        let mut roll =
            Roll { formula: formula.to_string(), ..Roll::new(RollKind::Plain, roller, roller, 0) };
        roll.faces = pressed.faces.parse().map_err(|_| msg!("outdated-button"))?;
        roll.extras.modes = conditions::Applied::default().apply(&mut formula.clone())?;
        // Its totals, which were bold, are struck.
        let original = cx.message().lines().filter(|line| !line.contains("`2:"));
        let original = original.map(|line| {
            Text::styled(Style::Rendered, line.trim_start_matches("-# ").replace("**", "~~"))
        });
        // A check's title has its skill, which nothing else keeps.
        let heading = cx.message().lines().next().and_then(|line| line.rsplit_once(':'));
        let test =
            heading.and_then(|(title, _)| Test::read(title.rsplit_once(" · ")?.1.trim()).ok());
        let title =
            Text::join([cx.label(roller)?, test.map(|(test, _)| test.name()).into()], " · ");
        let record = Resolution {
            id,
            author,
            began,
            title,
            notes: vec![Line::aside(msg!("amend-was", result = Text::join(original, " · ")))],
            audience: if formula.is_secret() { Audience::Author } else { Audience::Table },
            payloads: vec![Payload::default()],
            rolls: vec![roll],
            ..stored
        };
        cx.store.put(&key, record)?;
    }
    open(cx, Amend { resolution: pressed.roll })
}

pub fn open(cx: &mut Context, Amend { resolution }: Amend) -> CommandResult {
    let record = Resolving::load(cx, resolution)?.record;
    let menus = menus(cx, &record, Short(cx.request.id.0), None)?;
    if menus.is_empty() {
        return refuse(msg!("denied-amend"));
    }
    let lines = if is_plain(&record) {
        vec![msg!("amend-title").into()]
    } else {
        resolving::for_gm(cx, &record)?
    };
    Ok(Reply { is_revisable: true, ..Reply::default().lines(lines).menus(menus) }.into())
}

pub fn pick_roll(cx: &mut Context, PickRoll { resolution, opened_by }: PickRoll) -> CommandResult {
    let record = Resolving::load(cx, resolution)?.record;
    let menus = menus(cx, &record, opened_by, cx.picked().first().and_then(|at| usize::read(at)))?;
    Ok(Reply::private(msg!("amend-title")).menus(menus).step().into())
}

/// A menu for each roll that the caller may amend, or if they are many, one to pick a roll from.
fn menus(
    cx: &mut Context,
    record: &Resolution,
    opened_by: Short,
    only: Option<usize>,
) -> Result<Vec<Menu>, Stop> {
    let resolution = Short(record.id.0);
    let mut menus = Vec::new();
    let mut rolls = Vec::new();
    cx.prefetch(record.rolls.iter().map(|roll| roll.target))?;
    for roll in (0..record.rolls.len())
        .filter(|&at| only.is_none_or(|only| only == at) && record.audience != Audience::Gm)
    {
        let available = amendments::available(cx, record, roll)?;
        if available.is_empty() {
            continue;
        }
        let entries = available
            .iter()
            .map(|it| Entry { detail: it.detail(), ..Entry::new(it.name(), it.value()) });
        let mut menu = Amending { resolution, opened_by, roll }.menu(entries);
        let label = resolving::label(cx, record, roll)?;
        if record.rolls.len() > 1 {
            menu.prompt = label.clone();
        }
        menus.push(menu);
        rolls.push(Entry::new(label, roll.write()));
    }
    Ok(if menus.len() > MAX_MENUS {
        vec![PickRoll { resolution, opened_by }.menu(rolls)]
    } else {
        menus
    })
}

pub fn amend(
    cx: &mut Context,
    Amending { resolution, opened_by, roll }: Amending,
) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    let may = roll < resolving.record.rolls.len() && resolving.record.audience != Audience::Gm;
    let available =
        if may { amendments::available(cx, &resolving.record, roll)? } else { Vec::new() };
    let picked = available.iter().find(|it| Some(&it.value()) == cx.picked().first());
    amendments::make(cx, &mut resolving, roll, picked.ok_or_else(|| msg!("amend-already"))?)?;
    let id = resolving.record.id;
    let more = menus(cx, &resolving.record, opened_by, None)?;
    let (message, lines) = if is_plain(&resolving.record) {
        let message = revise_plain(cx, resolving.record)?;
        (message.clone(), message.lines)
    } else {
        let message = Reply { then: None, ..resolving.finish(cx)? };
        let record = cx.store.get(&crate::records::resolution::resolution(cx.scope(), id))?;
        (message, resolving::for_gm(cx, &record)?)
    };
    Ok(Reply::default()
        .lines(lines)
        .menus(more)
        .step()
        .then(message, Some(RequestId(opened_by.0)))
        .into())
}

fn is_plain(record: &Resolution) -> bool {
    record.rolls.first().is_some_and(|roll| roll.kind == RollKind::Plain)
}

/// Rolls what is new, and gives those who took the old damage the new.
fn revise_plain(cx: &mut Context, mut record: Resolution) -> Result<Reply, Stop> {
    let roll = &mut record.rolls[0];
    let formula = formula::stored(&roll.formula)?;
    let rolled = formula
        .roll_keeping(&mut roll.faces, &mut cx.dice)
        .map_err(|error| formula::explain("", &error))?;
    let amended = Line::aside(roll.extras.amended.clone());
    let (hit, healing) = effects::amounts(&formula, &rolled);
    record.payloads[0].shared = Some((hit.clone(), Text::default()));
    record.healing = healing;
    let mut report = Report::new(Delivery::Public, "💥 ");
    // Newest first, since one creature may have taken it twice.
    let mut retracted = Vec::new();
    for taker in std::mem::take(&mut record.takers).into_iter().rev() {
        let mut change = match Change::resume(cx, taker.change, taker.user) {
            Err(Stop::Refusal(_)) => continue,
            change => change?,
        };
        change.retract(cx, 0, &taker.touched)?;
        retracted.push((taker, change));
    }
    for (taker, mut change) in retracted.into_iter().rev() {
        change.part = Some(0);
        for &id in &taker.targets {
            if !characters::exists_since(cx, id, taker.change)? {
                continue;
            }
            let target = cx.target(id)?;
            let notes = match taker.effect {
                Effect::Healing => {
                    damage::heal(cx, &mut change, &target, healing.unwrap_or_default())?
                }
                _ => damage::hurt(cx, &mut change, id, &hit, taker.is_half)?,
            };
            report.add(cx, id, change.before(id), notes)?;
        }
        change.finish(cx)?;
        record.takers.push(Taker { touched: change.touched_ids(), ..taker });
    }
    let reply = show_roll(
        Roller { roll: record.id, author: record.author, name: record.title.clone(), tries: 1 },
        &formula,
        &rolled,
        |_| None,
    );
    let reply = reply.line(amended).lines(record.notes.clone()).lines(report.into_reply().lines);
    let reply = reply.buttons([Amend { resolution: Short(record.id.0) }.button()]);
    record.people.insert(cx.me());
    cx.store.put(&resolution(cx.scope(), record.id), record)?;
    Ok(reply)
}
