//! The AC of a Foundry actor: the best of its calculations, then a shield and bonuses.

use serde_json::Value;

use super::effects::awaits_attunement;
use super::{Actor, formula};
use crate::i18n::Message;
use crate::rules::character::{Armor, Stat};
use crate::rules::import::Reason;
use crate::rules::import::draft::Draft;
use crate::rules::import::json::Json;
use crate::rules::sheet::{Ability, Sheet};

/// What an actor of version 6 has unless it says otherwise.
pub const USUAL_CALCULATIONS: [&str; 2] = ["unarmored", "armored"];
const MAX_CALCULATIONS: usize = 20;

/// One way to work out the AC.
#[derive(Clone, Copy)]
struct Way {
    /// Before any modifier.
    base: i32,
    armor: Armor,
}

/// What is equipped.
#[derive(Clone, Copy)]
struct Gear {
    armor: Option<Way>,
    shield: Option<i32>,
}

impl Way {
    fn unarmored(base: i32, also: Option<Ability>) -> Self {
        Self { base, armor: Armor { max_dex: None, also } }
    }

    fn fixed(base: i32) -> Self {
        Self { base, armor: Armor::NO_DEX }
    }

    fn total(self, sheet: &Sheet) -> i32 {
        self.base + self.armor.modifiers(sheet)
    }
}

impl Gear {
    fn worn(self) -> Way {
        self.armor.unwrap_or(Way::unarmored(10, None))
    }

    /// Whether version 6 uses this calculation of its own with this gear.
    fn allows(self, calculation: &str) -> bool {
        match calculation {
            "unarmoredMonk" | "unarmoredBard" => self.armor.is_none() && self.shield.is_none(),
            "unarmored" | "unarmoredBarb" | "mage" | "draconic" => self.armor.is_none(),
            "armored" => self.armor.is_some(),
            _ => true,
        }
    }

    /// Whether this gear is what a formula of version 6 asks for.
    fn suits(self, formula: &Value) -> bool {
        formula["armored"].as_bool().is_none_or(|needs| needs == self.armor.is_some())
            && formula["shielded"].as_bool().is_none_or(|needs| needs == self.shield.is_some())
    }
}

impl Actor {
    pub(super) fn armor_class(&self, draft: &mut Draft) -> Result<(), Message> {
        let gear = self.gear(draft);
        let chosen = self.at("attributes.ac.calc").text();
        // `flat` and `formula` keep stale values while another calculation is chosen. Both are read
        // here, so that they are not listed as left out.
        let flat = self.bonus(&["attributes.ac.flat"], draft);
        self.fields.read("attributes.ac.formula");
        let mut fixed = (chosen == "flat").then_some(flat);
        if !self.at("attributes.ac.override").is_null() {
            fixed = Some(self.bonus(&["attributes.ac.override"], draft));
        }
        if let Some(fixed) = fixed {
            draft.sheet.build.armor = Armor::NO_DEX;
            return draft.set(Stat::Ac, fixed);
        }

        let ways = self.ways(gear, flat, draft);
        let best = ways.into_iter().max_by_key(|way| way.total(&draft.sheet));
        let best = best.unwrap_or(gear.worn());
        draft.sheet.build.armor = best.armor;
        let bonus = gear.shield.unwrap_or(0) + self.bonus(&["attributes.ac.bonus"], draft);
        let least = self.bonus(&["attributes.ac.min"], draft);
        draft.set(Stat::Ac, least.max(best.total(&draft.sheet) + bonus))
    }

    /// One for each calculation that the actor has and that its gear allows.
    fn ways(&self, gear: Gear, flat: i32, draft: &mut Draft) -> Vec<Way> {
        // Up to version 5 an actor has one calculation, and from 6 a list.
        let listed = self.at("attributes.ac.calcs");
        let mut names: Vec<_> = listed.each().map(Json::text).collect();
        names.push(self.at("attributes.ac.calc").text());
        names.retain(|name| !name.is_empty() && (listed.is_null() || gear.allows(name)));
        if names.is_empty() && listed.is_null() {
            names.push("default");
        }
        let mut ways = Vec::new();
        for name in names.into_iter().take(MAX_CALCULATIONS) {
            ways.extend(match name {
                "default" | "armored" | "unarmored" => Some(gear.worn()),
                "natural" => Some(Way::fixed(flat)),
                "mage" | "draconic" => Some(Way::unarmored(13, None)),
                "unarmoredMonk" => Some(Way::unarmored(10, Some(Ability::Wis))),
                "unarmoredBarb" => Some(Way::unarmored(10, Some(Ability::Con))),
                "unarmoredBard" => Some(Way::unarmored(10, Some(Ability::Cha))),
                "custom" => self.custom_way(self.at("attributes.ac.formula").text(), gear, draft),
                unknown => {
                    draft.left_out.add_part(Reason::NotUnderstood, "AC", unknown);
                    None
                }
            });
        }
        let formulas = self.at("attributes.ac.formulas").each().take(MAX_CALCULATIONS);
        for each in formulas.filter(|each| gear.suits(each)) {
            ways.extend(self.custom_way(each.get("formula").unwrap_or(each).text(), gear, draft));
        }
        ways
    }

    fn custom_way(&self, formula: &str, gear: Gear, draft: &mut Draft) -> Option<Way> {
        let worn = gear.worn();
        let sum = formula::evaluate(formula, |path| match path {
            "attributes.ac.armor" => Some(worn.base.to_string()),
            "attributes.ac.dex" | "attributes.ac.clamped.dex" => {
                Some(worn.armor.modifiers(&draft.sheet).to_string())
            }
            _ => self.look_up(path),
        });
        let sum = sum.filter(|sum| !sum.has_dice() && sum.whole() > 0);
        if sum.is_none() {
            draft.left_out.add_part(Reason::NotUnderstood, "AC", formula);
        }
        sum.map(|sum| Way::fixed(sum.whole()))
    }

    fn gear(&self, draft: &mut Draft) -> Gear {
        let armor = self.equipped(&["light", "medium", "heavy", "natural"], draft);
        let armor = armor.map(|(item, base)| {
            let max_dex = match armor_type(item) {
                "heavy" => Some(0),
                _ => item.at("system.armor.dex").int().map(|most| most.clamp(0, 10)),
            };
            Way { base, armor: Armor { max_dex, also: None } }
        });
        Gear { armor, shield: self.equipped(&["shield"], draft).map(|(_, bonus)| bonus) }
    }

    /// The first equipped piece of one of these types, and its AC with its magic.
    fn equipped(&self, types: &[&str], draft: &mut Draft) -> Option<(&Value, i32)> {
        let mut pieces = self.items.iter().filter(|item| {
            item["type"] == "equipment"
                && item.at("system.equipped") == true
                && types.contains(&armor_type(item))
        });
        let item = pieces.next()?;
        pieces.for_each(|second| draft.left_out.add(Reason::NoPlace, second["name"].text()));
        let name = item["name"].text();
        let mut ac = self.number(item.at("system.armor.value"), name, draft);
        if !awaits_attunement(item) {
            ac += self.number(item.at("system.armor.magicalBonus"), name, draft);
        }
        if item.at("system.properties").holds("stealthDisadvantage") {
            draft.left_out.add_part(Reason::NotANumber, name, "stealth");
        }
        Some((item, ac))
    }
}

pub fn armor_type(item: &Value) -> &str {
    item.at("system.type.value").as_str().unwrap_or(item.at("system.armor.type").text())
}
