//! A creature with its history, which is also what undo restores from.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::history::{History, add_credits, erase, export, people, upgrade, without_others};
use super::{Key, Kind, Lifetime, People};
use crate::ids::{CreatureId, RequestId, Scope, UserId};
use crate::rules::creature::Creature;
use crate::rules::sheet::is_default;
use crate::rules::tally::Tally;

/// A character may be in a fight in each of two channels.
const MAX_TALLIED_FIGHTS: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CreatureRecord {
    /// `None` for a monster.
    pub owner: Option<UserId>,
    /// A monster's. A member's names are in their `Member`, but format 1 kept one here.
    pub name: String,
    pub creature: Creature,
    /// The one they last gave, which the Join button uses if they have no sheet.
    pub initiative_bonus: i64,
    /// The latest changes, oldest first. The others are in an [`OlderHistory`].
    pub history: History,
    /// Those who may bear a condition that goes by this creature's turns or concentration.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub affects: VecDeque<CreatureId>,
    /// The sums of the entries that its history no longer has, for its last fights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tallies: Vec<Tally>,
}

/// Kept apart, so that most changes rewrite only a short record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OlderHistory {
    pub owner: Option<UserId>,
    pub history: History,
    /// The latest change that was trimmed away. Nothing before it can be replayed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped: RequestId,
}

pub fn creature(scope: Scope, id: CreatureId) -> Key<CreatureRecord> {
    Key::new(match id {
        CreatureId::Monster { channel, fight, number } => {
            format!("{scope}/monster/{channel}/{fight}/{number}")
        }
        character => format!("{scope}/sheet/{character}"),
    })
}

pub fn older_history(scope: Scope, id: CreatureId) -> Key<OlderHistory> {
    Key::new(format!("{scope}/history/{id}"))
}

impl Kind for CreatureRecord {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn upgrade(&mut self) {
        upgrade(&mut self.history);
        if self.owner.is_none() {
            self.creature.upgrade_regeneration();
        }
    }

    fn people(&self) -> People {
        let Self { owner, history, creature, affects, tallies, name: _, initiative_bonus: _ } =
            self;
        let Creature { conditions, vitals: _, defenses: _, spent: _, saves_due: _ } = creature;
        let affected = affects.iter().filter_map(|other| other.player());
        let credited = tallies.iter().flat_map(Tally::people);
        people(history)
            .chain(*owner)
            .chain(conditions.people())
            .chain(affected)
            .chain(credited)
            .collect()
    }

    fn export(&self, user: UserId) -> Value {
        let Self { owner, history, name, creature, initiative_bonus, tallies, affects: _ } = self;
        let mut export = export(history, *owner, user);
        add_credits(&mut export, "your_earlier_damage_or_healing", tallies.iter(), user);
        if *owner == Some(user) {
            export["name"] = json!(name);
            export["creature"] = without_others(json!(creature));
            export["initiative_bonus"] = json!(initiative_bonus);
        }
        export
    }

    fn erase(&mut self, user: UserId) {
        let Self { owner, history, creature, affects, tallies, name: _, initiative_bonus: _ } =
            self;
        erase(history, user);
        creature.conditions.erase(user);
        tallies.iter_mut().for_each(|tally| tally.erase(user));
        affects.retain(|other| other.player() != Some(user));
        if *owner == Some(user) {
            *self = Self::default();
        }
    }
}

impl Kind for OlderHistory {
    const LIFETIME: Lifetime = Lifetime::Permanent;

    fn upgrade(&mut self) {
        upgrade(&mut self.history);
    }

    fn people(&self) -> People {
        let Self { owner, history, dropped: _ } = self;
        people(history).chain(*owner).collect()
    }

    fn export(&self, user: UserId) -> Value {
        let Self { owner, history, dropped: _ } = self;
        export(history, *owner, user)
    }

    fn erase(&mut self, user: UserId) {
        let Self { owner, history, dropped: _ } = self;
        erase(history, user);
        if *owner == Some(user) {
            *self = Self::default();
        }
    }
}

impl CreatureRecord {
    /// For a record with its whole history.
    pub fn tally(&self, fight: RequestId) -> Tally {
        let standing =
            self.history.iter().filter(|it| !it.undone).filter_map(|it| it.tally.as_ref());
        let mut sum = Tally { fight, ..Tally::default() };
        self.tallies
            .iter()
            .chain(standing)
            .filter(|it| it.fight == fight)
            .for_each(|it| sum.add(it));
        sum
    }

    /// Keeps the tally of an entry that its history drops.
    pub fn carry(&mut self, tally: Tally) {
        match self.tallies.iter_mut().find(|it| it.fight == tally.fight) {
            Some(sum) => sum.add(&tally),
            None => self.tallies.push(tally),
        }
        self.tallies.drain(..self.tallies.len().saturating_sub(MAX_TALLIED_FIGHTS));
    }
}

impl OlderHistory {
    /// Keeps the last `most` entries that are listed, and as many quiet ones. Returns the tallies of
    /// the others.
    pub fn trim(&mut self, most: usize) -> Vec<Tally> {
        let mut tallies = Vec::new();
        for is_quiet in [false, true] {
            let count = self.history.iter().filter(|it| it.is_quiet == is_quiet).count();
            let mut spare = count.saturating_sub(most);
            self.history.retain(|entry| {
                let is_dropped = spare > 0 && entry.is_quiet == is_quiet;
                if is_dropped {
                    spare -= 1;
                    self.dropped = self.dropped.max(entry.change);
                    if !entry.undone {
                        tallies.extend(entry.tally.clone());
                    }
                }
                !is_dropped
            });
        }
        tallies
    }
}
