//! Cyberpunk Red: a d10 that a 10 adds to and a 1 takes from, once.

use super::params::{Args, MODIFIER, TARGET};
use super::pool::{Dice, die, plus, plus_die};
use super::{FAILURE, Game, Odds, SUCCESS, pass_or_fail};
use crate::dice::Reading;

pub const GAME: Game = Game {
    title: "game-cpr",
    example: "cpr +12 vs 15",
    usage: "game-cpr-usage",
    names: &["cpr"],
    spellings: &[("cp#>#", "+$1 vs $2"), ("cp#+#>#", "+$1+$2 vs $3"), ("cp#", "+$1")],
    lookalikes: &[("1d10cpr", ""), ("1d10+#cpr", "+$1")],
    params: &[MODIFIER, TARGET],
    outcomes: &[SUCCESS, FAILURE],
    roll,
    odds: Odds::EveryRoll,
};

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let first = dice.one(10);
    let modifier = args.number(&MODIFIER);
    let second = match first {
        10 => dice.one(10),
        1 => -dice.one(10),
        _ => 0,
    };
    let total = first + second + modifier;
    // A tie fails.
    let outcome = args.get(&TARGET).map(|difficulty| pass_or_fail(total > difficulty));
    let dice = die(first).then(plus_die(second)).then(plus(modifier));
    Reading { total, outcome, dice, ..Reading::default() }
}
