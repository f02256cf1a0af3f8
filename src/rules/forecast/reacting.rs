//! Having a deed resolved, with the answers that its rolls get. As at the table, an answer is noted,
//! the creatures are taken back, and the deed is resolved again with the dice that it had.

use super::answers::Answer;
use super::bout::Bout;
use crate::ids::CreatureId;
use crate::rules::action::Timing;
use crate::rules::answering::{Made, aim_at_casting};
use crate::rules::model::Occasion;
use crate::rules::resolver::{
    self, Amendment, Answered, Deed, Edit, Failure, Outcome, Roll, Use, hindrance, is_answer_to,
};

/// To one deed.
const MAX_ANSWERS: usize = 12;
/// A lower spell is not worth a slot to counter.
const WORTH_COUNTERING: u8 = 3;

impl<'p> Bout<'p> {
    pub fn resolve(&mut self, deed: &Deed) -> Result<Outcome, Failure> {
        self.scene.change.0 += 1;
        self.answers.rolls.clear();
        self.answers.guesses.clear();
        self.answers.counters.clear();
        if let Some(cast) = deed.as_use().filter(|it| it.activity.level > Some(0) && !it.is_ongoing)
        {
            self.interrupt(cast);
        }
        let deeds = std::slice::from_ref(deed);
        if !self.could_be_answered(deed) {
            return resolver::resolve(&mut self.scene, deeds, &mut self.answers, self.dice);
        }
        // Few have changed since the last copy, and comparing costs less than copying.
        self.before.resize_with(self.scene.creatures.len(), Default::default);
        for (before, it) in self.before.iter_mut().zip(&self.scene.creatures) {
            if *before != it.creature {
                *before = it.creature.clone();
            }
        }
        let mut outcome = resolver::resolve(&mut self.scene, deeds, &mut self.answers, self.dice)?;
        for _ in 0..MAX_ANSWERS {
            if !self.answer_any(deed, &outcome) {
                break;
            }
            for (it, before) in self.scene.creatures.iter_mut().zip(&self.before) {
                if it.creature != *before {
                    it.creature = before.clone();
                }
            }
            outcome = resolver::resolve(&mut self.scene, deeds, &mut self.answers, self.dice)?;
        }
        Ok(outcome)
    }

    fn is_ready(&self, at: usize, answer: &Answer) -> bool {
        let timing = answer.way.timing;
        !(matches!(timing, Timing::Reaction | Timing::Bonus)
            && self.it(at).creature.has_taken(timing, self.scene.turn_began))
            && self.will_pay(at, &answer.way.price)
    }

    fn has_ready(&self, id: CreatureId, fits: impl Fn(Occasion) -> bool) -> bool {
        let Some(at) = self.scene.place_of(id) else { return false };
        self.kit(at).answers.iter().any(|it| fits(it.occasion) && self.is_ready(at, it))
    }

    /// Most deeds cannot, and then no copy of the creatures is needed.
    fn could_be_answered(&self, deed: &Deed) -> bool {
        let is_of_roller =
            |it| matches!(it, Occasion::Hitting | Occasion::Missing | Occasion::FailingRoll);
        let is_to_save = |it| matches!(it, Occasion::FailingSave | Occasion::FailingRoll);
        let is_of_target = |it| {
            is_to_save(it) || matches!(it, Occasion::Hit | Occasion::Missed | Occasion::Damaged)
        };
        match deed {
            Deed::Use(used) => {
                let is_attack = used.activity.first_attack().is_some();
                is_attack && used.actor.is_some_and(|actor| self.has_ready(actor, is_of_roller))
                    || used
                        .targets
                        .iter()
                        .any(|&it| Some(it) != used.actor && self.has_ready(it, is_of_target))
                    || !self.plan.bystanders.is_empty()
            }
            Deed::Turn(id, _) => {
                self.scene.find(*id).is_some_and(|it| !it.creature.conditions.is_empty())
                    && self.has_ready(*id, is_to_save)
            }
            Deed::Edit(id, Edit::DeathSave(_)) => self.has_ready(*id, is_to_save),
            _ => false,
        }
    }

