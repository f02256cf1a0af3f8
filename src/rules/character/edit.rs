//! A player's changes to a sheet, which are remembered as corrections.

use super::build::{Training, Weapon};
use super::choice::Choice;
use super::classes::Class;
use super::counters::{CounterKind, NamedCounter, Reset};
use super::creation::checked_level;
use super::equipment::WeaponKind;
use super::features::Part;
use super::parse_choice::MAX_MAGIC;
use super::stat::{Stat, within};
use super::{damage, name, parse};
use crate::health::AttributeSet;
use crate::i18n::{Message, fold, msg};
use crate::rules::action::Action;
use crate::rules::edition::Edition;
use crate::rules::format::EntryKind;
use crate::rules::sheet::{Ability, MAX_ACTIONS, MAX_COUNTERS, MAX_SPELLS, MAX_USES, Sheet, Skill};
use crate::rules::terms::excerpt;

pub(super) enum Change {
    Name(String),
    Edition(Edition),
    Level(u8),
    Class(&'static Class),
    /// Level 0 removes the class.
    ClassLevel(&'static Class, u8),
    Set(Stat, i32),
    Train(Skill, Training),
    TrainSave(Ability, bool),
    Action(Box<Action>),
    /// An action that the sheet has, made magical, silvered or adamantine.
    Remake(Box<Action>),
    Spell(String),
    /// An action or a spell.
    Remove(String),
    /// Removes the entries of this name from its rules. A feature of that name then counts again.
    RemoveRules(String),
    Choose(Choice),
    Xp(Option<u32>),
}

/// The changes of one edit are made in this order. What moves other numbers goes first, so that each
/// number ends as it was typed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Class,
    ScoresAndLevels,
    Choices,
    Totals,
}

impl Change {
    fn stage(&self) -> Stage {
        match self {
            Self::Edition(_) | Self::Class(_) => Stage::Class,
            Self::Set(Stat::Score(_), _)
            | Self::Level(_)
            | Self::ClassLevel(..)
            | Self::Train(..)
            | Self::TrainSave(..) => Stage::ScoresAndLevels,
            Self::Choose(_) => Stage::Choices,
            _ => Stage::Totals,
        }
    }

    /// Whether it makes sense only on a sheet that has scores and a level.
    fn needs_scores(&self) -> bool {
        self.stage() < Stage::Totals || matches!(self, Self::Set(Stat::Save(_) | Stat::Skill(_), _))
    }
}

impl Sheet {
    /// The sheet after changes such as `ac 17, dex 16, stealth +9`: all of them, or none.
    pub fn edited(&self, typed: &str) -> Result<Self, Message> {
        if let Some(rules) = parse::rules(typed) {
            return self.with_rules(rules);
        }
        let mut changes = parse::changes(typed, self)?;
        changes.sort_by_key(Change::stage);
        let mut sheet = self.clone();
        let gets_scores = self.is_bare() && changes.iter().any(Change::needs_scores);
        if gets_scores {
            sheet.fill_in(1);
        }
        let totals = changes.split_off(changes.partition_point(|it| it.stage() < Stage::Totals));
        for change in changes {
            sheet.apply(change)?;
        }
        if gets_scores {
            sheet.keep_hp_and_ac_of(self);
        }
        for change in totals {
            sheet.apply(change)?;
        }
        sheet.check_masteries(self)?;
        Ok(sheet)
    }

    /// The HP and the AC that were set before a sheet had scores already include their modifiers.
    fn keep_hp_and_ac_of(&mut self, bare: &Self) {
        // The player did not choose the default HP, so a class's HP replace them.
        let had_default_hp = f64::from(bare.max_hp) == AttributeSet::default().max_health();
        if !(had_default_hp && self.has_class()) {
            self.max_hp = bare.max_hp;
        }
        if let Some(ac) = bare.ac
            && self.build.worn.is_none()
        {
            self.set_ac(ac);
        }
    }

    fn has_class(&self) -> bool {
        self.build.classes.iter().any(|class| !class.name.is_empty())
    }

    /// A class that gives no masteries sets no limit, since a feat outside the SRD may give them.
    fn check_masteries(&self, before: &Self) -> Result<(), Message> {
        let most = self.mastery_count();
        let held = self.build.masteries.len();
        if most > 0 && held > most.into() && held > before.build.masteries.len() {
            return Err(msg!("edit-too-many-masteries", most = most));
        }
        Ok(())
    }

