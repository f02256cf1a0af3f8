//! A resolution's message, and the private note that goes with it.

use super::{Resolving, is_any_hidden, oversees};
use crate::framework::{Context, Stop};
use crate::i18n::msg;
use crate::ids::CreatureId;
use crate::records::resolution::Audience;
use crate::records::{self, ChangeKind, NotLoaded};
use crate::reply::{Delivery, Line, Reply};
use crate::rules::resolver::Question;
use crate::table::play::buttons;
use crate::table::state::replay::Replayed;
use crate::table::state::scene::Run;
use crate::table::state::waiting;
use crate::table::view::report::{Notes, Report};
use crate::table::view::resolution::{self as view, Reader};
use crate::table::view::{late, rolling, rolls};

impl Resolving {
    /// Begins it, and gives its message. Everyone sees the options of a public reply, so if they
    /// name a hidden monster the message follows a private one.
    pub fn post(mut self, cx: &mut Context) -> Result<Reply, Stop> {
        let run = self.begin(cx)?;
        self.post_run(cx, &run, Vec::new())
    }

    /// As [`Resolving::post`], once it has begun, with more for the GM's private note.
    pub fn post_run(self, cx: &mut Context, run: &Run, for_gm: Vec<Line>) -> Result<Reply, Stop> {
        let named = self.record.creatures();
        if !is_any_hidden(cx, &named)? || self.record.audience == Audience::Author {
            return self.finish_with(cx, run, &named, for_gm);
        }
        let private = Reply::default().lines(self.for_caller(cx, run)?).lines(for_gm);
        Ok(private.then(Reply { then: None, ..self.finish(cx, run, &[])? }, None))
    }

    /// Stores it, and gives its message as it now stands. The caller is told in private what they
    /// alone may know of those in `news`.
    pub fn finish(self, cx: &mut Context, run: &Run, news: &[CreatureId]) -> Result<Reply, Stop> {
        self.finish_with(cx, run, news, Vec::new())
    }

    fn finish_with(
        self,
        cx: &mut Context,
        run: &Run,
        news: &[CreatureId],
        more_for_gm: Vec<Line>,
    ) -> Result<Reply, Stop> {
        let told = view::tell(cx, &self.record, run, Reader::Table)?;
        let delivery = self.delivery();
        let mut reply = Reply::new(delivery)
            .lines(told.lines)
            .lines(self.reworked.iter().cloned())
            .buttons(buttons::of_resolution(cx, &self.record, run, told.saves)?);
        if let Some(change) = &self.change {
            reply.buttons.push(change.finish(cx)?);
        } else if run.outcome.rolls().any(|(_, roll)| roll.roller.player() == Some(cx.me())) {
            let me = cx.me();
            cx.store.update(&records::undo_stack(cx.scope(), me), |stack| {
                stack.owner = me;
                stack.last_call = Some(self.record.id);
            })?;
        }
        if delivery == Delivery::Public {
            reply.buttons.extend(cx.next_button()?);
        }

        let own = told.for_gm.into_iter().filter(|(id, _)| news.contains(id));
        let mut private: Vec<_> = own.map(|(_, line)| line).collect();
        private.extend(self.help_with_verdicts(cx, run)?);
        private.extend(more_for_gm);
        if !private.is_empty() {
            reply = reply.then(Reply::default().lines(private), None);
        }
        reply.pings = self.pings;
        reply.pings.extend(waiting::keep(cx, self.record, run)?);
        Ok(reply)
    }

    /// Resolves it again, for a button on its own message.
    pub fn update(mut self, cx: &mut Context, news: &[CreatureId]) -> Result<Reply, Stop> {
        let run = self.redo(cx)?;
        self.revise(cx, &run, news)
    }

    /// As [`Resolving::finish`], for a button on its own message.
    pub fn revise(self, cx: &mut Context, run: &Run, news: &[CreatureId]) -> Result<Reply, Stop> {
        // A turn's rolls stand in that turn's message, which has to stay.
        let is_turn = self.change.as_ref().is_some_and(|it| it.kind == ChangeKind::Turn);
        let is_posted_anew = is_turn || self.is_elsewhere;
        let reply = self.finish(cx, run, news)?;
        Ok(match reply.delivery {
            Delivery::Private => reply.step(),
            _ if is_posted_anew => reply,
            _ => Reply { delivery: Delivery::InPlace, ..reply },
        })
    }

    /// Its lines for the caller alone, with the numbers of the monsters that they run, and for its
    /// GM the blind rolls.
    pub fn for_caller(&self, cx: &mut Context, run: &Run) -> Result<Vec<Line>, Stop> {
        let reader = Reader::Caller { sees_blind_rolls: oversees(cx, &self.record)? };
        let told = view::tell(cx, &self.record, run, reader)?;
        Ok([told.lines, self.reworked.clone()].concat())
    }

    /// The later rolls that came out otherwise, and how the creatures with later changes stand now.
    pub(super) fn describe_replay(
        &self,
        cx: &mut Context,
        replayed: &Replayed,
        named: &[CreatureId],
    ) -> Result<Vec<Line>, NotLoaded> {
        let mut report = Report::new(self.delivery(), "🔁 ");
        for (id, was) in &replayed.reworked {
            // Whether a monster's HP moved is its GM's to know.
            let is_changed = if id.is_monster() {
                named.contains(id) && Some(*id) != self.record.actor
            } else {
                cx.creature(*id)? != *was
            };
            if is_changed {
                let open = msg!("replay-now").into();
                report.add(cx, *id, Some(was), Notes { open, ..Notes::default() })?;
            }
        }
        let mut lines = late::turned(cx, &replayed.turned)?;
        lines.extend(report.into_reply().lines);
        Ok(lines)
    }

    fn delivery(&self) -> Delivery {
        if self.record.audience == Audience::Author { Delivery::Private } else { Delivery::Public }
    }

    /// Helps whoever attacked with a monster to decide a hit on a target with no AC. They get the total
    /// against another monster, which the table does not see, and for a character how to set its AC.
    fn help_with_verdicts(&self, cx: &mut Context, run: &Run) -> Result<Vec<Line>, Stop> {
        let mut lines = Vec::new();
        if self.record.author != cx.me() {
            return Ok(lines);
        }
        for (event, roll) in run.outcome.rolls().filter(|(_, roll)| roll.roller.is_monster()) {
            let undecided = Question::Verdict { target: event.creature, answer: roll.answer };
            if !run.outcome.questions.contains(&undecided) {
                continue;
            }
            let name = cx.label(event.creature)?;
            if event.creature.is_monster() {
                let total = rolls::total(roll).map(rolling::bold);
                lines.push(msg!("attack-total-for-gm", total = total, name = name).into());
                continue;
            }
            let hint = Line::aside(msg!("hint-ac", name = name));
            if !lines.contains(&hint) {
                lines.push(hint);
            }
        }
        Ok(lines)
    }
}
