//! Reads the changes of `/character edit`.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::build::Training;
use super::check_names::NoTest;
use super::classes::Class;
use super::creation::checked_level;
use super::edit::Change;
use super::name;
use super::parse_choice::{self, Subject};
use super::stat::{Stat, within};
use super::written::plain;
use crate::i18n::{Locale, Message, Text, fold, msg};
use crate::rules::action::{Action, Make};
use crate::rules::book;
use crate::rules::encounter::MAX_XP;
use crate::rules::names::{self, NameKind};
use crate::rules::sheet::{Ability, MAX_SLOT_LEVEL, Sheet, Test};
use crate::rules::terms::{Names, excerpt};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Field {
    Name,
    Edition,
    Level,
    Class,
    Scores,
    MaxHp,
    Ac,
    SpellDc,
    SpellAttack,
    Slots,
    Slot,
    PactSlots,
    Action,
    Spell,
    Remove,
    Train(Training),
    Choose(Subject),
    Xp,
}

static FIELDS: LazyLock<Names<Field>> = LazyLock::new(|| {
    Names::new([
        (Field::Name, "words-edit-name"),
        (Field::Edition, "words-edit-edition"),
        (Field::Level, "words-edit-level"),
        (Field::Class, "words-edit-class"),
        (Field::Scores, "words-edit-scores"),
        (Field::MaxHp, "words-edit-hp"),
        (Field::Ac, "words-edit-ac"),
        (Field::SpellDc, "words-edit-spell-dc"),
        (Field::SpellAttack, "words-edit-spell-attack"),
        (Field::Slots, "words-edit-slots"),
        (Field::Slot, "words-edit-slot"),
        (Field::PactSlots, "words-edit-pact-slots"),
        (Field::Action, "words-edit-action"),
        (Field::Spell, "words-edit-spell"),
        (Field::Remove, "words-edit-remove"),
        (Field::Choose(Subject::Weapon), "words-edit-weapon"),
        (Field::Choose(Subject::Armor), "words-edit-armor"),
        (Field::Choose(Subject::Shield), "words-edit-shield"),
        (Field::Choose(Subject::Mastery), "words-edit-mastery"),
        (Field::Choose(Subject::Species), "words-edit-species"),
        (Field::Choose(Subject::Subclass), "words-edit-subclass"),
        (Field::Choose(Subject::Feat), "words-edit-feat"),
        (Field::Choose(Subject::Feature), "words-edit-feature"),
        (Field::Choose(Subject::Tool), "words-edit-tool"),
        (Field::Xp, "words-edit-xp"),
        (Field::Train(Training::None), "words-edit-untrained"),
        (Field::Train(Training::Proficient), "words-edit-proficient"),
        (Field::Train(Training::Expert), "words-edit-expert"),
    ])
});

const SEPARATORS: [char; 6] = [',', '，', '、', ';', '；', '\n'];

/// What follows the word `rules`, which is all in the rule format. A trait needs no such word.
pub(super) fn rules(typed: &str) -> Option<&str> {
    let (word, rest) = typed.split_once(' ')?;
    let word = fold(word.trim_end_matches(':'));
    let mut words = Locale::all().flat_map(|locale| locale.words("words-edit-rules"));
    if words.any(|known| fold(&known) == word) {
        return Some(rest);
    }
    if word == "trait" && FIELDS.whole(typed).is_none() { Some(typed) } else { None }
}

/// The book's name for a spell that is typed in English or in French.
fn spell_name(typed: &str) -> Option<&'static str> {
    book::spell_name(typed).or_else(|| names::english(NameKind::Spell, typed))
}

/// The sheet gives the numbers that `ac +1` and `level +1` start from.
pub(super) fn changes(typed: &str, sheet: &Sheet) -> Result<Vec<Change>, Message> {
    let mut changes = Vec::new();
    let mut sheet = Cow::Borrowed(sheet);
    for clause in clauses(typed) {
        // The changes after an edition are read with that edition's names.
        if let Some(&Change::Edition(edition)) = changes.last() {
            sheet.to_mut().set_edition(edition);
        }
        match (changes.last(), spell_name(&clause)) {
            // As in `spell Shield, Fireball`.
            (Some(Change::Spell(_)), Some(spell)) => changes.push(Change::Spell(spell.into())),
            _ => changes.extend(read(&clause, &sheet)?),
        }
    }
    if changes.is_empty() { Err(unknown(typed)) } else { Ok(changes) }
}

/// Splits an edit into its changes. A comma before a number or a word such as `silvered` does not
/// start a new one, as in `slots 4, 3, 2` and `action Axe +7, 1d12+4`.
fn clauses(typed: &str) -> Vec<String> {
    let mut clauses: Vec<String> = Vec::new();
    for piece in typed.split(SEPARATORS).map(|piece| piece.trim().trim_matches('`')) {
        let goes_on = plain(piece).starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c))
            || Make::default().take(piece).is_empty();
        match clauses.last_mut() {
            _ if piece.is_empty() => {}
            Some(last) if goes_on => *last = format!("{last} {piece}"),
            _ => clauses.push(piece.to_owned()),
        }
    }
    clauses
}

