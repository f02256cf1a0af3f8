//! Answers to a spell as it is cast: Counterspell, and Shield against Magic Missile.

use crate::framework::{Context, Control, Short};
use crate::ids::CreatureId;
use crate::records::{NotLoaded, Resolution};
use crate::reply::Button;
use crate::rules::action::Timing;
use crate::rules::answering::aim_at_casting;
use crate::rules::caster::Caster;
use crate::rules::resolver::{Happening, Scene, Use, hindrance};
use crate::table::controls::AnswerSpell;
use crate::table::display;
use crate::table::state::scene::Run;

const MAX_BUTTONS: usize = 3;

/// The casting that a resolution begins with, unless it has failed already.
pub fn casting<'r>(record: &'r Resolution, run: &Run) -> Option<&'r Use> {
    let cast = record.deeds.first()?.as_use()?;
    let mut events = run.outcome.events.iter();
    let has_failed = events.any(|it| matches!(it.what, Happening::Countered | Happening::Fumbled));
    (cast.activity.level.is_some() && !cast.is_ongoing && !has_failed).then_some(cast)
}

/// What a creature knew, could pay for and was free to use when the spell was cast.
pub fn open_to(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
    id: CreatureId,
) -> Result<Vec<Use>, NotLoaded> {
    let Some(cast) = casting(record, run) else { return Ok(Vec::new()) };
    if record.answers.counters.iter().any(|it| it.actor == Some(id)) {
        return Ok(Vec::new());
    }
    let mut found = Vec::new();
    let own = cx.answerer(run, id)?;
    let spellbook = cx.spellbook()?;
    for page in own.profile.known_spells(&spellbook) {
        let Some(target) = aim_at_casting(page.activity(), id, cast) else { continue };
        let Some(used) = Caster::answering(cx, &own)?.at_least_cost(page) else { continue };
        let mut answerer = own.clone();
        if let Some(before) = run.before(id) {
            answerer.creature = before.clone();
        }
        let has_reacted = answerer.creature.has_taken(Timing::Reaction, run.scene.turn_began);
        let alone = Scene { creatures: vec![answerer], ..Scene::default() };
        if !has_reacted && hindrance(&alone, id, &used.activity, &[]).is_none() {
            found.push(Use { targets: vec![target], ..used });
        }
    }
    Ok(found)
}

/// A button for each such answer that one of the caster's opponents has.
pub fn buttons(cx: &mut Context, record: &Resolution, run: &Run) -> Result<Vec<Button>, NotLoaded> {
    let Some(caster) = casting(record, run).and_then(|cast| cast.actor) else {
        return Ok(Vec::new());
    };
    let Some(fight) = cx.fight()? else { return Ok(Vec::new()) };
    let is_foe = cx.is_foe(caster)?;
    let seen = fight.order().iter().filter(|it| !it.is_hidden && !it.is_marker);
    let against: Vec<_> = seen.filter(|it| it.is_foe() != is_foe).map(|it| it.creature).collect();
    cx.prefetch_with_sheets(&against)?;
    let mut buttons = Vec::new();
    for by in against {
        for used in open_to(cx, record, run, by)? {
            let spell = used.activity.name.clone();
            let label = display::action(&spell).then(" · ").then(cx.label(by)?);
            let control = AnswerSpell { resolution: Short(record.id.0), by, spell };
            buttons.push(control.button().labelled(label));
        }
    }
    buttons.truncate(MAX_BUTTONS);
    Ok(buttons)
}
