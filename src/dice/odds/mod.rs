//! The odds of a formula, from the same syntax tree that is rolled. `docs/odds.md` has the method.

mod attack;
mod bounds;
mod budget;
mod counts;
mod die;
mod draws;
mod error;
mod extremes;
mod mix;
mod part;
mod pool;
mod preset;
mod ranks;
mod sample;
mod summary;
mod sums;
#[cfg(test)]
mod tests;
mod value;
mod walk;
mod weights;

use attack::Strikes;
use budget::Budget;
use draws::Draws;
pub use error::OddsError;
use error::Reason;
use sample::Allowance;
pub(crate) use summary::Chance;
pub use summary::Odds;
use value::Value;

use super::Formula;

/// The work that one formula may take, in [`Budget`]'s units.
const EXACT_WORK: usize = 400_000_000;
const BOUNDS_WORK: usize = 40_000_000;
/// Exact work that each part brings, so that a heavy part leaves the light ones after it exact.
const WORK_PER_PART: usize = 1_000_000;
const EXACT_BYTES: usize = 72 << 20;

/// The odds of each `;` part of a formula. A repeated part gives the odds of one result.
///
/// The damage of an attack with an AC includes its misses and its critical hits.
///
/// They are computed where that is possible within a fixed budget, of under a second in a release
/// build, and estimated from sample rolls otherwise: see [`Odds::is_exact`]. The same formula always
/// gives the same answer.
///
/// ```
/// use hitdice::dice::{self, Formula};
///
/// let formula: Formula = "d20+7 adv vs 16; 4d6kh3".parse()?;
/// let odds = dice::odds(&formula)?;
/// assert!(odds[0].chance().is_some_and(|chance| (chance - 0.84).abs() < 1e-12));
/// assert_eq!((odds[1].min(), odds[1].max()), (Some(3), Some(18)));
/// assert_eq!(format!("{:.4}", odds[1].mean()), "12.2446");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If some rolls of the formula are errors, as in `12/(1d6-1)`, or it is too large even to estimate.
pub fn odds(formula: &Formula) -> Result<Vec<Odds>, OddsError> {
    let parts = formula.parts();
    let attacks = parts.iter().filter(|part| part.against_ac).count();
    // If there are attacks, they take half of the sampling and the totals take the other half.
    let allowance = Allowance::WHOLE.shared_by(if attacks > 0 { 2 } else { 1 });
    let (totals, strikes) = compute(formula, allowance.shared_by(attacks))?;
    let estimates = totals.iter().filter(|total| total.weights.is_none()).count();

    let mut all = Vec::with_capacity(parts.len());
    for (index, (part, total)) in parts.iter().zip(totals).enumerate() {
        if let Some(preset) = &part.preset {
            all.push(preset::odds(&*preset.0)?);
            continue;
        }
        let odds = if let Some(weights) = total.weights {
            // Damage is only as exact as its attack's chance to hit.
            let attack = attack_against_ac(formula, index).unwrap_or(index);
            let samples = strikes[attack].and_then(|strikes| strikes.samples);
            Odds::new(weights.into_outcomes(), total.bounds, part.target, samples)
        } else {
            let rolls = sample_totals(formula, index, allowance.shared_by(estimates))?;
            Odds::new(sample::shares(&rolls), total.bounds, part.target, Some(rolls.len()))
        };
        all.push(odds.with_strikes(strikes[index]));
    }
    Ok(all)
}

/// Each part's total as far as the budget reaches, and each part's chances to hit if it has an AC.
fn compute(
    formula: &Formula,
    per_attack: Allowance,
) -> Result<(Vec<Value>, Vec<Option<Strikes>>), OddsError> {
    let exact = Budget::new(EXACT_WORK, EXACT_BYTES);
    let search = Budget::new(BOUNDS_WORK, 0);
    let mut draws = Draws::default();
    let mut totals = Vec::new();
    let mut strikes: Vec<Option<Strikes>> = vec![None; formula.parts().len()];
    for (index, part) in formula.parts().iter().enumerate() {
        exact.grant(WORK_PER_PART);
        let (total, drawn) = match attack_against_ac(formula, index).and_then(|at| strikes[at]) {
            Some(attack) => attack.damage(part, &exact, &search)?,
            None => part::total(part, &exact, &search)?,
        };
        draws.add(drawn, part.repeat);
        if !draws.within_limit() {
            return Err(OddsError(Reason::MayDrawTooMany));
        }
        totals.push(total);
        if part.against_ac {
            strikes[index] = Some(Strikes::of(part, &exact, per_attack)?);
        }
    }
    Ok((totals, strikes))
}

/// Totals of the part at `index`, ascending. Damage is rolled after its attack each time.
fn sample_totals(
    formula: &Formula,
    index: usize,
    allowance: Allowance,
) -> Result<Vec<i64>, OddsError> {
    let places = attack_against_ac(formula, index).into_iter().chain([index]);
    let parts: Vec<_> = places.map(|at| formula.parts()[at].clone()).collect();
    sample::rolls(&sample::once(&parts), allowance, |last| last.total())
}

/// If the part at `index` is the damage of an attack with an AC, the place of that attack.
fn attack_against_ac(formula: &Formula, index: usize) -> Option<usize> {
    formula.attack_of(index).filter(|at| formula.parts()[*at].against_ac)
}
