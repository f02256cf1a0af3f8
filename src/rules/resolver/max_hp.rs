//! Conditions that raise or lower the maximum HP while they last.

use std::collections::BTreeMap;

use super::frame::Frame;
use super::{Failure, Resolver};
use crate::dice::Formula;
use crate::health::Keep;
use crate::rules::creature::{Condition, Creature, DRAINED, kind_of};
use crate::rules::model::{Adjustment, Effect, Modifiers, Stat, Term};

fn bonus_of(key: &str, condition: &Condition) -> i64 {
    let of_statuses = condition.statuses(kind_of(key)).flat_map(|status| &status.modifiers);
    let written_in = condition.effect.iter().flat_map(|effect| &effect.0);
    let found = written_in.chain(of_statuses).find_map(|modifier| match &modifier.effect {
        Effect::On(_, Stat::MaxHp, Adjustment::Bonus(term)) => term.number(),
        _ => None,
    });
    found.unwrap_or_default()
}

/// Of several of one kind, the largest counts.
fn bonus(creature: &Creature) -> i64 {
    let mut by_kind: BTreeMap<&str, i64> = BTreeMap::new();
    for (key, condition) in &creature.conditions.0 {
        let bonus = bonus_of(key, condition);
        if bonus.abs() > by_kind.get(kind_of(key)).map_or(0, |other| other.abs()) {
            by_kind.insert(kind_of(key), bonus);
        }
    }
    by_kind.values().sum()
}

impl Resolver<'_> {
    /// Changes a creature's conditions, and its maximum HP with them.
    pub(super) fn changing_max_hp<R>(
        &mut self,
        at: usize,
        change: impl FnOnce(&mut Creature) -> R,
    ) -> R {
        let creature = &mut self.scene.creatures[at].creature;
        let before = bonus(creature);
        let result = change(creature);
        let gain = bonus(creature) - before;
        if gain != 0 {
            let max = creature.vitals.max_health() + gain as f64;
            creature.vitals.set_max_health(max, Keep::Current);
        }
        result
    }

    /// A maximum that the table sets stands, so nothing may be given back on top of it later.
    pub(super) fn forget_max_hp_changes(&mut self, at: usize) {
        let conditions = &mut self.scene.creatures[at].creature.conditions.0;
        conditions.retain(|key, condition| bonus_of(key, condition) == 0);
    }

    /// A creature whose maximum comes to 0 dies.
    pub(super) fn drain(&mut self, frame: &Frame, amount: f64) -> Result<(), Failure> {
        let at = frame.recipient;
        let creature = &self.scene.creatures[at].creature;
        let max = creature.vitals.max_health();
        let earlier = creature.conditions.0.get(DRAINED).map_or(0, |it| bonus_of(DRAINED, it));
        let total = amount.min(max - 1.0) as i64 - earlier;
        if total > 0 {
            let formula: Formula = total.to_string().parse()?;
            let term = Term { is_penalty: true, formula: formula.into() };
            let effect = Effect::On(None, Stat::MaxHp, Adjustment::Bonus(term));
            let effect = Some(Modifiers(vec![effect.into()]).into());
            self.put(
                frame,
                at,
                DRAINED.to_owned(),
                Condition { effect, ..Condition::named(DRAINED) },
            )?;
        }
        if amount >= max {
            self.change_vitals(frame, at, |vitals| vitals.kill())?;
        }
        Ok(())
    }
}
