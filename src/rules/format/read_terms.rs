//! Reads the parts of a line: numbers, durations, amounts and tests.

use super::Problem;
use super::lines::first_word;
use super::words::Word;
use crate::dice::Formula;
use crate::health::{DamageType, Hit};
use crate::i18n::fold;
use crate::rules::action::{Repeat, Size};
use crate::rules::character::Class;
use crate::rules::model::{
    Amount, CREATURE_TYPES, Clause, Cost, Ends, Fact, Predicate, Quality, ROUNDS_IN_A_DAY,
    ROUNDS_IN_A_MINUTE, ROUNDS_IN_AN_HOUR, Role, State, Term, rating_value,
};
use crate::rules::sheet::{Ability, MAX_HP, MAX_SLOT_LEVEL, MAX_USES, Skill, Test};
use crate::rules::terms::{DAMAGE_TYPES, condition_key};

/// From the largest.
pub const UNITS: [(&str, u32); 4] = [
    ("day", ROUNDS_IN_A_DAY),
    ("hour", ROUNDS_IN_AN_HOUR),
    ("minute", ROUNDS_IN_A_MINUTE),
    ("round", 1),
];
const MAX_UNITS: u32 = 10_000;

pub fn number(text: &str, most: u32) -> Result<u32, Problem> {
    let number: u32 = text.parse().map_err(|_| Problem::unknown(text))?;
    if number > most { Err(Problem::TooLarge(most)) } else { Ok(number) }
}

/// As [`number`], for a level or another number that fits in a byte.
pub fn small_number(text: &str, most: u8) -> Result<u8, Problem> {
    Ok(number(text, most.into())? as u8)
}

/// Items with commas between them.
pub fn list<T>(text: &str, read: impl Fn(&str) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
    text.split(',').map(|item| read(item.trim())).collect()
}

/// `2 Claw`
pub fn repeat(text: &str, most: u8) -> Result<Repeat, Problem> {
    let (count, repeated) = first_word(text);
    Ok(Repeat { name: name(repeated)?, count: small_number(count, most)? })
}

/// The kind of the condition that this names.
pub fn condition(text: &str) -> Result<String, Problem> {
    Ok(condition_key(&name(text)?))
}

/// The ability that a text starts with, if it starts with one, and the rest.
pub fn leading_ability(text: &str) -> (Option<Ability>, &str) {
    match Ability::read_start(text) {
        Some((ability, rest)) => (Some(ability), rest),
        None => (None, text),
    }
}

/// The skill that a text starts with, and the rest.
pub fn leading_skill(text: &str) -> Option<(Skill, &str)> {
    Skill::all().find_map(|skill| Some((skill, text.strip_prefix(skill.key())?.trim())))
}

/// A challenge rating, such as `1/4`.
pub fn rating(text: &str) -> Result<String, Problem> {
    rating_value(text).ok_or_else(|| Problem::unknown(text))?;
    Ok(text.to_owned())
}

pub fn word<W: Word>(text: &str) -> Result<W, Problem> {
    W::read(text).ok_or_else(|| Problem::unknown(text))
}

pub fn name(text: &str) -> Result<String, Problem> {
    if text.is_empty() { Err(Problem::unknown(text)) } else { Ok(text.to_owned()) }
}

/// `10 minutes`, in rounds.
pub fn duration(text: &str) -> Result<u32, Problem> {
    let (count, unit) = first_word(text);
    let unit = UNITS.iter().find(|(name, _)| *name == unit.trim_end_matches('s'));
    let (_, rounds) = unit.ok_or_else(|| Problem::unknown(text))?;
    Ok(number(count, MAX_UNITS)?.max(1) * rounds)
}

/// `for 1 hour`, or `until …`.
pub fn ends(text: &str) -> Result<Ends, Problem> {
    match text.strip_prefix("for ") {
        Some(length) => duration(length).map(Ends::After),
        None => word(text),
    }
}

/// `2 focus points`
pub fn cost(text: &str) -> Result<Cost, Problem> {
    let (amount, counter) = first_word(text);
    Ok(Cost { counter: fold(&name(counter)?), amount: number(amount, MAX_USES)? })
}

/// A word left over would be taken for a comment, so a comment needs its `#`.
pub fn formula(text: &str) -> Result<Formula, Problem> {
    let bad = || Problem::BadDice(text.to_owned());
    let formula: Formula = text.parse().map_err(|_| bad())?;
    let has_comment = formula.parts().iter().any(|part| part.comment().is_some());
    if has_comment && !text.contains('#') || formula.is_secret() { Err(bad()) } else { Ok(formula) }
}

pub fn amount(text: &str) -> Result<Amount, Problem> {
    match first_word(text) {
        ("taken", "") => Ok(Amount::Taken),
        ("taken", kind) => damage_type(kind).map(Amount::TakenOf),
        ("regained", "") => Ok(Amount::Regained),
        ("all", "") => Ok(Amount::All),
        (hp, "up to half") => number(hp, MAX_HP).map(Amount::UpToHalf),
        ("half", "taken") => Ok(Amount::HalfTaken),
        ("exactly", json) => {
            serde_json::from_str::<Hit>(json).map(Amount::Exact).map_err(|_| Problem::unknown(json))
        }
        _ => formula(text).map(Amount::from),
    }
}

pub fn term(text: &str) -> Result<Term, Problem> {
    let dice = text.strip_prefix(['+', '-']).ok_or_else(|| Problem::unknown(text))?;
    Ok(Term { is_penalty: text.starts_with('-'), formula: formula(dice)?.into() })
}

