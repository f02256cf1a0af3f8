//! The odds of a preset, from the cases that it lists.

use std::collections::BTreeMap;

use super::bounds::{Bounds, End};
use super::error::{OddsError, Reason};
use super::summary::{Chance, Odds};
use crate::dice::ast::Condition;
use crate::dice::{Cases, Outcome, Preset};

pub fn odds(preset: &dyn Preset) -> Result<Odds, OddsError> {
    let Cases { mut all, order, is_endless } = preset.odds().ok_or(OddsError(Reason::TooLarge))?;
    all.retain(|case| case.2 > 0.0);
    // The chance of each total, and how much likelier it is to succeed than not.
    let mut totals = BTreeMap::<i64, (f64, f64)>::new();
    let succeeds = |outcome: Option<Outcome>| outcome.and_then(|it| it.success) == Some(true);
    for &(total, outcome, chance) in &all {
        let sums = totals.entry(total).or_default();
        *sums = (sums.0 + chance, sums.1 + if succeeds(outcome) { chance } else { -chance });
    }
    let chance = |test: &dyn Fn(Option<Outcome>) -> bool| {
        let cases = all.iter().filter(|case| test(case.1));
        let count = cases.clone().count();
        Chance::new(cases.map(|case| case.2).sum(), count > 0, count == all.len())
    };
    let named = order.iter().map(|&outcome| (outcome, chance(&|other| other == Some(outcome))));
    let named: Vec<_> = named.filter(|(_, chance)| chance.possible).collect();
    let is_judged = all.iter().all(|case| case.1.is_some_and(|it| it.success.is_some()));

    // The chart marks the run of totals at either end that mostly succeed.
    let is_good = |total: &(&i64, &(f64, f64))| total.1.1 > 0.0;
    let high = totals.iter().rev().take_while(is_good).last().map(|it| Condition::AtLeast(*it.0));
    let low = totals.iter().take_while(is_good).last().map(|it| Condition::AtMost(*it.0));
    let end = |total: Option<&i64>| End::At(total.copied().unwrap_or_default());
    let highest = if is_endless { End::NoCeiling } else { end(totals.keys().next_back()) };
    let bounds = Bounds { low: end(totals.keys().next()), high: highest };
    let outcomes = totals.iter().map(|(total, sums)| (*total, sums.0)).collect();
    let target = if is_judged { high.or(low) } else { None };
    let odds = Odds::new(outcomes, bounds, target, None);
    Ok(odds.with_named(named, is_judged.then(|| chance(&succeeds))))
}
