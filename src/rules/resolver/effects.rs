//! Which modifiers count, and whether a test holds.

use super::frame::Frame;
use super::{
    Answers, Applied, Cause, Event, Guess, Happening, Outcome, Participant, Resolver, Scene, StepId,
};
use crate::health::Wound;
use crate::ids::CreatureId;
use crate::rules::action::{Size, Timing};
use crate::rules::creature::kind_of;
use crate::rules::model::{
    Activity, Barred, Clause, Distance, Effect, Fact, Predicate, Quality, Role, Stat, State, Step,
};
use crate::rules::sheet::Ability;
use crate::rules::terms::condition_key;

/// Reads the scene, and writes nothing but the guesses that it has to make.
pub(super) struct Judge<'j> {
    scene: &'j Scene,
    answers: &'j mut Answers,
    outcome: &'j mut Outcome,
    deed: usize,
    last_wound: Option<usize>,
}

/// A modifier whose test holds.
pub(super) struct Counting {
    pub cause: Cause,
    pub effect: Effect,
    /// The key of its condition, if that ends now that it has counted.
    pub spends: Option<String>,
}

/// Why the rules forbid something.
#[derive(Clone, Debug, PartialEq)]
pub enum Hindrance {
    Down,
    Cannot(Barred, Cause),
}

/// What keeps a creature from using an activity on these targets. The table may do it anyway, so
/// the resolver itself never asks.
pub fn hindrance(
    scene: &Scene,
    actor: CreatureId,
    activity: &Activity,
    targets: &[CreatureId],
) -> Option<Hindrance> {
    let at = scene.place_of(actor)?;
    if activity.timing == Timing::Trait {
        return None;
    }
    if scene.creatures[at].creature.is_down() {
        return Some(Hindrance::Down);
    }
    let mut answers = Answers::default();
    let mut outcome = Outcome::default();
    let mut judge =
        Judge { scene, answers: &mut answers, outcome: &mut outcome, deed: 0, last_wound: None };
    let mut asked = vec![(Barred::Acting, None)];
    if activity.level.is_some() {
        asked.push((Barred::Casting, None));
    }
    if activity.is_hostile() || !activity.makes.is_empty() {
        asked.extend(targets.iter().map(|&target| (Barred::Harming, scene.place_of(target))));
    }
    asked.into_iter().find_map(|(barred, other)| {
        let cause = judge.barring(&Frame::alone(0, at), at, other, barred)?;
        Some(Hindrance::Cannot(barred, cause))
    })
}

impl Resolver<'_> {
    pub(super) fn judge(&mut self) -> Judge<'_> {
        Judge {
            scene: self.scene,
            answers: self.answers,
            outcome: &mut self.outcome,
            deed: self.deed,
            last_wound: self.last_wound,
        }
    }

    /// What a creature's statuses do to a roll on these stats. Those that count once are used up.
    pub(super) fn adjustments(
        &mut self,
        frame: &Frame,
        bearer: usize,
        other: Option<usize>,
        stats: &[Stat],
        ability: Option<Ability>,
    ) -> Vec<Applied> {
        let fits = |effect: &Effect| match effect {
            Effect::On(only, stat, _) => {
                stats.contains(stat) && (only.is_none() || *only == ability)
            }
            _ => false,
        };
        let mut applied: Vec<Applied> = Vec::new();
        for Counting { cause, effect, spends } in self.judge().counting(frame, bearer, other, fits)
        {
            let Effect::On(_, stat, adjustment) = effect else { continue };
            let earlier = applied.iter().filter(|it| it.cause.as_ref() == Some(&cause)).count();
            let id = StepId::default().named(&cause.kind).then(earlier as u64);
            applied.push(Applied { cause: Some(cause), stat, adjustment, id });
            if let Some(key) = spends {
                self.scene.creatures[bearer].creature.conditions.0.remove(&key);
            }
        }
        applied
    }

    pub(super) fn last_wound(&self) -> Option<&Wound> {
        wound_at(&self.outcome, self.last_wound)
    }
}

fn wound_at(outcome: &Outcome, at: Option<usize>) -> Option<&Wound> {
    match &outcome.events.get(at?)?.what {
        Happening::Hurt { wound, .. } => Some(wound),
        _ => None,
    }
}