    fn apply(&mut self, change: Change) -> Result<(), Message> {
        match change {
            Change::Name(name) => self.rename(name),
            Change::Edition(edition) => self.set_edition(edition),
            Change::Level(level) => self.set_level(level)?,
            Change::Class(class) => self.set_class(class),
            Change::ClassLevel(class, level) => self.set_class_level(class, level)?,
            Change::Set(stat, value) => {
                // Whoever types a score has taken their increases by hand.
                if matches!(stat, Stat::Score(_)) && stat.get(self) != Some(value) {
                    self.build.open_increases = 0;
                }
                self.correct(stat, value);
            }
            Change::Train(skill, training) => self.train(skill, training),
            Change::TrainSave(ability, is_proficient) => self.train_save(ability, is_proficient),
            Change::Action(action) => {
                let weapon = self.weapon_behind(&action);
                self.put_action(*action, weapon)?;
            }
            Change::Remake(remade) => {
                // Other changes of the same edit may have moved its numbers.
                let held = self.actions.iter().find(|it| it.name == remade.name);
                let action = Action { make: remade.make, ..held.unwrap_or(&remade).clone() };
                let weapon = self.build.weapons.get(&action.name).cloned();
                self.put_action(action, weapon)?;
            }
            Change::Spell(spell) => self.put_spell(spell)?,
            Change::Choose(choice) => self.choose(choice)?,
            Change::Xp(xp) => self.traits.xp = xp,
            Change::RemoveRules(name) => self.drop_rules(&name),
            Change::Remove(name) => self.remove(&name)?,
        }
        Ok(())
    }

    /// Remembers the first name that it had, by which a new import of its file finds it.
    fn rename(&mut self, name: String) {
        let former = std::mem::replace(&mut self.name, name);
        let first = self.corrections.former_name.take().unwrap_or(former);
        if first != self.name && !first.is_empty() {
            self.corrections.former_name = Some(first);
        }
    }

    /// Sets a number, moves what depends on it, and remembers how far it was moved.
    pub fn correct(&mut self, stat: Stat, value: i32) {
        let before = stat.get(self).unwrap_or(0);
        match stat {
            Stat::Score(_) => self.rebuild(|sheet| stat.set(sheet, value)),
            Stat::Ac => self.set_ac(value),
            _ => stat.set(self, value),
        }
        let by = stat.get(self).unwrap_or(0) - before;
        *self.corrections.numbers.entry(stat.key()).or_default() += by;
        self.corrections.numbers.retain(|_, by| *by != 0);
    }

    pub(super) fn train_save(&mut self, ability: Ability, is_proficient: bool) {
        self.corrections.saves.insert(ability);
        self.rebuild(|sheet| {
            if is_proficient {
                sheet.build.saves.insert(ability);
            } else {
                sheet.build.saves.remove(&ability);
            }
        });
    }

    /// With several classes, the one with the most levels gains or loses the difference.
    pub fn set_level(&mut self, level: u8) -> Result<(), Message> {
        let mut classes = self.build.classes.clone();
        if let Some(highest) = classes.iter_mut().rev().max_by_key(|class| class.level) {
            let others = self.level.unwrap_or(0).saturating_sub(highest.level);
            if level <= others {
                return Err(msg!("edit-which-class"));
            }
            highest.level = level - others;
        }
        self.rebuild(|sheet| {
            sheet.level = Some(level);
            sheet.build.classes = classes;
        });
        Ok(())
    }

    fn set_class_level(&mut self, class: &Class, level: u8) -> Result<(), Message> {
        if level > 0 && !self.has_class() {
            self.set_class(class);
        }
        let mut classes = self.build.classes.clone();
        match classes.iter_mut().find(|each| each.name == class.key) {
            Some(held) => held.level = level,
            None => classes.push(class.at(self.edition, level)),
        }
        classes.retain(|class| class.level > 0);
        checked_level(classes.iter().map(|class| i64::from(class.level)).sum())?;
        self.rebuild(|sheet| {
            let before = std::mem::replace(&mut sheet.build.classes, classes);
            if level > 0 {
                sheet.build.casting = sheet.build.casting.or(class.casting_ability());
            } else if before.iter().any(|held| held.name == class.key) {
                sheet.give_up_casting_of(class);
                if before[0].name == class.key {
                    sheet.give_up_saves_of(class);
                }
            }
        });
        Ok(())
    }

    /// Only the starting class gives saves, so they pass to the class that is now first. Those that
    /// the player or a feature has set stay.
    fn give_up_saves_of(&mut self, lost: &Class) {
        let first = self.build.classes.first().and_then(|it| Class::by_key(&it.name));
        let Some(first) = first else { return };
        for ability in Ability::ALL {
            if self.corrections.saves.contains(&ability) || self.has_part(Part::Save(ability)) {
                continue;
            }
            if first.saves.contains(&ability) {
                self.build.saves.insert(ability);
            } else if lost.saves.contains(&ability) {
                self.build.saves.remove(&ability);
            }
        }
    }

    /// If its spell numbers came from a class that it has lost, they now follow one that is left.
    fn give_up_casting_of(&mut self, lost: &Class) {
        let left: Vec<_> =
            self.known_classes().filter_map(|(it, _)| it.casting_ability()).collect();
        let Some(ability) = lost.casting_ability() else { return };
        if self.build.casting != Some(ability) || left.contains(&ability) {
            return;
        }
        // An imported class outside the SRD may cast with an ability that is not known here.
        let has_caster = self.build.classes.iter().any(|class| class.caster.is_some());
        if !left.is_empty() || !has_caster {
            self.build.casting = left.first().copied();
        }
    }

    pub(super) fn put_spell(&mut self, spell: String) -> Result<(), Message> {
        self.corrections.spells.insert(fold(&spell));
        put(&mut self.spells, spell, |spell| spell, MAX_SPELLS)
    }

