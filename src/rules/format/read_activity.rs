//! Reads an activity: the lines that describe it, and its steps.

use super::lines::{Line, first_word};
use super::read_status::{modifier, status};
use super::read_terms::{amount, cost, duration, ends, formula, name, number, predicate, word};
use super::read_terms::{check, condition_from, split_if};
use super::words::SHAPES;
use super::{EntryKind, FormatError, Problem, Word};
use crate::dice::Formula;
use crate::i18n::Locale;
use crate::i18n::fold;
use crate::rules::action::Repeat;
use crate::rules::model::rating_value;
use crate::rules::model::{
    Activity, Area, Attack, Dc, Distance, Gift, Limit, Note, Save, Step, Targets,
};
use crate::rules::model::{Cast, Twist};
use crate::rules::sheet::Test;
use crate::rules::sheet::{Ability, MAX_BONUS, MAX_LEVEL, MAX_SLOT_LEVEL, MAX_USES};
use crate::rules::terms::condition_key;

const MAX_FEET: u32 = 10_000_000;
const MAX_TARGETS: u32 = 100;
/// Of rays, and of the uses that one line of `makes` stands for.
const MAX_TIMES: u32 = 20;
const MAX_SUMMONED: u32 = 32;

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
            activity.level = Some(number(level, MAX_SLOT_LEVEL.into())? as u8);
        }
        ("time", time) => match Word::read(time) {
            Some(timing) => activity.timing = timing,
            None => activity.takes = Some(duration(time)?),
        },
        ("reach", feet) => activity.reach = Some(number(feet, MAX_FEET)?),
        ("range", feet) => activity.range = Some(number(feet, MAX_FEET)?),
        ("area", area) => {
            let (shape, feet) = first_word(area);
            if !SHAPES.contains(&shape) {
                return Err(Problem::unknown(shape));
            }
            activity.area = Some(Area { shape: shape.to_owned(), feet: number(feet, MAX_FEET)? });
        }
        ("targets", "you") => activity.targets = Targets::You,
        ("targets", most) => activity.targets = Targets::AtMost(number(most, MAX_TARGETS)?.max(1)),
        ("rays", rays) => activity.rays = Some(number(rays, MAX_TIMES)?.max(1)),
        ("lasts", length) => activity.lasts = Some(duration(length)?),
        ("concentration", "") => activity.needs_concentration = true,
        ("repeats", "") => activity.repeats = true,
        ("repeats", timing) => {
            activity.repeats = true;
            activity.repeat_timing = Some(word(timing)?);
        }
        ("pool", dice) => activity.pool = Some(formula(dice)?.into()),
        ("explodes", most) => activity.most_extra_dice = Some(number(most, MAX_TIMES)?),
        ("zone", "") => {
            activity.repeats = true;
            activity.is_zone = true;
        }
        ("ritual", "") => activity.is_ritual = true,
        ("components", letters) => {
            activity.components =
                letters.chars().filter(|letter| !", ".contains(*letter)).collect();
            if activity.components.iter().any(|letter| !"vsm".contains(*letter)) {
                return Err(Problem::unknown(letters));
            }
        }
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
        ("challenge", rating) => {
            rating_value(rating).ok_or_else(|| Problem::unknown(rating))?;
            activity.challenge = Some(rating.to_owned());
        }
        ("uses", uses) => {
            let (count, period) = first_word(uses);
            let count = number(count, MAX_USES)?;
            activity.limit = Some(match period {
                "per day" => Limit::PerDay(count),
                "per rest" => Limit::PerRest(count),
                "per round" => Limit::PerRound(count),
                "per turn" => Limit::PerTurn(count),
                other => return Err(Problem::unknown(other)),
            });
        }
        ("recharge", face) => {
            activity.limit = Some(Limit::Recharge(number(face, u8::MAX.into())? as u8));
        }
        ("costs", text) => activity.costs.push(cost(text)?),
        ("makes", made) => activity.makes.push(list(made, |it| repeat(it, MAX_TIMES))?),
        ("when", occasion) => activity.answers = Some(word(occasion)?),
        ("known", "by anyone") => activity.is_for_anyone = true,
        ("known", by) => {
            let (class, level) = first_word(by.strip_prefix("by ").unwrap_or(by));
            activity.known_by = Some((name(class)?, number(level, MAX_LEVEL.into())? as u8));
        }
        ("free", "on failure") => activity.is_free_on_failure = true,
        ("partly", "") => activity.is_partial = true,
        _ => return Ok(false),
    }
    Ok(true)
}

fn list<T>(text: &str, read: impl Fn(&str) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
    text.split(',').map(|item| read(item.trim())).collect()
}

/// `ghoul`, or `ghast from level 8`.
fn choice(text: &str) -> Result<(String, Option<u8>), Problem> {
    match text.split_once(" from level ") {
        Some((chosen, level)) => {
            Ok((name(chosen)?, Some(number(level, MAX_SLOT_LEVEL.into())? as u8)))
        }
        None => Ok((name(text)?, None)),
    }
}

