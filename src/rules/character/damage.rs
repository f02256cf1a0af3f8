//! The damage of an action, as a sheet writes it: `2d6+4[slashing]+2d6[poison]`.

use crate::dice::{Formula, RandomDice};
use crate::i18n::{Message, msg};
use crate::rules::sheet::MAX_DAMAGE;
use crate::rules::terms::excerpt;

/// `dice` may be a plain number, or empty.
pub fn term(dice: &str, bonus: i32, damage_type: Option<&str>) -> String {
    let label = damage_type.map(|kind| format!("[{kind}]")).unwrap_or_default();
    match (dice, bonus) {
        ("", _) => format!("{bonus}{label}"),
        (_, 0) => format!("{dice}{label}"),
        _ => format!("{dice}{bonus:+}{label}"),
    }
}

/// What stands before the bonus of the first type, that bonus, and what follows it.
fn split(formula: &str) -> (&str, i32, &str) {
    let (first, rest) = formula.split_at(formula.find('[').unwrap_or(formula.len()));
    if let Some(sign) = first.rfind(['+', '-'])
        && sign > 0
        && let Ok(bonus) = first[sign..].parse::<i16>()
    {
        return (&first[..sign], bonus.into(), rest);
    }
    (first, 0, rest)
}

pub(super) fn bonus(formula: &str) -> i32 {
    split(formula).1
}

/// The formula with `by` added to the bonus of its first type.
pub(super) fn moved(formula: &str, by: i32) -> String {
    let (dice, bonus, rest) = split(formula);
    checked(&(term(dice, bonus + by, None) + rest)).unwrap_or_else(|_| formula.to_owned())
}

/// The formula with `new` dice, if it starts with the `old` ones.
pub(super) fn with_dice(formula: &str, old: &str, new: &str) -> String {
    match split(formula) {
        (dice, bonus, rest) if dice == old => term(new, bonus, None) + rest,
        _ => formula.to_owned(),
    }
}

/// The formula in its usual spelling, if it is one amount and nothing more.
pub fn checked(formula: &str) -> Result<String, Message> {
    let refusal = || msg!("sheet-bad-damage", typed = excerpt(formula));
    let parsed: Formula = formula.parse().map_err(|_| refusal())?;
    let [part] = parsed.parts() else { return Err(refusal()) };
    // A repeat, a keyword, a target or a comment would be set off by a space.
    let whole = parsed.to_string();
    let is_bare = whole.split(['[', ']']).step_by(2).all(|outside| !outside.contains(' '));
    let rolls = || parsed.roll(&mut RandomDice::from_seed(1)).is_ok();
    if is_bare && whole.chars().count() <= MAX_DAMAGE && rolls() {
        Ok(part.formula())
    } else {
        Err(refusal())
    }
}
