//! What a formula came to.

use std::fmt;

use super::ast::{Expr, Part, Sides};
use super::attack::Strike;
use super::eval::{DamageOutcome, Plan, Replay, Twice, own_throws};
use super::labels;
use super::pool::{Critical, Die, Role, Throw};
use super::preset::{Outcome, Reading};
use super::print::push_number;
use super::working::Working;
use crate::i18n::{Locale, Message, Text, msg};

/// The results of rolling a [`Formula`](super::Formula).
///
/// It displays as a line for each result, with discarded dice between tildes.
///
/// ```
/// use hitdice::dice::{Formula, ScriptedDice};
///
/// let formula: Formula = "4d6k3 strength".parse()?;
/// let rolled = formula.roll(&mut ScriptedDice::new([6, 1, 3, 5]))?;
/// assert_eq!(rolled.to_string(), "4d6kh3: [6, ~1~, 3, 5] = 14 # strength");
/// # Ok::<(), hitdice::dice::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rolled<'f> {
    pub(super) results: Vec<RollResult<'f>>,
    /// The d20s that were drawn, where others may have been kept from an earlier roll.
    pub(super) fresh_d20s: Option<Vec<u8>>,
}

/// One result: a total, and the dice behind it.
#[derive(Clone, Debug)]
pub(crate) struct RollResult<'f> {
    pub(super) part: &'f Part,
    /// The place of `part` in its formula.
    pub(super) index: usize,
    /// `Rolled`, unless it is the damage of an attack.
    pub(super) damage: DamageOutcome,
    pub(super) raw_total: i64,
    pub(super) plan: Plan,
    /// Whether advantage or disadvantage kept the second roll.
    pub(super) second_kept: bool,
    pub(super) throws: Vec<Throw>,
    pub(super) dice: Vec<Die>,
    /// What a preset rolled. It has no throws.
    pub(super) reading: Option<Box<Reading>>,
}

/// A face worth calling out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Natural {
    Twenty,
    One,
    CriticalSuccess,
    CriticalFailure,
}

impl<'f> Rolled<'f> {
    /// Each result's total, in order: one, unless the formula has repeats or several parts.
    pub fn totals(&self) -> impl ExactSizeIterator<Item = i64> {
        self.results.iter().map(RollResult::total)
    }

    pub(crate) fn results(&self) -> &[RollResult<'f>] {
        &self.results
    }

    /// The face of every d20 that this roll drew, whether or not it counted.
    pub(crate) fn d20_faces(&self) -> impl Iterator<Item = u8> {
        let results = if self.fresh_d20s.is_none() { &self.results[..] } else { &[] };
        let all = results.iter().flat_map(|result| result.dice_with(Sides::D20));
        all.map(|die| die.face as u8).chain(self.fresh_d20s.iter().flatten().copied())
    }

    /// Whether two dice of the same kind as the first show one face.
    pub(crate) fn has_matching_dice(&self) -> bool {
        let Some(result) = self.results.first() else { return false };
        let Some(first) = result.throws.first() else { return false };
        let dice = result.dice_with(first.sides).filter(|die| die.counts());
        let mut later = dice.clone().enumerate().skip(1);
        later.any(|(at, die)| dice.clone().take(at).any(|earlier| earlier.face == die.face))
    }

    /// What each die that an explosion brought is worth, in the order of their throws.
    pub(crate) fn extra_dice(&self) -> impl Iterator<Item = i64> {
        let dice = self.results.iter().flat_map(|result| &result.dice);
        dice.filter(|die| die.role == Role::Extra && die.counts()).map(|die| die.value)
    }

    /// The lowest face that a d20 showed, whether or not it counted.
    pub(crate) fn lowest_d20(&self) -> Option<u32> {
        let all = self.results.iter().flat_map(|result| result.dice_with(Sides::D20));
        all.map(|die| die.face as u32).min()
    }

