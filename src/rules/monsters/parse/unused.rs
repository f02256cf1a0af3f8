//! Finds the dice, DCs and bonuses of a text that did not reach the sheet.
//!
//! It compares the text with the result and knows nothing of how that was read, so it also catches
//! wording that no other part of the parser expects.

use super::damage::{DICE, average};
use super::{Reading, Unread};
use crate::rules::action::{Action, Rider};
use crate::rules::prose::one_line;
use crate::rules::sheet::Sheet;
use crate::rules::terms::{DAMAGE_TYPES, excerpt};

/// For one entry.
const MAX_LISTED: usize = 6;

/// The numbers that an action holds, each as often as it holds it.
#[derive(Default)]
pub struct Held(Vec<Number>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Number {
    Dice(String),
    FlatDamage(String),
    Dc(i32),
    ToHit(i32),
    /// Something that no action can hold.
    Other,
}

impl Held {
    pub fn by(action: &Action, sheet: &Sheet) -> Self {
        let mut dcs = Vec::from_iter(action.save.map(|save| save.dc));
        let mut bonuses = Vec::from_iter(action.attack);
        for rider in &action.riders {
            match rider {
                Rider::Save { save, .. } => dcs.push(save.dc),
                Rider::Escape(dc) => dcs.push(*dc),
                Rider::Extra { .. } | Rider::Instead { .. } | Rider::Condition(_) => {}
            }
        }
        if !action.casts.is_empty() {
            dcs.extend(sheet.spell_dc);
            bonuses.extend(sheet.spell_attack);
        }
        let mut held = Vec::from_iter(dcs.into_iter().map(Number::Dc));
        held.extend(bonuses.into_iter().map(Number::ToHit));
        for amount in action.damage_formulas().flat_map(|formula| formula.split(']')) {
            let amount = amount.split('[').next().unwrap_or_default().trim_start_matches('+');
            held.push(if amount.contains('d') {
                Number::Dice(amount.to_owned())
            } else {
                Number::FlatDamage(amount.to_owned())
            });
        }
        Self(held)
    }

    /// The numbers of `text` that are not among these, as they are written.
    pub fn lacks(mut self, text: &str) -> Vec<String> {
        let mut lacking = Vec::new();
        for (written, number) in numbers(text) {
            match self.0.iter().position(|held| *held == number) {
                Some(at) => _ = self.0.swap_remove(at),
                None => lacking.push(excerpt(&one_line(written))),
            }
        }
        lacking
    }
}

/// In the order of the text.
fn numbers(text: &str) -> Vec<(&str, Number)> {
    let number = pattern!(
        r"(?i)(?-u:\b)(?<dice>",
        DICE,
        r")(?<unknown>[a-z!][a-z0-9!<>=]*| ?[×x/] ?[0-9]+| ?\+ ?[a-z]+(?-u:\b))?",
        r"|(?-u:\b)dc\s(?:of |is |equals? )?(?<dc>[0-9]+)",
        r"|(?<hit>[+-] ?[0-9]+)\sto\shit|attack(?:\sroll)? ?:\s?(?<roll>[+-] ?[0-9]+)",
        r"|(?-u:\b)(?<flat>[0-9]+)\s(?:",
        DAMAGE_TYPES.terms.join("|"),
        r")\sdamage"
    );
    number.captures_iter(text).map(|found| (found.get_match().as_str(), read(&found))).collect()
}

/// From a match of the pattern in [`numbers`].
fn read(found: &regex::Captures) -> Number {
    let part = |name| Some(found.name(name)?.as_str().replace(' ', "").to_lowercase());
    let whole = |name| part(name)?.parse().ok();
    if part("unknown").is_some() {
        Number::Other
    } else if let Some(dice) = part("dice") {
        Number::Dice(pattern!(r"(^|[+-])d").replace_all(&dice, "${1}1d").into_owned())
    } else if let Some(flat) = part("flat") {
        Number::FlatDamage(flat)
    } else if let Some(dc) = whole("dc") {
        Number::Dc(dc)
    } else {
        whole("hit").or(whole("roll")).map_or(Number::Other, Number::ToHit)
    }
}

pub fn has_roll(text: &str) -> bool {
    !numbers(text).is_empty()
}

/// Words that change a number, and that the parser passes over.
fn ignored_words(text: &str) -> Vec<String> {
    let late_defense =
        pattern!(r"(?:Damage |Condition )?(?:Resistances|Immunities|Vulnerabilities):? [A-Za-z]+");
    let mut ignored: Vec<_> =
        late_defense.find_iter(text).map(|found| excerpt(found.as_str())).collect();
    for found in pattern!(r"(?i-u)[0-9]d[0-9][0-9 +-]*\)? (([a-z]+) damage)").captures_iter(text) {
        let is_known = DAMAGE_TYPES.find(&found[2]).is_some()
            || ["extra", "additional", "more", "magical"].contains(&&found[2]);
        if !is_known {
            ignored.push(excerpt(&found[1]));
        }
    }
    ignored
}

impl Reading {
    /// `name` is the entry's, and `numbers` is what [`Held::lacks`] gave.
    pub(super) fn note_unused(&mut self, name: &str, text: &str, mut numbers: Vec<String>) {
        numbers.extend(ignored_words(text));
        let mut listed: Vec<String> = Vec::new();
        for number in numbers {
            if listed.len() == MAX_LISTED {
                listed.push("…".to_owned());
                break;
            }
            if listed.iter().all(|other| other.replace(' ', "") != number.replace(' ', "")) {
                listed.push(number);
            }
        }
        if !listed.is_empty() {
            self.note(Unread::Numbers { entry: name.to_owned(), numbers: listed });
        }
    }

    /// A stated average that is not that of its dice shows a slip in one of them.
    pub(super) fn note_wrong_averages(&mut self, name: &str, text: &str) {
        for found in pattern!(r"(?i)([0-9]+) ?\( ?(", DICE, r") ?\)").captures_iter(text) {
            let stated: f64 = found[1].parse().unwrap_or(f64::MAX);
            if (stated - average(&found[2].to_lowercase())).abs() > 1.0 {
                self.note(Unread::Average { entry: name.to_owned(), written: excerpt(&found[0]) });
            }
        }
    }
}
