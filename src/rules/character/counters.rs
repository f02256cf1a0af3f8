//! All that a sheet has a limited number of: features' uses, spell slots and hit dice.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::stat::Stat;
use super::translations::translations;
use crate::i18n::{Message, Text, fold, msg};
use crate::rules::sheet::{MAX_SLOT_LEVEL, Sheet};
use crate::rules::terms::{Names, excerpt, spelling};

/// The rest that gives a counter back. A long rest does all that a short one does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reset {
    #[default]
    Long,
    Short,
    Never,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct NamedCounter {
    pub name: String,
    pub max: u32,
    pub reset: Reset,
    /// The uses that a short rest gives back although it does not reset them, as for Rage.
    #[serde(skip_serializing_if = "crate::rules::sheet::is_default")]
    pub short_rest: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PactSlots {
    pub level: u8,
    pub count: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CounterKind {
    Named(String),
    /// Of this spell level.
    Slot(u8),
    /// Of this spell level.
    Pact(u8),
    /// With this many sides.
    HitDie(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    /// What the uses spent are stored under: `rage`, `slot 3`, `pact slot`, `hit die d10`.
    pub key: String,
    pub kind: CounterKind,
    pub max: u32,
    pub reset: Reset,
    /// The uses that a short rest gives back: all of them if it resets the counter.
    pub short_rest: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Word {
    Slot,
    Pact,
    HitDie,
    Level,
}

static WORDS: LazyLock<Names<Word>> = LazyLock::new(|| {
    Names::new([
        (Word::Slot, "words-edit-slot"),
        (Word::Slot, "words-edit-slots"),
        (Word::Pact, "words-edit-pact-slots"),
        (Word::HitDie, "words-counter-hit-die"),
        (Word::Level, "words-edit-level"),
    ])
});

impl CounterKind {
    /// `slot 3`, `level 3 slots`, `pact slot` or `hit die d10` in any language, or else a name.
    /// A number that is not given is 0.
    pub fn read(typed: &str) -> Self {
        let folded = fold(&typed.replace(['(', ')'], " "));
        let mut rest = folded.as_str();
        let mut word = None;
        let mut number = None;
        while !rest.is_empty() {
            let digits = rest.strip_prefix('d').unwrap_or(rest);
            let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
            if number.is_none()
                && let Ok(found) = digits[..digits.len() - after.len()].parse()
            {
                number = Some(found);
                rest = after.trim_start();
                continue;
            }
            match WORDS.whole(rest) {
                Some((Word::Level, after)) => rest = after,
                Some((found, after)) if word.is_none() => {
                    word = Some(found);
                    rest = after;
                }
                _ => return Self::Named(typed.to_owned()),
            }
        }
        match (word, number) {
            (Some(Word::Slot), Some(level @ 1..=MAX_SLOT_LEVEL)) => Self::Slot(level),
            (Some(Word::Pact), _) => Self::Pact(number.unwrap_or(0)),
            (Some(Word::HitDie), _) => Self::HitDie(number.unwrap_or(0)),
            _ => Self::Named(typed.to_owned()),
        }
    }

    /// [`Sheet::find_counter`] reads it back in every language.
    pub fn name(&self) -> Text {
        match self {
            Self::Named(name) => name.clone().into(),
            Self::Slot(level) => msg!("counter-slot", level = *level).into(),
            Self::Pact(level) => msg!("counter-pact-slot", level = *level).into(),
            Self::HitDie(sides) => msg!("counter-hit-die", sides = *sides).into(),
        }
    }

    pub(super) fn stat(&self) -> Option<Stat> {
        match *self {
            Self::Slot(level) => Some(Stat::Slots(level)),
            Self::Pact(_) => Some(Stat::PactSlots),
            Self::Named(_) | Self::HitDie(_) => None,
        }
    }

    pub fn key(&self) -> String {
        match self {
            Self::Named(name) => fold(name),
            Self::Slot(level) => format!("slot {level}"),
            Self::Pact(_) => "pact slot".to_owned(),
            Self::HitDie(sides) => format!("hit die d{sides}"),
        }
    }
}

impl NamedCounter {
    /// False if its name is that of slots or hit dice.
    pub fn has_own_name(&self) -> bool {
        matches!(CounterKind::read(&self.name), CounterKind::Named(_))
    }
}

impl Counter {
    /// Its sides, if it counts hit dice.
    pub fn hit_die(&self) -> Option<u8> {
        if let CounterKind::HitDie(sides) = self.kind { Some(sides) } else { None }
    }

    fn new(kind: CounterKind, max: u32, reset: Reset) -> Self {
        let short_rest = if reset == Reset::Short { max } else { 0 };
        Self { key: kind.key(), kind, max, reset, short_rest }
    }

    fn named(named: &NamedCounter) -> Self {
        let mut counter = Self::new(CounterKind::Named(named.name.clone()), named.max, named.reset);
        if named.reset != Reset::Short {
            counter.short_rest = named.short_rest;
        }
        counter
    }
}

impl Sheet {
    /// By its name, or by the start of one of its words if that fits no other. A slot that it lacks
    /// means its pact slots of that level, and a hit die with no size means the largest.
    pub fn find_counter(&self, typed: &str) -> Result<Counter, Message> {
        let counters = self.counters();
        let found = self.counters_meant(typed, &counters);
        let typed = excerpt(typed);
        match found[..] {
            [counter] => Ok(counter.clone()),
            [] if counters.is_empty() => Err(msg!("counter-none")),
            [] => Err(msg!("counter-unknown", typed = typed, names = names_of(&counters))),
            _ => Err(msg!("test-ambiguous", typed = typed, names = names_of(found))),
        }
    }

    /// The counter of that name, or else those that it fits, or else those that it fits in another
    /// language.
    fn counters_meant<'c>(&self, typed: &str, counters: &'c [Counter]) -> Vec<&'c Counter> {
        let wanted = CounterKind::read(typed);
        let key = wanted.key();
        if let Some(exact) = counters.iter().find(|counter| counter.key == key) {
            return vec![exact];
        }
        let start = format!(" {}", spelling(typed));
        let starts_a_word = |name: &String| format!(" {}", spelling(name)).contains(&start);
        let fits = |counter: &&Counter| match (&wanted, &counter.kind) {
            (CounterKind::Slot(level), CounterKind::Pact(pact)) => level == pact,
            (CounterKind::HitDie(0), CounterKind::HitDie(sides)) => {
                self.hit_dice.keys().next_back() == Some(sides)
            }
            (CounterKind::Named(_), _) => starts_a_word(&counter.key),
            _ => false,
        };
        let fitting: Vec<_> = counters.iter().filter(fits).collect();
        if !fitting.is_empty() {
            return fitting;
        }
        let fits_translated = |counter: &&Counter| match &counter.kind {
            CounterKind::Named(name) => translations(name).iter().any(starts_a_word),
            _ => false,
        };
        counters.iter().filter(fits_translated).collect()
    }

    /// Named counters, slots from the lowest, pact slots, then hit dice from the largest.
    pub fn counters(&self) -> Vec<Counter> {
        let mut all: Vec<_> = self.named_counters.iter().map(Counter::named).collect();
        if self.build.source.is_some() {
            // A file may lack a counter that a feature of its class spends.
            all.extend(self.unlisted_counters().iter().map(Counter::named));
        }
        for (level, &max) in (1..=u8::MAX).zip(&self.slots) {
            all.push(Counter::new(CounterKind::Slot(level), max.into(), Reset::Long));
        }
        if let Some(pact) = self.pact_slots {
            all.push(Counter::new(CounterKind::Pact(pact.level), pact.count.into(), Reset::Short));
        }
        for (&sides, &max) in self.hit_dice.iter().rev() {
            all.push(Counter::new(CounterKind::HitDie(sides), max.into(), Reset::Long));
        }
        all.retain(|counter| counter.max > 0);
        all
    }
}

fn names_of<'c>(counters: impl IntoIterator<Item = &'c Counter>) -> Text {
    Text::join(counters.into_iter().map(|counter| counter.kind.name()), ", ")
}
