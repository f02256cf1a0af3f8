//! Reads a status: its modifiers, its triggers and how it ends.

use std::str::FromStr;

use super::lines::{Line, first_word};
use super::read_activity::activity;
use super::read_steps::{block, note};
use super::read_terms::{
    check, condition, damage_type, duration, ends, formula, leading_ability, leading_skill, name,
    number, small_number, split_if, term, word,
};
use super::{FormatError, Problem, Word};
use crate::rules::action::Defense;
use crate::rules::model::{
    Adjustment, Counts, Effect, Escape, Form, Modifier, Modifiers, Role, Stat, Status, Trigger,
};
use crate::rules::sheet::MAX_BONUS;
use crate::rules::terms::condition_key;

const MAX_ATTACKS: u8 = 10;

pub fn status(name: &str, lines: &[Line]) -> Result<Status, FormatError> {
    let mut status = Status::named(name);
    for line in lines {
        let error = |problem| line.error(problem);
        let once = line.text.strip_prefix("once on ");
        if let Some(text) = once.or(line.text.strip_prefix("on ")) {
            let (moment, when) = split_if(text).map_err(error)?;
            let on = word(moment).map_err(error)?;
            let is_once_a_turn = once.is_some();
            status.triggers.push(Trigger { on, is_once_a_turn, when, steps: block(line)? });
        } else if line.words().0 == "action" {
            status.actions.push(activity(line)?.into());
        } else {
            line.check_childless()?;
            describe(&mut status, &line.text).map_err(error)?;
        }
    }
    Ok(status)
}

fn describe(status: &mut Status, text: &str) -> Result<(), Problem> {
    match first_word(text) {
        ("like", named) => status.includes.push(condition(named)?),
        ("quiet", "") => status.is_quiet = true,
        ("aura", "") => status.is_aura = true,
        ("aura", "while conscious") => {
            status.is_aura = true;
            status.lasts_while_conscious = true;
        }
        ("leave", text) => status.left.push(note(text)?),
        ("escape", text) => status.escape = Some(escape(text)?),
        ("form", text) => status.form = Some(form(text)?),
        ("comes", "with use") => status.comes_with_use = true,
        ("lasts", length) => status.lasts_at_most = Some(duration(length)?),
        ("starts", text) => {
            let level = text.strip_prefix("at level ").ok_or_else(|| Problem::unknown(text))?;
            status.first_level = Some(small_number(level, u8::MAX)?.max(1));
        }
        ("usually", end) => status.usual_end = Some(ends(end)?),
        ("ends", cause) => {
            let ("when", gained) = first_word(cause) else { return Err(Problem::unknown(cause)) };
            status.ended_by.push(match gained.strip_prefix("source ") {
                Some(named) => (Role::Source, condition(named)?),
                None => (Role::You, condition(gained)?),
            });
        }
        _ => status.modifiers.push(modifier(text)?),
    }
    Ok(())
}

/// `Wolf`, `Wolf with own mind`, `Wolf with its hp`, or `Wolf with own mind and its hp`.
fn form(text: &str) -> Result<Form, Problem> {
    let (monster, with) = text.rsplit_once(" with ").unwrap_or((text, ""));
    let mut form = Form { monster: name(monster)?, keeps_mind: false, has_hp: false };
    for part in with.split_terminator(" and ") {
        match part {
            "own mind" => form.keeps_mind = true,
            "its hp" => form.has_hp = true,
            _ => return Err(Problem::unknown(part)),
        }
    }
    Ok(form)
}

/// `13`, `13 athletics` or `by contest`.
fn escape(text: &str) -> Result<Escape, Problem> {
    if text == "by contest" {
        return Ok(Escape { dc: None, check: None });
    }
    let (dc, named) = first_word(text);
    let dc = Some(number(dc, MAX_BONUS.unsigned_abs())?.into());
    if named.is_empty() {
        return Ok(Escape { dc, check: None });
    }
    match check(named)? {
        (test, "") => Ok(Escape { dc, check: Some(test) }),
        (_, rest) => Err(Problem::unknown(rest)),
    }
}

