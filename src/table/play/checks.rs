//! A check or a save as it is typed or picked.

use crate::dice::Formula;
use crate::framework::{Context, Stop};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::{Button, Entry, Reply};
use crate::rules::character::equipment::Tool;
use crate::rules::resolver::Called;
use crate::rules::sheet::Test;
use crate::table::input::formula::Flags;
use crate::table::offers;

/// A creature's bonus to a test. `None` for a character whose sheet does not say. A monster with no
/// sheet has +0.
pub fn bonus(cx: &mut Context, id: CreatureId, test: Test) -> Result<Option<i32>, NotLoaded> {
    let profile = cx.profile(id)?;
    Ok(if id.is_monster() { Some(profile.bonus(test)) } else { profile.known_bonus(test) })
}

/// The formula of a call with a bonus of 0, for reading the DC and the comment that were typed.
pub fn formula_of(called: &Called) -> Result<Formula, Stop> {
    Ok(called.formula(0)?)
}

/// The menu from which a member with no sheet picks their bonus.
pub fn bonus_entries() -> impl Iterator<Item = Entry> {
    (-4..=17).map(|bonus: i32| Entry::new(format!("{bonus:+}"), bonus.to_string()))
}

pub fn picked_bonus(cx: &Context) -> Option<i32> {
    cx.picked().first()?.parse().ok().filter(|bonus: &i32| (-99..=99).contains(bonus))
}

/// The running command with a misspelt skill or ability in `option` put right, if it `fits` then.
pub fn respelt(
    cx: &Context,
    option: &str,
    typed: &str,
    fits: impl FnOnce(&str) -> bool,
) -> Option<Button> {
    let mended = Test::respell(typed, cx.request.locale).filter(|it| fits(it))?;
    Some(offers::button(cx.once(), cx.call_with(option, &mended), mended))
}

/// A check with a tool, if `typed` starts with one. It takes the tool's usual ability.
pub fn with_tool(cx: &Context, option: &str, typed: &str) -> Result<Option<Called>, Stop> {
    let Some((tool, rest)) = Tool::read(typed) else { return Ok(None) };
    let called = read(cx, option, typed, Test::Check(tool.ability), rest)?;
    Ok(Some(Called { tool: Some(tool.name.to_owned()), ..called }))
}

/// Reads what follows a test's name in `typed`, which is the text of `option`. A bare number is the DC.
pub fn read(
    cx: &Context,
    option: &str,
    typed: &str,
    test: Test,
    rest: &str,
) -> Result<Called, Stop> {
    const D20: &str = "1d20";
    let name = typed.strip_suffix(rest).unwrap_or_default().trim_end();
    let first = rest.split_whitespace().next().unwrap_or_default();
    let text = if first.parse::<u8>().is_ok() && !first.starts_with('+') {
        format!("dc {rest}")
    } else {
        rest.to_owned()
    };
    let whole = format!("{D20} {text}");
    let error = match Flags::default().parse(&whole, &[]) {
        Ok(_) => return Ok(Called { text, ..Called::plain(test) }),
        Err(error) => error,
    };
    let offers = error.offers().iter().filter_map(|offer| {
        let mended = format!("{name}{}", offer.formula.strip_prefix(D20)?);
        Some(offers::button(cx.once(), cx.call_with(option, &mended), mended))
    });
    Err(Reply::private(error.reason()).buttons(offers).into())
}
