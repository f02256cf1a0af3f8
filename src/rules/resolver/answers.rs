//! The faces and the decisions of one resolution.

use serde::{Deserialize, Serialize};

use super::Use;
use crate::dice::Faces;
use crate::ids::CreatureId;
use crate::rules::model::{Fact, Term};
use crate::rules::sheet::{Test, is_default};

/// Its lists only grow, so a control can name a roll or a guess by its place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    #[serde(skip_serializing_if = "is_default")]
    pub rolls: Vec<RollAnswer>,
    #[serde(skip_serializing_if = "is_default")]
    pub guesses: Vec<Guess>,
    /// The characters whose saves and checks are rolled. Those of the others wait.
    #[serde(skip_serializing_if = "is_default")]
    pub ready: Vec<Ready>,
    /// The targets whose players have yet to accept being hurt.
    #[serde(skip_serializing_if = "is_default")]
    pub unwilling: Vec<CreatureId>,
    /// What was used in answer to the spell that the first deed casts.
    #[serde(skip_serializing_if = "is_default")]
    pub counters: Vec<Use>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RollAnswer {
    pub id: StepId,
    pub faces: Faces,
    /// What each dice term after the roll's own was added for, so that it keeps its faces when
    /// other terms come and go.
    #[serde(skip_serializing_if = "is_default")]
    pub terms: Vec<StepId>,
    /// The sheet's AC or bonus when it was rolled, which a later edit must not change.
    #[serde(skip_serializing_if = "is_default")]
    pub number: Option<i64>,
    /// Whether the table has ruled it a success.
    #[serde(skip_serializing_if = "is_default")]
    pub verdict: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub amendments: Vec<Amendment>,
    /// The whole formula, as format 2 stored it: with all effects in it already.
    #[serde(skip_serializing_if = "is_default")]
    pub as_stored: Option<String>,
}

/// A change to a roll after it was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amendment {
    Advantage,
    Disadvantage,
    Bonus(Term),
    /// Only records a reroll. The old d20 has been taken out of the faces already.
    Reroll,
    /// Only records a ruling. It takes effect as the roll's `verdict`.
    Ruling(bool),
    /// Stands where an amendment was taken back, so that the others keep their places.
    TakenBack,
    Critical,
    /// Extra damage, with its name.
    Rider(String, Term),
    Halve,
    /// An activity that answers a roll, such as Shield or a smite.
    React(Box<Use>),
}

/// The answer to something that the bot cannot know, for a creature and the one whom it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guess {
    pub fact: Fact,
    pub creature: CreatureId,
    pub other: CreatureId,
    pub is_true: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ready {
    /// With its sheet's bonus. A roll for which that has none still waits.
    OfSheet(CreatureId),
    /// With the bonus that its player picked for this test.
    Picked(CreatureId, Test, i32),
    /// With +0 where it has no sheet.
    Anyway(CreatureId),
}

/// Names a step, for one target, in a way that is the same each time it is resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepId(u64);

impl StepId {
    pub fn of_deed(deed: usize) -> Self {
        Self(0xcbf2_9ce4_8422_2325).then(deed as u64)
    }

    /// FNV-1a, a word at a time. Ids are stored, so this must never change.
    #[must_use]
    pub fn then(self, part: u64) -> Self {
        Self((self.0.rotate_left(5) ^ part).wrapping_mul(0x0100_0000_01b3))
    }

    #[must_use]
    pub fn with(self, other: Self) -> Self {
        self.then(other.0)
    }

    #[must_use]
    pub fn of_creature(self, creature: CreatureId) -> Self {
        match creature {
            CreatureId::Monster { number, .. } => self.then(number.into()),
            character => self.then(character.player().unwrap_or_default().0),
        }
    }

    #[must_use]
    pub fn named(self, name: &str) -> Self {
        name.bytes().fold(self, |id, byte| id.then(byte.into()))
    }

    /// That of a step in the first (0) or the second (1) block under this one.
    #[must_use]
    pub fn step(self, block: usize, index: usize) -> Self {
        self.then(block as u64).then(index as u64)
    }

    /// That of the d20 of a deed that begins with an attack or a save, for its first target.
    pub fn of_first_roll(deed: usize) -> Self {
        Self::of_deed(deed).step(0, 0).target(0)
    }

    /// That of the damage of that attack.
    pub fn of_first_damage(deed: usize) -> Self {
        Self::of_deed(deed).step(0, 0).step(0, 0).with(Self::default().step(0, 0)).target(0)
    }

    /// That of this step's roll for the target at this place in the list.
    #[must_use]
    pub fn target(self, number: usize) -> Self {
        self.then(u64::MAX - number as u64)
    }
}

impl Answers {
    /// The place of a roll, which is added if it is new.
    pub fn place_of(&mut self, id: StepId) -> usize {
        self.rolls.iter().rposition(|roll| roll.id == id).unwrap_or_else(|| {
            self.rolls.push(RollAnswer { id, ..RollAnswer::default() });
            self.rolls.len() - 1
        })
    }

    /// Whether any die was rolled or anything guessed.
    pub fn is_empty(&self) -> bool {
        self.rolls.is_empty() && self.guesses.is_empty()
    }

    pub fn make_ready(&mut self, ready: Ready) {
        if !self.ready.contains(&ready) {
            self.ready.push(ready);
        }
    }

    /// Those whom it names.
    pub fn creatures(&self) -> impl Iterator<Item = CreatureId> {
        let Self { guesses, ready, unwilling, rolls: _, counters: _ } = self;
        let guessed = guesses.iter().flat_map(|guess| [guess.creature, guess.other]);
        guessed.chain(ready.iter().map(|it| it.creature())).chain(unwilling.iter().copied())
    }

    /// All that was used in answer to a roll or a spell.
    pub fn reactions(&self) -> impl Iterator<Item = &Use> {
        let amendments = self.rolls.iter().flat_map(|roll| &roll.amendments);
        let to_rolls = amendments.filter_map(|amendment| match amendment {
            Amendment::React(used) => Some(&**used),
            _ => None,
        });
        to_rolls.chain(&self.counters)
    }
}

impl Ready {
    pub fn creature(self) -> CreatureId {
        match self {
            Self::OfSheet(creature) | Self::Picked(creature, ..) | Self::Anyway(creature) => {
                creature
            }
        }
    }
}

impl RollAnswer {
    /// Lines the faces up for a formula of `own` terms with these after them. The faces of a term
    /// that is left out are kept behind the others, in case it comes back.
    pub(super) fn arrange(&mut self, own: usize, mut terms: Vec<StepId>) {
        if self.terms.starts_with(&terms) {
            return;
        }
        for old in &self.terms {
            if !terms.contains(old) {
                terms.push(*old);
            }
        }
        self.faces.move_terms(|term| {
            let old = term.checked_sub(own).and_then(|extra| self.terms.get(extra));
            let moved = old.and_then(|old| terms.iter().position(|it| it == old));
            moved.map_or(term, |extra| own + extra)
        });
        self.terms = terms;
    }
}
