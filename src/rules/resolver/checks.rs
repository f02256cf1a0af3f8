//! The d20 of a save or a check: its bonus, its modifiers, and whether it waits for its player.

use super::frame::{Frame, RollFacts};
use super::{
    Applied, Called, Cause, Failure, Happening, Question, Ready, Resolver, Roll, RollKind, StepId,
};
use crate::dice::{Formula, Natural, RollType};
use crate::health::DeathSave;
use crate::ids::CreatureId;
use crate::rules::model::{Adjustment, Effect, Stat, Term};
use crate::rules::sheet::{Sheet, Test};

/// A roll that a creature is asked to make.
pub(super) struct Asked<'a> {
    pub kind: RollKind,
    pub called: &'a Called,
    /// Without one, the text of `called` may have a DC.
    pub dc: Option<i64>,
    /// A stat that it counts as, beyond those of its test.
    pub also: Option<Stat>,
    /// What the statuses of whoever calls for it do to it.
    pub imposed: Vec<Applied>,
}

impl<'a> Asked<'a> {
    pub fn plain(called: &'a Called) -> Self {
        Self {
            kind: RollKind::Test(called.test),
            called,
            dc: None,
            also: None,
            imposed: Vec::new(),
        }
    }

    /// The stats whose modifiers count for it, the most general first.
    fn stats(&self) -> Vec<Stat> {
        let mut stats = match self.called.test {
            Some(Test::Save(_)) => vec![Stat::Save],
            Some(Test::Check(_)) => vec![Stat::Check],
            Some(Test::Skill(skill)) => vec![Stat::Check, Stat::Skill(skill)],
            Some(Test::Initiative) => vec![Stat::Check, Stat::Initiative],
            None => Vec::new(),
        };
        stats.extend(self.also);
        stats
    }
}

#[derive(PartialEq)]
enum Bonus {
    Known(i64),
    /// No sheet has it, so the roll is made with +0.
    Unknown,
    /// The roll waits for its player.
    Awaited,
}

impl Resolver<'_> {
    /// Makes a roll that was called for by itself, and from which nothing follows.
    pub(super) fn call(&mut self, roller: CreatureId, called: &Called) -> Result<(), Failure> {
        let Some(at) = self.scene.place_of(roller) else { return Ok(()) };
        if let Some(roll) = self.roll_test(&Frame::alone(self.deed, at), &Asked::plain(called))? {
            self.tell(at, Happening::Rolled(roll));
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

    /// Rolls a save or a check for the recipient. It is `None` while the roll waits for its player.
    pub(super) fn roll_test(
        &mut self,
        frame: &Frame,
        asked: &Asked,
    ) -> Result<Option<Roll>, Failure> {
        let at = frame.recipient;
        let test = asked.called.test;
        let answer = self.answers.place_of(frame.roll_id());
        let bonus = self.bonus(frame, asked, answer);
        let number = match bonus {
            Bonus::Known(number) => number,
            Bonus::Unknown => 0,
            Bonus::Awaited => {
                let roller = self.scene.creatures[at].id;
                self.outcome.questions.push(Question::Roll { roller, test });
                return Ok(None);
            }
        };
        let own = match asked.dc {
            Some(dc) => Formula::d20(number, Some(dc)),
            None => asked.called.formula(number)?,
        };
        let sheet = &self.scene.creatures[at].profile;
        let with_tool = asked.called.tool.as_ref().and_then(|tool| tool_bonus(sheet, tool));
        let mut frame = *frame;
        frame.roll.test = test;
        frame.roll.is_proficient =
            with_tool.is_some() || test.is_some_and(|it| is_proficient(sheet, it));

        let stats = asked.stats();
        let amended = self.amendments(&frame, answer, *stats.first().unwrap_or(&Stat::Check))?;
        let ability = test.map(Test::ability);
        let mut effects = self.adjustments(&frame, at, frame.opponent(), &stats, ability);
        effects.extend(with_tool);
        effects.extend(asked.imposed.iter().cloned());
        effects.extend(amended);
        let mut roll = self.roll_d20(at, asked.kind, answer, &own.into(), effects)?;
        self.refund(&roll);
        roll.lacks_bonus = bonus == Bonus::Unknown;
        roll.against = frame.roll.against.to_vec();
        Ok(Some(roll))
    }

    /// The bonus is kept with the roll's answer, so that a later edit of the sheet does not change it.
    fn bonus(&mut self, frame: &Frame, asked: &Asked, answer: usize) -> Bonus {
        let cannot_fail = self.cannot_fail(frame, asked);
        if let Some(kept) = self.answers.rolls[answer].number {
            return Bonus::Known(kept);
        }
        let roller = &self.scene.creatures[frame.recipient];
        let test = asked.called.test;
        let of_sheet = match test {
            Some(test) if roller.id.is_monster() => Some(roller.profile.bonus(test)),
            Some(test) => roller.profile.known_bonus(test),
            None => Some(0),
        };
        let mut is_ready = roller.id.is_monster() || cannot_fail;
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
        if !is_ready {
            return Bonus::Awaited;
        }
        let bonus = bonus.map(i64::from);
        self.answers.rolls[answer].number = bonus;
        bonus.map_or(Bonus::Unknown, Bonus::Known)
    }

    /// Whether a save succeeds and does no harm whatever is rolled, so that nobody need be asked.
    fn cannot_fail(&mut self, frame: &Frame, asked: &Asked) -> bool {
        let at = frame.recipient;
        let Some(Test::Save(ability)) = asked.called.test else { return false };
        if frame.used.is_none() || self.scene.creatures[at].id.is_monster() {
            return false;
        }
        let mut has = |wanted: Adjustment| {
            let is_it = |it: &Effect| it.change_to(&[Stat::Save], Some(ability)) == Some(&wanted);
            asked.imposed.iter().any(|it| it.adjustment == wanted)
                || !self.judge().in_force(frame, at, frame.opponent(), is_it).is_empty()
        };
        let could_hurt = matches!(asked.kind, RollKind::SaveAgainstDamage(_));
        has(Adjustment::Succeed) && (!could_hurt || has(Adjustment::Evade))
    }
}

/// A sheet keeps only totals, so this goes by whether the total holds the proficiency bonus.
fn is_proficient(sheet: &Sheet, test: Test) -> bool {
    sheet.bonus(test) >= sheet.modifier(test.ability()) + sheet.proficiency()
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
