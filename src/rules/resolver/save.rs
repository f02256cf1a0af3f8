//! A `save`, `check` or `contest` step: its DC, its damage, and the steps that follow from it.

use super::checks::Asked;
use super::damage::{Share, split_damage};
use super::frame::{Frame, RollFacts};
use super::{Applied, Called, Cause, Failure, Happening, Ready, Resolver, RollKind};
use crate::rules::creature::kind_of;
use crate::rules::model::{Adjustment, Dc, Effect, Role, Save, Stat, Step};
use crate::rules::sheet::Test;
use crate::rules::terms::condition_key;

impl Resolver<'_> {
    pub(super) fn save(&mut self, frame: &Frame, save: &Save) -> Result<(), Failure> {
        let saver = frame.recipient;
        // A save that a condition calls for is made against its source.
        let source = frame.place_of(Role::Source, self.scene).filter(|it| *it != saver);
        let frame = &Frame { only: None, target: frame.target.or(source), ..frame.for_own_roll() };
        let test = match save.dc {
            Dc::Contest(_) => self.scene.creatures[saver].profile.check_to_break_free(),
            _ => save.test,
        };
        let mut called = Called::plain(test);
        let mut imposed = self.imposed_on(frame, save);
        let on_dc = imposed.extract_if(.., |it| it.stat == Stat::Dc);
        let dc_bonus: i64 = on_dc.filter_map(|it| it.bonus()?.number()).sum();
        let dc = match &save.dc {
            Dc::Fixed(dc) => Some(dc + dc_bonus),
            Dc::Rolled => Some(self.last_roll),
            Dc::PlusDamage(dc) => Some(dc + self.last_wound().map_or(0, |it| it.taken as i64)),
            Dc::Contest(other) => {
                let Some(dc) = self.contest_dc(frame, *other)? else { return Ok(()) };
                Some(dc)
            }
            Dc::Typed(text) => {
                called.text.clone_from(text);
                None
            }
        };
        let shown_dc = match dc {
            Some(dc) => Some(dc),
            None => called.formula(0)?.parts().first().and_then(|part| part.dc()),
        };
        self.announce(frame, save, test, shown_dc);
        self.roll_save(frame, save, Asked { dc, imposed, ..Asked::plain(&called) }, shown_dc)
    }

    /// What the statuses of whoever calls for a save, and the save's own line, do to it.
    fn imposed_on(&mut self, frame: &Frame, save: &Save) -> Vec<Applied> {
        let saver = frame.recipient;
        let mut imposed = Vec::new();
        if let Some(caller) = frame.you
            && caller != saver
            && frame.used.is_some()
        {
            imposed =
                self.adjustments(frame, caller, Some(saver), &[Stat::Dc, Stat::TargetSave], None);
        }
        for (number, edge) in save.edges.iter().enumerate() {
            if let Effect::On(_, stat, adjustment) = &edge.effect
                && self.judge().allows(frame, edge.when.as_ref())
            {
                let cause = frame.roll.activity.map(|it| Cause::named(&it.name));
                let id = frame.id.then(number as u64);
                imposed.push(Applied { cause, stat: *stat, adjustment: adjustment.clone(), id });
            }
        }
        imposed
    }

    /// Says which save is called for, where its roll alone would not make that clear.
    fn announce(&mut self, frame: &Frame, save: &Save, test: Test, dc: Option<i64>) {
        let saver = frame.recipient;
        // A contest has no one test to announce, since each side makes its own check.
        let is_contest = matches!(save.dc, Dc::Contest(_));
        let is_of_own_trait =
            frame.used.is_none() && frame.condition.is_none() && frame.you == Some(saver);
        if frame.is_shared && !is_contest {
            self.tell(saver, Happening::Called { test, dc, is_half: save.is_half });
        } else if is_of_own_trait && !self.scene.creatures[saver].id.is_monster() {
            self.tell(saver, Happening::CalledByTrait { test, dc });
        }
    }

    /// Rolls the damage and the save, and takes the steps of a failure or of a success.
    fn roll_save(
        &mut self,
        frame: &Frame,
        save: &Save,
        mut asked: Asked,
        dc: Option<i64>,
    ) -> Result<(), Failure> {
        let against = conditions_at_stake(frame, save);
        let roll = RollFacts { against: &against, is_critical: false, ..frame.roll };
        let mut frame = Frame { roll, ..*frame };

        // The damage is rolled first, so that it is known while the saves of an area still wait.
        let (damage, rest) = split_damage(&save.fail);
        let extras =
            if damage.is_empty() { Vec::new() } else { self.own_extras(&frame, Stat::SaveDamage) };
        let is_half = save.is_half || extras.iter().any(|it| it.adjustment == Adjustment::Glance);
        let hit = self.roll_damage(&frame.step(0, 0), damage, extras)?;
        if let Some(Test::Save(ability)) = asked.called.test
            && hit.is_some()
        {
            asked.kind = RollKind::SaveAgainstDamage(ability);
        }

        let Some(roll) = self.roll_test(&frame, &asked)? else { return Ok(()) };
        let has_passed = roll.success == Some(true);
        frame.roll.failed_by = dc.map_or(0, |dc| dc - roll.total);
        let has = |wanted: Adjustment| roll.effects.iter().any(|it| it.adjustment == wanted);
        let evades = has(Adjustment::Halve) || is_half && has(Adjustment::Evade);
        self.tell(frame.recipient, Happening::Rolled(roll));

        if has_passed {
            if let Some(hit) = hit
                && is_half
                && !evades
            {
                self.hurt(&frame, &hit, Share::Half)?;
            }
            return self.take_steps(&frame, 1, &save.pass);
        }
        if let Some(hit) = hit {
            let hit = if evades { hit.halved() } else { hit };
            self.hurt(&frame, &hit, Share::Full)?;
        }
        self.take_steps_from(&frame, 0, damage.len(), rest)
    }

    /// Rolls for the other creature of a contest. It is `None` while that roll waits for its player.
    fn contest_dc(&mut self, frame: &Frame, test: Test) -> Result<Option<i64>, Failure> {
        let saver = frame.recipient;
        let is_escape = frame.you == Some(saver);
        let other = if is_escape { frame.condition_source(self.scene) } else { frame.you };
        let Some(other) = other else { return Ok(Some(0)) };
        if !is_escape {
            self.answers.make_ready(Ready::Anyway(self.scene.creatures[other].id));
        }
        let own =
            Frame { you: Some(other), recipient: other, target: Some(saver), ..frame.step(2, 0) };
        let called = Called::plain(test);
        let Some(roll) = self.roll_test(&own, &Asked::plain(&called))? else { return Ok(None) };
        // A tie leaves things as they were, so whoever tries to escape has to beat the total.
        let dc = roll.total + i64::from(is_escape);
        self.tell(other, Happening::Rolled(roll));
        Ok(Some(dc))
    }
}

/// The kinds of condition that a failure would give, and those of the one that the save is repeated for.
fn conditions_at_stake(frame: &Frame, save: &Save) -> Vec<String> {
    let mut kinds = Vec::new();
    for step in Step::flatten(&save.fail) {
        if let Step::Give(gift) = step {
            kinds.push(condition_key(&gift.status.name));
            kinds.extend(gift.status.includes.iter().cloned());
        }
    }
    // An action that a condition gives may be a save to end it.
    let is_repeated = frame.used.is_none() || save.pass.contains(&Step::EndThis);
    if is_repeated && let Some((key, condition)) = frame.condition {
        kinds.push(kind_of(key).to_owned());
        kinds.extend(condition.rules.iter().flat_map(|own| &own.includes).cloned());
    }
    kinds
}
