//! A reply about creatures, which shows each audience only what it may know: for each a line with
//! the result, and under it the arithmetic and what lasts, in small print.

use super::statblock;
use super::status::{self, Status};
use crate::framework::{Call, Context, Control, Short};
use crate::health::{Life, Vitals};
use crate::i18n::{Message, Text, msg};
use crate::ids::{CreatureId, RequestId, UserId};
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Button, Delivery, Line, Reply};
use crate::rules::creature::{Creature, kind_of};
use crate::rules::resolver::armor_class;
use crate::table::controls::{Guard, RollConcentration, RollDeathSave};
use crate::table::display;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::state::change::Change;
use crate::table::state::{access, characters};

pub const MAX_SAVE_BUTTONS: usize = 10;

/// What an edit has to say about one creature.
#[derive(Default)]
pub struct Notes {
    /// Replaces the creature's name, on a line that stands for several.
    pub name: Option<String>,
    /// Stands on the first line in place of the HP, which move to the small print.
    pub news: Text,
    /// The key of a condition that the news is about, which is then not listed again.
    pub condition: Option<String>,
    /// Other kinds of condition that have been named already, and are not listed again either.
    pub earlier_conditions: Vec<String>,
    /// Small print that only those who may see the creature's numbers get.
    pub numbers: Text,
    /// Small print that anyone may read.
    pub open: Text,
    /// Told to a monster's GM in private, if it is they who acted.
    pub for_gm: Text,
    /// The change that hurt it, if that may have called for a concentration save.
    pub concentration: Option<RequestId>,
    /// The hint and the offers are only for those who may see the creature's numbers.
    pub hint: Option<Message>,
    pub offers: Vec<Button>,
    /// Buttons for what a trigger has offered, such as a burst on death.
    pub follow_ups: Vec<Button>,
    /// What it did to others, as through a bond or the end of a spell.
    pub of_others: Vec<(CreatureId, Notes)>,
}

impl Notes {
    /// Adds those of a further edit to the same creature.
    pub fn absorb(&mut self, more: Self) {
        self.news.push_after(", ", more.news);
        self.numbers.push_after(" · ", more.numbers);
        self.open.push_after(" · ", more.open);
        self.for_gm.push_after(" · ", more.for_gm);
        self.follow_ups.extend(more.follow_ups);
        self.of_others.extend(more.of_others);
        if let Some(condition) = more.condition {
            self.earlier_conditions.extend(self.condition.replace(condition));
        }
        self.concentration = more.concentration.or(self.concentration);
    }
}

/// A creature's line, and the small print under it.
struct Row {
    id: CreatureId,
    line: Line,
    details: Text,
}

pub struct Report {
    delivery: Delivery,
    icon: &'static str,
    /// Whether a change of HP is shown as a difference too.
    shows_difference: bool,
    /// What was done. It stands above several creatures, and in the small print of a single one.
    pub heading: Option<Line>,
    rows: Vec<Row>,
    /// The lines of those whom a change reached only through another's concentration.
    others: Vec<Line>,
    /// What there is to say of them, beyond the conditions that they have lost.
    of_others: Vec<(CreatureId, Notes)>,
    hints: Vec<Message>,
    for_gm: Vec<Line>,
    offers: Vec<Button>,
    saves: Vec<(String, Button)>,
    /// Those whose concentration saves it calls for.
    pings: Vec<UserId>,
}

impl Report {
    pub fn new(delivery: Delivery, icon: &'static str) -> Self {
        Self {
            delivery,
            icon,
            shows_difference: true,
            heading: None,
            rows: Vec::new(),
            others: Vec::new(),
            of_others: Vec::new(),
            hints: Vec::new(),
            for_gm: Vec::new(),
            offers: Vec::new(),
            saves: Vec::new(),
            pings: Vec::new(),
        }
    }

    /// Discord shows everyone the options behind a public reply, so it is private where those would
    /// hold a monster's numbers or a hidden one's name. A player's own change is always public.
    pub fn of_change(
        cx: &mut Context,
        kind: ChangeKind,
        creatures: &[CreatureId],
    ) -> Result<Self, NotLoaded> {
        let mut is_private = false;
        for &id in creatures.iter().filter(|id| id.is_monster()) {
            let is_hidden = cx.is_hidden(id)?;
            is_private |= (kind.is_secret() || is_hidden) && access::is_gm_of(cx, id)?;
        }
        is_private &= creatures.iter().all(|id| id.is_monster()) || access::is_gm(cx)?;
        let delivery = if is_private { Delivery::Private } else { Delivery::Public };
        let shows_difference =
            !matches!(kind, ChangeKind::MaxHp | ChangeKind::Init | ChangeKind::Sheet);
        Ok(Self { shows_difference, ..Self::new(delivery, display::kind(kind).0) })
    }

    #[must_use]
    pub fn with_icon(self, icon: &'static str) -> Self {
        Self { icon, ..self }
    }

    #[must_use]
    pub fn in_private(self) -> Self {
        Self { delivery: Delivery::Private, ..self }
    }

