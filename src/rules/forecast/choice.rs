//! Picking a move and its targets. Worth is counted in HP of the other side's.

use super::bout::Bout;
use super::kit::{Aim, Prospect};
use super::moves::{Move, Part, When};
use super::price::Price;
use super::tactics::{HORIZON, chance_in_zone, reached};
use crate::dice::DiceSource;
use crate::rules::action::Timing;
use crate::rules::model::{Activity, Moment, Step, tags};
use crate::rules::resolver::{Participant, hindrance, is_needed, is_ruled_out};

/// Getting an ally back up comes before all else.
pub(super) const RAISING: f64 = 1_000.0;
/// Healing one who stands only puts off their fall.
const HEALING_SHARE: f64 = 0.7;
/// What is left of a condition's worth against one who can simply resist it.
const AGAINST_RESISTANCE: f64 = 0.3;
/// Of two moves that are worth as much, the one with the lower slot is taken.
const COST_OF_A_LEVEL: f64 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Pick<'p> {
    pub chosen: &'p Move,
    pub worth: f64,
}

/// What one creature sees when it has to choose.
pub(super) struct View {
    pub at: usize,
    /// How many of the other side stand.
    standing: usize,
    /// The share of the horizon that the fight is likely to last.
    time_left: f64,
    /// Whether anyone on its side is low enough to be healed.
    has_wounded: bool,
}

impl<'p> Bout<'p> {
    /// Also puts those whom it may attack into `ranked`, in the order in which it would.
    pub fn look_around(&mut self, at: usize) -> View {
        let mut ranked = std::mem::take(&mut self.ranked);
        ranked.clear();
        let is_foe = self.it(at).is_foe;
        let mut view = View { at, standing: 0, time_left: 0.0, has_wounded: false };
        let mut hp_left = 0.0;
        for (other, it) in self.scene.creatures.iter().enumerate() {
            let fighter = self.fighters[other];
            if it.is_foe == is_foe {
                view.has_wounded |=
                    2.0 * it.creature.vitals.health() <= it.creature.vitals.max_health();
            } else if fighter.stands {
                hp_left += it.creature.vitals.health();
                if it.creature.conditions.is_empty() || !it.is_away() {
                    view.standing += 1;
                    ranked.push(other);
                }
            } else if fighter.may_rise || is_foe && self.tactic.foes_kill() && is_helpless(it) {
                ranked.push(other);
            }
        }
        view.time_left = (hp_left / (HORIZON * self.plan.threats[usize::from(is_foe)])).min(1.0);
        if ranked.len() > 1 {
            if !is_foe || self.tactic.foes_focus() {
                ranked.sort_by(|&one, &other| {
                    self.delay(one, is_foe).total_cmp(&self.delay(other, is_foe))
                });
            } else {
                let first = self.dice.face(ranked.len() as u32) as usize - 1;
                ranked.rotate_left(first);
            }
        }
        self.ranked = ranked;
        view
    }

    /// The lowest is attacked first. The party picks whoever deals most for the HP that it has left.
    fn delay(&self, target: usize, by_foe: bool) -> f64 {
        let creature = &self.it(target).creature;
        let hp = creature.vitals.health() + creature.vitals.temp();
        if !creature.conditions.is_empty() && would_wake(self.it(target)) {
            return hp + 1e6;
        }
        if by_foe { hp } else { hp / self.kit(target).threat.max(0.1) }
    }

