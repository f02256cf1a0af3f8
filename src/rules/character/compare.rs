//! Two sheets of one character: what differs, and what a new import keeps of the old.

use std::collections::BTreeSet;

use super::build::{ClassLevel, Training};
use super::counters::NamedCounter;
use super::equipment::{TOOLS, Tool, WeaponKind};
use super::stat::Stat;
use crate::i18n::{Text, fold, msg};
use crate::rules::action::Action;
use crate::rules::names::show_action;
use crate::rules::names::{self, NameKind};
use crate::rules::sheet::{MAX_ACTIONS, MAX_COUNTERS, MAX_SPELLS, Sheet};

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
        let worn = self.build.worn.iter().map(|worn| {
            let magic = (worn.magic > 0).then(|| format!(" +{}", worn.magic));
            names::show(NameKind::Armor, &worn.kind).then(magic)
        });
        worn.chain(self.build.has_shield.then(|| msg!("sheet-shield").into())).collect()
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
            let change = arrow(before.edition.year(), self.edition.year());
            lines.push(Text::from(msg!("sheet-edition")).then(" ").then(change));
        }
        lines.extend(self.changed_choices(before));
        for stat in Stat::all().filter(|stat| stat.get(before) != stat.get(self)) {
            let [old, new] = [before, self].map(|sheet| stat.written(stat.get(sheet)));
            lines.push(stat.name().then(" ").then(arrow(old, new)));
        }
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
        let old = before.choices();
        let new = self.choices();
        let mut added: Vec<_> = new.iter().filter(|it| !old.contains(it)).cloned().collect();
        added.extend(before.build.removed.difference(&self.build.removed).cloned().map(Text::from));
        let mut removed: Vec<_> = old.iter().filter(|it| !new.contains(it)).cloned().collect();
        removed
            .extend(self.build.removed.difference(&before.build.removed).cloned().map(Text::from));
        let mut lines = Vec::new();
        for (line, names) in [(msg!("edit-added"), added), (msg!("edit-removed"), removed)] {
            if !names.is_empty() {
                lines.push(line.with("what", Text::join(names, ", ")).into());
            }
        }
        let numbers = [
            (msg!("sheet-xp"), before.traits.xp.or(Some(0)), self.traits.xp.or(Some(0))),
            (msg!("sheet-speed"), before.traits.speed, self.traits.speed),
        ];
        for (name, was, is) in numbers {
            if let (Some(was), Some(is)) = (was, is)
                && was != is
            {
                lines.push(Text::from(name).then(" ").then(arrow(was, is)));
            }
        }
        lines
    }

    /// The totals that a new feature did not raise, since they seemed to hold its bonus.
    fn kept_totals(&self, before: &Self) -> Option<Text> {
        let is_kept = |stat: &Stat| {
            stat.get(self) == stat.get(before) && stat.derived(self) > stat.derived(before)
        };
        let names = Text::join(Stat::all().filter(is_kept).map(Stat::name), ", ");
        let has_gained = self.features().len() > before.features().len();
        (has_gained && !names.is_empty()).then(|| msg!("edit-already-held", names = names).into())
    }

    /// This newly imported sheet, with the corrections that the player made to `old`.
    #[must_use]
    pub fn with_corrections_of(mut self, old: &Self) -> Self {
        // A file knows nothing of the XP that was awarded here.
        self.traits.xp = self.traits.xp.max(old.traits.xp);
        let made = &old.corrections;
        let file = self.clone();
        if made.former_name.is_some() && self.name != old.name {
            self.corrections.former_name =
                Some(std::mem::replace(&mut self.name, old.name.clone()));
        }
        self.keep_choices(old);
        // Corrections made to a file from one program do not apply to a file from another.
        if old.build.source == self.build.source {
            for &skill in &made.skills {
                self.train(skill, old.build.skills.get(&skill).copied().unwrap_or_default());
            }
            for &ability in &made.saves {
                self.train_save(ability, old.build.saves.contains(&ability));
            }
            for stat in Stat::all() {
                let moved = |sheet: &Self| sheet.corrections.numbers.get(&stat.key()).copied();
                // Our own export already includes the corrections made before it was exported.
                let by = moved(old).unwrap_or(0) - moved(&file).unwrap_or(0);
                let has_caught_up = stat.get(&self) == stat.get(old);
                if moved(old).is_some() && by != 0 && !has_caught_up {
                    self.correct(stat, stat.get(&self).unwrap_or(0) + by);
                }
            }
        }
        keep(&mut self.actions, &old.actions, &made.actions, |action| &action.name, MAX_ACTIONS);
        let counters = &mut self.named_counters;
        keep(counters, &old.named_counters, &made.counters, |each| &each.name, MAX_COUNTERS);
        keep(&mut self.spells, &old.spells, &made.spells, |spell| spell, MAX_SPELLS);
        self.corrections.actions.extend(made.actions.iter().cloned());
        self.corrections.counters.extend(made.counters.iter().cloned());
        self.corrections.spells.extend(made.spells.iter().cloned());
        self.drop_corrected_entries();
        self.build.weapons.retain(|name, _| !made.actions.contains(&fold(name)));
        self.follow_kept_weapons(old, &made.actions);
        self
    }

    /// The features that the player turned on or off, and what they chose where the file is silent.
    fn keep_choices(&mut self, old: &Self) {
        self.build.species = self.build.species.take().or(old.build.species.clone());
        for (class, subclass) in &old.build.subclasses {
            self.build.subclasses.entry(class.clone()).or_insert(subclass.clone());
        }
        if self.build.masteries.is_empty() && self.edition == old.edition {
            self.build.masteries.clone_from(&old.build.masteries);
        }
        for (tool, training) in &old.build.tools {
            self.build.tools.entry(tool.clone()).or_insert(*training);
        }
        let nameable = self.nameable_features();
        for name in &old.corrections.features {
            match nameable.iter().find(|held| held.feature.name == name) {
                Some(held) if old.has_feature(name) => self.add_feature(held.feature),
                Some(held) => self.remove_feature(held.feature),
                None => {}
            }
        }
    }

    /// The player's own weapons move with the new scores and level.
    fn follow_kept_weapons(&mut self, old: &Self, kept: &BTreeSet<String>) {
        let mut own = old.build.weapons.clone();
        own.retain(|name, _| kept.contains(&fold(name)));
        let imported = std::mem::replace(&mut self.build.weapons, own);
        self.move_weapons(old);
        self.build.weapons.extend(imported);
    }
}

fn arrow(old: impl Into<Text>, new: impl Into<Text>) -> Text {
    old.into().then(" → ").then(new)
}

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

/// Makes the items that are named in `corrected` as they are in `old`: there, or not there.
fn keep<T: Clone>(
    list: &mut Vec<T>,
    old: &[T],
    corrected: &BTreeSet<String>,
    name_of: impl Fn(&T) -> &String,
    most: usize,
) {
    let is_corrected = |item: &T| corrected.contains(&fold(name_of(item)));
    let kept: Vec<_> = old.iter().filter(|item| is_corrected(item)).cloned().collect();
    list.retain(|item| !is_corrected(item));
    list.truncate(most.saturating_sub(kept.len()));
    list.extend(kept);
}
