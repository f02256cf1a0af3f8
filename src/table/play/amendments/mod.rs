//! Correcting or answering a roll after it was made, and until when that may be done.

mod available;

pub use self::available::{available, available_to_plain};
pub use super::answers::Choice;
use super::resolving::{self, Resolving};
use super::{actions, amended};
use crate::framework::{Context, HOUR, Stop, refuse};
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::records::resolution::Amended;
use crate::records::{self, ChangeKind, NotLoaded, Reaction, Resolution, WayBack};
use crate::rules::resolver::{Amendment, Roll, Use, hindrance};
use crate::table::input::formula;
use crate::table::state::scene::Run;

/// How many of the latest resolutions are searched for a roll that a typed answer fits.
pub const MAX_SEARCHED: usize = 6;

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

/// Notes a reaction so that `/undo` can find it. A reaction to one's own change needs no note,
/// since it is undone with that change.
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
