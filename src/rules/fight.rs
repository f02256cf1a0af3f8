//! A fight: who acts in which order, and whose turn it is.

use std::cmp::Reverse;
use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::creature::Diff;
use super::edition::Edition;
use super::model::Edge;
use super::resolver::Deed;
use super::sheet::is_default;
use super::tally::Account;
use crate::ids::{CreatureId, RequestId, UserId, grouped};

pub const MAX_COMBATANTS: usize = 60;
/// How far Back goes.
const MAX_PAST_TURNS: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combatant {
    /// Counts arrivals, and is never used again in this fight.
    pub number: u32,
    pub creature: CreatureId,
    /// Of a monster or a marker.
    pub name: String,
    pub initiative: i64,
    pub bonus: i64,
    /// The player who runs this monster.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<UserId>,
    /// The number of the first of those with whom it shares a turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_hidden: bool,
    /// A turn with no creature, such as a lair's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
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
    /// Oldest first.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    past: VecDeque<PassedTurn>,
    /// Neighbours in the order who are on one side take their turns in any order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_any_order: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    shared: SharedTurn,
    /// Of those who have left it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub departed: Account,
}

/// Turns that have begun at once, and end one by one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct SharedTurn {
    places: Vec<u32>,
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
    /// False for the one with which the turns began.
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

    /// The same for all who share a turn.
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

    /// Everyone whose id or name it holds. Without `..`, so that a new field is not overlooked.
    pub fn members(&self) -> impl Iterator<Item = UserId> {
        let Self {
            gm,
            order,
            past,
            departed,
            id: _,
            edition: _,
            arrivals: _,
            round: _,
            turn: _,
            step: _,
            is_any_order: _,
            shared: _,
        } = self;
        let players = order.iter().filter_map(|combatant| {
            let Combatant {
                creature,
                owner,
                number: _,
                name: _,
                initiative: _,
                bonus: _,
                group: _,
                is_hidden: _,
                is_marker: _,
                actions: _,
            } = combatant;
            creature.player().or(*owner)
        });
        let ticks = past.iter().flat_map(|turn| &turn.ticks);
        let passed = past.iter().flat_map(PassedTurn::creatures).filter_map(CreatureId::player);
        players
            .chain(*gm)
            .chain(passed)
            .chain(departed.people())
            .chain(ticks.flat_map(|(id, diff)| diff.people().chain(id.player())))
    }

    /// Takes out a member, their characters and their summons.
    pub fn erase(&mut self, user: UserId) {
        self.gm.take_if(|gm| *gm == user);
        let theirs = self.run_by(user);
        self.remove_for_good(|id| id.player() == Some(user) || theirs.contains(&id));
        let ticks = self.past.iter_mut().flat_map(|turn| &mut turn.ticks);
        ticks.for_each(|(_, diff)| diff.erase(user));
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

    /// Its group moves with it.
    pub fn set_initiative(&mut self, creature: CreatureId, initiative: i64) {
        let place = self.find(creature).map(Combatant::place);
        let moved = self.order.iter_mut().filter(|each| Some(each.place()) == place);
        moved.for_each(|each| each.initiative = initiative);
        self.sort();
    }

    pub fn set_hidden(&mut self, creature: CreatureId, is_hidden: bool) {
        let found = self.order.iter_mut().filter(|each| each.creature == creature);
        found.for_each(|each| each.is_hidden = is_hidden);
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

    /// Oldest first.
    pub fn passed(&self) -> impl DoubleEndedIterator<Item = &PassedTurn> {
        self.past.iter()
    }

    /// Those whose turn it is, without a marker. `None` until the turns begin.
    pub fn acting_creatures(&self) -> Option<Vec<CreatureId>> {
        let acting = self.acting().filter(|it| !it.is_marker).map(|it| it.creature);
        (self.round > 0).then(|| acting.collect())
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

    /// If it was the turn of one of them, it passes to the next of those who stay and can act.
    pub fn remove(&mut self, leaving: &[CreatureId], can_act: impl Fn(&Combatant) -> bool) {
        let stays = |each: &Combatant| !leaving.contains(&each.creature);
        if self.current().is_some_and(|current| !stays(current)) {
            let in_group = self.acting().find(|each| stays(each)).map(|each| each.number);
            let next = self.upcoming().find(|(each, _)| stays(each) && can_act(each));
            let next = next.map(|(each, round)| (each.number, round));
            self.turn = in_group.or(next.map(|(number, _)| number));
            if in_group.is_none() {
                self.round = next.map_or(self.round, |(_, round)| round);
                self.step += 1;
                self.past.clear();
                self.shared = SharedTurn::default();
            }
        }
        self.order.retain(stays);
    }

    fn sort(&mut self) {
        self.order.sort_by_key(|each| {
            (Reverse(each.initiative), Reverse(each.bonus), each.place(), each.number)
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const A: CreatureId = CreatureId::Player(UserId(1));
    const B: CreatureId = CreatureId::Player(UserId(2));
    const C: CreatureId = CreatureId::Player(UserId(3));
    const D: CreatureId = CreatureId::Player(UserId(4));

    fn advance(fight: &mut Fight, can_act: impl Fn(CreatureId) -> bool) {
        let (next, round) = fight.upcoming().find(|(each, _)| can_act(each.creature)).unwrap();
        fight.pass_turn(RequestId(1), next.number, round);
    }

    #[test]
    fn a_group_has_one_turn_which_outlasts_its_first() {
        let mut fight = after_turns(1);
        fight.join(Combatant { group: Some(3), ..Combatant::new(D, 10, 0) });
        advance(&mut fight, |_| true);
        assert_eq!(fight.acting().map(|each| each.creature).collect::<Vec<_>>(), [B, D]);
        fight.remove(&[B], |_| true);
        assert_eq!((turn(&fight), fight.step()), ((1, Some(D)), 2));
        advance(&mut fight, |_| true);
        assert_eq!(turn(&fight), (1, Some(C)));
    }

    fn after_turns(turns: usize) -> Fight {
        let mut fight = Fight::new(RequestId(1), UserId(9));
        for (creature, initiative) in [(C, 5), (A, 20), (B, 10)] {
            fight.join(Combatant::new(creature, initiative, 0));
        }
        (0..turns).for_each(|_| advance(&mut fight, |_| true));
        fight
    }

    fn turn(fight: &Fight) -> (u32, Option<CreatureId>) {
        (fight.round(), fight.current().map(|current| current.creature))
    }

    #[test]
    fn ties_go_to_the_bonus_then_to_the_first_to_join() {
        let mut fight = Fight::new(RequestId(1), UserId(9));
        for (creature, bonus) in [(D, 1), (B, 1), (C, 3), (A, 1)] {
            fight.join(Combatant::new(creature, 12, bonus));
        }
        let order: Vec<_> = fight.order().iter().map(|each| each.creature).collect();
        assert_eq!(order, [C, D, B, A]);
    }

    #[test]
    fn removing_another_keeps_the_turn() {
        let mut fight = after_turns(2);
        fight.remove(&[A], |_| true);
        assert_eq!(turn(&fight), (1, Some(B)));
    }

    #[test]
    fn removing_the_last_on_their_turn_starts_the_next_round() {
        let mut fight = after_turns(3);
        fight.remove(&[C], |_| true);
        assert_eq!(turn(&fight), (2, Some(A)));
    }

    #[test]
    fn joining_mid_round_costs_no_turn() {
        let mut fight = after_turns(2);
        fight.join(Combatant::new(D, 15, 0));
        for expected in [(1, B), (1, C), (2, A), (2, D), (2, B)] {
            assert_eq!(turn(&fight), (expected.0, Some(expected.1)));
            advance(&mut fight, |_| true);
        }
    }

    #[test]
    fn those_who_cannot_act_are_skipped() {
        let mut fight = after_turns(1);
        advance(&mut fight, |creature| creature != B);
        assert_eq!(turn(&fight), (1, Some(C)));
        advance(&mut fight, |creature| creature == C);
        assert_eq!(turn(&fight), (2, Some(C)));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn the_turn_is_never_lost_and_no_one_acts_twice_in_a_round(
            actions in prop::collection::vec((0..4u8, 1..8u64, 0..4i64), 0..60),
        ) {
            let mut fight = after_turns(1);
            let mut acted = vec![(1, 2)];
            for (action, who, initiative) in actions {
                let creature = CreatureId::Player(UserId(who));
                let before = fight.clone();
                match action {
                    0 if fight.find(creature).is_none() => fight.join(Combatant::new(creature, initiative, 0)),
                    1 if fight.order().len() > 1 => fight.remove(&[creature], |_| true),
                    _ => advance(&mut fight, |_| true),
                }
                let current = fight.current().expect("someone has the turn");
                if fight.step() == before.step() {
                    prop_assert_eq!(turn(&fight), turn(&before));
                } else {
                    prop_assert!(!acted.contains(&(fight.round(), current.number)));
                    prop_assert!(fight.round() - before.round() <= 1);
                    acted.push((fight.round(), current.number));
                }
            }
        }
    }
}
