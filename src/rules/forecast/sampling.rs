//! Resolving one use several times, with dice that fall evenly, to see what it does on average.

use crate::dice::{DiceSource, Formula};
use crate::ids::RequestId;
use crate::rules::creature::{CONCENTRATING, Condition};
use crate::rules::resolver::{
    self, Answers, Deed, Happening, Outcome, Participant, Ready, Scene, Use, hindrance,
};

/// A use that rolls a d20 is sampled once for each face.
const SAMPLES_WITH_D20: u32 = 20;
/// Any other is sampled with its dice just below their mean, and just above it.
const SAMPLES_WITHOUT_D20: u32 = 2;
/// The id of the change that a sample makes. Any will do that is above the default one.
const CHANGE: RequestId = RequestId(2);

/// Over all the samples each d20 shows every face once, and any other die stays by its middle.
struct EvenDice {
    sample: u32,
    d20s: u32,
    others: u32,
}

impl EvenDice {
    fn new(sample: u32) -> Self {
        Self { sample, d20s: 0, others: sample }
    }
}

impl DiceSource for EvenDice {
    fn face(&mut self, sides: u32) -> u32 {
        if sides != 20 {
            self.others += 1;
            return (sides + 1 + self.others % 2) / 2;
        }
        // Each stride shares no factor with 20, so it reaches every face. They differ so that a
        // second d20 does not follow the first.
        let stride = [1, 9, 3, 7][self.d20s as usize % 4];
        let face = (self.sample * stride + 4 * self.d20s) % 20 + 1;
        self.d20s += 1;
        face
    }
}

pub(super) fn mean(formula: &Formula) -> f64 {
    let total = |sample| formula.roll(&mut EvenDice::new(sample)).map_or(0, |it| it.totals().sum());
    (total(0) + total(1)) as f64 / 2.0
}

/// One way in which a use may go.
pub(super) struct Sample<'s> {
    /// The scene after the use.
    pub scene: &'s Scene,
    pub outcome: &'s Outcome,
    pub answers: &'s Answers,
    pub used: &'s Use,
    /// The chances of all the samples of a use add up to 1.
    pub chance: f64,
}

impl Sample<'_> {
    pub fn user(&self) -> &Participant {
        &self.scene.creatures[0]
    }

    pub fn target(&self) -> &Participant {
        &self.scene.creatures[self.scene.creatures.len() - 1]
    }

    /// All that happened to the target.
    pub fn happenings(&self) -> impl Iterator<Item = &Happening> {
        let target = self.target().id;
        self.outcome.events.iter().filter(move |it| it.creature == target).map(|it| &it.what)
    }

    /// The damage that the target took. Being killed outright counts as losing all its HP.
    pub fn damage(&self) -> f64 {
        let damage = |what: &Happening| match what {
            Happening::Hurt { wound, .. } => wound.taken,
            Happening::Killed => self.target().creature.vitals.max_health(),
            _ => 0.0,
        };
        self.happenings().map(damage).sum()
    }
}

/// Calls `visit` with each sample of a use, and with none if the rules forbid it. The target may be
/// the user.
pub(super) fn for_each(
    user: &Participant,
    target: &Participant,
    used: &Use,
    mut visit: impl FnMut(Sample),
) {
    let mut start = scene_of(user, target);
    let used = Use { actor: Some(user.id), targets: vec![target.id], ..used.clone() };
    if hindrance(&start, user.id, &used.activity, &used.targets).is_some() {
        return;
    }
    if used.is_ongoing && used.activity.needs_concentration {
        let origin = Some(used.activity.name.clone());
        let held = Condition { origin, ..Condition::named(CONCENTRATING) };
        start.creatures[0].creature.conditions.0.insert(CONCENTRATING.to_owned(), held);
    }
    let deeds = [Deed::Use(used.clone())];
    let mut samples = SAMPLES_WITH_D20;
    let mut sample = 0;
    while sample < samples {
        let mut scene = start.clone();
        let ready = vec![Ready::Anyway(user.id), Ready::Anyway(target.id)];
        let mut answers = Answers { ready, ..Answers::default() };
        let mut dice = EvenDice::new(sample);
        let Ok(outcome) = resolver::resolve(&mut scene, &deeds, &mut answers, &mut dice) else {
            return;
        };
        if sample == 0 && dice.d20s == 0 {
            samples = SAMPLES_WITHOUT_D20;
        }
        let chance = f64::from(samples).recip();
        visit(Sample { scene: &scene, outcome: &outcome, answers: &answers, used: &used, chance });
        sample += 1;
    }
}

/// A scene in the user's turn, with the user first and the target last. They may be one.
pub(super) fn scene_of(user: &Participant, target: &Participant) -> Scene {
    let mut creatures = vec![user.clone()];
    if target.id != user.id {
        creatures.push(target.clone());
    }
    let turn = Some(vec![user.id]);
    Scene { creatures, turn, turn_began: CHANGE, change: CHANGE, ..Scene::default() }
}
