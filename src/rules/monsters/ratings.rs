//! Challenge ratings, and what monsters are searched by without reading their whole stat blocks.

use super::srd;
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::sheet::{Sheet, proficiency};

/// For the whole ratings, from 0.
const XP_BY_RATING: [u32; 31] = [
    10, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000,
    11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000,
    90_000, 105_000, 120_000, 135_000, 155_000,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating<'s> {
    pub name: &'s str,
    pub cr: &'s str,
    /// Its type. Empty if it has none.
    pub kind: &'s str,
    pub xp: u32,
}

impl<'s> Rating<'s> {
    pub fn of(sheet: &'s Sheet) -> Option<Self> {
        let traits = &sheet.traits;
        let kind = traits.creature_type.as_deref().unwrap_or_default();
        Some(Self { name: &sheet.name, cr: traits.cr.as_deref()?, kind, xp: traits.xp? })
    }
}

/// `1/4` for 0.25. `None` for a number that is no fractional rating.
pub(super) fn as_fraction(rating: f64) -> Option<&'static str> {
    match rating {
        0.125 => Some("1/8"),
        0.25 => Some("1/4"),
        0.5 => Some("1/2"),
        _ => None,
    }
}

pub(super) fn xp_of(rating: &str) -> Option<u32> {
    match rating {
        "1/8" => Some(25),
        "1/4" => Some(50),
        "1/2" => Some(100),
        _ => XP_BY_RATING.get(rating.parse::<usize>().ok()?).copied(),
    }
}

/// A monster has the proficiency bonus of a character whose level is its rating.
pub(super) fn proficiency_of(rating: &str) -> i32 {
    proficiency(rating.parse().unwrap_or(0))
}

/// Those of an edition's SRD, in the order of their names.
pub fn ratings(edition: Edition) -> &'static [Rating<'static>] {
    static RATINGS: ByEdition<Vec<Rating>> = ByEdition::new(|edition| {
        let rating = |&(name, text): &(&'static str, &'static str)| {
            let kind = field(text, r#""type":"#).unwrap_or_default();
            let xp = field(text, r#""xp":"#)?.parse().ok()?;
            Some(Rating { name, cr: field(text, r#""cr":"#)?, kind, xp })
        };
        srd::MONSTERS.of(edition).iter().filter_map(rating).collect()
    });
    RATINGS.of(edition)
}

/// The first value of that key, which is the monster's own.
fn field<'t>(json: &'t str, key: &str) -> Option<&'t str> {
    json.split_once(key)?.1.trim_start_matches('"').split(['"', ',', '}']).next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_monster_is_rated_as_its_stat_block_says() {
        for edition in Edition::ALL {
            let sheets: Vec<_> =
                srd::names_of(edition).filter_map(|name| srd::find(edition, name)).collect();
            let expected: Vec<_> = sheets.iter().map(|it| Rating::of(it).unwrap()).collect();
            assert_eq!(ratings(edition), expected);
        }
    }
}
