//! Making a sheet, and moving its totals when what they depend on changes.

use std::collections::BTreeSet;

use super::build::{Armor, Build, ClassLevel, Training, Weapon};
use super::classes::{Attack, Class, counter_key};
use super::counters::NamedCounter;
use super::features::Part;
use super::stat::{Stat, within};
use super::{damage, name};
use crate::i18n::{Locale, Message, fold, msg};
use crate::rules::action::{Action, Timing};
use crate::rules::edition::Edition;
use crate::rules::sheet::{Ability, MAX_ACTIONS, MAX_COUNTERS, MAX_LEVEL, Sheet, Skill, Test};

/// The hit die of a character with no class.
const PLAIN_HIT_DIE: u8 = 8;

/// What a player gives to make a character.
#[derive(Clone, Debug, Default)]
pub struct NewCharacter<'a> {
    pub name: &'a str,
    pub edition: Edition,
    pub class: Option<&'static Class>,
    pub level: Option<i64>,
    pub scores: Option<[i32; 6]>,
    pub hp: Option<i32>,
    pub ac: Option<i32>,
    /// For the names of the class's attacks and counters.
    pub language: Locale,
}

pub fn checked_level(level: i64) -> Result<u8, Message> {
    within(msg!("sheet-level"), level, 1..=MAX_LEVEL.into()).map(|level| level as u8)
}

impl NewCharacter<'_> {
    pub fn sheet(&self) -> Result<Sheet, Message> {
        let level = checked_level(self.level.unwrap_or(1))?;
        let mut sheet = Sheet { name: name::checked(self.name)?, ..Sheet::default() };
        let scores = self.scores.or(self.class.map(|class| class.scores)).unwrap_or([10; 6]);
        for (ability, score) in Ability::ALL.into_iter().zip(scores) {
            sheet.scores.insert(ability, Stat::Score(ability).check(score)?);
        }
        sheet.edition = self.edition;
        sheet.build.language = self.language;
        sheet.initiative = sheet.modifier(Ability::Dex);
        sheet.fill_in(level);
        if let Some(class) = self.class {
            sheet.set_class(class);
        }
        // Scores that were given hold all that the levels have added to them.
        if self.scores.is_some() {
            sheet.rebuild(|sheet| sheet.scores = Ability::ALL.into_iter().zip(scores).collect());
            sheet.build.open_increases = 0;
        }
        if let Some(hp) = self.hp {
            Stat::MaxHp.set(&mut sheet, Stat::MaxHp.check(hp)?);
        }
        if let Some(ac) = self.ac {
            sheet.set_ac(Stat::Ac.check(ac)?);
        }
        Ok(sheet)
    }
}

impl Armor {
    pub const NO_DEX: Self = Self { max_dex: Some(0), also: None };

    pub fn modifiers(self, sheet: &Sheet) -> i32 {
        let dex = match self.max_dex {
            Some(0) => 0,
            most => sheet.modifier(Ability::Dex).min(most.unwrap_or(i32::MAX)),
        };
        dex + self.also.map_or(0, |ability| sheet.modifier(ability))
    }
}

impl Build {
    pub fn set_training(&mut self, skill: Skill, training: Training) {
        self.skills.insert(skill, training);
        self.skills.retain(|_, training| *training != Training::None);
    }

    /// Whether a check's bonus holds no share of the proficiency bonus.
    pub fn is_untrained(&self, test: Test) -> bool {
        match test {
            Test::Skill(skill) => self.training(skill) == Training::None,
            Test::Initiative => self.initiative == Training::None,
            Test::Check(_) => true,
            Test::Save(_) => false,
        }
    }

