//! The buttons by which the table decides what the bot cannot: a hit, a consent, or a guess.

use crate::framework::{CommandResult, Context, refuse};
use crate::i18n::msg;
use crate::rules::resolver::Question;
use crate::table::controls::{Accept, Correct, Judge};
use crate::table::play::resolving::Resolving;
use crate::table::state::access;

pub fn judge(cx: &mut Context, Judge { resolution, roll, is_hit }: Judge) -> CommandResult {
    let mut resolving = Resolving::load_waiting(cx, resolution)?;
    let run = resolving.look(cx)?;
    let target = run.outcome.questions.iter().find_map(|question| match *question {
        Question::Verdict { target, answer } if answer == roll => Some(target),
        _ => None,
    });
    if let Some(target) = target {
        if !access::runs_here(cx)? && !access::controls(cx, target)? {
            return refuse(msg!("denied-verdict"));
        }
        resolving.record.answers = run.answers;
        resolving.record.answers.rolls[roll].verdict = Some(is_hit);
    }
    Ok(resolving.update(cx, target.as_slice())?.into())
}

pub fn accept(cx: &mut Context, Accept { resolution }: Accept) -> CommandResult {
    let mut resolving = Resolving::load_waiting(cx, resolution)?;
    let unwilling = &mut resolving.record.answers.unwilling;
    let mut accepted = Vec::new();
    for &target in unwilling.iter() {
        if access::controls(cx, target)? {
            accepted.push(target);
        }
    }
    if accepted.is_empty() && !unwilling.is_empty() {
        return refuse(msg!("denied-accept"));
    }
    unwilling.retain(|target| !accepted.contains(target));
    Ok(resolving.update(cx, &accepted)?.into())
}

pub fn correct(cx: &mut Context, Correct { resolution, guess, is_true }: Correct) -> CommandResult {
    let mut resolving = Resolving::load(cx, resolution)?;
    let is_author = resolving.record.author == cx.me();
    let guess =
        resolving.record.answers.guesses.get_mut(guess).ok_or_else(|| msg!("outdated-button"))?;
    let may_correct = is_author
        || access::runs_here(cx)?
        || access::controls(cx, guess.creature)?
        || access::controls(cx, guess.other)?;
    if !may_correct {
        return refuse(msg!("denied-correct"));
    }
    guess.is_true = is_true;
    Ok(resolving.update(cx, &[])?.into())
}
