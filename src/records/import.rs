//! A character file that has been read, and waits for its Confirm button.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, Kind, Lifetime, People};
use crate::ids::{RequestId, Scope, UserId};
use crate::rules::purse::Goods;
use crate::rules::sheet::{Sheet, is_default};

/// A member has one at most, so files that are never confirmed do not pile up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PendingImport {
    pub owner: UserId,
    /// The request that uploaded it.
    pub request: RequestId,
    pub sheet: Box<Sheet>,
    /// Whether the file is our own export, whose rules take the place of all that the sheet has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_export: bool,
    #[serde(default, skip_serializing_if = "Goods::is_empty")]
    pub goods: Goods,
}

pub fn pending_import(scope: Scope, user: UserId) -> Key<PendingImport> {
    Key::new(format!("{scope}/import/{user}"))
}

impl Kind for PendingImport {
    const LIFETIME: Lifetime = Lifetime::OneHour;

    fn people(&self) -> People {
        let Self { owner, request: _, sheet: _, is_export: _, goods: _ } = self;
        [*owner].into()
    }

    fn export(&self, _: UserId) -> Value {
        let Self { owner: _, request: _, sheet, is_export: _, goods } = self;
        json!({ "kind": "sheet that you have not confirmed", "sheet": sheet, "purse": goods })
    }

    fn erase(&mut self, _: UserId) {
        *self = Self::default();
    }
}
