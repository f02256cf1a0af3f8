//! Building a formula from parts and taking one apart.

use super::ast::{Comment, Condition, Count, Dice, Expr, Operator, Part, Sides};
use super::formula::Audience;
use super::{Formula, RollType};

impl Formula {
    /// `1d20+5`, or `1d20+5 vs 15`.
    pub(crate) fn d20(bonus: i64, dc: Option<i64>) -> Self {
        let mut expr = Expr::Dice(Dice::plain(Count::Fixed(1), Sides::D20));
        if bonus != 0 {
            let sign = if bonus < 0 { Operator::Subtract } else { Operator::Add };
            expr.extend(sign, Expr::Number(bonus.saturating_abs()));
        }
        Self::of_expr(expr, dc)
    }

    /// `1d6`
    pub(crate) fn die(sides: u32) -> Self {
        Self::of_expr(Expr::Dice(Dice::plain(Count::Fixed(1), Sides::Numbered(sides))), None)
    }

    fn of_expr(expr: Expr, dc: Option<i64>) -> Self {
        let part = Part {
            expr,
            preset: None,
            mode: RollType::Normal,
            crit: false,
            target: dc.map(Condition::AtLeast),
            against_ac: false,
            repeat: 1,
            comment: Comment::default(),
        };
        Self::of(vec![part], Audience::Everyone)
    }

    /// An attack's roll to hit, without its AC, and its damage if it has any.
    pub(crate) fn split_attack(&self) -> (Self, Option<Self>) {
        let (first, rest) = self.parts.split_at(self.parts.len().min(1));
        let bare = |part: &Part| Part { target: None, against_ac: false, ..part.clone() };
        let roll = Self::of(first.iter().map(bare).collect(), Audience::Everyone);
        let damage = Self::of(rest.to_vec(), Audience::Everyone);
        (roll.without_comments(), (!rest.is_empty()).then_some(damage))
    }

    /// How many dice terms its first part has. What is added to a formula comes after those.
    pub(crate) fn first_terms(&self) -> usize {
        self.parts.first().map_or(0, Part::terms)
    }

    pub(crate) fn all_terms(&self) -> usize {
        self.parts.iter().map(Part::terms).sum()
    }

    /// Its value, which may be negative, if it is one part with no dice.
    pub(crate) fn constant(&self) -> Option<i64> {
        match &self.parts[..] {
            [part] if !part.is_preset() => part.expr.constant(),
            _ => None,
        }
    }

    /// The mode of its d20, or else of its first part.
    pub(crate) fn mode(&self) -> RollType {
        self.parts.get(self.main_roll()).map(Part::mode).unwrap_or_default()
    }

    /// The place of the first part with a d20, or else of the first part.
    pub(super) fn main_roll(&self) -> usize {
        self.parts.iter().position(Part::has_d20).unwrap_or(0)
    }

    /// The sides of its first die.
    pub(crate) fn first_sides(&self) -> Option<u32> {
        let mut first = None;
        self.parts.first()?.expr.for_each_term(&mut |dice| {
            if let Sides::Numbered(sides) = dice.sides {
                first.get_or_insert(sides);
            }
        });
        first
    }
}

impl Part {
    fn terms(&self) -> usize {
        let mut terms = 0;
        self.expr.for_each_term(&mut |_| terms += 1);
        terms
    }

    pub(crate) fn labels(&self) -> Vec<&str> {
        self.expr.labels()
    }
}

impl Expr {
    pub(super) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::Number(0))
    }

    /// Applies one more step to the whole, in the tree that its printed form would parse to.
    pub(super) fn extend(&mut self, operator: Operator, step: Self) {
        let (operator, step) = match (operator, step) {
            (Operator::Add, Self::Negate(step)) => (Operator::Subtract, *step),
            (Operator::Subtract, Self::Negate(step)) => (Operator::Add, *step),
            other => other,
        };
        let same_level = self.is_sum() == operator.is_additive();
        *self = match self.take() {
            Self::Chain(mut steps) if same_level => {
                steps.push((operator, step));
                Self::Chain(steps)
            }
            sum if sum.is_sum() => {
                Self::Chain(vec![(Operator::Add, Self::Nested(Box::new(sum))), (operator, step)])
            }
            first => Self::Chain(vec![(Operator::Add, first), (operator, step)]),
        };
    }
}
