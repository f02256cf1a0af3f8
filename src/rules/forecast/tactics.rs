//! The ways of playing that a forecast assumes, and what it takes for granted with no map.

use crate::rules::model::{Activity, Area};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// The foes pick their targets by chance, and the party spends what it has.
    Spread,
    /// The foes pick by chance, and the party saves its slots and daily uses until someone drops.
    Thrifty,
    /// The foes go for the weakest who stands, and the party spends.
    Focus,
    /// The foes also finish off the fallen, and the party saves until someone drops.
    Ruthless,
}

impl Tactic {
    pub const ALL: [Self; 4] = [Self::Spread, Self::Thrifty, Self::Focus, Self::Ruthless];

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Spread => "spread",
            Self::Thrifty => "thrifty",
            Self::Focus => "focus",
            Self::Ruthless => "ruthless",
        }
    }

    pub(super) fn party_saves(self) -> bool {
        matches!(self, Self::Thrifty | Self::Ruthless)
    }

    pub(super) fn foes_focus(self) -> bool {
        matches!(self, Self::Focus | Self::Ruthless)
    }

    pub(super) fn foes_kill(self) -> bool {
        self == Self::Ruthless
    }
}

/// How many rounds ahead anyone plans.
pub(super) const HORIZON: f64 = 3.0;

/// How many of so many creatures an activity is used on. An area never catches an ally.
pub(super) fn reached(activity: &Activity, standing: usize) -> usize {
    let most_targets = activity.most_targets().map(|most| most as usize);
    let Some(area) = &activity.area else { return most_targets.unwrap_or(1) };
    let two_thirds = (2 * standing).div_ceil(3);
    room_in(area).min(two_thirds).min(most_targets.unwrap_or(usize::MAX))
}

/// How many creatures an area of this size can be expected to catch.
fn room_in(area: &Area) -> usize {
    let feet_each = match area.shape.as_str() {
        "line" | "wall" => 30,
        "cone" => 10,
        _ => 5,
    };
    area.feet.div_ceil(feet_each).max(1) as usize
}

/// The chance that one of so many creatures is in a zone when its turn comes. If the zone was cast
/// at a range it stays in place, and half of those in it are taken to walk out.
pub(super) fn chance_in_zone(zone: &Activity, standing: usize) -> f64 {
    let share = reached(zone, standing) as f64 / standing.max(1) as f64;
    if zone.range.is_some() { share.min(1.0) / 2.0 } else { share.min(1.0) }
}
