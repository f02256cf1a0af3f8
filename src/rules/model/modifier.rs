//! What a status changes: a roll, a number, a defense, or what its bearer may do.

use super::{Predicate, Term, Written};
use crate::dice::Formula;
use crate::health::DamageType;
use crate::rules::action::Defense;
use crate::rules::sheet::{Ability, Skill};

#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    pub effect: Effect,
    pub when: Option<Predicate>,
    pub counts: Counts,
}

/// A list, which is written on one line with commas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modifiers(pub Vec<Modifier>);

/// How often a modifier counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counts {
    Always,
    /// Its condition ends once it has counted.
    Next,
    OnceATurn,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// With an ability, only on rolls that use it.
    On(Option<Ability>, Stat, Adjustment),
    /// `None` is all damage, with a type or without.
    Defense(Defense, Option<DamageType>),
    /// Damage of this type heals instead.
    Absorb(DamageType),
    /// Damage of this type is less by so much.
    Reduce(DamageType, Written<Formula>),
    /// It cannot have this condition.
    Immunity(String),
    Cannot(Barred),
    /// It makes so many attacks with one action.
    Attacks(u8),
    /// Its attacks get past defenses against nonmagical ones.
    MagicalAttacks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stat {
    Attack,
    /// Attacks against the bearer.
    Attacked,
    /// The damage of the bearer's hits.
    Damage,
    /// The damage of hits against the bearer.
    Damaged,
    /// All saves, including death saves and concentration saves.
    Save,
    DeathSave,
    Concentration,
    /// All checks, including skills and initiative.
    Check,
    Skill(Skill),
    Initiative,
    Ac,
    /// The saves that it calls for.
    TargetSave,
    Dc,
    /// Its damage that needs no attack roll.
    SaveDamage,
    /// The healing that it gives.
    Healing,
    Healed,
    MaxHp,
    /// It is only shown.
    Speed,
    /// A bonus to it counts in size categories.
    Size,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Adjustment {
    Bonus(Term),
    Advantage,
    Disadvantage,
    /// Any advantage that the roll has is lost.
    NoAdvantage,
    Fail,
    Succeed,
    /// Any hit is a critical hit.
    Critical,
    Halve,
    /// A save for half takes none on a success, and half on a failure.
    Evade,
    /// For an AC, the total of a save or a check, or the damage of a hit.
    AtLeast(i64),
    /// For an AC, before its bonuses.
    Base(i64),
    /// For an AC, whatever else would change it.
    Exactly(i64),
    /// A d20 from this face up is a critical hit.
    CriticalFrom(u32),
    /// A die that shows less counts as this.
    LeastFace(u32),
    HighestFace,
    RerollOnes,
    /// Each die of damage that shows at most this is rolled once more.
    RerollUpTo(u32),
    /// So many more of the damage's first die, which a critical hit does not double.
    FurtherDice(u32),
    /// The activity's own damage takes this type.
    OfType(DamageType),
    /// A miss or a successful save still takes half.
    Glance,
    /// A bonus of the spell's level.
    SlotLevel,
    /// The faces are changed when the answer is given, so the resolver has nothing to do for it.
    Reroll,
    /// The table is told to mind the condition.
    Remind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barred {
    Acting,
    Reacting,
    Actions,
    BonusActions,
    ShortRests,
    LongRests,
    AttackingTwice,
    TempHp,
    Casting,
    /// Attacking, or harming in any other way.
    Harming,
    Healing,
    /// It is not there to be affected.
    BeingTargeted,
    /// Its source sees it, even if it is invisible.
    HidingFromSource,
}

impl From<Effect> for Modifier {
    fn from(effect: Effect) -> Self {
        Self { effect, when: None, counts: Counts::Always }
    }
}

impl Effect {
    /// What it does to a roll that counts as these stats and is made with this ability, if anything.
    pub fn change_to(&self, stats: &[Stat], ability: Option<Ability>) -> Option<&Adjustment> {
        let Self::On(only, stat, adjustment) = self else { return None };
        let fits = stats.contains(stat) && (only.is_none() || *only == ability);
        fits.then_some(adjustment)
    }

    pub fn adjustment(&self) -> Option<&Adjustment> {
        if let Self::On(.., adjustment) = self { Some(adjustment) } else { None }
    }

    /// Whether the two are the same effect, as two castings of one spell have it. Their bonuses may
    /// differ.
    pub fn is_alike(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::On(_, one, Adjustment::Bonus(_)),
                Self::On(_, another, Adjustment::Bonus(_)),
            ) => one == another,
            _ => self == other,
        }
    }

    /// Whether its bearer would welcome it.
    pub fn is_helpful(&self) -> bool {
        let (stat, adjustment) = match self {
            Self::Defense(defense, _) => return *defense != Defense::Vulnerable,
            Self::Absorb(_) | Self::Reduce(..) | Self::Immunity(_) | Self::Attacks(_) => {
                return true;
            }
            Self::MagicalAttacks => return true,
            Self::Cannot(_) => return false,
            Self::On(_, stat, adjustment) => (stat, adjustment),
        };
        let raises = match adjustment {
            Adjustment::Remind => return false,
            Adjustment::Bonus(term) => !term.is_penalty,
            Adjustment::NoAdvantage => false,
            Adjustment::Disadvantage | Adjustment::Fail | Adjustment::Halve => false,
            Adjustment::Advantage
            | Adjustment::Succeed
            | Adjustment::Critical
            | Adjustment::Evade
            | Adjustment::AtLeast(_)
            | Adjustment::Base(_)
            | Adjustment::Exactly(_)
            | Adjustment::CriticalFrom(_)
            | Adjustment::LeastFace(_)
            | Adjustment::HighestFace
            | Adjustment::SlotLevel
            | Adjustment::RerollOnes
            | Adjustment::RerollUpTo(_)
            | Adjustment::FurtherDice(_)
            | Adjustment::OfType(_)
            | Adjustment::Glance
            | Adjustment::Reroll => true,
        };
        let is_against_bearer = matches!(stat, Stat::Attacked | Stat::Damaged | Stat::TargetSave);
        raises != is_against_bearer
    }
}

impl Stat {
    /// It is damage or healing.
    pub fn is_amount(self) -> bool {
        matches!(
            self,
            Self::Damage | Self::Damaged | Self::SaveDamage | Self::Healing | Self::Healed
        )
    }
}

impl Adjustment {
    /// Its value, if it is a bonus with no dice and no damage type.
    pub fn number(&self) -> Option<i64> {
        let Self::Bonus(term) = self else { return None };
        let is_untyped = term.formula.parts().iter().all(|part| part.labels().is_empty());
        if is_untyped { term.number() } else { None }
    }
}
