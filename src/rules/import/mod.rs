//! Reads a character file: from D&D Beyond, from Foundry, or our own export.

mod belongings;
mod beyond;
mod doubts;
mod draft;
mod file;
mod foundry;
mod json;
mod left_out;
mod own;
mod recognise;
#[cfg(test)]
mod tests;
mod written;

pub use self::file::{parse_json, refusal, text};
pub use self::foundry::{Npc, Roll};
pub use self::json::Json;
pub use self::left_out::LeftOut;
use self::left_out::Reason;
use super::purse::Goods;
use super::sheet::Sheet;
use crate::i18n::{Message, msg};

pub const MAX_FILE_BYTES: usize = 8 << 20;
/// The keys under which digits are a name or a formula.
const TEXT_KEYS: &[&str] = &[
    "name",
    "former_name",
    "edition",
    "value",
    "diceString",
    "damage",
    "cr",
    "spells",
    "actions",
    "counters",
    "casts",
    "alternatives",
    "rules",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub sheet: Sheet,
    pub left_out: LeftOut,
    /// It is our own export, and not the file of another program.
    pub is_export: bool,
    /// Its coins and its healing potions, which are no part of a sheet.
    pub goods: Goods,
}

/// Knows the kind of file by its shape. This can take a tenth of a second.
pub fn read(bytes: &[u8]) -> Result<Imported, Message> {
    let mut root = file::json(bytes)?;
    json::drop_decimal_points(&mut root);
    let is_foundry = root["system"]["abilities"].is_object();
    // In Foundry nearly any number may be a formula, which is text.
    if !is_foundry {
        json::unquote_numbers(&mut root, TEXT_KEYS);
    }
    let wrapped = [&root, &root["data"], &root["character"], &root["data"]["character"]];
    let is_beyond =
        |each: &&serde_json::Value| each["stats"].is_array() && each["classes"].is_array();
    if let Some(character) = wrapped.into_iter().find(is_beyond) {
        Ok(beyond::read(character)?.with_goods(belongings::of_beyond(character)))
    } else if is_foundry {
        Ok(foundry::read(&root)?.with_goods(belongings::of_foundry(&root)))
    } else if root["max_hp"].is_number() && root["scores"].is_object() {
        own::read(root)
    } else if root["success"] == false {
        Err(msg!("import-private"))
    } else if root["data"]["abilities"].is_object() {
        Err(msg!("import-old-foundry"))
    } else {
        Err(file::refusal(msg!("import-no-character")))
    }
}
