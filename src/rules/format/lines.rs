//! Lines, nested by their indentation.

use std::borrow::Cow;

use super::{FormatError, Problem, Values};

pub const MAX_DEPTH: usize = 10;
/// In one entry.
pub const MAX_LINES: usize = 120;
/// In bytes. It leaves room for the longest formula.
const MAX_LINE_LENGTH: usize = 8_000;

pub struct Line<'t> {
    pub number: usize,
    pub text: Cow<'t, str>,
    pub children: Vec<Line<'t>>,
    indent: usize,
}

impl Line<'_> {
    /// Its first word, and the rest.
    pub fn words(&self) -> (&str, &str) {
        first_word(&self.text)
    }

    pub fn error(&self, problem: Problem) -> FormatError {
        FormatError { line: self.number, problem }
    }

    pub fn unknown(&self) -> FormatError {
        self.error(Problem::unknown(&self.text))
    }

    pub fn check_childless(&self) -> Result<(), FormatError> {
        if self.children.is_empty() { Ok(()) } else { Err(self.error(Problem::TakesNoSteps)) }
    }
}

pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

pub fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty() || line.trim_start().starts_with('#')
}

/// The first line of `text` with all the others under it. With `values`, braces are filled in.
/// Without, it is a text that we printed, which may be longer than what was written.
pub fn tree<'t>(
    text: &'t str,
    first_number: usize,
    values: Option<&Values>,
) -> Result<Line<'t>, FormatError> {
    // From the root down to the last line that was read.
    let mut open: Vec<Line> = Vec::new();
    let numbered = (first_number..).zip(text.lines()).filter(|(_, raw)| !is_blank(raw));
    for (count, (number, raw)) in numbered.enumerate() {
        let error = |problem| FormatError { line: number, problem };
        if values.is_some() && (count >= MAX_LINES || raw.len() > MAX_LINE_LENGTH) {
            return Err(error(Problem::TooLong));
        }
        let text = match values {
            Some(values) if count > 0 => values.fill(raw.trim()).map_err(error)?,
            _ => Cow::Borrowed(raw.trim()),
        };
        if text.trim().is_empty() {
            continue;
        }
        let indent = raw.len() - raw.trim_start().len();
        close(&mut open, indent);
        if let Some(parent) = open.last() {
            let sibling = parent.children.last();
            if indent <= parent.indent || sibling.is_some_and(|it| it.indent != indent) {
                return Err(error(Problem::Indentation));
            }
        }
        if open.len() > MAX_DEPTH {
            return Err(error(Problem::TooDeep));
        }
        open.push(Line { number, text, children: Vec::new(), indent });
    }
    close(&mut open, 0);
    open.pop().ok_or(FormatError { line: first_number, problem: Problem::NeedsSteps })
}

/// Hands each open line that is indented at least so far to its parent.
fn close(open: &mut Vec<Line>, indent: usize) {
    while open.len() > 1 {
        let Some(line) = open.pop_if(|line| line.indent >= indent) else { return };
        if let Some(parent) = open.last_mut() {
            parent.children.push(line);
        }
    }
}
