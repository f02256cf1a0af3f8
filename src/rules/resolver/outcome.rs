//! What the resolver tells: numbers and names, and no text.

use serde::{Deserialize, Serialize};

use super::{Advantages, StepId};
use crate::dice::{Formula, Natural};
use crate::health::{DeathSave, Hit, Wound};
use crate::ids::CreatureId;
use crate::rules::action::Repeat;
use crate::rules::model::{Adjustment, Cost, Note, Stat, Written};
use crate::rules::sheet::{Ability, Test};

#[derive(Debug, Default)]
pub struct Outcome {
    pub events: Vec<Event>,
    pub questions: Vec<Question>,
    /// The d20s that were drawn for characters this time, and not kept from before.
    pub new_d20s: Vec<(CreatureId, u8)>,
}

#[derive(Debug)]
pub struct Event {
    /// The number of the deed that it came of.
    pub deed: usize,
    /// Whom it happened to. For an attack roll that is its target.
    pub creature: CreatureId,
    pub what: Happening,
    /// Who dealt this damage or gave this healing.
    pub by: Option<CreatureId>,
}

#[derive(Debug)]
pub enum Happening {
    /// The save that an activity calls for from each of its targets.
    Called {
        test: Test,
        dc: Option<i64>,
        is_half: bool,
    },
    /// A save that a character's own trait calls for.
    CalledByTrait {
        test: Test,
        dc: Option<i64>,
    },
    Rolled(Roll),
    Amount(DiceRoll),
    Hurt {
        wound: Wound,
        hp_before: f64,
        /// The conditions and traits whose defenses counted.
        defenses: Vec<Cause>,
        concentration_dc: Option<u8>,
    },
    Healed(f64),
    /// It cannot be healed, since it is slain.
    BeyondHealing,
    /// This keeps it from being healed or targeted.
    Prevented(Cause),
    TempHp {
        had: f64,
    },
    DeathSave(DeathSave),
    /// It has gained the condition with this key.
    Given(String),
    /// It is immune to a condition. Without a cause its sheet says so, which for a monster is secret.
    Immune {
        kind: String,
        cause: Option<Cause>,
    },
    TooManyConditions,
    /// It has begun to concentrate, and so no longer does on the spell that is named.
    Concentrates {
        lost: Option<Cause>,
    },
    Spent(Cost),
    Recharge {
        name: String,
        face: u8,
    },
    /// This condition or trait has set off the events that follow.
    Triggered(Cause),
    /// The guess at this place among the answers' has counted.
    Guessed(usize),
    /// One of its activities, which needs targets.
    Offered(String),
    Reminded(Note),
    /// It is not what the activity needs.
    Unaffected,
    /// It has more HP than were left of the activity's pool.
    BeyondPool,
    Killed,
    Stabilized,
    /// An answer has made its spell fail.
    Countered,
    /// One of its own conditions has made its spell fail.
    Fumbled,
    NothingToDispel,
    /// It has summoned these, but there is no fight to put them in.
    Summoned(Repeat),
}

/// What waits for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Roll {
        roller: CreatureId,
        test: Option<Test>,
    },
    /// Whether an attack hits one whose AC is not known.
    Verdict {
        target: CreatureId,
        answer: usize,
    },
    Consent {
        target: CreatureId,
    },
}

/// A roll that decides something: mostly a d20.
#[derive(Debug)]
pub struct Roll {
    /// Its place among the answers, which have its faces.
    pub answer: usize,
    pub kind: RollKind,
    pub roller: CreatureId,
    /// With all that was added to it. `None` if an effect decided it with no roll.
    pub formula: Option<Written<Formula>>,
    /// It may be below 0.
    pub total: i64,
    pub natural: Option<Natural>,
    /// `None` where there is nothing to meet, or an AC is not known.
    pub success: Option<bool>,
    pub is_critical: bool,
    /// That of an attack's target, with all that changes it.
    pub ac: Option<i64>,
    pub advantages: Advantages,
    pub effects: Vec<Applied>,
    /// No sheet has its bonus, so that was taken to be +0.
    pub lacks_bonus: bool,
    /// The kinds of condition that a save would keep off or end.
    pub against: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollKind {
    Attack,
    /// It has damage to avoid.
    SaveAgainstDamage(Ability),
    /// Without a test it is any formula.
    Test(Option<Test>),
    DeathSave,
}

/// An amount of damage, healing or temporary HP.
#[derive(Debug)]
pub struct DiceRoll {
    pub purpose: Purpose,
    /// With its place among the answers. `None` if no formula gave it.
    pub formula: Option<(Written<Formula>, usize)>,
    pub amount: Hit,
    /// It was rolled once for all targets.
    pub is_shared: bool,
    pub has_matching_dice: bool,
    pub effects: Vec<Applied>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Damage,
    Healing,
    TempHp,
    Drain,
    /// The HP of creatures that an activity affects.
    HpPool,
    /// It decides which steps are taken.
    Chance,
}

/// A modifier that counted for a roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Applied {
    /// `None` for an amendment, which is shown as such.
    pub cause: Option<Cause>,
    pub stat: Stat,
    pub adjustment: Adjustment,
    /// Keeps the faces of its dice apart from those of the roll's other modifiers.
    pub id: StepId,
}

/// A condition or a trait, by what it is called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cause {
    pub kind: String,
    /// As it was typed.
    pub name: String,
    pub level: Option<u8>,
    /// The spell or action that gave it.
    pub origin: Option<String>,
}

impl Outcome {
    /// Each with its event.
    pub fn rolls(&self) -> impl Iterator<Item = (&Event, &Roll)> {
        self.events.iter().filter_map(|event| match &event.what {
            Happening::Rolled(roll) => Some((event, roll)),
            _ => None,
        })
    }
}

impl Question {
    /// Whoever runs this creature can answer it.
    pub fn creature(self) -> CreatureId {
        match self {
            Self::Roll { roller, .. } => roller,
            Self::Verdict { target, .. } | Self::Consent { target } => target,
        }
    }
}

impl Roll {
    pub fn is_hit(&self) -> bool {
        self.kind == RollKind::Attack && self.success == Some(true)
    }

    pub fn is_save(&self) -> bool {
        matches!(
            self.kind,
            RollKind::SaveAgainstDamage(_)
                | RollKind::Test(Some(Test::Save(_)))
                | RollKind::DeathSave
        )
    }

    /// Whether its die hits any AC.
    pub fn is_sure_hit(&self) -> bool {
        matches!(self.natural, Some(Natural::Twenty | Natural::CriticalSuccess))
    }
}