    /// Notes the first answer that anyone has to any of the rolls. False if there is none.
    fn answer_any(&mut self, deed: &Deed, outcome: &Outcome) -> bool {
        let plan = self.plan;
        for (event, roll) in outcome.rolls() {
            let parties = [event.creature, roll.roller].map(|id| self.scene.place_of(id));
            for at in parties.into_iter().flatten().chain(plan.bystanders.iter().copied()) {
                let answers = &self.kit(at).answers;
                if answers.is_empty() {
                    continue;
                }
                let used = deed.as_use();
                let occasions =
                    Made { scene: &self.scene, outcome, event, roll, used }.occasions(self.it(at));
                for answer in answers {
                    let made = Made { scene: &self.scene, outcome, event, roll, used };
                    if let Some(&(_, other)) =
                        occasions.iter().find(|(it, _)| *it == answer.occasion)
                        && answer.is_worth_using(&made)
                        && self.is_ready(at, answer)
                        && !self.has_used(at, answer, roll)
                        && self.fitted(at, answer, other, roll, used)
                    {
                        self.note(at, answer, other, roll);
                        return true;
                    }
                }
            }
        }
        false
    }

    fn has_used(&self, at: usize, answer: &Answer, roll: &Roll) -> bool {
        let is_it =
            |it: &Use| it.actor == Some(self.it(at).id) && it.activity.name == answer.way.name;
        let mut made = self.answers.rolls[roll.answer].amendments.iter();
        made.any(|it| matches!(it, Amendment::React(earlier) if is_it(earlier)))
    }

    /// Whether the rules allowed it, as things stood before the roll.
    fn fitted(
        &mut self,
        at: usize,
        answer: &Answer,
        other: CreatureId,
        roll: &Roll,
        used: Option<&Use>,
    ) -> bool {
        self.swap_with_before();
        let it = self.it(at);
        let activity = &answer.way.used().activity;
        let is_free = it.creature.conditions.is_empty() && !it.creature.is_down();
        let answered = Answered { roll, used, answers: &self.answers };
        let fits = is_answer_to(&self.scene, it.id, other, activity, &answered)
            && (is_free || hindrance(&self.scene, it.id, activity, &[]).is_none());
        self.swap_with_before();
        fits
    }

    fn swap_with_before(&mut self) {
        for (it, before) in self.scene.creatures.iter_mut().zip(&mut self.before) {
            std::mem::swap(&mut it.creature, before);
        }
    }

    fn note(&mut self, at: usize, answer: &Answer, other: CreatureId, roll: &Roll) {
        let target = if answer.way.used().activity.is_on_self() { self.it(at).id } else { other };
        let used = self.answering(at, answer, target);
        let kept = &mut self.answers.rolls[roll.answer];
        if answer.rerolls
            && let Some(formula) = &roll.formula
        {
            formula.reroll_d20(&mut kept.faces);
        }
        kept.amendments.push(Amendment::React(Box::new(used)));
    }

    fn answering(&mut self, at: usize, answer: &Answer, target: CreatureId) -> Use {
        let way = &answer.way;
        let mut used = way.used().clone();
        used.actor = Some(self.it(at).id);
        used.targets.push(target);
        used.takes = Some(way.timing);
        way.price.add_to(&mut used.costs, self.scene.turn_began);
        if way.price.slot.is_some() && way.timing != Timing::Reaction {
            self.has_cast = Some(at);
        }
        used
    }

    /// The first of the other side who has an answer to a spell uses it.
    fn interrupt(&mut self, cast: &Use) {
        let Some(is_foe) = cast.actor.and_then(|id| self.scene.find(id)).map(|it| it.is_foe) else {
            return;
        };
        let level = cast.upcast.or(cast.activity.level).unwrap_or_default();
        for at in 0..self.fighters.len() {
            if self.it(at).is_foe == is_foe || !self.fighters[at].stands {
                continue;
            }
            for answer in &self.kit(at).answers {
                let activity = &answer.way.used().activity;
                let is_worth_it = answer.occasion != Occasion::SpellCast
                    || level >= WORTH_COUNTERING
                    || answer.way.price.is_at_will();
                if activity.level.is_some()
                    && is_worth_it
                    && self.is_ready(at, answer)
                    && let Some(target) = aim_at_casting(activity, self.it(at).id, cast)
                    && self.is_allowed(at, &answer.way)
                {
                    let used = self.answering(at, answer, target);
                    return self.answers.counters.push(used);
                }
            }
        }
    }
}
