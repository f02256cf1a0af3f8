//! The state of one fight as it is played: its scene, who stands, and who has fallen.

use super::costs::Costs;
use super::kinds::Kind;
use super::options::ActionOption;
use super::plan::Plan;
use super::tactics::Tactic;
use crate::dice::{DiceSource, RandomDice};
use crate::ids::CreatureId;
use crate::rules::action::Timing;
use crate::rules::creature::Creature;
use crate::rules::model::{Activity, Barred, Written};
use crate::rules::resolver::{
    Answers, Deed, Outcome, Participant, Ready, Scene, Use, hindrance, is_barred, is_needed,
    takes_turns,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Won,
    Lost,
    CutOff,
}

/// A creature goes by its index in the scene. One simulation plays many fights, one after another.
pub(super) struct Simulation<'p> {
    pub plan: &'p Plan,
    pub dice: &'p mut RandomDice,
    pub tactic: Tactic,
    pub scene: Scene,
    /// One for each of the scene's creatures.
    pub states: Vec<State>,
    pub round: u32,
    /// The party still keeps its slots and its daily uses.
    pub is_saving: bool,
    /// Whoever has spent a slot in this turn, and so may spend no other.
    pub has_spent_slot: Option<usize>,
    pub ending: Option<Ending>,
    pub falls: Vec<Fall>,

    // The rest is scratch space, which is kept to spare allocating it again.
    /// The answers to the deed that is being resolved.
    pub answers: Answers,
    /// The creatures as they were before that deed.
    pub before: Vec<Creature>,
    /// Those whom the creature that is choosing may attack, in the order in which it would.
    pub enemies: Vec<usize>,
}

/// What is known of a creature beyond what the scene holds.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub kind: usize,
    pub stands: bool,
    /// It has fallen, and its next turn will bring it back.
    pub may_rise: bool,
    /// It is a character, and has dropped to 0 HP in this fight.
    pub has_dropped: bool,
}

/// A monster's action has brought a character to 0 HP.
pub(super) struct Fall {
    pub by: CreatureId,
    pub activity: Written<Activity>,
    pub victim: CreatureId,
}

impl<'p> Simulation<'p> {
    pub fn new(plan: &'p Plan, dice: &'p mut RandomDice) -> Self {
        let characters = plan.scene.creatures.iter().filter(|it| !it.id.is_monster());
        let ready = characters.map(|it| Ready::Anyway(it.id)).collect();
        Self {
            plan,
            dice,
            tactic: Tactic::Spread,
            scene: Scene::default(),
            states: Vec::new(),
            round: 0,
            is_saving: false,
            has_spent_slot: None,
            ending: None,
            falls: Vec::new(),
            answers: Answers { ready, ..Answers::default() },
            before: Vec::new(),
            enemies: Vec::new(),
        }
    }

    /// Goes back to the start of the fight.
    pub fn reset(&mut self, tactic: Tactic) {
        let plan = self.plan;
        self.tactic = tactic;
        self.scene = plan.scene.clone();
        self.round = 0;
        self.has_spent_slot = None;
        self.falls.clear();
        self.states.clear();
        for (creature, &kind) in self.scene.creatures.iter().zip(&plan.kind_of) {
            let stands = stands(creature);
            let may_rise = !stands && plan.kinds[kind].regenerates && takes_turns(creature);
            self.states.push(State { kind, stands, may_rise, has_dropped: false });
        }
        self.is_saving = tactic.party_saves() && !self.scene.creatures.iter().any(is_dying);
        self.ending = self.find_ending();
    }

    pub fn everyone(&self) -> std::ops::Range<usize> {
        0..self.states.len()
    }

    pub fn participant(&self, at: usize) -> &Participant {
        &self.scene.creatures[at]
    }

