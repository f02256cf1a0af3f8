//! What one use of an action or a spell does on average, to each kind of creature.

use super::answers::Answer;
use super::sampling::{self, Sample};
use crate::rules::creature::{CONCENTRATING, IN_ZONE, kind_of};
use crate::rules::model::{Activity, Occasion};
use crate::rules::resolver::{Answered, Happening, Participant, Use, is_answer_to, takes_turns};

pub(super) struct Estimate {
    pub used: Use,
    pub aim: Aim,
    /// Indexed by the kind of the target.
    pub by_kind: Vec<Expected>,
    /// The kinds of condition that it gives its target.
    pub conditions: Vec<String>,
    /// Sampling has shown what it does, or why it does nothing to those in this fight.
    pub is_understood: bool,
}

/// Whom a use is meant for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Enemies,
    Allies,
    User,
}

/// The average result for one target or one ray. Amounts are in HP.
#[derive(Clone, Copy, Default)]
pub(super) struct Expected {
    pub damage: f64,
    /// What a once-a-turn answer to its hit adds, as Sneak Attack does.
    pub rider_damage: f64,
    pub healing: f64,
    pub temp_hp: f64,
    /// The chance that it leaves a condition.
    pub condition_chance: f64,
    /// What that condition is worth over all the rounds that it lasts.
    pub condition_value: f64,
    /// The chance that it keeps a fallen creature, such as a troll, from getting up again.
    pub finishing_chance: f64,
}

impl Aim {
    fn of(activity: &Activity) -> Self {
        if activity.is_on_self() {
            Self::User
        } else if activity.is_hostile() {
            Self::Enemies
        } else {
            Self::Allies
        }
    }

    pub fn includes(self, user: &Participant, target: &Participant) -> bool {
        match self {
            Self::Enemies => user.is_foe != target.is_foe,
            Self::Allies => user.is_foe == target.is_foe,
            Self::User => user.id == target.id,
        }
    }
}

impl Estimate {
    /// Returns the index of the estimate for a use, and adds it if it is new. Many options share
    /// one, as the slots of a spell that gains nothing from them do.
    pub fn find_or_add(estimates: &mut Vec<Self>, used: &Use) -> usize {
        let used = without_needed_conditions(used);
        if let Some(index) = estimates.iter().position(|it| is_alike(&it.used, &used)) {
            return index;
        }
        estimates.push(Self {
            aim: Aim::of(&used.activity),
            used,
            by_kind: Vec::new(),
            conditions: Vec::new(),
            is_understood: false,
        });
        estimates.len() - 1
    }

    /// Samples the use on one target. `answers` are the user's, which may add to its hits.
    pub fn measure(
        &mut self,
        user: &Participant,
        answers: &[Answer],
        target: &Participant,
    ) -> Expected {
        let mut user = user.clone();
        let mut target = target.clone();
        if self.aim != Aim::Enemies {
            // Healing shows its whole amount only on a creature that is badly hurt.
            let healed = if user.id == target.id { &mut user } else { &mut target };
            healed.creature.vitals.set_health(1.0);
        }
        let mut expected = Expected::default();
        let used = self.used.clone();
        sampling::for_each(&user, &target, &used, |sample| {
            expected.add(&sample, answers);
            self.learn_from(&sample);
        });
        expected
    }

    pub fn finishing_chance(&self, user: &Participant, target: &Participant) -> f64 {
        let mut chance = 0.0;
        sampling::for_each(user, &fallen(target), &self.used, |sample| {
            if !takes_turns(sample.target()) {
                chance += sample.chance;
            }
        });
        chance
    }

    fn learn_from(&mut self, sample: &Sample) {
        for what in sample.happenings() {
            match what {
                Happening::Given(key) if has_notable(sample.target(), key) => {
                    let kind = kind_of(key).to_owned();
                    if !self.conditions.contains(&kind) {
                        self.conditions.push(kind);
                    }
                }
                Happening::Unaffected | Happening::Immune { .. } => {
                    self.is_understood |= self.aim == Aim::Enemies;
                }
                Happening::Hurt { .. }
                | Happening::Healed(_)
                | Happening::TempHp { .. }
                | Happening::Killed => self.is_understood = true,
                _ => {}
            }
        }
    }
}

impl Expected {
    fn add(&mut self, sample: &Sample, answers: &[Answer]) {
        let target = sample.target();
        self.damage += sample.chance * sample.damage();
        self.rider_damage += sample.chance * rider_damage(answers, sample);
        let mut leaves_condition = false;
        for what in sample.happenings() {
            match what {
                Happening::Healed(gain) => self.healing += sample.chance * gain,
                Happening::TempHp { .. } => {
                    self.temp_hp += sample.chance * target.creature.vitals.temp();
                }
                Happening::Given(key) => leaves_condition |= has_notable(target, key),
                _ => {}
            }
        }
        if leaves_condition {
            self.condition_chance += sample.chance;
        }
    }
}

/// Whether a creature has this condition, and it is not one that the rules only keep track with.
pub(super) fn has_notable(bearer: &Participant, key: &str) -> bool {
    let kind = kind_of(key);
    let condition = bearer.creature.conditions.0.get(key);
    ![CONCENTRATING, IN_ZONE].contains(&kind) && condition.is_some_and(|it| !it.is_quiet(kind))
}

/// A copy of a creature at 0 HP.
pub(super) fn fallen(creature: &Participant) -> Participant {
    let mut fallen = creature.clone();
    fallen.creature.vitals.set_health(0.0);
    fallen
}

/// The most damage that an at-will answer would add to the sample's hit.
fn rider_damage(answers: &[Answer], sample: &Sample) -> f64 {
    let Some((_, roll)) = sample.outcome.rolls().find(|(_, roll)| roll.is_hit()) else {
        return 0.0;
    };
    let answered = Answered { roll, used: Some(sample.used), answers: sample.answers };
    let target = sample.target().id;
    let best = answers.iter().find(|answer| {
        answer.occasion == Occasion::Hitting
            && answer.option.costs.is_at_will()
            && is_answer_to(sample.scene, roll.roller, target, answer.option.activity(), &answered)
    });
    best.map_or(0.0, |answer| answer.added_damage)
}

fn is_alike(one: &Use, other: &Use) -> bool {
    let does_same = |one: &Activity, other: &Activity| {
        one.name == other.name && one.tags == other.tags && one.steps == other.steps
    };
    one.is_ongoing == other.is_ongoing
        && one.choice == other.choice
        && (one.activity.is(&other.activity) || does_same(&one.activity, &other.activity))
}

/// A sample's target has no conditions, so a use that needs one would do nothing to it. The need is
/// checked in the fight instead.
fn without_needed_conditions(used: &Use) -> Use {
    let needs = used.activity.needs.as_ref();
    if used.activity.is_on_self() || needs.is_none_or(|it| it.conditions().next().is_none()) {
        return used.clone();
    }
    let activity = Activity { needs: None, ..Activity::clone(&used.activity) };
    Use { activity: activity.into(), ..used.clone() }
}
