//! What the resolver can be asked to do. Deeds are stored, so that they can be done again.

use serde::{Deserialize, Serialize};

use crate::dice::{self, Formula, ParseOptions, RollType};
use crate::health::{Defenses, Hit, Keep};
use crate::ids::{CreatureId, RequestId, UserId};
use crate::rules::action::Timing;
use crate::rules::book::Page;
use crate::rules::creature::Condition;
use crate::rules::games;
use crate::rules::model::{Activity, Cost, Edge, Written, tags};
use crate::rules::sheet::{Test, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Use(Use),
    /// A check, a save or any other roll, from which nothing follows.
    Call(CreatureId, Called),
    /// The saves that one change has made due.
    Concentration {
        creature: CreatureId,
        called_by: RequestId,
    },
    Edit(CreatureId, Edit),
    Turn(CreatureId, Edge),
    /// It cannot take its turn, but what goes by its turns still counts down.
    SkippedTurn(CreatureId),
}

/// One use of an activity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Use {
    /// `None` where no creature does it, as for a trap.
    pub actor: Option<CreatureId>,
    pub activity: Written<Activity>,
    /// The spell that the activity was read from, if it is a table's own.
    #[serde(skip_serializing_if = "is_default")]
    pub own_spell: Option<Page>,
    /// Its steps are taken once for each. One who is listed twice takes two rays.
    pub targets: Vec<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub costs: Vec<Cost>,
    /// The level of a slot above the spell's own.
    #[serde(skip_serializing_if = "is_default")]
    pub upcast: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub choice: Option<String>,
    /// It is still in effect from an earlier use, and begins no new concentration.
    #[serde(skip_serializing_if = "is_default")]
    pub is_ongoing: bool,
    /// The names of what was added to its damage by hand, which must not be added again.
    #[serde(skip_serializing_if = "is_default")]
    pub riders: Vec<String>,
    /// Answers to a hit that were asked for beforehand. Each hit takes those that are left to use.
    #[serde(skip_serializing_if = "is_default")]
    pub on_hit: Vec<Written<Activity>>,
    /// The key of its user's condition that the activity comes from.
    #[serde(skip_serializing_if = "is_default")]
    pub condition: Option<String>,
    /// Those that its `summon` steps bring, which are in the fight already but have vanished.
    #[serde(skip_serializing_if = "is_default")]
    pub summons: Vec<CreatureId>,
    /// What it takes of its user's turn, if an earlier deed has not taken that.
    #[serde(skip_serializing_if = "is_default")]
    pub takes: Option<Timing>,
    /// The damage that its healing takes back a part of.
    #[serde(skip_serializing_if = "is_default")]
    pub undoes: Option<Taken>,
}

/// Damage that has been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taken {
    pub total: u32,
    pub from_temp: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Called {
    pub test: Option<Test>,
    /// What follows the test's d20 and bonus, or else a whole formula.
    pub text: String,
    /// The name of the tool that a check is made with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tool: Option<String>,
}

/// What a member does to a creature directly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Damage(Hit),
    /// After a save that was made at the table.
    HalfDamage(Hit),
    /// Full or half damage that a character has dealt.
    Dealt {
        by: CreatureId,
        hit: Hit,
        has_saved: bool,
    },
    Heal(f64),
    /// Heals even the slain.
    Raise(f64),
    TempHp(f64),
    ClearTempHp,
    SetHp(f64),
    MaxHp(f64, Keep),
    /// A fresh start, at this share of its maximum.
    Init(f64),
    Defenses(Defenses),
    DeathSave(#[serde(with = "Mode")] RollType),
    Stabilize,
    /// It has rolled initiative.
    JoinFight,
    Rest(Rest),
    Give(Box<Condition>),
    /// Ends all its conditions of this kind.
    Remove(String),
    /// Spends uses of a counter. An amount below 0 gives uses back.
    Spend(String, i64),
    /// Ends or detaches the conditions that depend on this other creature, which is gone.
    Release(CreatureId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rest {
    Short,
    Long,
}

/// Stores a [`RollType`] without making serde a part of that public type's API.
#[derive(Serialize, Deserialize)]
#[serde(remote = "RollType", rename_all = "snake_case")]
enum Mode {
    Normal,
    Advantage,
    Disadvantage,
}

impl Deed {
    /// Those whom it names.
    pub fn creatures(&self) -> Vec<CreatureId> {
        match self {
            Self::Use(used) => {
                used.actor.iter().chain(&used.targets).chain(&used.summons).copied().collect()
            }
            Self::Call(creature, _)
            | Self::Concentration { creature, .. }
            | Self::Edit(creature, _)
            | Self::Turn(creature, _)
            | Self::SkippedTurn(creature) => vec![*creature],
        }
    }

    pub fn forget(&mut self, user: UserId) {
        match self {
            Self::Use(used) => used.forget(user),
            Self::Call(creature, _)
            | Self::Concentration { creature, .. }
            | Self::Edit(creature, _)
            | Self::Turn(creature, _)
            | Self::SkippedTurn(creature) => creature.forget(user),
        }
    }

    pub fn as_use(&self) -> Option<&Use> {
        if let Self::Use(used) = self { Some(used) } else { None }
    }
}

impl Edit {
    /// The members whom it names.
    pub fn people(&self) -> Vec<UserId> {
        match self {
            Self::Give(condition) => condition.people().collect(),
            Self::Release(other) | Self::Dealt { by: other, .. } => Vec::from_iter(other.player()),
            _ => Vec::new(),
        }
    }
}

impl Use {
    pub fn forget(&mut self, user: UserId) {
        self.actor.iter_mut().chain(&mut self.targets).for_each(|it| it.forget(user));
    }

    /// The parts of its user's turn that it takes. Moving a mark, such as Hex, takes what casting it
    /// did.
    pub fn timings(&self) -> impl Iterator<Item = Timing> {
        let activity = &self.activity;
        let is_begun = !self.is_ongoing || activity.has_tag(tags::MARK);
        let is_used =
            self.is_ongoing || activity.has_tag(tags::READIED) && !self.targets.is_empty();
        let own = if is_begun { self.takes } else { None };
        let of_repeat = if is_used { activity.repeat_timing } else { None };
        own.into_iter().chain(of_repeat)
    }

    /// Whether a condition comes from a use of the same activity by the same creature.
    pub(super) fn has_given(&self, condition: &Condition) -> bool {
        condition.source == self.actor
            && condition.origin.as_deref() == Some(self.activity.origin())
    }

    pub fn new(actor: CreatureId, activity: Written<Activity>, targets: Vec<CreatureId>) -> Self {
        let takes = Some(activity.timing);
        Self { actor: Some(actor), activity, targets, takes, ..Self::default() }
    }
}

impl Called {
    pub fn plain(test: Test) -> Self {
        Self { test: Some(test), ..Self::default() }
    }

    pub fn formula(&self, bonus: i64) -> Result<Formula, dice::Error> {
        let options = ParseOptions::default();
        match self.test {
            Some(_) if self.text.is_empty() => Ok(Formula::d20(bonus, None)),
            Some(_) => {
                games::parse(&format!("{} {}", Formula::d20(bonus, None), self.text), &options)
            }
            None => games::parse(&self.text, &options),
        }
    }
}
