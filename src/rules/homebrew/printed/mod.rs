//! Reads an English spell as a book or a web page prints it.
//!
//! `head` reads the lines above its text. `sentences` reads the rest with the clauses in
//! `clauses.txt`, whose orders `draft` carries out.

#[cfg(test)]
mod against_srd;
mod draft;
mod head;
mod sentences;
mod table;
#[cfg(test)]
mod tests;

use self::draft::Draft;
use self::sentences::Reader;
#[cfg(any(test, fuzzing))]
pub use self::sentences::split as sentences;
use super::OwnSpell;
use crate::i18n::Message;
use crate::rules::book::Page;
use crate::rules::prose::plain;

/// If no rule was found in a spell, a casting shows so many of its first sentences.
const SHOWN_SENTENCES: usize = 2;
/// In characters. Sentences share a line of the card up to this, so that its pages can be even.
const PARAGRAPH: usize = 300;

pub struct Printed {
    pub spell: OwnSpell,
    /// What may hold a rule, and was not understood.
    pub unread: Vec<String>,
}

pub fn read(text: &str) -> Result<Printed, Message> {
    let text = plain(text);
    let (head, body) = head::read(&text)?;
    let sentences = sentences::split(body);
    let mut reader = Reader::new(Draft::new(&head));
    head.unread.iter().for_each(|line| reader.leave(line));
    sentences.iter().for_each(|sentence| reader.read(sentence));
    if !reader.draft.has_effect() && reader.unread.is_empty() {
        sentences.iter().take(SHOWN_SENTENCES).for_each(|sentence| reader.remind(sentence));
    }
    let page = Page::own_spell(&reader.draft.text());
    Ok(Printed { spell: OwnSpell { page, text: paragraphs(sentences) }, unread: reader.unread })
}

fn paragraphs(sentences: Vec<String>) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for sentence in sentences {
        match all.last_mut() {
            Some(last) if last.len() + sentence.len() < PARAGRAPH => {
                *last += &format!(" {sentence}");
            }
            _ => all.push(sentence),
        }
    }
    all
}
