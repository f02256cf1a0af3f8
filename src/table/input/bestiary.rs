//! Finding a stat block by name, among the GM's own monsters and the SRD's.

use super::names::is_part_of;
use super::suggest;
use crate::framework::{Context, Stop};
use crate::i18n::{Message, fold, msg};
use crate::records::NotLoaded;
use crate::reply::{Choice, Reply};
use crate::rules::monsters;
use crate::rules::sheet::Sheet;
use crate::rules::terms::nearest;
use crate::table::display;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::state::own_monsters;

/// By its whole name, or by a part that fits no other. A refusal offers names for `option`.
pub fn find(cx: &mut Context, option: &str, typed: &str, unknown: Message) -> Result<Sheet, Stop> {
    let singular = typed.strip_suffix('s').unwrap_or(typed);
    for name in [typed, singular] {
        if let Some(sheet) = named(cx, name)? {
            return Ok(sheet);
        }
    }
    let own = own_monsters::names(cx, "")?;
    let mut fitting: Vec<_> = with_srd(&own).filter(|name| is_part_of(singular, name)).collect();
    fitting.sort_by_key(|name| (!fold(name).starts_with(&fold(singular)), *name));
    if let [only] = fitting[..]
        && let Some(sheet) = named(cx, only)?
    {
        return Ok(sheet);
    }
    let cause = if fitting.is_empty() { unknown } else { msg!("monster-which") };
    if fitting.is_empty() {
        fitting.extend(nearest(typed, with_srd(&own)));
    }
    let offer =
        |name: &&str| offers::button(cx.once(), cx.call_with(option, name), (*name).to_owned());
    let refusal = Reply::private(cause.with("typed", display::quote(typed)));
    Err(refusal.buttons(fitting.iter().take(3 * MAX_OFFERS).map(offer)).into())
}

pub fn suggest(cx: &mut Context, typed: &str) -> Result<Vec<Choice>, NotLoaded> {
    Ok(suggest::names(with_srd(&own_monsters::names(cx, typed)?), typed))
}

fn named(cx: &mut Context, name: &str) -> Result<Option<Sheet>, NotLoaded> {
    Ok(own_monsters::find(cx, name)?.map(|(_, sheet)| sheet).or_else(|| monsters::find(name)))
}

/// A GM's own monster takes the place of the SRD's of that name.
fn with_srd(own: &[String]) -> impl Iterator<Item = &str> {
    let srd =
        monsters::names().filter(|name| !own.iter().any(|own| own.eq_ignore_ascii_case(name)));
    own.iter().map(String::as_str).chain(srd.map(|name| name as &str))
}
