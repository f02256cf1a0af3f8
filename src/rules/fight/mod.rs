//! A fight: who acts in which order, and whose turn it is.

mod members;
#[cfg(test)]
mod tests;
mod turns;

use std::cmp::Reverse;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub use self::turns::PassedTurn;
use self::turns::SharedTurn;
use super::action::Action;
use super::edition::Edition;
use super::sheet::is_default;
use super::tally::Account;
use crate::ids::{CreatureId, RequestId, UserId};

pub const MAX_COMBATANTS: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combatant {
    /// Counts arrivals, and is never used again in this fight.
    pub number: u32,
    pub creature: CreatureId,
    /// Only a monster or a marker has its name here.
    pub name: String,
    pub initiative: i64,
    pub bonus: i64,
    /// The player who runs this monster.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<UserId>,
    /// The number of the first of those with whom it shares a turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_hidden: bool,
    /// A turn with no creature, such as a lair's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_marker: bool,
    /// What a marker can do on its turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub id: RequestId,
    /// Whoever started it, unless they have asked to be forgotten.
    pub gm: Option<UserId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edition: Edition,
    order: Vec<Combatant>,
    arrivals: u32,
    /// 0 until the first turn.
    round: u32,
    /// The `number` of the combatant whose turn it is, which no arrival or departure can shift.
    turn: Option<u32>,
    /// Counts changes of turn, so that a button can say which turn it was shown for.
    step: u64,
    /// The last turns that were passed, the oldest first.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    past: VecDeque<PassedTurn>,
    /// Neighbours in the order who are on one side take their turns in any order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_any_order: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    shared: SharedTurn,
    /// The tallies of those who have left the fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub departed: Account,
}

impl Combatant {
    /// A monster that is neither a summon, nor hidden, nor a marker.
    pub fn is_foe(&self) -> bool {
        self.creature.is_monster() && self.owner.is_none() && !self.is_hidden && !self.is_marker
    }

    pub fn new(creature: CreatureId, initiative: i64, bonus: i64) -> Self {
        Self {
            number: 0,
            creature,
            name: String::new(),
            initiative,
            bonus,
            owner: None,
            group: None,
            is_hidden: false,
            is_marker: false,
            actions: Vec::new(),
        }
    }

    /// Names its place in the order. All the members of a group have the same one.
    pub fn place(&self) -> u32 {
        self.group.unwrap_or(self.number)
    }

    /// The player who runs it, unless that is the GM.
    pub fn player(&self) -> Option<UserId> {
        self.creature.player().or(self.owner)
    }
}

impl Fight {
    pub fn new(id: RequestId, gm: UserId) -> Self {
        Self {
            id,
            gm: Some(gm),
            edition: Edition::default(),
            order: Vec::new(),
            arrivals: 0,
            round: 0,
            turn: None,
            step: 0,
            past: VecDeque::new(),
            is_any_order: false,
            shared: SharedTurn::default(),
            departed: Account::default(),
        }
    }

    /// Takes out creatures that no longer exist. Back keeps working for the others.
    pub fn remove_for_good(&mut self, is_gone: impl Fn(CreatureId) -> bool) {
        let mut past = std::mem::take(&mut self.past);
        for turn in &mut past {
            turn.ticks.retain(|(id, _)| !is_gone(*id));
            for list in [&mut turn.ended, &mut turn.skipped, &mut turn.begun] {
                list.retain(|id| !is_gone(*id));
            }
        }
        let leaving: Vec<_> = self.creatures().filter(|id| is_gone(*id)).collect();
        self.remove(&leaving, |_| true);
        self.past = past;
        self.departed.forget(is_gone);
    }

    /// A player's characters and summons.
    pub fn run_by(&self, user: UserId) -> Vec<CreatureId> {
        let theirs = self.order.iter().filter(|each| each.player() == Some(user));
        theirs.map(|each| each.creature).collect()
    }

    pub fn order(&self) -> &[Combatant] {
        &self.order
    }

    pub fn creatures(&self) -> impl Iterator<Item = CreatureId> {
        self.order.iter().filter(|each| !each.is_marker).map(|each| each.creature)
    }

    pub fn find(&self, creature: CreatureId) -> Option<&Combatant> {
        self.order.iter().find(|combatant| combatant.creature == creature)
    }

    pub fn has_room_for(&self, count: usize) -> bool {
        self.order.len() + count <= MAX_COMBATANTS
    }

    pub fn next_number(&self) -> u32 {
        self.arrivals + 1
    }

    /// Adds a creature, or gives one that is there already a new place.
    pub fn join(&mut self, mut combatant: Combatant) {
        combatant.number =
            self.find(combatant.creature).map_or(self.next_number(), |known| known.number);
        self.arrivals = self.arrivals.max(combatant.number);
        self.order.retain(|other| other.creature != combatant.creature);
        self.order.push(combatant);
        self.sort();
    }

    /// Moves a creature in the order, and its group with it.
    pub fn set_initiative(&mut self, creature: CreatureId, initiative: i64) {
        let place = self.find(creature).map(Combatant::place);
        for each in self.order.iter_mut().filter(|each| Some(each.place()) == place) {
            each.initiative = initiative;
        }
        self.sort();
    }

    pub fn set_hidden(&mut self, creature: CreatureId, is_hidden: bool) {
        if let Some(found) = self.order.iter_mut().find(|each| each.creature == creature) {
            found.is_hidden = is_hidden;
        }
    }

    /// Takes creatures out of the order. If it was the turn of one of them, it passes to the next of
    /// those who stay and can act.
    pub fn remove(&mut self, leaving: &[CreatureId], can_act: impl Fn(&Combatant) -> bool) {
        let stays = |each: &Combatant| !leaving.contains(&each.creature);
        if self.current().is_some_and(|current| !stays(current)) {
            self.hand_turn_on(stays, can_act);
        }
        self.order.retain(stays);
    }

    fn sort(&mut self) {
        self.order.sort_by_key(|each| {
            (Reverse(each.initiative), Reverse(each.bonus), each.place(), each.number)
        });
    }
}
