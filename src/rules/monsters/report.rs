//! The words for what the parser could not read.

use super::doubts;
use super::parse::{MAX_TEXT, Reading, Refusal, Unread};
use crate::i18n::{Message, Text, msg};

impl Reading {
    /// What the sheet lacks, and what on it is unlikely to be right.
    pub fn warnings(&self) -> Vec<Text> {
        let mut others = Text::default();
        let mut unused = Text::default();
        let mut averages = Text::default();
        let mut scores = Text::default();
        let named = |entry: &String, what| Text::from(entry.clone()).then(" ").then(what);
        for unread in &self.unread {
            match unread {
                Unread::Score(ability) => scores.push_after(", ", ability.short_name()),
                Unread::Ac => others.push_after(", ", msg!("monster-unread-ac")),
                Unread::Words(words) => others.push_after(", ", Text::code(words.clone())),
                Unread::Entry(name) => others.push_after(", ", name.clone()),
                Unread::Numbers { entry, numbers } => {
                    let numbers = Text::join(numbers.iter().cloned().map(Text::code), ", ");
                    unused.push_after("; ", named(entry, numbers));
                }
                Unread::Average { entry, written } => {
                    averages.push_after("; ", named(entry, Text::code(written.clone())));
                }
                Unread::More => others.push_after(", ", msg!("monster-unread-more")),
            }
        }
        let lines = [
            ("monster-doubts", doubts::of(&self.sheet)),
            ("monster-averages", averages),
            ("monster-unread", others),
            ("monster-unused", unused),
            ("monster-unread-scores", scores),
        ];
        let lines = lines.into_iter().filter(|(_, list)| !list.is_empty());
        lines.map(|(key, list)| Message::new(key).with("list", list).into()).collect()
    }
}

impl From<Refusal> for Message {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::TooLong => msg!("monster-too-long", most = MAX_TEXT),
            Refusal::NoHitPoints => msg!("monster-no-hp"),
            Refusal::NoName => msg!("monster-no-name"),
            Refusal::SeveralMonsters => msg!("monster-two"),
            Refusal::OtherFormat(name) => msg!("monster-other-format", format = name),
            Refusal::OtherGame => msg!("monster-other-game"),
            Refusal::Copy => msg!("monster-is-copy"),
        }
    }
}
