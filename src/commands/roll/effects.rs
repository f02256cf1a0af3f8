//! Which of the Damage, Half and Heal buttons a public roll gets.

use std::collections::BTreeSet;

use crate::commands::amount::{self, LARGEST};
use crate::commands::buttons::Tap;
use crate::commands::vocabulary::{self, DAMAGE_TYPES, means_healing, telling_words};
use crate::dice::{Formula, Rolled};
use crate::health::{DamageType, Hit};
use crate::ids::RequestId;

pub fn offered(roll: RequestId, formula: &Formula, rolled: &Rolled) -> Vec<Tap> {
    let (mut hit, mut healing) = (Hit::default(), None);
    for result in rolled.results() {
        let part = &formula.parts()[result.part()];
        // `d20+5 fire bolt` and `d20+1d4[bless]` are attacks, not damage.
        let is_check = part.has_d20();
        let is_telling = |comment: &&str| !is_check || vocabulary::named_type(comment).is_some();
        let comment = part.comment().filter(is_telling).unwrap_or_default();
        for (label, amount) in amount::shares(result).unwrap_or_default() {
            if telling_words(label.as_deref().unwrap_or(comment)).any(means_healing) {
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
                hit.critical |= part.is_crit();
            }
        }
    }
    let mut taps = Vec::new();
    if !hit.amounts.is_empty() && hit.total() <= LARGEST {
        taps.extend([false, true].map(|half| Tap::Damage { roll, half, hit: hit.clone() }));
    }
    let healing = healing.filter(|amount| *amount <= LARGEST);
    taps.extend(healing.map(|amount| Tap::Heal { roll, amount: amount as u32 }));
    taps
}

fn only_type_in(comment: &str) -> Option<DamageType> {
    let named: BTreeSet<_> =
        telling_words(comment).filter_map(|word| DAMAGE_TYPES.find(word)).collect();
    named.first().filter(|_| named.len() == 1).map(|term| DamageType((*term).to_owned()))
}
