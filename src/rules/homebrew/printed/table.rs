//! Reads `clauses.txt`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

const NUMBERS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

pub struct Clause {
    pub pattern: Regex,
    /// Each with the lines that are indented under it.
    orders: Vec<String>,
}

#[derive(Default)]
pub struct Table {
    rewrites: Vec<(Regex, String)>,
    /// With the words that take the place of each.
    pub aims: Vec<(Clause, &'static str)>,
    /// The last group of each pattern is what follows the clause.
    pub clauses: Vec<Clause>,
}

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    let mut words: Vec<(&str, String)> = Vec::new();
    for (heading, orders) in entries(include_str!("clauses.txt")) {
        let (kind, source) = heading.split_once(' ').unwrap_or_default();
        let compiled = |source: &str| {
            let source = spelt_out(source, &words).replace(r"\b", r"(?-u:\b)");
            Regex::new(&source).expect("a valid pattern")
        };
        match kind {
            "word" => words.push((source, spelt_out(&orders.concat(), &words))),
            "rewrite" => table.rewrites.push((compiled(source), orders.concat())),
            "area" => table.aims.push((Clause { pattern: compiled(source), orders }, "the area")),
            "aim" => table.aims.push((Clause { pattern: compiled(source), orders }, "the target")),
            "clause" => {
                let pattern = compiled(&format!("^(?:{source})(?<next>$|[ ,])"));
                table.clauses.push(Clause { pattern, orders });
            }
            _ => unreachable!("every test of the reader reads this file: {heading}"),
        }
    }
    table
});

fn entries(text: &str) -> Vec<(&str, Vec<String>)> {
    let mut all: Vec<(&str, Vec<String>)> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match (line.strip_prefix("  "), all.last_mut()) {
            (Some(order), Some((_, orders))) => match orders.last_mut() {
                Some(last) if order.starts_with(' ') => *last += &format!("\n{order}"),
                _ => orders.push(order.to_owned()),
            },
            _ => all.push((line, Vec::new())),
        }
    }
    all
}

fn spelt_out(source: &str, words: &[(&str, String)]) -> String {
    let meaning = |found: &Captures| {
        let word = words.iter().find(|(name, _)| *name == &found[0]);
        word.expect("a word that is defined above").1.clone()
    };
    pattern!("[A-Z_]{2,}").replace_all(source, meaning).into_owned()
}

impl Table {
    /// A sentence in the one form that the patterns are written for.
    pub fn rewritten(&self, sentence: &str) -> String {
        let text = sentence.to_lowercase().replace(['<', '>', '{', '}', '$'], "?");
        let mut text = text.trim_end_matches(['.', '!']).to_owned();
        for (pattern, replacement) in &self.rewrites {
            let fill = |found: &Captures| {
                let group = |it: &Captures| group(found, &it[1]).unwrap_or_default().to_owned();
                pattern!(r"\$([0-9])").replace_all(replacement, group).into_owned()
            };
            text = pattern.replace_all(&text, fill).into_owned();
        }
        text
    }
}

impl Clause {
    /// With what its groups hold, and with numbers as digits.
    pub fn orders(&self, found: &Captures, level: u8) -> Vec<String> {
        let filled = |order: &String| {
            let mut is_whole = true;
            let fill = |name: &Captures| {
                let value = group(found, &name[1]);
                is_whole &= value.is_some() || &name[2] == "?";
                let value = if &name[2] == "!" { "" } else { value.unwrap_or_default() };
                let number = NUMBERS.iter().position(|word| *word == value);
                number.map_or_else(|| value.to_owned(), |number| number.to_string())
            };
            let order = order.replace("$level", &level.to_string());
            let order = pattern!(r"\$([0-9])([?!]?)").replace_all(&order, fill).into_owned();
            is_whole.then_some(order)
        };
        self.orders.iter().filter_map(filled).collect()
    }
}

fn group<'t>(found: &Captures<'t>, number: &str) -> Option<&'t str> {
    Some(found.get(number.parse().ok()?)?.as_str())
}
