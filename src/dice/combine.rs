//! Building a formula from parts and taking one apart, with the faces that it has kept.

use super::ast::{Comment, Condition, Count, Dice, Expr, Operator, Part, Sides};
use super::formula::Audience;
use super::{Faces, Formula, RollType};

impl Formula {
    /// `1d20+5`, or `1d20+5 vs 15`.
    pub(crate) fn d20(bonus: i64, dc: Option<i64>) -> Self {
        let mut expr = Expr::Dice(Dice {
            count: Count::Fixed(1),
            sides: Sides::D20,
            modifiers: Vec::new(),
            tally: None,
            alone_twice: false,
            is_penalty: false,
        });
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
        let roll = self.parts.iter().find(|part| part.has_d20()).or(self.parts.first());
        roll.map(Part::mode).unwrap_or_default()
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

impl Faces {
    /// Those of [`Formula::split_attack`]'s two halves.
    pub(crate) fn split_attack(mut self) -> (Self, Self) {
        let of_attack = self.0.partition_point(|([part, ..], _)| *part == 0);
        let rest = self.0.split_off(of_attack).into_iter();
        let damage = rest
            .map(|([part, repeat, term, throw], faces)| ([part - 1, repeat, term, throw], faces));
        (self, Self(damage.collect()))
    }

    /// Gives each term of the first part a new place.
    pub(crate) fn move_terms(&mut self, place: impl Fn(usize) -> usize) {
        for (slot, _) in self.0.iter_mut().filter(|(slot, _)| slot[0] == 0) {
            slot[2] = place(slot[2]);
        }
        self.0.sort_by_key(|(slot, _)| *slot);
        self.0.dedup_by_key(|(slot, _)| *slot);
    }
}
