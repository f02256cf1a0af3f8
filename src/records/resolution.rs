//! An attack, a spell or a call for rolls, kept for an hour: its message fills in as players roll,
//! and any of its rolls can be amended.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Key, Kind, Lifetime, People};
use crate::dice::Faces;
use crate::health::{Condition, Hit};
use crate::i18n::Text;
use crate::ids::{CreatureId, RequestId, Scope, UserId};
use crate::reply::{Button, Line};
use crate::rules::sheet::Test;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Resolution {
    /// That of the request that began it, and of its change.
    pub id: RequestId,
    pub author: UserId,
    /// Everyone whom any of it names.
    pub people: People,
    /// In microseconds since 1970.
    pub began: i64,
    /// `None` where no creature does it, as for a call for rolls.
    pub actor: Option<CreatureId>,
    pub title: Text,
    /// What it cost, and what is left to the table.
    pub notes: Vec<Line>,
    pub audience: Audience,
    pub payloads: Vec<Payload>,
    pub rolls: Vec<Roll>,
    pub outcomes: Vec<Outcome>,
    /// Of a plain roll: those who have pressed its Damage or Heal buttons.
    pub takers: Vec<Taker>,
    /// Of a plain roll that has been amended: what its Heal button now gives.
    pub healing: Option<f64>,
    /// The id of the control that does it again.
    pub repeat: Option<String>,
    /// Anyone may roll, whether or not they were called.
    pub is_open: bool,
    /// It is on its author's undo stack.
    pub is_change: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    #[default]
    Table,
    Author,
    /// The table sees who has rolled, and only the GM what.
    Gm,
}

/// What a hit or a failed save does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Payload {
    /// Of one action among several.
    pub name: String,
    pub effect: Effect,
    /// Rolled once for all targets, with its dice. Without it each roll has its own damage.
    pub shared: Option<(Hit, Text)>,
    pub call: Option<Called>,
    /// A success takes half, rather than none.
    pub is_halved_by_save: bool,
    pub gives: Vec<Condition>,
    /// What follows a hit and is not applied, for whoever runs the actor.
    pub riders: Text,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    #[default]
    Damage,
    Healing,
    TempHp,
    EndsConcentration,
}

/// A roll that each target makes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Called {
    pub test: Option<Test>,
    /// What follows the test's d20 and bonus, or else a whole formula.
    pub text: String,
    /// The DC is a monster's.
    pub is_secret: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub kind: RollKind,
    pub roller: CreatureId,
    pub target: CreatureId,
    pub payload: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waits: Option<Wait>,
    /// With all effects and amendments in it. Empty where there is nothing to roll.
    pub formula: String,
    pub faces: Faces,
    #[serde(flatten)]
    pub extras: Extras,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ac: Option<i64>,
    /// Whether the GM called it a hit, where no AC is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<bool>,
    /// Whether anything gave it advantage, and disadvantage.
    pub modes: (bool, bool),
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fails: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_halved: bool,
    /// The effects that were applied.
    #[serde(skip_serializing_if = "Text::is_empty")]
    pub effects: Text,
    /// The amendments that were made, each of which can be made once.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub used: Vec<String>,
    /// What it first was, and who amended what.
    #[serde(skip_serializing_if = "Text::is_empty")]
    pub amended: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RollKind {
    Attack,
    /// A save, a check or any formula, which the target rolls.
    Test,
    /// No d20 decides it.
    Certain,
    /// A `/roll`, `/check` or `/save` that has been amended.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wait {
    Roll,
    /// For a GM to call it a hit or a miss.
    Verdict,
    /// For the player who is attacked, or a GM.
    Consent,
}

/// What one part of a resolution did to its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub part: usize,
    /// It, and those whose conditions hung on its concentration.
    pub touched: Vec<CreatureId>,
    pub lines: Vec<Line>,
    pub buttons: Vec<Button>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Taker {
    pub user: UserId,
    pub change: RequestId,
    pub effect: Effect,
    pub is_half: bool,
    pub targets: Vec<CreatureId>,
    /// They, and those whose conditions hung on their concentration.
    pub touched: Vec<CreatureId>,
}

impl Resolution {
    /// The rolls that are applied together go by the place of their first: all the attacks on one
    /// target, or one save, since that may come in late.
    pub fn part(&self, at: usize) -> usize {
        let roll = &self.rolls[at];
        let is_with = |other: &Roll| {
            other.target == roll.target && ![roll.kind, other.kind].contains(&RollKind::Test)
        };
        self.rolls.iter().position(is_with).unwrap_or(at)
    }

    pub fn parts(&self) -> Vec<usize> {
        (0..self.rolls.len()).filter(|&at| self.part(at) == at).collect()
    }

    pub fn rolls_of(&self, part: usize) -> Vec<usize> {
        (part..self.rolls.len()).filter(|&at| self.part(at) == part).collect()
    }

    /// Of the part that a roll is in.
    pub fn outcome(&self, at: usize) -> Option<&Outcome> {
        let part = self.part(at);
        self.outcomes.iter().find(|it| it.part == part)
    }
}

impl Roll {
    pub fn new(kind: RollKind, roller: CreatureId, target: CreatureId, payload: usize) -> Self {
        Self {
            kind,
            roller,
            target,
            payload,
            waits: None,
            formula: String::new(),
            faces: Faces::default(),
            extras: Extras::default(),
        }
    }
}

pub fn resolution(scope: Scope, id: RequestId) -> Key<Resolution> {
    Key::new(format!("{scope}/resolution/{id}"))
}

impl Kind for Resolution {
    const LIFETIME: Lifetime = Lifetime::OneHour;

    fn people(&self) -> People {
        let Self {
            people,
            author,
            actor,
            rolls,
            outcomes,
            takers,
            id: _,
            began: _,
            title: _,
            notes: _,
            audience: _,
            payloads: _,
            repeat: _,
            healing: _,
            is_open: _,
            is_change: _,
        } = self;
        let creatures = rolls.iter().flat_map(|roll| [roll.roller, roll.target]).chain(*actor);
        let touched = outcomes
            .iter()
            .flat_map(|it| &it.touched)
            .chain(takers.iter().flat_map(|it| &it.touched));
        let players = creatures.chain(touched.copied()).filter_map(CreatureId::player);
        players.chain(people.iter().copied()).chain([*author]).filter(|user| user.0 > 0).collect()
    }

    /// A blind roll stays the GM's.
    fn export(&self, user: UserId) -> Value {
        let own = self.rolls.iter().filter(|roll| roll.roller.player() == Some(user));
        let own = own.map(|roll| match self.audience {
            Audience::Gm => json!("a blind roll"),
            _ if roll.kind == RollKind::Test => json!({ "faces": roll.faces }),
            _ => json!({ "formula": roll.formula, "faces": roll.faces }),
        });
        json!({ "kind": "rolls kept an hour for amending", "yours": own.collect::<Value>() })
    }

    fn erase(&mut self, _: UserId) {
        *self = Self::default();
    }
}
