//! The lines about each creature of a resolution: its rolls, and how it then stood.

use super::sorting::{Affected, Item, Row, Tested};
use super::{MAX_APART, Teller, joint_name};
use crate::framework::{Context, Stop};
use crate::i18n::{Message, Text, msg};
use crate::ids::CreatureId;
use crate::reply::{Delivery, Line};
use crate::rules::creature::kind_of;
use crate::rules::resolver::Roll;
use crate::table::display;
use crate::table::view::report::Report;
use crate::table::view::{events, rolling, rolls, status};

/// Creatures that share their lines.
struct Alike<'a, 'e> {
    first: &'a Affected<'e>,
    ids: Vec<CreatureId>,
    /// Its lines with no name in them. `None` if no other creature may join it.
    lines: Option<Vec<Line>>,
}

impl<'t> Teller<'t> {
    pub(super) fn rolls_and_states(&mut self, cx: &mut Context) -> Result<(), Stop> {
        let mut rows = Vec::new();
        let mut stated = Vec::new();
        for Alike { first, ids, .. } in self.alike(cx, &self.affected())? {
            let Some(row) = self.row(first, &joint_name(cx, &ids)?) else { continue };
            if row.has_state {
                stated.extend(ids);
            }
            rows.push(row);
        }
        if self.is_by_part {
            self.part_by_part(cx, rows)?;
        } else {
            self.shared_rolls(cx, self.events())?;
            for row in rows {
                self.whole_row(cx, row)?;
            }
        }
        self.ended_conditions(cx, &stated)
    }

