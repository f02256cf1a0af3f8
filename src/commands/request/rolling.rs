//! The buttons of any roll that is called for: a request, a save against a spell or a breath, and a
//! concentration save.

use super::choosing;
use crate::framework::{CommandResult, Context, Control, Short, control, refuse};
use crate::i18n::msg;
use crate::ids::{CreatureId, RequestId};
use crate::records::{ChangeKind, NotLoaded, Resolution};
use crate::reply::{Menu, Reply};
use crate::rules::resolver::{Deed, Question, Ready};
use crate::rules::sheet::{Ability, Test};
use crate::table::controls::{Close, Resume, RollConcentration, RollMine, RollRest, ShowResults};
use crate::table::display;
use crate::table::play::checks;
use crate::table::play::resolving::{Resolving, may_force, oversees};
use crate::table::state::access::{self, Reach};
use crate::table::state::scene::Run;

/// A call that is open to all takes no more rollers once it has this many deeds.
const MAX_ROLLERS: usize = 85;

control! {
    pub struct WithBonus("bonus", "menu-bonus", Quiet) {
        resolution: Short,
        roller: CreatureId,
        /// The press on Roll, through which its message can be revised.
        opened_by: Short,
    }
}

/// The rolls that wait, each with who has to make it.
pub fn waiting(run: &Run) -> Vec<(CreatureId, Option<Test>)> {
    let rolls = run.outcome.questions.iter().filter_map(|question| match *question {
        Question::Roll { roller, test } => Some((roller, test)),
        _ => None,
    });
    rolls.collect()
}

pub fn roll_mine(cx: &mut Context, RollMine { resolution }: RollMine) -> CommandResult {
    let resolving = Resolving::load_waiting(cx, resolution)?;
    roll(cx, resolving)
}

pub fn resume(cx: &mut Context, Resume { resolution }: Resume) -> CommandResult {
    let mut resolving = Resolving::load_waiting(cx, resolution)?;
    resolving.is_elsewhere = true;
    let questions = &resolving.record.questions;
    let mut may_answer = false;
    for &question in questions {
        if matches!(question, Question::Roll { roller, .. } if roller.player() == Some(cx.me())) {
            return roll(cx, resolving);
        }
        may_answer |= access::controls(cx, question.creature())?;
    }
    if !may_answer {
        return refuse(msg!("waiting-not-for-you"));
    }
    Ok(resolving.update(cx, &[])?.into())
}

/// Makes the caller's rolls.
fn roll(cx: &mut Context, mut resolving: Resolving) -> CommandResult {
    let resolution = Short(resolving.record.id.0);
    let run = resolving.look(cx)?;
    let me = Some(cx.me());
    let mut own = waiting(&run);
    own.retain(|(roller, _)| roller.player() == me);
    let has_rolled = run.outcome.rolls().any(|(_, roll)| roll.roller.player() == me);
    if own.is_empty() && !has_rolled {
        own.extend(join_call(cx, &mut resolving.record)?);
    }
    let Some(&(first, test)) = own.first() else {
        let cause =
            if has_rolled { msg!("request-already-rolled") } else { msg!("request-not-yours") };
        return refuse(cause);
    };
    let opened_by = Short(cx.request.id.0);
    let mut question = choosing::question(cx, &resolving.record, first)?;
    if question.is_none() {
        question = ask_for_bonus(cx, WithBonus { resolution, roller: first, opened_by }, test)?;
    }
    if let Some(question) = question {
        let is_revisable = !resolving.is_elsewhere;
        resolving.store(cx)?;
        return Ok(Reply { is_revisable, ..question }.into());
    }
    let rollers: Vec<_> = own.into_iter().map(|(roller, _)| roller).collect();
    for &id in &rollers {
        resolving.record.answers.make_ready(Ready::OfSheet(id));
    }
    Ok(resolving.update(cx, &rollers)?.into())
}

/// `None` if the roller's sheet has the bonus.
pub fn ask_for_bonus(
    cx: &mut Context,
    answer: WithBonus,
    test: Option<Test>,
) -> Result<Option<Reply>, NotLoaded> {
    let Some(test) = test else { return Ok(None) };
    if checks::bonus(cx, answer.roller, test)?.is_some() {
        return Ok(None);
    }
    let menu = answer.menu(checks::bonus_entries());
    Ok(Some(Reply::private(msg!("request-your-bonus")).menus([menu])))
}