/// `dex save adv`, `next attack dis`, or `attacked crit if near`.
pub fn modifier(text: &str) -> Result<Modifier, Problem> {
    let (text, when) = split_if(text)?;
    let (counts, text) = match first_word(text) {
        ("next", rest) => (Counts::Next, rest),
        ("once", rest) => (Counts::OnceATurn, rest),
        _ => (Counts::Always, text),
    };
    Ok(Modifier { effect: effect(text)?, when, counts })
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
        "reduce" => {
            let (kind, dice) = first_word(rest);
            Ok(Effect::Reduce(damage_type(kind)?, formula(dice)?.into()))
        }
        "attacks" => Ok(Effect::Attacks(small_number(rest, MAX_ATTACKS)?)),
        "magical" if rest == "attacks" => Ok(Effect::MagicalAttacks),
        "cannot" => word(rest).map(Effect::Cannot),
        _ => on_roll(text),
    }
}

fn on_roll(text: &str) -> Result<Effect, Problem> {
    let (ability, rest) = leading_ability(text);
    let skill = || leading_skill(rest).map(|(skill, rest)| (Stat::Skill(skill), rest));
    let stat = Stat::read_start(rest).or_else(skill);
    let (stat, rest) = stat.ok_or_else(|| Problem::unknown(text))?;
    let adjustment = adjustment(rest)?;
    if !fits(stat, &adjustment) {
        return Err(Problem::unknown(text));
    }
    Ok(Effect::On(ability, stat, adjustment))
}

fn adjustment(text: &str) -> Result<Adjustment, Problem> {
    if let Some(adjustment) = Adjustment::read(text) {
        return Ok(adjustment);
    }
    let number = |text| number(text, MAX_BONUS.unsigned_abs());
    Ok(match text.rsplit_once(' ') {
        Some(("at least", least)) => Adjustment::AtLeast(number(least)?.into()),
        Some(("as", kind)) => Adjustment::OfType(damage_type(kind)?),
        Some(("base", base)) => Adjustment::Base(number(base)?.into()),
        Some(("exactly", ac)) => Adjustment::Exactly(number(ac)?.into()),
        Some(("crit", face)) => Adjustment::CriticalFrom(number(face)?),
        Some(("reroll", face)) => Adjustment::RerollUpTo(number(face)?),
        Some(("dice", count)) => Adjustment::FurtherDice(number(count)?),
        Some(("min", face)) => Adjustment::LeastFace(number(face)?),
        _ => Adjustment::Bonus(term(text)?),
    })
}

/// Whether a change does anything to this stat. One that does not is refused as a mistake.
fn fits(stat: Stat, adjustment: &Adjustment) -> bool {
    let is_number = matches!(stat, Stat::Ac | Stat::Dc | Stat::MaxHp | Stat::Speed | Stat::Size);
    let is_d20 = !is_number && !stat.is_amount();
    match adjustment {
        Adjustment::Remind => true,
        Adjustment::Bonus(term) => !is_number || term.number().is_some(),
        Adjustment::AtLeast(_) => matches!(stat, Stat::Ac | Stat::Damage) || is_d20,
        Adjustment::RerollUpTo(face) => stat == Stat::Damage && *face > 1,
        Adjustment::FurtherDice(count) => stat == Stat::Damage && *count > 0,
        Adjustment::Base(_) | Adjustment::Exactly(_) => stat == Stat::Ac,
        Adjustment::OfType(_) | Adjustment::Glance => {
            matches!(stat, Stat::Damage | Stat::SaveDamage)
        }
        Adjustment::RerollOnes | Adjustment::NoAdvantage => is_d20,
        Adjustment::Halve => stat.is_amount() || matches!(stat, Stat::Speed | Stat::MaxHp),
        Adjustment::Evade => matches!(stat, Stat::Save | Stat::TargetSave),
        Adjustment::Critical => matches!(stat, Stat::Attack | Stat::Attacked),
        Adjustment::CriticalFrom(_) => matches!(stat, Stat::Attack | Stat::DeathSave),
        Adjustment::HighestFace | Adjustment::SlotLevel => stat.is_amount(),
        Adjustment::Advantage | Adjustment::LeastFace(_) => !is_number,
        Adjustment::Disadvantage | Adjustment::Fail | Adjustment::Succeed | Adjustment::Reroll => {
            is_d20
        }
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
