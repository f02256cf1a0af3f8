//! Typed identifiers, so that a channel cannot be passed as a user.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(pub u64);

        impl FromStr for $name {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<Self, ParseIntError> {
                text.parse().map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id!(UserId);
id!(ChannelId);
id!(RoleId);
id!(
    /// Names one command or button press, however often it is delivered. Later ones are larger.
    RequestId
);

/// The world that hit points and saved rolls belong to. Nothing crosses from one to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Server(u64),
    Direct(ChannelId),
    Terminal,
}

/// Stored keys contain this text, so it must never change.
impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Server(id) => write!(f, "server:{id}"),
            Self::Direct(channel) => write!(f, "dm:{channel}"),
            Self::Terminal => f.write_str("terminal"),
        }
    }
}

impl Scope {
    /// The one that a stored key starts with.
    pub fn of_key(key: &str) -> Option<Self> {
        let (scope, _) = key.split_once('/')?;
        match scope.split_once(':') {
            Some(("server", id)) => id.parse().ok().map(Self::Server),
            Some(("dm", channel)) => channel.parse().ok().map(Self::Direct),
            _ => (scope == "terminal").then_some(Self::Terminal),
        }
    }
}

/// Where a command was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub scope: Scope,
    pub channel: ChannelId,
    /// The channel that holds it, if it is a thread or a forum post.
    pub parent: Option<ChannelId>,
}

impl Place {
    pub fn new(scope: Scope, channel: ChannelId) -> Self {
        Self { scope, channel, parent: None }
    }

    /// The channel whose settings and characters count here: a thread has none of its own.
    pub fn home(self) -> Self {
        Self::new(self.scope, self.parent.unwrap_or(self.channel))
    }
}

/// A member's character, who is the same throughout a scope, or a monster of one fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CreatureId {
    /// The character in slot 0, which every member has.
    Player(UserId),
    Character {
        owner: UserId,
        slot: u32,
    },
    Monster {
        channel: ChannelId,
        fight: RequestId,
        number: u32,
    },
}

impl CreatureId {
    /// Keeps the place in a list of one who has been forgotten.
    pub const NOBODY: Self = Self::Player(UserId(0));

    pub fn forget(&mut self, user: UserId) {
        if self.player() == Some(user) {
            *self = Self::NOBODY;
        }
    }

    pub fn character(owner: UserId, slot: u32) -> Self {
        if slot == 0 { Self::Player(owner) } else { Self::Character { owner, slot } }
    }

    pub fn player(self) -> Option<UserId> {
        match self {
            Self::Player(owner) | Self::Character { owner, .. } => Some(owner),
            Self::Monster { .. } => None,
        }
    }

    pub fn slot(self) -> u32 {
        if let Self::Character { slot, .. } = self { slot } else { 0 }
    }

    pub fn is_monster(self) -> bool {
        self.player().is_none()
    }
}

/// Stored keys and the ids of controls contain this text, so it must never change.
impl fmt::Display for CreatureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(user) => user.fmt(f),
            Self::Character { owner, slot } => write!(f, "{owner}.{slot}"),
            Self::Monster { channel, fight, number } => write!(f, "{channel}.{fight}.{number}"),
        }
    }
}

/// Stores the monsters of one fight as their numbers, since a fireball may hit sixty.
pub mod grouped {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{ChannelId, CreatureId, RequestId};

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Monsters(ChannelId, RequestId, Vec<u32>),
        One(CreatureId),
    }

    pub fn serialize<S: Serializer>(ids: &[CreatureId], out: S) -> Result<S::Ok, S::Error> {
        let mut stored = Vec::new();
        for &id in ids {
            match (id, stored.last_mut()) {
                (
                    CreatureId::Monster { fight, number, .. },
                    Some(Stored::Monsters(_, same, numbers)),
                ) if fight == *same => numbers.push(number),
                (CreatureId::Monster { channel, fight, number }, _) => {
                    stored.push(Stored::Monsters(channel, fight, vec![number]));
                }
                _ => stored.push(Stored::One(id)),
            }
        }
        stored.serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<CreatureId>, D::Error> {
        let ids = |stored| match stored {
            Stored::One(id) => vec![id],
            Stored::Monsters(channel, fight, numbers) => numbers
                .into_iter()
                .map(|number| CreatureId::Monster { channel, fight, number })
                .collect(),
        };
        Ok(Vec::deserialize(from)?.into_iter().flat_map(ids).collect())
    }
}
