//! A creature in a monster's form, or at another size.

use std::collections::BTreeMap;

use super::Profile;
use crate::rules::action::Size;
use crate::rules::character::features::{self, Origin, OriginKind};
use crate::rules::creature::{Creature, kind_of};
use crate::rules::edition::Edition;
use crate::rules::model::{Adjustment, Effect, Form, Stat};
use crate::rules::monsters;
use crate::rules::sheet::{Ability, Sheet, Test};

const MENTAL: [Ability; 3] = [Ability::Int, Ability::Wis, Ability::Cha];

impl Creature {
    pub fn form(&self) -> Option<&Form> {
        self.form_and_edition().map(|(form, _)| form)
    }

    fn form_and_edition(&self) -> Option<(&Form, Edition)> {
        self.conditions
            .0
            .iter()
            .find_map(|(key, condition)| Some((condition.form(key)?, condition.edition)))
    }

    /// In categories. Two sources of one condition count once.
    fn growth(&self) -> i64 {
        let mut by_kind = BTreeMap::new();
        for (key, condition) in &self.conditions.0 {
            for modifier in condition.statuses(kind_of(key)).flat_map(|it| &it.modifiers) {
                if let Effect::On(_, Stat::Size, Adjustment::Bonus(term)) = &modifier.effect {
                    by_kind.insert(kind_of(key), term.number().unwrap_or_default());
                }
            }
        }
        by_kind.values().sum()
    }
}

impl Profile {
    /// As its conditions make it.
    #[must_use]
    pub fn changed_by(self, creature: &Creature) -> Self {
        let shaped = creature.form_and_edition().and_then(|(form, it)| self.in_form(form, it));
        let shaped = shaped.map_or(self, Self::from);
        let growth = creature.growth();
        if growth == 0 {
            return shaped;
        }
        let mut sheet = shaped.sheet().clone();
        sheet.traits.size = Some(sheet.traits.size.unwrap_or(Size::Medium).changed_by(growth));
        sheet.into()
    }

    /// It keeps its name, its maximum HP and its counters.
    fn in_form(&self, form: &Form, edition: Edition) -> Option<Sheet> {
        let mut sheet = monsters::find(edition, &form.monster)?;
        sheet.edition = self.edition;
        sheet.name.clone_from(&self.name);
        sheet.max_hp = self.max_hp;
        sheet.slots.clone_from(&self.slots);
        sheet.pact_slots = self.pact_slots;
        sheet.hit_dice.clone_from(&self.hit_dice);
        sheet.named_counters.clone_from(&self.named_counters);
        if !form.has_hp {
            sheet.traits.creature_type.clone_from(&self.traits.creature_type);
        }
        // A creature's own defenses are not on its sheet, so the form's become a trait.
        let defenses = [
            ("resist", &sheet.defenses.resist),
            ("vulnerable", &sheet.defenses.vulnerable),
            ("immune", &sheet.defenses.immune),
        ];
        let mut lines = String::new();
        for (word, kinds) in defenses {
            lines.extend(kinds.iter().map(|kind| format!("  {word} {}\n", kind.0)));
        }
        if !lines.is_empty() {
            sheet.traits.rules += &format!("\ntrait {}\n{lines}", form.monster);
        }
        if form.keeps_mind {
            self.keep_mind(&mut sheet);
        }
        Some(sheet)
    }

    /// Of its own proficiencies and the form's, the better counts.
    fn keep_mind(&self, sheet: &mut Sheet) {
        let form = sheet.clone();
        sheet.scores.extend(MENTAL.map(|ability| (ability, self.score(ability))));
        for test in Test::all() {
            let beyond_score = |of: &Sheet| of.bonus(test) - of.modifier(test.ability());
            let bonus =
                sheet.modifier(test.ability()) + beyond_score(self).max(beyond_score(&form));
            match test {
                Test::Save(ability) => sheet.saves.insert(ability, bonus),
                Test::Skill(skill) => sheet.skills.insert(skill, bonus),
                Test::Check(_) | Test::Initiative => None,
            };
        }
        sheet.level = self.level;
        if self.traits.cr.is_some() {
            sheet.traits.cr.clone_from(&self.traits.cr);
        }
        sheet.spell_dc = self.spell_dc;
        sheet.spell_attack = self.spell_attack;
        sheet.spells.clone_from(&self.spells);
        sheet.traits.spell_levels.clone_from(&self.traits.spell_levels);
        sheet.traits.spells_per_day.clone_from(&self.traits.spells_per_day);
        // A monster's list of spells says how it casts them.
        if let Some(list) = self.activity("Spellcasting").filter(|it| it.only_casts()) {
            sheet.traits.rules = format!("{}\n{}", **list, sheet.traits.rules);
        }
        sheet.build = self.build.clone();
        // The form takes the place of its species.
        sheet.build.species = None;
        for feature in
            features::of_kind(self.edition, OriginKind::Species).flat_map(Origin::all_features)
        {
            sheet.build.chosen.remove(feature.name);
        }
        sheet.build.weapons.clear();
        sheet.build.worn = None;
        sheet.build.has_shield = false;
    }
}
