//! Parts while their keywords are shared out, and what follows from all of them together.

use super::tail::Keywords;
use super::{Dialect, Parser};
use crate::dice::RollType;
use crate::dice::ast::{Comment, Expr, Part};
use crate::dice::attack::{attack_before, is_typed};
use crate::dice::error::{Cause, Error};
use crate::dice::limits::{MAX_DICE, MAX_RESULTS};
use crate::dice::preset::SharedPreset;

/// A part whose keywords may still be added to.
pub(super) struct Draft {
    pub expr: Expr,
    pub preset: Option<SharedPreset>,
    pub keywords: Keywords,
    pub repeat: usize,
    pub comment: Comment,
}

/// Works out what follows from the parts as a whole, and checks them against the limits.
pub(in crate::dice) fn complete_parts(parts: &mut [Part]) -> Result<(), Error> {
    for index in 0..parts.len() {
        // Each of several attacks has its own damage.
        let attack = attack_before(parts, index).map(|at| &parts[at]).filter(|at| at.against_ac);
        let attacks = attack.map_or(1, Part::repeat);
        let part = &mut parts[index];
        if !part.repeat.is_multiple_of(attacks) {
            part.repeat *= attacks;
        }
        if !part.has_dice() {
            part.mode = RollType::Normal;
        }
        part.expr.mark_penalties(false);
        let twice = part.mode != RollType::Normal;
        if (twice || part.expr.any_dice(&|dice| dice.has_second_roll))
            && let Some(lone) = part.expr.lone_d20()
        {
            lone.has_second_roll = twice;
        }
    }
    if parts.iter().map(Part::repeat).sum::<usize>() > MAX_RESULTS {
        return Err(Cause::TooManyResults.into());
    }
    if parts.iter().map(Part::fewest_dice).sum::<u64>() > MAX_DICE.into() {
        return Err(Cause::TooManyDice.into());
    }
    Ok(())
}

/// Gives an attack's keywords to the parts with a d20, and `crit` to the others. A keyword that
/// this would leave with no part goes to all.
pub(super) fn share_keywords(drafts: &mut [Draft], shared: Keywords) {
    let has_checks = drafts.iter().any(Draft::is_check);
    let has_damage = !drafts.iter().all(Draft::is_check);
    for draft in drafts {
        let is_check = draft.is_check();
        let keywords = &mut draft.keywords;
        if is_check || !has_checks {
            keywords.advantage |= shared.advantage;
            keywords.disadvantage |= shared.disadvantage;
            if shared.target.is_some() {
                keywords.target = shared.target;
                keywords.against_ac = shared.against_ac;
            }
        }
        if !is_check || !has_damage {
            keywords.crit |= shared.crit;
        }
    }
}

/// Shares out the keywords that were typed after the last part, and so are meant for the whole.
pub(super) fn share_last_keywords(drafts: &mut [Draft]) {
    let Some(last) = drafts.last_mut() else { return };
    let keywords = std::mem::take(&mut last.keywords);
    share_keywords(drafts, keywords);
}

impl Draft {
    pub fn new(expr: Expr, repeat: usize, text: String) -> Self {
        let comment = Comment { text, typed: true, saved: None };
        Self { expr, preset: None, keywords: Keywords::default(), repeat, comment }
    }

    /// Whether it succeeds or fails, rather than being an amount.
    pub fn is_check(&self) -> bool {
        self.expr.has_d20() || self.preset.is_some()
    }

    pub fn finish(self) -> Part {
        let Self { expr, preset, keywords, repeat, comment } = self;
        let Keywords { crit, target, against_ac, .. } = keywords;
        let mode = keywords.mode();
        Part { expr, preset, mode, crit, target, against_ac, repeat, comment }
    }
}

impl Parser<'_> {
    /// `ac` or `adv` after damage is meant for the d20 before it, unless that has its own.
    pub(super) fn hand_back_keywords(&mut self, drafts: &mut [Draft]) {
        let Some((last, earlier)) = drafts.split_last_mut() else { return };
        let attack = earlier.iter_mut().rfind(|it| it.keywords.against_ac || it.is_check());
        let Some(attack) = attack else { return };
        if attack.preset.is_some() || last.is_check() {
            return;
        }
        let theirs = &mut attack.keywords;
        let ours = &mut last.keywords;
        if ours.against_ac && theirs.target.is_none() {
            theirs.target = ours.target.take();
            theirs.against_ac = true;
            ours.against_ac = false;
        }
        if ours.has_mode() && !theirs.has_mode() && ours.target.is_none() {
            if self.dialect == Dialect::Other || is_typed(&last.expr, &last.comment.text) {
                std::mem::swap(&mut theirs.advantage, &mut ours.advantage);
                std::mem::swap(&mut theirs.disadvantage, &mut ours.disadvantage);
            } else {
                self.other_reading = Some("offer-on-the-d20");
            }
        }
    }
}
