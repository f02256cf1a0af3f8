//! Who types, and where.

use serde_json::{Value, json};

const SEND_MESSAGES_AND_USE_COMMANDS: u64 = 1 << 11 | 1 << 31;
const MANAGE_SERVER: u64 = 1 << 5;

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub nick: Option<String>,
    /// `None` in a direct message.
    pub guild: Option<u64>,
    pub channel: u64,
    /// The channel that holds the thread in which they type.
    pub parent: Option<u64>,
    pub roles: Vec<String>,
    pub permissions: u64,
    pub locale: &'static str,
}

impl Member {
    /// A player in server 0. `alice` is shown as `Alice`, and mentioned by typing `@alice`.
    pub fn new(name: &str) -> Self {
        let permissions = SEND_MESSAGES_AND_USE_COMMANDS;
        let name = name.to_owned();
        let locale = "en-US";
        Self {
            name,
            nick: None,
            guild: None,
            channel: 0,
            parent: None,
            roles: Vec::new(),
            permissions,
            locale,
        }
        .in_server(0)
    }

    pub fn manager(self) -> Self {
        Self { permissions: self.permissions | MANAGE_SERVER, ..self }
    }

    pub fn nicknamed(self, nick: &str) -> Self {
        Self { nick: Some(nick.to_owned()), ..self }
    }

    pub fn speaking(self, locale: &'static str) -> Self {
        Self { locale, ..self }
    }

    /// In the first channel of a server, which belongs to shard `number` modulo their count.
    pub fn in_server(self, number: u64) -> Self {
        let guild = (1 << 60) + (number << 22);
        Self { guild: Some(guild), channel: guild + 1, ..self }
    }

    /// In another channel of the same server.
    pub fn in_channel(&self, channel: u64) -> Self {
        Self { channel, parent: None, ..self.clone() }
    }

    pub fn in_thread(&self) -> Self {
        Self { channel: self.channel + 500, parent: Some(self.channel), ..self.clone() }
    }

    pub fn in_direct_message(self) -> Self {
        Self { guild: None, channel: self.id() + 1, ..self }
    }

    /// Depends on the name alone.
    pub fn id(&self) -> u64 {
        let hash = self.name.bytes().fold(0_u64, |h, b| h.wrapping_mul(257).wrapping_add(b.into()));
        (1 << 59) + hash % (1 << 59)
    }

    pub(super) fn user(&self) -> Value {
        let mut letters = self.name.chars();
        let initial = letters.next().into_iter().flat_map(char::to_uppercase);
        let shown: String = initial.chain(letters).collect();
        json!({
            "id": self.id().to_string(), "username": self.name, "global_name": shown,
            "discriminator": "0", "avatar": null,
        })
    }

    /// As it stands in `resolved`, without its user.
    pub(super) fn membership(&self) -> Value {
        json!({
            "nick": self.nick, "roles": self.roles, "flags": 0, "joined_at": "2025-01-01T00:00:00+00:00",
            "permissions": self.permissions.to_string(),
        })
    }
}
