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
    let own_face = dice.one(sides);
    let wild_face = dice.one(6);
    let (own, own_shown) = ace(own_face, sides, dice);
    let (wild, wild_shown) = ace(wild_face, 6, dice);
    let (total, outcome) = judge(args, own, wild);
    let both =
        msg!("game-wild", own = kept(own_shown, own >= wild), wild = kept(wild_shown, own < wild));
    let dice = Text::from(both).then(plus(args.number(&MODIFIER)));
    let raises = margin(args, total) / STEP;
    let mut note = Text::default();
    if outcome == Some(RAISE) && raises > 1 {
        note.push(msg!("game-raises", raises = raises as u32));
    }
    Reading { total, outcome, dice, note, push: None }
}

fn odds(args: &Args) -> Vec<Case> {
    let wild_values = values(6);
    let mut cases = Vec::new();
    for (own, own_chance) in values(args.number(&TRAIT)) {
        for &(wild, wild_chance) in &wild_values {
            let (total, outcome) = judge(args, own, wild);
            cases.push((total, outcome, own_chance * wild_chance));
        }
    }
    cases
}

/// Each value that a die which aces can come to, with its chance.
fn values(sides: i64) -> Vec<(i64, f64)> {
    let mut values = Vec::new();
    for aces in 0.. {
        let chance = (sides as f64).powi(-1 - aces);
        if chance <= NEGLIGIBLE {
            break;
        }
        values.extend((1..sides).map(|face| (i64::from(aces) * sides + face, chance)));
    }
    values
}
