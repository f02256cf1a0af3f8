//! The features that a sheet has, and how its numbers follow them.

use super::build::{Armor, Training};
use super::equipment::ArmorKind;
use super::features::{self, Feature, Origin, OriginKind, Part, Unless};
use super::stat::Stat;
use crate::rules::action::Size;
use crate::rules::edition::Edition;
use crate::rules::sheet::{Ability, Sheet};

const USUAL_SPEED: u32 = 30;
const SHIELD_AC: i32 = 2;
const CAPSTONE_GAIN: i32 = 4;

/// A feature as one sheet has it.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub feature: &'static Feature,
    /// The holder's level in its class, or else its whole level.
    pub level: u8,
}

impl Held {
    pub fn parts(self) -> impl Iterator<Item = Part> {
        self.feature.parts_at(self.level)
    }

    /// How many of its options may be picked.
    pub fn picks(self) -> usize {
        let counts = self.parts().map(|it| if let Part::Options(count) = it { count } else { 0 });
        usize::from(counts.sum::<u8>().max(1))
    }
}

impl Sheet {
    /// Its classes, each with its subclass, and its species.
    pub fn origins(&self) -> Vec<&'static Origin> {
        let mut origins = Vec::new();
        let mut add = |kind, name: &str| origins.extend(features::origin(self.edition, kind, name));
        for class in &self.build.classes {
            add(OriginKind::Class, &class.name);
            if let Some(subclass) = self.build.subclasses.get(&class.name) {
                add(OriginKind::Subclass, subclass);
            }
        }
        if let Some(species) = &self.build.species {
            add(OriginKind::Species, species);
        }
        origins
    }

    fn level_in(&self, origin: &Origin) -> u8 {
        let class = self.build.classes.iter().find(|it| Some(it.name.as_str()) == origin.class);
        class.map_or(self.level.unwrap_or(1), |class| class.level)
    }

    /// Those that its origins give at its level, whether or not they are turned off.
    pub(super) fn given_features(&self) -> Vec<Held> {
        let mut all = Vec::new();
        for origin in self.origins() {
            let level = self.level_in(origin);
            let reached = origin.features.iter().filter(|feature| feature.level <= level);
            all.extend(reached.map(|feature| Held { feature, level }));
        }
        all
    }

    /// Every feature that can be named, those of its own origins first.
    pub fn nameable_features(&self) -> Vec<Held> {
        let others =
            features::origins(self.edition).iter().filter(|it| it.kind != OriginKind::Masteries);
        let origins = self.origins().into_iter().chain(others);
        let of_origin = |origin: &'static Origin| {
            let level = self.level_in(origin);
            origin.all_features().map(move |feature| Held { feature, level })
        };
        origins.flat_map(of_origin).collect()
    }

    /// Those that it is given, and then those that it has chosen.
    pub fn features(&self) -> Vec<Held> {
        if self.level.is_none() {
            return Vec::new();
        }
        let mut all = self.given_features();
        if !self.build.chosen.is_empty() {
            let nameable = self.nameable_features();
            for name in &self.build.chosen {
                if all.iter().all(|held| held.feature.name != name) {
                    all.extend(nameable.iter().find(|held| held.feature.name == name));
                }
            }
        }
        all.retain(|held| !self.build.removed.contains(held.feature.name));
        all
    }

    pub fn has_feature(&self, name: &str) -> bool {
        self.features().iter().any(|held| held.feature.name == name)
    }

    /// Those of its origins and of its features.
    pub fn parts(&self) -> Vec<Part> {
        let own = self.origins().into_iter().flat_map(|origin| origin.parts.iter().copied());
        own.chain(self.features().into_iter().flat_map(Held::parts)).collect()
    }

    pub fn has_part(&self, part: Part) -> bool {
        self.parts().contains(&part)
    }

    /// How many weapon masteries its features give.
    pub(super) fn mastery_count(&self) -> u8 {
        let count = |part| if let Part::Masteries(count) = part { count } else { 0 };
        self.parts().into_iter().map(count).sum()
    }

    pub fn feature_spells(&self) -> Vec<&'static str> {
        let spells = self.parts().into_iter().filter_map(|part| match part {
            Part::Spell(name) | Part::FreeSpell(name) => Some(name),
            _ => None,
        });
        spells.collect()
    }

    pub fn worn(&self) -> Option<&'static ArmorKind> {
        ArmorKind::named(&self.build.worn.as_ref()?.kind)
    }

    /// What its features add to its maximum HP.
    pub(super) fn feature_hp(&self) -> i32 {
        let mut all = self.features();
        all.retain(|held| held.parts().any(|part| part == Part::HpPerLevel));
        all.iter().map(|held| i32::from(held.level)).sum()
    }

    /// From its armor, its shield and its features.
    pub(super) fn derived_ac(&self) -> i32 {
        let base = match (self.worn(), &self.build.worn) {
            (Some(kind), Some(worn)) => {
                kind.ac + i32::from(worn.magic) + i32::from(self.has_part(Part::Armored))
            }
            _ => self.natural_armor().unwrap_or(10),
        };
        let shield = if self.build.has_shield { SHIELD_AC } else { 0 };
        base + self.build.armor.modifiers(self) + shield
    }

    /// The base AC from natural armor. An Unarmored Defense replaces it, since the two do not add up.
    fn natural_armor(&self) -> Option<i32> {
        if self.build.armor.also.is_some() {
            return None;
        }
        let base = |part| if let Part::NaturalArmor(base) = part { Some(base) } else { None };
        self.parts().into_iter().find_map(base)
    }

    /// What its features add to its walking speed. `counts` picks the kinds of gain to add up.
    pub fn speed_gain(&self, counts: impl Fn(Unless) -> bool) -> i32 {
        let worn = self.worn();
        let holds = |unless| match unless {
            Unless::Never => true,
            Unless::HeavyArmor => !worn.is_some_and(ArmorKind::is_heavy),
            Unless::ArmorOrShield => worn.is_none() && !self.build.has_shield,
        };
        let gain = |part| match part {
            Part::Faster(feet, unless) if counts(unless) && holds(unless) => feet,
            _ => 0,
        };
        self.parts().into_iter().map(gain).sum()
    }

    /// Changes the build and the scores as the features that it has gained and lost do.
    pub(super) fn follow_features(&mut self, before: &Self) {
        self.drop_lost_choices(before);
        let old = before.parts();
        let new = self.parts();
        for &part in old.iter().filter(|part| !new.contains(part)) {
            self.lose(part);
        }
        for &part in new.iter().filter(|part| !old.contains(part)) {
            self.gain(part);
        }
        let increases = |all: &[Part]| all.iter().filter(|it| **it == Part::ScoreIncrease).count();
        let open = usize::from(self.build.open_increases) + increases(&new);
        self.build.open_increases = open.saturating_sub(increases(&old)).min(increases(&new)) as u8;
        self.follow_armor(before);
        self.follow_size_and_speed(before);
    }

    fn follow_armor(&mut self, before: &Self) {
        let has_other_armor = self.build.worn != before.build.worn;
        let has_other_defense = self.unarmored_ability() != before.unarmored_ability();
        // A cap on Dex means that it wears armor, even if the sheet does not know which.
        let is_unarmored = self.build.armor.max_dex.is_none();
        if has_other_armor || (has_other_defense && is_unarmored) {
            self.build.armor = match self.worn() {
                Some(kind) => Armor { max_dex: kind.max_dex, also: None },
                None => Armor { max_dex: None, also: self.unarmored_ability() },
            };
        }
    }

    fn follow_size_and_speed(&mut self, before: &Self) {
        if self.build.species != before.build.species {
            self.traits.size = Some(self.usual_size());
            self.traits.speed = Some(self.usual_speed());
        } else if let Some(speed) = self.traits.speed {
            let gain = self.speed_gain(|_| true) - before.speed_gain(|_| true);
            self.traits.speed = Some(speed.saturating_add_signed(gain));
        }
    }

    fn usual_size(&self) -> Size {
        if self.has_part(Part::Small) { Size::Small } else { Size::Medium }
    }

    fn usual_speed(&self) -> u32 {
        USUAL_SPEED.saturating_add_signed(self.speed_gain(|_| true))
    }

    /// Gives it the usual type, size and speed of a character, where it has none.
    pub fn set_usual_body(&mut self) {
        self.traits.creature_type.get_or_insert_with(|| "humanoid".to_owned());
        self.traits.size = self.traits.size.or(Some(self.usual_size()));
        self.traits.speed = self.traits.speed.or(Some(self.usual_speed()));
    }

    /// The best ability that a feature adds to its AC without armor. A monk's is lost with a shield.
    fn unarmored_ability(&self) -> Option<Ability> {
        let abilities = self.parts().into_iter().filter_map(|part| match part {
            Part::Unarmored(Ability::Wis) if self.build.has_shield => None,
            Part::Unarmored(ability) => Some(ability),
            _ => None,
        });
        abilities.max_by_key(|&ability| self.score(ability))
    }

    /// Drops what was picked for a class or a feature that it no longer has.
    fn drop_lost_choices(&mut self, before: &Self) {
        let classes = &self.build.classes;
        self.build.subclasses.retain(|class, _| classes.iter().any(|held| held.name == *class));
        let kept = self.given_features();
        for held in before.given_features() {
            if kept.iter().all(|it| !std::ptr::eq(it.feature, held.feature)) {
                for option in &held.feature.options {
                    self.build.chosen.remove(option.name);
                }
            }
        }
        let has_masteries = |all: &[Held]| {
            all.iter().flat_map(|it| it.parts()).any(|it| matches!(it, Part::Masteries(_)))
        };
        if has_masteries(&before.given_features()) && !has_masteries(&kept) {
            self.build.masteries.clear();
        }
    }

    fn gain(&mut self, part: Part) {
        match part {
            Part::Score(ability) => {
                let score = self.score(ability);
                let most = match self.edition {
                    Edition::Of2024 => 25,
                    Edition::Of2014 => 24,
                };
                let raised = (score + CAPSTONE_GAIN).min(most).max(score);
                Stat::Score(ability).set(self, raised);
            }
            Part::Save(ability) => {
                self.build.saves.insert(ability);
            }
            Part::Skill(skill) if self.build.training(skill) < Training::Proficient => {
                self.build.set_training(skill, Training::Proficient);
            }
            Part::Initiative => self.build.initiative = Training::Proficient,
            _ => {}
        }
    }

    fn lose(&mut self, part: Part) {
        match part {
            Part::Score(ability) => {
                let lowered = self.score(ability) - CAPSTONE_GAIN;
                Stat::Score(ability).set(self, lowered);
            }
            Part::Save(ability) => {
                let first = self.known_classes().next();
                if first.is_none_or(|(class, _)| !class.saves.contains(&ability)) {
                    self.build.saves.remove(&ability);
                }
            }
            Part::Skill(skill) if !self.corrections.skills.contains(&skill) => {
                self.build.set_training(skill, Training::None);
            }
            Part::Initiative => self.build.initiative = Training::None,
            _ => {}
        }
    }
}
