//! Which modifiers count.

use super::frame::Frame;
use super::judge::Judge;
use super::scene::Active;
use super::{Applied, Cause, Resolver, StepId};
use crate::i18n::fold;
use crate::ids::CreatureId;
use crate::rules::creature::{kind_of, turn_key};
use crate::rules::model::{Adjustment, Barred, Counts, Effect, Fact, Modifier, Stat, Term, Topics};
use crate::rules::sheet::Ability;

/// A modifier whose test holds.
pub(super) struct InForce {
    pub cause: Cause,
    pub effect: Effect,
    pub spends: Option<Spends>,
}

/// What is used up when a `next` or a `once` modifier counts.
pub(super) enum Spends {
    /// The keys of the conditions that end. Those of all sources do, since one roll meets them all.
    Conditions(Vec<String>),
    /// The key that counts its one use in this turn.
    ThisTurn(String),
}

impl Resolver<'_> {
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
        let fits = |effect: &Effect| effect.change_to(stats, ability).is_some();
        let mut applied: Vec<Applied> = Vec::new();
        for InForce { cause, effect, spends } in self.judge().in_force(frame, bearer, other, fits) {
            let Effect::On(_, stat, mut adjustment) = effect else { continue };
            if adjustment == Adjustment::SlotLevel {
                let Some(level @ 1..) = frame.roll.spell_level else { continue };
                let Some(bonus) = Term::of_number(level.into()) else { continue };
                adjustment = Adjustment::Bonus(bonus);
            }
            self.use_up(bearer, spends.as_ref());
            // Two plain bonuses from one status are shown as their sum.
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
}

/// Two plain bonuses as one.
fn sum_of(one: &Adjustment, other: &Adjustment) -> Option<Adjustment> {
    Term::of_number(one.number()? + other.number()?).map(Adjustment::Bonus)
}

/// Whether both are plain numbers, and the first is the larger bonus or the larger penalty.
fn is_more_potent(one: &Effect, other: &Effect) -> bool {
    let size = |effect: &Effect| Some(effect.adjustment()?.number()?.abs());
    size(one).zip(size(other)).is_some_and(|(one, other)| one > other)
}

impl Judge<'_> {
    /// As [`Judge::in_force`], but quicker. `topics` has to cover all that `is_wanted` accepts.
    pub fn in_force_on(
        &mut self,
        topics: Topics,
        frame: &Frame,
        bearer: usize,
        other: Option<usize>,
        is_wanted: impl Fn(&Effect) -> bool,
    ) -> Vec<InForce> {
        if !self.scene.may_bear_on(bearer, topics) {
            return Vec::new();
        }
        self.in_force(frame, bearer, other, is_wanted)
    }

    /// The modifiers that `is_wanted` accepts and whose tests hold, of a creature's own statuses and of
    /// its allies' auras.
    pub fn in_force(
        &mut self,
        frame: &Frame,
        bearer: usize,
        other: Option<usize>,
        is_wanted: impl Fn(&Effect) -> bool,
    ) -> Vec<InForce> {
        let scene = self.scene;
        let own = &scene.creatures[bearer];
        let has_wanted = |active: &Active| active.modifiers.iter().any(|it| is_wanted(&it.effect));
        let mut found = Vec::new();
        for active in own.statuses_where(has_wanted) {
            if !self.is_suspended(frame, bearer, &active) {
                let frame = frame.of_status(bearer, other, &active);
                self.add_in_force(&frame, &active, None, &is_wanted, &mut found);
            }
        }
        for (ally, aura) in scene.auras_for(own) {
            let frame = frame.of_status(bearer, other, &aura);
            self.add_in_force(&frame, &aura, Some(ally), &is_wanted, &mut found);
        }
        found
    }

    /// Adds one status's modifiers to those found so far. `ally` is whose aura it is, if another's.
    /// Two sources of one condition count once, and of their bonuses the most potent does.
    fn add_in_force(
        &mut self,
        frame: &Frame,
        active: &Active,
        ally: Option<CreatureId>,
        is_wanted: &dyn Fn(&Effect) -> bool,
        found: &mut Vec<InForce>,
    ) {
        let frame = &Frame { source: ally.or(frame.source), ..*frame };
        let earlier = found.len();
        for modifier in active.modifiers.iter().filter(|it| is_wanted(&it.effect)) {
            let effect = &modifier.effect;
            let spends = self.spends(active, modifier);
            let bearer = &self.scene.creatures[frame.recipient].creature;
            if matches!(&spends, Some(Spends::ThisTurn(key)) if bearer.spent(key) > 0) {
                continue;
            }
            let is_alike =
                |it: &InForce| it.cause.kind == active.kind && it.effect.is_alike(effect);
            let repeated = found[..earlier].iter().position(is_alike);
            let mut alike = found[..earlier].iter().filter(|it| is_alike(it));
            let is_stronger = alike.all(|it| is_more_potent(effect, &it.effect));
            // A `next` modifier is used up by this roll even if another source has supplied it.
            let is_used_up =
                matches!(spends, Some(Spends::Conditions(_))) && effect.adjustment().is_some();
            if repeated.is_some() && !is_stronger && !is_used_up {
                continue;
            }
            let holds = self.allows(frame, modifier.when.as_ref())
                && (ally.is_none() || self.fact(frame, Fact::InAura));
            if !holds {
                continue;
            }
            let Some(at) = repeated else {
                found.push(InForce { cause: active.cause(), effect: effect.clone(), spends });
                continue;
            };
            if is_stronger {
                found[at].effect = effect.clone();
            }
            if let Some(Spends::Conditions(keys)) = &mut found[at].spends
                && let Some(Spends::Conditions(more)) = spends
            {
                keys.extend(more);
            }
        }
    }

    fn spends(&self, active: &Active, modifier: &Modifier) -> Option<Spends> {
        match modifier.counts {
            Counts::Always => None,
            Counts::Next => {
                active.condition.map(|(key, _)| Spends::Conditions(vec![key.to_owned()]))
            }
            Counts::OnceATurn => {
                Some(Spends::ThisTurn(turn_key(&fold(active.kind), self.scene.turn_began)))
            }
        }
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
        !self.in_force(frame, bearer, None, keeps_it_off).is_empty()
    }

    /// The status that keeps a creature from this, if one does.
    pub fn barring(
        &mut self,
        frame: &Frame,
        bearer: usize,
        other: Option<usize>,
        barred: Barred,
    ) -> Option<Cause> {
        let is_it = |effect: &Effect| matches!(effect, Effect::Cannot(it) if *it == barred);
        let all = self.in_force_on(Topics::barred(barred), frame, bearer, other, is_it);
        let found = all.into_iter().next()?;
        // The cause is the condition that was given, such as stunned, and not the one that it
        // includes, such as incapacitated.
        let statuses = self.scene.creatures[bearer].statuses().into_iter();
        let mut conditions =
            statuses.filter(|it| it.kind == found.cause.kind).filter_map(|it| it.condition);
        Some(conditions.next().map_or(found.cause.clone(), |(key, it)| Cause::of(kind_of(key), it)))
    }
}
