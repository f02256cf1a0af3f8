//! Using something in answer to a roll, by its button or by its name.

use crate::framework::{CommandResult, Context, Short, Stop, refuse};
use crate::i18n::msg;
use crate::ids::{CreatureId, RequestId};
use crate::records::resolution::Audience;
use crate::records::{self, Redo};
use crate::reply::Reply;
use crate::rules::answering::ac_bonus;
use crate::table::controls::Answer;
use crate::table::play::actions;
use crate::table::play::amendments::{self, MAX_SEARCHED};
use crate::table::play::answers::{Answerable, Choice};
use crate::table::play::resolving::Resolving;

pub fn press(cx: &mut Context, Answer { resolution, roll, value }: Answer) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    let run = resolving.look(cx)?;
    let found = run.outcome.rolls().find(|(_, it)| it.answer == roll);
    let Some((event, roll)) = found else { return refuse(msg!("amend-already")) };
    if resolving.record.audience == Audience::Gm {
        return refuse(msg!("amend-already"));
    }
    let choices = amendments::available(cx, &resolving.record, &run, event, roll)?;
    let choice = choices.into_iter().find(|it| it.value == value && it.as_use().is_some());
    let choice = choice.ok_or_else(|| msg!("denied-answer"))?;
    let run = amendments::apply(cx, &mut resolving, &run, roll, choice)?;
    Ok(resolving.revise(cx, &run, &[event.creature])?.into())
}

/// Uses it on the latest roll that it fits, and what raises AC first on a hit that it turns. `None`
/// if it fits none.
pub fn latest(
    cx: &mut Context,
    actor: CreatureId,
    name: &str,
    choice: Option<&str>,
    is_forced: bool,
) -> Result<Option<Reply>, Stop> {
    let is_it = |it: &Choice| {
        it.as_use()
            .is_some_and(|used| used.activity.name == name && used.choice.as_deref() == choice)
    };
    let recent = recent(cx, actor)?;
    let to_turn = recent.iter().map(|id| (id, true));
    for (id, must_turn) in to_turn.chain(recent.iter().map(|id| (id, false))) {
        let mut resolving = match Resolving::load(cx, Short(id.0)) {
            Err(Stop::Refusal(_)) => continue,
            loaded => loaded?,
        };
        if resolving.record.audience == Audience::Gm
            || must_turn && !amendments::is_open_to(cx, &resolving.record, actor)?
        {
            continue;
        }
        let run = match resolving.look(cx) {
            Err(Stop::Refusal(_)) if must_turn => continue,
            run => run?,
        };
        let rolls: Vec<_> = run.outcome.rolls().collect();
        for (event, roll) in rolls.into_iter().rev() {
            let answerable = Answerable { record: &resolving.record, run: &run, event, roll };
            let Some(found) = answerable.open_to(cx, actor)?.into_iter().find(is_it) else {
                continue;
            };
            let raises_ac = found.as_use().is_some_and(|used| ac_bonus(&used.activity).is_some());
            if must_turn && raises_ac && !answerable.is_useful(&cx.participant(actor)?, &found) {
                continue;
            }
            if let Some(reason) = amendments::inability(cx, &run, &found)?
                && !is_forced
            {
                return Err(actions::anyway(cx, reason)?.into());
            }
            let run = amendments::apply(cx, &mut resolving, &run, roll, found)?;
            return Ok(Some(resolving.finish(cx, &run, &[event.creature, actor])?));
        }
    }
    Ok(None)
}

/// Those that it had a part in, or whoever has the turn, or a character in its fight, and the
/// caller's last check, from the newest.
fn recent(cx: &mut Context, actor: CreatureId) -> Result<Vec<RequestId>, Stop> {
    let mut acting = Vec::new();
    if let Some(fight) = cx.fight()? {
        acting.extend(fight.acting_creatures().unwrap_or_default());
        acting.extend(fight.creatures().filter(|id| !id.is_monster()));
    }
    cx.prefetch(acting.iter().copied())?;
    let stack = records::undo_stack(cx.scope(), cx.me());
    let mut all = Vec::from_iter(cx.store.read(&stack, |it| it.last_call)?);
    for id in acting.into_iter().chain([actor]) {
        let history = cx.whole_record(id)?.history;
        let resolved = history.iter().filter(|it| !it.undone && it.redo == Some(Redo::Resolution));
        all.extend(resolved.map(|it| it.change));
    }
    all.sort_by_key(|&id| std::cmp::Reverse(id));
    all.dedup();
    all.truncate(MAX_SEARCHED);
    Ok(all)
}
