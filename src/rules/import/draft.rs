//! A sheet while it is read. All that goes in here is kept within a sheet's limits.

use std::collections::BTreeSet;

use super::left_out::owner;
use super::recognise::feature_key;
use super::{Imported, LeftOut, Reason, doubts};
use crate::health::DamageType;
use crate::i18n::{Message, fold, msg};
use crate::rules::action::{Action, Defense};
use crate::rules::character::{
    ClassLevel, NamedCounter, Reset, Source, Stat, Weapon, checked_level, damage, name, within,
};
use crate::rules::purse::Goods;
use crate::rules::sheet::{
    MAX_ACTIONS, MAX_BONUS, MAX_COUNTERS, MAX_LEVEL, MAX_SPELLS, MAX_USES, Sheet,
};
use crate::rules::terms::{CONDITIONS, DAMAGE_TYPES};

/// Of the items, features, modifiers or effects in a file.
const MAX_ENTRIES: usize = 3_000;
/// Each action takes time to check. Copies are dropped, so the sheet's own limit would not stop them.
const MAX_ACTIONS_READ: usize = 200;
const MAX_HIT_DIE: i32 = 20;
/// The starts of the names of features whose numbers the file holds elsewhere, or that have none.
const PLAIN_FEATURES: &[&str] = &[
    "ability score",
    "bonus proficienc",
    "core ",
    "creature type",
    "darkvision",
    "equipment",
    "extra language",
    "hit points",
    "increase ",
    "languages",
    "pact magic",
    "proficiencies",
    "size",
    "speed",
    "spellcasting",
];

#[derive(Default)]
pub struct Draft {
    pub sheet: Sheet,
    pub left_out: LeftOut,
    pub actions_read: usize,
    /// The keys of the features that were recognised.
    pub known: BTreeSet<String>,
}

/// Collects them, or refuses a file that has too many.
pub fn entries<T>(all: impl Iterator<Item = T>) -> Result<Vec<T>, Message> {
    let entries: Vec<_> = all.take(MAX_ENTRIES + 1).collect();
    if entries.len() > MAX_ENTRIES { Err(msg!("import-too-much")) } else { Ok(entries) }
}

/// A class with no spells.
pub fn class(name: &str, level: Option<i32>, hit_die: Option<i32>) -> Result<ClassLevel, Message> {
    Ok(ClassLevel {
        name: name::fitted(&fold(&name::fitted(name))),
        level: checked_level(level.unwrap_or(0).into())?,
        hit_die: within(msg!("import-hit-die"), hit_die.unwrap_or(0).into(), 2..=MAX_HIT_DIE)?
            as u8,
        caster: None,
    })
}

impl Draft {
    pub fn new(source: Source, name: &str, classes: Vec<ClassLevel>) -> Result<Self, Message> {
        let level = classes.iter().map(|class| i64::from(class.level)).sum();
        within(msg!("sheet-level"), level, 0..=MAX_LEVEL.into())?;
        let mut sheet = Sheet { level: Some(1), ..Sheet::default() };
        sheet.name = name::checked(&name::fitted(name)).map_err(|_| msg!("import-no-name"))?;
        sheet.build.source = Some(source);
        sheet.build.classes = classes;
        sheet.count_levels();
        Ok(Self { sheet, ..Self::default() })
    }

