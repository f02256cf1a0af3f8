//! Shadowrun, 5th edition: hits on 5 and 6, and glitches on too many 1s.

use super::params::{Args, POOL, Param, ParamKind, TARGET};
use super::pool::{Dice, Mark, NEGLIGIBLE, States, count, list, marked};
use super::{Case, Game, Odds, pass_or_fail};
use crate::dice::{Outcome, Reading};
use crate::i18n::{Text, msg};

pub const GAME: Game = Game {
    title: "game-sr",
    example: "sr 8 limit 5",
    usage: "game-sr-usage",
    names: &["sr", "shadowrun"],
    spellings: &[("#sr", "$1")],
    lookalikes: &[],
    params: &[POOL.from(1), EDGE, LIMIT, TARGET],
    outcomes: &[NO_GLITCH, GLITCH, CRITICAL_GLITCH],
    roll,
    odds: Odds::Exploding(odds, |args| args.has(&EDGE) && !args.has(&LIMIT)),
};

/// The Rule of Six.
const EDGE: Param = Param::new("edge", ParamKind::Flag, &["words-game-edge"]);
const LIMIT: Param = Param::new("limit", ParamKind::Named, &["words-game-limit"]).from(1);

const NO_GLITCH: Outcome = Outcome::other("no_glitch", "outcome-no-glitch");
const GLITCH: Outcome = Outcome::other("glitch", "outcome-glitch");
const CRITICAL_GLITCH: Outcome = Outcome::other("critical_glitch", "outcome-critical-glitch");

/// `ones` are those of the first throw.
fn judge(args: &Args, hits: i64, ones: i64) -> (i64, Option<Outcome>) {
    let outcome = if ones * 2 <= args.number(&POOL) {
        NO_GLITCH
    } else if hits == 0 {
        CRITICAL_GLITCH
    } else {
        GLITCH
    };
    let total = args.get(&LIMIT).map_or(hits, |limit| hits.min(limit));
    (total, Some(outcome))
}

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let first = dice.pool(args.number(&POOL), 6);
    let mut extra = Vec::new();
    let mut owed = if args.has(&EDGE) { count(&first, |face| face == 6) } else { 0 };
    while owed > 0 {
        let face = dice.one(6);
        owed -= i64::from(face != 6);
        extra.push(face);
    }
    let hits = count(&first, |face| face >= 5) + count(&extra, |face| face >= 5);
    let (total, outcome) = judge(args, hits, count(&first, |face| face == 1));
    let shown = |face, mark_of_one| match face {
        5.. => marked(face, Mark::Success),
        1 => marked(face, mark_of_one),
        _ => marked(face, Mark::Nothing),
    };
    let mut dice = list(first.iter().map(|&face| shown(face, Mark::Harm)));
    if !extra.is_empty() {
        dice.push_after(" + ", list(extra.iter().map(|&face| shown(face, Mark::Nothing))));
    }
    let mut note = Text::from(args.get(&TARGET).map(|needed| pass_or_fail(total >= needed).name()));
    if total < hits {
        note.push_after(" · ", msg!("game-limited", hits = hits.to_string()));
    }
    Reading { total, outcome, dice, note, push: None }
}

fn odds(args: &Args) -> Vec<Case> {
    let from_one_die = hits_of_one_die(args);
    let ones =
        States::new(0).throw(args.number(&POOL), 6, |ones, face| ones + i64::from(face == 1));
    // The chance of each number of hits from the dice that show no 1. At first all show a 1.
    let mut hits = vec![1.0];
    let mut cases = Vec::new();
    for (ones, chance_of_ones) in ones.0.into_iter().rev() {
        for (count, chance_of_hits) in (0..).zip(&hits) {
            let (total, outcome) = judge(args, count, ones);
            cases.push((total, outcome, chance_of_ones * chance_of_hits));
        }
        // With one 1 fewer, one more die has a chance to hit.
        hits = sum_of(&hits, &from_one_die);
        if args.has(&EDGE) {
            while hits.pop_if(|last| *last < NEGLIGIBLE).is_some() {}
        }
    }
    cases
}

/// The chance of each number of hits from one die that does not show a 1.
fn hits_of_one_die(args: &Args) -> Vec<f64> {
    if !args.has(&EDGE) {
        return vec![0.6, 0.4];
    }
    // A 5 is one hit. A 6 is one hit and a further die, which may be a 6 again.
    let mut chances = vec![0.6, 0.2];
    let mut all_sixes = 0.2;
    while all_sixes > NEGLIGIBLE {
        let sixes = chances.len() - 1;
        chances[sixes] += all_sixes * 4.0 / 6.0;
        chances.push(all_sixes / 6.0);
        all_sixes /= 6.0;
    }
    chances
}

/// The chance of each sum of two counts, given the chance of each value of either.
fn sum_of(one: &[f64], other: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; one.len() + other.len() - 1];
    for (count, chance) in one.iter().enumerate() {
        for (sum, other_chance) in sums[count..].iter_mut().zip(other) {
            *sum += chance * other_chance;
        }
    }
    sums
}
