//! An activity's main roll as one formula, to which a member can add or which they can replace.

use super::{Activity, Adjustment, Attack, Distance, Effect, Modifier, Stat, Step, Term};
use crate::dice::Formula;

impl Activity {
    /// Its first roll to hit with that hit's damage, or else its first damage or healing.
    pub fn formula(&self) -> Option<String> {
        match self.first_attack() {
            Some(attack) => {
                let damage = first_dice(&attack.hit).map(|damage| format!("; {damage}"));
                Some(format!("{}{}", *attack.roll, damage.unwrap_or_default()))
            }
            None => first_dice(&self.steps).map(ToString::to_string),
        }
    }

    /// Puts `formula` in place of its own. A formula with a d20 makes an attack of it, if it was none.
    /// A formula without one becomes its damage, if it had no amount.
    #[must_use]
    pub fn with_formula(mut self, formula: &Formula) -> Self {
        let Some(first) = formula.parts().first().filter(|part| part.has_d20()) else {
            set_amount(&mut self.steps, formula.clone());
            return self;
        };
        let (roll, damage) = formula.split_attack();
        if self.first_attack().is_none() {
            self.turn_into_attack(roll.clone());
        }
        if let Some(attack) = self.first_attack_mut() {
            attack.roll = roll.into();
            attack.ac = first.dc();
            if let Some(damage) = damage {
                set_amount(&mut attack.hit, damage);
            }
        }
        self
    }

    /// What a failed save did now follows a hit, and any healing is dropped.
    fn turn_into_attack(&mut self, roll: Formula) {
        let distance = if self.range.is_some() { Distance::Ranged } else { Distance::Melee };
        let mut attack = Attack::new(roll, distance);
        for step in std::mem::take(&mut self.steps) {
            match step {
                Step::Save(save) => attack.hit.extend(save.fail),
                Step::Heal(_) | Step::TempHp(_) => {}
                other => attack.hit.push(other),
            }
        }
        self.steps.push(Step::Attack(attack));
    }

    fn first_attack_mut(&mut self) -> Option<&mut Attack> {
        match find(&mut self.steps, &|it| matches!(it, Step::Attack(_))) {
            Some(Step::Attack(attack)) => Some(attack),
            _ => None,
        }
    }

    /// Whether it is a melee attack that can also be made from afar.
    pub fn can_be_ranged(&self) -> bool {
        let has_both = self.has_tag("thrown") || self.reach.is_some() && self.range.is_some();
        has_both && self.first_attack().is_some_and(|it| it.distance == Distance::Melee)
    }

    /// With its attack made from afar.
    #[must_use]
    pub fn at_range(mut self) -> Self {
        if let Some(attack) = self.first_attack_mut() {
            attack.distance = Distance::Ranged;
        }
        self
    }

    /// The damage that it adds to the hit that it answers.
    pub fn added_damage(&self) -> Option<&Term> {
        self.all_steps().into_iter().find_map(|step| match step {
            Step::This(Modifier {
                effect: Effect::On(_, Stat::Damage, Adjustment::Bonus(term)),
                ..
            }) => Some(term),
            _ => None,
        })
    }

    /// The damage that what it gives adds to its user's hits, as Hex does.
    pub fn lasting_damage(&self) -> Option<&Term> {
        let gifts = self.all_steps().into_iter().filter_map(|step| match step {
            Step::Give(gift) => Some(&gift.status.modifiers),
            _ => None,
        });
        gifts.flatten().find_map(|modifier| match &modifier.effect {
            Effect::On(None, Stat::Damage | Stat::Damaged, Adjustment::Bonus(term))
                if !term.is_penalty =>
            {
                Some(term)
            }
            _ => None,
        })
    }
}

fn dice_of(step: &Step) -> Option<&Formula> {
    match step {
        Step::Damage(amount) | Step::Heal(amount) | Step::TempHp(amount) => {
            Some(&amount.dice()?.formula)
        }
        _ => None,
    }
}

fn first_dice(steps: &[Step]) -> Option<&Formula> {
    Step::flatten(steps).into_iter().find_map(dice_of)
}

fn set_amount(steps: &mut Vec<Step>, formula: Formula) {
    if let Some(Step::Damage(amount) | Step::Heal(amount) | Step::TempHp(amount)) =
        find(steps, &|step| dice_of(step).is_some())
    {
        *amount = formula.into();
        return;
    }
    let damage = Step::Damage(formula.into());
    match steps.first_mut() {
        Some(Step::Save(save)) => save.fail.insert(0, damage),
        Some(Step::Attack(attack)) => attack.hit.insert(0, damage),
        _ => steps.insert(0, damage),
    }
}

/// The first step that `is_it` accepts, in the order of [`Step::flatten`].
fn find<'s>(steps: &'s mut [Step], is_it: &dyn Fn(&Step) -> bool) -> Option<&'s mut Step> {
    steps.iter_mut().find_map(|step| {
        if is_it(step) {
            return Some(step);
        }
        let (first, second): (&mut [Step], &mut [Step]) = match step {
            Step::Attack(attack) => (&mut attack.hit, &mut attack.miss),
            Step::Save(save) => (&mut save.fail, &mut save.pass),
            Step::If { then, otherwise, .. } => (then, otherwise),
            Step::To(_, steps) => (steps, &mut []),
            _ => return None,
        };
        find(first, is_it).or_else(|| find(second, is_it))
    })
}
