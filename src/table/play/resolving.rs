//! A resolution from its first message to its last answer. Attacks, spells, saves and calls for
//! rolls all go this way.

use super::answers;
use crate::framework::{Call, Context, Control, Short, Stop, refuse};
use crate::i18n::{Text, msg};
use crate::ids::{CreatureId, RequestId};
use crate::records::resolution::{Audience, resolution};
use crate::records::{ChangeKind, NotLoaded, Resolution};
use crate::reply::{Button, Delivery, Line, Reply, Tone};
use crate::rules::resolver::{Deed, Guess, Happening, Question, Use};
use crate::table::controls::{
    Accept, Amend, Close, Correct, Judge, Repeat, RollMine, RollRest, ShowResults,
};
use crate::table::display;
use crate::table::offers;
use crate::table::state::change::Change;
use crate::table::state::scene::Run;
use crate::table::state::{access, replay};
use crate::table::view::report::{MAX_SAVE_BUTTONS, Notes, Report};
use crate::table::view::resolution::{self as view, Reader};
use crate::table::view::{events, rolling, rolls};

/// The attacks, saves and other uses on a target that one command may ask for.
pub const MAX_ROLLS: usize = 200;
const MAX_CORRECTIONS: usize = 4;
const MAX_OFFERED: usize = 3;

/// A resolution that this request is working on.
pub struct Resolving {
    pub record: Resolution,
    /// `None` for one that changes no creature.
    change: Option<Change>,
    /// What a late answer did to later changes.
    reworked: Vec<Line>,
}

impl Resolving {
    /// `kind` is `None` for one that changes no creature.
    pub fn new(cx: &Context, kind: Option<ChangeKind>, title: Text) -> Self {
        let record = Resolution {
            id: cx.request.id,
            author: cx.me(),
            began: cx.now,
            title,
            is_change: kind.is_some(),
            ..Resolution::default()
        };
        Self { record, change: kind.map(|kind| Change::new(cx, kind)), reworked: Vec::new() }
    }

    /// Names who does it, and why, for the histories. A hidden monster that acts is seen.
    pub fn set_actor(&mut self, cx: &mut Context, actor: CreatureId) -> Result<(), NotLoaded> {
        self.record.actor = Some(actor);
        if let Some(change) = &mut self.change
            && actor.is_monster()
        {
            change.monster = Some(cx.name(actor)?);
        }
        Ok(())
    }

    pub fn set_reason(&mut self, reason: Option<String>) {
        if let Some(change) = &mut self.change {
            change.reason = reason.filter(|reason| !reason.is_empty());
        }
    }

    /// Another player is hurt only once they accept it.
    pub fn add(&mut self, cx: &mut Context, used: Use) -> Result<(), NotLoaded> {
        if used.activity.needs_consent() {
            for &target in &used.targets {
                let unwilling = &mut self.record.answers.unwilling;
                if !unwilling.contains(&target) && !may_force(cx, used.actor, target)? {
                    unwilling.push(target);
                }
            }
        }
        self.record.deeds.push(Deed::Use(used));
        Ok(())
    }

    /// One that was begun within the hour, and has not been undone.
    pub fn load(cx: &mut Context, id: Short) -> Result<Self, Stop> {
        let record = cx.store.get(&resolution(cx.scope(), RequestId(id.0)))?;
        if !record.is_begun() {
            return refuse(msg!("resolution-gone"));
        }
        let change = match record.is_change {
            true => Some(Change::resume(cx, record.id, record.author)?),
            false => None,
        };
        Ok(Self { record, change, reworked: Vec::new() })
    }

    /// Resolves it for the first time.
    pub fn begin(&mut self, cx: &mut Context) -> Result<Run, Stop> {
        let named = self.record.creatures();
        let rolls: usize = self.record.deeds.iter().map(rolls_in).sum();
        if rolls > MAX_ROLLS {
            return refuse(msg!("resolution-too-many", rolls = rolls, most = MAX_ROLLS));
        }
        if self.record.audience == Audience::Table && self.is_gms_alone(cx, &named)? {
            self.record.audience = Audience::Author;
        }
        let run = match &mut self.change {
            Some(change) => change.resolve(cx, &mut self.record)?,
            None => self.roll_calls(cx)?,
        };
        self.count_luck(cx, &run);
        Ok(run)
    }

