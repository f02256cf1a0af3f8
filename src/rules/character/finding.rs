//! Finds a weapon, a species, a feat or the like by what a player typed for its name.

use super::equipment::words;
use super::translations::translations;
use crate::i18n::{Message, Text, msg};
use crate::rules::names::{self, NameKind};
use crate::rules::terms::{excerpt, nearest};

/// A longer list is not worth showing in a refusal.
const MAX_NAMED: usize = 13;

/// Something that can be chosen, with its names.
pub(super) struct Named<T> {
    pub value: T,
    pub english: &'static str,
    pub others: Vec<&'static str>,
}

impl<T> Named<T> {
    /// It is also known by its aliases and by its names in other languages.
    pub fn new(value: T, kind: NameKind, english: &'static str, aliases: &[&'static str]) -> Self {
        let mut others = aliases.to_vec();
        others.extend(names::french(kind, english));
        others.extend(translations(english).iter().map(String::as_str));
        Self { value, english, others }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.english).chain(self.others.iter().copied())
    }
}

/// By a whole name. An English name wins over the same word in another language.
pub(super) fn whole<T: Copy>(typed: &str, all: &[Named<T>]) -> Option<T> {
    let key = names::key(typed);
    let by_english = all.iter().find(|it| names::key(it.english) == key);
    let by_other = || all.iter().find(|it| it.others.iter().any(|name| names::key(name) == key));
    by_english.or_else(by_other).map(|it| it.value)
}

/// By a whole name, or by the starts of words that fit only one.
pub(super) fn find<T: Copy>(typed: &str, all: &[Named<T>]) -> Result<T, Message> {
    if let Some(found) = whole(typed, all) {
        return Ok(found);
    }
    let starts = words(typed);
    let fitting = fitting(&starts, all);
    if starts.is_empty() {
        return Err(msg!("edit-choice-missing", names = list(fitting)));
    }
    match fitting[..] {
        [only] => Ok(only.value),
        [] => Err(unknown(typed, all)),
        _ => Err(msg!("test-ambiguous", typed = excerpt(typed), names = list(fitting))),
    }
}

/// Those with a name that has a word for each of the starts. Of two with one name, the first counts.
fn fitting<'n, T>(starts: &[String], all: &'n [Named<T>]) -> Vec<&'n Named<T>> {
    let fits = |name: &str| {
        let words = words(name);
        starts.iter().all(|start| words.iter().any(|word| word.starts_with(start)))
    };
    let mut fitting: Vec<&Named<T>> = Vec::new();
    for each in all.iter().filter(|it| it.names().any(fits)) {
        if fitting.iter().all(|other| other.english != each.english) {
            fitting.push(each);
        }
    }
    fitting
}

fn unknown<T>(typed: &str, all: &[Named<T>]) -> Message {
    let near = nearest(typed, all.iter().flat_map(Named::names));
    let typed = excerpt(typed);
    match near {
        Some(name) => msg!("edit-choice-near", typed = typed, name = name),
        None if all.len() <= MAX_NAMED => {
            msg!("edit-choice-among", typed = typed, names = list(all.iter().collect()))
        }
        None => msg!("edit-choice-unknown", typed = typed),
    }
}

fn list<T>(all: Vec<&Named<T>>) -> Text {
    Text::join(all.iter().take(MAX_NAMED).map(|it| it.english), ", ")
}
