//! A Foundry dnd5e actor, versions 3 to 6, each part known by its shape.

mod actions;
mod activity;
mod armor;
mod change;
mod counters;
mod damage;
mod effects;
mod features;
mod fields;
mod formula;
mod names;
mod npc;
mod paths;
mod rolls;
mod spells;
mod totals;

use std::collections::HashMap;

use serde_json::Value;

use self::change::Change;
use self::fields::Fields;
pub use self::npc::{Npc, Roll};
use self::totals::MaxHp;
use super::draft::{self, Draft, entries};
use super::json::{Json, slug};
use super::{Imported, Reason, written};
use crate::i18n::{Message, msg};
use crate::rules::action::Defense;
use crate::rules::character::{Caster, ClassLevel, Source, Stat};
use crate::rules::edition::Edition;
use crate::rules::prose::{self, PHYSICAL_TYPES};
use crate::rules::sheet::Ability;

const ITEM_TYPES: [&str; 14] = [
    "background",
    "backpack",
    "class",
    "consumable",
    "container",
    "equipment",
    "facility",
    "feat",
    "loot",
    "race",
    "spell",
    "subclass",
    "tool",
    "weapon",
];

/// A copy of the actor, for effects to change.
struct Actor {
    fields: Fields,
    items: Vec<Value>,
    level: u8,
    /// What classes and scales give to formulas, by path.
    values: HashMap<String, String>,
}

fn ability(key: &Value) -> Option<Ability> {
    prose::ability(key.text())
}

/// The given identifier. Where there is none, Foundry makes one from the name.
fn identifier(given: &Value, name: &Value) -> String {
    slug(if given.text().is_empty() { name.text() } else { given.text() })
}

fn item_identifier(item: &Value) -> String {
    identifier(item.at("system.identifier"), &item["name"])
}

fn is_2024(item: &Value) -> bool {
    item.at("system.source.rules") == "2024"
}

/// A class, and the part of it or of its subclass that says how it casts.
struct Class<'a> {
    item: &'a Value,
    casting: &'a Value,
}

pub fn read(file: &Value) -> Result<Imported, Message> {
    if file["type"] != "character" || !file.at("system.abilities.str").is_object() {
        return Err(msg!("import-other-actor"));
    }
    let items = entries(file["items"].each())?;
    let classes = classes(file, &items);
    let levels = classes.iter().map(Class::level).collect::<Result<_, _>>()?;
    let mut draft = Draft::new(Source::Foundry, file["name"].text(), levels)?;
    note_unknown_parts(file, &classes, &mut draft);
    let level = draft.sheet.level.unwrap_or(1);
    let mut actor = Actor {
        fields: Fields::of(file)?,
        values: paths::of_classes(&items, level)?,
        items: items.into_iter().cloned().collect(),
        level,
    };
    // An effect may add to this field, so it is looked at before they are applied.
    let max_hp =
        if actor.at("attributes.hp.max").is_null() { MaxHp::OfClasses } else { MaxHp::Fixed };
    actor.apply_effects(file, &mut draft.left_out)?;
    for ability in Ability::ALL {
        draft.set(Stat::Score(ability), actor.score(ability))?;
    }
    actor.hit_points(&classes, max_hp, &mut draft)?;
    actor.armor_class(&mut draft)?;
    actor.saves(&mut draft)?;
    actor.skills(&mut draft)?;
    let is_of_2024 = classes.iter().any(|class| is_2024(class.item));
    let edition = if is_of_2024 { Edition::Of2024 } else { Edition::Of2014 };
    actor.initiative(edition, &mut draft)?;
    actor.spellcasting(&classes, &mut draft)?;
    actor.defenses(&mut draft);
    actor.actions(&mut draft)?;
    actor.counters(&mut draft);
    actor.fields.note_unread(&mut draft.left_out);
    draft.recognise(&names::named(file, &actor.items));
    actor.write_features(&mut draft);
    let spells = actor.spells(&draft.sheet, &mut draft.left_out);
    written::add_spells(spells, &mut draft.sheet, &mut draft.left_out);
    let features = actor.items.iter().filter(|item| item["type"] == "feat" && !is_passive(item));
    draft.note_features(features.map(|item| item["name"].text()));
    Ok(draft.finish())
}

