//! A sheet's weapons, and how their numbers follow its scores and its features.

use std::collections::BTreeSet;

use super::build::Weapon;
use super::classes::{martial_arts_die, translations};
use super::damage;
use super::equipment::{WeaponKind, words};
use super::features::Part;
use crate::rules::action::{Action, Make, Rider, When};
use crate::rules::sheet::Ability::{Cha, Dex, Str};
use crate::rules::sheet::{MAX_BONUS, Sheet};

const STYLE_BONUS: i32 = 2;

/// A weapon as it is picked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wielded {
    pub kind: &'static WeaponKind,
    pub magic: u8,
    pub make: Make,
    /// A versatile one, with its larger die.
    pub is_in_both_hands: bool,
}

impl Weapon {
    pub fn modifier(&self, sheet: &Sheet) -> i32 {
        self.abilities.iter().map(|&ability| sheet.modifier(ability)).max().unwrap_or(0)
    }

    pub fn attack(&self, sheet: &Sheet) -> i32 {
        let proficiency = if self.proficient { sheet.proficiency() } else { 0 };
        self.modifier(sheet) + proficiency
    }
}

impl Action {
    pub fn is_unarmed(&self) -> bool {
        let english = translations(&self.name).first().unwrap_or(&self.name);
        words(english).iter().any(|word| word == "unarmed")
    }
}

