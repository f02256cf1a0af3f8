//! Which answers fit a roll or a casting, and what they would do to it.

use super::book;
use super::edition::Edition;
use super::model::{Activity, Adjustment, Effect, Modifier, Occasion, Stat, Step, tags};
use super::resolver::{Event, Happening, Outcome, Participant, Roll, RollKind, Scene, Use};
use super::terms::condition_key;
use crate::i18n::fold;
use crate::ids::CreatureId;

/// A roll that has been made, with all that came of it.
pub struct Made<'r> {
    pub scene: &'r Scene,
    pub outcome: &'r Outcome,
    pub event: &'r Event,
    pub roll: &'r Roll,
    /// What called for it.
    pub used: Option<&'r Use>,
}

impl Made<'_> {
    /// Who has hurt a creature by this attack on it, or by this save of its.
    fn harmer_of(&self, id: CreatureId) -> Option<CreatureId> {
        let could_hurt = match self.roll.kind {
            RollKind::Attack => self.roll.success == Some(true),
            kind => matches!(kind, RollKind::SaveAgainstDamage(_)),
        };
        let is_hurt = self.outcome.events.iter().any(|it| {
            it.deed == self.event.deed
                && it.creature == id
                && matches!(&it.what, Happening::Hurt { wound, .. } if wound.taken > 0.0)
        });
        let actor = self.used?.actor?;
        (could_hurt && is_hurt && self.event.creature == id && actor != id).then_some(actor)
    }

    /// What it is to a creature, each with whom that creature then faces.
    pub fn occasions(&self, answerer: &Participant) -> Vec<(Occasion, CreatureId)> {
        let roll = self.roll;
        let is_attack = roll.kind == RollKind::Attack;
        let target = self.event.creature;
        // With no DC, only its roller knows whether it was enough.
        let has_failed = roll.success == Some(false) || roll.success.is_none() && !is_attack;
        let mut all = Vec::from_iter(self.harmer_of(answerer.id).map(|by| (Occasion::Damaged, by)));
        if answerer.id == roll.roller {
            let own = match roll.success {
                Some(true) if is_attack => Some(Occasion::Hitting),
                _ if !has_failed || roll.kind == RollKind::Test(None) => None,
                _ if is_attack => Some(Occasion::Missing),
                _ if roll.is_save() => Some(Occasion::FailingSave),
                _ => Some(Occasion::FailingCheck),
            };
            all.extend(own.map(|occasion| (occasion, target)));
            if own.is_some() && has_failed {
                all.push((Occasion::FailingRoll, roll.roller));
            }
            return all;
        }
        if is_attack && answerer.id == target {
            all.extend(roll.success.map(|is_hit| {
                (if is_hit { Occasion::Hit } else { Occasion::Missed }, roll.roller)
            }));
        }
        let is_on_its_side =
            |id| self.scene.find(id).is_some_and(|it| it.is_foe == answerer.is_foe);
        if roll.is_hit() && answerer.id != target && is_on_its_side(target) {
            all.push((Occasion::AllyHit, target));
        }
        let is_ally = is_on_its_side(roll.roller);
        if is_ally && has_failed {
            all.push((Occasion::AllyFails, roll.roller));
        } else if !is_ally && roll.success == Some(true) {
            all.push((Occasion::FoeSucceeds, roll.roller));
        }
        all
    }
}

/// Whom a creature would aim this at in answer to a casting, if it is an answer to it at all.
pub fn aim_at_casting(answer: &Activity, answerer: CreatureId, cast: &Use) -> Option<CreatureId> {
    let ward = format!("against {}", fold(&cast.activity.name));
    match cast.actor? {
        caster if caster == answerer => None,
        caster if answer.answers == Some(Occasion::SpellCast) => {
            (!cast.activity.has_tag(tags::NO_COMPONENTS)).then_some(caster)
        }
        _ => (answer.tags.contains(&ward) && cast.targets.contains(&answerer)).then_some(answerer),
    }
}

/// Those that it puts on the roll, and those of what it gives its user or the ally who is hit.
pub fn modifiers(activity: &Activity) -> Vec<&Modifier> {
    let mut all = Vec::new();
    for step in activity.all_steps() {
        match step {
            Step::This(modifier) => all.push(modifier),
            Step::Give(gift)
                if activity.is_on_self() || activity.answers == Some(Occasion::AllyHit) =>
            {
                let of_book =
                    book::condition(Edition::default(), &condition_key(&gift.status.name));
                all.extend(of_book.into_iter().flat_map(|status| &status.modifiers));
                all.extend(&gift.status.modifiers);
            }
            _ => {}
        }
    }
    all
}

/// What an answer does to the numbers of its roll.
pub fn changes_of(activity: &Activity) -> Vec<(Stat, &Adjustment)> {
    let changes = modifiers(activity).into_iter().filter_map(|modifier| match &modifier.effect {
        Effect::On(_, stat, adjustment) => Some((*stat, adjustment)),
        _ => None,
    });
    changes.collect()
}

/// Whether the d20 that it answers is rolled again.
pub fn rerolls(activity: &Activity) -> bool {
    changes_of(activity).iter().any(|(_, change)| **change == Adjustment::Reroll)
}

/// Whether it offers another action, whatever comes of the roll.
pub fn leads_on(activity: &Activity) -> bool {
    activity.steps.iter().any(|step| matches!(step, Step::Offer(_)))
}

pub fn ac_bonus(activity: &Activity) -> Option<i64> {
    changes_of(activity).into_iter().find_map(|change| match change {
        (Stat::Ac, Adjustment::Bonus(term)) => term.number(),
        _ => None,
    })
}
