//! What `/table` sets.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Collection, Key, Kind, Lifetime, People};
use crate::i18n::Locale;
use crate::ids::{ChannelId, Place, RoleId, Scope, UserId};
use crate::rules::edition::Edition;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    #[default]
    #[serde(rename = "basic")]
    Basic,
    #[serde(rename = "5e")]
    FifthEdition,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableSettings {
    #[serde(flatten)]
    pub server: Settings,
    /// The settings that override the server's in a channel and its threads.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub channels: Vec<(ChannelId, Settings)>,
    /// The channels that have spells of their own, and `None` for the server. Elsewhere no casting
    /// has to look for any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    with_spells: Vec<Option<ChannelId>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<Edition>,
    pub gm: Option<UserId>,
    /// Its members are GMs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<RoleId>,
    /// `None` follows the server, and there each member's own.
    pub language: Option<Locale>,
    /// Whether each member gets their own language here, whatever the server's is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_language_auto: bool,
}

impl Settings {
    pub fn names_a_gm(&self) -> bool {
        self.gm.is_some() || self.role.is_some()
    }
}

impl TableSettings {
    pub fn of_channel(&self, place: Place) -> Settings {
        let home = place.home().channel;
        let found = self.channels.iter().find(|(channel, _)| *channel == home);
        found.map(|(_, settings)| *settings).unwrap_or_default()
    }

    pub fn rules(&self, place: Place) -> Rules {
        self.of_channel(place).rules.or(self.server.rules).unwrap_or_default()
    }

    pub fn edition(&self, place: Place) -> Edition {
        self.of_channel(place).edition.or(self.server.edition).unwrap_or_default()
    }

    pub fn language(&self, place: Place) -> Option<Locale> {
        let here = self.of_channel(place);
        if here.is_language_auto { here.language } else { here.language.or(self.server.language) }
    }

    /// The collections that have spells for this table, in the order in which a name is looked up. A channel
    /// with a GM of its own is another campaign than the server's.
    pub fn spell_collections(&self, place: Place) -> Vec<Collection> {
        let home = place.home().channel;
        let mut found = Vec::new();
        if self.with_spells.contains(&Some(home)) {
            found.push(Collection::Channel(place.scope, home));
        }
        if self.with_spells.contains(&None) && !self.of_channel(place).names_a_gm() {
            found.push(Collection::Server(place.scope));
        }
        found
    }

    pub fn set_has_spells(&mut self, collection: Collection, has_any: bool) {
        let channel = match collection {
            Collection::Server(_) => None,
            Collection::Channel(_, channel) => Some(channel),
        };
        if !has_any {
            self.with_spells.retain(|it| *it != channel);
        } else if !self.with_spells.contains(&channel) {
            self.with_spells.push(channel);
        }
    }

    fn all(&self) -> impl Iterator<Item = &Settings> {
        self.channels.iter().map(|(_, settings)| settings).chain([&self.server])
    }
}

pub fn table(scope: Scope) -> Key<TableSettings> {
    Key::new(format!("{scope}/table"))
}

impl Kind for TableSettings {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn people(&self) -> People {
        let mut people = People::new();
        for settings in self.all() {
            let Settings { gm, rules: _, edition: _, role: _, language: _, is_language_auto: _ } =
                settings;
            people.extend(*gm);
        }
        people
    }

    fn export(&self, user: UserId) -> Value {
        let Self { server, channels, with_spells: _ } = self;
        let own = channels.iter().filter(|(_, settings)| settings.gm == Some(user));
        let own: Value = own.map(|(channel, _)| channel.to_string()).collect();
        json!({ "kind": "table", "you_are_gm": server.gm == Some(user), "you_are_gm_of_channels": own })
    }

    fn erase(&mut self, user: UserId) {
        let Self { server, channels, with_spells: _ } = self;
        for settings in channels.iter_mut().map(|(_, settings)| settings).chain([server]) {
            settings.gm.take_if(|gm| *gm == user);
        }
    }
}
