//! Call of Cthulhu, 7th edition: a d100 under a skill, with extra tens dice.

use super::params::{Args, Param, ParamKind, SKILL};
use super::pool::{Dice, die, kept, list};
use super::{CRITICAL, Case, FAILURE, Game, Odds, SUCCESS};
use crate::dice::{Outcome, Reading};
use crate::i18n::msg;

pub const GAME: Game = Game {
    title: "game-coc",
    example: "coc 60 bonus",
    usage: "game-coc-usage",
    names: &["coc"],
    spellings: &[
        ("cc<=#r", "$1 regular"),
        ("cc<=#h", "$1 hard"),
        ("cc<=#e", "$1 extreme"),
        ("cc<=#", "$1"),
        ("cc(#)<=#", "$2 bonus $1"),
        ("cc(+#)<=#", "$2 bonus $1"),
        ("cc(-#)<=#", "$2 penalty $1"),
        ("cc#<=#", "$2 bonus $1"),
        ("cc-#<=#", "$2 penalty $1"),
    ],
    lookalikes: &[("1d100<=#", "$1")],
    params: &[SKILL, BONUS, PENALTY, NEEDS_REGULAR, NEEDS_HARD, NEEDS_EXTREME],
    outcomes: &[CRITICAL, EXTREME, HARD, REGULAR, SUCCESS, FAILURE, FUMBLE],
    roll,
    odds: Odds::Computed(odds),
};

const BONUS: Param = Param::new("bonus", ParamKind::Counted, &["words-game-bonus"]).of_dice();
const PENALTY: Param = Param::new("penalty", ParamKind::Counted, &["words-game-penalty"]).of_dice();
const NEEDS_REGULAR: Param = Param::new("regular", ParamKind::Choice, &["words-game-regular"]);
const NEEDS_HARD: Param = Param::new("hard", ParamKind::Choice, &["words-game-hard"]);
const NEEDS_EXTREME: Param = Param::new("extreme", ParamKind::Choice, &["words-game-extreme"]);

const EXTREME: Outcome = Outcome::pass("extreme", "outcome-extreme");
const HARD: Outcome = Outcome::pass("hard", "outcome-hard");
const REGULAR: Outcome = Outcome::pass("regular", "outcome-regular");
const FUMBLE: Outcome = Outcome::fail("fumble", "outcome-fumble");

fn judge(args: &Args, total: i64) -> Option<Outcome> {
    let skill = args.number(&SKILL);
    let difficulties =
        [(NEEDS_REGULAR, skill), (NEEDS_HARD, skill / 2), (NEEDS_EXTREME, skill / 5)];
    let named = difficulties.iter().find(|(name, _)| args.has(name)).map(|(_, needed)| *needed);
    let needed = named.unwrap_or(skill);
    Some(match total {
        1 => CRITICAL,
        100 => FUMBLE,
        96.. if needed < 50 => FUMBLE,
        _ if total > needed => FAILURE,
        _ if named.is_some() => SUCCESS,
        _ if total <= skill / 5 => EXTREME,
        _ if total <= skill / 2 => HARD,
        _ => REGULAR,
    })
}

/// Two zeros are read as 100.
fn percentile(tens: i64, units: i64) -> i64 {
    match tens * 10 + units {
        0 => 100,
        total => total,
    }
}

fn net_bonus(args: &Args) -> i64 {
    args.number(&BONUS) - args.number(&PENALTY)
}

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    // A push is given the first attempt's dice again, so those are drawn either way.
    let first = attempt(args, dice);
    if args.is_pushed {
        return Reading { note: msg!("game-pushed").into(), ..attempt(args, dice) };
    }
    if first.outcome == Some(FAILURE) {
        return Reading { push: Some("button-push"), ..first };
    }
    first
}

fn attempt(args: &Args, dice: &mut Dice) -> Reading {
    let bonus = net_bonus(args);
    let tens = dice.pool(1 + bonus.abs(), 10);
    let units = dice.one(10) % 10;
    let results = tens.iter().map(|tens| percentile(tens % 10, units)).enumerate();
    let best = results.min_by_key(|(_, result)| if bonus < 0 { -result } else { *result });
    let (chosen, total) = best.unwrap_or_default();
    let tens =
        tens.iter().enumerate().map(|(at, tens)| kept(format!("{}0", tens % 10), at == chosen));
    let dice = list(tens).then(" + ").then(die(units));
    Reading { total, outcome: judge(args, total), dice, ..Reading::default() }
}

fn odds(args: &Args) -> Vec<Case> {
    let bonus = net_bonus(args);
    // The chance that every tens die shows one of a given number of faces.
    let all_among = |faces: i32| (f64::from(faces) / 10.0).powi(1 + bonus.abs() as i32);
    let cases = (0..10).flat_map(|units| {
        let mut results: Vec<_> = (0..10).map(|tens| percentile(tens, units)).collect();
        // Ordered from the result least likely to be kept to the one that always is.
        results.sort_by_key(|result| if bonus < 0 { *result } else { -result });
        results.into_iter().zip(1..).map(|(total, rank)| {
            (total, judge(args, total), (all_among(rank) - all_among(rank - 1)) / 10.0)
        })
    });
    cases.collect()
}
