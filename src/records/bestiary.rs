//! A server's and a campaign's own monsters. They belong to their GMs, and name no member.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{Key, Kind, Lifetime, NotLoaded, People, Transaction};
use crate::i18n::fold;
use crate::ids::{ChannelId, Scope, UserId};
use crate::rules::sheet::Sheet;

pub const MAX_OWN_MONSTERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnMonster {
    /// For the database to search.
    folded_name: String,
    pub sheet: Box<Sheet>,
    /// Of one of the server's: the GMs of single channels cannot use it. Those that were stored
    /// before channels had their own lack this, and stay every GM's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_for_server_gms: bool,
}

impl OwnMonster {
    pub fn new(sheet: Sheet) -> Self {
        Self { folded_name: fold(&sheet.name), sheet: Box::new(sheet), is_for_server_gms: false }
    }
}

/// A collection of monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bestiary {
    Server(Scope),
    Channel(Scope, ChannelId),
}

impl Bestiary {
    fn prefix(self) -> String {
        match self {
            Self::Server(scope) => format!("{scope}/bestiary/"),
            Self::Channel(scope, channel) => format!("{scope}/channel-bestiary/{channel}/"),
        }
    }

    /// Hashed, so that any name makes a plain key.
    pub fn key(self, name: &str) -> Key<OwnMonster> {
        Key::new(self.prefix() + &hex::encode(&Sha256::digest(fold(name))[..12]))
    }

    /// Those whose names hold `part`.
    pub fn search(self, store: &mut Transaction, part: &str) -> Result<Vec<OwnMonster>, NotLoaded> {
        let part = fold(part);
        let needle = part.split(['"', '\\']).next().unwrap_or_default();
        let found = store.search::<OwnMonster>(&self.prefix(), needle, MAX_OWN_MONSTERS)?;
        let monsters = found.into_iter().map(|(_, monster)| monster);
        Ok(monsters.filter(|monster| monster.folded_name.contains(&part)).collect())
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
