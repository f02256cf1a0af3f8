//! Fate: four dice of -1, 0 or +1, read on the ladder.

use super::params::{Args, MODIFIER, TARGET};
use super::pool::{Dice, list, plus};
use super::{FAILURE, Game, Odds, SUCCESS};
use crate::dice::{Outcome, Reading};
use crate::i18n::msg;

pub const GAME: Game = Game {
    title: "game-fate",
    example: "fate +2 vs 3",
    usage: "game-fate-usage",
    names: &["fate"],
    spellings: &[],
    lookalikes: &[],
    params: &[MODIFIER, TARGET],
    outcomes: &[WITH_STYLE, SUCCESS, TIE, FAILURE],
    roll,
    odds: Odds::EveryRoll,
};

const WITH_STYLE: Outcome = Outcome::pass("success_with_style", "outcome-with-style");
/// A success at a minor cost.
const TIE: Outcome = Outcome::pass("tie", "outcome-tie");

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let faces = dice.pool(4, 3);
    let skill = args.number(&MODIFIER);
    let total = faces.iter().map(|face| face - 2).sum::<i64>() + skill;
    let outcome = args.get(&TARGET).map(|difficulty| match total - difficulty {
        3.. => WITH_STYLE,
        1.. => SUCCESS,
        0 => TIE,
        _ => FAILURE,
    });
    let dice = list(faces.iter().map(|face| ["−", "0", "+"][*face as usize - 1])).then(plus(skill));
    let note = msg!("game-fate-ladder", rung = (total.clamp(-2, 8) + 2) as u8).into();
    Reading { total, outcome, dice, note, push: None }
}
