//! What using an activity spends.

use super::Profile;
use crate::i18n::fold;
use crate::ids::RequestId;
use crate::rules::action::Timing;
use crate::rules::character::counter_key;
use crate::rules::creature::{Creature, IN_LAIR, turn_key};
use crate::rules::model::{Activity, Cost, Limit};

/// The key under which they are counted.
pub const LEGENDARY_ACTIONS: &str = "legendary actions";

impl Profile {
    /// Each cost with the most that can be spent of it. A counter of the activity's own name is its
    /// limit. `turn` is the change that began the present turn.
    pub fn costs(
        &self,
        creature: &Creature,
        activity: &Activity,
        turn: RequestId,
    ) -> Vec<(Cost, u32)> {
        let mut costs = Vec::new();
        if self.level.is_some() || !self.named_counters.is_empty() || activity.limit.is_some() {
            let key = fold(&activity.name);
            if let Some(Limit::PerTurn(uses)) = activity.limit {
                costs.push((Cost::one(turn_key(&key, turn)), uses));
            } else if activity.costs.iter().all(|cost| cost.counter != key) {
                let uses = self.most(creature, &key).or(activity.uses(creature));
                costs.extend(uses.map(|uses| (Cost::one(self.own_key(&key)), uses)));
            }
        }
        let is_waived = activity.waiver(creature).is_some();
        let due = if is_waived { &[][..] } else { &activity.costs };
        for cost in due {
            let most = self.most_of_any(creature, &cost.counter);
            let mut counter = self.own_key(&cost.counter).to_owned();
            if matches!(self.counted_as(&counter).and_then(|it| it.limit), Some(Limit::PerTurn(_)))
            {
                counter = turn_key(&counter, turn);
            }
            costs.push((Cost { counter, amount: cost.amount }, most.unwrap_or_default()));
        }
        let is_paid = activity.costs.iter().any(|cost| cost.counter == LEGENDARY_ACTIONS);
        if activity.timing == Timing::Legendary && !is_paid {
            costs.extend(
                self.legendary_uses(creature).map(|most| (Cost::one(LEGENDARY_ACTIONS), most)),
            );
        }
        costs
    }

    /// What using all of these spends, or else the name of the first that too little is left for.
    pub fn afford(
        &self,
        creature: &Creature,
        activities: &[&Activity],
        turn: RequestId,
    ) -> Result<Vec<Cost>, String> {
        let mut costs: Vec<Cost> = Vec::new();
        for activity in activities {
            for (cost, most) in self.costs(creature, activity, turn) {
                let earlier = costs.iter().filter(|it| it.counter == cost.counter);
                let earlier: u32 = earlier.map(|it| it.amount).sum();
                if creature.spent(&cost.counter) + earlier + cost.amount > most {
                    return Err(activity.name.clone());
                }
                costs.push(cost);
            }
        }
        Ok(costs)
    }

    /// How many legendary actions it has in a round. They are not counted for a monster that was
    /// stored without rules.
    pub fn legendary_uses(&self, creature: &Creature) -> Option<u32> {
        let traits = &self.traits;
        if traits.rules.is_empty() {
            return None;
        }
        let in_lair =
            if creature.conditions.has(IN_LAIR) { traits.legendary_lair_uses } else { None };
        in_lair.or(traits.legendary_uses).map(u32::from)
    }

    /// The uses that are left of a counter, or of an activity with a limit.
    pub fn left(&self, creature: &Creature, key: &str) -> u32 {
        let spent = creature.spent(self.own_key(key));
        self.most_of_any(creature, key).unwrap_or_default().saturating_sub(spent)
    }

    /// The key that a character's sheet counts this under. Its language or its file may have
    /// another name for it than the rules have.
    pub fn own_key<'k>(&'k self, key: &'k str) -> &'k str {
        if self.level.is_none() {
            return key;
        }
        let own_keys = self.0.own_keys.get_or_init(|| {
            let counters = self.named_counters.iter().map(|it| &it.name);
            let names = counters.chain(self.actions.iter().map(|it| &it.name));

            let mut keys: Vec<_> =
                names.map(|name| (counter_key(self.edition, name), fold(name))).collect();
            // A counter with exactly the rules' name wins over one with a translation of it.
            keys.sort_by_key(|(known, own)| known != own);
            keys
        });
        own_keys.iter().find(|(known, _)| known == key).map_or(key, |(_, own)| own)
    }

    /// Whether using the activity takes from this counter of the sheet's.
    pub fn spends(&self, activity: &Activity, key: &str) -> bool {
        self.own_key(&fold(&activity.name)) == key
            || activity.costs.iter().any(|cost| self.own_key(&cost.counter) == key)
    }

    fn counted_as(&self, own_key: &str) -> Option<&Activity> {
        self.activities().iter().map(|it| &**it).find(|it| fold(&it.name) == own_key)
    }

    fn most_of_any(&self, creature: &Creature, key: &str) -> Option<u32> {
        self.most(creature, key).or_else(|| self.counted_as(self.own_key(key))?.uses(creature))
    }

    fn most(&self, creature: &Creature, key: &str) -> Option<u32> {
        if key == LEGENDARY_ACTIONS {
            return self.legendary_uses(creature);
        }
        let own = self.own_key(key);
        let named = self.named_counters.iter().find(|it| fold(&it.name) == own).map(|it| it.max);
        if named.is_some()
            || self.slots.is_empty() && self.pact_slots.is_none() && self.hit_dice.is_empty()
        {
            return named;
        }
        self.counters().into_iter().find(|it| it.key == own).map(|it| it.max)
    }
}

impl Activity {
    /// The kind of its user's condition that waives its `costs`: `free` and one of its tags.
    pub fn waiver(&self, user: &Creature) -> Option<String> {
        if self.costs.is_empty() {
            return None;
        }
        self.tags.iter().map(|tag| format!("free {tag}")).find(|kind| user.conditions.has(kind))
    }

    /// How many uses its own limit gives it.
    pub fn uses(&self, user: &Creature) -> Option<u32> {
        let in_lair = if user.conditions.has(IN_LAIR) { self.lair_uses } else { None };
        in_lair.or(self.limit.map(Limit::uses))
    }
}