    /// Begins it, and gives its message. Everyone sees the options of a public reply, so if they
    /// name a hidden monster the message follows a private one.
    pub fn post(mut self, cx: &mut Context) -> Result<Reply, Stop> {
        let run = self.begin(cx)?;
        self.post_run(cx, &run, Vec::new())
    }

    /// As [`Resolving::post`], once it has begun, with more for the GM's private note.
    pub fn post_run(self, cx: &mut Context, run: &Run, for_gm: Vec<Line>) -> Result<Reply, Stop> {
        let named = self.record.creatures();
        let mut has_hidden = false;
        for &id in named.iter().filter(|id| id.is_monster()) {
            has_hidden |= cx.is_hidden(id)?;
        }
        if !has_hidden || self.record.audience == Audience::Author {
            return self.finish_with(cx, run, &named, for_gm);
        }
        let private = Reply::default().lines(self.for_caller(cx, run)?).lines(for_gm);
        Ok(private.then(Reply { then: None, ..self.finish(cx, run, &[])? }, None))
    }

    /// How it stands, without changing anything.
    pub fn look(&self, cx: &mut Context) -> Result<Run, Stop> {
        match &self.change {
            Some(change) => replay::look_back(cx, change, &self.record),
            None => {
                let dice = cx.dice.clone();
                let run = run_calls(cx, &self.record);
                cx.dice = dice;
                run
            }
        }
    }

    /// Resolves it again after an answer, and with it all that has happened to its creatures since.
    pub fn redo(&mut self, cx: &mut Context) -> Result<Run, Stop> {
        let Some(change) = &self.change else {
            let run = self.roll_calls(cx)?;
            self.count_luck(cx, &run);
            return Ok(run);
        };
        let key = resolution(cx.scope(), self.record.id);
        let named = [self.record.creatures(), self.record.involved.clone()].concat();
        cx.store.put(&key, self.record.clone())?;
        let replayed = replay::replay(cx, change, &named)?;
        let run = replayed.run.ok_or_else(|| msg!("replay-attacker-left"))?;
        self.record = cx.store.get(&key)?;
        self.count_luck(cx, &run);

        let mut report = Report::new(self.delivery(), "🔁 ");
        for (id, was) in &replayed.reworked {
            // Whether a monster's HP moved is its GM's to know.
            let is_changed = match id.is_monster() {
                true => named.contains(id) && Some(*id) != self.record.actor,
                false => cx.creature(*id)? != *was,
            };
            if is_changed {
                let open = msg!("replay-now").into();
                report.add(cx, *id, Some(was), Notes { open, ..Notes::default() })?;
            }
        }
        self.reworked = report.into_reply().lines;
        Ok(run)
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
            .buttons(buttons(cx, &self.record, run, told.saves)?);
        if let Some(change) = &self.change {
            reply.buttons.push(change.finish(cx)?);
        }
        if delivery == Delivery::Public {
            reply.buttons.extend(cx.next_button()?);
        }

        let own = told.for_gm.into_iter().filter(|(id, _)| news.contains(id));
        let mut private: Vec<_> = own.map(|(_, line)| line).collect();
        private.extend(self.undecided_totals(cx, run)?);
        private.extend(more_for_gm);
        if !private.is_empty() {
            reply = reply.then(Reply::default().lines(private).buttons(cx.next_button()?), None);
        }
        self.store(cx)?;
        Ok(reply)
    }

    pub fn store(self, cx: &mut Context) -> Result<(), NotLoaded> {
        cx.store.put(&resolution(cx.scope(), self.record.id), self.record)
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
        let reply = self.finish(cx, run, news)?;
        Ok(match reply.delivery {
            Delivery::Private => reply.step(),
            _ if is_turn => reply,
            _ => Reply { delivery: Delivery::InPlace, ..reply },
        })
    }

    /// With the numbers of the monsters that the caller runs, and for its GM the blind rolls.
    pub fn for_caller(&self, cx: &mut Context, run: &Run) -> Result<Vec<Line>, Stop> {
        let reader = Reader::Caller { sees_blind_rolls: oversees(cx, &self.record)? };
        let told = view::tell(cx, &self.record, run, reader)?;
        Ok([told.lines, self.reworked.clone()].concat())
    }

