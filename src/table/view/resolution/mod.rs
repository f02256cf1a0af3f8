//! A resolution's lines. It alone decides who sees what of its events: of a monster's rolls the
//! table sees only how they came out, and of a hidden one nothing.

mod attacks;
mod footer;
mod reminders;
mod rows;
mod sorting;

use super::{rolls, status};
use crate::framework::{Context, Stop};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::records::resolution::Audience;
use crate::records::{NotLoaded, Resolution};
use crate::reply::{Button, Line};
use crate::rules::model::Fact;
use crate::rules::resolver::{Called, Deed, Event, Guess, Happening, Roll, RollKind, Use};
use crate::table::display;
use crate::table::state::access;
use crate::table::state::scene::Run;

/// Up to this many creatures, or rays, have lines of their own.
const MAX_APART: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// Whoever can see the resolution's own message.
    Table,
    /// The caller alone, with the numbers of the monsters that they run.
    Caller { sees_blind_rolls: bool },
}

#[derive(Default)]
pub struct Told {
    pub lines: Vec<Line>,
    /// The buttons of the concentration and death saves that it calls for, each with its roller.
    pub saves: Vec<(CreatureId, Button)>,
    /// The lines for the caller alone about monsters that they run, each with its monster.
    pub for_gm: Vec<(CreatureId, Line)>,
}

struct Teller<'t> {
    record: &'t Resolution,
    run: &'t Run,
    reader: Reader,
    /// It is a Multiattack with a save among its rolls, so each part is told by itself.
    is_by_part: bool,
    told: Told,
}

pub fn tell(
    cx: &mut Context,
    record: &Resolution,
    run: &Run,
    reader: Reader,
) -> Result<Told, Stop> {
    let mut teller = Teller::new(record, run, reader);
    teller.title(cx)?;
    if teller.is_blind() {
        teller.calls()?;
        teller.blind_rollers(cx)?;
        return Ok(teller.told);
    }
    teller.told.lines.extend(record.blind_roll.iter().cloned());
    teller.calls()?;
    teller.rolls_and_states(cx)?;
    teller.reminders(cx)?;
    teller.unmet_needs();
    teller.waiting(cx)?;
    teller.group_result(cx)?;
    teller.guesses(cx)?;
    teller.costs(cx)?;
    teller.told.lines.extend(record.notes.iter().cloned());
    Ok(teller.told)
}

/// What tells a roll from the others in a menu: `2. Claw → Korga`, or `Korga`.
pub fn label(
    cx: &mut Context,
    record: &Resolution,
    event: &Event,
    number: usize,
) -> Result<Text, Stop> {
    let name = cx.label(event.creature)?;
    let used = record.deeds.get(event.deed).and_then(Deed::as_use);
    Ok(match (&event.what, used) {
        (Happening::Rolled(Roll { kind: RollKind::Attack, .. }), Some(used)) => Text::from(number)
            .then(". ")
            .then(display::action(&used.activity.name))
            .then(" → ")
            .then(name),
        _ => name,
    })
}

impl<'t> Teller<'t> {
    fn new(record: &'t Resolution, run: &'t Run, reader: Reader) -> Self {
        let mut teller = Self { record, run, reader, is_by_part: false, told: Told::default() };
        let events = teller.events();
        teller.is_by_part = events.iter().any(|it| matches!(it.what, Happening::Called { .. }))
            && events.iter().any(|it| teller.part(it).is_some());
        teller
    }

    fn is_blind(&self) -> bool {
        self.record.audience == Audience::Gm
            && self.reader != Reader::Caller { sees_blind_rolls: true }
    }

    fn is_private(&self) -> bool {
        self.reader != Reader::Table || self.record.audience == Audience::Author
    }

    fn sees_numbers(&self, cx: &mut Context, id: CreatureId) -> Result<bool, NotLoaded> {
        Ok(!id.is_monster() || self.is_private() && access::is_gm_of(cx, id)?)
    }

    /// A roll that no creature made has no numbers to hide.
    fn sees_numbers_of_any(
        &self,
        cx: &mut Context,
        id: Option<CreatureId>,
    ) -> Result<bool, NotLoaded> {
        id.map_or(Ok(true), |id| self.sees_numbers(cx, id))
    }

