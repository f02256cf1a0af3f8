//! What monsters are searched by, without reading their whole stat blocks.

use super::srd;
use crate::rules::edition::{ByEdition, Edition};
use crate::rules::sheet::Sheet;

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

/// Of an edition's SRD, by name.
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
