//! Checks the rules that a table has written, so that none is ever passed over in play.

use super::spelling::{self, without_comments};
use crate::i18n::{Message, fold, msg};
use crate::rules::book;
use crate::rules::character::{FROM_FILE, name};
use crate::rules::edition::Edition;
use crate::rules::format::{self, CANTRIP_STEPS, Entry, EntryKind, FormatError, Values, Word};
use crate::rules::profile::{MAX_RULES, check_rules};
use crate::rules::prose::is_known_condition;
use crate::rules::sheet::{MAX_SLOT_LEVEL, Sheet};
use crate::rules::terms::{condition_key, excerpt};

const MAX_ENTRIES: usize = 100;
/// They have to fit a menu.
const MAX_CHOICES: usize = 25;
pub const OF_A_SHEET: [EntryKind; 3] = [EntryKind::Action, EntryKind::Trait, EntryKind::Spell];

/// The entries of these kinds, with the lines of each `condition` entry under the steps that give it.
pub fn read(text: &str, values: &Values, kinds: &[EntryKind]) -> Result<String, Message> {
    let refusal = |error| refusal(text, &error);
    let entries = format::entries(text).map_err(refusal)?;
    if entries.len() > MAX_ENTRIES {
        return Err(msg!("own-rules-too-many", most = MAX_ENTRIES));
    }
    for (at, entry) in entries.iter().enumerate() {
        check_heading(entry, &entries[..at], kinds, values.edition())
            .map_err(|problem| at_line(entry.unknown().line, problem))?;
        check(entry, values).map_err(refusal)?;
    }
    let (conditions, others): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|entry| entry.kind == EntryKind::Condition);
    let mut rules: String = others.iter().map(|it| format!("{}\n", it.text().trim_end())).collect();
    for condition in conditions {
        if others.is_empty() || !is_of_the_book(condition) {
            let on_its_line = |problem| at_line(condition.unknown().line, problem);
            rules = with_condition(&rules, condition).map_err(on_its_line)?;
            let entries = format::entries(&rules).unwrap_or_default();
            let checked = entries.iter().try_for_each(|entry| check(entry, values));
            checked.map_err(|error| on_its_line(error.problem.message()))?;
        }
    }
    Ok(rules)
}

/// Refuses a bad or a repeated name, a kind that is not among `kinds`, and a heading with no lines.
fn check_heading(
    entry: &Entry,
    earlier: &[Entry],
    kinds: &[EntryKind],
    edition: Edition,
) -> Result<(), Message> {
    name::checked(entry.name)?;
    if entry.kind != EntryKind::Condition && !kinds.contains(&entry.kind) {
        return Err(msg!("own-rules-no-spell", kind = entry.kind.word()));
    }
    if earlier.iter().any(|earlier| is_same(earlier, entry)) {
        return Err(msg!("own-rules-twice", name = entry.name.to_owned()));
    }
    // On a sheet, a heading alone stands for the book's entry.
    let is_of_book = kinds == OF_A_SHEET && book::find(edition, entry.kind, entry.name).is_some();
    if entry.is_empty() && !is_of_book {
        return Err(msg!("rule-needs-steps"));
    }
    Ok(())
}

pub fn at_line(line: usize, problem: Message) -> Message {
    msg!("rule-error", line = line, problem = problem)
}

/// With the line itself, since one that was typed after a `;` has no number to see.
fn refusal(text: &str, error: &FormatError) -> Message {
    let line = text.lines().nth(error.line.saturating_sub(1)).unwrap_or_default();
    msg!("own-rules-at", cause = error.message(), typed = excerpt(line.trim()))
}

pub fn is_same(one: &Entry, other: &Entry) -> bool {
    one.kind == other.kind && name::same(one.name, other.name)
}

/// Checks that the entry reads with each of its choices, and at each level that it can be cast at.
pub fn check(entry: &Entry, values: &Values) -> Result<(), FormatError> {
    if !entry.is_activity() {
        return entry.check(values);
    }
    let activity = entry.activity(values)?;
    if activity.choices.len() > MAX_CHOICES {
        let problem = format::Problem::TooLarge(MAX_CHOICES as u32);
        return Err(FormatError { problem, ..entry.unknown() });
    }
    if !entry.takes_values() {
        return Ok(());
    }
    let growth: Vec<_> = match activity.level {
        Some(least @ 1..) => (1..=MAX_SLOT_LEVEL - least).map(|up| ("up", up)).collect(),
        _ => (0..=CANTRIP_STEPS.len() as u8).map(|tier| ("tier", tier)).collect(),
    };
    growth.into_iter().try_for_each(|(name, by)| entry.check(&values.clone().with(name, by)))?;
    activity.choices.iter().try_for_each(|it| entry.check(&values.clone().with("choice", it)))
}

