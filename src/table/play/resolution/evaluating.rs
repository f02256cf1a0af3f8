//! What one roll comes to, with the dice that it has kept.

use crate::dice::{Natural, Strike};
use crate::framework::{Context, Stop};
use crate::health::Hit;
use crate::i18n::{Text, msg};
use crate::records::resolution::{Roll, RollKind};
use crate::table::input::{amount, formula};
use crate::table::play::conditions::too_long;
use crate::table::view::rolling;

/// Only a natural 20 hits it.
const UNREACHABLE_AC: i64 = 9999;

#[derive(Default)]
pub struct Evaluated {
    /// Of the d20.
    pub total: Option<i64>,
    pub success: Option<bool>,
    /// It is an attack on an unknown AC, which its die did not decide.
    pub is_undecided: bool,
    /// Its die hits any AC.
    pub is_sure_hit: bool,
    /// `🎯 Hit`, or the natural die or a game's outcome.
    pub verdict: Text,
    /// The formula of the d20 with its dice, and without its AC or DC.
    pub working: Text,
    pub hit: Hit,
    pub damage_working: Text,
}

/// Draws the dice that it lacks. With `counts` they count towards their roller's luck.
pub fn evaluate(cx: &mut Context, roll: &mut Roll, counts: bool) -> Result<Evaluated, Stop> {
    if roll.extras.fails {
        return Ok(Evaluated { success: Some(false), ..Evaluated::default() });
    }
    if roll.formula.is_empty() {
        return Ok(Evaluated::default());
    }
    let mut formula = formula::stored(&roll.formula)?;
    let extras = &roll.extras;
    if roll.kind == RollKind::Attack {
        let called = if extras.verdict == Some(true) { 0 } else { UNREACHABLE_AC };
        formula.set_ac(extras.ac.unwrap_or(called)).map_err(too_long)?;
    }
    let rolled = formula
        .roll_keeping(&mut roll.faces, &mut cx.dice)
        .map_err(|error| formula::explain("", &error))?;
    if counts && roll.roller.player() == Some(cx.me()) {
        cx.count_luck(&rolled);
    }
    let mut result = Evaluated::default();
    if matches!(roll.kind, RollKind::Attack | RollKind::Certain) {
        (result.hit, result.damage_working) =
            amount::damage_in(&formula, &rolled, usize::from(roll.kind == RollKind::Attack))?;
    }
    if roll.extras.is_halved {
        result.hit = result.hit.halved();
    }
    let Some(first) = rolled.results().first().filter(|_| roll.kind != RollKind::Certain) else {
        return Ok(result);
    };
    let is_plain_miss =
        first.strike() == Some(Strike::Miss) && first.natural() != Some(Natural::One);
    result.is_undecided = is_plain_miss && extras.ac.is_none() && extras.verdict.is_none();
    result.is_sure_hit = first.natural() == Some(Natural::Twenty);
    result.hit.critical |= first.strike() == Some(Strike::Critical);
    result.total = Some(first.total());
    result.success = first.success();
    result.verdict =
        if result.is_undecided { msg!("strike-undecided").into() } else { rolling::verdict(first) };
    result.working = Text::join(
        [Text::code(formula.parts()[0].formula_without_target()), rolling::dice(&rolled, 0)],
        " ",
    );
    Ok(result)
}
