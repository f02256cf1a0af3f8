//! All that a sheet has a limited number of.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::classes::translations;
use super::stat::Stat;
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
                Some((found, after)) if word.is_none() => (word, rest) = (Some(found), after),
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

    fn new(kind: CounterKind, max: u32, reset: Reset, short_rest: u32) -> Self {
        let short_rest = if reset == Reset::Short { max } else { short_rest };
        Self { key: kind.key(), kind, max, reset, short_rest }
    }
}

impl Sheet {
    /// By its name, or by the start of one of its words if that fits no other. A slot that it lacks
    /// means its pact slots of that level, and a hit die with no size means the largest.
    pub fn find_counter(&self, typed: &str) -> Result<Counter, Message> {
        let counters = self.counters();
        let wanted = CounterKind::read(typed);
        let start = format!(" {}", spelling(typed));
        let stands_in = |counter: &&Counter| match (&wanted, &counter.kind) {
            (CounterKind::Slot(level), CounterKind::Pact(pact)) => level == pact,
            (CounterKind::HitDie(0), CounterKind::HitDie(sides)) => {
                self.hit_dice.keys().next_back() == Some(sides)
            }
            (CounterKind::Named(_), _) => format!(" {}", spelling(&counter.key)).contains(&start),
            _ => false,
        };
        let exact = counters.iter().find(|counter| counter.key == wanted.key());
        let mut found: Vec<_> = match exact {
            Some(counter) => vec![counter],
            None => counters.iter().filter(stands_in).collect(),
        };
        if found.is_empty() {
            let fits = |name: &String| format!(" {}", spelling(name)).contains(&start);
            found.extend(counters.iter().filter(|counter| {
                matches!(&counter.kind, CounterKind::Named(name) if translations(name).iter().any(fits))
            }));
        }
        let names =
            |list: Vec<&Counter>| Text::join(list.iter().map(|each| each.kind.name()), ", ");
        match found[..] {
            [counter] => Ok(counter.clone()),
            [] if counters.is_empty() => Err(msg!("counter-none")),
            [] => {
                let names = names(counters.iter().collect());
                Err(msg!("counter-unknown", typed = excerpt(typed), names = names))
            }
            _ => Err(msg!("test-ambiguous", typed = excerpt(typed), names = names(found))),
        }
    }

    /// Named counters, slots from the lowest, pact slots, then hit dice from the largest.
    pub fn counters(&self) -> Vec<Counter> {
        let plain = |kind, max: u8, reset| Counter::new(kind, max.into(), reset, 0);
        // A file may lack what a feature of its class spends.
        let unlisted = self.build.source.map(|_| self.unlisted_counters()).unwrap_or_default();
        let named = self.named_counters.iter().chain(&unlisted).map(|each| {
            Counter::new(
                CounterKind::Named(each.name.clone()),
                each.max,
                each.reset,
                each.short_rest,
            )
        });
        let slots = (1..=u8::MAX)
            .zip(&self.slots)
            .map(|(level, &max)| plain(CounterKind::Slot(level), max, Reset::Long));
        let pact = self
            .pact_slots
            .map(|pact| plain(CounterKind::Pact(pact.level), pact.count, Reset::Short));
        let hit_dice = (self.hit_dice.iter().rev())
            .map(|(&sides, &max)| plain(CounterKind::HitDie(sides), max, Reset::Long));
        named.chain(slots).chain(pact).chain(hit_dice).filter(|counter| counter.max > 0).collect()
    }
}
