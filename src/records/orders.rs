//! What a member wants done without being asked. It is stored with the [`Member`](super::Member).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Orders {
    pub rolls_saves: bool,
    /// When to use each reaction or feature that can change a roll, by its name.
    pub uses: BTreeMap<String, When>,
    /// How many spell slots the orders must leave unspent.
    pub slots_kept: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    /// Whenever it would change the result.
    Useful,
    /// On a critical hit.
    Critical,
    /// When a failed save would do more than damage.
    AgainstConditions,
}

impl Orders {
    pub fn is_empty(&self) -> bool {
        !self.rolls_saves && self.uses.is_empty()
    }
}
