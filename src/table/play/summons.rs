//! Adding to the fight the creatures that an activity summons.

use super::arrivals;
use crate::dice::DiceSource;
use crate::framework::{Context, Stop};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::{self, CreatureRecord, Resolution};
use crate::reply::Line;
use crate::rules::action::Repeat;
use crate::rules::book;
use crate::rules::creature::{Condition, VANISHED};
use crate::rules::fight::{Combatant, Fight};
use crate::rules::format::Values;
use crate::rules::model::tags;
use crate::rules::resolver::{Deed, Happening, Use};
use crate::rules::sheet::Sheet;
use crate::table::state::scene::Run;

/// Puts in the fight all that a resolution is about to summon. They stay vanished until it is
/// resolved.
pub fn prepare(cx: &mut Context, record: &mut Resolution) -> Result<(), Stop> {
    if !record.deeds.iter().filter_map(Deed::as_use).any(|used| used.activity.summons()) {
        return Ok(());
    }
    let scene = cx.scene(&record.creatures(), record.id)?;
    let trial = cx.dry_run(|cx| Run::new(cx, scene, 0, &record.deeds, record.answers.clone()))?;

    for event in &trial.outcome.events {
        let Happening::Summoned(summoned) = &event.what else { continue };
        let Some(Deed::Use(used)) = record.deeds.get_mut(event.deed) else { continue };
        let Some(mut fight) = cx.fight()? else {
            if used.activity.level.is_some() {
                record.notes.push(Line::aside(msg!("spell-summon-later")));
            }
            continue;
        };
        let added = add(cx, &mut fight, event.creature, used, summoned)?;
        if added.len() < summoned.count.into() {
            let note = msg!("spell-summons-left-out", count = added.len(), all = summoned.count);
            record.notes.push(Line::aside(note));
        }
        used.summons.extend(added);
        let place = cx.here()?;
        cx.store.put(&records::fight(place), Some(fight))?;
    }
    Ok(())
}

fn add(
    cx: &mut Context,
    fight: &mut Fight,
    summoner: CreatureId,
    used: &Use,
    summoned: &Repeat,
) -> Result<Vec<CreatureId>, Stop> {
    let sheet = sheet_of(cx, summoner, used, &summoned.name)?;
    let leader = fight.find(summoner).cloned();
    let owner = leader.as_ref().map_or(summoner.player(), Combatant::player);
    arrivals::clear_vanished(cx, fight, owner)?;
    let count = arrivals::fitting(cx, fight, summoned.count.into())?.max(1);
    let ids = arrivals::make_room(cx, fight, count)?;
    cx.prefetch_with_sheets(&ids)?;
    let others: Vec<_> = fight.order().iter().filter(|it| !it.is_hidden).collect();
    let names = arrivals::names_for(&sheet.name, count, &others)?;

    // A tie goes to whoever came first, so with its summoner's numbers it follows them.
    let (initiative, bonus) = match leader {
        Some(leader) if !used.activity.has_tag(tags::OWN_INITIATIVE) => {
            (leader.initiative, leader.bonus)
        }
        _ => {
            let bonus = i64::from(sheet.initiative);
            (i64::from(cx.dice.face(20)) + bonus, bonus)
        }
    };
    let group = (count > 1).then(|| fight.next_number());
    for (&id, name) in ids.iter().zip(names) {
        let record = not_yet_there(cx, &name, &sheet);
        cx.save(id, record)?;
        cx.save_sheet(id, sheet.clone())?;
        fight.join(Combatant { name, owner, group, ..Combatant::new(id, initiative, bonus) });
    }
    Ok(ids)
}

fn sheet_of(cx: &mut Context, summoner: CreatureId, used: &Use, name: &str) -> Result<Sheet, Stop> {
    let profile = cx.profile(summoner)?;
    let own_level = used.activity.level.unwrap_or_default();
    let up = used.upcast.map_or(0, |level| level.saturating_sub(own_level));
    let choice = used.choice.as_deref();
    let values = Values::of(&profile).with("up", up).with("choice", choice.unwrap_or_default());
    let missing = match profile.spell_dc {
        None if used.activity.level.is_some() => msg!("spell-needs-dc"),
        _ => msg!("spell-summon-unknown", name = name.to_owned()),
    };
    Ok(book::summoned(cx.edition()?, name, &values, choice).ok_or(missing)?)
}

/// The resolver makes it appear, so that undoing the summons makes it vanish again.
fn not_yet_there(cx: &Context, name: &str, sheet: &Sheet) -> CreatureRecord {
    let mut record = arrivals::monster(name, sheet, sheet.max_hp.into());
    record.creature.vitals.kill();
    let vanished = Condition { since: Some(cx.request.id), ..Condition::named(VANISHED) };
    record.creature.conditions.0.insert(VANISHED.to_owned(), vanished);
    record
}
