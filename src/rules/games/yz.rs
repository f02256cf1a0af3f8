//! Year Zero, as in Mutant and Forbidden Lands: 6s among base, skill and gear dice.

use super::params::{Args, POOL, Param, ParamKind, TARGET};
use super::pool::{Dice, Mark, States, list, marked, replaced};
use super::{Case, FAILURE, Game, Odds, SUCCESS, pass_or_fail};
use crate::dice::{Outcome, Reading};
use crate::i18n::{Message, Text, msg};

pub const GAME: Game = Game {
    title: "game-yz",
    example: "yz 3 skill 2 gear 1 vs 1",
    usage: "game-yz-usage",
    names: &["yz"],
    spellings: &[
        ("yze#+#+#", "$1 skill $2 gear $3"),
        ("yze#+#", "$1 skill $2"),
        ("yze#", "$1"),
        ("myz#+#+#", "$1 skill $2 gear $3"),
        ("myz#-#+#", "$1 skill -$2 gear $3"),
        ("myz#+#", "$1 skill $2"),
        ("myz#-#", "$1 skill -$2"),
        ("myz#", "$1"),
        ("#yz", "$1"),
    ],
    lookalikes: &[],
    params: &[POOL.from(1), SKILL, GEAR, TARGET],
    outcomes: &[SUCCESS, FAILURE],
    roll,
    odds: Odds::Computed(odds),
};

/// The 6s of negative skill dice take successes away.
const SKILL: Param =
    Param::new("skill", ParamKind::Named, &["words-game-skill"]).of_dice().from(-POOL.most);
const GEAR: Param = Param::new("gear", ParamKind::Named, &["words-game-gear"]).of_dice();

struct Pool {
    size: Param,
    /// Its 1s do harm once the roll is pushed, and are not rolled again.
    has_banes: bool,
    /// The key of its name.
    name: &'static str,
}

const POOLS: [Pool; 3] = [
    Pool { size: POOL, has_banes: true, name: "game-base" },
    Pool { size: SKILL, has_banes: false, name: "game-skill" },
    Pool { size: GEAR, has_banes: true, name: "game-gear" },
];

fn judge(args: &Args, total: i64) -> Option<Outcome> {
    args.get(&TARGET).map(|needed| pass_or_fail(total >= needed))
}

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    // All the pools are thrown before any die is pushed, so that a push keeps the first faces.
    let thrown = POOLS.map(|pool| dice.pool(args.number(&pool.size).abs(), 6));
    let mut reading = Reading::default();
    if args.is_pushed {
        reading.note.push(msg!("game-pushed"));
    }
    for (pool, faces) in POOLS.iter().zip(thrown) {
        if !faces.is_empty() {
            pool.add_to(&mut reading, faces, args, dice);
        }
    }
    Reading { outcome: judge(args, reading.total), ..reading }
}

impl Pool {
    fn is_bane(&self, face: i64) -> bool {
        self.has_banes && face == 1
    }

    /// Pushes its dice if the roll is pushed, and then counts and shows them.
    fn add_to(&self, reading: &mut Reading, faces: Vec<i64>, args: &Args, dice: &mut Dice) {
        let sign = args.number(&self.size).signum();
        let mut shown = Vec::new();
        let mut banes = 0_u32;
        for mut face in faces {
            let mut old = None;
            let can_be_pushed = face != 6 && !self.is_bane(face);
            if can_be_pushed && args.is_pushed {
                old = Some(face);
                face = dice.one(6);
            } else if can_be_pushed {
                reading.push = Some("button-push");
            }
            let mut mark = Mark::Nothing;
            if face == 6 {
                reading.total += sign;
                mark = if sign > 0 { Mark::Success } else { Mark::Harm };
            } else if self.is_bane(face) {
                banes += 1;
                mark = Mark::Harm;
            }
            shown.push(replaced(old, marked(face, mark)));
        }
        let name = Message::new(self.name);
        reading.dice.push_after(" ", Text::from(name.clone()).then(" ").then(list(shown)));
        if args.is_pushed && banes > 0 {
            reading.note.push_after(" · ", msg!("game-banes", banes = banes, pool = name));
        }
    }
}

fn odds(args: &Args) -> Vec<Case> {
    let mut states = States::new(0);
    for pool in &POOLS {
        let size = args.number(&pool.size);
        let step = |total, face| if face == 6 { total + size.signum() } else { total };
        states = states.throw(size.abs(), 6, step);
    }
    states.0.into_iter().map(|(total, chance)| (total, judge(args, total), chance)).collect()
}
