//! A parsed formula, and what a command may ask about it.

use std::str::FromStr;

use super::ast::{Comment, Condition, Part};
use super::attack::{Strike, attack_before};
use super::eval::DamageOutcome;
use super::faces::Slot;
use super::offer::Offer;
use super::parse::{Dialect, ParseOptions, parse};
use super::pool::{Cup, Draw, Fresh};
use super::preset::{PresetReader, SharedPreset};
use super::{DiceSource, Error, RollResult, RollType, Rolled, eval};

/// A roll in the whole dice language, as `/roll` takes it.
///
/// It displays in one canonical spelling, which parses back to an equal formula as long as it is
/// within the limit of 1,000 characters.
///
/// ```
/// use hitdice::dice::{Formula, ScriptedDice};
///
/// let formula: Formula = "D20 + 7 with advantage; 2d6ro<3 slashing".parse()?;
/// assert_eq!(formula.to_string(), "1d20+7 adv; 2d6ro<=2 # slashing");
///
/// let rolled = formula.roll(&mut ScriptedDice::new([4, 15, 1, 5, 2]))?;
/// assert_eq!(rolled.totals().collect::<Vec<_>>(), [22, 7]);
/// # Ok::<(), hitdice::dice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub(super) parts: Vec<Part>,
    pub(super) audience: Audience,
    pub(super) notes: Notes,
}

/// Who may see the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Audience {
    #[default]
    Everyone,
    /// `secret`
    Roller,
    /// `blind`
    GameMaster,
}

/// What the text said besides the formula. It never makes two formulas differ.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Notes {
    pub offers: Vec<Offer>,
    pub average: Option<i64>,
}

impl PartialEq for Notes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Formula {
    /// Rolls every part, from left to right.
    ///
    /// # Errors
    ///
    /// When the way the dice fall breaks a rule: a division by zero, an overflow, a computed count
    /// below 1, every die dropped, or more than 10,000 dice.
    pub fn roll(&self, dice: &mut impl DiceSource) -> Result<Rolled<'_>, Error> {
        Ok(Rolled { results: self.results(&mut Fresh(dice))?, fresh_d20s: None })
    }

    pub(super) fn results(&self, dice: &mut impl Draw) -> Result<Vec<RollResult<'_>>, Error> {
        let mut cup = Cup::new(dice);
        let mut results = Vec::with_capacity(self.parts.iter().map(Part::repeat).sum());
        for (index, part) in self.parts.iter().enumerate() {
            let attack = self
                .attack_of(index)
                .filter(|at| self.parts[*at].has_target() || self.parts[*at].is_preset());
            for repeat in 0..part.repeat {
                let damage = match attack {
                    Some(attack) => damage_outcome(&results, attack, repeat, part.repeat),
                    None => DamageOutcome::Rolled,
                };
                let slot = Slot { part: index, repeat, ..Slot::default() };
                results.push(eval::roll(part, slot, damage, &mut cup)?);
            }
        }
        Ok(results)
    }

    pub(crate) fn parse_with(text: &str, options: &ParseOptions) -> Result<Self, Error> {
        parse(Dialect::Roll, None, text, options)
    }

    /// Reads a check or an attack: `stealth+1d4 adv dc 15 # note`, `axe+smite adv`, `2x claw`.
    ///
    /// `known` holds names as they may be typed and their formulas, such as `("stealth", "d20+5")`
    /// or `("Axe", "d20+7; 1d12+4[slashing]")`. Each acts as a saved roll does, so all that `/roll`
    /// takes may follow it, and [`Part::saved_name`] tells which was found. Of two equal names,
    /// the one in `known` wins over the one in `options.saved`. An error's span and offers are
    /// about `text`.
    ///
    /// A bonus stands for its d20 here: `+5 adv`, or with damage, `+7 1d12+4 slashing`. Any other
    /// formula is read as [`Formula::parse_with`] reads it.
    pub(crate) fn parse_known(
        text: &str,
        known: &[(String, String)],
        options: &ParseOptions,
    ) -> Result<Self, Error> {
        let saved = [known, options.saved].concat();
        parse(Dialect::Check, None, text, &ParseOptions { saved: &saved, ..*options })
    }

    /// As [`Formula::parse_with`], where a part that is neither dice nor a saved roll may be a preset.
    pub(crate) fn parse_with_presets(
        text: &str,
        options: &ParseOptions,
        presets: PresetReader,
    ) -> Result<Self, Error> {
        parse(Dialect::Roll, Some(presets), text, options)
    }

    /// The formula for a push, which is some games' second try. Rolled with the first roll's faces,
    /// it draws only the dice that are pushed.
    pub(crate) fn pushed(&self) -> Self {
        let mut pushed = self.clone();
        for SharedPreset(preset) in pushed.parts.iter_mut().filter_map(|part| part.preset.as_mut())
        {
            *preset = preset.pushed();
        }
        pushed
    }

    pub(super) fn of(parts: Vec<Part>, audience: Audience) -> Self {
        Self { parts, audience, notes: Notes::default() }
    }

    /// Whether the table must not see it: `secret`, or `blind`.
    pub(crate) fn is_secret(&self) -> bool {
        self.audience != Audience::Everyone
    }

    /// Whether only the GM may see the result. It is then also [secret](Formula::is_secret).
    pub(crate) fn is_blind(&self) -> bool {
        self.audience == Audience::GameMaster
    }

    /// The 135 of `135 (18d10 + 36)`, which itself rolls `18d10+36`.
    pub(crate) fn stated_average(&self) -> Option<i64> {
        if self.parts.len() == 1 { self.notes.average } else { None }
    }

    /// If the part at `index` is the damage of an attack roll, the place of that roll.
    pub(crate) fn attack_of(&self, index: usize) -> Option<usize> {
        attack_before(&self.parts, index)
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(crate) fn without_comments(&self) -> Self {
        let mut bare = self.clone();
        bare.parts.iter_mut().for_each(|part| part.comment = Comment::default());
        bare
    }

    /// Drops the other parts. With no part left, the formula gives no results.
    pub(crate) fn retain_parts(&mut self, keep: impl FnMut(&Part) -> bool) {
        self.parts.retain(keep);
    }
}

