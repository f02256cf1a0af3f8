//! The tests that a step, a modifier or a trigger can depend on.

use serde::{Deserialize, Serialize};

use crate::health::DamageType;
use crate::rules::action::Size;
use crate::rules::sheet::Ability;

/// True if all the clauses of any one list are.
#[derive(Clone, Debug, PartialEq)]
pub struct Predicate(pub Vec<Vec<Clause>>);

#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    Not(Box<Clause>),
    Is(Role, State),
    /// A condition by its name, and whom it must come from.
    Has(Role, String, Option<Role>),
    /// The roll or the damage that is being resolved has this quality.
    Roll(Quality),
    /// The damage that was just dealt has this type.
    Dealt(DamageType),
    /// The save is against this condition.
    Against(String),
    /// The condition that has this test is of at least this level.
    Level(u8),
    /// What is being resolved has this tag.
    With(String),
    /// It is still in effect from an earlier use.
    Again,
    Choosing(String),
    /// The user has no use left of this counter.
    NoneLeft(String),
    /// The user has spent nothing of this counter.
    AllLeft(String),
    /// The sheet's total for the save or the check holds a bonus of at least this much already, so a
    /// feature must not add it again.
    Held(u32),
    /// The user concentrates on this spell.
    Keeping(String),
    /// The last `roll` step came to at most this.
    RolledAtMost(u32),
    /// The save that these steps follow was at least so far below its DC.
    FailedBy(u32),
    /// This turn's `tally` steps have come to at least so much.
    Tally(u32),
    /// A spell is being cast with a slot of at most this level.
    Slot(u8),
    /// The spell is one of this class's, for the user. The class goes by its key.
    SpellOf(String),
    /// What is being resolved is a spell of at most this level.
    SpellAtMost(u8),
    /// At least so many besides its target have this condition from the user's activity.
    Holding(u32, String),
    Fact(Fact),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Whoever uses an activity, or bears a status.
    You,
    /// The target of an activity. For a status, the other creature of the attack or the save.
    Target,
    /// Whoever gave a status.
    Source,
}

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Hurt,
    /// At half its HP or fewer.
    Bloodied,
    /// It was so before the damage that it has just taken.
    AlreadyBloodied,
    /// At 0 HP.
    Down,
    /// The damage that it has just taken has brought it to 0 HP.
    Felled,
    /// It is dead for good, and not merely at 0 HP.
    Dead,
    /// The first of an activity's targets.
    First,
    /// Among the allies that a spell names first: one, and one for each of its levels.
    EarlyAlly,
    Same(Role),
    /// Its Dexterity save is better than its Strength save.
    Nimble,
    /// On the side of the user or the bearer.
    Ally,
    /// The source of the condition, or an ally of its.
    OnSourcesSide,
    /// Its sheet says that it wears armor.
    Armored,
    HpAtMost(u32),
    ScoreAtMost(Ability, u32),
    SizeAtMost(Size),
    /// A challenge rating, such as `1/2`.
    RatingAtMost(String),
    /// `undead`, `humanoid`.
    OfType(String),
    ImmuneTo(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Advantage,
    Disadvantage,
    Critical,
    Melee,
    Ranged,
    Proficient,
    /// A check whose bonus holds no share of the proficiency bonus.
    Untrained,
    AttackRoll,
    SavingThrow,
    AbilityCheck,
    /// It is true where no turns are taken.
    YourTurn,
    Spell,
    Cantrip,
    /// What is being resolved takes one action.
    OneAction,
    /// One of its targets is on the other side.
    AtFoe,
    Magical,
    /// The use has rolled no other damage yet.
    FirstDamage,
    /// Two of the dice of the damage that was just taken show the same face.
    MatchingDice,
    /// The damage that was just taken is the first that its deed has dealt to that creature.
    FirstWound,
    /// The damage that is being taken has no type.
    Untyped,
    /// Nothing says who dealt the damage.
    FromNobody,
    /// The condition that is ending has lasted its whole time.
    TimeIsUp,
}

/// What the bot cannot know. It takes the likelier answer and says so, and the table can change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// The two are within 5 feet. Likely for a melee attack.
    Near,
    /// Likely for a melee attack.
    Within15Feet,
    /// The bearer is within 5 feet of what its spell has conjured. Unlikely.
    NearConjured,
    /// The bearer is a steed within 5 feet of whoever summoned it. Likely.
    NearRider,
    /// The bearer attacks with the one weapon that a spell is on. Likely.
    EnchantedWeapon,
    /// The other has blindsight or truesight that reaches the bearer. Likely if its sheet has either.
    Sensed,
    /// The other is on its own plane. Unlikely.
    OnHomePlane,
    /// The other wears armor of metal. Likely if its sheet says so.
    MetalArmor,
    /// The source of the bearer's condition is in its sight. Likely.
    SourceInSight,
    /// The bearer sees the other. Likely, unless it is blinded or the other invisible.
    Sees,
    /// The other sees the bearer, by the same rule.
    Seen,
    /// An ally of the bearer's is within 5 feet of the other. Likely while any ally stands.
    AllyNear,
    /// The bearer has just run at the other. Unlikely.
    Charging,
    /// The bearer is in sunlight. Unlikely.
    Sunlight,
    BrightLight,
    RunningWater,
    /// Unlikely.
    Darkness,
    /// Unlikely.
    Underwater,
    /// The bearer is near enough to an aura's source. Likely.
    InAura,
    /// The other was surprised as the fight began. Likely while it has that condition.
    Surprised,
    /// The other has not had a turn in this fight. Likely.
    YetToAct,
    /// The bearer sees an ally within 30 feet. Likely.
    AllyInSight,
    /// The damage that the bearer takes is that of a nonmagical attack. Likely for what is typed.
    NonmagicalAttack,
    /// That attack's weapon is silvered. Unlikely.
    Silvered,
    /// The other is the one whom a condition without a known source comes from. Likely in melee.
    IsSource,
    /// A creature whose size or type is not known is of the one that a rule asks for. Likely for a
    /// size and for a humanoid.
    Qualifies,
}

impl Predicate {
    /// The conditions that it asks for, or asks not to be there.
    pub fn conditions(&self) -> impl Iterator<Item = &String> {
        self.plain_clauses().filter_map(|clause| match clause {
            Clause::Has(_, kind, _) => Some(kind),
            _ => None,
        })
    }

    pub fn asks(&self, fact: Fact) -> bool {
        self.plain_clauses().any(|clause| *clause == Clause::Fact(fact))
    }

    /// All its clauses, each without any `not` in front.
    fn plain_clauses(&self) -> impl Iterator<Item = &Clause> {
        self.0.iter().flatten().map(|clause| match clause {
            Clause::Not(negated) => &**negated,
            plain => plain,
        })
    }
}
