//! A server's and a campaign's own monsters. They belong to their GMs, and name no member.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Collected, Kind, Lifetime, People};
use crate::i18n::fold;
use crate::ids::UserId;
use crate::rules::sheet::Sheet;

pub const MAX_OWN_MONSTERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnMonster {
    /// Stored so that the database can search for it.
    folded_name: String,
    pub sheet: Box<Sheet>,
    /// Whether only the server's GMs can use it, and not those of single channels. A monster from
    /// an older format lacks this field, so every GM can use it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_for_server_gms: bool,
}

impl OwnMonster {
    pub fn new(sheet: Sheet) -> Self {
        Self { folded_name: fold(&sheet.name), sheet: Box::new(sheet), is_for_server_gms: false }
    }
}

impl Collected for OwnMonster {
    const FOLDER: &'static str = "bestiary";
    const MOST: usize = MAX_OWN_MONSTERS;

    fn folded_name(&self) -> &str {
        &self.folded_name
    }

    fn is_for_server_gms(&self) -> bool {
        self.is_for_server_gms
    }
}

impl Kind for OwnMonster {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        let Self { folded_name: _, sheet: _, is_for_server_gms: _ } = self;
        People::new()
    }

    fn export(&self, _: UserId) -> Value {
        Value::Null
    }

    fn erase(&mut self, _: UserId) {}
}
