//! Spells that are typed by their French names.

use super::SPELL;
use crate::framework::{Context, Stop};
use crate::i18n::{fold, msg};
use crate::reply::Reply;
use crate::rules::book;
use crate::rules::names::{self, NameKind};
use crate::table::display;
use crate::table::input::names::{is_part_of, runs};
use crate::table::input::who;
use crate::table::offers::{self, MAX_OFFERS};

/// Puts the English name in place of a French one, or of a part of one. French is tried only for
/// more words than fit one of the `usual` names.
pub fn in_english(cx: &mut Context, typed: &str, usual: &[&str]) -> Result<String, Stop> {
    let mut longer = runs(typed);
    let fits_usual = |(run, _): &(&str, &str)| usual.iter().any(|name| is_part_of(run, name));
    let taken = longer.iter().rposition(fits_usual);
    let is_whole = taken.is_some_and(|at| usual.iter().any(|it| fold(it) == fold(longer[at].0)));
    longer.drain(..taken.map_or(0, |at| at + 1));

    for (run, rest) in longer.into_iter().rev() {
        if let Some(english) = names::english(NameKind::Spell, run) {
            return Ok(format!("{english}{rest}"));
        }
        let french = |name: &'static str| Some((name, names::french(NameKind::Spell, name)?));
        let all = book::spell_names().filter_map(french);
        let fitting: Vec<_> = all.filter(|(_, french)| is_part_of(run, french)).collect();
        let could_be_meant = !is_whole && !fitting.is_empty();
        if !could_be_meant || !rest.trim().is_empty() && !who::could_name(cx, rest.trim())? {
            continue;
        }
        if let [(english, _)] = fitting[..] {
            return Ok(format!("{english}{rest}"));
        }
        let offer = |(english, french): &(&str, &'static str)| {
            let call = cx.call_with(SPELL.0.name, format!("{english}{rest}"));
            offers::button(cx.once(), call, *french)
        };
        let which = Reply::private(msg!("who-ambiguous", typed = display::quote(run)));
        return Err(which.buttons(fitting.iter().take(2 * MAX_OFFERS).map(offer)).into());
    }
    Ok(typed.to_owned())
}
