//! A monster of the 5e-bits API or of Open5e's first API, which share most of their keys.

use serde_json::Value;

use super::{note_other_keys, rating, speeds, with_bonus, words};
use crate::rules::action::Timing;
use crate::rules::import::Json;
use crate::rules::monsters::parse::Block;
use crate::rules::prose::ABILITY_NAMES;

const DEFENSES: [(&str, &str); 4] = [
    ("damage_vulnerabilities", "Vulnerabilities"),
    ("damage_resistances", "Resistances"),
    ("damage_immunities", "Immunities"),
    ("condition_immunities", "Immunities"),
];
const SECTIONS: [(&str, Timing); 5] = [
    ("special_abilities", Timing::Trait),
    ("actions", Timing::Action),
    ("bonus_actions", Timing::Bonus),
    ("reactions", Timing::Reaction),
    ("legendary_actions", Timing::Legendary),
];

pub fn block(monster: &Value) -> Block {
    let mut block = Block::named(monster["name"].text());
    let ac = &monster["armor_class"];
    let listed: Value = ac.each().map(|each| each["value"].clone()).collect();
    block.add_field("AC", &words(if ac.is_array() { &listed } else { ac }));
    block.add_field("HP", &words(&monster["hit_points"]));
    for ability in ABILITY_NAMES {
        block.add_score(ability, &words(&monster[ability]));
        let save = &monster[format!("{ability}_save")];
        if !save.is_null() {
            block.add_field("Saves", &with_bonus(ability, save));
        }
    }
    for (skill, bonus) in monster["skills"].pairs() {
        block.add_field("Skills", &with_bonus(&skill.replace('_', " "), bonus));
    }
    for each in monster["proficiencies"].each() {
        // `Skill: History`, or `Saving Throw: CON`.
        let name = each.at("proficiency.name").text().rsplit(": ").next().unwrap_or_default();
        block.add_field("Skills", &with_bonus(name, &each["value"]));
    }
    for (key, label) in DEFENSES {
        block.add_field(label, monster[key].text());
        for each in monster[key].each() {
            block.add_field(label, each.get("name").unwrap_or(each).text());
        }
    }
    block.set_kind(monster["size"].text(), monster["type"].text());
    block.add_field("Speed", &speeds(&monster["speed"]));
    block.add_field("CR", &rating(&monster["challenge_rating"]));
    block.read_legendary_uses(monster["legendary_desc"].text());
    for (key, timing) in SECTIONS {
        for entry in monster[key].each() {
            let title = format!("{} ({})", entry["name"].text(), usage(&entry["usage"]));
            block.add_entry(&title, timing, entry["desc"].text());
        }
    }
    let is_known =
        |key: &str| key.starts_with("hit_") || SECTIONS.iter().any(|(known, _)| *known == key);
    note_other_keys(monster, is_known, &mut block);
    block
}

fn usage(usage: &Value) -> String {
    match usage["type"].text() {
        "per day" => format!("{}/Day", words(&usage["times"])),
        "recharge on roll" => format!("Recharge {}", words(&usage["min_value"])),
        "recharge after rest" if usage["rest_types"].holds("short") => {
            "Recharges after a Short or Long Rest".to_owned()
        }
        "recharge after rest" => "1/Day".to_owned(),
        other => other.to_owned(),
    }
}
