//! A creature of Improved Initiative.

use serde_json::Value;

use super::{note_other_keys, rating, with_bonus, words};
use crate::rules::action::Timing;
use crate::rules::import::Json;
use crate::rules::monsters::parse::Block;
use crate::rules::sheet::modifier;

const SECTIONS: [(&str, Timing); 6] = [
    ("Traits", Timing::Trait),
    ("Actions", Timing::Action),
    ("BonusActions", Timing::Bonus),
    ("Reactions", Timing::Reaction),
    ("LegendaryActions", Timing::Legendary),
    ("MythicActions", Timing::Legendary),
];

pub fn block(monster: &Value) -> Block {
    let mut block = Block::named(monster["Name"].text());
    block.add_field("AC", &words(monster.at("AC.Value")));
    block.add_field("HP", &words(monster.at("HP.Value")));
    // The program adds this to the Dexterity modifier.
    let extra = monster["InitiativeModifier"].int().unwrap_or(0);
    let dex = modifier(monster.at("Abilities.Dex").int().unwrap_or(10));
    block.add_field("Initiative", &format!("{:+}", dex + extra));
    for ability in ["Str", "Dex", "Con", "Int", "Wis", "Cha"] {
        block.add_score(ability, &words(&monster["Abilities"][ability]));
    }
    for label in ["Saves", "Skills"] {
        for each in monster[label].each() {
            block.add_field(label, &with_bonus(each["Name"].text(), &each["Modifier"]));
        }
    }
    block.add_field("Vulnerabilities", &words(&monster["DamageVulnerabilities"]));
    block.add_field("Resistances", &words(&monster["DamageResistances"]));
    block.add_field("Immunities", &words(&monster["DamageImmunities"]));
    block.add_field("Immunities", &words(&monster["ConditionImmunities"]));
    block.set_kind("", monster["Type"].text());
    block.add_field("Speed", &words(&monster["Speed"]));
    block.add_field("CR", &rating(&monster["Challenge"]));
    for (key, timing) in SECTIONS {
        for entry in monster[key].each() {
            let title = format!("{} ({})", entry["Name"].text(), entry["Usage"].text());
            block.add_entry(&title, timing, entry["Content"].text());
        }
    }
    let is_known = |key: &str| key == "HP" || SECTIONS.iter().any(|(known, _)| *known == key);
    note_other_keys(monster, is_known, &mut block);
    block
}
