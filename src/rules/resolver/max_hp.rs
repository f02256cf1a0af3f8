//! Conditions that raise or lower the maximum HP while they last.

use std::collections::BTreeMap;

use super::frame::Frame;
use super::{Failure, Purpose, Resolver, forms};
use crate::rules::creature::{Condition, Creature, DRAINED, kind_of};
use crate::rules::model::{Adjustment, Amount, Effect, Modifiers, Stat, Term};

/// A condition of this kind keeps what `max hp halve` took, so that an odd maximum comes back
/// whole.
const HALVED: &str = "halved maximum";

fn bonus_of(key: &str, condition: &Condition) -> i64 {
    let of_statuses = condition.statuses(kind_of(key)).flat_map(|status| &status.modifiers);
    let written_in = condition.effect.iter().flat_map(|effect| &effect.0);
    let found = written_in.chain(of_statuses).find_map(|modifier| match &modifier.effect {
        Effect::On(_, Stat::MaxHp, Adjustment::Bonus(term)) => term.number(),
        _ => None,
    });
    found.unwrap_or_default()
}

/// What its conditions add to its maximum HP. Of several of one kind, the largest counts.
pub(super) fn bonus(creature: &Creature) -> i64 {
    let mut by_kind: BTreeMap<&str, i64> = BTreeMap::new();
    for (key, condition) in &creature.conditions.0 {
        let bonus = bonus_of(key, condition);
        if bonus.abs() > by_kind.get(kind_of(key)).map_or(0, |other| other.abs()) {
            by_kind.insert(kind_of(key), bonus);
        }
    }
    by_kind.values().sum()
}

fn is_halved(creature: &Creature) -> bool {
    creature.conditions.0.values().any(|condition| {
        let written_in = condition.effect.iter().flat_map(|effect| &effect.0);
        let mut all = written_in.chain(condition.rules.iter().flat_map(|own| &own.modifiers));
        all.any(|it| it.effect == Effect::On(None, Stat::MaxHp, Adjustment::Halve))
    })
}

/// A condition that takes so much off the maximum, if that is anything.
fn lowering(kind: &str, loss: i64) -> Option<Condition> {
    if loss <= 0 {
        return None;
    }
    let term = Term::of_number(-loss)?;
    let effect = Effect::On(None, Stat::MaxHp, Adjustment::Bonus(term));
    Some(Condition {
        effect: Some(Modifiers(vec![effect.into()]).into()),
        ..Condition::named(kind)
    })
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
        let was_halved = is_halved(creature);
        let result = change(creature);
        if !is_halved(creature) {
            creature.conditions.0.remove(HALVED);
        } else if !was_halved {
            let loss = (creature.vitals.own_max_health() / 2.0).ceil() as i64;
            creature.conditions.0.extend(lowering(HALVED, loss).map(|it| (HALVED.to_owned(), it)));
        }
        let gain = bonus(creature) - before;
        if gain != 0 {
            creature.vitals.change_max_health(gain as f64);
        }
        forms::leave_ended_form(creature);
        result
    }

    /// A maximum that the table sets stands, so nothing may be given back on top of it later.
    pub(super) fn forget_max_hp_changes(&mut self, at: usize) {
        let conditions = &mut self.scene.creatures[at].creature.conditions.0;
        conditions.retain(|key, condition| bonus_of(key, condition) == 0);
    }

    /// Lowers the recipient's maximum HP. A creature whose maximum comes to 0 dies.
    pub(super) fn drain(&mut self, frame: &Frame, amount: &Amount) -> Result<(), Failure> {
        let at = frame.recipient;
        if self.tell_if_immune(frame, at, DRAINED, frame.opponent()) {
            return Ok(());
        }
        let amount = self.roll_total(frame, Purpose::Drain, amount)?;
        let creature = &self.scene.creatures[at].creature;
        let max = creature.vitals.max_health();
        let earlier = creature.conditions.0.get(DRAINED).map_or(0, |it| bonus_of(DRAINED, it));
        let total = amount.min(max - 1.0) as i64 - earlier;
        if let Some(drained) = lowering(DRAINED, total) {
            self.add_unless_immune(frame, at, DRAINED.to_owned(), drained)?;
        }
        if amount >= max {
            self.change_vitals(frame, at, |vitals| vitals.kill())?;
        }
        Ok(())
    }
}
