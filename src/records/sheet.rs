//! A creature's sheet. It is a document of its own, since a hit does not change it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, Kind, Lifetime, People};
use crate::ids::{CreatureId, Scope, UserId};
use crate::rules::profile::Profile;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SheetRecord {
    /// `None` for a monster.
    pub owner: Option<UserId>,
    pub sheet: Profile,
    /// False for a sheet from before sheets had features, until its player has been told of them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub knows_features: bool,
}

pub fn sheet(scope: Scope, id: CreatureId) -> Key<SheetRecord> {
    Key::new(format!("{scope}/stats/{id}"))
}

impl Kind for SheetRecord {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        let Self { owner, sheet: _, knows_features: _ } = self;
        owner.iter().copied().collect()
    }

    fn export(&self, _: UserId) -> Value {
        let Self { owner: _, sheet, knows_features: _ } = self;
        json!({ "kind": "sheet", "sheet": sheet })
    }

    fn erase(&mut self, _: UserId) {
        *self = Self::default();
    }
}
