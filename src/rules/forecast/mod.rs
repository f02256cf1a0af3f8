//! Plays one fight many times, to tell how it may go. It has no rules of its own: all that happens
//! is a deed for the resolver, and this only picks the deeds and the answers.
//!
//! Each module imports only from those above it.

mod lineup;
mod price;
mod tactics;

mod moves;
mod trial;

mod answers;

mod kit;

mod lasting;

mod plan;

mod bout;

mod choice;
mod reacting;

mod turn;

mod tally;

use self::bout::Bout;
pub use self::bout::MAX_ROUNDS;
pub use self::lineup::{Entrant, Lineup, Underway};
use self::plan::Plan;
pub use self::tactics::Tactic;
pub use self::tally::{Forecast, Range, Tally};
use crate::dice::RandomDice;

/// What a forecast cannot do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    Party,
    Foes,
}

/// A lineup whose options have been weighed, and the fights that it has played so far.
pub struct Forecaster {
    plan: Plan,
    dice: RandomDice,
    forecast: Forecast,
}

impl Forecaster {
    pub fn new(lineup: &Lineup, seed: u64) -> Result<Self, Lack> {
        lineup.check()?;
        let plan = Plan::new(lineup);
        Ok(Self { forecast: Forecast::new(&plan), plan, dice: RandomDice::from_seed(seed) })
    }

    /// So many more fights, with each of the tactics in turn.
    pub fn play(&mut self, fights: u32) {
        let mut bout = Bout::new(&self.plan, &mut self.dice);
        for _ in 0..fights {
            let turn = self.forecast.fights() as usize % Tactic::ALL.len();
            let tally = &mut self.forecast.tallies[turn];
            let ending = bout.play(tally.tactic);
            tally.count(ending, &bout);
        }
    }

    pub fn forecast(&self) -> &Forecast {
        &self.forecast
    }
}
