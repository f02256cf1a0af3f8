//! Moving a sheet's totals when what they depend on changes.

use std::collections::BTreeSet;

use super::build::{Armor, ClassLevel, Training};
use super::classes::Class;
use super::stat::Stat;
use crate::rules::sheet::{Ability, Sheet, Skill};

/// The hit die of a character with no class.
const PLAIN_HIT_DIE: u8 = 8;

impl Sheet {
    /// It has no scores, and so no bonuses to roll with: only a name, an AC or counters.
    pub fn is_bare(&self) -> bool {
        self.scores.is_empty()
    }

    /// Makes it a character with no class. A score that it lacks is 10.
    pub(super) fn fill_in(&mut self, level: u8) {
        let plain = ClassLevel { name: String::new(), level, hit_die: PLAIN_HIT_DIE, caster: None };
        self.build.classes = vec![plain];
        self.count_levels();
        self.set_usual_body();
        for stat in Stat::all() {
            let value = match stat {
                Stat::Slots(_) | Stat::PactSlots | Stat::Initiative => stat.get(self),
                _ => stat.derived(self).or(stat.get(self)),
            };
            if let Some(value) = value {
                stat.set(self, value);
            }
        }
    }

    /// As `class wizard` in an edit, and scores that the player has not chosen become the class's.
    pub fn choose_class(&mut self, class: &Class) {
        let scores = Ability::ALL.map(|ability| self.score(ability));
        if scores == [10; 6] || self.known_classes().any(|(held, _)| held.scores == scores) {
            self.rebuild(|sheet| {
                sheet.scores = Ability::ALL.into_iter().zip(class.scores).collect()
            });
        }
        self.set_class(class);
    }

    /// Gives the chosen skills at least this training, and takes it from all others.
    pub fn choose_skills(&mut self, chosen: &BTreeSet<Skill>, training: Training) {
        let below =
            if training == Training::Expert { Training::Proficient } else { Training::None };
        for skill in Skill::all() {
            let is_chosen = chosen.contains(&skill);
            let is_trained = self.build.training(skill) >= training;
            if is_chosen != is_trained {
                self.train(skill, if is_chosen { training } else { below });
            }
        }
    }

    pub(super) fn train(&mut self, skill: Skill, training: Training) {
        self.corrections.skills.insert(skill);
        self.rebuild(|sheet| sheet.build.set_training(skill, training));
    }

    /// Replaces all its classes with this one, and keeps its level.
    pub(super) fn set_class(&mut self, class: &Class) {
        let given: Vec<_> = self.known_classes().filter_map(|(held, _)| held.cantrip).collect();
        for cantrip in given {
            if self.class_may_change(cantrip, &self.corrections.spells) {
                self.spells.retain(|spell| spell != cantrip);
            }
        }
        self.rebuild(|sheet| {
            let build = &mut sheet.build;
            build.classes = vec![class.at(sheet.edition, sheet.level.unwrap_or(1))];
            build.saves = class.saves.into();
            build.casting = class.casting_ability();
        });
        if let Some(cantrip) = class.cantrip
            && self.spells.is_empty()
        {
            self.spells.push(cantrip.to_owned());
        }
    }

    /// Where the armor is not known, an AC that is not the unarmored one no longer follows the scores.
    pub(super) fn set_ac(&mut self, ac: i32) {
        let knows_armor = self.build.source.is_some() || self.build.worn.is_some();
        if !knows_armor && Stat::Ac.derived(self) != Some(ac) {
            self.build.armor = Armor::NO_DEX;
        }
        Stat::Ac.set(self, ac);
    }

    /// Sets the level and the hit dice from the classes.
    pub fn count_levels(&mut self) {
        if self.build.classes.is_empty() {
            return;
        }
        self.hit_dice.clear();
        for class in &self.build.classes {
            *self.hit_dice.entry(class.hit_die).or_default() += class.level;
        }
        self.level = Some(self.hit_dice.values().sum());
    }

    /// Changes scores or the build, then moves each total as far as the rules move it. So whatever
    /// else is in a total, such as magic or a correction, stays in it.
    pub(super) fn rebuild(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.clone();
        change(self);
        self.count_levels();
        self.follow_features(&before);
        for stat in Stat::all() {
            match (stat.get(&before), stat.derived(&before), stat.derived(self)) {
                (Some(total), Some(old), Some(new)) => stat.set(self, total + new - old),
                (None, None, Some(new)) => stat.set(self, new),
                _ => {}
            }
        }
        if before.build.casting.is_some() && self.build.casting.is_none() {
            self.spell_dc = None;
            self.spell_attack = None;
        }
        self.move_aura_in_saves(&before);
        self.move_weapons(&before);
        self.move_class_attacks(&before);
        self.move_class_counters(&before);
    }

    /// A file may have added a paladin's own aura to each save. Such a total follows Charisma too.
    fn move_aura_in_saves(&mut self, before: &Self) {
        let aura = |sheet: &Self| sheet.modifier(Ability::Cha).max(1);
        let by = aura(self) - aura(before);
        if by == 0 || !before.has_feature("Aura of Protection") {
            return;
        }
        for stat in Ability::ALL.map(Stat::Save) {
            if stat.surplus(before) >= aura(before) {
                stat.set(self, stat.get(self).unwrap_or_default() + by);
            }
        }
    }

    pub(super) fn known_classes(&self) -> impl Iterator<Item = (&'static Class, u8)> {
        let classes = self.build.classes.iter();
        classes.filter_map(|class| Some((Class::by_key(&class.name)?, class.level)))
    }
}
