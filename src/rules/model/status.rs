//! Something that lasts: what it changes, what it sets off, and how it ends.

use serde::{Deserialize, Serialize};

use super::{Activity, Note, Written};
use super::{Predicate, Role, Step, Term};
use crate::dice::Formula;
use crate::health::DamageType;
use crate::rules::action::Defense;
use crate::rules::sheet::Test;
use crate::rules::sheet::{Ability, Skill};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub name: String,
    /// The book's conditions that come with it.
    pub includes: Vec<String>,
    pub modifiers: Vec<Modifier>,
    pub triggers: Vec<Trigger>,
    /// It ends when its bearer, or its source, gains one of these conditions.
    pub ended_by: Vec<(Role, String)>,
    /// How it ends if whoever gives it does not say.
    pub usual_end: Option<Ends>,
    /// In rounds. A rest that is as long ends it, even if no rounds are counted.
    pub lasts_at_most: Option<u32>,
    /// It has levels, from this one on. Giving it again adds as many.
    pub first_level: Option<u8>,
    /// Spending a counter of its name gives it.
    pub comes_with_use: bool,
    /// It is the rules' own note of something, and is never listed.
    pub is_quiet: bool,
    pub escape: Option<Escape>,
    /// What its bearer can do because of it.
    pub actions: Vec<Written<Activity>>,
    pub form: Option<Form>,
    /// Its bearer's allies have its modifiers too.
    pub is_aura: bool,
    /// As an aura, it stays on while its bearer is incapacitated but conscious.
    pub lasts_while_conscious: bool,
    /// What the bot does not apply of it.
    pub left: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Escape {
    /// Without one it is a contest against its source's Athletics.
    pub dc: Option<i64>,
    /// Without one it is Athletics or Acrobatics, whichever is better.
    pub check: Option<Test>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub monster: String,
    /// Its bearer keeps its mental scores, its proficiencies and its features.
    pub keeps_mind: bool,
    /// Its bearer has the monster's HP and type. What those HP do not take is carried over.
    pub has_hp: bool,
}

/// How often a modifier counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counts {
    Always,
    /// Its condition ends once it has counted.
    Next,
    OnceATurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    /// After so many rounds, at the start of its source's turn. Given out of turn, it lasts for so
    /// many of its bearer's turns.
    After(u32),
    /// At the next such moment of this creature's. A turn that has begun is not the next.
    NextTurn(Role, Edge),
    /// With the turn that is going on, whoever has it.
    ThisTurn,
    /// It outlasts what gave it, as lying prone does.
    WhenRemoved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Start,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    pub effect: Effect,
    pub when: Option<Predicate>,
    pub counts: Counts,
}

/// A list, which is written on one line with commas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modifiers(pub Vec<Modifier>);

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
    /// That of its hits.
    Damage,
    /// That of hits against it.
    Damaged,
    /// Death saves and concentration saves too.
    Save,
    DeathSave,
    Concentration,
    /// Skills and initiative too.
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
    /// In categories.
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

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub on: Moment,
    pub is_once_a_turn: bool,
    pub when: Option<Predicate>,
    pub steps: Vec<Step>,
}

/// What happens to a status or its bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Given,
    Ending,
    Turn(Edge),
    SourceTurn(Edge),
    /// It has made an attack roll.
    Attacking,
    Hitting,
    Missing,
    /// An attack, or damage with no area, is meant for it. A `counter` step makes that fail.
    AimedAt,
    /// As that, for anything harmful with no area that a foe means for it.
    Targeted,
    LongRest,
    /// Before the damage, when a `this` step can still make it a miss.
    NearlyHit,
    Hit,
    /// It has joined a fight.
    Initiative,
    /// It has brought another to 0 HP.
    Felling,
    /// It has dealt damage to another.
    Damaging,
    /// An attack has missed its bearer.
    Missed,
    /// A `heal` step has given its bearer HP.
    Healed,
    /// A `heal` step has given HP to whoever summoned its bearer.
    SummonerHealed,
    /// It has healed another.
    Healing,
    ShortRest,
    Casting,
    /// It takes an action or a reaction that is no attack.
    Acting,
    Damaged,
    /// Its temporary HP have been taken away by hand.
    TempHpCleared,
    /// Another has used something harmful on it that dealt no damage.
    OtherHarm,
    /// Damage has just brought it to 0 HP, which a `revive` step can still turn.
    Dropping,
    /// It has fallen to 0 HP, and stayed there.
    Fallen,
    /// It has neither dealt nor taken that damage.
    AnotherDamaged,
    AnotherFallen,
}

impl From<Effect> for Modifier {
    fn from(effect: Effect) -> Self {
        Self { effect, when: None, counts: Counts::Always }
    }
}

impl Adjustment {
    /// That of a bonus with no dice and no type.
    pub fn number(&self) -> Option<i64> {
        let Self::Bonus(term) = self else { return None };
        let is_untyped = term.formula.parts().iter().all(|part| part.labels().is_empty());
        if is_untyped { term.number() } else { None }
    }
}

impl Effect {
    /// Whether one condition from two sources would do both. They may differ in their numbers.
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

impl Status {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The condition of its bearer's that turns an aura off.
    pub fn aura_stopped_by(&self) -> &'static str {
        if self.lasts_while_conscious { "unconscious" } else { "incapacitated" }
    }

    /// Whether its bearer matters to what happens between others.
    pub fn reaches_others(&self) -> bool {
        let watches =
            |it: &Trigger| matches!(it.on, Moment::AnotherDamaged | Moment::AnotherFallen);
        self.is_aura || self.triggers.iter().any(watches)
    }

    /// Whether it has nothing but its name.
    pub fn is_bare(&self) -> bool {
        *self == Self::named(self.name.as_str())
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
