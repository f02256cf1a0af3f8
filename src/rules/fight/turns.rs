//! Whose turn it is, passing the turn, and taking that back.

use serde::{Deserialize, Serialize};

use super::{Combatant, Fight};
use crate::ids::{CreatureId, RequestId, UserId, grouped};
use crate::rules::creature::Diff;
use crate::rules::model::Edge;
use crate::rules::resolver::Deed;
use crate::rules::sheet::is_default;

/// The Back button can take back this many turns.
const MAX_PAST_TURNS: usize = 20;

/// Turns that have begun at once, and end one by one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SharedTurn {
    /// Each is a [`Combatant::place`].
    places: Vec<u32>,
    /// The places that have ended their turn already.
    ended: Vec<u32>,
}

/// What passing a turn did, so that it can be taken back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PassedTurn {
    pub change: RequestId,
    round: u32,
    turn: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    shared: SharedTurn,
    /// It ended one of several turns that had begun at once, and began none.
    #[serde(skip_serializing_if = "is_default")]
    pub is_partial: bool,
    /// In microseconds since 1970. Format 2 did not keep that.
    #[serde(skip_serializing_if = "is_default")]
    pub at: i64,
    /// Whose turn ended, who was passed over, and whose began. Their histories have what that did.
    #[serde(with = "grouped", skip_serializing_if = "Vec::is_empty")]
    pub ended: Vec<CreatureId>,
    #[serde(with = "grouped", skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<CreatureId>,
    #[serde(with = "grouped", skip_serializing_if = "Vec::is_empty")]
    pub begun: Vec<CreatureId>,
    /// What counted down or recharged, which format 2 kept here and not in histories.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ticks: Vec<(CreatureId, Diff)>,
    /// Who regenerated, and how much.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub regenerated: Vec<(CreatureId, f64)>,
    /// The d6 that was rolled for each spent action.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recharges: Vec<(CreatureId, String, u8)>,
}

impl PassedTurn {
    /// False for the pass that began the fight's first turn.
    pub fn ends_a_turn(&self) -> bool {
        self.round > 0
    }

    pub fn deeds(&self) -> Vec<Deed> {
        let ended = self.ended.iter().map(|&id| Deed::Turn(id, Edge::End));
        let skipped = self.skipped.iter().map(|&id| Deed::SkippedTurn(id));
        let begun = self.begun.iter().map(|&id| Deed::Turn(id, Edge::Start));
        ended.chain(skipped).chain(begun).collect()
    }

    pub fn creatures(&self) -> impl Iterator<Item = CreatureId> {
        let regenerated = self.regenerated.iter().map(|(id, _)| id);
        self.ended.iter().chain(&self.skipped).chain(&self.begun).chain(regenerated).copied()
    }
}

impl Fight {
    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn step(&self) -> u64 {
        self.step
    }

    pub fn current(&self) -> Option<&Combatant> {
        self.order.iter().find(|combatant| Some(combatant.number) == self.turn)
    }

    /// All whose turn has begun and not ended.
    pub fn acting(&self) -> impl Iterator<Item = &Combatant> {
        let current = self.current().map(Combatant::place);
        let SharedTurn { places, ended } = &self.shared;
        self.order.iter().filter(move |each| {
            let place = each.place();
            Some(place) == current || places.contains(&place) && !ended.contains(&place)
        })
    }

    /// Of those who are acting, the first group that a member plays, or else the first of all.
    pub fn acting_for(&self, user: UserId) -> impl Iterator<Item = &Combatant> {
        let own = self.acting().find(|each| each.player() == Some(user));
        let place = own.or(self.current()).map(Combatant::place);
        self.order.iter().filter(move |each| Some(each.place()) == place)
    }

    /// The creatures whose turn it is, which leaves out markers. It is `None` until the turns begin.
    pub fn acting_creatures(&self) -> Option<Vec<CreatureId>> {
        if self.round == 0 {
            return None;
        }
        Some(self.acting().filter(|it| !it.is_marker).map(|it| it.creature).collect())
    }

