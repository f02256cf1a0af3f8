//! Blades in the Dark: the highest of a pool of d6.

use super::params::{Args, POOL};
use super::pool::{Dice, States, count, kept, list};
use super::{CRITICAL, Case, FAILURE, Game, Odds};
use crate::dice::{Outcome, Reading};

pub const GAME: Game = Game {
    title: "game-blades",
    example: "blades 3",
    usage: "game-blades-usage",
    names: &["blades", "fitd", "bitd"],
    spellings: &[],
    lookalikes: &[],
    params: &[POOL],
    outcomes: &[CRITICAL, FULL, PARTIAL, FAILURE],
    roll,
    odds: Odds::Computed(odds),
};

const FULL: Outcome = Outcome::pass("success", "outcome-full-success");
const PARTIAL: Outcome = Outcome::pass("partial", "outcome-partial-success");

fn judge(read: i64, sixes: i64) -> Option<Outcome> {
    Some(match read {
        6 if sixes > 1 => CRITICAL,
        6 => FULL,
        4 | 5 => PARTIAL,
        _ => FAILURE,
    })
}

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let pool = args.number(&POOL);
    // With no dice, the lower of two is read, and is never a critical.
    let faces = dice.pool(if pool == 0 { 2 } else { pool }, 6);
    let read = if pool == 0 { faces.iter().min() } else { faces.iter().max() };
    let total = read.copied().unwrap_or(1);
    let sixes = count(&faces, |face| face == 6).min(pool);
    let first = faces.iter().position(|face| *face == total);
    let counts = |at, face| Some(at) == first || (face == 6 && sixes > 1);
    let dice = list(faces.iter().enumerate().map(|(at, face)| kept(face, counts(at, *face))));
    Reading { total, outcome: judge(total, sixes), dice, ..Reading::default() }
}

fn odds(args: &Args) -> Vec<Case> {
    let states = match args.number(&POOL) {
        0 => States::new((6, 0)).throw(2, 6, |(lowest, _), face| (face.min(lowest), 0)),
        // More than two sixes mean no more than two do.
        pool => States::new((1, 0)).throw(pool, 6, |(highest, sixes), face| {
            (face.max(highest), (sixes + i64::from(face == 6)).min(2))
        }),
    };
    states.0.into_iter().map(|((read, sixes), chance)| (read, judge(read, sixes), chance)).collect()
}
