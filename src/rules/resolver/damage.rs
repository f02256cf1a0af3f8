//! Damage and healing: rolling an amount, and what it does to a creature.

use std::borrow::Cow;

use super::d20::term_ids;
use super::effects::Counting;
use super::frame::Frame;
use super::{Applied, DiceRoll, Failure, Happening, Purpose, Resolver, StepId, Taken};
use crate::dice::{Formula, RollType};
use crate::health::{self, DamageType, Defenses, Hit, Mortality, Vitals};
use crate::rules::action::Defense;
use crate::rules::model::{
    Adjustment, Amount, Barred, Effect, Moment, Note, Stat, Step, Term, Topics, Written, damage_in,
};
use crate::rules::vocabulary::labelled_type;

/// Older ones are dropped.
const MAX_SAVES_DUE: usize = 12;

/// The damage that a block begins with, and its other steps.
pub(super) fn split_damage(steps: &[Step]) -> (&[Step], &[Step]) {
    steps.split_at(steps.iter().take_while(|step| step.is_damage()).count())
}

/// Takes out the extras that add dice like the damage's first, and gives them back as bonuses, with
/// the extras that change any die.
fn take_further_dice(amounts: &[(StepId, &Amount)], extras: &mut Vec<Applied>) -> Vec<Applied> {
    let bonus = |extra: Applied| {
        let Adjustment::FurtherDice(count) = extra.adjustment else { return None };
        let Some((_, Amount::Dice(own))) = amounts.first() else { return None };
        let mut dice = format!("{count}d{}", own.formula.first_sides()?);
        dice.extend(own.formula.parts()[0].labels().first().map(|kind| format!("[{kind}]")));
        let term = Term { is_penalty: false, formula: dice.parse::<Formula>().ok()?.into() };
        Some(Applied { adjustment: Adjustment::Bonus(term), ..extra })
    };
    let taken = extras.extract_if(.., |it| matches!(it.adjustment, Adjustment::FurtherDice(_)));
    let mut further: Vec<_> = taken.filter_map(bonus).collect();
    if !further.is_empty() {
        let changes = extras.iter().filter(|it| it.bonus().is_none());
        further.extend(changes.filter(|it| it.adjustment != Adjustment::Advantage).cloned());
    }
    further
}

