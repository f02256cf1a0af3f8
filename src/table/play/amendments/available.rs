//! The amendments that a menu offers for a roll.

use std::collections::BTreeSet;

use super::Choice;
use crate::dice::Formula;
use crate::framework::{Context, Stop};
use crate::i18n::{Text, msg};
use crate::records::Resolution;
use crate::records::resolution::PlainRoll;
use crate::rules::model::Term;
use crate::rules::resolver::{Advantages, Amendment, Event, Happening, Roll, RollKind};
use crate::table::input::formula;
use crate::table::input::formula::Named;
use crate::table::play::answers::Answerable;
use crate::table::play::{actions, resolving};
use crate::table::state::access;
use crate::table::state::scene::Run;

/// The most answers of one creature to one roll, which leaves room in a menu for the other amendments.
const MAX_ANSWERS: usize = 12;
const MAX_RIDERS: usize = 8;
/// Each can be added once, so together they make any bonus from -7 to +8.
const FLAT: [&str; 5] = ["+1", "+2", "+5", "-2", "-5"];
const DICE: [&str; 7] = ["+1d4", "+1d6", "+1d8", "+1d10", "+1d12", "-1d4", "-1d6"];

/// The amendments that the caller may still make to one roll, as its roller, its target, a
/// bystander or a GM.
pub fn available(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
    event: &Event,
    roll: &Roll,
) -> Result<Vec<Choice>, Stop> {
    let target = event.creature;
    let is_hit = roll.is_hit();
    let answerable = Answerable { record, run, event, roll };
    let mut found = Vec::new();
    for id in answerable.present(cx)? {
        if access::controls(cx, id)? {
            found.extend(answerable.open_to(cx, id)?.into_iter().take(MAX_ANSWERS));
        }
    }
    let has_damage = is_hit || matches!(roll.kind, RollKind::SaveAgainstDamage(_));
    if has_damage && access::controls(cx, target)? {
        let halve = Choice::new(Amendment::Halve, "Halve", msg!("amend-halve"));
        found.push(halve.detailed(msg!("amend-halve-detail")));
    }
    if let Some(is_success) = roll.success
        && resolving::oversees(cx, record)?
    {
        let (key, name) = if is_success {
            ("Failure", msg!("amend-rule-failure"))
        } else {
            ("Success", msg!("amend-rule-success"))
        };
        found.push(Choice::new(Amendment::Ruling(!is_success), key, name));
    }
    if access::controls(cx, roll.roller)? {
        if is_hit {
            let mut added = answerable.used().map_or(Vec::new(), |used| used.riders.clone());
            added.extend(added_by_conditions(run, event));
            found.extend(riders(actions::plain_riders(cx, roll.roller)?, &added)?);
        }
        if is_hit && !roll.is_critical {
            found.push(Choice::new(Amendment::Critical, "Critical", msg!("amend-critical")));
        }
        if let Some(formula) = &roll.formula {
            found.extend(on_the_dice(formula, roll.advantages));
        }
    }
    let mut values = BTreeSet::new();
    found.retain(|it| !it.is_used(record, roll.answer) && values.insert(it.value.clone()));
    Ok(found)
}

/// The amendments for a `/roll`, a `/check` or a `/save`.
pub fn available_to_plain(
    cx: &mut Context,
    record: &Resolution,
    roll: &PlainRoll,
) -> Result<Vec<Choice>, Stop> {
    if record.author != cx.me() && !access::controls(cx, roll.roller)? {
        return Ok(Vec::new());
    }
    let formula = formula::stored(&roll.formula)?;
    let mut found = Vec::new();
    if formula.parts().iter().any(|part| !part.has_d20()) {
        found = riders(actions::riders(cx, roll.roller)?, &[])?;
    }
    found.extend(on_the_dice(&formula, roll.advantages));
    found.retain(|it| !it.is_used(record, 0));
    Ok(found)
}

/// The spells whose conditions have added to the damage of a deed's hits on this creature.
fn added_by_conditions(run: &Run, attack: &Event) -> Vec<String> {
    let events = run.outcome.events.iter();
    let same = events.filter(|it| it.deed == attack.deed && it.creature == attack.creature);
    let amounts = same.filter_map(|it| match &it.what {
        Happening::Amount(damage) => Some(&damage.effects),
        _ => None,
    });
    amounts.flatten().filter_map(|it| it.cause.as_ref()?.origin.clone()).collect()
}

fn riders(all: Named, added: &[String]) -> Result<Vec<Choice>, Stop> {
    let mut found = Vec::new();
    let all = all.into_iter().filter(|(name, _)| !added.contains(name));
    for (name, damage) in all.take(MAX_RIDERS) {
        let term = Term { is_penalty: false, formula: formula::stored(&damage)?.into() };
        let label = Text::from("+ ").then(name.clone());
        let key = format!("rider {name}");
        found.push(Choice::new(Amendment::Rider(name, term), &key, label).detailed(damage));
    }
    Ok(found)
}

fn on_the_dice(formula: &Formula, advantages: Advantages) -> Vec<Choice> {
    let mut found = Vec::new();
    if formula.parts().iter().any(|part| part.is_preset()) {
        return found;
    }
    if !advantages.has_advantage {
        found.push(Choice::new(Amendment::Advantage, "Advantage", msg!("amend-advantage")));
    }
    if !advantages.has_disadvantage {
        let name = msg!("amend-disadvantage");
        found.push(Choice::new(Amendment::Disadvantage, "Disadvantage", name));
    }
    if formula.parts().iter().any(|part| part.has_d20()) {
        let reroll = Choice::new(Amendment::Reroll, "Reroll", msg!("amend-reroll"));
        found.push(reroll.detailed(msg!("amend-reroll-detail")));
    }
    for die in DICE {
        let Some(term) = signed_term(die) else { continue };
        // A roll takes one die that adds and one that subtracts, so the sign is the key.
        let sign = &die[..1];
        let detail = match die {
            "+1d4" => Some(msg!("amend-d4-detail")),
            _ => (!term.is_penalty).then(|| msg!("amend-inspiration-detail")),
        };
        let mut choice = Choice::new(Amendment::Bonus(term), sign, die).detailed(detail);
        choice.value = die.to_owned();
        found.push(choice);
    }
    for flat in FLAT {
        let Some(term) = signed_term(flat) else { continue };
        found.push(Choice::new(Amendment::Bonus(term), flat, flat));
    }
    found
}

fn signed_term(text: &str) -> Option<Term> {
    let (sign, amount) = text.split_at(1);
    Some(Term { is_penalty: sign == "-", formula: amount.parse::<Formula>().ok()?.into() })
}
