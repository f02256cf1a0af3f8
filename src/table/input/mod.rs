//! Reading what was typed: names, formulas, amounts and targets.
//! Each module imports only from those above it.

pub mod names;

pub mod formula;

pub mod suggest;

pub mod bestiary;
pub mod choice;
pub mod options;
pub mod subjects;
pub mod who;

pub mod amount;

fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("a constant pattern")
}
