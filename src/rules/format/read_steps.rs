//! Reads the steps of an activity or a trigger.

use super::lines::{Line, first_word};
use super::read_status::{modifier, status};
use super::read_terms::{
    amount, check, condition, condition_from, cost, ends, formula, leading_ability, list, name,
    predicate, repeat, small_number, split_if, word,
};
use super::{FormatError, Problem, Word};
use crate::dice::Formula;
use crate::i18n::Locale;
use crate::rules::model::{Attack, Dc, Distance, Gift, Note, Save, Step};
use crate::rules::sheet::{MAX_BONUS, MAX_SLOT_LEVEL, Test};

const MAX_SUMMONED: u8 = 32;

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
    let (ability, text) = leading_ability(text);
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
    Ok(Attack { ability, ac, ..Attack::new(roll, distance) })
}

/// `15 half`, `5 plus damage` or `half with adv dc 15`. Changes to the save follow after commas,
/// unless it has a `with`, whose text may have commas of its own.
fn save(test: Test, text: &str) -> Result<Save, Problem> {
    let (head, edges) = match text.split_once(", ") {
        Some((head, edges)) if !head.contains("with ") => (head, Some(edges)),
        _ => (text, None),
    };
    let (head, typed) = match head.split_once("with ") {
        Some((head, typed)) => (head.trim(), Some(typed)),
        None => (head, None),
    };
    let without_half = head.strip_suffix("half");
    let dc = dc(test, without_half.unwrap_or(head).trim(), typed)?;
    let mut save = Save { is_half: without_half.is_some(), ..Save::new(test, dc) };
    for edge in edges.into_iter().flat_map(|edges| edges.split(", ")) {
        save.edges.push(modifier(&format!("save {edge}"))?);
    }
    Ok(save)
}

/// `typed` is what follows the save's `with`.
fn dc(test: Test, text: &str, typed: Option<&str>) -> Result<Dc, Problem> {
    let fixed =
        |dc: &str| dc.trim().parse::<i32>().map(i64::from).map_err(|_| Problem::unknown(dc));
    if let Some(base) = text.strip_suffix("plus damage")
        && typed.is_none()
    {
        return fixed(base).map(Dc::PlusDamage);
    }
    match (text, typed) {
        ("", Some(typed)) => Ok(Dc::Typed(typed.to_owned())),
        (_, Some(_)) => Err(Problem::unknown(text)),
        // A check with no DC is only rolled, but a save needs one.
        ("", None) if !matches!(test, Test::Save(_)) => Ok(Dc::Typed(String::new())),
        ("rolled", None) => Ok(Dc::Rolled),
        (_, None) => fixed(text).map(Dc::Fixed),
    }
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
            (conditions, Some(test)) => Step::EndFrom(list(conditions, condition)?, test),
            (condition, None) => {
                let (kind, from) = condition_from(condition)?;
                Step::End(kind, from)
            }
        },
        ("ease", named) => Step::Ease(condition(named)?),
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
    let level = small_number(level, MAX_SLOT_LEVEL)?;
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
