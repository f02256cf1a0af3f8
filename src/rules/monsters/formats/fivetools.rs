//! A monster of 5etools.

use serde_json::Value;

use super::{note_other_keys, rating, speeds, with_bonus, words};
use crate::rules::action::Timing;
use crate::rules::import::Json;
use crate::rules::monsters::parse::Block;
use crate::rules::monsters::ratings::proficiency_of;
use crate::rules::prose::PHYSICAL_TYPES;
use crate::rules::sheet::{Ability, modifier};

/// A monster with legendary actions has this many, unless it says otherwise.
const USUAL_LEGENDARY_USES: i32 = 3;
const SIZES: [&str; 6] = ["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"];
const DEFENSES: [(&str, &str); 4] = [
    ("vulnerable", "Vulnerabilities"),
    ("resist", "Resistances"),
    ("immune", "Immunities"),
    ("conditionImmune", "Immunities"),
];
const SECTIONS: [(&str, Timing); 6] = [
    ("trait", Timing::Trait),
    ("action", Timing::Action),
    ("bonus", Timing::Bonus),
    ("reaction", Timing::Reaction),
    ("legendary", Timing::Legendary),
    ("mythic", Timing::Legendary),
];

pub fn block(monster: &Value) -> Block {
    let mut block = Block::named(monster["name"].text());
    header(monster, &mut block);
    for (key, timing) in SECTIONS {
        for entry in monster[key].each() {
            add_entry(entry, timing, &mut block);
        }
        for casting in monster["spellcasting"].each() {
            if casting["displayAs"].as_str().unwrap_or("trait") == key {
                add_casting(casting, timing, &mut block);
            }
        }
    }
    if monster["legendary"].is_array() {
        let uses = monster["legendaryActions"].int().unwrap_or(USUAL_LEGENDARY_USES);
        let in_lair = words(&monster["legendaryActionsLair"]);
        block.read_legendary_uses(&format!("Uses: {uses} ({in_lair} in lair)"));
    }
    // These hold lair actions and other forms, or name the file that does.
    for key in ["legendaryGroup", "variant", "_versions"] {
        if !monster[key].is_null() {
            block.strays.push(key.to_owned());
        }
    }
    let is_known = |key: &str| {
        ["hp", "spellcasting"].contains(&key) || SECTIONS.iter().any(|(known, _)| *known == key)
    };
    note_other_keys(monster, is_known, &mut block);
    block
}

fn header(monster: &Value, block: &mut Block) {
    // Most values are either plain, or an object that holds them with a note.
    let inner = |value: &Value, key: &str| {
        untagged(&words(value.get(key).or(value.get("special")).unwrap_or(value)))
    };
    let ways: Vec<_> = monster["ac"].each().map(|way| inner(way, "ac")).collect();
    let ac = if ways.is_empty() { words(&monster["ac"]) } else { ways.join(" or ") };
    block.add_field("AC", &ac);
    block.add_field("HP", &inner(&monster["hp"], "average"));
    let cr = rating(monster["cr"].get("cr").unwrap_or(&monster["cr"]));
    let initiative = &monster["initiative"];
    let trained = initiative["proficiency"].int().map(|times| {
        let dex = modifier(monster["dex"].int().unwrap_or(10));
        dex + times * proficiency_of(&cr)
    });
    if let Some(bonus) = initiative.int().or(initiative["initiative"].int()).or(trained) {
        block.add_field("Initiative", &format!("{bonus:+}"));
    }
    for ability in Ability::ALL.map(Ability::key) {
        block.add_score(ability, &words(&monster[ability]));
    }
    for (key, label) in [("save", "Saves"), ("skill", "Skills")] {
        for (name, bonus) in monster[key].pairs() {
            let listed = if bonus.is_array() { name.clone() } else { with_bonus(name, bonus) };
            block.add_field(label, &listed);
        }
    }
    for (key, label) in DEFENSES {
        for defense in monster[key].each() {
            add_defense(defense, key, label, "", block);
        }
    }
    block.add_field("Speed", &speeds(&monster["speed"]));
    block.add_field("CR", &cr);
    let letter = words(&monster["size"]);
    let size = SIZES.iter().find(|size| letter.starts_with(&size[..1]));
    block.set_kind(size.unwrap_or(&""), &inner(&monster["type"], "type"));
}

/// A group of defenses may hold further groups, and its note covers them all.
fn add_defense(defense: &Value, key: &str, label: &str, outer_note: &str, block: &mut Block) {
    let note = [defense["preNote"].text(), defense["note"].text(), outer_note].join(" ");
    let note = untagged(&format!("{:.200}", note.trim()));
    let (groups, names): (Vec<_>, Vec<_>) = defense[key].each().partition(|it| it.is_object());
    let mut names: Vec<_> = names.into_iter().map(Json::text).collect();
    names.extend(defense.as_str().or(defense["special"].as_str()));
    let are_weapons = names.iter().all(|name| PHYSICAL_TYPES.contains(name));
    // In a stat block's words, only the three weapon types share a note.
    for together in names.chunks(if are_weapons { 3 } else { 1 }) {
        let listed = untagged(&together.join(", "));
        block.add_field(label, &format!("{listed} {}", note.replace([',', ';'], "")));
    }
    for group in groups {
        add_defense(group, key, label, &note, block);
    }
}