/// An export holds the book's conditions too, which need no copy while they are unchanged.
fn is_of_the_book(condition: &Entry) -> bool {
    let lines = |text| {
        let text = without_comments(text);
        text.lines().skip(1).map(|line| line.trim().to_owned()).collect::<Vec<_>>()
    };
    let pages = Edition::ALL.map(|it| book::find(it, EntryKind::Condition, condition.name));
    pages.into_iter().flatten().any(|page| lines(page.entry().text()) == lines(condition.text()))
}

/// The condition that a line gives, and how that ends.
pub fn gift(line: &str) -> Option<(&str, &str)> {
    let given = line.trim().strip_prefix("give ")?;
    Some(given.split_at(given.rfind(", ").unwrap_or(given.len())))
}

/// Puts the condition's lines under each step that gives it. Such lines would only add to a
/// condition of the book's with that name, so in that case it is renamed.
fn with_condition(rules: &str, condition: &Entry) -> Result<String, Message> {
    let key = condition_key(condition.name);
    let is_it = |(name, _): &(&str, &str)| condition_key(name) == key;
    if !rules.lines().filter_map(gift).any(|given| is_it(&given)) {
        return Err(msg!("own-rules-not-given", name = condition.name.to_owned()));
    }
    let is_taken = is_known_condition(condition.name);
    let name = if is_taken { format!("own {key}") } else { condition.name.to_owned() };
    let refers_to_it = |line: &str| {
        let line = fold(line);
        ["has", "have", "end", "like"].iter().any(|verb| line.contains(&format!("{verb} {key}")))
    };
    if is_taken && rules.lines().any(refers_to_it) {
        return Err(msg!("own-rules-rename", name = condition.name.to_owned()));
    }
    let own = without_comments(condition.text());
    let own: Vec<_> = own.lines().skip(1).collect();
    let margin = own.first().map_or(0, |line| indent_of(line));
    let lines: Vec<_> = rules.lines().collect();
    let mut text = String::new();
    for (at, line) in lines.iter().enumerate() {
        let Some((_, end)) = gift(line).filter(is_it) else {
            text += &format!("{line}\n");
            continue;
        };
        let indent = indent_of(line);
        text += &format!("{:indent$}give {name}{end}\n", "");
        let under = lines.get(at + 1).map(|next| indent_of(next)).filter(|next| *next > indent);
        let under = under.unwrap_or(indent + 2);
        own.iter().for_each(|line| text += &format!("{:under$}{}\n", "", &line[margin..]));
        if text.len() > 10 * MAX_RULES {
            return Err(msg!("own-rules-full", most = MAX_RULES));
        }
    }
    Ok(text)
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Each of these takes the place of the sheet's entry of its kind and name.
pub fn put(sheet: &mut Sheet, rules: &str) -> Result<(), Message> {
    let new = format::entries(rules).map_err(|error| error.message())?;
    let old = format::entries(&sheet.traits.rules).unwrap_or_default();
    let kept = old.iter().filter(|old| !new.iter().any(|new| is_same(old, new)));
    let rules: String = kept.chain(&new).map(|entry| without_comments(entry.text())).collect();
    if rules.chars().count() > MAX_RULES {
        return Err(msg!("own-rules-full", most = MAX_RULES));
    }
    sheet.traits.rules = rules;
    check_rules(sheet).map_err(|error| error.problem.message())
}

impl Sheet {
    /// With a player's own actions, traits and spells.
    pub fn with_rules(&self, typed: &str) -> Result<Self, Message> {
        let rules = read(&spelling::unfolded(typed)?, &Values::of(self), &OF_A_SHEET)?;
        if rules.is_empty() {
            return Err(msg!("own-rules-none"));
        }
        let mut sheet = self.clone();
        put(&mut sheet, &rules)?;
        sheet.note_edited_entries(self);
        Ok(sheet)
    }

    /// Whether its player has written an entry of this name.
    pub fn has_written(&self, name: &str) -> bool {
        let entries = format::entries(&self.traits.rules).unwrap_or_default();
        entries.iter().any(|entry| name::same(entry.name, name) && !entry.has_line(FROM_FILE))
    }

    pub fn drop_rules(&mut self, name: &str) {
        let entries = format::entries(&self.traits.rules).unwrap_or_default();
        let kept = entries.iter().filter(|entry| !name::same(entry.name, name));
        self.traits.rules = kept.map(Entry::text).collect();
    }

    /// The entries of its rules that `other` lacks, or has otherwise.
    pub fn rules_beyond(&self, other: &Self) -> Vec<&str> {
        let others = format::entries(&other.traits.rules).unwrap_or_default();
        let mut own = format::entries(&self.traits.rules).unwrap_or_default();
        own.retain(|entry| others.iter().all(|it| it.text().trim() != entry.text().trim()));
        let mut names: Vec<_> = own.iter().map(|entry| entry.name).collect();
        names.dedup();
        names
    }
}
