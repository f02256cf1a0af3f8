//! Wording a sheet's choices, and what an edit or an import has changed.

use super::build::{ClassLevel, Training};
use super::counters::NamedCounter;
use super::equipment::{TOOLS, Tool, WeaponKind};
use super::stat::Stat;
use crate::i18n::{Text, msg};
use crate::rules::action::Action;
use crate::rules::names::{self, NameKind, show_action};
use crate::rules::sheet::Sheet;

impl Sheet {
    /// `Ranger 16, Druid 4`.
    pub fn classes(&self) -> Text {
        match self.level {
            Some(level) if self.build.classes.is_empty() => {
                Text::from(msg!("sheet-level")).then(" ").then(level)
            }
            _ => Text::join(self.build.classes.iter().map(ClassLevel::text), ", "),
        }
    }

    pub fn species_name(&self) -> Option<Text> {
        Some(names::show(NameKind::Species, self.build.species.as_ref()?))
    }

    /// `Chain Mail +1`, and its shield.
    pub fn armor_names(&self) -> Vec<Text> {
        let mut all = Vec::new();
        if let Some(worn) = &self.build.worn {
            let mut name = names::show(NameKind::Armor, &worn.kind);
            if worn.magic > 0 {
                name.push(format!(" +{}", worn.magic));
            }
            all.push(name);
        }
        if self.build.has_shield {
            all.push(msg!("sheet-shield").into());
        }
        all
    }

    pub fn tool_names(&self) -> Vec<Text> {
        let named = |tool: &Tool| match self.build.tools.get(tool.name)? {
            Training::Expert => Some(tool.label().then(" ×2")),
            _ => Some(tool.label()),
        };
        TOOLS.iter().filter_map(named).collect()
    }

    /// A line for each thing that differs from `before`: `AC 15 → 17`.
    pub fn changes_from(&self, before: &Self) -> Vec<Text> {
        let mut lines = Vec::new();
        if self.name != before.name {
            lines.push(arrow(before.name.clone(), self.name.clone()));
        }
        if self.classes() != before.classes() {
            lines.push(arrow(before.classes(), self.classes()));
        }
        if self.edition != before.edition {
            lines.push(named_arrow(
                msg!("sheet-edition"),
                before.edition.year(),
                self.edition.year(),
            ));
        }
        lines.extend(self.changed_choices(before));
        lines.extend(self.changed_numbers(before));
        lines.extend(self.kept_totals(before));
        let counter = |counter: &NamedCounter| (counter.name.clone(), counter.max.into());
        let named = |name: &String| (name.clone(), Text::default());
        lines.extend(self.changed_actions(before));
        lines.extend(differences(&before.named_counters, &self.named_counters, counter));
        lines.extend(differences(&before.spells, &self.spells, named));
        lines.extend(differences(&before.written_actions(), &self.written_actions(), named));
        lines
    }

    fn changed_actions(&self, before: &Self) -> Vec<Text> {
        let mut lines = Vec::new();
        for action in &self.actions {
            let name = show_action(&action.name);
            let make = Text::join(action.make.names(), ", ");
            let Some(old) = before.actions.iter().find(|old| old.name == action.name) else {
                // A bare bonus would read as part of a name such as `Mace +1`.
                let to_hit = action.attack.map(|it| msg!("edit-to-hit", bonus = format!("{it:+}")));
                let rest = Action { attack: None, ..action.clone() }.numbers();
                let numbers = Text::join([to_hit.into(), rest, make], ", ");
                lines.push(msg!("edit-added", what = Text::join([name, numbers], " · ")).into());
                continue;
            };
            if old.numbers() != action.numbers() {
                lines.push(Text::join([name.clone(), action.numbers()], " → "));
            }
            if old.make != action.make {
                let make = if make.is_empty() { msg!("make-ordinary").into() } else { make };
                lines.push(msg!("edit-made", name = name, make = make).into());
            }
        }
        for old in &before.actions {
            if self.actions.iter().all(|action| action.name != old.name) {
                lines.push(msg!("edit-removed", what = show_action(&old.name)).into());
            }
        }
        lines
    }

