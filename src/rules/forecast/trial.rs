//! Trying a use through the resolver, with dice that fall evenly, to see what it does on average.

use crate::dice::{DiceSource, Formula};
use crate::ids::RequestId;
use crate::rules::creature::{CONCENTRATING, Condition};
use crate::rules::model::Activity;
use crate::rules::resolver::{
    self, Answers, Deed, Outcome, Participant, Ready, Scene, Use, hindrance,
};

/// One for each face of the first d20.
const TRIALS: u32 = 20;
/// Any after the one at which a trial's scene begins.
const CHANGE: RequestId = RequestId(2);

/// Over all the trials each d20 shows every face once, and any other die stays by its middle.
struct EvenDice {
    trial: u32,
    d20s: u32,
    others: u32,
}

impl EvenDice {
    fn new(trial: u32) -> Self {
        Self { trial, d20s: 0, others: trial }
    }
}

impl DiceSource for EvenDice {
    fn face(&mut self, sides: u32) -> u32 {
        if sides != 20 {
            self.others += 1;
            return (sides + 1 + self.others % 2) / 2;
        }
        // Strides with no factor of 20, so that a second d20 says little of the first.
        let stride = [1, 9, 3, 7][self.d20s as usize % 4];
        self.d20s += 1;
        (self.trial * stride + 4 * (self.d20s - 1)) % 20 + 1
    }
}

pub(super) fn mean(formula: &Formula) -> f64 {
    let total = |trial| formula.roll(&mut EvenDice::new(trial)).map_or(0, |it| it.totals().sum());
    (total(0) + total(1)) as f64 / 2.0
}

/// What one trial came to. Its user is the scene's first creature, and its target the last.
pub(super) struct Tried<'t> {
    pub scene: &'t Scene,
    pub outcome: &'t Outcome,
    pub answers: &'t Answers,
    pub used: &'t Use,
    /// Of all the trials.
    pub share: f64,
}

impl Tried<'_> {
    pub fn target(&self) -> &Participant {
        &self.scene.creatures[self.scene.creatures.len() - 1]
    }
}

/// A user and a target, in the user's turn. They may be one.
pub(super) fn scene_of(user: &Participant, target: &Participant) -> Scene {
    let mut creatures = vec![user.clone()];
    creatures.extend((target.id != user.id).then(|| target.clone()));
    let turn = Some(vec![user.id]);
    Scene { creatures, turn, turn_began: CHANGE, change: CHANGE, ..Scene::default() }
}

/// Shows `look` each way in which a use may go, unless the rules forbid it.
pub(super) fn run(start: &Scene, used: &Use, mut look: impl FnMut(Tried)) {
    let (Some(user), Some(target)) = (start.creatures.first(), start.creatures.last()) else {
        return;
    };
    let used = Use { actor: Some(user.id), targets: vec![target.id], ..used.clone() };
    if hindrance(start, user.id, &used.activity, &used.targets).is_some() {
        return;
    }
    let deeds = [Deed::Use(used.clone())];
    let mut trials = TRIALS;
    for trial in 0..TRIALS {
        if trial == trials {
            return;
        }
        let mut scene = start.clone();
        if used.is_ongoing && used.activity.needs_concentration {
            let origin = Some(used.activity.name.clone());
            let held = Condition { origin, ..Condition::named(CONCENTRATING) };
            scene.creatures[0].creature.conditions.0.insert(CONCENTRATING.to_owned(), held);
        }
        let ready = vec![Ready::Anyway(user.id), Ready::Anyway(target.id)];
        let mut answers = Answers { ready, ..Answers::default() };
        let mut dice = EvenDice::new(trial);
        let Ok(outcome) = resolver::resolve(&mut scene, &deeds, &mut answers, &mut dice) else {
            return;
        };
        if trial == 0 && dice.d20s == 0 {
            trials = 2;
        }
        let share = f64::from(trials).recip();
        look(Tried { scene: &scene, outcome: &outcome, answers: &answers, used: &used, share });
    }
}

/// Without a test for conditions, which nobody has in a trial. It is asked again in the fight.
pub(super) fn whenever_it_fits(used: &Use) -> Use {
    let needs = used.activity.needs.as_ref();
    if used.activity.is_on_self() || needs.is_none_or(|it| it.conditions().next().is_none()) {
        return used.clone();
    }
    let activity = Activity { needs: None, ..Activity::clone(&used.activity) };
    Use { activity: activity.into(), ..used.clone() }
}
