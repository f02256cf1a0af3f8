//! The one path from a d20 to hit points, which attacks, spells, saves and calls for rolls share.
//!
//! A command builds a [`Resolution`] and begins it. Its rolls are then *settled*: applied
//! to their targets, each target's in order as one part of the change. When a roll comes in late or is amended, that part
//! is taken back and settled again, with the dice that were kept.

mod building;
mod evaluating;
mod showing;

pub use self::building::{Strike, may_force};
pub use self::evaluating::{Evaluated, evaluate};
pub use self::showing::{for_gm, label, message, oversees};
use super::{actions, checks, conditions, damage};
use crate::framework::{Context, Short, Stop};
use crate::health::{CONCENTRATING, Hit};
use crate::i18n::{Text, msg};
use crate::ids::{CreatureId, RequestId};
use crate::records::resolution::{self, Audience, Effect, Outcome, Payload, Roll, RollKind, Wait};
use crate::records::{ChangeKind, Resolution};
use crate::reply::{Delivery, Line, Reply};
use crate::table::state::change::Change;
use crate::table::state::characters;
use crate::table::view::report::{Notes, Report};

/// A resolution that this request is working on.
pub struct Resolving {
    pub record: Resolution,
    pub change: Change,
    /// What only a monster's GM is told.
    private: Vec<Line>,
    /// The parts that have been taken back, and wait to be settled again.
    retracted: Vec<usize>,
}

impl Resolving {
    /// `kind` is `None` for one that changes no creature.
    pub fn new(
        cx: &Context,
        kind: Option<ChangeKind>,
        actor: Option<CreatureId>,
        title: Text,
    ) -> Self {
        let id = cx.request.id;
        let author = cx.me();
        let is_change = kind.is_some();
        let record = Resolution {
            id,
            author,
            began: cx.now,
            actor,
            title,
            is_change,
            ..Resolution::default()
        };
        let change = Change::new(cx, kind.unwrap_or_default());
        Self { record, change, private: Vec::new(), retracted: Vec::new() }
    }

    /// One that was begun within the hour, and has not been undone.
    pub fn load(cx: &mut Context, id: Short) -> Result<Self, Stop> {
        let record = cx.store.get(&resolution::resolution(cx.scope(), RequestId(id.0)))?;
        if record.payloads.is_empty() {
            return Err(msg!("resolution-gone").into());
        }
        Self::resume(cx, record)
    }

    pub fn resume(cx: &mut Context, record: Resolution) -> Result<Self, Stop> {
        let change = match record.is_change {
            true => Change::resume(cx, record.id, record.author)?,
            false => Change::new(cx, ChangeKind::default()),
        };
        Ok(Self { record, change, private: Vec::new(), retracted: Vec::new() })
    }

    /// Settles every target, and gives the new message.
    pub fn begin(mut self, cx: &mut Context) -> Result<Reply, Stop> {
        self.record.notes.extend(Report::ended(cx, &self.change.touched)?);
        let targets: Vec<_> = self.record.rolls.iter().map(|roll| roll.target).collect();
        cx.prefetch_spills(&targets)?;
        if let Some(actor) = self.record.actor.filter(|_| self.record.is_change)
            && matches!(self.change.kind, ChangeKind::Attack | ChangeKind::Spell)
            && cx.record(actor)?.creature.is_incapacitated()
        {
            self.remind(vec![msg!("remind-incapacitated", name = cx.label(actor)?)]);
        }
        self.mind_hidden(cx, &targets)?;
        self.record.parts().into_iter().try_for_each(|part| self.settle(cx, part))?;
        self.finish(cx)
    }

    /// Stores it, and gives its message as it now stands.
    pub fn finish(mut self, cx: &mut Context) -> Result<Reply, Stop> {
        let touched = self.change.touched.iter().filter_map(|(id, _)| id.player());
        self.record.people.extend(touched.chain([cx.me()]));
        let undo = self.record.is_change.then(|| self.change.finish(cx)).transpose()?;
        let mut reply = message(cx, &self.record, undo)?;
        self.private.extend(showing::reminders_for_gm(cx, &self.record)?);
        if !self.private.is_empty() {
            reply =
                reply.then(Reply::default().lines(self.private).buttons(cx.next_button()?), None);
        }
        cx.store.put(&resolution::resolution(cx.scope(), self.record.id), self.record)?;
        Ok(reply)
    }

