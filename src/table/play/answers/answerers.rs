//! Which creatures may have an answer to a roll.

use super::Answerable;
use crate::framework::Context;
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::rules::format::Word as _;
use crate::rules::model::Occasion;
use crate::rules::profile::Profile;

impl Answerable<'_> {
    /// The roller, and the target of an attack.
    fn parties(&self) -> Vec<CreatureId> {
        let mut parties = vec![self.event.creature, self.roll.roller];
        parties.dedup();
        parties
    }

    /// The roll's parties, and all others in the fight.
    pub fn present(&self, cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
        let mut all = self.parties();
        add_new(&mut all, cx.fighters()?);
        cx.prefetch_with_sheets(&all)?;
        Ok(all)
    }

    /// The roll's parties, and those whose sheets have an answer to another's roll.
    pub(super) fn answerers(&self, cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
        let mut all = self.parties();
        all.retain(|id| self.run.scene.find(*id).is_some());
        if cx.is_hidden(self.roll.roller)? {
            return Ok(all);
        }
        add_new(&mut all, bystanders(cx)?);
        if self.roll.is_hit() {
            add_new(&mut all, guardians(cx)?);
        }
        Ok(all)
    }
}

fn add_new(all: &mut Vec<CreatureId>, more: Vec<CreatureId>) {
    for id in more {
        if !all.contains(&id) {
            all.push(id);
        }
    }
}

/// The fight's characters who can answer a roll that they have no part in.
fn bystanders(cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
    use Occasion::{AllyFails, AllyHit, FoeSucceeds};
    let mut characters = cx.fighters()?;
    characters.retain(|id| !id.is_monster());
    whose_profile(cx, characters, |profile| {
        let mut activities = profile.activities().iter();
        activities.any(|it| matches!(it.answers, Some(AllyFails | AllyHit | FoeSucceeds)))
    })
}

/// The fight's monsters that can answer a hit on another.
fn guardians(cx: &mut Context) -> Result<Vec<CreatureId>, NotLoaded> {
    let mut monsters = cx.fighters()?;
    monsters.retain(|id| id.is_monster());
    // The rules are searched as text, since parsing every monster's would slow each hit.
    whose_profile(cx, monsters, |profile| profile.traits.rules.contains(Occasion::AllyHit.word()))
}

fn whose_profile(
    cx: &mut Context,
    creatures: Vec<CreatureId>,
    fits: fn(&Profile) -> bool,
) -> Result<Vec<CreatureId>, NotLoaded> {
    cx.prefetch_sheets(creatures.iter().copied())?;
    let mut found = Vec::new();
    for id in creatures {
        if fits(&cx.stored_profile(id)?) {
            found.push(id);
        }
    }
    Ok(found)
}

/// Whether anything could change a creature's death save once it is rolled.
pub fn reach_death_save(cx: &mut Context, id: CreatureId) -> Result<bool, NotLoaded> {
    let own = cx.participant(id)?.usable();
    let mut occasions = own.iter().filter_map(|it| it.activity.answers);
    if occasions.any(|it| matches!(it, Occasion::FailingSave | Occasion::FailingRoll)) {
        return Ok(true);
    }
    let mut scene = cx.scene(&[id], cx.request.id)?;
    cx.add_auras(&mut scene)?;
    Ok(scene.auras.iter().chain(&bystanders(cx)?).any(|other| *other != id))
}
