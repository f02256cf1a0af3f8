//! Amounts of damage and healing, and what is added to a roll.

use serde::{Deserialize, Serialize};

use super::Written;
use crate::dice::{self, Formula, Part, RollResult, Rolled};
use crate::health::{DamageType, Hit};
use crate::rules::vocabulary::{labelled_type, named_type, only_type_in};

#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Dice(Damage),
    /// It has been rolled already, or has a fraction.
    Exact(Hit),
    /// The damage that was just taken.
    Taken,
    HalfTaken,
    /// Its part of this type.
    TakenOf(DamageType),
    /// The HP that the last healing gave.
    Regained,
    /// The maximum HP of whoever gets it.
    All,
    /// So much, or as much less as brings whoever gets it to half their maximum HP.
    UpToHalf(u32),
}

/// A formula whose labels are damage types.
#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    pub formula: Written<Formula>,
    /// If all of it is of one type, which spares sorting its dice at each roll.
    pub only_type: Option<DamageType>,
}

/// Dice or a number, with a sign: `+1d4`, `-2`, `+2d8[radiant]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub is_penalty: bool,
    pub formula: Written<Formula>,
}

impl From<Formula> for Amount {
    fn from(formula: Formula) -> Self {
        let only_type = match formula.parts() {
            // Inside brackets a label covers only a part.
            [part] if part.comment().is_none() && !part.formula().contains(['(', '{']) => {
                match part.labels()[..] {
                    [label] => Some(labelled_type(label)),
                    _ => None,
                }
            }
            _ => None,
        };
        Self::Dice(Damage { formula: formula.into(), only_type })
    }
}

impl Amount {
    pub fn dice(&self) -> Option<&Damage> {
        if let Self::Dice(damage) = self { Some(damage) } else { None }
    }
}

impl Damage {
    /// The label of its first typed part, as it was written.
    pub fn first_label(&self) -> Option<&str> {
        self.formula.parts().first()?.labels().first().copied()
    }
}

impl Term {
    /// A plain number. It is `None` if the number is too large for a formula.
    pub fn of_number(number: i64) -> Option<Self> {
        let formula: Formula = number.unsigned_abs().to_string().parse().ok()?;
        Some(Self { is_penalty: number < 0, formula: formula.into() })
    }
    pub fn add_to(&self, roll: &mut Formula) -> Result<(), dice::Error> {
        match roll.add_lone_term(&self.formula, self.is_penalty) {
            Some(added) => added,
            None => roll.add_bonus(&self.to_string()),
        }
    }

    /// Its value, if it has no dice.
    pub fn number(&self) -> Option<i64> {
        let value = self.formula.constant()?;
        Some(if self.is_penalty { -value } else { value })
    }
}

/// A result's total by label, none of it negative: what one label lacks is taken off the others.
/// `None` if that cannot be told, or if the comment names a type that the labels leave no room for.
pub fn shares(part: &Part, result: &RollResult) -> Option<Vec<(Option<String>, f64)>> {
    let by_label = result.by_label()?;
    if let Some(named) = part.typed_comment().and_then(named_type) {
        let fits = |label: &str| labelled_type(label) == named;
        by_label.iter().find(|(label, _)| label.as_deref().is_none_or(fits))?;
    }
    let mut left = result.total().max(0);
    let shares = by_label.into_iter().map(|(label, amount)| {
        let share = amount.clamp(0, left);
        left -= share;
        (label, share as f64)
    });
    Some(shares.collect())
}

/// The damage of all of a roll's results, or `None` if its types cannot be told apart.
pub fn damage_in(formula: &Formula, rolled: &Rolled) -> Option<Hit> {
    let mut hit = Hit::default();
    for result in rolled.results().iter().filter(|result| !result.is_spared()) {
        let part = &formula.parts()[result.part()];
        let unlabelled = part.comment().and_then(only_type_in);
        for (label, share) in shares(part, result)? {
            let kind = label.as_deref().map(labelled_type).or(unlabelled.clone());
            *hit.amounts.entry(kind).or_default() += share;
        }
        hit.critical |= result.is_crit();
    }
    Some(hit)
}
