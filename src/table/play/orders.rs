//! Standing orders: the answers that a member has asked to have given for them.

use super::answers::{Answerable, Choice};
use super::{amended, checks};
use crate::framework::{Context, Control, Short, Stop};
use crate::i18n::{Text, msg};
use crate::ids::{CreatureId, UserId};
use crate::records::resolution::{Amended, Audience, Ordered};
use crate::records::{self, NotLoaded, Orders, Resolution, When};
use crate::reply::{Button, Line};
use crate::rules::character::{Counter, CounterKind};
use crate::rules::model::Step;
use crate::rules::resolver::{Amendment, Deed, Participant, Question, Ready, Use};
use crate::rules::sheet::{Ability, Test};
use crate::table::controls::TakeBack;
use crate::table::display;
use crate::table::state::change::Change;
use crate::table::state::scene::Run;

/// The most orders that fire in one request, since each has the resolution resolved once more.
const MAX_FIRED: usize = 12;
const MAX_BUTTONS: usize = 3;
/// The key of an amendment that was taken back begins with it.
const DECLINED: &str = "declined ";

/// A creature's orders, and whose they are.
struct Standing {
    creature: CreatureId,
    by: UserId,
    orders: Orders,
}

/// Resolves a record for the first time, with the orders that it sets off.
pub fn resolve(
    cx: &mut Context,
    change: &mut Change,
    record: &mut Resolution,
) -> Result<Run, Stop> {
    let fresh = change.clone();
    follow(cx, record, |cx, record| {
        change.clone_from(&fresh);
        change.resolve(cx, record)
    })
}

/// Calls `resolve`, and again from the same start after each order that fires.
pub fn follow(
    cx: &mut Context,
    record: &mut Resolution,
    mut resolve: impl FnMut(&mut Context, &mut Resolution) -> Result<Run, Stop>,
) -> Result<Run, Stop> {
    let start = cx.store.checkpoint();
    let mut fired = 0;
    loop {
        let run = resolve(cx, record)?;
        if record.audience == Audience::Table {
            run.count_luck(cx);
        }
        if fired == MAX_FIRED || !fire(cx, record, &run)? {
            return Ok(run);
        }
        fired += 1;
        cx.store.roll_back(start.clone());
    }
}

/// Notes the next answers that orders give. A reaction comes first, since it may spare a save.
fn fire(cx: &mut Context, record: &mut Resolution, run: &Run) -> Result<bool, Stop> {
    let all = standing(cx, run)?;
    if all.is_empty() {
        return Ok(false);
    }
    if record.is_change && use_answer(cx, record, run, &all)? {
        return Ok(true);
    }
    let mut has_fired = false;
    for it in all.iter().filter(|it| it.orders.rolls_saves) {
        has_fired |= roll_saves(cx, record, run, it.creature)?;
    }
    Ok(has_fired)
}

/// The orders of the characters in the scene or the fight, and of the scene's monsters.
fn standing(cx: &mut Context, run: &Run) -> Result<Vec<Standing>, NotLoaded> {
    let mut creatures = Vec::new();
    let gm = cx.read_fight(|fight| {
        creatures.extend(fight.creatures().filter(|id| run.scene.find(*id).is_none()));
        fight.gm
    })?;
    creatures.retain(|id| !id.is_monster());
    let has_answers =
        |it: &Participant| it.profile.activities().iter().any(|it| it.answers.is_some());
    let fitting = |it: &&Participant| !it.id.is_monster() || it.is_foe && has_answers(it);
    creatures.extend(run.scene.creatures.iter().filter(fitting).map(|it| it.id));

    let scope = cx.scope();
    let owner = |id: &CreatureId| id.player().or(gm);
    cx.store.prefetch(creatures.iter().filter_map(owner).map(|by| records::member(scope, by).0))?;
    let mut all = Vec::new();
    for creature in creatures {
        let Some(by) = owner(&creature) else { continue };
        let orders = cx.store.read(&records::member(scope, by), |member| {
            if creature.is_monster() {
                member.monster_orders.clone()
            } else {
                member.orders.get(&creature.slot()).cloned().unwrap_or_default()
            }
        })?;
        if !orders.is_empty() {
            all.push(Standing { creature, by, orders });
        }
    }
    Ok(all)
}

