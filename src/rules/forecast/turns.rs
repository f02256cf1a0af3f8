//! The course of a fight: initiative, the start and the end of each turn, and what follows a defeat.

use std::cmp::Reverse;

use super::acting::Remaining;
use super::options::Usage;
use super::scenario::Underway;
use super::simulation::{Ending, Simulation, is_dead, is_dying};
use super::tactics::{Tactic, chance_in_zone};
use crate::dice::RollType;
use crate::rules::action::Timing;
use crate::rules::model::Edge;
use crate::rules::resolver::{Called, Deed, Edit, Failure};
use crate::rules::sheet::Test;

/// A fight that lasts longer is cut off.
pub const MAX_ROUNDS: u32 = 50;

struct Order {
    creatures: Vec<usize>,
    /// How many at its head are already in the middle of their turns.
    begun: usize,
}

impl Simulation<'_> {
    /// Plays one whole fight. If the resolver gives up on it, it counts as cut off.
    pub fn play(&mut self, tactic: Tactic) -> Ending {
        self.reset(tactic);
        match self.play_rounds() {
            Ok(()) => self.ending.unwrap_or(Ending::CutOff),
            Err(_) => Ending::CutOff,
        }
    }

    fn play_rounds(&mut self) -> Result<(), Failure> {
        let mut order = match &self.plan.underway {
            Some(underway) => self.resume(underway),
            None => self.roll_initiative()?,
        };
        while self.ending.is_none() && self.round < MAX_ROUNDS {
            self.round += 1;
            for (place, &at) in order.creatures.iter().enumerate() {
                if self.is_out_of_the_fight(at) {
                    self.skip_turn(at)?;
                } else if place < order.begun {
                    self.resume_turn(at)?;
                } else {
                    self.take_turn(at)?;
                }
                if self.ending.is_some() {
                    break;
                }
            }
            order.begun = 0;
        }
        if self.ending == Some(Ending::Lost) {
            self.leave_the_dying()?;
        }
        Ok(())
    }

    /// The order of a fight that is underway, starting from the present turn.
    fn resume(&mut self, underway: &Underway) -> Order {
        self.scene.turn = Some(underway.acting.clone());
        self.scene.turn_began = underway.turn_began;
        let place_of = |id| self.scene.place_of(id);
        let mut creatures: Vec<_> = underway.acting.iter().copied().filter_map(place_of).collect();
        let begun = creatures.len();
        let next = underway.next.and_then(place_of).unwrap_or_default();
        let later = (next..self.states.len()).chain(0..next);
        creatures.extend(later.filter(|&at| !underway.acting.contains(&self.id(at))));
        Order { creatures, begun }
    }

    /// As at the table, alike monsters share one roll, and a tie goes to the higher bonus.
    fn roll_initiative(&mut self) -> Result<Order, Failure> {
        let mut by_kind = vec![None; self.plan.kinds.0.len()];
        for at in self.everyone() {
            let id = self.id(at);
            let total = &mut by_kind[self.states[at].kind];
            if total.is_none() {
                let outcome = self.resolve(&Deed::Call(id, Called::plain(Test::Initiative)))?;
                *total = outcome.rolls().next().map(|(_, roll)| roll.total);
            }
            if !id.is_monster() {
                self.perform(&Deed::Edit(id, Edit::JoinFight))?;
            }
        }
        let mut creatures: Vec<_> = self.everyone().collect();
        creatures.sort_by_key(|&at| {
            Reverse((by_kind[self.states[at].kind], self.participant(at).profile.initiative))
        });
        Ok(Order { creatures, begun: 0 })
    }

    /// A dying character is not out, since it still makes death saves.
    fn is_out_of_the_fight(&self, at: usize) -> bool {
        let state = self.states[at];
        let creature = self.participant(at);
        !state.stands && !state.may_rise && (creature.id.is_monster() || is_dead(creature))
    }

    /// The resolver only needs to hear of it if a condition's length is counted in these turns.
    fn skip_turn(&mut self, at: usize) -> Result<(), Failure> {
        let id = self.id(at);
        let is_counted = (self.scene.creatures.iter())
            .flat_map(|it| it.creature.conditions.0.values())
            .any(|condition| condition.counts_turns_of == Some(id));
        if is_counted {
            self.perform(&Deed::SkippedTurn(id))?;
        }
        Ok(())
    }

    fn take_turn(&mut self, at: usize) -> Result<(), Failure> {
        let id = self.id(at);
        self.has_spent_slot = None;
        self.perform(&Deed::Turn(id, Edge::Start))?;
        if !id.is_monster() && self.participant(at).creature.is_down() {
            self.perform(&Deed::Edit(id, Edit::DeathSave(RollType::Normal)))?;
        }
        for &source in &self.plan.with_zones {
            if self.is_foe(source) != self.is_foe(at) && self.stands(source) {
                self.enter_zones(at, source)?;
            }
        }
        self.finish_turn(at, Remaining::WHOLE_TURN)
    }

    fn resume_turn(&mut self, at: usize) -> Result<(), Failure> {
        self.has_spent_slot = None;
        let remaining = Remaining {
            action: !self.has_taken(at, Timing::Action),
            bonus_action: !self.has_taken(at, Timing::Bonus),
        };
        self.finish_turn(at, remaining)
    }

    /// The creature acts and ends its turn, and then others take their legendary actions.
    fn finish_turn(&mut self, at: usize, remaining: Remaining) -> Result<(), Failure> {
        if self.can_act(at) {
            self.act(at, remaining)?;
        }
        if self.ending.is_some() {
            return Ok(());
        }
        self.perform(&Deed::Turn(self.id(at), Edge::End))?;
        for &other in &self.plan.legendary {
            if other != at && self.can_act(other) {
                self.take_best(other, Timing::Legendary, |_| true)?;
            }
        }
        Ok(())
    }

    /// With no map, chance decides whether a creature is in each of an enemy's zones and auras.
    fn enter_zones(&mut self, at: usize, source: usize) -> Result<(), Failure> {
        // A spell may be among the options more than once, and it strikes only once.
        let mut tried: Vec<&str> = Vec::new();
        for zone in &self.kind(source).options {
            let is_on = match zone.usage {
                Usage::Aura => true,
                Usage::Zone => self.is_in_effect(source, zone),
                _ => false,
            };
            if !is_on || !self.stands(at) || tried.contains(&zone.name.as_str()) {
                continue;
            }
            tried.push(&zone.name);
            let chance = chance_in_zone(zone.activity(), self.count_standing(self.is_foe(at)));
            if self.happens(chance) {
                let used = self.use_on(source, zone.first_use(), vec![self.id(at)]);
                self.perform(&Deed::Use(used))?;
            }
        }
        Ok(())
    }

    /// After a defeat the dying make their death saves with no help, unless the foes kill them.
    fn leave_the_dying(&mut self) -> Result<(), Failure> {
        for at in self.everyone() {
            let id = self.id(at);
            if self.tactic.foes_kill() && !id.is_monster() {
                self.scene.creatures[at].creature.vitals.kill();
            }
            for _ in 0..MAX_ROUNDS {
                if !is_dying(self.participant(at)) {
                    break;
                }
                self.resolve(&Deed::Edit(id, Edit::DeathSave(RollType::Normal)))?;
            }
        }
        Ok(())
    }
}
