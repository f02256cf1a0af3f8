//! Something that a creature can do, and the steps that follow from it.

use serde::{Deserialize, Serialize};

use super::{Amount, Attack, Cast, Clause, Predicate, Role, Step, Written, tags};
use crate::dice::Formula;
use crate::i18n::folds_to;
use crate::rules::action::{Repeat, Timing};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Activity {
    pub name: String,
    /// Only a spell has one. 0 is a cantrip.
    pub level: Option<u8>,
    pub timing: Timing,
    /// In rounds, if it takes longer than a turn.
    pub takes: Option<u32>,
    /// In feet, like `range`. Neither is enforced, since the bot has no map.
    pub reach: Option<u32>,
    pub range: Option<u32>,
    pub area: Option<Area>,
    pub targets: Targets,
    /// Its steps are taken so many times, spread over its targets, as for rays or darts.
    pub rays: Option<u32>,
    /// In rounds. What it gives ends then, unless that has an end of its own.
    pub lasts: Option<u32>,
    pub needs_concentration: bool,
    pub is_ritual: bool,
    /// Each is `v`, `s` or `m`.
    pub components: Vec<char>,
    /// Folded words that a test can ask for.
    pub tags: Vec<String>,
    /// While it lasts it can be used again at no cost.
    pub repeats: bool,
    /// What using it again takes of a turn.
    pub repeat_timing: Option<Timing>,
    /// It repeats, and is offered on other creatures' turns.
    pub is_zone: bool,
    /// Its user picks one, which its text has as `{choice}`.
    pub choices: Vec<String>,
    /// The choices that take a higher slot, each with its level.
    pub choice_levels: Vec<(String, u8)>,
    /// It affects so many HP of its targets, from the one with the fewest up.
    pub pool: Option<Written<Formula>>,
    /// The most dice that explosions can add to its damage.
    pub most_extra_dice: Option<u32>,
    /// The highest challenge rating of a monster that is chosen: `1/4`, `8`.
    pub challenge: Option<String>,
    /// The highest `{amount}` that its user may give.
    pub most_amount: Option<u32>,
    pub limit: Option<Limit>,
    /// In its user's lair, it has this many uses in place of its limit's.
    pub lair_uses: Option<u32>,
    pub costs: Vec<Cost>,
    /// The creature's other activities that it consists of, as a Multiattack does. Each list is
    /// one way to make it.
    pub makes: Vec<Vec<Repeat>>,
    /// It casts one of these, with no slot.
    pub casts: Vec<Cast>,
    /// A target that fails this is not affected, and an answer that fails it is not offered.
    pub needs: Option<Predicate>,
    /// It is used in answer to a roll, which its `this` steps change.
    pub answers: Option<Occasion>,
    /// As an answer it costs nothing if the roll still fails.
    pub is_free_on_failure: bool,
    /// A class that knows it from this level on, whatever the sheet lists.
    pub known_by: Option<(String, u8)>,
    /// It is offered in answer to a roll even to those whose sheets lack it.
    pub is_for_anyone: bool,
    /// It has a further part, which is left to the table.
    pub is_partial: bool,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub shape: String,
    pub feet: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Targets {
    #[default]
    Any,
    AtMost(u32),
    /// Its user alone.
    You,
}

/// How often an activity can be used. Its uses are counted under its folded name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    PerDay(u32),
    PerRest(u32),
    /// They come back at the start of its user's turn.
    PerRound(u32),
    /// They come back with each turn, whoever has it.
    PerTurn(u32),
    /// Once, until a d6 at the start of a turn shows at least this, or until a rest.
    Recharge(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    /// The key of a counter.
    pub counter: String,
    pub amount: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// An attack hits its user.
    Hit,
    /// Another's attack, or a save that another called for, has hurt its user.
    Damaged,
    /// Its user hits with an attack.
    Hitting,
    Missed,
    Missing,
    FailingSave,
    FailingCheck,
    /// Its user misses, or fails a save or a check.
    FailingRoll,
    FoeSucceeds,
    AllyFails,
    /// An attack hits another on its user's side.
    AllyHit,
    SpellCast,
}

impl Activity {
    /// Its steps at every depth, but for those of the conditions that it gives.
    pub fn all_steps(&self) -> Vec<&Step> {
        Step::flatten(&self.steps)
    }

    /// Whether `is_it` accepts any of [`Activity::all_steps`].
    pub fn has_step(&self, is_it: &dyn Fn(&Step) -> bool) -> bool {
        Step::any(&self.steps, is_it)
    }

    pub fn first_attack(&self) -> Option<&Attack> {
        match Step::find(&self.steps, &|step| matches!(step, Step::Attack(_))) {
            Some(Step::Attack(attack)) => Some(attack),
            _ => None,
        }
    }

    pub fn has_save(&self) -> bool {
        self.has_step(&|step| matches!(step, Step::Save(_)))
    }

    /// Whether it is used against its targets, and not for them.
    pub fn is_hostile(&self) -> bool {
        let harms = |step: &Step| match step {
            Step::Attack(_) | Step::Save(_) | Step::Damage(_) | Step::Kill | Step::Drain(_) => true,
            Step::Give(gift) => gift.status.modifiers.iter().any(|it| !it.effect.is_helpful()),
            _ => false,
        };
        self.pool.is_some() || self.has_tag(tags::HARMFUL) || self.has_step(&harms)
    }

    /// Whether it hurts with no save, which another player has to accept first.
    pub fn needs_consent(&self, is_again: bool) -> bool {
        fn is_hurtful(step: &Step, is_again: bool) -> bool {
            let hurts = |step| is_hurtful(step, is_again);
            match step {
                Step::Attack(_) | Step::Damage(_) | Step::Kill | Step::Drain(_) => true,
                Step::If { test, otherwise, .. } if !is_again && test.0 == [[Clause::Again]] => {
                    otherwise.iter().any(hurts)
                }
                Step::If { then, otherwise, .. } => then.iter().chain(otherwise).any(hurts),
                Step::To(Role::Target, steps) => steps.iter().any(hurts),
                _ => false,
            }
        }
        self.pool.is_some()
            || self.has_tag(tags::HARMFUL)
            || self.steps.iter().any(|step| is_hurtful(step, is_again))
    }

    /// Whether it does anything to a target. One that only reminds or summons needs none.
    pub fn affects_targets(&self) -> bool {
        self.steps.iter().any(Step::affects_target)
    }

    /// Whether it does nothing to a target until it is used again.
    pub fn strikes_only_later(&self) -> bool {
        let is_later = |step: &Step| {
            matches!(step, Step::If { test, otherwise, .. }
                if otherwise.is_empty() && test.0.iter().all(|all| all.contains(&Clause::Again)))
        };
        self.affects_targets() && self.steps.iter().filter(|it| it.affects_target()).all(is_later)
    }

    /// Whether the creatures that it strikes are noted, so that it strikes each only once in a
    /// turn.
    pub fn counts_strikes(&self) -> bool {
        self.is_zone || self.has_tag(tags::ONCE_A_TURN)
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// Decides the test `with`, which matches a tag, a component, the name or a type of damage.
    pub fn is_with(&self, tag: &str) -> bool {
        let has_component = match tag {
            "verbal" => self.components.contains(&'v'),
            "somatic" => self.components.contains(&'s'),
            _ => false,
        };
        let deals_it = |step: &Step| match step {
            Step::Damage(Amount::Dice(damage)) => {
                let mut labels = damage.formula.parts().iter().flat_map(|part| part.labels());
                labels.any(|label| label == tag || tag == "typed damage")
            }
            _ => false,
        };
        self.has_tag(tag)
            || has_component
            || folds_to(without_riders(&self.name), tag)
            || self.has_step(&deals_it)
    }

    /// Whether it takes one action, and neither a part of a turn nor a longer time.
    pub fn takes_one_action(&self) -> bool {
        self.timing == Timing::Action && self.takes.is_none()
    }

    /// Whether it goes on after its use, for a time or until it is dispelled.
    pub fn is_lasting(&self) -> bool {
        self.lasts.is_some() || self.has_tag(tags::UNTIL_DISPELLED)
    }

    pub fn summons(&self) -> bool {
        self.has_step(&|step| matches!(step, Step::Summon(_)))
    }

    pub fn dispels(&self) -> bool {
        self.has_step(&|step| matches!(step, Step::Dispel { .. }))
    }

    /// It does nothing but cast one of its spells.
    pub fn only_casts(&self) -> bool {
        !self.casts.is_empty() && self.makes.is_empty() && !self.affects_targets()
    }

    /// Whether it makes more than one attack or other action, as a Multiattack does.
    pub fn makes_several(&self) -> bool {
        self.makes.first().is_some_and(|way| way.len() > 1 || way.iter().any(|it| it.count > 1))
    }

    /// Another rule offers it when it is due, so no menu lists it.
    pub fn is_follow_up(&self) -> bool {
        self.has_tag(tags::FOLLOW_UP)
    }

    pub fn is_on_self(&self) -> bool {
        self.targets == Targets::You
    }

    /// The most targets that it can have. It is `None` if there is no limit, as for an area.
    pub fn most_targets(&self) -> Option<u32> {
        match self.targets {
            Targets::AtMost(most) => Some(most),
            Targets::You => Some(1),
            Targets::Any => self.rays,
        }
    }
}

impl Limit {
    pub fn uses(self) -> u32 {
        match self {
            Self::PerDay(uses)
            | Self::PerRest(uses)
            | Self::PerRound(uses)
            | Self::PerTurn(uses) => uses,
            Self::Recharge(_) => 1,
        }
    }
}

impl Cost {
    pub fn one(counter: impl Into<String>) -> Self {
        Self { counter: counter.into(), amount: 1 }
    }
}

/// An attack's own name: `Longsword`, of `Longsword + Divine Smite`.
pub fn without_riders(name: &str) -> &str {
    // Every test `with` asks this, and looking for one character is much quicker.
    if !name.contains('+') {
        return name;
    }
    name.split_once(" + ").map_or(name, |(own, _)| own)
}