/// `2 Claw`
fn repeat(text: &str, most: u32) -> Result<Repeat, Problem> {
    let (count, repeated) = first_word(text);
    Ok(Repeat { name: name(repeated)?, count: number(count, most)? as u8 })
}

/// `Command`, or `Command 2`.
fn cast(text: &str) -> Result<Cast, Problem> {
    if let Some((before, remark)) = text.strip_suffix(')').and_then(|it| it.rsplit_once(" ("))
        && let Some(twist) = Twist::read(remark).or(duration(remark).ok().map(Twist::Lasts))
    {
        let mut cast = cast(before)?;
        cast.twists.push(twist);
        return Ok(cast);
    }
    match text.rsplit_once(' ') {
        Some((spell, level)) if level.starts_with(|c: char| c.is_ascii_digit()) => {
            let level = number(level, MAX_SLOT_LEVEL.into())? as u8;
            Ok(Cast { level: Some(level), ..Cast::plain(name(spell)?) })
        }
        _ => Ok(Cast::plain(name(text)?)),
    }
}

pub fn steps(mut lines: &[Line]) -> Result<Vec<Step>, FormatError> {
    let mut found = Vec::new();
    while let Some((line, rest)) = lines.split_first() {
        lines = rest;
        let has_branches = matches!(line.words().0, "attack" | "save" | "check" | "contest" | "if");
        if !has_branches {
            found.push(step(line)?);
            continue;
        }
        let mut otherwise = Vec::new();
        if let Some((other, rest)) = lines.split_first()
            && other.text == "else"
        {
            otherwise = block(other)?;
            lines = rest;
        }
        let then = steps(&line.children)?;
        found.push(branching(line, then, otherwise).map_err(|problem| line.error(problem))?);
    }
    Ok(found)
}

/// The steps under a line that means nothing without any.
pub fn block(line: &Line) -> Result<Vec<Step>, FormatError> {
    if line.children.is_empty() {
        return Err(line.error(Problem::NeedsSteps));
    }
    steps(&line.children)
}

fn branching(line: &Line, then: Vec<Step>, otherwise: Vec<Step>) -> Result<Step, Problem> {
    match line.words() {
        ("attack", text) => {
            Ok(Step::Attack(Attack { hit: then, miss: otherwise, ..attack(text)? }))
        }
        ("save", text) => {
            let (ability, rest) = first_word(text);
            let test = Test::Save(word(ability)?);
            Ok(Step::Save(Save { fail: then, pass: otherwise, ..save(test, rest)? }))
        }
        ("check", text) => {
            let (test, rest) = check(text)?;
            Ok(Step::Save(Save { fail: then, pass: otherwise, ..save(test, rest)? }))
        }
        ("contest", text) => match check(text)? {
            (other, "") => {
                Ok(Step::Save(Save { fail: then, pass: otherwise, ..Save::contest(other) }))
            }
            (_, rest) => Err(Problem::unknown(rest)),
        },
        _ if then.is_empty() => Err(Problem::NeedsSteps),
        (_, test) => Ok(Step::If { test: predicate(test)?, then, otherwise }),
    }
}

/// `ranged dex +7`, with `ac 15` or a whole formula if need be.
fn attack(text: &str) -> Result<Attack, Problem> {
    let (distance, text) = Distance::read_start(text).unwrap_or((Distance::Melee, text));
    let (ability, text) = match Ability::read_start(text) {
        Some((ability, rest)) => (Some(ability), rest),
        None => (None, text),
    };
    let (ac, text) = match text.strip_prefix("ac ").map(first_word) {
        Some((ac, rest)) => (Some(ac.parse().map_err(|_| Problem::unknown(ac))?), rest),
        None => (None, text),
    };
    let roll = match text.parse::<i32>() {
        Ok(bonus) if bonus.unsigned_abs() > MAX_BONUS.unsigned_abs() => {
            return Err(Problem::TooLarge(MAX_BONUS.unsigned_abs()));
        }
        Ok(bonus) => Formula::d20(bonus.into(), None),
        Err(_) => formula(text)?,
    };
    if !matches!(roll.parts(), [part] if part.has_d20() && part.repeat() == 1) {
        return Err(Problem::BadDice(text.to_owned()));
    }
    Ok(Attack { roll: roll.into(), distance, ability, ac, hit: Vec::new(), miss: Vec::new() })
}

