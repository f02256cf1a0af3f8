//! A list of monsters, such as `troll, 2 ogres, 4 goblin warrior (group), spy (hidden)`.

use std::fmt::{self, Display};

use super::reading::{items, quoted, reads_plainly, with_quotes};
use crate::i18n::{Message, fold, msg};
use crate::rules::fight::MAX_COMBATANTS;

/// One menu must be able to list them all.
const MAX_KINDS: usize = 20;
/// In characters.
const MAX_LENGTH: usize = 2_000;

/// What it prints reads back as the same list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List(Vec<Item>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub count: usize,
    /// As it was typed, so perhaps a plural: see [`singular`](super::singular).
    pub name: String,
    pub placing: Placing,
}

/// How monsters come into a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placing {
    pub is_group: bool,
    pub is_hidden: bool,
    pub is_in_lair: bool,
}

impl List {
    /// `own` are a table's own names, which may hold what would otherwise be a count or an `and`.
    pub fn read(typed: &str, own: &[String]) -> Result<Self, Message> {
        if typed.chars().count() > MAX_LENGTH {
            return Err(msg!("encounter-too-many-kinds", most = MAX_KINDS));
        }
        let mut list = Self::default();
        for item in items(&with_quotes(typed, own))? {
            list.add(item)?;
        }
        if list.0.is_empty() { Err(msg!("encounter-empty")) } else { Ok(list) }
    }

    pub fn items(&self) -> &[Item] {
        &self.0
    }

    /// How many monsters.
    pub fn count(&self) -> usize {
        self.0.iter().map(|item| item.count).sum()
    }

    /// An item is merged with one of the same name and placing. Groups are not merged, because each
    /// has a turn of its own.
    pub fn add(&mut self, item: Item) -> Result<(), Message> {
        self.check_room(item.count)?;
        let is_alike = |it: &Item| {
            fold(&it.name) == fold(&item.name) && it.placing == item.placing && !it.placing.is_group
        };
        match self.0.iter().position(is_alike) {
            Some(at) => self.0[at].count += item.count,
            None if self.0.len() < MAX_KINDS => self.0.push(item),
            None => return Err(msg!("encounter-too-many-kinds", most = MAX_KINDS)),
        }
        Ok(())
    }

    fn check_room(&self, more: usize) -> Result<(), Message> {
        if self.count().saturating_add(more) > MAX_COMBATANTS {
            return Err(msg!("combat-full", most = MAX_COMBATANTS));
        }
        Ok(())
    }
}

impl Display for List {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let items: Vec<_> = self.0.iter().map(Item::to_string).collect();
        out.write_str(&items.join(", "))
    }
}

impl Item {
    pub fn one(name: &str) -> Self {
        Self { count: 1, name: name.to_owned(), placing: Placing::default() }
    }
}

impl Display for Item {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.count > 1 {
            write!(out, "{} ", self.count)?;
        }
        if reads_plainly(&self.name) {
            out.write_str(&self.name)?;
        } else {
            out.write_str(&quoted(&self.name))?;
        }
        let words = self.placing.words();
        if words.is_empty() { Ok(()) } else { write!(out, " ({})", words.join(" ")) }
    }
}

impl Placing {
    /// In English, as a list prints them.
    pub fn words(self) -> Vec<&'static str> {
        let mut words = Vec::new();
        if self.is_group {
            words.push("group");
        }
        if self.is_hidden {
            words.push("hidden");
        }
        if self.is_in_lair {
            words.push("lair");
        }
        words
    }
}