    fn choices(&self) -> Vec<Text> {
        let build = &self.build;
        let mut all = Vec::from_iter(self.species_name());
        all.extend(build.subclasses.values().cloned().map(Text::from));
        all.extend(self.armor_names());
        all.extend(build.chosen.iter().cloned().map(Text::from));
        let masteries = build.masteries.iter().filter_map(|name| WeaponKind::named(name));
        all.extend(masteries.map(WeaponKind::with_mastery));
        all.extend(self.tool_names());
        all
    }

    fn changed_choices(&self, before: &Self) -> Vec<Text> {
        let mut lines = Vec::new();
        let added = self.choices_beyond(before);
        if !added.is_empty() {
            lines.push(msg!("edit-added", what = added).into());
        }
        let removed = before.choices_beyond(self);
        if !removed.is_empty() {
            lines.push(msg!("edit-removed", what = removed).into());
        }
        lines
    }

    /// The choices that it has and `other` lacks, and the features that only `other` has turned off.
    fn choices_beyond(&self, other: &Self) -> Text {
        let others = other.choices();
        let mut names = self.choices();
        names.retain(|name| !others.contains(name));
        names.extend(other.build.removed.difference(&self.build.removed).cloned().map(Text::from));
        Text::join(names, ", ")
    }

    fn changed_numbers(&self, before: &Self) -> Vec<Text> {
        let mut lines = Vec::new();
        let [old_xp, new_xp] = [before, self].map(|sheet| sheet.traits.xp.unwrap_or(0));
        if old_xp != new_xp {
            lines.push(named_arrow(msg!("sheet-xp"), old_xp, new_xp));
        }
        if let (Some(old), Some(new)) = (before.traits.speed, self.traits.speed)
            && old != new
        {
            lines.push(named_arrow(msg!("sheet-speed"), old, new));
        }
        for stat in Stat::all().filter(|stat| stat.get(before) != stat.get(self)) {
            let [old, new] = [before, self].map(|sheet| stat.written(stat.get(sheet)));
            lines.push(named_arrow(stat.name(), old, new));
        }
        lines
    }

    /// Names the totals that a new feature did not raise, since they seemed to include its bonus.
    fn kept_totals(&self, before: &Self) -> Option<Text> {
        let is_kept = |stat: &Stat| {
            stat.get(self) == stat.get(before) && stat.derived(self) > stat.derived(before)
        };
        let names = Text::join(Stat::all().filter(is_kept).map(Stat::name), ", ");
        if names.is_empty() || self.features().len() <= before.features().len() {
            return None;
        }
        Some(msg!("edit-already-held", names = names).into())
    }
}

fn named_arrow(name: impl Into<Text>, old: impl Into<Text>, new: impl Into<Text>) -> Text {
    name.into().then(" ").then(arrow(old, new))
}

fn arrow(old: impl Into<Text>, new: impl Into<Text>) -> Text {
    old.into().then(" → ").then(new)
}

/// A line for each item that was added, changed or removed. `describe` gives its name and numbers.
fn differences<T>(old: &[T], new: &[T], describe: impl Fn(&T) -> (String, Text)) -> Vec<Text> {
    let [old, new] = [old, new].map(|list| list.iter().map(&describe).collect::<Vec<_>>());
    let mut lines = Vec::new();
    for (name, numbers) in &new {
        let mut line = show_action(name);
        match old.iter().find(|(each, _)| each == name) {
            Some((_, was)) if was == numbers => continue,
            Some((_, was)) => line.push_after(" ", arrow(was.clone(), numbers.clone())),
            None => {
                line.push_after(" ", numbers.clone());
                line = msg!("edit-added", what = line).into();
            }
        }
        lines.push(line);
    }
    let gone = old.into_iter().filter(|(name, _)| new.iter().all(|(each, _)| each != name));
    lines.extend(gone.map(|(name, _)| msg!("edit-removed", what = show_action(&name)).into()));
    lines
}
