//! All that is worked out once for a forecast: each sheet's moves, and what they are worth.

use super::kit::{Aim, Kit, Target, model_of};
use super::lasting::Kinds;
use super::lineup::{Lineup, Underway};
use super::moves::{Move, Part, When};
use super::tactics::{HORIZON, reached};
use crate::ids::CreatureId;
use crate::rules::action::Timing;
use crate::rules::book;
use crate::rules::model::{Activity, Automation, Occasion};
use crate::rules::monsters;
use crate::rules::profile::Profile;
use crate::rules::resolver::{Participant, Scene};

/// So many pairs of a use and a target are tried. In a larger fight, some kinds stand in for others.
const MAX_PAIRS: usize = 1_500;
/// People trust damage more than a condition that is worth as much.
const TRUST_IN_CONDITIONS: f64 = 0.75;

pub(super) struct Plan {
    /// As each fight begins.
    pub scene: Scene,
    pub underway: Option<Underway>,
    pub kits: Vec<Kit>,
    /// The kit of each of the scene's creatures.
    pub kinds: Vec<usize>,
    /// Of those who begin in another form.
    pub own_shapes: Vec<Shape>,
    /// The damage of the party in a round, and then that of the foes.
    pub threats: [f64; 2],
    /// The places of those who have something for others' turns, rolls or spells.
    pub legendary: Vec<usize>,
    pub with_zones: Vec<usize>,
    pub bystanders: Vec<usize>,
    pub left_out: Vec<LeftOut>,
}

pub(super) struct Shape {
    pub at: usize,
    pub profile: Profile,
    pub kind: usize,
}

/// What is not played, or only in part, of one creature and its like.
#[derive(Clone, Debug)]
pub struct LeftOut {
    pub creature: CreatureId,
    pub is_foe: bool,
    pub names: Vec<String>,
}

impl Plan {
    pub fn new(lineup: &Lineup) -> Self {
        let playing: Vec<_> = lineup.entrants.iter().filter(|it| it.has_sheet()).collect();
        let mut scene = Scene { change: lineup.change, ..Scene::default() };
        scene.creatures = playing.iter().map(|it| lineup.participant(it)).collect();
        let sharing = scene.creatures.iter().filter(|it| !it.id.is_monster() && it.has_aura());
        scene.auras = sharing.map(|it| it.id).collect();

        let mut models = Vec::new();
        let kinds: Vec<_> =
            (0..playing.len()).map(|at| kind_among(&mut models, model_of(&scene, at))).collect();
        let mut own_shapes = Vec::new();
        for (at, entrant) in
            playing.iter().enumerate().filter(|(_, it)| it.creature.form().is_some())
        {
            let model = Participant { profile: entrant.profile.clone(), ..model_of(&scene, at) };
            let kind = kind_among(&mut models, model);
            own_shapes.push(Shape { at, profile: entrant.profile.clone(), kind });
        }
        let mut counts = vec![0; models.len()];
        for (it, &kind) in scene.creatures.iter().zip(&kinds) {
            counts[kind] += usize::from(!it.creature.vitals.is_slain(it.mortality));
        }
        let kits = models.iter().map(|it| Kit::new(it, &lineup.spellbook)).collect();
        let mut weighing = Weighing { models, counts, kits, stand_ins: Vec::new() };
        weighing.weigh();
        let threats = weighing.threats();
        let Weighing { models, kits, .. } = weighing;

        let having = |has: &dyn Fn(&Kit) -> bool| -> Vec<usize> {
            let in_own_shape = |at| own_shapes.iter().any(|it| it.at == at && has(&kits[it.kind]));
            (0..kinds.len()).filter(|&at| has(&kits[kinds[at]]) || in_own_shape(at)).collect()
        };
        let is_for_others =
            |it| matches!(it, Occasion::AllyFails | Occasion::AllyHit | Occasion::FoeSucceeds);
        Self {
            legendary: having(&|kit| kit.moves.iter().any(|it| it.timing == Timing::Legendary)),
            with_zones: having(&|kit| {
                kit.moves.iter().any(|it| matches!(it.when, When::Zone | When::Aura))
            }),
            bystanders: having(&|kit| kit.answers.iter().any(|it| is_for_others(it.occasion))),
            left_out: models.iter().zip(&kits).filter_map(|(it, kit)| left_out(it, kit)).collect(),
            underway: lineup.underway.clone(),
            scene,
            kits,
            kinds,
            own_shapes,
            threats,
        }
    }

