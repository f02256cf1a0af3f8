//! The kinds of creature in a fight, each with its options. Alike monsters are one kind, so that
//! their options are weighed once. Each character is a kind of its own.

use std::ops::{Index, IndexMut};

use super::answers::Answer;
use super::estimate::{Estimate, fallen};
use super::listing::{self, Listing};
use super::options::{ActionOption, Part, Usage};
use crate::rules::action::Timing;
use crate::rules::book::Spellbook;
use crate::rules::resolver::{Participant, Use, takes_turns};

pub(super) struct Kind {
    /// The first creature of the kind, as it would be if it were unhurt and had spent nothing.
    pub model: Participant,
    /// How many of the kind are alive as the fight begins.
    pub count: usize,
    /// The names of all its actions and spells.
    pub names: Vec<String>,
    pub options: Vec<ActionOption>,
    /// Those that add the most damage come first.
    pub answers: Vec<Answer>,
    pub estimates: Vec<Estimate>,
    pub standing_up: Option<Use>,
    /// The option that gives it another action.
    pub surge: Option<ActionOption>,
    /// Having fallen, it gets up again unless something stops that, as a troll does.
    pub regenerates: bool,

    // Weighing fills in the rest.
    /// The kind that uses are sampled on in its place. In all but the largest fights it is itself.
    pub stand_in: usize,
    /// The parts of the best action that it can always take.
    pub usual_action: Vec<Part>,
    pub damage_per_round: f64,
    /// The parts of a turn that it has an option for.
    pub timings: Vec<Timing>,
}

impl Kind {
    fn new(model: Participant, spellbook: &Spellbook) -> Self {
        let Listing { options: listed, names } = listing::list(&model, spellbook);
        let mut options = Vec::new();
        let mut answers = Vec::new();
        let mut estimates = Vec::new();
        for mut option in listed {
            if option.usage == Usage::Answer {
                answers.extend(Answer::new(option));
                continue;
            }
            for part in option.parts.iter_mut().chain(&mut option.each_round) {
                part.estimate = Estimate::find_or_add(&mut estimates, &part.used);
            }
            options.push(option);
        }
        answers.sort_by(|one, other| other.added_damage.total_cmp(&one.added_damage));
        Self {
            count: 0,
            names,
            surge: options.iter().find(|option| option.gives_action()).cloned(),
            options,
            answers,
            estimates,
            standing_up: listing::standing_up(&model),
            regenerates: model.id.is_monster() && takes_turns(&fallen(&model)),
            stand_in: 0,
            usual_action: Vec::new(),
            damage_per_round: 0.0,
            timings: Vec::new(),
            model,
        }
    }

    pub fn has_option_for(&self, timing: Timing) -> bool {
        self.timings.contains(&timing)
    }

    pub fn estimate(&self, part: &Part) -> &Estimate {
        &self.estimates[part.estimate]
    }

    fn includes(&self, other: &Participant) -> bool {
        let model = &self.model;
        model.is_foe == other.is_foe
            && model.id.is_monster()
            && other.id.is_monster()
            && model.creature.defenses == other.creature.defenses
            && model.creature.conditions == other.creature.conditions
            && model.profile == other.profile
    }
}

/// Elsewhere, a kind goes by its index in this list.
#[derive(Default)]
pub(super) struct Kinds(pub Vec<Kind>);

impl Kinds {
    /// Returns the index of a creature's kind, and adds that if it is new.
    pub fn find_or_add(&mut self, model: Participant, spellbook: &Spellbook) -> usize {
        if let Some(index) = self.0.iter().position(|kind| kind.includes(&model)) {
            return index;
        }
        self.0.push(Kind::new(model, spellbook));
        self.0.len() - 1
    }

    pub fn indices(&self) -> std::ops::Range<usize> {
        0..self.0.len()
    }

    pub fn on_side(&self, is_foe: bool) -> impl Iterator<Item = usize> {
        self.indices().filter(move |&kind| self[kind].model.is_foe == is_foe)
    }

    /// How many creatures a side has.
    pub fn count(&self, is_foe: bool) -> usize {
        self.on_side(is_foe).map(|kind| self[kind].count).sum()
    }

    pub fn damage_per_round(&self) -> SideDamage {
        let of_kind = |kind: usize| self[kind].damage_per_round * self[kind].count as f64;
        SideDamage {
            party: self.on_side(false).map(of_kind).sum(),
            foes: self.on_side(true).map(of_kind).sum(),
        }
    }
}

impl Index<usize> for Kinds {
    type Output = Kind;

    fn index(&self, kind: usize) -> &Kind {
        &self.0[kind]
    }
}

impl IndexMut<usize> for Kinds {
    fn index_mut(&mut self, kind: usize) -> &mut Kind {
        &mut self.0[kind]
    }
}

/// The damage that each side deals in a round.
#[derive(Clone, Copy)]
pub(super) struct SideDamage {
    party: f64,
    foes: f64,
}

impl SideDamage {
    pub fn of(self, is_foe: bool) -> f64 {
        if is_foe { self.foes } else { self.party }
    }

    /// What one of a side's own HP is worth to it, in HP of the other side. Saving a round of the
    /// other side's damage is as good as dealing a round of its own.
    pub fn hp_value(self, is_foe: bool) -> f64 {
        (self.of(is_foe).max(1.0) / self.of(!is_foe).max(1.0)).clamp(0.3, 3.0)
    }
}