    fn knows_of(&self, cx: &mut Context, id: CreatureId) -> Result<bool, NotLoaded> {
        Ok(self.sees_numbers(cx, id)? || !cx.is_hidden(id)?)
    }

    fn names(&self, cx: &mut Context, all: impl Iterator<Item = CreatureId>) -> Result<Text, Stop> {
        let mut named = Vec::new();
        let mut names = Text::default();
        for id in all {
            if !named.contains(&id) && self.run.scene.find(id).is_some() && self.knows_of(cx, id)? {
                named.push(id);
                names.push_after(", ", cx.label(id)?);
            }
        }
        Ok(names)
    }

    fn uses(&self) -> impl Iterator<Item = &'t Use> + use<'t> {
        self.record.deeds.iter().filter_map(Deed::as_use)
    }

    /// The use that an event came of.
    fn used(&self, event: &Event) -> Option<&'t Use> {
        self.record.deeds.get(event.deed)?.as_use()
    }

    /// The rolls that its deeds call for.
    fn called(&self) -> impl Iterator<Item = &'t Called> + use<'t> {
        self.record.deeds.iter().filter_map(|deed| match deed {
            Deed::Call(_, called) => Some(called),
            _ => None,
        })
    }

    fn events(&self) -> &'t [Event] {
        &self.run.outcome.events
    }

    /// The name of the action that an event came of, if a monster has used several at once.
    fn part(&self, event: &Event) -> Option<Text> {
        let used = self.used(event)?;
        let mut parts = self.uses().filter(|it| it.activity.makes.is_empty());
        let first = parts.next()?;
        let is_of_several = parts.any(|other| other.activity.name != first.activity.name);
        (is_of_several && used.actor?.is_monster()).then(|| display::action(&used.activity.name))
    }

    /// The one creature that all of it is aimed at, if it begins with an attack.
    fn aimed_at(&self) -> Option<CreatureId> {
        self.uses().find(|it| it.activity.makes.is_empty())?.activity.first_attack()?;
        let mut targets = self.uses().flat_map(|used| &used.targets);
        targets.next().copied().filter(|first| targets.all(|other| other == first))
    }

    fn title(&mut self, cx: &mut Context) -> Result<(), Stop> {
        // The lines of a blind `/roll` begin with its roller's name.
        let has_own_title = !self.record.blind_roll.is_empty() && !self.is_blind();
        if self.record.title.is_empty() || has_own_title {
            return Ok(());
        }
        let mut targets = Vec::from_iter(self.aimed_at());
        // No later line will name a target to whom nothing happens.
        for used in self.uses().filter(|used| !used.activity.affects_targets()) {
            targets.extend(used.targets.iter().filter(|it| Some(**it) != used.actor));
        }
        let targets = self.names(cx, targets.into_iter())?;
        self.told.lines.push(Text::join([self.record.title.clone(), targets], " → ").into());
        Ok(())
    }

    fn push_new(&mut self, line: Line) {
        if !self.told.lines.contains(&line) {
            self.told.lines.push(line);
        }
    }

    /// `🎲 Perception · DC 15`, for each roll that is called for.
    fn calls(&mut self) -> Result<(), Stop> {
        let mut seen: Vec<&Called> = Vec::new();
        for called in self.called() {
            if seen.contains(&called) {
                continue;
            }
            seen.push(called);
            let formula = called.formula(0)?;
            let part = &formula.parts()[0];
            let mut text = rolls::called_name(called)
                .unwrap_or_else(|| Text::code(part.formula_without_target()));
            if self.record.audience != Audience::Gm {
                text.push_after(" · ", part.dc().map(|dc| msg!("resolution-dc", dc = dc)));
            }
            text.push_after(" · ", part.comment().map(|comment| comment.replace('\n', " ")));
            self.told.lines.push(Text::from("🎲 ").then(text).into());
        }
        Ok(())
    }

    fn blind_rollers(&mut self, cx: &mut Context) -> Result<(), Stop> {
        self.waiting(cx)?;
        let mut names = self.names(cx, self.run.outcome.rolls().map(|(_, roll)| roll.roller))?;
        if !self.record.blind_roll.is_empty() {
            let roller = cx.played_by(self.record.author)?;
            names = cx.label(roller)?;
        }
        if !names.is_empty() {
            self.told.lines.push(msg!("resolution-blind", names = names).into());
        }
        Ok(())
    }

    /// The saves that these events call for, and what was rolled once for all targets.
    fn shared_rolls(&mut self, cx: &mut Context, events: &[Event]) -> Result<(), Stop> {
        let mut is_half = false;
        // The resolver repeats a shared roll for each target.
        let mut shown = Vec::new();
        for event in events {
            let whose = self.used(event).map_or(Some(event.creature), |used| used.actor);
            match &event.what {
                Happening::Called { test, dc, is_half: half } => {
                    is_half = *half;
                    let mut text = Text::from("🎲 ");
                    // A save of the monster's own comes of a reaction, and not of its Multiattack.
                    let part = if whose == Some(event.creature) { None } else { self.part(event) };
                    text.push(Text::join([part.into(), test.name()], " · "));
                    if self.sees_numbers_of_any(cx, whose)? {
                        text.push_after(" · ", dc.map(|dc| msg!("resolution-dc", dc = dc)));
                    }
                    self.push_new(text.into());
                }
                Happening::Amount(roll) if roll.is_shared => {
                    let key = (roll.formula.as_ref().map(|(_, answer)| *answer), &roll.amount);
                    let half = std::mem::take(&mut is_half).then(|| msg!("resolution-half"));
                    if shown.contains(&key) {
                        continue;
                    }
                    shown.push(key);
                    let text = Text::join([rolls::amount(roll), half.into()], " · ");
                    self.told.lines.push(text.into());
                    if self.sees_numbers_of_any(cx, whose)? {
                        let mut details = rolls::amount_working(&self.run.answers, roll);
                        details.push_after(" · ", rolls::effects(rolls::amount_effects(roll)));
                        self.told.lines.extend(status::details(details));
                    }
                }
                Happening::Rolled(_) => is_half = false,
                _ => {}
            }
        }
        Ok(())
    }
}

