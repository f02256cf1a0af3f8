//! Conditions, and how they run out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub const CONCENTRATING: &str = "concentrating";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    /// As it was typed.
    pub name: String,
    /// How many more of its bearer's turns it lasts.
    pub rounds: Option<u32>,
}

/// Conditions by key: the English name of one that the rules know, else a folded spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions(pub BTreeMap<String, Condition>);

impl Conditions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Counts down at the end of the bearer's turn, and returns those that have ended.
    pub fn end_turn(&mut self) -> Self {
        let has_ended = |_: &String, condition: &mut Condition| {
            condition.rounds = condition.rounds.map(|rounds| rounds.saturating_sub(1));
            condition.rounds == Some(0)
        };
        Self(self.0.extract_if(.., has_ended).collect())
    }

    /// Takes back the step from `before` to `after`, but not the turns that others have run since.
    pub fn revert(&mut self, before: &Self, after: &Self) {
        for key in before.0.keys().chain(after.0.keys()) {
            match before.0.get(key) {
                was if was == after.0.get(key) => None,
                Some(was) => self.0.insert(key.clone(), was.clone()),
                None => self.0.remove(key),
            };
        }
    }
}
