//! The small pieces that the lines of a stat block are made of.

use crate::i18n::{Message, Text, msg};
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};
use crate::table::display::{self, unslashed};

pub fn name(name: &str) -> Text {
    display::action(&unslashed(name))
}

/// A damage type or a condition.
pub fn term(term: &str) -> Text {
    DAMAGE_TYPES.display(term).or_else(|| CONDITIONS.display(term)).unwrap_or_else(|| name(term))
}

pub fn terms<'a>(list: impl IntoIterator<Item = &'a String>) -> Text {
    Text::join(list.into_iter().map(|each| term(each)), ", ")
}

/// The message `key` with this list in it, unless the list is empty.
pub fn listed(key: &'static str, list: Text) -> Option<Text> {
    (!list.is_empty()).then(|| Message::new(key).with("list", list).into())
}

pub fn feet(feet: u32) -> Message {
    msg!("statblock-feet", feet = feet.to_string())
}

pub fn to_hit(bonus: i32) -> Message {
    msg!("statblock-to-hit", bonus = format!("{bonus:+}"))
}

/// `Recharge 5–6`
pub fn recharge(lowest_face: u8) -> Message {
    let faces = if lowest_face == 6 { "6".to_owned() } else { format!("{lowest_face}–6") };
    msg!("statblock-recharge", faces = faces)
}
