//! Shadowrun, 5th edition: hits on 5 and 6, and glitches on too many 1s.

use super::params::{Args, POOL, Param, ParamKind, TARGET};
use super::pool::{Dice, NEGLIGIBLE, States, count, list, marked};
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
    let outcome = match (ones * 2 > args.number(&POOL), hits) {
        (false, _) => NO_GLITCH,
        (true, 0) => CRITICAL_GLITCH,
        (true, _) => GLITCH,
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
    let mut dice = list(first.iter().map(|&face| marked(face, face >= 5, face == 1)));
    if !extra.is_empty() {
        dice.push_after(" + ", list(extra.iter().map(|&face| marked(face, face >= 5, false))));
    }
    let mut note = Text::from(args.get(&TARGET).map(|needed| pass_or_fail(total >= needed).name()));
    note.push_after(" · ", (total < hits).then(|| msg!("game-limited", hits = hits.to_string())));
    Reading { total, outcome, dice, note, push: None }
}

fn odds(args: &Args) -> Vec<Case> {
    let pool = args.number(&POOL);
    // The chance of each number of hits from one die that does not show a 1.
    let mut one = vec![0.6, 0.4];
    if args.has(&EDGE) {
        one[1] = 0.2;
        let mut six = 0.2;
        while six > NEGLIGIBLE {
            let hits = one.len() - 1;
            one[hits] += six * 4.0 / 6.0;
            one.push(six / 6.0);
            six /= 6.0;
        }
    }
    let ones = States::new(0).throw(pool, 6, |ones, face| ones + i64::from(face == 1));
    let mut hits = vec![1.0];
    let mut cases = Vec::new();
    // With one 1 fewer, one more die has a chance to hit.
    for (ones, chance) in ones.0.into_iter().rev() {
        cases.extend(hits.iter().zip(0..).map(|(share, hits)| {
            let (total, outcome) = judge(args, hits, ones);
            (total, outcome, chance * share)
        }));
        let mut more = vec![0.0; hits.len() + one.len() - 1];
        for (at, share) in hits.iter().enumerate() {
            more[at..].iter_mut().zip(&one).for_each(|(sum, added)| *sum += share * added);
        }
        while args.has(&EDGE) && more.pop_if(|last| *last < NEGLIGIBLE).is_some() {}
        hits = more;
    }
    cases
}
