//! Finding a stat block by name, among the GM's own monsters and the SRD's.

use super::names::is_part_of;
use super::suggest;
use crate::framework::MAX_CHOICES;
use crate::framework::{Call, Context, Stop};
use crate::i18n::{Message, fold, msg};
use crate::records::NotLoaded;
use crate::reply::{Choice, Reply};
use crate::rules::monsters;
use crate::rules::names::{self, NameKind, key};
use crate::rules::sheet::Sheet;
use crate::rules::terms::nearest;
use crate::table::display;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::state::own_monsters;

/// By its whole name, or by a part that fits no other, in English or else in French. A refusal
/// offers names for `option`.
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
    let singular = typed.strip_suffix('s').unwrap_or(typed);
    for name in [typed, singular] {
        if let Some(sheet) = named(cx, name)? {
            return Ok(sheet);
        }
    }
    let own = own_monsters::names(cx, "")?;
    let mut fitting: Vec<_> = with_srd(&own).filter(|name| is_part_of(singular, name)).collect();
    if fitting.len() != 1 {
        match from_french(typed) {
            Some(english) => fitting = vec![english],
            None if fitting.is_empty() => fitting = parts_in_french(typed),
            None => {}
        }
    }
    if let [only] = fitting[..]
        && let Some(sheet) = named(cx, only)?
    {
        return Ok(sheet);
    }
    let cause = if fitting.is_empty() { unknown } else { msg!("monster-which") };
    let mut offered: Vec<_> = fitting.into_iter().map(|name| as_typed(typed, name)).collect();
    offered.sort_by_key(|name| (!fold(name).starts_with(&fold(singular)), *name));
    if offered.is_empty() {
        offered.extend(nearest(typed, with_srd(&own)).or_else(|| nearest(typed, french_names())));
    }
    let offer = |name: &&str| offers::button(cx.once(), call_with(name), (*name).to_owned());
    let refusal = Reply::private(cause.with("typed", display::quote(typed)));
    Err(refusal.buttons(offered.iter().take(3 * MAX_OFFERS).map(offer)).into())
}

/// A monster's name in the language that `typed` found it in, which is what to call it in a fight.
pub fn as_typed<'n>(typed: &str, english: &'n str) -> &'n str {
    let Some(french) = names::french(NameKind::Monster, english) else { return english };
    // `Erinyes` also reads as the plural of the French name.
    if fold(typed) == fold(english) {
        return english;
    }
    let is_whole_french = from_french(typed) == Some(english) && key(french) != key(english);
    let singular = typed.strip_suffix('s').unwrap_or(typed);
    if is_whole_french || !is_part_of(singular, english) { french } else { english }
}

/// The names in the member's language, and then those that fit only in the other.
pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    let own = own_monsters::names(cx, typed)?;
    let locale = cx.request.locale;
    let usual = with_srd(&own).map(|name| names::in_language(NameKind::Monster, name, locale));
    let mut choices = suggest::names(usual, typed);
    if choices.len() < MAX_CHOICES {
        for english in monsters::names() {
            let french = names::french(NameKind::Monster, english).unwrap_or(english);
            let usual = names::in_language(NameKind::Monster, english, locale);
            let fitting =
                [usual, english, french].into_iter().find(|it| key(it).contains(&key(typed)));
            choices.extend(fitting.map(Choice::verbatim));
        }
    }
    Ok(choices)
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

/// The English names of those whose French name `typed` is a part of.
fn parts_in_french<'n>(typed: &str) -> Vec<&'n str> {
    let typed = singular_words(typed);
    let fits = |name: &&str| {
        names::french(NameKind::Monster, name).is_some_and(|it| is_part_of(&typed, it))
    };
    monsters::names().filter(fits).map(|name| -> &'n str { name }).collect()
}

fn french_names<'n>() -> impl Iterator<Item = &'n str> {
    monsters::names()
        .filter_map(|name| -> Option<&'n str> { names::french(NameKind::Monster, name) })
}

fn named(cx: &mut Context, name: &str) -> Result<Option<Sheet>, NotLoaded> {
    let edition = cx.edition()?;
    let own = own_monsters::find(cx, name)?.map(|(_, sheet)| sheet);
    Ok(own.or_else(|| monsters::find(edition, name)))
}

/// A GM's own monster takes the place of the SRD's of that name.
fn with_srd(own: &[String]) -> impl Iterator<Item = &str> {
    let srd =
        monsters::names().filter(|name| !own.iter().any(|own| own.eq_ignore_ascii_case(name)));
    own.iter().map(String::as_str).chain(srd.map(|name| name as &str))
}
