//! Sorts a resolution's events by creature, and each creature's by the line that will tell of them.

use super::Teller;
use super::attacks::Attack;
use crate::i18n::{Text, msg};
use crate::ids::CreatureId;
use crate::rules::creature::{CONCENTRATING, Creature, kind_of};
use crate::rules::resolver::{Deed, DiceRoll, Event, Happening, Purpose, Roll, RollKind};
use crate::rules::sheet::Test;
use crate::table::display;
use crate::table::view::report::Notes;
use crate::table::view::{card, events, status};

/// The events of one creature.
pub(super) struct Affected<'e> {
    pub id: CreatureId,
    events: Vec<&'e Event>,
}

/// All that there is to say of one creature, or of several monsters that fared alike.
pub(super) struct Row<'e> {
    pub id: CreatureId,
    pub label: Text,
    pub before: &'e Creature,
    pub after: &'e Creature,
    /// In the order in which they happened, each with the number of its deed.
    pub items: Vec<(usize, Item<'e>)>,
    pub darts: Vec<&'e DiceRoll>,
    pub rays: Vec<(&'e Roll, Option<&'e DiceRoll>)>,
    pub tests: Vec<Tested<'e>>,
    pub notes: Notes,
    /// It gets a line that says how it now stands.
    pub has_state: bool,
    pub is_hurt: bool,
    pub is_healed: bool,
}

/// Something that has a line of its own.
pub(super) enum Item<'e> {
    Attack(Attack<'e>),
    /// A monster's trait has offered the action of this name.
    Offer(&'e str),
    /// A character's trait calls for this save.
    Call(Text),
}

/// A save or a check that the creature has rolled.
pub(super) struct Tested<'e> {
    pub deed: usize,
    pub roll: &'e Roll,
    /// Empty if a line above has named it.
    pub name: Text,
    /// The conditions that failing it gave, if its own line is to name them.
    pub gave: Vec<&'e str>,
}