    /// As [`Resolving::finish`], for a button on the message itself.
    pub fn update(self, cx: &mut Context) -> Result<Reply, Stop> {
        let reply = self.finish(cx)?;
        Ok(if reply.delivery == Delivery::Private {
            reply.step()
        } else {
            Reply { delivery: Delivery::InPlace, ..reply }
        })
    }

    /// Keeps it private if a target is hidden, unless players are targets too and must see it.
    pub fn mind_hidden(&mut self, cx: &mut Context, targets: &[CreatureId]) -> Result<(), Stop> {
        let has_players = targets.iter().any(|id| !id.is_monster());
        for &target in targets {
            if has_players {
                actions::reveal(cx, target)?;
            } else if cx.is_hidden(target)? {
                self.record.audience = Audience::Author;
            }
        }
        Ok(())
    }

    /// The places of the rolls that wait for this.
    pub fn waiting(&self, wait: Wait) -> Vec<usize> {
        let rolls = self.record.rolls.iter().enumerate();
        rolls.filter(|(_, roll)| roll.waits == Some(wait)).map(|(at, _)| at).collect()
    }

    /// Makes a roll that was called for, with this bonus. It still has to be settled.
    pub fn make_roll(
        &mut self,
        cx: &mut Context,
        at: usize,
        bonus: Option<i32>,
    ) -> Result<(), Stop> {
        let roll = &mut self.record.rolls[at];
        let called = self.record.payloads[roll.payload].call.clone().unwrap_or_default();
        let prepared = checks::prepare(cx, roll.roller, &called, bonus.unwrap_or_default())?;
        let no_sheet = (bonus.is_none() && called.test.is_some()).then(|| msg!("roll-no-bonus"));
        roll.extras.effects = Text::join([prepared.applied.text(), no_sheet.into()], ", ");
        roll.extras.modes = prepared.modes;
        roll.extras.fails = prepared.applied.fails;
        roll.formula = prepared.formula.to_string();
        roll.waits = None;
        self.remind(prepared.applied.reminders);
        Ok(())
    }

    /// The bonus that a roller's sheet has for a roll that was called for.
    pub fn own_bonus(&self, cx: &mut Context, at: usize) -> Result<Option<i32>, Stop> {
        let roll = &self.record.rolls[at];
        match self.record.payloads[roll.payload].call.as_ref().and_then(|called| called.test) {
            Some(test) => Ok(checks::bonus(cx, roll.roller, test)?),
            None => Ok(Some(0)),
        }
    }

    /// Takes back what a roll's part did, and the later parts that built on it.
    pub fn retract(&mut self, cx: &mut Context, at: usize) -> Result<(), Stop> {
        let part = self.record.part(at);
        let mut touched = Vec::new();
        let outcomes = self.record.outcomes.extract_if(.., |it| {
            let is_taken = it.part == part || it.touched.iter().any(|id| touched.contains(id));
            touched.extend(it.touched.iter().copied().filter(|_| is_taken));
            is_taken
        });
        let outcomes: Vec<_> = outcomes.collect();
        self.retracted.extend(outcomes.iter().map(|it| it.part).filter(|it| *it != part));
        outcomes.iter().rev().try_for_each(|it| self.change.retract(cx, it.part, &it.touched))
    }

    /// Applies a roll's part, afresh if it has been applied before.
    pub fn settle(&mut self, cx: &mut Context, at: usize) -> Result<(), Stop> {
        self.retract(cx, at)?;
        let parts = [self.record.part(at)].into_iter().chain(std::mem::take(&mut self.retracted));
        parts.into_iter().try_for_each(|part| self.settle_part(cx, part))
    }

