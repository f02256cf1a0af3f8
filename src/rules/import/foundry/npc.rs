//! The numbers of a Foundry NPC. The monsters' reader joins them with its descriptions.

use serde_json::Value;

use super::activity::Activity;
use super::fields::Fields;
use super::{Actor, ability, damage};
use crate::i18n::{Message, msg};
use crate::rules::action::Action;
use crate::rules::character::{Source, Stat};
use crate::rules::edition::Edition;
use crate::rules::import::draft::Draft;
use crate::rules::import::json::{Json, drop_decimal_points};
use crate::rules::import::written::{self, Spell};
use crate::rules::import::{LeftOut, file};
use crate::rules::sheet::{Ability, Sheet};

const MAX_ITEMS: usize = 400;
const MAX_ACTIVITIES: usize = 1_000;

pub struct Npc {
    actor: Actor,
    draft: Draft,
}

/// What one activity of an item rolls.
pub struct Roll {
    /// The activity as it is in the file. Before version 4 there are none.
    pub activity: Value,
    pub action: Option<Action>,
    /// The formulas and rules that `action` cannot hold.
    pub unread: Vec<String>,
}

impl Npc {
    pub fn read(mut file: Value) -> Result<Self, Message> {
        file::bound(&mut file)?;
        drop_decimal_points(&mut file);
        let items: Vec<_> = file["items"].each().cloned().collect();
        let activities = items.iter().flat_map(|item| item.at("system.activities").each());
        if items.len() > MAX_ITEMS || activities.count() > MAX_ACTIVITIES {
            return Err(msg!("import-too-much"));
        }
        // A challenge rating gives the proficiency bonus of that level.
        let level = file.at("system.details.cr").int().unwrap_or(1).clamp(1, 30) as u8;
        let mut draft = Draft::new(Source::Foundry, file["name"].text(), Vec::new())?;
        draft.sheet.level = Some(level);
        let mut actor = Actor { fields: Fields::of(&file)?, values: [].into(), items, level };
        actor.apply_effects(&file, &mut draft.left_out)?;
        for ability in Ability::ALL {
            draft.set(Stat::Score(ability), actor.score(ability))?;
        }
        draft.sheet.build.casting = ability(actor.at("attributes.spellcasting"));
        actor.armor_class(&mut draft)?;
        actor.saves(&mut draft)?;
        actor.skills(&mut draft)?;
        actor.initiative(Edition::Of2014, &mut draft)?;
        Ok(Self { actor, draft })
    }

    /// Its scores, AC, saves, skills and initiative.
    pub fn totals(&self) -> &Sheet {
        &self.draft.sheet
    }

    /// A value under `system`, after the effects. It then counts as used.
    pub fn field(&self, path: &str) -> &Value {
        self.actor.at(path)
    }

    /// A formula with its `@` paths worked out.
    pub fn formula(&self, formula: &str) -> Option<String> {
        self.actor.evaluate(formula).map(|sum| damage::written(&sum, None))
    }

    /// Of the item at this index in the file.
    pub fn rolls(&mut self, index: usize) -> Vec<Roll> {
        let item = &self.actor.items[index];
        let mut written = item.at("system.activities").each();
        let mut rolls = Vec::new();
        for mut activity in Activity::all_of(item) {
            let json = written.next().cloned().unwrap_or_default();
            let unread = std::mem::take(&mut activity.unread);
            // Version 3 keeps the save after a hit in the attack itself.
            let after_hit = if activity.attack.is_some() { activity.save.take() } else { None };
            let action = self.actor.action_of(item, &activity, &mut self.draft);
            rolls.push(Roll { activity: json, action, unread });
            if after_hit.is_some() {
                let save =
                    Activity { attack: None, save: after_hit, parts: Vec::new(), ..activity };
                let action = self.actor.action_of(item, &save, &mut self.draft);
                rolls.push(Roll { activity: Value::Null, action, unread: Vec::new() });
            }
        }
        rolls
    }

    /// Writes out, in the rules of its stat block, the spells that no SRD has.
    pub fn add_spells(&mut self, monster: &mut Sheet) {
        let Draft { sheet, left_out, .. } = &mut self.draft;
        let mut spells = self.actor.spells(sheet, left_out);
        // A monster's sheet keeps no proficiency bonus, so its DC and its bonus are written out.
        for Spell { casting, .. } in &mut spells {
            let Some(ability) = casting.ability else { continue };
            let bonus = sheet.proficiency() + sheet.modifier(ability);
            casting.dc = casting.dc.or(Some(8 + bonus));
            casting.attack = casting.attack.or(Some(bonus));
        }
        if !monster.traits.rules.is_empty() && !monster.traits.rules.ends_with('\n') {
            monster.traits.rules.push('\n');
        }
        written::add_spells(spells, monster, left_out);
    }

    /// What was left out, with every field that was never read.
    pub fn left_out(mut self) -> LeftOut {
        self.actor.fields.note_unread(&mut self.draft.left_out);
        self.draft.left_out
    }
}
