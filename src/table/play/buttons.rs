//! The buttons under a resolution.

use super::{answers, interrupts, orders};
use crate::framework::{Call, Context, Control, Short, Stop};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::resolution::Audience;
use crate::records::{NotLoaded, Resolution};
use crate::reply::{Button, Tone};
use crate::rules::model::tags;
use crate::rules::resolver::{Deed, Event, Guess, Happening, Question, RollKind};
use crate::table::controls::{
    Accept, Amend, Close, Correct, Judge, Repeat, RollMine, RollRest, ShowResults,
};
use crate::table::state::scene::Run;
use crate::table::view::report::MAX_SAVE_BUTTONS;
use crate::table::view::resolution::{self as view};
use crate::table::view::{events, rolls};
use crate::table::{display, offers};

const MAX_CORRECTIONS: usize = 4;
const MAX_OFFERED: usize = 3;
const MAX_WEAPONS: usize = 4;

/// All the buttons of a resolution but Undo and Next. `saves` are those that its lines call for.
pub fn of_resolution(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
    saves: Vec<(CreatureId, Button)>,
) -> Result<Vec<Button>, Stop> {
    let resolution = Short(record.id.0);
    let mut buttons = question_buttons(cx, record, run)?;
    let is_waiting = !buttons.is_empty();
    let are_several = saves.len() > 1;
    for (id, mut button) in saves.into_iter().take(MAX_SAVE_BUTTONS) {
        if are_several {
            button.label.push_after(" · ", cx.label(id)?);
        }
        buttons.push(button);
    }
    if record.audience != Audience::Gm {
        buttons.extend(interrupts::buttons(cx, record, run)?);
        buttons.extend(answers::buttons(cx, record, run)?);
    }
    buttons.extend(offered(cx, &record.deeds, run)?);
    buttons.extend(orders::take_back_buttons(record));
    if is_waiting && !record.is_change {
        buttons.push(Close { resolution }.button());
    }
    if record.repeat.is_some() && !is_waiting {
        buttons.push(Repeat { resolution }.button());
    }
    if record.audience == Audience::Gm {
        buttons.push(ShowResults { resolution }.button());
        return Ok(buttons);
    }
    buttons.extend(corrections(cx, record, run)?);
    for (_, roll) in run.outcome.rolls() {
        if record.audience == Audience::Author || !cx.is_hidden(roll.roller)? {
            buttons.push(Amend { resolution }.button());
            break;
        }
    }
    Ok(buttons)
}

/// The buttons that answer the questions that wait.
fn question_buttons(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
) -> Result<Vec<Button>, NotLoaded> {
    let resolution = Short(record.id.0);
    let questions = &run.outcome.questions;
    let mut buttons = Vec::new();
    let has_rollers = questions.iter().any(|it| matches!(it, Question::Roll { .. }));
    if has_rollers || record.is_open {
        buttons.push(RollMine { resolution }.button());
    }
    if has_rollers {
        buttons.push(RollRest { resolution }.button());
    }
    if questions.iter().any(|it| matches!(it, Question::Consent { .. })) {
        buttons.push(Accept { resolution }.button());
    }
    buttons.extend(hit_or_miss(cx, record, run)?);
    Ok(buttons)
}

/// The pair of buttons for the first attack that waits for a verdict. The next one gets them after it.
fn hit_or_miss(cx: &mut Context, record: &Resolution, run: &Run) -> Result<Vec<Button>, NotLoaded> {
    let undecided = run.outcome.questions.iter().find_map(|question| match *question {
        Question::Verdict { target, answer } => Some((target, answer)),
        _ => None,
    });
    let Some((target, roll)) = undecided else { return Ok(Vec::new()) };
    let resolution = Short(record.id.0);
    let hit = Judge { resolution, roll, is_hit: true }.button();
    let miss = Judge { resolution, roll, is_hit: false }.button().labelled(msg!("button-miss"));
    let mut buttons = vec![hit, Button { tone: Tone::Quiet, ..miss }];
    if record.audience == Audience::Author || !cx.is_hidden(target)? {
        let which = which_attack(cx, run, target, roll)?;
        for button in &mut buttons {
            button.label.push_after(" · ", which.clone());
        }
    }
    Ok(buttons)
}

/// What tells an attack from the others of its message: its target's name if they have other targets,
/// and its total if they have the same. Empty for an only attack.
fn which_attack(
    cx: &mut Context,
    run: &Run,
    target: CreatureId,
    answer: usize,
) -> Result<Text, NotLoaded> {
    let attacks = run.outcome.rolls().filter(|(_, roll)| roll.kind == RollKind::Attack);
    let (at_target, at_others): (Vec<_>, Vec<_>) =
        attacks.partition(|(event, _)| event.creature == target);
    let mut which = Text::default();
    if !at_others.is_empty() {
        which.push(cx.label(target)?);
    }
    if at_target.len() > 1
        && let Some((_, roll)) = at_target.iter().find(|(_, roll)| roll.answer == answer)
        // The table does not see a monster's total against another monster.
        && !(roll.roller.is_monster() && target.is_monster())
    {
        which.push_after(" · ", rolls::total(roll));
    }
    Ok(which)
}

