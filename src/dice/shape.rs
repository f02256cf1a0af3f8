//! What can be told about a syntax tree without rolling it.

use std::ops::RangeInclusive;

use super::RollType;
use super::ast::{Condition, Count, Dice, Explosion, Expr, Modifier, Operator, Part, Sides};

impl Part {
    /// Whether it is arithmetic and nothing more.
    pub(super) fn is_bare(&self) -> bool {
        self.mode == RollType::Normal
            && !self.crit
            && !self.has_target()
            && self.comment().is_none()
    }

    /// How many dice all its results take at the least.
    pub(super) fn fewest_dice(&self) -> u64 {
        let mut all = 0;
        let mut lone = None;
        self.expr.for_each_term(&mut |dice| {
            let drawn = dice.fewest() * dice.throws(self.crit) as u64;
            all += drawn;
            if dice.has_second_roll {
                lone = Some(drawn);
            }
        });
        let again = if self.mode == RollType::Normal { 0 } else { lone.unwrap_or(all) };
        (all + again) * self.repeat as u64
    }
}

impl Expr {
    pub fn has_d20(&self) -> bool {
        self.any_dice(&|dice| dice.sides == Sides::D20)
    }

    pub fn is_sum(&self) -> bool {
        matches!(self, Self::Chain(steps) if steps.iter().all(|(step, _)| step.is_additive()))
    }

    pub fn unlabelled(&self) -> &Self {
        if let Self::Labelled(inner, _) = self { inner } else { self }
    }

    /// Whether this is a bare pool, and `test` would make sense of each of its dice.
    pub fn could_count(&self, test: Condition) -> bool {
        let (Condition::Exactly(number) | Condition::AtLeast(number) | Condition::AtMost(number)) =
            test;
        let Self::Dice(dice) = self.unlabelled() else { return false };
        dice.is_pool() && dice.reach().contains(&number)
    }

    /// Visits the dice terms from left to right, but not those inside computed counts.
    pub fn for_each_term(&self, visit: &mut impl FnMut(&Dice)) {
        match self {
            Self::Number(_) => {}
            Self::Dice(dice) => visit(dice),
            Self::Negate(inner) | Self::Nested(inner) | Self::Labelled(inner, _) => {
                inner.for_each_term(visit);
            }
            Self::Chain(steps) => steps.iter().for_each(|(_, step)| step.for_each_term(visit)),
            Self::Call(_, members) | Self::Group(members, _) => {
                members.iter().for_each(|member| member.for_each_term(visit));
            }
        }
    }

    /// As [`Expr::for_each_term`], to change them.
    pub fn for_each_term_mut(&mut self, visit: &mut impl FnMut(&mut Dice)) {
        match self {
            Self::Number(_) => {}
            Self::Dice(dice) => visit(dice),
            Self::Negate(inner) | Self::Nested(inner) | Self::Labelled(inner, _) => {
                inner.for_each_term_mut(visit);
            }
            Self::Chain(steps) => steps.iter_mut().for_each(|(_, it)| it.for_each_term_mut(visit)),
            Self::Call(_, members) | Self::Group(members, _) => {
                members.iter_mut().for_each(|member| member.for_each_term_mut(visit));
            }
        }
    }

    /// Sets [`Dice::is_penalty`] on every term. `subtracted` says whether the whole is.
    pub fn mark_penalties(&mut self, subtracted: bool) {
        let is_sum = self.is_sum();
        match self {
            Self::Number(_) => {}
            Self::Dice(dice) => dice.is_penalty = subtracted,
            Self::Negate(inner) => inner.mark_penalties(!subtracted),
            Self::Nested(inner) | Self::Labelled(inner, _) => inner.mark_penalties(subtracted),
            Self::Chain(terms) if is_sum => {
                for (operator, term) in terms {
                    term.mark_penalties(subtracted != (*operator == Operator::Subtract));
                }
            }
            Self::Chain(factors) => {
                // The sign of one factor applies to the others: `-2*1d4`.
                let negated = factors.iter().filter(|(_, factor)| factor.is_negated()).count();
                for (_, factor) in factors {
                    let others = negated - usize::from(factor.is_negated());
                    factor.mark_penalties(subtracted != (others % 2 == 1));
                }
            }
            Self::Call(_, members) | Self::Group(members, _) => {
                members.iter_mut().for_each(|member| member.mark_penalties(subtracted));
            }
        }
    }

