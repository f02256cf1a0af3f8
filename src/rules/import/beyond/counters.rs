//! The limited uses of a D&D Beyond character's actions, spells and items.

use serde_json::Value;

use super::modifiers::is_active;
use super::{Character, ability, title};
use crate::i18n::Message;
use crate::rules::character::{Reset, name};
use crate::rules::import::draft::{Draft, entries};
use crate::rules::import::json::Json;
use crate::rules::sheet::Sheet;

impl Character<'_> {
    pub(super) fn counters(&self, draft: &mut Draft) -> Result<(), Message> {
        // The file does not say that a short rest gives one Rage back under the rules of 2024.
        let known = if self.is_2024 { draft.sheet.class_counters() } else { Vec::new() };
        let spells = self.json["spells"].pairs();
        let spells = spells.filter(|(from, _)| *from != "item").flat_map(|(_, list)| list.each());
        let items = self.json["inventory"].each().filter(|item| is_active(item));
        for owner in entries(self.listed_actions()?.into_iter().chain(spells).chain(items))? {
            let uses = &owner["limitedUse"];
            if !uses.is_object() {
                continue;
            }
            let reset = match (uses["resetType"].int(), uses["resetType"].text()) {
                (Some(1), _) | (_, "ShortRest" | "Short Rest") => Reset::Short,
                (Some(2 | 3), _) | (_, "LongRest" | "Long Rest" | "Dawn") => Reset::Long,
                _ => Reset::Never,
            };
            let name = title(owner);
            let name = name.strip_suffix(" (Enter)").unwrap_or(name);
            let same = known.iter().find(|counter| name::same(&counter.name, name));
            let back = match same {
                Some(same) if reset == Reset::Long => same.short_rest,
                _ => 0,
            };
            draft.add_counter(name, max_uses(uses, &draft.sheet), reset, back.cast_signed());
        }
        Ok(())
    }
}

/// The ability modifier and the proficiency bonus are added, or with operator 2 multiply.
fn max_uses(uses: &Value, sheet: &Sheet) -> i32 {
    let modifier = ability(&uses["statModifierUsesId"]).map(|ability| sheet.modifier(ability));
    let proficiency = (uses["useProficiencyBonus"] == true).then(|| sheet.proficiency());
    let mut max = uses["maxUses"].int().unwrap_or(0).max(0);
    for (number, operator) in [(modifier, "operator"), (proficiency, "proficiencyBonusOperator")] {
        match number {
            Some(number) if uses[operator] == 2 => max = max.saturating_mul(number).max(1),
            Some(number) => max = max.saturating_add(number).max(1),
            None => {}
        }
    }
    max
}
