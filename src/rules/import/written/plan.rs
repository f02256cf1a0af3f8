//! Which of a spell's rolls its casting makes, and which wait for a press.

use super::{Amount, Duration, Effect, Growth, Length, MAX_ROLLS, Range, Roll, Spell, Test, Time};
use crate::rules::action::Timing;

pub struct Plan {
    pub spell: Spell,
    /// What it adds to the hit that it is cast after.
    pub rider: Option<Amount>,
    /// The rolls that the casting makes.
    pub made: Vec<Roll>,
    /// The rolls that each get a button.
    pub offered: Vec<Roll>,
}

impl Spell {
    pub(super) fn planned(mut self) -> Plan {
        self.join_dice_for_hurt_targets();
        let grows = |amount: &Amount| amount.growth != Growth::None;
        // Where only some amounts grow, the file may have left out the growth of the others.
        self.grows_otherwise |= self.amounts().any(grows) && !self.amounts().all(grows);
        let mut parts: Vec<Roll> = Vec::new();
        for part in self.rolls.iter().take(2 * MAX_ROLLS).flat_map(|roll| self.parts_of(roll)) {
            // Two rolls that are alike become one button, since that can be pressed twice.
            match parts.iter_mut().find(|it| it.test == part.test && it.amounts == part.amounts) {
                Some(same) => same.is_doubtful = true,
                None => parts.push(part),
            }
        }
        self.rolls = parts;
        self.has_more |= self.rolls.len() > MAX_ROLLS;
        self.rolls.truncate(MAX_ROLLS);
        let rider = self.rider();
        let rest = self.rolls.iter().filter(|it| rider.is_none() || it.amounts.is_empty());
        let (made, offered) = rest.cloned().partition(|roll| self.is_made_at_once(roll));
        Plan { spell: self, rider, made, offered }
    }

    pub(super) fn amounts(&self) -> impl Iterator<Item = &Amount> {
        self.rolls.iter().flat_map(|roll| &roll.amounts)
    }

    /// It lasts no longer than what a hit or a failed save leaves behind.
    pub(super) fn is_brief(&self) -> bool {
        let is_short = matches!(
            self.duration,
            Duration::Instant | Duration::For(Length { count: 1, unit: "round" })
        );
        is_short && !self.needs_concentration
    }

    pub(super) fn is_on_caster(&self) -> bool {
        self.range == Range::Caster && self.area.is_none()
    }

    /// Of two damages that differ only in their die, the larger is for a target that is hurt.
    fn join_dice_for_hurt_targets(&mut self) {
        let mut amounts: Vec<_> = self.amounts().cloned().collect();
        amounts.sort_by_key(|amount| amount.dice.sides);
        let [small, large] = &amounts[..] else { return };
        let test = self.rolls[0].test;
        let is_pair = small.effect == large.effect
            && small.dice.count == large.dice.count
            && small.dice.sides < large.dice.sides
            && self.rolls.iter().all(|roll| roll.test == test);
        if is_pair && self.prose.speaks_of_hurt {
            let amount = Amount { sides_if_hurt: Some(large.dice.sides), ..small.clone() };
            self.rolls = vec![Roll { test, amounts: vec![amount], is_doubtful: false }];
        }
    }

    /// The roll itself, or its test and each amount apart if these may not belong together.
    fn parts_of(&self, roll: &Roll) -> Vec<Roll> {
        let is_save = matches!(roll.test, Some(Test::Save(..)));
        let is_weapon_attack =
            self.prose.attacks_with_weapon && matches!(roll.test, Some(Test::Attack(_)));
        let is_apart = roll.is_doubtful
            || is_weapon_attack
            || (is_save && (self.is_on_caster() || self.prose.damage_comes_first))
            || (roll.amounts.len() > 1 && !self.is_brief())
            || !roll.amounts.iter().all(Amount::is_damage);
        if !is_apart {
            return vec![roll.clone()];
        }
        let test = if is_weapon_attack { None } else { roll.test };
        let test = test.map(|test| Roll { test: Some(test), ..Roll::default() });
        let amounts = roll.amounts.iter().map(|amount| Roll {
            test: None,
            amounts: vec![amount.clone()],
            is_doubtful: roll.is_doubtful,
        });
        test.into_iter().chain(amounts).collect()
    }

    fn rider(&self) -> Option<Amount> {
        let mut with_amounts = self.rolls.iter().filter(|roll| !roll.amounts.is_empty());
        let (Some(roll), None) = (with_amounts.next(), with_amounts.next()) else { return None };
        let [amount] = &roll.amounts[..] else { return None };
        let is_plain = roll.test.is_none() && !roll.is_doubtful && amount.is_damage();
        (is_plain && self.prose.follows_a_hit).then(|| amount.clone())
    }

    fn is_made_at_once(&self, roll: &Roll) -> bool {
        let is_only_roll = self.rolls.len() == 1;
        let is_action = self.time == Time::Part(Timing::Action);
        match (roll.test, roll.amounts.first()) {
            (Some(Test::Attack(_)), _) if self.prose.has_several_attacks => false,
            (Some(_), Some(_)) => {
                let is_aimed = is_action || !self.is_on_caster();
                is_only_roll && !roll.is_doubtful && self.is_brief() && is_aimed
            }
            (Some(_), None) => is_action && self.tests_its_targets(),
            (None, Some(_)) if roll.is_doubtful => false,
            (None, Some(amount)) => match amount.effect {
                Effect::Healing => is_only_roll && self.duration == Duration::Instant,
                Effect::TempHp => {
                    !self.needs_concentration
                        && self.rolls.iter().all(|it| it.test.is_none())
                        && self.amounts().filter(|it| !it.is_damage()).count() == 1
                }
                Effect::Damage(_) | Effect::Roll => false,
            },
            (None, None) => false,
        }
    }

    /// Whether its one test is for those whom it is cast on, and not for whoever comes by later.
    fn tests_its_targets(&self) -> bool {
        if self.rolls.iter().filter(|roll| roll.test.is_some()).count() > 1 {
            return false;
        }
        let is_from_afar = matches!(self.range, Range::Feet(_));
        if self.is_brief() {
            return is_from_afar || self.area.is_some();
        }
        let is_aimed = self.area.is_none() || !self.conditions.is_empty();
        is_from_afar && is_aimed && self.amounts().next().is_none()
    }
}
