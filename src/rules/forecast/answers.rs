//! What a creature can use in answer to a roll, and when that is worth it.

use super::moves::Move;
use super::trial::mean;
use crate::rules::answering::{Made, ac_bonus, changes_of, rerolls};
use crate::rules::model::{Adjustment, Occasion, Stat, Step};
use crate::rules::resolver::{Happening, RollKind};

/// A save is worth an answer if failing it costs this share of its roller's HP.
const SERIOUS_SHARE: f64 = 0.2;
/// How far off a roll may be for a die to be added to it, or taken from it.
const NEAR_MISS: i64 = 4;

pub(super) struct Answer {
    pub way: Move,
    pub occasion: Occasion,
    pub rerolls: bool,
    /// On average, to the hit that it answers.
    pub added_damage: f64,
    gain: Gain,
}

/// What an answer is good for.
#[derive(Clone, Copy, PartialEq)]
enum Gain {
    Armor(i64),
    /// A die on the d20, or off it.
    Nudge,
    /// Another d20, or a sure result.
    SecondChance,
    Damage,
    LessDamage,
    /// Steps of its own, such as a save or a counterblow.
    Steps,
}

impl Answer {
    /// `None` if nothing tells what it is good for.
    pub fn new(way: Move) -> Option<Self> {
        let activity = &way.used().activity;
        let occasion = activity.answers?;
        let changes = changes_of(activity);
        let on_d20 = |stat: &Stat| matches!(stat, Stat::Attack | Stat::Attacked | Stat::Save);
        let acts = |step: &&Step| {
            matches!(
                step,
                Step::Attack(_)
                    | Step::Save(_)
                    | Step::Damage(_)
                    | Step::Counter
                    | Step::CounterUpTo { .. }
            )
        };
        let added_damage = activity.added_damage().filter(|it| !it.is_penalty);
        let added_damage = added_damage.map_or(0.0, |term| mean(&term.formula));
        let gain = match changes.iter().find(|(stat, _)| on_d20(stat)) {
            _ if occasion == Occasion::Hitting && added_damage > 0.0 => Gain::Damage,
            _ if activity.all_steps().iter().any(acts) => Gain::Steps,
            _ if occasion == Occasion::Hitting => return None,
            Some((_, Adjustment::Bonus(_))) => Gain::Nudge,
            Some(_) => Gain::SecondChance,
            None if changes.iter().any(|(stat, _)| *stat == Stat::Damaged) => Gain::LessDamage,
            None => Gain::Armor(ac_bonus(activity)?),
        };
        Some(Self { occasion, rerolls: rerolls(activity), added_damage, gain, way })
    }

    /// Whether it turns any failed save, as Legendary Resistance does.
    pub fn is_resistance(&self) -> bool {
        self.occasion == Occasion::FailingSave && self.gain == Gain::SecondChance && !self.rerolls
    }

    pub fn is_worth_using(&self, made: &Made) -> bool {
        let roll = made.roll;
        let margin = roll.ac.map(|ac| roll.total - ac);
        let subject = made.scene.find(made.event.creature);
        let has_dropped = subject.is_none_or(|it| it.creature.is_down());
        match self.gain {
            Gain::Armor(bonus) => !roll.is_sure_hit() && margin.is_some_and(|it| it < bonus),
            Gain::Nudge if roll.kind == RollKind::Attack => {
                roll.natural.is_none() && margin.is_some_and(|it| it.abs() < NEAR_MISS)
            }
            Gain::SecondChance if roll.kind == RollKind::Attack => true,
            Gain::Nudge | Gain::SecondChance => {
                self.occasion != Occasion::FoeSucceeds && is_serious(made)
            }
            Gain::LessDamage => true,
            Gain::Damage | Gain::Steps => !has_dropped,
        }
    }
}

/// Whether a failed save has left a condition or a deep wound, or brought death nearer.
fn is_serious(made: &Made) -> bool {
    let Some(roller) = made.scene.find(made.roll.roller) else { return false };
    let deep = SERIOUS_SHARE * roller.creature.vitals.max_health();
    let is_grave = |what: &Happening| match what {
        Happening::Hurt { wound, .. } => wound.taken >= deep || roller.creature.is_down(),
        Happening::Given(_) => !made.roll.against.is_empty(),
        Happening::Killed | Happening::DeathSave(_) => true,
        _ => false,
    };
    let mut own = made.outcome.events.iter().filter(|it| it.creature == roller.id);
    made.roll.is_save() && own.any(|it| is_grave(&it.what))
}
