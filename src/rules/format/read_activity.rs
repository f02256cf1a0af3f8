//! Reads an activity, and the lines that describe it.

use super::lines::{Line, first_word};
use super::read_steps::steps;
use super::read_terms::{
    cost, duration, formula, list, name, number, predicate, rating, repeat, small_number, word,
};
use super::words::SHAPES;
use super::{EntryKind, FormatError, Problem, Word};
use crate::i18n::fold;
use crate::rules::model::{Activity, Area, Cast, Limit, Targets, Twist};
use crate::rules::sheet::{MAX_LEVEL, MAX_SLOT_LEVEL, MAX_USES};

const MAX_FEET: u32 = 10_000_000;
const MAX_TARGETS: u32 = 100;
/// Of rays, and of the uses that one line of `makes` stands for.
const MAX_TIMES: u8 = 20;

pub fn activity(root: &Line) -> Result<Activity, FormatError> {
    let (kind, name) = root.words();
    let level = match EntryKind::read(kind) {
        Some(EntryKind::Spell) => Some(0),
        Some(EntryKind::Action) => None,
        _ => return Err(root.unknown()),
    };
    let mut activity = Activity { name: name.to_owned(), level, ..Activity::default() };
    let mut lines = &root.children[..];
    while let Some((line, rest)) = lines.split_first() {
        if !describe(&mut activity, line).map_err(|problem| line.error(problem))? {
            break;
        }
        line.check_childless()?;
        lines = rest;
    }
    activity.steps = steps(lines)?;
    Ok(activity)
}

/// False for a line that is no part of the description, and so begins the steps.
fn describe(activity: &mut Activity, line: &Line) -> Result<bool, Problem> {
    match line.words() {
        ("level", level) if activity.level.is_some() => {
            activity.level = Some(small_number(level, MAX_SLOT_LEVEL)?);
        }
        ("time", time) => match Word::read(time) {
            Some(timing) => activity.timing = timing,
            None => activity.takes = Some(duration(time)?),
        },
        ("reach", feet) => activity.reach = Some(number(feet, MAX_FEET)?),
        ("range", feet) => activity.range = Some(number(feet, MAX_FEET)?),
        ("area", text) => activity.area = Some(area(text)?),
        ("targets", "you") => activity.targets = Targets::You,
        ("targets", most) => activity.targets = Targets::AtMost(number(most, MAX_TARGETS)?.max(1)),
        ("rays", rays) => activity.rays = Some(number(rays, MAX_TIMES.into())?.max(1)),
        ("lasts", length) => activity.lasts = Some(duration(length)?),
        ("concentration", "") => activity.needs_concentration = true,
        ("repeats", "") => activity.repeats = true,
        ("repeats", timing) => {
            activity.repeats = true;
            activity.repeat_timing = Some(word(timing)?);
        }
        ("pool", dice) => activity.pool = Some(formula(dice)?.into()),
        ("explodes", most) => activity.most_extra_dice = Some(number(most, MAX_TIMES.into())?),
        ("zone", "") => {
            activity.repeats = true;
            activity.is_zone = true;
        }
        ("ritual", "") => activity.is_ritual = true,
        ("components", letters) => activity.components = components(letters)?,
        ("tags", tags) => activity.tags.extend(list(tags, |tag| Ok(fold(&name(tag)?)))?),
        ("amount", most) => activity.most_amount = Some(number(most, MAX_USES)?),
        ("lair", uses) => activity.lair_uses = Some(number(uses, MAX_USES)?),
        ("casts", spells) => activity.casts.extend(list(spells, cast)?),
        ("needs", test) if activity.needs.is_none() => activity.needs = Some(predicate(test)?),
        ("choose", choices) => {
            let all = list(choices, choice)?;
            activity.choices = all.iter().map(|(name, _)| name.clone()).collect();
            activity.choice_levels =
                all.into_iter().filter_map(|(name, level)| Some((name, level?))).collect();
        }
        ("challenge", text) => activity.challenge = Some(rating(text)?),
        ("uses", text) => activity.limit = Some(limit(text)?),
        ("recharge", face) => {
            activity.limit = Some(Limit::Recharge(small_number(face, u8::MAX)?));
        }
        ("costs", text) => activity.costs.push(cost(text)?),
        ("makes", made) => activity.makes.push(list(made, |it| repeat(it, MAX_TIMES))?),
        ("when", occasion) => activity.answers = Some(word(occasion)?),
        ("known", "by anyone") => activity.is_for_anyone = true,
        ("known", by) => {
            let (class, level) = first_word(by.strip_prefix("by ").unwrap_or(by));
            activity.known_by = Some((name(class)?, small_number(level, MAX_LEVEL)?));
        }
        ("free", "on failure") => activity.is_free_on_failure = true,
        ("partly", "") => activity.is_partial = true,
        _ => return Ok(false),
    }
    Ok(true)
}

/// `cone 15`
fn area(text: &str) -> Result<Area, Problem> {
    let (shape, feet) = first_word(text);
    if !SHAPES.contains(&shape) {
        return Err(Problem::unknown(shape));
    }
    Ok(Area { shape: shape.to_owned(), feet: number(feet, MAX_FEET)? })
}

/// `v s m`
fn components(text: &str) -> Result<Vec<char>, Problem> {
    let letters: Vec<_> = text.chars().filter(|letter| !", ".contains(*letter)).collect();
    if letters.iter().any(|letter| !"vsm".contains(*letter)) {
        return Err(Problem::unknown(text));
    }
    Ok(letters)
}

/// `3 per day`
fn limit(text: &str) -> Result<Limit, Problem> {
    let (count, period) = first_word(text);
    let count = number(count, MAX_USES)?;
    match period {
        "per day" => Ok(Limit::PerDay(count)),
        "per rest" => Ok(Limit::PerRest(count)),
        "per round" => Ok(Limit::PerRound(count)),
        "per turn" => Ok(Limit::PerTurn(count)),
        other => Err(Problem::unknown(other)),
    }
}

/// `ghoul`, or `ghast from level 8`.
fn choice(text: &str) -> Result<(String, Option<u8>), Problem> {
    match text.split_once(" from level ") {
        Some((chosen, level)) => Ok((name(chosen)?, Some(small_number(level, MAX_SLOT_LEVEL)?))),
        None => Ok((name(text)?, None)),
    }
}

/// `Command`, `Command 2`, or `Invisibility (you) (24 hours)`.
fn cast(mut text: &str) -> Result<Cast, Problem> {
    let mut twists = Vec::new();
    while let Some((before, remark)) = text.strip_suffix(')').and_then(|it| it.rsplit_once(" ("))
        && let Some(twist) = Twist::read(remark).or(duration(remark).ok().map(Twist::Lasts))
    {
        twists.insert(0, twist);
        text = before;
    }
    let mut level = None;
    if let Some((spell, last)) = text.rsplit_once(' ')
        && last.starts_with(|c: char| c.is_ascii_digit())
    {
        level = Some(small_number(last, MAX_SLOT_LEVEL)?);
        text = spell;
    }
    Ok(Cast { spell: name(text)?, level, twists })
}
