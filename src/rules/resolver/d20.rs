//! What every d20 goes through: advantage, bonuses, amendments, and the faces that it has kept.

use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::{Amendment, Applied, Failure, Resolver, Roll, RollKind, StepId};
use crate::dice::{self, Formula, Natural, RollType};
use crate::rules::games;
use crate::rules::model::{Adjustment, Occasion, Stat, Term, Written};

/// Any advantage and any disadvantage cancel, however many there are of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advantages {
    pub has_advantage: bool,
    pub has_disadvantage: bool,
}

impl Advantages {
    pub fn of(formula: &Formula) -> Self {
        let mode = formula.mode();
        Self {
            has_advantage: mode == RollType::Advantage,
            has_disadvantage: mode == RollType::Disadvantage,
        }
    }

    pub fn is_advantage(self) -> bool {
        self.has_advantage && !self.has_disadvantage
    }

    pub fn is_disadvantage(self) -> bool {
        self.has_disadvantage && !self.has_advantage
    }

    /// Gives a formula the mode that these come to.
    pub fn apply(self, formula: &mut Formula) -> Result<(), dice::Error> {
        match formula.mode() {
            RollType::Normal if self.is_advantage() => formula.add_mode(RollType::Advantage),
            RollType::Normal if self.is_disadvantage() => formula.add_mode(RollType::Disadvantage),
            RollType::Advantage if self.has_disadvantage => {
                formula.add_mode(RollType::Disadvantage)
            }
            RollType::Disadvantage if self.has_advantage => formula.add_mode(RollType::Advantage),
            _ => Ok(()),
        }
    }
}

impl Applied {
    pub(super) fn is_on_damage(&self) -> bool {
        self.stat.is_amount()
    }

    pub(super) fn is_on_d20(&self) -> bool {
        !self.is_on_damage() && self.stat != Stat::Ac
    }

    pub(super) fn bonus(&self) -> Option<&Term> {
        if let Adjustment::Bonus(term) = &self.adjustment { Some(term) } else { None }
    }
}

/// One id for each of a formula's dice terms.
pub(super) fn term_ids(id: StepId, formula: &Formula) -> impl Iterator<Item = StepId> + use<> {
    (0..formula.all_terms()).map(move |term| id.then(term as u64))
}

