//! Spells that are cast in answer to a hit, or to another spell.

use super::casting::Casting;
use crate::framework::{CommandResult, Context, Short, Stop, refuse};
use crate::i18n::{Text, msg};
use crate::ids::{CreatureId, RequestId};
use crate::records::{self, ChangeKind, Redo};
use crate::reply::{Line, Reply};
use crate::rules::action::Timing;
use crate::rules::answering::{ac_bonus, aim_at_casting};
use crate::rules::caster::Caster;
use crate::rules::model::Occasion;
use crate::rules::resolver::{Answered, Deed, Roll, RollKind, Use, is_answer_to};
use crate::table::controls::AnswerSpell;
use crate::table::display;
use crate::table::play::amendments::{self, Choice, MAX_SEARCHED};
use crate::table::play::resolving::Resolving;
use crate::table::play::{actions, interrupts};
use crate::table::state::access;
use crate::table::state::scene::Run;
use crate::table::view::card;

/// Casts the spell in answer to the latest hit or spell, if it is an answer to that. `None` if it is
/// to be cast by itself.
pub fn to_latest(
    cx: &mut Context,
    casting: &Casting,
    aimed_at: &[CreatureId],
) -> Result<Option<Reply>, Stop> {
    let spell = &casting.used.activity;
    if spell.answers == Some(Occasion::Hitting) {
        return after_own_hit(cx, casting).map(Some);
    }
    if spell.timing == Timing::Reaction
        && let Some(reply) = to_last_spell(cx, casting, aimed_at)?
    {
        return Ok(Some(reply));
    }
    to_last_hit(cx, casting)
}

/// Casts a smite on the last hit of the caller's last attack.
fn after_own_hit(cx: &mut Context, casting: &Casting) -> Result<Reply, Stop> {
    let no_hit = || msg!("spell-needs-hit", name = display::action(&casting.named.name));
    let steps = cx.store.get(&records::undo_stack(cx.scope(), cx.me()))?.changes;
    let last = steps.back().filter(|step| step.kind == ChangeKind::Attack).ok_or_else(no_hit)?;
    let mut resolving = Resolving::load(cx, Short(last.id.0))?;
    let run = resolving.look(cx)?;
    let rolls: Vec<_> = run.outcome.rolls().collect();
    let spell = &casting.used.activity;
    let mut refusal = Reply::private(no_hit());
    for (event, roll) in rolls.into_iter().rev() {
        let is_hit = roll.kind == RollKind::Attack && roll.success == Some(true);
        let choice = Choice::reaction(casting.used.clone(), event.creature, Some(casting.level));
        if is_hit
            && roll.roller == casting.caster.id
            && !choice.is_used(&resolving.record, roll.answer)
        {
            let used = resolving.record.deeds.get(event.deed).and_then(Deed::as_use);
            let answered = Answered { roll, used, answers: &run.answers };
            if !is_answer_to(&run.scene, roll.roller, event.creature, spell, &answered) {
                let cause = msg!("spell-not-this-hit", name = display::action(&spell.name));
                refusal = Reply::private(cause).lines(card::needs_of(spell).map(Line::aside));
                continue;
            }
            amendments::make(cx, &mut resolving, &run, roll, choice)?;
            let run = resolving.redo(cx)?;
            return resolving.finish(cx, &run, &[event.creature]);
        }
    }
    Err(refusal.into())
}

/// Casts a spell such as Shield on the latest hit on its caster that it turns into a miss, or else
/// on the last attack of this turn, if that hit. Among the hits of one attack it takes the first
/// that it turns, since it then counts for the rest too.
fn to_last_hit(cx: &mut Context, casting: &Casting) -> Result<Option<Reply>, Stop> {
    let spell = &casting.used.activity;
    if spell.answers != Some(Occasion::Hit) || !spell.is_on_self() {
        return Ok(None);
    }
    let mut history = cx.whole_record(casting.caster.id)?.history;
    history.retain(|it| !it.undone && !it.is_quiet);
    let recent = history.iter().rev().take(MAX_SEARCHED).map(|it| (it, Wanted::Turned));
    let last = history.back().map(|it| (it, Wanted::OfThisTurn));
    for (entry, wanted) in recent.chain(last) {
        if entry.redo == Some(Redo::Resolution)
            && let Some(reply) = to_hit(cx, casting, entry.change, wanted)?
        {
            return Ok(Some(reply));
        }
    }
    Ok(None)
}

/// Which hit a spell such as Shield is to answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    /// One that it turns into a miss.
    Turned,
    /// Any hit of the present turn.
    OfThisTurn,
}

