//! The parser's two ends: a file's bytes, and the words for what it could not read.

use super::parse::{MAX_TEXT, Reading, Refusal, Unread};
use crate::i18n::{Message, Text, msg};
use crate::rules::import;

/// The text of a file, or `None` if it holds none.
pub fn decode(bytes: &[u8]) -> Option<String> {
    import::text(bytes).ok().map(|text| text.into_owned())
}

impl Reading {
    pub fn unread_lines(&self) -> Vec<Text> {
        let [mut scores, mut others] = [Text::default(), Text::default()];
        for unread in &self.unread {
            match unread {
                Unread::Score(ability) => scores.push_after(", ", ability.short_name()),
                Unread::Ac => others.push_after(", ", msg!("monster-unread-ac")),
                Unread::Words(words) => others.push_after(", ", Text::code(words.clone())),
                Unread::Entry(name) => others.push_after(", ", name.clone()),
                Unread::More => others.push_after(", ", msg!("monster-unread-more")),
            }
        }
        let lines = [("monster-unread", others), ("monster-unread-scores", scores)];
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
        }
    }
}
