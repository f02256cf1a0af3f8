//! The ways in which a roll can be corrected after it was made, and who may use each.

use super::answers::Answerable;
pub use super::answers::Choice;
use super::resolving::{self, Resolving};
use super::{actions, amended};
use crate::dice::Formula;
use crate::framework::HOUR;
use crate::framework::{Context, Stop, refuse};
use crate::i18n::Message;
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::ChangeKind;
use crate::records::NotLoaded;
use crate::records::resolution::{Amended, PlainRoll};
use crate::records::{self, Reaction, Resolution, WayBack};
use crate::rules::model::Term;
use crate::rules::resolver::hindrance;
use crate::rules::resolver::{Advantages, Amendment, Event, Happening, Roll, RollKind, Use};
use crate::table::input::formula;
use crate::table::input::formula::Named;
use crate::table::state::access;
use crate::table::state::scene::Run;
use std::collections::BTreeSet;

/// Of one creature to one roll, which leaves room in a menu for the other amendments.
const MAX_ANSWERS: usize = 12;
/// How many of the latest resolutions are searched for a roll that a typed answer fits.
pub const MAX_SEARCHED: usize = 6;
const MAX_RIDERS: usize = 8;
/// Each can be added once, so together they make any bonus from -7 to +8.
const FLAT: [&str; 5] = ["+1", "+2", "+5", "-2", "-5"];
const DICE: [&str; 7] = ["+1d4", "+1d6", "+1d8", "+1d10", "+1d12", "-1d4", "-1d6"];

/// Those that the caller may still make to one roll: as its roller, its target, a bystander or a GM.
pub fn available(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
    event: &Event,
    roll: &Roll,
) -> Result<Vec<Choice>, Stop> {
    let target = event.creature;
    let is_hit = roll.kind == RollKind::Attack && roll.success == Some(true);
    let answerable = Answerable { record, run, event, roll };
    let mut found = Vec::new();
    for id in answerable.present(cx)? {
        if access::controls(cx, id)? {
            found.extend(answerable.open_to(cx, id)?.into_iter().take(MAX_ANSWERS));
        }
    }
    let has_damage = is_hit || matches!(roll.kind, RollKind::SaveAgainstDamage(_));
    if has_damage && access::controls(cx, target)? {
        let halve = Choice::new(Amendment::Halve, "Halve", msg!("amend-halve"));
        found.push(halve.detailed(msg!("amend-halve-detail")));
    }
    if let Some(is_success) = roll.success
        && resolving::oversees(cx, record)?
    {
        let (key, name) = if is_success {
            ("Failure", msg!("amend-rule-failure"))
        } else {
            ("Success", msg!("amend-rule-success"))
        };
        found.push(Choice::new(Amendment::Ruling(!is_success), key, name));
    }
    if access::controls(cx, roll.roller)? {
        if is_hit {
            let mut added = answerable.used().map_or(Vec::new(), |used| used.riders.clone());
            added.extend(added_by_conditions(run, event));
            found.extend(riders(actions::plain_riders(cx, roll.roller)?, &added)?);
        }
        if is_hit && !roll.is_critical {
            found.push(Choice::new(Amendment::Critical, "Critical", msg!("amend-critical")));
        }
        if let Some(formula) = &roll.formula {
            found.extend(on_the_dice(formula, roll.advantages));
        }
    }
    let mut values = BTreeSet::new();
    found.retain(|it| !it.is_used(record, roll.answer) && values.insert(it.value.clone()));
    Ok(found)
}

/// Those for a `/roll`, a `/check` or a `/save`.
pub fn available_to_plain(
    cx: &mut Context,
    record: &Resolution,
    roll: &PlainRoll,
) -> Result<Vec<Choice>, Stop> {
    if record.author != cx.me() && !access::controls(cx, roll.roller)? {
        return Ok(Vec::new());
    }
    let formula = formula::stored(&roll.formula)?;
    let mut found = Vec::new();
    if formula.parts().iter().any(|part| !part.has_d20()) {
        found = riders(actions::riders(cx, roll.roller)?, &[])?;
    }
    found.extend(on_the_dice(&formula, roll.advantages));
    found.retain(|it| !it.is_used(record, 0));
    Ok(found)
}

