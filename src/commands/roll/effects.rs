//! Which of the Damage, Half and Heal buttons a public roll gets.

use crate::dice::{Formula, Rolled};
use crate::framework::Control;
use crate::health::Hit;
use crate::ids::RequestId;
use crate::reply::Button;
use crate::rules::model::shares;
use crate::rules::vocabulary::{self, means_healing, only_type_in, telling_words};
use crate::table::controls::{TakeDamage, TakeHalf, TakeHealing};
use crate::table::input::amount::MAX_AMOUNT;

/// The damage and the healing that a roll comes to.
pub fn amounts(formula: &Formula, rolled: &Rolled) -> (Hit, Option<f64>) {
    let mut hit = Hit::default();
    let mut healing = None;
    for result in rolled.results().iter().filter(|result| !result.is_spared()) {
        let part = &formula.parts()[result.part()];
        // `d20+5 fire bolt` and `d20+1d4[bless]` are attacks, not damage.
        let is_check = part.has_d20();
        if is_check && part.labels().is_empty() {
            continue;
        }
        let comment = if is_check { "" } else { part.comment().unwrap_or_default() };
        for (label, amount) in shares(part, result).unwrap_or_default() {
            let words = label.as_deref().unwrap_or(comment);
            if telling_words(words).any(means_healing) && only_type_in(words).is_none() {
                *healing.get_or_insert(0.0) += amount;
                continue;
            }
            let kind = match label {
                Some(label) if is_check => vocabulary::named_type(&label),
                Some(label) => Some(vocabulary::labelled_type(&label)),
                None => only_type_in(comment),
            };
            if kind.is_some() {
                *hit.amounts.entry(kind).or_default() += amount;
                hit.critical |= result.is_crit();
            }
        }
    }
    (hit, healing)
}

pub fn offered(roll: RequestId, formula: &Formula, rolled: &Rolled) -> Vec<Button> {
    let (hit, healing) = amounts(formula, rolled);
    let mut buttons = Vec::new();
    if !hit.amounts.is_empty() && hit.total() <= MAX_AMOUNT {
        buttons.extend([
            TakeDamage { roll, hit: hit.clone() }.button(),
            TakeHalf { roll, hit }.button(),
        ]);
    }
    let healing = healing.filter(|amount| *amount <= MAX_AMOUNT);
    buttons.extend(healing.map(|amount| TakeHealing { roll, amount: amount as u32 }.button()));
    buttons
}