    pub(super) fn put_action(
        &mut self,
        action: Action,
        weapon: Option<Weapon>,
    ) -> Result<(), Message> {
        self.corrections.actions.insert(fold(&action.name));
        self.drop_corrected_entries();
        self.build.weapons.retain(|weapon, _| !name::same(weapon, &action.name));
        if let Some(weapon) = weapon {
            self.build.weapons.insert(action.name.clone(), weapon);
        }
        put(&mut self.actions, action, |action| &action.name, MAX_ACTIONS)
    }

    /// Guesses how a typed attack follows the sheet: by the ability that explains both its bonus to hit
    /// and its damage with the least magic.
    fn weapon_behind(&self, action: &Action) -> Option<Weapon> {
        let attack = action.attack?;
        let bonus = damage::bonus(action.damage.as_ref()?);
        let abilities = [Ability::Str, Ability::Dex].into_iter().chain(self.build.casting);
        let weapons = abilities.map(|ability| Weapon::proficient_with([ability]));
        let style = WeaponKind::behind(&action.name).map_or(0, |kind| self.style_bonus(kind));
        let magic = |weapon: &Weapon| attack - weapon.attack(self) - style;
        let fits = |weapon: &Weapon| {
            (0..=MAX_MAGIC.into()).contains(&magic(weapon))
                && bonus == weapon.modifier(self) + magic(weapon)
        };
        weapons.filter(fits).min_by_key(magic)
    }

    /// Whether it has an action or a spell of this name.
    pub fn lists(&self, name: &str) -> bool {
        let mut names = self.actions.iter().map(|action| &action.name).chain(&self.spells);
        names.any(|each| name::same(each, name))
    }

    fn remove(&mut self, name: &str) -> Result<(), Message> {
        let is_action = self.actions.iter().any(|action| name::same(&action.name, name));
        if is_action || self.has_entry(EntryKind::Action, name) {
            self.remove_action(name);
            self.drop_entry(EntryKind::Action, name);
        } else if self.lists(name) || self.has_entry(EntryKind::Spell, name) {
            self.remove_spell(name);
        } else {
            return Err(msg!("edit-not-listed", typed = excerpt(name)));
        }
        Ok(())
    }

    pub(super) fn remove_action(&mut self, name: &str) {
        self.drop_action(name);
        self.corrections.actions.insert(fold(name));
    }

    /// Unlike `remove_action`, this does not count as the player's correction.
    pub(super) fn drop_action(&mut self, name: &str) {
        self.actions.retain(|action| !name::same(&action.name, name));
        self.build.weapons.retain(|weapon, _| !name::same(weapon, name));
    }

    pub(super) fn remove_spell(&mut self, name: &str) {
        self.spells.retain(|spell| !name::same(spell, name));
        self.drop_entry(EntryKind::Spell, name);
        self.corrections.spells.insert(fold(name));
    }

    /// Adds a counter or changes its maximum, and returns its key. `slot 3` means the slots.
    pub fn put_counter(
        &mut self,
        typed: &str,
        max: i64,
        reset: Option<Reset>,
    ) -> Result<String, Message> {
        let name = name::checked(typed)?;
        let max = within(msg!("sheet-uses"), max, 1..=MAX_USES.cast_signed())?;
        let kind = CounterKind::read(&name);
        let key = kind.key();
        match (kind.stat(), kind) {
            (Some(stat), _) => self.correct(stat, stat.check(max)?),
            (None, CounterKind::Named(name)) => {
                let held = self.named_counters.iter().find(|each| name::same(&each.name, &name));
                let reset = reset.or(held.map(|held| held.reset)).unwrap_or_default();
                let kept = held.filter(|held| held.reset == reset);
                let short_rest = kept.map_or(0, |held| held.short_rest);
                let counter = NamedCounter { name, max: max.unsigned_abs(), reset, short_rest };
                put(&mut self.named_counters, counter, |counter| &counter.name, MAX_COUNTERS)?;
                self.corrections.counters.insert(key.clone());
            }
            _ => return Err(msg!("counter-hit-dice")),
        }
        Ok(key)
    }

    pub fn remove_counter(&mut self, kind: &CounterKind) -> Result<(), Message> {
        match (kind.stat(), kind) {
            (Some(stat), _) => self.correct(stat, 0),
            (None, CounterKind::Named(name)) => {
                self.named_counters.retain(|counter| !name::same(&counter.name, name));
                self.corrections.counters.insert(kind.key());
            }
            _ => return Err(msg!("counter-hit-dice")),
        }
        Ok(())
    }
}

/// Puts `item` in the place of the one of its name, or at the end.
fn put<T>(
    list: &mut Vec<T>,
    item: T,
    name_of: impl Fn(&T) -> &String,
    most: usize,
) -> Result<(), Message> {
    match list.iter().position(|each| name::same(name_of(each), name_of(&item))) {
        Some(at) => list[at] = item,
        None if list.len() < most => list.push(item),
        None => return Err(msg!("sheet-list-full", most = most)),
    }
    Ok(())
}
