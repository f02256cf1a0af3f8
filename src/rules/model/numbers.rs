//! An activity's main roll as one formula, to which a member can add or which they can replace.

use super::Modifier;
use super::{Activity, Adjustment, Amount, Attack, Distance, Effect, Stat, Step, Term};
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

    /// With `formula` in place of its own. One with a d20 makes an attack of it, if it was none, and
    /// one without is damage, if it had no amount.
    #[must_use]
    pub fn with_formula(mut self, formula: &Formula) -> Self {
        let Some(first) = formula.parts().first().filter(|part| part.has_d20()) else {
            set_amount(&mut self.steps, formula.clone());
            return self;
        };
        let (roll, damage) = formula.split_attack();
        if self.first_attack().is_none() {
            let hit = std::mem::take(&mut self.steps).into_iter().flat_map(|step| match step {
                Step::Save(save) => save.fail,
                Step::Heal(_) | Step::TempHp(_) => Vec::new(),
                other => vec![other],
            });
            self.steps = vec![Step::Attack(Attack {
                roll: roll.clone().into(),
                distance: if self.range.is_some() { Distance::Ranged } else { Distance::Melee },
                ability: None,
                ac: None,
                hit: hit.collect(),
                miss: Vec::new(),
            })];
        }
        if let Some(Step::Attack(attack)) =
            find(&mut self.steps, &|it| matches!(it, Step::Attack(_)))
        {
            attack.roll = roll.into();
            attack.ac = first.dc();
            if let Some(damage) = damage {
                set_amount(&mut attack.hit, damage);
            }
        }
        self
    }

    /// Whether it is a melee attack that can also be made from afar.
    pub fn can_be_ranged(&self) -> bool {
        let has_both = self.has_tag("thrown") || self.reach.is_some() && self.range.is_some();
        has_both && self.first_attack().is_some_and(|it| it.distance == Distance::Melee)
    }

    /// With its attack made from afar.
    #[must_use]
    pub fn at_range(mut self) -> Self {
        if let Some(Step::Attack(attack)) =
            find(&mut self.steps, &|it| matches!(it, Step::Attack(_)))
        {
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
            Effect::On(None, Stat::Damage | Stat::Damaged, Adjustment::Bonus(term)) => {
                Some(term).filter(|term| !term.is_penalty)
            }
            _ => None,
        })
    }
}

fn has_dice(step: &Step) -> bool {
    matches!(
        step,
        Step::Damage(Amount::Dice(_)) | Step::Heal(Amount::Dice(_)) | Step::TempHp(Amount::Dice(_))
    )
}

fn first_dice(steps: &[Step]) -> Option<&Formula> {
    match Step::flatten(steps).into_iter().find(|step| has_dice(step))? {
        Step::Damage(Amount::Dice(dice))
        | Step::Heal(Amount::Dice(dice))
        | Step::TempHp(Amount::Dice(dice)) => Some(&dice.formula),
        _ => None,
    }
}

fn set_amount(steps: &mut Vec<Step>, formula: Formula) {
    if let Some(Step::Damage(amount) | Step::Heal(amount) | Step::TempHp(amount)) =
        find(steps, &has_dice)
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