fn to_hit(
    cx: &mut Context,
    casting: &Casting,
    change: RequestId,
    wanted: Wanted,
) -> Result<Option<Reply>, Stop> {
    let by = casting.caster.id;
    let Some(mut resolving) = Resolving::find(cx, change)? else { return Ok(None) };
    let record = &resolving.record;
    let is_too_old = match wanted {
        Wanted::Turned => !amendments::is_open_to(cx, record, by)?,
        Wanted::OfThisTurn => record.turn_began != cx.turn_began(record.id)?,
    };
    if is_too_old {
        return Ok(None);
    }
    let run = match resolving.look(cx) {
        Err(Stop::Refusal(_)) if wanted == Wanted::Turned => return Ok(None),
        run => run?,
    };
    let hits = run.outcome.rolls().filter(|(event, roll)| {
        event.creature == by && roll.kind == RollKind::Attack && roll.success == Some(true)
    });
    let bonus = ac_bonus(&casting.used.activity).unwrap_or_default();
    let stands =
        |roll: &Roll| roll.is_sure_hit() || roll.ac.is_none_or(|ac| roll.total >= ac + bonus);
    let Some((_, roll)) = hits.min_by_key(|(_, roll)| stands(roll)) else { return Ok(None) };
    let choice = Choice::reaction(casting.used.clone(), roll.roller, Some(casting.level));
    if choice.is_used(record, roll.answer) || wanted == Wanted::Turned && stands(roll) {
        return Ok(None);
    }
    let run = amendments::apply(cx, &mut resolving, &run, roll, choice)?;
    Ok(Some(resolving.finish(cx, &run, &[by])?))
}

pub fn press(
    cx: &mut Context,
    AnswerSpell { resolution, by, spell }: AnswerSpell,
) -> CommandResult {
    if !access::controls(cx, by)? {
        return refuse(msg!("denied-answer"));
    }
    let mut resolving = Resolving::load(cx, resolution)?;
    let run = resolving.look(cx)?;
    let open = interrupts::open_to(cx, &resolving.record, &run, by)?;
    let answer = open.into_iter().find(|it| it.activity.name == spell);
    let answer =
        answer.ok_or_else(|| msg!("spell-cannot-answer", name = display::action(&spell)))?;
    add_answer(cx, &mut resolving, by, answer)?;
    Ok(resolving.update(cx, &[by])?.into())
}

/// Casts it in answer to the last spell of this turn, if it is an answer to that. `aimed_at` are
/// those whom the command named.
pub fn to_last_spell(
    cx: &mut Context,
    casting: &Casting,
    aimed_at: &[CreatureId],
) -> Result<Option<Reply>, Stop> {
    let by = casting.caster.id;
    let Some(page) = &casting.named.spell else { return Ok(None) };
    let Some((mut resolving, run)) = last_spell(cx, by, aimed_at)? else { return Ok(None) };
    let record = &resolving.record;
    let cast = interrupts::casting(record, &run);
    let Some(target) = cast.and_then(|cast| aim_at_casting(page.activity(), by, cast)) else {
        return Ok(None);
    };
    let has_answered = record.answers.counters.iter().any(|it| it.actor == Some(by));
    let is_meant = aimed_at.is_empty() || aimed_at.contains(&target);
    if has_answered || !is_meant || record.turn_began != cx.turn_began(record.id)? {
        return Ok(None);
    }
    add_answer(cx, &mut resolving, by, Use { targets: vec![target], ..casting.used.clone() })?;
    let run = resolving.redo(cx)?;
    Ok(Some(resolving.finish(cx, &run, &[by])?))
}

/// The caster as it was before the last spell, if `typed` answers that spell. That spell may since
/// have changed its form, or left it unable to cast.
pub fn caster_before_last_spell(
    cx: &mut Context,
    caster: &Caster,
    typed: &str,
) -> Result<Option<Caster>, Stop> {
    let Some(page) = caster.spellbook.spell(typed) else { return Ok(None) };
    if page.activity().answers != Some(Occasion::SpellCast) || caster.creature.conditions.is_empty()
    {
        return Ok(None);
    }
    let Some((resolving, run)) = last_spell(cx, caster.id, &[])? else { return Ok(None) };
    let open = interrupts::open_to(cx, &resolving.record, &run, caster.id)?;
    if open.iter().all(|it| it.activity.name != page.name()) {
        return Ok(None);
    }
    let answerer = cx.answerer(&run, caster.id)?;
    Ok(Some(Caster::answering(cx, &answerer)?))
}

/// The last spell that was cast by or on anyone who can be seen here, with its rolls.
fn last_spell(
    cx: &mut Context,
    by: CreatureId,
    aimed_at: &[CreatureId],
) -> Result<Option<(Resolving, Run)>, Stop> {
    let mut present = actions::present(cx)?;
    present.push(by);
    present.extend(aimed_at);
    let mut spells = Vec::new();
    for id in present {
        let history = cx.record(id)?.history;
        let cast = history.iter().filter(|it| it.kind == ChangeKind::Spell && !it.undone);
        spells.extend(cast.map(|it| it.change));
    }
    let Some(last) = spells.into_iter().max() else { return Ok(None) };
    let Some(resolving) = Resolving::find(cx, last)? else { return Ok(None) };
    let run = resolving.look(cx)?;
    Ok(Some((resolving, run)))
}

fn add_answer(
    cx: &mut Context,
    resolving: &mut Resolving,
    by: CreatureId,
    answer: Use,
) -> Result<(), Stop> {
    actions::reveal(cx, by)?;
    let what = display::action(&answer.activity.name);
    let line = Text::from("⚡ ").then(cx.label(by)?).then(" · ").then(what);
    resolving.record.notes.push(line.into());
    amendments::note_reaction(cx, &resolving.record, answer.activity.name.clone(), None)?;
    resolving.record.answers.counters.push(answer);
    Ok(())
}