/// Named items inside it, such as a dragon's breaths, become entries of their own.
fn add_entry(entry: &Value, timing: Timing, block: &mut Block) {
    let mut text = String::new();
    let mut named = Vec::new();
    gather_parts(entry, &mut text, &mut named);
    block.add_entry(&untagged(entry["name"].text()), timing, &untagged(&text));
    for item in named {
        add_entry(item, timing, block);
    }
}

fn gather_parts<'a>(entry: &'a Value, text: &mut String, named: &mut Vec<&'a Value>) {
    for key in ["entry", "entries", "items", "rows"] {
        gather(&entry[key], text, named);
    }
}

fn gather<'a>(value: &'a Value, text: &mut String, named: &mut Vec<&'a Value>) {
    match value {
        Value::String(more) => text.extend([more, " "]),
        Value::Array(items) => items.iter().for_each(|item| gather(item, text, named)),
        Value::Object(_) if value["name"].is_string() => named.push(value),
        Value::Object(_) => gather_parts(value, text, named),
        _ => {}
    }
}

fn add_casting(casting: &Value, timing: Timing, block: &mut Block) {
    let name = untagged(casting["name"].text());
    let mut text = String::new();
    gather(&casting["headerEntries"], &mut text, &mut Vec::new());
    let mut add_list = |label: &str, spells: &Value| {
        let names: Value =
            spells.each().map(|spell| spell.get("entry").unwrap_or(spell).clone()).collect();
        text += &format!("{label}: {}. ", words(&names));
    };
    for (key, lists) in casting.pairs() {
        let by_key = lists.pairs();
        match key.as_str() {
            // The first sentence names these spells already.
            _ if casting["hidden"].each().take(10).any(|hidden| hidden == key) => {}
            "name" | "type" | "ability" | "displayAs" | "hidden" => {}
            "headerEntries" | "footerEntries" => {}
            "will" => add_list("At will", lists),
            "daily" => by_key.for_each(|(uses, spells)| {
                add_list(&format!("{}/day", uses.trim_end_matches('e')), spells);
            }),
            "spells" => by_key.for_each(|(level, list)| match list["slots"].int() {
                Some(slots) => {
                    add_list(&format!("{level}th level ({slots} slots)"), &list["spells"])
                }
                None => add_list("At will", &list["spells"]),
            }),
            _ => block.strays.push(format!("{name:.40}: {key}")),
        }
    }
    gather(&casting["footerEntries"], &mut text, &mut Vec::new());
    block.add_entry(&name, timing, &untagged(&text));
}

/// `{@hit 9} to hit` as `+9 to hit`.
fn untagged(text: &str) -> String {
    const MAX_NESTING: usize = 4;
    let tag = pattern!(r"\{@([A-Za-z0-9]+) ?([^{}|]*)[^{}]*\}");
    let mut text = text.to_owned();
    for _ in 0..MAX_NESTING {
        let words = |found: &regex::Captures| tag_words(&found[1], found[2].trim());
        text = tag.replace_all(&text, words).into_owned();
    }
    text
}

fn tag_words(tag: &str, value: &str) -> String {
    match tag {
        "atk" | "atkr" if !value.contains('r') => "Melee Attack Roll:".to_owned(),
        "atk" | "atkr" if !value.contains('m') => "Ranged Attack Roll:".to_owned(),
        "atk" | "atkr" => "Melee or Ranged Attack Roll:".to_owned(),
        "hit" | "d20" if value.starts_with(|c: char| c.is_ascii_digit()) => format!("+{value}"),
        "h" => "Hit: ".to_owned(),
        "m" => "Miss: ".to_owned(),
        "hom" => "Hit or Miss: ".to_owned(),
        "dc" => format!("DC {value}"),
        "dcYourSpellSave" => "DC unknown".to_owned(),
        "recharge" if value.is_empty() => "(Recharge 6)".to_owned(),
        "recharge" => format!("(Recharge {value})"),
        "actSave" => format!("{value} Saving Throw:"),
        "actSaveFail" if value.is_empty() || value == "1" => "Failure:".to_owned(),
        "actSaveFail" if value == "2" => "Second Failure:".to_owned(),
        "actSaveFail" => "Later Failure:".to_owned(),
        "actSaveFailBy" => format!("Failure by {value} or More:"),
        "actSaveSuccess" => "Success:".to_owned(),
        "actSaveSuccessOrFail" => "Failure or Success:".to_owned(),
        "actTrigger" => "Trigger:".to_owned(),
        "actResponse" => "Response:".to_owned(),
        _ => value.to_owned(),
    }
}
