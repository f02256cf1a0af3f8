//! The AC of a D&D Beyond character: the best one way to work it out, then a shield and bonuses.

use serde_json::Value;

use super::modifiers::Modifier;
use super::{Character, Custom, ability, title};
use crate::i18n::Message;
use crate::rules::character::{Armor, Stat};
use crate::rules::import::Reason;
use crate::rules::import::draft::{Draft, entries};
use crate::rules::import::json::{Json, total};

const LIGHT: i32 = 1;
const MEDIUM: i32 = 2;
const HEAVY: i32 = 3;
const SHIELD: i32 = 4;

/// A way to work out the AC.
struct Way {
    /// What it adds to 10 and the modifiers.
    bonus: i32,
    armor: Armor,
    is_worn: bool,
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

impl Character<'_> {
    pub(super) fn armor_class(&self, draft: &mut Draft) -> Result<(), Message> {
        let equipped =
            entries(self.json["inventory"].each().filter(|item| item["equipped"] == true))?;
        for item in equipped.iter().filter(|item| item.at("definition.stealthCheck") == 2) {
            draft.left_out.add_part(Reason::NotANumber, title(item), "stealth");
        }
        // The magic of a second suit or shield does not count.
        let (magic, bonuses): (Vec<&Modifier>, Vec<_>) =
            (self.modifiers.find("bonus", &["armor-class"]))
                .into_iter()
                .partition(|each| each.item.and_then(armor_type).is_some());
        let with_magic = |item: &Value| {
            let own =
                magic.iter().filter(|each| each.item.is_some_and(|of| std::ptr::eq(of, item)));
            item.at("definition.armorClass").int().unwrap_or(0)
                + total(own.map(|each| each.value()))
        };
        let shields = equipped.iter().filter(|item| is_shield(item));
        let shield = shields.map(|item| with_magic(item)).max();
        let medium_dex = self.modifiers.find("set", &["ac-max-dex-armored-modifier"]);
        let medium_dex = medium_dex.iter().map(|each| each.value().min(10)).fold(2, i32::max);
        let worn = equipped.iter().filter_map(|item| {
            let max_dex = match armor_type(item)? {
                LIGHT => None,
                MEDIUM => Some(medium_dex),
                HEAVY => Some(0),
                _ => return None,
            };
            Some(Way {
                bonus: with_magic(item) - 10,
                armor: Armor { max_dex, also: None },
                is_worn: true,
            })
        });
        let mut ways: Vec<_> = worn.collect();
        ways.extend(self.without_armor(!ways.is_empty(), shield.is_some()));

        let sheet = &draft.sheet;
        let armored = self.modifiers.sum("bonus", &["armored-armor-class"], sheet);
        let unarmored =
            total(self.modifiers.find("bonus", &["unarmored-armor-class"]).iter().map(|each| {
                let needs_free_hand = each.label().starts_with("Bracers of Defense");
                if needs_free_hand && shield.is_some() { 0 } else { each.amount(sheet) }
            }));
        let wears_any = ways.iter().any(|way| way.is_worn);
        let bonus = |way: &Way| match (way.is_worn, wears_any) {
            (true, _) => way.bonus + armored,
            (false, true) => way.bonus,
            (false, false) => way.bonus + unarmored,
        };
        let best = ways.iter().max_by_key(|way| bonus(way) + way.armor.modifiers(sheet));
        let (armor, base) = match (self.custom(Custom::AcBase, &Value::Null).int(), best) {
            (None, Some(way)) => (way.armor, bonus(way)),
            (base, _) => (Armor::NO_DEX, base.unwrap_or(10) - 10),
        };
        let dual = self.modifiers.sum("bonus", &["dual-wield-armor-class"], sheet);
        let holds_two =
            equipped.iter().any(|item| self.custom(Custom::DualWield, &item["id"]) == true);
        let bonus = base
            + shield.unwrap_or(0)
            + total(bonuses.iter().map(|each| each.amount(sheet)))
            + self.custom_sum([Custom::AcMagic, Custom::AcMisc], &Value::Null)
            + if holds_two { dual } else { 0 };
        let fixed = self.custom(Custom::Ac, &Value::Null).int();
        draft.sheet.build.armor = if fixed.is_some() { Armor::NO_DEX } else { armor };
        draft.derive(Stat::Ac, fixed.map_or(bonus, |fixed| fixed - 10))
    }

    /// Under armor, only the natural armor of a species is left.
    fn without_armor(&self, wears_armor: bool, has_shield: bool) -> Vec<Way> {
        let way = |bonus, armor| Way { bonus, armor, is_worn: false };
        let limits = self
            .modifiers
            .take(|each| matches!(each.subject, "ac-max-dex-modifier" | "unarmored-dex-ac-bonus"));
        let own =
            self.modifiers.find("set", &["unarmored-armor-class"]).into_iter().filter(|each| {
                let is_monk = each.class.is_some_and(|class| class.at("definition.name") == "Monk");
                let is_natural = each.class.is_none() && each.item.is_none();
                (is_natural || !wears_armor) && !(is_monk && has_shield)
            });
        let own = own.map(|each| {
            // A tortle's shell takes no Dex, but a tortle monk's Unarmored Defense does.
            let limit =
                limits.iter().find(|limit| limit.json["componentId"] == each.json["componentId"]);
            let max_dex = limit.map(|limit| limit.value().clamp(0, 10));
            way(each.value(), Armor { max_dex, also: ability(&each.json["statId"]) })
        });
        let shells = self.modifiers.find("set", &["minimum-base-armor"]).into_iter();
        let plain = (!wears_armor).then(|| way(0, Armor::default()));
        own.chain(shells.map(|each| way(each.value() - 10, Armor::NO_DEX))).chain(plain).collect()
    }
}