    pub fn add(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        before: Option<&Creature>,
        notes: Notes,
    ) -> Result<(), NotLoaded> {
        let creature = cx.creature(id)?;
        self.add_as(cx, id, before, &creature, notes)
    }

    /// Adds a creature as it stood at some time, which need not be now.
    pub fn add_as(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        before: Option<&Creature>,
        creature: &Creature,
        mut notes: Notes,
    ) -> Result<(), NotLoaded> {
        let name = &notes.name.take().map_or_else(|| cx.name(id), Ok)?;
        let mortality = cx.mortality(id)?;
        let is_private = self.delivery == Delivery::Private;
        let shows_numbers = !id.is_monster() || is_private && access::is_gm_of(cx, id)?;
        if !shows_numbers && cx.is_hidden(id)? {
            return Ok(());
        }
        let status = Status { id, name, creature, mortality, shows_numbers };
        let row = self.row(&status, before, &mut notes);
        self.rows.push(row);
        self.of_others.extend(notes.of_others);
        self.offers.extend(notes.follow_ups);
        if shows_numbers {
            self.offers.extend(notes.offers);
            self.add_hint(notes.hint);
            self.suggest_death_saves(cx, &status, before)?;
        } else if !notes.for_gm.is_empty() && access::is_gm_of(cx, id)? {
            let line = msg!("status-line", name = display::name(id, name), state = notes.for_gm);
            self.for_gm.push(line.into());
        }
        self.add_saves(cx, &status, notes.concentration)
    }

    /// Takes the texts that it shows out of `notes`.
    fn row(&self, status: &Status, before: Option<&Creature>, notes: &mut Notes) -> Row {
        let mut state = status.state();
        if let Some(before) = before
            && status.shows_numbers
            && self.shows_difference
        {
            state.push_after(" ", difference(&before.vitals, &status.creature.vitals));
        }
        let mut first = std::mem::take(&mut notes.news);
        let mut details = Text::default();
        if first.is_empty() {
            first = state;
        } else {
            details = state;
        }
        details.push_after(" · ", std::mem::take(&mut notes.open));
        if status.shows_numbers {
            details.push_after(" · ", std::mem::take(&mut notes.numbers));
        }
        let conditions = match before {
            Some(before) => changed_conditions(status, before, notes),
            None => status.lasting_where(|_| true),
        };
        details.push_after(" · ", conditions);
        Row { id: status.id, line: status.line(self.icon.into(), first), details }
    }

    fn add_hint(&mut self, hint: Option<Message>) {
        if let Some(hint) = hint
            && !self.hints.contains(&hint)
        {
            self.hints.push(hint);
        }
    }

    /// A table whose character has died at 0 HP may not know that it can have death saves.
    fn suggest_death_saves(
        &mut self,
        cx: &mut Context,
        status: &Status,
        before: Option<&Creature>,
    ) -> Result<(), NotLoaded> {
        let vitals = &status.creature.vitals;
        let has_died = !status.id.is_monster()
            && before.is_some_and(|it| it.vitals.health() > vitals.health())
            && vitals.life(status.mortality) == Life::Dead;
        if !has_died {
            return Ok(());
        }
        self.add_hint(Some(msg!("hint-rules")));
        if !cx.profile(status.id)?.is_bare() {
            let call = Call::new("table").with("rules", "5e").with("here", true);
            self.offers.push(offers::button(Guard::Always, call, msg!("button-death-saves")));
        }
        Ok(())
    }

    /// `hurt_by` is the change that may have called for a concentration save.
    fn add_saves(
        &mut self,
        cx: &mut Context,
        status: &Status,
        hurt_by: Option<RequestId>,
    ) -> Result<(), NotLoaded> {
        let Status { id, name, creature, mortality, .. } = *status;
        let mut saves = Vec::new();
        if let Some(change) = hurt_by
            && creature.is_concentrating()
        {
            saves.push(RollConcentration { change: Short(change.0), creature: id }.button());
            self.pings.extend(id.player());
        }
        // In a fight the button comes with their turn.
        if let Some(save) = RollDeathSave::due(id, creature.vitals.life(mortality))
            && !cx.takes_turns(id)?
        {
            saves.push(save.button());
        }
        self.saves.extend(saves.into_iter().map(|save| (display::shorten(name, 32), save)));
        Ok(())
    }

    /// Adds those whom a change reached only through another's concentration.
    pub fn add_others(
        &mut self,
        cx: &mut Context,
        touched: &[(CreatureId, Creature)],
    ) -> Result<(), NotLoaded> {
        for (id, before) in touched {
            if self.rows.iter().any(|row| row.id == *id) || cx.is_hidden(*id)? {
                continue;
            }
            let own = self.of_others.extract_if(.., |(other, _)| other == id).map(|(_, it)| it);
            let own = own.reduce(|mut all, more| {
                all.absorb(more);
                all
            });
            if let Some(notes) = own {
                self.add(cx, *id, Some(before), notes)?;
                continue;
            }
            let now = cx.creature(*id)?;
            if let Some(ended) = status::ended_conditions(&before.conditions, &now.conditions) {
                self.others.push(status::ended_line(cx.label(*id)?, ended));
            }
        }
        Ok(())
    }

