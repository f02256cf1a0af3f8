//! How much of a rule the bot applies, as its data tells.

use serde::Serialize;

use super::{Activity, Status, Step};
use crate::rules::book;
use crate::rules::edition::Edition;
use crate::rules::terms::condition_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Automation {
    Manual,
    Partly,
    Applied,
}

/// What a rule has been found to hold.
#[derive(Default)]
struct Found {
    applies: bool,
    leaves: bool,
}

impl Automation {
    /// That of a rule which is made of all these.
    pub fn of_all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut found = Found::default();
        for part in parts {
            found.applies |= part != Self::Manual;
            found.leaves |= part != Self::Applied;
        }
        found.automation()
    }
}

impl Activity {
    pub fn automation(&self) -> Automation {
        let mut found = Found::default();
        found.activity(self);
        found.automation()
    }
}

impl Status {
    pub fn automation(&self) -> Automation {
        let mut found = Found::default();
        found.status(self);
        found.automation()
    }
}

impl Found {
    fn activity(&mut self, activity: &Activity) {
        self.applies |= !activity.makes.is_empty() || !activity.casts.is_empty();
        self.leaves |= activity.is_partial;
        self.steps(&activity.steps);
    }

    fn status(&mut self, status: &Status) {
        self.applies |= !status.modifiers.is_empty() || !status.includes.is_empty();
        self.applies |= status.form.is_some();
        self.leaves |= !status.left.is_empty();
        status.actions.iter().for_each(|action| self.activity(action));
        status.triggers.iter().for_each(|trigger| self.steps(&trigger.steps));
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in Step::flatten(steps) {
            match step {
                Step::Remind(_)
                | Step::Tally(_)
                | Step::Roll(_)
                | Step::If { .. }
                | Step::To(..) => {}
                Step::Leave(_) => self.leaves = true,
                Step::Give(gift) => {
                    self.applies = true;
                    self.status(&gift.status);
                    let of_book =
                        book::condition(Edition::default(), &condition_key(&gift.status.name));
                    self.leaves |= of_book.is_some_and(|it| it.leaves_anything());
                }
                _ => self.applies = true,
            }
        }
    }

    fn automation(&self) -> Automation {
        if !self.applies {
            Automation::Manual
        } else if self.leaves {
            Automation::Partly
        } else {
            Automation::Applied
        }
    }
}

impl Status {
    /// Looks only at its own lines, and not at the conditions that it gives in turn.
    fn leaves_anything(&self) -> bool {
        let is_left = |step: &Step| matches!(step, Step::Leave(_));
        !self.left.is_empty() || self.triggers.iter().any(|it| Step::any(&it.steps, &is_left))
    }
}
