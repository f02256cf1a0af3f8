//! A reply about creatures, which shows each audience only what it may know: for each a line with
//! the result, and under it the arithmetic and what lasts, in small print.

use super::statblock;
use super::status::{self, Status};
use crate::framework::{Call, Context, Control, Short};
use crate::health::Life;
use crate::i18n::{Message, Text, msg};
use crate::ids::{CreatureId, RequestId, UserId};
use crate::records::{ChangeKind, NotLoaded};
use crate::reply::{Button, Delivery, Line, Reply};
use crate::rules::creature::{Creature, kind_of};
use crate::rules::resolver::armor_class;
use crate::table::controls::{Guard, RollConcentration, RollDeathSave};
use crate::table::display::{self, points};
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::state::change::Change;
use crate::table::state::{access, characters};

pub const MAX_SAVE_BUTTONS: usize = 10;

/// What an edit has to say about one creature.
#[derive(Default)]
pub struct Notes {
    /// In place of the creature's own, for a line that stands for several.
    pub name: Option<String>,
    /// Stands on the first line in place of the HP, which move to the small print.
    pub news: Text,
    /// The key of a condition that the news is about, which is then not listed again.
    pub condition: Option<String>,
    /// Likewise, those of earlier news.
    pub earlier_conditions: Vec<String>,
    /// Left out wherever the creature's numbers are.
    pub numbers: Text,
    pub open: Text,
    /// Told to a monster's GM in private, if it is they who acted.
    pub for_gm: Text,
    /// This change may have called for a concentration save.
    pub concentration: Option<RequestId>,
    /// These two are left out wherever the creature's numbers are.
    pub hint: Option<Message>,
    pub offers: Vec<Button>,
    /// For what a trigger has offered, such as a burst on death.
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

pub struct Report {
    delivery: Delivery,
    icon: &'static str,
    /// Whether a change of HP is shown as a difference too.
    shows_difference: bool,
    /// What was done. It stands above several creatures, and in the small print of a single one.
    pub heading: Option<Line>,
    rows: Vec<(CreatureId, Line, Text)>,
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
        Ok(Self {
            shows_difference: !matches!(
                kind,
                ChangeKind::MaxHp | ChangeKind::Init | ChangeKind::Sheet
            ),
            ..Self::new(delivery, display::kind(kind).0)
        })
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

