//! Why there are no odds, or no exact ones.

use std::fmt;

use crate::dice::error::{Cause, Error};
use crate::dice::limits::MAX_DICE;
use crate::i18n::{Locale, Text, msg};

/// A formula whose odds cannot be given. It displays as the reason, in English.
///
/// ```
/// let formula = "12/(1d6-1)".parse()?;
/// let error = hitdice::dice::odds(&formula).unwrap_err();
/// assert!(error.to_string().contains("zero"));
/// # Ok::<(), hitdice::dice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OddsError(pub(super) Reason);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// Some rolls end in this error.
    Fails(Error),
    MayDivideByZero,
    MayDrawTooMany,
    TooIntricate,
    TooLarge,
}

/// Why an exact calculation ended early.
#[derive(Debug)]
pub enum Stop {
    Refused(OddsError),
    /// Past the budget, or without an exact method. An estimate may still be had.
    OutOfReach,
}

impl OddsError {
    pub(crate) fn message(&self) -> Text {
        match &self.0 {
            Reason::Fails(error) => msg!("odds-error-fails", reason = error.message()),
            Reason::MayDivideByZero => msg!("odds-error-may-divide-by-zero"),
            Reason::MayDrawTooMany => msg!("odds-error-may-draw-too-many", limit = MAX_DICE),
            Reason::TooIntricate => msg!("odds-error-too-intricate"),
            Reason::TooLarge => msg!("odds-error-too-large"),
        }
        .into()
    }
}

/// Tells a calculation that is merely out of reach from one that is refused.
pub fn within_reach<T>(result: Result<T, Stop>) -> Result<Option<T>, OddsError> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Stop::OutOfReach) => Ok(None),
        Err(Stop::Refused(error)) => Err(error),
    }
}

impl From<Error> for OddsError {
    fn from(error: Error) -> Self {
        Self(Reason::Fails(error))
    }
}

impl From<Cause> for OddsError {
    fn from(cause: Cause) -> Self {
        Error::from(cause).into()
    }
}

impl<E: Into<OddsError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

impl fmt::Display for OddsError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message().plain(Locale::ENGLISH))
    }
}

impl std::error::Error for OddsError {}
