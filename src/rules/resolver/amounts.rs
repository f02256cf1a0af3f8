//! Rolling an amount of damage or healing, with all that statuses and amendments add to it.

use super::d20::term_ids;
use super::frame::Frame;
use super::{Applied, DiceRoll, Event, Failure, Happening, Purpose, Resolver, RollAnswer, StepId};
use crate::dice::{Formula, RollType, Rolled};
use crate::health::{DamageType, Hit};
use crate::rules::model::{Adjustment, Amount, Damage, Note, Stat, Step, Term, Written, damage_in};
use crate::rules::vocabulary::labelled_type;

/// An amount with the id that its dice are kept under.
type Part<'a> = (StepId, &'a Amount);

impl Resolver<'_> {
    /// Rolls these steps and what `extras` add as one hit. It is `None` if they deal no damage.
    pub(super) fn roll_damage(
        &mut self,
        frame: &Frame,
        steps: &[Step],
        mut extras: Vec<Applied>,
    ) -> Result<Option<Hit>, Failure> {
        let mut parts = Vec::new();
        self.collect_damage(frame, StepId::default(), steps, &mut parts);
        if parts.is_empty() && extras.iter().all(|extra| extra.bonus().is_none()) {
            return Ok(None);
        }
        let further = take_further_dice(first_dice(&parts), &mut extras);
        let rolled_once = take_dice_without_advantage(&mut extras);
        let mut hit = self.roll_amount(frame, Purpose::Damage, &parts, extras)?;
        if !rolled_once.is_empty() {
            let mut more = self.roll_amount(frame, Purpose::Damage, &[], rolled_once)?;
            // Dice that have no type of their own take that of the hit.
            if let Some(untyped) = more.amounts.remove(&None) {
                more.add(Hit::of(first_type(&hit), untyped));
            }
            if let Some(Event { what: Happening::Amount(told), .. }) =
                self.outcome.events.last_mut()
            {
                told.amount = more.clone();
            }
            hit.add(more);
        }
        if !further.is_empty() {
            hit.add(self.roll_amount(&frame.without_critical(), Purpose::Damage, &[], further)?);
        }
        Ok(Some(hit))
    }

    /// Collects the `damage` steps whose tests hold, each with an id of its own.
    fn collect_damage<'s>(
        &mut self,
        frame: &Frame,
        id: StepId,
        steps: &'s [Step],
        found: &mut Vec<Part<'s>>,
    ) {
        for (index, step) in steps.iter().enumerate() {
            let id = id.step(0, index);
            match step {
                Step::Damage(amount) => found.push((id, amount)),
                Step::If { test, then, otherwise } => {
                    if self.judge().holds(frame, test) {
                        self.collect_damage(frame, id, then, found);
                    } else {
                        self.collect_damage(frame, id.then(1), otherwise, found);
                    }
                }
                _ => {}
            }
        }
    }

    /// What the statuses of an activity's user add to one of its amounts. If the amount is rolled once
    /// for all targets, they are asked only for the first.
    pub(super) fn own_extras(&mut self, frame: &Frame, stat: Stat) -> Vec<Applied> {
        let (Some(you), Some(used)) = (frame.you, frame.used) else { return Vec::new() };
        if let Some((id, extras)) = &self.shared_extras
            && frame.is_shared
            && *id == frame.id
        {
            return extras.clone();
        }
        if stat != Stat::Healing {
            // Damage to the user gets no bonus, unless the user is caught in its own area, which is
            // the same for all. The damage of an attack gets its bonuses in `hit`.
            let is_caught = frame.target == Some(you) && used.activity.area.is_some();
            let is_self_inflicted = frame.recipient == you && !is_caught;
            if is_self_inflicted || frame.roll.distance.is_some() {
                return Vec::new();
            }
        }
        let extras = self.adjustments(&frame.for_own_roll(), you, frame.target, &[stat], None);
        self.shared_extras = Some((frame.id, extras.clone()));
        extras
    }

    /// Rolls an amount to which nothing is added.
    pub(super) fn roll_total(
        &mut self,
        frame: &Frame,
        purpose: Purpose,
        amount: &Amount,
    ) -> Result<f64, Failure> {
        Ok(self.roll_amount(frame, purpose, &[(StepId::default(), amount)], Vec::new())?.total())
    }

    /// Rolls the sum of `parts`, changed by `effects`, and tells of it.
    pub(super) fn roll_amount(
        &mut self,
        frame: &Frame,
        purpose: Purpose,
        parts: &[Part],
        effects: Vec<Applied>,
    ) -> Result<Hit, Failure> {
        let mut roll = DiceRoll {
            purpose,
            formula: None,
            amount: Hit::default(),
            is_shared: frame.is_shared,
            has_matching_dice: false,
            effects,
        };
        for (_, amount) in parts {
            if let Some(known) = self.amount_without_dice(frame, amount) {
                roll.amount.add(known);
            }
        }
        let note = self.roll_dice(frame, parts, &mut roll)?;
        roll.amount.critical |= purpose == Purpose::Damage && frame.roll.is_critical;
        let amount = change_total(roll.amount, first_dice(parts), &roll.effects);
        self.tell(frame.recipient, Happening::Amount(DiceRoll { amount: amount.clone(), ..roll }));
        if let Some(note) = note {
            self.remind(frame.recipient, note);
        }
        Ok(amount)
    }

    fn amount_without_dice(&self, frame: &Frame, amount: &Amount) -> Option<Hit> {
        let vitals = || &self.scene.creatures[frame.recipient].creature.vitals;
        let taken = || self.last_wound().map_or(0.0, |wound| wound.taken);
        let untyped = match amount {
            Amount::Dice(_) => return None,
            Amount::Exact(hit) => return Some(hit.clone()),
            Amount::All => vitals().max_health(),
            Amount::UpToHalf(most) => {
                let lacking = (vitals().max_health() / 2.0).floor() - vitals().health();
                lacking.clamp(0.0, f64::from(*most))
            }
            Amount::Taken => taken(),
            Amount::HalfTaken => (taken() / 2.0).floor(),
            Amount::TakenOf(kind) => {
                let portions = self.last_wound().into_iter().flat_map(|wound| &wound.portions);
                portions.filter(|it| it.kind.as_ref() == Some(kind)).map(|it| it.taken()).sum()
            }
            Amount::Regained => self.last_healing(),
        };
        Some(Hit::of(None, untyped))
    }

    fn last_healing(&self) -> f64 {
        let last = self.outcome.events.iter().rev().find_map(|event| match event.what {
            Happening::Healed(gain) => Some(gain),
            _ => None,
        });
        last.unwrap_or_default()
    }

    /// Rolls the dice of `parts` and of the roll's bonuses as one formula, and adds the result to the
    /// roll. Returns a note for the table if some of the dice did not count.
    fn roll_dice(
        &mut self,
        frame: &Frame,
        parts: &[Part],
        roll: &mut DiceRoll,
    ) -> Result<Option<Note>, Failure> {
        let of_parts = parts.iter().filter_map(|(id, amount)| Some((*id, &amount.dice()?.formula)));
        let added = bonuses(&roll.effects).filter(|(_, term)| !term.is_penalty);
        let all: Vec<_> = of_parts.chain(added.map(|(id, term)| (id, &term.formula))).collect();
        let Some((&(first, own), riders)) = all.split_first() else { return Ok(None) };

        let step = frame.id.with(first);
        let id = if frame.is_shared { step } else { step.target(frame.number) };
        let answer = self.answers.place_of(id);
        let kept = &mut self.answers.rolls[answer];
        let is_critical = roll.purpose == Purpose::Damage && frame.roll.is_critical;
        let mut formula = own.clone();
        if !riders.is_empty() || !roll.effects.is_empty() || is_critical {
            let mut changed = with_extras(own, riders, &roll.effects, kept)?;
            if is_critical {
                changed.set_crit()?;
            }
            formula = changed.into();
        }
        let rolled = formula.roll_keeping(&mut kept.faces, &mut self.dice)?;
        let only_type = match parts {
            [(_, Amount::Dice(damage))] if riders.is_empty() => damage.only_type.as_ref(),
            _ => None,
        };
        roll.amount.add(match (only_type, rolled.results()) {
            (Some(kind), [result]) => Hit {
                critical: result.is_crit(),
                ..Hit::of(Some(kind.clone()), result.total().max(0) as f64)
            },
            _ => damage_in(&formula, &rolled).ok_or(Failure::MixedTypes)?,
        });
        roll.has_matching_dice = rolled.has_matching_dice();
        roll.formula = Some((formula.clone(), answer));
        Ok(limit_explosions(frame, first_dice(parts), &rolled, &mut roll.amount))
    }
}