    fn delivery(&self) -> Delivery {
        if self.record.audience == Audience::Author { Delivery::Private } else { Delivery::Public }
    }

    /// It is about a hidden monster, and no player is a target who would have to see it.
    fn is_gms_alone(&self, cx: &mut Context, named: &[CreatureId]) -> Result<bool, NotLoaded> {
        let mut has_hidden = false;
        for &id in named.iter().filter(|id| id.is_monster()) {
            has_hidden |= cx.is_hidden(id)?;
        }
        let has_players = self.record.deeds.iter().any(|deed| match deed {
            Deed::Use(used) => used.targets.iter().any(|id| !id.is_monster()),
            other => other.creatures().iter().any(|id| !id.is_monster()),
        });
        Ok(has_hidden && !has_players)
    }

    /// Each roll meets the conditions that its roller has when it is first made.
    fn roll_calls(&mut self, cx: &mut Context) -> Result<Run, Stop> {
        let run = run_calls(cx, &self.record)?;
        self.record.answers = run.answers.clone();
        for (_, roll) in run.outcome.rolls() {
            if let Some(before) = run.before(roll.roller)
                && self.record.seen.iter().all(|(id, _)| *id != roll.roller)
            {
                self.record.seen.push((roll.roller, before.conditions.clone()));
            }
        }
        Ok(run)
    }

    fn count_luck(&self, cx: &mut Context, run: &Run) {
        if self.record.audience == Audience::Table {
            run.count_luck(cx);
        }
    }

    /// For whoever runs the monster that attacked, since the table does not see its totals.
    fn undecided_totals(&self, cx: &mut Context, run: &Run) -> Result<Vec<Line>, Stop> {
        let mut lines: Vec<Line> = Vec::new();
        if self.record.author != cx.me() {
            return Ok(lines);
        }
        let mut has_player = false;
        for (event, roll) in run.outcome.rolls().filter(|(_, roll)| roll.roller.is_monster()) {
            let undecided = Question::Verdict { target: event.creature, answer: roll.answer };
            if run.outcome.questions.contains(&undecided) {
                let total = rolls::total(roll).map(rolling::bold);
                let name = cx.label(event.creature)?;
                lines.push(msg!("attack-total-for-gm", total = total, name = name).into());
                has_player |= !event.creature.is_monster();
            }
        }
        lines.extend(has_player.then(|| Line::aside(msg!("hint-ac"))));
        Ok(lines)
    }
}

fn rolls_in(deed: &Deed) -> usize {
    deed.as_use().map_or(1, |used| used.targets.len())
}

fn run_calls(cx: &mut Context, record: &Resolution) -> Result<Run, Stop> {
    let mut scene = cx.scene(&record.creatures(), record.id)?;
    cx.add_auras(&mut scene)?;
    for roller in &mut scene.creatures {
        if let Some((_, conditions)) = record.seen.iter().find(|(id, _)| *id == roller.id) {
            roller.creature.conditions = conditions.clone();
        }
    }
    Run::new(cx, scene, 0, &record.deeds, record.answers.clone())
}

/// Whether the caller may hurt a target without being let: a monster, their own, or, with a monster
/// of a fight that they run, a player who joined it.
pub fn may_force(
    cx: &mut Context,
    actor: Option<CreatureId>,
    target: CreatureId,
) -> Result<bool, NotLoaded> {
    if target.is_monster() || access::controls(cx, target)? {
        return Ok(true);
    }
    let is_monsters = actor.is_some_and(CreatureId::is_monster);
    Ok(is_monsters && cx.combatant(target)?.is_some() && access::runs_here(cx)?)
}

/// Whether the caller is its GM. Anyone can start a fight, so that counts only for later rolls.
pub fn oversees(cx: &mut Context, record: &Resolution) -> Result<bool, NotLoaded> {
    if access::is_gm(cx)? {
        return Ok(true);
    }
    let started = cx.read_fight(|fight| Some((fight.gm?, fight.id)))?;
    let runs = started.is_some_and(|(gm, fight)| gm == cx.me() && fight < record.id);
    if record.audience != Audience::Gm {
        return Ok(runs);
    }
    // Nor does it show one's own blind roll, or what another has called for.
    let is_call = record.blind_roll.is_empty();
    Ok(runs && is_call == (record.author == cx.me()) && !access::has_named_gm(cx)?)
}

