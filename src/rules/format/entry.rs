//! One rule as it is written, with its braces still open.

use std::str::FromStr;

use super::lines::{self, first_word, is_blank};
use super::read_activity::activity;
use super::read_status::status;
use super::{FormatError, Problem, Values, Word};
use crate::rules::model::{Activity, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    Action,
    Spell,
    Condition,
    /// A status that a creature always has.
    Trait,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'t> {
    pub kind: EntryKind,
    pub name: &'t str,
    text: &'t str,
    first_line: usize,
}

/// Cuts a text at each line that is not indented. What is under those is read when it is asked for.
pub fn entries(text: &str) -> Result<Vec<Entry<'_>>, FormatError> {
    let mut found: Vec<Entry> = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let error = |problem| FormatError { line: number, problem };
        if !is_blank(line) && !line.starts_with(char::is_whitespace) {
            let (word, name) = first_word(line);
            let kind = EntryKind::read(word).ok_or_else(|| error(Problem::unknown(word)))?;
            found.push(Entry { kind, name, text: "", first_line: number });
            start = end;
        }
        end += line.len();
        match found.last_mut() {
            Some(entry) => entry.text = &text[start..end],
            None if is_blank(line) => {}
            None => return Err(error(Problem::Indentation)),
        }
    }
    Ok(found)
}

impl<'t> Entry<'t> {
    /// A text that holds one spell and starts with its first line.
    pub fn of_spell(text: &'t str) -> Self {
        let (_, name) = first_word(text.lines().next().unwrap_or_default());
        Self { kind: EntryKind::Spell, name, text, first_line: 1 }
    }

    pub fn text(&self) -> &'t str {
        self.text
    }

    pub fn is_activity(&self) -> bool {
        matches!(self.kind, EntryKind::Action | EntryKind::Spell)
    }

    /// Whether it has nothing under its first line.
    pub fn is_empty(&self) -> bool {
        self.text.lines().skip(1).all(is_blank)
    }

    pub fn unknown(&self) -> FormatError {
        let heading = self.text.lines().next().unwrap_or_default();
        FormatError { line: self.first_line, problem: Problem::unknown(heading) }
    }

    /// Whether it reads differently for different creatures or castings.
    pub fn takes_values(&self) -> bool {
        self.text.contains('{')
    }

    /// Whether its user has to give a number.
    pub fn takes_amount(&self) -> bool {
        let mut values = self.text.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        values.any(|(inside, _)| inside.contains("amount"))
    }

    /// Whether one of its lines starts with these words, which is quicker to ask than to read it.
    pub fn has_line(&self, start: &str) -> bool {
        self.text.lines().skip(1).any(|line| line.trim_start().starts_with(start))
    }

    /// Where nothing has been chosen, it reads as its first choice.
    pub fn activity(&self, values: &Values) -> Result<Activity, FormatError> {
        let values = self.with_first_choice(values);
        activity(&lines::tree(self.text, self.first_line, Some(&values))?)
    }

    pub fn status(&self, values: &Values) -> Result<Status, FormatError> {
        let root = lines::tree(self.text, self.first_line, Some(values))?;
        status(self.name, &root.children)
    }

    /// Whether it can be read, and read again once it is stored as it prints.
    pub fn check(&self, values: &Values) -> Result<(), FormatError> {
        let again = if self.is_activity() {
            self.activity(values)?.to_string().parse::<Activity>().map(drop)
        } else {
            self.status(values)?.to_string().parse::<Status>().map(drop)
        };
        again.map_err(|error| FormatError { line: self.first_line, ..error })
    }

    fn with_first_choice<'v>(&self, values: &Values<'v>) -> Values<'v> {
        let choices = self.text.lines().find_map(|line| line.trim().strip_prefix("choose "));
        match choices.and_then(|choices| choices.split(',').next()) {
            Some(first) if !values.has("choice") => {
                let name = first.split_once(" from level ").map_or(first, |(name, _)| name);
                values.clone().with("choice", name.trim())
            }
            _ => values.clone(),
        }
    }
}

/// Reads what was printed, in which braces are the dice language's own.
impl FromStr for Activity {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        activity(&lines::tree(text, 1, None)?)
    }
}

impl FromStr for Status {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let root = lines::tree(text, 1, None)?;
        status(root.words().1, &root.children)
    }
}