impl Resolver<'_> {
    /// What a roll's amendments do to it. The reactions among them are used now, but for those that
    /// wait for a hit.
    pub(super) fn amendments(
        &mut self,
        frame: &Frame,
        answer: usize,
        stat: Stat,
    ) -> Result<Vec<Applied>, Failure> {
        let mut applied = Vec::new();
        if self.answers.rolls[answer].amendments.is_empty() {
            return Ok(applied);
        }
        for (at, amendment) in self.answers.rolls[answer].amendments.clone().iter().enumerate() {
            let (stat, adjustment) = match amendment {
                Amendment::Advantage => (stat, Adjustment::Advantage),
                Amendment::Disadvantage => (stat, Adjustment::Disadvantage),
                Amendment::Bonus(term) => (stat, Adjustment::Bonus(term.clone())),
                Amendment::Critical => (stat, Adjustment::Critical),
                Amendment::Rider(_, term) => (Stat::Damage, Adjustment::Bonus(term.clone())),
                Amendment::Halve => (Stat::Damage, Adjustment::Halve),
                Amendment::React(used) if used.activity.answers != Some(Occasion::Hitting) => {
                    applied.extend(self.react(frame, at, used, None)?);
                    continue;
                }
                Amendment::React(_)
                | Amendment::Reroll
                | Amendment::Ruling(_)
                | Amendment::TakenBack => continue,
            };
            let id = StepId::default().then(at as u64 + 1);
            applied.push(Applied { cause: None, stat, adjustment, id });
        }
        Ok(applied)
    }

    /// Gives back what the answers to a failed roll cost, of those that are then free.
    pub(super) fn refund(&mut self, roll: &Roll) {
        if roll.success != Some(false) {
            return;
        }
        for amendment in self.answers.rolls[roll.answer].amendments.clone() {
            if let Amendment::React(used) = amendment
                && used.activity.is_free_on_failure
                && let Some(at) = used.actor.and_then(|actor| self.scene.place_of(actor))
            {
                for cost in &used.costs {
                    self.spend(at, &cost.counter, -i64::from(cost.amount));
                }
            }
        }
    }

    /// Rolls `own` with all that applies. It is a success if its formula has a target and meets it,
    /// unless an effect or the table says otherwise.
    pub(super) fn roll_d20(
        &mut self,
        roller: usize,
        kind: RollKind,
        answer: usize,
        own: &Written<Formula>,
        mut effects: Vec<Applied>,
    ) -> Result<Roll, Failure> {
        let roller = self.scene.creatures[roller].id;
        let kept = &mut self.answers.rolls[answer];
        let mut own = own.clone();
        if let Some(stored) = &kept.as_stored {
            own = games::parse(stored, &Default::default())?.into();
            // Only what has been given since format 2 has an origin.
            effects.retain(|it| it.cause.as_ref().is_none_or(|cause| cause.origin.is_some()));
        }
        let has =
            |wanted: Adjustment| effects.iter().any(|it| it.is_on_d20() && it.adjustment == wanted);
        let mut advantages = Advantages::of(&own);
        advantages.has_advantage |= has(Adjustment::Advantage);
        advantages.has_disadvantage |= has(Adjustment::Disadvantage);
        let loses_advantage = has(Adjustment::NoAdvantage);
        advantages.has_advantage &= !loses_advantage;
        let is_doomed = has(Adjustment::Fail);
        let ruled = kept.verdict.or(has(Adjustment::Succeed).then_some(true));
        let mut roll = Roll {
            answer,
            kind,
            roller,
            formula: None,
            total: 0,
            natural: None,
            success: ruled.or(is_doomed.then_some(false)),
            is_critical: false,
            ac: None,
            advantages,
            effects,
            lacks_bonus: false,
            against: Vec::new(),
        };
        if is_doomed {
            return Ok(roll);
        }

        let mut formula = own.clone();
        if roll.effects.iter().any(Applied::is_on_d20) {
            let mut changed = Formula::clone(&own);
            let mut terms = Vec::new();
            if loses_advantage && changed.mode() == RollType::Advantage {
                changed.add_mode(RollType::Disadvantage)?;
            }
            advantages.apply(&mut changed)?;
            for effect in roll.effects.iter().filter(|it| it.is_on_d20()) {
                if let Some(term) = effect.bonus() {
                    term.add_to(&mut changed)?;
                    terms.extend(term_ids(effect.id, &term.formula));
                }
                match effect.adjustment {
                    Adjustment::LeastFace(face) => changed.raise_dice(Some(face))?,
                    Adjustment::RerollOnes => changed.reroll_ones()?,
                    _ => {}
                }
            }
            let ranges = roll.effects.iter().filter_map(|it| match it.adjustment {
                Adjustment::CriticalFrom(face) => Some(face),
                _ => None,
            });
            if let Some(face) = ranges.min() {
                changed.set_critical_from(face)?;
            }
            kept.arrange(own.first_terms(), terms);
            formula = changed.into();
        }
        let rolled = formula.roll_keeping(&mut kept.faces, &mut self.dice)?;
        if !roller.is_monster() {
            self.outcome.new_d20s.extend(rolled.d20_faces().map(|face| (roller, face)));
        }
        if let Some(result) = rolled.results().first() {
            roll.total = result.raw_total();
            roll.natural = result.natural();
            roll.success = ruled.or(result.success());
            for effect in roll.effects.iter().filter(|it| it.is_on_d20()) {
                if let Adjustment::AtLeast(least) = effect.adjustment
                    && least > roll.total
                {
                    roll.total = least;
                    roll.success = ruled.or(formula.parts()[0].dc().map(|dc| least >= dc));
                }
            }
        }
        roll.formula = Some(formula.clone());
        if roll.effects.is_empty() {
            return Ok(roll);
        }
        // What acts on some faces only is named when one of those has shown.
        let rolled_total = rolled.results().first().map(|it| it.raw_total());
        let lowest = rolled.lowest_d20().unwrap_or_default();
        let is_in_range = roll.natural == Some(Natural::CriticalSuccess);
        roll.effects.retain(|it| match it.adjustment {
            _ if !it.is_on_d20() => true,
            Adjustment::RerollOnes => lowest == 1,
            Adjustment::LeastFace(face) => lowest < face,
            Adjustment::CriticalFrom(_) => is_in_range,
            Adjustment::AtLeast(least) => rolled_total < Some(least),
            _ => true,
        });
        Ok(roll)
    }
}