    /// Everyone in the order of the turns to come, each with the round of that turn.
    pub fn upcoming(&self) -> impl Iterator<Item = (&Combatant, u32)> {
        let place = self.current().map(Combatant::place);
        let has_begun = |each: &Combatant| {
            Some(each.place()) == place || self.shared.places.contains(&each.place())
        };
        let last = self.order.iter().rposition(has_begun);
        let (earlier, later) = self.order.split_at(last.map_or(self.order.len(), |last| last + 1));
        let later = later.iter().map(|each| (each, self.round));
        later.chain(earlier.iter().map(|each| (each, self.round + 1)))
    }

    /// The change that began the present turn.
    pub fn turn_began(&self) -> Option<RequestId> {
        self.past.iter().rfind(|it| !it.is_partial).map(|it| it.change)
    }

    /// Whether the present turn was going on at that step.
    pub fn is_same_turn(&self, step: u64) -> bool {
        (self.step - self.shared.ended.len() as u64..=self.step).contains(&step)
    }

    /// Whether a turn of a creature's has begun and ended since a change in some round.
    pub fn has_had_turn(&self, creature: CreatureId, since: RequestId, round: u32) -> bool {
        let later = self.past.iter().filter(|it| it.change > since);
        let mut from_its_start = later.skip_while(|it| !it.begun.contains(&creature)).skip(1);
        self.round > round + 1 || from_its_start.any(|it| it.ended.contains(&creature))
    }

    /// Gives a combatant the turn.
    pub fn pass_turn(&mut self, change: RequestId, to: u32, round: u32) {
        if self.past.len() >= MAX_PAST_TURNS {
            self.past.pop_front();
        }
        let passed = PassedTurn {
            change,
            round: self.round,
            turn: self.turn,
            shared: std::mem::take(&mut self.shared),
            ..PassedTurn::default()
        };
        self.turn = Some(to);
        self.round = round;
        self.step += 1;
        self.past.push_back(passed);
    }

    /// Lets these places have the turn that has just been given.
    pub fn share_turn(&mut self, places: Vec<u32>) {
        if places.len() > 1 {
            self.shared.places = places;
        }
    }

    /// Ends the turn of one of the places that share it. `to` is a combatant who still has it.
    pub fn pass_part(&mut self, change: RequestId, ended: u32, to: u32) {
        let mut shared = self.shared.clone();
        shared.ended.push(ended);
        self.pass_turn(change, to, self.round);
        self.shared = shared;
    }

    /// Adds to the turn that was just passed what it did to creatures.
    pub fn note_passed(&mut self, effects: PassedTurn) {
        if let Some(PassedTurn { change, round, turn, shared, .. }) = self.past.pop_back() {
            self.past.push_back(PassedTurn { change, round, turn, shared, ..effects });
        }
    }

    /// The turns that Back can take back, the oldest first.
    pub fn passed(&self) -> impl DoubleEndedIterator<Item = &PassedTurn> {
        self.past.iter()
    }

    pub fn last_passed(&self) -> Option<&PassedTurn> {
        self.past.back()
    }

    /// Goes back to the last turn of someone who is still here, and returns the turns that this
    /// takes back, the latest first. None are taken back if no such turn is kept.
    pub fn take_back_turns(&mut self) -> Vec<PassedTurn> {
        let is_here = |number| self.order.iter().any(|each| each.number == number);
        let Some(at) = self.past.iter().rposition(|passed| passed.turn.is_none_or(is_here)) else {
            return Vec::new();
        };
        self.turn = self.past[at].turn;
        self.round = self.past[at].round;
        self.shared = self.past[at].shared.clone();
        self.step -= (self.past.len() - at) as u64;
        self.past.drain(at..).rev().collect()
    }

    /// Finds someone to have the turn of a combatant who is leaving. If that begins a new turn, Back
    /// can no longer go past it.
    pub(super) fn hand_turn_on(
        &mut self,
        stays: impl Fn(&Combatant) -> bool,
        can_act: impl Fn(&Combatant) -> bool,
    ) {
        let still_acting = self.acting().find(|each| stays(each)).map(|each| each.number);
        if still_acting.is_some() {
            self.turn = still_acting;
            return;
        }
        let next = self.upcoming().find(|(each, _)| stays(each) && can_act(each));
        match next.map(|(each, round)| (each.number, round)) {
            Some((number, round)) => {
                self.turn = Some(number);
                self.round = round;
            }
            None => self.turn = None,
        }
        self.step += 1;
        self.past.clear();
        self.shared = SharedTurn::default();
    }
}
