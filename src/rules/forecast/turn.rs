//! The course of a fight: initiative, the parts of each turn, and what others do between turns.

use std::cmp::Reverse;

use super::bout::{Bout, Ending, MAX_ROUNDS};
use super::choice::{Pick, RAISING};
use super::kit::Aim;
use super::lineup::Underway;
use super::moves::{Move, Part, When};
use super::tactics::{Tactic, chance_in_zone};
use crate::dice::RollType;
use crate::rules::action::Timing;
use crate::rules::creature::kind_of;
use crate::rules::model::{Barred, Edge};
use crate::rules::resolver::{
    Called, Deed, ESCAPE, Edit, Failure, Happening, Outcome, Use, is_barred, is_needed,
};
use crate::rules::sheet::Test;

/// How far one offer may lead to another.
const MAX_OFFERS: u8 = 2;

impl<'p> Bout<'p> {
    /// One whole fight. If the resolver gives up on it, it counts as cut off.
    pub fn play(&mut self, tactic: Tactic) -> Ending {
        self.reset(tactic);
        match self.take_turns() {
            Ok(()) => self.ending.unwrap_or(Ending::CutOff),
            Err(_) => Ending::CutOff,
        }
    }

    fn take_turns(&mut self) -> Result<(), Failure> {
        let plan = self.plan;
        let (order, mut begun) = match &plan.underway {
            Some(underway) => self.resume(underway),
            None => (self.roll_initiative()?, 0),
        };
        while self.ending.is_none() && self.round < MAX_ROUNDS {
            self.round += 1;
            for &at in &order {
                self.take_turn(at, begun > 0)?;
                begun = begun.saturating_sub(1);
                if self.ending.is_some() {
                    break;
                }
            }
        }
        if self.ending == Some(Ending::Lost) { self.leave_the_fallen() } else { Ok(()) }
    }

    /// The order from here on, and how many at its head have begun their turns.
    fn resume(&mut self, underway: &Underway) -> (Vec<usize>, usize) {
        self.scene.turn = Some(underway.acting.clone());
        self.scene.turn_began = underway.turn_began;
        let mut order: Vec<_> =
            underway.acting.iter().filter_map(|id| self.scene.place_of(*id)).collect();
        let begun = order.len();
        let next = underway.next.and_then(|id| self.scene.place_of(id)).unwrap_or_default();
        let later = (next..self.fighters.len()).chain(0..next);
        order.extend(later.filter(|&at| !underway.acting.contains(&self.it(at).id)));
        (order, begun)
    }

    /// Alike monsters share one roll, as they do at the table.
    fn roll_initiative(&mut self) -> Result<Vec<usize>, Failure> {
        let mut totals = vec![None; self.plan.kits.len()];
        for at in 0..self.fighters.len() {
            let id = self.it(at).id;
            let total = &mut totals[self.fighters[at].kind];
            if total.is_none() {
                let outcome = self.resolve(&Deed::Call(id, Called::plain(Test::Initiative)))?;
                *total = outcome.rolls().next().map(|(_, roll)| roll.total);
            }
            if !id.is_monster() {
                self.perform(&Deed::Edit(id, Edit::JoinFight))?;
            }
        }
        let mut order: Vec<_> = (0..self.fighters.len()).collect();
        order.sort_by_key(|&at| {
            Reverse((totals[self.fighters[at].kind], self.it(at).profile.initiative))
        });
        Ok(order)
    }