/// All but Undo and Next. `saves` are those that its lines call for.
pub fn buttons(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
    saves: Vec<(CreatureId, Button)>,
) -> Result<Vec<Button>, Stop> {
    let resolution = Short(record.id.0);
    let mut buttons = question_buttons(record, run);
    let is_waiting = !buttons.is_empty();
    let are_several = saves.len() > 1;
    for (id, mut button) in saves.into_iter().take(MAX_SAVE_BUTTONS) {
        if are_several {
            button.label.push_after(" · ", cx.label(id)?);
        }
        buttons.push(button);
    }
    if record.audience != Audience::Gm {
        buttons.extend(answers::buttons(cx, record, run)?);
    }
    buttons.extend(offered(cx, run)?);
    if is_waiting && !record.is_change {
        buttons.push(Close { resolution }.button());
    }
    if record.repeat.is_some() && !is_waiting {
        buttons.push(Repeat { resolution }.button());
    }
    if record.audience == Audience::Gm {
        buttons.push(ShowResults { resolution }.button());
        return Ok(buttons);
    }
    buttons.extend(corrections(cx, record, run)?);
    for (_, roll) in run.outcome.rolls() {
        if record.audience == Audience::Author || !cx.is_hidden(roll.roller)? {
            buttons.push(Amend { resolution }.button());
            break;
        }
    }
    Ok(buttons)
}

/// Those of the questions that wait.
fn question_buttons(record: &Resolution, run: &Run) -> Vec<Button> {
    let resolution = Short(record.id.0);
    let questions = &run.outcome.questions;
    let mut buttons = Vec::new();
    let has_rollers = questions.iter().any(|it| matches!(it, Question::Roll { .. }));
    if has_rollers || record.is_open {
        buttons.push(RollMine { resolution }.button());
    }
    if has_rollers {
        buttons.push(RollRest { resolution }.button());
    }
    if questions.iter().any(|it| matches!(it, Question::Consent { .. })) {
        buttons.push(Accept { resolution }.button());
    }
    let undecided = questions.iter().find_map(|question| match question {
        Question::Verdict { answer, .. } => Some(*answer),
        _ => None,
    });
    if let Some(roll) = undecided {
        let miss = Judge { resolution, roll, is_hit: false }.button().labelled(msg!("button-miss"));
        buttons.push(Judge { resolution, roll, is_hit: true }.button());
        buttons.push(Button { tone: Tone::Quiet, ..miss });
    }
    buttons
}

/// For each guess, the button that says the opposite.
fn corrections(cx: &mut Context, record: &Resolution, run: &Run) -> Result<Vec<Button>, Stop> {
    let places = view::guesses(cx, run, record.audience == Audience::Author)?;
    let mut buttons = Vec::new();
    for &at in places.iter().take(MAX_CORRECTIONS) {
        let guess = run.answers.guesses[at];
        let opposite = Guess { is_true: !guess.is_true, ..guess };
        let mut label = Text::from("↔️ ").then(events::guess(&opposite));
        let is_alike =
            |other: &usize| *other != at && run.answers.guesses[*other].fact == guess.fact;
        if places.iter().any(is_alike) {
            let is_actor = Some(guess.creature) == record.actor;
            label.push_after(" · ", cx.label(if is_actor { guess.other } else { guess.creature })?);
        }
        let correct =
            Correct { resolution: Short(record.id.0), guess: at, is_true: opposite.is_true };
        buttons.push(correct.button().labelled(label));
    }
    Ok(buttons)
}

/// The activities that a trigger has offered, which still need their targets.
pub fn offered(cx: &mut Context, run: &Run) -> Result<Vec<Button>, NotLoaded> {
    let mut buttons = Vec::new();
    for event in &run.outcome.events {
        if let Happening::Offered(name) = &event.what
            && buttons.len() < MAX_OFFERED
            && !cx.is_hidden(event.creature)?
        {
            let call = Call::new("act").with("what", name).with("as", cx.handle(event.creature)?);
            let button = offers::button(cx.guard()?, call, display::action(name));
            if !buttons.contains(&button) {
                buttons.push(button);
            }
        }
    }
    Ok(buttons)
}