    /// How a result was reached, without its total. Past `max_dice` dice it trails off.
    pub(crate) fn detail(&self, result: usize, max_dice: usize) -> Text {
        let Some(result) = self.results.get(result) else { return Text::default() };
        match &result.reading {
            Some(reading) => reading.dice.clone(),
            None => Working::styled(result, max_dice),
        }
    }
}

impl RollResult<'_> {
    /// Which of the formula's parts this is a result of.
    pub fn part(&self) -> usize {
        self.index
    }

    pub fn total(&self) -> i64 {
        self.part.floored(self.raw_total)
    }

    /// The total before it is raised to 0.
    pub fn raw_total(&self) -> i64 {
        self.raw_total
    }

    /// Whether the target was met, if there is one. Against an AC, whether the attack hit.
    pub fn success(&self) -> Option<bool> {
        if let Some(strike) = self.strike() {
            return Some(strike != Strike::Miss);
        }
        match self.part.target {
            Some(target) => Some(target.matches(self.total())),
            None => self.outcome()?.success,
        }
    }

    /// What a preset's game calls this result, if there is anything to judge.
    pub fn outcome(&self) -> Option<Outcome> {
        self.reading.as_ref()?.outcome
    }

    /// Whatever else a preset's game reads off the dice. Empty for most.
    pub fn note(&self) -> Text {
        self.reading.as_ref().map(|reading| reading.note.clone()).unwrap_or_default()
    }

    /// The key of a button's label, if a preset's roll can be [pushed](super::Formula::pushed).
    pub fn push(&self) -> Option<&'static str> {
        self.reading.as_ref()?.push
    }

    /// How it came out, if it is an attack roll with an AC. For a natural 1, see `natural`.
    pub fn strike(&self) -> Option<Strike> {
        let ac = self.part.ac()?;
        Some(match self.natural() {
            Some(Natural::Twenty | Natural::CriticalSuccess) => Strike::Critical,
            Some(Natural::One) => Strike::Miss,
            _ if self.total() >= ac => Strike::Hit,
            _ => Strike::Miss,
        })
    }

    /// Whether this is the damage of a d20 that missed its target, and so deals nothing. Under
    /// `ac` no dice were rolled and the total is 0; under `vs` it is rolled and shown all the same.
    pub fn is_spared(&self) -> bool {
        matches!(self.damage, DamageOutcome::Spared | DamageOutcome::Missed)
    }

    /// False only for the damage of an attack that missed its `ac`.
    pub fn was_rolled(&self) -> bool {
        self.damage != DamageOutcome::Missed
    }

    /// Whether its dice were doubled, by `crit` or by its attack's critical hit.
    pub fn is_crit(&self) -> bool {
        self.plan.crit
    }

    /// A 20 or a 1 on the only d20 that counts, or else a die that counts in a critical range.
    pub fn natural(&self) -> Option<Natural> {
        if !self.was_rolled() {
            return None;
        }
        let mut throws = Vec::new();
        counted_throws(&self.part.expr, &mut self.replay(self.second_kept), &mut throws);
        let dice = |throw: &&Throw| self.dice[throw.dice.clone()].iter().filter(|die| die.counts());
        let d20s = throws.iter().filter(|throw| throw.sides == Sides::D20);
        let mut d20s = d20s.flat_map(dice).filter(|die| die.role == Role::Own);
        let first = d20s.next();
        let lone = if d20s.next().is_none() { first } else { None };
        // A face that `min` or `max` has replaced is no longer natural.
        let face =
            lone.filter(|die| die.exploded || die.value == i64::from(die.face)).map(|die| die.face);
        match (throws.iter().flat_map(dice).filter_map(|die| die.critical).max(), face) {
            (Some(Critical::Success) | None, Some(20)) => Some(Natural::Twenty),
            (Some(Critical::Failure) | None, Some(1)) => Some(Natural::One),
            (Some(Critical::Success), _) => Some(Natural::CriticalSuccess),
            (Some(Critical::Failure), _) => Some(Natural::CriticalFailure),
            (None, _) => None,
        }
    }

    /// The raw total, split among the labels in the order that they first appear. `None` when
    /// arithmetic has mixed several labels beyond telling apart.
    pub fn by_label(&self) -> Option<Vec<(Option<String>, i64)>> {
        if !self.was_rolled() || self.reading.is_some() {
            return Some(Vec::new());
        }
        labels::split(&self.part.expr, self.replay(self.second_kept))
    }

    /// `hit`, `critical hit` or `miss` against an AC, and `success` or `failure` against a DC, or
    /// the name of a preset's outcome.
    pub fn verdict(&self) -> Option<Message> {
        if let Some(outcome) = self.outcome() {
            return Some(outcome.name());
        }
        Some(match (self.strike(), self.success()?) {
            (Some(Strike::Critical), _) => msg!("dice-critical-hit"),
            (Some(Strike::Hit), _) => msg!("dice-hit"),
            (Some(Strike::Miss), _) => msg!("dice-miss"),
            (None, true) => msg!("dice-success"),
            (None, false) => msg!("dice-failure"),
        })
    }

    /// Every die with these sides, whether or not it counted.
    fn dice_with(&self, sides: Sides) -> impl Iterator<Item = &Die> + Clone {
        let throws = self.throws.iter().filter(move |throw| throw.sides == sides);
        throws.flat_map(|throw| &self.dice[throw.dice.clone()])
    }

    /// The throws of the first roll or of the second. Without advantage there is only a first.
    pub(super) fn replay(&self, second: bool) -> Replay<'_> {
        let mut throws = &self.throws[..];
        if second && self.plan.twice == Twice::Everything {
            throws = &throws[throws.len() / 2..];
        }
        Replay { throws, plan: self.plan, second }
    }

    fn print(&self, out: &mut String) {
        self.part.print_formula(out);
        out.push_str(": ");
        match &self.reading {
            Some(reading) => out.push_str(&reading.dice.plain(Locale::ENGLISH)),
            None => Working::plain(self, out),
        }
        out.push_str(" = ");
        push_number(out, self.raw_total);
        if self.total() != self.raw_total {
            out.push_str(" → 0");
        }
        if let Some(verdict) = self.verdict() {
            out.extend([", ", &verdict.plain(Locale::ENGLISH)]);
        }
        if let Some(comment) = self.part.comment() {
            out.extend([" # ", comment]);
        }
    }
}

