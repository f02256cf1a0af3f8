//! The odds of a preset, from the cases that it lists.

use std::collections::BTreeMap;

use super::bounds::{Bounds, End};
use super::error::{OddsError, Reason};
use super::summary::{Chance, Odds};
use crate::dice::ast::Condition;
use crate::dice::{Cases, Outcome, Preset};

/// A total, what the game calls it, and its chance.
type Case = (i64, Option<Outcome>, f64);

/// All the cases of one total.
#[derive(Default)]
struct Total {
    chance: f64,
    /// How much likelier it is to succeed than not.
    lead: f64,
}

pub fn odds(preset: &dyn Preset) -> Result<Odds, OddsError> {
    let Cases { mut all, order, is_endless } = preset.odds().ok_or(OddsError(Reason::TooLarge))?;
    all.retain(|&(_, _, chance)| chance > 0.0);
    let totals = by_total(&all);
    let outcomes = totals.iter().map(|(value, total)| (*value, total.chance)).collect();
    let end = |total: Option<&i64>| End::At(total.copied().unwrap_or_default());
    let bounds = Bounds {
        low: end(totals.keys().next()),
        high: if is_endless { End::NoCeiling } else { end(totals.keys().next_back()) },
    };

    let mut named = Vec::new();
    for &outcome in order {
        let chance = chance_that(&all, |other| other == Some(outcome));
        if chance.possible {
            named.push((outcome, chance));
        }
    }
    let is_judged = all.iter().all(|&(_, outcome, _)| success(outcome).is_some());
    if !is_judged {
        return Ok(Odds::new(outcomes, bounds, None, None).with_named(named, None));
    }
    let judged = chance_that(&all, |outcome| success(outcome) == Some(true));
    Ok(Odds::new(outcomes, bounds, target(&totals), None).with_named(named, Some(judged)))
}

fn success(outcome: Option<Outcome>) -> Option<bool> {
    outcome?.success
}

fn by_total(cases: &[Case]) -> BTreeMap<i64, Total> {
    let mut totals = BTreeMap::<i64, Total>::new();
    for &(value, outcome, chance) in cases {
        let total = totals.entry(value).or_default();
        total.chance += chance;
        total.lead += if success(outcome) == Some(true) { chance } else { -chance };
    }
    totals
}

fn chance_that(cases: &[Case], test: impl Fn(Option<Outcome>) -> bool) -> Chance {
    let passing = cases.iter().filter(|&&(_, outcome, _)| test(outcome));
    let count = passing.clone().count();
    Chance::new(passing.map(|&(_, _, chance)| chance).sum(), count > 0, count == cases.len())
}

/// The run of totals at either end that mostly succeed, for the chart to mark.
fn target(totals: &BTreeMap<i64, Total>) -> Option<Condition> {
    let mostly_succeeds = |(_, total): &(&i64, &Total)| total.lead > 0.0;
    if let Some((least, _)) = totals.iter().rev().take_while(mostly_succeeds).last() {
        return Some(Condition::AtLeast(*least));
    }
    let (most, _) = totals.iter().take_while(mostly_succeeds).last()?;
    Some(Condition::AtMost(*most))
}