    pub fn training(&self, skill: Skill) -> Training {
        // Jack of All Trades.
        let is_bard = self.classes.iter().any(|class| class.name == "bard" && class.level >= 2);
        let least = if is_bard { Training::Half } else { Training::None };
        self.skills.get(&skill).copied().unwrap_or_default().max(least)
    }
}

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
            let keeps = matches!(stat, Stat::Slots(_) | Stat::PactSlots | Stat::Initiative);
            let derived = if keeps { None } else { stat.derived(self) };
            if let Some(value) = derived.or(stat.get(self)) {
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

    /// Makes exactly these skills proficient or better, or else exactly these expert.
    pub fn choose_skills(&mut self, chosen: &BTreeSet<Skill>, training: Training) {
        let below =
            if training == Training::Expert { Training::Proficient } else { Training::None };
        for skill in Skill::all() {
            match (chosen.contains(&skill), self.build.training(skill) >= training) {
                (true, false) => self.train(skill, training),
                (false, true) => self.train(skill, below),
                _ => {}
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
            if self.is_ours(cantrip, &self.corrections.spells) {
                self.spells.retain(|spell| spell != cantrip);
            }
        }
        self.rebuild(|sheet| {
            let build = &mut sheet.build;
            build.classes = vec![class.at(sheet.edition, sheet.level.unwrap_or(1))];
            build.saves = class.saves.into();
            build.casting = class.casting.map(|(_, ability)| ability);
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
        self.move_held_aura(&before);
        self.move_weapons(&before);
        self.move_class_attacks(&before);
        self.move_class_counters(&before);
    }

    /// A save whose total holds a paladin's own aura goes on holding all of it.
    fn move_held_aura(&mut self, before: &Self) {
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

    /// The attacks that its classes give, each with its name and its dice.
    fn class_attacks(&self) -> Vec<(&'static Attack, String, String)> {
        let is_armored = self.is_armored_monk();
        let attacks = self.known_classes().flat_map(|(class, level)| {
            class
                .attacks
                .iter()
                .map(move |attack| (attack, attack.dice(self.edition, level, is_armored)))
        });
        attacks.map(|(attack, dice)| (attack, attack.name(self.build.language), dice)).collect()
    }

    fn move_class_attacks(&mut self, before: &Self) {
        let old = before.class_attacks();
        let new = self.class_attacks();
        for (_, name, _) in &old {
            if self.is_ours(name, &self.corrections.actions) && !new.iter().any(|n| n.1 == *name) {
                self.drop_action(name);
            }
        }
        for (attack, name, dice) in new {
            let had = old.iter().find(|old| old.1 == name).map(|old| &old.2);
            let may_add =
                self.is_ours(&name, &self.corrections.actions) && self.actions.len() < MAX_ACTIONS;
            match (had, self.actions.iter_mut().find(|action| action.name == name)) {
                (Some(had), Some(Action { damage: Some(formula), .. })) => {
                    *formula = damage::with_dice(formula, had, &dice);
                }
                (None, None) if may_add => self.add_class_attack(attack, name, &dice),
                _ => {}
            }
        }
    }

    fn add_class_attack(&mut self, attack: &Attack, name: String, dice: &str) {
        let abilities = attack.abilities.iter().copied().collect();
        let mut weapon = Weapon { abilities, proficient: true, adds_to_damage: true, kind: None };
        if attack.is_of_martial_arts() && self.is_armored_monk() {
            weapon.abilities.remove(&Ability::Dex);
        }
        let damage = Some(damage::term(dice, weapon.modifier(self), attack.damage_type));
        let mut action = Action { name, damage, ..Action::default() };
        if attack.abilities.is_empty() {
            action.timing = Timing::Trait;
        } else {
            action.attack = Some(weapon.attack(self));
            self.build.weapons.insert(action.name.clone(), weapon);
        }
        self.actions.push(action);
    }

    pub(super) fn drop_action(&mut self, name: &str) {
        self.actions.retain(|action| !name::same(&action.name, name));
        self.build.weapons.retain(|weapon, _| !name::same(weapon, name));
    }

    /// With those of the spells that a feature lets it cast once a day.
    pub fn class_counters(&self) -> Vec<NamedCounter> {
        let charisma = self.modifier(Ability::Cha);
        let language = self.build.language;
        let classes = self.known_classes();
        let mut all: Vec<_> = classes
            .flat_map(|(class, level)| class.counters(self.edition, level, charisma, language))
            .collect();
        for part in self.parts() {
            if let Part::FreeSpell(name) = part {
                all.push(NamedCounter { name: name.to_owned(), max: 1, ..NamedCounter::default() });
            }
        }
        all
    }

    /// Updates the classes' counters, except those that differ from what the class gave.
    fn move_class_counters(&mut self, before: &Self) {
        let old = before.class_counters();
        let new = self.class_counters();
        let corrected = &self.corrections.counters;
        let moved = |counter: NamedCounter| {
            let is_from_file =
                self.build.source.is_some() && !corrected.contains(&fold(&counter.name));
            match self.same_counter(&old, &counter.name) {
                Some(was) if *was == counter || is_from_file && was.max == counter.max => {
                    let is = self.same_counter(&new, &counter.name)?.clone();
                    let keeps_reset = is.reset == was.reset && is.short_rest == was.short_rest;
                    let kept = if keeps_reset { counter.clone() } else { is.clone() };
                    let name = if is.name == was.name { counter.name } else { is.name };
                    Some(NamedCounter { name, max: is.max, ..kept })
                }
                _ => Some(counter),
            }
        };
        self.named_counters = self.named_counters.iter().cloned().filter_map(moved).collect();
        let gained = self.unlisted_counters().into_iter();
        let room = MAX_COUNTERS.saturating_sub(self.named_counters.len());
        let gained = gained.filter(|it| self.same_counter(&old, &it.name).is_none()).take(room);
        let gained: Vec<_> = gained.collect();
        self.named_counters.extend(gained);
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

    /// Whether a class may add or remove this: not on an imported sheet, nor after an edit of it.
    fn is_ours(&self, name: &str, corrected: &BTreeSet<String>) -> bool {
        self.build.source.is_none() && !corrected.contains(&fold(name))
    }

    fn same_counter<'c>(&self, list: &'c [NamedCounter], name: &str) -> Option<&'c NamedCounter> {
        let key = counter_key(self.edition, name);
        list.iter().find(|counter| counter_key(self.edition, &counter.name) == key)
    }
}
