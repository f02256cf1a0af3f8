//! The lines about each creature of a resolution.

use std::collections::BTreeSet;

use super::Teller;
use super::brief::{self, Row};
use crate::framework::{Context, Stop};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::reply::Delivery;
use crate::reply::Line;
use crate::rules::creature::{CONCENTRATING, kind_of};
use crate::rules::resolver::Called;
use crate::rules::resolver::{Deed, DiceRoll, Event, Happening, Purpose, Roll, RollKind};
use crate::rules::sheet::Test;
use crate::table::display;
use crate::table::view::report::{Notes, Report};
use crate::table::view::{card, events, rolling, rolls, status};

impl Teller<'_> {
    /// For each creature its rolls and how it then stood, and a line for those who only lost a
    /// condition.
    pub(super) fn creatures(&mut self, cx: &mut Context) -> Result<(), Stop> {
        let mut rows: Vec<Row> = Vec::new();
        for event in self.events().iter().filter(|event| self.belongs_in_a_row(event)) {
            match rows.iter_mut().rfind(|(id, _)| *id == event.creature) {
                Some((_, events)) if events.iter().any(|it| is_same_gift(it, event)) => {}
                Some((_, events)) => events.push(event),
                None => rows.push((event.creature, vec![event])),
            }
        }
        let mut stated = Vec::new();
        for alike in self.alike(cx, &rows)? {
            let (id, events) = alike[0];
            let name = brief::joint_name(cx, alike.iter().map(|(id, _)| *id))?;
            if self.row(cx, *id, &name, events)? {
                stated.extend(alike.iter().map(|(id, _)| *id));
            }
        }

        let mut losses: Vec<(Text, Vec<CreatureId>)> = Vec::new();
        for (now, before) in self.run.creatures().filter(|(now, _)| !stated.contains(&now.id)) {
            let ended = status::ended_conditions(&before.conditions, &now.creature.conditions);
            let Some(ended) = ended.map(Text::from) else { continue };
            if !self.knows_of(cx, now.id)? {
                continue;
            }
            let is_same = |(lost, by): &&mut (Text, Vec<CreatureId>)| {
                *lost == ended && now.id.is_monster() && by[0].is_monster()
            };
            match losses.iter_mut().find(is_same) {
                Some((_, by)) => by.push(now.id),
                None => losses.push((ended, vec![now.id])),
            }
        }
        for (ended, by) in losses {
            let name = brief::joint_name(cx, by.iter().copied())?;
            self.told.lines.push(status::ended_line(display::name(by[0], &name), ended));
        }
        self.reminders(cx)
    }

    fn is_of_turn(&self, event: &Event) -> bool {
        matches!(self.record.deeds.get(event.deed), Some(Deed::Turn(..)))
    }

    /// What a use costs is told apart, and so is a monster's recovery, to its GM.
    fn belongs_in_a_row(&self, event: &Event) -> bool {
        let is_secret = self.is_of_turn(event) && event.creature.is_monster();
        match &event.what {
            Happening::Called { .. } | Happening::Guessed(_) | Happening::Recharge { .. } => false,
            Happening::Spent(_) | Happening::Concentrates { .. } => false,
            Happening::Given(key) => {
                let given = self.run.after(event.creature).and_then(|it| it.conditions.0.get(key));
                key != CONCENTRATING && given.is_some_and(|it| !it.is_quiet(kind_of(key)))
            }
            Happening::Healed(_) => !is_secret,
            Happening::Amount(roll) => {
                !roll.is_shared && (roll.purpose == Purpose::Damage || !is_secret)
            }
            _ => true,
        }
    }

    /// Returns whether it told how the creature stands.
    pub(super) fn row(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        name: &str,
        events: &[&Event],
    ) -> Result<bool, Stop> {
        let label = display::name(id, name);
        let run = self.run;
        let (Some(before), Some(after)) = (run.before(id), run.after(id)) else { return Ok(false) };
        let mut notes = Notes { name: Some(name.to_owned()), ..Notes::default() };
        let mut icon = "✨ ";
        let is_news = |event: &&Event| !matches!(event.what, Happening::Triggered(_));
        let mut is_stated = after.vitals != before.vitals && events.iter().any(is_news);
        let mut is_hurt = false;
        let mut given = BTreeSet::new();
        let mut tests = Vec::new();
        let mut darts = Vec::new();
        let mut volley = Vec::new();
        let mut trigger = None;
        let mut events = events.iter().peekable();
        while let Some(event) = events.next() {
            match &event.what {
                Happening::Triggered(cause) => trigger = Some(status::cause(cause)),
                Happening::Rolled(roll) if roll.kind == RollKind::Attack => {
                    let is_damage = |next: &&&Event| {
                        roll.success == Some(true) && matches!(next.what, Happening::Amount(_))
                    };
                    let damage = match events.next_if(is_damage).map(|next| &next.what) {
                        Some(Happening::Amount(damage)) => Some(damage),
                        _ => None,
                    };
                    if self.is_of_volley(event, roll) {
                        volley.push((roll, damage));
                    } else {
                        self.attack(cx, event, Some(roll), damage, trigger.take())?;
                    }
                }
                Happening::Amount(dart) if trigger.is_none() && self.is_dart(event) => {
                    darts.push(dart)
                }
                Happening::Amount(damage) => {
                    self.attack(cx, event, None, Some(damage), trigger.take())?
                }
                Happening::Rolled(roll) => {
                    let name = self.test_name(event, roll);
                    tests.push((roll, Text::join([trigger.take().into(), name], " · ")));
                }
                Happening::Offered(name) if id.is_monster() && self.is_of_turn(event) => {
                    trigger = None;
                    let state = msg!("rule-now-use", name = display::action(name));
                    self.push_new(Line::aside(msg!(
                        "status-line",
                        name = label.clone(),
                        state = state
                    )));
                }
                Happening::CalledByTrait { .. } => {
                    let call = events::effect(run, id, &event.what).open;
                    let text = Text::join([trigger.take().into(), call], " · ");
                    self.told.lines.push(Text::from("🎲 ").then(text).into());
                }
                Happening::Reminded(_) | Happening::Offered(_) => trigger = None,
                Happening::Given(key) if !given.insert(key) => {}
                what => {
                    is_stated = true;
                    is_hurt |= matches!(what, Happening::Hurt { .. });
                    if matches!(what, Happening::Healed(_)) {
                        icon = "💚 ";
                    }
                    notes.open.push_after(" · ", trigger.take());
                    notes.absorb(match self.passed_over(event) {
                        Some(open) => Notes { open, ..Notes::default() },
                        None => events::effect(run, id, what),
                    });
                }
            }
        }
        self.darts(cx, &label, &darts)?;
        self.volley(cx, &label, &volley)?;
        if is_hurt {
            icon = "💥 ";
            // The HP are the news, and what was given is listed with what lasts.
            notes.news = Text::default();
            notes.earlier_conditions.clear();
            notes.condition.take_if(|kind| kind != CONCENTRATING);
        }
        is_stated |= !tests.is_empty() && before.is_concentrating() && !after.is_concentrating();
        // One who escapes one of two grapples has to be shown as still held.
        let is_partly_ended = |key: &String| {
            !after.conditions.0.contains_key(key) && after.conditions.has(kind_of(key))
        };
        is_stated |= !tests.is_empty() && before.conditions.0.keys().any(is_partly_ended);

        let sees = self.sees_numbers(cx, id)?;
        let mut details = Text::default();
        for (roll, name) in tests {
            icon = rolls::test_icon(roll);
            let own = rolls::test_details(&run.answers, roll, sees);
            let own = Text::join([own, self.record.amendments_of(roll.answer)], " · ");
            if is_stated {
                let total = if sees { rolls::total(roll).map(rolling::bold) } else { None };
                details.push_after(" · ", Text::join([name, total.into(), own], " · "));
            } else {
                let line =
                    msg!("status-line", name = label.clone(), state = self.result(roll, sees));
                self.told.lines.push(Text::from(icon).then(line).into());
                self.told.lines.extend(status::details(Text::join([name, own], " · ")));
            }
        }
        if !is_stated {
            return Ok(false);
        }
        notes.open = Text::join([details, notes.open], " · ");
        let delivery = if self.is_private() { Delivery::Private } else { Delivery::Public };
        let mut report = Report::new(delivery, icon);
        report.add_as(cx, id, Some(before), after, events::with_immunities(run, id, notes))?;
        let reply = report.into_reply();
        self.told.lines.extend(reply.lines);
        self.told.saves.extend(reply.buttons.into_iter().map(|button| (id, button)));
        let private = reply.then.into_iter().flat_map(|then| then.reply.lines);
        self.told.for_gm.extend(private.map(|line| (id, line)));
        Ok(true)
    }

    /// Why a monster's action did nothing to a target, and which part of a Multiattack that was.
    fn passed_over(&self, event: &Event) -> Option<Text> {
        let used = self.record.deeds.get(event.deed)?.as_use()?;
        if !used.actor?.is_monster() || used.activity.level.is_some() {
            return None;
        }
        match &event.what {
            Happening::Unaffected => {
                let mut text = Text::from(msg!("resolution-unaffected"));
                if let Some(name) = self.part(event) {
                    text = msg!("resolution-part-unused", name = name).into();
                }
                // An area has no target that was picked by mistake.
                let needs =
                    if used.activity.area.is_some() { None } else { used.activity.needs.as_ref() };
                Some(Text::join([text, needs.map(card::need).into()], " · "))
            }
            Happening::Prevented(cause) if used.targets.contains(&event.creature) => {
                let name = self.part(event)?;
                let condition = status::cause(cause);
                Some(msg!("resolution-part-barred", name = name, condition = condition).into())
            }
            _ => None,
        }
    }

    /// For a roll that the lines above have named, only which part of a Multiattack it is.
    fn test_name(&self, event: &Event, roll: &Roll) -> Text {
        let own = match roll.kind {
            RollKind::SaveAgainstDamage(ability) => Some(Test::Save(ability)),
            RollKind::Test(test) => test,
            RollKind::Attack | RollKind::DeathSave => None,
        };
        let is_called = |it: &Event| {
            let is_same = matches!(it.what, Happening::Called { test, .. } | Happening::CalledByTrait { test, .. } if Some(test) == own);
            it.deed == event.deed && it.creature == event.creature && is_same
        };
        let is_only = |called: &Called| {
            let mut deeds = self.record.deeds.iter();
            deeds.all(|it| !matches!(it, Deed::Call(_, other) if other.test != called.test))
        };
        let is_named = matches!(self.record.deeds.get(event.deed), Some(Deed::Call(_, called)) if is_only(called))
            || self.events().iter().any(is_called);
        if is_named { self.part(event).into() } else { own.map(Test::name).into() }
    }

    fn result(&self, roll: &Roll, sees: bool) -> Text {
        let total = if sees { rolls::total(roll).map(rolling::bold) } else { None };
        match (total, roll.success) {
            (Some(total), None) => {
                Text::join([total, rolls::verdict(&self.run.answers, roll)], " ")
            }
            (Some(total), _) => total,
            (None, Some(true)) => msg!("resolution-passed").into(),
            (None, Some(false)) => msg!("resolution-failed").into(),
            (None, None) => msg!("resolution-rolled").into(),
        }
    }

    /// `**19** 🎯 Hit · **13** slashing`, and the dice under it. A dart has only the amount.
    fn attack(
        &mut self,
        cx: &mut Context,
        event: &Event,
        roll: Option<&Roll>,
        damage: Option<&DiceRoll>,
        trigger: Option<Text>,
    ) -> Result<(), Stop> {
        let answers = &self.run.answers;
        let used = self.record.deeds.get(event.deed).and_then(Deed::as_use);
        let roller = roll.map(|roll| roll.roller).or(used.and_then(|used| used.actor));
        // The dice of a trigger outside any use may be a monster's too.
        let sees = roller.map_or(Ok(self.is_private()), |id| self.sees_numbers(cx, id))?;
        // A player who is asked whether it hits has to know the total.
        let is_asked = !event.creature.is_monster() && roll.is_some_and(|it| it.success.is_none());
        let total =
            if sees || is_asked { roll.and_then(rolls::total).map(rolling::bold) } else { None };
        let verdict = roll.map(|roll| rolls::verdict(answers, roll));
        let mut text = Text::join([Text::from(total), verdict.into()], " ");
        text.push_after(" · ", damage.map(rolls::amount));
        if self.aimed_at() != Some(event.creature) {
            text = msg!("status-line", name = cx.label(event.creature)?, state = text).into();
        }
        // Under the heading of a save, an attack would pass for a part of that.
        let has_save = self.events().iter().any(|it| matches!(it.what, Happening::Called { .. }));
        let part = if has_save && roll.is_some() { self.part(event) } else { None };
        if let Some(part) = &part {
            text = Text::join([part.clone(), text], " · ");
        }

        let mut details = Text::from(trigger);
        if let Some(used) = used
            && roll.is_some()
        {
            if let Some(actor) = used.actor
                && self.uses().any(|other| other.actor != used.actor)
            {
                details.push_after(" · ", cx.label(actor)?);
            }
            if part.is_none() && self.uses().any(|other| other.activity.name != used.activity.name)
            {
                details.push_after(" · ", display::action(&used.activity.name));
            }
        }
        if sees {
            details.push_after(" · ", roll.map(|roll| rolls::working(answers, roll)));
            details.push_after(" · ", damage.map(|damage| rolls::amount_working(answers, damage)));
        }
        let effects =
            roll.iter().flat_map(|it| &it.effects).chain(damage.iter().flat_map(|it| &it.effects));
        details.push_after(" · ", rolls::effects(effects));
        self.told.lines.push(text.into());
        self.told.lines.extend(status::details(details));
        let amended = Text::from(roll.map(|roll| self.record.amendments_of(roll.answer)));
        if !amended.is_empty() {
            self.told.lines.push(Line::aside(amended));
        }
        Ok(())
    }
}

fn is_same_gift(one: &Event, other: &Event) -> bool {
    matches!((&one.what, &other.what), (Happening::Given(one), Happening::Given(other)) if one == other)
}
