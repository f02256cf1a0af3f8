//! The five coins: paying with them, and sharing them out.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::i18n::{Text, msg};

/// The most of each coin that one purse holds.
pub const MAX_COINS: u64 = 999_999_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coin {
    Platinum,
    Gold,
    Electrum,
    Silver,
    Copper,
}

impl Coin {
    /// The most precious first. Each is worth a whole number of the next.
    pub const ALL: [Self; 5] =
        [Self::Platinum, Self::Gold, Self::Electrum, Self::Silver, Self::Copper];

    pub fn key(self) -> &'static str {
        match self {
            Self::Platinum => "pp",
            Self::Gold => "gp",
            Self::Electrum => "ep",
            Self::Silver => "sp",
            Self::Copper => "cp",
        }
    }

    /// In copper.
    pub fn worth(self) -> u64 {
        match self {
            Self::Platinum => 1000,
            Self::Gold => 100,
            Self::Electrum => 50,
            Self::Silver => 10,
            Self::Copper => 1,
        }
    }

    /// `37 gp`
    pub fn text(self, count: u64) -> Text {
        let unit = match self {
            Self::Platinum => msg!("coin-pp"),
            Self::Gold => msg!("coin-gp"),
            Self::Electrum => msg!("coin-ep"),
            Self::Silver => msg!("coin-sp"),
            Self::Copper => msg!("coin-cp"),
        };
        Text::from(count).then(" ").then(unit)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Coins {
    pp: u64,
    gp: u64,
    ep: u64,
    sp: u64,
    cp: u64,
}

/// The coins that were handed over, and those that came back.
pub struct Tender {
    pub paid: Coins,
    pub change: Coins,
}

impl Coins {
    /// As a shopkeeper counts it out: in gold, silver and copper.
    pub fn worth_of(copper: u64) -> Self {
        Self { gp: copper / 100, sp: copper / 10 % 10, cp: copper % 10, ..Self::default() }
    }

    /// In copper.
    pub fn worth(self) -> u64 {
        Coin::ALL.into_iter().map(|coin| self[coin] * coin.worth()).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Pays with the coins that were named, then with others that make up the sum, and only then
    /// breaks one, the smallest that will do. `None` if it is not worth the price.
    pub(super) fn pay(&mut self, price: Self) -> Option<Tender> {
        if self.worth() < price.worth() {
            return None;
        }
        let mut paid = Self::default();
        for coin in Coin::ALL {
            self.hand(&mut paid, coin, price[coin].min(self[coin]));
        }
        let owed = price.worth() - paid.worth();
        let owed = self.hand_up_to(&mut paid, owed);
        let mut change = Self::default();
        if owed > 0 {
            let broken = Coin::ALL.into_iter().rfind(|&coin| self[coin] > 0)?;
            // Small coins that the broken one makes needless stay in the purse.
            let overpaid = paid.hand_up_to(self, broken.worth() - owed);
            change = Self::worth_of(overpaid);
            self.hand(&mut paid, broken, 1);
        }
        for coin in Coin::ALL {
            self[coin] += change[coin];
        }
        Some(Tender { paid, change })
    }

    fn hand(&mut self, to: &mut Self, coin: Coin, count: u64) {
        self[coin] -= count;
        to[coin] += count;
    }

    /// Hands over as much of a sum in copper as it can without passing it, and returns the rest.
    fn hand_up_to(&mut self, to: &mut Self, mut sum: u64) -> u64 {
        for coin in Coin::ALL {
            let count = (sum / coin.worth()).min(self[coin]);
            self.hand(to, coin, count);
            sum -= count * coin.worth();
        }
        sum
    }

    /// What each of so many gets. No coin is broken.
    pub fn share(self, among: u64) -> Self {
        self.map(|count| count.checked_div(among).unwrap_or_default())
    }

    pub fn times(self, factor: u64) -> Self {
        self.map(|count| count * factor)
    }

    fn map(mut self, change: impl Fn(u64) -> u64) -> Self {
        for coin in Coin::ALL {
            self[coin] = change(self[coin]);
        }
        self
    }

    /// `120 gp, 5 sp`, and no text for none.
    pub fn text(self) -> Text {
        let held = Coin::ALL.into_iter().filter(|&coin| self[coin] > 0);
        Text::join(held.map(|coin| coin.text(self[coin])), ", ")
    }
}

impl Index<Coin> for Coins {
    type Output = u64;

    fn index(&self, coin: Coin) -> &u64 {
        match coin {
            Coin::Platinum => &self.pp,
            Coin::Gold => &self.gp,
            Coin::Electrum => &self.ep,
            Coin::Silver => &self.sp,
            Coin::Copper => &self.cp,
        }
    }
}

impl IndexMut<Coin> for Coins {
    fn index_mut(&mut self, coin: Coin) -> &mut u64 {
        match coin {
            Coin::Platinum => &mut self.pp,
            Coin::Gold => &mut self.gp,
            Coin::Electrum => &mut self.ep,
            Coin::Silver => &mut self.sp,
            Coin::Copper => &mut self.cp,
        }
    }
}
