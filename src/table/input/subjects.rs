//! Finding what has a card by its name, in any language.

use super::names::is_part_of;
use crate::i18n::Locale;
use crate::rules::book;
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::lookup::{Subject, SubjectKind};
use crate::rules::model::Step;
use crate::rules::names::key;
use crate::rules::terms::{self, condition_key};
use crate::table::view::card;

/// The most of the table's own subjects that come before the other edition's of the very name.
const BEFORE_BORROWED: usize = 4;

/// A subject's name in every language, English first.
struct Spellings {
    subject: &'static Subject,
    names: Vec<String>,
    /// The [`key`] of each name, and of each with its sort after it.
    keys: Vec<String>,
}

impl Spellings {
    fn of(subject: &'static Subject) -> Self {
        let title = card::title(subject);
        let mut names = vec![subject.name.clone()];
        names.extend(Locale::all().map(|locale| title.plain(locale)));
        names.extend(subject.aliases().map(str::to_owned));
        // The actions that a feature gives lead to it.
        names.extend(subject.pages().iter().map(|page| page.name().to_owned()));
        names.extend(summoned_by(subject));
        names.dedup();

        let sort = card::sort(subject);
        let sorts: Vec<_> = Locale::all().map(|locale| key(&sort.plain(locale))).collect();
        let mut keys: Vec<_> = names.iter().map(|name| key(name)).collect();
        for name in keys.clone() {
            keys.extend(sorts.iter().map(|sort| format!("{name}{sort}")));
        }
        Self { subject, names, keys }
    }

    /// The keys that name it in full. A monster of the other edition needs its year after its name.
    fn whole_keys(&self) -> &[String] {
        &self.keys[if self.subject.is_borrowed { self.names.len() } else { 0 }..]
    }
}

/// The [`key`] of each English name, in the order of [`Subject::all`].
static ENGLISH: ByEdition<Vec<String>> = ByEdition::new(|edition| {
    Subject::all(edition).iter().map(|subject| key(&subject.name)).collect()
});

static SPELLINGS: ByEdition<Vec<Spellings>> =
    ByEdition::new(|edition| Subject::all(edition).iter().map(Spellings::of).collect());

/// The creatures that exist only as a spell's summons, and so have that spell's card.
fn summoned_by(subject: &Subject) -> Vec<String> {
    let mut names = Vec::new();
    if subject.kind != SubjectKind::Spell {
        return names;
    }
    for page in subject.pages().into_iter().filter(|it| it.entry().has_line("summon")) {
        for step in page.activity().all_steps() {
            if let Step::Summon(summoned) = step
                && book::is_of_a_spell(&summoned.name)
            {
                names.push(summoned.name.clone());
            }
        }
    }
    names
}

/// All that have this whole name, the one that it stands for first. An English name keeps its
/// meaning, whatever it is the French for. `Slow (mastery)` picks among several.
pub fn named(edition: Edition, typed: &str) -> Vec<&'static Subject> {
    let wanted = key(typed);
    let english = || Subject::all(edition).iter().zip(ENGLISH.of(edition));
    let mut found: Vec<_> = english().filter(|(_, it)| **it == wanted).map(|(it, _)| it).collect();
    found.retain(|it| !it.is_borrowed);
    if found.is_empty() {
        // Succubus/Incubus goes by either name.
        let is_either = |it: &&Subject| {
            it.name
                .split_once('/')
                .is_some_and(|(one, other)| key(one) == wanted || key(other) == wanted)
        };
        found.extend(Subject::all(edition).iter().filter(is_either));
    }
    if found.is_empty() {
        let is_sorted = |(subject, name): &(&Subject, &String)| {
            wanted.strip_prefix(*name).is_some_and(|rest| rest == key(subject.qualifier()))
        };
        found.extend(english().filter(is_sorted).map(|(subject, _)| subject));
    }
    if found.is_empty() {
        let spelt = SPELLINGS.of(edition).iter().filter(|it| it.whole_keys().contains(&wanted));
        found.extend(spelt.map(|it| it.subject));
    }
    if found.is_empty() {
        found.extend(Subject::named(edition, SubjectKind::Condition, &condition_key(typed)));
    }
    found
}

/// Those that `typed` is a part of in any language. The names that start with it come first.
pub fn fitting(edition: Edition, typed: &str) -> Vec<&'static Subject> {
    let start = key(typed);
    if start.is_empty() && !typed.is_empty() {
        return Vec::new();
    }
    let starts =
        |it: &&Spellings| it.keys[..it.names.len()].iter().any(|it| it.starts_with(&start));
    let (mut first, others): (Vec<_>, Vec<_>) = SPELLINGS.of(edition).iter().partition(starts);
    if !start.is_empty() {
        first.sort_by_key(|it| it.subject.name.len());
    }
    let is_part = |it: &&Spellings| it.names.iter().any(|name| is_part_of(typed, name));
    let all = first.into_iter().chain(others.into_iter().filter(is_part)).map(|it| it.subject);
    let (mut borrowed, mut found): (Vec<_>, Vec<_>) = all.partition(|it| it.is_borrowed);
    let is_here =
        |name: &str| found.iter().any(|it| it.kind == SubjectKind::Monster && it.name == name);
    borrowed.retain(|it| !is_here(&it.name));
    // One that has the very name must not drop off the end of a long choice.
    let (whole, parts): (Vec<_>, Vec<_>) =
        borrowed.into_iter().partition(|it| key(&it.name) == start);
    let place = found.len().min(BEFORE_BORROWED);
    found.splice(place..place, whole);
    found.extend(parts);
    found
}

/// The one of these that is meant without asking. The other edition counts only if the table's has
/// none.
pub fn only(fitting: &[&'static Subject], typed: &str) -> Option<&'static Subject> {
    let (borrowed, own): (Vec<_>, Vec<_>) = fitting.iter().copied().partition(|it| it.is_borrowed);
    match (&own[..], &borrowed[..]) {
        ([only], _) | ([], [only]) => Some(only),
        ([], _) => borrowed.into_iter().find(|it| key(&it.name) == key(typed)),
        _ => None,
    }
}

/// The one that `typed` could be a slip for.
pub fn nearest(
    edition: Edition,
    typed: &str,
    is_wanted: impl Fn(&Subject) -> bool,
) -> Option<&'static Subject> {
    let wanted = || SPELLINGS.of(edition).iter().filter(|it| is_wanted(it.subject));
    let keys = wanted().flat_map(|it| &it.keys[..it.names.len()]).map(String::as_str);
    let near = terms::nearest(&key(typed), keys)?;
    wanted().find(|it| it.keys.iter().any(|key| key == near)).map(|it| it.subject)
}

/// The shortest name that stands for this subject, in that language if it can be.
pub fn label(subject: &Subject, locale: Locale) -> String {
    let title = card::title(subject).plain(locale);
    let sorted = format!("{title} ({})", card::sort(subject).plain(locale));
    let mut labels = [title, sorted, subject.name.clone()].into_iter();
    let found = labels.find(|label| named(subject.edition, label).first() == Some(&subject));
    found.unwrap_or_else(|| format!("{} ({})", subject.name, subject.qualifier()))
}
