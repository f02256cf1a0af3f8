//! Why a formula is refused, where, and what to type instead.

use std::fmt;
use std::ops::Range;

use super::limits::{MAX_DEPTH, MAX_DICE, MAX_LENGTH, MAX_RESULTS, MAX_SIDES};
use super::offer::Offer;
use crate::i18n::{Locale, Message, Text, msg};

/// A formula that cannot be read or rolled. It displays as the reason, in English.
///
/// ```
/// use hitdice::dice::Formula;
///
/// let error = "2d6r2".parse::<Formula>().unwrap_err();
/// assert_eq!(error.span(), 3..5);
/// assert!(error.to_string().ends_with("Try 2d6ro2 or 2d6ro<=2."));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// Boxed, so that the parser's results and stack frames stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: Cause,
    span: Range<usize>,
    offers: Vec<Offer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    TooLong,
    TooManyDice,
    TooManySides,
    TooDeep,
    TooManyResults,
    Overflow,
    DivisionByZero,
    CountBelowOne,
    SidesBelowOne,
    RepeatBelowOne,
    NothingKept,
    NothingDropped,
    Endless,
    NoSuchFace,
    Empty,
    UnknownStart,
    UnknownWord,
    UnknownRoll,
    UnknownModifier,
    NeedsValue,
    NeedsSides,
    NeedsNumber,
    NeedsOneValue,
    NeedsTwoValues,
    TwoDivisions,
    Fraction,
    Unclosed,
    InsideBrackets,
    EmptyLabel,
    Leftover,
    StrayModifier,
    GroupModifier,
    FailureAlone,
    Repeated,
    AmbiguousReroll,
    AmbiguousExplosion,
    AmbiguousComparison,
    AmbiguousTimes,
    LeadingPlus,
    SpacedCount,
    NotSecret,
    NoDieCan,
    EveryDieDoes,
    KeywordInComment,
    DeniedKeyword,
    NotationInComment,
    Misspelt,
    SpelledOut,
    TargetNotNumber,
    NotSimple,
    NotEqual,
    ConditionalDamage,
    /// The key of a preset's own message.
    Usage(&'static str),
}

impl Error {
    /// The bytes of the text that are at fault. Empty when no one place is.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// The reason, and then what to try.
    pub(crate) fn message(&self) -> Text {
        let mut text = self.reason();
        text.push_after(" ", Offer::advice(self.offers()));
        text
    }

    /// The reason alone, for a reply that shows the offers as buttons.
    pub(crate) fn reason(&self) -> Text {
        self.0.cause.message().into()
    }

    /// What to roll in place of the refused text, the likeliest first: three at most.
    pub(crate) fn offers(&self) -> &[Offer] {
        &self.0.offers
    }

    pub(super) fn cause(&self) -> Cause {
        self.0.cause
    }

    pub(super) fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = span;
        self
    }

    pub(super) fn offer(mut self, offer: Offer) -> Self {
        self.0.offers.push(offer);
        self
    }

    pub(super) fn suggest(self, spelling: impl Into<String>) -> Self {
        self.offer(Offer::new(spelling))
    }

    pub(super) fn suggest_any(self, spellings: impl IntoIterator<Item = String>) -> Self {
        spellings.into_iter().fold(self, Self::suggest)
    }

    pub(super) fn suggest_first(mut self, spelling: String) -> Self {
        self.0.offers.insert(0, Offer::new(spelling));
        self
    }

    pub(super) fn offers_mut(&mut self) -> &mut Vec<Offer> {
        &mut self.0.offers
    }
}

impl Cause {
    pub fn at(self, span: Range<usize>) -> Error {
        Error::from(self).at(span)
    }

    fn message(self) -> Message {
        match self {
            Self::TooLong => msg!("dice-too-long", limit = MAX_LENGTH),
            Self::TooManyDice => msg!("dice-too-many-dice", limit = MAX_DICE),
            Self::TooManySides => msg!("dice-too-many-sides", limit = MAX_SIDES),
            Self::TooDeep => msg!("dice-too-deep", limit = MAX_DEPTH),
            Self::TooManyResults => msg!("dice-too-many-results", limit = MAX_RESULTS),
            Self::Overflow => msg!("dice-overflow"),
            Self::DivisionByZero => msg!("dice-division-by-zero"),
            Self::CountBelowOne => msg!("dice-count-below-one"),
            Self::SidesBelowOne => msg!("dice-sides-below-one"),
            Self::RepeatBelowOne => msg!("dice-repeat-below-one"),
            Self::NothingKept => msg!("dice-nothing-kept"),
            Self::NothingDropped => msg!("dice-nothing-dropped"),
            Self::Endless => msg!("dice-endless"),
            Self::NoSuchFace => msg!("dice-no-such-face"),
            Self::Empty => msg!("dice-empty"),
            Self::UnknownStart => msg!("dice-unknown-start"),
            Self::UnknownWord => msg!("dice-unknown-word"),
            Self::UnknownRoll => msg!("dice-unknown-roll"),
            Self::UnknownModifier => msg!("dice-unknown-modifier"),
            Self::NeedsValue => msg!("dice-needs-value"),
            Self::NeedsSides => msg!("dice-needs-sides"),
            Self::NeedsNumber => msg!("dice-needs-number"),
            Self::NeedsOneValue => msg!("dice-needs-one-value"),
            Self::NeedsTwoValues => msg!("dice-needs-two-values"),
            Self::TwoDivisions => msg!("dice-two-divisions"),
            Self::Fraction => msg!("dice-fraction"),
            Self::Unclosed => msg!("dice-unclosed"),
            Self::InsideBrackets => msg!("dice-inside-brackets"),
            Self::EmptyLabel => msg!("dice-empty-label"),
            Self::Leftover => msg!("dice-leftover"),
            Self::StrayModifier => msg!("dice-stray-modifier"),
            Self::GroupModifier => msg!("dice-group-modifier"),
            Self::FailureAlone => msg!("dice-failure-alone"),
            Self::Repeated => msg!("dice-repeated"),
            Self::AmbiguousReroll => msg!("dice-ambiguous-reroll"),
            Self::AmbiguousExplosion => msg!("dice-ambiguous-explosion"),
            Self::AmbiguousComparison => msg!("dice-ambiguous-comparison"),
            Self::AmbiguousTimes => msg!("dice-ambiguous-times"),
            Self::LeadingPlus => msg!("dice-leading-plus"),
            Self::SpacedCount => msg!("dice-spaced-count"),
            Self::NotSecret => msg!("dice-not-secret"),
            Self::NoDieCan => msg!("dice-no-die-can"),
            Self::EveryDieDoes => msg!("dice-every-die-does"),
            Self::KeywordInComment => msg!("dice-keyword-in-comment"),
            Self::DeniedKeyword => msg!("dice-denied-keyword"),
            Self::NotationInComment => msg!("dice-notation-in-comment"),
            Self::Misspelt => msg!("dice-misspelt"),
            Self::SpelledOut => msg!("dice-spelled-out"),
            Self::TargetNotNumber => msg!("dice-target-not-number"),
            Self::NotEqual => msg!("dice-not-equal"),
            Self::ConditionalDamage => msg!("dice-conditional-damage"),
            Self::Usage(key) => Message::new(key),
            Self::NotSimple => msg!("dice-not-simple"),
        }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(Details { cause, span: 0..0, offers: Vec::new() }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message().plain(Locale::ENGLISH))
    }
}

impl std::error::Error for Error {}
