//! Reads a status: its modifiers, its triggers and how it ends.

use std::str::FromStr;

use super::lines::{Line, first_word};
use super::read_activity::block;
use super::read_terms::{damage_type, duration, ends, name, number, split_if, term, word};
use super::{FormatError, Problem, Word};
use crate::rules::action::Defense;
use crate::rules::model::{Adjustment, Effect, Modifier, Modifiers, Role, Stat, Status, Trigger};
use crate::rules::sheet::{Ability, MAX_BONUS, Skill};
use crate::rules::terms::condition_key;

pub fn status(name: &str, lines: &[Line]) -> Result<Status, FormatError> {
    let mut status = Status::named(name);
    for line in lines {
        let error = |problem| line.error(problem);
        if let ("on", text) = line.words() {
            let (moment, when) = split_if(text).map_err(error)?;
            let on = word(moment).map_err(error)?;
            status.triggers.push(Trigger { on, when, steps: block(line)? });
        } else {
            line.check_childless()?;
            describe(&mut status, &line.text).map_err(error)?;
        }
    }
    Ok(status)
}

fn describe(status: &mut Status, text: &str) -> Result<(), Problem> {
    match first_word(text) {
        ("like", condition) => status.includes.push(condition_key(&name(condition)?)),
        ("quiet", "") => status.is_quiet = true,
        ("comes", "with use") => status.comes_with_use = true,
        ("lasts", length) => status.lasts_at_most = Some(duration(length)?),
        ("usually", end) => status.usual_end = Some(ends(end)?),
        ("ends", cause) => {
            let (role, condition) = match first_word(cause) {
                ("when", rest) => match rest.strip_prefix("source ") {
                    Some(condition) => (Role::Source, condition),
                    None => (Role::You, rest),
                },
                _ => return Err(Problem::unknown(cause)),
            };
            status.ended_by.push((role, condition_key(&name(condition)?)));
        }
        _ => status.modifiers.push(modifier(text)?),
    }
    Ok(())
}

/// `dex save adv`, `next attack dis`, or `attacked crit if near`.
pub fn modifier(text: &str) -> Result<Modifier, Problem> {
    let (text, when) = split_if(text)?;
    let once = text.strip_prefix("next ");
    Ok(Modifier { effect: effect(once.unwrap_or(text))?, when, is_once: once.is_some() })
}

fn effect(text: &str) -> Result<Effect, Problem> {
    let (first, rest) = first_word(text);
    if let Some(defense) = Defense::read(first) {
        return match (rest, rest.strip_prefix("to ")) {
            ("all", _) => Ok(Effect::Defense(defense, None)),
            (_, Some(condition)) if defense == Defense::Immune => {
                Ok(Effect::Immunity(condition_key(condition)))
            }
            _ => Ok(Effect::Defense(defense, Some(damage_type(rest)?))),
        };
    }
    match first {
        "absorb" => damage_type(rest).map(Effect::Absorb),
        "cannot" => word(rest).map(Effect::Cannot),
        _ => on_roll(text),
    }
}

fn on_roll(text: &str) -> Result<Effect, Problem> {
    let (ability, rest) = match Ability::read_start(text) {
        Some((ability, rest)) => (Some(ability), rest),
        None => (None, text),
    };
    let skill = |skill: Skill| Some((Stat::Skill(skill), rest.strip_prefix(skill.key())?.trim()));
    let stat = Stat::read_start(rest).or_else(|| Skill::all().find_map(skill));
    let (stat, rest) = stat.ok_or_else(|| Problem::unknown(text))?;
    let adjustment = match (Adjustment::read(rest), rest.strip_prefix("at least ")) {
        (Some(adjustment), _) => adjustment,
        (None, Some(least)) => Adjustment::AtLeast(number(least, MAX_BONUS.unsigned_abs())?.into()),
        (None, None) => Adjustment::Bonus(term(rest)?),
    };
    if !fits(stat, &adjustment) {
        return Err(Problem::unknown(text));
    }
    Ok(Effect::On(ability, stat, adjustment))
}

/// What would do nothing is refused.
fn fits(stat: Stat, adjustment: &Adjustment) -> bool {
    let is_damage = matches!(stat, Stat::Damage | Stat::Damaged);
    match adjustment {
        Adjustment::Remind => true,
        Adjustment::Bonus(term) => stat != Stat::Ac || term.number().is_some(),
        Adjustment::AtLeast(_) => stat == Stat::Ac,
        Adjustment::Halve => is_damage,
        Adjustment::Evade => stat == Stat::Save,
        Adjustment::Critical => matches!(stat, Stat::Attack | Stat::Attacked),
        Adjustment::Advantage
        | Adjustment::Disadvantage
        | Adjustment::Fail
        | Adjustment::Succeed => !is_damage && stat != Stat::Ac,
    }
}

impl FromStr for Modifiers {
    type Err = FormatError;

    /// A formula is printed with no space after its own commas.
    fn from_str(text: &str) -> Result<Self, FormatError> {
        let list: Result<_, _> = text.split_terminator(", ").map(modifier).collect();
        list.map(Self).map_err(|problem| FormatError { line: 1, problem })
    }
}