/// For each guess, the button that says the opposite.
fn corrections(cx: &mut Context, record: &Resolution, run: &Run) -> Result<Vec<Button>, Stop> {
    let places = view::guesses(cx, run, record.audience == Audience::Author)?;
    let mut buttons = Vec::new();
    for &at in places.iter().take(MAX_CORRECTIONS) {
        let guess = run.answers.guesses[at];
        let opposite = Guess { is_true: !guess.is_true, ..guess };
        let mut label = Text::from("↔️ ").then(events::guess(&opposite));
        let is_alike =
            |other: &usize| *other != at && run.answers.guesses[*other].fact == guess.fact;
        if let Some(named) = view::guess_of_sight(cx, run, &places, &opposite)? {
            label = Text::from("↔️ ").then(named);
        } else if places.iter().any(is_alike) {
            let is_actor = Some(guess.creature) == record.actor;
            label.push_after(" · ", cx.label(if is_actor { guess.other } else { guess.creature })?);
        }
        let correct =
            Correct { resolution: Short(record.id.0), guess: at, is_true: opposite.is_true };
        buttons.push(correct.button().labelled(label));
    }
    Ok(buttons)
}

/// The activities that a trigger has offered, which still need their targets.
pub fn offered(cx: &mut Context, deeds: &[Deed], run: &Run) -> Result<Vec<Button>, NotLoaded> {
    let mut buttons = Vec::new();
    for (at, event) in run.outcome.events.iter().enumerate() {
        if let Happening::Offered(name) = &event.what
            && buttons.len() < MAX_OFFERED
            && !cx.is_hidden(event.creature)?
        {
            let filled_in = with_damage(run, at, name);
            // It answers one damage, so a second press must not give the HP back again.
            let guard = if filled_in.is_some() { cx.once() } else { cx.guard()? };
            let what = filled_in.or_else(|| with_weapon(deeds, run, event, name));
            let what = what.unwrap_or_else(|| name.clone());
            let mut call =
                Call::new("act").with("what", what).with("as", cx.handle(event.creature)?);
            if let Some(target) = same_target(run, at, name)
                && !cx.is_hidden(target)?
            {
                call = call.with("who", cx.handle(target)?);
            }
            for (call, label) in for_each_weapon(run, event, name, call) {
                let button = offers::button(guard, call, label);
                if !buttons.contains(&button) {
                    buttons.push(button);
                }
            }
        }
    }
    Ok(buttons)
}

/// An offered action's name with the weapon of the attack that set it off, if it asks for that.
fn with_weapon(deeds: &[Deed], run: &Run, offer: &Event, name: &str) -> Option<String> {
    let user = run.scene.find(offer.creature)?;
    let activity = user.profile.activity(name).filter(|it| it.has_tag(tags::SAME_WEAPON))?;
    let attack = deeds.get(offer.deed)?.as_use()?;
    // What was added to an attack follows its name.
    let weapon = attack.choice.as_deref().or(attack.activity.name.split(" + ").next())?;
    if activity.choices.iter().any(|it| it == weapon) {
        return Some(format!("{name} {weapon}"));
    }
    let way = activity.makes.iter().position(|way| way.iter().any(|it| it.name == weapon))?;
    Some(format!("{name} ({})", way + 1))
}

/// An offered attack that knows its target asks nothing more, so each weapon has its own button.
fn for_each_weapon(run: &Run, offer: &Event, name: &str, call: Call) -> Vec<(Call, Text)> {
    let activity = run.scene.find(offer.creature).and_then(|user| user.profile.activity(name));
    let Some(activity) = activity.filter(|it| it.makes.len() > 1 && call.get("who").is_some())
    else {
        return vec![(call, display::action(name))];
    };
    let mut all = Vec::new();
    for (number, way) in (1..).zip(&activity.makes).take(MAX_WEAPONS) {
        let weapons = Text::join(way.iter().map(|it| display::action(&it.name)), ", ");
        let label = Text::join([display::action(name), weapons], ": ");
        all.push((call.clone().with("what", format!("{name} ({number})")), label));
    }
    all
}

/// The event at index `at` offers an action. If that has to be used on the same target, this is
/// whom its user has just attacked, healed or been attacked by.
fn same_target(run: &Run, at: usize, name: &str) -> Option<CreatureId> {
    let offer = &run.outcome.events[at];
    let user = run.scene.find(offer.creature)?;
    let activity = user.profile.activity(name).cloned();
    let activity = activity.or_else(|| Some(user.common_action(name)?.activity))?;
    if !activity.has_tag(tags::SAME_TARGET) {
        return None;
    }
    let mut earlier = run.outcome.events[..at].iter().rev().filter(|it| it.deed == offer.deed);
    earlier.find_map(|event| match &event.what {
        Happening::Healed(_) if event.creature != user.id => Some(event.creature),
        Happening::Rolled(roll) if roll.kind != RollKind::Attack => None,
        Happening::Rolled(roll) if roll.roller == user.id => Some(event.creature),
        Happening::Rolled(roll) if event.creature == user.id => Some(roll.roller),
        _ => None,
    })
}

/// The event at index `at` offers an action. If that answers damage, this is its name followed by
/// the type and the amount of the last damage, as far as it asks for them.
fn with_damage(run: &Run, at: usize, name: &str) -> Option<String> {
    let user = run.scene.find(run.outcome.events[at].creature)?;
    let activity = user.profile.activity(name).filter(|it| it.has_tag(tags::AFTER_DAMAGE))?;
    let wound = run.outcome.events[..at].iter().rev().find_map(|event| match &event.what {
        Happening::Hurt { wound, .. } if event.creature == user.id => Some(wound),
        _ => None,
    })?;
    let mut kinds = wound.portions.iter().filter_map(|it| Some(&it.kind.as_ref()?.0));
    let mut what = name.to_owned();
    if !activity.choices.is_empty() {
        what += &format!(" {}", kinds.find(|kind| activity.choices.contains(kind))?);
    }
    if user.takes_amount(&activity.clone().into()) {
        what += &format!(" {} {}", wound.taken.ceil(), wound.loss.from_temp.ceil());
    }
    Some(what)
}