    /// What one HP of a side's own is worth to it, in HP of the other's.
    pub fn exchange(&self, is_foe: bool) -> f64 {
        exchange(self.threats, is_foe)
    }
}

/// A side that loses a round gives the other a round, whatever each deals in one.
fn exchange(threats: [f64; 2], is_foe: bool) -> f64 {
    let own = threats[usize::from(is_foe)].max(1.0);
    (own / threats[usize::from(!is_foe)].max(1.0)).clamp(0.3, 3.0)
}

fn kind_among(models: &mut Vec<Participant>, model: Participant) -> usize {
    let is_alike = |it: &Participant| {
        it.is_foe == model.is_foe
            && it.id.is_monster()
            && model.id.is_monster()
            && it.creature.defenses == model.creature.defenses
            && it.creature.conditions == model.creature.conditions
            && it.profile == model.profile
    };
    models.iter().position(is_alike).unwrap_or_else(|| {
        models.push(model);
        models.len() - 1
    })
}

/// Its lists go by kind.
struct Weighing {
    models: Vec<Participant>,
    counts: Vec<usize>,
    kits: Vec<Kit>,
    stand_ins: Vec<usize>,
}

impl Weighing {
    fn weigh(&mut self) {
        self.pick_stand_ins();
        for (kind, model) in self.models.iter().enumerate() {
            let rises = self.kits[kind].rises;
            let target = Target { model, kind, stand_in: self.stand_ins[kind], rises };
            for (user, kit) in self.models.iter().zip(&mut self.kits) {
                kit.try_on(user, &target);
            }
        }
        (0..self.kits.len()).for_each(|kind| self.find_staple(kind));
        (0..self.kits.len()).for_each(|kind| self.weigh_conditions(kind));
        (0..self.kits.len()).for_each(|kind| self.sort_moves(kind));
    }

    fn pick_stand_ins(&mut self) {
        let uses: usize = self.kits.iter().map(|kit| kit.prospects.len()).sum();
        let most = (MAX_PAIRS / uses.max(1)).max(1);
        for model in &self.models {
            let is_on_side = |at: &usize| self.models[*at].is_foe == model.is_foe;
            let earlier: Vec<_> = (0..self.stand_ins.len()).filter(is_on_side).collect();
            let own = self.stand_ins.len();
            self.stand_ins.push(if earlier.len() < most {
                own
            } else {
                earlier[earlier.len() % most]
            });
        }
    }

    fn side(&self, is_foe: bool) -> impl Iterator<Item = usize> {
        (0..self.models.len()).filter(move |&kind| self.models[kind].is_foe == is_foe)
    }

    fn count(&self, is_foe: bool) -> usize {
        self.side(is_foe).map(|kind| self.counts[kind]).sum()
    }

    fn threats(&self) -> [f64; 2] {
        let threat = |kind: usize| self.kits[kind].threat * self.counts[kind] as f64;
        [false, true].map(|is_foe| self.side(is_foe).map(threat).sum())
    }

    /// Its threat is that of a fight in which it makes its best move once.
    fn find_staple(&mut self, kind: usize) {
        let against = !self.models[kind].is_foe;
        let standing = self.count(against).max(1);
        let kit = &self.kits[kind];
        let harm = |of: &Move| {
            let caught = |it: &Activity| reached(it, standing);
            let each =
                self.side(against).map(|on| kit.harm(of, on, caught) * self.counts[on] as f64);
            each.sum::<f64>() / standing as f64
        };
        let at_will = kit.actions().filter(|(_, it)| it.price.is_at_will());
        let staple =
            at_will.map(|(at, it)| (at, harm(it))).max_by(|one, other| one.1.total_cmp(&other.1));
        let usual = staple.map_or(0.0, |(_, harm)| harm);
        let best = kit.actions().map(|(_, it)| harm(it)).fold(usual, f64::max);
        let kit = &mut self.kits[kind];
        kit.staple = staple.map(|(at, _)| kit.moves[at].parts.clone()).unwrap_or_default();
        kit.threat = usual + (best - usual) / HORIZON;
    }