/// Adds the caller's character to a call that is open to all.
fn join_call(
    cx: &mut Context,
    record: &mut Resolution,
) -> Result<Option<(CreatureId, Option<Test>)>, NotLoaded> {
    let calls = choosing::calls(record);
    if calls.is_empty()
        || !record.is_open
        || record.deeds.len() >= MAX_ROLLERS
        || access::only_runs_the_game(cx)?
    {
        return Ok(None);
    }
    let me = cx.my_character()?.id;
    if record.creatures().contains(&me) {
        return Ok(None);
    }
    let called = choosing::best(cx, me, &calls)?;
    let test = called.test;
    record.deeds.push(Deed::Call(me, called));
    Ok(Some((me, test)))
}

pub fn roll_with_bonus(
    cx: &mut Context,
    WithBonus { resolution, roller, opened_by }: WithBonus,
) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    let bonus = checks::picked_bonus(cx).ok_or_else(|| msg!("outdated-button"))?;
    let mut own = waiting(&resolving.look(cx)?).into_iter();
    let test =
        own.find(|(id, _)| *id == roller && id.player() == Some(cx.me())).and_then(|it| it.1);
    let test = test.ok_or_else(|| msg!("request-already-rolled"))?;
    resolving.record.answers.make_ready(Ready::Picked(roller, test, bonus));
    revise(cx, resolving, opened_by)
}

/// Ends a private question, and brings up to date the message on which Roll was pressed.
pub fn revise(cx: &mut Context, mut resolving: Resolving, opened_by: Short) -> CommandResult {
    let run = resolving.redo(cx)?;
    let message = Reply { then: None, ..resolving.finish(cx, &run, &[])? };
    let step = Reply::default().lines(message.lines.clone()).step();
    Ok(step.then(message, Some(RequestId(opened_by.0))).into())
}

pub fn roll_rest(cx: &mut Context, RollRest { resolution }: RollRest) -> CommandResult {
    let mut resolving = Resolving::load_waiting(cx, resolution)?;
    let waiting = waiting(&resolving.look(cx)?);
    let record = &mut resolving.record;
    let mut rolled = Vec::new();
    if oversees(cx, record)? {
        for &(roller, _) in &waiting {
            if !record.is_change || may_force(cx, record.actor, roller)? {
                record.answers.make_ready(Ready::Anyway(roller));
                rolled.push(roller);
            }
        }
    }
    if rolled.is_empty() && !waiting.is_empty() {
        return refuse(msg!("denied-roll-rest"));
    }
    Ok(resolving.update(cx, &rolled)?.into())
}

pub fn close(cx: &mut Context, Close { resolution }: Close) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    if resolving.record.is_change || resolving.record.author != cx.me() && !access::is_gm(cx)? {
        return refuse(msg!("denied-close"));
    }
    let waiting = waiting(&resolving.look(cx)?);
    for deed in &mut resolving.record.deeds {
        if let Deed::Call(roller, _) = deed
            && waiting.iter().any(|(id, _)| id == roller)
        {
            *roller = CreatureId::NOBODY;
        }
    }
    resolving.record.is_open = false;
    Ok(resolving.update(cx, &[])?.into())
}

pub fn show_results(cx: &mut Context, ShowResults { resolution }: ShowResults) -> CommandResult {
    let resolving = Resolving::load(cx, resolution)?;
    if !oversees(cx, &resolving.record)? {
        return refuse(msg!("denied-results"));
    }
    let run = resolving.look(cx)?;
    Ok(Reply::default().lines(resolving.for_caller(cx, &run)?).into())
}

/// Rolls the saves that are due. One who has no sheet is asked for their bonus first.
pub fn concentration(cx: &mut Context, pressed: RollConcentration) -> CommandResult {
    let creature = pressed.creature;
    let test = Test::Save(Ability::Con);
    let target = cx.target(creature)?;
    access::authorize(cx, &[target], Reach::Themselves)?;
    let mut due: Vec<_> = cx.creature(creature)?.saves_due.iter().map(|(by, _)| *by).collect();
    // A button that names no change is for all the saves that are due.
    due.retain(|by| pressed.change.0 == 0 || pressed.change.0 == by.0);
    due.dedup();
    if due.is_empty() {
        return refuse(msg!("concentration-none-due"));
    }
    let Some(bonus) = checks::bonus(cx, creature, test)?.or_else(|| checks::picked_bonus(cx))
    else {
        let menu = pressed.menu(checks::bonus_entries());
        let menu = Menu { prompt: msg!("menu-bonus").into(), ..menu };
        let question = Reply::private(test.name()).line(msg!("request-your-bonus"));
        return Ok(question.menus([menu]).into());
    };
    let title = display::title(ChangeKind::Concentration);
    let mut resolving = Resolving::new(cx, Some(ChangeKind::Concentration), title);
    let deeds = due.into_iter().map(|called_by| Deed::Concentration { creature, called_by });
    resolving.record.deeds = deeds.collect();
    resolving.record.answers.make_ready(Ready::Picked(creature, test, bonus));
    Ok(resolving.post(cx)?.into())
}