    /// Those whom the reader may know of. Of many monsters, those whose lines would differ only by
    /// their names come together.
    fn alike<'a>(
        &mut self,
        cx: &mut Context,
        all: &'a [Affected<'t>],
    ) -> Result<Vec<Alike<'a, 't>>, Stop> {
        let may_join = all.len() > MAX_APART && self.uses().next().is_some() && !self.is_by_part;
        let mut groups: Vec<Alike> = Vec::new();
        for affected in all {
            let id = affected.id;
            if !self.knows_of(cx, id)? {
                continue;
            }
            let lines =
                if may_join && id.is_monster() { self.nameless_lines(cx, affected)? } else { None };
            match groups.iter_mut().find(|it| lines.is_some() && it.lines == lines) {
                Some(group) => group.ids.push(id),
                None => groups.push(Alike { first: affected, ids: vec![id], lines }),
            }
        }
        Ok(groups)
    }

    /// `None` if it also has a button, or a line for its GM, which cannot be shared.
    fn nameless_lines(
        &mut self,
        cx: &mut Context,
        affected: &Affected<'t>,
    ) -> Result<Option<Vec<Line>>, Stop> {
        let Some(row) = self.row(affected, "") else { return Ok(None) };
        let so_far = std::mem::take(&mut self.told);
        self.whole_row(cx, row)?;
        let own = std::mem::replace(&mut self.told, so_far);
        Ok((own.saves.is_empty() && own.for_gm.is_empty()).then_some(own.lines))
    }

    /// One creature's rolls, and then its state. That line takes its saves into its small print.
    fn whole_row(&mut self, cx: &mut Context, mut row: Row) -> Result<(), Stop> {
        for (_, item) in &row.items {
            self.item(cx, &row.label, item)?;
        }
        self.darts(cx, &row.label, &row.darts)?;
        self.volley(cx, &row.label, &row.rays)?;
        let mut in_small_print = Vec::new();
        for test in std::mem::take(&mut row.tests) {
            if row.has_state && test.gave.is_empty() {
                in_small_print.push(test);
            } else {
                self.test(cx, &row, &test)?;
            }
        }
        self.state(cx, row, &in_small_print)
    }

    /// Each part of a Multiattack with its own results, and at the end how each creature stands.
    fn part_by_part(&mut self, cx: &mut Context, rows: Vec<Row>) -> Result<(), Stop> {
        for events in self.events().chunk_by(|one, next| one.deed == next.deed) {
            let deed = events[0].deed;
            // A save that is called for during an attack, as by a reaction, follows that attack.
            let is_attack =
                self.used(&events[0]).is_some_and(|used| used.activity.first_attack().is_some());
            if !is_attack {
                self.shared_rolls(cx, events)?;
            }
            for row in &rows {
                for (_, item) in row.items.iter().filter(|(of, _)| *of == deed) {
                    self.item(cx, &row.label, item)?;
                }
            }
            if is_attack {
                self.shared_rolls(cx, events)?;
            }
            for row in &rows {
                for test in row.tests.iter().filter(|test| test.deed == deed) {
                    self.test(cx, row, test)?;
                }
            }
        }
        for row in rows {
            self.darts(cx, &row.label, &row.darts)?;
            self.volley(cx, &row.label, &row.rays)?;
            self.state(cx, row, &[])?;
        }
        Ok(())
    }

    fn item(&mut self, cx: &mut Context, label: &Text, item: &Item) -> Result<(), Stop> {
        match item {
            Item::Attack(attack) => self.attack(cx, attack)?,
            Item::Offer(action) => {
                let state = msg!("rule-now-use", name = display::action(action));
                let line = msg!("status-line", name = label.clone(), state = state);
                self.push_new(Line::aside(line));
            }
            Item::Call(save) => self.told.lines.push(Text::from("🎲 ").then(save.clone()).into()),
        }
        Ok(())
    }

    /// `❌ Mira: **11** · paralyzed (1 round)`, and the dice under it.
    fn test(&mut self, cx: &mut Context, row: &Row, test: &Tested) -> Result<(), Stop> {
        let roll = test.roll;
        let mut state = match (self.total_of(cx, row.id, roll)?, roll.success) {
            (Some(total), None) => {
                Text::join([total, rolls::verdict(&self.run.answers, roll)], " ")
            }
            (Some(total), Some(_)) => total,
            (None, Some(true)) => msg!("resolution-passed").into(),
            (None, Some(false)) => msg!("resolution-failed").into(),
            (None, None) => msg!("resolution-rolled").into(),
        };
        let conditions = &row.after.conditions.0;
        let given = test
            .gave
            .iter()
            .filter_map(|key| Some(status::condition(kind_of(key), conditions.get(*key)?)));
        state.push_after(" · ", Text::join(given, ", "));

        let line = msg!("status-line", name = row.label.clone(), state = state);
        self.told.lines.push(Text::from(rolls::test_icon(roll)).then(line).into());
        let details = Text::join([test.name.clone(), self.test_details(cx, row.id, roll)?], " · ");
        self.told.lines.extend(status::details(details));
        Ok(())
    }

    /// `None` if it was not rolled, or if the reader may not see it.
    fn total_of(
        &self,
        cx: &mut Context,
        id: CreatureId,
        roll: &Roll,
    ) -> Result<Option<Text>, Stop> {
        if !self.sees_numbers(cx, id)? {
            return Ok(None);
        }
        Ok(rolls::total(roll).map(rolling::bold))
    }

    fn test_details(&self, cx: &mut Context, id: CreatureId, roll: &Roll) -> Result<Text, Stop> {
        let details = if self.sees_numbers(cx, id)? {
            rolls::test_details(&self.run.answers, roll)
        } else {
            rolls::test_effects(roll)
        };
        Ok(Text::join([details, self.record.amendments_of(roll.answer)], " · "))
    }

    /// The line with a creature's HP or its new condition, with `tests` in its small print.
    fn state(&mut self, cx: &mut Context, row: Row, tests: &[Tested]) -> Result<(), Stop> {
        if !row.has_state {
            return Ok(());
        }
        let id = row.id;
        let icon = match tests.last() {
            Some(test) => rolls::test_icon(test.roll),
            None if row.is_hurt => "💥 ",
            None if row.is_healed => "💚 ",
            None => "✨ ",
        };
        let mut details = Text::default();
        for test in tests {
            details.push_after(" · ", test.name.clone());
            details.push_after(" · ", self.total_of(cx, id, test.roll)?);
            details.push_after(" · ", self.test_details(cx, id, test.roll)?);
        }
        let mut notes = events::with_immunities(self.run, id, row.notes);
        notes.open = Text::join([details, notes.open], " · ");

        let delivery = if self.is_private() { Delivery::Private } else { Delivery::Public };
        let mut report = Report::new(delivery, icon);
        report.add_as(cx, id, Some(row.before), row.after, notes)?;
        let reply = report.into_reply();
        self.told.lines.extend(reply.lines);
        self.told.saves.extend(reply.buttons.into_iter().map(|button| (id, button)));
        let private = reply.then.into_iter().flat_map(|then| then.reply.lines);
        self.told.for_gm.extend(private.map(|line| (id, line)));
        Ok(())
    }

    /// For those who have only lost conditions. Monsters that have lost the same share a line.
    fn ended_conditions(&mut self, cx: &mut Context, stated: &[CreatureId]) -> Result<(), Stop> {
        let mut losses: Vec<(Message, Vec<CreatureId>)> = Vec::new();
        for (now, before) in self.run.creatures().filter(|(now, _)| !stated.contains(&now.id)) {
            let ended = status::ended_conditions(&before.conditions, &now.creature.conditions);
            let Some(ended) = ended else { continue };
            if !self.knows_of(cx, now.id)? {
                continue;
            }
            let same = losses.iter_mut().find(|(lost, by)| *lost == ended && by[0].is_monster());
            match same {
                Some((_, by)) if now.id.is_monster() => by.push(now.id),
                _ => losses.push((ended, vec![now.id])),
            }
        }
        for (ended, by) in losses {
            let name = display::name(by[0], &joint_name(cx, &by)?);
            self.told.lines.push(status::ended_line(name, ended));
        }
        Ok(())
    }
}
