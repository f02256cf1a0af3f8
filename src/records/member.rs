//! A member of one server: the names that they go by, and their characters.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, Kind, Lifetime, Orders, People};
use crate::i18n::fold;
use crate::ids::{ChannelId, RequestId, Scope, UserId};
use crate::request::{Action, Actor, Request};
use crate::rules::sheet::is_default;

const MAX_CHANNELS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Member {
    pub id: UserId,
    /// As they are shown. Empty for one who has only ever been picked from a menu.
    pub name: String,
    /// Their user name, and then their display name.
    pub other_names: Vec<String>,
    /// Those that they have made or named. Slot 0 exists even when it is not listed.
    pub characters: Vec<Character>,
    pub last_chosen: u32,
    /// No other slot than 0 is used twice, so an old button cannot reach a new character.
    pub last_slot: u32,
    /// The request that last deleted the character in slot 0. That slot is used again, and nothing
    /// that began earlier may reach its new character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_deleted_by: Option<RequestId>,
    /// The standing orders of their characters, by slot.
    #[serde(skip_serializing_if = "is_default")]
    pub orders: BTreeMap<u32, Orders>,
    /// Those for the monsters of the fights that they start.
    #[serde(skip_serializing_if = "is_default")]
    pub monster_orders: Orders,
    /// The slot that they play in each channel, the one where they began first.
    playing: VecDeque<(ChannelId, u32)>,
    /// Every word of every name, folded and after a `|`, for the database to search.
    words: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub slot: u32,
    /// Empty while it goes by its player's.
    pub name: String,
}

pub fn member(scope: Scope, user: UserId) -> Key<Member> {
    Key::new(format!("{}{user}", members(scope)))
}

/// What the keys of a server's members start with.
pub fn members(scope: Scope) -> String {
    format!("{scope}/member/")
}

impl Member {
    /// Whether to note the names of whoever made this request. Seeing or deleting one's data must
    /// not add to it.
    pub fn is_noted_after(request: &Request) -> bool {
        match &request.action {
            Action::Command { path, .. } => !path.starts_with("data "),
            Action::Control { id, .. } => id.split(':').nth(1) != Some("forget"),
            Action::Suggest { .. } => false,
        }
    }

    /// Brings their names up to date.
    pub fn note(&mut self, actor: &Actor) {
        if (self.id, &self.name, &self.other_names) != (actor.id, &actor.name, &actor.other_names) {
            self.id = actor.id;
            self.name.clone_from(&actor.name);
            self.other_names.clone_from(&actor.other_names);
            self.index();
        }
    }

    /// Call it after changing any name.
    pub fn index(&mut self) {
        let characters = self.characters.iter().map(|character| &character.name);
        let names = characters.chain(&self.other_names).chain([&self.name]);
        let words: BTreeSet<_> = names.flat_map(|name| words(name)).collect();
        self.words = words.into_iter().collect();
    }

    /// What the document of anyone whose name starts like this holds.
    pub fn needle(typed: &str) -> String {
        words(typed).into_iter().next().unwrap_or_default()
    }

    pub fn playing(&self, channel: ChannelId) -> Option<u32> {
        self.playing.iter().find(|(known, _)| *known == channel).map(|(_, slot)| *slot)
    }

    pub fn play(&mut self, channel: ChannelId, slot: u32) {
        match self.playing.iter_mut().find(|(known, _)| *known == channel) {
            Some((_, played)) => *played = slot,
            None => self.playing.push_back((channel, slot)),
        }
        if self.playing.len() > MAX_CHANNELS {
            self.playing.pop_front();
        }
    }

    /// Forgets a character, and where it was played.
    pub fn remove(&mut self, slot: u32) {
        self.characters.retain(|character| character.slot != slot);
        self.orders.remove(&slot);
        self.playing.retain(|(_, played)| *played != slot);
        if self.last_chosen == slot {
            self.last_chosen = self.characters.last().map_or(0, |character| character.slot);
        }
        self.index();
    }
}

fn words(name: &str) -> Vec<String> {
    let folded = fold(name);
    let words = folded.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(|word| format!("|{word}")).collect()
}

impl Kind for Member {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        [self.id].into()
    }

    fn export(&self, _: UserId) -> Value {
        let Self {
            name,
            other_names,
            characters,
            last_chosen,
            playing,
            orders,
            monster_orders,
            id: _,
            last_slot: _,
            first_deleted_by: _,
            words: _,
        } = self;
        let playing: Vec<_> =
            playing.iter().map(|(at, slot)| json!([at.to_string(), slot])).collect();
        json!({
            "kind": "names and characters", "name": name, "other_names": other_names,
            "characters": characters, "last_chosen": last_chosen, "playing": playing,
            "standing_orders": orders, "standing_orders_for_monsters": monster_orders,
        })
    }

    fn erase(&mut self, _: UserId) {
        *self = Self::default();
    }
}
