//! The total of one part: its expression, then advantage, then the floor at zero.

use super::budget::Budget;
use super::draws::Draws;
use super::error::{OddsError, Stop};
use super::mix::Mixture;
use super::value::Value;
use super::walk::Walk;
use super::weights::Weights;
use crate::dice::RollType;
use crate::dice::ast::{Expr, Function, Operator, Part};

/// The total of one result, and the dice that it draws.
pub fn total(part: &Part, exact: &Budget, search: &Budget) -> Result<(Value, Draws), OddsError> {
    let pick = part.kept_result();
    let has_lone = has_lone(&part.expr);
    let lone_keeps = rises(&part.expr).map(|rises| if rises { pick } else { pick.opposite() });
    let mut walk = Walk { exact, search, crit: part.crit, lone_keeps, draws: Draws::default() };
    let mut value = walk.value(&part.expr)?;
    let mut draws = walk.draws;
    if has_lone && lone_keeps.is_none() {
        // Both rolls can fall alike, so the bounds are those of one.
        let weights = value.exact().and_then(|_| case_by_case(part, exact, part.expr.clone()));
        value.weights = weights.ok();
    } else if !has_lone && part.mode != RollType::Normal {
        value = value.extreme(&value, pick)?;
        draws.add(walk.draws, 1);
    }
    Ok((if part.keeps_sign() { value } else { value.floored()? }, draws))
}

fn has_lone(expr: &Expr) -> bool {
    expr.any_dice(&|dice| dice.has_second_roll)
}

/// Whether the value rises or falls with the lone d20, if it plainly does one of the two. Then the
/// better result is the one with the higher, or the lower, d20.
fn rises(expr: &Expr) -> Option<bool> {
    match expr {
        Expr::Number(_) | Expr::Call(Function::Abs, _) => None,
        Expr::Dice(dice) => dice.has_second_roll.then_some(true),
        Expr::Negate(inner) => rises(inner).map(|rises| !rises),
        Expr::Nested(inner) | Expr::Labelled(inner, _) => rises(inner),
        Expr::Call(_, members) | Expr::Group(members, _) => members.iter().find_map(rises),
        Expr::Chain(steps) => {
            let (operator, lone) = steps.iter().find(|step| has_lone(&step.1))?;
            let keeps_order = |(operator, step): &(Operator, Expr)| match operator {
                Operator::Remainder => false,
                _ if has_lone(step) => matches!(operator, Operator::Add | Operator::Multiply),
                _ => matches!(step, Expr::Number(1..)),
            };
            let plain =
                steps.iter().all(|step| step.0.is_additive()) || steps.iter().all(keeps_order);
            if !plain {
                return None;
            }
            rises(lone).map(|rises| rises != (*operator == Operator::Subtract))
        }
    }
}

/// The better of two results that share all dice but the lone d20, as in `abs(1d20-2d6) adv`: each
/// value of the other dice is tried in turn.
fn case_by_case(part: &Part, budget: &Budget, mut expr: Expr) -> Result<Weights, Stop> {
    let weights = |expr: &Expr| {
        let crit = part.crit;
        let draws = Draws::default();
        let mut walk = Walk { exact: budget, search: budget, crit, lone_keeps: None, draws };
        walk.value(expr)?.weights.ok_or(Stop::OutOfReach)
    };
    budget.spend(super::sample::size(&expr), 400)?;
    let Some(shared) = first_shared(&mut expr) else {
        let once = weights(&expr)?;
        return once.extreme(&once, part.kept_result());
    };
    let mut total = Mixture::new(budget)?;
    for &(value, chance) in weights(shared)?.outcomes() {
        let mut case = expr.clone();
        if let Some(shared) = first_shared(&mut case) {
            *shared = Expr::Number(value);
        }
        total.add(&[case_by_case(part, budget, case)?.times(chance)])?;
    }
    total.finish()
}

/// The first whole operand that has dice but not the lone d20.
fn first_shared(expr: &mut Expr) -> Option<&mut Expr> {
    if !has_lone(expr) {
        return expr.has_dice().then_some(expr);
    }
    match expr {
        Expr::Number(_) | Expr::Dice(_) => None,
        Expr::Negate(inner) | Expr::Nested(inner) | Expr::Labelled(inner, _) => first_shared(inner),
        Expr::Call(_, members) | Expr::Group(members, _) => {
            members.iter_mut().find_map(first_shared)
        }
        Expr::Chain(steps) => steps.iter_mut().find_map(|step| first_shared(&mut step.1)),
    }
}
