//! Whether what was typed is a part of a name.

use crate::rules::terms::spelling;

/// The words of a name, without letter case and accents. A number is a word of its own.
pub fn words(name: &str) -> Vec<String> {
    let word = pattern!(r"[0-9]+|[^0-9\s[:punct:]]+");
    word.find_iter(&spelling(name)).map(|word| word.as_str().to_owned()).collect()
}

/// Whether each typed word starts one of the name's, in order. A number must be whole.
pub fn is_part_of(typed: &str, name: &str) -> bool {
    fits(&words(typed), words(name), |typed, word| word.starts_with(typed))
}

/// Whether each typed word passes `test` with a word of the name, in order. A number must be equal.
pub fn fits(typed: &[String], name: Vec<String>, test: impl Fn(&str, &str) -> bool) -> bool {
    let mut name = name.into_iter();
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let is_found = |typed: &String| {
        name.any(|word| if is_number(typed) { word == *typed } else { test(typed, &word) })
    };
    !typed.is_empty() && typed.iter().all(is_found)
}
