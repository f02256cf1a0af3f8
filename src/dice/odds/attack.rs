//! Attacks: the chances of a miss, a hit and a critical hit, and the damage that follows.

use super::bounds::Bounds;
use super::budget::Budget;
use super::draws::Draws;
use super::error::OddsError;
use super::mix::mix;
use super::sample::Allowance;
use super::value::Value;
use super::weights::Weights;
use super::{part, sample};
use crate::dice::ast::Part;
use crate::dice::{EveryRoll, Formula, Strike};

/// The units of work that one roll of an attack takes, for each node of its tree and one more.
const NODE: usize = 120;
/// An attack that can draw more dice than this has too many rolls to go through.
const MAX_DRAWS: usize = 24;

/// The chances of a miss, a hit and a critical hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strikes {
    pub chances: [f64; 3],
    /// How many rolls an estimate rests on.
    pub samples: Option<usize>,
}

impl Strikes {
    /// The natural die and the total depend on each other, so every roll is gone through. If there
    /// are too many, the chances are estimated.
    pub fn of(attack: &Part, exact: &Budget, allowance: Allowance) -> Result<Self, OddsError> {
        let formula = sample::once(std::slice::from_ref(attack));
        if let Some(chances) = every_roll(&formula, exact) {
            return Ok(Self { chances, samples: None });
        }
        let strikes = sample::rolls(&formula, allowance, |last| {
            last.strike().unwrap_or(Strike::Miss) as i64
        })?;
        let mut chances = [0.0; 3];
        for (strike, share) in sample::shares(&strikes) {
            chances[strike as usize] = share;
        }
        Ok(Self { chances, samples: Some(strikes.len()) })
    }

    pub fn chance(self, strike: Strike) -> f64 {
        self.chances[strike as usize]
    }

    /// The total of a part that is this attack's damage, and the most dice that it draws.
    pub fn damage(
        self,
        damage: &Part,
        exact: &Budget,
        search: &Budget,
    ) -> Result<(Value, Draws), OddsError> {
        let (hit, _) = part::total(damage, exact, search)?;
        let (critical, draws) = part::total(&Part { crit: true, ..damage.clone() }, exact, search)?;
        let values = [Value::certain(exact, 0)?, hit, critical];
        let estimated = self.samples.is_some();
        let cases = || values.iter().zip(self.chances).filter(|case| estimated || case.1 > 0.0);
        let bounds = cases().map(|(value, _)| value.bounds).reduce(Bounds::union);
        let terms: Result<Vec<_>, _> =
            cases().map(|(value, chance)| Ok(value.exact()?.times(chance))).collect();
        let weights = terms.and_then(|terms| mix(exact, &terms)).map(Weights::normalised);
        Ok((Value::new(bounds.unwrap_or(Bounds::only(0)), weights)?, draws))
    }
}

/// Adds up the chances of every possible roll. `None` if there are too many rolls.
fn every_roll(formula: &Formula, exact: &Budget) -> Option<[f64; 3]> {
    let mut chances = [0.0; 3];
    let work: usize = formula.parts().iter().map(|part| sample::size(&part.expr) + 1).sum();
    let mut dice = EveryRoll::default();
    // Half of the budget is kept for the damage.
    let reserve = exact.work_left() / 2;
    while exact.work_left() > reserve && exact.spend(work, NODE).is_ok() {
        let Ok(rolled) = formula.roll(&mut dice) else { break };
        if dice.drawn() > MAX_DRAWS {
            break;
        }
        let strike = rolled.results()[0].strike().unwrap_or(Strike::Miss);
        chances[strike as usize] += dice.chance();
        if !dice.advance() {
            return Some(chances);
        }
    }
    None
}
