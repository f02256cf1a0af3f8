//! What autocomplete shares: matching, lists, and formulas.

use super::formula;
use crate::framework::{Context, MAX_CHOICES};
use crate::i18n::{Locale, fold};
use crate::records::{self, NotLoaded};
use crate::reply::Choice;
use crate::rules::games::GAMES;
use crate::rules::names::french_action;
use crate::rules::terms::{Terms, spelling};
use crate::rules::vocabulary::SEPARATORS;

/// What was typed comes first, so that Enter never rolls something else.
pub fn dice(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let scope = cx.scope();
    let me = cx.me();
    let recent = cx.store.get(&records::rolls(scope, me))?.recent;
    let recent =
        recent.iter().filter(|text| matches(text, typed)).map(|text| Choice::verbatim(text));
    // Discord's clients have been known to send a choice's name instead of its value.
    let saved = known_rolls(cx, typed)?.into_iter().take(MAX_CHOICES - 6);
    let games = GAMES.iter().filter(|game| game.is_named_by(typed));
    let games = games.map(|game| Choice::verbatim(game.example));
    Ok([Choice::verbatim(typed)].into_iter().chain(saved).chain(recent).chain(games).collect())
}

/// What was typed, and then saved rolls.
pub fn amount(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    Ok([Choice::verbatim(typed)].into_iter().chain(known_rolls(cx, typed)?).collect())
}

fn known_rolls(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let me = cx.played_by(cx.me())?;
    Ok(names(formula::known_rolls(cx, me)?.iter().map(|(name, _)| name), typed))
}

/// Those that start with what was typed, and then those that hold it.
pub fn names(all: impl IntoIterator<Item = impl AsRef<str>>, typed: &str) -> Vec<Choice> {
    let typed = fold(typed);
    let fitting = all.into_iter().filter_map(|name| {
        Some((fold(name.as_ref()).find(&typed)? > 0, Choice::verbatim(name.as_ref())))
    });
    let mut fitting: Vec<_> = fitting.collect();
    fitting.sort_by_key(|(is_inside, _)| *is_inside);
    fitting.into_iter().map(|(_, choice)| choice).collect()
}

/// As [`names`], for spells and weapons. A French reader gets their French names, and anyone gets
/// the name that fits what they typed.
pub fn actions(
    all: impl IntoIterator<Item = impl AsRef<str>>,
    typed: &str,
    locale: Locale,
) -> Vec<Choice> {
    let wanted = spelling(typed);
    let mut fitting = Vec::new();
    for english in all {
        let english = english.as_ref();
        let french = french_action(english).unwrap_or(english);
        let order = if locale.code() == "fr" { [french, english] } else { [english, french] };
        let found = order.into_iter().enumerate().find_map(|(rank, name)| {
            Some(((rank, spelling(name).find(&wanted)? > 0), Choice::verbatim(name)))
        });
        fitting.extend(found);
    }
    fitting.sort_by_key(|(rank, _)| *rank);
    fitting.into_iter().map(|(_, choice)| choice).collect()
}

pub fn terms(terms: &'static Terms, locale: Locale) -> impl Iterator<Item = String> {
    terms.terms.iter().filter_map(move |term| Some(terms.display(term)?.plain(locale)))
}

/// What has been listed, with its last separator, and the item that is being typed.
pub fn split_last(typed: &str) -> (&str, &str) {
    let last = typed.rsplit(SEPARATORS).next().unwrap_or_default().trim_start();
    typed.split_at(typed.len() - last.len())
}

pub fn matches(candidate: &str, typed: &str) -> bool {
    fold(candidate).contains(&fold(typed))
}
