//! Daggerheart: a Hope d12 and a Fear d12.

use super::params::{ADVANTAGE, Args, DISADVANTAGE, MODIFIER, TARGET};
use super::pool::{Dice, die, plus};
use super::{CRITICAL, Game, Odds};
use crate::dice::{Outcome, Reading};
use crate::i18n::{Text, msg};

pub const GAME: Game = Game {
    title: "game-daggerheart",
    example: "daggerheart +2 vs 13",
    usage: "game-daggerheart-usage",
    names: &["daggerheart", "dheart"],
    spellings: &[],
    lookalikes: &[],
    params: &[MODIFIER, ADVANTAGE, DISADVANTAGE, TARGET],
    outcomes: &[CRITICAL, PASS_HOPE, PASS_FEAR, HOPE, FEAR, FAIL_HOPE, FAIL_FEAR],
    roll,
    odds: Odds::EveryRoll,
};

const PASS_HOPE: Outcome = Outcome::pass("success_with_hope", "outcome-success-with-hope");
const PASS_FEAR: Outcome = Outcome::pass("success_with_fear", "outcome-success-with-fear");
const FAIL_HOPE: Outcome = Outcome::fail("failure_with_hope", "outcome-failure-with-hope");
const FAIL_FEAR: Outcome = Outcome::fail("failure_with_fear", "outcome-failure-with-fear");
const HOPE: Outcome = Outcome::other("hope", "outcome-hope");
const FEAR: Outcome = Outcome::other("fear", "outcome-fear");

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let hope = dice.one(12);
    let fear = dice.one(12);
    let modifier = args.number(&MODIFIER);
    // Advantage adds a d6, and disadvantage takes one away.
    let extra = if args.edge() == 0 { 0 } else { args.edge() * dice.one(6) };
    let total = hope + fear + extra + modifier;
    let outcome = match (args.get(&TARGET).map(|difficulty| total >= difficulty), hope > fear) {
        _ if hope == fear => CRITICAL,
        (None, true) => HOPE,
        (None, false) => FEAR,
        (Some(true), true) => PASS_HOPE,
        (Some(true), false) => PASS_FEAR,
        (Some(false), true) => FAIL_HOPE,
        (Some(false), false) => FAIL_FEAR,
    };
    let sign = if extra < 0 { " - " } else { " + " };
    let dice = Text::from(msg!("game-duality", hope = die(hope), fear = die(fear)))
        .then((extra != 0).then(|| Text::from(sign).then(die(extra.abs()))))
        .then(plus(modifier));
    Reading { total, outcome: Some(outcome), dice, ..Reading::default() }
}
