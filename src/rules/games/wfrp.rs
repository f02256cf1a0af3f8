//! Warhammer Fantasy Roleplay, 4th edition: a d100 under a target, with success levels.

use super::params::{Args, SKILL};
use super::pool::{Dice, die};
use super::{FAILURE, Game, Odds, SUCCESS};
use crate::dice::{Outcome, Reading};
use crate::i18n::{Text, msg};

pub const GAME: Game = Game {
    title: "game-wfrp",
    example: "wfrp 45",
    usage: "game-wfrp-usage",
    names: &["wfrp"],
    spellings: &[("wh#", "$1")],
    lookalikes: &[("1d100<=#wfrp", "$1")],
    params: &[SKILL],
    outcomes: &LEVELS,
    roll,
    odds: Odds::EveryRoll,
};

const LEVELS: [Outcome; 8] = [
    Outcome::pass("astounding_success", "outcome-astounding-success"),
    Outcome::pass("impressive_success", "outcome-impressive-success"),
    SUCCESS,
    Outcome::pass("marginal_success", "outcome-marginal-success"),
    Outcome::fail("marginal_failure", "outcome-marginal-failure"),
    FAILURE,
    Outcome::fail("impressive_failure", "outcome-impressive-failure"),
    Outcome::fail("astounding_failure", "outcome-astounding-failure"),
];

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let total = dice.one(100);
    let target = args.number(&SKILL);
    let levels = target / 10 - total / 10;
    // Up to 5 always passes, and 96 or more always fails.
    let (passed, levels) = match total {
        ..=5 => (true, levels.max(1)),
        96.. => (false, levels.min(-1)),
        _ => (total <= target, levels),
    };
    // Each two success levels are one step from the middle of the list.
    let size = (levels.unsigned_abs() as usize / 2).min(3);
    let outcome = LEVELS[if passed { 3 - size } else { 4 + size }];
    let signed = format!("{}{}", if passed { '+' } else { '-' }, levels.abs());
    let mut note = Text::from(msg!("game-success-levels", levels = signed));
    if total % 11 == 0 || total == 100 {
        note.push_after(" · ", msg!("game-double"));
    }
    Reading { total, outcome: Some(outcome), dice: die(total), note, push: None }
}