fn first_dice<'a>(parts: &[Part<'a>]) -> Option<&'a Damage> {
    let (_, amount) = *parts.first()?;
    amount.dice()
}

fn first_type(hit: &Hit) -> Option<DamageType> {
    hit.amounts.keys().next().cloned().flatten()
}

fn bonuses(effects: &[Applied]) -> impl Iterator<Item = (StepId, &Term)> {
    effects.iter().filter_map(|it| Some((it.id, it.bonus()?)))
}

/// Takes out the extras that add more of the damage's first die, and returns them as bonuses. They
/// are rolled apart, since a critical hit does not double them.
fn take_further_dice(own: Option<&Damage>, extras: &mut Vec<Applied>) -> Vec<Applied> {
    let as_bonus = |extra: Applied| {
        let Adjustment::FurtherDice(count) = extra.adjustment else { return None };
        let own = own?;
        let label = own.first_label().map(|label| format!("[{label}]")).unwrap_or_default();
        let dice = format!("{count}d{}{label}", own.formula.first_sides()?);
        let term = Term { is_penalty: false, formula: dice.parse::<Formula>().ok()?.into() };
        Some(Applied { adjustment: Adjustment::Bonus(term), ..extra })
    };
    let taken = extras.extract_if(.., |it| matches!(it.adjustment, Adjustment::FurtherDice(_)));
    let further = taken.filter_map(as_bonus).collect();
    with_changes_to_dice(further, extras)
}

