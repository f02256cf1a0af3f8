//! Daggerheart: a Hope d12 and a Fear d12.

use std::cmp::Ordering;

use super::params::{ADVANTAGE, Args, DISADVANTAGE, MODIFIER, TARGET};
use super::pool::{Dice, die, plus, plus_die};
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
    let (with_hope, with_fear) = match args.get(&TARGET) {
        None => (HOPE, FEAR),
        Some(difficulty) if total >= difficulty => (PASS_HOPE, PASS_FEAR),
        Some(_) => (FAIL_HOPE, FAIL_FEAR),
    };
    let outcome = match hope.cmp(&fear) {
        Ordering::Equal => CRITICAL,
        Ordering::Greater => with_hope,
        Ordering::Less => with_fear,
    };
    let duality = msg!("game-duality", hope = die(hope), fear = die(fear));
    let dice = Text::from(duality).then(plus_die(extra)).then(plus(modifier));
    Reading { total, outcome: Some(outcome), dice, ..Reading::default() }
}
