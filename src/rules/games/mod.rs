//! Other games' rolls: `coc 60 bonus`, `vtm 6 hunger 2 vs 3`.
//!
//! A game is a [`Game`] in a file of its own, and a line in [`GAMES`]. [`parse`] lends them to the
//! dice language as presets.

mod blades;
mod coc;
mod cpr;
mod daggerheart;
mod fate;
mod params;
mod pbta;
mod pf2;
mod pool;
mod read;
mod sr;
mod sw;
#[cfg(test)]
mod tests;
mod vtm;
mod wfrp;
mod yz;

use std::fmt;
use std::sync::Arc;

use params::{Args, Param};
use pool::Dice;
pub use read::offers;

use crate::dice::{
    self, Cases, DiceSource, EveryRoll, Formula, Outcome, ParseOptions, Preset, Reading,
};
use crate::i18n::{Locale, Message, fold};

pub const GAMES: &[&Game] = &[
    &blades::GAME,
    &coc::GAME,
    &cpr::GAME,
    &daggerheart::GAME,
    &fate::GAME,
    &pf2::GAME,
    &pbta::GAME,
    &sw::GAME,
    &sr::GAME,
    &vtm::GAME,
    &wfrp::GAME,
    &yz::GAME,
];

/// Exact odds take time that grows with the square of a pool.
const MAX_DICE_FOR_ODDS: i64 = 100;

const SUCCESS: Outcome = Outcome::pass("success", "outcome-success");
const FAILURE: Outcome = Outcome::fail("failure", "outcome-failure");
const CRITICAL: Outcome = Outcome::pass("critical", "outcome-critical");
const CRITICAL_FAILURE: Outcome = Outcome::fail("critical_failure", "outcome-critical-failure");

/// A total, its outcome, and the chance of the two.
type Case = (i64, Option<Outcome>, f64);

#[derive(Debug)]
pub struct Game {
    /// The key of its title.
    pub title: &'static str,
    pub example: &'static str,
    /// The key of a message that says what it takes.
    usage: &'static str,
    /// What a roll opens with. The first is the one that is printed.
    names: &'static [&'static str],
    /// Other bots' spellings, with a `#` for each number, and ours, with `$1` for the first.
    spellings: &'static [(&'static str, &'static str)],
    /// Other bots' spellings that are valid formulas here. They roll as typed, and offer this game.
    lookalikes: &'static [(&'static str, &'static str)],
    params: &'static [Param],
    /// From the best to the worst.
    outcomes: &'static [Outcome],
    roll: fn(&Args, &mut Dice) -> Reading,
    odds: Odds,
}

impl Game {
    /// Whether `typed` starts one of its names or its example, or is part of its title.
    pub fn is_named_by(&self, typed: &str) -> bool {
        let typed = fold(typed);
        let title = |locale| fold(&Message::new(self.title).plain(locale));
        if typed.chars().count() < 2 {
            return false;
        }
        if self.names.iter().chain([&self.example]).any(|name| name.starts_with(&typed)) {
            return true;
        }
        // This counts bytes, so two Korean syllables are enough and two Latin letters are not.
        typed.len() >= 3 && Locale::all().any(|locale| title(locale).contains(&typed))
    }
}

/// How a game's odds are found.
#[derive(Debug)]
enum Odds {
    /// It has so few dice that all their rolls can be gone through.
    EveryRoll,
    Computed(fn(&Args) -> Vec<Case>),
    /// As `Computed`, for dice that may explode. The second function tells whether the total then has
    /// no highest value.
    Exploding(fn(&Args) -> Vec<Case>, fn(&Args) -> bool),
}

/// Reads a formula in which any part may be a game's roll. A saved roll of the same name wins.
pub fn parse(text: &str, options: &ParseOptions) -> Result<Formula, dice::Error> {
    Formula::parse_with_presets(text, options, read::preset)
}

#[derive(Clone, Debug)]
struct Roll {
    game: &'static Game,
    args: Args,
}

impl Preset for Roll {
    fn roll(&self, dice: &mut dyn DiceSource) -> Reading {
        (self.game.roll)(&self.args, &mut Dice(dice))
    }

    fn odds(&self) -> Option<Cases> {
        if self.args.dice(self.game.params) > MAX_DICE_FOR_ODDS {
            return None;
        }
        let (all, is_endless) = match self.game.odds {
            Odds::EveryRoll => (self.every_roll(), false),
            Odds::Computed(cases) => (cases(&self.args), false),
            Odds::Exploding(cases, is_endless) => (cases(&self.args), is_endless(&self.args)),
        };
        Some(Cases { all, order: self.game.outcomes, is_endless })
    }

    fn usage(&self) -> &'static str {
        self.game.usage
    }

    fn pushed(&self) -> Arc<dyn Preset> {
        let mut pushed = self.clone();
        pushed.args.is_pushed = true;
        Arc::new(pushed)
    }
}

impl Roll {
    fn every_roll(&self) -> Vec<Case> {
        let mut dice = EveryRoll::default();
        let mut cases = Vec::new();
        loop {
            let Reading { total, outcome, .. } = self.roll(&mut dice);
            cases.push((total, outcome, dice.chance()));
            if !dice.advance() {
                return cases;
            }
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.game.names[0])?;
        self.game.params.iter().try_for_each(|param| param.print(&self.args, f))
    }
}

fn pass_or_fail(passed: bool) -> Outcome {
    if passed { SUCCESS } else { FAILURE }
}
