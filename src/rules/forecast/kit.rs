//! A sheet's moves and answers, and what each move does at once to each kind of creature.

use super::answers::Answer;
use super::moves::{Lister, Move, Part, When, standing_up};
use super::trial::{self, Tried};
use crate::health::Vitals;
use crate::rules::action::Timing;
use crate::rules::book::Spellbook;
use crate::rules::creature::{CONCENTRATING, IN_LAIR, IN_ZONE, kind_of};
use crate::rules::model::{Activity, Occasion};
use crate::rules::resolver::{
    Answered, Happening, Participant, Scene, Use, is_answer_to, takes_turns,
};

/// Alike monsters share one.
#[derive(Default)]
pub(super) struct Kit {
    pub moves: Vec<Move>,
    /// The most telling first.
    pub answers: Vec<Answer>,
    pub prospects: Vec<Prospect>,
    pub standing_up: Option<Use>,
    /// The names of all its actions and spells.
    pub names: Vec<String>,
    /// Of those, what it uses, or would use on other targets.
    pub played: Vec<String>,
    /// The parts of a turn that it has a move for.
    pub timings: Vec<Timing>,
    /// It gives another action.
    pub surge: Option<Move>,
    /// The parts of the best action that it can always take.
    pub staple: Vec<Part>,
    /// The damage that it deals in a round.
    pub threat: f64,
    /// Having fallen, it gets up again unless something stops that.
    pub rises: bool,
}

/// A kind of creature that uses are tried on.
#[derive(Clone, Copy)]
pub(super) struct Target<'t> {
    pub model: &'t Participant,
    pub kind: usize,
    /// Itself, or an earlier kind on its side.
    pub stand_in: usize,
    pub rises: bool,
}

/// What one use is good for.
pub(super) struct Prospect {
    used: Use,
    pub aim: Aim,
    /// By the kit of its target.
    pub worths: Vec<Worth>,
    /// The kinds of condition that it gives its target.
    pub gives: Vec<String>,
    /// A trial has shown what it does, or why it does nothing to those who are here.
    pub is_understood: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Foes,
    Allies,
    Itself,
}

/// On average, in HP, for one target or one ray.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    pub harm: f64,
    /// What a once-a-turn answer to its hit adds, as Sneak Attack does.
    pub rider: f64,
    pub healing: f64,
    pub temp_hp: f64,
    /// The chance that it leaves a condition.
    pub sticks: f64,
    /// What that condition is worth while it lasts.
    pub lasting: f64,
    /// The chance that it keeps one who has fallen from rising.
    pub finish: f64,
}

impl Aim {
    fn of(activity: &Activity) -> Self {
        if activity.is_on_self() {
            Self::Itself
        } else if activity.is_hostile() {
            Self::Foes
        } else {
            Self::Allies
        }
    }
}

impl Kit {
    /// `model` is unhurt, and has spent nothing.
    pub fn new(model: &Participant, spellbook: &Spellbook) -> Self {
        let (all, names) = Lister::list(&trial::scene_of(model, model), 0, spellbook);
        let (answers, mut moves): (Vec<_>, _) =
            all.into_iter().partition(|it| it.when == When::Answer);
        let mut answers: Vec<_> = answers.into_iter().filter_map(Answer::new).collect();
        answers.sort_by(|one, other| other.added_damage.total_cmp(&one.added_damage));
        let mut prospects = Vec::new();
        for each in &mut moves {
            for part in each.parts.iter_mut().chain(&mut each.later) {
                part.prospect = place_among(&mut prospects, &part.used);
            }
        }
        let rises = model.id.is_monster() && takes_turns(&fallen(model));
        Self {
            moves,
            answers,
            prospects,
            standing_up: standing_up(model),
            names,
            rises,
            ..Self::default()
        }
    }

    pub fn has(&self, timing: Timing) -> bool {
        self.timings.contains(&timing)
    }

    pub fn prospect(&self, part: &Part) -> &Prospect {
        &self.prospects[part.prospect]
    }

    /// Tries each use on one kind of target, or takes what it did to the stand-in for that.
    pub fn try_on(&mut self, user: &Participant, target: &Target) {
        let Target { model: target, kind, stand_in, rises } = *target;
        for prospect in &mut self.prospects {
            prospect.worths.resize(kind + 1, Worth::default());
            if !prospect.is_for(user, target) {
                continue;
            }
            if stand_in != kind && prospect.aim != Aim::Itself {
                prospect.worths[kind] = prospect.worths[stand_in];
                continue;
            }
            let mut worth = Worth::default();
            let mut scene = trial::scene_of(user, target);
            if prospect.aim != Aim::Foes {
                let last = scene.creatures.len() - 1;
                scene.creatures[last].creature.vitals.set_health(1.0);
            }
            let used = prospect.used.clone();
            trial::run(&scene, &used, |tried| {
                worth.add(&tried);
                worth.rider += tried.share * rider(&self.answers, &tried);
                prospect.note(&tried, &mut worth);
            });
            if rises && worth.harm > 0.0 {
                trial::run(&trial::scene_of(user, &fallen(target)), &used, |tried| {
                    worth.finish += if takes_turns(tried.target()) { 0.0 } else { tried.share };
                });
            }
            prospect.worths[kind] = worth;
        }
    }

