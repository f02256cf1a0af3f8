//! A sheet's `limited_defenses` as traits.

use crate::rules::action::{Harm, Limited};
use crate::rules::model::{
    Clause, Counts, Effect, Fact, Modifier, Predicate, Quality, Status, tags,
};

impl Limited {
    pub(super) fn status(&self) -> Status {
        let not = |clause| Clause::Not(Box::new(clause));
        let nonmagical = Clause::Fact(Fact::NonmagicalAttack);
        let test = match self.from {
            Harm::Nonmagical => vec![nonmagical],
            Harm::Unsilvered => vec![nonmagical, not(Clause::Fact(Fact::Silvered))],
            Harm::NotAdamantine => vec![nonmagical, not(Clause::With(tags::ADAMANTINE.to_owned()))],
            Harm::Spells => vec![Clause::Roll(Quality::Spell)],
        };
        let mut kinds: Vec<_> = self.against.iter().cloned().map(Some).collect();
        if kinds.is_empty() {
            kinds.push(None);
        }
        let modifier = |kind| Modifier {
            effect: Effect::Defense(self.defense, kind),
            when: Some(Predicate(vec![test.clone()])),
            counts: Counts::Always,
        };
        Status {
            modifiers: kinds.into_iter().map(modifier).collect(),
            ..Status::named(self.name())
        }
    }

    /// That of its trait, which the GM reads beside the damage that it has changed.
    pub fn name(&self) -> &'static str {
        if self.from == Harm::Spells { "Against Spells" } else { "Against Nonmagical Attacks" }
    }
}
