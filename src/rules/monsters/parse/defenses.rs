//! A stat block's resistances, immunities and vulnerabilities.

use super::{Reading, Unread};
use crate::health::DamageType;
use crate::rules::action::{Defense, Harm, Limited, Traits, Untracked};
use crate::rules::prose::PHYSICAL_TYPES;
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};

/// Of the defenses that have a qualifier, such as "from nonmagical attacks".
const MAX_QUALIFIED: usize = 10;

/// What stands between two commas of a list.
struct Item<'t> {
    /// Damage types and conditions.
    terms: Vec<&'static str>,
    /// The words of its qualifier, if it has one.
    other_words: Vec<&'t str>,
}

impl<'t> Item<'t> {
    fn read(text: &'t str) -> Self {
        let mut item = Self { terms: Vec::new(), other_words: Vec::new() };
        for word in text.split(|c: char| !c.is_alphanumeric()) {
            if let Some(term) = term(word) {
                item.terms.push(term);
            } else if !["", "and", "or", "damage", "none"].contains(&word) {
                item.other_words.push(word);
            }
        }
        item
    }
}

pub fn read(defense: Defense, list: &str, reading: &mut Reading) {
    for group in list.to_lowercase().split(';') {
        read_group(defense, group, reading);
    }
}

/// A qualifier also covers the physical types that stand right before it in the group, as in
/// "piercing, and slashing from nonmagical attacks".
fn read_group(defense: Defense, group: &str, reading: &mut Reading) {
    let mut unqualified = Vec::new();
    // The terms that a qualifier would cover, if one came next.
    let mut covered: Vec<&str> = Vec::new();
    for found in pattern!(r"(?:\([^()]*\)|[^,])+").find_iter(group) {
        let Item { terms, other_words } = Item::read(found.as_str());
        let are_physical = terms.iter().all(|term| PHYSICAL_TYPES.contains(term));
        if !are_physical || (terms.is_empty() && !other_words.is_empty()) {
            unqualified.append(&mut covered);
        }
        covered.extend(&terms);
        let traits = &mut reading.sheet.traits;
        let rest = &group[found.start()..];
        if other_words.is_empty() {
            if !are_physical {
                unqualified.append(&mut covered);
            }
        } else if terms.is_empty() && other_words.len() == 1 {
            reading.note_words(found.as_str());
        } else if !has_room(traits) {
            covered.clear();
            reading.note(Unread::More);
        } else if are_physical && !terms.is_empty() && rest.trim_start().starts_with("non") {
            // In "nonmagical bludgeoning, piercing, and slashing", it covers what follows it too.
            covered.extend(PHYSICAL_TYPES.iter().filter(|kind| rest.contains(**kind)));
            add_qualified(defense, std::mem::take(&mut covered), rest, traits);
            break;
        } else {
            add_qualified(defense, std::mem::take(&mut covered), found.as_str(), traits);
        }
    }
    for term in unqualified.into_iter().chain(covered) {
        add_defense(defense, term, reading);
    }
}

fn has_room(traits: &Traits) -> bool {
    traits.limited_defenses.len() + traits.untracked_defenses.len() < MAX_QUALIFIED
}

/// It is applied only if all the words of its qualifier are known.
fn add_qualified(defense: Defense, mut terms: Vec<&str>, words: &str, traits: &mut Traits) {
    terms.sort_unstable();
    terms.dedup();
    let are_damage = terms.iter().all(|term| DAMAGE_TYPES.terms.contains(term));
    match harm(words) {
        Some(from) if are_damage && (from == Harm::Spells || !terms.is_empty()) => {
            let against = terms.iter().map(|term| DamageType((*term).to_owned())).collect();
            traits.limited_defenses.push(Limited { defense, against, from });
        }
        _ => traits.untracked_defenses.push(Untracked {
            defense,
            against: terms.iter().map(|term| (*term).to_owned()).collect(),
            nonmagical: pattern!("non-? ?magic").is_match(words),
        }),
    }
}

fn harm(qualifier: &str) -> Option<Harm> {
    let is_telling = |word: &&str| !["", "and", "damage"].contains(word) && term(word).is_none();
    let words = qualifier.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(is_telling);
    let words = words.collect::<Vec<_>>().join(" ");
    if words == "from spells" {
        return Some(Harm::Spells);
    }
    let known = pattern!(
        "^(?:from )?non ?magical(?: attacks| weapons)?(?: from stoneskin)?",
        "(?: (?:that (?:aren't|are not|isn't)|not made with) (silver(?:ed)?|adamantine)(?: weapons)?)?$"
    );
    Some(match known.captures(&words)?.get(1).map(|metal| metal.as_str()) {
        None => Harm::Nonmagical,
        Some("adamantine") => Harm::NotAdamantine,
        Some(_) => Harm::Unsilvered,
    })
}

/// A damage type or a condition.
fn term(word: &str) -> Option<&'static str> {
    DAMAGE_TYPES.terms.iter().chain(CONDITIONS.terms).find(|term| **term == word).copied()
}

fn add_defense(defense: Defense, term: &str, reading: &mut Reading) {
    if DAMAGE_TYPES.terms.contains(&term) {
        let defenses = &mut reading.sheet.defenses;
        let types = match defense {
            Defense::Resist => &mut defenses.resist,
            Defense::Vulnerable => &mut defenses.vulnerable,
            Defense::Immune => &mut defenses.immune,
        };
        types.insert(DamageType(term.to_owned()));
    } else if defense == Defense::Immune {
        reading.sheet.condition_immunities.insert(term.to_owned());
    } else {
        reading.note_words(term);
    }
}
