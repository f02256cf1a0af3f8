//! The one place where the combat rules are applied. It needs no storage and words nothing.
//!
//! [`resolve`] does some [`Deed`]s to a [`Scene`] and tells what happened. Where it needs a person,
//! it leaves a [`Question`] and goes on with the rest. Every face and every decision is kept in the
//! [`Answers`], so a late answer is always the same thing: note it, go back to the scene as it was,
//! and resolve again.

mod activities;
mod amounts;
mod answers;
mod attack;
mod checks;
mod concentration;
mod conditions;
mod costs;
mod d20;
mod damage;
mod deed;
mod dispel;
mod durations;
mod edits;
mod effects;
mod endings;
mod forms;
mod frame;
mod guesses;
mod healing;
mod judge;
mod lapses;
mod max_hp;
mod outcome;
mod pool;
mod queries;
mod reactions;
mod rests;
mod save;
mod scene;
mod sight;
mod steps;
mod summons;
mod temp_hp;
#[cfg(test)]
mod tests;
mod triggers;
mod turns;
mod usable;
mod weapons;

pub use self::answers::{Amendment, Answers, Guess, Ready, RollAnswer, StepId};
pub use self::conditions::MAX_CONDITIONS;
pub use self::d20::Advantages;
pub use self::deed::{Called, Deed, Edit, Rest, Taken, Use};
pub use self::outcome::{
    Applied, Cause, DiceRoll, Event, Happening, Outcome, Purpose, Question, Roll, RollKind,
};
pub use self::queries::{
    Answered, Hindrance, armor_class, attacks_per_action, hindrance, is_answer_to, is_barred,
    is_healed_most, is_needed, is_ruled_out, passive_score, shelter,
};
pub use self::scene::{Participant, Scene};
pub use self::turns::takes_turns;
pub use self::usable::{ESCAPE, Usable};
use crate::dice::{self, DiceSource};
use crate::rules::model::Note;

/// Steps that one resolution may take, triggers included. Real play stays far below it.
const MAX_STEPS: u32 = 5_000;

/// Why nothing could be resolved. The scene must then be thrown away.
#[derive(Debug)]
pub enum Failure {
    Dice(dice::Error),
    /// A damage formula does not tell how much of it is of each type.
    MixedTypes,
    TooManySteps,
}

impl From<dice::Error> for Failure {
    fn from(error: dice::Error) -> Self {
        Self::Dice(error)
    }
}

pub fn resolve(
    scene: &mut Scene,
    deeds: &[Deed],
    answers: &mut Answers,
    dice: &mut dyn DiceSource,
) -> Result<Outcome, Failure> {
    resolve_from(0, scene, deeds, answers, dice)
}

/// For deeds that go on from earlier ones with the same answers: `first` is the number of the first.
pub fn resolve_from(
    first: usize,
    scene: &mut Scene,
    deeds: &[Deed],
    answers: &mut Answers,
    dice: &mut dyn DiceSource,
) -> Result<Outcome, Failure> {
    let mut resolver = Resolver {
        scene,
        answers,
        dice: AnyDice(dice),
        outcome: Outcome::default(),
        deed: first,
        steps_left: MAX_STEPS,
        last_wound: None,
        last_roll: 0,
        shared_extras: None,
        is_countered: false,
        roll_changes: Vec::new(),
        until_resolved: Vec::new(),
        may_have_lapsed: Vec::new(),
    };
    for deed in deeds {
        resolver.perform(deed)?;
        resolver.end_what_has_lapsed()?;
        resolver.deed += 1;
    }
    resolver.end_reaction_conditions();
    Ok(resolver.outcome)
}

struct Resolver<'r> {
    scene: &'r mut Scene,
    answers: &'r mut Answers,
    dice: AnyDice<'r>,
    outcome: Outcome,
    /// The number of the deed that is being done.
    deed: usize,
    steps_left: u32,
    /// The place among the events of the last damage, which `taken` and `dealt` refer to.
    last_wound: Option<usize>,
    /// The total of the last `roll` step.
    last_roll: i64,
    /// What counted for an amount that is rolled once for all targets, with its step.
    shared_extras: Option<(StepId, Vec<Applied>)>,
    /// A `counter` step has been taken against the spell that is being cast.
    is_countered: bool,
    /// What `this` steps have done so far to the roll that is being made or answered.
    roll_changes: Vec<Applied>,
    /// Where no turns are taken, what a reaction gives until the next turn ends with this resolution.
    /// These are such conditions, each by its bearer and its key.
    until_resolved: Vec<(usize, String)>,
    /// The concentrations that end after this deed if no creature has a condition from them by then.
    may_have_lapsed: Vec<lapses::Concentration>,
}

/// Wraps the dice in one sized type, so that the resolver is not compiled once for each kind of
/// dice.
struct AnyDice<'d>(&'d mut dyn DiceSource);

impl DiceSource for AnyDice<'_> {
    fn face(&mut self, sides: u32) -> u32 {
        self.0.face(sides)
    }
}

impl Resolver<'_> {
    fn perform(&mut self, deed: &Deed) -> Result<(), Failure> {
        self.last_wound = None;
        match deed {
            Deed::Use(used) => self.use_activity(used),
            Deed::Call(roller, called) => self.call(*roller, called),
            Deed::Concentration { creature, called_by } => {
                self.save_for_concentration(*creature, *called_by)
            }
            Deed::Edit(creature, edit) => self.edit(*creature, edit),
            Deed::Turn(creature, edge) => self.turn(*creature, *edge),
            Deed::SkippedTurn(creature) => self.skip_turn(*creature),
        }
    }

    /// Notes what happened to the creature at this place in the scene.
    fn tell(&mut self, at: usize, what: Happening) {
        let creature = self.scene.creatures[at].id;
        self.outcome.events.push(Event { deed: self.deed, creature, what, by: None });
    }

    fn remind(&mut self, at: usize, note: Note) {
        self.tell(at, Happening::Reminded(note));
    }

    /// Notes who caused the last event, which happened to the creature at `at`. That is whoever
    /// takes this step if it is another creature, or else the source of the condition, or else
    /// `otherwise`.
    fn credit(&mut self, frame: &frame::Frame, at: usize, otherwise: Option<usize>) {
        let id = |at: usize| self.scene.creatures[at].id;
        let by = frame.you.filter(|you| *you != at).map(id).or(frame.source).or(otherwise.map(id));
        if let Some(event) = self.outcome.events.last_mut() {
            event.by = by;
        }
    }
}
