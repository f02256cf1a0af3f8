//! An attack roll, and what follows a hit or a miss.

use super::damage::{Share, split_damage};
use super::effects::InForce;
use super::frame::{Frame, Only, RollFacts};
use super::{Amendment, Applied, Failure, Happening, Question, Resolver, Roll, RollKind, Use};
use crate::dice::Natural;
use crate::i18n::fold;
use crate::rules::model::{Adjustment, Attack, Effect, Moment, Occasion, Stat, Step, Topics};
use crate::rules::terms::condition_key;

impl Resolver<'_> {
    pub(super) fn attack(&mut self, frame: &Frame, attack: &Attack) -> Result<(), Failure> {
        let target = frame.recipient;
        let Some(attacker) = frame.you else { return Ok(()) };
        let roll = RollFacts { distance: Some(attack.distance), ..frame.for_own_roll().roll };
        let mut frame =
            Frame { target: Some(target), is_shared: false, only: None, roll, ..*frame };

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
        // What the activity's own `this` steps have put on its attack.
        if frame.used.is_some() && !frame.is_reaction {
            effects.append(&mut self.roll_changes);
        }

        let mut roll = self.roll_d20(attacker, RollKind::Attack, answer, &attack.roll, effects)?;
        let ac = attack.ac.or_else(|| self.own_ac(target, answer));
        decide(&mut roll, ac);
        frame.roll.advantages = roll.advantages;
        frame.roll.is_critical = roll.is_critical;
        if roll.success == Some(true) && self.answers.rolls[answer].verdict.is_none() {
            self.fire_nearly_hit(&frame, &mut roll)?;
        }
        self.refund(&roll);
        let success = roll.success;
        let on_damage: Vec<_> = roll.effects.extract_if(.., |it| it.is_on_damage()).collect();
        self.tell(target, Happening::Rolled(roll));

        match success {
            Some(true) => self.hit(&frame, attack, answer, on_damage)?,
            Some(false) => {
                frame.roll.is_critical = false;
                self.glance(&frame, attack)?;
                self.take_steps(&frame, 1, &attack.miss)?;
                self.fire(&frame, attacker, Moment::Missing, Some(target))?;
                self.fire(&frame, target, Moment::Missed, Some(attacker))?;
            }
            None => {
                let target = self.scene.creatures[target].id;
                self.outcome.questions.push(Question::Verdict { target, answer });
            }
        }
        self.fire(&frame, attacker, Moment::Attacking, Some(target))
    }

    /// The AC that the target's sheet had when the attack was first rolled.
    fn own_ac(&mut self, target: usize, answer: usize) -> Option<i64> {
        let kept = &mut self.answers.rolls[answer].number;
        *kept = kept.or(self.scene.creatures[target].profile.ac.map(i64::from));
        *kept
    }

    /// Lets a status of the target's, such as Mirror Image, turn a hit into a miss.
    fn fire_nearly_hit(&mut self, frame: &Frame, roll: &mut Roll) -> Result<(), Failure> {
        let outer = std::mem::take(&mut self.roll_changes);
        self.fire(frame, frame.recipient, Moment::NearlyHit, frame.you)?;
        roll.effects.extend(std::mem::replace(&mut self.roll_changes, outer));
        if roll.has(Adjustment::Fail) {
            roll.success = Some(false);
            roll.is_critical = false;
        }
        Ok(())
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

        let mut extras = self.extras_of_hit(frame, attack, answer);
        extras.extend(amended);
        let riders = self.answers_to_hit(frame, answer);
        for (number, used) in &riders {
            extras.extend(self.react(frame, *number, used, Some(Only::ThisSteps))?);
        }
        self.last_wound = None;
        if let Some(hit) = self.roll_damage(&frame.step(0, 0), damage, extras)? {
            self.hurt(frame, &hit, Share::Full)?;
        }
        self.take_steps_from(frame, 0, damage.len(), rest)?;
        let after = frame.without_critical();
        for (number, used) in &riders {
            self.react(&after, *number, used, Some(Only::OtherSteps))?;
        }
        self.fire(frame, attacker, Moment::Hitting, Some(target))?;
        self.fire(frame, target, Moment::Hit, Some(attacker))
    }

    /// What the statuses of the attacker and of the target add to a hit's damage, except for what that
    /// damage holds already.
    fn extras_of_hit(&mut self, frame: &Frame, attack: &Attack, answer: usize) -> Vec<Applied> {
        let target = frame.recipient;
        let Some(attacker) = frame.you else { return Vec::new() };
        let (damage, _) = split_damage(&attack.hit);
        // Format 2 stored its formulas with all effects in them.
        if damage.is_empty() || self.answers.rolls[answer].as_stored.is_some() {
            return Vec::new();
        }
        let mut extras =
            self.adjustments(frame, attacker, Some(target), &[Stat::Damage], attack.ability);
        extras.extend(self.adjustments(frame, target, Some(attacker), &[Stat::Damaged], None));
        extras.retain(|extra| extra.adjustment != Adjustment::Glance);
        extras.retain(|extra| !self.was_added_by_hand(frame, answer, extra));
        if !self.scene.creatures[attacker].id.is_monster() {
            extras.retain(|extra| !is_written_in(damage, extra));
        }
        extras
    }

    /// Deals half the damage on a miss, if a status such as Potent Cantrip gives the attacker that.
    fn glance(&mut self, frame: &Frame, attack: &Attack) -> Result<(), Failure> {
        let Some(attacker) = frame.you else { return Ok(()) };
        let target = Some(frame.recipient);
        let stat = Stat::Damage;
        let glances = |it: &Effect| matches!(it, Effect::On(_, Stat::Damage, Adjustment::Glance));
        let mut found =
            self.judge().in_force_on(Topics::stat(stat), frame, attacker, target, glances);
        let Some(InForce { cause, .. }) = found.pop() else { return Ok(()) };
        let applied =
            |cause, adjustment| Applied { cause: Some(cause), stat, adjustment, id: frame.id };
        let mut extras = vec![applied(cause, Adjustment::Halve)];
        // A feature's plain bonus is part of the spell's own damage, unlike dice that need a hit.
        let is_plain =
            |it: &Effect| it.change_to(&[stat], None).and_then(Adjustment::number).is_some();
        for bonus in self.judge().in_force(frame, attacker, target, is_plain) {
            if let Effect::On(.., adjustment) = bonus.effect
                && bonus.spends.is_none()
            {
                extras.push(applied(bonus.cause, adjustment));
            }
        }
        let (damage, _) = split_damage(&attack.hit);
        match self.roll_damage(&frame.step(0, 0), damage, extras)? {
            Some(hit) => self.hurt(frame, &hit, Share::Full),
            None => Ok(()),
        }
    }

    /// The activities that answer this hit, such as smites: those added by an amendment, and those
    /// asked for beforehand that can still be paid for. Each has a number that keeps its dice
    /// apart.
    fn answers_to_hit(&self, frame: &Frame, answer: usize) -> Vec<(usize, Use)> {
        let mut all = Vec::new();
        for (number, amendment) in self.answers.rolls[answer].amendments.iter().enumerate() {
            if let Amendment::React(used) = amendment
                && used.activity.answers == Some(Occasion::Hitting)
            {
                all.push((number, Use::clone(used)));
            }
        }
        let Some(attacker) = frame.you.map(|at| &self.scene.creatures[at]) else { return all };
        let target = self.scene.creatures[frame.recipient].id;
        for (number, rider) in frame.used.iter().flat_map(|used| &used.on_hit).enumerate() {
            let costs =
                attacker.profile.afford(&attacker.creature, &[rider], self.scene.turn_began);
            if let Ok(costs) = costs {
                let on = if rider.is_on_self() { attacker.id } else { target };
                let used = Use { costs, ..Use::new(attacker.id, rider.clone(), vec![on]) };
                all.push((usize::MAX - number, used));
            }
        }
        all
    }

    /// Whether a bonus such as Hex's was also typed as a rider, and so would be added twice.
    fn was_added_by_hand(&self, frame: &Frame, answer: usize, extra: &Applied) -> bool {
        let (Some(cause), Some(_)) = (&extra.cause, extra.bonus()) else { return false };
        let amendments = self.answers.rolls[answer].amendments.iter();
        let amended = amendments.filter_map(|it| match it {
            Amendment::Rider(name, _) => Some(name),
            _ => None,
        });
        let mut riders = frame.used.iter().flat_map(|used| &used.riders).chain(amended);
        riders.any(|rider| {
            condition_key(rider) == cause.kind
                || cause.origin.iter().chain([&cause.name]).any(|name| stands_for(rider, name))
        })
    }
}

