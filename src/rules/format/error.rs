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

    pub fn message(&self) -> Message {
        match self {
            Self::Unknown(text) => msg!("rule-unknown", typed = excerpt(text)),
            Self::BadDice(text) => msg!("rule-bad-dice", typed = excerpt(text)),
            Self::NoValue(name) => msg!("rule-no-value", typed = excerpt(name)),
            Self::Indentation => msg!("rule-indentation"),
            Self::NeedsSteps => msg!("rule-needs-steps"),
            Self::TakesNoSteps => msg!("rule-takes-no-steps"),
            Self::TooDeep => msg!("rule-too-deep", most = super::lines::MAX_DEPTH),
            Self::TooLong => msg!("rule-too-long", most = super::lines::MAX_LINES),
            Self::TooLarge(most) => msg!("rule-too-large", most = *most),
        }
    }
}

impl FormatError {
    pub fn message(&self) -> Message {
        msg!("rule-error", line = self.line, problem = self.problem.message())
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message().plain(Locale::ENGLISH))
    }
}
