//! When a member asked to be forgotten, so that every process drops what it has yet to write.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Key, Kind, Lifetime, People, hashed};
use crate::ids::UserId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Erasure {
    pub at: i64,
}

/// The id is hashed, so that it is stored nowhere once its member is forgotten.
pub fn erasure(user: UserId) -> Key<Erasure> {
    Key::new(format!("all/erasure/{}", hashed(&user.to_string())))
}

impl Kind for Erasure {
    const LIFETIME: Lifetime = Lifetime::OneHour;

    fn people(&self) -> People {
        let Self { at: _ } = self;
        People::new()
    }

    fn export(&self, _: UserId) -> Value {
        Value::Null
    }

    fn erase(&mut self, _: UserId) {}
}