/// `Ogre, Goblin 1, 2, 3`
fn joint_name(cx: &mut Context, all: &[CreatureId]) -> Result<String, Stop> {
    let mut names = Vec::new();
    let mut last_kind = None;
    let mut all = all.to_vec();
    all.sort();
    for id in all {
        let name = cx.name(id)?;
        let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        names.push(match numbered {
            Some((kind, number)) if last_kind.as_deref() == Some(kind) => number.to_owned(),
            _ => name.clone(),
        });
        last_kind = numbered.map(|(kind, _)| kind.to_owned());
    }
    Ok(names.join(", "))
}

/// Where several guesses are about sight, each says who sees whom.
pub fn guess_of_sight(
    cx: &mut Context,
    run: &Run,
    places: &[usize],
    guess: &Guess,
) -> Result<Option<Text>, NotLoaded> {
    let of_sight = places.iter().filter(|at| run.answers.guesses[**at].fact == Fact::Sees);
    if guess.fact != Fact::Sees || of_sight.count() < 2 {
        return Ok(None);
    }
    let sentence = if guess.is_true { msg!("guess-sees") } else { msg!("guess-does-not-see") };
    Ok(Some(
        sentence
            .with("name", cx.label(guess.creature)?)
            .with("other", cx.label(guess.other)?)
            .into(),
    ))
}

/// The indices of the guesses that counted in a run. In public, those about a hidden monster are left out.
pub fn guesses(cx: &mut Context, run: &Run, is_private: bool) -> Result<Vec<usize>, NotLoaded> {
    let mut places = Vec::new();
    for event in &run.outcome.events {
        let Happening::Guessed(at) = event.what else { continue };
        let guess = run.answers.guesses[at];
        let is_known =
            is_private || !cx.is_hidden(guess.creature)? && !cx.is_hidden(guess.other)?;
        if is_known && !places.contains(&at) {
            places.push(at);
        }
    }
    Ok(places)
}
