//! One use of an item, in the same shape for every version.

use serde_json::Value;

use super::ability;
use crate::rules::import::json::{Json, is_blank};
use crate::rules::prose::PHYSICAL_TYPES;
use crate::rules::sheet::Ability;
use crate::rules::terms::DAMAGE_TYPES;

pub struct Activity<'a> {
    /// For an attack, Foundry's name for its kind: `mwak`, `rwak`, `msak` or `rsak`.
    pub attack: Option<&'a str>,
    /// The ability that replaces the usual one.
    pub ability: &'a Value,
    /// Abilities that may be used as well.
    pub other_abilities: &'a Value,
    pub to_hit: &'a Value,
    /// `to_hit` is the whole bonus.
    pub is_flat: bool,
    pub parts: Vec<Part>,
    /// The first part is a weapon's own, to whose dice Foundry adds the modifier.
    pub has_base: bool,
    /// The formula of the first part in two hands.
    pub versatile: Option<String>,
    pub save: Option<Ability>,
    /// The ability that gives the DC, unless `dc` does.
    pub dc_ability: &'a Value,
    pub dc: &'a Value,
    pub dc_bonus: &'a Value,
    pub half: bool,
    /// The formulas and rules that an action cannot hold.
    pub unread: Vec<String>,
}

pub struct Part {
    pub formula: String,
    pub damage_type: Option<&'static str>,
    /// Types that may be chosen instead.
    pub other_types: Vec<String>,
}

impl<'a> Activity<'a> {
    pub fn all_of(item: &'a Value) -> Vec<Self> {
        match item["system"].get("activities") {
            Some(activities) => activities.each().map(|json| Self::of(item, json)).collect(),
            None => vec![Self::of_old_item(&item["system"])],
        }
    }

    /// Version 3 has it on the item itself.
    fn of_old_item(system: &'a Value) -> Self {
        let part = |pair: &Value| Part {
            formula: pair[0].written(),
            damage_type: DAMAGE_TYPES.find(pair[1].text()),
            other_types: Vec::new(),
        };
        let versatile = system.at("damage.versatile").written();
        let mut unread = critical(system.at("critical.threshold"), system.at("critical.damage"));
        unread.extend(filled(&system["formula"]));
        Self {
            attack: system["actionType"].as_str().filter(|kind| kind.ends_with("ak")),
            ability: &system["ability"],
            other_abilities: &Value::Null,
            to_hit: system["attack"].get("bonus").unwrap_or(&system["attackBonus"]),
            is_flat: system.at("attack.flat") == true,
            parts: system.at("damage.parts").each().map(part).filter(Part::is_filled).collect(),
            has_base: false,
            versatile: (!versatile.is_empty()).then_some(versatile),
            save: ability(system.at("save.ability")),
            dc_ability: system.at("save.scaling"),
            dc: system.at("save.dc"),
            dc_bonus: &Value::Null,
            // Version 3 does not record it, and it is the usual case.
            half: true,
            unread,
        }
    }

    fn of(item: &'a Value, json: &'a Value) -> Self {
        let system = &item["system"];
        let attack = &json["attack"];
        let is_attack = json["type"] == "attack";
        let own_parts = json.at("damage.parts").each().map(Part::of);
        let mut parts: Vec<_> = own_parts.filter(Part::is_filled).collect();
        let base = Part::of(system.at("damage.base"));
        let has_base = is_attack && json.at("damage.includeBase") != false && base.is_filled();
        let mut versatile = None;
        if has_base {
            versatile = two_handed(system, &base.formula);
            parts.insert(0, base);
        }

        let saves = json.at("save.ability");
        let on_save = json.at("damage.onSave");
        let mut unread =
            critical(attack.at("critical.threshold"), json.at("damage.critical.bonus"));
        unread.extend(filled(json.at("roll.formula")));
        unread.extend(filled(json.at("check.dc.formula")).map(|dc| format!("DC {dc}")));
        let healing = Part::of(&json["healing"]);
        if healing.is_filled() {
            unread.push(healing.formula);
        }
        if !parts.is_empty() {
            unread.extend(saves.each().skip(1).map(|other| format!("{} save", other.text())));
            if on_save == "full" {
                unread.push("full damage on a save".to_owned());
            }
        }
        Self {
            attack: is_attack.then(|| attack_kind(system, attack)),
            ability: &attack["ability"],
            other_abilities: &attack["abilities"],
            to_hit: &attack["bonus"],
            is_flat: attack["flat"] == true,
            parts,
            has_base,
            versatile,
            save: ability(saves).or_else(|| ability(&saves[0])),
            dc_ability: json.at("save.dc.calculation"),
            dc: json.at("save.dc.formula"),
            dc_bonus: json.at("save.dc.bonus"),
            half: on_save == "half",
            unread,
        }
    }

    pub fn has_roll(&self) -> bool {
        self.attack.is_some()
            || self.save.is_some()
            || !self.parts.is_empty()
            || !self.unread.is_empty()
    }
}

impl Part {
    /// Of a choice of types it takes the only physical one, as for a Javelin of Lightning.
    pub fn of(json: &Value) -> Self {
        let modifiers: String = json["modifiers"].each().map(Json::text).collect();
        let bonus = json["bonus"].written();
        let formula = match json["denomination"].int() {
            _ if json.at("custom.enabled") == true => json.at("custom.formula").written(),
            Some(sides @ 1..) => {
                let dice = format!("{}d{sides}{modifiers}", json["number"].int().unwrap_or(1));
                if bonus.trim().is_empty() { dice } else { format!("{dice} + {bonus}") }
            }
            _ => bonus,
        };
        let types: Vec<_> = json["types"].each().map(Json::text).collect();
        let physical: Vec<_> =
            types.iter().copied().filter(|it| PHYSICAL_TYPES.contains(it)).collect();
        let chosen = match (&types[..], &physical[..]) {
            ([only], _) | (_, [only]) => *only,
            _ => return Self { formula, damage_type: None, other_types: Vec::new() },
        };
        let others = types.into_iter().filter(|each| *each != chosen);
        Self {
            formula,
            damage_type: DAMAGE_TYPES.find(chosen),
            other_types: others.map(str::to_owned).collect(),
        }
    }

    fn is_filled(&self) -> bool {
        !matches!(self.formula.trim(), "" | "0")
    }
}

fn attack_kind(system: &Value, attack: &Value) -> &'static str {
    let is_ranged = match attack.at("type.value").text() {
        "" => system.at("type.value").text().ends_with('R'),
        given => given == "ranged",
    };
    match attack.at("type.classification").text() {
        "spell" if is_ranged => "rsak",
        "spell" => "msak",
        _ if is_ranged => "rwak",
        _ => "mwak",
    }
}

/// A versatile weapon's own formula, or else `base` with the next larger die.
fn two_handed(system: &Value, base: &str) -> Option<String> {
    if !system["properties"].holds("ver") {
        return None;
    }
    let given = Part::of(system.at("damage.versatile")).formula;
    if given.contains('d') {
        return Some(given);
    }
    let sides = system.at("damage.base.denomination").int().filter(|sides| *sides < 12)?;
    Some(base.replacen(&format!("d{sides}"), &format!("d{}", sides + 2), 1))
}

fn critical(threshold: &Value, damage: &Value) -> Vec<String> {
    let threshold = threshold.int().filter(|face| *face < 20).map(|face| format!("crit {face}"));
    threshold.into_iter().chain(filled(damage).map(|damage| format!("crit {damage}"))).collect()
}

fn filled(formula: &Value) -> Option<String> {
    (!is_blank(formula)).then(|| formula.written())
}
