//! Our own export, which a player may have changed by hand.

use serde_json::Value;

use super::draft::{self, Draft};
use super::json::{Json, is_blank};
use super::{Imported, LeftOut, Reason};
use crate::i18n::{Message, msg};
use crate::rules::action::{Action, Defense, Rider};
use crate::rules::character::{Stat, checked_level, damage, name, within};
use crate::rules::profile::check_rules;
use crate::rules::sheet::{
    MAX_ACTIONS, MAX_BONUS, MAX_DAMAGE, MAX_HP, MAX_LEVEL, MAX_SLOT_LEVEL, MAX_SPELLS, Sheet,
};
use crate::rules::terms::excerpt;

/// Of a sheet as it is stored.
const MAX_SHEET_BYTES: usize = 64 << 10;

pub fn read(mut root: Value) -> Result<Imported, Message> {
    let rules = rules(&root["rules"].take())?;
    tidy(&mut root)?;
    for list in ["resist", "vulnerable", "immune"] {
        root[list] = root[list].each().cloned().collect();
    }
    if root.to_string().len() > MAX_SHEET_BYTES {
        return Err(msg!("import-too-much"));
    }
    let file: Sheet = serde_json::from_value(root.clone()).map_err(|error| {
        msg!("import-bad-sheet", cause = excerpt(&name::tidy(&error.to_string())))
    })?;
    let mut draft = Draft { sheet: file.clone(), ..Draft::default() };
    let known = serde_json::to_value(&file).unwrap_or_default();
    note_unknown_keys(&root, &known, "", &mut draft.left_out);
    check_numbers(&mut draft, &file)?;
    refill_lists(&mut draft, file)?;
    draft.sheet.traits.rules = rules;
    check_rules(&draft.sheet).map_err(|error| msg!("import-bad-rules", cause = error.message()))?;
    Ok(Imported { is_export: true, ..draft.finish() })
}

