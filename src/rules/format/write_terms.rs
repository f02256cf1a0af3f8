//! Prints the parts of a line: durations, amounts, modifiers and tests.

use std::fmt::{self, Display, Formatter};

use super::Word;
use super::read_terms::UNITS;
use crate::dice::Formula;
use crate::rules::action::Repeat;
use crate::rules::model::{
    Adjustment, Amount, Cast, Clause, Counts, Effect, Ends, Escape, Form, Modifier, Modifiers,
    Note, Predicate, Role, Stat, State, Term, Twist,
};
use crate::rules::sheet::Test;

pub fn test_key(test: Test) -> &'static str {
    if let Test::Skill(skill) = test { skill.key() } else { test.ability().key() }
}

/// Prints a formula without the line breaks that a saved roll's comment may have.
pub fn one_line(formula: &Formula) -> String {
    formula.to_string().replace(['\n', '\r'], " ")
}

pub fn duration(rounds: u32) -> String {
    let unit = UNITS.iter().find(|(_, length)| rounds.is_multiple_of(*length));
    let (name, length) = unit.unwrap_or(&("round", 1));
    let count = rounds / length;
    format!("{count} {name}{}", if count == 1 { "" } else { "s" })
}

pub fn if_suffix(when: Option<&Predicate>) -> String {
    when.map(|test| format!(" if {test}")).unwrap_or_default()
}

impl Display for Ends {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::After(rounds) => write!(out, "for {}", duration(*rounds)),
            other => out.write_str(other.word()),
        }
    }
}

impl Display for Amount {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dice(damage) => out.write_str(&one_line(&damage.formula)),
            Self::Exact(hit) => {
                write!(out, "exactly {}", serde_json::to_string(hit).map_err(|_| fmt::Error)?)
            }
            Self::Taken => out.write_str("taken"),
            Self::TakenOf(kind) => write!(out, "taken {}", kind.0),
            Self::Regained => out.write_str("regained"),
            Self::All => out.write_str("all"),
            Self::UpToHalf(hp) => write!(out, "{hp} up to half"),
            Self::HalfTaken => out.write_str("half taken"),
        }
    }
}

impl Display for Term {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let sign = if self.is_penalty { '-' } else { '+' };
        // A comma with a space after it separates two modifiers.
        let formula = one_line(&self.formula);
        let pieces: Vec<_> = formula.split(',').map(str::trim_start).collect();
        write!(out, "{sign}{}", pieces.join(","))
    }
}

impl Display for Modifiers {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let each: Vec<_> = self.0.iter().map(ToString::to_string).collect();
        out.write_str(&each.join(", "))
    }
}

impl Display for Modifier {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let counts = match self.counts {
            Counts::Always => "",
            Counts::Next => "next ",
            Counts::OnceATurn => "once ",
        };
        write!(out, "{counts}{}{}", self.effect, if_suffix(self.when.as_ref()))
    }
}

impl Display for Effect {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::On(ability, stat, adjustment) => {
                if let Some(ability) = ability {
                    write!(out, "{} ", ability.key())?;
                }
                let stat = if let Stat::Skill(skill) = stat { skill.key() } else { stat.word() };
                match adjustment {
                    Adjustment::Bonus(term) => write!(out, "{stat} {term}"),
                    Adjustment::AtLeast(least) => write!(out, "{stat} at least {least}"),
                    Adjustment::OfType(kind) => write!(out, "{stat} as {}", kind.0),
                    Adjustment::Base(base) => write!(out, "{stat} base {base}"),
                    Adjustment::Exactly(ac) => write!(out, "{stat} exactly {ac}"),
                    Adjustment::CriticalFrom(face) => write!(out, "{stat} crit {face}"),
                    Adjustment::RerollUpTo(face) => write!(out, "{stat} reroll {face}"),
                    Adjustment::FurtherDice(count) => write!(out, "{stat} dice {count}"),
                    Adjustment::LeastFace(face) => write!(out, "{stat} min {face}"),
                    other => write!(out, "{stat} {}", other.word()),
                }
            }
            Self::Defense(defense, kind) => {
                write!(out, "{} {}", defense.word(), kind.as_ref().map_or("all", |kind| &kind.0))
            }
            Self::Absorb(kind) => write!(out, "absorb {}", kind.0),
            Self::Reduce(kind, dice) => write!(out, "reduce {} {}", kind.0, one_line(dice)),
            Self::Immunity(condition) => write!(out, "immune to {condition}"),
            Self::MagicalAttacks => out.write_str("magical attacks"),
            Self::Attacks(count) => write!(out, "attacks {count}"),
            Self::Cannot(barred) => write!(out, "cannot {}", barred.word()),
        }
    }
}

