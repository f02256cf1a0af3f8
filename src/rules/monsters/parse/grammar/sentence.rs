//! Reads an entry sentence by sentence. Each is read whole, or else left to the table.

use std::cmp::Reverse;

use super::super::multiattack::count;
use super::draft::{Draft, Subject};
use super::table::{Clause, TABLE};
use super::wording::Fingerprint;
use super::words::{rewritten, sentences, with_phrases};
use super::write::left;
use crate::rules::prose::table::Line;

/// These bound the time that reading an entry takes.
const MAX_SENTENCES: usize = 40;
const MAX_CLAUSES: usize = 20;

/// How much of an entry was read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Part,
}

/// A clause whose pattern matches the start of a text.
struct Fit<'t> {
    clause: &'static Clause,
    found: regex::Captures<'t>,
    /// The text after it.
    rest: &'t str,
    subject: Subject,
}

impl Draft<'_> {
    /// What follows an unread sentence may depend on it. So it is left too, up to the first roll or
    /// the next label.
    pub fn read_sentences(&mut self, text: &str) -> Option<Extent> {
        let all = sentences(text);
        let plain = all.iter().take(MAX_SENTENCES).map(|it| self.source.monster.names.plain(it));
        let plain: Vec<_> = plain.collect();
        let fingerprints: Vec<_> = plain.iter().map(|it| Fingerprint::of(it)).collect();
        let mut extent = Extent::Whole;
        let mut unread: Vec<&str> = Vec::new();
        let mut at = 0;
        while let Some(&sentence) = all.get(at) {
            let mut next = self.clone();
            if !unread.is_empty() {
                next.add_step(&left(&unread.join(" ")))?;
            }
            let count = plain.get(at).and_then(|plain| {
                next.read_wording(&fingerprints[at..])
                    .or_else(|| next.read_sentence(plain).map(|()| 1))
            });
            let begins_roll = self.roll().is_none() && next.roll().is_some();
            let is_label = pattern!("^(?:Failure or )?Success:$|^Hit or Miss:$").is_match(sentence)
                || self.is_before_outcomes() && sentence.ends_with("Failure:");
            let is_of_own_roll = || unread.iter().all(|it| !it.contains("Saving Throw"));
            match count {
                Some(count) if unread.is_empty() || begins_roll || is_label && is_of_own_roll() => {
                    *self = next;
                    unread.clear();
                    at += count;
                }
                _ => {
                    unread.push(sentence);
                    extent = Extent::Part;
                    at += 1;
                }
            }
        }
        if !unread.is_empty() {
            let words = unread.join(" ");
            if words.to_lowercase().contains("success") {
                // Where there is no save, the words stay where they are.
                _ = self.apply(&[Line::new("in save, success")], |_| None);
            }
            self.add_step(&left(&words))?;
        }
        Some(extent)
    }

    /// Takes the longest known passage that these sentences start with, and counts its sentences.
    fn read_wording(&mut self, sentences: &[Fingerprint]) -> Option<usize> {
        let known = TABLE.wordings.iter().filter_map(|it| Some((it, it.start_of(sentences)?)));
        let (wording, passage) = known.max_by_key(|(_, passage)| passage.len())?;
        let values: Vec<_> = passage.iter().flat_map(|sentence| &sentence.values).collect();
        let mut next = self.clone();
        next.apply(&wording.lines, |number| Some((*values.get(number.checked_sub(1)?)?).clone()))?;
        next.end_sentence()?;
        *self = next;
        Some(passage.len())
    }

    fn read_sentence(&mut self, plain: &str) -> Option<()> {
        let mut text = rewritten(plain);
        let mut spells =
            Vec::from_iter(self.source.action.casts.iter().map(|it| it.to_lowercase()));
        spells.sort_by_key(|spell| Reverse(spell.len()));
        let marks = Vec::from_iter(spells.iter().map(|spell| (spell.as_str(), "§".to_owned())));
        text = with_phrases(&text, &marks);
        let can_aim = self.is_before_outcomes();
        for _ in 0..MAX_CLAUSES {
            text = self.read_clause(&text, can_aim)?;
            if text.is_empty() {
                return self.end_sentence();
            }
        }
        None
    }

    /// Takes the longest clause that makes sense here, and returns what follows it.
    fn read_clause(&mut self, text: &str, can_aim: bool) -> Option<String> {
        let joint = pattern!("^[ ,;—]*(?:(?:and|but) )?").find(text)?;
        let text = &text[joint.end()..];
        let (subject, with_subject) = with_subject(text, self.subject);
        let mut fitting = Vec::new();
        for clause in TABLE.clauses.iter().filter(|clause| can_aim || !clause.is_aim) {
            for (text, subject) in [(text, self.subject), (with_subject.as_str(), subject)] {
                if let Some(found) = clause.pattern.captures(text) {
                    let rest = &text[found.name("next")?.start()..];
                    fitting.push(Fit { clause, found, rest, subject });
                }
            }
        }
        fitting.sort_by_key(|fit| fit.rest.len());
        for Fit { clause, found, rest, subject } in fitting {
            let mut next = self.clone();
            next.subject = if clause.is_aim { Subject::Target } else { subject };
            let group = |number| {
                let words = found.get(number)?.as_str();
                Some(count(words).map_or(words.to_owned(), |count| count.to_string()))
            };
            if next.apply(&clause.lines, group).is_some() {
                *self = next;
                return Some(rest.to_owned());
            }
        }
        None
    }
}

/// A clause with `target` or `monster` in front, whether it names its subject or not.
fn with_subject(text: &str, last: Subject) -> (Subject, String) {
    let named = pattern!(
        r"^(?:(?:(the monster)|((?:the|a|that) (?:target|creature))|it)('s|s)? )?(?:also )?(.*)"
    );
    let Some(found) = named.captures(text) else { return (last, text.to_owned()) };
    let subject = match (found.get(1), found.get(2)) {
        (Some(_), _) => Subject::Monster,
        (_, Some(_)) => Subject::Target,
        _ => last,
    };
    let word = if subject == Subject::Monster { "monster" } else { "target" };
    let ending = if found.get(3).is_some() { "'s" } else { "" };
    (subject, format!("{word}{ending} {}", &found[4]))
}
