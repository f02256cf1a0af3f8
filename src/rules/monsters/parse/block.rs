//! A stat block in its parts, which are still words.

use super::{MAX_TEXT, number};
use crate::rules::action::Timing;
use crate::rules::prose::{one_line, plain};

#[derive(Default)]
pub struct Block {
    pub name: String,
    /// Where its size and type are: `Large Fiend (Devil), Lawful Evil`.
    pub kind: String,
    /// The labelled values, from the AC to the challenge rating.
    pub header: String,
    /// The part of the header that holds the ability scores.
    pub scores: String,
    pub entries: Vec<Entry>,
    pub legendary_uses: Option<u8>,
    pub legendary_lair_uses: Option<u8>,
    /// What belongs to no entry and may matter. It is listed.
    pub strays: Vec<String>,
    /// The characters that were added, also those past the limit.
    length: usize,
}

/// A trait or an action. Each text is one line.
pub struct Entry {
    pub name: String,
    /// What stands in brackets after the name: `Recharge 5-6`.
    pub usage: String,
    pub timing: Timing,
    pub body: String,
    /// What a file says of it beside the body. It is not read, but its numbers are looked for.
    pub also: String,
}

impl Entry {
    /// A metallic dragon of 2014 has its breaths after such an entry, under one recharge.
    pub fn lists_breaths(&self) -> bool {
        self.body.contains("following breath")
    }

    /// It says nothing but that the breaths follow.
    pub fn only_lists_breaths(&self) -> bool {
        self.lists_breaths() && !self.body.contains(". ")
    }
}

impl Block {
    pub fn named(name: &str) -> Self {
        Self { name: plain(&format!("{name:.200}")), ..Self::default() }
    }

    pub fn is_too_long(&self) -> bool {
        self.length > MAX_TEXT
    }

    /// Counts the texts, and tells whether they are within the limit.
    fn fits(&mut self, texts: [&str; 2]) -> bool {
        self.length += 1 + texts.iter().map(|text| text.chars().count()).sum::<usize>();
        !self.is_too_long()
    }

    /// An empty value is left out.
    pub fn add_field(&mut self, label: &str, value: &str) {
        if !value.trim().is_empty() && self.fits([label, value]) {
            self.header += &format!("\n{label} {}", plain(value));
        }
    }

    pub fn set_kind(&mut self, size: &str, creature_type: &str) {
        self.kind = format!("{size:.20} {creature_type:.100}");
    }

    pub fn add_score(&mut self, ability: &str, score: &str) {
        if self.fits([ability, score]) {
            self.scores += &format!("{ability} {score}, ");
        }
    }

    /// `title` is a name, and then any limits on its use in brackets.
    pub fn add_entry(&mut self, title: &str, timing: Timing, body: &str) {
        if !self.fits([title, body]) {
            return;
        }
        let title = one_line(&plain(title));
        let (name, usage) = title.split_once('(').unwrap_or((&title, ""));
        let usages = usage.split(['(', ')']).map(|each| each.trim_matches([' ', '.', ',']));
        let name = name.trim_matches([' ', '.', ':']);
        self.entries.push(Entry {
            name: if name.contains(char::is_alphanumeric) { name } else { "Unnamed" }.to_owned(),
            usage: usages.filter(|each| !each.is_empty()).collect::<Vec<_>>().join("; "),
            timing,
            body: one_line(&plain(body)),
            also: String::new(),
        });
    }

    pub fn add_to_last_entry(&mut self, also: &str) {
        if let Some(entry) = self.entries.last_mut() {
            also.clone_into(&mut entry.also);
        }
    }

    /// From the text under the heading of the legendary actions. The first number stays.
    pub fn read_legendary_uses(&mut self, text: &str) {
        let uses = pattern!(r"(?i-u)uses:\s([0-9]+)|([0-9]+)\slegendary").captures(text);
        let uses = uses.and_then(|uses| number(uses.extract::<1>().1[0], 1..=9));
        self.legendary_uses = self.legendary_uses.or(uses);
        let in_lair = pattern!(r"(?i-u)\(([0-9]+)\sin\slair\)").captures(text);
        let in_lair = in_lair.and_then(|uses| number(&uses[1], 1..=9));
        self.legendary_lair_uses = self.legendary_lair_uses.or(in_lair);
    }
}
