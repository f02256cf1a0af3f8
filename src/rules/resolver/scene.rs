//! The creatures that a resolution can see, and the statuses that each has.

use std::collections::BTreeSet;

use super::Cause;
use crate::health::Mortality;
use crate::ids::{CreatureId, RequestId, UserId};
use crate::rules::book::{self, MAX_INCLUDES};
use crate::rules::creature::{Condition, Creature, kind_of};
use crate::rules::edition::Edition;
use crate::rules::model::{Barred, Effect, Modifier, Status, Topics, Written};
use crate::rules::profile::Profile;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Those whom the deeds name, and those whose conditions come from one of them. A deed passes
    /// over a creature that is not here.
    pub creatures: Vec<Participant>,
    /// Those among them with a status that reaches others.
    pub auras: Vec<CreatureId>,
    /// Those whose turn it is. `None` where no turns are being taken.
    pub turn: Option<Vec<CreatureId>>,
    /// The change that began that turn, or else the one that is being made.
    pub turn_began: RequestId,
    /// The change that is being made.
    pub change: RequestId,
    /// Whose change it is.
    pub author: Option<UserId>,
    /// A monster that the table sees in the fight has a defense that some weapons get past.
    pub do_weapons_matter: bool,
}

#[derive(Clone, Debug)]
pub struct Participant {
    pub id: CreatureId,
    pub creature: Creature,
    pub profile: Profile,
    pub mortality: Mortality,
    /// The rules of the table that it plays at.
    pub edition: Edition,
    /// It fights against the party.
    pub is_foe: bool,
    /// No ally of its in the fight can act.
    pub is_alone: bool,
}

/// A status that a creature has, with the condition that brought it.
#[derive(Clone, Copy)]
pub(super) struct Active<'p> {
    pub status: &'p Written<Status>,
    pub kind: &'p str,
    pub modifiers: &'p [Modifier],
    /// With its key. A trait has none.
    pub condition: Option<(&'p str, &'p Condition)>,
}

impl Scene {
    pub fn place_of(&self, id: CreatureId) -> Option<usize> {
        self.creatures.iter().position(|it| it.id == id)
    }

    pub fn find(&self, id: CreatureId) -> Option<&Participant> {
        self.creatures.iter().find(|it| it.id == id)
    }

    /// A quick test. If it is false, neither a creature's own statuses nor any aura affects these topics.
    pub(super) fn may_bear_on(&self, at: usize, wanted: Topics) -> bool {
        self.creatures[at].may_have(wanted)
            || self.auras.iter().any(|id| self.find(*id).is_some_and(|it| it.may_have(wanted)))
    }

    /// The auras of a creature's allies that are on, each with whose it is.
    pub(super) fn auras_for(&self, creature: &Participant) -> Vec<(CreatureId, Active<'_>)> {
        let mut found = Vec::new();
        for ally in self.auras.iter().filter_map(|id| self.find(*id)) {
            if ally.id == creature.id || ally.is_foe != creature.is_foe {
                continue;
            }
            for aura in ally.statuses_where(|active| active.status.is_aura) {
                if !ally.has(aura.status.aura_stopped_by()) {
                    found.push((ally.id, aura));
                }
            }
        }
        found
    }

    pub(super) fn has_turn(&self, id: CreatureId) -> bool {
        self.turn.as_ref().is_some_and(|acting| acting.contains(&id))
    }
}

impl Participant {
    /// Whether it has a trait of this name, or a condition of this kind, even as part of another.
    pub fn has(&self, kind: &str) -> bool {
        !self.statuses_where(|active| active.kind.eq_ignore_ascii_case(kind)).is_empty()
    }

    /// Whether it is dead for good, and not merely at 0 HP.
    pub fn is_slain(&self) -> bool {
        self.creature.vitals.is_slain(self.mortality)
    }

    /// A quick test. If it is false, none of its statuses affects these topics.
    pub(super) fn may_have(&self, wanted: Topics) -> bool {
        if self.profile.topics().meets(wanted) {
            return true;
        }
        if self.creature.is_down() {
            let fallen =
                book::topics(self.edition, "down") | book::topics(self.edition, "unconscious");
            if fallen.meets(wanted) {
                return true;
            }
        }
        if self.creature.conditions.is_empty() {
            return false;
        }
        for (key, condition) in &self.creature.conditions.0 {
            let mut topics = book::topics(condition.edition, kind_of(key));
            if let Some(effect) = &condition.effect {
                topics = topics | Topics::of_modifiers(&effect.0);
            }
            if let Some(own) = &condition.rules {
                topics = topics | Topics::of_lines(own);
                for kind in &own.includes {
                    topics = topics | book::topics(condition.edition, kind);
                }
            }
            if topics.meets(wanted) {
                return true;
            }
        }
        false
    }