    /// For a creature as it stood at some time, which need not be now.
    pub fn add_as(
        &mut self,
        cx: &mut Context,
        id: CreatureId,
        before: Option<&Creature>,
        creature: &Creature,
        notes: Notes,
    ) -> Result<(), NotLoaded> {
        let name = &notes.name.clone().map_or_else(|| cx.name(id), Ok)?;
        let mortality = cx.mortality(id)?;
        let is_private = self.delivery == Delivery::Private;
        let shows_numbers = !id.is_monster() || is_private && access::is_gm_of(cx, id)?;
        if !shows_numbers && cx.is_hidden(id)? {
            return Ok(());
        }
        let Notes {
            name: _,
            news,
            condition,
            earlier_conditions,
            numbers,
            open,
            for_gm,
            concentration,
            hint,
            offers,
            follow_ups,
            of_others,
        } = notes;
        self.of_others.extend(of_others);
        self.offers.extend(follow_ups);
        let status = Status { id, name, creature, mortality, shows_numbers };
        let difference = before.map_or(0.0, |it| creature.vitals.health() - it.vitals.health());
        let mut state = status.state();
        // A form's HP and one's own are not one number that rose or fell.
        let is_same_body = before.is_none_or(|it| it.vitals.beneath() == creature.vitals.beneath());
        if shows_numbers && self.shows_difference && is_same_body && difference != 0.0 {
            state.push(
                Text::from(if difference < 0.0 { " (−" } else { " (+" })
                    .then(points(difference.abs()))
                    .then(")"),
            );
        }
        let (first, mut details) =
            if news.is_empty() { (state, Text::default()) } else { (news, state) };
        details.push_after(" · ", open);
        if shows_numbers {
            details.push_after(" · ", numbers);
            self.offers.extend(offers);
            let has_died = difference < 0.0
                && !id.is_monster()
                && creature.vitals.life(mortality) == Life::Dead;
            if has_died && !cx.profile(id)?.is_bare() {
                let call = Call::new("table").with("rules", "5e").with("here", true);
                self.offers.push(offers::button(Guard::Always, call, msg!("button-death-saves")));
            }
            for hint in hint.into_iter().chain(has_died.then(|| msg!("hint-rules"))) {
                if !self.hints.contains(&hint) {
                    self.hints.push(hint);
                }
            }
        } else if !for_gm.is_empty() && access::is_gm_of(cx, id)? {
            self.for_gm
                .push(msg!("status-line", name = display::name(id, name), state = for_gm).into());
        }
        if let Some(mut was) = before.map(|it| it.conditions.clone()) {
            was.0.retain(|key, _| Some(kind_of(key)) != condition.as_deref());
            details.push_after(" · ", status::ended_conditions(&was, &creature.conditions));
        }
        // After a change, only the conditions that it changed are worth the room.
        let is_wanted = |kind: &str| {
            let Some(before) = before else { return true };
            let has_changed =
                !before.conditions.of_kind(kind).eq(creature.conditions.of_kind(kind));
            let is_told = condition.iter().chain(&earlier_conditions).any(|it| it == kind);
            !is_told && !status.is_gone() && has_changed
        };
        details.push_after(" · ", status.lasting_where(is_wanted));
        self.rows.push((id, status.line(self.icon.into(), first), details));

        let mut saves = Vec::new();
        if let Some(change) = concentration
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
            if self.rows.iter().any(|row| row.0 == *id) || cx.is_hidden(*id)? {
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
    pub fn into_reply(self) -> Reply {
        let Self { delivery, mut heading, mut rows, saves, .. } = self;
        if let ([(_, _, details)], Some(what)) = (&mut rows[..], &heading) {
            *details = Text::join([what.text.clone(), std::mem::take(details)], " · ");
            heading = None;
        } else if let Some(heading) = &mut heading {
            heading.text = Text::from(self.icon).then(std::mem::take(&mut heading.text));
        }
        let rows =
            rows.into_iter().flat_map(|(_, line, details)| [Some(line), status::details(details)]);
        let are_several = saves.len() > 1;
        let saves = saves.into_iter().take(MAX_SAVE_BUTTONS).map(|(name, mut button)| {
            button.label.push_after(" · ", are_several.then_some(name));
            button
        });
        let reply = Reply { pings: self.pings, ..Reply::new(delivery) }
            .lines(heading)
            .lines(rows.flatten())
            .lines(self.others)
            .lines(self.hints.into_iter().map(Line::aside));
        let mut offers = self.offers;
        offers.dedup_by(|one, other| one.id == other.id);
        let reply = reply.buttons(saves).buttons(offers.into_iter().take(MAX_OFFERS - 2));
        if self.for_gm.is_empty() {
            reply
        } else {
            reply.then(Reply::default().lines(self.for_gm), None)
        }
    }

    /// With these buttons, and during a fight with Next.
    pub fn finish(
        self,
        cx: &mut Context,
        buttons: impl IntoIterator<Item = Button>,
    ) -> Result<Reply, NotLoaded> {
        let next = if self.delivery == Delivery::Private { None } else { cx.next_button()? };
        Ok(self.into_reply().buttons(buttons).buttons(next))
    }

    /// Finishes a change too, and has its Undo button.
    pub fn finish_change(mut self, cx: &mut Context, change: &Change) -> Result<Reply, NotLoaded> {
        self.add_others(cx, &change.touched)?;
        let undo = change.finish(cx)?;
        self.finish(cx, [undo])
    }
}

/// All that a creature has now. A form has its own.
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
