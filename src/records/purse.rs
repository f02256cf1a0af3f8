//! A party's or a character's purse, with its history, which is also what undo restores from.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, Kind, Lifetime, People, Person};
use crate::ids::{ChannelId, CreatureId, RequestId, Scope, UserId};
use crate::rules::purse::Goods;
use crate::rules::sheet::is_default;

const MAX_HISTORY: usize = 30;

/// Whose purse it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Party(ChannelId),
    Character(CreatureId),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Purse {
    /// `None` for a party's.
    pub owner: Option<UserId>,
    pub goods: Goods,
    /// Whether it has had the coins of a character file, so that a later import adds none.
    #[serde(skip_serializing_if = "is_default")]
    pub is_imported: bool,
    /// Oldest first.
    pub history: VecDeque<PurseEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dealing {
    Add,
    Spend,
    Give,
    Split,
    Potion,
    Import,
}

/// One change to one purse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PurseEntry {
    pub change: RequestId,
    /// `None` once its author has asked to be forgotten.
    pub by: Option<Person>,
    pub dealing: Dealing,
    /// The purse at the other end of a gift, until its owner asks to be forgotten.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other: Option<Holder>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Option<String>,
    /// If something was also `lost`, this is the change for a payment.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gained: Goods,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: Goods,
    #[serde(default, skip_serializing_if = "is_default")]
    pub undone: bool,
}

pub fn purse(scope: Scope, holder: Holder) -> Key<Purse> {
    Key::new(match holder {
        Holder::Party(channel) => format!("{scope}/party-purse/{channel}"),
        Holder::Character(id) => format!("{scope}/purse/{id}"),
    })
}

impl Holder {
    pub fn player(self) -> Option<UserId> {
        match self {
            Self::Party(_) => None,
            Self::Character(id) => id.player(),
        }
    }
}

impl Purse {
    pub fn note(&mut self, entry: PurseEntry) {
        if self.history.len() >= MAX_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(entry);
    }
}

impl PurseEntry {
    fn author(&self) -> Option<UserId> {
        self.by.as_ref().map(|person| person.id)
    }

    fn other_player(&self) -> Option<UserId> {
        self.other?.player()
    }

    fn people(&self) -> impl Iterator<Item = UserId> {
        self.author().into_iter().chain(self.other_player())
    }

    fn export(&self, user: UserId) -> Value {
        let Self { change, dealing, reason, gained, lost, undone, by: _, other: _ } = self;
        let by = if self.author() == Some(user) { "you" } else { "another member" };
        json!({
            "change": change.to_string(), "by": by, "deed": dealing, "reason": reason,
            "gained": gained, "lost": lost, "undone": undone,
        })
    }
}

impl Kind for Purse {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        let Self { owner, history, goods: _, is_imported: _ } = self;
        history.iter().flat_map(PurseEntry::people).chain(*owner).collect()
    }

    fn export(&self, user: UserId) -> Value {
        let Self { owner, goods, is_imported, history } = self;
        let is_own = *owner == Some(user);
        let entries = history.iter().filter(|entry| is_own || entry.people().any(|it| it == user));
        let entries: Value = entries.map(|entry| entry.export(user)).collect();
        if is_own {
            json!({ "kind": "purse", "holds": goods, "imported": is_imported, "history": entries })
        } else {
            json!({ "kind": "your changes to another purse", "changes": entries })
        }
    }

    fn erase(&mut self, user: UserId) {
        let Self { owner, history, goods: _, is_imported: _ } = self;
        for entry in history {
            if entry.other_player() == Some(user) {
                entry.other = None;
            }
            if entry.by.take_if(|author| author.id == user).is_some() {
                entry.reason = None;
            }
        }
        if *owner == Some(user) {
            *self = Self::default();
        }
    }
}
