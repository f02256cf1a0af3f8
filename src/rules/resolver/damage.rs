//! What damage does to a creature: its defenses, its fall, and the triggers that follow.

use std::borrow::Cow;

use super::effects::InForce;
use super::frame::Frame;
use super::{Failure, Happening, Participant, Purpose, Resolver};
use crate::dice::Formula;
use crate::health::{DamageType, Defenses, Hit, Vitals, Wound};
use crate::rules::action::Defense;
use crate::rules::creature::DEATH;
use crate::rules::model::{Effect, Moment, Step, Topics};

/// How much of a hit a creature takes, before its defenses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Share {
    Full,
    /// It has made its save.
    Half,
}

/// Splits a block into the damage that it begins with and its other steps.
pub(super) fn split_damage(steps: &[Step]) -> (&[Step], &[Step]) {
    steps.split_at(steps.iter().take_while(|step| step.is_damage()).count())
}

impl Resolver<'_> {
    /// Deals a hit to the recipient, through its defenses, temporary HP, death saves and concentration.
    pub(super) fn hurt(&mut self, frame: &Frame, hit: &Hit, share: Share) -> Result<(), Failure> {
        let at = frame.recipient;
        let other = frame.opponent();
        let mut frame = *frame;
        frame.roll.is_untyped = hit.amounts.keys().all(Option::is_none);
        let defenses = self.defenses_against(&frame, hit);
        let hit = self.reduced(&frame, hit, share, &defenses)?;

        let victim = &mut self.scene.creatures[at];
        let was_up = !victim.creature.is_down();
        let hp_before = victim.creature.vitals.health();
        let (wound, absorbed) = victim.suffer(&hit, share, &defenses);
        let has_dropped = was_up && victim.creature.is_down();
        let taken = wound.taken;
        let has_lost_form = wound.loss.carried_over.is_some();
        for defense in &defenses {
            self.use_up(at, defense.spends.as_ref());
        }

        let mut defenses: Vec<_> = defenses.into_iter().map(|it| it.cause).collect();
        defenses.dedup();
        let event = self.outcome.events.len();
        self.tell(at, Happening::Hurt { wound, hp_before, defenses, concentration_dc: None });
        self.credit(&frame, at, other.filter(|other| *other != at));
        self.last_wound = Some(event);

        frame.roll.is_critical = hit.critical;
        if has_lost_form {
            self.end_spent_form(&frame, at)?;
        }
        self.fire_after_damage(&frame, Injury { event, taken, has_dropped })?;
        if absorbed > 0.0 {
            self.heal(&frame, at, absorbed);
        }
        Ok(())
    }

    /// The modifiers of the recipient's statuses that change this hit.
    fn defenses_against(&mut self, frame: &Frame, hit: &Hit) -> Vec<InForce> {
        let at = frame.recipient;
        let other = frame.opponent();
        if self.scene.asks_about_the_weapon(at) && hit.is_of_a_weapon() {
            self.judge().ask_about_the_weapon(&Frame { target: other, ..*frame }, at);
        }
        let is_dealt = |kind: &DamageType| hit.amounts.keys().flatten().any(|it| it == kind);
        let changes_it = |effect: &Effect| match effect {
            Effect::Defense(_, against) => against.as_ref().is_none_or(is_dealt),
            Effect::Absorb(kind) | Effect::Reduce(kind, _) => is_dealt(kind),
            _ => false,
        };
        self.judge().in_force_on(Topics::DEFENSES, frame, at, other, changes_it)
    }

    /// A hit less what the `reduce` modifiers among these defenses roll.
    fn reduced<'h>(
        &mut self,
        frame: &Frame,
        hit: &'h Hit,
        share: Share,
        defenses: &[InForce],
    ) -> Result<Cow<'h, Hit>, Failure> {
        let mut hit = Cow::Borrowed(hit);
        for InForce { cause, effect, .. } in defenses {
            let Effect::Reduce(kind, dice) = effect else { continue };
            let own = Frame { id: frame.id.named(&cause.kind), is_shared: false, ..*frame };
            self.tell(frame.recipient, Happening::Triggered(cause.clone()));
            let mut less = self.roll_total(&own, Purpose::Chance, &Formula::clone(dice).into())?;
            // The reduction comes after the save, but the hit has yet to be halved, so it counts twice.
            if share == Share::Half {
                less *= 2.0;
            }
            if let Some(dealt) = hit.to_mut().amounts.get_mut(&Some(kind.clone())) {
                *dealt = (*dealt - less).max(0.0);
            }
        }
        Ok(hit)
    }

    fn fire_after_damage(&mut self, frame: &Frame, injury: Injury) -> Result<(), Failure> {
        let Injury { event, taken, has_dropped } = injury;
        let at = frame.recipient;
        let other = frame.opponent();
        if taken > 0.0 {
            self.fire_for_bystanders(frame, Moment::AnotherDamaged, at, other)?;
        }
        if has_dropped {
            self.fire(frame, at, Moment::Dropping, other)?;
            // A trait such as Undead Fortitude may have kept it up.
            if let Happening::Hurt { wound, .. } = &mut self.outcome.events[event].what {
                wound.loss.kills_outright &= self.scene.creatures[at].creature.is_down();
            }
        }
        // The damage that Warding Bond passes on to its caster is not dealt by the warded creature.
        let is_passed_on =
            frame.used.is_none() && frame.source == Some(self.scene.creatures[at].id);
        let has_dealer = other != Some(at) && !is_passed_on && taken > 0.0;
        let mut dealer = if has_dealer { other } else { None };
        if has_dropped && self.scene.creatures[at].creature.is_down() {
            // The dealer's triggers come first here, since they may test a condition that the fall ends.
            if let Some(dealer) = dealer.take() {
                self.fire(frame, dealer, Moment::Damaging, Some(at))?;
            }
            self.fall(frame, at)?;
            if let Some(feller) = other {
                self.fire(frame, feller, Moment::Felling, Some(at))?;
            }
            self.fire_for_bystanders(frame, Moment::AnotherFallen, at, other)?;
        }
        if taken > 0.0 {
            self.call_for_concentration(frame, at, taken, event);
            self.fire(frame, at, Moment::Damaged, other)?;
        }
        if let Some(dealer) = dealer {
            self.fire(frame, dealer, Moment::Damaging, Some(at))?;
        }
        Ok(())
    }

    /// Kills the recipient, unless it is `immune to death`.
    pub(super) fn kill(&mut self, frame: &Frame) -> Result<(), Failure> {
        let at = frame.recipient;
        let wards = |effect: &Effect| matches!(effect, Effect::Immunity(kind) if kind == DEATH);
        let Some(ward) = self.judge().in_force(frame, at, frame.opponent(), wards).pop() else {
            self.tell(at, Happening::Killed);
            return self.change_vitals(frame, at, |vitals| vitals.kill());
        };
        self.use_up(at, ward.spends.as_ref());
        self.tell(at, Happening::Prevented(ward.cause));
        Ok(())
    }

    /// Changes a creature's HP in some other way than by damage. If that brings it to 0, it falls
    /// as usual.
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

/// What the triggers that follow a hit depend on.
struct Injury {
    /// The place of its `Hurt` event in the outcome.
    event: usize,
    taken: f64,
    /// The hit has brought its victim to 0 HP.
    has_dropped: bool,
}

impl Participant {
    /// Takes a hit through its own defenses and these. Returns the wound, and how much of the hit is
    /// absorbed as healing.
    fn suffer(&mut self, hit: &Hit, share: Share, defenses: &[InForce]) -> (Wound, f64) {
        let has_saved = share == Share::Half;
        // A form has its own defenses, in place of the creature's.
        let none = Defenses::default();
        let own = if self.creature.form().is_some() { &none } else { &self.creature.defenses };
        let mut absorbed = 0.0;
        let guard = |kind: Option<&DamageType>, dealt: f64| {
            let mut guard = own.against(kind);
            for defense in defenses {
                match &defense.effect {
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
        let wound = self.creature.vitals.suffer(hit, has_saved, guard, self.mortality);
        (wound, absorbed)
    }
}
