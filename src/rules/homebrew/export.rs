//! Writes a spell, a feature or a monster in the rule format, so that it can be changed and imported.

use super::OwnSpell;
use super::spelling::without_comments;
use super::written::gift;
use crate::rules::book::{self, Page};
use crate::rules::edition::Edition;
use crate::rules::format::{self, EntryKind, Values};
use crate::rules::lookup::{CORE_CONDITIONS, Subject, SubjectKind};
use crate::rules::profile::Profile;
use crate::rules::sheet::Sheet;
use crate::rules::terms::condition_key;

/// For a mastery, whose damage is of its weapon's type.
const EXAMPLE_TYPE: &str = "slashing";

/// `None` for what has no rules of its own, such as a class.
pub fn subject(subject: &Subject) -> Option<String> {
    if subject.kind == SubjectKind::Monster {
        let sheet = subject.sheet();
        return Some(source(sheet.edition) + &monster(&sheet));
    }
    let pages = subject.pages();
    let edition = pages.first()?.edition().unwrap_or_default();
    // A feature passes values to its entries. An entry that a player imports gets no such values, so
    // they are filled in here.
    let mut given = Values::sample().with("type", EXAMPLE_TYPE);
    if let Some(holding) = subject.holdings.first() {
        given = holding.feature.values(given);
    }
    let written_out = |found: &regex::Captures| match Values::sample().fill(&found[0]) {
        Ok(_) => found[0].to_owned(),
        Err(_) => given.fill(&found[0]).map_or_else(|_| found[0].to_owned(), String::from),
    };
    let text = |page: &&Page| {
        pattern!(r"\{[a-z]+\}").replace_all(page.entry().text(), written_out).into_owned()
    };
    let entries = pages.iter().map(text).collect();
    Some(source(edition) + &joined(with_conditions(subject.edition, entries)))
}

/// Its text for the card goes with it, as comments.
pub fn own_spell(spell: &OwnSpell) -> String {
    let comments = spell.text.iter().map(|paragraph| format!("  # {paragraph}\n"));
    without_comments(spell.page.entry().text()) + &comments.collect::<String>()
}

/// The action and the trait of this name, as one creature has them.
pub fn part(profile: &Profile, name: &str) -> Option<String> {
    let printed = || Some(profile.activity(name)?.to_string());
    let written = profile.entry(name).filter(|entry| entry.check(&Values::of(profile)).is_ok());
    let action = written.map(|entry| entry.text().to_owned()).or_else(printed);
    let traits = profile.traits().iter().filter(|it| it.name == name);
    let lines: String = traits.map(|it| under_heading(&it.to_string())).collect();
    let mut entries = Vec::from_iter(action);
    if !lines.is_empty() {
        entries.push(format!("trait {name}\n{lines}"));
    }
    (!entries.is_empty()).then(|| joined(entries))
}

fn under_heading(entry: &str) -> String {
    entry.lines().skip(1).map(|line| format!("{line}\n")).collect()
}

pub fn monster(sheet: &Sheet) -> String {
    let name = &sheet.name;
    let ac = sheet.ac.map_or(String::new(), |ac| format!("  ac {ac}\n"));
    let mut entries = vec![format!("monster {name}\n  like {name}\n{ac}  hp {}\n", sheet.max_hp)];
    let written = format::entries(&sheet.traits.rules).unwrap_or_default();
    for entry in &written {
        let of_book = book::find(sheet.edition, entry.kind, entry.name).map(Page::entry);
        let whole = if entry.is_empty() { of_book.unwrap_or(*entry) } else { *entry };
        entries.push(whole.text().to_owned());
    }
    for action in &sheet.actions {
        let is_written = written.iter().any(|it| it.is_activity() && it.name == action.name);
        if !is_written {
            entries.push(action.activity(sheet).to_string());
        }
    }
    joined(entries)
}

fn source(edition: Edition) -> String {
    let version = match edition {
        Edition::Of2024 => "5.2.1",
        Edition::Of2014 => "5.1",
    };
    format!("# Adapted from SRD {version} by Wizards of the Coast LLC, CC BY 4.0\n\n")
}

/// Followed by the book's conditions that they give, but for those that every table knows.
fn with_conditions(edition: Edition, mut entries: Vec<String>) -> Vec<String> {
    let gifts = entries.iter().flat_map(|text| text.lines()).filter_map(gift);
    let mut keys: Vec<_> = gifts.map(|(name, _)| condition_key(name)).collect();
    keys.retain(|key| !CORE_CONDITIONS.contains(&key.as_str()));
    for key in keys {
        let entry = book::find(edition, EntryKind::Condition, &key).map(Page::entry);
        let text = entry.filter(|it| !it.is_empty()).map(|it| it.text().to_owned());
        if let Some(text) = text.filter(|text| !entries.contains(text)) {
            entries.push(text);
        }
    }
    entries
}

/// A blank line between entries lets them be pasted into an option.
fn joined(entries: Vec<String>) -> String {
    entries.iter().map(|text| without_comments(text)).collect::<Vec<_>>().join("\n")
}
