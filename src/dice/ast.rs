//! The syntax tree, and what each node means. Rolling and odds both follow it.
//!
//! The parser reduces all spellings of a thing to one node. Only brackets nest it, at most
//! [`MAX_DEPTH`](super::limits::MAX_DEPTH) deep, so it is safe to walk by recursion.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use super::RollType;
use super::error::{Cause, Error};
use super::preset::SharedPreset;

/// One of a formula's rolls: what stands between two `;`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(super) expr: Expr,
    /// Rolled in place of `expr`, which is then 0 and has no keywords.
    pub(super) preset: Option<SharedPreset>,
    /// Unless `Normal`, `expr` is worked out twice and [`Part::kept_result`] picks the result.
    /// If a term is [`Dice::has_second_roll`], only it is rolled again and the other dice stay as they
    /// fell. Otherwise all are rolled again. Always `Normal` without dice.
    pub(super) mode: RollType,
    /// Each dice term is rolled twice, modifiers and computed count included, and the two values
    /// are added. A [`Dice::is_penalty`] is not doubled, nor are the dice inside a computed count.
    pub(super) crit: bool,
    /// Tested on the total, after [`Part::floored`].
    pub(super) target: Option<Condition>,
    /// The target is an AC: the natural d20 overrules it, and the damage that follows depends on it.
    pub(super) against_ac: bool,
    /// How many separate results to give; at least 1.
    pub(super) repeat: usize,
    pub(super) comment: Comment,
}

/// Two comments are equal if their texts are, whether they were typed or came with a saved roll.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Comment {
    pub text: String,
    /// False for what a saved roll brought.
    pub typed: bool,
    /// The name of the saved roll that the part came from, and those of its riders.
    pub saved: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Expr {
    Number(i64),
    Dice(Dice),
    Negate(Box<Expr>),
    /// Starts from 0 and applies each step in turn. There are two steps or more. The first is
    /// always `Add`; the rest are either all additive or all multiplicative.
    Chain(Vec<(Operator, Expr)>),
    Call(Function, Vec<Expr>),
    /// The sum of the members' totals that are left after each selection in turn.
    Group(Vec<Expr>, Vec<Selection>),
    /// Parentheses: the value inside.
    Nested(Box<Expr>),
    /// `1d8[slashing]`: the value inside.
    Labelled(Box<Expr>, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds towards minus infinity.
    Divide,
    /// The division of a `ceil()`. Rounds towards plus infinity.
    DivideUp,
    /// What `Divide` leaves over, so it has the divisor's sign.
    Remainder,
}

/// `Min` and `Max` have two arguments or more, the others one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    /// Changes nothing: the division inside has done the rounding.
    Floor,
    /// Changes nothing: the division inside is a [`Operator::DivideUp`].
    Ceil,
    Abs,
    Min,
    Max,
}

/// A dice term. It draws a pool, applies each modifier in turn to the dice still in the pool, and
/// is worth their sum, or their `tally`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Dice {
    pub count: Count,
    pub sides: Sides,
    pub modifiers: Vec<Modifier>,
    pub tally: Option<Tally>,
    /// The lone d20 that advantage or disadvantage rolls again. At most one term of a part has
    /// this, only when its `mode` is not `Normal`, and never inside a computed count.
    pub has_second_roll: bool,
    /// Subtracted from the total, so a critical hit does not double it.
    pub is_penalty: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Count {
    /// From 1 to [`MAX_DICE`](super::limits::MAX_DICE).
    Fixed(u32),
    /// `(1d4)d6`. A value below 1 is an error.
    Computed(Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sides {
    /// Faces from 1 to this number, which is at most [`MAX_SIDES`](super::limits::MAX_SIDES).
    Numbered(u32),
    /// Faces -1, 0 and 1.
    Fate,
}

/// Conditions test a die's present value, which earlier modifiers may have changed, and then each
/// fresh face. Fresh dice are plain ones: earlier modifiers do not apply to them. The parser has
/// refused explosions and endless rerolls that every face would set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Modifier {
    Select(Selection),
    /// A die that matches brings another roll, and so does each of those whose face matches.
    Explode(Explosion, Condition),
    /// A die that matches is replaced by a fresh one, which stands.
    RerollOnce(Condition),
    /// A die that matches is replaced until one does not.
    RerollAlways(Condition),
    /// `min2`: a lower value becomes this one.
    RaiseTo(i64),
    /// `max5`: a higher value becomes this one.
    LowerTo(i64),
    /// `cs`: only marks dice.
    CriticalSuccess(Condition),
    /// `cf`: only marks dice.
    CriticalFailure(Condition),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Explosion {
    /// Each extra roll joins the pool as a die.
    Separate,
    /// Each extra roll is added to the die that set it off.
    Compound,
    /// As `Compound`, but each extra roll adds its face less one. The full face is what is tested.
    Penetrate,
}

/// Each count is at least 1. [`Selection::kept`] gives the meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Selection {
    KeepHighest(u32),
    KeepLowest(u32),
    KeepMiddle(u32),
    DropHighest(u32),
    DropLowest(u32),
}

/// Counts the dice that are left after all the modifiers, by [`Tally::score`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tally {
    pub success: Condition,
    pub failure: Option<Condition>,
}

/// A strict comparison is held as the inclusive one next to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    Exactly(i64),
    AtLeast(i64),
    AtMost(i64),
}

/// Which of two values is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    Higher,
    Lower,
}

impl Pick {
    pub fn opposite(self) -> Self {
        match self {
            Self::Higher => Self::Lower,
            Self::Lower => Self::Higher,
        }
    }

    /// How the value that is taken compares with the other.
    pub fn ordering(self) -> Ordering {
        match self {
            Self::Higher => Ordering::Greater,
            Self::Lower => Ordering::Less,
        }
    }
}

