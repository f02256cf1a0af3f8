//! Pathfinder, 2nd edition: a d20 with four degrees of success.

use super::params::{ADVANTAGE, Args, DISADVANTAGE, MODIFIER, TARGET};
use super::pool::{Dice, kept, list, plus};
use super::{CRITICAL_FAILURE, FAILURE, Game, Odds, SUCCESS};
use crate::dice::{Outcome, Reading};
use crate::i18n::msg;

pub const GAME: Game = Game {
    title: "game-pf2",
    example: "pf2 +9 vs 20",
    usage: "game-pf2-usage",
    names: &["pf2", "pathfinder"],
    spellings: &[("pf2e", "")],
    lookalikes: &[("1d20+#vs#pf2", "+$1 vs $2")],
    params: &[MODIFIER, ADVANTAGE, DISADVANTAGE, TARGET],
    outcomes: &DEGREES,
    roll,
    odds: Odds::EveryRoll,
};

const DEGREES: [Outcome; 4] =
    [Outcome::pass("critical_success", "outcome-critical"), SUCCESS, FAILURE, CRITICAL_FAILURE];

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let edge = args.edge();
    let modifier = args.number(&MODIFIER);
    // Fortune and misfortune roll twice.
    let faces = dice.pool(1 + edge.abs(), 20);
    let chosen = (0..faces.len()).max_by_key(|at| faces[*at] * edge).unwrap_or(0);
    let total = faces[chosen] + modifier;
    // A natural 20 is one degree better, and a natural 1 is one worse.
    let (step, note) = match faces[chosen] {
        20 => (-1, Some(msg!("game-natural", face = 20_u8))),
        1 => (1, Some(msg!("game-natural", face = 1_u8))),
        _ => (0, None),
    };
    let outcome = args.get(&TARGET).map(|dc| {
        let degree: i32 = match total - dc {
            10.. => 0,
            0.. => 1,
            -9.. => 2,
            _ => 3,
        };
        DEGREES[(degree + step).clamp(0, 3) as usize]
    });
    let dice = list(faces.iter().enumerate().map(|(at, face)| kept(face, at == chosen)));
    Reading { total, outcome, dice: dice.then(plus(modifier)), note: note.into(), push: None }
}
