//! A call for one of several tests, of which each player picks one.

use super::rolling::{WithBonus, ask_for_bonus, revise, waiting};
use crate::framework::{CommandResult, Context, Control, Short, Stop, control, refuse};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::resolution::Audience;
use crate::records::{NotLoaded, Resolution};
use crate::reply::Reply;
use crate::rules::resolver::{Called, Deed, Ready};
use crate::rules::sheet::Test;
use crate::table::play::resolving::Resolving;

control! {
    pub struct Choose("either", "button-roll", Good) {
        resolution: Short,
        roller: CreatureId,
        /// The press on Roll, through which its message can be revised.
        opened_by: Short,
        /// Its place among the calls.
        choice: usize,
    }
}

/// The different rolls that a record calls for, as they were typed.
pub fn calls(record: &Resolution) -> Vec<Called> {
    let mut calls = Vec::new();
    for deed in &record.deeds {
        if let Deed::Call(_, called) = deed
            && !calls.contains(called)
        {
            calls.push(called.clone());
        }
    }
    calls
}

/// The first of the calls that the roller is most likely to pass. It is used for a monster, and for
/// a player whom the GM rolls for.
pub fn best(cx: &mut Context, roller: CreatureId, calls: &[Called]) -> Result<Called, NotLoaded> {
    if let [only] = calls {
        return Ok(only.clone());
    }
    let profile = cx.profile(roller)?;
    let margin = |called: &&Called| {
        let bonus = called.test.map(|test| profile.bonus(test));
        i64::from(bonus.unwrap_or_default()) - dc(called).unwrap_or_default()
    };
    Ok(calls.iter().rev().max_by_key(margin).cloned().unwrap_or_default())
}

fn dc(called: &Called) -> Option<i64> {
    called.formula(0).ok()?.parts().first()?.dc()
}

/// A button for each test, with the roller's bonus. `None` if there is nothing to choose.
pub fn question(
    cx: &mut Context,
    record: &Resolution,
    roller: CreatureId,
) -> Result<Option<Reply>, Stop> {
    let calls = calls(record);
    if calls.len() < 2 {
        return Ok(None);
    }
    let resolution = Short(record.id.0);
    let opened_by = Short(cx.request.id.0);
    let profile = cx.profile(roller)?;
    let mut buttons = Vec::new();
    for (choice, called) in calls.iter().enumerate() {
        let bonus = called.test.and_then(|test| profile.known_bonus(test));
        let mut label = Text::from(called.test.map(Test::name));
        label.push_after(" ", bonus.map(|bonus| format!("{bonus:+}")));
        if record.audience != Audience::Gm {
            label.push_after(" · ", dc(called).map(|dc| msg!("resolution-dc", dc = dc)));
        }
        buttons.push(Choose { resolution, roller, opened_by, choice }.button().labelled(label));
    }
    Ok(Some(Reply::private(msg!("request-which")).buttons(buttons)))
}

pub fn choose(cx: &mut Context, pressed: Choose) -> CommandResult {
    let Choose { resolution, roller, opened_by, choice } = pressed;
    let mut resolving = Resolving::load(cx, resolution)?;
    let is_waiting = waiting(&resolving.look(cx)?).iter().any(|(id, _)| *id == roller);
    if !is_waiting || roller.player() != Some(cx.me()) {
        return refuse(msg!("request-already-rolled"));
    }
    let chosen = calls(&resolving.record).into_iter().nth(choice);
    let chosen = chosen.ok_or_else(|| msg!("outdated-button"))?;
    for deed in &mut resolving.record.deeds {
        if let Deed::Call(id, called) = deed
            && *id == roller
        {
            called.clone_from(&chosen);
        }
    }
    let with_bonus = WithBonus { resolution, roller, opened_by };
    if let Some(question) = ask_for_bonus(cx, with_bonus, chosen.test)? {
        resolving.store(cx)?;
        return Ok(question.step().into());
    }
    resolving.record.answers.make_ready(Ready::OfSheet(roller));
    revise(cx, resolving, opened_by)
}
