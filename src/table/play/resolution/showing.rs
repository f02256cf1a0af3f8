//! A resolution's message. Of a monster's rolls the table sees only how they came out.

use super::evaluating::{Evaluated, evaluate};
use crate::framework::{Context, Control, Short, Stop};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::Resolution;
use crate::records::resolution::{Audience, Effect, Payload, Roll, RollKind, Wait};
use crate::reply::{Button, Delivery, Line, Reply, Tone};
use crate::table::controls::{
    Accept, Amend, Close, Judge, Repeat, RollMine, RollRest, ShowResults,
};
use crate::table::input::amount;
use crate::table::play::checks;
use crate::table::state::access;
use crate::table::view::report::MAX_SAVE_BUTTONS;
use crate::table::view::{rolling, status};

/// Whether the caller is its GM. Anyone can start a fight, so that counts only for later rolls.
pub fn oversees(cx: &mut Context, record: &Resolution) -> Result<bool, Stop> {
    let runs = cx.read_fight(|fight| fight.gm.filter(|_| fight.id < record.id))? == Some(cx.me());
    // Nor does it show one's own blind roll, or what another has called for.
    let is_call = record.payloads.iter().any(|it| it.call.is_some());
    let may = record.audience != Audience::Gm
        || is_call == (record.author == cx.me()) && !access::has_named_gm(cx)?;
    Ok(runs && may || access::is_gm(cx)?)
}

pub fn message(cx: &mut Context, record: &Resolution, undo: Option<Button>) -> Result<Reply, Stop> {
    let is_private = record.audience == Audience::Author;
    let reply = Reply::new(if is_private { Delivery::Private } else { Delivery::Public })
        .lines(lines(cx, record, false)?);
    let next = if is_private { None } else { cx.next_button()? };
    Ok(reply.buttons(buttons(cx, record)?).buttons(undo).buttons(next))
}

/// With the numbers of the monsters that the caller runs, and for a GM the results of blind rolls.
pub fn for_gm(cx: &mut Context, record: &Resolution) -> Result<Vec<Line>, Stop> {
    lines(cx, record, true)
}

/// The totals that wait for a verdict, and the riders of hits, if the caller runs the monster.
pub(super) fn reminders_for_gm(cx: &mut Context, record: &Resolution) -> Result<Vec<Line>, Stop> {
    let mut lines: Vec<Line> = Vec::new();
    if !record.actor.is_some_and(CreatureId::is_monster) || record.author != cx.me() {
        return Ok(lines);
    }
    for roll in &record.rolls {
        let payload = &record.payloads[roll.payload];
        let result = if roll.waits.is_none_or(|it| it == Wait::Verdict) {
            evaluate(cx, &mut roll.clone(), false)?
        } else {
            Evaluated::default()
        };
        if let Some(total) = result.total.filter(|_| result.is_undecided) {
            lines.push(
                msg!(
                    "attack-total-for-gm",
                    total = rolling::bold(total),
                    name = cx.label(roll.target)?
                )
                .into(),
            );
            let hint = Line::aside(msg!("hint-ac"));
            lines.extend((!roll.target.is_monster() && !lines.contains(&hint)).then_some(hint));
        }
        let riders = Line::from(msg!("attack-riders", riders = payload.riders.clone()));
        let is_missed = roll.kind == RollKind::Attack && result.success == Some(false);
        if !payload.riders.is_empty()
            && !is_missed
            && cx.request.id == record.id
            && !lines.contains(&riders)
        {
            lines.push(riders);
        }
    }
    Ok(lines)
}

/// What tells a roll from the others: `2. Claw → Korga`, or `Korga`.
pub fn label(cx: &mut Context, record: &Resolution, at: usize) -> Result<Text, Stop> {
    let roll = &record.rolls[at];
    let name = cx.label(roll.target)?;
    if roll.kind != RollKind::Attack {
        return Ok(name);
    }
    let action = Text::from(at + 1).then(". ").then(record.payloads[roll.payload].name.clone());
    Ok(action.then(" → ").then(name))
}

