//! The last lines of a resolution: who is waited for, what was guessed and what it cost.

use super::{Teller, guesses};
use crate::framework::{Context, Stop};
use crate::i18n::{Text, msg};
use crate::reply::Line;
use crate::rules::model::{Edge, Moment, Step};
use crate::rules::resolver::{Event, Happening, Question};
use crate::table::display;
use crate::table::view::{counters, events};

impl Teller<'_> {
    pub(super) fn waiting(&mut self, cx: &mut Context) -> Result<(), Stop> {
        let mut rollers = Vec::new();
        let mut unwilling = Vec::new();
        for question in &self.run.outcome.questions {
            match *question {
                Question::Roll { roller, .. } => rollers.push(roller),
                Question::Consent { target } => unwilling.push(target),
                Question::Verdict { .. } => {}
            }
        }
        for (heading, all) in
            [(msg!("resolution-to-roll"), rollers), (msg!("resolution-to-accept"), unwilling)]
        {
            let names = self.names(cx, all.into_iter())?;
            if !names.is_empty() {
                self.told.lines.push(heading.with("names", names).into());
            }
        }
        Ok(())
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
        for at in guesses(cx, self.run, self.is_private())? {
            let text = Text::from(events::guess(&self.run.answers.guesses[at]));
            if !all.contains(&text) {
                all.push(text);
            }
        }
        if !all.is_empty() {
            self.told
                .lines
                .push(Line::aside(msg!("resolution-guessed", facts = Text::join(all, ", "))));
        }
        Ok(())
    }

    /// What was spent and regained, and what is left to the table.
    pub(super) fn costs(&mut self) {
        let mut parts: Vec<Text> = Vec::new();
        for Event { creature, what, .. } in self.events() {
            match what {
                Happening::Concentrates { lost } => parts.push(Text::from(match lost {
                    None => msg!("spell-concentrates"),
                    Some(lost) => match &lost.origin {
                        Some(spell) => {
                            msg!("spell-concentrates-instead", spell = display::action(spell))
                        }
                        None => msg!("spell-concentrates-anew"),
                    },
                })),
                Happening::Spent(cost) if !creature.is_monster() => {
                    let Some(payer) = self.run.scene.find(*creature) else { continue };
                    parts.extend(counters::under(&cost.counter, &payer.profile, &payer.creature));
                }
                _ => {}
            }
        }
        for (now, before) in self.run.creatures().filter(|(now, _)| !now.id.is_monster()) {
            let is_regained = |(key, spent): &(&String, &u32)| now.creature.spent(key) < **spent;
            for (key, _) in before.spent.iter().filter(is_regained) {
                parts.extend(counters::under(key, &now.profile, &now.creature));
            }
        }
        if let Some(used) = self.uses().next()
            && let Some(level) = used.activity.level
        {
            if used.is_ongoing {
                parts.push(msg!("spell-ongoing").into());
            } else if level > 0
                && used.costs.is_empty()
                && used.actor.is_some_and(|it| !it.is_monster())
            {
                parts.push(msg!("spell-no-slot-spent").into());
            }
            if used.activity.all_steps().into_iter().any(repeats_its_save) {
                parts.push(msg!("spell-save-ends").into());
            }
        }
        if let Some(actor) = self.record.actor
            && !actor.is_monster()
            && let Some(creature) = self.run.after(actor)
        {
            parts.extend(counters::taken(creature, self.record.turn_began).map(Text::from));
        }
        parts.dedup();
        if !parts.is_empty() {
            self.told.lines.push(Line::aside(Text::join(parts, " · ")));
        }
    }
}

fn repeats_its_save(step: &Step) -> bool {
    let Step::Give(gift) = step else { return false };
    let at_the_end = gift.status.triggers.iter().filter(|it| it.on == Moment::Turn(Edge::End));
    at_the_end.flat_map(|it| &it.steps).any(|step| matches!(step, Step::Save(_)))
}
