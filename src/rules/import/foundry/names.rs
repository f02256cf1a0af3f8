//! The species, features, tools and armor that a Foundry actor's file names.

use serde_json::Value;

use super::armor::armor_type;
use super::is_2024;
use crate::rules::action::Size;
use crate::rules::character::Training;
use crate::rules::character::equipment::{ARMOR, ArmorKind, Tool, WeaponKind};
use crate::rules::edition::Edition;
use crate::rules::import::json::Json;
use crate::rules::import::recognise::{Named, NamedArmor};

/// Foundry's keys for tools, where they differ from the tool's name.
const TOOL_KEYS: [(&str, &str); 9] = [
    ("disg", "disguise"),
    ("forg", "forgery"),
    ("herb", "herbalism"),
    ("navg", "navigator"),
    ("pois", "poisoner"),
    ("thief", "thieves"),
    ("card", "gaming set"),
    ("chess", "gaming set"),
    ("dice", "gaming set"),
];

pub fn named<'a>(file: &'a Value, items: &'a [Value]) -> Named<'a> {
    let of_type = |kind: &'static str| items.iter().filter(move |item| item["type"] == kind);
    let system = &file["system"];
    let race = of_type("race").next().unwrap_or(&Value::Null);
    let subclass =
        |item: &'a Value| (item.at("system.classIdentifier").text(), item["name"].text());
    let equipped = || of_type("equipment").filter(|item| item.at("system.equipped") == true);
    let masteries = system.at("traits.weaponProf.mastery.value").each();
    let is_of_2014 = of_type("class").next().is_some() && !of_type("class").any(is_2024);
    Named {
        edition: if is_of_2014 { Edition::Of2014 } else { Edition::Of2024 },
        species: race["name"].text(),
        size: (system.at("traits.size") == "sm").then_some(Size::Small),
        speed: race.at("system.movement.walk").int(),
        xp: system.at("details.xp.value").int(),
        subclasses: of_type("subclass").map(subclass).collect(),
        features: of_type("feat").map(|item| item["name"].text()).collect(),
        masteries: masteries.filter_map(|id| WeaponKind::by_id(id.text())).collect(),
        tools: system["tools"].pairs().filter_map(tool).collect(),
        armor: equipped().find_map(armor),
        has_shield: equipped().any(|item| armor_type(item) == "shield"),
    }
}

fn tool((key, entry): (&String, &Value)) -> Option<(&'static Tool, Training)> {
    let name = TOOL_KEYS.iter().find(|(own, _)| own == key).map_or(key.as_str(), |(_, name)| name);
    let training = match entry["value"].int()? {
        1 => Training::Proficient,
        2 => Training::Expert,
        _ => return None,
    };
    Some((Tool::read(name)?.0, training))
}

fn armor(item: &Value) -> Option<NamedArmor<'_>> {
    if !matches!(armor_type(item), "light" | "medium" | "heavy") {
        return None;
    }
    let name = item["name"].text();
    let id = item.at("system.type.baseItem").text();
    let has_id = |kind: &&ArmorKind| {
        !id.is_empty() && kind.name.replace(' ', "").to_lowercase().starts_with(id)
    };
    let kind = ARMOR.iter().find(has_id).or_else(|| ArmorKind::behind(name))?;
    let is_noisy = item.at("system.properties").holds("stealthDisadvantage");
    Some(NamedArmor { name, kind, is_noisy })
}