fn lines(cx: &mut Context, record: &Resolution, is_private: bool) -> Result<Vec<Line>, Stop> {
    let mut title = record.title.clone();
    let is_aimed = record.rolls.first().is_some_and(|first| {
        first.kind == RollKind::Attack && record.rolls.iter().all(|it| it.target == first.target)
    });
    if is_aimed {
        title.push_after(" → ", cx.label(record.rolls[0].target)?);
    }
    let is_blind = record.audience == Audience::Gm && !(is_private && oversees(cx, record)?);
    // The lines of a blind `/roll` begin with its roller's name.
    let is_named = record.audience == Audience::Gm
        && !is_blind
        && record.payloads.iter().all(|it| it.call.is_none());
    let mut lines = Vec::from_iter((!is_named).then(|| Line::from(title)));
    let sees_actor = record.actor.map_or(Ok(true), |actor| sees(cx, actor, is_private))?;
    for payload in &record.payloads {
        lines.extend(payload_lines(record, payload, sees_actor)?);
    }
    let mut waiting = Vec::new();
    let mut blind = Vec::new();
    let mut passed = Vec::new();
    for part in record.parts() {
        let target = record.rolls[part].target;
        let name = cx.label(target)?;
        let outcome = record.outcome(part);
        for roll in record.rolls_of(part).into_iter().map(|at| &record.rolls[at]) {
            match roll.waits {
                Some(wait @ (Wait::Roll | Wait::Consent)) => waiting.push((wait, name.clone())),
                _ if is_blind => blind.push(name.clone()),
                _ => {
                    let result = evaluate(cx, &mut roll.clone(), false)?;
                    let sees = sees(cx, roll.roller, is_private)?;
                    passed.extend(result.success);
                    if roll.kind != RollKind::Test {
                        lines.extend(damage_lines(
                            cx,
                            record,
                            roll,
                            &result,
                            sees,
                            (!is_aimed).then(|| name.clone()),
                        )?);
                    } else if outcome.is_none() || is_private && target.is_monster() {
                        lines.extend(test_lines(roll, &result, sees, name.clone()));
                    }
                }
            }
        }
        lines.extend(outcome.into_iter().filter(|_| !is_blind).flat_map(|it| it.lines.clone()));
    }
    waiting.dedup();
    for (wait, heading) in
        [(Wait::Roll, msg!("resolution-to-roll")), (Wait::Consent, msg!("resolution-to-accept"))]
    {
        let names =
            Text::join(waiting.iter().filter(|it| it.0 == wait).map(|it| it.1.clone()), ", ");
        lines.extend((!names.is_empty()).then(|| heading.with("names", names).into()));
    }
    lines.extend(
        (!blind.is_empty())
            .then(|| msg!("resolution-blind", names = Text::join(blind, ", ")).into()),
    );
    if !record.is_change && passed.len() > 1 {
        let successes = passed.iter().filter(|it| **it).count();
        let all = passed.len() + waiting.len();
        let verdict = match successes {
            _ if 2 * successes >= all => Some(msg!("resolution-group-passes")),
            _ if 2 * (successes + waiting.len()) < all => Some(msg!("resolution-group-fails")),
            _ => None,
        };
        lines.extend(verdict.map(|it| it.with("successes", successes).with("all", all).into()));
    }
    lines.extend(record.notes.iter().cloned());
    Ok(lines)
}

fn sees(cx: &mut Context, creature: CreatureId, is_private: bool) -> Result<bool, Stop> {
    Ok(!creature.is_monster() || is_private && access::is_gm_of(cx, creature)?)
}

/// `Dexterity save, DC 15`, and the damage that was rolled for all.
fn payload_lines(
    record: &Resolution,
    payload: &Payload,
    sees_actor: bool,
) -> Result<Vec<Line>, Stop> {
    let mut lines = Vec::new();
    if let Some(called) = &payload.call {
        let formula = checks::formula_of(called, 0)?;
        let part = &formula.parts()[0];
        let mut text = called
            .test
            .map_or_else(|| Text::code(part.formula_without_target()), |test| test.name());
        let dc = part.dc().filter(|_| !called.is_secret || sees_actor && record.actor.is_some());
        text.push_after(
            " · ",
            dc.filter(|_| record.audience != Audience::Gm).map(|dc| msg!("resolution-dc", dc = dc)),
        );
        text.push_after(" · ", part.comment().map(|comment| comment.replace('\n', " ")));
        lines.push(Text::from("🎲 ").then(text).into());
    }
    if let Some((hit, working)) = &payload.shared {
        let total = match payload.effect {
            Effect::Damage if hit.total().fract() == 0.0 => amount::damage_total(hit),
            Effect::Damage => status::damage(hit),
            Effect::Healing => {
                msg!("resolution-healing", amount = rolling::bold(hit.total() as i64)).into()
            }
            _ => msg!("status-temp", amount = rolling::bold(hit.total() as i64)).into(),
        };
        let half = payload.is_halved_by_save.then(|| msg!("resolution-half"));
        lines.push(Text::join([total, half.into()], " · ").into());
        lines.extend(status::details(sees_actor.then(|| working.clone()).into()));
    }
    Ok(lines)
}

