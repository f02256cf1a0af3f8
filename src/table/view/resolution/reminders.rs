//! The pinned lines: what the bot has not applied, and the table has to do.

use super::{Teller, joint_name};
use crate::framework::{Context, Stop};
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::rules::model::{Note, Step};
use crate::rules::resolver::Happening;
use crate::table::display;
use crate::table::view::{events, status};

struct Reminder<'r> {
    note: &'r Note,
    /// The trigger, or the part of a Multiattack, that caused it.
    origin: Option<Text>,
    about: Vec<CreatureId>,
}

impl<'t> Teller<'t> {
    /// Each note once, with all the creatures that it is about.
    fn gather_reminders(&self, cx: &mut Context) -> Result<Vec<Reminder<'t>>, Stop> {
        let mut all: Vec<Reminder> = Vec::new();
        let mut last_trigger = None;
        for event in self.events() {
            match &event.what {
                Happening::Triggered(cause) => last_trigger = Some((event.creature, cause)),
                Happening::Reminded(note) if self.knows_of(cx, event.creature)? => {
                    let own = last_trigger.take_if(|(of, _)| *of == event.creature);
                    match all.iter_mut().find(|it| it.note == note) {
                        Some(same) => same.about.push(event.creature),
                        None => {
                            let trigger = own.map(|(_, cause)| status::cause(cause));
                            let origin = trigger.or_else(|| self.part(event));
                            all.push(Reminder { note, origin, about: vec![event.creature] });
                        }
                    }
                }
                Happening::Rolled(_) | Happening::Hurt { .. } => last_trigger = None,
                _ => {}
            }
        }
        Ok(all)
    }

    /// Those that are about a whole spell or action share the last line, which names nobody.
    pub(super) fn reminders(&mut self, cx: &mut Context) -> Result<(), Stop> {
        let mut of_all = Text::default();
        for Reminder { note, origin, mut about } in self.gather_reminders(cx)? {
            let text = events::note(note);
            if self.is_of_whole_use(note) {
                of_all.push_after(" · ", text);
                if self.uses().any(|used| used.activity.level.is_none()) {
                    of_all.push_after(" · ", origin);
                }
                continue;
            }
            about.dedup();
            let names = display::name(about[0], &joint_name(cx, &about)?);
            let mut line = Text::from("📌 ").then(msg!("status-line", name = names, state = text));
            line.push_after(" · ", origin);
            self.told.lines.push(line.into());
        }
        if !of_all.is_empty() {
            self.told.lines.push(Text::from("📌 ").then(of_all).into());
        }
        Ok(())
    }

    fn is_of_whole_use(&self, note: &Note) -> bool {
        let is_it = |step: &Step| matches!(step, Step::Remind(it) | Step::Leave(it) if it == note);
        self.uses().any(|used| {
            let activity = &used.activity;
            (activity.level.is_some() || !activity.affects_targets())
                && activity.steps.iter().any(is_it)
        })
    }
}
