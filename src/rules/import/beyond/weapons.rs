//! The attacks that a D&D Beyond character makes with its items.

use std::collections::BTreeSet;

use serde_json::Value;

use super::actions::{amount, dice, sides};
use super::modifiers::{Modifier, awaits_attunement, is_active, of_item};
use super::{Character, Custom};
use crate::i18n::Message;
use crate::rules::action::{Action, Make, Rider, When};
use crate::rules::character::equipment::WeaponKind;
use crate::rules::character::{Weapon, damage};
use crate::rules::import::Reason;
use crate::rules::import::draft::{Draft, entries};
use crate::rules::import::json::{Json, slug, total};
use crate::rules::prose::ABILITY_NAMES;
use crate::rules::sheet::Ability::{self, Cha, Dex, Str};
use crate::rules::sheet::Sheet;
use crate::rules::terms::DAMAGE_TYPES;

const MAX_WEAPON_MODIFIERS: usize = 20;
/// The `attackType` of a ranged weapon.
const RANGED: i32 = 2;
/// The `categoryId`s of weapons.
const SIMPLE: i32 = 1;
const MARTIAL: i32 = 2;

/// An item that is becoming an attack.
struct Wielded<'a> {
    character: &'a Character<'a>,
    item: &'a Value,
    name: &'a str,
    /// The part of the item that has a weapon's numbers.
    stats: &'a Value,
}

impl Character<'_> {
    /// Equipped items come first, so that they are the last to give way to a sheet's limits.
    pub(super) fn weapons(&self, draft: &mut Draft) -> Result<(), Message> {
        let mut items = entries(self.json["inventory"].each())?;
        items.sort_by_key(|item| item["equipped"] != true);
        for item in items {
            let definition = &item["definition"];
            let name = self.name_of(item, &definition["name"]);
            note_inactive(item, name, draft);
            // A magic staff is not listed as a weapon, but has the behavior of one.
            let stats =
                if is_weapon(item) { definition } else { &definition["weaponBehaviors"][0] };
            if stats["attackType"].is_number() {
                if draft.reads_action(name) {
                    Wielded { character: self, item, name, stats }.add_to(draft);
                }
            } else if is_weapon(item) && !definition["damage"].is_null() {
                draft.left_out.add(Reason::NoAction, name);
            }
        }
        Ok(())
    }
}

fn is_weapon(item: &Value) -> bool {
    item.at("definition.filterType") == "Weapon"
}

/// Lists an item whose modifiers do not count as it is carried.
fn note_inactive(item: &Value, name: &str, draft: &mut Draft) {
    if is_active(item) || of_item(item).next().is_none() {
        return;
    }
    if awaits_attunement(item) {
        draft.left_out.add(Reason::NotAttuned, name);
    } else if item.at("definition.isConsumable") == true {
        draft.left_out.add(Reason::NoAction, name);
    } else if !is_weapon(item) || !of_item(item).all(|each| is_for_its_weapon(&each)) {
        draft.left_out.add(Reason::NotEquipped, name);
    }
}

/// Whether a weapon's modifier changes only that weapon's attack.
fn is_for_its_weapon(modifier: &Modifier) -> bool {
    modifier.kind == "damage" || modifier.subject == "magic"
}

impl<'a> Wielded<'a> {
    fn add_to(&self, draft: &mut Draft) {
        let sheet = &draft.sheet;
        let weapon = self.weapon();
        let (own, conditional): (Vec<_>, Vec<_>) =
            self.own_modifiers().into_iter().partition(Modifier::is_certain);
        let magic = total(own.iter().filter(|each| each.subject == "magic").map(Modifier::value));
        let to_hit = weapon.attack(sheet)
            + magic
            + self.general_bonus("bonus", sheet)
            + self.custom(Custom::ToHitBonus).int().unwrap_or(0);
        let bonus = weapon.modifier(sheet) + magic + self.damage_bonus(sheet);
        let in_one_hand = bonus + self.dueling_bonus(sheet);

        let damage_type = DAMAGE_TYPES.find(self.stats["damageType"].text());
        let extras = own.iter().filter(|each| each.kind == "damage");
        let extras: String = extras.map(|each| extra_damage(each, damage_type)).collect();
        let dealt =
            |dice: &str, bonus| damage::term(self.best_die(dice), bonus, damage_type) + &extras;
        let base = amount(dice(&self.stats["damage"]), &self.stats["fixedDamage"]);
        let mut action = Action {
            name: self.name.to_owned(),
            attack: Some(self.custom(Custom::ToHit).int().unwrap_or(to_hit)),
            damage: base.as_deref().map(|dice| dealt(dice, in_one_hand)),
            make: self.make(),
            ..Action::default()
        };
        if let Some(sides @ 4..=10) = base.as_deref().map(sides)
            && self.has("Versatile")
            && let Ok(damage) = damage::checked(&dealt(&format!("1d{}", sides + 2), bonus))
        {
            action.riders.push(Rider::Instead { damage, when: When::TwoHanded });
        }

        for modifier in conditional {
            draft.left_out.add(Reason::Conditional, &modifier.label());
        }
        if base.is_some() && damage_type.is_none() {
            draft.left_out.add(Reason::NoType, self.name);
        }
        if base.is_none() && !extras.is_empty() {
            draft.left_out.add_part(Reason::NoPlace, self.name, &extras);
        }
        draft.add_action(action, Some(weapon));
    }

