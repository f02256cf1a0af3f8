//! The XP of a fight that has ended, until its GM has awarded it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, Kind, Lifetime, People};
use crate::ids::{ChannelId, CreatureId, RequestId, Scope, UserId};
use crate::rules::tally::Foe;

/// How many are kept of the fights that one member has ended in one server.
const MAX_SPOILS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spoils {
    pub channel: Option<ChannelId>,
    /// Whoever started the fight, and whoever ended it.
    pub gm: Option<UserId>,
    pub ended_by: UserId,
    /// Only the defeated ones give XP, and the GM can change which those are.
    pub foes: Vec<Foe>,
    pub characters: Vec<Sharer>,
    /// The awards that have not been undone, each with the XP that it shared out.
    pub awards: Vec<(RequestId, u64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sharer {
    pub id: CreatureId,
    pub has_share: bool,
}

pub fn spoils(scope: Scope, fight: RequestId) -> Key<Spoils> {
    Key::new(format!("{scope}/spoils/{fight}"))
}

impl Spoils {
    pub fn xp(&self) -> u64 {
        self.foes.iter().filter(|it| it.is_defeated).map(Foe::total_xp).sum()
    }

    pub fn awarded(&self) -> u64 {
        self.awards.iter().map(|(_, xp)| xp).sum()
    }

    /// A fight that was brought back and ended again owes only what has been added.
    pub fn due(&self) -> u64 {
        self.xp().saturating_sub(self.awarded())
    }

    pub fn sharers(&self) -> Vec<CreatureId> {
        self.characters.iter().filter(|it| it.has_share).map(|it| it.id).collect()
    }

    /// What each gets of what is due, rounded down.
    pub fn share(&self) -> u64 {
        self.due().checked_div(self.sharers().len() as u64).unwrap_or_default()
    }
}

impl Kind for Spoils {
    const LIFETIME: Lifetime = Lifetime::OneHour;

    fn lifetime(&self) -> Lifetime {
        Lifetime::Month { owner: self.ended_by, most: MAX_SPOILS }
    }

    fn people(&self) -> People {
        let Self { gm, ended_by, characters, channel: _, foes: _, awards: _ } = self;
        let players = characters.iter().filter_map(|it| it.id.player());
        players.chain(*gm).chain([*ended_by]).filter(|it| *it != UserId::default()).collect()
    }

    fn export(&self, user: UserId) -> Value {
        let Self { gm, ended_by, characters, channel: _, foes: _, awards: _ } = self;
        json!({
            "kind": "a fight whose XP can be awarded",
            "you_ran_it": *gm == Some(user) || *ended_by == user,
            "you_took_part": characters.iter().any(|it| it.id.player() == Some(user)),
        })
    }

    fn erase(&mut self, user: UserId) {
        let Self { gm, ended_by, characters, channel: _, foes: _, awards: _ } = self;
        gm.take_if(|gm| *gm == user);
        if *ended_by == user {
            *ended_by = UserId::default();
        }
        characters.retain(|it| it.id.player() != Some(user));
    }
}