/// `**19** 🎯 Hit · **13** slashing`, and the dice under it.
fn damage_lines(
    cx: &mut Context,
    record: &Resolution,
    roll: &Roll,
    result: &Evaluated,
    sees: bool,
    name: Option<Text>,
) -> Result<Vec<Line>, Stop> {
    if roll.formula.is_empty() {
        return Ok(Vec::new());
    }
    let mut text = Text::join(
        [result.total.filter(|_| sees).map(rolling::bold).into(), result.verdict.clone()],
        " ",
    );
    text.push_after(
        " · ",
        (!result.hit.amounts.is_empty()).then(|| amount::damage_total(&result.hit)),
    );
    let mut details = Text::default();
    if record.rolls.iter().any(|other| other.kind == roll.kind && other.roller != roll.roller) {
        details.push(cx.label(roll.roller)?);
    }
    let action = &record.payloads[roll.payload].name;
    details.push_after(
        " · ",
        record.payloads.iter().any(|it| it.name != *action).then(|| action.clone()),
    );
    if sees {
        details.push_after(
            " · ",
            Text::join([result.working.clone(), result.damage_working.clone()], " · "),
        );
    }
    details.push_after(" · ", roll.extras.effects.clone());
    let text =
        name.map_or(text.clone(), |name| msg!("status-line", name = name, state = text).into());
    Ok([text.into()].into_iter().chain(status::details(details)).chain(amended(roll)).collect())
}

fn test_lines(roll: &Roll, result: &Evaluated, sees: bool, name: Text) -> Vec<Line> {
    let icon = result.success.map_or("🎲 ", |success| if success { "✅ " } else { "❌ " });
    let state = match (result.total.filter(|_| sees), result.success) {
        (Some(total), None) => Text::join([rolling::bold(total), result.verdict.clone()], " "),
        (Some(total), _) => rolling::bold(total),
        (None, Some(true)) => msg!("resolution-passed").into(),
        (None, Some(false)) => msg!("resolution-failed").into(),
        (None, None) => msg!("resolution-rolled").into(),
    };
    let line = Text::from(icon).then(msg!("status-line", name = name, state = state));
    [line.into()]
        .into_iter()
        .chain(status::details(test_details(roll, result, sees, false)))
        .collect()
}

/// The small print of a save or a check.
pub(super) fn test_details(
    roll: &Roll,
    result: &Evaluated,
    sees_monster: bool,
    with_total: bool,
) -> Text {
    let mut details = Text::default();
    if let Some(total) = result.total.filter(|_| sees_monster || !roll.roller.is_monster()) {
        details = Text::join(
            [with_total.then(|| rolling::bold(total)).into(), result.working.clone()],
            " · ",
        );
    }
    Text::join([details, roll.extras.effects.clone(), roll.extras.amended.clone()], " · ")
}

fn amended(roll: &Roll) -> Option<Line> {
    (!roll.extras.amended.is_empty()).then(|| Line::aside(roll.extras.amended.clone()))
}

fn buttons(cx: &mut Context, record: &Resolution) -> Result<Vec<Button>, Stop> {
    let resolution = Short(record.id.0);
    let first = |wait| record.rolls.iter().position(|roll| roll.waits == Some(wait));
    let mut buttons = Vec::new();
    buttons.extend(
        (first(Wait::Roll).is_some() || record.is_open).then(|| RollMine { resolution }.button()),
    );
    buttons.extend(first(Wait::Roll).map(|_| RollRest { resolution }.button()));
    buttons.extend(first(Wait::Consent).map(|_| Accept { resolution }.button()));
    if let Some(roll) = first(Wait::Verdict) {
        let miss = Judge { resolution, roll, is_hit: false }.button().labelled(msg!("button-miss"));
        buttons.extend([
            Judge { resolution, roll, is_hit: true }.button(),
            Button { tone: Tone::Quiet, ..miss },
        ]);
    }
    let is_waiting = !buttons.is_empty();
    let saves: Vec<_> = record
        .outcomes
        .iter()
        .flat_map(|it| it.buttons.iter().map(|button| (record.rolls[it.part].target, button)))
        .collect();
    for &(target, button) in saves.iter().take(MAX_SAVE_BUTTONS) {
        let name = (saves.len() > 1).then(|| cx.label(target)).transpose()?;
        buttons
            .push(button.clone().labelled(Text::join([button.label.clone(), name.into()], " · ")));
    }
    buttons.extend((is_waiting && !record.is_change).then(|| Close { resolution }.button()));
    buttons
        .extend((record.repeat.is_some() && !is_waiting).then(|| Repeat { resolution }.button()));
    let is_amendable = |roll: &Roll| {
        roll.kind != RollKind::Certain && matches!(roll.waits, None | Some(Wait::Verdict))
    };
    if record.audience == Audience::Gm {
        buttons.push(ShowResults { resolution }.button());
    } else if record.rolls.iter().any(is_amendable) {
        buttons.push(Amend { resolution }.button());
    }
    Ok(buttons)
}