    /// Of the moves that take this part of a turn, and that `is_open` accepts.
    pub fn best(
        &self,
        view: &View,
        timing: Timing,
        is_open: impl Fn(&Move) -> bool,
    ) -> Option<Pick<'p>> {
        let mut best: Option<Pick> = None;
        for chosen in &self.kit(view.at).moves {
            let least = best.map_or(0.0, |it| it.worth);
            if chosen.ceiling <= least {
                break;
            }
            if chosen.timing != timing || !is_open(chosen) || !self.can_choose(view.at, chosen) {
                continue;
            }
            let worth = self.worth(view, chosen);
            if worth > least && self.is_allowed(view.at, chosen) {
                best = Some(Pick { chosen, worth });
            }
        }
        best
    }

    fn can_choose(&self, at: usize, chosen: &Move) -> bool {
        let activity = &chosen.used().activity;
        match chosen.when {
            When::Chosen => {
                !(activity.needs_concentration && self.it(at).creature.is_concentrating())
                    && self.will_pay(at, &chosen.price)
            }
            When::Again => {
                self.keeps_up(at, chosen) && !(activity.has_tag(tags::MARK) && self.holds_any(at))
            }
            _ => false,
        }
    }

    pub fn will_pay(&self, at: usize, price: &Price) -> bool {
        let it = self.it(at);
        let is_saved = price.is_scarce && self.is_saving && !it.is_foe;
        let is_second_slot = price.slot.is_some() && self.has_cast == Some(at);
        !is_saved && !is_second_slot && price.can_be_paid(&it.creature, self.scene.turn_began)
    }

    /// Whether the spell that a move repeats is in effect.
    pub fn keeps_up(&self, at: usize, again: &Move) -> bool {
        let user = self.it(at);
        let used = again.used();
        user.creature.conditions.0.values().any(|it| {
            it.origin.as_ref() == Some(&again.name)
                && it.source == Some(user.id)
                && it.slot == used.upcast
                && (it.choice.is_none() || it.choice == used.choice)
        })
    }

    fn holds_any(&self, at: usize) -> bool {
        let mut all = self.scene.creatures.iter().flat_map(|it| it.creature.conditions.0.values());
        all.any(|it| it.held_by == Some(self.it(at).id))
    }

    pub fn is_allowed(&self, at: usize, chosen: &Move) -> bool {
        let it = self.it(at);
        let activity = &chosen.used().activity;
        let is_free = it.creature.conditions.is_empty() && self.fighters[at].stands;
        (is_free || hindrance(&self.scene, it.id, activity, &[]).is_none())
            && is_needed(&self.scene, it.id, activity)
    }

    pub fn worth(&self, view: &View, chosen: &Move) -> f64 {
        let mut worth = 0.0;
        let mut last = (usize::MAX, 0.0);
        for part in chosen.parts.iter().filter(|it| self.will_pay(view.at, &it.price)) {
            if part.prospect == last.0 {
                worth += last.1;
                continue;
            }
            let gain = self.aim(view, part, &mut |_| {});
            worth += gain.now + gain.once;
            last = (part.prospect, gain.now);
        }
        if let Some(later) = &chosen.later {
            let gain = self.aim(view, later, &mut |_| {});
            let activity = &later.used.activity;
            let mut rounds = (HORIZON - 1.0) * view.time_left;
            if activity.is_zone {
                let caught = chance_in_zone(activity, view.standing) * view.standing as f64;
                rounds *= caught / reached(activity, view.standing).max(1) as f64;
            }
            worth += rounds * gain.now + gain.once / 2.0;
        }
        let level = f64::from(chosen.price.slot.unwrap_or_default());
        worth * (1.0 - COST_OF_A_LEVEL * level)
            / f64::from(chosen.price.legendary_actions().max(1)).sqrt()
    }

    /// Gives `take` the targets of a part.
    pub fn aim(&self, view: &View, part: &Part, take: &mut dyn FnMut(usize)) -> Gain {
        let prospect = self.kit(view.at).prospect(part);
        let activity = &part.used.activity;
        match prospect.aim {
            Aim::Foes => self.aim_at_foes(view, prospect, activity, take),
            Aim::Allies => self.aim_at_allies(view, prospect, activity, take),
            Aim::Itself => {
                let once = self.help(view, prospect, view.at);
                if once > 0.0 {
                    take(view.at);
                }
                Gain { now: 0.0, once }
            }
        }
    }

    fn aim_at_foes(
        &self,
        view: &View,
        prospect: &Prospect,
        activity: &Activity,
        take: &mut dyn FnMut(usize),
    ) -> Gain {
        let mut left = reached(activity, view.standing);
        let mut total = Gain::default();
        let is_alone = left == 1 && activity.area.is_none();
        let mut best: Option<(usize, Gain)> = None;
        for &target in &self.ranked {
            if left == 0 {
                break;
            }
            let gain = self.hurt(view, prospect, activity, target);
            if gain.now + gain.once <= 0.0 || !self.can_reach(view.at, activity, target) {
                continue;
            }
            // What only hinders goes to whoever it hinders most.
            if is_alone
                && gain.now <= 0.0
                && self.fighters[target].stands
                && !activity.has_tag(tags::MARK)
            {
                if best.is_none_or(|(_, best)| gain.once > best.once) {
                    best = Some((target, gain));
                }
                continue;
            }
            let mut rays = 1;
            if activity.rays.is_some() && gain.now > 0.0 && self.fighters[target].stands {
                let needed = (self.it(target).creature.vitals.health() / gain.now).ceil() as usize;
                rays =
                    if self.ranked.last() == Some(&target) { left } else { needed.clamp(1, left) };
            }
            (0..rays).for_each(|_| take(target));
            left -= rays;
            let hp = self.it(target).creature.vitals.health();
            total.now += (gain.now * rays as f64).min(hp.max(gain.now));
            total.once += gain.once;
        }
        match best {
            Some((target, gain)) if left > 0 => {
                take(target);
                gain
            }
            _ => total,
        }
    }

    fn can_reach(&self, at: usize, activity: &Activity, target: usize) -> bool {
        let user = self.it(at);
        let target = self.it(target).id;
        if activity.needs.is_some() && is_ruled_out(&self.scene, user.id, activity, target) {
            return false;
        }
        let is_from_target = user.creature.conditions.sources().any(|source| source == target);
        !is_from_target
            || user.creature.is_down()
            || hindrance(&self.scene, user.id, activity, &[target]).is_none()
    }

    fn hurt(&self, view: &View, prospect: &Prospect, activity: &Activity, target: usize) -> Gain {
        let fighter = self.fighters[target];
        let worth = &prospect.worths[fighter.kind];
        if fighter.may_rise {
            let exchange = self.plan.exchange(self.it(view.at).is_foe);
            return Gain {
                now: 0.0,
                once: worth.finish * HORIZON * exchange * self.kit(target).threat,
            };
        }
        if !fighter.stands {
            // Nobody spends an area on the fallen.
            return Gain { now: if activity.area.is_none() { worth.harm } else { 0.0 }, once: 0.0 };
        }
        let hp = self.it(target).creature.vitals.health();
        let now = worth.harm.min(hp);
        let mut once = worth.rider.min(hp - now);
        if worth.lasting > 0.0 && !self.has_already(prospect, target) {
            let resists = self
                .kit(target)
                .answers
                .iter()
                .any(|it| it.is_resistance() && self.will_pay(target, &it.way.price));
            let share = if resists && worth.sticks < 0.99 { AGAINST_RESISTANCE } else { 1.0 };
            once += (share * view.time_left * worth.lasting).min(hp - now);
        }
        Gain { now, once }
    }

    fn has_already(&self, prospect: &Prospect, target: usize) -> bool {
        let conditions = &self.it(target).creature.conditions;
        !conditions.is_empty() && prospect.gives.iter().any(|kind| conditions.has(kind))
    }

    fn aim_at_allies(
        &self,
        view: &View,
        prospect: &Prospect,
        activity: &Activity,
        take: &mut dyn FnMut(usize),
    ) -> Gain {
        let is_foe = self.it(view.at).is_foe;
        let mut gains = Vec::new();
        for ally in (0..self.fighters.len()).filter(|&it| self.it(it).is_foe == is_foe) {
            let gain = self.help(view, prospect, ally);
            if gain > 0.0 && self.can_reach(view.at, activity, ally) {
                gains.push((ally, gain));
            }
        }
        if gains.is_empty() {
            return Gain::default();
        }
        gains.sort_by(|one, other| other.1.total_cmp(&one.1));
        gains.truncate(reached(activity, self.count_standing(is_foe)));
        gains.iter().for_each(|(ally, _)| take(*ally));
        Gain { now: 0.0, once: gains.iter().map(|(_, gain)| gain).sum() }
    }

    fn help(&self, view: &View, prospect: &Prospect, ally: usize) -> f64 {
        let it = self.it(ally);
        let vitals = &it.creature.vitals;
        let worth = &prospect.worths[self.fighters[ally].kind];
        if !self.fighters[ally].stands {
            return if worth.healing > 0.0 && is_helpless(it) {
                RAISING + 2.0 * worth.healing
            } else {
                0.0
            };
        }
        let mut hp = (worth.temp_hp - vitals.temp()).max(0.0) * view.time_left;
        if view.has_wounded && worth.healing > 0.0 {
            let low = if prospect.aim == Aim::Itself { 0.5 } else { 0.25 };
            if vitals.health() <= low * vitals.max_health() {
                hp += worth.healing.min(vitals.max_health() - vitals.health());
            }
        }
        let mut gain =
            if hp > 0.0 { HEALING_SHARE * self.plan.exchange(it.is_foe) * hp } else { 0.0 };
        if worth.lasting > 0.0 && !self.has_already(prospect, ally) {
            gain += view.time_left * worth.lasting;
        }
        gain
    }
}

/// What a use is worth on its targets.
#[derive(Clone, Copy, Default)]
pub(super) struct Gain {
    now: f64,
    /// What a second such use would not bring again.
    once: f64,
}

/// A character at 0 HP who is not dead.
fn is_helpless(it: &Participant) -> bool {
    it.creature.is_down() && !it.creature.vitals.is_slain(it.mortality)
}

/// Whether damage would free it of something that a foe of its has put on it.
fn would_wake(it: &Participant) -> bool {
    let mut given = it.creature.conditions.0.values().filter(|held| held.source != Some(it.id));
    given.any(|it| {
        it.rules
            .iter()
            .flat_map(|own| &own.triggers)
            .any(|it| it.on == Moment::Damaged && it.steps.contains(&Step::EndThis))
    })
}