    fn settle_part(&mut self, cx: &mut Context, part: usize) -> Result<(), Stop> {
        let target = self.record.rolls[part].target;
        let applies =
            self.record.is_change && characters::exists_since(cx, target, self.record.id)?;
        let earlier = std::mem::take(&mut self.change.touched);
        self.change.part = Some(part);
        let mut notes = Notes::default();
        let mut icon = "💥 ";
        let counts = self.record.audience == Audience::Table;
        for at in self.record.rolls_of(part) {
            let roll = &mut self.record.rolls[at];
            if matches!(roll.waits, Some(Wait::Roll | Wait::Consent)) {
                continue;
            }
            let result = evaluate(cx, roll, counts)?;
            roll.waits = result.is_undecided.then_some(Wait::Verdict);
            let payload = self.record.payloads[roll.payload].clone();
            let roll = roll.clone();
            if roll.kind == RollKind::Test {
                icon = if result.success == Some(true) { "✅ " } else { "❌ " };
                notes.open.push_after(" · ", showing::test_details(&roll, &result, false, true));
            } else if payload.effect != Effect::Damage
                || payload.shared.is_none() && roll.formula.is_empty()
            {
                icon = if payload.effect == Effect::Healing { "💚 " } else { "✨ " };
            }
            if !result.is_undecided && applies {
                notes.absorb(self.apply(cx, &roll, &payload, result)?);
            }
        }
        self.change.part = None;
        let touched = std::mem::replace(&mut self.change.touched, earlier);
        let Some((_, before)) = touched.iter().find(|(id, _)| *id == target) else { return Ok(()) };
        let is_private = self.record.audience == Audience::Author;
        let mut report =
            Report::new(if is_private { Delivery::Private } else { Delivery::Public }, icon);
        report.add(cx, target, Some(before), notes)?;
        report.add_others(cx, &touched)?;
        let Reply { lines, buttons, then, .. } = report.into_reply();
        self.private.extend(then.into_iter().flat_map(|then| then.reply.lines));
        let touched = touched.into_iter().map(|(id, _)| id).collect();
        self.record.outcomes.push(Outcome { part, touched, lines, buttons });
        Ok(())
    }

    fn apply(
        &mut self,
        cx: &mut Context,
        roll: &Roll,
        payload: &Payload,
        result: Evaluated,
    ) -> Result<Notes, Stop> {
        let target = roll.target;
        let change = &mut self.change;
        let mut notes = Notes::default();
        let has_saved = roll.kind == RollKind::Test && result.success == Some(true);
        let is_spared = has_saved && (!payload.is_halved_by_save || roll.extras.is_halved);
        if is_spared || roll.kind == RollKind::Attack && result.success == Some(false) {
            return Ok(notes);
        }
        let halved = |hit: Hit| if roll.extras.is_halved { hit.halved() } else { hit };
        let hit = payload.shared.as_ref().map_or(result.hit, |(hit, _)| halved(hit.clone()));
        match payload.effect {
            Effect::EndsConcentration => change.edit(cx, target, |_, creature| {
                creature.conditions.0.remove(CONCENTRATING);
                Ok(())
            })?,
            _ if hit.amounts.is_empty() => {}
            Effect::Damage => {
                notes = Notes {
                    open: Text::default(),
                    ..damage::hurt(cx, change, target, &hit, has_saved)?
                }
            }
            Effect::TempHp => notes = damage::give_temp(cx, change, target, hit.total())?,
            Effect::Healing => {
                let target = characters::Target { is_implied: true, ..cx.target(target)? };
                notes = damage::heal(cx, change, &target, hit.total())?;
            }
        }
        let immunities = if payload.gives.is_empty() {
            None
        } else {
            cx.sheet(target)?.map(|it| it.condition_immunities)
        };
        for condition in payload.gives.iter().filter(|_| !has_saved) {
            let held = condition.held_by.map(|holder| cx.record(holder)).transpose()?;
            let since = held.map(|holder| holder.creature.concentrating_since());
            if immunities
                .as_ref()
                .is_some_and(|it| it.contains(&conditions::key_of(&condition.name)))
            {
                notes.for_gm.push_after(" · ", msg!("condition-immune"));
                notes.numbers.push_after(" · ", msg!("condition-immune"));
            } else if since.is_none_or(|since| since == condition.since) {
                let given = conditions::give(cx, change, target, condition.clone())?;
                notes.absorb(if hit.amounts.is_empty() {
                    given
                } else {
                    Notes { open: given.open, ..Notes::default() }
                });
            }
        }
        Ok(notes)
    }

    fn remind(&mut self, reminders: Vec<crate::i18n::Message>) {
        for line in reminders.into_iter().map(Line::aside) {
            if !self.record.notes.contains(&line) {
                self.record.notes.push(line);
            }
        }
    }
}