    fn custom(&self, kind: Custom) -> &Value {
        self.character.custom(kind, &self.item["id"])
    }

    fn has(&self, property: &str) -> bool {
        self.stats["properties"].each().any(|each| each["name"] == property)
    }

    fn is_ranged(&self) -> bool {
        self.stats["attackType"] == RANGED
    }

    fn is_magical(&self) -> bool {
        self.item.at("definition.magic") == true
    }

    fn make(&self) -> Make {
        Make {
            magical: self.is_magical(),
            silvered: self.custom(Custom::Silvered) == true,
            adamantine: self.custom(Custom::Adamantine) == true,
        }
    }

    /// The die of Martial Arts, if the character has that and this is a monk's weapon.
    fn martial_arts(&self) -> Option<&'a str> {
        let is_simple = self.stats["categoryId"] == SIMPLE;
        let is_monks = self.stats["isMonkWeapon"] == true || (is_simple && !self.has("Two-Handed"));
        if is_monks && !self.is_ranged() { self.character.martial_arts } else { None }
    }

    /// The die of Martial Arts replaces a single smaller die.
    fn best_die<'d>(&'d self, dice: &'d str) -> &'d str {
        match self.martial_arts() {
            Some(die) if (1..sides(die)).contains(&sides(dice)) => die,
            _ => dice,
        }
    }

    fn weapon(&self) -> Weapon {
        let category = match self.stats["categoryId"].int() {
            Some(SIMPLE) => "simple-weapons",
            Some(MARTIAL) => "martial-weapons",
            _ => "firearms",
        };
        let kind = self.stats["type"].text();
        let proficient = self.custom(Custom::PactWeapon) == true
            || self.character.modifiers.has("proficiency", &[category, &slug(kind)]);
        // A sheet keeps the kind of weapon only where the name does not give it.
        let kind = WeaponKind::behind(kind).filter(|it| WeaponKind::behind(self.name) != Some(it));
        let kind = kind.map(|kind| kind.name.to_owned());
        Weapon { abilities: self.abilities(), proficient, adds_to_damage: true, kind }
    }

    /// Those that the attack may be made with.
    fn abilities(&self) -> BTreeSet<Ability> {
        let mut abilities = BTreeSet::from([if self.is_ranged() { Dex } else { Str }]);
        if self.has("Finesse") || self.martial_arts().is_some() {
            abilities.extend([Str, Dex]);
        }
        let is_2024_pact = self.custom(Custom::PactWeapon) == true && self.character.is_2024;
        if self.custom(Custom::HexWeapon) == true || is_2024_pact {
            abilities.insert(Cha);
        }
        if self.is_magical() {
            let modifiers = &self.character.modifiers;
            for each in modifiers.take(|each| each.subject.starts_with("magic-item-attack-with-")) {
                let named = ABILITY_NAMES.iter().position(|name| each.subject.ends_with(name));
                abilities.extend(named.map(|at| Ability::ALL[at]));
            }
        }
        abilities
    }

    /// The item's modifiers of its own attack. They hold even while it is not equipped.
    fn own_modifiers(&self) -> Vec<Modifier<'a>> {
        // Taking them from the character's keeps them from being listed as unused.
        self.character.modifiers.take(|each| each.is_of(self.item) && is_for_its_weapon(each));
        if awaits_attunement(self.item) {
            return Vec::new();
        }
        of_item(self.item).filter(is_for_its_weapon).take(MAX_WEAPON_MODIFIERS).collect()
    }

    /// The sum of the character's modifiers of this kind for all melee or all ranged attacks.
    fn general_bonus(&self, kind: &str, sheet: &Sheet) -> i32 {
        let subjects = if self.is_ranged() {
            ["weapon-attacks", "ranged-attacks", "ranged-weapon-attacks"]
        } else {
            ["weapon-attacks", "melee-attacks", "melee-weapon-attacks"]
        };
        self.character.modifiers.sum(kind, &subjects, sheet)
    }

    fn damage_bonus(&self, sheet: &Sheet) -> i32 {
        self.general_bonus("damage", sheet)
            + self.character.modifiers.sum("damage", &[&slug(self.stats["type"].text())], sheet)
            + self.custom(Custom::Damage).int().unwrap_or(0)
    }

    fn dueling_bonus(&self, sheet: &Sheet) -> i32 {
        if self.is_ranged() || self.has("Two-Handed") {
            return 0;
        }
        self.character.modifiers.sum("damage", &["one-handed-melee-attacks"], sheet)
    }
}

/// `+1d6[fire]`. Where the modifier names no type, it is the weapon's.
fn extra_damage(modifier: &Modifier, usual: Option<&str>) -> String {
    let kind = DAMAGE_TYPES.find(modifier.subject).or(usual);
    match modifier.dice() {
        Some(dice) => format!("+{}", damage::term(dice, 0, kind)),
        None => format!("+{}", damage::term("", modifier.value(), kind)),
    }
}
