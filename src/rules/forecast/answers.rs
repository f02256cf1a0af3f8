//! What a creature can use in answer to a roll, and when that is worth it.

use super::options::ActionOption;
use super::sampling::mean;
use crate::rules::answering::{Made, ac_bonus, changes_of, rerolls};
use crate::rules::model::{Activity, Adjustment, Occasion, Stat, Step};
use crate::rules::resolver::{Happening, RollKind};

/// A save is worth an answer if failing it costs this share of its roller's HP.
const SERIOUS_SHARE: f64 = 0.2;
/// How far off a roll may be for a die to be added to it, or taken from it.
const NEAR_MISS: i64 = 4;

pub(super) struct Answer {
    pub option: ActionOption,
    pub occasion: Occasion,
    pub rerolls: bool,
    /// What it adds on average to the hit that it answers.
    pub added_damage: f64,
    benefit: Benefit,
}

/// What an answer is good for.
#[derive(Clone, Copy, PartialEq)]
enum Benefit {
    /// So much more AC.
    Armor(i64),
    /// A die that is added to the d20, or taken from it.
    Bonus,
    /// Another d20, or a sure result.
    SecondChance,
    Damage,
    LessDamage,
    /// Steps of its own, such as a save or a counterblow.
    Steps,
}

impl Benefit {
    fn of(activity: &Activity, occasion: Occasion, added_damage: f64) -> Option<Self> {
        if occasion == Occasion::Hitting && added_damage > 0.0 {
            return Some(Self::Damage);
        }
        if activity.all_steps().into_iter().any(acts_by_itself) {
            return Some(Self::Steps);
        }
        if occasion == Occasion::Hitting {
            return None;
        }
        let changes = changes_of(activity);
        let is_d20 = |stat: &Stat| matches!(stat, Stat::Attack | Stat::Attacked | Stat::Save);
        let lessens_damage = changes.iter().any(|(stat, _)| *stat == Stat::Damaged);
        match changes.iter().find(|(stat, _)| is_d20(stat)) {
            Some((_, Adjustment::Bonus(_))) => Some(Self::Bonus),
            Some(_) => Some(Self::SecondChance),
            None if lessens_damage => Some(Self::LessDamage),
            None => ac_bonus(activity).map(Self::Armor),
        }
    }
}

fn acts_by_itself(step: &Step) -> bool {
    matches!(
        step,
        Step::Attack(_)
            | Step::Save(_)
            | Step::Damage(_)
            | Step::Counter
            | Step::CounterUpTo { .. }
    )
}

impl Answer {
    /// `None` if nothing tells what it is good for.
    pub fn new(option: ActionOption) -> Option<Self> {
        let activity = option.activity();
        let occasion = activity.answers?;
        let added_damage = match activity.added_damage() {
            Some(term) if !term.is_penalty => mean(&term.formula),
            _ => 0.0,
        };
        let benefit = Benefit::of(activity, occasion, added_damage)?;
        Some(Self { occasion, rerolls: rerolls(activity), added_damage, benefit, option })
    }

    /// Whether it turns any failed save, as Legendary Resistance does.
    pub fn is_resistance(&self) -> bool {
        self.occasion == Occasion::FailingSave
            && self.benefit == Benefit::SecondChance
            && !self.rerolls
    }

    pub fn is_worth_using(&self, made: &Made) -> bool {
        let roll = made.roll;
        let margin = roll.ac.map(|ac| roll.total - ac);
        let subject = made.scene.find(made.event.creature);
        let has_dropped = subject.is_none_or(|it| it.creature.is_down());
        match self.benefit {
            Benefit::Armor(bonus) => !roll.is_sure_hit() && margin.is_some_and(|it| it < bonus),
            Benefit::Bonus if roll.kind == RollKind::Attack => {
                roll.natural.is_none() && margin.is_some_and(|it| it.abs() < NEAR_MISS)
            }
            Benefit::SecondChance if roll.kind == RollKind::Attack => true,
            Benefit::Bonus | Benefit::SecondChance => {
                self.occasion != Occasion::FoeSucceeds && is_serious(made)
            }
            Benefit::LessDamage => true,
            Benefit::Damage | Benefit::Steps => !has_dropped,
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
