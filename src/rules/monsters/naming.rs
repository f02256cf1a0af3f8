//! Which monster a typed name stands for, at a table of either edition.

use std::fmt::{self, Display};

use super::srd::names_of;
use crate::i18n::fold;
use crate::rules::edition::Edition;
use crate::rules::names::{self, NameKind, is_part_of, key};

/// A monster that a name may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate<'n> {
    pub name: &'n str,
    /// Set where the name alone would not do: for one of the other edition, or a typed year.
    pub edition: Option<Edition>,
}

/// As it can be typed: `Goblin (2014)`.
impl Display for Candidate<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.edition {
            Some(edition) => write!(out, "{} ({edition})", self.name),
            None => out.write_str(self.name),
        }
    }
}

/// The one monster that is meant, or several to choose from, or none. `own` are the names of a
/// table's own monsters.
///
/// The table's edition is asked first, for a whole name and then for a part of one, in English or
/// else in French. The other edition adds to a choice, or answers where the table's cannot.
pub fn candidates<'n>(edition: Edition, typed: &str, own: &'n [String]) -> Vec<Candidate<'n>> {
    let plain = |name| Candidate { name, edition: None };
    let of = |edition| move |name| Candidate { name, edition: Some(edition) };
    let own: Vec<_> = own.iter().map(String::as_str).collect();
    if let Some(name) = whole(typed, &own) {
        return vec![plain(name)];
    }
    if let (name, Some(edition)) = without_year(typed) {
        let all: Vec<_> = names_of(edition).collect();
        return fitting(name, &all).into_iter().map(of(edition)).collect();
    }
    let mut here = own.clone();
    let is_replaced = |name: &str| own.iter().any(|own| own.eq_ignore_ascii_case(name));
    here.extend(
        names_of(edition).filter(|name| !is_replaced(name)).map(|name| -> &'n str { name }),
    );
    let mut found: Vec<_> = fitting(typed, &here).into_iter().map(plain).collect();
    if found.len() != 1 {
        let is_new = |name: &&str| !here.iter().any(|it| it.eq_ignore_ascii_case(name));
        let others: Vec<_> = names_of(edition.other()).filter(is_new).collect();
        found.extend(fitting(typed, &others).into_iter().map(of(edition.other())));
    }
    found
}

/// `Goblin (2014)` or `goblin 2014` as the name and its edition.
pub fn without_year(typed: &str) -> (&str, Option<Edition>) {
    let year = pattern!(r"^(.*\pL)\s*\(?(2014|2024)\)?\s*$").captures(typed);
    match year.map(|found| found.extract()) {
        Some((_, [name, year])) => (name, year.parse().ok()),
        None => (typed, None),
    }
}

/// A monster's name in the language that `typed` found it in, which is what to call it in a fight.
pub fn as_typed<'n>(typed: &str, english: &'n str) -> &'n str {
    let Some(french) = names::french(NameKind::Monster, english) else { return english };
    let (typed, _) = without_year(typed);
    // `Erinyes` also reads as the plural of the French name.
    if fold(typed) == fold(english) {
        return english;
    }
    let is_whole_french = from_french(typed) == Some(english) && key(french) != key(english);
    if is_whole_french || !is_part_of(singular(typed), english) { french } else { english }
}

fn whole<'n>(typed: &str, all: &[&'n str]) -> Option<&'n str> {
    [typed, singular(typed)].into_iter().find_map(|typed| {
        let wanted = fold(typed);
        all.iter().copied().find(|name| fold(name) == wanted)
    })
}

fn fitting<'n>(typed: &str, all: &[&'n str]) -> Vec<&'n str> {
    if let Some(name) = whole(typed, all) {
        return vec![name];
    }
    let among = |fits: &dyn Fn(&str) -> bool| -> Vec<_> {
        all.iter().copied().filter(|name| fits(name)).collect()
    };
    let in_english = among(&|name| is_part_of(singular(typed), name));
    if in_english.len() == 1 {
        return in_english;
    }
    if let Some(name) = from_french(typed).and_then(|english| whole(english, all)) {
        return vec![name];
    }
    if !in_english.is_empty() {
        return in_english;
    }
    let typed = singular_words(typed);
    among(&|name| names::french(NameKind::Monster, name).is_some_and(|it| is_part_of(&typed, it)))
}

fn singular(typed: &str) -> &str {
    typed.strip_suffix('s').unwrap_or(typed)
}

/// French puts every word in the plural: `loups sanguinaires`.
fn singular_words(typed: &str) -> String {
    let words = typed.split(' ').map(|word| word.strip_suffix(['s', 'x']).unwrap_or(word));
    words.collect::<Vec<_>>().join(" ")
}

fn from_french(typed: &str) -> Option<&'static str> {
    names::english(NameKind::Monster, typed)
        .or_else(|| names::english(NameKind::Monster, &singular_words(typed)))
}
