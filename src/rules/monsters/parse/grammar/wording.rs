//! Passages that are one of a kind. They are known by fingerprints, so their words need not be kept.

use sha2::{Digest, Sha256};

use crate::rules::prose::table::Line;

/// In a wording, a value that may be any.
const ANY: &str = "_";

pub struct Wording {
    /// One for each of its sentences.
    fingerprints: Vec<String>,
    /// The numbers that the passage has to have, with [`ANY`] for those that its lines take.
    values: Vec<String>,
    pub lines: Vec<Line>,
}

/// A sentence as a hash of its words, and its numbers.
pub struct Fingerprint {
    words: String,
    pub values: Vec<String>,
}

impl Wording {
    /// `1a2b3c4d 5e6f7a8b = 0 _`
    pub fn new(heading: &str, lines: Vec<Line>) -> Self {
        let (fingerprints, values) = heading.split_once('=').unwrap_or((heading, ""));
        let list = |text: &str| text.split_whitespace().map(str::to_owned).collect();
        Self { fingerprints: list(fingerprints), values: list(values), lines }
    }

    /// The sentences at the start of these that it stands for, if it does.
    pub fn start_of<'p>(&self, sentences: &'p [Fingerprint]) -> Option<&'p [Fingerprint]> {
        let own = sentences.get(..self.fingerprints.len())?;
        let values = own.iter().flat_map(|sentence| &sentence.values);
        let fits = own.iter().map(|sentence| &sentence.words).eq(&self.fingerprints)
            && values.zip(&self.values).all(|(value, wanted)| wanted == ANY || wanted == value);
        fits.then_some(own)
    }
}

impl Fingerprint {
    /// Of a sentence in its plain form.
    pub fn of(plain: &str) -> Self {
        let value = pattern!("<[^>]+>|[0-9]+");
        let mut letters = value.replace_all(plain, "0").into_owned();
        letters.retain(char::is_alphanumeric);
        let values = value.find_iter(plain).map(|it| it.as_str().trim_matches(['<', '>']));
        Self {
            words: hex::encode(&Sha256::digest(letters)[..4]),
            values: values.map(str::to_owned).collect(),
        }
    }
}

/// The line of `wordings.txt` that stands for a passage.
#[cfg(test)]
pub fn heading(monster: &str, passage: &str) -> String {
    let names = super::words::Names::of(monster, passage);
    let sentences = super::words::sentences(passage).into_iter();
    let fingerprints: Vec<_> = sentences.map(|it| Fingerprint::of(&names.plain(it))).collect();
    let words: Vec<_> = fingerprints.iter().map(|it| it.words.as_str()).collect();
    let values: Vec<_> = fingerprints.iter().flat_map(|it| it.values.clone()).collect();
    format!("wording {} = {}", words.join(" "), values.join(" "))
}
