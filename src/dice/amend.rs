//! Changing a formula, before it is rolled or after.
//!
//! To amend a roll, store `formula.to_string()` and the [`Faces`] that
//! [`Formula::roll_keeping`] filled. Later, parse the text, make any of the changes here, and call
//! `roll_keeping` with the same faces: every die that was rolled stays, and only new ones are drawn.
//!
//! A change is made to *the roll*: the first part with a d20, or else the first part. A repeated
//! roll changes in all its results, so split several attacks with [`Formula::one_by_one`] first.
//! A changed formula prints and parses back, and a change that is refused leaves it as it was.

use super::ast::{Condition, Count, Dice, Expr, Modifier, Operator, Part, Sides};
use super::attack::{self, attack_before};
use super::error::Cause;
use super::faces::{FORGOTTEN, Faces, Recorder, Slot};
use super::{DiceSource, Error, Formula, RollType, Rolled, parse};

impl Formula {
    /// Rolls as [`Formula::roll`] does, but takes each term's faces from `faces` where it has them,
    /// and adds those that had to be drawn. With empty `faces` it is an ordinary roll, recorded.
    ///
    /// Late advantage draws only a second d20. A miss that becomes a hit draws its damage, and a hit
    /// that becomes critical only the extra dice. Faces that no longer count stay in `faces`, so no
    /// run of changes rolls a die anew. [`Rolled::d20_faces`] lists only the d20s drawn this time.
    pub(crate) fn roll_keeping(
        &self,
        faces: &mut Faces,
        dice: &mut impl DiceSource,
    ) -> Result<Rolled<'_>, Error> {
        let mut recorder = Recorder::new(faces, dice);
        let results = self.results(&mut recorder)?;
        Ok(Rolled { results, fresh_d20s: Some(recorder.fresh_d20s) })
    }

    /// Each roll with its own damage, as formulas without repeats: `2x claw; bite` gives three.
    pub(crate) fn one_by_one(&self) -> Vec<Self> {
        let mut singles = Vec::new();
        let mut rest = &self.parts[..];
        while let Some(first) = rest.first() {
            let damage = (1..rest.len()).take_while(|at| attack_before(rest, *at) == Some(0));
            let length = 1 + damage.count();
            let times = first.repeat;
            let once = |part: &Part| {
                let mut single = part.clone();
                if part.repeat.is_multiple_of(times) {
                    single.repeat /= times;
                }
                single
            };
            let single = Self::of(rest[..length].iter().map(once).collect(), self.audience);
            singles.extend(std::iter::repeat_n(single, times));
            rest = &rest[length..];
        }
        singles
    }

    /// Gives the roll advantage or disadvantage. If it has the other, they cancel, and it has
    /// neither: the first d20 counts. So add each at most once.
    pub(crate) fn add_mode(&mut self, mode: RollType) -> Result<(), Error> {
        self.change(|parts, roll| {
            let part = &mut parts[roll];
            part.mode = match (part.mode, mode) {
                (RollType::Normal, only) | (only, RollType::Normal) => only,
                (had, _) if had == mode => mode,
                _ => RollType::Normal,
            };
        })
    }

    /// Adds arithmetic to the roll: `1d4`, `+2`, `-1d4`, `1d6[inspiration]`.
    pub(crate) fn add_bonus(&mut self, bonus: &str) -> Result<(), Error> {
        let terms = parse::terms(bonus)?;
        self.change(|parts, roll| {
            for (sign, term) in terms {
                parts[roll].expr.extend(sign, term);
            }
        })
    }

    /// As [`Formula::add_bonus`], for a number or plain dice, which need not be printed and parsed.
    /// `None` for any other bonus, which is not added.
    pub(crate) fn add_lone_term(
        &mut self,
        bonus: &Self,
        is_penalty: bool,
    ) -> Option<Result<(), Error>> {
        let [part] = &bonus.parts[..] else { return None };
        let is_one_term = matches!(part.expr, Expr::Number(_) | Expr::Dice(_));
        let has_more = !part.is_bare() || part.repeat > 1 || part.is_preset() || bonus.is_secret();
        if !is_one_term || !part.expr.is_short_term() || has_more {
            return None;
        }
        let sign = if is_penalty { Operator::Subtract } else { Operator::Add };
        Some(self.change(|parts, roll| parts[roll].expr.extend(sign, part.expr.clone())))
    }

    /// Adds the damage of `rider` (its parts without a d20, such as `2d8[radiant]`, `3d8 # radiant`
    /// or `2`) to the roll's damage. Each keeps its types, and a rider without one takes the
    /// weapon's. A formula without a d20 is damage itself, and a d20 without damage gains it.
    pub(crate) fn add_rider(&mut self, rider: &Self) -> Result<(), Error> {
        let riders: Vec<_> = rider.parts.iter().filter(|part| part.could_be_damage()).collect();
        if riders.is_empty() {
            return Err(Cause::Empty.into());
        }
        self.change(|parts, roll| {
            for rider in riders {
                let damage = if parts[roll].could_be_damage() {
                    Some(roll)
                } else {
                    (roll..parts.len()).find(|i| attack_before(parts, *i) == Some(roll))
                };
                match damage.map(|damage| &mut parts[damage]) {
                    Some(Part { expr, comment, .. }) => {
                        attack::join(expr, &comment.text, rider.expr.clone(), &rider.comment.text);
                    }
                    None => parts.push(Part { repeat: 1, ..rider.clone() }),
                }
            }
        })
    }

    /// Makes any hit a critical hit, as `crit` does: for a target that is paralyzed or unconscious.
    pub(crate) fn set_crit(&mut self) -> Result<(), Error> {
        self.change(|parts, _| {
            for part in parts.iter_mut().filter(|part| part.could_be_damage()) {
                part.crit = true;
            }
        })
    }

    /// Each of the roll's dice counts as at least `least`, or without one as its highest face. Of a
    /// roll with a d20, only that die does.
    pub(crate) fn raise_dice(&mut self, least: Option<u32>) -> Result<(), Error> {
        self.change(|parts, roll| {
            let has_d20 = parts[roll].has_d20();
            parts[roll].expr.for_each_term_mut(&mut |dice| {
                let Sides::Numbered(sides) = dice.sides else { return };
                if !dice.is_penalty && (!has_d20 || dice.sides == Sides::D20) {
                    let least = least.unwrap_or(sides).min(sides);
                    dice.modifiers.push(Modifier::RaiseTo(least.into()));
                }
            });
        })
    }

    /// Makes the roll's d20 a critical success from this face up.
    pub(crate) fn set_critical_from(&mut self, face: u32) -> Result<(), Error> {
        self.modify_d20(Modifier::CriticalSuccess(Condition::AtLeast(face.into())))
    }

    /// Has the roll's d20 rolled once more if it shows a 1.
    pub(crate) fn reroll_ones(&mut self) -> Result<(), Error> {
        self.modify_d20(Modifier::RerollOnce(Condition::AtMost(1)))
    }

    /// Has each of the roll's dice rolled once more if it shows at most `face`.
    pub(crate) fn reroll_up_to(&mut self, face: u32) -> Result<(), Error> {
        self.change(|parts, roll| {
            parts[roll].expr.for_each_term_mut(&mut |dice| {
                let can_be_higher = matches!(dice.sides, Sides::Numbered(sides) if sides > face);
                if can_be_higher && !dice.is_penalty {
                    dice.modifiers.push(Modifier::RerollOnce(Condition::AtMost(face.into())));
                }
            });
        })
    }

    fn modify_d20(&mut self, modifier: Modifier) -> Result<(), Error> {
        self.change(|parts, roll| {
            parts[roll].expr.for_each_term_mut(&mut |dice| {
                if dice.sides == Sides::D20 {
                    dice.modifiers.push(modifier);
                }
            });
        })
    }

    /// Takes the roll's d20 out of `faces`, so that the next [`Formula::roll_keeping`] draws it
    /// again. Of several, as with advantage, it takes the worst. False if there is no d20.
    pub(crate) fn reroll_d20(&self, faces: &mut Faces) -> bool {
        let Some(roll) = self.parts.iter().position(Part::has_d20) else { return false };
        let part = &self.parts[roll];
        let mut d20s_by_term = Vec::new();
        part.expr.for_each_term(&mut |dice| {
            d20s_by_term.push(match dice {
                Dice { sides: Sides::D20, count: Count::Fixed(count), .. } => *count as usize,
                _ => 0,
            });
        });
        let Some(term) = d20s_by_term.iter().position(|d20s| *d20s > 0) else { return false };
        let first = Slot { part: roll, repeat: 0, term, throw: 0 };
        let slots = first..Slot { throw: part.rolls(), ..first };
        let throws = faces.0.iter_mut().filter(|(slot, _)| slots.contains(slot));
        // A die that `ro1` replaced comes before the one that counts.
        let d20s = throws.flat_map(|(_, faces)| faces.iter_mut().rev().take(d20s_by_term[term]));
        let worst = if part.high_is_good() { d20s.min() } else { d20s.max() };
        let Some(worst) = worst else { return false };
        *worst = FORGOTTEN;
        true
    }

    /// Lets `change` edit the parts, given the place of the roll, and keeps the result if it is
    /// within the limits.
    fn change(&mut self, change: impl FnOnce(&mut Vec<Part>, usize)) -> Result<(), Error> {
        if self.parts.is_empty() {
            return Err(Cause::Empty.into());
        }
        let mut parts = self.parts.clone();
        change(&mut parts, self.main_roll());
        parse::complete_parts(&mut parts)?;
        let changed = Self::of(parts, self.audience);
        // Only the parser knows whether it is now too long or too deep.
        if !changed.is_short_sum() {
            changed.to_string().parse::<Self>().map_err(|error| error.cause())?;
        }
        *self = changed;
        Ok(())
    }

    /// Whether it is sure to be within every limit, as nearly all rolls in a fight are. This only
    /// saves printing and parsing it, so a false "no" does no harm.
    fn is_short_sum(&self) -> bool {
        let [part] = &self.parts[..] else { return false };
        if part.is_preset() || part.comment().is_some() {
            return false;
        }
        let Expr::Chain(terms) = &part.expr else { return part.expr.is_short_term() };
        terms.len() <= 8
            && terms.iter().all(|(sign, term)| sign.is_additive() && term.is_short_term())
    }
}

impl Expr {
    /// Whether it is a small number, plain dice or a d20 with a critical range, with at most a
    /// short label.
    fn is_short_term(&self) -> bool {
        match self {
            Self::Number(number) => (0..1_000_000).contains(number),
            Self::Dice(dice) if dice.tally.is_none() => match dice.modifiers[..] {
                [] => matches!(dice.count, Count::Fixed(_)),
                [Modifier::CriticalSuccess(Condition::AtLeast(2..=20))] => dice.is_single_d20(),
                _ => false,
            },
            Self::Labelled(inner, label) => {
                label.len() <= 20 && !matches!(**inner, Self::Labelled(..)) && inner.is_short_term()
            }
            _ => false,
        }
    }
}
