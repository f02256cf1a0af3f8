//! Writes a worked-out Foundry formula as a sheet's damage.

use super::formula::{Amount, Sum};
use crate::rules::character::damage;

/// Each damage type together, in the order in which they first appear. With `modifier`, a first
/// type that has no dice keeps that much apart, so that a new score can move it.
pub fn written(sum: &Sum, modifier: Option<i32>) -> String {
    let mut types = Vec::new();
    for term in &sum.0 {
        if !types.contains(&term.damage_type) {
            types.push(term.damage_type);
        }
    }
    // A label would cover the untyped terms beside it, unless it is in parentheses.
    let has_untyped = types.contains(&None);
    let mut amounts = Vec::new();
    for damage_type in types {
        let own = Sum(sum.0.iter().filter(|it| it.damage_type == damage_type).cloned().collect());
        let number = own.whole();
        let is_first = amounts.is_empty();
        let amount = match modifier {
            _ if own.has_dice() => damage::term(&dice(&own), number, damage_type),
            Some(modifier) if is_first && number >= modifier => {
                damage::term(&(number - modifier).to_string(), modifier, damage_type)
            }
            _ if number == 0 && !is_first => continue,
            _ => damage::term("", number, damage_type),
        };
        let needs_parentheses = has_untyped && damage_type.is_some();
        amounts.push(if needs_parentheses { format!("({amount})") } else { amount });
    }
    amounts.join("+")
}

fn dice(sum: &Sum) -> String {
    let mut all = String::new();
    for term in &sum.0 {
        if let Amount::Dice { dice, is_subtracted } = &term.amount {
            all.extend([if *is_subtracted { "-" } else { "+" }, dice]);
        }
    }
    all.trim_start_matches('+').to_owned()
}

#[cfg(test)]
mod tests {
    use super::super::formula::evaluate;
    use super::*;

    fn read(text: &str) -> Option<String> {
        let look_up = |path: &str| match path {
            "mod" => Some("-1".to_owned()),
            "die" => Some("d8".to_owned()),
            "dice" => Some("2d6".to_owned()),
            _ => None,
        };
        Some(damage::checked(&written(&evaluate(text, look_up)?, None)).unwrap())
    }

    #[test]
    fn formulas_keep_their_dice_and_types() {
        for (theirs, ours) in [
            ("1d6 + @mod + + d4", "1d6+1d4-1"),
            ("(ceil(5 / 2))d6 - @mod * 2", "3d6+2"),
            ("max(1, @mod)", "1"),
            ("2@die + @die", "2d8+1d8"),
            ("2d6min3 + 1", "2d6min3+1"),
            ("2d6r<3 + 1d8r2 + 1d4x", "2d6ro<=2+1d8ro2+1d4!"),
            ("1d8 - (1d4 + 1)", "1d8-1d4-1"),
            ("(1d6 + 1)[cold] + 1d8[Fire] + 2[cold]", "1d6+3[cold]+1d8[fire]"),
            ("1d6 + 1d8[fire] + 2[Rage]", "1d6+2+(1d8[fire])"),
        ] {
            assert_eq!(read(theirs).as_deref(), Some(ours), "{theirs}");
        }
    }

    #[test]
    fn what_is_not_understood_is_never_guessed() {
        for unknown in ["@other", "2@dice", "2d6cs>3", "1/0", "(1", "2 * 1d4", "2**3"] {
            assert_eq!(read(unknown), None, "{unknown}");
        }
    }
}
