//! The values that a player set by hand on D&D Beyond.

use std::cell::Cell;
use std::collections::HashMap;

use serde_json::Value;

use crate::rules::import::json::{Json, is_blank};
use crate::rules::import::{LeftOut, Reason};

/// What the player customized, by its `typeId` in `characterValues`.
#[derive(Clone, Copy)]
pub enum Custom {
    Ac = 1,
    AcMagic = 2,
    AcMisc = 3,
    AcBase = 4,
    Name = 8,
    Damage = 10,
    ToHitBonus = 12,
    ToHit = 13,
    DualWield = 18,
    Silvered = 20,
    Adamantine = 21,
    Skill = 23,
    SkillMisc = 24,
    SkillMagic = 25,
    SkillTraining = 26,
    SkillAbility = 27,
    HexWeapon = 28,
    PactWeapon = 29,
    Save = 38,
    SaveMisc = 39,
    SaveMagic = 40,
    SaveTraining = 41,
}

/// The `typeId`s that change no roll: passive scores, names and notes, how an item is shown, its
/// cost and weight, and proficiency in armor, tools and languages.
const IGNORED: [i32; 11] = [5, 6, 7, 8, 9, 16, 19, 22, 32, 34, 35];

pub struct Customizations<'a>(HashMap<Key, Entry<'a>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    type_id: i32,
    /// Of the item, action, skill or ability that it is for.
    owner: Option<u64>,
}

struct Entry<'a> {
    value: &'a Value,
    is_read: Cell<bool>,
}

impl<'a> Customizations<'a> {
    pub fn of(character: &'a Value) -> Self {
        let entries = character["characterValues"].each().filter_map(|each| {
            let type_id = each["typeId"].int()?;
            let is_for_ac = type_id <= Custom::AcBase as i32;
            let owner = if is_for_ac { None } else { each["valueId"].as_u64() };
            Some((Key { type_id, owner }, Entry { value: &each["value"], is_read: false.into() }))
        });
        Self(entries.collect())
    }

    /// What the player set for the thing with this id, or with null for the whole character.
    pub fn read(&self, kind: Custom, id: &Value) -> &'a Value {
        let Some(entry) = self.0.get(&Key { type_id: kind as i32, owner: id.as_u64() }) else {
            return &Value::Null;
        };
        entry.is_read.set(true);
        entry.value
    }

    /// `names` are those of the character's items, actions and spells, by id.
    pub fn note_unread(&self, names: &HashMap<u64, &str>, left_out: &mut LeftOut) {
        for (key, entry) in &self.0 {
            if entry.is_read.get() || is_blank(entry.value) || IGNORED.contains(&key.type_id) {
                continue;
            }
            let owner = key.owner.and_then(|id| names.get(&id)).unwrap_or(&"characterValues");
            let part = format!("Customize #{}: {}", key.type_id, entry.value.written());
            left_out.add_part(Reason::NotUnderstood, owner, &part);
        }
    }
}