    fn is_negated(&self) -> bool {
        match self {
            Self::Negate(inner) => !inner.is_negated(),
            Self::Nested(inner) | Self::Labelled(inner, _) => inner.is_negated(),
            _ => false,
        }
    }

    /// The term that is a single d20, if exactly one is. It clears [`Dice::has_second_roll`] everywhere.
    pub fn lone_d20(&mut self) -> Option<&mut Dice> {
        let mut singles = Vec::new();
        self.collect_single_d20s(&mut singles);
        singles.iter_mut().for_each(|single| single.has_second_roll = false);
        if singles.len() == 1 { singles.pop() } else { None }
    }

    fn collect_single_d20s<'e>(&'e mut self, singles: &mut Vec<&'e mut Dice>) {
        match self {
            Self::Dice(dice) if dice.is_single_d20() => {
                singles.push(dice);
            }
            Self::Number(_) | Self::Dice(_) => {}
            Self::Negate(inner) | Self::Nested(inner) | Self::Labelled(inner, _) => {
                inner.collect_single_d20s(singles);
            }
            Self::Chain(steps) => {
                steps.iter_mut().for_each(|(_, step)| step.collect_single_d20s(singles));
            }
            Self::Call(_, members) | Self::Group(members, _) => {
                members.iter_mut().for_each(|member| member.collect_single_d20s(singles));
            }
        }
    }
}

impl Dice {
    pub fn is_single_d20(&self) -> bool {
        self.count == Count::Fixed(1) && self.sides == Sides::D20
    }

    fn fewest(&self) -> u64 {
        match &self.count {
            Count::Fixed(count) => u64::from(*count),
            Count::Computed(count) => {
                let mut fewest = 1;
                count.for_each_term(&mut |dice| fewest += dice.fewest());
                fewest
            }
        }
    }

    /// How many dice can be left after the modifiers, if there is a bound.
    pub fn most_kept(&self) -> Option<usize> {
        const UNBOUNDED: usize = usize::MAX;
        let drawn = if let Count::Fixed(count) = self.count { count as usize } else { UNBOUNDED };
        let most = self.modifiers.iter().fold(drawn, |most, modifier| match modifier {
            Modifier::Select(selection) => selection.kept(most).map_or(0, |ranks| ranks.len()),
            Modifier::Explode(Explosion::Separate, _) => UNBOUNDED,
            _ => most,
        });
        (most < UNBOUNDED / 2).then_some(most)
    }

    /// Whether it sums two dice or more, so that a comparison might be meant to count them.
    pub fn is_pool(&self) -> bool {
        self.tally.is_none() && self.count != Count::Fixed(1) && self.most_kept() != Some(1)
    }

    /// A range that holds every value that one of its dice can have.
    pub fn reach(&self) -> RangeInclusive<i64> {
        let mut low = self.sides.lowest();
        let mut high = self.sides.highest();
        for modifier in &self.modifiers {
            match *modifier {
                Modifier::RaiseTo(bound) => high = high.max(bound),
                Modifier::LowerTo(bound) => low = low.min(bound),
                Modifier::Explode(Explosion::Compound | Explosion::Penetrate, _) => {
                    high = i64::MAX;
                    if self.sides == Sides::Fate {
                        low = i64::MIN;
                    }
                }
                _ => {}
            }
        }
        low..=high
    }

    pub fn could_meet(&self, condition: Condition) -> bool {
        let reach = self.reach();
        let matching = condition.range();
        matching.start() <= reach.end() && reach.start() <= matching.end()
    }
}
