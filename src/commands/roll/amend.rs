//! Amend: a private menu of corrections, after which the message is revised in place.
//!
//! A plain roll is not stored, so its button holds its formula and faces until it is first amended.

use super::plain;
use crate::dice::{Faces, Formula};
use crate::framework::{
    CommandResult, Context, Control, Field, HOUR, Short, Stop, TextRef, control, refuse,
};
use crate::i18n::{Locale, Text, msg};
use crate::ids::{RequestId, UserId};
use crate::records::Resolution;
use crate::records::resolution::{Audience, PlainRoll, resolution};
use crate::reply::{Button, Entry, Line, Menu, Reply};
use crate::rules::resolver::Advantages;
use crate::rules::sheet::Test;
use crate::table::controls::Amend;
use crate::table::input::formula;
use crate::table::offers::MAX_MENUS;
use crate::table::play::amendments::{self, Choice};
use crate::table::play::resolving::Resolving;
use crate::table::state::access;
use crate::table::state::scene::Run;
use crate::table::view::{resolution as view, rolling};

const MINUTE: i64 = 60_000_000;
/// With more, the faces would not fit in a button.
const MAX_FACES: usize = 36;

control! {
    pub struct AmendRoll("fix", "button-amend", Quiet) {
        roll: Short,
        author: Short,
        /// When it was rolled, in minutes since 1970.
        minute: Short,
        faces: String,
        formula: TextRef,
    }
    /// As [`AmendRoll`], with the English name of the check or the save.
    pub struct AmendTest("fixtest", "button-amend", Quiet) {
        roll: Short,
        author: Short,
        minute: Short,
        faces: String,
        test: String,
        formula: TextRef,
    }
    /// Picks an amendment to one roll. `opened_by` is the press on Amend.
    pub struct Amending("amending", "menu-amend", Quiet) { resolution: Short, opened_by: Short, roll: usize }
    /// Makes an amendment that was refused because the rules forbid its creature to react.
    pub struct AmendAnyway("react", "button-do-anyway", Quiet) { resolution: Short, opened_by: Short, roll: usize, value: String }
    pub struct PickRoll("which", "menu-rolls", Quiet) { resolution: Short, opened_by: Short }
}

/// Whether it is a single roll with dice, or an attack with its damage, and not another game's
/// roll.
pub fn is_amendable(formula: &Formula) -> bool {
    let parts = formula.parts();
    let is_plain =
        parts.iter().all(|part| part.repeat() == 1 && !part.is_preset()) && parts[0].has_dice();
    is_plain && (1..parts.len()).all(|at| formula.attack_of(at) == Some(0))
}

pub fn button(cx: &Context, faces: &Faces, test: Option<Test>, formula: TextRef) -> Option<Button> {
    let roll = Short(cx.request.id.0);
    let author = Short(cx.me().0);
    let minute = Short((cx.now / MINUTE).unsigned_abs());
    let faces = faces.to_string();
    if faces.len() > MAX_FACES {
        return None;
    }
    Some(match test.map(|test| test.name().plain(Locale::ENGLISH)) {
        Some(test) => AmendTest { roll, author, minute, faces, test, formula }.button(),
        None => AmendRoll { roll, author, minute, faces, formula }.button(),
    })
}

pub fn open_roll(cx: &mut Context, pressed: AmendRoll) -> CommandResult {
    open_plain(cx, pressed, None)
}

pub fn open_test(cx: &mut Context, pressed: AmendTest) -> CommandResult {
    let AmendTest { roll, author, minute, faces, test, formula } = pressed;
    let (test, _) = Test::read(&test).map_err(|_| msg!("outdated-button"))?;
    open_plain(cx, AmendRoll { roll, author, minute, faces, formula }, Some(test))
}

fn open_plain(cx: &mut Context, pressed: AmendRoll, test: Option<Test>) -> CommandResult {
    let id = RequestId(pressed.roll.0);
    let author = UserId(pressed.author.0);
    let began = i64::try_from(pressed.minute.0).unwrap_or_default().saturating_mul(MINUTE);
    let key = resolution(cx.scope(), id);
    let roller = cx.played_by(author)?;
    if author != cx.me() && !access::is_gm_of(cx, roller)? {
        return refuse(msg!("denied-amend"));
    }
    if cx.now.saturating_sub(began) > HOUR {
        return refuse(msg!("resolution-gone"));
    }
    let stored = cx.store.get(&key)?;
    if stored.plain.is_none() {
        let formula = formula::stored(&pressed.formula.text(cx)?)?;
        let mut plain = PlainRoll {
            roller,
            formula: formula.to_string(),
            faces: pressed.faces.parse().map_err(|_| msg!("outdated-button"))?,
            advantages: Advantages::of(&formula),
            gives: None,
        };
        let original = formula.roll_keeping(&mut plain.faces, &mut cx.dice)?;
        let original = rolling::describe_replaced(&formula, &original);
        let title = Text::join([cx.label(roller)?, test.map(Test::name).into()], " · ");
        let record = Resolution {
            id,
            author,
            began,
            title,
            notes: vec![Line::aside(msg!("amend-was", result = original))],
            audience: if formula.is_secret() { Audience::Author } else { Audience::Table },
            plain: Some(plain),
            ..stored
        };
        cx.store.put(&key, record)?;
    }
    open(cx, Amend { resolution: pressed.roll })
}

