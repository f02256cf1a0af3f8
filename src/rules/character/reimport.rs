//! What a newly imported sheet keeps of the player's corrections to the old one.

use std::collections::BTreeSet;

use super::stat::Stat;
use crate::i18n::fold;
use crate::rules::sheet::{MAX_ACTIONS, MAX_COUNTERS, MAX_SPELLS, Sheet};

impl Sheet {
    /// This newly imported sheet, with the corrections that the player made to `old`.
    #[must_use]
    pub fn with_corrections_of(mut self, old: &Self) -> Self {
        // A file knows nothing of the XP that was awarded here.
        self.traits.xp = self.traits.xp.max(old.traits.xp);
        if old.corrections.former_name.is_some() && self.name != old.name {
            let in_file = std::mem::replace(&mut self.name, old.name.clone());
            self.corrections.former_name = Some(in_file);
        }
        self.keep_choices(old);
        // Corrections made to a file from one program do not apply to a file from another.
        if old.build.source == self.build.source {
            self.keep_training(old);
            self.keep_numbers(old);
        }
        self.keep_lists(old);
        self.follow_kept_weapons(old);
        self
    }

    /// Keeps the features that the player turned on or off, and their choices where the file has none.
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

    fn keep_training(&mut self, old: &Self) {
        for &skill in &old.corrections.skills {
            self.train(skill, old.build.skills.get(&skill).copied().unwrap_or_default());
        }
        for &ability in &old.corrections.saves {
            self.train_save(ability, old.build.saves.contains(&ability));
        }
    }

    /// Moves each number as far as the player moved it, unless the file now has the same number.
    fn keep_numbers(&mut self, old: &Self) {
        for stat in Stat::all() {
            let key = stat.key();
            let Some(moved) = old.corrections.numbers.get(&key) else { continue };
            // Our own export already includes the corrections made before it was exported.
            let by = moved - self.corrections.numbers.get(&key).unwrap_or(&0);
            if by != 0 && stat.get(self) != stat.get(old) {
                self.correct(stat, stat.get(self).unwrap_or(0) + by);
            }
        }
    }

    /// Keeps the actions, counters and spells that the player added, changed or removed.
    fn keep_lists(&mut self, old: &Self) {
        let made = &old.corrections;
        keep(&mut self.actions, &old.actions, &made.actions, |action| &action.name, MAX_ACTIONS);
        let counters = &mut self.named_counters;
        keep(counters, &old.named_counters, &made.counters, |each| &each.name, MAX_COUNTERS);
        keep(&mut self.spells, &old.spells, &made.spells, |spell| spell, MAX_SPELLS);
        self.corrections.actions.extend(made.actions.iter().cloned());
        self.corrections.counters.extend(made.counters.iter().cloned());
        self.corrections.spells.extend(made.spells.iter().cloned());
        self.drop_corrected_entries();
    }

    /// Moves the player's own weapons with the new scores and level. Those of the file already have
    /// the new numbers, so they are set aside meanwhile.
    fn follow_kept_weapons(&mut self, old: &Self) {
        let is_kept = |name: &str| old.corrections.actions.contains(&fold(name));
        let mut imported = std::mem::replace(&mut self.build.weapons, old.build.weapons.clone());
        imported.retain(|name, _| !is_kept(name));
        self.build.weapons.retain(|name, _| is_kept(name));
        self.move_weapons(old);
        self.build.weapons.extend(imported);
    }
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
