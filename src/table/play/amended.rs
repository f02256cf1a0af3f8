//! Noting an amendment among a resolution's answers.

use super::answers::Choice;
use crate::i18n::{Style, Text, msg};
use crate::records::Resolution;
use crate::records::resolution::{Amended, Ordered};
use crate::rules::answering;
use crate::rules::model::{Occasion, Stat};
use crate::rules::resolver::{Amendment, Event, Happening, Roll, RollKind};
use crate::table::state::scene::Run;
use crate::table::view::rolls;

/// Adds an amendment to a roll's answer. Returns its entry for the message, which still lacks who
/// made it.
pub(super) fn add(record: &mut Resolution, run: &Run, roll: &Roll, choice: Choice) -> Amended {
    if record.amendments_of(roll.answer).is_empty() {
        let text = original(run, roll);
        record.amended.push(Amended { roll: roll.answer, text, ..Amended::default() });
    }

    // A resolution in stored format 2 may lack answers, which this run has filled in.
    record.answers.clone_from(&run.answers);
    let answer = &mut record.answers.rolls[roll.answer];
    let mut rerolls = choice.amendment == Amendment::Reroll;
    match &choice.amendment {
        Amendment::Critical | Amendment::Rider(..) | Amendment::Halve => {}
        Amendment::Ruling(is_success) => answer.verdict = Some(*is_success),
        Amendment::React(used) => {
            let changes = answering::changes_of(&used.activity);
            rerolls = answering::rerolls(&used.activity);
            if changes.iter().any(|(stat, _)| !stat.is_amount() && *stat != Stat::Speed)
                && used.activity.answers != Some(Occasion::Hitting)
            {
                answer.verdict = None;
            }
        }
        _ => answer.verdict = None,
    }
    if rerolls && let Some(formula) = &roll.formula {
        formula.reroll_d20(&mut answer.faces);
    }
    answer.amendments.push(choice.amendment);
    Amended { roll: roll.answer, key: choice.key, ..Amended::default() }
}

/// What is needed to take back the amendment that has just been added to a roll of this run.
pub(super) fn way_back(record: &Resolution, run: &Run, roll: &Roll) -> Ordered {
    let before = &run.answers.rolls[roll.answer];
    let is_rerolled = record.answers.rolls[roll.answer].faces != before.faces;
    Ordered { amendment: before.amendments.len(), faces: is_rerolled.then(|| before.faces.clone()) }
}

/// `was 12 💨 Miss`
fn original(run: &Run, roll: &Roll) -> Text {
    let struck = |number: i64| Text::styled(Style::Struck, number.to_string());
    let total = if roll.roller.is_monster() { None } else { rolls::total(roll).map(struck) };
    if roll.kind != RollKind::Attack {
        let verdict = roll.success.map(|_| rolls::test_icon(roll).trim_end());
        return msg!("amend-was", result = Text::join([total.into(), Text::from(verdict)], " "))
            .into();
    }
    let is_it = |it: &&Event| matches!(&it.what, Happening::Rolled(it) if it.answer == roll.answer);
    let later = run.outcome.events.iter().skip_while(|it| !is_it(it)).skip(1);
    let own = later.take_while(|it| !matches!(it.what, Happening::Rolled(_)));
    let damage = own.into_iter().find_map(|it| match &it.what {
        Happening::Amount(damage) if roll.success == Some(true) => Some(damage.amount.total()),
        _ => None,
    });
    let damage = damage.map(|total| struck(total as i64));
    let result = Text::join([total.into(), rolls::verdict(&run.answers, roll), damage.into()], " ");
    msg!("amend-was", result = result).into()
}