impl Resolver<'_> {
    /// Rolls these steps and what `extras` add as one amount. `None` if they come to no damage.
    pub(super) fn roll_damage(
        &mut self,
        frame: &Frame,
        steps: &[Step],
        mut extras: Vec<Applied>,
    ) -> Result<Option<Hit>, Failure> {
        let mut amounts = Vec::new();
        self.amounts_in(frame, StepId::default(), steps, &mut amounts);
        if amounts.is_empty() && extras.iter().all(|extra| extra.bonus().is_none()) {
            return Ok(None);
        }
        let further = take_further_dice(&amounts, &mut extras);
        // What is rolled twice is the damage itself, and not what is added to it.
        let mut added = Vec::new();
        if extras.iter().any(|extra| extra.adjustment == Adjustment::Advantage) {
            added.extend(extras.extract_if(.., |it| {
                it.bonus().is_some_and(|term| term.number().is_none() && !term.is_penalty)
            }));
            added.extend(
                extras
                    .iter()
                    .filter(|it| it.bonus().is_none() && it.adjustment != Adjustment::Advantage)
                    .cloned(),
            );
        }
        let mut hit = self.roll_amount(frame, Purpose::Damage, &amounts, extras)?;
        if added.iter().any(|extra| extra.bonus().is_some()) {
            let mut more = self.roll_amount(frame, Purpose::Damage, &[], added)?;
            if let Some(untyped) = more.amounts.remove(&None) {
                more.add(Hit::of(hit.amounts.keys().next().cloned().flatten(), untyped));
            }
            if let Some(Happening::Amount(told)) =
                self.outcome.events.last_mut().map(|it| &mut it.what)
            {
                told.amount = more.clone();
            }
            hit.add(more);
        }
        if !further.is_empty() {
            let mut once = *frame;
            once.roll.is_critical = false;
            hit.add(self.roll_amount(&once, Purpose::Damage, &[], further)?);
        }
        Ok(Some(hit))
    }

    /// What the statuses of an activity's user add to one of its amounts. For an amount that is rolled
    /// once for all targets they are asked once.
    pub(super) fn own_extras(&mut self, frame: &Frame, stat: Stat) -> Vec<Applied> {
        let (Some(you), Some(_)) = (frame.you, frame.used) else { return Vec::new() };
        if let Some((id, extras)) = &self.shared_extras
            && frame.is_shared
            && *id == frame.id
        {
            return extras.clone();
        }
        let own = frame.for_own_roll();
        let mut extras = Vec::new();
        // What it costs its own user gains nothing, but an area is the same for all whom it catches.
        let is_caught =
            frame.target == Some(you) && frame.used.is_some_and(|it| it.activity.area.is_some());
        let is_aimed = frame.recipient != you || is_caught;
        if stat == Stat::Healing || is_aimed && frame.roll.distance.is_none() {
            extras = self.adjustments(&own, you, frame.target, &[stat], None);
            self.shared_extras = Some((frame.id, extras.clone()));
        }
        extras
    }

    /// Those whose tests hold, each with an id of its own.
    fn amounts_in<'s>(
        &mut self,
        frame: &Frame,
        id: StepId,
        steps: &'s [Step],
        found: &mut Vec<(StepId, &'s Amount)>,
    ) {
        for (index, step) in steps.iter().enumerate() {
            let id = id.step(0, index);
            match step {
                Step::Damage(amount) => found.push((id, amount)),
                Step::If { test, then, otherwise } => {
                    if self.judge().holds(frame, test) {
                        self.amounts_in(frame, id, then, found)
                    } else {
                        self.amounts_in(frame, id.then(1), otherwise, found)
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn roll_amount(
        &mut self,
        frame: &Frame,
        purpose: Purpose,
        amounts: &[(StepId, &Amount)],
        effects: Vec<Applied>,
    ) -> Result<Hit, Failure> {
        let taken = self.last_wound().map_or(0.0, |wound| wound.taken);
        let mut amount = Hit::default();
        let mut pieces = Vec::new();
        for (id, each) in amounts {
            match each {
                Amount::Dice(damage) => pieces.push((*id, &damage.formula)),
                Amount::Exact(hit) => amount.add(hit.clone()),
                Amount::All => {
                    let vitals = &self.scene.creatures[frame.recipient].creature.vitals;
                    amount.add(Hit::of(None, vitals.max_health()));
                }
                Amount::UpToHalf(most) => {
                    let vitals = &self.scene.creatures[frame.recipient].creature.vitals;
                    let lacking = (vitals.max_health() / 2.0).floor() - vitals.health();
                    amount.add(Hit::of(None, lacking.clamp(0.0, f64::from(*most))));
                }
                Amount::TakenOf(kind) => {
                    let portions = self.last_wound().into_iter().flat_map(|wound| &wound.portions);
                    let of_type = portions.filter(|it| it.kind.as_ref() == Some(kind));
                    amount.add(Hit::of(None, of_type.map(|it| it.taken()).sum()));
                }
                Amount::Regained => amount.add(Hit::of(None, self.last_gain())),
                Amount::Taken => amount.add(Hit::of(None, taken)),
                Amount::HalfTaken => amount.add(Hit::of(None, taken).halved()),
            }
        }
        let bonuses = effects.iter().filter_map(|it| Some((it.id, it.bonus()?)));
        let (penalties, riders): (Vec<_>, Vec<_>) = bonuses.partition(|(_, term)| term.is_penalty);
        pieces.extend(riders.iter().map(|(id, term)| (*id, &term.formula)));

        let mut rolled_by = None;
        let mut has_matching_dice = false;
        let most_extra = frame.used.and_then(|used| used.activity.most_extra_dice);
        let mut beyond_most = 0;
        if let Some(((first, own), more)) = pieces.split_first() {
            let step = frame.id.with(*first);
            let id = if frame.is_shared { step } else { step.target(frame.number) };
            let answer = self.answers.place_of(id);
            let kept = &mut self.answers.rolls[answer];
            let is_critical = purpose == Purpose::Damage && frame.roll.is_critical;
            let mut formula = Written::clone(own);
            if !more.is_empty() || !effects.is_empty() || is_critical {
                let mut changed = Formula::clone(own);
                let mut terms = Vec::new();
                for (id, rider) in more {
                    changed.add_rider(rider)?;
                    terms.extend(term_ids(*id, rider));
                }
                for (id, penalty) in &penalties {
                    penalty.add_to(&mut changed)?;
                    terms.extend(term_ids(*id, &penalty.formula));
                }
                for effect in &effects {
                    match effect.adjustment {
                        Adjustment::Advantage => changed.add_mode(RollType::Advantage)?,
                        Adjustment::LeastFace(face) => changed.raise_dice(Some(face))?,
                        Adjustment::RerollUpTo(face) => changed.reroll_up_to(face)?,
                        Adjustment::HighestFace => changed.raise_dice(None)?,
                        _ => {}
                    }
                }
                if is_critical {
                    changed.set_crit()?;
                }
                kept.arrange(own.first_terms(), terms);
                formula = changed.into();
            }
            let rolled = formula.roll_keeping(&mut kept.faces, &mut self.dice)?;
            let only_type = match amounts {
                [(_, Amount::Dice(damage))] if more.is_empty() => damage.only_type.as_ref(),
                _ => None,
            };
            amount.add(match (only_type, rolled.results()) {
                (Some(kind), [result]) => Hit {
                    critical: result.is_crit(),
                    ..Hit::of(Some(kind.clone()), result.total().max(0) as f64)
                },
                _ => damage_in(&formula, &rolled).ok_or(Failure::MixedTypes)?,
            });
            has_matching_dice = rolled.has_matching_dice();
            if let (Some(most), Some((_, Amount::Dice(own)))) = (most_extra, amounts.first()) {
                beyond_most = rolled.extra_dice().skip(most as usize).sum();
                amount
                    .amounts
                    .entry(own.only_type.clone())
                    .and_modify(|it| *it -= beyond_most as f64);
            }
            rolled_by = Some((formula.clone(), answer));
        }
        for effect in &effects {
            if let (Adjustment::OfType(kind), Some((_, Amount::Dice(own)))) =
                (&effect.adjustment, amounts.first())
            {
                let was = own.formula.parts()[0].labels().first().map(|label| labelled_type(label));
                let dealt = amount.amounts.remove(&was);
                dealt.into_iter().for_each(|dealt| amount.add(Hit::of(Some(kind.clone()), dealt)));
            }
        }
        for effect in &effects {
            if let Adjustment::AtLeast(least) = effect.adjustment
                && amount.total() < least as f64
            {
                let kind = amount.amounts.keys().next().cloned().flatten();
                amount.add(Hit::of(kind, least as f64 - amount.total()));
            }
        }
        amount.critical |= purpose == Purpose::Damage && frame.roll.is_critical;
        if effects.iter().any(|it| it.adjustment == Adjustment::Halve) {
            amount = amount.halved();
        }
        let is_shared = frame.is_shared;
        let roll = DiceRoll {
            purpose,
            formula: rolled_by,
            amount: amount.clone(),
            is_shared,
            has_matching_dice,
            effects,
        };
        self.tell(frame.recipient, Happening::Amount(roll));
        if beyond_most > 0
            && let Some(most) = most_extra
        {
            let note = Note::Known {
                key: "spell-extra-dice".to_owned(),
                values: vec![most.to_string(), beyond_most.to_string()],
            };
            self.tell(frame.recipient, Happening::Reminded(note));
        }
        Ok(amount)
    }

    fn last_gain(&self) -> f64 {
        let gains = self.outcome.events.iter().rev().find_map(|event| match event.what {
            Happening::Healed(gain) => Some(gain),
            _ => None,
        });
        gains.unwrap_or_default()
    }

    /// Takes a hit through a save, defenses, temporary HP, death saves and concentration.
    pub(super) fn hurt(
        &mut self,
        frame: &Frame,
        at: usize,
        hit: &Hit,
        has_saved: bool,
    ) -> Result<(), Failure> {
        let mut frame = *frame;
        frame.roll.is_untyped = hit.amounts.keys().all(Option::is_none);
        let frame = &frame;
        let other = Frame { recipient: at, ..*frame }.opponent();
        let is_dealt = |kind: &DamageType| hit.amounts.keys().flatten().any(|it| it == kind);
        let bears_on_it = |effect: &Effect| match effect {
            Effect::Defense(_, against) => against.as_ref().is_none_or(is_dealt),
            Effect::Absorb(kind) | Effect::Reduce(kind, _) => is_dealt(kind),
            _ => false,
        };
        if self.scene.asks_about_the_weapon(at) && hit.is_of_a_weapon() {
            self.judge().ask_about_the_weapon(&Frame { target: other, ..*frame }, at);
        }
        let counting = self.judge().counting_on(Topics::DEFENSES, frame, at, other, bears_on_it);
        let hit = &*self.reduced(frame, at, hit, has_saved, &counting)?;
        let victim = &mut self.scene.creatures[at];
        // A form has its own defenses, in place of the creature's.
        let none = Defenses::default();
        let own = if victim.creature.form().is_some() { &none } else { &victim.creature.defenses };
        let mut absorbed = 0.0;
        let guard = |kind: Option<&DamageType>, dealt: f64| {
            let mut guard = own.against(kind);
            for effect in counting.iter().map(|it| &it.effect) {
                match effect {
                    Effect::Absorb(against) if Some(against) == kind => {
                        guard.is_immune = true;
                        absorbed += if has_saved { (dealt / 2.0).floor() } else { dealt };
                    }
                    Effect::Defense(_, Some(against)) if Some(against) != kind => {}
                    Effect::Defense(Defense::Immune, _) => guard.is_immune = true,
                    Effect::Defense(Defense::Resist, _) => guard.is_resistant = true,
                    Effect::Defense(Defense::Vulnerable, _) => guard.is_vulnerable = true,
                    _ => {}
                }
            }
            guard
        };
        let was_up = !victim.creature.is_down();
        let hp_before = victim.creature.vitals.health();
        let wound = victim.creature.vitals.suffer(hit, has_saved, guard, victim.mortality);
        let has_dropped = was_up && victim.creature.is_down();
        let taken = wound.taken;
        let has_lost_form = wound.loss.carried_over.is_some();
        for it in &counting {
            self.use_up(at, it.spends.as_ref());
        }

        let mut defenses: Vec<_> = counting.into_iter().map(|it| it.cause).collect();
        defenses.dedup();
        let event = self.outcome.events.len();
        self.tell(at, Happening::Hurt { wound, hp_before, defenses, concentration_dc: None });
        self.credit(frame, at, other.filter(|other| *other != at));
        self.last_wound = Some(event);
        let mut frame = *frame;
        frame.roll.is_critical = hit.critical;
        if has_lost_form {
            self.end_spent_form(&frame, at)?;
        }
        if taken > 0.0 {
            self.fire_for_bystanders(&frame, Moment::AnotherDamaged, at, other)?;
        }
        if has_dropped {
            self.fire(&frame, at, Moment::Dropping, other)?;
            if let Happening::Hurt { wound, .. } = &mut self.outcome.events[event].what {
                wound.loss.kills_outright &= self.scene.creatures[at].creature.is_down();
            }
        }
        // What a bond passes on to its source is not dealt by its bearer.
        let is_passed_on =
            frame.used.is_none() && frame.source == Some(self.scene.creatures[at].id);
        let mut dealer = other.filter(|other| *other != at && !is_passed_on && taken > 0.0);
        if has_dropped && self.scene.creatures[at].creature.is_down() {
            // Its dealer's triggers may ask for a condition that its fall ends.
            if let Some(dealer) = dealer.take() {
                self.fire(&frame, dealer, Moment::Damaging, Some(at))?;
            }
            self.fall(&frame, at)?;
            if let Some(feller) = other {
                self.fire(&frame, feller, Moment::Felling, Some(at))?;
            }
            self.fire_for_bystanders(&frame, Moment::AnotherFallen, at, other)?;
        }
        if taken > 0.0 {
            self.call_for_concentration(&frame, at, taken, event);
            self.fire(&frame, at, Moment::Damaged, other)?;
        }
        if let Some(dealer) = dealer {
            self.fire(&frame, dealer, Moment::Damaging, Some(at))?;
        }
        if absorbed > 0.0 {
            self.heal(&frame, at, absorbed);
        }
        Ok(())
    }

    /// A hit less what its victim's `reduce` modifiers roll.
    fn reduced<'h>(
        &mut self,
        frame: &Frame,
        at: usize,
        hit: &'h Hit,
        has_saved: bool,
        counting: &[Counting],
    ) -> Result<Cow<'h, Hit>, Failure> {
        let mut hit = Cow::Borrowed(hit);
        for Counting { cause, effect, .. } in counting {
            let Effect::Reduce(kind, dice) = effect else { continue };
            let id = frame.id.named(&cause.kind);
            let own = Frame { id, recipient: at, is_shared: false, ..*frame };
            self.tell(at, Happening::Triggered(cause.clone()));
            let less = self.roll_total(&own, Purpose::Chance, &Formula::clone(dice).into())?;
            // It comes off the half that a save leaves, and that half is taken later.
            let less = if has_saved { 2.0 * less } else { less };
            hit.to_mut()
                .amounts
                .entry(Some(kind.clone()))
                .and_modify(|it| *it = (*it - less).max(0.0));
        }
        Ok(hit)
    }

    fn call_for_concentration(&mut self, frame: &Frame, at: usize, taken: f64, event: usize) {
        let creature = &self.scene.creatures[at].creature;
        if !creature.is_concentrating() || creature.is_down() {
            return;
        }
        let is_sure =
            |it: &Effect| matches!(it, Effect::On(_, Stat::Concentration, Adjustment::Succeed));
        if let Some(sure) = self.judge().counting(frame, at, None, is_sure).pop()
            && sure.spends.is_none()
        {
            self.tell(at, Happening::Triggered(sure.cause));
            return self.tell(at, Happening::Reminded(Note::plain("still-concentrating")));
        }
        let dc = self.concentration_dc(at, taken);
        let creature = &mut self.scene.creatures[at].creature;
        creature.saves_due.push((self.scene.change, dc));
        creature.saves_due.drain(..creature.saves_due.len().saturating_sub(MAX_SAVES_DUE));
        if let Happening::Hurt { concentration_dc, .. } = &mut self.outcome.events[event].what {
            *concentration_dc = Some(dc);
        }
    }

    fn concentration_dc(&self, at: usize, taken: f64) -> u8 {
        let highest = self.scene.creatures[at].edition.numbers().highest_concentration_dc;
        health::concentration_dc(taken, highest)
    }

    pub(super) fn heal(&mut self, frame: &Frame, at: usize, amount: f64) {
        let patient = &self.scene.creatures[at];
        if patient.is_slain() {
            return self.tell(at, Happening::BeyondHealing);
        }
        match self.judge().barring(frame, at, None, Barred::Healing) {
            Some(cause) => self.tell(at, Happening::Prevented(cause)),
            None => self.raise(at, amount),
        }
    }

    /// Leaves a creature as if that damage had been so much less. That is no healing.
    pub(super) fn take_back(&mut self, at: usize, taken: Taken, less: f64) {
        let total = f64::from(taken.total);
        let less = less.min(total);
        let hp = less.min(f64::from(taken.total.saturating_sub(taken.from_temp)));
        let first_dc = self.concentration_dc(at, total);
        let lower_dc = self.concentration_dc(at, total - less);
        let creature = &mut self.scene.creatures[at].creature;
        creature.vitals.offer_temp(creature.vitals.temp() + less - hp);
        let due = creature.saves_due.pop_if(|(_, dc)| *dc == first_dc);
        if let Some((change, _)) = due
            && less < total
        {
            creature.saves_due.push((change, lower_dc));
        }
        self.raise(at, hp);
    }

    /// Heals, whatever stands in the way.
    pub(super) fn raise(&mut self, at: usize, amount: f64) {
        let vitals = &mut self.scene.creatures[at].creature.vitals;
        let before = vitals.health();
        vitals.heal(amount, Mortality::Revivable);
        let gain = vitals.health() - before;
        self.tell(at, Happening::Healed(gain));
    }

    /// Changes its HP in some other way than by damage, and ends what its falling ends.
    pub(super) fn change_vitals(
        &mut self,
        frame: &Frame,
        at: usize,
        change: impl FnOnce(&mut Vitals),
    ) -> Result<(), Failure> {
        let creature = &mut self.scene.creatures[at].creature;
        let was_up = !creature.is_down();
        change(&mut creature.vitals);
        let has_dropped = was_up && creature.is_down();
        self.end_spent_form(frame, at)?;
        if has_dropped { self.fall(frame, at) } else { Ok(()) }
    }

    fn fall(&mut self, frame: &Frame, at: usize) -> Result<(), Failure> {
        self.end_by_gaining(frame, at, &[])?;
        self.fire(frame, at, Moment::Fallen, None)
    }
}