impl Sheet {
    /// Which of the SRD's weapons an attack is made with, by what its file said or else by its name.
    pub fn weapon_kind(&self, action: &Action) -> Option<&'static WeaponKind> {
        action.attack?;
        let told = self.build.weapons.get(&action.name).and_then(|weapon| weapon.kind.as_ref());
        let told = told.and_then(|name| WeaponKind::named(name));
        Some(told.or_else(|| WeaponKind::behind(&action.name))?.in_edition(self.edition))
    }

    pub fn is_mastered(&self, kind: &WeaponKind) -> bool {
        self.build.masteries.contains(kind.name) && !self.build.removed.contains("Weapon Mastery")
    }

    /// A monk in armor or with a shield has no Martial Arts.
    pub fn is_armored_monk(&self) -> bool {
        (self.build.worn.is_some() || self.build.has_shield) && self.has_part(Part::MartialArts)
    }

    pub fn uses_martial_arts(&self) -> bool {
        self.has_part(Part::MartialArts) && !self.is_armored_monk()
    }

    /// A versatile weapon's attack with its larger die.
    pub fn in_both_hands(&self, action: &Action) -> Option<Action> {
        let written = action.riders.iter().find_map(|rider| match rider {
            Rider::Instead { damage, when: When::TwoHanded } => Some(damage.clone()),
            _ => None,
        });
        let of_kind = || {
            // Only a character carries the SRD's weapons.
            self.level?;
            let kind = self.weapon_kind(action)?;
            let [one, both] = [kind.dice, kind.versatile?].map(|it| self.best_dice(kind, it));
            Some(damage::with_dice(action.damage.as_ref()?, &one, &both))
        };
        Some(Action { damage: Some(written.or_else(of_kind)?), ..action.clone() })
    }

    /// How its class and its features let it use such a weapon.
    fn handling(&self, kind: &'static WeaponKind) -> Weapon {
        let kind = kind.in_edition(self.edition);
        let parts = self.parts();
        let mut abilities = BTreeSet::from([if kind.is("ranged") { Dex } else { Str }]);
        if kind.is("finesse") || kind.is_monk_weapon && self.uses_martial_arts() {
            abilities.extend([Str, Dex]);
        }
        let is_pact = kind.is("melee") && parts.contains(&Part::PactWeapon);
        abilities.extend(is_pact.then_some(Cha));
        let is_trained = parts.contains(&Part::Weapon(kind.name))
            || parts.iter().any(|it| matches!(it, Part::Weapons(tag) if kind.is(tag)));
        let has_class = self.known_classes().next().is_some();
        let proficient = is_pact || is_trained || !has_class;
        Weapon { abilities, proficient, adds_to_damage: true, kind: None }
    }

    /// The Martial Arts die, if that is larger than `dice`.
    fn best_dice(&self, kind: &WeaponKind, dice: &str) -> String {
        let monk =
            self.features().into_iter().find(|it| it.parts().any(|it| it == Part::MartialArts));
        let own = dice.strip_prefix("1d").and_then(|sides| sides.parse::<u8>().ok());
        match (monk.map(|held| martial_arts_die(self.edition, held.level)), own) {
            (Some(sides), Some(own))
                if kind.is_monk_weapon && sides > own && !self.is_armored_monk() =>
            {
                format!("1d{sides}")
            }
            _ => dice.to_owned(),
        }
    }

    pub(super) fn style_bonus(&self, kind: &WeaponKind) -> i32 {
        if kind.is("ranged") && self.has_part(Part::Archery) { STYLE_BONUS } else { 0 }
    }

    pub(super) fn weapon_action(&self, wielded: Wielded) -> (Action, Weapon) {
        let Wielded { kind, magic, make, is_in_both_hands } = wielded;
        let kind = kind.in_edition(self.edition);
        let weapon = self.handling(kind);
        let magic = i32::from(magic);
        let dealt = |dice: &str| {
            let bonus = weapon.modifier(self) + magic;
            damage::term(&self.best_dice(kind, dice), bonus, Some(kind.damage_type))
        };
        let mut action = Action {
            name: if magic == 0 { kind.name.to_owned() } else { format!("{} +{magic}", kind.name) },
            attack: Some(weapon.attack(self) + magic + self.style_bonus(kind)),
            damage: Some(dealt(kind.dice)),
            make,
            ..Action::default()
        };
        match kind.versatile.map(dealt) {
            Some(larger) if is_in_both_hands => action.damage = Some(larger),
            Some(damage) => action.riders.push(Rider::Instead { damage, when: When::TwoHanded }),
            None => {}
        }
        (action, weapon)
    }

    pub(super) fn move_weapons(&mut self, before: &Self) {
        let mut actions = std::mem::take(&mut self.actions);
        for action in &mut actions {
            let Some(old) = self.build.weapons.get(&action.name).cloned() else { continue };
            let mut new = old.clone();
            let mut style = 0;
            if let Some(kind) = self.weapon_kind(action) {
                self.follow_handling(before, kind, &mut new);
                style = self.style_bonus(kind) - before.style_bonus(kind);
                if style > 0 && before.lead_to_hit(action, &old) >= style {
                    style = 0;
                }
                self.follow_dice(before, kind, action);
            } else if action.is_unarmed() && before.is_armored_monk() != self.is_armored_monk() {
                new.abilities.remove(&Dex);
                new.abilities.insert(Str);
                new.abilities.extend(self.uses_martial_arts().then_some(Dex));
            }
            let by = new.attack(self) - old.attack(before) + style;
            let dc = action.save.as_mut().map(|save| &mut save.dc);
            for number in action.attack.iter_mut().chain(dc) {
                *number = (*number + by).clamp(-MAX_BONUS, MAX_BONUS);
            }
            if new.adds_to_damage {
                add_damage(action, new.modifier(self) - old.modifier(before));
            }
            self.build.weapons.insert(action.name.clone(), new);
        }
        self.actions = actions;
    }

    /// In one hand and in two, as the Martial Arts die or the edition changes.
    fn follow_dice(&self, before: &Self, kind: &'static WeaponKind, action: &mut Action) {
        let old = kind.in_edition(before.edition);
        let follow = |formula: &mut String, was: &str, is: &str| {
            let was = before.best_dice(old, was);
            *formula = damage::with_dice(formula, &was, &self.best_dice(kind, is));
        };
        if let Some(formula) = &mut action.damage {
            follow(formula, old.dice, kind.dice);
        }
        for rider in &mut action.riders {
            if let (Rider::Instead { damage, when: When::TwoHanded }, Some(dice)) =
                (rider, kind.versatile)
            {
                follow(damage, old.versatile.unwrap_or(dice), dice);
            }
        }
    }

    /// Takes over what has changed in its handling, and keeps what a file said beyond that.
    fn follow_handling(&self, before: &Self, kind: &'static WeaponKind, weapon: &mut Weapon) {
        let old = before.handling(kind);
        let new = self.handling(kind);
        weapon.abilities.retain(|it| new.abilities.contains(it) || !old.abilities.contains(it));
        weapon.abilities.extend(new.abilities.difference(&old.abilities));
        if new.proficient != old.proficient {
            weapon.proficient = new.proficient;
        }
    }

    /// Whether a file or the player has put a style's bonus into its damage, and not into its attack.
    pub fn holds_style_in_damage(&self, action: &Action) -> bool {
        let usual = Weapon { proficient: true, ..Weapon::default() };
        let weapon = self.build.weapons.get(&action.name).unwrap_or(&usual);
        self.lead_to_hit(action, weapon) <= -STYLE_BONUS
    }

    /// What an attack adds to hit and not to its damage, as a fighting style does and magic does not.
    fn lead_to_hit(&self, action: &Action, weapon: &Weapon) -> i32 {
        let to_hit = action.attack.unwrap_or_default() - weapon.attack(self);
        let dealt = action.damage.as_deref().map_or(0, damage::bonus) - weapon.modifier(self);
        to_hit - dealt
    }
}

pub fn add_damage(action: &mut Action, by: i32) {
    let Some(formula) = &mut action.damage else { return };
    *formula = damage::moved(formula, by);
    for rider in &mut action.riders {
        if let Rider::Instead { damage: formula, .. } = rider {
            *formula = damage::moved(formula, by);
        }
    }
}
