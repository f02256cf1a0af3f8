//! The last lines of a resolution: who is waited for, what was guessed and what it cost.

use super::{Teller, guess_of_sight, guesses};
use crate::framework::{Context, Stop};
use crate::i18n::{Message, Text, msg};
use crate::reply::Line;
use crate::rules::action::Timing;
use crate::rules::model::{Edge, Moment, Save, Status, Step};
use crate::rules::resolver::{Deed, Event, Happening, Question};
use crate::rules::sheet::Test;
use crate::table::display;
use crate::table::display::remarked;
use crate::table::view::{card, counters, events};

impl Teller<'_> {
    pub(super) fn waiting(&mut self, cx: &mut Context) -> Result<(), Stop> {
        let mut rollers = Vec::new();
        let mut unwilling = Vec::new();
        let mut unnamed = Vec::new();
        for question in &self.run.outcome.questions {
            match *question {
                Question::Roll { roller, test } => {
                    rollers.push(roller);
                    unnamed.extend(test.filter(|it| !self.is_named(*it) && !unnamed.contains(it)));
                }
                Question::Consent { target } => unwilling.push(target),
                Question::Verdict { .. } => {}
            }
        }
        let mut names = self.names(cx, rollers.into_iter())?;
        if !names.is_empty() {
            names.push_after(" · ", Text::join(unnamed.into_iter().map(Test::name), ", "));
            self.told.lines.push(msg!("resolution-to-roll", names = names).into());
        }
        let names = self.names(cx, unwilling.into_iter())?;
        if !names.is_empty() {
            self.told.lines.push(msg!("resolution-to-accept", names = names).into());
        }
        Ok(())
    }

    /// Whether a line above names this roll. No line names a save that follows a hit.
    fn is_named(&self, test: Test) -> bool {
        let calls =
            |it: &Event| matches!(it.what, Happening::Called { test: it, .. } if it == test);
        !self.record.is_change || self.events().iter().any(calls)
    }

    /// Whether half of a group made it, as soon as that is certain.
    pub(super) fn group_result(&mut self, cx: &mut Context) -> Result<(), Stop> {
        if self.record.is_change {
            return Ok(());
        }
        let mut results = Vec::new();
        for (_, roll) in self.run.outcome.rolls() {
            if self.knows_of(cx, roll.roller)? {
                results.extend(roll.success);
            }
        }
        let waiting = self.run.outcome.questions.len();
        let successes = results.iter().filter(|success| **success).count();
        let all = results.len() + waiting;
        let verdict = match successes {
            _ if results.len() < 2 => return Ok(()),
            _ if 2 * successes >= all => msg!("resolution-group-passes"),
            _ if 2 * (successes + waiting) < all => msg!("resolution-group-fails"),
            _ => return Ok(()),
        };
        self.told.lines.push(verdict.with("successes", successes).with("all", all).into());
        Ok(())
    }

    /// `Taken as: within 5 feet`
    pub(super) fn guesses(&mut self, cx: &mut Context) -> Result<(), Stop> {
        let mut all = Vec::new();
        let places = guesses(cx, self.run, self.is_private())?;
        for &at in &places {
            let guess = &self.run.answers.guesses[at];
            let mut text = Text::from(events::guess(guess));
            if let Some(named) = guess_of_sight(cx, self.run, &places, guess)? {
                text = named;
            } else if matches!(self.record.deeds.first(), Some(Deed::Turn(..))) {
                // The message of a turn is headed by whoever acts next.
                text = remarked(text, [cx.label(guess.creature)?]);
            }
            if !all.contains(&text) {
                all.push(text);
            }
        }
        if !all.is_empty() {
            let guessed = msg!("resolution-guessed", facts = Text::join(all, ", "));
            self.told.lines.push(Line::aside(guessed));
        }
        Ok(())
    }

    /// The last line: what was spent and regained, and what has been used of the turn.
    pub(super) fn costs(&mut self, cx: &mut Context) -> Result<(), Stop> {
        let mut parts: Vec<_> = self.events().iter().filter_map(|it| self.cost(it)).collect();
        parts.extend(self.regained());
        parts.extend(self.about_spell().into_iter().map(Text::from));
        if let Some(actor) = self.record.actor
            && !actor.is_monster()
            && let Some(creature) = self.run.after(actor)
        {
            parts.extend(counters::taken(creature, self.record.turn_began).map(Text::from));
        }
        parts.extend(self.reactions_of_bystanders(cx)?);
        parts.dedup();
        if !parts.is_empty() {
            self.told.lines.push(Line::aside(Text::join(parts, " · ")));
        }
        Ok(())
    }

    /// A concentration that an event began, or what is left of a character's counter that it spent.
    fn cost(&self, event: &Event) -> Option<Text> {
        let payer = self.run.scene.find(event.creature)?;
        match &event.what {
            Happening::Concentrates { lost } if payer.creature.is_concentrating() => {
                Some(Text::from(match lost.as_ref().map(|it| &it.origin) {
                    None => msg!("spell-concentrates"),
                    Some(None) => msg!("spell-concentrates-anew"),
                    Some(Some(spell)) => {
                        msg!("spell-concentrates-instead", spell = display::action(spell))
                    }
                }))
            }
            Happening::Spent(cost) if !payer.id.is_monster() => {
                counters::under(&cost.counter, &payer.profile, &payer.creature)
            }
            _ => None,
        }
    }

    /// The counters of which a character has more left than before.
    fn regained(&self) -> Vec<Text> {
        let mut all = Vec::new();
        for (now, before) in self.run.creatures().filter(|(now, _)| !now.id.is_monster()) {
            for (key, spent) in &before.spent {
                if now.creature.spent(key) < *spent {
                    all.extend(counters::under(key, &now.profile, &now.creature));
                }
            }
        }
        all
    }

    /// Why a spell took no slot, and that its targets repeat their saves.
    fn about_spell(&self) -> Vec<Message> {
        let mut all = Vec::new();
        let Some(used) = self.uses().next() else { return all };
        let Some(level) = used.activity.level else { return all };
        let is_characters = used.actor.is_some_and(|it| !it.is_monster());
        if used.is_ongoing {
            all.push(msg!("spell-ongoing"));
        } else if level > 0 && used.costs.is_empty() && is_characters {
            all.push(msg!("spell-no-slot-spent"));
        }
        let may_take_hold = !self.run.outcome.questions.is_empty() || self.has_given_a_save();
        if may_take_hold && used.activity.all_steps().into_iter().any(gives_a_save) {
            all.push(msg!("spell-save-ends"));
        }
        all
    }

    /// Notes the reactions spent by characters who neither act nor are targets.
    fn reactions_of_bystanders(&self, cx: &mut Context) -> Result<Vec<Text>, Stop> {
        let turn = self.record.turn_began;
        let mut all = Vec::new();
        for (now, before) in self.run.creatures().filter(|(now, _)| !now.id.is_monster()) {
            let has_reacted = now.creature.has_taken(Timing::Reaction, turn)
                && !before.has_taken(Timing::Reaction, turn);
            if has_reacted && self.record.deeds.iter().all(|it| !it.creatures().contains(&now.id)) {
                let used = msg!("turn-used", list = counters::timing(Timing::Reaction));
                all.push(msg!("status-line", name = cx.label(now.id)?, state = used).into());
            }
        }
        Ok(all)
    }

    fn has_given_a_save(&self) -> bool {
        self.events().iter().any(|event| {
            let Happening::Given(key) = &event.what else { return false };
            let given = self.run.after(event.creature).and_then(|it| it.conditions.0.get(key));
            given.and_then(|it| it.rules.as_deref()).is_some_and(ends_on_a_save)
        })
    }

    /// What a spell needs of its targets, if one of them lacked that.
    pub(super) fn unmet_needs(&mut self) {
        let is_unmet = self.events().iter().any(|it| matches!(it.what, Happening::Unaffected));
        if let Some(used) = self.uses().next()
            && is_unmet
            && used.activity.level.is_some()
        {
            self.told.lines.extend(card::needs_of(&used.activity).map(Line::aside));
        }
    }
}

fn gives_a_save(step: &Step) -> bool {
    matches!(step, Step::Give(gift) if ends_on_a_save(&gift.status))
}

/// Whether its bearer repeats a save at the end of every turn, which ends it.
fn ends_on_a_save(status: &Status) -> bool {
    let due =
        status.triggers.iter().filter(|it| it.on == Moment::Turn(Edge::End) && it.when.is_none());
    let is_repeated =
        |save: &Save| save.pass.contains(&Step::EndThis) && !save.fail.contains(&Step::EndThis);
    due.flat_map(|it| &it.steps).any(|step| matches!(step, Step::Save(save) if is_repeated(save)))
}