    fn weigh_conditions(&mut self, user: usize) {
        let exchange = exchange(self.threats(), self.models[user].is_foe);
        for at in 0..self.kits[user].prospects.len() {
            for target in 0..self.models.len() {
                let Self { models, counts, kits, stand_ins } = &*self;
                let prospect = &kits[user].prospects[at];
                if prospect.worths[target].sticks <= 0.0 {
                    continue;
                }
                let lasting = if stand_ins[target] == target || prospect.aim == Aim::Itself {
                    let kinds = Kinds { models, kits, counts, stand_ins, exchange };
                    TRUST_IN_CONDITIONS * kinds.lasting_worth(user, prospect, target)
                } else {
                    prospect.worths[stand_ins[target]].lasting
                };
                let prospect = &mut self.kits[user].prospects[at];
                prospect.worths[target].lasting = lasting.max(0.0);
                prospect.is_understood |= lasting != 0.0;
            }
        }
    }

    /// With the most promising first, so that a turn can stop looking. Those that are worth nothing
    /// to anyone go.
    fn sort_moves(&mut self, kind: usize) {
        let most = self.count(false).max(self.count(true));
        let exchange = exchange(self.threats(), self.models[kind].is_foe);
        let kit = &mut self.kits[kind];
        let ceiling = |part: &Part| {
            let each = kit.prospects[part.prospect].worths.iter().map(|it| {
                if it.healing > 0.0 || it.finish > 0.0 {
                    return f64::INFINITY;
                }
                it.harm + it.rider + it.lasting + it.temp_hp * exchange
            });
            each.fold(0.0, f64::max) * reached(&part.used.activity, most) as f64
        };
        let ceilings: Vec<f64> = (kit.moves.iter())
            .map(|it| {
                it.parts.iter().map(ceiling).sum::<f64>()
                    + HORIZON * it.later.as_ref().map_or(0.0, ceiling)
            })
            .collect();
        kit.moves.iter_mut().zip(ceilings).for_each(|(it, ceiling)| it.ceiling = ceiling);
        kit.played = played(kit);
        kit.surge = kit.moves.iter().find(|it| it.is_surge()).cloned();
        kit.moves.retain(|it| it.ceiling > 0.0);
        kit.moves.sort_by(|one, other| other.ceiling.total_cmp(&one.ceiling));
        let is_chosen = |it: &&Move| matches!(it.when, When::Chosen | When::Again);
        kit.timings = kit.moves.iter().filter(is_chosen).map(|it| it.timing).collect();
        kit.timings.sort();
        kit.timings.dedup();
    }
}

/// The names of what it uses, or would use on other targets.
fn played(kit: &Kit) -> Vec<String> {
    let mut names = Vec::new();
    for each in &kit.moves {
        let mut parts = each.parts.iter().chain(&each.later);
        if each.is_surge() || parts.any(|part| kit.prospect(part).is_understood) {
            names.push(each.name.clone());
        }
    }
    names.extend(kit.answers.iter().map(|it| it.way.name.clone()));
    names
}

fn left_out(model: &Participant, kit: &Kit) -> Option<LeftOut> {
    let profile = &model.profile;
    let mut names = Vec::new();
    if model.id.is_monster() {
        let is_list = |name: &str| profile.activity(name).is_some_and(|it| it.only_casts());
        let mut entries = monsters::entries(profile);
        entries.retain(|it| it.automation != Automation::Applied && !is_list(&it.name));
        names.extend(entries.into_iter().map(|it| it.name));
    } else {
        let partly = profile.traits().iter().filter(|it| it.automation() == Automation::Partly);
        names.extend(partly.map(|it| it.name.clone()));
    }
    for name in kit.names.iter().filter(|name| !kit.played.contains(name)) {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    // What would change no number, as Light would not, goes last.
    names.sort_by_cached_key(|name| {
        let spell = || book::spell(model.edition, name).map(|page| page.activity().automation());
        let mut traits = profile.traits().iter().filter(|it| it.name == *name);
        let own = profile.activity(name).map(|it| it.automation());
        let found = own.or_else(|| traits.next().map(|it| it.automation())).or_else(spell);
        found.is_none_or(|it| it == Automation::Manual)
    });
    (!names.is_empty()).then_some(LeftOut { creature: model.id, is_foe: model.is_foe, names })
}