pub fn open(cx: &mut Context, Amend { resolution }: Amend) -> CommandResult {
    let resolving = Resolving::load(cx, resolution)?;
    let run = resolving.look(cx)?;
    let menus = menus(cx, &resolving.record, &run, Short(cx.request.id.0), None)?;
    if menus.is_empty() {
        if resolving.record.author != cx.me() || run.outcome.rolls().next().is_none() {
            return refuse(msg!("denied-amend"));
        }
        if run.outcome.rolls().all(|(_, roll)| roll.roller.is_monster()) {
            return refuse(msg!("denied-amend-monster"));
        }
        return refuse(msg!("denied-amend-others"));
    }
    let lines = match resolving.record.plain {
        Some(_) => vec![msg!("amend-title").into()],
        None => resolving.for_caller(cx, &run)?,
    };
    Ok(Reply { is_revisable: true, ..Reply::default().lines(lines).menus(menus) }.into())
}

pub fn pick_roll(cx: &mut Context, PickRoll { resolution, opened_by }: PickRoll) -> CommandResult {
    let resolving = Resolving::load(cx, resolution)?;
    let run = resolving.look(cx)?;
    let picked = cx.picked().first().and_then(|at| usize::read(at));
    let menus = menus(cx, &resolving.record, &run, opened_by, picked)?;
    Ok(Reply::private(msg!("amend-title")).menus(menus).step().into())
}

/// A menu for each roll that the caller may amend, or if they are many, menus to pick a roll from.
fn menus(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
    opened_by: Short,
    only: Option<usize>,
) -> Result<Vec<Menu>, Stop> {
    let resolution = Short(record.id.0);
    let menu = |roll, choices: Vec<Choice>| {
        let entries = choices
            .into_iter()
            .map(|it| Entry { detail: it.detail, ..Entry::new(it.name, it.value) });
        Amending { resolution, opened_by, roll }.menu(entries)
    };
    if let Some(plain) = &record.plain {
        let choices = amendments::available_to_plain(cx, record, plain)?;
        return Ok(if choices.is_empty() { Vec::new() } else { vec![menu(0, choices)] });
    }
    let mut menus = Vec::new();
    let mut rolls = Vec::new();
    let are_several = run.outcome.rolls().nth(1).is_some();
    for (number, (event, roll)) in (1..).zip(run.outcome.rolls()) {
        if record.audience == Audience::Gm || only.is_some_and(|only| only != roll.answer) {
            continue;
        }
        let choices = amendments::available(cx, record, run, event, roll)?;
        if choices.is_empty() {
            continue;
        }
        let label = view::label(cx, record, event, number)?;
        let mut menu = menu(roll.answer, choices);
        if are_several {
            menu.prompt = label.clone();
        }
        menus.push(menu);
        rolls.push(Entry::new(label, roll.answer.write()));
    }
    if menus.len() > MAX_MENUS {
        return Ok(vec![PickRoll { resolution, opened_by }.menu(rolls)]);
    }
    Ok(menus)
}

pub fn amend(
    cx: &mut Context,
    Amending { resolution, opened_by, roll }: Amending,
) -> CommandResult {
    let value = cx.picked().first().cloned().unwrap_or_default();
    make(cx, &AmendAnyway { resolution, opened_by, roll, value }, Rules::Enforced)
}

pub fn amend_anyway(cx: &mut Context, pressed: AmendAnyway) -> CommandResult {
    make(cx, &pressed, Rules::Waived)
}

/// Whether a creature is kept from reacting when the rules forbid it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rules {
    Enforced,
    Waived,
}

fn make(cx: &mut Context, asked: &AmendAnyway, rules: Rules) -> CommandResult {
    let mut resolving = Resolving::load(cx, asked.resolution)?;
    let run = resolving.look(cx)?;
    if let Some(plain) = &resolving.record.plain {
        let choice = asked.pick(amendments::available_to_plain(cx, &resolving.record, plain)?)?;
        amendments::make_to_plain(cx, &mut resolving.record, &choice)?;
        let menus = menus(cx, &resolving.record, &run, asked.opened_by, None)?;
        let message = plain::revise(cx, resolving.record)?;
        return Ok(asked.reply(message.lines.clone(), menus, message).into());
    }
    let found = run.outcome.rolls().find(|(_, roll)| roll.answer == asked.roll);
    let Some((event, roll)) = found else { return refuse(msg!("amend-already")) };
    if resolving.record.audience == Audience::Gm {
        return refuse(msg!("amend-already"));
    }
    let choice = asked.pick(amendments::available(cx, &resolving.record, &run, event, roll)?)?;
    if let Some(reason) = amendments::inability(cx, &run, &choice)?
        && rules == Rules::Enforced
    {
        return Err(Reply::private(reason).buttons([asked.button()]).into());
    }
    let run = amendments::apply(cx, &mut resolving, &run, roll, choice)?;
    let menus = menus(cx, &resolving.record, &run, asked.opened_by, None)?;
    let lines = resolving.for_caller(cx, &run)?;
    let message = Reply { then: None, ..resolving.finish(cx, &run, &[])? };
    Ok(asked.reply(lines, menus, message).into())
}

impl AmendAnyway {
    fn pick(&self, available: Vec<Choice>) -> Result<Choice, Stop> {
        let found = available.into_iter().find(|it| it.value == self.value);
        Ok(found.ok_or_else(|| msg!("amend-already"))?)
    }

    /// Brings the private menus up to date, and revises the roll's own message.
    fn reply(&self, lines: Vec<Line>, menus: Vec<Menu>, message: Reply) -> Reply {
        let step = Reply::default().lines(lines).menus(menus).step();
        step.then(message, Some(RequestId(self.opened_by.0)))
    }
}