pub fn damage_type(text: &str) -> Result<DamageType, Problem> {
    let known = DAMAGE_TYPES.terms.iter().find(|term| **term == text);
    known.map(|term| DamageType((*term).to_owned())).ok_or_else(|| Problem::unknown(text))
}

/// A line without its ` if …`, and that test.
pub fn split_if(text: &str) -> Result<(&str, Option<Predicate>), Problem> {
    match text.split_once(" if ") {
        Some((start, test)) => Ok((start.trim_end(), Some(predicate(test)?))),
        None => Ok((text, None)),
    }
}

/// `and` binds more tightly than `or`.
pub fn predicate(text: &str) -> Result<Predicate, Problem> {
    let all = |clauses: &str| clauses.split(" and ").map(clause).collect();
    // The text is folded first. Names are stored folded, so an `And` inside one would otherwise
    // be read back as the word `and`.
    Ok(Predicate(fold(text).split(" or ").map(all).collect::<Result<_, _>>()?))
}

fn clause(text: &str) -> Result<Clause, Problem> {
    let text = text.trim();
    match text.strip_prefix("not ") {
        Some(negated) => Ok(Clause::Not(Box::new(plain_clause(negated.trim())?))),
        None => plain_clause(text),
    }
}

fn plain_clause(text: &str) -> Result<Clause, Problem> {
    if let Some(clause) = Fact::read(text).map(Clause::Fact) {
        return Ok(clause);
    }
    if let Some(clause) = Quality::read(text).map(Clause::Roll) {
        return Ok(clause);
    }
    let (first, rest) = first_word(text);
    let after = |start: &str| rest.strip_prefix(start).ok_or_else(|| Problem::unknown(text));
    let counter = || rest.strip_suffix(" left").map(fold).ok_or_else(|| Problem::unknown(text));
    match (first, Role::read(first), first_word(rest)) {
        ("again", _, ("", _)) => Ok(Clause::Again),
        ("no", ..) => counter().map(Clause::NoneLeft),
        ("all", ..) => counter().map(Clause::AllLeft),
        ("slot", _, ("", _)) => Ok(Clause::Slot(MAX_SLOT_LEVEL)),
        ("slot", ..) => small_number(after("up to ")?, MAX_SLOT_LEVEL).map(Clause::Slot),
        (class, _, ("spell", "")) if Class::by_key(class).is_some() => {
            Ok(Clause::SpellOf(class.to_owned()))
        }
        ("held", ..) => number(rest, MAX_USES).map(Clause::Held),
        ("keeping", ..) => Ok(Clause::Keeping(fold(&name(rest)?))),
        ("with", ..) => Ok(Clause::With(fold(&name(rest)?))),
        ("choosing", ..) => Ok(Clause::Choosing(fold(&name(rest)?))),
        ("rolled", ..) => number(after("at most ")?, MAX_HP).map(Clause::RolledAtMost),
        ("spell", ..) => {
            small_number(after("up to level ")?, MAX_SLOT_LEVEL).map(Clause::SpellAtMost)
        }
        ("failed", _, ("by", margin)) => number(margin, MAX_USES).map(Clause::FailedBy),
        ("holding", _, (count, kind)) => {
            Ok(Clause::Holding(number(count, MAX_USES)?, condition(kind)?))
        }
        ("tally", ..) => number(rest, MAX_HP).map(Clause::Tally),
        ("dealt", ..) => damage_type(rest).map(Clause::Dealt),
        ("against", ..) => condition(rest).map(Clause::Against),
        ("level", ..) => Ok(Clause::Level(small_number(rest, u8::MAX)?)),
        (_, Some(role), ("is" | "are", described)) => Ok(Clause::Is(role, state(described)?)),
        (_, Some(role), ("has" | "have", condition)) => {
            let (kind, from) = condition_from(condition)?;
            Ok(Clause::Has(role, kind, from))
        }
        _ => Err(Problem::unknown(text)),
    }
}

fn state(text: &str) -> Result<State, Problem> {
    if let Some(most) = text.strip_prefix("at most cr ") {
        return rating(most).map(State::RatingAtMost);
    }
    if let Some(most) = text.strip_prefix("at most ") {
        return match first_word(most) {
            (size, "") => word::<Size>(size).map(State::SizeAtMost),
            (hp, "hp") => number(hp, MAX_HP).map(State::HpAtMost),
            (score, ability) => Ok(State::ScoreAtMost(word(ability)?, number(score, MAX_USES)?)),
        };
    }
    if let Some(condition) = text.strip_prefix("immune to ") {
        return Ok(State::ImmuneTo(condition_key(condition)));
    }
    if CREATURE_TYPES.contains(&text) { Ok(State::OfType(text.to_owned())) } else { word(text) }
}

/// `grappled`, or `grappled from you`.
pub fn condition_from(text: &str) -> Result<(String, Option<Role>), Problem> {
    if let Some((named, from)) = text.rsplit_once(" from ")
        && let Some(from) = Role::read(from)
    {
        return Ok((condition_key(named), Some(from)));
    }
    Ok((condition(text)?, None))
}

/// The skill or the ability that a text starts with, and what follows it.
pub fn check(text: &str) -> Result<(Test, &str), Problem> {
    if let Some((ability, rest)) = Ability::read_start(text) {
        return Ok((Test::Check(ability), rest));
    }
    let (skill, rest) = leading_skill(text).ok_or_else(|| Problem::unknown(text))?;
    Ok((Test::Skill(skill), rest))
}
