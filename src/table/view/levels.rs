//! A level that a character's XP has reached.

use crate::framework::Control;
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::reply::Button;
use crate::rules::encounter;
use crate::rules::sheet::Sheet;
use crate::table::controls::LevelUp;

/// The news and the button of the level that a character's XP has reached, if it lacks that level.
pub fn new_level(character: CreatureId, name: Text, sheet: &Sheet) -> Option<(Message, Button)> {
    let level = encounter::level_at(sheet.traits.xp?);
    if character.is_monster() || level <= sheet.level? {
        return None;
    }
    let label = msg!("button-take-level", name = name, level = level);
    Some((msg!("award-level", level = level), LevelUp { character }.button().labelled(label)))
}
