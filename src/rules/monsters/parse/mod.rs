//! Reads an English stat block, in the layout of 2014 or of 2024.
//!
//! `prose::plain` takes out the markup, and `layout` cuts the text into a header and named entries.
//! `header` and `defenses` read the header. `entry` reads each entry, with `rolls`, `damage`,
//! `casting` and `multiattack`. Then `grammar` writes its rules, and `unused` lists the numbers
//! that nothing took.

mod block;
mod casting;
mod damage;
mod defenses;
mod entry;
mod grammar;
mod header;
mod layout;
mod multiattack;
mod rolls;
mod unused;

use std::ops::RangeInclusive;

pub use self::block::Block;
pub use self::damage::{DICE, average};
#[cfg(test)]
pub use self::grammar::heading;
pub use self::unused::has_roll;
use super::srd::with_all_bonuses;
use crate::rules::character::name;
use crate::rules::prose::{one_line, plain};
use crate::rules::sheet::{Ability, MAX_BONUS, MAX_NAME, Sheet};
use crate::rules::terms::excerpt;

/// In characters.
pub const MAX_TEXT: usize = 30_000;
const MAX_UNREAD: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub sheet: Sheet,
    pub unread: Vec<Unread>,
}

/// Something that the sheet lacks, or that may have been misread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unread {
    Ac,
    /// It counts as 10.
    Score(Ability),
    /// A piece of the header, as it was written.
    Words(String),
    /// The name of a trait or an action whose numbers are missing from the sheet, or some of them.
    Entry(String),
    /// Dice, DCs or bonuses in an entry's text that are not on the sheet.
    Numbers {
        entry: String,
        numbers: Vec<String>,
    },
    /// Dice whose stated average is not theirs. The dice are used.
    Average {
        entry: String,
        written: String,
    },
    /// The entries or spells beyond the limits, or more of these than are worth listing.
    More,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooLong,
    NoHitPoints,
    NoName,
    SeveralMonsters,
    /// A format that is not read, by its name.
    OtherFormat(&'static str),
    OtherGame,
    /// It holds only how it differs from another monster.
    Copy,
}

pub fn read(text: &str) -> Result<Reading, Refusal> {
    if text.chars().count() > MAX_TEXT {
        return Err(Refusal::TooLong);
    }
    read_block(layout::cut(&plain(text))?)
}

pub fn read_block(block: Block) -> Result<Reading, Refusal> {
    if block.is_too_long() {
        return Err(Refusal::TooLong);
    }
    let name = bounded(&block.name);
    let mut reading = Reading { sheet: Sheet { name, ..Sheet::default() }, unread: Vec::new() };
    header::read(&block, &mut reading)?;
    if !reading.sheet.name.contains(char::is_alphanumeric) {
        return Err(Refusal::NoName);
    }
    reading.sheet.traits.legendary_uses = block.legendary_uses;
    reading.sheet.traits.legendary_lair_uses = block.legendary_lair_uses;
    entry::read_all(&block.entries, &mut reading);
    for stray in &block.strays {
        reading.note_words(stray);
    }
    Ok(Reading { sheet: with_all_bonuses(reading.sheet), ..reading })
}

impl Reading {
    fn note(&mut self, unread: Unread) {
        let unread = if self.unread.len() < MAX_UNREAD { unread } else { Unread::More };
        if !self.unread.contains(&unread) {
            self.unread.push(unread);
        }
    }

    fn note_words(&mut self, words: &str) {
        self.note(Unread::Words(excerpt(&name::tidy(words))));
    }
}

/// On one line, and no longer than a name may be.
fn bounded(name: &str) -> String {
    one_line(name).chars().take(MAX_NAME).collect::<String>().trim_end().to_owned()
}

fn number<T: TryFrom<i64> + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Option<T> {
    let number: i64 = text.replace([' ', '\n', ','], "").parse().ok()?;
    T::try_from(number).ok().filter(|number| range.contains(number))
}

fn bonus(text: &str) -> Option<i32> {
    number(text, -MAX_BONUS..=MAX_BONUS)
}
