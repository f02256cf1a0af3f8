//! What an activity's user may choose, and which monsters fit where the choice is one.

use super::{Activity, CREATURE_TYPES};
use crate::rules::action::Size;
use crate::rules::format::Word as _;

impl Activity {
    /// The type of the monster that its user has to choose, or `creature` for any.
    pub fn chosen_type(&self) -> Option<&str> {
        let [only] = &self.choices[..] else { return None };
        (only == "creature" || CREATURE_TYPES.contains(&only.as_str())).then_some(only)
    }

    /// The types and the sizes that the chosen monster must not have.
    pub fn barred_forms(&self) -> impl Iterator<Item = &str> {
        let words = self.tags.iter().filter_map(|tag| tag.strip_prefix("no "));
        words.filter(|word| CREATURE_TYPES.contains(word) || Size::read(word).is_some())
    }

    /// The two types of which the chosen monster has to have one, by a tag such as `beast or fey`.
    pub fn either_type(&self) -> Option<[&str; 2]> {
        let mut pairs = self.tags.iter().filter_map(|tag| tag.split_once(" or ").map(Into::into));
        pairs.find(|pair: &[&str; 2]| pair.iter().all(|kind| CREATURE_TYPES.contains(kind)))
    }

    /// The slot that a choice takes, if that is above the spell's own level.
    pub fn level_of_choice(&self, choice: &str) -> Option<u8> {
        self.choice_levels.iter().find(|(name, _)| name == choice).map(|(_, level)| *level)
    }
}

/// A challenge rating as a number: 0.25 for `1/4`.
pub fn rating_value(rating: &str) -> Option<f64> {
    let (over, under) = rating.split_once('/').unwrap_or((rating, "1"));
    Some(f64::from(over.parse::<u8>().ok()?) / f64::from(under.parse::<u8>().ok()?.max(1)))
}
