//! Using something in answer to a roll, by its button or by its name.

use super::plan::Plan;
use crate::framework::{Args, CommandResult, Context, Stop, refuse};
use crate::i18n::msg;
use crate::ids::{CreatureId, RequestId};
use crate::records::resolution::Audience;
use crate::records::{self, Redo};
use crate::reply::Reply;
use crate::rules::answering::ac_bonus;
use crate::rules::caster::Caster;
use crate::rules::model::Step;
use crate::rules::resolver::Usable;
use crate::table::controls::Answer;
use crate::table::display;
use crate::table::play::actions::{self, ANYWAY};
use crate::table::play::amendments::{self, MAX_SEARCHED};
use crate::table::play::answers::{Answerable, Choice};
use crate::table::play::resolving::Resolving;
use crate::table::state::scene::Run;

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

/// Which rolls a typed reaction may answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    /// Those since the actor's last turn, and for a bonus to AC only the hits that it turns.
    Useful,
    Any,
}

/// Uses a reaction on the latest roll where it is useful, or else on the latest that it fits. `None`
/// if it fits none.
pub fn latest(
    cx: &mut Context,
    args: &Args,
    actor: CreatureId,
    name: &str,
    choice: Option<&str>,
) -> Result<Option<Reply>, Stop> {
    let is_named = |it: &Choice| {
        it.as_use()
            .is_some_and(|used| used.activity.name == name && used.choice.as_deref() == choice)
    };
    let recent = recent(cx, actor)?;
    for search in [Search::Useful, Search::Any] {
        for &id in &recent {
            let Some((mut resolving, run)) = open(cx, id, actor, search)? else { continue };
            let rolls: Vec<_> = run.outcome.rolls().collect();
            for (event, roll) in rolls.into_iter().rev() {
                let answerable = Answerable { record: &resolving.record, run: &run, event, roll };
                let Some(found) = answerable.open_to(cx, actor)?.into_iter().find(is_named) else {
                    continue;
                };
                let raises_ac = found.as_use().is_some_and(|it| ac_bonus(&it.activity).is_some());
                if search == Search::Useful
                    && raises_ac
                    && !answerable.is_useful(&cx.participant(actor)?, &found)
                {
                    continue;
                }
                if let Some(reason) = amendments::inability(cx, &run, &found)?
                    && !args.flag(&ANYWAY)
                {
                    return Err(actions::anyway(cx, reason)?.into());
                }
                let run = amendments::apply(cx, &mut resolving, &run, roll, found)?;
                return Ok(Some(resolving.finish(cx, &run, &[event.creature, actor])?));
            }
        }
    }
    Ok(None)
}

/// A resolution with its rolls. `None` if this search passes over it.
fn open(
    cx: &mut Context,
    id: RequestId,
    actor: CreatureId,
    search: Search,
) -> Result<Option<(Resolving, Run)>, Stop> {
    let Some(resolving) = Resolving::find(cx, id)? else { return Ok(None) };
    if resolving.record.audience == Audience::Gm {
        return Ok(None);
    }
    if search == Search::Useful && !amendments::is_open_to(cx, &resolving.record, actor)? {
        return Ok(None);
    }
    match resolving.look(cx) {
        Err(Stop::Refusal(_)) if search == Search::Useful => Ok(None),
        run => Ok(Some((resolving, run?))),
    }
}

/// The resolutions that a typed reaction may be meant for, from the newest: the caller's last
/// check, and those in the histories of the actor, of whoever has the turn and of the fight's
/// characters.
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

/// Uses a planned reaction on the roll that it fits. `None` if no roll fits, and it can also be used
/// on a target by itself.
pub fn with_plan(
    cx: &mut Context,
    args: &Args,
    actor: CreatureId,
    plan: &Plan,
    who: Option<&str>,
) -> Result<Option<Reply>, Stop> {
    let Usable { activity, choice, .. } = &plan.named;
    let reply = latest(cx, args, actor, &activity.name, choice.as_deref())?;
    let stands_alone = activity.all_steps().iter().all(|step| !matches!(step, Step::This(_)));
    if reply.is_some() || who.is_some() && stands_alone {
        return Ok(reply);
    }
    let cause = match Caster::of(cx, actor)?.afford(&[activity]) {
        Ok(_) => msg!("act-no-roll"),
        Err(_) => msg!("attack-spent"),
    };
    refuse(cause.with("name", display::action(&activity.name)))
}
