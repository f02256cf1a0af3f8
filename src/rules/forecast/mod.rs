//! Plays one fight many times, to tell how it may go. It has no rules of its own: all that happens
//! is a deed for the resolver, and this only picks the deeds and the answers.
//!
//! It works in three stages. First it lists each creature's options, and has the resolver try each
//! on every kind of creature in the fight, to estimate what it does. That gives a `Plan`. A
//! `Simulation` then plays fights, in which everyone takes the option with the best estimate. A
//! [`Tally`] counts how they end.
//!
//! Values are in HP of the other side, so that damage, healing and conditions can be compared.

mod scenario;
mod tactics;

// Making the plan.
mod answers;
mod conditions;
mod costs;
mod estimate;
mod kinds;
mod left_out;
mod listing;
mod options;
mod plan;
mod sampling;
mod weighing;

// Playing a fight.
mod acting;
mod choosing;
mod reacting;
mod simulation;
mod targeting;
mod turns;

mod tally;

use self::plan::Plan;
pub use self::scenario::{Entrant, Lack, Scenario, Underway};
use self::simulation::Simulation;
pub use self::tactics::Tactic;
pub use self::tally::{Forecast, Range, Tally};
pub use self::turns::MAX_ROUNDS;
use crate::dice::RandomDice;

/// A scenario whose options have been weighed, and the fights that it has played so far.
pub struct Forecaster {
    plan: Plan,
    dice: RandomDice,
    forecast: Forecast,
}

impl Forecaster {
    pub fn new(scenario: &Scenario, seed: u64) -> Result<Self, Lack> {
        scenario.check()?;
        let plan = Plan::new(scenario);
        Ok(Self { forecast: Forecast::new(&plan), plan, dice: RandomDice::from_seed(seed) })
    }

    /// Plays so many more fights, with each of the tactics in turn.
    pub fn play(&mut self, fights: u32) {
        let mut simulation = Simulation::new(&self.plan, &mut self.dice);
        for _ in 0..fights {
            let next = self.forecast.fights() as usize % Tactic::ALL.len();
            let tally = &mut self.forecast.tallies[next];
            let ending = simulation.play(tally.tactic);
            tally.count(ending, &simulation);
        }
    }

    pub fn forecast(&self) -> &Forecast {
        &self.forecast
    }
}
