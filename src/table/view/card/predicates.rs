//! The tests of a rule, in words.

use super::words::{all, counter, either, fixed, word};
use crate::i18n::{Message, Text, msg};
use crate::rules::format::Word as _;
use crate::rules::model::{Clause, Predicate, Role, State};
use crate::rules::sheet::MAX_SLOT_LEVEL;

/// Whose rule is being worded, which decides what its creatures are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Caster,
    User,
    Bearer,
    /// Of a condition that a spell gives.
    UnderSpell,
}

/// One clause in words. Clauses with the same frame share it: `the target is fey or fiend`.
struct Claim {
    frame: Message,
    value: Text,
}

impl Voice {
    pub fn role(self, role: Role) -> Text {
        match (role, self) {
            (Role::You, Self::Caster) => msg!("card-caster"),
            (Role::You, Self::User) => msg!("card-user"),
            (Role::You, Self::Bearer | Self::UnderSpell) => msg!("card-bearer"),
            (Role::Target, Self::Bearer | Self::UnderSpell) => msg!("card-other"),
            (Role::Target, _) => msg!("card-target"),
            (Role::Source, Self::UnderSpell) => msg!("card-caster"),
            (Role::Source, _) => msg!("card-source"),
        }
        .into()
    }

    /// `if the target is fey or fiend, unless it is a spell`. What all its lists share is said once.
    pub fn test(self, Predicate(lists): &Predicate) -> Text {
        let is_shared = |clause: &&Clause| lists.iter().all(|list| list.contains(clause));
        let shared: Vec<_> = lists.iter().take(1).flatten().filter(is_shared).collect();
        let own = lists.iter().map(|list| list.iter().filter(|it| !is_shared(it)).collect());
        let own: Vec<Vec<_>> = own.collect();
        if own.iter().any(Vec::is_empty) {
            return self.conjunction(&shared, &[]);
        }
        let is_simple = |list: &Vec<&Clause>| matches!(list[..], [only] if !is_negated(only));
        let (simple, others): (Vec<_>, Vec<_>) = own.into_iter().partition(is_simple);
        if others.is_empty() {
            return self.conjunction(&shared, &simple.concat());
        }
        let simple = (!simple.is_empty()).then(|| self.conjunction(&[], &simple.concat()));
        let ways = simple.into_iter().chain(others.iter().map(|list| self.conjunction(list, &[])));
        let ways =
            ways.reduce(|first, last| msg!("card-or-else", first = first, last = last).into());
        Text::join([self.conjunction(&shared, &[]), ways.into()], ", ")
    }

    /// `Works only if …`, or `Works unless …`.
    pub fn need(self, test: &Predicate) -> Text {
        let is_exception = test.0.iter().flatten().all(is_negated);
        let frame = if is_exception { msg!("card-works") } else { msg!("card-only") };
        frame.with("test", self.test(test)).into()
    }

    /// All of `clauses` hold, and one of `options` if there are any.
    fn conjunction(self, clauses: &[&Clause], options: &[&Clause]) -> Text {
        let mut wanted = Vec::new();
        let mut barred = Vec::new();
        for clause in clauses {
            match clause {
                Clause::Not(negated) if is_negated(clause) => barred.push(&**negated),
                other => wanted.push(*other),
            }
        }
        if let ([Clause::RolledAtMost(most)], [Clause::RolledAtMost(below)]) =
            (&wanted[..], &barred[..])
        {
            let faces = if below + 1 == *most {
                most.to_string()
            } else {
                format!("{}–{most}", below + 1)
            };
            return msg!("card-if", test = msg!("card-rolled", faces = faces)).into();
        }
        if let ([], [Clause::RolledAtMost(below)], []) = (&wanted[..], &barred[..], options) {
            return msg!("card-if", test = msg!("card-rolled-at-least", value = below + 1)).into();
        }
        let wanted = wanted.into_iter().map(|clause| self.any(&[clause]));
        let wanted = all(wanted.chain((!options.is_empty()).then(|| self.any(options))));
        let wanted = (!wanted.is_empty()).then(|| msg!("card-if", test = wanted));
        let frame = if wanted.is_some() { msg!("card-but-not") } else { msg!("card-unless") };
        let barred = (!barred.is_empty()).then(|| frame.with("test", self.any(&barred)));
        Text::join([wanted, barred], ", ")
    }