impl Part {
    /// False for a roll that must come in under its target.
    pub(super) fn high_is_good(&self) -> bool {
        !matches!(self.target, Some(Condition::AtMost(_)))
    }

    /// Which of two results advantage or disadvantage keeps. They are compared before `floored`.
    pub(super) fn kept_result(&self) -> Pick {
        let better = if self.high_is_good() { Pick::Higher } else { Pick::Lower };
        if self.mode == RollType::Disadvantage { better.opposite() } else { better }
    }

    /// How often it is rolled for one result.
    pub(super) fn rolls(&self) -> usize {
        if self.mode == RollType::Normal { 1 } else { 2 }
    }

    /// Whether a total may be negative, which takes Fate dice or a preset.
    pub(super) fn keeps_sign(&self) -> bool {
        self.preset.is_some() || self.expr.any_dice(&|dice| dice.sides == Sides::Fate)
    }

    /// The total for a value of `expr`.
    pub(super) fn floored(&self, value: i64) -> i64 {
        if value < 0 && !self.keeps_sign() { 0 } else { value }
    }
}

impl PartialEq for Comment {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Expr {
    /// Whether any dice term passes `test`, those inside computed counts included.
    pub fn any_dice(&self, test: &impl Fn(&Dice) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Dice(dice) => {
                test(dice) || matches!(&dice.count, Count::Computed(count) if count.any_dice(test))
            }
            Self::Negate(inner) | Self::Nested(inner) | Self::Labelled(inner, _) => {
                inner.any_dice(test)
            }
            Self::Chain(steps) => steps.iter().any(|(_, step)| step.any_dice(test)),
            Self::Call(_, members) | Self::Group(members, _) => {
                members.iter().any(|member| member.any_dice(test))
            }
        }
    }

    pub fn has_dice(&self) -> bool {
        self.any_dice(&|_| true)
    }
}

impl Dice {
    pub fn plain(count: Count, sides: Sides) -> Self {
        let modifiers = Vec::new();
        Self { count, sides, modifiers, tally: None, has_second_roll: false, is_penalty: false }
    }

    /// How often one roll of this term is thrown.
    pub fn throws(&self, crit: bool) -> usize {
        if crit && !self.is_penalty { 2 } else { 1 }
    }
}

impl Operator {
    pub fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Subtract)
    }

    pub fn apply(self, left: i64, right: i64) -> Result<i64, Error> {
        let value = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            _ if right == 0 => return Err(Cause::DivisionByZero.into()),
            Self::Divide | Self::DivideUp | Self::Remainder => {
                // Rust's division rounds towards zero.
                let rest = left.wrapping_rem(right);
                let rounded_up = rest != 0 && (rest < 0) != (right < 0);
                let down = left.checked_div(right).map(|near| near - i64::from(rounded_up));
                match self {
                    Self::Divide => down,
                    Self::DivideUp => down.map(|down| down + i64::from(rest != 0)),
                    _ => Some(if rounded_up { rest + right } else { rest }),
                }
            }
        };
        value.ok_or_else(|| Cause::Overflow.into())
    }
}

impl Function {
    pub fn apply(self, arguments: &[i64]) -> Result<i64, Error> {
        let mut values = arguments.iter().copied();
        let value = match self {
            Self::Floor | Self::Ceil => values.next(),
            Self::Abs => values.next().and_then(i64::checked_abs),
            Self::Min => values.min(),
            Self::Max => values.max(),
        };
        value.ok_or_else(|| Cause::Overflow.into())
    }
}

impl Sides {
    pub const D20: Self = Self::Numbered(20);

    /// How many faces there are.
    pub fn count(self) -> u32 {
        match self {
            Self::Numbered(sides) => sides,
            Self::Fate => 3,
        }
    }

    pub fn lowest(self) -> i64 {
        if self == Self::Fate { -1 } else { 1 }
    }

    pub fn highest(self) -> i64 {
        self.lowest() + i64::from(self.count()) - 1
    }
}

impl Selection {
    /// The ranks that stay out of `len` values sorted from low to high. Where the middle is not
    /// exact, it leans low. Dropping everything is an error.
    pub fn kept(self, len: usize) -> Result<Range<usize>, Error> {
        let up_to = |count: u32| len.min(count as usize);
        let ranks = match self {
            Self::KeepHighest(count) => len - up_to(count)..len,
            Self::KeepLowest(count) => 0..up_to(count),
            Self::KeepMiddle(count) => {
                let below = (len - up_to(count)) / 2;
                below..below + up_to(count)
            }
            Self::DropHighest(count) => 0..len - up_to(count),
            Self::DropLowest(count) => up_to(count)..len,
        };
        if ranks.is_empty() { Err(Cause::NothingKept.into()) } else { Ok(ranks) }
    }
}

impl Tally {
    /// What one die adds: 1 for a success, -1 for a failure, 0 for neither or both.
    pub fn score(self, value: i64) -> i64 {
        let failed = self.failure.is_some_and(|failure| failure.matches(value));
        i64::from(self.success.matches(value)) - i64::from(failed)
    }
}

impl Condition {
    /// The values that match. An open end is `i64::MIN` or `i64::MAX`.
    pub fn range(self) -> RangeInclusive<i64> {
        match self {
            Self::Exactly(number) => number..=number,
            Self::AtLeast(number) => number..=i64::MAX,
            Self::AtMost(number) => i64::MIN..=number,
        }
    }

    pub fn matches(self, value: i64) -> bool {
        match self {
            Self::Exactly(number) => value == number,
            Self::AtLeast(number) => value >= number,
            Self::AtMost(number) => value <= number,
        }
    }
}
