//! Reads the clauses and the wordings. Those in the files of 2014 hold for any stat block too.

use std::sync::LazyLock;

use regex::Regex;

use super::wording::Wording;
use crate::rules::prose::table::{Line, Words, entries, joined};

pub struct Clause {
    /// Its last group is what follows the clause.
    pub pattern: Regex,
    /// It says whom an action is aimed at, which only comes before or beside its first roll.
    pub is_aim: bool,
    pub lines: Vec<Line>,
}

pub struct Table {
    /// Patterns with their replacements, in order.
    pub rewrites: Vec<(Regex, String)>,
    pub clauses: Vec<Clause>,
    pub wordings: Vec<Wording>,
}

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table { rewrites: Vec::new(), clauses: Vec::new(), wordings: Vec::new() };
    let files = [
        include_str!("clauses.txt"),
        include_str!("clauses-2014.txt"),
        include_str!("wordings.txt"),
        include_str!("wordings-2014.txt"),
    ];
    let mut words = Words::default();
    for Line { text, under } in files.into_iter().flat_map(entries) {
        match text.split_once(' ') {
            Some(("word", name)) => words.define(name, &under),
            Some(("rewrite", source)) => {
                table.rewrites.push((words.compiled(source), joined(&under)))
            }
            Some((kind @ ("clause" | "aim"), source)) => {
                let pattern = words.compiled(&format!("^(?:{source})(?<next>$|[ ,;—])"));
                table.clauses.push(Clause { pattern, is_aim: kind == "aim", lines: under });
            }
            Some(("wording", headings)) => {
                let each = headings.split('|').map(|heading| Wording::new(heading, under.clone()));
                table.wordings.extend(each);
            }
            _ => unreachable!("every test of the parser reads these files: {text}"),
        }
    }
    table
});
