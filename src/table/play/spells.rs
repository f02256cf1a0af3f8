//! What a creature has to pay with: its slots and its other uses.

use crate::framework::{Context, Stop};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::ids::RequestId;
use crate::records::NotLoaded;
use crate::reply::Reply;
use crate::rules::book::{self, Page};
use crate::rules::character::{Counter, CounterKind};
use crate::rules::creature::{CONCENTRATING, Condition, Creature};
use crate::rules::format::{Problem, Values};
use crate::rules::model::{Activity, Cost, Targets};
use crate::rules::profile::Profile;
use crate::rules::resolver::Use;
use crate::rules::sheet::MAX_SLOT_LEVEL;
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::view::counters;

pub struct Caster {
    pub id: CreatureId,
    pub profile: Profile,
    creature: Creature,
    turn_began: RequestId,
}

/// Slots of one level that a caster has.
pub struct Slots {
    pub level: u8,
    pub left: u32,
    pub counter: Counter,
}

impl Slots {
    /// `Slot 3 ●●○`
    pub fn text(&self) -> Text {
        let spent = [(self.counter.key.clone(), self.counter.max - self.left)].into();
        counters::state(&self.counter, &Creature { spent, ..Creature::default() })
    }

    pub fn cost(&self) -> Cost {
        Cost::one(&self.counter.key)
    }
}

impl Caster {
    pub fn of(cx: &mut Context, id: CreatureId) -> Result<Self, NotLoaded> {
        let profile = cx.profile(id);
        let creature = cx.creature(id);
        let turn_began = cx.turn_began(cx.request.id)?;
        Ok(Self { id, profile: profile?, creature: creature?, turn_began })
    }

    /// What using all of these spends, or else the name of the first that too little is left for.
    pub fn afford(&self, activities: &[&Activity]) -> Result<Vec<Cost>, String> {
        self.profile.afford(&self.creature, activities, self.turn_began)
    }

    /// From the lowest.
    pub fn slots(&self) -> Vec<Slots> {
        let slots = self.profile.counters().into_iter().filter_map(|counter| {
            let (CounterKind::Slot(level) | CounterKind::Pact(level)) = counter.kind else {
                return None;
            };
            Some(Slots { level, left: self.creature.left(&counter), counter })
        });
        let mut slots: Vec<_> = slots.collect();
        slots.sort_by_key(|it| it.level);
        slots
    }

    /// The levels, from `least` up, of which a slot is left.
    pub fn levels_left(&self, least: u8) -> Vec<u8> {
        let left = self.slots().into_iter().filter(|it| it.left > 0 && it.level >= least);
        let mut levels: Vec<_> = left.map(|it| it.level).collect();
        levels.dedup();
        levels
    }

    /// A spell with this caster's numbers, and as yet no targets or cost. A level below the spell's,
    /// such as 0 for no slot, casts it at its own.
    pub fn casting(&self, spell: &Page, level: u8, choice: Option<&str>) -> Result<Use, Stop> {
        let own = spell.activity().level.unwrap_or_default();
        let up = if own == 0 { 0 } else { level.min(MAX_SLOT_LEVEL).saturating_sub(own) };
        let mut values = Values::of(&self.profile).with("up", up);
        if let Some(choice) = choice {
            values = values.with("choice", choice);
        }
        let activity = spell.entry.activity(&values).map_err(|error| match error.problem {
            Problem::NoValue(_) => msg!("spell-needs-dc"),
            _ => error.message(),
        })?;
        Ok(Use {
            upcast: (up > 0).then_some(own + up),
            choice: choice.map(str::to_owned),
            ..Use::new(self.id, activity.into(), Vec::new())
        })
    }

    /// The spell that it concentrates on, and the condition that says how it was cast.
    pub fn held(&self) -> Option<(&'static Page, &Condition)> {
        let held = self.creature.concentration()?;
        Some((book::spell(held.origin.as_ref()?)?, held))
    }

    /// The damage that its hits gain while a spell such as Hex lasts, by the spell's name.
    pub fn marks(&self) -> Vec<(String, String)> {
        let conditions = self.creature.conditions.0.iter().filter(|(key, _)| *key != CONCENTRATING);
        let on_self = conditions.filter_map(|(_, it)| {
            let spell = book::spell(it.origin.as_ref().unwrap_or(&it.name))?;
            (spell.activity().targets == Targets::You).then_some((spell, it))
        });
        let marks = self.held().into_iter().chain(on_self).filter_map(|(spell, it)| {
            spell.activity().lasting_damage()?;
            let used = self.casting(spell, it.level.unwrap_or(0), it.choice.as_deref()).ok()?;
            let damage = used.activity.lasting_damage()?.formula.to_string();
            Some((spell.entry.name.to_owned(), damage))
        });
        marks.collect()
    }

    /// The slot that a spell of this level takes: one of that level, or else pact slots if it has
    /// no others that could.
    pub fn slot_for(&self, level: u8) -> Option<Slots> {
        let slots = self.slots();
        let is_pact = |it: &Slots| matches!(it.counter.kind, CounterKind::Pact(_));
        let only_pact = slots.iter().all(|it| it.level < level || is_pact(it));
        let fits = |it: &Slots| it.level == level || only_pact && it.level > level;
        slots.into_iter().find(|it| it.left > 0 && fits(it))
    }

    /// Whether a monster has a use left of a spell that it casts so many times a day, and its key.
    pub fn daily_use(&self, spell: &str) -> Option<(bool, String)> {
        let key = fold(spell);
        let mut daily = self.profile.traits.spells_per_day.iter();
        let (_, &most) = daily.find(|(name, _)| fold(name) == key)?;
        Some((self.creature.spent(&key) < most.into(), key))
    }

    /// Offers the running command with a higher slot, or with none.
    pub fn no_slot(&self, cx: &Context, level: u8) -> Reply {
        let offer =
            |level: u8, label| offers::button(cx.once(), cx.call_with("level", level), label);
        let higher = self.levels_left(level).into_iter().take(MAX_OFFERS - 1);
        let higher = higher.map(|level| offer(level, msg!("button-level", level = level)));
        let cause = match self.slots().is_empty() {
            true => msg!("spell-no-slots-at-all"),
            false => msg!("spell-no-slot", level = level),
        };
        Reply::private(cause).buttons(higher).buttons([offer(0, msg!("button-no-slot"))])
    }
}
