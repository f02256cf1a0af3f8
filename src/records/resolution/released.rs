//! A resolution as stored format 2 had it: a list of rolls, each with all its effects written into
//! its formula. Each roll becomes one deed, and keeps its place among the answers.

use serde::Deserialize;

use super::{Amended, Audience, Gives, PlainRoll, Resolution};
use crate::dice::{Faces, Formula, ScriptedDice};
use crate::health::Hit;
use crate::i18n::Text;
use crate::ids::CreatureId;
use crate::reply::Line;
use crate::rules::creature::{CONCENTRATING, Condition};
use crate::rules::model::{
    Activity, Amount, Dc, Edge, Ends, Gift, Moment, Role, Save, Status, Step, Trigger, damage_in,
};
use crate::rules::resolver::{Advantages, Amendment, Called, Deed, RollAnswer, StepId, Use};
use crate::rules::sheet::Test;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Stored {
    payloads: Vec<Payload>,
    rolls: Vec<Roll>,
    outcomes: Vec<Outcome>,
    healing: Option<f64>,
}

/// What a hit or a failed save does.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Payload {
    name: String,
    effect: Does,
    shared: Option<(Hit, Text)>,
    call: Option<Called>,
    is_halved_by_save: bool,
    gives: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
enum Does {
    #[default]
    Damage,
    Healing,
    TempHp,
    EndsConcentration,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Roll {
    kind: RollKind,
    roller: CreatureId,
    target: CreatureId,
    payload: usize,
    waits: Option<Wait>,
    formula: String,
    faces: Faces,
    ac: Option<i64>,
    verdict: Option<bool>,
    #[serde(default)]
    modes: (bool, bool),
    #[serde(default)]
    fails: bool,
    #[serde(default)]
    is_halved: bool,
    #[serde(default)]
    used: Vec<String>,
    #[serde(default)]
    amended: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum RollKind {
    Attack,
    Test,
    Certain,
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Wait {
    Roll,
    Verdict,
    Consent,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Outcome {
    lines: Vec<Line>,
}

impl Stored {
    pub(super) fn convert(self, record: &mut Resolution) {
        let mut damage_answers = Vec::new();
        for (at, roll) in self.rolls.iter().enumerate() {
            let payload = self.payloads.get(roll.payload).cloned().unwrap_or_default();
            let note = |key: &String, text| Amended {
                roll: at,
                key: key.clone(),
                by: None,
                text,
                order: None,
            };
            record.amended.extend(roll.used.iter().map(|key| note(key, Text::default())));
            if !roll.amended.is_empty() {
                record.amended.push(note(&String::new(), roll.amended.clone()));
            }
            match roll.kind {
                RollKind::Plain => record.plain = Some(roll.plain(&payload, self.healing)),
                RollKind::Certain if record.audience == Audience::Gm => {
                    record.blind_roll =
                        self.outcomes.iter().flat_map(|it| it.lines.clone()).collect();
                }
                _ => {
                    let (deed, answer, damage) = roll.convert(at, &payload, record);
                    record.deeds.push(deed);
                    record.answers.rolls.push(answer);
                    damage_answers.extend(damage);
                }
            }
            if roll.waits == Some(Wait::Consent) {
                record.answers.unwilling.push(roll.target);
            }
        }
        record.answers.rolls.extend(damage_answers);
        // An open call that nobody has answered has nothing else that says what to roll.
        if let Some(called) = self.payloads.first().and_then(|it| it.call.clone())
            && !record.is_change
            && record.deeds.is_empty()
        {
            record.deeds.push(Deed::Call(CreatureId::NOBODY, called));
        }
    }
}

impl Roll {
    fn plain(&self, payload: &Payload, healing: Option<f64>) -> PlainRoll {
        let (has_advantage, has_disadvantage) = self.modes;
        PlainRoll {
            roller: self.roller,
            formula: self.formula.clone(),
            faces: self.faces.clone(),
            advantages: Advantages { has_advantage, has_disadvantage },
            gives: payload.shared.clone().map(|(damage, _)| Gives { damage, healing }),
        }
    }

    /// With the answer of its d20, and that of an attack's damage.
    fn convert(
        &self,
        at: usize,
        payload: &Payload,
        record: &Resolution,
    ) -> (Deed, RollAnswer, Option<RollAnswer>) {
        let mut answer = RollAnswer {
            id: StepId::of_first_roll(at),
            verdict: self.verdict.or(self.fails.then_some(false)),
            amendments: Vec::from_iter(self.is_halved.then_some(Amendment::Halve)),
            ..RollAnswer::default()
        };
        if self.kind == RollKind::Test && self.waits.is_none() {
            answer.faces = self.faces.clone();
            answer.number = Some(0);
            answer.as_stored = Some(self.formula.clone());
        }
        if let Some(called) = payload.call.clone()
            && !record.is_change
        {
            answer.id = StepId::of_deed(at).target(0);
            return (Deed::Call(self.target, called), answer, None);
        }

        let mut activity = payload.activity();
        let mut damage_answer = None;
        match (self.kind, self.formula.parse::<Formula>()) {
            (RollKind::Attack, Ok(formula)) => {
                let (d20, damage) = self.faces.clone().split_attack();
                let roll = formula.split_attack().0;
                activity = activity.with_formula(&formula);
                if let Some(Step::Attack(attack)) = activity.steps.first_mut() {
                    attack.ac = None;
                }
                answer.faces = d20;
                answer.number = self.ac;
                answer.as_stored = Some(roll.to_string());
                let id = StepId::of_first_damage(at);
                damage_answer = Some(RollAnswer { id, faces: damage, ..RollAnswer::default() });
            }
            (RollKind::Certain, Ok(formula)) => {
                let rolled = self.rolled(&formula).map(Amount::Exact);
                activity.steps.insert(0, Step::Damage(rolled.unwrap_or_else(|| formula.into())));
            }
            _ => {}
        }
        let used = Use {
            actor: if self.kind == RollKind::Attack { Some(self.roller) } else { record.actor },
            activity: activity.into(),
            targets: vec![self.target],
            is_ongoing: true,
            ..Use::default()
        };
        (Deed::Use(used), answer, damage_answer)
    }

    /// `None` if it has yet to be rolled.
    fn rolled(&self, formula: &Formula) -> Option<Hit> {
        if self.waits.is_some() {
            return None;
        }
        let rolled = formula.roll_keeping(&mut self.faces.clone(), &mut ScriptedDice::new([]));
        damage_in(formula, &rolled.ok()?)
    }
}

impl Payload {
    fn activity(&self) -> Activity {
        let amount = self.shared.as_ref().map(|(hit, _)| Amount::Exact(hit.clone()));
        let mut steps = Vec::from_iter(match self.effect {
            Does::Damage => amount.map(Step::Damage),
            Does::Healing => amount.map(Step::Heal),
            Does::TempHp => amount.map(Step::TempHp),
            Does::EndsConcentration => Some(Step::End(CONCENTRATING.to_owned(), None)),
        });
        steps.extend(self.gives.iter().map(|condition| Step::Give(self.gift(condition))));
        if let Some(save) = self.save() {
            steps = vec![Step::Save(Save { is_half: self.is_halved_by_save, fail: steps, ..save })];
        }
        Activity {
            name: self.name.clone(),
            needs_concentration: self.gives.iter().any(|it| it.held_by.is_some()),
            steps,
            ..Activity::default()
        }
    }

    fn save(&self) -> Option<Save> {
        let called = self.call.as_ref()?;
        let Some(Test::Save(ability)) = called.test else { return None };
        let dc = Dc::Typed(called.text.clone());
        Some(Save {
            test: Test::Save(ability),
            dc,
            is_half: false,
            edges: Vec::new(),
            fail: Vec::new(),
            pass: Vec::new(),
        })
    }

    fn gift(&self, condition: &Condition) -> Gift {
        let mut status = Status::named(condition.name.as_str());
        status.modifiers = condition.effect.iter().flat_map(|it| it.0.clone()).collect();
        if let Some(save) = self.save()
            && condition.save_ends
        {
            let steps = vec![Step::Save(Save { pass: vec![Step::EndThis], ..save })];
            status.triggers.push(Trigger {
                on: Moment::Turn(Edge::End),
                is_once_a_turn: false,
                when: None,
                steps,
            });
        }
        let ends = condition.rounds.map(|rounds| match condition.counts_turns_of {
            Some(_) if condition.counts_at_start => Ends::After(rounds),
            Some(_) => Ends::NextTurn(Role::Source, Edge::End),
            None => Ends::NextTurn(Role::Target, Edge::End),
        });
        let outlasts = condition.held_by.is_none().then_some(Ends::WhenRemoved);
        Gift { status: status.into(), ends: ends.or(outlasts) }
    }
}
