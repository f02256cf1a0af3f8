//! The AC of a D&D Beyond character: the best one way to work it out, then a shield and bonuses.

use serde_json::Value;

use super::modifiers::Modifier;
use super::{Character, Custom, ability, title};
use crate::i18n::Message;
use crate::rules::character::{Armor, Stat};
use crate::rules::import::Reason;
use crate::rules::import::draft::{Draft, entries};
use crate::rules::import::json::{Json, total};
use crate::rules::sheet::Sheet;

const LIGHT: i32 = 1;
const MEDIUM: i32 = 2;
const HEAVY: i32 = 3;
const SHIELD: i32 = 4;

/// A way to work out the AC.
struct Way {
    /// What it adds to 10 and the modifiers.
    bonus: i32,
    armor: Armor,
}

#[derive(Clone, Copy)]
struct Gear {
    has_armor: bool,
    has_shield: bool,
}

impl Way {
    fn fixed(ac: i32) -> Self {
        Self { bonus: ac - 10, armor: Armor::NO_DEX }
    }

    fn plus(self, bonus: i32) -> Self {
        Self { bonus: self.bonus + bonus, ..self }
    }
}

fn armor_type(item: &Value) -> Option<i32> {
    let names = ["Light Armor", "Medium Armor", "Heavy Armor", "Shield"];
    let named = || (LIGHT..).zip(names).find(|(_, name)| item.at("definition.type") == name);
    let id = item.at("definition.armorTypeId").int().filter(|id| (LIGHT..=SHIELD).contains(id));
    id.or_else(|| named().map(|(id, _)| id))
}

pub fn is_shield(item: &Value) -> bool {
    armor_type(item) == Some(SHIELD)
}

/// Whether it gives disadvantage on Stealth.
pub fn is_noisy(item: &Value) -> bool {
    item.at("definition.stealthCheck") == 2
}

/// The AC of a suit or a shield, with those of the bonuses in `magic` that are its own.
fn with_magic(item: &Value, magic: &[&Modifier]) -> i32 {
    let own = magic.iter().filter(|each| each.is_of(item));
    item.at("definition.armorClass").int().unwrap_or(0) + total(own.map(|each| each.value()))
}

impl Character<'_> {
    pub(super) fn armor_class(&self, draft: &mut Draft) -> Result<(), Message> {
        let equipped =
            entries(self.json["inventory"].each().filter(|item| item["equipped"] == true))?;
        for item in equipped.iter().filter(|item| is_noisy(item)) {
            draft.left_out.add_part(Reason::NotANumber, title(item), "stealth");
        }
        let sheet = &draft.sheet;
        // The magic of a suit or a shield counts only for the one that is used.
        let all_bonuses = self.modifiers.find("bonus", &["armor-class"]);
        let (magic, bonuses): (Vec<_>, Vec<_>) =
            all_bonuses.into_iter().partition(|each| each.item.and_then(armor_type).is_some());
        let shields = equipped.iter().filter(|item| is_shield(item));
        let shield = shields.map(|item| with_magic(item, &magic)).max();
        let suits = self.suits(&equipped, &magic);
        let gear = Gear { has_armor: !suits.is_empty(), has_shield: shield.is_some() };

        let mut way = self.best_way(suits, gear, sheet);
        if let Some(base) = self.custom(Custom::AcBase, &Value::Null).int() {
            way = Way::fixed(base);
        }
        way.bonus += shield.unwrap_or(0)
            + total(bonuses.iter().map(|each| each.amount(sheet)))
            + self.custom_sum([Custom::AcMagic, Custom::AcMisc], &Value::Null)
            + self.dual_wielding_bonus(&equipped, sheet);
        if let Some(ac) = self.custom(Custom::Ac, &Value::Null).int() {
            way = Way::fixed(ac);
        }
        draft.sheet.build.armor = way.armor;
        draft.derive(Stat::Ac, way.bonus)
    }

    /// A way for each equipped suit of armor.
    fn suits(&self, equipped: &[&Value], magic: &[&Modifier]) -> Vec<Way> {
        let raised = self.modifiers.find("set", &["ac-max-dex-armored-modifier"]);
        let medium_dex = raised.iter().map(|each| each.value().min(10)).fold(2, i32::max);
        let way = |item: &&Value| {
            let max_dex = match armor_type(item)? {
                LIGHT => None,
                MEDIUM => Some(medium_dex),
                HEAVY => Some(0),
                _ => return None,
            };
            Some(Way { bonus: with_magic(item, magic) - 10, armor: Armor { max_dex, also: None } })
        };
        equipped.iter().filter_map(way).collect()
    }

    /// With the bonuses that hold only in armor, or only without any.
    fn best_way(&self, suits: Vec<Way>, gear: Gear, sheet: &Sheet) -> Way {
        let armored = self.modifiers.sum("bonus", &["armored-armor-class"], sheet);
        let mut unarmored = self.modifiers.find("bonus", &["unarmored-armor-class"]);
        if gear.has_armor {
            unarmored.clear();
        } else if gear.has_shield {
            unarmored.retain(|each| !each.label().starts_with("Bracers of Defense"));
        }
        let unarmored = total(unarmored.iter().map(|each| each.amount(sheet)));
        let suits = suits.into_iter().map(|way| way.plus(armored));
        let others = self.without_armor(gear).into_iter().map(|way| way.plus(unarmored));
        let best = suits.chain(others).max_by_key(|way| way.bonus + way.armor.modifiers(sheet));
        best.unwrap_or(Way::fixed(10))
    }

    fn dual_wielding_bonus(&self, equipped: &[&Value], sheet: &Sheet) -> i32 {
        let bonus = self.modifiers.sum("bonus", &["dual-wield-armor-class"], sheet);
        let is_dual = |item: &&Value| self.custom(Custom::DualWield, &item["id"]) == true;
        if equipped.iter().any(is_dual) { bonus } else { 0 }
    }

    /// The ways that need no suit. For one who wears a suit, only natural armor is among them.
    fn without_armor(&self, gear: Gear) -> Vec<Way> {
        let limits = self
            .modifiers
            .take(|each| matches!(each.subject, "ac-max-dex-modifier" | "unarmored-dex-ac-bonus"));
        let mut ways = Vec::new();
        for each in self.modifiers.find("set", &["unarmored-armor-class"]) {
            let is_monks = each.class.is_some_and(|class| class.at("definition.name") == "Monk");
            let is_natural = each.class.is_none() && each.item.is_none();
            if (gear.has_armor && !is_natural) || (gear.has_shield && is_monks) {
                continue;
            }
            // A tortle's shell takes no Dex, but a tortle monk's Unarmored Defense does.
            let limit =
                limits.iter().find(|limit| limit.json["componentId"] == each.json["componentId"]);
            let max_dex = limit.map(|limit| limit.value().clamp(0, 10));
            let armor = Armor { max_dex, also: ability(&each.json["statId"]) };
            ways.push(Way { bonus: each.value(), armor });
        }
        let shells = self.modifiers.find("set", &["minimum-base-armor"]);
        ways.extend(shells.iter().map(|each| Way::fixed(each.value())));
        if !gear.has_armor {
            ways.push(Way { bonus: 0, armor: Armor::default() });
        }
        ways
    }
}
