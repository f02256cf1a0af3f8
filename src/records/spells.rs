//! A server's and a campaign's own spells. They belong to their GMs, and name no member once they
//! are confirmed.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Collected, Collection, Key, Kind, Lifetime, People};
use crate::i18n::fold;
use crate::ids::{RequestId, Scope, UserId};
use crate::rules::book::Page;
use crate::rules::homebrew::OwnSpell;
use crate::rules::sheet::is_default;

pub const MAX_OWN_SPELLS: usize = 100;

/// One spell with its text, which is needed only to show its card and to export it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpellRecord {
    folded_name: String,
    pub spell: Option<OwnSpell>,
    #[serde(default, skip_serializing_if = "is_default")]
    is_for_server_gms: bool,
}

/// The rules of all of a collection's spells, so that a casting finds its own in one document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpellList {
    pub pages: Vec<Page>,
}

/// Spells that have been read, and wait for their Confirm button. A member has one batch at most.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PendingSpells {
    pub owner: UserId,
    /// The request that brought them.
    pub request: RequestId,
    pub spells: Vec<OwnSpell>,
}

pub fn spell_list(collection: Collection) -> Key<SpellList> {
    Key::new(match collection {
        Collection::Server(scope) => format!("{scope}/spell-list"),
        Collection::Channel(scope, channel) => format!("{scope}/channel-spell-list/{channel}"),
    })
}

pub fn pending_spells(scope: Scope, user: UserId) -> Key<PendingSpells> {
    Key::new(format!("{scope}/spell-import/{user}"))
}

impl SpellRecord {
    pub fn new(spell: OwnSpell, is_for_server_gms: bool) -> Self {
        Self { folded_name: fold(spell.page.name()), spell: Some(spell), is_for_server_gms }
    }
}

impl Collected for SpellRecord {
    const FOLDER: &'static str = "spells";
    const MOST: usize = MAX_OWN_SPELLS;

    fn folded_name(&self) -> &str {
        &self.folded_name
    }

    fn is_for_server_gms(&self) -> bool {
        self.is_for_server_gms
    }
}

impl Kind for SpellRecord {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        let Self { folded_name: _, spell: _, is_for_server_gms: _ } = self;
        People::new()
    }

    fn export(&self, _: UserId) -> Value {
        Value::Null
    }

    fn erase(&mut self, _: UserId) {}
}

impl Kind for SpellList {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        let Self { pages: _ } = self;
        People::new()
    }

    fn export(&self, _: UserId) -> Value {
        Value::Null
    }

    fn erase(&mut self, _: UserId) {}
}

impl Kind for PendingSpells {
    const LIFETIME: Lifetime = Lifetime::OneHour;

    fn people(&self) -> People {
        let Self { owner, request: _, spells: _ } = self;
        [*owner].into()
    }

    fn export(&self, _: UserId) -> Value {
        let Self { owner: _, request: _, spells } = self;
        json!({ "kind": "spells that you have not confirmed", "spells": spells })
    }

    fn erase(&mut self, _: UserId) {
        *self = Self::default();
    }
}
