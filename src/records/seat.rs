//! A member's place in a channel's party.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, Kind, Lifetime, NotLoaded, People, Transaction};
use crate::ids::{ChannelId, Place, Scope, UserId};

const MAX_PARTY: usize = 25;

/// Each seat is a document of its own, so that members who change their hit points at the same
/// moment never wait for each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub user: UserId,
    /// Only stored format 1 wrote this. The member of such a seat plays their first character there.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub channel: ChannelId,
    /// When they were last active there.
    pub at: i64,
}

pub fn seat(place: Place, user: UserId) -> Key<Option<Seat>> {
    Key::new(format!("{}/{user}", party_group(place)))
}

/// The most recent members of a channel's party, newest first.
pub fn party(transaction: &mut Transaction, place: Place) -> Result<Vec<Seat>, NotLoaded> {
    let seats = transaction.group::<Option<Seat>>(&party_group(place), MAX_PARTY)?;
    Ok(seats.into_iter().filter_map(|(_, seat)| seat).collect())
}

/// A server's seats from stored format 1. They are the only record of the names of members who have
/// not used the bot since.
pub fn named_seats(store: &mut Transaction, scope: Scope) -> Result<Vec<Seat>, NotLoaded> {
    const MAX_SEARCHED: usize = 500;
    let seats =
        store.search::<Option<Seat>>(&format!("{scope}/seat/"), r#""name":"#, MAX_SEARCHED)?;
    Ok(seats.into_iter().filter_map(|(_, seat)| seat).collect())
}

fn party_group(place: Place) -> String {
    format!("{}/seat/{}", place.scope, place.channel)
}

impl Kind for Option<Seat> {
    const LIFETIME: Lifetime = Lifetime::Permanent;
    const IS_GROUPED: bool = true;

    fn people(&self) -> People {
        self.iter().map(|Seat { user, name: _, channel: _, at: _ }| *user).collect()
    }

    fn export(&self, _: UserId) -> Value {
        json!({ "kind": "party", "seat": self })
    }

    fn erase(&mut self, _: UserId) {
        *self = None;
    }
}
