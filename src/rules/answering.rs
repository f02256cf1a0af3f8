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

    /// The occasions that this roll gives a creature to answer, each with whom it would then face.
    pub fn occasions(&self, answerer: &Participant) -> Vec<(Occasion, CreatureId)> {
        let mut all = Vec::from_iter(self.harmer_of(answerer.id).map(|by| (Occasion::Damaged, by)));
        if answerer.id == self.roll.roller {
            all.extend(self.occasions_of_roller());
        } else {
            all.extend(self.occasions_of_another(answerer));
        }
        all
    }

    /// A save or a check with no DC counts as failed, since only its roller knows whether it was enough.
    fn may_have_failed(&self) -> bool {
        self.roll.success.map_or(self.roll.kind != RollKind::Attack, |is_success| !is_success)
    }

    fn occasions_of_roller(&self) -> Vec<(Occasion, CreatureId)> {
        let roll = self.roll;
        let target = self.event.creature;
        if roll.is_hit() {
            return vec![(Occasion::Hitting, target)];
        }
        if !self.may_have_failed() || roll.kind == RollKind::Test(None) {
            return Vec::new();
        }
        let failure = if roll.kind == RollKind::Attack {
            Occasion::Missing
        } else if roll.is_save() {
            Occasion::FailingSave
        } else {
            Occasion::FailingCheck
        };
        vec![(failure, target), (Occasion::FailingRoll, roll.roller)]
    }

    fn occasions_of_another(&self, answerer: &Participant) -> Vec<(Occasion, CreatureId)> {
        let roll = self.roll;
        let target = self.event.creature;
        let is_on_its_side =
            |id| self.scene.find(id).is_some_and(|it| it.is_foe == answerer.is_foe);
        let mut all = Vec::new();
        if answerer.id == target {
            if roll.is_hit() {
                all.push((Occasion::Hit, roll.roller));
            } else if roll.kind == RollKind::Attack && self.may_have_failed() {
                all.push((Occasion::Missed, roll.roller));
            }
        } else if roll.is_hit() && is_on_its_side(target) {
            all.push((Occasion::AllyHit, target));
        }
        let is_ally = is_on_its_side(roll.roller);
        if is_ally && self.may_have_failed() {
            all.push((Occasion::AllyFails, roll.roller));
        } else if !is_ally && roll.success == Some(true) {
            all.push((Occasion::FoeSucceeds, roll.roller));
        }
        all
    }
}

/// Whom a creature would aim this at in answer to a casting, if it is an answer to it at all.
pub fn aim_at_casting(answer: &Activity, answerer: CreatureId, cast: &Use) -> Option<CreatureId> {
    let caster = cast.actor?;
    if caster == answerer {
        return None;
    }
    if answer.answers == Some(Occasion::SpellCast) {
        // Nobody notices a spell being cast that has no components.
        return if cast.activity.has_tag(tags::NO_COMPONENTS) { None } else { Some(caster) };
    }
    let is_ward = answer.has_tag(&format!("against {}", fold(&cast.activity.name)));
    (is_ward && cast.targets.contains(&answerer)).then_some(answerer)
}

/// The modifiers that an answer puts on the roll, and those of the conditions that it gives to its
/// user or to the ally who is hit.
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