/// If the damage is rolled twice, takes out the dice that are added to it, which are rolled only once.
fn take_dice_without_advantage(extras: &mut Vec<Applied>) -> Vec<Applied> {
    if extras.iter().all(|extra| extra.adjustment != Adjustment::Advantage) {
        return Vec::new();
    }
    let adds_dice = |term: &Term| term.number().is_none() && !term.is_penalty;
    let added = extras.extract_if(.., |it| it.bonus().is_some_and(adds_dice)).collect();
    with_changes_to_dice(added, extras)
}

/// Bonuses that are rolled apart are still rerolled, raised or halved with the rest.
fn with_changes_to_dice(mut bonuses: Vec<Applied>, extras: &[Applied]) -> Vec<Applied> {
    if !bonuses.is_empty() {
        let changes = extras.iter().filter(|it| it.bonus().is_none());
        bonuses.extend(changes.filter(|it| it.adjustment != Adjustment::Advantage).cloned());
    }
    bonuses
}

/// Joins a formula with its riders and its effects, and lines the kept faces up with the result.
fn with_extras(
    own: &Formula,
    riders: &[(StepId, &Written<Formula>)],
    effects: &[Applied],
    kept: &mut RollAnswer,
) -> Result<Formula, Failure> {
    let mut formula = own.clone();
    let mut terms = Vec::new();
    for (id, rider) in riders {
        formula.add_rider(rider)?;
        terms.extend(term_ids(*id, rider));
    }
    for (id, penalty) in bonuses(effects).filter(|(_, term)| term.is_penalty) {
        penalty.add_to(&mut formula)?;
        terms.extend(term_ids(id, &penalty.formula));
    }
    for effect in effects {
        match effect.adjustment {
            Adjustment::Advantage => formula.add_mode(RollType::Advantage)?,
            Adjustment::LeastFace(face) => formula.raise_dice(Some(face))?,
            Adjustment::RerollUpTo(face) => formula.reroll_up_to(face)?,
            Adjustment::HighestFace => formula.raise_dice(None)?,
            _ => {}
        }
    }
    kept.arrange(own.first_terms(), terms);
    Ok(formula)
}

/// Takes off the dice that explosions have added beyond the activity's limit, and says so in a note.
fn limit_explosions(
    frame: &Frame,
    own: Option<&Damage>,
    rolled: &Rolled,
    amount: &mut Hit,
) -> Option<Note> {
    let most = frame.used?.activity.most_extra_dice?;
    let excess: i64 = rolled.extra_dice().skip(most as usize).sum();
    if let Some(dealt) = amount.amounts.get_mut(&own?.only_type) {
        *dealt -= excess as f64;
    }
    (excess > 0).then(|| Note::with("spell-extra-dice", [most.to_string(), excess.to_string()]))
}

/// Applies the effects that come after the dice: another type, then a minimum, and then halving.
fn change_total(mut amount: Hit, own: Option<&Damage>, effects: &[Applied]) -> Hit {
    for effect in effects {
        if let Adjustment::OfType(kind) = &effect.adjustment
            && let Some(own) = own
            && let Some(dealt) = amount.amounts.remove(&own.first_label().map(labelled_type))
        {
            amount.add(Hit::of(Some(kind.clone()), dealt));
        }
    }
    for effect in effects {
        if let Adjustment::AtLeast(least) = effect.adjustment
            && amount.total() < least as f64
        {
            amount.add(Hit::of(first_type(&amount), least as f64 - amount.total()));
        }
    }
    let is_halved = effects.iter().any(|it| it.adjustment == Adjustment::Halve);
    if is_halved { amount.halved() } else { amount }
}
