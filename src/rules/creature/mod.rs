//! All of a creature that play changes: its vitals, defenses, conditions and what it has spent.

mod conditions;
mod diff;
mod released;
mod turn;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::conditions::{
    CONCENTRATING, Condition, Conditions, DEATH, DISEASED, DRAINED, EXHAUSTION, EXTRA_TARGET,
    IN_LAIR, IN_ZONE, SECOND_TARGET, SUMMONED, SUMMONER, VANISHED, kind_of,
};
pub use self::diff::Diff;
pub use self::turn::{REACTION, split_turn_key, turn_key, zone_key};
use super::character::Counter;
use super::model::ROUNDS_IN_A_MINUTE;
use crate::health::{Defenses, Vitals};
use crate::ids::RequestId;

const EXILES: [&str; 2] = ["banished", "imprisoned"];

/// The uses spent of each counter, by its key.
pub type Spent = BTreeMap<String, u32>;
/// Concentration saves that have not been rolled: the change that called for each, and its DC.
pub type SavesDue = Vec<(RequestId, u8)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    pub vitals: Vitals,
    #[serde(default, skip_serializing_if = "Defenses::is_empty")]
    pub defenses: Defenses,
    #[serde(default, skip_serializing_if = "Conditions::is_empty")]
    pub conditions: Conditions,
    #[serde(default, skip_serializing_if = "Spent::is_empty")]
    pub spent: Spent,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub saves_due: SavesDue,
}

impl Creature {
    /// By the name of a spell or an action.
    pub fn concentrates_on(&self, name: &str) -> bool {
        self.concentration().is_some_and(|held| held.origin.as_deref() == Some(name))
    }

    pub fn is_down(&self) -> bool {
        self.vitals.attributes().is_dead()
    }

    pub fn has_vanished(&self) -> bool {
        self.conditions.has(VANISHED)
    }

    /// A spell has sent it away for longer than a fight, and no concentration can bring it back.
    pub fn is_exiled(&self) -> bool {
        self.conditions.0.iter().any(|(key, it)| {
            it.origin.is_some()
                && it.held_by.is_none()
                && it.rounds.is_none_or(|left| left > ROUNDS_IN_A_MINUTE)
                && EXILES.contains(&kind_of(key))
        })
    }

    pub fn concentration(&self) -> Option<&Condition> {
        self.conditions.0.get(CONCENTRATING)
    }

    pub fn is_concentrating(&self) -> bool {
        self.concentration().is_some()
    }

    /// Whether this is the very concentration that a condition hangs on.
    pub fn holds(&self, held: &Condition) -> bool {
        self.concentration().is_some_and(|it| held.since.is_none() || held.since == it.since)
    }

    pub fn spent(&self, counter: &str) -> u32 {
        self.spent.get(counter).copied().unwrap_or_default()
    }

    pub fn left(&self, counter: &Counter) -> u32 {
        counter.max.saturating_sub(self.spent(&counter.key))
    }

    pub fn set_spent(&mut self, counter: &str, uses: u32) {
        self.forget_turns_before(counter);
        match uses {
            0 => self.spent.remove(counter),
            _ => self.spent.insert(counter.to_owned(), uses),
        };
    }
}
