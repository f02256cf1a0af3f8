//! The coins and the healing potions in a character's file.

use serde_json::Value;

use super::Imported;
use super::json::Json;
use crate::rules::purse::{Coin, Coins, Goods, Item, MAX_COUNT, potions};

impl Imported {
    /// A potion that goes into the purse is no longer left out.
    pub(super) fn with_goods(mut self, goods: Goods) -> Self {
        let is_brought = |name: &str| potions::named(name).is_some_and(|it| goods.count(it) > 0);
        self.left_out.forget_applied(is_brought);
        Self { goods, ..self }
    }
}

pub fn of_beyond(character: &Value) -> Goods {
    let items = character["inventory"].each();
    let counted = items.map(|item| (item["definition"]["name"].text(), &item["quantity"]));
    goods(&character["currencies"], counted)
}

pub fn of_foundry(actor: &Value) -> Goods {
    // Its player does not know yet what an unidentified potion is.
    let items = actor["items"].each().filter(|item| item["system"]["identified"] != false);
    let consumables = items.filter(|item| item["type"] == "consumable");
    let counted = consumables.map(|item| (item["name"].text(), &item["system"]["quantity"]));
    goods(&actor["system"]["currency"], counted)
}

fn goods<'j>(currency: &Value, items: impl Iterator<Item = (&'j str, &'j Value)>) -> Goods {
    let mut coins = Coins::default();
    for coin in Coin::ALL {
        coins[coin] = currency[coin.key()].int().unwrap_or_default().max(0).unsigned_abs().into();
    }
    let mut held: Vec<_> =
        potions::names().map(|name| Item { name: name.to_owned(), count: 0 }).collect();
    for (name, quantity) in items {
        let potion = potions::named(name);
        if let Some(item) = held.iter_mut().find(|it| Some(it.name.as_str()) == potion) {
            let count = quantity.int().unwrap_or(1).max(0).unsigned_abs();
            item.count = (item.count + count).min(MAX_COUNT);
        }
    }
    held.retain(|item| item.count > 0);
    Goods { coins, items: held }
}
