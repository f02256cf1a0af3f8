//! Which modifiers count.

use super::frame::Frame;
use super::scene::Active;
use super::{Answers, Applied, Cause, Happening, Outcome, Resolver, Scene, StepId};
use crate::health::Wound;
use crate::i18n::fold;
use crate::rules::creature::{kind_of, turn_key};
use crate::rules::model::{Adjustment, Barred, Counts, Effect, Fact, Stat, Term, Topics};
use crate::rules::sheet::Ability;

/// Reads the scene, and writes nothing but the guesses that it has to make.
pub(super) struct Judge<'j> {
    pub scene: &'j Scene,
    pub answers: &'j mut Answers,
    pub outcome: &'j mut Outcome,
    pub deed: usize,
    pub last_wound: Option<usize>,
    pub last_roll: i64,
}

/// A modifier whose test holds.
pub(super) struct Counting {
    pub cause: Cause,
    pub effect: Effect,
    pub spends: Option<Spends>,
}

/// What it costs that a modifier counts, by its key.
pub(super) enum Spends {
    /// Those of every source, since they all fall on the same roll.
    Conditions(Vec<String>),
    ThisTurn(String),
}

impl Resolver<'_> {
    pub(super) fn judge(&mut self) -> Judge<'_> {
        Judge {
            scene: self.scene,
            answers: self.answers,
            outcome: &mut self.outcome,
            deed: self.deed,
            last_wound: self.last_wound,
            last_roll: self.last_roll,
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
        let mut topics = Topics::default();
        for &stat in stats {
            topics = topics | Topics::stat(stat);
        }
        if !self.scene.may_bear_on(bearer, topics) {
            return Vec::new();
        }
        let fits = |effect: &Effect| match effect {
            Effect::On(only, stat, _) => {
                stats.contains(stat) && (only.is_none() || *only == ability)
            }
            _ => false,
        };
        let mut applied: Vec<Applied> = Vec::new();
        for Counting { cause, effect, spends } in self.judge().counting(frame, bearer, other, fits)
        {
            let Effect::On(_, stat, mut adjustment) = effect else { continue };
            if adjustment == Adjustment::SlotLevel {
                let Some(level @ 1..) = frame.roll.spell_level else { continue };
                let Some(bonus) = Term::of_number(level.into()) else { continue };
                adjustment = Adjustment::Bonus(bonus);
            }
            self.use_up(bearer, spends.as_ref());
            let same = applied
                .last_mut()
                .filter(|it| it.cause.as_ref() == Some(&cause) && it.stat == stat);
            if let Some(same) = same
                && let Some(sum) = sum_of(&same.adjustment, &adjustment)
            {
                same.adjustment = sum;
                continue;
            }
            let earlier = applied.iter().filter(|it| it.cause.as_ref() == Some(&cause)).count();
            let id = StepId::default().named(&cause.kind).then(earlier as u64);
            applied.push(Applied { cause: Some(cause), stat, adjustment, id });
        }
        applied
    }

    pub(super) fn use_up(&mut self, bearer: usize, spends: Option<&Spends>) {
        let creature = &mut self.scene.creatures[bearer].creature;
        match spends {
            Some(Spends::Conditions(keys)) => {
                creature.conditions.0.retain(|key, _| !keys.contains(key))
            }
            Some(Spends::ThisTurn(key)) => creature.set_spent(key, 1),
            None => {}
        }
    }

    pub(super) fn last_wound(&self) -> Option<&Wound> {
        wound_at(&self.outcome, self.last_wound)
    }
}

/// Two plain bonuses as one.
fn sum_of(one: &Adjustment, other: &Adjustment) -> Option<Adjustment> {
    Term::of_number(one.number()? + other.number()?).map(Adjustment::Bonus)
}

fn bonus_of(effect: &Effect) -> Option<i64> {
    if let Effect::On(.., adjustment) = effect { adjustment.number() } else { None }
}

pub(super) fn wound_at(outcome: &Outcome, at: Option<usize>) -> Option<&Wound> {
    match &outcome.events.get(at?)?.what {
        Happening::Hurt { wound, .. } => Some(wound),
        _ => None,
    }
}

