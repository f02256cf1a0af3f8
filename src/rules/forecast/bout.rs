//! One fight as it goes: its scene, who stands, and who has fallen.

use super::kit::Kit;
use super::plan::Plan;
use super::tactics::Tactic;
use crate::dice::{DiceSource, RandomDice};
use crate::ids::CreatureId;
use crate::rules::creature::Creature;
use crate::rules::model::{Activity, Written};
use crate::rules::resolver::{Answers, Deed, Outcome, Participant, Ready, Scene, takes_turns};

/// A fight that lasts longer is cut off.
pub const MAX_ROUNDS: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Won,
    Lost,
    CutOff,
}

/// Creatures go by their places in the scene.
pub(super) struct Bout<'p> {
    pub plan: &'p Plan,
    pub dice: &'p mut RandomDice,
    pub tactic: Tactic,
    pub scene: Scene,
    pub fighters: Vec<Fighter>,
    pub round: u32,
    /// The party still keeps its slots and its daily uses.
    pub is_saving: bool,
    /// Whoever has spent a slot in this turn, which allows one.
    pub has_cast: Option<usize>,
    pub ending: Option<Ending>,
    pub drops: Vec<Fall>,
    /// These are kept only to spare allocating them again.
    pub answers: Answers,
    pub before: Vec<Creature>,
    pub ranked: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Fighter {
    pub kind: usize,
    pub stands: bool,
    /// It has fallen, and its turn will bring it back.
    pub may_rise: bool,
    pub has_dropped: bool,
}

/// A foe's action has brought a character to 0 HP.
pub(super) struct Fall {
    pub by: CreatureId,
    pub activity: Written<Activity>,
    pub victim: usize,
}

impl<'p> Bout<'p> {
    pub fn new(plan: &'p Plan, dice: &'p mut RandomDice) -> Self {
        let characters = plan.scene.creatures.iter().filter(|it| !it.id.is_monster());
        let ready = characters.map(|it| Ready::Anyway(it.id)).collect();
        Self {
            plan,
            dice,
            tactic: Tactic::Spread,
            scene: Scene::default(),
            fighters: Vec::new(),
            round: 0,
            is_saving: false,
            has_cast: None,
            ending: None,
            drops: Vec::new(),
            answers: Answers { ready, ..Answers::default() },
            before: Vec::new(),
            ranked: Vec::new(),
        }
    }

    pub fn reset(&mut self, tactic: Tactic) {
        let plan = self.plan;
        self.tactic = tactic;
        self.scene = plan.scene.clone();
        self.round = 0;
        self.has_cast = None;
        self.drops.clear();
        self.fighters.clear();
        for (it, &kind) in self.scene.creatures.iter().zip(&plan.kinds) {
            let stands = stands(it);
            let may_rise = !stands && plan.kits[kind].rises && takes_turns(it);
            self.fighters.push(Fighter { kind, stands, may_rise, has_dropped: false });
        }
        let is_dying = |it: &Participant| it.creature.vitals.is_dying(it.mortality);
        self.is_saving = tactic.party_saves() && !self.scene.creatures.iter().any(is_dying);
        self.ending = self.decided();
    }

    pub fn kit(&self, at: usize) -> &'p Kit {
        &self.plan.kits[self.fighters[at].kind]
    }

    pub fn it(&self, at: usize) -> &Participant {
        &self.scene.creatures[at]
    }

    pub fn count_standing(&self, is_foe: bool) -> usize {
        (0..self.fighters.len())
            .filter(|&at| self.fighters[at].stands && self.it(at).is_foe == is_foe)
            .count()
    }

    pub fn happens(&mut self, chance: f64) -> bool {
        const SIDES: u32 = 1_000;
        f64::from(self.dice.face(SIDES)) <= chance * f64::from(SIDES)
    }

    /// Notes who has fallen or risen by a deed.
    pub fn survey(&mut self, deed: &Deed, outcome: &Outcome) {
        let mut has_changed = false;
        for at in 0..self.fighters.len() {
            let it = &self.scene.creatures[at];
            let was = self.fighters[at];
            let stands = stands(it);
            let is_struck = || outcome.events.iter().any(|event| event.creature == it.id);
            if stands == was.stands && !(was.may_rise && is_struck()) {
                continue;
            }
            has_changed = true;
            let may_rise = it.creature.is_down() && self.kit(at).rises && takes_turns(it);
            let drops = was.stands && it.creature.is_down() && !it.id.is_monster();
            self.fighters[at] =
                Fighter { stands, may_rise, has_dropped: was.has_dropped || drops, ..was };
            self.is_saving &= !drops;
            if drops
                && let Some(used) = deed.as_use()
                && let Some(by) = used.actor.filter(|by| by.is_monster())
            {
                self.drops.push(Fall { by, activity: used.activity.clone(), victim: at });
            }
        }
        for shape in &self.plan.own_shapes {
            let it = &mut self.scene.creatures[shape.at];
            if self.fighters[shape.at].kind != shape.kind && it.creature.form().is_none() {
                it.profile = shape.profile.clone();
                self.fighters[shape.at].kind = shape.kind;
            }
        }
        if has_changed {
            self.ending = self.decided();
        }
    }

    fn decided(&self) -> Option<Ending> {
        let standing =
            || self.scene.creatures.iter().zip(&self.fighters).filter(|(_, it)| it.stands);
        if !standing().any(|(it, _)| !it.id.is_monster()) {
            return Some(Ending::Lost);
        }
        (!standing().any(|(it, _)| it.is_foe)).then_some(Ending::Won)
    }
}

fn stands(it: &Participant) -> bool {
    let is_out = || it.creature.is_exiled() || it.creature.conditions.has("petrified");
    !it.creature.is_down() && (it.creature.conditions.is_empty() || !is_out())
}
