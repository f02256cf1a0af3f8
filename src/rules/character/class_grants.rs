//! The attacks and the counters that a sheet has from its classes, and how they follow its level.

use std::collections::BTreeSet;

use super::build::Weapon;
use super::classes::Attack;
use super::counters::NamedCounter;
use super::damage;
use super::features::Part;
use super::translations::counter_key;
use crate::i18n::fold;
use crate::rules::action::{Action, Timing};
use crate::rules::sheet::{Ability, MAX_ACTIONS, MAX_COUNTERS, Sheet};

/// A class's attack as one sheet has it.
struct GrantedAttack {
    attack: &'static Attack,
    /// In the sheet's language.
    name: String,
    dice: String,
}

impl Sheet {
    /// Whether a class may add or remove the action or spell of this name. It may not on an imported
    /// sheet, nor once the player has edited it.
    pub(super) fn class_may_change(&self, name: &str, corrected: &BTreeSet<String>) -> bool {
        self.build.source.is_none() && !corrected.contains(&fold(name))
    }

    fn class_attacks(&self) -> Vec<GrantedAttack> {
        let mut all = Vec::new();
        for (class, level) in self.known_classes() {
            for attack in class.attacks {
                let dice = if attack.is_of_martial_arts() && self.is_armored_monk() {
                    // This is the damage of anyone's Unarmed Strike.
                    "1".to_owned()
                } else {
                    attack.dice(self.edition, level)
                };
                all.push(GrantedAttack { attack, name: attack.name(self.build.language), dice });
            }
        }
        all
    }

    /// Drops the attacks of lost classes, adds those of new ones, and updates the dice of the rest.
    pub(super) fn move_class_attacks(&mut self, before: &Self) {
        let old = before.class_attacks();
        let new = self.class_attacks();
        for lost in old.iter().filter(|old| new.iter().all(|new| new.name != old.name)) {
            if self.class_may_change(&lost.name, &self.corrections.actions) {
                self.drop_action(&lost.name);
            }
        }
        for granted in new {
            let was = old.iter().find(|old| old.name == granted.name);
            let may_add = self.class_may_change(&granted.name, &self.corrections.actions)
                && self.actions.len() < MAX_ACTIONS;
            match (was, self.actions.iter_mut().find(|action| action.name == granted.name)) {
                (Some(was), Some(Action { damage: Some(formula), .. })) => {
                    *formula = damage::with_dice(formula, &was.dice, &granted.dice);
                }
                (None, None) if may_add => self.add_class_attack(granted),
                _ => {}
            }
        }
    }

    fn add_class_attack(&mut self, granted: GrantedAttack) {
        let GrantedAttack { attack, name, dice } = granted;
        let mut weapon = Weapon::proficient_with(attack.abilities.iter().copied());
        if attack.is_of_martial_arts() && self.is_armored_monk() {
            weapon.abilities.remove(&Ability::Dex);
        }
        let damage = Some(damage::term(&dice, weapon.modifier(self), attack.damage_type));
        let mut action = Action { name, damage, ..Action::default() };
        if attack.abilities.is_empty() {
            action.timing = Timing::Trait;
        } else {
            action.attack = Some(weapon.attack(self));
            self.build.weapons.insert(action.name.clone(), weapon);
        }
        self.actions.push(action);
    }

    /// The counters of its classes, and one for each spell that a feature lets it cast once a day.
    pub fn class_counters(&self) -> Vec<NamedCounter> {
        let charisma = self.modifier(Ability::Cha);
        let mut all = Vec::new();
        for (class, level) in self.known_classes() {
            all.extend(class.counters(self.edition, level, charisma, self.build.language));
        }
        for part in self.parts() {
            if let Part::FreeSpell(name) = part {
                all.push(NamedCounter { name: name.to_owned(), max: 1, ..NamedCounter::default() });
            }
        }
        all
    }

    /// Updates the classes' counters, except those that differ from what the class gave.
    pub(super) fn move_class_counters(&mut self, before: &Self) {
        let old = before.class_counters();
        let new = self.class_counters();
        for mut counter in std::mem::take(&mut self.named_counters) {
            if let Some(was) = self.same_counter(&old, &counter.name)
                && self.is_as_given(&counter, was)
            {
                let Some(is) = self.same_counter(&new, &counter.name) else { continue };
                counter.follow(was, is);
            }
            self.named_counters.push(counter);
        }
        for gained in self.unlisted_counters() {
            let is_new = self.same_counter(&old, &gained.name).is_none();
            if is_new && self.named_counters.len() < MAX_COUNTERS {
                self.named_counters.push(gained);
            }
        }
    }

    /// A file has names and resets of its own, so for its counters only the maximum is compared.
    fn is_as_given(&self, counter: &NamedCounter, given: &NamedCounter) -> bool {
        let is_from_file = self.build.source.is_some()
            && !self.corrections.counters.contains(&fold(&counter.name));
        if is_from_file { counter.max == given.max } else { counter == given }
    }

    /// The counters of its classes that it lacks, but for those that the player has removed.
    pub(super) fn unlisted_counters(&self) -> Vec<NamedCounter> {
        let corrected: Vec<_> =
            self.corrections.counters.iter().map(|it| counter_key(self.edition, it)).collect();
        let mut all = self.class_counters();
        all.retain(|it| {
            self.same_counter(&self.named_counters, &it.name).is_none()
                && !corrected.contains(&counter_key(self.edition, &it.name))
        });
        all
    }

    fn same_counter<'c>(&self, list: &'c [NamedCounter], name: &str) -> Option<&'c NamedCounter> {
        let key = counter_key(self.edition, name);
        list.iter().find(|counter| counter_key(self.edition, &counter.name) == key)
    }
}

impl NamedCounter {
    /// Takes over what has changed in the class's counter, and keeps the rest as it has it.
    fn follow(&mut self, was: &Self, is: &Self) {
        self.max = is.max;
        if is.reset != was.reset || is.short_rest != was.short_rest {
            self.reset = is.reset;
            self.short_rest = is.short_rest;
        }
        if is.name != was.name {
            self.name.clone_from(&is.name);
        }
    }
}