/// The spells whose conditions have added to the damage of a deed's hits on this creature.
fn added_by_conditions(run: &Run, attack: &Event) -> Vec<String> {
    let same = run
        .outcome
        .events
        .iter()
        .filter(|it| it.deed == attack.deed && it.creature == attack.creature);
    let amounts = same.filter_map(|it| match &it.what {
        Happening::Amount(damage) => Some(&damage.effects),
        _ => None,
    });
    amounts.flatten().filter_map(|it| it.cause.as_ref()?.origin.clone()).collect()
}

fn riders(all: Named, added: &[String]) -> Result<Vec<Choice>, Stop> {
    let mut found = Vec::new();
    let all = all.into_iter().filter(|(name, _)| !added.contains(name));
    for (name, damage) in all.take(MAX_RIDERS) {
        let term = Term { is_penalty: false, formula: formula::stored(&damage)?.into() };
        let label = Text::from("+ ").then(name.clone());
        let key = format!("rider {name}");
        found.push(Choice::new(Amendment::Rider(name, term), &key, label).detailed(damage));
    }
    Ok(found)
}

fn on_the_dice(formula: &Formula, advantages: Advantages) -> Vec<Choice> {
    let mut found = Vec::new();
    if formula.parts().iter().any(|part| part.is_preset()) {
        return found;
    }
    if !advantages.has_advantage {
        found.push(Choice::new(Amendment::Advantage, "Advantage", msg!("amend-advantage")));
    }
    if !advantages.has_disadvantage {
        found.push(Choice::new(
            Amendment::Disadvantage,
            "Disadvantage",
            msg!("amend-disadvantage"),
        ));
    }
    if formula.parts().iter().any(|part| part.has_d20()) {
        let reroll = Choice::new(Amendment::Reroll, "Reroll", msg!("amend-reroll"));
        found.push(reroll.detailed(msg!("amend-reroll-detail")));
    }
    for die in DICE {
        let (sign, dice) = die.split_at(1);
        let Ok(dice) = dice.parse::<Formula>() else { continue };
        let term = Term { is_penalty: sign == "-", formula: dice.into() };
        let detail = match die {
            "+1d4" => Some(msg!("amend-d4-detail")),
            _ => (!term.is_penalty).then(|| msg!("amend-inspiration-detail")),
        };
        let mut choice = Choice::new(Amendment::Bonus(term), sign, die).detailed(detail);
        choice.value = die.to_owned();
        found.push(choice);
    }
    for flat in FLAT {
        let (sign, number) = flat.split_at(1);
        let Ok(number) = number.parse::<Formula>() else { continue };
        let term = Term { is_penalty: sign == "-", formula: number.into() };
        found.push(Choice::new(Amendment::Bonus(term), flat, flat));
    }
    found
}

/// Why the rules forbade a reaction at the time of its roll, if they did.
pub fn inability(
    cx: &mut Context,
    run: &Run,
    choice: &Choice,
) -> Result<Option<Message>, NotLoaded> {
    let Amendment::React(used) = &choice.amendment else { return Ok(None) };
    let Some(actor) = used.actor else { return Ok(None) };
    let found = hindrance(&run.scene_before(), actor, &used.activity, &used.targets);
    found.map(|it| actions::explain(cx, actor, &it)).transpose()
}

/// A player answers a roll of a fight until their creature's next turn has ended, and corrects one
/// for an hour at least. A GM does both for as long as it is kept.
pub fn check_in_time(
    cx: &mut Context,
    record: &Resolution,
    answerer: Option<CreatureId>,
) -> Result<(), Stop> {
    if record.during.is_none() {
        return Ok(());
    }
    if answerer.is_none() && cx.now - record.began <= HOUR || resolving::oversees(cx, record)? {
        return Ok(());
    }
    let creature = match answerer {
        Some(creature) => creature,
        None => cx.played_by(cx.me())?,
    };
    if has_had_turn(cx, record, creature)? {
        return refuse(msg!("amend-too-late", name = cx.label(creature)?));
    }
    Ok(())
}

/// Whether a typed answer may be meant for it: it is of the present fight, or of none, and the
/// creature has had no turn since.
pub fn is_open_to(
    cx: &mut Context,
    record: &Resolution,
    creature: CreatureId,
) -> Result<bool, NotLoaded> {
    let is_current = match cx.read_fight(|fight| Some(fight.id))? {
        Some(fight) => fight < record.id,
        None => record.during.is_none(),
    };
    Ok(is_current && !has_had_turn(cx, record, creature)?)
}