/// Has a creature roll the saves that wait for it, and those for its concentration. Returns whether
/// there were any.
fn roll_saves(
    cx: &mut Context,
    record: &mut Resolution,
    run: &Run,
    creature: CreatureId,
) -> Result<bool, NotLoaded> {
    if checks::bonus(cx, creature, Test::Save(Ability::Con))?.is_none() {
        return Ok(false);
    }
    let ready = Ready::OfSheet(creature);
    // A check that resists a deed, as in a contest, is as good as a save. One that is called for is not.
    let is_own_save = |question: &Question| {
        let Question::Roll { roller, test: Some(test) } = question else { return false };
        *roller == creature && (record.is_change || matches!(test, Test::Save(_)))
    };
    let mut has_any =
        run.outcome.questions.iter().any(is_own_save) && !record.answers.ready.contains(&ready);
    if let Some(now) = run.after(creature)
        && record.is_change
    {
        for &(called_by, _) in &now.saves_due {
            let deed = Deed::Concentration { creature, called_by };
            if !record.deeds.contains(&deed) {
                record.deeds.push(deed);
                has_any = true;
            }
        }
    }
    if has_any {
        record.answers.make_ready(ready);
        let note = Line::aside(msg!("order-rolled-saves", name = cx.label(creature)?));
        if !record.notes.contains(&note) {
            record.notes.push(note);
        }
    }
    Ok(has_any)
}

/// Answers the first roll that an order fits. A roll whose result the table has already seen is
/// left alone.
fn use_answer(
    cx: &mut Context,
    record: &mut Resolution,
    run: &Run,
    all: &[Standing],
) -> Result<bool, Stop> {
    for (event, roll) in run.outcome.rolls() {
        if record.results.get(roll.answer).copied().flatten() == roll.success {
            continue;
        }
        for standing in all.iter().filter(|it| !it.orders.uses.is_empty()) {
            let answerable = Answerable { record, run, event, roll };
            let answerer = cx.participant(standing.creature)?;
            let mut choices = answerable.open_to(cx, standing.creature)?.into_iter();
            let Some(choice) = choices.find(|it| standing.asks_for(&answerable, &answerer, it))
            else {
                continue;
            };
            let what = choice.name.clone();
            let text = msg!("order-fired", what = what, name = cx.label(standing.creature)?).into();
            let mut amended = amended::add(record, run, roll, choice);
            amended.order = Some(amended::way_back(record, run, roll));
            record.amended.push(Amended { by: Some(standing.by), text, ..amended });
            return Ok(true);
        }
    }
    Ok(false)
}

impl Standing {
    fn asks_for(&self, answerable: &Answerable, answerer: &Participant, choice: &Choice) -> bool {
        let Some(used) = choice.as_use() else { return false };
        let is_lasting = |step: &&Step| matches!(step, Step::Give(_) | Step::Kill);
        let is_due = match self.orders.uses.get(&used.activity.name) {
            None => false,
            Some(When::Useful) => true,
            Some(When::Critical) => answerable.roll.is_critical,
            Some(When::AgainstConditions) => {
                answerable.used().is_none_or(|it| it.activity.all_steps().iter().any(is_lasting))
            }
        };
        let declined = format!("{DECLINED}{}", choice.key);
        let is_declined = |it: &Amended| it.by == Some(self.by) && it.key == declined;
        is_due
            && !answerable.record.amended.iter().any(is_declined)
            && answerable.roll.success.is_some()
            && answerable.is_useful(answerer, choice)
            && self.keeps_slots(answerer, used)
    }

    fn keeps_slots(&self, user: &Participant, used: &Use) -> bool {
        let slots = slots(user);
        let left: u32 = slots.iter().map(|it| user.creature.left(it)).sum();
        let takes_one = used.costs.iter().any(|cost| slots.iter().any(|it| it.key == cost.counter));
        !takes_one || left > self.orders.slots_kept
    }
}

/// A creature's counters of spell slots.
pub fn slots(user: &Participant) -> Vec<Counter> {
    let mut counters = user.profile.counters();
    counters.retain(|it| matches!(it.kind, CounterKind::Slot(_) | CounterKind::Pact(_)));
    counters
}

pub fn take_back_buttons(record: &Resolution) -> Vec<Button> {
    let mut buttons = Vec::new();
    for (at, amended) in record.amended.iter().enumerate() {
        if let Some(used) = record.ordered_use(amended) {
            let button = TakeBack { resolution: Short(record.id.0), amended: at }.button();
            buttons.push(
                button.labelled(Text::from("↩️ ").then(display::action(&used.activity.name))),
            );
        }
    }
    buttons.truncate(MAX_BUTTONS);
    buttons
}

/// Takes an order's amendment out of the answers. That order does not fire again in this resolution.
pub fn take_back(cx: &Context, record: &mut Resolution, at: usize) -> Option<()> {
    let name = display::action(&record.ordered_use(record.amended.get(at)?)?.activity.name);
    let amended = &mut record.amended[at];
    let Ordered { amendment, faces } = amended.order.take()?;
    amended.key.insert_str(0, DECLINED);
    amended.text =
        msg!("order-taken-back", what = name, name = cx.request.actor.name.clone()).into();
    let answer = &mut record.answers.rolls[amended.roll];
    answer.amendments[amendment] = Amendment::TakenBack;
    if let Some(faces) = faces {
        answer.faces = faces;
    }
    Some(())
}
