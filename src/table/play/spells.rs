//! A caster's numbers, and what a spell costs them.

use crate::framework::{Context, Stop};
use crate::health::Condition;
use crate::health::{CONCENTRATING, Creature};
use crate::i18n::{Text, fold, msg};
use crate::ids::CreatureId;
use crate::records::NotLoaded;
use crate::reply::Reply;
use crate::rules::character::{Counter, CounterKind};
use crate::rules::sheet::{Sheet, proficiency};
use crate::rules::spells::{self, Casting, Kind, Spell};
use crate::table::offers::{self, MAX_OFFERS};
use crate::table::state::change::Change;
use crate::table::view::counters;

pub struct Caster {
    pub id: CreatureId,
    pub sheet: Sheet,
    creature: Creature,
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
}

impl Caster {
    pub fn of(cx: &mut Context, id: CreatureId) -> Result<Self, NotLoaded> {
        let sheet = cx.sheet(id);
        let record = cx.record(id);
        Ok(Self { id, sheet: sheet?.unwrap_or_default(), creature: record?.creature })
    }

    /// From the lowest.
    pub fn slots(&self) -> Vec<Slots> {
        let slots = self.sheet.counters().into_iter().filter_map(|counter| {
            let (CounterKind::Slot(level) | CounterKind::Pact(level)) = counter.kind else {
                return None;
            };
            Some(Slots { level, left: counters::left(&counter, &self.creature), counter })
        });
        let mut slots: Vec<_> = slots.collect();
        slots.sort_by_key(|it| it.level);
        slots
    }

    /// The levels, from `least` up, of which a slot is left.
    pub fn levels_left(&self, least: u8) -> Vec<u8> {
        let mut levels: Vec<_> = self
            .slots()
            .iter()
            .filter(|it| it.left > 0 && it.level >= least)
            .map(|it| it.level)
            .collect();
        levels.dedup();
        levels
    }

    /// Those on its sheet, and a paladin's smite.
    pub fn spells(&self) -> Vec<Spell> {
        let is_paladin = self
            .sheet
            .build
            .classes
            .iter()
            .any(|class| class.name == "paladin" && class.level >= 2);
        let names = self
            .sheet
            .spells
            .iter()
            .map(String::as_str)
            .chain(is_paladin.then_some("Divine Smite"));
        let mut known: Vec<_> = names.filter_map(spells::find).collect();
        known.sort_by_key(|spell| (spell.level, spell.name));
        known.dedup_by_key(|spell| spell.name);
        known
    }

    pub fn casting(&self, spell: &Spell, slot_level: u8) -> Casting {
        let sheet = &self.sheet;
        let level = sheet.level.or(sheet.traits.caster_level).unwrap_or(1);
        let from_dc = sheet.spell_dc.map(|dc| dc - 8 - proficiency(level));
        let modifier = sheet
            .build
            .casting
            .map(|ability| sheet.modifier(ability))
            .or(sheet.traits.casting_modifier)
            .or(from_dc);
        spell.at(slot_level, level, modifier.unwrap_or_default())
    }

    /// The spell that it concentrates on, and the level that it was cast at.
    pub fn held(&self) -> Option<(Spell, u8)> {
        let detail = self.creature.conditions.0.get(CONCENTRATING)?.detail.as_deref()?;
        let upcast =
            detail.rsplit_once(' ').and_then(|(name, level)| Some((name, level.parse().ok()?)));
        let (name, level) = upcast.unwrap_or((detail, 0));
        spells::find(name).map(|spell| (spell.clone(), level.max(spell.level)))
    }

    /// The damage that its hits may add while a spell such as Hex lasts, by the spell's name.
    pub fn marks(&self) -> Vec<(String, String)> {
        let on_self = self
            .creature
            .conditions
            .0
            .keys()
            .filter_map(|key| spells::find(key))
            .filter(|it| it.on_self);
        let lasting = self.held().into_iter().chain(on_self.map(|spell| (spell, 0)));
        let marks = lasting.filter(|(spell, _)| spell.kind == Kind::Mark);
        marks
            .filter_map(|(spell, level)| {
                Some((spell.name.to_owned(), self.casting(&spell, level).formula?))
            })
            .collect()
    }

    /// The slot that a spell of this level takes: one of that level, or else pact slots if it has
    /// no others that could.
    pub fn slot_for(&self, level: u8) -> Option<Slots> {
        let slots = self.slots();
        let only_pact = slots
            .iter()
            .all(|it| it.level < level || matches!(it.counter.kind, CounterKind::Pact(_)));
        slots
            .into_iter()
            .find(|it| it.left > 0 && (it.level == level || only_pact && it.level > level))
    }

    /// Returns how the slots of that level now stand.
    pub fn spend(&self, cx: &mut Context, change: &mut Change, slots: Slots) -> Result<Text, Stop> {
        spend(cx, change, self.id, &slots.counter.key)?;
        Ok(Slots { left: slots.left - 1, ..slots }.text())
    }

    /// Whether a monster has a use left of a spell that it casts so many times a day, and its key.
    pub fn daily_use(&self, spell: &str) -> Option<(bool, String)> {
        let (name, &most) =
            self.sheet.traits.spells_per_day.iter().find(|(name, _)| fold(name) == fold(spell))?;
        Some((self.creature.spent(&fold(name)) < most.into(), fold(name)))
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

pub fn spend(
    cx: &mut Context,
    change: &mut Change,
    id: CreatureId,
    counter: &str,
) -> Result<(), Stop> {
    change.edit(cx, id, |_, creature| {
        creature.set_spent(counter, creature.spent(counter) + 1);
        Ok(())
    })
}

/// The condition of one who concentrates on a spell. [`Caster::held`] reads it back.
pub fn concentration(spell: &Spell, level: u8) -> Condition {
    let upcast = if level > spell.level { format!(" {level}") } else { String::new() };
    Condition {
        name: CONCENTRATING.into(),
        detail: Some(format!("{}{upcast}", spell.name)),
        rounds: spell.rounds,
        counts_at_start: true,
        ..Condition::default()
    }
}
