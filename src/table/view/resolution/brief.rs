//! What is told once for many: reminders, darts and rays, and monsters that fared alike.

use super::Teller;
use crate::framework::{Context, Stop};
use crate::health::Hit;
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::reply::Line;
use crate::rules::model::{Note, Step};
use crate::rules::resolver::{Deed, DiceRoll, Event, Happening, Purpose, Roll};
use crate::table::display;
use crate::table::view::{events, rolls, status};

/// Up to so many creatures, or rays, have lines of their own.
const MAX_APART: usize = 4;

/// A creature, and what happened to it.
pub(super) type Row<'e> = (CreatureId, Vec<&'e Event>);

/// `Ogre, Goblin 1, 2, 3`
pub(super) fn joint_name(
    cx: &mut Context,
    all: impl Iterator<Item = CreatureId>,
) -> Result<String, Stop> {
    let mut names = Vec::new();
    let mut last_kind = None;
    let mut all: Vec<_> = all.collect();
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

struct Reminder<'r> {
    note: &'r Note,
    /// The trigger, or the part of a Multiattack, that it comes of.
    origin: Option<Text>,
    about: Vec<CreatureId>,
}

impl Teller<'_> {
    /// The rows that the reader may see. Of many, monsters whose lines would differ only by their
    /// names come together.
    pub(super) fn alike<'r, 'e>(
        &mut self,
        cx: &mut Context,
        rows: &'r [Row<'e>],
    ) -> Result<Vec<Vec<&'r Row<'e>>>, Stop> {
        let is_many = rows.len() > MAX_APART && self.uses().next().is_some();
        let mut groups: Vec<(Option<Vec<Line>>, Vec<&Row>)> = Vec::new();
        for row in rows {
            let (id, events) = row;
            if !self.knows_of(cx, *id)? {
                continue;
            }
            let mut lines = None;
            if is_many && id.is_monster() {
                let so_far = std::mem::take(&mut self.told);
                self.row(cx, *id, "", events)?;
                let own = std::mem::replace(&mut self.told, so_far);
                lines = (own.saves.is_empty() && own.for_gm.is_empty()).then_some(own.lines);
            }
            match groups.iter_mut().find(|(same, _)| same.is_some() && *same == lines) {
                Some((_, group)) => group.push(row),
                None => groups.push((lines, vec![row])),
            }
        }
        Ok(groups.into_iter().map(|(_, group)| group).collect())
    }

    /// Whether an attack roll is one of so many rays that they share a line.
    pub(super) fn is_of_volley(&self, event: &Event, roll: &Roll) -> bool {
        let used = self.record.deeds.get(event.deed).and_then(Deed::as_use);
        roll.success.is_some()
            && self.record.amendments_of(roll.answer).is_empty()
            && used.is_some_and(|it| it.activity.rays.is_some() && it.targets.len() > MAX_APART)
    }

    /// `Ogre: 3 of 4 hit · **21** fire`, and each ray under it.
    pub(super) fn volley(
        &mut self,
        cx: &mut Context,
        name: &Text,
        rays: &[(&Roll, Option<&DiceRoll>)],
    ) -> Result<(), Stop> {
        let Some((first, _)) = rays.first() else { return Ok(()) };
        let sees = self.sees_numbers(cx, first.roller)?;
        let mut total = Hit::default();
        let mut details = Text::default();
        let mut effects = Vec::new();
        for (roll, damage) in rays {
            let mut ray = Text::from(if sees { rolls::total(roll) } else { None });
            ray.push_after(" ", rolls::verdict(&self.run.answers, roll));
            effects.extend(&roll.effects);
            if let Some(damage) = damage {
                total.add(damage.amount.clone());
                ray.push_after(" ", damage.amount.total() as i64);
                effects.extend(&damage.effects);
            }
            details.push_after(" · ", ray);
        }
        details.push_after(" · ", rolls::effects(effects));

        let hits = rays.iter().filter(|(roll, _)| roll.success == Some(true)).count();
        let mut state = Text::from(msg!("spell-rays-hit", hits = hits, all = rays.len()));
        state.push_after(" · ", (hits > 0).then(|| rolls::damage_total(&total)));
        self.told.lines.push(msg!("status-line", name = name.clone(), state = state).into());
        self.told.lines.extend(status::details(details));
        Ok(())
    }

    /// Each with all whom it is about. Those of a whole spell name nobody.
    pub(super) fn reminders(&mut self, cx: &mut Context) -> Result<(), Stop> {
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
        let mut of_all = Text::default();
        for Reminder { note, origin, mut about } in all {
            let text = events::note(note);
            if self.is_of_whole_use(note) {
                of_all.push_after(" · ", text);
                if self.uses().any(|used| used.activity.level.is_none()) {
                    of_all.push_after(" · ", origin);
                }
                continue;
            }
            about.dedup();
            let names = display::name(about[0], &joint_name(cx, about.iter().copied())?);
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

    /// Whether an amount is one of several rays that need no attack roll.
    pub(super) fn is_dart(&self, event: &Event) -> bool {
        let used = self.record.deeds.get(event.deed).and_then(Deed::as_use);
        let is_damage =
            matches!(&event.what, Happening::Amount(it) if it.purpose == Purpose::Damage);
        is_damage
            && used.is_some_and(|used| {
                let activity = &used.activity;
                activity.rays.is_some()
                    && activity.first_attack().is_none()
                    && used.targets.contains(&event.creature)
            })
    }

    /// `Ogre: **11** force`, and what each dealt under it.
    pub(super) fn darts(
        &mut self,
        cx: &mut Context,
        name: &Text,
        darts: &[&DiceRoll],
    ) -> Result<(), Stop> {
        let Some(formula) = darts.first().map(|first| &first.formula) else { return Ok(()) };
        let mut total = Hit::default();
        darts.iter().for_each(|dart| total.add(dart.amount.clone()));
        let line = msg!("status-line", name = name.clone(), state = rolls::damage_total(&total));
        self.told.lines.push(line.into());

        let mut details = Text::from(format!("{}×", darts.len()));
        if self.record.actor.map_or(Ok(true), |actor| self.sees_numbers(cx, actor))? {
            details.push_after(
                " ",
                formula.as_ref().map(|(it, _)| rolls::with_types(&it.to_string())),
            );
            let each = darts.iter().map(|dart| dart.amount.total() as i64);
            details.push_after(" · ", Text::join(each, " + "));
        }
        details.push_after(" · ", rolls::effects(darts.iter().flat_map(|dart| &dart.effects)));
        self.told.lines.extend(status::details(details));
        Ok(())
    }
}