    /// Lists the features that are not known, and gave no action, no counter and no other line.
    pub fn note_features<'a>(&mut self, features: impl IntoIterator<Item = &'a str>) {
        let actions = self.sheet.actions.iter().map(|action| owner(&action.name));
        let counters = self.sheet.named_counters.iter().map(|counter| owner(&counter.name));
        let shown: BTreeSet<_> = actions.chain(counters).chain(self.left_out.owners()).collect();
        for feature in features {
            // D&D Beyond numbers the features that come more than once: `8: Ability Score…`.
            let name = owner(feature.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':'));
            let is_plain = PLAIN_FEATURES.iter().any(|start| name.starts_with(start))
                || [" subclass", " spells"].iter().any(|end| name.ends_with(end));
            let is_known = self.known.contains(&feature_key(feature));
            if !name.is_empty() && !is_plain && !is_known && !shown.contains(&name) {
                self.left_out.add(Reason::Feature, feature);
            }
        }
    }

    pub fn finish(mut self) -> Imported {
        self.left_out.doubts = doubts::of(&self.sheet);
        Imported {
            sheet: self.sheet,
            left_out: self.left_out,
            is_export: false,
            goods: Goods::default(),
        }
    }

    pub fn set(&mut self, stat: Stat, value: i32) -> Result<(), Message> {
        stat.set(&mut self.sheet, stat.check(value)?);
        Ok(())
    }

    /// Sets it to `bonus` more than the build gives. It stays unset if the build gives nothing.
    pub fn derive(&mut self, stat: Stat, bonus: i32) -> Result<(), Message> {
        stat.derived(&self.sheet).map_or(Ok(()), |derived| self.set(stat, derived + bonus))
    }

    pub fn set_hp_per_level(&mut self, gain: i32) {
        self.sheet.build.hp_per_level = gain.clamp(-MAX_BONUS, MAX_BONUS);
    }

    pub fn set_check_bonus(&mut self, bonus: i32) -> Result<(), Message> {
        self.sheet.check_bonus =
            within(msg!("import-checks"), bonus.into(), -MAX_BONUS..=MAX_BONUS)?;
        Ok(())
    }

    /// Whether to go on working out actions. If not, `name` is noted as left out.
    pub fn reads_action(&mut self, name: &str) -> bool {
        let reads = self.actions_read < MAX_ACTIONS_READ;
        if !reads {
            self.left_out.add(Reason::TooMany, name);
        }
        reads
    }

    /// A second one with the same name is dropped if it is alike, and otherwise numbered.
    pub fn add_action(&mut self, mut action: Action, weapon: Option<Weapon>) {
        let name = name::fitted(&action.name);
        if !self.reads_action(&name) {
            return;
        }
        self.actions_read += 1;
        let numbers = action.attack.into_iter().chain(action.save.map(|save| save.dc));
        let is_sound = !fold(&name).is_empty() && numbers.map(i32::abs).all(|n| n <= MAX_BONUS);
        match action.damage.as_deref().map(damage::checked).transpose() {
            Ok(damage) if is_sound => action.damage = damage,
            _ => return self.left_out.add(Reason::NotUnderstood, &name),
        }
        action.name = name.clone();
        for number in 2..=MAX_ACTIONS + 1 {
            let same = self.sheet.actions.iter().find(|each| name::same(&each.name, &action.name));
            match same {
                Some(same) if same.numbers() == action.numbers() && same.make == action.make => {
                    return;
                }
                Some(_) => action.name = name::fitted(&format!("{name} ({number})")),
                None if self.sheet.actions.len() >= MAX_ACTIONS => break,
                None => {
                    self.sheet.build.weapons.extend(weapon.map(|each| (action.name.clone(), each)));
                    return self.sheet.actions.push(action);
                }
            }
        }
        self.left_out.add(Reason::TooMany, &name);
    }

    /// A second one with the same name is listed, unless it is alike.
    pub fn add_counter(&mut self, name: &str, max: i32, reset: Reset, short_rest: i32) {
        let name = name::fitted(name);
        if max <= 0 {
            return;
        }
        if self.sheet.named_counters.len() == MAX_COUNTERS || max.unsigned_abs() > MAX_USES {
            return self.left_out.add(Reason::TooMany, &name);
        }
        let short_rest = short_rest.clamp(0, max).unsigned_abs();
        let counter = NamedCounter { name, max: max.unsigned_abs(), reset, short_rest };
        let counters = &mut self.sheet.named_counters;
        match counters.iter().find(|each| name::same(&each.name, &counter.name)) {
            None if counter.has_own_name() && !fold(&counter.name).is_empty() => {
                counters.push(counter);
            }
            Some(first) if first.max == counter.max => {}
            _ => self.left_out.add_part(Reason::NoPlace, &counter.name, &max.to_string()),
        }
    }

    pub fn add_spell(&mut self, name: &str) {
        let name = name::fitted(name);
        let spells = &mut self.sheet.spells;
        if name.is_empty() || spells.contains(&name) {
            return;
        }
        if spells.len() < MAX_SPELLS {
            spells.push(name);
        } else {
            self.left_out.add(Reason::TooMany, &name);
        }
    }

    /// Tells whether `against` is one of the SRD's damage types or, for an immunity, conditions.
    pub fn add_defense(&mut self, defense: Defense, against: &str) -> bool {
        let against = name::fitted(against);
        let kind = DAMAGE_TYPES.find(&against);
        let condition = if defense == Defense::Immune { CONDITIONS.find(&against) } else { None };
        self.defenses(defense).extend(kind.map(|kind| DamageType(kind.to_owned())));
        self.sheet.condition_immunities.extend(condition.map(str::to_owned));
        kind.or(condition).is_some()
    }

    /// The damage type may be the table's own.
    pub fn add_own_defense(&mut self, defense: Defense, against: &str) {
        if !self.add_defense(defense, against) {
            self.defenses(defense).insert(DamageType(name::fitted(&fold(against))));
        }
    }

    fn defenses(&mut self, defense: Defense) -> &mut BTreeSet<DamageType> {
        match defense {
            Defense::Resist => &mut self.sheet.defenses.resist,
            Defense::Vulnerable => &mut self.sheet.defenses.vulnerable,
            Defense::Immune => &mut self.sheet.defenses.immune,
        }
    }
}