/// One text, or a list of its lines, which is easier to write in JSON.
fn rules(given: &Value) -> Result<String, Message> {
    let lines: Option<Vec<&str>> = match given {
        Value::Null => Some(Vec::new()),
        Value::String(text) => Some(text.lines().collect()),
        Value::Array(lines) => lines.iter().map(Value::as_str).collect(),
        _ => None,
    };
    let lines = lines.ok_or_else(|| msg!("import-rules-not-text"))?;
    let tidied = |line: &str| {
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        " ".repeat(indent) + &name::tidy(line)
    };
    let mut text = lines.into_iter().map(tidied).collect::<Vec<_>>().join("\n");
    if given.text().ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

/// Lists the keys, at any depth, that are gone once the sheet is read and written again.
fn note_unknown_keys(given: &Value, known: &Value, path: &str, left_out: &mut LeftOut) {
    if let (Value::Array(given), Value::Array(known)) = (given, known) {
        for (given, known) in given.iter().zip(known) {
            let path = given["name"].as_str().map_or(path.to_owned(), |name| format!("{name}."));
            note_unknown_keys(given, known, &path, left_out);
        }
    }
    for (key, inner) in given.pairs() {
        match known.get(key) {
            Some(known) => note_unknown_keys(inner, known, &format!("{path}{key}."), left_out),
            // An export leaves out what has its default value.
            None if is_blank(inner) || inner == "action" || inner == "none" => {}
            None => left_out.add(Reason::NotUnderstood, &format!("{path}{key}")),
        }
    }
}

/// Drops nulls, and bounds every text, list and number, wherever it stands.
fn tidy(value: &mut Value) -> Result<(), Message> {
    let is_long = |text: &String| text.chars().count() > MAX_DAMAGE;
    match value {
        Value::String(text) => *text = name::fitted(text),
        Value::Number(_) => {
            let number = value.int().unwrap_or(0);
            let most = MAX_HP.cast_signed();
            within(msg!("import-number"), number.into(), -most..=most)?;
        }
        _ if value.each().count() > 2 * MAX_SPELLS => return Err(msg!("import-too-much")),
        Value::Array(items) => items.iter_mut().try_for_each(tidy)?,
        Value::Object(map) => {
            if map.keys().any(is_long) {
                return Err(msg!("import-too-much"));
            }
            map.retain(|_, value| !value.is_null());
            // A formula may be longer than a name, and is checked later.
            let mut rest =
                map.iter_mut().filter(|(key, value)| *key != "damage" || !value.is_string());
            rest.try_for_each(|(_, value)| tidy(value))?;
        }
        _ => {}
    }
    Ok(())
}

/// Refuses a name or a number that is outside a sheet's limits.
fn check_numbers(draft: &mut Draft, file: &Sheet) -> Result<(), Message> {
    let sheet = &mut draft.sheet;
    sheet.name = name::checked(&name::fitted(&file.name)).map_err(|_| msg!("import-no-name"))?;
    let level = file.level.map(|level| checked_level(level.into())).transpose()?;
    let dice = file.build.classes.iter().map(|class| (class.hit_die, class.level));
    for (sides, count) in dice.chain(file.hit_dice.clone()) {
        draft::class("", Some(count.into()), Some(sides.into()))?;
    }
    let of_classes: i64 = file.build.classes.iter().map(|class| i64::from(class.level)).sum();
    if of_classes > 0 && level.map(i64::from) != Some(of_classes) {
        // The level was changed by hand, and what it is made of is no longer known.
        sheet.build.classes.clear();
        draft.left_out.add(Reason::NotUnderstood, "build.classes");
    }
    sheet.build.classes.iter_mut().for_each(|class| class.name = name::fitted(&class.name));
    let slot_levels = file.pact_slots.map(|pact| pact.level.into()).into_iter();
    for level in slot_levels.chain([file.slots.len().max(1) as i64]) {
        within(msg!("import-slot-level"), level, 1..=MAX_SLOT_LEVEL.into())?;
    }
    let traits = &file.traits;
    for bonus in traits.casting_modifier.into_iter().chain(file.build.armor.max_dex) {
        within(msg!("import-number"), bonus.into(), -MAX_BONUS..=MAX_BONUS)?;
    }
    for level in traits.caster_level.iter().chain(traits.spell_levels.values()) {
        within(msg!("sheet-level"), (*level).into(), 0..=MAX_LEVEL.into())?;
    }
    draft.set_hp_per_level(file.build.hp_per_level);
    draft.set_check_bonus(file.check_bonus)?;
    for stat in Stat::all() {
        if let Some(value) = stat.get(&draft.sheet) {
            draft.set(stat, value)?;
        }
    }
    draft.sheet.pact_slots = file.pact_slots.filter(|pact| pact.count > 0);
    Ok(())
}

/// Fills the sheet's lists again through the draft, which keeps each within its limits.
fn refill_lists(draft: &mut Draft, file: Sheet) -> Result<(), Message> {
    let sheet = &mut draft.sheet;
    sheet.actions.clear();
    sheet.named_counters.clear();
    sheet.spells.clear();
    sheet.build.weapons.clear();
    sheet.defenses = Default::default();
    let features = &mut sheet.traits.features;
    features.retain(|feature| !feature.name.is_empty());
    for feature in features.drain(features.len().min(MAX_ACTIONS)..) {
        draft.left_out.add(Reason::TooMany, &feature.name);
    }
    for action in file.actions {
        check_action(&action)?;
        let weapon = file.build.weapons.get(&action.name).cloned();
        draft.add_action(action, weapon);
    }
    let actions = &draft.sheet.actions;
    let is_single =
        |name: &&String| actions.iter().any(|each| each.name == **name && each.makes.is_empty());
    let mut made = actions
        .iter()
        .flat_map(|each| each.makes.iter().map(|made| &made.name).chain(&each.alternatives));
    if let Some(missing) = made.find(|name| !is_single(name)) {
        return Err(msg!("edit-not-listed", typed = missing.clone()));
    }
    for counter in file.named_counters {
        let max = counter.max.cast_signed();
        draft.add_counter(&counter.name, max, counter.reset, counter.short_rest.cast_signed());
    }
    file.spells.iter().for_each(|spell| draft.add_spell(spell));
    for (defense, kinds) in [
        (Defense::Resist, file.defenses.resist),
        (Defense::Vulnerable, file.defenses.vulnerable),
        (Defense::Immune, file.defenses.immune),
    ] {
        kinds.iter().for_each(|kind| draft.add_own_defense(defense, &kind.0));
    }
    Ok(())
}

/// Checks what [`Draft::add_action`] does not. Bad damage is refused too, and not merely left out,
/// since the player wrote it and can mend it.
fn check_action(action: &Action) -> Result<(), Message> {
    let bounded =
        |number: i32, most| within(action.name.clone(), number.into(), 0..=most).map(drop);
    for formula in action.damage_formulas() {
        damage::checked(formula)?;
    }
    bounded(action.recharge.unwrap_or(0).into(), 6)?;
    bounded(action.makes.iter().map(|repeat| i32::from(repeat.count)).sum(), MAX_LEVEL.into())?;
    for rider in &action.riders {
        match rider {
            Rider::Condition(condition) => _ = name::checked(condition)?,
            Rider::Escape(dc) => bounded(*dc, MAX_BONUS)?,
            Rider::Save { save, .. } => bounded(save.dc, MAX_BONUS)?,
            Rider::Extra { .. } | Rider::Instead { .. } => {}
        }
    }
    Ok(())
}
