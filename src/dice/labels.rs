//! Splits a total among its labels, which is how damage gets its types.

use super::ast::{Expr, Operator};
use super::eval::{Replay, Terms};
use crate::i18n::fold;

type Shares<'e> = Vec<(Option<&'e str>, i64)>;

pub(super) fn split(expr: &Expr, mut replay: Replay) -> Option<Vec<(Option<String>, i64)>> {
    let mut totals: Vec<(Option<String>, i64)> = Vec::new();
    let mut names = Vec::new();
    for (label, share) in covered(shares(expr, &mut replay)?, None) {
        let name = label.map(fold);
        if let Some(seen) = names.iter().position(|seen| *seen == name) {
            totals[seen].1 = totals[seen].1.checked_add(share)?;
        } else {
            names.push(name);
            totals.push((label.map(str::to_owned), share));
        }
    }
    Some(totals)
}

/// Gives each unlabelled share the next label. Those after the last get `outer`, or else the last.
fn covered<'e>(mut shares: Shares<'e>, outer: Option<&'e str>) -> Shares<'e> {
    let mut next = outer.or_else(|| shares.iter().rev().find_map(|(label, _)| *label));
    for (label, _) in shares.iter_mut().rev() {
        next = label.or(next);
        *label = next;
    }
    shares
}

/// Shares that add up to the value of `expr`. Labels inside brackets cover only what is inside.
fn shares<'e>(expr: &'e Expr, replay: &mut Replay) -> Option<Shares<'e>> {
    match expr {
        Expr::Labelled(inner, label) => {
            let inner = if let Expr::Nested(nested) = &**inner { nested } else { inner };
            Some(covered(shares(inner, replay)?, Some(label)))
        }
        Expr::Nested(inner) => Some(covered(shares(inner, replay)?, None)),
        Expr::Negate(inner) => scaled(shares(inner, replay)?, -1),
        Expr::Chain(steps) if expr.is_sum() => {
            let mut all = Vec::new();
            for (operator, step) in steps {
                let sign = if *operator == Operator::Subtract { -1 } else { 1 };
                all.extend(scaled(shares(step, replay)?, sign)?);
            }
            Some(all)
        }
        Expr::Group(members, _) => {
            let counted = replay.counted_members(expr)?;
            let mut all = Vec::new();
            for (index, member) in members.iter().enumerate() {
                let member = covered(shares(member, replay)?, None);
                if counted.contains(&index) {
                    all.extend(member);
                }
            }
            Some(all)
        }
        _ => match (expr, &expr.labels()[..]) {
            (_, []) => Some(vec![(None, replay.value(expr).ok()?)]),
            (_, [first, rest @ ..]) if rest.iter().all(|other| fold(other) == fold(first)) => {
                Some(vec![(Some(first), replay.value(expr).ok()?)])
            }
            (Expr::Chain(factors), _) => distributed(factors, replay),
            _ => None,
        },
    }
}

/// The shares of a product in which one factor has the labels and the others are constants.
fn distributed<'e>(factors: &'e [(Operator, Expr)], replay: &mut Replay) -> Option<Shares<'e>> {
    let mut labelled = None;
    let mut scale = 1i64;
    for (operator, factor) in factors {
        if !matches!(operator, Operator::Add | Operator::Multiply) {
            return None;
        }
        match shares(factor, replay)? {
            own if own.iter().any(|(label, _)| label.is_some()) && labelled.is_none() => {
                labelled = Some(own);
            }
            own if own.iter().all(|(label, _)| label.is_none()) && !factor.has_dice() => {
                scale = scale.checked_mul(replay.value(factor).ok()?)?;
            }
            _ => return None,
        }
    }
    scaled(labelled?, scale)
}

fn scaled(shares: Shares, scale: i64) -> Option<Shares> {
    shares.into_iter().map(|(label, share)| Some((label, share.checked_mul(scale)?))).collect()
}

impl Expr {
    /// Its labels, from left to right.
    pub fn labels(&self) -> Vec<&str> {
        let mut labels = Vec::new();
        collect_labels(self, &mut labels);
        labels
    }
}

fn collect_labels<'e>(expr: &'e Expr, labels: &mut Vec<&'e str>) {
    match expr {
        Expr::Number(_) | Expr::Dice(_) => {}
        Expr::Labelled(inner, label) => {
            collect_labels(inner, labels);
            labels.push(label);
        }
        Expr::Negate(inner) | Expr::Nested(inner) => collect_labels(inner, labels),
        Expr::Chain(steps) => steps.iter().for_each(|(_, step)| collect_labels(step, labels)),
        Expr::Call(_, members) | Expr::Group(members, _) => {
            members.iter().for_each(|member| collect_labels(member, labels));
        }
    }
}