impl Judge<'_> {
    /// As [`Judge::counting`], where all that `is_wanted` accepts is among `topics`.
    pub fn counting_on(
        &mut self,
        topics: Topics,
        frame: &Frame,
        bearer: usize,
        other: Option<usize>,
        is_wanted: impl Fn(&Effect) -> bool,
    ) -> Vec<Counting> {
        if !self.scene.may_bear_on(bearer, topics) {
            return Vec::new();
        }
        self.counting(frame, bearer, other, is_wanted)
    }

    /// Of the modifiers that `is_wanted` accepts, those that hold now. Two sources of one condition
    /// count once.
    pub fn counting(
        &mut self,
        frame: &Frame,
        bearer: usize,
        other: Option<usize>,
        is_wanted: impl Fn(&Effect) -> bool,
    ) -> Vec<Counting> {
        let scene = self.scene;
        let own = &scene.creatures[bearer];
        let has_wanted = |active: &Active| active.modifiers.iter().any(|it| is_wanted(&it.effect));
        let of_own = own.statuses_where(has_wanted);
        if of_own.is_empty() && scene.auras.is_empty() {
            return Vec::new();
        }
        let mut all: Vec<_> = of_own.into_iter().map(|active| (active, None)).collect();
        for ally in scene.auras.iter().filter(|id| **id != own.id).filter_map(|id| scene.find(*id))
        {
            if ally.is_foe == own.is_foe {
                let auras = ally.statuses_where(|active| active.status.is_aura).into_iter();
                let auras = auras.filter(|active| !ally.has(active.status.aura_stopped_by()));
                all.extend(auras.map(|active| (active, Some(ally.id))));
            }
        }
        let mut found: Vec<Counting> = Vec::new();
        for (active, ally) in all {
            if ally.is_none() && self.is_suspended(frame, bearer, &active) {
                continue;
            }
            let earlier = found.len();
            for modifier in active.modifiers.iter().filter(|it| is_wanted(&it.effect)) {
                let is_repeat = |it: &Counting| {
                    it.cause.kind == active.kind && it.effect.is_alike(&modifier.effect)
                };
                let repeated = found[..earlier].iter().position(is_repeat);
                // Of two auras of one name, the stronger counts.
                let is_new = repeated.is_none_or(|at| {
                    active.status.is_aura
                        && bonus_of(&modifier.effect) > bonus_of(&found[at].effect)
                });
                let spends = match (modifier.counts, active.condition) {
                    (Counts::Next, Some((key, _))) => {
                        Some(Spends::Conditions(vec![key.to_owned()]))
                    }
                    (Counts::OnceATurn, _) => {
                        Some(Spends::ThisTurn(turn_key(&fold(active.kind), scene.turn_began)))
                    }
                    _ => None,
                };
                let is_spent =
                    matches!(&spends, Some(Spends::ThisTurn(key)) if own.creature.spent(key) > 0);
                let mut frame = frame.of_status(bearer, other, &active);
                frame.source = ally.or(frame.source);
                let is_also_next = matches!(
                    (&spends, &modifier.effect),
                    (Some(Spends::Conditions(_)), Effect::On(..))
                );
                let counts = !is_spent
                    && (is_new || is_also_next)
                    && modifier.when.as_ref().is_none_or(|test| self.holds(&frame, test))
                    && (ally.is_none() || self.fact(&frame, Fact::InAura));
                let effect = || modifier.effect.clone();
                match repeated {
                    _ if !counts => {}
                    Some(at) if is_new => found[at].effect = effect(),
                    Some(at) => {
                        if let (Some(Spends::Conditions(keys)), Some(Spends::Conditions(more))) =
                            (&mut found[at].spends, spends)
                        {
                            keys.extend(more);
                        }
                    }
                    None => {
                        found.push(Counting { cause: active.cause(), effect: effect(), spends })
                    }
                }
            }
        }
        found
    }

    /// An aura is off while its bearer is incapacitated, and a condition does nothing inside an aura
    /// that keeps it off.
    fn is_suspended(&mut self, frame: &Frame, bearer: usize, active: &Active) -> bool {
        let own = &self.scene.creatures[bearer];
        if active.status.is_aura {
            return own.has(active.status.aura_stopped_by());
        }
        // Asking this of a condition that gives immunity could go round in a circle.
        let gives_immunity =
            active.modifiers.iter().any(|it| matches!(it.effect, Effect::Immunity(_)));
        if active.condition.is_none()
            || gives_immunity
            || self.scene.auras.is_empty() && !own.has_aura()
        {
            return false;
        }
        let keeps_it_off =
            |it: &Effect| matches!(it, Effect::Immunity(kind) if kind == active.kind);
        !self.counting(frame, bearer, None, &keeps_it_off as &dyn Fn(&Effect) -> bool).is_empty()
    }

    pub fn barring(
        &mut self,
        frame: &Frame,
        bearer: usize,
        other: Option<usize>,
        barred: Barred,
    ) -> Option<Cause> {
        if !self.scene.may_bear_on(bearer, Topics::barred(barred)) {
            return None;
        }
        let is_it = |effect: &Effect| matches!(effect, Effect::Cannot(it) if *it == barred);
        let found = self.counting(frame, bearer, other, is_it).into_iter().next()?;
        // One who is stunned is told so, and not that this includes being incapacitated.
        let statuses = self.scene.creatures[bearer].statuses().into_iter();
        let mut conditions =
            statuses.filter(|it| it.kind == found.cause.kind).filter_map(|it| it.condition);
        Some(conditions.next().map_or(found.cause.clone(), |(key, it)| Cause::of(kind_of(key), it)))
    }
}
