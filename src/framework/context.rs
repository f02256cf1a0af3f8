//! All that a command may use: the request, storage, dice and the time.

use std::time::Duration;

use super::{Args, Call};
use crate::dice::{self, DiceSource, Formula, RandomDice, Rolled, ScriptedDice};
use crate::ids::{Place, Scope, UserId};
use crate::records::{RollLog, Source, Transaction};
use crate::reply::Reply;
use crate::request::{Action, Request};

/// In the unit of [`Context::now`].
pub const HOUR: i64 = 3_600_000_000;

#[derive(Clone)]
pub enum Dice {
    Random(Box<RandomDice>),
    Scripted(ScriptedDice),
}

impl Dice {
    pub fn new(script: Option<ScriptedDice>) -> Self {
        script.map_or_else(|| Self::Random(Box::default()), Self::Scripted)
    }
}

impl DiceSource for Dice {
    fn face(&mut self, sides: u32) -> u32 {
        match self {
            Self::Random(dice) => dice.face(sides),
            Self::Scripted(dice) => dice.face(sides),
        }
    }
}

pub struct Context<'a> {
    pub request: &'a Request,
    /// Microseconds since 1970.
    pub now: i64,
    pub store: Transaction<'a>,
    pub dice: Dice,
    /// The command that is running, from which a reply can offer another like it.
    pub call: Option<Call>,
    /// Counted towards the member's luck if the reply turns out public.
    pub rolled: RollLog,
    /// The member has confirmed that they want to be forgotten.
    pub forgets: bool,
    /// A better reply than the usual one, should storage not answer.
    pub if_offline: Option<Reply>,
    /// Shortens the time that a command takes to refine an estimate. At zero it gives its first one,
    /// which does not depend on the speed of the machine.
    pub time_to_refine: Duration,
}

impl<'a> Context<'a> {
    pub fn new(request: &'a Request, source: &'a mut dyn Source, dice: Dice, now: i64) -> Self {
        let rolled = RollLog { owner: request.actor.id, ..RollLog::default() };
        let store = Transaction::new(source);
        Self {
            request,
            now,
            store,
            dice,
            call: None,
            rolled,
            forgets: false,
            if_offline: None,
            time_to_refine: Duration::MAX,
        }
    }

    pub fn me(&self) -> UserId {
        self.request.actor.id
    }

    pub fn place(&self) -> Place {
        self.request.place
    }

    pub fn scope(&self) -> Scope {
        self.request.place.scope
    }

    /// Whether a button or a menu was used.
    pub fn is_press(&self) -> bool {
        matches!(self.request.action, Action::Control { .. })
    }

    /// The text of the message whose control was used.
    pub fn message(&self) -> &'a str {
        match &self.request.action {
            Action::Control { message, .. } => &message.text,
            _ => "",
        }
    }

    /// The values of the entries that were picked in a menu. For members, their ids.
    pub fn picked(&self) -> &'a [String] {
        match &self.request.action {
            Action::Control { picked, .. } => picked,
            _ => &[],
        }
    }

    /// During autocomplete, the options that have been filled in already.
    pub fn other_options(&self) -> Args<'a> {
        match &self.request.action {
            Action::Suggest { options, .. } => Args::new(options),
            _ => Args::NONE,
        }
    }

    pub fn roll<'f>(&mut self, formula: &'f Formula) -> Result<Rolled<'f>, dice::Error> {
        let rolled = formula.roll(&mut self.dice)?;
        self.count_luck(&rolled);
        Ok(rolled)
    }

    pub fn count_luck(&mut self, rolled: &Rolled) {
        for face in rolled.d20_faces() {
            self.rolled.d20[usize::from(face) - 1] += 1;
        }
    }
}