/// Whether a file or a player has put a feature's dice, with their type, into a weapon's own damage.
fn is_written_in(damage: &[Step], extra: &Applied) -> bool {
    let is_features = extra.cause.as_ref().is_some_and(|cause| cause.origin.is_none());
    if !is_features || extra.adjustment.number().is_some() {
        return false;
    }
    let dice = extra.bonus().map(ToString::to_string).filter(|dice| dice.ends_with(']'));
    match (damage.first(), dice) {
        (Some(Step::Damage(own)), Some(dice)) => own.to_string().contains(&dice),
        _ => false,
    }
}

/// Whether a rider's name is that of a rule, or its first words: `colossus` for Colossus Slayer.
pub(super) fn stands_for(rider: &str, rule: &str) -> bool {
    format!("{} ", fold(rule)).starts_with(&format!("{} ", fold(rider)))
}

/// Decides whether an attack hits. The table's ruling comes first, then a natural 1 or 20, and then
/// the AC.
fn decide(roll: &mut Roll, own_ac: Option<i64>) {
    let on_ac = roll.effects.iter().filter(|it| it.stat == Stat::Ac);
    let ac = changed_ac(own_ac, on_ac.map(|it| &it.adjustment));
    roll.ac = ac;
    if roll.success.is_none() {
        roll.success = if roll.natural == Some(Natural::One) {
            Some(false)
        } else if roll.is_sure_hit() {
            Some(true)
        } else {
            ac.map(|ac| roll.total.max(0) >= ac)
        };
    }
    let is_always_critical = roll.effects.iter().any(|it| it.adjustment == Adjustment::Critical);
    roll.is_critical = roll.success == Some(true) && (roll.is_sure_hit() || is_always_critical);
}

pub(super) fn changed_ac<'a>(
    own: Option<i64>,
    changes: impl Iterator<Item = &'a Adjustment>,
) -> Option<i64> {
    let mut base = own;
    let mut bonus = 0;
    let mut least = i64::MIN;
    for change in changes {
        match change {
            Adjustment::Base(other) => base = base.max(Some(*other)),
            Adjustment::Bonus(term) => bonus += term.number().unwrap_or_default(),
            Adjustment::Exactly(ac) => return Some(*ac),
            Adjustment::AtLeast(other) => least = least.max(*other),
            _ => {}
        }
    }
    base.map(|base| (base + bonus).max(least))
}