    pub fn kind(&self, at: usize) -> &'p Kind {
        &self.plan.kinds[self.states[at].kind]
    }

    pub fn id(&self, at: usize) -> CreatureId {
        self.participant(at).id
    }

    pub fn is_foe(&self, at: usize) -> bool {
        self.participant(at).is_foe
    }

    pub fn stands(&self, at: usize) -> bool {
        self.states[at].stands
    }

    pub fn count_standing(&self, is_foe: bool) -> usize {
        self.everyone().filter(|&at| self.stands(at) && self.is_foe(at) == is_foe).count()
    }

    pub fn can_act(&self, at: usize) -> bool {
        self.ending.is_none() && self.stands(at) && !is_barred(self.participant(at), Barred::Acting)
    }

    pub fn has_taken(&self, at: usize, timing: Timing) -> bool {
        self.participant(at).creature.has_taken(timing, self.scene.turn_began)
    }

    /// Whether a creature can pay these costs, and its side's tactic lets it.
    pub fn will_pay(&self, at: usize, costs: &Costs) -> bool {
        let payer = self.participant(at);
        let is_saved = costs.is_daily && self.is_saving && !payer.is_foe;
        let is_second_slot = costs.slot.is_some() && self.has_spent_slot == Some(at);
        !is_saved && !is_second_slot && costs.can_be_paid(&payer.creature, self.scene.turn_began)
    }

    /// For an option that comes up by itself: whether the creature will pay for it, and still has
    /// the reaction or the bonus action that it takes.
    pub fn is_ready(&self, at: usize, option: &ActionOption) -> bool {
        let is_once_a_turn = matches!(option.timing, Timing::Reaction | Timing::Bonus);
        !(is_once_a_turn && self.has_taken(at, option.timing)) && self.will_pay(at, &option.costs)
    }

    /// Whether the rules let a creature use an option now, and it would change anything.
    pub fn is_allowed(&self, at: usize, option: &ActionOption) -> bool {
        let user = self.participant(at);
        let activity = option.activity();
        // Nothing can hinder a creature that stands and has no conditions, and asking is slow.
        let is_unhindered = user.creature.conditions.is_empty() && self.stands(at);
        (is_unhindered || hindrance(&self.scene, user.id, activity, &[]).is_none())
            && is_needed(&self.scene, user.id, activity)
    }

    /// Whether the spell that an option repeats is in effect, with the same slot and choice.
    pub fn is_in_effect(&self, at: usize, repetition: &ActionOption) -> bool {
        let user = self.participant(at);
        let used = repetition.first_use();
        user.creature.conditions.0.values().any(|it| {
            it.origin.as_ref() == Some(&repetition.name)
                && it.source == Some(user.id)
                && it.slot == used.upcast
                && (it.choice.is_none() || it.choice == used.choice)
        })
    }

    /// A copy of `used` with its actor and its targets.
    pub fn use_on(&self, at: usize, used: &Use, targets: Vec<CreatureId>) -> Use {
        Use { actor: Some(self.id(at)), targets, ..used.clone() }
    }

    /// Is true at random, with this chance.
    pub fn happens(&mut self, chance: f64) -> bool {
        const SIDES: u32 = 1_000;
        f64::from(self.dice.face(SIDES)) <= chance * f64::from(SIDES)
    }

    /// Notes who has fallen, risen or changed form by a deed, and whether that ends the fight.
    pub fn update_states(&mut self, deed: &Deed, outcome: &Outcome) {
        let mut has_changed = false;
        for at in self.everyone() {
            let creature = self.participant(at);
            let state = self.states[at];
            let was_touched = || outcome.events.iter().any(|event| event.creature == creature.id);
            if stands(creature) != state.stands || (state.may_rise && was_touched()) {
                self.update_state(at, deed);
                has_changed = true;
            }
        }
        self.restore_true_forms();
        if has_changed {
            self.ending = self.find_ending();
        }
    }

    fn update_state(&mut self, at: usize, deed: &Deed) {
        let regenerates = self.kind(at).regenerates;
        let creature = &self.scene.creatures[at];
        let state = &mut self.states[at];
        let is_down = creature.creature.is_down();
        if state.stands && is_down && !creature.id.is_monster() {
            state.has_dropped = true;
            self.is_saving = false;
            if let Some(used) = deed.as_use()
                && let Some(by) = used.actor
                && by.is_monster()
            {
                self.falls.push(Fall { by, activity: used.activity.clone(), victim: creature.id });
            }
        }
        state.stands = stands(creature);
        state.may_rise = is_down && regenerates && takes_turns(creature);
    }

    fn restore_true_forms(&mut self) {
        for form in &self.plan.true_forms {
            let creature = &mut self.scene.creatures[form.at];
            let state = &mut self.states[form.at];
            if state.kind != form.kind && creature.creature.form().is_none() {
                creature.profile = form.profile.clone();
                state.kind = form.kind;
            }
        }
    }

    /// The party has lost once no character stands, even if an allied monster does.
    fn find_ending(&self) -> Option<Ending> {
        if !self.everyone().any(|at| self.stands(at) && !self.id(at).is_monster()) {
            Some(Ending::Lost)
        } else if self.count_standing(true) == 0 {
            Some(Ending::Won)
        } else {
            None
        }
    }
}

pub(super) fn is_dying(it: &Participant) -> bool {
    it.creature.vitals.is_dying(it.mortality)
}

pub(super) fn is_dead(it: &Participant) -> bool {
    it.creature.vitals.is_slain(it.mortality)
}

fn stands(it: &Participant) -> bool {
    let creature = &it.creature;
    if creature.is_down() {
        return false;
    }
    creature.conditions.is_empty()
        || !(creature.is_exiled() || creature.conditions.has("petrified"))
}