    /// A line for each of these creatures that has lost a condition.
    pub fn ended(
        cx: &mut Context,
        touched: &[(CreatureId, Creature)],
    ) -> Result<Vec<Line>, NotLoaded> {
        let mut report = Self::new(Delivery::Public, "");
        report.add_others(cx, touched)?;
        Ok(report.into_reply().lines)
    }

    /// The lines and the buttons about the creatures, and nothing else.
    pub fn into_reply(mut self) -> Reply {
        let mut reply = Reply { pings: self.pings, ..Reply::new(self.delivery) };
        if let Some(mut heading) = self.heading {
            if let [only] = &mut self.rows[..] {
                only.details = Text::join([heading.text, std::mem::take(&mut only.details)], " · ");
            } else {
                heading.text = Text::from(self.icon).then(heading.text);
                reply.lines.push(heading);
            }
        }
        for row in self.rows {
            reply.lines.push(row.line);
            reply.lines.extend(status::details(row.details));
        }
        reply.lines.extend(self.others);
        reply.lines.extend(self.hints.into_iter().map(Line::aside));

        let are_several = self.saves.len() > 1;
        for (name, mut button) in self.saves.into_iter().take(MAX_SAVE_BUTTONS) {
            if are_several {
                button.label.push_after(" · ", name);
            }
            reply.buttons.push(button);
        }
        self.offers.dedup_by(|one, other| one.id == other.id);
        // Undo and Next share their row.
        reply.buttons.extend(self.offers.into_iter().take(MAX_OFFERS - 2));
        if self.for_gm.is_empty() {
            return reply;
        }
        reply.then(Reply::default().lines(self.for_gm), None)
    }

    /// The reply with these buttons, and during a fight with Next.
    pub fn finish(
        self,
        cx: &mut Context,
        buttons: impl IntoIterator<Item = Button>,
    ) -> Result<Reply, NotLoaded> {
        let next = if self.delivery == Delivery::Private { None } else { cx.next_button()? };
        Ok(self.into_reply().buttons(buttons).buttons(next))
    }

    /// Finishes the change, and gives the reply with its Undo button.
    pub fn finish_change(mut self, cx: &mut Context, change: &Change) -> Result<Reply, NotLoaded> {
        self.add_others(cx, &change.touched)?;
        let undo = change.finish(cx)?;
        self.finish(cx, [undo])
    }
}

/// `(−7)`, or nothing if the HP have not moved.
fn difference(before: &Vitals, now: &Vitals) -> Text {
    let gain = now.health() - before.health();
    // A form's HP and one's own are not one number that rose or fell.
    if gain == 0.0 || before.beneath() != now.beneath() {
        return Text::default();
    }
    Text::from("(").then(display::signed(gain)).then(")")
}

/// After a change, only the conditions that it changed are worth the room, and of those only the ones
/// that the notes have not named.
fn changed_conditions(status: &Status, before: &Creature, notes: &Notes) -> Text {
    let now = &status.creature.conditions;
    let mut was = before.conditions.clone();
    was.0.retain(|key, _| Some(kind_of(key)) != notes.condition.as_deref());
    let is_wanted = |kind: &str| {
        let has_changed = !before.conditions.of_kind(kind).eq(now.of_kind(kind));
        let is_told = notes.condition.iter().chain(&notes.earlier_conditions).any(|it| it == kind);
        has_changed && !is_told && !status.is_gone()
    };
    let ended = status::ended_conditions(&was, now);
    Text::join([ended.into(), status.lasting_where(is_wanted)], " · ")
}

/// A creature's resistances, vulnerabilities and immunities. While it has a form, they are the form's.
pub fn defenses(cx: &mut Context, id: CreatureId) -> Result<Text, NotLoaded> {
    let creature = cx.creature(id)?;
    let profile = cx.profile(id)?;
    let plain = if creature.form().is_some() { &profile.defenses } else { &creature.defenses };
    Ok(status::defenses_and(plain, |defense| statblock::qualified_defenses(&profile, defense)))
}

pub fn show_creatures(
    cx: &mut Context,
    creatures: &[CreatureId],
    delivery: Delivery,
) -> Result<Reply, NotLoaded> {
    cx.prefetch_with_sheets(creatures)?;
    let mut report = Report::new(delivery, "");
    for &id in creatures {
        let hint = characters::is_unset(cx, id)?.then(|| msg!("hint-maxhp"));
        let ac = armor_class(cx.participant(id)?).map(|ac| msg!("status-ac", ac = ac));
        let immunities = status::condition_immunities(&cx.profile(id)?.condition_immunities);
        let numbers = Text::join([ac.into(), defenses(cx, id)?, immunities.into()], " · ");
        report.add(cx, id, None, Notes { numbers, hint, ..Notes::default() })?;
    }
    report.finish(cx, [])
}