    /// With nobody left to help them, the dying make their death saves.
    fn leave_the_fallen(&mut self) -> Result<(), Failure> {
        for at in 0..self.fighters.len() {
            let is_dying =
                |bout: &Self| bout.it(at).creature.vitals.is_dying(bout.it(at).mortality);
            if self.tactic.foes_kill() && !self.it(at).id.is_monster() {
                self.scene.creatures[at].creature.vitals.kill();
            }
            for _ in 0..MAX_ROUNDS {
                if !is_dying(self) {
                    break;
                }
                self.resolve(&Deed::Edit(self.it(at).id, Edit::DeathSave(RollType::Normal)))?;
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, at: usize, has_begun: bool) -> Result<(), Failure> {
        let it = self.it(at);
        let id = it.id;
        let fighter = self.fighters[at];
        if !fighter.stands
            && !fighter.may_rise
            && (id.is_monster() || it.creature.vitals.is_slain(it.mortality))
        {
            let mut all =
                self.scene.creatures.iter().flat_map(|it| it.creature.conditions.0.values());
            let is_counted = all.any(|it| it.counts_turns_of == Some(id));
            return if is_counted { self.perform(&Deed::SkippedTurn(id)) } else { Ok(()) };
        }
        self.has_cast = None;
        if !has_begun {
            self.perform(&Deed::Turn(id, Edge::Start))?;
            if !id.is_monster() && self.it(at).creature.is_down() {
                self.perform(&Deed::Edit(id, Edit::DeathSave(RollType::Normal)))?;
            }
            self.enter_zones(at)?;
        }
        if self.can_act(at) {
            self.stand_up(at)?;
            self.act(at, has_begun)?;
        }
        if self.ending.is_some() {
            return Ok(());
        }
        self.perform(&Deed::Turn(id, Edge::End))?;
        let plan = self.plan;
        for &other in plan.legendary.iter().filter(|&&other| other != at) {
            if self.can_act(other) {
                self.take_best(other, Timing::Legendary, |_| true)?;
            }
        }
        Ok(())
    }

    fn can_act(&self, at: usize) -> bool {
        self.ending.is_none() && self.fighters[at].stands && !is_barred(self.it(at), Barred::Acting)
    }

    fn enter_zones(&mut self, at: usize) -> Result<(), Failure> {
        let plan = self.plan;
        let is_foe = self.it(at).is_foe;
        for &source in &plan.with_zones {
            if self.it(source).is_foe == is_foe || !self.fighters[source].stands {
                continue;
            }
            let mut struck: Vec<&str> = Vec::new();
            for zone in &self.kit(source).moves {
                let is_on = zone.when == When::Aura
                    || zone.when == When::Zone && self.keeps_up(source, zone);
                if !is_on || !self.fighters[at].stands || struck.contains(&zone.name.as_str()) {
                    continue;
                }
                struck.push(&zone.name);
                if self.happens(chance_in_zone(&zone.used().activity, self.count_standing(is_foe)))
                {
                    let targets = vec![self.it(at).id];
                    let actor = Some(self.it(source).id);
                    self.perform(&Deed::Use(Use { actor, targets, ..zone.used().clone() }))?;
                }
            }
        }
        Ok(())
    }

    fn stand_up(&mut self, at: usize) -> Result<(), Failure> {
        let it = self.it(at);
        let Some(used) = &self.kit(at).standing_up else { return Ok(()) };
        if it.creature.conditions.has("prone") && is_needed(&self.scene, it.id, &used.activity) {
            self.perform(&Deed::Use(Use {
                actor: Some(it.id),
                targets: vec![it.id],
                ..used.clone()
            }))?;
        }
        Ok(())
    }

    fn act(&mut self, at: usize, has_begun: bool) -> Result<(), Failure> {
        let kit = self.kit(at);
        let ally_acts = |other| {
            other != at && self.it(other).is_foe == self.it(at).is_foe && self.can_act(other)
        };
        self.scene.creatures[at].is_alone = !(0..self.fighters.len()).any(ally_acts);
        let has_left =
            |bout: &Self, timing| !bout.it(at).creature.has_taken(timing, bout.scene.turn_began);
        let strikes = |it: &Move| {
            kit.prospect(&it.parts[0]).aim == Aim::Foes
                && it.used().activity.first_attack().is_some()
        };

        let mut has_bonus = kit.has(Timing::Bonus) && (!has_begun || has_left(self, Timing::Bonus));
        if kit.has(Timing::Trait) {
            self.take_best(at, Timing::Trait, |it| !strikes(it))?;
        }
        let mut view = self.look_around(at);
        let mut action = self.best(&view, Timing::Action, |_| true);
        // What is no attack goes first, unless it would take the slot of something better.
        if has_bonus
            && let Some(bonus) =
                self.best(&view, Timing::Bonus, |it| !it.used().activity.has_tag("light"))
        {
            let takes_slot = |it: &Pick| it.chosen.price.slot.is_some();
            let gives_way = takes_slot(&bonus)
                && bonus.worth < RAISING / 2.0
                && action.is_some_and(|it| takes_slot(&it) && it.worth > bonus.worth);
            if !gives_way && (!strikes(bonus.chosen) || takes_slot(&bonus)) {
                has_bonus = false;
                self.make(at, bonus.chosen, 0)?;
                view = self.look_around(at);
                action = self.best(&view, Timing::Action, |_| true);
            }
        }
        if has_begun && !has_left(self, Timing::Action) || !self.can_act(at) || self.escape(at)? {
            action = None;
        }
        if let Some(action) = action {
            self.make(at, action.chosen, 0)?;
            self.surge(at)?;
        }
        // Only an attack with a light weapon leads to one with another.
        let was_light = action.is_some_and(|it| it.chosen.used().activity.has_tag("light"));
        let follows = |it: &Move| was_light || !it.used().activity.has_tag("light");
        if kit.has(Timing::Trait) && action.is_some() {
            self.take_best(at, Timing::Trait, |it| strikes(it) && follows(it))?;
        }
        if has_bonus && has_left(self, Timing::Bonus) {
            self.take_best(at, Timing::Bonus, follows)?;
        }
        Ok(())
    }

    /// One who is held from afar tries to get out. One who is grappled fights on.
    fn escape(&mut self, at: usize) -> Result<bool, Failure> {
        let it = self.it(at);
        let is_snare = |key: &String| kind_of(key) == "restrained";
        if !it.creature.conditions.0.keys().any(is_snare) || it.creature.conditions.has("grappled")
        {
            return Ok(false);
        }
        let mut usable = it.usable().into_iter();
        let way = usable
            .find(|it| it.activity.name == ESCAPE && it.condition.as_ref().is_some_and(is_snare));
        let Some(way) = way else { return Ok(false) };
        self.perform(&Deed::Use(Use { targets: vec![it.id], ..it.using(&way) }))?;
        Ok(true)
    }

    fn surge(&mut self, at: usize) -> Result<(), Failure> {
        let surge = self.kit(at).surge.as_ref();
        let Some(surge) = surge.filter(|it| self.will_pay(at, &it.price) && self.can_act(at))
        else {
            return Ok(());
        };
        let id = self.it(at).id;
        let mut used = Use { actor: Some(id), targets: vec![id], ..surge.used().clone() };
        surge.price.add_to(&mut used.costs, self.scene.turn_began);
        self.perform(&Deed::Use(used))?;
        self.take_best(at, Timing::Action, |it| it.used().activity.level.is_none())
    }

    fn take_best(
        &mut self,
        at: usize,
        timing: Timing,
        is_open: impl Fn(&Move) -> bool,
    ) -> Result<(), Failure> {
        if self.ending.is_some() || !self.fighters[at].stands {
            return Ok(());
        }
        let view = self.look_around(at);
        match self.best(&view, timing, is_open) {
            Some(pick) => self.make(at, pick.chosen, 0),
            None => Ok(()),
        }
    }

    /// Each part is aimed once the last has been resolved. `depth` counts the offers that led here.
    fn make(&mut self, at: usize, chosen: &'p Move, depth: u8) -> Result<(), Failure> {
        let is_slowed = chosen.parts.len() > 1 && is_barred(self.it(at), Barred::AttackingTwice);
        let mut is_paid = false;
        for part in &chosen.parts {
            if is_paid && (is_slowed || !self.can_act(at)) {
                break;
            }
            let Some(mut used) = self.aimed(at, part) else { continue };
            if !is_paid {
                is_paid = true;
                used.takes = Some(chosen.timing);
                chosen.price.add_to(&mut used.costs, self.scene.turn_began);
                if chosen.price.slot.is_some() {
                    self.has_cast = Some(at);
                }
            }
            self.perform_at(&Deed::Use(used), depth)?;
        }
        Ok(())
    }

    /// `None` if nobody is left to use it on.
    fn aimed(&mut self, at: usize, part: &Part) -> Option<Use> {
        if !self.will_pay(at, &part.price) {
            return None;
        }
        let view = self.look_around(at);
        let mut targets = Vec::new();
        self.aim(&view, part, &mut |target| targets.push(self.it(target).id));
        // A zone that strikes only later is put down with no target.
        let is_put_down = part.used.activity.repeats && !part.used.is_ongoing;
        if targets.is_empty() && !is_put_down {
            return None;
        }
        let mut used = Use { actor: Some(self.it(at).id), targets, ..part.used.clone() };
        part.price.add_to(&mut used.costs, self.scene.turn_began);
        Some(used)
    }

    fn perform(&mut self, deed: &Deed) -> Result<(), Failure> {
        self.perform_at(deed, 0)
    }

    /// With the saves to keep concentration that it calls for, and what it offers.
    fn perform_at(&mut self, deed: &Deed, depth: u8) -> Result<(), Failure> {
        let outcome = self.resolve(deed)?;
        if outcome.events.is_empty() && self.plan.own_shapes.is_empty() {
            return Ok(());
        }
        self.survey(deed, &outcome);
        for at in 0..self.fighters.len() {
            while let Some(&(called_by, _)) = self.it(at).creature.saves_due.first() {
                self.perform_at(
                    &Deed::Concentration { creature: self.it(at).id, called_by },
                    MAX_OFFERS,
                )?;
            }
        }
        if depth < MAX_OFFERS { self.take_offers(&outcome, depth + 1) } else { Ok(()) }
    }

    fn take_offers(&mut self, outcome: &Outcome, depth: u8) -> Result<(), Failure> {
        for event in &outcome.events {
            let Happening::Offered(name) = &event.what else { continue };
            let Some(at) = self.scene.place_of(event.creature) else { continue };
            let is_open = |it: &&Move| {
                it.name == *name
                    && matches!(it.when, When::Offered | When::Chosen)
                    && !(matches!(it.timing, Timing::Reaction | Timing::Bonus)
                        && self.it(at).creature.has_taken(it.timing, self.scene.turn_began))
                    && self.will_pay(at, &it.price)
                    && (it.timing == Timing::Trait || self.is_allowed(at, it))
                    && !(it.is_for_another() && self.count_standing(!self.it(at).is_foe) < 2)
            };
            if let Some(offered) = self.kit(at).moves.iter().find(is_open) {
                self.make(at, offered, depth)?;
            }
        }
        Ok(())
    }
}
