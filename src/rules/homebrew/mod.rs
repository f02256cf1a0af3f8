//! What a table brings of its own: spells as they are printed, and anything in the rule format.

pub mod export;
#[cfg(any(test, fuzzing))]
pub mod invariants;
pub mod monster;
mod printed;
pub mod spelling;
#[cfg(test)]
mod tests;
pub mod written;

use serde::{Deserialize, Serialize};

use super::book::Page;
use super::format::{self, EntryKind, Values};
use super::import;
use crate::i18n::{Message, msg};

/// In characters, of one spell as it is printed, and of its rules.
const MAX_PRINTED: usize = 10_000;
const MAX_SPELL_RULES: usize = 6_000;
const MAX_SPELLS_AT_ONCE: usize = 25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnSpell {
    pub page: Page,
    /// The GM's own words for its card, in paragraphs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub text: Vec<String>,
}

/// What `/spell import` was given.
#[derive(Clone, Debug, PartialEq)]
pub struct Spells {
    pub spells: Vec<OwnSpell>,
    /// Of a printed spell, what may hold a rule and was not understood.
    pub unread: Vec<String>,
}

pub fn read_spell_file(bytes: &[u8]) -> Result<Spells, Message> {
    let text = import::text(bytes).map_err(|cause| msg!("own-spell-refused", cause = cause))?;
    read_spells(&text)
}

/// One as it is printed, or several in the rule format.
pub fn read_spells(text: &str) -> Result<Spells, Message> {
    let text = spelling::bare(text);
    if text.is_empty() {
        return Err(msg!("import-empty"));
    }
    if text.contains('\0')
        || text.starts_with(['{', '[']) && serde_json::from_str::<serde_json::Value>(text).is_ok()
    {
        return Err(msg!("own-spell-not-text"));
    }
    let read = if spelling::is_rules(text) { written_spells(text)? } else { printed_spell(text)? };
    for OwnSpell { page, text } in &read.spells {
        let length = page.entry().text().chars().count();
        let words: usize = text.iter().map(|paragraph| paragraph.chars().count()).sum();
        if length > MAX_SPELL_RULES || words > MAX_PRINTED {
            return Err(msg!("own-spell-too-much", name = page.name().to_owned()));
        }
    }
    Ok(read)
}

fn printed_spell(text: &str) -> Result<Spells, Message> {
    if text.chars().nth(MAX_PRINTED).is_some() {
        return Err(msg!("own-spell-too-long", most = MAX_PRINTED));
    }
    let printed::Printed { spell, unread } = printed::read(text)?;
    let rules = spell.page.entry();
    written::check(&rules, &Values::sample()).map_err(|error| error.message())?;
    Ok(Spells { spells: vec![spell], unread })
}

/// The comments in an entry are the text for its card.
fn written_spells(text: &str) -> Result<Spells, Message> {
    let rules = written::read(&spelling::unfolded(text)?, &Values::sample(), &[EntryKind::Spell])?;
    let entries = format::entries(&rules).map_err(|error| error.message())?;
    if entries.len() > MAX_SPELLS_AT_ONCE {
        return Err(msg!("own-spell-too-many", most = MAX_SPELLS_AT_ONCE));
    }
    let spell = |entry: &format::Entry| {
        let comments = entry.text().lines().filter_map(|line| line.trim_start().strip_prefix('#'));
        let text = comments.map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect();
        OwnSpell { page: Page::own_spell(&spelling::without_comments(entry.text())), text }
    };
    Ok(Spells { spells: entries.iter().map(spell).collect(), unread: Vec::new() })
}
