//! Reads the files of clauses, in which each pattern has lines indented under it.

use regex::{Captures, Regex};

/// A line with the lines that are indented under it.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    pub under: Vec<Line>,
}

/// The pieces of pattern that a file has named in capitals, with its `word` entries.
#[derive(Default)]
pub struct Words(Vec<(String, String)>);

/// The entries of a file. Each level is indented by two spaces, and `#` starts a comment.
pub fn entries(text: &str) -> Vec<Line> {
    let mut top = Vec::new();
    for raw in text.lines().filter(|raw| !raw.is_empty() && !raw.starts_with('#')) {
        let text = raw.trim_start();
        let mut siblings: &mut Vec<Line> = &mut top;
        for _ in 0..(raw.len() - text.len()) / 2 {
            siblings = &mut siblings.last_mut().expect("a line above").under;
        }
        siblings.push(Line::new(text));
    }
    top
}

/// The lines as one text, for a pattern or a replacement that is written under its heading.
pub fn joined(lines: &[Line]) -> String {
    lines.iter().map(|line| line.text.as_str()).collect()
}

/// The text with its values in place of `$1` and `$name`. `None` if a value is lacking, unless it
/// is written `$1?`. `$1!` only asks that there be a value, and writes nothing.
pub fn filled(text: &str, value: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let mut is_whole = true;
    let fill = |found: &Captures| {
        let value = value(&found[1]);
        is_whole &= value.is_some() || &found[2] == "?";
        if &found[2] == "!" { String::new() } else { value.unwrap_or_default() }
    };
    let text = pattern!(r"\$([0-9]+|[a-z]+)([?!]?)").replace_all(text, fill);
    is_whole.then(|| text.into_owned())
}

impl Line {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), under: Vec::new() }
    }

    /// See [`filled`]. A line under it that lacks a value is left out.
    pub fn filled(&self, value: &dyn Fn(&str) -> Option<String>) -> Option<Self> {
        let text = filled(&self.text, value)?.trim_end().to_owned();
        let under = self.under.iter().filter_map(|line| line.filled(value)).collect();
        Some(Self { text, under })
    }

    /// As it stands in its file, with the lines under it.
    pub fn written(&self) -> String {
        let mut text = self.text.clone();
        for line in &self.under {
            text += &format!("\n{}", line.written()).replace('\n', "\n  ");
        }
        text
    }
}

impl Words {
    pub fn define(&mut self, name: &str, lines: &[Line]) {
        self.0.push((name.to_owned(), self.spelt_out(&joined(lines))));
    }

    pub fn compiled(&self, source: &str) -> Regex {
        // The fastest engine has no word boundaries for all of Unicode.
        let source = self.spelt_out(source).replace(r"\b", r"(?-u:\b)");
        Regex::new(&source).expect("a valid pattern")
    }

    fn spelt_out(&self, source: &str) -> String {
        let meaning = |found: &Captures| {
            let word = self.0.iter().find(|(name, _)| *name == found[0]);
            word.expect("a word that is defined above").1.clone()
        };
        pattern!("[A-Z_]{2,}").replace_all(source, meaning).into_owned()
    }
}
