//! Whether a formula stays within the limit on dice.
//!
//! Any explosion could pass it in theory. The odds leave the limit out where the chance of that is
//! of the order of 1e-12 or less, and are refused otherwise.

use crate::dice::ast::{Condition, Dice, Explosion, Modifier};
use crate::dice::limits::MAX_DICE;

/// How many dice are drawn, erring on the high side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Draws {
    mean: f64,
    variance: f64,
    /// The longest chain of rolls that one die may set off.
    chain: f64,
}

/// A bell curve, and a chain of rolls, have a chance of 1e-12 to reach this far.
const STANDARD_DEVIATIONS: f64 = 7.1;
const LOG_CHANCE: f64 = -27.7;

impl Draws {
    pub fn of(dice: &Dice, count: i64) -> Self {
        let mut pool = count as f64;
        let mut draws = Self { mean: pool, ..Self::default() };
        // How many times likelier than on a fresh die any one value is, if that is known.
        let mut bias = Some(1.0);
        for &modifier in &dice.modifiers {
            if !draws.within_limit() {
                break;
            }
            let (condition, chains) = match modifier {
                Modifier::RerollOnce(condition) => (condition, false),
                Modifier::RerollAlways(condition) | Modifier::Explode(_, condition) => {
                    (condition, true)
                }
                Modifier::CriticalSuccess(_) | Modifier::CriticalFailure(_) => continue,
                Modifier::Select(selection) => {
                    pool = selection.kept(pool.ceil() as usize).map_or(pool, |r| r.len() as f64);
                    bias = None;
                    continue;
                }
                Modifier::RaiseTo(_) | Modifier::LowerTo(_) => {
                    bias = None;
                    continue;
                }
            };
            let fresh = share(dice, condition);
            let starts = bias.map_or(1.0, |bias: f64| (bias * fresh).min(1.0));
            let again = if chains { fresh } else { 0.0 };
            let each = starts / (1.0 - again);
            draws.mean += pool * each;
            draws.variance += pool * each * ((1.0 + again) / (1.0 - again) - each).max(0.0);
            draws.chain = draws.chain.max(LOG_CHANCE / again.ln());
            match modifier {
                Modifier::Explode(Explosion::Separate, _) => pool += pool * each,
                Modifier::Explode(..) => bias = None,
                _ => bias = bias.map(|bias| bias + each),
            }
        }
        draws
    }

    pub fn add(&mut self, more: Self, times: usize) {
        self.mean += more.mean * times as f64;
        self.variance += more.variance * times as f64;
        self.chain = self.chain.max(more.chain);
    }

    pub fn within_limit(self) -> bool {
        self.mean + STANDARD_DEVIATIONS * self.variance.sqrt() + self.chain <= f64::from(MAX_DICE)
    }
}

/// The share of the faces that match.
fn share(dice: &Dice, condition: Condition) -> f64 {
    let matching = condition.range();
    let low = dice.sides.lowest().max(*matching.start());
    let high = dice.sides.highest().min(*matching.end());
    if low > high { 0.0 } else { (high - low + 1) as f64 / f64::from(dice.sides.count()) }
}
