//! The two editions of the rules. That of 2014 is data that lies over the other's.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edition {
    #[default]
    #[serde(rename = "2024")]
    Of2024,
    #[serde(rename = "2014")]
    Of2014,
}

/// The few numbers of the core rules that no entry of the book holds.
pub struct Numbers {
    pub highest_concentration_dc: u8,
    /// A long rest gives back one hit die for so many that a character has, and at least one.
    pub hit_dice_for_each_regained: u32,
}

impl Edition {
    pub const ALL: [Self; 2] = [Self::Of2024, Self::Of2014];

    pub fn year(self) -> &'static str {
        match self {
            Self::Of2024 => "2024",
            Self::Of2014 => "2014",
        }
    }

    pub fn numbers(self) -> Numbers {
        match self {
            Self::Of2024 => Numbers { highest_concentration_dc: 30, hit_dice_for_each_regained: 1 },
            Self::Of2014 => {
                Numbers { highest_concentration_dc: u8::MAX, hit_dice_for_each_regained: 2 }
            }
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Of2024 => Self::Of2014,
            Self::Of2014 => Self::Of2024,
        }
    }
}

impl Display for Edition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.year())
    }
}

impl FromStr for Edition {
    type Err = &'static str;

    fn from_str(year: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|it| it.year() == year).ok_or("the editions are 2024 and 2014")
    }
}

/// A value for each edition, made when it is first needed.
pub struct ByEdition<T> {
    make: fn(Edition) -> T,
    values: [OnceLock<T>; 2],
}

impl<T> ByEdition<T> {
    pub const fn new(make: fn(Edition) -> T) -> Self {
        Self { make, values: [OnceLock::new(), OnceLock::new()] }
    }

    pub fn of(&self, edition: Edition) -> &T {
        self.values[edition as usize].get_or_init(|| (self.make)(edition))
    }
}