/// What the results of the part at `attack` make of one of its damage's `repeats`.
fn damage_outcome(
    results: &[RollResult],
    attack: usize,
    repeat: usize,
    repeats: usize,
) -> DamageOutcome {
    let start = results.partition_point(|result| result.index < attack);
    let end = results.partition_point(|result| result.index <= attack);
    let mut attacks = &results[start..end];
    // Where the repeats can be shared out evenly, each belongs to one attack.
    if repeats.is_multiple_of(attacks.len()) {
        let own = repeat / (repeats / attacks.len());
        attacks = &attacks[own..=own];
    }
    match attacks.first().and_then(RollResult::strike) {
        Some(Strike::Miss) => DamageOutcome::Missed,
        Some(Strike::Critical) => DamageOutcome::Doubled,
        _ if attacks.iter().all(|attack| attack.success() == Some(false)) => DamageOutcome::Spared,
        _ => DamageOutcome::Rolled,
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_with(text, &ParseOptions::default())
    }
}

impl Part {
    /// The formula as it was understood, without its repeat, its comment or `secret`.
    pub fn formula(&self) -> String {
        let mut out = String::with_capacity(32);
        self.print_formula(&mut out);
        out
    }

    /// As [`Part::formula`], for a target that is the GM's secret.
    pub fn formula_without_target(&self) -> String {
        Self { target: None, ..self.clone() }.formula()
    }

    /// The saved or known roll that this part came from, as its name was saved. Damage that riders
    /// have joined has them too: `sword + smite`. It is also the comment, unless there is another.
    pub fn saved_name(&self) -> Option<&str> {
        self.comment.saved.as_deref()
    }

    /// The N of `ac N`.
    pub fn ac(&self) -> Option<i64> {
        if self.against_ac { self.dc() } else { None }
    }

    /// The N of `vs N`, `dc N` or `ac N`.
    pub fn dc(&self) -> Option<i64> {
        if let Some(Condition::AtLeast(least)) = self.target { Some(least) } else { None }
    }

    pub fn mode(&self) -> RollType {
        self.mode
    }

    pub fn comment(&self) -> Option<&str> {
        Some(self.comment.text.as_str()).filter(|text| !text.is_empty())
    }

    /// The comment, unless a saved roll brought it.
    pub fn typed_comment(&self) -> Option<&str> {
        if self.comment.typed { self.comment() } else { None }
    }

    pub fn repeat(&self) -> usize {
        self.repeat
    }

    pub fn has_dice(&self) -> bool {
        self.expr.has_dice() || self.is_preset()
    }

    /// Whether it is some game's roll, such as `coc 60`.
    pub fn is_preset(&self) -> bool {
        self.preset.is_some()
    }

    pub fn has_d20(&self) -> bool {
        self.expr.has_d20()
    }

    pub fn has_target(&self) -> bool {
        self.target.is_some()
    }
}