fn unknown(clause: &str) -> Message {
    msg!("edit-unknown", typed = excerpt(clause))
}

/// Skips the sign between a field and its value, as in `ac: 17`.
fn value(rest: &str) -> &str {
    rest.trim_start_matches([':', '=', '：']).trim()
}

fn read(clause: &str, sheet: &Sheet) -> Result<Vec<Change>, Message> {
    let Some((field, rest)) = FIELDS.whole(clause) else {
        let change = match Class::read(clause) {
            Some((class, rest)) => class_level(class, value(rest))?,
            None => of_test(clause, None)?,
        };
        return Ok(vec![change]);
    };
    let rest = value(rest);
    let stat = |stat| set(stat, rest, stat.get(sheet));
    Ok(vec![match field {
        Field::Name => Change::Name(name::checked(rest)?),
        Field::Edition => {
            Change::Edition(plain(rest).parse().map_err(|_| msg!("edit-bad-edition"))?)
        }
        Field::Level => {
            let level = Number::read(msg!("sheet-level"), rest)?;
            Change::Level(checked_level(level.applied_to(sheet.level.unwrap_or(0).into()))?)
        }
        Field::Class => Change::Class(Class::find(rest)?),
        Field::Scores => {
            let scores = Ability::ALL.map(Stat::Score).into_iter().zip(scores(rest)?);
            return Ok(scores.map(|(stat, score)| Change::Set(stat, score)).collect());
        }
        Field::MaxHp => stat(Stat::MaxHp)?,
        Field::Ac => stat(Stat::Ac)?,
        Field::SpellDc => stat(Stat::SpellDc)?,
        Field::SpellAttack => stat(Stat::SpellAttack)?,
        Field::PactSlots => stat(Stat::PactSlots)?,
        Field::Slots | Field::Slot => return slots(field, rest),
        Field::Action => action(rest)?,
        Field::Choose(Subject::Weapon) => weapon(rest, sheet)?,
        Field::Choose(subject) => return choose(subject, rest, sheet),
        Field::Xp => xp(rest, sheet)?,
        Field::Spell => match spell_name(rest) {
            Some(spell) => Change::Spell(spell.to_owned()),
            None => Change::Spell(name::checked(rest)?),
        },
        Field::Remove => return removal(rest, sheet),
        Field::Train(training) => of_test(rest, Some(training))?,
    }])
}

fn class_level(class: &'static Class, typed: &str) -> Result<Change, Message> {
    let level = match Number::read(class.name(), typed)?.value {
        0 => 0,
        level => checked_level(level.into())?,
    };
    Ok(Change::ClassLevel(class, level))
}

fn xp(typed: &str, sheet: &Sheet) -> Result<Change, Message> {
    let xp = Number::read(msg!("sheet-xp"), typed)?.applied_to(sheet.traits.xp.unwrap_or(0).into());
    let xp = within(msg!("sheet-xp"), xp, 0..=MAX_XP.cast_signed())?;
    Ok(Change::Xp(Some(xp.unsigned_abs())))
}

fn weapon(typed: &str, sheet: &Sheet) -> Result<Change, Message> {
    if let Some(held) = parse_choice::remade(typed, sheet) {
        return Ok(Change::Remake(Box::new(held)));
    }
    match parse_choice::weapon(typed) {
        Some(choice) => Ok(Change::Choose(choice?)),
        None => action(typed),
    }
}

fn action(typed: &str) -> Result<Change, Message> {
    let action = Action::read(typed)?;
    if action.name.is_empty() {
        return Err(msg!("edit-bad-action"));
    }
    Ok(Change::Action(Box::new(Action { name: name::checked(&action.name)?, ..action })))
}

/// A tool may be followed by `expert`.
fn choose(subject: Subject, typed: &str, sheet: &Sheet) -> Result<Vec<Change>, Message> {
    let (name, last) = typed.rsplit_once(' ').unwrap_or((typed, ""));
    let choices = match FIELDS.whole(last) {
        Some((Field::Train(training), "")) if subject == Subject::Tool => {
            subject.read(name, training, sheet)
        }
        _ => subject.read(typed, Training::Proficient, sheet),
    };
    Ok(choices?.into_iter().map(Change::Choose).collect())
}

/// A name alone takes away all that has it, such as both the dice and the feature of Sneak Attack.
fn removal(typed: &str, sheet: &Sheet) -> Result<Vec<Change>, Message> {
    if sheet.has_written(typed) {
        return Ok(vec![Change::RemoveRules(typed.to_owned())]);
    }
    let mut changes = Vec::from_iter(parse_choice::removal(typed, sheet).map(Change::Choose));
    let field = FIELDS.whole(typed);
    let is_shield = matches!(field, Some((Field::Choose(Subject::Shield), "")));
    if sheet.lists(typed) && !(is_shield && sheet.build.has_shield) {
        changes.push(Change::Remove(typed.to_owned()));
    }
    if !changes.is_empty() {
        return Ok(changes);
    }
    let name = match field {
        Some((Field::Action | Field::Spell | Field::Choose(Subject::Weapon), name)) => name,
        Some((Field::Choose(subject), name)) => {
            return Ok(vec![Change::Choose(subject.read_removal(name, sheet)?)]);
        }
        Some((Field::Xp, "")) => return Ok(vec![Change::Xp(None)]),
        _ => typed,
    };
    let mut names = parse_choice::weapons_named(name, sheet);
    if names.is_empty() || sheet.lists(name) {
        names = vec![name.to_owned()];
    }
    Ok(names.into_iter().map(Change::Remove).collect())
}

