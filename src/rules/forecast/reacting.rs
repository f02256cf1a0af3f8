//! Resolves a deed with the answers that its rolls get. As at the table, an answer is noted, the
//! creatures are taken back, and the deed is resolved again with the dice that it had.

use super::answers::Answer;
use super::simulation::Simulation;
use crate::ids::CreatureId;
use crate::rules::action::Timing;
use crate::rules::answering::{Made, aim_at_casting};
use crate::rules::model::Occasion;
use crate::rules::resolver::{
    self, Amendment, Answered, Deed, Edit, Failure, Outcome, Roll, Use, hindrance, is_answer_to,
};

const MAX_ANSWERS_TO_A_DEED: usize = 12;
/// A spell of a lower level is not worth a slot to counter.
const WORTH_COUNTERING: u8 = 3;

/// A creature's answer, with the other party to the roll that it answers.
#[derive(Clone, Copy)]
struct Reaction<'p> {
    by: usize,
    answer: &'p Answer,
    other: CreatureId,
}

impl<'p> Simulation<'p> {
    pub fn resolve(&mut self, deed: &Deed) -> Result<Outcome, Failure> {
        self.scene.change.0 += 1;
        self.answers.rolls.clear();
        self.answers.guesses.clear();
        self.answers.counters.clear();
        if let Some(used) = deed.as_use()
            && used.activity.level > Some(0)
            && !used.is_ongoing
        {
            self.answer_casting(used);
        }
        if !self.could_be_answered(deed) {
            return self.resolve_once(deed);
        }
        self.save_creatures();
        let mut outcome = self.resolve_once(deed)?;
        for _ in 0..MAX_ANSWERS_TO_A_DEED {
            let Some((reaction, roll)) = self.find_reaction(deed, &outcome) else { break };
            self.note(reaction, roll);
            self.restore_creatures();
            outcome = self.resolve_once(deed)?;
        }
        Ok(outcome)
    }

    fn resolve_once(&mut self, deed: &Deed) -> Result<Outcome, Failure> {
        resolver::resolve(&mut self.scene, std::slice::from_ref(deed), &mut self.answers, self.dice)
    }

    /// Few creatures have changed since the last copy, and comparing costs less than copying.
    fn save_creatures(&mut self) {
        self.before.resize_with(self.scene.creatures.len(), Default::default);
        for (now, before) in self.scene.creatures.iter().zip(&mut self.before) {
            if *before != now.creature {
                *before = now.creature.clone();
            }
        }
    }

    fn restore_creatures(&mut self) {
        for (now, before) in self.scene.creatures.iter_mut().zip(&self.before) {
            if now.creature != *before {
                now.creature = before.clone();
            }
        }
    }

    fn swap_with_saved_creatures(&mut self) {
        for (now, before) in self.scene.creatures.iter_mut().zip(&mut self.before) {
            std::mem::swap(&mut now.creature, before);
        }
    }

    /// Most deeds cannot be answered, and those need no copy of the creatures.
    fn could_be_answered(&self, deed: &Deed) -> bool {
        match deed {
            Deed::Use(used) => {
                let by_attacker = |actor| {
                    used.activity.first_attack().is_some() && self.has_ready(actor, is_for_attacker)
                };
                let by_target = |&id| Some(id) != used.actor && self.has_ready(id, is_for_target);
                !self.plan.bystanders.is_empty()
                    || used.actor.is_some_and(by_attacker)
                    || used.targets.iter().any(by_target)
            }
            // The start or the end of a turn calls for a save only through a condition.
            Deed::Turn(id, _) => {
                self.scene.find(*id).is_some_and(|it| !it.creature.conditions.is_empty())
                    && self.has_ready(*id, is_for_saver)
            }
            Deed::Edit(id, Edit::DeathSave(_)) => self.has_ready(*id, is_for_saver),
            _ => false,
        }
    }

    fn has_ready(&self, id: CreatureId, fits: impl Fn(Occasion) -> bool) -> bool {
        let Some(at) = self.scene.place_of(id) else { return false };
        self.kind(at).answers.iter().any(|it| fits(it.occasion) && self.is_ready(at, &it.option))
    }

