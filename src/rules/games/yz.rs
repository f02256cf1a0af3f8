//! Year Zero, as in Mutant and Forbidden Lands: 6s among base, skill and gear dice.

use super::params::{Args, POOL, Param, ParamKind, TARGET};
use super::pool::{Dice, States, list, marked, replaced};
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

/// Each pool, whether its 1s are banes, and the key of its name.
const POOLS: [(Param, bool, &str); 3] =
    [(POOL, true, "game-base"), (SKILL, false, "game-skill"), (GEAR, true, "game-gear")];

fn judge(args: &Args, total: i64) -> Option<Outcome> {
    args.get(&TARGET).map(|needed| pass_or_fail(total >= needed))
}

fn roll(args: &Args, dice: &mut Dice) -> Reading {
    let thrown = POOLS.map(|(pool, ..)| dice.pool(args.number(&pool).abs(), 6));
    let mut reading = Reading::default();
    reading.note.push(args.is_pushed.then(|| msg!("game-pushed")));
    for ((pool, has_banes, name), faces) in POOLS.into_iter().zip(thrown) {
        let sign = args.number(&pool).signum();
        let mut shown = Vec::new();
        let mut banes = 0_u32;
        for first in faces {
            let is_free = first != 6 && !(has_banes && first == 1);
            let old = (is_free && args.is_pushed).then_some(first);
            let face = if old.is_some() { dice.one(6) } else { first };
            let is_bane = has_banes && face == 1;
            reading.total += sign * i64::from(face == 6);
            reading.push = reading.push.or((is_free && !args.is_pushed).then_some("button-push"));
            banes += u32::from(is_bane);
            shown.push(replaced(old, marked(face, face == 6 && sign > 0, face == 6 || is_bane)));
        }
        if !shown.is_empty() {
            reading
                .dice
                .push_after(" ", Text::from(Message::new(name)).then(" ").then(list(shown)));
        }
        if args.is_pushed && banes > 0 {
            let banes = msg!("game-banes", banes = banes, pool = Message::new(name));
            reading.note.push_after(" · ", banes);
        }
    }
    Reading { outcome: judge(args, reading.total), ..reading }
}

fn odds(args: &Args) -> Vec<Case> {
    let states = POOLS.iter().fold(States::new(0), |states, (pool, ..)| {
        let count = args.number(pool);
        states.throw(count.abs(), 6, |total, face| total + count.signum() * (face / 6))
    });
    states.0.into_iter().map(|(total, chance)| (total, judge(args, total), chance)).collect()
}
