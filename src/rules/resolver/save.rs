//! Saves and checks: those of an activity, those that are called for, concentration and death saves.

use super::damage::split_damage;
use super::frame::{Frame, RollFacts};
use super::{
    Applied, Called, Cause, Failure, Happening, Question, Ready, Resolver, Roll, RollKind, StepId,
};
use crate::dice::{Formula, Natural, RollType};
use crate::health::DeathSave;
use crate::ids::{CreatureId, RequestId};
use crate::rules::creature::{CONCENTRATING, kind_of};
use crate::rules::model::{Adjustment, Dc, Effect, Role, Save, Stat, Step, Term};
use crate::rules::sheet::{Ability, Sheet, Test};
use crate::rules::terms::condition_key;

/// A roll that a creature is asked to make.
struct Asked<'a> {
    kind: RollKind,
    called: &'a Called,
    /// Where the text of `called` has none.
    dc: Option<i64>,
    /// A stat that it counts as, beyond those of its test.
    also: Option<Stat>,
    /// What the statuses of whoever calls for it do to it.
    imposed: Vec<Applied>,
}

impl Resolver<'_> {
    pub(super) fn save(&mut self, frame: &Frame, save: &Save) -> Result<(), Failure> {
        let saver = frame.recipient;
        // A save that a condition calls for is made against its source.
        let target =
            frame.target.or(frame.place_of(Role::Source, self.scene).filter(|it| *it != saver));
        let frame = &Frame { only: None, target, ..frame.for_own_roll() };
        let test = match save.dc {
            Dc::Contest(_) => self.scene.creatures[saver].profile.check_to_break_free(),
            _ => save.test,
        };
        let mut called = Called::plain(test);
        let caller = frame.you.filter(|you| *you != saver && frame.used.is_some());
        let mut imposed = Vec::new();
        if let Some(caller) = caller {
            imposed =
                self.adjustments(frame, caller, Some(saver), &[Stat::Dc, Stat::TargetSave], None);
        }
        for (number, edge) in save.edges.iter().enumerate() {
            if let Effect::On(_, stat, adjustment) = &edge.effect
                && edge.when.as_ref().is_none_or(|test| self.judge().holds(frame, test))
            {
                let cause = frame.roll.activity.map(|it| Cause::named(&it.name));
                let id = frame.id.then(number as u64);
                imposed.push(Applied { cause, stat: *stat, adjustment: adjustment.clone(), id });
            }
        }
        let on_dc = imposed.extract_if(.., |it| it.stat == Stat::Dc);
        let harder: i64 = on_dc.filter_map(|it| it.bonus()?.number()).sum();
        let dc = match &save.dc {
            Dc::Fixed(dc) => Some(dc + harder),
            Dc::Rolled => Some(self.last_roll),
            Dc::PlusDamage(dc) => Some(dc + self.last_wound().map_or(0, |it| it.taken as i64)),
            Dc::Contest(other) => match self.contest_dc(frame, *other)? {
                None => return Ok(()),
                dc => dc,
            },
            Dc::Typed(text) => {
                called.text.clone_from(text);
                None
            }
        };
        let shown = match dc {
            Some(dc) => Some(dc),
            None => called.formula(0)?.parts().first().and_then(|part| part.dc()),
        };
        let is_half = save.is_half;
        // Each side of a contest names its own check.
        let is_contest = matches!(save.dc, Dc::Contest(_));
        if frame.is_shared && !is_contest {
            self.tell(saver, Happening::Called { test, dc: shown, is_half });
        } else if frame.used.is_none()
            && frame.condition.is_none()
            && frame.you == Some(saver)
            && !self.scene.creatures[saver].id.is_monster()
        {
            self.tell(saver, Happening::CalledByTrait { test, dc: shown });
        }

        let against = at_stake(frame, save);
        let roll = RollFacts { against: &against, is_critical: false, ..frame.roll };
        let mut frame = Frame { roll, ..*frame };
        let (damage, rest) = split_damage(&save.fail);
        // An area's damage is known before anyone has saved.
        let extras = match damage {
            [] => Vec::new(),
            _ => self.own_extras(&frame, Stat::SaveDamage),
        };
        let is_half = is_half || extras.iter().any(|it| it.adjustment == Adjustment::Glance);
        let hit = self.roll_damage(&frame.step(0, 0), damage, extras)?;
        let kind = match test {
            Test::Save(ability) if hit.is_some() => RollKind::SaveAgainstDamage(ability),
            _ => RollKind::Test(called.test),
        };
        let asked = Asked { kind, called: &called, dc, also: None, imposed };
        let Some(roll) = self.test(&frame, &asked)? else { return Ok(()) };
        let has_passed = roll.success == Some(true);
        frame.roll.failed_by = shown.map_or(0, |dc| dc - roll.total);
        let evades = roll.effects.iter().any(|it| {
            it.adjustment == Adjustment::Halve || it.adjustment == Adjustment::Evade && is_half
        });
        self.tell(saver, Happening::Rolled(roll));

        let is_spared = has_passed && (evades || !is_half);
        if let Some(hit) = hit
            && !is_spared
        {
            let hit = if evades { hit.halved() } else { hit };
            self.hurt(&frame, saver, &hit, has_passed)?;
        }
        if has_passed {
            self.take_steps(&frame, 1, &save.pass)
        } else {
            self.take_steps_from(&frame, 0, damage.len(), rest)
        }
    }

    /// The other creature of a contest rolls first. `None` while that waits for its player.
    fn contest_dc(&mut self, frame: &Frame, test: Test) -> Result<Option<i64>, Failure> {
        let saver = frame.recipient;
        let is_escape = frame.you == Some(saver);
        let holder = frame.condition.and_then(|(_, it)| self.scene.place_of(it.source?));
        let Some(other) = (if is_escape { holder } else { frame.you }) else {
            return Ok(Some(0));
        };
        if !is_escape {
            self.answers.make_ready(Ready::Anyway(self.scene.creatures[other].id));
        }
        let own =
            Frame { you: Some(other), recipient: other, target: Some(saver), ..frame.step(2, 0) };
        let called = Called::plain(test);
        let kind = RollKind::Test(called.test);
        let asked = Asked { kind, called: &called, dc: None, also: None, imposed: Vec::new() };
        let Some(roll) = self.test(&own, &asked)? else { return Ok(None) };
        // A tie changes nothing.
        let dc = roll.total + i64::from(is_escape);
        self.tell(other, Happening::Rolled(roll));
        Ok(Some(dc))
    }

    pub(super) fn call(&mut self, roller: CreatureId, called: &Called) -> Result<(), Failure> {
        let Some(at) = self.scene.place_of(roller) else { return Ok(()) };
        let asked = Asked {
            kind: RollKind::Test(called.test),
            called,
            dc: None,
            also: None,
            imposed: Vec::new(),
        };
        if let Some(roll) = self.test(&Frame::alone(self.deed, at), &asked)? {
            self.tell(at, Happening::Rolled(roll));
        }
        Ok(())
    }

    pub(super) fn concentrate(&mut self, id: CreatureId, by: RequestId) -> Result<(), Failure> {
        let Some(at) = self.scene.place_of(id) else { return Ok(()) };
        let due = &mut self.scene.creatures[at].creature.saves_due;
        let due: Vec<_> = due.extract_if(.., |(change, _)| *change == by).collect();
        let called = Called::plain(Test::Save(Ability::Con));
        for (index, (_, dc)) in due.into_iter().enumerate() {
            let frame = Frame::alone(self.deed, at).step(0, index);
            let dc = Some(dc.into());
            let test = Test::Save(Ability::Con);
            self.tell(at, Happening::Called { test, dc, is_half: false });
            let kind = RollKind::Test(called.test);
            let asked = Asked {
                kind,
                called: &called,
                dc,
                also: Some(Stat::Concentration),
                imposed: Vec::new(),
            };
            let Some(roll) = self.test(&frame, &asked)? else { continue };
            let has_failed = roll.success == Some(false);
            self.tell(at, Happening::Rolled(roll));
            if has_failed {
                return self.remove(&frame, at, CONCENTRATING);
            }
        }
        Ok(())
    }

    /// Does nothing unless the creature is dying.
    pub(super) fn death_save(&mut self, frame: &Frame, mode: RollType) -> Result<(), Failure> {
        let at = frame.recipient;
        let dying = &self.scene.creatures[at];
        if !dying.creature.vitals.is_dying(dying.mortality) {
            return Ok(());
        }
        let mut own = Formula::d20(0, None);
        own.add_mode(mode)?;
        let answer = self.answers.place_of(frame.roll_id());
        let frame = &Frame { roll: RollFacts { is_death_save: true, ..frame.roll }, ..*frame };
        let amended = self.amendments(frame, answer, Stat::Save)?;
        let mut effects = self.adjustments(frame, at, None, &[Stat::Save, Stat::DeathSave], None);
        effects.extend(amended);
        let is_made_twenty = effects.iter().any(|it| it.adjustment == Adjustment::LeastFace(20));
        let mut roll = self.roll_d20(at, RollKind::DeathSave, answer, &own.into(), effects)?;
        let save = match roll.natural {
            _ if is_made_twenty => DeathSave::NaturalTwenty,
            Some(Natural::Twenty | Natural::CriticalSuccess) => DeathSave::NaturalTwenty,
            Some(Natural::One) => DeathSave::NaturalOne,
            _ if roll.success.unwrap_or(roll.total >= DeathSave::DC) => DeathSave::Success,
            _ => DeathSave::Failure,
        };
        roll.success = Some(matches!(save, DeathSave::Success | DeathSave::NaturalTwenty));
        self.scene.creatures[at].creature.vitals.death_save(save);
        self.tell(at, Happening::Rolled(roll));
        self.tell(at, Happening::DeathSave(save));

        Ok(())
    }

    /// `None` while it waits for its player.
    fn test(&mut self, frame: &Frame, asked: &Asked) -> Result<Option<Roll>, Failure> {
        let at = frame.recipient;
        let test = asked.called.test;
        let answer = self.answers.place_of(frame.roll_id());
        let is_sure = self.cannot_fail(frame, asked);
        let Some(bonus) = self.bonus(at, answer, test, is_sure) else {
            let roller = self.scene.creatures[at].id;
            self.outcome.questions.push(Question::Roll { roller, test });
            return Ok(None);
        };
        let number = bonus.unwrap_or_default();
        let own = match asked.dc {
            Some(dc) => Formula::d20(number, Some(dc)),
            None => asked.called.formula(number)?,
        };
        let mut stats = match test {
            Some(Test::Save(_)) => vec![Stat::Save],
            Some(Test::Check(_)) => vec![Stat::Check],
            Some(Test::Skill(skill)) => vec![Stat::Check, Stat::Skill(skill)],
            Some(Test::Initiative) => vec![Stat::Check, Stat::Initiative],
            None => Vec::new(),
        };
        stats.extend(asked.also);
        let sheet = &self.scene.creatures[at].profile;
        let mut frame = *frame;
        frame.roll.test = test;
        frame.roll.is_proficient = test.is_some_and(|test| {
            sheet.bonus(test) >= sheet.modifier(test.ability()) + sheet.proficiency()
        });
        let with_tool = asked.called.tool.as_ref().and_then(|tool| tool_bonus(sheet, tool));
        frame.roll.is_proficient |= with_tool.is_some();
        let frame = &frame;
        let amended = self.amendments(frame, answer, *stats.first().unwrap_or(&Stat::Check))?;
        let ability = test.map(Test::ability);
        let mut effects = self.adjustments(frame, at, frame.opponent(), &stats, ability);
        effects.extend(with_tool);
        effects.extend(asked.imposed.iter().cloned());
        effects.extend(amended);
        let roll = self.roll_d20(at, asked.kind, answer, &own.into(), effects)?;
        self.refund(&roll);
        Ok(Some(Roll {
            lacks_bonus: bonus.is_none(),
            against: frame.roll.against.to_vec(),
            ..roll
        }))
    }

    /// Whether a save succeeds and does no harm whatever is rolled, so that nobody need be asked.
    fn cannot_fail(&mut self, frame: &Frame, asked: &Asked) -> bool {
        let at = frame.recipient;
        let Some(Test::Save(ability)) = asked.called.test else { return false };
        if frame.used.is_none() || self.scene.creatures[at].id.is_monster() {
            return false;
        }
        let mut has = |wanted: Adjustment| {
            let is_it = |effect: &Effect| matches!(effect, Effect::On(only, Stat::Save, it) if *it == wanted && only.is_none_or(|only| only == ability));
            asked.imposed.iter().any(|it| it.adjustment == wanted)
                || !self.judge().counting(frame, at, frame.opponent(), is_it).is_empty()
        };
        let could_hurt = matches!(asked.kind, RollKind::SaveAgainstDamage(_));
        has(Adjustment::Succeed) && (!could_hurt || has(Adjustment::Evade))
    }

    /// `None` while the roll waits, and `Some(None)` if it is made with no bonus known.
    fn bonus(
        &mut self,
        at: usize,
        answer: usize,
        test: Option<Test>,
        is_sure: bool,
    ) -> Option<Option<i64>> {
        let roller = &self.scene.creatures[at];
        let kept = &mut self.answers.rolls[answer].number;
        if kept.is_some() {
            return Some(*kept);
        }
        let of_sheet = match test {
            Some(test) if roller.id.is_monster() => Some(roller.profile.bonus(test)),
            Some(test) => roller.profile.known_bonus(test),
            None => Some(0),
        };
        let mut is_ready = roller.id.is_monster() || is_sure;
        let mut bonus = of_sheet;
        for ready in self.answers.ready.iter().filter(|it| it.creature() == roller.id) {
            match *ready {
                Ready::Picked(_, picked_for, picked) if Some(picked_for) == test => {
                    bonus = Some(picked);
                    is_ready = true;
                }
                Ready::Picked(..) | Ready::OfSheet(_) => is_ready |= of_sheet.is_some(),
                Ready::Anyway(_) => is_ready = true,
            }
        }
        if is_ready {
            *kept = bonus.map(i64::from);
        }
        is_ready.then_some(*kept)
    }
}

/// The kinds of condition that a failure would give, and those of the one that the save is repeated for.
fn at_stake(frame: &Frame, save: &Save) -> Vec<String> {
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

/// `None` for one who is not proficient with it.
fn tool_bonus(sheet: &Sheet, tool: &str) -> Option<Applied> {
    let bonus = sheet.build.tools.get(tool)?.bonus(sheet.proficiency());

    Some(Applied {
        cause: Some(Cause::named(tool)),
        stat: Stat::Check,
        adjustment: Adjustment::Bonus(Term::of_number(bonus.into())?),
        id: StepId::default().named(tool),
    })
}