/// `15 half`, `5 plus damage`, or `half with adv dc 15`.
fn save(test: Test, text: &str) -> Result<Save, Problem> {
    if let Some((start, edge)) = text.rsplit_once(", ")
        && !start.split(", ").next().is_some_and(|head| head.contains("with "))
    {
        let mut save = save(test, start)?;
        save.edges.push(modifier(&format!("save {edge}"))?);
        return Ok(save);
    }
    let fixed =
        |dc: &str| dc.trim().parse::<i32>().map(i64::from).map_err(|_| Problem::unknown(dc));
    let (head, typed) = match text.split_once("with ") {
        Some((head, typed)) => (head.trim(), Some(typed)),
        None => (text, None),
    };
    let without_half = head.strip_suffix("half");
    let head = without_half.unwrap_or(head).trim();
    let dc = match (typed, head.strip_suffix("plus damage")) {
        (Some(typed), _) if head.is_empty() => Dc::Typed(typed.to_owned()),
        (Some(_), _) => return Err(Problem::unknown(head)),
        (None, Some(base)) => Dc::PlusDamage(fixed(base)?),
        (None, None) if head.is_empty() && !matches!(test, Test::Save(_)) => {
            Dc::Typed(String::new())
        }
        (None, None) if head == "rolled" => Dc::Rolled,
        (None, None) => Dc::Fixed(fixed(head)?),
    };
    let is_half = without_half.is_some();
    Ok(Save { test, dc, is_half, edges: Vec::new(), fail: Vec::new(), pass: Vec::new() })
}

fn step(line: &Line) -> Result<Step, FormatError> {
    let error = |problem| line.error(problem);
    match line.words() {
        ("to", role) => Ok(Step::To(word(role).map_err(error)?, block(line)?)),
        ("give", text) => gift(line, text).map(Step::Give),
        _ => {
            line.check_childless()?;
            plain_step(&line.text).map_err(error)
        }
    }
}

fn plain_step(text: &str) -> Result<Step, Problem> {
    Ok(match first_word(text) {
        ("damage", text) => Step::Damage(amount(text)?),
        ("heal", text) => Step::Heal(amount(text)?),
        ("temp", text) => Step::TempHp(amount(text)?),
        ("revive", text) => Step::Revive(amount(text)?),
        ("drain", text) => Step::Drain(amount(text)?),
        ("tally", text) => Step::Tally(amount(text)?),
        ("stabilize", "") => Step::Stabilize,
        ("short", "rest") => Step::ShortRest,
        ("kill", "") => Step::Kill,
        ("end", "this") => Step::EndThis,
        ("end", text) => match split_if(text)? {
            (conditions, Some(test)) => {
                Step::EndFrom(list(conditions, |it| Ok(condition_key(&name(it)?)))?, test)
            }
            (condition, None) => {
                let (kind, from) = condition_from(condition)?;
                Step::End(kind, from)
            }
        },
        ("ease", condition) => Step::Ease(condition_key(&name(condition)?)),
        ("dispel", text) => {
            let (level, bonus) = level_and_bonus(text)?;
            Step::Dispel { level, bonus }
        }
        ("counter", "") => Step::Counter,
        ("counter", text) => {
            let most = text.strip_prefix("up to ").ok_or_else(|| Problem::unknown(text))?;
            let (level, bonus) = level_and_bonus(most)?;
            Step::CounterUpTo { level, bonus }
        }
        ("summon", text) => Step::Summon(repeat(text, MAX_SUMMONED)?),
        ("roll", text) => Step::Roll(formula(text)?.into()),
        ("leave", text) => Step::Leave(note(text)?),
        ("refill", text) => Step::Refill(cost(text)?),
        ("spend", text) => Step::Spend(cost(text)?),
        ("regain", text) => Step::Regain(cost(text)?),
        ("this", text) => Step::This(modifier(text)?),
        ("offer", activity) => Step::Offer(name(activity)?),
        ("remind", text) => Step::Remind(note(text)?),
        _ => return Err(Problem::unknown(text)),
    })
}

/// `3 +4`
fn level_and_bonus(text: &str) -> Result<(u8, i32), Problem> {
    let (level, bonus) = first_word(text);
    let level = number(level, MAX_SLOT_LEVEL.into())? as u8;
    Ok((level, bonus.parse::<i8>().map_err(|_| Problem::unknown(text))?.into()))
}

/// `poisoned, for 1 hour`
fn gift(line: &Line, text: &str) -> Result<Gift, FormatError> {
    let error = |problem| line.error(problem);
    let (condition, end) = match text.rsplit_once(", ") {
        Some((condition, end)) => (condition, Some(ends(end).map_err(error)?)),
        None => (text, None),
    };
    let status = status(&name(condition).map_err(error)?, &line.children)?;
    Ok(Gift { status: status.into(), ends: end })
}

/// `"Own words"`, or a key with its values: `push 10`.
pub fn note(text: &str) -> Result<Note, Problem> {
    if let Some(own) = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        return Ok(Note::Own(name(own)?));
    }
    let (key, values) = first_word(text);
    let values: Vec<_> = values.split_whitespace().map(str::to_owned).collect();
    if Locale::variables(&format!("note-{key}")) != Some(values.len()) {
        return Err(Problem::unknown(text));
    }
    Ok(Note::Known { key: key.to_owned(), values })
}
