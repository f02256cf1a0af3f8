//! Who is waited for in a fight, and for what.

use crate::framework::{Context, Control, Short};
use crate::i18n::{Text, msg};
use crate::ids::{CreatureId, UserId};
use crate::records::resolution::{Audience, resolution};
use crate::records::{self, Awaited, NotLoaded};
use crate::reply::{Button, Line};
use crate::rules::fight::Fight;
use crate::rules::resolver::{Deed, Question};
use crate::table::controls::{Resume, RollConcentration};
use crate::table::display;
use crate::table::display::remarked;
use crate::table::offers::MAX_OFFERS;
use crate::table::state::{characters, waiting};

#[derive(Default)]
pub struct Waits {
    pub lines: Vec<Line>,
    pub buttons: Vec<Button>,
    /// Those who can answer.
    pub pings: Vec<UserId>,
    /// The buttons may be for several creatures, so each says whose it is.
    names_rollers: bool,
}

pub fn of_fight(cx: &mut Context, fight: &Fight) -> Result<Waits, NotLoaded> {
    let awaited = awaited(cx)?;
    let asked = awaited.iter().flat_map(|it| &it.questions).map(|it| it.creature());
    let mut creatures: Vec<_> = fight.creatures().collect();
    for id in asked.filter(|id| !id.is_monster()) {
        if !creatures.contains(&id) {
            creatures.push(id);
        }
    }
    cx.prefetch(creatures.iter().copied())?;
    let mut waits = Waits { names_rollers: true, ..Waits::default() };
    for id in creatures {
        if !cx.is_hidden(id)? {
            waits.add(cx, &awaited, id)?;
        }
    }
    waits.buttons.truncate(2 * MAX_OFFERS);
    Ok(waits)
}

pub fn of_creature(cx: &mut Context, id: CreatureId) -> Result<Waits, NotLoaded> {
    let awaited = awaited(cx)?;
    let mut waits = Waits::default();
    waits.add(cx, &awaited, id)?;
    Ok(waits)
}

fn awaited(cx: &mut Context) -> Result<Vec<Awaited>, NotLoaded> {
    let key = records::waiting(cx.here()?);
    let all = Vec::from(cx.store.get(&key)?.resolutions);
    let scope = cx.scope();
    cx.store.prefetch(all.iter().map(|it| resolution(scope, it.id).0))?;
    Ok(all)
}

impl Waits {
    fn add(&mut self, cx: &mut Context, all: &[Awaited], id: CreatureId) -> Result<(), NotLoaded> {
        let count = self.lines.len();
        let mut wanted = Vec::new();
        for awaited in all {
            let Some(&question) = awaited.questions.iter().find(|it| it.creature() == id) else {
                continue;
            };
            if !characters::exists_since(cx, id, awaited.id)? {
                continue;
            }
            let cause = cause(cx, awaited)?;
            let mut label = Text::from("🎲 ").then(describe(question));
            if self.names_rollers && awaited.questions.iter().all(|it| it.creature() == id) {
                label.push_after(" · ", cx.label(id)?);
            }
            label.push_after(" · ", cause.clone());
            let button = Resume { resolution: Short(awaited.id.0) }.button().labelled(label);
            if self.buttons.iter().all(|it| it.id != button.id) {
                self.buttons.push(button);
            }
            wanted.push(Text::join([describe(question), cause], " · "));
        }
        wanted.dedup();
        if !wanted.is_empty() {
            let line = msg!("waiting-for", name = cx.label(id)?, what = Text::join(wanted, ", "));
            self.lines.push(line.into());
        }
        if !id.is_monster()
            && let Some((line, mut button)) = concentration_due(cx, id)?
        {
            if self.names_rollers {
                button.label.push_after(" · ", cx.label(id)?);
            }
            self.lines.push(line);
            self.buttons.push(button);
        }
        if self.lines.len() > count {
            self.pings.extend(waiting::runner(cx, id)?);
        }
        Ok(())
    }
}

/// `Grapple (Orc 2)`. Empty for a call for rolls, and for what the table has not seen.
fn cause(cx: &mut Context, awaited: &Awaited) -> Result<Text, NotLoaded> {
    let record = cx.store.get(&resolution(cx.scope(), awaited.id))?;
    let used = record.deeds.first().and_then(Deed::as_use);
    let Some(used) = used else { return Ok(Text::default()) };
    if record.audience != Audience::Table {
        return Ok(Text::default());
    }
    let name = display::action(&used.activity.name);
    let Some(actor) = used.actor else { return Ok(name) };
    if !characters::exists_since(cx, actor, awaited.id)? || cx.is_hidden(actor)? {
        return Ok(Text::default());
    }
    let actor = cx.label(actor)?;
    Ok(if used.activity.name.is_empty() { actor } else { remarked(name, [actor]) })
}

fn describe(question: Question) -> Text {
    match question {
        Question::Roll { test: Some(test), .. } => test.name(),
        Question::Roll { test: None, .. } => msg!("waiting-roll").into(),
        Question::Verdict { .. } => msg!("waiting-verdict").into(),
        Question::Consent { .. } => msg!("waiting-consent").into(),
    }
}

/// The reminder and the button for the concentration saves that a creature has not rolled.
pub fn concentration_due(
    cx: &mut Context,
    id: CreatureId,
) -> Result<Option<(Line, Button)>, NotLoaded> {
    let due = cx.creature(id)?.saves_due;
    if due.is_empty() {
        return Ok(None);
    }
    let dcs = Text::join(due.iter().map(|(_, dc)| *dc), ", ");
    let line = msg!("concentration-due", name = cx.label(id)?, dcs = dcs);
    Ok(Some((line.into(), RollConcentration { change: Short(0), creature: id }.button())))
}
