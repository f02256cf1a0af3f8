//! Phrases under phrases, and how they are set as lines for a phone.

use crate::i18n::{Locale, Text, msg};
use crate::reply::Line;

/// In letters. A Korean syllable takes the room of two.
const PHONE_WIDTH: usize = 38;
const SMALL_PRINT_WIDTH: usize = 44;
/// More than these go on lines of their own.
const MAX_IN_A_LINE: usize = 4;
/// So do several that are longer than this together, in English.
const MAX_LIST_LENGTH: usize = 2 * PHONE_WIDTH;

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub text: Text,
    pub under: Vec<Phrase>,
    /// True if the phrases under it describe it, and false if they are its consequences.
    is_heading: bool,
}

impl Phrase {
    pub fn leading_to(text: impl Into<Text>, under: Vec<Self>) -> Self {
        Self { text: text.into(), under, is_heading: false }
    }

    pub fn heading(text: impl Into<Text>, under: Vec<Self>) -> Self {
        Self { text: text.into(), under, is_heading: true }
    }

    pub fn plain(text: impl Into<Text>) -> Self {
        Self::leading_to(text, Vec::new())
    }

    /// Its own words and all those under it.
    pub fn texts(&self) -> Vec<&Text> {
        [&self.text].into_iter().chain(self.under.iter().flat_map(Self::texts)).collect()
    }

    /// As much of it as reads clearly in one line, and what is left to go under that.
    fn first_line(&self) -> (Text, &[Self]) {
        let Some((last, others)) = self.under.split_last() else { return (self.text.clone(), &[]) };
        let is_flat = others.iter().all(|it| it.under.is_empty())
            && (last.under.is_empty() || !self.is_heading);
        if !is_flat || self.under.len() > MAX_IN_A_LINE {
            return (self.text.clone(), &self.under);
        }
        let (end, left) = last.first_line();
        let list = Text::join(others.iter().map(|it| it.text.clone()).chain([end]), " · ");
        if !others.is_empty() && list.plain(Locale::ENGLISH).chars().count() > MAX_LIST_LENGTH {
            return (self.text.clone(), &self.under);
        }
        if self.is_heading {
            return (msg!("status-line", name = self.text.clone(), state = list).into(), left);
        }
        (self.text.clone().then(" → ").then(list), left)
    }
}

pub fn lines(phrases: &[Phrase]) -> Vec<Line> {
    nested(phrases, 0)
}

/// Discord drops the spaces that a line starts with, so arrows show the depth.
fn nested(phrases: &[Phrase], depth: usize) -> Vec<Line> {
    let mark = if depth == 0 { "• ".to_owned() } else { "↳".repeat(depth) + " " };
    let mut lines = Vec::new();
    for phrase in phrases {
        let (text, left) = phrase.first_line();
        lines.push(Text::from(mark.clone()).then(text).into());
        lines.extend(nested(left, depth + 1));
    }
    lines
}

/// The rows that a line takes on a phone, in the language in which it is longest.
pub fn rows(line: &Line) -> usize {
    let room = if line.aside { SMALL_PRINT_WIDTH } else { PHONE_WIDTH };
    Locale::all().map(|locale| wrapped(&line.text.plain(locale), room)).max().unwrap_or(1)
}

fn wrapped(text: &str, room: usize) -> usize {
    let mut rows = 1;
    let mut used = 0;
    for word in text.split(' ') {
        let width: usize = word.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum();
        if used > 0 && used + width > room {
            rows += 1;
            used = 0;
        }
        used += width + 1;
    }
    rows
}