    /// The damage of a move to one kind of target, if `caught` says how many each use reaches.
    pub fn harm(&self, of: &Move, kind: usize, caught: impl Fn(&Activity) -> usize) -> f64 {
        let worth = |part| self.prospect(part).worths[kind];
        let each =
            of.parts.iter().map(|part| worth(part).harm * caught(&part.used.activity) as f64);
        each.sum::<f64>() + worth(&of.parts[0]).rider
    }

    /// Its actions, each with its place.
    pub fn actions(&self) -> impl Iterator<Item = (usize, &Move)> {
        let all = self.moves.iter().enumerate();
        all.filter(|(_, it)| it.timing == Timing::Action && it.when == When::Chosen)
    }
}

impl Prospect {
    pub fn used(&self) -> &Use {
        &self.used
    }

    pub fn is_for(&self, user: &Participant, target: &Participant) -> bool {
        match self.aim {
            Aim::Foes => user.is_foe != target.is_foe,
            Aim::Allies => user.is_foe == target.is_foe,
            Aim::Itself => user.id == target.id,
        }
    }

    fn note(&mut self, tried: &Tried, worth: &mut Worth) {
        let mut has_stuck = false;
        for event in tried.outcome.events.iter().filter(|it| it.creature == tried.target().id) {
            match &event.what {
                Happening::Given(key) if is_telling(tried.target(), key) => {
                    has_stuck = true;
                    if self.gives.iter().all(|kind| kind != kind_of(key)) {
                        self.gives.push(kind_of(key).to_owned());
                    }
                }
                Happening::Unaffected | Happening::Immune { .. } => {
                    self.is_understood |= self.aim == Aim::Foes;
                }
                Happening::Hurt { .. }
                | Happening::Healed(_)
                | Happening::TempHp { .. }
                | Happening::Killed => {
                    self.is_understood = true;
                }
                _ => {}
            }
        }
        worth.sticks += if has_stuck { tried.share } else { 0.0 };
    }
}

/// Whether a creature still has this condition, and it is more than the rules' own note.
pub(super) fn is_telling(bearer: &Participant, key: &str) -> bool {
    let kind = kind_of(key);
    let condition = bearer.creature.conditions.0.get(key);
    ![CONCENTRATING, IN_ZONE].contains(&kind) && condition.is_some_and(|it| !it.is_quiet(kind))
}

impl Worth {
    fn add(&mut self, tried: &Tried) {
        self.harm += tried.share * harm_in(tried);
        for event in tried.outcome.events.iter().filter(|it| it.creature == tried.target().id) {
            match event.what {
                Happening::Healed(gain) => self.healing += tried.share * gain,
                Happening::TempHp { .. } => {
                    self.temp_hp += tried.share * tried.target().creature.vitals.temp();
                }
                _ => {}
            }
        }
    }
}

pub(super) fn harm_in(tried: &Tried) -> f64 {
    let target = tried.target();
    let own = tried.outcome.events.iter().filter(|it| it.creature == target.id);
    let each = own.map(|event| match &event.what {
        Happening::Hurt { wound, .. } => wound.taken,
        Happening::Killed => target.creature.vitals.max_health(),
        _ => 0.0,
    });
    each.sum()
}

/// The most that an answer which is always there would add to a hit.
fn rider(answers: &[Answer], tried: &Tried) -> f64 {
    let Some((_, roll)) = tried.outcome.rolls().find(|(_, roll)| roll.is_hit()) else { return 0.0 };
    let answered = Answered { roll, used: Some(tried.used), answers: tried.answers };
    let fits = |it: &&Answer| {
        it.occasion == Occasion::Hitting
            && it.way.price.is_at_will()
            && is_answer_to(
                tried.scene,
                roll.roller,
                tried.target().id,
                &it.way.used().activity,
                &answered,
            )
    };
    answers.iter().find(fits).map_or(0.0, |it| it.added_damage)
}

fn fallen(creature: &Participant) -> Participant {
    let mut fallen = creature.clone();
    fallen.creature.vitals.set_health(0.0);
    fallen
}

/// A use is tried once, however many moves and slots have it.
fn place_among(prospects: &mut Vec<Prospect>, used: &Use) -> usize {
    let tried = trial::whenever_it_fits(used);
    let is_same = |it: &Prospect| {
        let one = &it.used.activity;
        let other = &tried.activity;
        let is_alike = one.is(other)
            || one.name == other.name && one.tags == other.tags && one.steps == other.steps;
        is_alike && it.used.is_ongoing == used.is_ongoing && it.used.choice == used.choice
    };
    prospects.iter().position(is_same).unwrap_or_else(|| {
        prospects.push(Prospect {
            aim: Aim::of(&used.activity),
            worths: Vec::new(),
            gives: Vec::new(),
            is_understood: false,
            used: tried,
        });
        prospects.len() - 1
    })
}

/// A scene's creature as it would be with nothing spent, no wound and no condition.
pub(super) fn model_of(scene: &Scene, at: usize) -> Participant {
    let mut model = scene.creatures[at].clone();
    let creature = &mut model.creature;
    creature.vitals = Vitals::new(creature.vitals.max_health());
    creature.spent.clear();
    creature.saves_due.clear();
    creature.conditions.0.retain(|key, _| key == IN_LAIR);
    model.is_alone = scene.creatures.iter().filter(|it| it.is_foe == model.is_foe).count() < 2;
    model
}
