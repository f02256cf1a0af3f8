//! What a purse holds: the five coins, and items by name and number.

mod coins;
mod items;
pub mod potions;
mod reading;
#[cfg(test)]
mod tests;
mod words;

use serde::{Deserialize, Serialize};

pub use self::coins::{Coin, Coins, MAX_COINS};
pub use self::items::{Item, MAX_COUNT};
pub use self::reading::{Listed, read};
pub use self::words::Word;
use super::sheet::is_default;
use crate::i18n::{Message, Text, msg};

/// The most kinds of items in one purse, which is as many as two menus can list.
pub const MAX_KINDS: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Goods {
    #[serde(skip_serializing_if = "is_default")]
    pub coins: Coins,
    /// In the order in which they came. None has a count of 0.
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
}

/// What left a purse, and the change that came back into it.
#[derive(Debug, PartialEq)]
pub struct Payment {
    pub paid: Goods,
    pub change: Coins,
}

impl Goods {
    pub fn one(name: &str) -> Self {
        Self { items: vec![Item { name: name.to_owned(), count: 1 }], ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.coins.is_empty() && self.items.is_empty()
    }

    pub fn count(&self, name: &str) -> u32 {
        self.place_of(name).map_or(0, |at| self.items[at].count)
    }

    /// The item of that name, or else those whose names have its words, as `key` for `brass key`.
    pub fn fitting(&self, name: &str) -> Vec<&Item> {
        match self.place_of(name) {
            Some(at) => vec![&self.items[at]],
            None => self.items.iter().filter(|it| items::is_part(name, &it.name)).collect(),
        }
    }

    /// Refuses what would be more than a purse holds, and then changes nothing.
    pub fn add(&mut self, more: &Self) -> Result<(), Message> {
        let mut sum = self.clone();
        for coin in Coin::ALL {
            sum.coins[coin] += more.coins[coin];
            if sum.coins[coin] > MAX_COINS {
                return Err(msg!("loot-too-many-coins", most = MAX_COINS));
            }
        }
        for item in more.items.iter().filter(|it| it.count > 0) {
            match sum.place_of(&item.name) {
                Some(at) => sum.items[at].merge(item),
                None => sum.items.push(item.clone()),
            }
        }
        if sum.items.iter().any(|it| it.count > MAX_COUNT) {
            return Err(msg!("loot-too-many", most = MAX_COUNT));
        }
        if sum.items.len() > MAX_KINDS {
            return Err(msg!("loot-too-many-kinds", most = MAX_KINDS));
        }
        *self = sum;
        Ok(())
    }

    /// Makes change where it must. If anything is not there it changes nothing, and returns those
    /// parts of what was wanted.
    pub fn take(&mut self, wanted: &Self) -> Result<Payment, Self> {
        let mut rest = self.clone();
        let mut payment = Payment { paid: Self::default(), change: Coins::default() };
        let mut lacking = Self::default();
        match rest.coins.pay(wanted.coins) {
            Some(tender) => {
                payment.paid.coins = tender.paid;
                payment.change = tender.change;
            }
            None => lacking.coins = wanted.coins,
        }
        for item in &wanted.items {
            match rest.place_of(&item.name).map(|at| &mut rest.items[at]) {
                Some(held) if held.count >= item.count => {
                    held.count -= item.count;
                    payment.paid.items.push(Item { count: item.count, ..held.clone() });
                }
                _ => lacking.items.push(item.clone()),
            }
        }
        if !lacking.is_empty() {
            return Err(lacking);
        }
        rest.items.retain(|it| it.count > 0);
        *self = rest;
        Ok(payment)
    }

    /// What it has of the kinds that `other` has. All coins are one kind.
    pub fn like(&self, other: &Self) -> Self {
        let coins = if other.coins.is_empty() { Coins::default() } else { self.coins };
        let items = self.items.iter().filter(|it| other.count(&it.name) > 0);
        Self { coins, items: items.cloned().collect() }
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        let exact = self.items.iter().position(|it| it.name == name);
        exact.or_else(|| self.items.iter().position(|it| items::is_same(&it.name, name)))
    }

    /// `120 gp, 5 sp, Potion of Healing ×2`. Of a long list only the start is named.
    pub fn text(&self) -> Text {
        const MAX_NAMED: usize = 8;
        if self.is_empty() {
            return msg!("loot-nothing").into();
        }
        let named = self.items.iter().take(MAX_NAMED).map(Item::text);
        let mut text = Text::join([self.coins.text()].into_iter().chain(named), ", ");
        if self.items.len() > MAX_NAMED {
            text.push_after(", ", msg!("loot-more", count = self.items.len() - MAX_NAMED));
        }
        text
    }
}

impl From<Coins> for Goods {
    fn from(coins: Coins) -> Self {
        Self { coins, items: Vec::new() }
    }
}