    /// The first answer that anyone would give to any of the rolls, and that roll.
    fn find_reaction<'o>(
        &mut self,
        deed: &Deed,
        outcome: &'o Outcome,
    ) -> Option<(Reaction<'p>, &'o Roll)> {
        let bystanders = &self.plan.bystanders;
        let used = deed.as_use();
        for (event, roll) in outcome.rolls() {
            let parties = [event.creature, roll.roller].map(|id| self.scene.place_of(id));
            for by in parties.into_iter().flatten().chain(bystanders.iter().copied()) {
                let answers = &self.kind(by).answers;
                if answers.is_empty() {
                    continue;
                }
                let made = Made { scene: &self.scene, outcome, event, roll, used };
                let occasions = made.occasions(self.participant(by));
                for answer in answers {
                    let occasion = occasions.iter().find(|(it, _)| *it == answer.occasion);
                    let Some(&(_, other)) = occasion else { continue };
                    let reaction = Reaction { by, answer, other };
                    let made = Made { scene: &self.scene, outcome, event, roll, used };
                    if answer.is_worth_using(&made)
                        && self.is_ready(by, &answer.option)
                        && !self.is_noted(reaction, roll)
                        && self.was_allowed(reaction, roll, used)
                    {
                        return Some((reaction, roll));
                    }
                }
            }
        }
        None
    }

    fn is_noted(&self, reaction: Reaction, roll: &Roll) -> bool {
        let is_same = |earlier: &Use| {
            earlier.actor == Some(self.id(reaction.by))
                && earlier.activity.name == reaction.answer.option.name
        };
        let mut amendments = self.answers.rolls[roll.answer].amendments.iter();
        amendments.any(|it| matches!(it, Amendment::React(earlier) if is_same(earlier)))
    }

    /// Whether the rules allowed it as things stood before the deed, which may have felled its user.
    fn was_allowed(&mut self, reaction: Reaction, roll: &Roll, used: Option<&Use>) -> bool {
        self.swap_with_saved_creatures();
        let user = self.participant(reaction.by);
        let activity = reaction.answer.option.activity();
        let is_unhindered = user.creature.conditions.is_empty() && !user.creature.is_down();
        let answered = Answered { roll, used, answers: &self.answers };
        let was_allowed = is_answer_to(&self.scene, user.id, reaction.other, activity, &answered)
            && (is_unhindered || hindrance(&self.scene, user.id, activity, &[]).is_none());
        self.swap_with_saved_creatures();
        was_allowed
    }

    /// Adds a reaction to the answers, for the next time that the deed is resolved.
    fn note(&mut self, reaction: Reaction, roll: &Roll) {
        let Reaction { by, answer, other } = reaction;
        let target = if answer.option.activity().is_on_self() { self.id(by) } else { other };
        let used = self.commit_to(by, answer, target);
        let kept = &mut self.answers.rolls[roll.answer];
        if answer.rerolls
            && let Some(formula) = &roll.formula
        {
            formula.reroll_d20(&mut kept.faces);
        }
        kept.amendments.push(Amendment::React(Box::new(used)));
    }

    /// Returns the use of an answer, and counts its slot against the turn.
    fn commit_to(&mut self, by: usize, answer: &Answer, target: CreatureId) -> Use {
        let option = &answer.option;
        let mut used = self.use_on(by, option.first_use(), vec![target]);
        used.takes = Some(option.timing);
        used.costs.extend(option.costs.in_turn(self.scene.turn_began));
        if option.spends_slot() && option.timing != Timing::Reaction {
            self.has_spent_slot = Some(by);
        }
        used
    }

    /// The first of the other side who has a spell in answer to this one casts it.
    fn answer_casting(&mut self, cast: &Use) {
        let Some(caster) = cast.actor.and_then(|id| self.scene.place_of(id)) else { return };
        let level = cast.upcast.or(cast.activity.level).unwrap_or_default();
        for by in self.everyone() {
            if self.is_foe(by) == self.is_foe(caster) || !self.stands(by) {
                continue;
            }
            for answer in &self.kind(by).answers {
                let option = &answer.option;
                let is_worth_it = answer.occasion != Occasion::SpellCast
                    || level >= WORTH_COUNTERING
                    || option.costs.is_at_will();
                if option.activity().level.is_some()
                    && is_worth_it
                    && self.is_ready(by, option)
                    && let Some(target) = aim_at_casting(option.activity(), self.id(by), cast)
                    && self.is_allowed(by, option)
                {
                    let used = self.commit_to(by, answer, target);
                    self.answers.counters.push(used);
                    return;
                }
            }
        }
    }
}

fn is_for_attacker(occasion: Occasion) -> bool {
    matches!(occasion, Occasion::Hitting | Occasion::Missing | Occasion::FailingRoll)
}

fn is_for_saver(occasion: Occasion) -> bool {
    matches!(occasion, Occasion::FailingSave | Occasion::FailingRoll)
}

fn is_for_target(occasion: Occasion) -> bool {
    is_for_saver(occasion)
        || matches!(occasion, Occasion::Hit | Occasion::Missed | Occasion::Damaged)
}