/// Collects the throws that reach the total.
fn counted_throws<'o>(expr: &Expr, replay: &mut Replay<'o>, throws: &mut Vec<&'o Throw>) {
    match expr {
        Expr::Number(_) => {}
        Expr::Dice(dice) => throws.extend(own_throws(dice, replay.take_term(dice).kept)),
        Expr::Negate(inner) | Expr::Nested(inner) | Expr::Labelled(inner, _) => {
            counted_throws(inner, replay, throws);
        }
        Expr::Chain(steps) => {
            steps.iter().for_each(|(_, step)| counted_throws(step, replay, throws));
        }
        Expr::Call(_, members) | Expr::Group(members, _) => {
            let counted = replay.counted_members(expr);
            for (index, member) in members.iter().enumerate() {
                let before = throws.len();
                counted_throws(member, replay, throws);
                if counted.as_ref().is_some_and(|counted| !counted.contains(&index)) {
                    throws.truncate(before);
                }
            }
        }
    }
}

impl fmt::Display for Rolled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dice: usize = self.results.iter().map(|result| result.dice.len()).sum();
        let mut out = String::with_capacity(64 + 4 * dice);
        for (index, result) in self.results.iter().enumerate() {
            if index > 0 {
                out.push('\n');
            }
            result.print(&mut out);
        }
        f.write_str(&out)
    }
}
