//! Savage Worlds: the better of a trait die and a wild d6, which both ace.

use super::params::{Args, MODIFIER, Param, ParamKind, TARGET};
use super::pool::{Dice, NEGLIGIBLE, kept, plus};
use super::{CRITICAL_FAILURE, Case, FAILURE, Game, Odds, SUCCESS};
use crate::dice::{Outcome, Reading};
use crate::i18n::{Text, msg};

pub const GAME: Game = Game {
    title: "game-sw",
    example: "sw d8+1 vs 4",
    usage: "game-sw-usage",
    names: &["sw", "swade"],
    spellings: &[],
    lookalikes: &[],
    params: &[TRAIT, MODIFIER, TARGET],
    outcomes: &[RAISE, SUCCESS, FAILURE, CRITICAL_FAILURE],
    roll,
    odds: Odds::Exploding(odds, |_| true),
};

const TRAIT: Param = Param::new("trait", ParamKind::Die, &[]).from(4).up_to(12);
const RAISE: Outcome = Outcome::pass("raise", "outcome-raise");

/// The usual target, and the step from one raise to the next.
const STEP: i64 = 4;

fn margin(args: &Args, total: i64) -> i64 {
    total - args.get(&TARGET).unwrap_or(STEP)
}

fn judge(args: &Args, own: i64, wild: i64) -> (i64, Option<Outcome>) {
    let total = own.max(wild) + args.number(&MODIFIER);
    let outcome = match margin(args, total) {
        _ if own == 1 && wild == 1 => CRITICAL_FAILURE,
        STEP.. => RAISE,
        0.. => SUCCESS,
        _ => FAILURE,
    };
    (total, Some(outcome))
}

/// What a die that showed `face` comes to, and how it reads: `[8!+3]`.
fn ace(mut face: i64, sides: i64, dice: &mut Dice) -> (i64, String) {
    let mut aces = 0;
    while face == sides {
        aces += 1;
        face = dice.one(sides);
    }
    let shown = match aces {
        ..=5 => format!("[{}{face}]", format!("{sides}!+").repeat(aces as usize)),
        _ => format!("[{aces}×{sides}!+{face}]"),
    };
    (aces * sides + face, shown)
}

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let sides = args.number(&TRAIT);
    let first = (dice.one(sides), dice.one(6));
    let own = ace(first.0, sides, dice);
    let wild = ace(first.1, 6, dice);
    let (total, outcome) = judge(args, own.0, wild.0);
    let keeps_own = own.0 >= wild.0;
    let own = kept(own.1, keeps_own);
    let wild = kept(wild.1, !keeps_own);
    let dice = Text::from(msg!("game-wild", own = own, wild = wild));
    let raises = margin(args, total) / STEP;
    let note =
        (outcome == Some(RAISE) && raises > 1).then(|| msg!("game-raises", raises = raises as u32));
    let dice = dice.then(plus(args.number(&MODIFIER)));
    Reading { total, outcome, dice, note: note.into(), push: None }
}

fn odds(args: &Args) -> Vec<Case> {
    let values = |sides: i64| {
        let chances = (0..).map(move |aces| (aces, (sides as f64).powi(-1 - aces as i32)));
        let chances = chances.take_while(|(_, chance)| *chance > NEGLIGIBLE);
        chances.flat_map(move |(aces, chance)| {
            (1..sides).map(move |face| (aces * sides + face, chance))
        })
    };
    let pairs = values(args.number(&TRAIT)).flat_map(|own| values(6).map(move |wild| (own, wild)));
    let cases = pairs.map(|(own, wild)| (judge(args, own.0, wild.0), own.1 * wild.1));
    cases.map(|((total, outcome), chance)| (total, outcome, chance)).collect()
}
