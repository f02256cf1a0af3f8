//! What is wrong with a rule's text, and on which line.

use std::fmt;

use crate::i18n::{Locale, Message, msg};
use crate::rules::terms::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    pub line: usize,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The words that were not understood.
    Unknown(String),
    BadDice(String),
    /// A name in braces that has no value here.
    NoValue(String),
    Indentation,
    NeedsSteps,
    TakesNoSteps,
    TooDeep,
    TooLong,
    /// With the most that it may be.
    TooLarge(u32),
}

impl Problem {
    pub(super) fn unknown(text: &str) -> Self {
        Self::Unknown(text.to_owned())
    }
}

impl FormatError {
    pub fn message(&self) -> Message {
        let problem = match &self.problem {
            Problem::Unknown(text) => msg!("rule-unknown", typed = excerpt(text)),
            Problem::BadDice(text) => msg!("rule-bad-dice", typed = excerpt(text)),
            Problem::NoValue(name) => msg!("rule-no-value", typed = excerpt(name)),
            Problem::Indentation => msg!("rule-indentation"),
            Problem::NeedsSteps => msg!("rule-needs-steps"),
            Problem::TakesNoSteps => msg!("rule-takes-no-steps"),
            Problem::TooDeep => msg!("rule-too-deep", most = super::lines::MAX_DEPTH),
            Problem::TooLong => msg!("rule-too-long", most = super::lines::MAX_LINES),
            Problem::TooLarge(most) => msg!("rule-too-large", most = *most),
        };
        msg!("rule-error", line = self.line, problem = problem)
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message().plain(Locale::ENGLISH))
    }
}
