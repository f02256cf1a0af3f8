//! A check or a save: the d20 with a creature's own bonus and effects, and whatever was typed after.

use super::conditions::Applied;
use crate::dice::Formula;
use crate::framework::{Context, Stop};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::records::resolution::Called;
use crate::reply::{Button, Entry, Reply};
use crate::rules::effects::Stat;
use crate::rules::sheet::Test;
use crate::table::input::formula::{self, Flags};
use crate::table::offers;

/// A roll that is ready to be made.
pub struct Prepared {
    pub formula: Formula,
    pub applied: Applied,
    pub modes: (bool, bool),
}

/// `None` if no sheet says. A monster without one has no bonus.
pub fn bonus(cx: &mut Context, id: CreatureId, test: Test) -> Result<Option<i32>, NotLoaded> {
    let sheet = cx.sheet(id)?.unwrap_or_default();
    let is_listed = match test {
        Test::Skill(skill) => sheet.skills.contains_key(&skill),
        Test::Save(ability) => sheet.saves.contains_key(&ability),
        Test::Check(_) | Test::Initiative => false,
    };
    Ok((is_listed || id.is_monster() || !sheet.scores.is_empty()).then(|| sheet.bonus(test)))
}

/// For one who has no sheet to pick their bonus from.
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
        Ok(_) => return Ok(Called { test: Some(test), text, is_secret: false }),
        Err(error) => error,
    };
    let offers = error.offers().iter().filter_map(|offer| {
        let mended = format!("{name}{}", offer.formula.strip_prefix(D20)?);
        Some(offers::button(cx.once(), cx.call_with(option, &mended), mended))
    });
    Err(Reply::private(error.reason()).buttons(offers).into())
}

pub fn formula_of(called: &Called, bonus: i32) -> Result<Formula, Stop> {
    formula::stored(&called.test.map_or_else(
        || called.text.clone(),
        |_| format!("{} {}", formula::d20(bonus), called.text),
    ))
}

pub fn prepare(
    cx: &mut Context,
    id: CreatureId,
    called: &Called,
    bonus: i32,
) -> Result<Prepared, Stop> {
    let mut formula = formula_of(called, bonus)?;
    let mut applied = Applied::default();
    if let Some(test) = called.test {
        applied.add(cx, id, Stat::of(test), Some(test.ability()))?;
    }
    let modes = applied.apply(&mut formula)?;
    Ok(Prepared { formula, applied, modes })
}
