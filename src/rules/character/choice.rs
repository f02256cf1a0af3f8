//! What a player chooses for a character, by an edit or from a menu.

use std::collections::BTreeSet;

use super::build::{Training, Worn};
use super::equipment::{ArmorKind, Tool, WeaponKind, words};
use super::features::{Feature, Origin};
use super::stat::Stat;
use super::translations::in_english;
use super::weapons::Wielded;
use crate::i18n::{Message, fold, msg};
use crate::rules::sheet::Sheet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Species(&'static Origin),
    NoSpecies,
    Subclass(&'static Origin),
    NoSubclass,
    /// By the key of the class.
    NoSubclassOf(&'static str),
    /// A feat, an option of a feature, or any other feature.
    Feature(&'static Feature),
    NoFeature(&'static Feature),
    Weapon(Wielded),
    /// With its magic bonus.
    Armor(&'static ArmorKind, u8),
    NoArmor,
    Shield,
    NoShield,
    Mastery(&'static WeaponKind),
    NoMastery(&'static WeaponKind),
    Tool(&'static Tool, Training),
}

impl Sheet {
    pub(super) fn choose(&mut self, choice: Choice) -> Result<(), Message> {
        match choice {
            Choice::Species(species) => {
                self.rebuild_for_gain(|sheet| sheet.build.species = Some(species.name.to_owned()));
            }
            Choice::NoSpecies => self.rebuild(|sheet| sheet.build.species = None),
            Choice::Subclass(subclass) => self.choose_subclass(subclass)?,
            Choice::NoSubclass => self.rebuild(|sheet| sheet.build.subclasses.clear()),
            Choice::NoSubclassOf(class) => {
                self.rebuild(|sheet| {
                    sheet.build.subclasses.remove(class);
                });
            }
            Choice::Feature(feature) => self.add_feature(feature),
            Choice::NoFeature(feature) => self.remove_feature(feature),
            Choice::Weapon(wielded) => self.wield(wielded)?,
            Choice::Armor(kind, magic) => self.wear(kind, magic),
            Choice::NoArmor => self.rebuild(|sheet| sheet.build.worn = None),
            Choice::Shield => self.rebuild(|sheet| sheet.build.has_shield = true),
            Choice::NoShield => self.rebuild(|sheet| sheet.build.has_shield = false),
            Choice::Mastery(kind) if kind.in_edition(self.edition).mastery.is_none() => {
                return Err(msg!("edit-no-masteries", year = self.edition.year()));
            }
            Choice::Mastery(kind) => {
                self.build.masteries.insert(kind.name.to_owned());
            }
            Choice::NoMastery(kind) => {
                self.build.masteries.remove(kind.name);
            }
            Choice::Tool(tool, Training::None) => {
                self.build.tools.remove(tool.name);
            }
            Choice::Tool(tool, training) => {
                self.build.tools.insert(tool.name.to_owned(), training);
            }
        }
        Ok(())
    }

    /// As [`Sheet::rebuild`], for gaining features. If a total is already above what the build gave by
    /// the features' bonus, a file or the player has probably added it, so it is not added again.
    fn rebuild_for_gain(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.clone();
        self.rebuild(change);
        for stat in Stat::all().filter(|stat| !matches!(stat, Stat::Score(_))) {
            let (Some(was), Some(is)) = (stat.get(&before), stat.get(self)) else { continue };
            if is > was && stat.surplus(&before) >= is - was {
                stat.set(self, was);
            }
        }
    }

    fn choose_subclass(&mut self, subclass: &'static Origin) -> Result<(), Message> {
        let class = subclass.class.unwrap_or_default();
        if self.build.classes.iter().all(|held| held.name != class) {
            let class = Message::new(format!("class-{class}"));
            return Err(msg!("edit-other-class", subclass = subclass.name, class = class));
        }
        self.rebuild_for_gain(|sheet| {
            sheet.build.subclasses.insert(class.to_owned(), subclass.name.to_owned());
        });
        Ok(())
    }

    /// It takes the place of another option of its feature, where only one may be picked.
    pub(super) fn add_feature(&mut self, feature: &'static Feature) {
        let given = self.given_features();
        let is_given = given.iter().any(|held| held.feature.name == feature.name);
        let parent = given.iter().find(|held| held.feature.options.contains(feature));
        let replaced = parent.filter(|it| it.feature.has_one_option());
        self.corrections.features.insert(feature.name.to_owned());
        self.rebuild_for_gain(|sheet| {
            let build = &mut sheet.build;
            for option in replaced.iter().flat_map(|held| &held.feature.options) {
                build.chosen.remove(option.name);
            }
            build.removed.remove(feature.name);
            if !is_given {
                build.chosen.insert(feature.name.to_owned());
            }
        });
    }

    /// Removes the feature's options too.
    pub(super) fn remove_feature(&mut self, feature: &'static Feature) {
        let is_given = self.given_features().iter().any(|held| held.feature.name == feature.name);
        self.corrections.features.insert(feature.name.to_owned());
        self.rebuild(|sheet| {
            for each in feature.options.iter().chain([feature]) {
                sheet.build.chosen.remove(each.name);
            }
            if is_given {
                sheet.build.removed.insert(feature.name.to_owned());
            }
        });
    }

    /// It takes the place of a plain weapon of its kind, with or without magic.
    fn wield(&mut self, wielded: Wielded) -> Result<(), Message> {
        let (action, weapon) = self.weapon_action(wielded);
        for name in self.plain_weapons(wielded.kind) {
            if fold(&name) != fold(&action.name) {
                self.remove_action(&name);
            }
        }
        self.put_action(action, Some(weapon))
    }

    /// The names of its weapons of this kind that have no name of their own.
    pub(super) fn plain_weapons(&self, kind: &WeaponKind) -> Vec<String> {
        let is_plain = |name: &str| {
            let name = name.split(" +").next().unwrap_or_default();
            // A file may write `Crossbow, Light`.
            BTreeSet::from_iter(words(name)) == BTreeSet::from_iter(words(kind.name))
                || in_english(name) == kind.name
        };
        self.actions.iter().map(|it| it.name.clone()).filter(|name| is_plain(name)).collect()
    }

    /// If the sheet did not know its armor, its old AC included that armor, so the AC is set anew.
    fn wear(&mut self, kind: &ArmorKind, magic: u8) {
        let was_known = self.build.worn.is_some();
        let worn = Worn { kind: kind.name.to_owned(), magic, is_silent: false };
        self.rebuild(|sheet| sheet.build.worn = Some(worn));
        if !was_known {
            let ac = self.derived_ac();
            Stat::Ac.set(self, ac);
            self.corrections.numbers.remove(&Stat::Ac.key());
        }
    }
}
