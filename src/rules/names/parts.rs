//! Whether what was typed is a part of a name.

use std::sync::LazyLock;

use regex::Regex;

use crate::rules::terms::spelling;

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[0-9]+|[^0-9\s[:punct:]]+").expect("a constant pattern"));

pub fn words(name: &str) -> Vec<String> {
    WORD.find_iter(&spelling(name)).map(|word| word.as_str().to_owned()).collect()
}

/// Whether each typed word starts one of the name's, in order. A number must be whole.
pub fn is_part_of(typed: &str, name: &str) -> bool {
    fits(&words(typed), words(name), |typed, word| word.starts_with(typed))
}

pub fn fits(typed: &[String], name: Vec<String>, test: impl Fn(&str, &str) -> bool) -> bool {
    let mut name = name.into_iter();
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let is_found = |typed: &String| {
        name.any(|word| if is_number(typed) { word == *typed } else { test(typed, &word) })
    };
    !typed.is_empty() && typed.iter().all(is_found)
}
