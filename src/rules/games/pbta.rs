//! Powered by the Apocalypse: 2d6 and a stat, in three bands.

use super::params::{ADVANTAGE, Args, DISADVANTAGE, MODIFIER};
use super::pool::{Dice, kept, list, plus};
use super::{Game, Odds};
use crate::dice::{Outcome, Reading};

pub const GAME: Game = Game {
    title: "game-pbta",
    example: "pbta +1",
    usage: "game-pbta-usage",
    names: &["pbta"],
    spellings: &[],
    lookalikes: &[("2d6pbta", ""), ("2d6+#pbta", "+$1"), ("2d6-#pbta", "-$1")],
    params: &[MODIFIER, ADVANTAGE, DISADVANTAGE],
    outcomes: &[FULL, PARTIAL, MISS],
    roll,
    odds: Odds::EveryRoll,
};

const FULL: Outcome = Outcome::pass("full", "outcome-full-success");
const PARTIAL: Outcome = Outcome::pass("partial", "outcome-partial-success");
const MISS: Outcome = Outcome::fail("miss", "outcome-miss");

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let edge = args.edge();
    let stat = args.number(&MODIFIER);
    // With advantage or disadvantage, the better or the worse two of three.
    let faces = dice.pool(2 + edge.abs(), 6);
    let dropped =
        if edge == 0 { None } else { (0..faces.len()).min_by_key(|at| faces[*at] * edge) };
    let total = faces.iter().sum::<i64>() - dropped.map_or(0, |at| faces[at]) + stat;
    let outcome = match total {
        10.. => FULL,
        7.. => PARTIAL,
        _ => MISS,
    };
    let dice = list(faces.iter().enumerate().map(|(at, face)| kept(face, Some(at) != dropped)));
    Reading { total, outcome: Some(outcome), dice: dice.then(plus(stat)), ..Reading::default() }
}
