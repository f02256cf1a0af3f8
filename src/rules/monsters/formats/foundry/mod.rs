//! An NPC of Foundry's dnd5e.
//!
//! Its numbers are those that Foundry rolls. Its descriptions say what else an action does.

mod enrichers;
mod item;

use serde_json::Value;

use super::{Imported, rating, speeds, words};
use crate::i18n::{Message, fold};
use crate::rules::action::{Action, Make, Timing};
use crate::rules::import::{Json, Npc};
use crate::rules::monsters::parse::{self, Block};
use crate::rules::prose::PHYSICAL_TYPES;
use crate::rules::sheet::{Ability, MAX_LEVEL, MAX_SLOT_LEVEL, Skill, Test};

const DEFENSES: [(&str, &str); 4] =
    [("dv", "Vulnerabilities"), ("dr", "Resistances"), ("di", "Immunities"), ("ci", "Immunities")];
const SIZES: [(&str, &str); 6] = [
    ("tiny", "Tiny"),
    ("sm", "Small"),
    ("med", "Medium"),
    ("lg", "Large"),
    ("huge", "Huge"),
    ("grg", "Gargantuan"),
];
/// Parts of an NPC that are read from the file itself, or that change no roll.
const READ_APART: [(&str, &str); 9] = [
    ("/system", "source"),
    ("/system", "resources"),
    ("/system", "identifier"),
    ("/system/attributes", "hd"),
    ("/system/attributes", "price"),
    ("/system/attributes", "spell"),
    ("/system/attributes/hp", "formula"),
    ("/system/traits", "important"),
    ("/system/traits", "weaponProf"),
];

pub fn read(file: &Value) -> Result<Imported, Message> {
    let mut npc = Npc::read(prepared(file))?;
    let mut block = Block::named(file["name"].text());
    header(&npc, &mut block);
    if let Some(uses) = file.at("system.resources.legact.max").int() {
        block.read_legendary_uses(&format!("Uses: {uses}"));
    }
    let mut makes = Vec::new();
    for (index, item) in file["items"].each().enumerate() {
        if item["type"] != "spell" && !block.is_too_long() {
            let rolls = npc.rolls(index);
            let mut actions = rolls.iter().filter_map(|roll| roll.action.as_ref());
            if let Some(attack) = actions.find(|action| action.attack.is_some()) {
                makes.push((item["name"].text(), attack.make));
            }
            item::Item { file, json: item, npc: &npc, rolls }.add_to(&mut block);
        }
    }
    add_other_spells(file, &npc, &mut block);
    let mut imported = Imported::from(parse::read_block(block)?);
    set_makes(&mut imported.sheet.actions, &makes);
    let traits = &mut imported.sheet.traits;
    traits.caster_level = traits.caster_level.or(caster_level(file));
    npc.add_spells(&mut imported.sheet);
    imported.left_out = npc.left_out();
    Ok(imported)
}

/// A stat block has no words for a magical, silvered or adamantine weapon, so each attack takes
/// that from the item of its name. The parser may have dropped a part in parentheses.
fn set_makes(actions: &mut [Action], items: &[(&str, Make)]) {
    let stem = |name: &str| fold(name.split('(').next().unwrap_or(name).trim());
    for action in actions.iter_mut().filter(|action| action.attack.is_some()) {
        let same = items.iter().find(|(name, _)| fold(name) == fold(&action.name));
        let alike = || items.iter().find(|(name, _)| stem(name) == stem(&action.name));
        if let Some((_, make)) = same.or_else(alike) {
            action.make = *make;
        }
    }
}

/// The level that its cantrips grow with.
fn caster_level(file: &Value) -> Option<u8> {
    let paths = ["system.attributes.spell.level", "system.details.spellLevel"];
    let level = paths.iter().find_map(|path| file.at(path).int())?;
    u8::try_from(level).ok().filter(|level| (1..=MAX_LEVEL).contains(level))
}

