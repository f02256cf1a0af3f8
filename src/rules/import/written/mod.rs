//! The spells and features that only a file knows, which are written out in the sheet's rules.
//!
//! A file has their numbers, and seldom says when each applies. So a casting makes only the rolls
//! that leave no doubt, and gives buttons for the others.

mod amount;
mod plan;
mod prose;
mod text;

pub use self::amount::{Amount, Dice, Effect, Growth};
pub use self::prose::{Prose, speaks_of_hurt};
use super::draft::Draft;
use super::left_out::owner;
use super::recognise::feature_key;
use super::{LeftOut, Reason};
use crate::i18n::fold;
use crate::rules::action::Timing;
use crate::rules::book;
use crate::rules::character::name;
use crate::rules::format::{self, Values};
use crate::rules::model::Distance;
use crate::rules::names::{self, NameKind};
use crate::rules::profile::MAX_RULES;
use crate::rules::sheet::{Ability, MAX_ACTIONS, MAX_SLOT_LEVEL, Sheet};

/// Of the rolls of one spell, and of the amounts of one roll.
pub const MAX_ROLLS: usize = 6;

#[derive(Default)]
pub struct Spell {
    pub name: String,
    pub level: i32,
    pub school: Option<&'static str>,
    pub time: Time,
    pub range: Range,
    pub area: Option<Area>,
    pub targets: Option<Targets>,
    pub duration: Duration,
    pub needs_concentration: bool,
    pub is_ritual: bool,
    pub components: Vec<&'static str>,
    pub casting: Casting,
    pub rolls: Vec<Roll>,
    pub conditions: Vec<Condition>,
    pub prose: Prose,
    /// The file has bonuses or other effects for it, which are not read.
    pub has_more: bool,
    /// A higher slot changes something that is not read.
    pub grows_otherwise: bool,
}

