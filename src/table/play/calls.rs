//! Calls for rolls, such as `/request`, which are resolutions that change no creature.

use super::orders;
use crate::framework::{Context, Stop};
use crate::records::{ChangeKind, Resolution};
use crate::rules::creature::kind_of;
use crate::rules::resolver::Edit;
use crate::table::state::change::Change;
use crate::table::state::scene::Run;

/// A condition that counts for one roll only, such as Help, ends by a change of its own, since the call
/// is none.
pub fn resolve(cx: &mut Context, record: &mut Resolution) -> Result<Run, Stop> {
    let rolled_before = record.seen.len();
    let run = orders::follow(cx, record, roll_and_note)?;
    let mut change = Change::new(cx, ChangeKind::Condition);
    for (id, had) in &record.seen[rolled_before..] {
        let Some(now) = run.after(*id) else { continue };
        for key in had.0.keys().filter(|key| !now.conditions.0.contains_key(*key)) {
            change.apply(cx, *id, Edit::Remove(kind_of(key).to_owned()))?;
        }
    }
    if !change.touched.is_empty() {
        change.finish(cx)?;
    }
    Ok(run)
}

/// Notes the conditions that each roller has at its first roll, so that resolving again meets the same.
fn roll_and_note(cx: &mut Context, record: &mut Resolution) -> Result<Run, Stop> {
    let run = self::run(cx, record)?;
    record.answers = run.answers.clone();
    for (_, roll) in run.outcome.rolls() {
        if let Some(before) = run.before(roll.roller)
            && record.seen.iter().all(|(id, _)| *id != roll.roller)
        {
            record.seen.push((roll.roller, before.conditions.clone()));
        }
    }
    Ok(run)
}

/// Rolls what is ready to be rolled, and stores nothing.
pub fn run(cx: &mut Context, record: &Resolution) -> Result<Run, Stop> {
    let mut scene = cx.scene(&record.creatures(), record.id)?;
    cx.add_auras(&mut scene)?;
    for roller in &mut scene.creatures {
        if let Some((_, conditions)) = record.seen.iter().find(|(id, _)| *id == roller.id) {
            roller.creature.conditions = conditions.clone();
        }
    }
    Run::new(cx, scene, 0, &record.deeds, record.answers.clone())
}
