//! Vampire: The Masquerade, 5th edition: a pool of d10, some of which are Hunger dice.

use super::params::{Args, POOL, Param, ParamKind, TARGET};
use super::pool::{Dice, States, list, marked, replaced};
use super::{Case, FAILURE, Game, Odds, SUCCESS};
use crate::dice::{Outcome, Reading};
use crate::i18n::{Text, msg};

pub const GAME: Game = Game {
    title: "game-vtm",
    example: "vtm 6 hunger 2 vs 3",
    usage: "game-vtm-usage",
    names: &["vtm", "v5"],
    spellings: &[
        ("#vmi#h#", "$2 hunger $3 vs $1"),
        ("#vmi#", "$2 vs $1"),
        ("vmi#h#", "$1 hunger $2"),
        ("#vmf#+#", "$2+$3 hunger $3 vs $1"),
        ("vmf#+#", "$1+$2 hunger $2"),
    ],
    lookalikes: &[("#d10vtm5p#h#", "$2 hunger $3")],
    params: &[POOL.from(1), HUNGER, TARGET],
    outcomes: &[CRITICAL_WIN, MESSY, SUCCESS, FAILURE, TOTAL_FAILURE, BESTIAL],
    roll,
    odds: Odds::Computed(odds),
};

const HUNGER: Param = Param::new("hunger", ParamKind::Named, &["words-game-hunger"]).up_to(5);

const CRITICAL_WIN: Outcome = Outcome::pass("critical", "outcome-critical-win");
const MESSY: Outcome = Outcome::pass("messy_critical", "outcome-messy-critical");
const TOTAL_FAILURE: Outcome = Outcome::fail("total_failure", "outcome-total-failure");
const BESTIAL: Outcome = Outcome::fail("bestial_failure", "outcome-bestial-failure");

/// The dice that a point of Willpower rolls again.
const MAX_REROLLS: usize = 3;

/// What the dice so far come to.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    successes: i64,
    has_lone_ten: bool,
    has_pair: bool,
    has_hunger_ten: bool,
    has_hunger_one: bool,
}

impl Tally {
    fn with(mut self, face: i64) -> Self {
        let makes_pair = face == 10 && self.has_lone_ten;
        self.successes += i64::from(face >= 6) + 2 * i64::from(makes_pair);
        self.has_lone_ten ^= face == 10;
        self.has_pair |= makes_pair;
        self
    }

    fn with_hunger(mut self, face: i64) -> Self {
        self.has_hunger_ten |= face == 10;
        self.has_hunger_one |= face == 1;
        self.with(face)
    }

    /// Without a difficulty, only a roll with no successes can be judged.
    fn judge(self, args: &Args) -> Option<Outcome> {
        let difficulty = args.get(&TARGET).or((self.successes == 0).then_some(1))?;
        Some(match self.successes >= difficulty {
            true if self.has_pair && self.has_hunger_ten => MESSY,
            true if self.has_pair => CRITICAL_WIN,
            true => SUCCESS,
            false if self.has_hunger_one => BESTIAL,
            false if self.successes == 0 => TOTAL_FAILURE,
            false => FAILURE,
        })
    }
}

/// The numbers of ordinary dice and of Hunger dice.
fn pools(args: &Args) -> (i64, i64) {
    let hunger = args.number(&HUNGER).min(args.number(&POOL));
    (args.number(&POOL) - hunger, hunger)
}

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let (ordinary, hunger) = pools(args);
    let mut ordinary: Vec<_> =
        dice.pool(ordinary, 10).into_iter().map(|face| (None, face)).collect();
    let hunger = dice.pool(hunger, 10);
    let mut failed = ordinary.iter_mut().filter(|(_, face)| *face < 6).peekable();
    let can_push = failed.peek().is_some() && !args.is_pushed;
    let push = can_push.then_some("button-willpower");
    for die in failed.take(if args.is_pushed { MAX_REROLLS } else { 0 }) {
        *die = (Some(die.1), dice.one(10));
    }
    let tally = ordinary.iter().map(|die| die.1).fold(Tally::default(), Tally::with);
    let tally = hunger.iter().copied().fold(tally, Tally::with_hunger);

    let mut dice = Text::default();
    if !ordinary.is_empty() {
        dice =
            list(ordinary.iter().map(|&(old, face)| replaced(old, marked(face, face >= 6, false))));
    }
    if !hunger.is_empty() {
        let shown = list(hunger.iter().map(|&face| marked(face, face >= 6, face == 1)));
        dice.push_after(" ", msg!("game-hunger", dice = shown));
    }
    let outcome = tally.judge(args);
    let mut note = Text::from(args.is_pushed.then(|| msg!("game-willpower")));
    if outcome.is_none() && tally.has_pair {
        let if_won = if tally.has_hunger_ten { MESSY } else { CRITICAL_WIN };
        note.push_after(" · ", msg!("game-if-enough", outcome = if_won.name()));
    }
    if outcome.is_none() && tally.has_hunger_one {
        note.push_after(" · ", msg!("game-if-short", outcome = BESTIAL.name()));
    }
    Reading { total: tally.successes, outcome, dice, note, push }
}

fn odds(args: &Args) -> Vec<Case> {
    let (ordinary, hunger) = pools(args);
    let states = States::new(Tally::default()).throw(ordinary, 10, Tally::with);
    let states = states.throw(hunger, 10, Tally::with_hunger).0.into_iter();
    states.map(|(tally, chance)| (tally.successes, tally.judge(args), chance)).collect()
}
