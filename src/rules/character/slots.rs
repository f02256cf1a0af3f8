//! The spell slots that a character's classes give.

use super::build::{Caster, ClassLevel};
use super::counters::PactSlots;

/// For each spell level, the caster levels at which it gains a slot.
const SLOT_GAINS: [&[u8]; 9] = [
    &[1, 1, 2, 3],
    &[3, 3, 4],
    &[5, 5, 6],
    &[7, 8, 9],
    &[9, 10, 18],
    &[11, 19],
    &[13, 20],
    &[15],
    &[17],
];
/// The warlock levels at which a pact slot is gained.
const PACT_SLOT_GAINS: [u8; 4] = [1, 2, 11, 17];
const HIGHEST_PACT_SLOT: u8 = 5;

/// How many slots of this spell level the classes give together.
pub(super) fn slots(classes: &[ClassLevel], spell_level: u8) -> u8 {
    let gains = SLOT_GAINS.get(usize::from(spell_level) - 1).copied().unwrap_or_default();
    gained(gains, caster_level(classes))
}

pub(super) fn pact_slots(classes: &[ClassLevel]) -> Option<PactSlots> {
    let level = classes.iter().find(|class| class.caster == Some(Caster::Pact))?.level;
    Some(PactSlots {
        level: level.div_ceil(2).min(HIGHEST_PACT_SLOT),
        count: gained(&PACT_SLOT_GAINS, level),
    })
}

fn gained(gains: &[u8], level: u8) -> u8 {
    gains.iter().filter(|&&from| level >= from).count() as u8
}

/// The level of a full caster who has as many slots.
fn caster_level(classes: &[ClassLevel]) -> u8 {
    let casters =
        || classes.iter().filter(|class| class.caster.is_some_and(|it| it != Caster::Pact));
    let is_only_caster = casters().count() == 1;
    // A class's own table rounds up once it has any slots. The multiclass rule rounds down.
    let fraction = |level: u8, divisor: u8| {
        if is_only_caster && level >= divisor { level.div_ceil(divisor) } else { level / divisor }
    };
    let share = |class: &ClassLevel| match class.caster {
        Some(Caster::Half) => class.level.div_ceil(2),
        Some(Caster::HalfDown) => fraction(class.level, 2),
        Some(Caster::Third) => fraction(class.level, 3),
        _ => class.level,
    };
    casters().map(share).fold(0, u8::saturating_add)
}