/// Whether a creature's turn has ended since a roll of its fight.
fn has_had_turn(
    cx: &mut Context,
    record: &Resolution,
    creature: CreatureId,
) -> Result<bool, NotLoaded> {
    let Some(during) = record.during else { return Ok(false) };
    let has = cx.read_fight(|fight| Some(fight.has_had_turn(creature, record.id, during.round)))?;
    Ok(has == Some(true))
}

/// Notes an amendment among the answers. The caller has checked that it is available, and resolves
/// the roll again.
pub fn make(
    cx: &mut Context,
    resolving: &mut Resolving,
    run: &Run,
    roll: &Roll,
    choice: Choice,
) -> Result<(), Stop> {
    let record = &mut resolving.record;
    check_in_time(cx, record, choice.as_use().and_then(|used| used.actor))?;
    if let Some(level) = choice.lacks_slot {
        return refuse(msg!("spell-no-slot", level = level));
    }
    let text = made(cx, &choice);
    let reaction = choice.as_use().map(|used| used.activity.name.clone());
    let amended = amended::add(record, run, roll, choice);
    if let Some(name) = reaction {
        let roll = amended::way_back(record, run, roll);
        let way_back = WayBack { amended: record.amended.len(), roll };
        note_reaction(cx, record, name, Some(way_back))?;
    }
    record.amended.push(Amended { by: Some(cx.me()), text, ..amended });
    Ok(())
}

/// Lets `/undo` find it. An answer to one's own change is undone with that.
pub fn note_reaction(
    cx: &mut Context,
    record: &Resolution,
    name: String,
    way_back: Option<WayBack>,
) -> Result<(), NotLoaded> {
    let me = cx.me();
    if !record.is_change || record.author == me {
        return Ok(());
    }
    let reaction = Reaction { id: cx.request.id, name, resolution: record.id, way_back };
    cx.store.update(&records::undo_stack(cx.scope(), me), |stack| {
        stack.owner = me;
        stack.remember_reaction(reaction);
    })
}

/// Makes an amendment, and resolves the roll again.
pub fn apply(
    cx: &mut Context,
    resolving: &mut Resolving,
    run: &Run,
    roll: &Roll,
    mut choice: Choice,
) -> Result<Run, Stop> {
    // A call for rolls changes no creature, so what an answer costs is a change of its own.
    let mut unpaid = None;
    if let Amendment::React(used) = &mut choice.amendment
        && !resolving.record.is_change
    {
        unpaid = Some(Use::clone(used));
        used.costs.clear();
    }
    make(cx, resolving, run, roll, choice)?;
    let run = resolving.redo(cx)?;
    let still_fails =
        run.outcome.rolls().any(|(_, it)| it.answer == roll.answer && it.success == Some(false));
    if let Some(used) = unpaid
        && !(still_fails && used.activity.is_free_on_failure)
    {
        let mut payment = Resolving::new(cx, Some(ChangeKind::Attack), Text::default());
        payment.set_reason(Some(used.activity.name.clone()));
        payment.add(cx, used)?;
        payment.post(cx)?;
    }
    Ok(run)
}

/// Writes an amendment into a plain roll's formula.
pub fn make_to_plain(cx: &Context, record: &mut Resolution, choice: &Choice) -> Result<(), Stop> {
    if cx.now - record.began > HOUR {
        return refuse(msg!("resolution-gone"));
    }
    let key = choice.key.clone();
    record.amended.push(Amended {
        key,
        by: Some(cx.me()),
        text: made(cx, choice),
        ..Amended::default()
    });
    let Some(roll) = &mut record.plain else { return Ok(()) };
    let mut formula = formula::stored(&roll.formula)?;
    roll.advantages.has_advantage |= choice.amendment == Amendment::Advantage;
    roll.advantages.has_disadvantage |= choice.amendment == Amendment::Disadvantage;
    let changed = match &choice.amendment {
        Amendment::Bonus(term) => formula.add_bonus(&term.to_string()),
        Amendment::Rider(_, term) => formula.add_rider(&term.formula),
        Amendment::Reroll => {
            formula.reroll_d20(&mut roll.faces);
            Ok(())
        }
        _ => roll.advantages.apply(&mut formula),
    };
    changed.map_err(|_| msg!("roll-too-long"))?;
    roll.formula = formula.to_string();
    Ok(())
}

fn made(cx: &Context, choice: &Choice) -> Text {
    msg!("amend-made", what = choice.name.clone(), name = cx.request.actor.name.clone()).into()
}