impl Display for Predicate {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let all = |clauses: &Vec<Clause>| {
            clauses.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ")
        };
        out.write_str(&self.0.iter().map(all).collect::<Vec<_>>().join(" or "))
    }
}

impl Display for Clause {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Not(clause) => write!(out, "not {clause}"),
            Self::Is(role, state) => {
                let verb = if *role == Role::You { "are" } else { "is" };
                write!(out, "{} {verb} {state}", role.word())
            }
            Self::Has(role, condition, from) => {
                let verb = if *role == Role::You { "have" } else { "has" };
                write!(out, "{} {verb} {condition}", role.word())?;
                from.map_or(Ok(()), |from| write!(out, " from {}", from.word()))
            }
            Self::Roll(quality) => out.write_str(quality.word()),
            Self::Dealt(kind) => write!(out, "dealt {}", kind.0),
            Self::Against(condition) => write!(out, "against {condition}"),
            Self::Level(level) => write!(out, "level {level}"),
            Self::With(tag) => write!(out, "with {tag}"),
            Self::NoneLeft(counter) => write!(out, "no {counter} left"),
            Self::AllLeft(counter) => write!(out, "all {counter} left"),
            Self::Held(bonus) => write!(out, "held {bonus}"),
            Self::Keeping(spell) => write!(out, "keeping {spell}"),
            Self::Again => out.write_str("again"),
            Self::Choosing(choice) => write!(out, "choosing {choice}"),
            Self::RolledAtMost(most) => write!(out, "rolled at most {most}"),
            Self::Holding(count, kind) => write!(out, "holding {count} {kind}"),
            Self::FailedBy(margin) => write!(out, "failed by {margin}"),
            Self::Tally(least) => write!(out, "tally {least}"),
            Self::Slot(most) => write!(out, "slot up to {most}"),
            Self::SpellOf(class) => write!(out, "{class} spell"),
            Self::SpellAtMost(level) => write!(out, "spell up to level {level}"),
            Self::Fact(fact) => out.write_str(fact.word()),
        }
    }
}

impl Display for State {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::HpAtMost(hp) => write!(out, "at most {hp} hp"),
            Self::RatingAtMost(rating) => write!(out, "at most cr {rating}"),
            Self::ScoreAtMost(ability, score) => write!(out, "at most {score} {}", ability.key()),
            Self::SizeAtMost(size) => write!(out, "at most {}", size.word()),
            Self::OfType(kind) => out.write_str(kind),
            Self::ImmuneTo(condition) => write!(out, "immune to {condition}"),
            other => out.write_str(other.word()),
        }
    }
}

impl Display for Note {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(text) => write!(out, "\"{text}\""),
            Self::Known { key, values } if values.is_empty() => out.write_str(key),
            Self::Known { key, values } => write!(out, "{key} {}", values.join(" ")),
        }
    }
}

impl Display for Repeat {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.count, self.name)
    }
}

impl Display for Cast {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(&self.spell)?;
        self.level.map_or(Ok(()), |level| write!(out, " {level}"))?;
        self.twists.iter().try_for_each(|twist| match twist {
            Twist::Lasts(rounds) => write!(out, " ({})", duration(*rounds)),
            other => write!(out, " ({})", other.word()),
        })
    }
}

impl Display for Escape {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Some(dc) = self.dc else { return out.write_str("by contest") };
        write!(out, "{dc}")?;
        self.check.map_or(Ok(()), |check| write!(out, " {}", test_key(check)))
    }
}

impl Display for Form {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mind = if self.keeps_mind { " with own mind" } else { "" };
        let joint = if self.keeps_mind { "and" } else { "with" };
        write!(out, "{}{mind}", self.monster)?;
        if self.has_hp { write!(out, " {joint} its hp") } else { Ok(()) }
    }
}
