//! Finding a stat block by name, among the GM's own monsters and the SRDs'.

use super::suggest;
use crate::framework::{Call, Context, MAX_CHOICES, Stop};
use crate::i18n::{Message, fold, msg};
use crate::records::NotLoaded;
use crate::reply::{Choice, Line, Reply};
use crate::rules::edition::Edition;
pub use crate::rules::monsters::as_typed;
use crate::rules::monsters::{self, Candidate};
use crate::rules::names::{self, NameKind, key};
use crate::rules::sheet::Sheet;
use crate::rules::terms::nearest;
use crate::table::display;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::state::own_monsters;
use crate::table::view::statblock;

/// As [`monsters::candidates`] reads the name. A refusal offers names for `option`.
pub fn find(cx: &mut Context, option: &str, typed: &str, unknown: Message) -> Result<Sheet, Stop> {
    let call = cx.call.clone().unwrap_or_default();
    find_offering(cx, typed, unknown, |name| call.clone().with(option, name))
}

/// As [`find`], with the command that a refusal offers for each name.
pub fn find_offering(
    cx: &mut Context,
    typed: &str,
    unknown: Message,
    call_with: impl Fn(&str) -> Call,
) -> Result<Sheet, Stop> {
    let edition = cx.edition()?;
    // A whole name does not need the list of the table's own monsters.
    let singular = typed.strip_suffix('s').unwrap_or(typed);
    for name in [typed, singular] {
        let own = own_monsters::find(cx, name)?.map(|(_, sheet)| sheet);
        let of_edition = || monsters::find(edition, name).filter(|it| it.edition == edition);
        if let Some(sheet) = own.or_else(of_edition) {
            return Ok(sheet);
        }
    }
    let own = own_monsters::names(cx, "")?;
    let fitting = monsters::candidates(edition, typed, &own);
    if let [only] = fitting[..]
        && let Some(sheet) = sheet_of(cx, only)?
    {
        return Ok(sheet);
    }
    let mut cause = msg!("monster-which");
    let mut offered = ranked(fitting, typed);
    if offered.is_empty() {
        cause = unknown;
        let near = nearest(typed, with_srd(edition, &own))
            .or_else(|| nearest(typed, french_names()))
            .or_else(|| nearest(typed, monsters::names_of(edition.other())));
        offered.extend(near.map(str::to_owned));
    }
    let offer = |name: &String| offers::button(cx.once(), call_with(name), name.clone());
    let refusal = Reply::private(cause.with("typed", display::quote(typed)));
    Err(refusal.buttons(offered.iter().take(3 * MAX_OFFERS).map(offer)).into())
}

/// The names in the language that was typed, the likeliest first. The other edition's come last, but
/// for one that has the very name.
fn ranked(mut fitting: Vec<Candidate>, typed: &str) -> Vec<String> {
    for candidate in &mut fitting {
        candidate.name = as_typed(typed, candidate.name);
    }
    let start = fold(typed.strip_suffix('s').unwrap_or(typed));
    fitting.sort_by_key(|it| {
        let name = fold(it.name);
        let is_borrowed = it.edition.is_some();
        (is_borrowed && name != start, !name.starts_with(&start), is_borrowed, it.name)
    });
    fitting.iter().map(Candidate::to_string).collect()
}

/// For a stat block that [`find`] has taken from the SRD of the other edition.
pub fn other_edition(cx: &mut Context, sheet: &Sheet) -> Result<Option<Line>, NotLoaded> {
    let note = statblock::other_edition(sheet, cx.edition()?);
    if note.is_none() || is_own(cx, sheet)? { Ok(None) } else { Ok(note) }
}

fn is_own(cx: &mut Context, sheet: &Sheet) -> Result<bool, NotLoaded> {
    Ok(own_monsters::find(cx, &sheet.name)?.is_some_and(|(_, own)| own == *sheet))
}

/// The names in the member's language, then those that fit only in the other, and then those of the
/// other edition.
pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let edition = cx.edition()?;
    let own = own_monsters::names(cx, typed)?;
    let locale = cx.request.locale;
    let in_language = |name| names::in_language(NameKind::Monster, name, locale);
    let mut choices = suggest::names(with_srd(edition, &own).map(in_language), typed);
    if choices.len() >= MAX_CHOICES {
        return Ok(choices);
    }
    for english in monsters::names_of(edition) {
        let french = names::french(NameKind::Monster, english).unwrap_or(english);
        let spellings = [in_language(english), english, french];
        let fitting = spellings.into_iter().find(|it| key(it).contains(&key(typed)));
        choices.extend(fitting.map(Choice::verbatim));
    }
    let other = edition.other();
    let with_year = |name| Candidate { name: in_language(name), edition: Some(other) }.to_string();
    choices.extend(suggest::names(monsters::names_of(other).map(with_year), typed));
    Ok(choices)
}

fn french_names<'n>() -> impl Iterator<Item = &'n str> {
    monsters::names()
        .filter_map(|name| -> Option<&'n str> { names::french(NameKind::Monster, name) })
}

fn sheet_of(cx: &mut Context, candidate: Candidate) -> Result<Option<Sheet>, NotLoaded> {
    if let Some(edition) = candidate.edition {
        return Ok(monsters::find(edition, candidate.name));
    }
    let edition = cx.edition()?;
    let own = own_monsters::find(cx, candidate.name)?.map(|(_, sheet)| sheet);
    Ok(own.or_else(|| monsters::find(edition, candidate.name)))
}

/// A GM's own monster takes the place of the SRD's of that name.
fn with_srd(edition: Edition, own: &[String]) -> impl Iterator<Item = &str> {
    let srd = monsters::names_of(edition)
        .filter(|name| !own.iter().any(|own| own.eq_ignore_ascii_case(name)));
    own.iter().map(String::as_str).chain(srd.map(|name| name as &str))
}
