//! An encounter that a GM has saved. It belongs to the campaign, and names no member.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Collected, Kind, Lifetime, People};
use crate::i18n::fold;
use crate::ids::UserId;

pub const MAX_ENCOUNTERS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedEncounter {
    folded_name: String,
    pub name: String,
    /// The list of its monsters, in the spelling that `/encounter save` reads.
    pub monsters: String,
    pub is_for_server_gms: bool,
}

impl SavedEncounter {
    pub fn new(name: &str, monsters: &str, is_for_server_gms: bool) -> Self {
        let monsters = monsters.to_owned();
        Self { folded_name: fold(name), name: name.to_owned(), monsters, is_for_server_gms }
    }
}

impl Collected for SavedEncounter {
    const FOLDER: &'static str = "encounters";
    const MOST: usize = MAX_ENCOUNTERS;

    fn folded_name(&self) -> &str {
        &self.folded_name
    }

    fn is_for_server_gms(&self) -> bool {
        self.is_for_server_gms
    }
}

impl Kind for SavedEncounter {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        let Self { folded_name: _, name: _, monsters: _, is_for_server_gms: _ } = self;
        People::new()
    }

    fn export(&self, _: UserId) -> Value {
        Value::Null
    }

    fn erase(&mut self, _: UserId) {}
}
