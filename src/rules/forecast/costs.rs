//! What an option spends, looked up once, so that a turn only has to compare numbers.

use crate::i18n::fold;
use crate::ids::RequestId;
use crate::rules::caster::Caster;
use crate::rules::creature::{Creature, split_turn_key, turn_key};
use crate::rules::model::{Activity, Cost, Limit};
use crate::rules::profile::LEGENDARY_ACTIONS;

#[derive(Clone, Default)]
pub(super) struct Costs {
    each: Vec<LimitedCost>,
    /// It spends something that no short rest gives back.
    pub is_daily: bool,
    /// The level of the slot that it spends.
    pub slot: Option<u8>,
}

/// A cost, with the size of the counter that it is paid from.
#[derive(Clone)]
struct LimitedCost {
    cost: Cost,
    limit: u32,
    /// The counter starts anew in each turn, so its key has to be joined to the turn's id.
    is_per_turn: bool,
}

impl Costs {
    pub fn of_activity(user: &Caster, activity: &Activity) -> Self {
        let mut costs = Self::default();
        for (cost, limit) in user.profile.costs(&user.creature, activity, user.turn_began) {
            costs.add(user, cost, limit);
        }
        costs
    }

    /// The user must have spent nothing yet, because what it has left is taken as the limit.
    pub fn of_casting(user: &Caster, paid: &[Cost]) -> Self {
        let mut costs = Self::default();
        for cost in paid {
            let key = split_turn_key(&cost.counter).map_or(&cost.counter[..], |(key, _)| key);
            let daily_spells = &user.profile.traits.spells_per_day;
            let limit = match daily_spells.iter().find(|(spell, _)| fold(spell) == key) {
                Some((_, castings)) => u32::from(*castings),
                None => user.profile.left(&user.creature, key),
            };
            costs.add(user, cost.clone(), limit.max(cost.amount));
        }
        costs
    }

    fn add(&mut self, user: &Caster, mut cost: Cost, limit: u32) {
        let mut is_per_turn = false;
        if let Some((key, _)) = split_turn_key(&cost.counter) {
            cost.counter = key.to_owned();
            is_per_turn = true;
        } else if !comes_back_soon(user, &cost.counter) {
            self.is_daily = true;
        }
        let slots = user.slots().into_iter().find(|slots| slots.counter.key == cost.counter);
        self.slot = self.slot.or(slots.map(|slots| slots.level));
        self.each.push(LimitedCost { cost, limit, is_per_turn });
    }

    /// Whether they can be paid again in each of the user's turns.
    pub fn is_at_will(&self) -> bool {
        self.each.iter().all(|it| it.is_per_turn)
    }

    pub fn legendary_actions(&self) -> u32 {
        let legendary = self.each.iter().find(|it| it.cost.counter == LEGENDARY_ACTIONS);
        legendary.map_or(0, |it| it.cost.amount)
    }

    pub fn can_be_paid(&self, by: &Creature, turn: RequestId) -> bool {
        self.each.iter().all(|it| it.spent(by, turn) + it.cost.amount <= it.limit)
    }

    /// The costs as the resolver takes them in this turn.
    pub fn in_turn(&self, turn: RequestId) -> impl Iterator<Item = Cost> {
        self.each.iter().map(move |LimitedCost { cost, is_per_turn, .. }| {
            if *is_per_turn {
                Cost { counter: turn_key(&cost.counter, turn), amount: cost.amount }
            } else {
                cost.clone()
            }
        })
    }
}

impl LimitedCost {
    fn spent(&self, by: &Creature, turn: RequestId) -> u32 {
        // This is the usual case, and it spares building the turn's key.
        if by.spent.is_empty() {
            return 0;
        }
        let counter = &self.cost.counter;
        if self.is_per_turn { by.spent(&turn_key(counter, turn)) } else { by.spent(counter) }
    }
}

/// Whether a counter comes back during the fight or with a short rest.
fn comes_back_soon(user: &Caster, key: &str) -> bool {
    let has_short_limit = |it: &Activity| {
        matches!(it.limit, Some(Limit::PerRest(_) | Limit::PerRound(_) | Limit::Recharge(_)))
    };
    key == LEGENDARY_ACTIONS
        || user.profile.counters().iter().any(|it| it.key == key && it.short_rest > 0)
        || user.profile.activities().iter().any(|it| has_short_limit(it) && fold(&it.name) == key)
}
