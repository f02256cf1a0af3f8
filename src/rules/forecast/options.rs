//! One way to use an action or a spell, ready for the resolver.

use super::costs::Costs;
use crate::rules::action::Timing;
use crate::rules::format::Word as _;
use crate::rules::model::{Activity, Step, tags};
use crate::rules::resolver::Use;

/// An action or a spell with all that its user decides but the targets, such as the slot.
#[derive(Clone)]
pub(super) struct ActionOption {
    pub name: String,
    pub timing: Timing,
    pub usage: Usage,
    pub costs: Costs,
    /// There is at least one. A Multiattack has several.
    pub parts: Vec<Part>,
    /// What the spell goes on doing in each later round, at no cost of an action.
    pub each_round: Option<Part>,
    /// Its value is never higher, whatever the state of the fight.
    pub max_value: f64,
}

/// How an option comes to be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Usage {
    /// Its user picks it.
    Chosen,
    /// Its user picks it again, while the spell lasts.
    Repeated,
    /// Another rule offers it.
    Offered,
    /// It strikes others in their turns, while it lasts.
    Zone,
    /// It strikes others in their turns, and is always on.
    Aura,
    /// It answers a roll or a spell.
    Answer,
}

#[derive(Clone)]
pub(super) struct Part {
    /// It has no targets and no costs yet.
    pub used: Use,
    /// What it costs beyond the option as a whole.
    pub costs: Costs,
    /// An index into the estimates of its user's kind.
    pub estimate: usize,
}

impl From<Use> for Part {
    fn from(used: Use) -> Self {
        let used = Use { costs: Vec::new(), takes: None, ..used };
        Self { used, costs: Costs::default(), estimate: 0 }
    }
}

impl ActionOption {
    pub fn new(used: Use, costs: Costs, usage: Usage) -> Self {
        Self {
            name: used.activity.name.clone(),
            timing: used.takes.unwrap_or(used.activity.timing),
            usage,
            costs,
            parts: vec![used.into()],
            each_round: None,
            max_value: 0.0,
        }
    }

    pub fn first_use(&self) -> &Use {
        &self.parts[0].used
    }

    /// The activity of its first part.
    pub fn activity(&self) -> &Activity {
        &self.first_use().activity
    }

    pub fn spends_slot(&self) -> bool {
        self.costs.slot.is_some()
    }

    pub fn is_light_attack(&self) -> bool {
        self.activity().has_tag("light")
    }

    /// Whether it is a further attack with the same weapon, which must go to another creature.
    pub fn needs_second_target(&self) -> bool {
        self.activity().has_tag(tags::SAME_WEAPON)
    }

    /// Whether it gives its user another action, as Action Surge does.
    pub fn gives_action(&self) -> bool {
        let regains_action =
            |step: &Step| matches!(step, Step::Regain(it) if it.counter == Timing::Action.word());
        self.timing == Timing::Trait && self.activity().steps.iter().any(regains_action)
    }
}
