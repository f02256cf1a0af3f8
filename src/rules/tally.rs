//! What the end of a fight tells: who dealt and healed how much, and what became of the foes.

use serde::{Deserialize, Serialize};

use super::sheet::is_default;
use crate::ids::{CreatureId, RequestId, UserId};

/// Beyond this many entries, foes that are alike share an entry.
const MAX_SINGLE_FOES: usize = 15;
/// Beyond this many, foes of different names share an entry too.
const MAX_NAMED_FOES: usize = 100;

/// An amount for each character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Credits(Vec<(CreatureId, f64)>);

/// What happened to one creature in one fight. Each entry of its history holds its own share, so
/// undoing the entry also takes that share out of the totals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// 0 for a monster, which is only ever in one fight.
    #[serde(skip_serializing_if = "is_default")]
    pub fight: RequestId,
    /// Whether a character dropped to 0 HP.
    #[serde(skip_serializing_if = "is_default")]
    pub has_dropped: bool,
    /// The damage dealt to a foe, or the healing given to anyone else.
    #[serde(skip_serializing_if = "is_default")]
    pub credits: Credits,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Foe {
    pub name: String,
    pub count: u32,
    /// What each of them is worth.
    pub xp: u32,
    pub is_defeated: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub is_hidden: bool,
}

/// The totals for some of a fight's combatants. A fight keeps one for those who have left it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Account {
    pub characters: Vec<CreatureId>,
    pub foes: Vec<Foe>,
    pub damage: Credits,
    pub healing: Credits,
}

impl Credits {
    pub fn add(&mut self, character: CreatureId, amount: f64) {
        match self.0.iter_mut().find(|(known, _)| *known == character) {
            Some((_, sum)) => *sum += amount,
            None if amount > 0.0 => self.0.push((character, amount)),
            None => {}
        }
    }

    pub fn add_all(&mut self, more: &Self) {
        more.0.iter().for_each(|&(character, amount)| self.add(character, amount));
    }

    pub fn of(&self, character: CreatureId) -> f64 {
        self.0.iter().find(|(known, _)| *known == character).map_or(0.0, |(_, amount)| *amount)
    }

    /// The sum for all of one member's characters.
    pub fn of_member(&self, user: UserId) -> f64 {
        let own = self.characters().filter(|id| id.player() == Some(user));
        own.fold(0.0, |sum, id| sum + self.of(id))
    }

    pub fn characters(&self) -> impl Iterator<Item = CreatureId> {
        self.0.iter().map(|(character, _)| *character)
    }

    pub fn forget(&mut self, is_gone: impl Fn(CreatureId) -> bool) {
        self.0.retain(|(character, _)| !is_gone(*character));
    }
}

impl Tally {
    pub fn add(&mut self, more: &Self) {
        self.has_dropped |= more.has_dropped;
        self.credits.add_all(&more.credits);
    }

    pub fn people(&self) -> impl Iterator<Item = UserId> {
        self.credits.characters().filter_map(CreatureId::player)
    }

    pub fn erase(&mut self, user: UserId) {
        self.credits.forget(|id| id.player() == Some(user));
    }
}

impl Foe {
    /// Its name without its number.
    pub fn kind(&self) -> &str {
        let numbered = self.name.rsplit_once(' ').filter(|(_, end)| end.parse::<u32>().is_ok());
        numbered.map_or(&self.name, |(kind, _)| kind)
    }

    pub fn total_xp(&self) -> u64 {
        u64::from(self.xp) * u64::from(self.count)
    }

    fn is_like(&self, other: &Self) -> bool {
        self.kind() == other.kind()
            && self.xp == other.xp
            && self.is_defeated == other.is_defeated
            && self.is_hidden == other.is_hidden
    }
}

impl Account {
    pub fn add_character(&mut self, id: CreatureId) {
        if !self.characters.contains(&id) {
            self.characters.push(id);
        }
    }

    /// Keeps it short, however many foes come and go.
    pub fn condense(&mut self) {
        if self.foes.len() <= MAX_SINGLE_FOES {
            return;
        }
        for mut foe in self.foes.split_off(MAX_SINGLE_FOES) {
            if self.foes.len() >= MAX_NAMED_FOES && self.foes.iter().all(|it| !it.is_like(&foe)) {
                "…".clone_into(&mut foe.name);
            }
            match self.foes.iter_mut().find(|it| it.is_like(&foe)) {
                Some(alike) => alike.count += foe.count,
                None => self.foes.push(foe),
            }
        }
    }

    pub fn people(&self) -> impl Iterator<Item = UserId> {
        let Self { characters, damage, healing, foes: _ } = self;
        let credited = damage.characters().chain(healing.characters());
        characters.iter().copied().chain(credited).filter_map(CreatureId::player)
    }

    pub fn forget(&mut self, is_gone: impl Fn(CreatureId) -> bool) {
        self.characters.retain(|id| !is_gone(*id));
        self.damage.forget(&is_gone);
        self.healing.forget(&is_gone);
    }
}
