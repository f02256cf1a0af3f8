//! An attack roll, and what follows a hit or a miss.

use super::damage::split_damage;
use super::frame::{Frame, RollFacts};
use super::{Amendment, Applied, Failure, Happening, Question, Resolver, Roll, RollKind};
use crate::dice::Natural;
use crate::rules::model::{Adjustment, Attack, Moment, Occasion, Stat};

impl Resolver<'_> {
    pub(super) fn attack(&mut self, frame: &Frame, attack: &Attack) -> Result<(), Failure> {
        let target = frame.recipient;
        let Some(attacker) = frame.you else { return Ok(()) };
        let roll = RollFacts { distance: Some(attack.distance), ..frame.roll };
        let mut frame = Frame { target: Some(target), is_shared: false, roll, ..*frame };

        let answer = self.answers.place_of(frame.roll_id());
        let amended = self.amendments(&frame, answer, Stat::Attack)?;
        let mut effects =
            self.adjustments(&frame, attacker, Some(target), &[Stat::Attack], attack.ability);
        let against: &[Stat] = match attack.ac {
            Some(_) => &[Stat::Attacked],
            None => &[Stat::Attacked, Stat::Ac],
        };
        effects.extend(self.adjustments(&frame, target, Some(attacker), against, None));
        effects.extend(amended);

        let mut roll = self.roll_d20(attacker, RollKind::Attack, answer, &attack.roll, effects)?;
        let ac = attack.ac.or_else(|| self.own_ac(target, answer));
        decide(&mut roll, ac);
        frame.roll.advantages = roll.advantages;
        frame.roll.is_critical = roll.is_critical;
        let success = roll.success;
        let on_damage: Vec<_> = roll.effects.extract_if(.., |it| it.is_on_damage()).collect();
        self.tell(target, Happening::Rolled(roll));

        match success {
            Some(true) => self.hit(&frame, attack, answer, on_damage)?,
            Some(false) => self.take_steps(&frame, 1, &attack.miss)?,
            None => {
                let target = self.scene.creatures[target].id;
                self.outcome.questions.push(Question::Verdict { target, answer });
            }
        }
        self.fire(&frame, attacker, Moment::Attacking, Some(target))
    }

    /// The sheet's, as it was when the attack was first rolled.
    fn own_ac(&mut self, target: usize, answer: usize) -> Option<i64> {
        let kept = &mut self.answers.rolls[answer].number;
        *kept = kept.or(self.scene.creatures[target].profile.ac.map(i64::from));
        *kept
    }

    fn hit(
        &mut self,
        frame: &Frame,
        attack: &Attack,
        answer: usize,
        amended: Vec<Applied>,
    ) -> Result<(), Failure> {
        let target = frame.recipient;
        let Some(attacker) = frame.you else { return Ok(()) };
        let (damage, rest) = split_damage(&attack.hit);

        let mut extras = Vec::new();
        if !damage.is_empty() && self.answers.rolls[answer].as_stored.is_none() {
            extras =
                self.adjustments(frame, attacker, Some(target), &[Stat::Damage], attack.ability);
            extras.extend(self.adjustments(frame, target, Some(attacker), &[Stat::Damaged], None));
            extras.retain(|extra| !self.was_added_by_hand(frame, answer, extra));
        }
        extras.extend(amended);
        for (at, amendment) in self.answers.rolls[answer].amendments.clone().iter().enumerate() {
            if let Amendment::React(used) = amendment
                && used.activity.answers == Some(Occasion::Hitting)
            {
                extras.extend(self.react(frame, at, used)?);
            }
        }

        self.last_wound = None;
        if let Some(hit) = self.roll_damage(&frame.step(0, 0), damage, extras)? {
            self.hurt(frame, target, &hit, false)?;
        }
        self.take_steps_from(frame, 0, damage.len(), rest)?;
        self.fire(frame, attacker, Moment::Hitting, Some(target))?;
        self.fire(frame, target, Moment::Hit, Some(attacker))
    }

    /// A spell such as Hex adds its damage by itself, and can also be typed as a rider.
    fn was_added_by_hand(&self, frame: &Frame, answer: usize, extra: &Applied) -> bool {
        let Some(origin) = extra.cause.as_ref().and_then(|it| it.origin.as_ref()) else {
            return false;
        };
        let is_it = |it: &Amendment| matches!(it, Amendment::Rider(name, _) if name == origin);
        frame.used.is_some_and(|used| used.riders.contains(origin))
            || self.answers.rolls[answer].amendments.iter().any(is_it)
    }
}

/// The table's word comes first, then the natural die, and then the AC.
fn decide(roll: &mut Roll, own_ac: Option<i64>) {
    let on_ac = || roll.effects.iter().filter(|it| it.stat == Stat::Ac);
    let bonus: i64 = on_ac().filter_map(|it| it.bonus()?.number()).sum();
    let least = on_ac().filter_map(|it| match it.adjustment {
        Adjustment::AtLeast(least) => Some(least),
        _ => None,
    });
    let least = least.max().unwrap_or(i64::MIN);
    let ac = own_ac.map(|ac| (ac + bonus).max(least));
    let by_die = match roll.natural {
        Some(Natural::One) => Some(false),
        _ => roll.is_sure_hit().then_some(true),
    };
    roll.success = roll.success.or(by_die).or(ac.map(|ac| roll.total.max(0) >= ac));
    let is_always_critical = roll.effects.iter().any(|it| it.adjustment == Adjustment::Critical);
    roll.is_critical = roll.success == Some(true) && (roll.is_sure_hit() || is_always_critical);
}