    /// `the target is fey or fiend`
    fn any(self, clauses: &[&Clause]) -> Text {
        let claims: Vec<_> = clauses.iter().map(|clause| self.claim(clause)).collect();
        let alike = claims.chunk_by(|one, next| one.frame == next.frame);
        either(alike.map(|alike| {
            let values = either(alike.iter().map(|claim| claim.value.clone()));
            alike[0].frame.clone().with("value", values).into()
        }))
    }

    fn claim(self, clause: &Clause) -> Claim {
        let (frame, value) = match clause {
            Clause::Not(negated) => match &**negated {
                Clause::NoneLeft(key) => (msg!("card-some-left"), counter(key)),
                Clause::AllLeft(key) => (msg!("card-some-spent"), counter(key)),
                Clause::Again => (msg!("card-so"), msg!("card-first-use").into()),
                other => (msg!("card-not"), self.any(&[other])),
            },
            Clause::Is(role, state) => {
                let Claim { frame, value } = self.state(state);
                (frame.with("who", self.role(*role)), value)
            }
            Clause::Has(role, condition, None) => {
                (msg!("card-has", who = self.role(*role)), word(condition))
            }
            Clause::Has(role, condition, Some(from)) => {
                let frame = msg!("card-has-from", who = self.role(*role), from = self.role(*from));
                (frame, word(condition))
            }
            Clause::Roll(quality) => (msg!("card-so"), fixed("card-roll", quality.word())),
            Clause::Fact(fact) => (msg!("card-so"), fixed("card-fact", fact.word())),
            Clause::Again => (msg!("card-so"), msg!("card-again").into()),
            Clause::Dealt(kind) => (msg!("card-dealt"), word(&kind.0)),
            Clause::Against(condition) => (msg!("card-against"), word(condition)),
            Clause::Level(level) => (msg!("card-at-level"), (*level).into()),
            Clause::With(tag) => (msg!("card-with"), word(tag)),
            Clause::Choosing(choice) => (msg!("card-choosing"), word(choice)),
            Clause::NoneLeft(key) => (msg!("card-none-left"), counter(key)),
            Clause::AllLeft(key) => (msg!("card-all-left"), counter(key)),
            Clause::Held(_) => (msg!("card-so"), msg!("card-held").into()),
            Clause::Keeping(spell) => (msg!("card-keeping"), word(spell)),
            Clause::FailedBy(least) => (msg!("card-failed-by"), (*least).into()),
            Clause::Slot(MAX_SLOT_LEVEL) => (msg!("card-so"), msg!("card-with-slot").into()),
            Clause::Slot(most) => (msg!("card-slot-up-to"), (*most).into()),
            Clause::SpellOf(class) => (msg!("card-spell-of"), fixed("class", class)),
            Clause::SpellAtMost(level) => (msg!("card-spell-at-most"), (*level).into()),
            Clause::Holding(count, kind) => {
                let frame = msg!("card-holding", who = self.role(Role::You), count = *count);
                (frame, word(kind))
            }
            Clause::Tally(least) => (msg!("card-tally"), (*least).into()),
            Clause::RolledAtMost(1) => (msg!("card-so"), msg!("card-rolled", faces = "1").into()),
            Clause::RolledAtMost(most) => (msg!("card-rolled-at-most"), (*most).into()),
        };
        Claim { frame, value }
    }

    fn state(self, state: &State) -> Claim {
        let (frame, value) = match state {
            State::Same(role) => (msg!("card-is-same"), self.role(*role)),
            State::Ally | State::EarlyAlly => {
                (msg!("card-is-same"), fixed("card-state", state.word()))
            }
            State::OnSourcesSide => {
                let side = msg!("card-state-on-sources-side", source = self.role(Role::Source));
                (msg!("card-is"), side.into())
            }
            State::HpAtMost(hp) => (msg!("card-is-hp"), (*hp).into()),
            State::RatingAtMost(rating) => (msg!("card-is-rating"), rating.clone().into()),
            State::ScoreAtMost(ability, score) => {
                (msg!("card-is-score", ability = ability.name()), (*score).into())
            }
            State::SizeAtMost(size) => (msg!("card-is-size"), word(size.word())),
            State::OfType(kind) => (msg!("card-is-type"), word(kind)),
            State::ImmuneTo(condition) => (msg!("card-is-immune"), word(condition)),
            other => (msg!("card-is"), fixed("card-state", other.word())),
        };
        Claim { frame, value }
    }
}

/// Some tests have words of their own for their opposites, which spares a double negative.
fn is_negated(clause: &Clause) -> bool {
    let Clause::Not(negated) = clause else { return false };
    !matches!(**negated, Clause::NoneLeft(_) | Clause::AllLeft(_) | Clause::Again)
}
