//! Short and long rests: what comes back, and what runs out.

use super::frame::Frame;
use super::{Failure, Happening, Participant, Resolver, Rest};
use crate::i18n::fold;
use crate::rules::book;
use crate::rules::character::{CounterKind, Reset};
use crate::rules::creature::{CONCENTRATING, DRAINED, EXHAUSTION, kind_of};
use crate::rules::model::{Barred, Limit, Moment, ROUNDS_IN_AN_HOUR};

impl Resolver<'_> {
    /// Does nothing for the slain.
    pub(super) fn rest(&mut self, frame: &Frame, rest: Rest) -> Result<(), Failure> {
        let at = frame.recipient;
        if self.scene.creatures[at].is_slain() {
            self.tell(at, Happening::BeyondHealing);
            return Ok(());
        }
        // Whoever is awake at its end gets up.
        if rest == Rest::Long || !self.scene.creatures[at].creature.is_down() {
            self.remove(frame, at, "prone")?;
        }
        let (barred, length) = match rest {
            Rest::Short => (Barred::ShortRests, ROUNDS_IN_AN_HOUR),
            Rest::Long => (Barred::LongRests, 8 * ROUNDS_IN_AN_HOUR),
        };
        if let Some(cause) = self.judge().barring(frame, at, None, barred) {
            self.tell(at, Happening::Prevented(cause));
            return self.pass_time(frame, length);
        }
        match rest {
            Rest::Short => {
                self.regain_by_short_rest(at);
                self.pass_time(frame, length)?;
                self.fire(frame, at, Moment::ShortRest, None)
            }
            Rest::Long => self.long_rest(frame, length),
        }
    }

    fn long_rest(&mut self, frame: &Frame, length: u32) -> Result<(), Failure> {
        let at = frame.recipient;
        self.regain_by_long_rest(at);
        self.remove(frame, at, DRAINED)?;
        self.ease(frame, at, EXHAUSTION)?;
        self.fire(frame, at, Moment::LongRest, None)?;
        // Nobody concentrates in their sleep.
        self.remove(frame, at, CONCENTRATING)?;
        self.pass_time(frame, length)?;
        // This is asked after the time has passed, since only a curse that is still on prevents healing.
        let curse = self.judge().barring(frame, at, None, Barred::Healing);
        let Participant { creature, mortality, .. } = &mut self.scene.creatures[at];
        match curse {
            None => creature.vitals.rest(*mortality),
            Some(cause) => {
                creature.vitals.clear_temp();
                self.tell(at, Happening::Prevented(cause));
            }
        }
        Ok(())
    }

    /// Gives back all counters that a rest resets, and hit dice from the largest down.
    fn regain_by_long_rest(&mut self, at: usize) {
        let Participant { creature, profile, edition, .. } = &mut self.scene.creatures[at];
        let counters = profile.counters();
        let all_dice: u32 = profile.hit_dice.values().copied().map(u32::from).sum();
        let mut to_regain = (all_dice / edition.numbers().hit_dice_for_each_regained).max(1);
        let mut still_spent = Vec::new();
        for (&sides, &count) in profile.hit_dice.iter().rev() {
            let key = CounterKind::HitDie(sides).key();
            let spent = creature.spent(&key).min(count.into());
            let regained = spent.min(to_regain);
            to_regain -= regained;
            still_spent.push((key, spent - regained));
        }
        let is_kept =
            |key: &String| counters.iter().any(|it| it.key == *key && it.reset == Reset::Never);
        creature.spent.retain(|key, _| is_kept(key));
        for (key, spent) in still_spent {
            creature.set_spent(&key, spent);
        }
    }

    pub(super) fn regain_by_short_rest(&mut self, at: usize) {
        let Participant { creature, profile, .. } = &mut self.scene.creatures[at];
        for counter in &profile.counters() {
            let spent = counter.max - creature.left(counter);
            creature.set_spent(&counter.key, spent.saturating_sub(counter.short_rest));
        }
        for activity in profile.activities() {
            if matches!(
                activity.limit,
                Some(Limit::PerRest(_) | Limit::PerRound(_) | Limit::Recharge(_))
            ) {
                creature.set_spent(&fold(&activity.name), 0);
            }
        }
    }

    /// Counts down the recipient's conditions. Time passes for it alone, since those who rest
    /// together may each give the command.
    fn pass_time(&mut self, frame: &Frame, rounds: u32) -> Result<(), Failure> {
        let at = frame.recipient;
        for (key, condition) in &mut self.scene.creatures[at].creature.conditions.0 {
            let edition = condition.edition;
            let at_most = || book::condition(edition, kind_of(key))?.lasts_at_most;
            match condition.rounds {
                Some(left) => condition.rounds = Some(left.saturating_sub(rounds)),
                None => {
                    let left = condition.lasts.or_else(at_most);
                    condition.lasts = left.map(|left| left.saturating_sub(rounds));
                }
            }
        }
        self.remove_where(&frame.with_time_up(), at, |_, it| it.rounds.or(it.lasts) == Some(0))
    }
}