/// `dex 16`, `stealth +9`, `stealth expert`, `con save proficient`.
fn of_test(clause: &str, training: Option<Training>) -> Result<Change, Message> {
    let (test, rest) = Test::read(clause).map_err(|error| match error {
        NoTest::Unknown(_) => unknown(clause),
        NoTest::Unclear(message) => message,
    })?;
    let training = match (training, FIELDS.whole(value(rest))) {
        (Some(_), _) if !rest.is_empty() => return Err(unknown(clause)),
        (None, Some((Field::Train(training), ""))) => Some(training),
        (training, _) => training,
    };
    let stat = match (test, training) {
        (Test::Skill(skill), Some(training)) => return Ok(Change::Train(skill, training)),
        (Test::Save(ability), Some(training)) if training != Training::Expert => {
            return Ok(Change::TrainSave(ability, training == Training::Proficient));
        }
        (_, Some(_)) => return Err(unknown(clause)),
        (Test::Check(ability), None) => Stat::Score(ability),
        (Test::Skill(skill), None) => Stat::Skill(skill),
        (Test::Save(ability), None) => Stat::Save(ability),
        (Test::Initiative, None) => Stat::Initiative,
    };
    set(stat, value(rest), None)
}

/// A sign before a number that is no bonus means a change from `now`.
fn set(stat: Stat, typed: &str, now: Option<i32>) -> Result<Change, Message> {
    let number = Number::read(stat.name(), typed)?;
    let mut value = number.value;
    if number.is_signed && !stat.is_bonus() {
        // `dex +2` could be the modifier, or an increase.
        let now = now.ok_or_else(|| msg!("edit-no-sign", name = stat.name()))?;
        value = now.saturating_add(value);
    }
    Ok(Change::Set(stat, stat.check(value)?))
}

/// A whole number as it was typed.
struct Number {
    value: i32,
    is_signed: bool,
}

impl Number {
    /// `name` says in a refusal what the number is for.
    fn read(name: impl Into<Text>, typed: &str) -> Result<Self, Message> {
        let text = plain(typed);
        let text = text.strip_prefix("to ").unwrap_or(&text).replace("+ ", "+").replace("- ", "-");
        let value = text.parse().map_err(|_| msg!("edit-no-number", name = name))?;
        Ok(Self { value, is_signed: text.starts_with(['+', '-']) })
    }

    /// With a sign it is added to `now`, and without one it replaces it.
    fn applied_to(&self, now: i64) -> i64 {
        if self.is_signed { now + i64::from(self.value) } else { self.value.into() }
    }
}

fn numbers(typed: &str) -> Option<Vec<i32>> {
    let text = plain(typed);
    let words = text.split(|c: char| c.is_whitespace() || ",、;/:=[]".contains(c));
    let unsigned = |word: &str| if word.starts_with(['+', '-']) { None } else { word.parse().ok() };
    words.filter(|word| !word.is_empty()).map(unsigned).collect()
}

/// Six numbers, from Str to Cha.
pub fn scores(typed: &str) -> Result<[i32; 6], Message> {
    let scores: Option<[i32; 6]> = numbers(typed).and_then(|numbers| numbers.try_into().ok());
    let scores = scores.ok_or_else(|| msg!("sheet-bad-scores"))?;
    for (ability, score) in Ability::ALL.into_iter().zip(scores) {
        Stat::Score(ability).check(score)?;
    }
    Ok(scores)
}

/// `slots 4 3 2` gives every level, and `slot 3 2` only the third.
fn slots(field: Field, typed: &str) -> Result<Vec<Change>, Message> {
    let change =
        |level: u8, count| Ok(Change::Set(Stat::Slots(level), Stat::Slots(level).check(count)?));
    match (field, &numbers(typed).unwrap_or_default()[..]) {
        (Field::Slot, &[level, count]) => {
            let level = within(msg!("sheet-level"), level.into(), 1..=MAX_SLOT_LEVEL.into())?;
            Ok(vec![change(level as u8, count)?])
        }
        (Field::Slots, counts) if (1..=MAX_SLOT_LEVEL.into()).contains(&counts.len()) => {
            let counts = counts.iter().copied().chain(std::iter::repeat(0));
            (1..=MAX_SLOT_LEVEL).zip(counts).map(|(level, count)| change(level, count)).collect()
        }
        _ => Err(msg!("edit-bad-slots")),
    }
}