impl<'t> Teller<'t> {
    /// In the order in which something first happened to each.
    pub(super) fn affected(&self) -> Vec<Affected<'t>> {
        let mut all: Vec<Affected> = Vec::new();
        for event in self.events().iter().filter(|event| self.belongs_in_a_row(event)) {
            match all.iter_mut().rfind(|it| it.id == event.creature) {
                Some(own) if own.events.iter().any(|it| is_same_gift(it, event)) => {}
                Some(own) => own.events.push(event),
                None => all.push(Affected { id: event.creature, events: vec![event] }),
            }
        }
        all
    }

    /// `None` for a creature that is no longer in the scene.
    pub(super) fn row(&self, affected: &Affected<'t>, name: &str) -> Option<Row<'t>> {
        let id = affected.id;
        let before = self.run.before(id)?;
        let after = self.run.after(id)?;
        let is_news = |event: &&Event| !matches!(event.what, Happening::Triggered(_));
        let mut row = Row {
            id,
            label: display::name(id, name),
            before,
            after,
            items: Vec::new(),
            darts: Vec::new(),
            rays: Vec::new(),
            tests: Vec::new(),
            notes: Notes { name: Some(name.to_owned()), ..Notes::default() },
            has_state: after.vitals != before.vitals && affected.events.iter().any(is_news),
            is_hurt: false,
            is_healed: false,
        };
        self.sort_into(&mut row, &affected.events);
        row.has_state |= !row.tests.is_empty() && needs_state_after_test(before, after);
        self.choose_news(&mut row);
        Some(row)
    }

    fn sort_into(&self, row: &mut Row<'t>, events: &[&'t Event]) {
        let mut trigger = Text::default();
        let mut events = events.iter().copied().peekable();
        while let Some(event) = events.next() {
            // A trigger is named by the one event that follows it.
            let cause = std::mem::take(&mut trigger);
            match &event.what {
                Happening::Triggered(cause) => trigger = status::cause(cause),
                Happening::Rolled(roll) if roll.kind == RollKind::Attack => {
                    let damage = events.next_if(|next| roll.is_hit() && amount_in(next).is_some());
                    let damage = damage.and_then(amount_in);
                    if self.is_of_volley(event, roll) {
                        row.rays.push((roll, damage));
                    } else {
                        let attack = Attack { event, roll: Some(roll), damage, trigger: cause };
                        row.items.push((event.deed, Item::Attack(attack)));
                    }
                }
                Happening::Amount(dart) if cause.is_empty() && self.is_dart(event, dart) => {
                    row.darts.push(dart);
                }
                Happening::Amount(amount) => {
                    let attack = Attack { event, roll: None, damage: Some(amount), trigger: cause };
                    row.items.push((event.deed, Item::Attack(attack)));
                }
                Happening::Rolled(roll) => {
                    let name = Text::join([cause, self.test_name(event, roll)], " · ");
                    row.tests.push(Tested { deed: event.deed, roll, name, gave: Vec::new() });
                }
                Happening::Offered(name) if row.id.is_monster() && self.is_of_turn(event) => {
                    row.items.push((event.deed, Item::Offer(name)));
                }
                Happening::CalledByTrait { .. } => {
                    let call = events::effect(self.run, row.id, &event.what).open;
                    row.items.push((event.deed, Item::Call(Text::join([cause, call], " · "))));
                }
                Happening::Reminded(_) | Happening::Offered(_) => {}
                _ => {
                    row.notes.open.push_after(" · ", cause);
                    self.add_effect(row, event);
                }
            }
        }
    }

    fn add_effect(&self, row: &mut Row<'t>, event: &'t Event) {
        row.has_state = true;
        match &event.what {
            Happening::Hurt { .. } => row.is_hurt = true,
            Happening::Healed(_) => row.is_healed = true,
            Happening::Given(key) => {
                if let Some(test) = row.tests.last_mut()
                    && test.deed == event.deed
                    && test.roll.success == Some(false)
                    && test.roll.against.iter().any(|kind| kind == kind_of(key))
                {
                    test.gave.push(key);
                }
            }
            _ => {}
        }
        row.notes.absorb(match self.passed_over(event) {
            Some(open) => Notes { open, ..Notes::default() },
            None => events::effect(self.run, row.id, &event.what),
        });
    }

    /// The line of a creature that was hurt shows its HP, which leaves its new conditions to the small
    /// print. So that a player cannot miss one that a failed save gave, that save's line names it.
    fn choose_news(&self, row: &mut Row) {
        let is_worth_a_line = self.is_by_part || !row.id.is_monster();
        if !row.is_hurt || !is_worth_a_line || row.after.is_down() {
            row.tests.iter_mut().for_each(|test| test.gave.clear());
        }
        if row.is_hurt {
            let given = row.tests.iter().flat_map(|test| &test.gave);
            row.notes.earlier_conditions = given.map(|key| kind_of(key).to_owned()).collect();
            row.notes.news = Text::default();
            row.notes.condition.take_if(|kind| kind != CONCENTRATING);
        }
    }

    /// Empty if a line above has called for it.
    fn test_name(&self, event: &Event, roll: &Roll) -> Text {
        let own = match roll.kind {
            RollKind::SaveAgainstDamage(ability) => Some(Test::Save(ability)),
            RollKind::Test(test) => test,
            RollKind::Attack | RollKind::DeathSave => None,
        };
        let calls_for_it = |it: &Event| match it.what {
            Happening::Called { test, .. } | Happening::CalledByTrait { test, .. } => {
                Some(test) == own && it.deed == event.deed && it.creature == event.creature
            }
            _ => false,
        };
        let is_only_call = match self.record.deeds.get(event.deed) {
            Some(Deed::Call(_, called)) => self.called().all(|other| other.test == called.test),
            _ => false,
        };
        if is_only_call || self.events().iter().any(calls_for_it) {
            return Text::default();
        }
        own.map(Test::name).into()
    }

    fn is_of_turn(&self, event: &Event) -> bool {
        matches!(self.record.deeds.get(event.deed), Some(Deed::Turn(..)))
    }

    /// The footer tells what a use costs. What a monster regains in its turn is for its GM's panel.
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

    /// Why a monster's action did nothing to a target, and which part of a Multiattack that was.
    fn passed_over(&self, event: &Event) -> Option<Text> {
        let used = self.used(event)?;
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
}

/// A lost concentration has to be shown. So has one who escapes one of two grapples, as still held.
fn needs_state_after_test(before: &Creature, after: &Creature) -> bool {
    let is_partly_ended =
        |key: &String| !after.conditions.0.contains_key(key) && after.conditions.has(kind_of(key));
    before.is_concentrating() && !after.is_concentrating()
        || before.conditions.0.keys().any(is_partly_ended)
}

fn amount_in(event: &Event) -> Option<&DiceRoll> {
    match &event.what {
        Happening::Amount(amount) => Some(amount),
        _ => None,
    }
}

fn is_same_gift(one: &Event, other: &Event) -> bool {
    match (&one.what, &other.what) {
        (Happening::Given(one), Happening::Given(other)) => one == other,
        _ => false,
    }
}