/// Lists a version, a way of casting or a type of item that this reader does not know.
fn note_unknown_parts(file: &Value, classes: &[Class], draft: &mut Draft) {
    let version = file.at("_stats.systemVersion").text();
    let major = version.split('.').next().and_then(|major| major.parse::<u32>().ok());
    if major.is_some_and(|major| !(3..=6).contains(&major)) {
        draft.left_out.add(Reason::Version, version);
    }
    for (class, held) in classes.iter().zip(&draft.sheet.build.classes) {
        let progression = class.casting["progression"].text();
        if held.caster.is_none() && !matches!(progression, "" | "none") {
            draft.left_out.add_part(Reason::NotUnderstood, &held.name, progression);
        }
    }
    for item in file["items"].each().filter(|item| !ITEM_TYPES.contains(&item["type"].text())) {
        draft.left_out.add(Reason::NotUnderstood, item["name"].text());
    }
}

/// Whether it works through an effect on its owner, which has been applied or listed.
fn is_passive(item: &Value) -> bool {
    let mut changes = item["effects"].each().flat_map(Change::all_of);
    changes.any(|change| change.effect["transfer"] == true)
}

/// The starting class comes first.
fn classes<'a>(file: &Value, items: &[&'a Value]) -> Vec<Class<'a>> {
    let casts = |casting: &&Value| !matches!(casting["progression"].text(), "" | "none");
    let class = |item: &'a Value| {
        let id = item_identifier(item);
        let subclass = items.iter().find(|each| each.at("system.classIdentifier") == &id);
        let casting = subclass.map(|subclass| subclass.at("system.spellcasting")).filter(casts);
        Class { item, casting: casting.unwrap_or(item.at("system.spellcasting")) }
    };
    let mut classes: Vec<_> =
        items.iter().copied().filter(|item| item["type"] == "class").map(class).collect();
    classes.sort_by_key(|class| class.item["_id"] != *file.at("system.details.originalClass"));
    classes
}

impl Class<'_> {
    fn level(&self) -> Result<ClassLevel, Message> {
        let system = &self.item["system"];
        let die = system.at("hd.denomination").as_str().unwrap_or(system["hitDice"].text());
        let sides = die.strip_prefix('d').and_then(|sides| sides.parse().ok());
        let name = item_identifier(self.item).replace('-', " ");
        let caster = match self.casting["progression"].text() {
            "full" => Some(Caster::Full),
            "half" if !is_2024(self.item) => Some(Caster::HalfDown),
            "half" | "artificer" => Some(Caster::Half),
            "third" => Some(Caster::Third),
            "pact" => Some(Caster::Pact),
            _ => None,
        };
        Ok(ClassLevel { caster, ..draft::class(&name, system["levels"].int(), sides)? })
    }
}

impl Actor {
    fn at(&self, path: &str) -> &Value {
        self.fields.read(path)
    }

    fn has_flag(&self, flag: &str) -> bool {
        let value = self.at(&format!("flags.dnd5e.{flag}"));
        *value == true || value.int() == Some(1)
    }

    fn defenses(&self, draft: &mut Draft) {
        for (key, defense) in [
            ("dr", Defense::Resist),
            ("dv", Defense::Vulnerable),
            ("di", Defense::Immune),
            ("ci", Defense::Immune),
        ] {
            let listed = |part: &str| self.at(&format!("traits.{key}.{part}"));
            // Magic or silver gets past these, for physical damage.
            let is_bypassed = listed("bypasses").each().next().is_some();
            for against in listed("value").each().map(Json::text) {
                let is_physical = PHYSICAL_TYPES.contains(&against);
                if (is_bypassed && is_physical) || !draft.add_defense(defense, against) {
                    draft.left_out.add(Reason::Conditional, against);
                }
            }
            if !listed("custom").text().trim().is_empty() {
                draft.left_out.add(Reason::NotUnderstood, listed("custom").text());
            }
        }
    }
}
