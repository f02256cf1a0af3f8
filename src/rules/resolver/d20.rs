//! What every d20 goes through: advantage, bonuses, amendments, and the faces that it has kept.

use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::{Amendment, Applied, Failure, Resolver, Roll, RollAnswer, RollKind, StepId};
use crate::dice::{self, Formula, Natural, RollType, Rolled};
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
        let mut formula = own.clone();
        if let Some(stored) = &kept.as_stored {
            formula = games::parse(stored, &Default::default())?.into();
            // A formula of format 2 holds the effects of its day, and none of those has an origin.
            effects.retain(|it| it.cause.as_ref().is_none_or(|cause| cause.origin.is_some()));
        }
        let mut roll = Roll {
            answer,
            kind,
            roller,
            formula: None,
            total: 0,
            natural: None,
            success: kept.verdict,
            is_critical: false,
            ac: None,
            advantages: Advantages::of(&formula),
            effects,
            lacks_bonus: false,
            against: Vec::new(),
        };
        roll.advantages.has_advantage |= roll.has(Adjustment::Advantage);
        roll.advantages.has_advantage &= !roll.has(Adjustment::NoAdvantage);
        roll.advantages.has_disadvantage |= roll.has(Adjustment::Disadvantage);
        if roll.has(Adjustment::Succeed) {
            roll.success.get_or_insert(true);
        }
        if roll.has(Adjustment::Fail) {
            roll.success.get_or_insert(false);
            return Ok(roll);
        }

        if roll.effects.iter().any(Applied::is_on_d20) {
            formula = roll.changed_formula(&formula, kept)?.into();
        }
        let rolled = formula.roll_keeping(&mut kept.faces, &mut self.dice)?;
        if !roller.is_monster() {
            self.outcome.new_d20s.extend(rolled.d20_faces().map(|face| (roller, face)));
        }
        roll.take_result(&formula, &rolled);
        roll.drop_idle_effects(&rolled);
        roll.formula = Some(formula);
        Ok(roll)
    }
}

impl Roll {
    /// Whether one of its effects does this to the d20.
    pub(super) fn has(&self, wanted: Adjustment) -> bool {
        self.on_d20().any(|it| it.adjustment == wanted)
    }

    fn on_d20(&self) -> impl Iterator<Item = &Applied> {
        self.effects.iter().filter(|it| it.is_on_d20())
    }

    /// Writes its effects into a formula, and lines the kept faces up with the result.
    fn changed_formula(&self, own: &Formula, kept: &mut RollAnswer) -> Result<Formula, Failure> {
        let mut formula = own.clone();
        // Adding disadvantage is how a formula loses the advantage that was typed in it.
        if self.has(Adjustment::NoAdvantage) && formula.mode() == RollType::Advantage {
            formula.add_mode(RollType::Disadvantage)?;
        }
        self.advantages.apply(&mut formula)?;
        let mut terms = Vec::new();
        for effect in self.on_d20() {
            match &effect.adjustment {
                Adjustment::Bonus(term) => {
                    term.add_to(&mut formula)?;
                    terms.extend(term_ids(effect.id, &term.formula));
                }
                Adjustment::LeastFace(face) => formula.raise_dice(Some(*face))?,
                Adjustment::RerollOnes => formula.reroll_ones()?,
                _ => {}
            }
        }
        let critical_faces = self.effects.iter().filter_map(|it| match it.adjustment {
            Adjustment::CriticalFrom(face) => Some(face),
            _ => None,
        });
        if let Some(face) = critical_faces.min() {
            formula.set_critical_from(face)?;
        }
        kept.arrange(own.first_terms(), terms);
        Ok(formula)
    }

    /// Takes its total from the dice, and its success too unless that is decided already.
    fn take_result(&mut self, formula: &Formula, rolled: &Rolled) {
        let Some(result) = rolled.results().first() else { return };
        self.total = result.raw_total();
        self.natural = result.natural();
        let mut success = result.success();
        let minimums = self.on_d20().filter_map(|it| match it.adjustment {
            Adjustment::AtLeast(least) => Some(least),
            _ => None,
        });
        if let Some(least) = minimums.max()
            && least > self.total
        {
            self.total = least;
            success = formula.parts()[0].dc().map(|dc| least >= dc);
        }
        self.success = self.success.or(success);
    }

    /// Drops the effects that act only on faces that have not shown, so that no reply names them.
    fn drop_idle_effects(&mut self, rolled: &Rolled) {
        if self.effects.is_empty() {
            return;
        }
        let rolled_total = rolled.results().first().map(|it| it.raw_total());
        let lowest = rolled.lowest_d20().unwrap_or_default();
        let is_in_range = self.natural == Some(Natural::CriticalSuccess);
        self.effects.retain(|it| match it.adjustment {
            _ if !it.is_on_d20() => true,
            Adjustment::RerollOnes => lowest == 1,
            Adjustment::LeastFace(face) => lowest < face,
            Adjustment::CriticalFrom(_) => is_in_range,
            Adjustment::AtLeast(least) => rolled_total < Some(least),
            _ => true,
        });
    }
}