    /// Whether it is out of the fight's reach, as on another plane.
    pub fn is_away(&self) -> bool {
        let is_cut_off = |active: &Active| {
            let bars =
                |barred| active.modifiers.iter().find(|it| it.effect == Effect::Cannot(barred));
            bars(Barred::BeingTargeted).is_some_and(|shelter| {
                shelter.when.is_none() || bars(Barred::Harming).is_some_and(|it| it.when.is_none())
            })
        };
        self.may_have(Topics::barred(Barred::BeingTargeted))
            && !self.statuses_where(is_cut_off).is_empty()
    }

    /// Whether it has a trait or a condition that its allies share, or that watches others.
    pub fn has_aura(&self) -> bool {
        !self.statuses_where(|active| active.status.reaches_others()).is_empty()
    }

    /// Its conditions with all that they include, and then its traits.
    pub(super) fn statuses(&self) -> Vec<Active<'_>> {
        self.statuses_where(|_| true)
    }

    /// The statuses that `is_wanted` accepts, except for those that it is immune to.
    pub(super) fn statuses_where(&self, is_wanted: impl Fn(&Active) -> bool) -> Vec<Active<'_>> {
        let mut wanted = Vec::new();
        self.visit_statuses(&mut |active| {
            if is_wanted(&active) {
                wanted.push(active);
            }
        });
        if !wanted.is_empty() {
            self.visit_statuses(&mut |active| {
                for immunity in active.immunities() {
                    wanted.retain(|it| it.kind != immunity);
                }
            });
        }
        wanted
    }

    fn visit_statuses<'p>(&'p self, visit: Visit<'_, 'p>) {
        for (key, condition) in &self.creature.conditions.0 {
            Active::visit_condition(visit, key, condition, &self.profile.condition_immunities);
        }
        if self.creature.is_down() {
            // A fallen monster does not count as unconscious, so that further hits on it stay plain.
            Active::visit_included(visit, self.edition, "down", None, MAX_INCLUDES);
            if !self.id.is_monster() {
                Active::visit_included(visit, self.edition, "unconscious", None, MAX_INCLUDES);
            }
        }
        for status in self.profile.traits() {
            Active::of(status, None).visit(visit, self.edition, MAX_INCLUDES);
        }
    }
}

type Visit<'v, 'p> = &'v mut dyn FnMut(Active<'p>);

impl<'p> Active<'p> {
    fn of(status: &'p Written<Status>, condition: Option<(&'p str, &'p Condition)>) -> Self {
        Self { status, kind: &status.name, modifiers: &status.modifiers, condition }
    }

    /// Visits the book's status for a condition and then its own, each with what it includes. What its
    /// own includes is left out if its bearer is immune to that.
    fn visit_condition(
        visit: Visit<'_, 'p>,
        key: &'p str,
        condition: &'p Condition,
        immunities: &BTreeSet<String>,
    ) {
        static UNKNOWN: std::sync::LazyLock<Written<Status>> =
            std::sync::LazyLock::new(Written::default);
        let kind = kind_of(key);
        let edition = condition.edition;
        let of_book =
            Self::of(book::condition(edition, kind).unwrap_or(&UNKNOWN), Some((key, condition)));
        let modifiers = condition.effect.as_ref().map_or(of_book.modifiers, |own| &own.0);
        Self { kind, modifiers, ..of_book }.visit(visit, edition, MAX_INCLUDES);
        if let Some(own) = &condition.rules {
            visit(Self { kind, ..Self::of(own, Some((key, condition))) });
            for included in own.includes.iter().filter(|it| !immunities.contains(*it)) {
                Self::visit_included(
                    visit,
                    edition,
                    included,
                    Some((key, condition)),
                    MAX_INCLUDES,
                );
            }
        }
    }

    fn visit(self, visit: Visit<'_, 'p>, edition: Edition, depth: usize) {
        visit(self);
        if let Some(depth) = depth.checked_sub(1) {
            for kind in &self.status.includes {
                Self::visit_included(visit, edition, kind, self.condition, depth);
            }
        }
    }

    fn visit_included(
        visit: Visit<'_, 'p>,
        edition: Edition,
        kind: &str,
        condition: Option<(&'p str, &'p Condition)>,
        depth: usize,
    ) {
        if let Some(status) = book::condition(edition, kind) {
            Self::of(status, condition).visit(visit, edition, depth);
        }
    }

    /// The conditions that it always keeps off.
    pub fn immunities(&self) -> impl Iterator<Item = &'p str> + use<'p> {
        self.modifiers.iter().filter_map(|modifier| match (&modifier.effect, &modifier.when) {
            (Effect::Immunity(kind), None) => Some(kind.as_str()),
            _ => None,
        })
    }

    pub fn cause(&self) -> Cause {
        match self.condition {
            Some((key, condition)) if kind_of(key) == self.kind => Cause::of(self.kind, condition),
            _ => Cause::named(self.kind),
        }
    }
}

impl Cause {
    pub fn named(name: &str) -> Self {
        Self { kind: name.to_owned(), name: name.to_owned(), ..Self::default() }
    }

    pub fn of(kind: &str, condition: &Condition) -> Self {
        Self {
            kind: kind.to_owned(),
            name: condition.name.clone(),
            level: condition.level,
            origin: condition.origin.clone(),
        }
    }
}
