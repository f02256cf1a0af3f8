//! Tells what a GM brought, and hands it to its reader.
//!
//! Another program's monster is put back into the words of a stat block, so that one parser decides
//! what every action does.

mod fivetools;
mod foundry;
mod improved_initiative;
mod srd_api;

use serde_json::Value;

use super::parse::{self, Block, Reading, Refusal, has_roll};
use super::ratings::as_fraction;
use crate::i18n::{Message, Text, msg};
use crate::rules::import::{self, Json, LeftOut};
use crate::rules::prose::{without_fences, without_file_marks};
use crate::rules::sheet::Sheet;

/// Keys that only one program's JSON has, for the programs whose files are not read.
const OTHER_JSON: [(&str, &str); 6] = [
    ("/strPoints", "Tetra-cube"),
    ("/stats/abilityScores", "CritterDB"),
    ("/character/attribs", "Roll20"),
    ("/attribs", "Roll20"),
    ("/core/proficiencyBonus", "Bestiary Builder"),
    ("/ability_scores/strength", "Open5e v2"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub sheet: Sheet,
    /// Lines on what the sheet lacks, and on what is unlikely to be right.
    pub warnings: Vec<Text>,
    /// What a Foundry file or a character's has besides.
    pub left_out: LeftOut,
}

impl From<Reading> for Imported {
    fn from(reading: Reading) -> Self {
        Self { warnings: reading.warnings(), sheet: reading.sheet, left_out: LeftOut::default() }
    }
}

/// A file that holds what [`read_text`] takes.
pub fn read_file(bytes: &[u8]) -> Result<Imported, Message> {
    read_text(&import::text(bytes).map_err(not_a_stat_block)?)
}

/// A stat block, a monster's JSON, or a character's.
pub fn read_text(text: &str) -> Result<Imported, Message> {
    let text = without_file_marks(text).trim_start();
    let unfenced = without_fences(text, "```json");
    let comments = pattern!(r"^(?://.*\s*)*").find(unfenced).map_or(0, |found| found.end());
    let unfenced = &unfenced[comments..];
    // Homebrewery's markup starts with `{{`, and a link with `[`.
    let is_json = pattern!(r#"^(?:\{(?:[^{\\]|$)|\[\s*(?:[{\]"]|\[\s*\[))"#).is_match(unfenced);
    if is_json {
        return read_json(unfenced);
    }
    if text.is_empty() {
        return Err(msg!("import-empty"));
    }
    if text.contains('\0') {
        return Err(msg!("monster-not-text"));
    }
    if let Some(refusal) = other_text(text) {
        return Err(refusal.into());
    }
    match parse::read(text) {
        Ok(reading) => Ok(reading.into()),
        Err(_) if text.starts_with('<') => Err(not_a_stat_block(msg!("import-web-page"))),
        Err(refusal) => Err(refusal.into()),
    }
}

fn not_a_stat_block(cause: Message) -> Message {
    msg!("monster-refused", cause = cause)
}

/// Text that the parser would take for a stat block, and misread.
fn other_text(text: &str) -> Option<Refusal> {
    let formats = [
        (pattern!(r"```statblock|(?-u:\b)stats: ?\[ ?[0-9]"), "Obsidian Fantasy Statblocks"),
        (pattern!(r"(?m)^\s*(?:- )?(?:desc|hit_points|hit_dice|armor_class): "), "YAML"),
        (pattern!(r"^\{\\rtf"), "RTF"),
        (pattern!(r"\\begin\{(?:DndMonster|monsterbox)"), "LaTeX"),
        (pattern!(r"<monster>"), "Fight Club XML"),
        (pattern!(r"<npc>"), "Fantasy Grounds XML"),
    ];
    if let Some((_, name)) = formats.into_iter().find(|(mark, _)| mark.is_match(text)) {
        return Some(Refusal::OtherFormat(name));
    }
    let other_game = pattern!(r"Fort[a-z*:]* [+-]?[0-9][^\n]*Ref|THAC0|flat-footed [0-9]");
    other_game.is_match(text).then_some(Refusal::OtherGame)
}

fn read_json(text: &str) -> Result<Imported, Message> {
    let root = import::parse_json(text)?;
    let lists = [&root, &root["monster"], &root["results"], &root["creatures"]];
    let monster = match lists.into_iter().find_map(Value::as_array).map(Vec::as_slice) {
        // A character from D&D Beyond lists its familiars as `creatures`.
        _ if root["classes"].is_array() => &root,
        Some([only]) => only,
        Some([first, ..]) if first.is_object() => return Err(Refusal::SeveralMonsters.into()),
        _ => &root,
    };
    if monster["type"] == "npc" && monster.at("system.abilities.str").is_object() {
        return foundry::read(monster);
    }
    let has = |key: &str| !monster[key].is_null();
    let block = if has("_copy") {
        Err(Refusal::Copy)
    } else if has("hp") && has("str") {
        Ok(fivetools::block(monster))
    } else if has("hit_points") && has("strength") {
        Ok(srd_api::block(monster))
    } else if has("HP") && has("Abilities") {
        Ok(improved_initiative::block(monster))
    } else if let Some((_, name)) = OTHER_JSON.iter().find(|(at, _)| monster.pointer(at).is_some())
    {
        Err(Refusal::OtherFormat(name))
    } else {
        return read_sheet(text);
    };
    Ok(parse::read_block(block?)?.into())
}

/// Our own JSON, or a character's from elsewhere.
fn read_sheet(text: &str) -> Result<Imported, Message> {
    let unknown = import::refusal(msg!("import-no-character"));
    let import::Imported { sheet, left_out, .. } =
        import::read(text.as_bytes()).map_err(|refusal| {
            if refusal == unknown {
                not_a_stat_block(msg!("monster-unknown-json"))
            } else {
                refusal
            }
        })?;
    let is_monster = sheet.level.is_none();
    if is_monster {
        return Ok(Imported { left_out, ..Reading { sheet, unread: Vec::new() }.into() });
    }
    Ok(Imported { sheet, warnings: Vec::new(), left_out })
}

/// A text or a number as it is, and a list with commas.
fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        other => value.int().map_or_else(|| other.to_string(), |number| number.to_string()),
    }
}

/// `Stealth +6`.
fn with_bonus(name: &str, bonus: &Value) -> String {
    bonus.int().map_or_else(|| format!("{name} {}", words(bonus)), |it| format!("{name} {it:+}"))
}

/// `walk 30, fly 60`, from an object with a key for each.
fn speeds(speeds: &Value) -> String {
    let listed = ["walk", "burrow", "climb", "fly", "swim"].into_iter().filter_map(|key| {
        let feet = words(speeds[key].get("number").unwrap_or(&speeds[key]));
        let is_given = feet.starts_with(|c: char| c.is_ascii_digit());
        let counts = is_given && (key == "walk" || feet != "0");
        counts.then(|| format!("{key} {feet:.10}"))
    });
    listed.collect::<Vec<_>>().join(", ")
}

/// `1/4` for 0.25.
fn rating(value: &Value) -> String {
    let number = value.as_f64().or_else(|| value.text().parse().ok());
    number.and_then(as_fraction).map_or_else(|| words(value), str::to_owned)
}

/// Lists the keys that a reader does not know, if they hold something to roll.
fn note_other_keys(monster: &Value, is_known: impl Fn(&str) -> bool, block: &mut Block) {
    for (key, value) in monster.pairs() {
        if !is_known(key) && has_roll(&value.to_string()) {
            block.strays.push(key.clone());
        }
    }
}
