//! Autocomplete: saved encounters, and the last item of a list by its name, its CR or its type.

use std::sync::LazyLock;

use regex::Regex;

use super::reading;
use crate::framework::{Context, MAX_CHOICES};
use crate::i18n::{Locale, Text, fold, msg};
use crate::records::{NotLoaded, SavedEncounter};
use crate::reply::Choice;
use crate::rules::encounter::{self, Item, List};
use crate::rules::monsters::{self, Rating};
use crate::rules::names::{self, NameKind};
use crate::rules::terms::{self, spelling};
use crate::table::input::{bestiary, suggest};
use crate::table::state::{collections, own_monsters};

/// In a choice's label, this stands between its value and its rating.
const LABEL: &str = " · ";

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a constant pattern")
}

/// `cr 2`, `FP 1/4`, `cr 1-3`
static RATING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)(?:\bcr|\bfp|도전 ?지수) ?([0-9][0-9/⁄.]*)(?: ?[-–] ?([0-9][0-9/⁄.]*))?")
});
static LABELLED: LazyLock<Regex> = LazyLock::new(|| pattern(r" · (?:CR|FP|도전)[^,]*"));

/// Discord's clients have been known to send a choice's label instead of its value.
pub fn without_label(typed: &str) -> String {
    LABELLED.replace_all(typed, "").into_owned()
}

pub fn saved(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    Ok(suggest::names(
        collections::all::<SavedEncounter>(cx, typed)?.iter().map(|it| &it.name),
        typed,
    ))
}

/// What was typed comes first, so that Enter replaces no other.
pub fn new_name(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    Ok([vec![Choice::verbatim(typed)], saved(cx, typed)?].concat())
}

pub fn monsters(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let typed = &without_label(typed);
    let mut choices = saved(cx, typed)?;
    let last = Last::of(typed);
    let name = encounter::singular(&last.item.name, monsters::names());
    if last.range.is_none() {
        // Enter must not turn a list into something else.
        let is_list = !last.listed.is_empty() || last.item.count > 1;
        let is_whole = monsters::names().any(|it| it == name);
        if is_list || is_whole {
            choices.insert(0, Choice::verbatim(typed));
        }
        let named = bestiary::suggest(cx, &name)?.into_iter().take(MAX_CHOICES);
        choices.extend(named.map(|it| Choice::verbatim(&last.completed(&it.value))));
    }
    let rated = rated(cx, &last)?;
    // A choice that was also found by its rating takes the label that shows the rating.
    for choice in &mut choices {
        if let Some((_, same)) = rated.iter().find(|(_, it)| it.value == choice.value) {
            choice.clone_from(same);
        }
    }
    choices.extend(rated.into_iter().map(|(_, choice)| choice));
    Ok(choices)
}

pub fn ends_in_rating(typed: &str) -> bool {
    Last::of(typed).range.is_some()
}

/// For a list that ends in a CR or a type: each monster that fits, and the list with it.
pub fn by_rating(cx: &mut Context, typed: &str) -> Result<Vec<(String, String)>, NotLoaded> {
    let last = Last::of(typed);
    let name = encounter::singular(&last.item.name, monsters::names());
    // A list that ends in a monster's name was refused for another reason.
    if last.range.is_none() && monsters::names().any(|it| fold(it).contains(&fold(&name))) {
        return Ok(Vec::new());
    }
    Ok(rated(cx, &last)?.into_iter().map(|(name, choice)| (name, choice.value)).collect())
}

/// The item that is being typed.
struct Last<'t> {
    /// Those before it.
    listed: &'t str,
    /// Its name is all that it has beside a count and a CR, and may be empty.
    item: Item,
    /// The lowest and the highest CR.
    range: Option<(f64, f64)>,
}

impl<'t> Last<'t> {
    fn of(typed: &'t str) -> Self {
        let (before, last) = suggest::split_last(typed);
        let after_and =
            [" and ", " et "].iter().filter_map(|and| Some(last.rfind(and)? + and.len()));
        let (listed, last) = typed.split_at(before.len() + after_and.max().unwrap_or_default());
        let range = RATING.captures(last).and_then(|found| {
            let lowest = value_of(&found[1])?;
            Some((lowest, found.get(2).and_then(|it| value_of(it.as_str())).unwrap_or(lowest)))
        });
        let rest = RATING.replace(last, " ");
        let read = |text: &str| List::read(text, &[]).ok()?.items().last().cloned();
        // A count alone is no item, so it is read with a placeholder for the name.
        let item = read(&rest).unwrap_or_else(|| {
            let counted = read(&format!("{rest} _")).filter(|it| it.count > 1);
            match counted {
                Some(item) => Item { name: String::new(), ..item },
                None => Item::one(rest.trim()),
            }
        });
        Self { listed, item, range }
    }

    fn completed(&self, name: &str) -> String {
        format!("{}{}", self.listed, Item { name: name.to_owned(), ..self.item.clone() })
    }
}

fn value_of(rating: &str) -> Option<f64> {
    match rating.split_once(['/', '⁄']) {
        Some((above, below)) => Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?),
        None => rating.parse().ok(),
    }
}

/// The monsters in the range whose name or type has each typed word, from the weakest. Each comes
/// with its name.
fn rated(cx: &mut Context, last: &Last) -> Result<Vec<(String, Choice)>, NotLoaded> {
    if !reading::may_plan(cx)? || last.range.is_none() && last.item.name.is_empty() {
        return Ok(Vec::new());
    }
    let own = own_monsters::sheets(cx, "")?;
    let mut all: Vec<_> = own.iter().filter_map(Rating::of).collect();
    let srd = monsters::ratings(cx.edition()?).iter();
    all.extend(srd.filter(|it| own.iter().all(|own| !own.name.eq_ignore_ascii_case(it.name))));
    if let Some((lowest, highest)) = last.range {
        all.retain(|it| value_of(it.cr).is_some_and(|cr| (lowest..=highest).contains(&cr)));
    }
    let mut kinds: Vec<_> = all.iter().map(|it| it.kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let locale = cx.request.locale;
    let shown = |it: &Rating| names::in_language(NameKind::Monster, it.name, locale).to_owned();
    for word in spelling(&last.item.name).split(' ') {
        let word = word.strip_suffix("ies").or(word.strip_suffix('s')).unwrap_or(word);
        let fitting: Vec<_> = kinds.iter().filter(|kind| is_kind(word, kind)).collect();
        all.retain(|it| {
            fitting.contains(&&it.kind)
                || fold(it.name).contains(word)
                || spelling(&shown(it)).contains(word)
        });
    }
    all.sort_by_key(|it| it.xp);
    let choices = all.iter().map(|it| {
        let value = last.completed(&shown(it));
        let rating = Text::from(msg!("statblock-cr", cr = it.cr.to_owned()));
        let about = Text::join([rating, terms::show(it.kind)], " ").plain(locale);
        (shown(it), Choice { name: format!("{value}{LABEL}{}", about.trim_end()), value })
    });
    Ok(choices.collect())
}

/// Whether the word starts the name of this type of creature, in any language.
fn is_kind(word: &str, kind: &str) -> bool {
    let singular = |text: &str| text.replace("s-", "-");
    Locale::all()
        .any(|locale| spelling(&terms::show(kind).plain(locale)).starts_with(&singular(word)))
}