pub struct Feature {
    pub name: String,
    /// The class feature, the trait or the feat that it is a part of.
    pub parent: String,
    pub timing: Timing,
    pub casting: Casting,
    pub roll: Roll,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Time {
    Part(Timing),
    Long(Length),
}

/// A count and its unit, such as `minute`.
#[derive(Clone, Copy, PartialEq)]
pub struct Length {
    pub count: i32,
    pub unit: &'static str,
}

#[derive(Clone, Copy)]
pub struct Area {
    pub shape: &'static str,
    pub feet: i32,
}

#[derive(Clone, Copy)]
pub struct Targets {
    /// At the spell's own level.
    pub count: i32,
    pub more_per_level: i32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Range {
    #[default]
    Caster,
    Touch,
    Feet(i32),
    Sight,
    Any,
    Special,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Duration {
    #[default]
    Instant,
    For(Length),
    UntilDispelled,
    Special,
}

/// Where its numbers differ from the sheet's own for spells.
#[derive(Clone, Copy, Default)]
pub struct Casting {
    pub ability: Option<Ability>,
    pub dc: Option<i32>,
    pub attack: Option<i32>,
}

/// The amounts follow from a hit or from a failed save, if there is a test.
#[derive(Clone, Default)]
pub struct Roll {
    pub test: Option<Test>,
    pub amounts: Vec<Amount>,
    /// The file hints that the amounts do not simply follow from the test, or from the casting.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Attack(Distance),
    Save(Ability, Success),
}

/// How much of the damage a successful save takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Success {
    Nothing,
    Half,
    Unknown,
}

pub struct Condition {
    pub name: &'static str,
    /// As a `give` step has it. `None` unless it is certain that a failure gives it, and for how long.
    pub ends: Option<&'static str>,
}

impl Default for Time {
    fn default() -> Self {
        Self::Part(Timing::Action)
    }
}

impl Casting {
    /// Names the ability only if the sheet's own numbers for spells do not follow from it.
    pub fn with(ability: Option<Ability>, sheet: &Sheet) -> Self {
        let is_sheets = ability == sheet.build.casting && sheet.spell_dc.is_some();
        Self { ability: if is_sheets { None } else { ability }, ..Self::default() }
    }
}

/// Whether an SRD has the spell, under this name or another.
pub fn is_of_the_book(spell: &str) -> bool {
    let spell = name::fitted(spell);
    book::spell_name(&spell).is_some() || names::english(NameKind::Spell, &spell).is_some()
}

/// Writes out those that the sheet lists. Of two with one name, the first counts.
pub fn add_spells(spells: Vec<Spell>, sheet: &mut Sheet, left_out: &mut LeftOut) {
    let mut listed: Vec<Spell> = Vec::new();
    for spell in spells {
        let spell = Spell { name: name::fitted(&spell.name), ..spell };
        let is_new = || listed.iter().all(|it| !name::same(&it.name, &spell.name));
        if sheet.spells.iter().any(|it| name::same(it, &spell.name)) && is_new() {
            listed.push(spell);
        }
    }
    // Those with nothing to roll are the first to give way to the limit.
    listed.sort_by_key(|spell| spell.rolls.is_empty());
    for spell in listed {
        let name = spell.name.clone();
        if !(0..=MAX_SLOT_LEVEL.into()).contains(&spell.level) {
            left_out.add(Reason::NotUnderstood, &name);
            continue;
        }
        let read = if spell.rolls.is_empty() { Reason::NoRolls } else { Reason::Written };
        let has_more = spell.has_more;
        match add_entry(&text::of_spell(&spell.planned()), sheet) {
            Ok(()) => {
                left_out.add(read, &name);
                if has_more {
                    left_out.add(Reason::SpellEffects, &name);
                }
            }
            Err(reason) => left_out.add(reason, &name),
        }
    }
}

fn add_entry(text: &str, sheet: &mut Sheet) -> Result<(), Reason> {
    if sheet.traits.rules.chars().count() + text.chars().count() > MAX_RULES {
        return Err(Reason::TooMany);
    }
    let entries = format::entries(text).unwrap_or_default();
    let [entry] = entries[..] else { return Err(Reason::NotUnderstood) };
    let reads = |up| entry.check(&Values::of(sheet).with("up", up)).is_ok();
    if fold(entry.name).is_empty() || !reads(0) || !reads(MAX_SLOT_LEVEL) {
        return Err(Reason::NotUnderstood);
    }
    sheet.traits.rules += text;
    Ok(())
}

impl Draft {
    /// Writes out those that neither the book nor an action stands for. The features that the book
    /// has must have been recognised.
    pub fn add_features(&mut self, features: Vec<Feature>) {
        let mut taken: Vec<_> = self.sheet.actions.iter().map(|it| fold(&it.name)).collect();
        for feature in features {
            let name = name::fitted(&feature.name);
            self.mark_as_partial(&name, &feature.parent);
            if self.is_in_the_book(&name, &feature.parent) || taken.contains(&fold(&name)) {
                continue;
            }
            let text = text::of_feature(&name, &feature);
            // What is not written out stays in the list of what was left out.
            if taken.len() < MAX_ACTIONS && add_entry(&text, &mut self.sheet).is_ok() {
                taken.push(fold(&name));
                let is_part = name.starts_with(&format!("{} (", feature.parent));
                self.left_out.forget_roll(if is_part { &feature.parent } else { &name });
                self.left_out.add(Reason::Written, &name);
            }
        }
    }

    /// If the feature's save has become an action, marks that action as partly applied. Only the
    /// feature's prose says what else a failure brings, and that is not read.
    pub fn mark_as_partial(&mut self, feature: &str, parent: &str) {
        if self.is_in_the_book(feature, parent) {
            return;
        }
        for action in &mut self.sheet.actions {
            action.partial |= action.save.is_some() && name::same(&action.name, feature);
        }
    }

    fn is_in_the_book(&self, feature: &str, parent: &str) -> bool {
        let keys = [feature_key(feature), owner(feature), feature_key(parent)];
        keys.iter().any(|key| self.known.contains(key)) || is_of_the_book(feature)
    }
}