/// The file as the reader of characters should see it.
fn prepared(file: &Value) -> Value {
    let mut file = file.clone();
    for (parent, key) in READ_APART {
        if let Some(parent) = file.pointer_mut(parent).and_then(Value::as_object_mut) {
            parent.remove(key);
        }
    }
    for item in file["items"].as_array_mut().into_iter().flatten() {
        // An NPC is proficient with all that it carries, unless the item says otherwise.
        if let Some(system) = item.get_mut("system").and_then(Value::as_object_mut)
            && system.get("proficient").is_none_or(Value::is_null)
        {
            system.insert("proficient".to_owned(), 1.into());
        }
        // An effect that only puts a condition on a target repeats the description.
        if let Some(effects) = item.get_mut("effects").and_then(Value::as_array_mut) {
            effects.retain(|effect| {
                let mut changes =
                    effect["changes"].each().chain(effect.at("system.changes").each());
                effect["transfer"] == true || changes.next().is_some()
            });
        }
    }
    file
}

fn header(npc: &Npc, block: &mut Block) {
    let totals = npc.totals();
    block.add_field("AC", &totals.ac.map(|ac| ac.to_string()).unwrap_or_default());
    block.add_field("HP", &words(npc.field("attributes.hp.max")));
    block.add_field("Initiative", &format!("{:+}", totals.initiative));
    for ability in Ability::ALL {
        block.add_score(ability.key(), &totals.score(ability).to_string());
        let save = totals.bonus(Test::Save(ability));
        block.add_field("Saves", &format!("{} {save:+}", ability.key()));
    }
    for skill in Skill::all() {
        let bonus = totals.bonus(Test::Skill(skill));
        block.add_field("Skills", &format!("{} {bonus:+}", skill.key()));
    }
    for (key, label) in DEFENSES {
        let field = |part: &str| npc.field(&format!("traits.{key}.{part}"));
        let is_physical = |name: &&str| PHYSICAL_TYPES.contains(name);
        let (physical, others): (Vec<_>, Vec<_>) =
            field("value").each().map(Json::text).partition(is_physical);

        let note = qualifier(field("bypasses"));
        block.add_field(label, &others.join(", "));
        if !physical.is_empty() {
            block.add_field(label, &format!("{} {note}", physical.join(", ")));
        }
        block.add_field(label, field("custom").text());
    }
    let size = SIZES.iter().find(|(key, _)| npc.field("traits.size") == key);
    block.set_kind(size.map_or("", |(_, size)| size), npc.field("details.type.value").text());
    block.add_field("Speed", &speeds(npc.field("attributes.movement")));
    block.add_field("CR", &rating(npc.field("details.cr")));
}

/// A stat block's words for the properties of weapons that get past a defense. Those with "some"
/// are not understood by the parser, so that such a defense is shown and not applied.
fn qualifier(bypasses: &Value) -> &'static str {
    let silver = bypasses.holds("sil");
    let adamantine = bypasses.holds("ada");
    if bypasses.each().next().is_none() {
        ""
    } else if !bypasses.holds("mgc") {
        "from some attacks"
    } else if silver && adamantine {
        "from some nonmagical attacks"
    } else if silver {
        "from nonmagical attacks that aren't silvered"
    } else if adamantine {
        "from nonmagical attacks that aren't adamantine"
    } else {
        "from nonmagical attacks"
    }
}

/// The spells that it has as items, and that no description names.
fn add_other_spells(file: &Value, npc: &Npc, block: &mut Block) {
    let slots = |level: i32| {
        let field = |part: &str| npc.field(&format!("spells.spell{level}.{part}")).int();
        field("override").or(field("value")).unwrap_or(0)
    };
    let slots: Vec<_> = (0..=MAX_SLOT_LEVEL.into()).map(slots).collect();
    let described: String = block.entries.iter().map(|entry| fold(&entry.body)).collect();
    let mut lists = String::new();
    for spell in file["items"].each().filter(|item| item["type"] == "spell") {
        let name = format!("{:.60}", spell["name"].text());
        if described.contains(&fold(&name)) {
            continue;
        }
        let system = &spell["system"];
        let method = system.get("method").unwrap_or(system.at("preparation.mode"));
        let level = system["level"].int().unwrap_or(0).clamp(0, MAX_SLOT_LEVEL.into());
        let label = match system.at("uses.max").int() {
            Some(uses @ 1..) => format!("{uses}/day"),
            _ if level == 0 || method == "atwill" || method == "innate" => "At will".to_owned(),
            _ => format!("{level}th level ({} slots)", slots[level as usize]),
        };
        lists += &format!("{label}: {name}. ");
    }
    if !lists.is_empty() {
        let dc = npc.formula("@attributes.spell.dc").map(|dc| format!("Spell save DC {dc}. "));
        block.add_entry("Spells", Timing::Action, &(dc.unwrap_or_default() + &lists));
    }
}
