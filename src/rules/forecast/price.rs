//! What an option spends, looked up once, so that a turn only has to compare numbers.

use crate::i18n::fold;
use crate::ids::RequestId;
use crate::rules::caster::Caster;
use crate::rules::creature::{Creature, split_turn_key, turn_key};
use crate::rules::model::{Activity, Cost, Limit};
use crate::rules::profile::LEGENDARY_ACTIONS;

#[derive(Clone, Default)]
pub(super) struct Price {
    dues: Vec<Due>,
    /// It takes something that no short rest gives back.
    pub is_scarce: bool,
    /// The level of its slot.
    pub slot: Option<u8>,
}

#[derive(Clone)]
struct Due {
    cost: Cost,
    most: u32,
    is_per_turn: bool,
}

impl Price {
    pub fn of(user: &Caster, activity: &Activity) -> Self {
        let mut price = Self::default();
        for (cost, most) in user.profile.costs(&user.creature, activity, user.turn_began) {
            price.add(user, cost, most);
        }
        price
    }

    /// For what a caster who has spent nothing has been told to pay.
    pub fn of_costs(user: &Caster, costs: &[Cost]) -> Self {
        let mut price = Self::default();
        for cost in costs {
            let key = split_turn_key(&cost.counter).map_or(&cost.counter[..], |(key, _)| key);
            let mut daily = user.profile.traits.spells_per_day.iter();
            let daily = daily.find(|(spell, _)| fold(spell) == key).map(|(_, most)| *most);
            let most = daily.map_or_else(|| user.profile.left(&user.creature, key), u32::from);
            price.add(user, cost.clone(), most.max(cost.amount));
        }
        price
    }

    fn add(&mut self, user: &Caster, mut cost: Cost, most: u32) {
        let per_turn = split_turn_key(&cost.counter).map(|(key, _)| key.to_owned());
        let is_per_turn = per_turn.is_some();
        cost.counter = per_turn.unwrap_or(cost.counter);
        self.is_scarce |= !is_per_turn && !comes_back_soon(user, &cost.counter);
        let slots = user.slots().into_iter().find(|it| it.counter.key == cost.counter);
        self.slot = self.slot.or(slots.map(|it| it.level));
        self.dues.push(Due { cost, most, is_per_turn });
    }

    /// Whether it can be paid again in each of its user's turns.
    pub fn is_at_will(&self) -> bool {
        self.dues.iter().all(|due| due.is_per_turn)
    }

    /// How many legendary actions it takes.
    pub fn legendary_actions(&self) -> u32 {
        let due = self.dues.iter().find(|due| due.cost.counter == LEGENDARY_ACTIONS);
        due.map_or(0, |due| due.cost.amount)
    }

    pub fn can_be_paid(&self, by: &Creature, turn: RequestId) -> bool {
        for due in &self.dues {
            let counter = &due.cost.counter;
            let spent = if due.is_per_turn && !by.spent.is_empty() {
                by.spent(&turn_key(counter, turn))
            } else {
                by.spent(counter)
            };
            if spent + due.cost.amount > due.most {
                return false;
            }
        }
        true
    }

    pub fn add_to(&self, costs: &mut Vec<Cost>, turn: RequestId) {
        for Due { cost, is_per_turn, .. } in &self.dues {
            let counter =
                if *is_per_turn { turn_key(&cost.counter, turn) } else { cost.counter.clone() };
            costs.push(Cost { counter, amount: cost.amount });
        }
    }
}

fn comes_back_soon(user: &Caster, key: &str) -> bool {
    let has_short_limit = |it: &Activity| {
        matches!(it.limit, Some(Limit::PerRest(_) | Limit::PerRound(_) | Limit::Recharge(_)))
    };
    key == LEGENDARY_ACTIONS
        || user.profile.counters().iter().any(|it| it.key == key && it.short_rest > 0)
        || user.profile.activities().iter().any(|it| has_short_limit(it) && fold(&it.name) == key)
}