impl Judge<'_> {
    /// Of the modifiers that `is_wanted` accepts, those that hold now. Two sources of one condition
    /// count once.
    pub fn counting(
        &mut self,
        frame: &Frame,
        bearer: usize,
        other: Option<usize>,
        is_wanted: impl Fn(&Effect) -> bool,
    ) -> Vec<Counting> {
        let mut found: Vec<Counting> = Vec::new();
        for active in self.scene.creatures[bearer].statuses() {
            let earlier = found.len();
            for modifier in active.modifiers.iter().filter(|it| is_wanted(&it.effect)) {
                let is_repeat =
                    |it: &Counting| it.cause.kind == active.kind && it.effect == modifier.effect;
                let frame = frame.of_status(bearer, other, &active);
                if modifier.when.as_ref().is_some_and(|test| !self.holds(&frame, test)) {
                    continue;
                }
                if !found[..earlier].iter().any(is_repeat) {
                    let key = active.condition.map(|(key, _)| key);
                    let spends = if modifier.is_once { key.map(str::to_owned) } else { None };
                    let effect = modifier.effect.clone();
                    found.push(Counting { cause: active.cause(), effect, spends });
                }
            }
        }
        found
    }

    pub fn barring(
        &mut self,
        frame: &Frame,
        bearer: usize,
        other: Option<usize>,
        barred: Barred,
    ) -> Option<Cause> {
        let is_it = |effect: &Effect| matches!(effect, Effect::Cannot(it) if *it == barred);
        let found = self.counting(frame, bearer, other, is_it).into_iter().next()?;
        // One who is stunned is told so, and not that this includes being incapacitated.
        let statuses = self.scene.creatures[bearer].statuses().into_iter();
        let mut conditions =
            statuses.filter(|it| it.kind == found.cause.kind).filter_map(|it| it.condition);
        Some(conditions.next().map_or(found.cause.clone(), |(key, it)| Cause::of(kind_of(key), it)))
    }

    pub fn holds(&mut self, frame: &Frame, predicate: &Predicate) -> bool {
        predicate.0.iter().any(|all| all.iter().all(|clause| self.clause(frame, clause)))
    }

    fn clause(&mut self, frame: &Frame, clause: &Clause) -> bool {
        let scene = self.scene;
        let roll = frame.roll;
        match clause {
            Clause::Not(clause) => !self.clause(frame, clause),
            Clause::Is(role, state) => {
                frame.place_of(*role, scene).is_some_and(|at| self.is(frame, at, state))
            }
            Clause::Has(role, kind, from) => frame.place_of(*role, scene).is_some_and(|at| {
                let bearer = &scene.creatures[at];
                let Some(from) = from else { return bearer.has(kind) };
                let giver = frame.id_of(*from, scene);
                let mut same = bearer.creature.conditions.of_kind(kind);
                same.any(|(_, it)| it.source.is_none() || it.source == giver)
            }),
            Clause::Roll(Quality::Advantage) => roll.advantages.is_advantage(),
            Clause::Roll(Quality::Disadvantage) => roll.advantages.is_disadvantage(),
            Clause::Roll(Quality::Critical) => roll.is_critical,
            Clause::Roll(Quality::Melee) => roll.distance == Some(Distance::Melee),
            Clause::Roll(Quality::Spell) => roll.is_spell,
            Clause::Dealt(kind) => wound_at(self.outcome, self.last_wound).is_some_and(|wound| {
                wound.portions.iter().any(|it| it.kind.as_ref() == Some(kind) && it.taken() > 0.0)
            }),
            Clause::Against(kind) => {
                let gives = |step: &&Step| match step {
                    Step::Give(gift) => condition_key(&gift.status.name) == *kind,
                    _ => false,
                };
                Step::flatten(roll.at_stake).iter().any(gives)
            }
            Clause::Level(least) => frame.condition.is_some_and(|(_, it)| it.level >= Some(*least)),
            Clause::Fact(fact) => self.fact(frame, *fact),
        }
    }

    fn is(&mut self, frame: &Frame, at: usize, state: &State) -> bool {
        let Participant { id, creature, profile, mortality } = &self.scene.creatures[at];
        let vitals = &creature.vitals;
        match state {
            State::Hurt => vitals.health() < vitals.max_health(),
            State::Bloodied => vitals.attributes().health_ratio() <= 0.5,
            State::Down => creature.is_down(),
            State::Dead => vitals.is_slain(*mortality),
            State::First => frame.number == 0,
            State::Same(Role::Source) if frame.source.is_none() => self.fact(frame, Fact::IsSource),
            State::Same(role) => frame.id_of(*role, self.scene) == Some(*id),
            State::HpAtMost(most) => vitals.health() <= f64::from(*most),
            State::SizeAtMost(most) => match profile.traits.size {
                Some(size) => size <= *most,
                None if !id.is_monster() => Size::Medium <= *most,
                None => self.guess(Fact::Qualifies, at, at, Size::Medium <= *most),
            },
            State::OfType(kind) => match &profile.traits.creature_type {
                Some(own) => own == kind,
                None if !id.is_monster() => kind == "humanoid",
                None => self.guess(Fact::Qualifies, at, at, kind == "humanoid"),
            },
            State::ImmuneTo(kind) => profile.condition_immunities.contains(kind),
        }
    }

    fn fact(&mut self, frame: &Frame, fact: Fact) -> bool {
        let Some(you) = frame.you else { return false };
        let other = frame.target.unwrap_or(you);
        let creatures = &self.scene.creatures;
        let sees = |one: usize, seen: usize| {
            !creatures[one].has("blinded") && !creatures[seen].has("invisible")
        };
        let is_melee = frame.roll.distance == Some(Distance::Melee);
        match fact {
            // It is one distance, whichever of the two asks.
            Fact::Near => {
                let is_first = creatures[you].id < creatures[other].id;
                let (one, another) = if is_first { (you, other) } else { (other, you) };
                self.guess(fact, one, another, is_melee)
            }
            Fact::Sees => self.guess(Fact::Sees, you, other, sees(you, other)),
            Fact::Seen => self.guess(Fact::Sees, other, you, sees(other, you)),
            Fact::SourceInSight => self.guess(fact, you, you, !creatures[you].has("blinded")),
            Fact::IsSource => self.guess(fact, you, other, is_melee),
            Fact::AllyNear | Fact::Qualifies => self.guess(fact, you, other, true),
            Fact::Charging => self.guess(fact, you, other, false),
            Fact::Sunlight => self.guess(fact, you, you, false),
        }
    }

    /// What the table has answered, or else what is likely.
    fn guess(&mut self, fact: Fact, at: usize, other: usize, is_likely: bool) -> bool {
        let creature = self.scene.creatures[at].id;
        let other = self.scene.creatures[other].id;
        let guesses = &mut self.answers.guesses;
        let is_it = |it: &Guess| it.fact == fact && it.creature == creature && it.other == other;
        let place = guesses.iter().position(is_it).unwrap_or_else(|| {
            guesses.push(Guess { fact, creature, other, is_true: is_likely });
            guesses.len() - 1
        });
        let what = Happening::Guessed(place);
        self.outcome.events.push(Event { deed: self.deed, creature, what });
        guesses[place].is_true
    }
}
