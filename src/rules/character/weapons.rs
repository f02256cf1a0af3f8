//! A sheet's weapons, and how their numbers follow its scores and its features.

use std::collections::BTreeSet;

use super::build::Weapon;
use super::classes::martial_arts_die;
use super::damage;
use super::equipment::{WeaponKind, words};
use super::features::Part;
use super::holding::Held;
use super::translations::in_english;
use crate::rules::action::{Action, Make, Rider, When};
use crate::rules::sheet::Ability::{Cha, Dex, Str};
use crate::rules::sheet::{Ability, MAX_BONUS, Sheet};

const STYLE_BONUS: i32 = 2;

/// A weapon as it is picked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wielded {
    pub kind: &'static WeaponKind,
    pub magic: u8,
    pub make: Make,
    /// A versatile weapon then deals its larger die.
    pub is_in_both_hands: bool,
}

impl Weapon {
    /// The usual weapon, which adds the best of these abilities to its attack and its damage.
    pub(super) fn proficient_with(abilities: impl IntoIterator<Item = Ability>) -> Self {
        let abilities = abilities.into_iter().collect();
        Self { abilities, proficient: true, adds_to_damage: true, kind: None }
    }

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
        words(in_english(&self.name)).iter().any(|word| word == "unarmed")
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
        if kind.is("finesse") || (kind.is_monk_weapon && self.uses_martial_arts()) {
            abilities.extend([Str, Dex]);
        }
        let is_pact = kind.is("melee") && parts.contains(&Part::PactWeapon);
        if is_pact {
            abilities.insert(Cha);
        }
        let is_trained = parts.contains(&Part::Weapon(kind.name))
            || parts.iter().any(|it| matches!(it, Part::Weapons(tag) if kind.is(tag)));
        let has_class = self.known_classes().next().is_some();
        let proficient = is_pact || is_trained || !has_class;
        Weapon { proficient, ..Weapon::proficient_with(abilities) }
    }

    /// The Martial Arts die, if that is larger than `dice`.
    fn best_dice(&self, kind: &WeaponKind, dice: &str) -> String {
        let is_martial_arts = |held: &Held| held.parts().any(|part| part == Part::MartialArts);
        if kind.is_monk_weapon
            && let Some(monk) = self.features().into_iter().find(is_martial_arts)
            && !self.is_armored_monk()
            && let Some(Ok(own)) = dice.strip_prefix("1d").map(str::parse::<u8>)
        {
            return format!("1d{}", martial_arts_die(self.edition, monk.level).max(own));
        }
        dice.to_owned()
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

    /// Moves the numbers of each attack that follows the sheet as far as the sheet has moved them.
    pub(super) fn move_weapons(&mut self, before: &Self) {
        let mut actions = std::mem::take(&mut self.actions);
        for action in &mut actions {
            if let Some(old) = self.build.weapons.get(&action.name) {
                let new = self.move_weapon(before, action, old);
                self.build.weapons.insert(action.name.clone(), new);
            }
        }
        self.actions = actions;
    }

    /// Returns how the attack follows the sheet from now on.
    fn move_weapon(&self, before: &Self, action: &mut Action, old: &Weapon) -> Weapon {
        let mut new = old.clone();
        let mut from_style = 0;
        if let Some(kind) = self.weapon_kind(action) {
            self.follow_handling(before, kind, &mut new);
            from_style = self.style_bonus(kind) - before.style_bonus(kind);
            let is_already_included = before.extra_to_hit(action, old) >= from_style;
            if from_style > 0 && is_already_included {
                from_style = 0;
            }
            self.follow_dice(before, kind, action);
        } else if action.is_unarmed() && before.is_armored_monk() != self.is_armored_monk() {
            new.abilities.insert(Str);
            if self.uses_martial_arts() {
                new.abilities.insert(Dex);
            } else {
                new.abilities.remove(&Dex);
            }
        }
        let by = new.attack(self) - old.attack(before) + from_style;
        let dc = action.save.as_mut().map(|save| &mut save.dc);
        for number in action.attack.iter_mut().chain(dc) {
            *number = (*number + by).clamp(-MAX_BONUS, MAX_BONUS);
        }
        if new.adds_to_damage {
            add_damage(action, new.modifier(self) - old.modifier(before));
        }
        new
    }

    /// Updates its dice in one hand and in two, as the Martial Arts die or the edition changes.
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
        self.extra_to_hit(action, weapon) <= -STYLE_BONUS
    }

    /// What an attack adds to hit and not to its damage, as a fighting style does and magic does not.
    fn extra_to_hit(&self, action: &Action, weapon: &Weapon) -> i32 {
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
