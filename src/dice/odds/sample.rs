//! Estimates, from rolls of the real evaluator.

use super::error::{OddsError, Reason};
use crate::dice::ast::{Count, Dice, Expr, Modifier, Part};
use crate::dice::{DiceSource, Formula, RandomDice, RollResult};

/// Fixed, so that asking again gives the same estimate.
const SEED: u64 = 20;
/// With fewer rolls the margin would pass five points.
const MIN_SAMPLES: usize = 400;

/// Units of work: for a roll, a node of its tree, a die drawn, and a die under a modifier.
const ROLL: usize = 250;
const NODE: usize = 40;
const DRAW: usize = 12;
const TEST: usize = 4;
const SORT: usize = 16;

/// What estimates may take, in units of work and in sample rolls.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub work: usize,
    pub samples: usize,
}

impl Allowance {
    /// For all the estimates of one formula.
    pub const WHOLE: Self = Self { work: 300_000_000, samples: 160_000 };

    /// An equal share for each of so many.
    pub fn shared_by(self, count: usize) -> Self {
        let count = count.max(1);
        Self { work: self.work / count, samples: self.samples / count }
    }
}

/// Fair dice that count how many are drawn.
struct Counted {
    dice: RandomDice,
    draws: usize,
}

impl DiceSource for Counted {
    fn face(&mut self, sides: u32) -> u32 {
        self.draws += 1;
        self.dice.face(sides)
    }
}

/// The parts as a formula that rolls each once.
pub fn once(parts: &[Part]) -> Formula {
    let parts = parts.iter().map(|part| Part { repeat: 1, ..part.clone() });
    Formula::of(parts.collect(), Default::default())
}

/// Values of the formula's last result, ascending: as many as the allowance pays for.
pub fn rolls(
    formula: &Formula,
    allowance: Allowance,
    value: impl Fn(&RollResult) -> i64,
) -> Result<Vec<i64>, OddsError> {
    let mut source = Counted { dice: RandomDice::from_seed(SEED), draws: 0 };
    let cost = |part: &Part| {
        let passes = (1 + usize::from(part.crit)) * part.rolls();
        ROLL + NODE * size(&part.expr) * passes
    };
    let per_roll: usize = formula.parts().iter().map(cost).sum();
    let per_draw =
        formula.parts().iter().map(|part| DRAW + handling(&part.expr)).fold(0, usize::max);
    let Allowance { work, samples } = allowance;
    let mut totals = Vec::new();
    while totals.len() < samples && totals.len() * per_roll + source.draws * per_draw < work {
        totals.extend(formula.roll(&mut source)?.results().last().map(&value));
    }
    if totals.len() < MIN_SAMPLES {
        return Err(OddsError(Reason::TooLarge));
    }
    totals.sort_unstable();
    Ok(totals)
}

/// Each of the ascending totals with its share of them.
pub fn shares(totals: &[i64]) -> Vec<(i64, f64)> {
    let alike = totals.chunk_by(|a, b| a == b);
    alike.map(|run| (run[0], run.len() as f64 / totals.len() as f64)).collect()
}

/// How many nodes, modifiers and selections a tree has.
pub fn size(expr: &Expr) -> usize {
    let own = match expr {
        Expr::Dice(dice) => dice.modifiers.len(),
        Expr::Group(members, selections) => members.len() * selections.len(),
        _ => 0,
    };
    1 + own + operands(expr).into_iter().map(size).sum::<usize>()
}

/// What modifiers cost for each die, in the term where they cost most.
fn handling(expr: &Expr) -> usize {
    let cost =
        |modifier: &Modifier| if matches!(modifier, Modifier::Select(_)) { SORT } else { TEST };
    let own = if let Expr::Dice(dice) = expr { dice.modifiers.iter().map(cost).sum() } else { 0 };
    operands(expr).into_iter().map(handling).fold(own, usize::max)
}

fn operands(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Dice(Dice { count: Count::Computed(inner), .. })
        | Expr::Negate(inner)
        | Expr::Nested(inner)
        | Expr::Labelled(inner, _) => vec![inner],
        Expr::Number(_) | Expr::Dice(_) => Vec::new(),
        Expr::Chain(steps) => steps.iter().map(|step| &step.1).collect(),
        Expr::Call(_, members) | Expr::Group(members, _) => members.iter().collect(),
    }
}
