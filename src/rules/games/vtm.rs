//! Vampire: The Masquerade, 5th edition: a pool of d10, some of which are Hunger dice.

use super::params::{Args, POOL, Param, ParamKind, TARGET};
use super::pool::{Dice, Mark, States, list, marked, replaced};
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

const SUCCEEDS_ON: i64 = 6;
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
        self.successes += i64::from(face >= SUCCEEDS_ON) + 2 * i64::from(makes_pair);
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
        let difficulty = match args.get(&TARGET) {
            Some(difficulty) => difficulty,
            None if self.successes == 0 => 1,
            None => return None,
        };
        Some(if self.successes >= difficulty { self.if_won() } else { self.if_lost() })
    }

    fn if_won(self) -> Outcome {
        if !self.has_pair {
            SUCCESS
        } else if self.has_hunger_ten {
            MESSY
        } else {
            CRITICAL_WIN
        }
    }

    fn if_lost(self) -> Outcome {
        if self.has_hunger_one {
            BESTIAL
        } else if self.successes == 0 {
            TOTAL_FAILURE
        } else {
            FAILURE
        }
    }
}

/// The numbers of ordinary dice and of Hunger dice.
fn pools(args: &Args) -> (i64, i64) {
    let hunger = args.number(&HUNGER).min(args.number(&POOL));
    (args.number(&POOL) - hunger, hunger)
}

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let (ordinary, hunger) = pools(args);
    let ordinary = dice.pool(ordinary, 10);
    let hunger = dice.pool(hunger, 10);
    let can_push = !args.is_pushed && ordinary.iter().any(|&face| face < SUCCEEDS_ON);
    let mut rerolls = if args.is_pushed { MAX_REROLLS } else { 0 };
    let mut tally = Tally::default();
    let mut shown = Vec::new();
    for mut face in ordinary {
        let mut old = None;
        if face < SUCCEEDS_ON && rerolls > 0 {
            rerolls -= 1;
            old = Some(face);
            face = dice.one(10);
        }
        tally = tally.with(face);
        shown.push(replaced(old, marked(face, mark(face))));
    }
    let mut dice = if shown.is_empty() { Text::default() } else { list(shown) };
    if !hunger.is_empty() {
        tally = hunger.iter().copied().fold(tally, Tally::with_hunger);
        let shown = |&face| marked(face, if face == 1 { Mark::Harm } else { mark(face) });
        dice.push_after(" ", msg!("game-hunger", dice = list(hunger.iter().map(shown))));
    }
    let push = if can_push { Some("button-willpower") } else { None };
    Reading {
        total: tally.successes,
        outcome: tally.judge(args),
        dice,
        note: note(args, tally),
        push,
    }
}

fn mark(face: i64) -> Mark {
    if face >= SUCCEEDS_ON { Mark::Success } else { Mark::Nothing }
}

/// A roll with no difficulty says what its 10s and its 1s would mean.
fn note(args: &Args, tally: Tally) -> Text {
    let mut note = Text::default();
    if args.is_pushed {
        note.push(msg!("game-willpower"));
    }
    if tally.judge(args).is_some() {
        return note;
    }
    if tally.has_pair {
        note.push_after(" · ", msg!("game-if-enough", outcome = tally.if_won().name()));
    }
    if tally.has_hunger_one {
        note.push_after(" · ", msg!("game-if-short", outcome = BESTIAL.name()));
    }
    note
}

fn odds(args: &Args) -> Vec<Case> {
    let (ordinary, hunger) = pools(args);
    let states = States::new(Tally::default()).throw(ordinary, 10, Tally::with);
    let states = states.throw(hunger, 10, Tally::with_hunger).0.into_iter();
    states.map(|(tally, chance)| (tally.successes, tally.judge(args), chance)).collect()
}
