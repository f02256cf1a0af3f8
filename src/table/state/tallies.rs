//! Counting damage, healing and falls as they happen, and adding them up when combatants leave.
//!
//! A count is stored with the creature that was hurt or healed, since the change writes that
//! creature's record anyway.

use super::characters;
use super::scene::Run;
use crate::framework::Context;
use crate::health::{DamageStep, Wound};
use crate::ids::{CreatureId, RequestId, UserId};
use crate::records::NotLoaded;
use crate::rules::creature::{IN_LAIR, SUMMONED};
use crate::rules::encounter;
use crate::rules::fight::{Combatant, Fight};
use crate::rules::resolver::Happening;
use crate::rules::tally::{Account, Credits, Foe, Tally};

/// Who dealt the damage that a foe took in a run, or gave the healing that anyone else got. Damage
/// or healing that `typist` typed for another creature is credited to the typist's character.
pub fn credits(
    cx: &mut Context,
    run: &Run,
    id: CreatureId,
    typist: Option<UserId>,
) -> Result<Credits, NotLoaded> {
    let is_foe = run.scene.find(id).is_some_and(|it| it.is_foe);
    let credits = cx.read_fight(|fight| {
        let player = typist.filter(|user| fight.gm != Some(*user));
        let typed_by = character_of(fight, player).filter(|own| *own != id);
        let mut credits = Credits::default();
        for event in run.outcome.events.iter().filter(|event| event.creature == id) {
            let amount = match &event.what {
                Happening::Hurt { wound, hp_before, .. } if is_foe && *hp_before > 0.0 => {
                    told(wound)
                }
                Happening::Healed(gain) if !is_foe => *gain,
                _ => continue,
            };
            let by = match event.by {
                Some(summon) if summon.is_monster() => {
                    character_of(fight, fight.find(summon).and_then(|it| it.owner))
                }
                by => by.or(typed_by),
            };
            if let Some(by) = by {
                credits.add(by, amount);
            }
        }
        Some(credits)
    })?;
    Ok(credits.unwrap_or_default())
}

fn character_of(fight: &Fight, player: Option<UserId>) -> Option<CreatureId> {
    let player = player?;
    fight.creatures().find(|id| id.player() == Some(player))
}

/// The damage before defenses, as the table was told it. The amount really taken would give away
/// a monster's defenses or its HP.
fn told(wound: &Wound) -> f64 {
    let portions = wound.portions.iter().map(|portion| match portion.steps.first() {
        Some((DamageStep::Saved, half)) => *half,
        _ => portion.dealt,
    });
    portions.sum()
}

/// The tally to store in a change's history entry. `None` if nothing in it counts, as outside a fight.
pub fn of_entry(
    cx: &mut Context,
    id: CreatureId,
    change: RequestId,
    credits: Credits,
    has_dropped: bool,
) -> Result<Option<Tally>, NotLoaded> {
    let tally = Tally { credits, has_dropped: has_dropped && !id.is_monster(), ..Tally::default() };
    if tally == Tally::default() {
        return Ok(None);
    }
    if id.is_monster() {
        return Ok(Some(tally));
    }
    cx.read_fight(|fight| (fight.id < change).then_some(Tally { fight: fight.id, ..tally }))
}

/// Adds a monster to an account, before its records are deleted.
pub fn add_monster(
    cx: &mut Context,
    account: &mut Account,
    monster: &Combatant,
) -> Result<(), NotLoaded> {
    let record = cx.whole_record(monster.creature)?;
    let credits = record.tally(RequestId::default()).credits;
    match monster.owner {
        _ if monster.is_hidden => {}
        Some(_) => account.healing.add_all(&credits),
        None => account.damage.add_all(&credits),
    }
    // What a foe has summoned is part of that foe.
    let creature = record.creature;
    if monster.owner.is_some() || creature.has_vanished() || creature.conditions.has(SUMMONED) {
        return Ok(());
    }
    let is_in_lair = creature.conditions.has(IN_LAIR);
    let xp = encounter::worth(cx.stored_profile(monster.creature)?.sheet(), is_in_lair);
    account.foes.push(Foe {
        name: monster.name.clone(),
        count: 1,
        xp: xp.unwrap_or_default(),
        is_defeated: (creature.is_down() || creature.is_exiled()) && !monster.is_hidden,
        is_hidden: monster.is_hidden,
    });
    Ok(())
}

/// Notes with a fight those who were in it before a change, and no longer are.
pub fn note_departures(
    cx: &mut Context,
    before: &Fight,
    after: &mut Fight,
) -> Result<(), NotLoaded> {
    for combatant in before.order().iter().filter(|it| !it.is_marker) {
        let id = combatant.creature;
        if after.find(id).is_some() {
            continue;
        }
        // Before the turns begin, one who is taken out was there by mistake, unless it has fallen.
        if id.is_monster() && (before.round() > 0 || cx.is_down(id)?) {
            add_monster(cx, &mut after.departed, combatant)?;
        } else if before.round() > 0 {
            after.departed.add_character(id);
        }
    }
    after.departed.condense();
    Ok(())
}

pub struct Summary {
    pub account: Account,
    /// The characters who dropped to 0 HP at some time.
    pub dropped: Vec<CreatureId>,
}

/// Adds up all who have been in a fight, and the characters who struck in it without joining.
pub fn summary(cx: &mut Context, fight: &Fight) -> Result<Summary, NotLoaded> {
    let all: Vec<_> = fight.creatures().collect();
    let sheets = cx.prefetch_sheets(all.iter().copied());
    cx.prefetch_histories(&all).and(sheets)?;
    let mut account = fight.departed.clone();
    let mut by_arrival: Vec<_> = fight.order().iter().filter(|it| !it.is_marker).collect();
    by_arrival.sort_by_key(|it| it.number);
    for monster in by_arrival.into_iter().filter(|it| it.creature.is_monster()) {
        add_monster(cx, &mut account, monster)?;
    }
    let mut others = std::mem::take(&mut account.characters);
    others.extend(account.damage.characters());
    account.characters.extend(all.into_iter().filter(|id| !id.is_monster()));
    cx.prefetch_histories(&others)?;
    for id in others {
        if characters::exists_since(cx, id, fight.id)? {
            account.add_character(id);
        }
    }
    let mut dropped = Vec::new();
    for &id in &account.characters {
        let tally = cx.whole_record(id)?.tally(fight.id);
        account.healing.add_all(&tally.credits);
        if tally.has_dropped {
            dropped.push(id);
        }
    }
    Ok(Summary { account, dropped })
}
