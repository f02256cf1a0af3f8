//! Reads `clauses.txt`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::rules::prose::number_word;
use crate::rules::prose::table::{Line, Words, entries, filled, joined};

pub struct Clause {
    pub pattern: Regex,
    /// Each with the lines that are indented under it.
    orders: Vec<String>,
}

#[derive(Default)]
pub struct Table {
    rewrites: Vec<(Regex, String)>,
    /// The areas and the targets, each with the words that take its place in the sentence.
    pub aims: Vec<(Clause, &'static str)>,
    /// The group `next` of each pattern starts where the clause ends.
    pub clauses: Vec<Clause>,
}

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    let mut words = Words::default();
    for Line { text, under } in entries(include_str!("clauses.txt")) {
        let clause =
            |pattern| Clause { pattern, orders: under.iter().map(Line::written).collect() };
        match text.split_once(' ') {
            Some(("word", name)) => words.define(name, &under),
            Some(("rewrite", source)) => {
                table.rewrites.push((words.compiled(source), joined(&under)))
            }
            Some(("area", source)) => table.aims.push((clause(words.compiled(source)), "the area")),
            Some(("aim", source)) => {
                table.aims.push((clause(words.compiled(source)), "the target"))
            }
            Some(("clause", source)) => {
                let pattern = words.compiled(&format!("^(?:{source})(?<next>$|[ ,])"));
                table.clauses.push(clause(pattern));
            }
            _ => unreachable!("every test of the reader reads this file: {text}"),
        }
    }
    table
});

impl Table {
    /// A sentence in the one form that the patterns are written for.
    pub fn rewritten(&self, sentence: &str) -> String {
        let text = sentence.to_lowercase().replace(['<', '>', '{', '}', '$'], "?");
        let mut text = text.trim_end_matches(['.', '!']).to_owned();
        for (pattern, replacement) in &self.rewrites {
            // The regex crate's own replacement would take `$1d` for a group named `1d`.
            let fill = |found: &Captures| {
                let value = |name: &str| Some(group(found, name).unwrap_or_default().to_owned());
                filled(replacement, &value).unwrap_or_default()
            };
            text = pattern.replace_all(&text, fill).into_owned();
        }
        text
    }
}

impl Clause {
    /// Its orders with what its groups hold, and with numbers as digits. An order that names an
    /// empty group is left out.
    pub fn orders(&self, found: &Captures, level: u8) -> Vec<String> {
        let value = |name: &str| {
            if name == "level" {
                return Some(level.to_string());
            }
            let words = group(found, name)?;
            Some(number_word(words).map_or_else(|| words.to_owned(), |number| number.to_string()))
        };
        self.orders.iter().filter_map(|order| filled(order, &value)).collect()
    }
}

fn group<'t>(found: &Captures<'t>, number: &str) -> Option<&'t str> {
    Some(found.get(number.parse().ok()?)?.as_str())
}
