//! How a creature changed, in a form that can take the change back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Conditions, Creature, SavesDue, Spent};
use crate::health::{Defenses, Vitals};
use crate::ids::{CreatureId, UserId};

/// It keeps the values from before, since no inverse operation could undo a clamp or a death.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    pub before: Vitals,
    pub after: Vitals,
    /// As they were before, if they changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    defenses: Option<Box<Defenses>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    saves_due: Option<SavesDue>,
    /// Those that changed, before and after.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conditions: Option<Box<(Conditions, Conditions)>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spent: Option<Box<(Spent, Spent)>>,
}

impl Diff {
    pub fn between(before: &Creature, now: &Creature) -> Self {
        // Without `..`, so that a new field does not compile until undo restores it.
        let Creature { vitals, defenses, conditions, spent, saves_due } = before;
        let conditions = changed(&conditions.0, &now.conditions.0);
        Self {
            before: *vitals,
            after: now.vitals,
            defenses: (*defenses != now.defenses).then(|| Box::new(defenses.clone())),
            saves_due: (*saves_due != now.saves_due).then(|| saves_due.clone()),
            conditions: conditions.map(|(was, is)| Box::new((Conditions(was), Conditions(is)))),
            spent: changed(spent, &now.spent).map(Box::new),
        }
    }

    /// Puts back what changed, and leaves alone what other turns have changed since.
    pub fn revert(&self, creature: &mut Creature) {
        let Self { before, after, defenses, saves_due, conditions, spent } = self;
        if before != after {
            creature.vitals = *before;
        }
        if let Some(defenses) = defenses {
            creature.defenses.clone_from(defenses);
        }
        if let Some(saves_due) = saves_due {
            creature.saves_due.clone_from(saves_due);
        }
        if let Some((before, after)) = conditions.as_deref() {
            revert_keys(&mut creature.conditions.0, &before.0, &after.0);
        }
        if let Some((before, after)) = spent.as_deref() {
            revert_keys(&mut creature.spent, before, after);
        }
    }

    /// As [`Diff::revert`], but not for a condition or a counter that has changed again since.
    pub fn revert_unchanged(&self, creature: &mut Creature) {
        let now = creature.clone();
        self.revert(creature);
        if let Some((before, after)) = self.conditions.as_deref() {
            keep_newer(&mut creature.conditions.0, &now.conditions.0, &before.0, &after.0);
        }
        if let Some((before, after)) = self.spent.as_deref() {
            keep_newer(&mut creature.spent, &now.spent, before, after);
        }
    }

    /// Leaves out the conditions and counters that an earlier change made, once that is undone.
    pub fn forget(&mut self, undone: &Self) {
        if let (Some(own), Some(other)) = (self.conditions.as_deref_mut(), &undone.conditions) {
            for key in changed_keys(&other.0.0, &other.1.0) {
                own.0.0.remove(key);
                own.1.0.remove(key);
            }
        }
        if let (Some(own), Some(other)) = (self.spent.as_deref_mut(), &undone.spent) {
            for key in changed_keys(&other.0, &other.1) {
                own.0.remove(key);
                own.1.remove(key);
            }
        }
    }

    /// The creatures that the conditions in it come from.
    pub fn sources(&self) -> impl Iterator<Item = CreatureId> {
        self.conditions.iter().flat_map(|both| both.0.sources().chain(both.1.sources()))
    }

    pub fn people(&self) -> impl Iterator<Item = UserId> {
        self.conditions.iter().flat_map(|both| both.0.people().chain(both.1.people()))
    }

    pub fn erase(&mut self, user: UserId) {
        if let Some((before, after)) = self.conditions.as_deref_mut() {
            before.erase(user);
            after.erase(user);
        }
    }
}

/// Conditions or counters, by their keys.
type Map<T> = BTreeMap<String, T>;

fn changed_keys<'m, T: PartialEq>(
    before: &'m Map<T>,
    after: &'m Map<T>,
) -> impl Iterator<Item = &'m String> {
    before.keys().chain(after.keys()).filter(|key| before.get(*key) != after.get(*key))
}

/// The entries that differ, as they were and as they are.
fn changed<T: Clone + PartialEq>(before: &Map<T>, after: &Map<T>) -> Option<(Map<T>, Map<T>)> {
    let only_in = |one: &Map<T>, other: &Map<T>| {
        let differing = one.iter().filter(|(key, value)| other.get(*key) != Some(value));
        differing.map(|(key, value)| (key.clone(), value.clone())).collect()
    };
    (before != after).then(|| (only_in(before, after), only_in(after, before)))
}

fn copy_key<T: Clone>(to: &mut Map<T>, from: &Map<T>, key: &String) {
    match from.get(key) {
        Some(value) => to.insert(key.clone(), value.clone()),
        None => to.remove(key),
    };
}

fn revert_keys<T: Clone + PartialEq>(now: &mut Map<T>, before: &Map<T>, after: &Map<T>) {
    for key in changed_keys(before, after) {
        copy_key(now, before, key);
    }
}

/// Copies from `now` the entries that have changed again since `after`.
fn keep_newer<T: Clone + PartialEq>(
    to: &mut Map<T>,
    now: &Map<T>,
    before: &Map<T>,
    after: &Map<T>,
) {
    for key in changed_keys(before, after) {
        if now.get(key) != after.get(key) {
            copy_key(to, now, key);
        }
    }
}
