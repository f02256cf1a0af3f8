//! The attacks and saves that a D&D Beyond character has from its features, or that its player added.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Character, Custom, ability, by_id};
use crate::i18n::Message;
use crate::rules::action::{Action, Save, Timing};
use crate::rules::character::{Weapon, damage};
use crate::rules::import::Reason;
use crate::rules::import::draft::{Draft, entries};
use crate::rules::import::json::{Json, total};
use crate::rules::prose::halves_damage;
use crate::rules::sheet::Ability::{Dex, Str};

/// The `actionType` of a spell attack, which adds no ability modifier to its damage.
const SPELL_ATTACK: i32 = 2;
/// The `attackSubtype` of an unarmed strike.
const UNARMED: i32 = 3;

/// The damage types by their ids, from 1.
const TYPES: [&str; 13] = [
    "bludgeoning",
    "piercing",
    "slashing",
    "necrotic",
    "acid",
    "cold",
    "fire",
    "lightning",
    "thunder",
    "poison",
    "psychic",
    "radiant",
    "force",
];

pub fn dice(json: &Value) -> &str {
    json["diceString"].text()
}

/// Its dice, or else the number at `fixed`. `None` if it deals nothing, as a net does.
pub fn amount(dice: &str, fixed: &Value) -> Option<String> {
    let is_rolled = !dice.is_empty() && !dice.starts_with('0') && !dice.ends_with("d0");
    if is_rolled {
        return Some(dice.to_owned());
    }
    fixed.int().filter(|fixed| *fixed > 0).map(|fixed| fixed.to_string())
}

/// The sides of a single die, and 0 for anything else.
pub fn sides(dice: &str) -> u8 {
    dice.strip_prefix("1d").and_then(|sides| sides.parse().ok()).unwrap_or(0)
}

/// The dice that a class feature has at the character's level.
pub fn feature_dice<'a>(classes: &[&'a Value], name: &str) -> Option<&'a str> {
    let feature = classes.iter().find_map(|class| {
        class["classFeatures"].each().find(|feature| {
            feature.at("definition.name") == name
                && feature.at("definition.requiredLevel").int() <= class["level"].int()
        })
    })?;
    Some(dice(feature.at("levelScale.dice")))
}

impl Character<'_> {
    pub(super) fn listed_actions(&self) -> Result<Vec<&Value>, Message> {
        let actions = &self.json["actions"];
        let class = actions["class"].each().filter(|action| !self.features.lacks(action));
        entries(
            class.chain(["race", "feat", "background"].iter().flat_map(|key| actions[key].each())),
        )
    }

    /// The name that the player gave the item or the action, or else its usual one.
    pub(super) fn name_of<'v>(&'v self, thing: &'v Value, usual: &'v Value) -> &'v str {
        let custom = self.custom(Custom::Name, &thing["id"]).text().trim();
        if custom.is_empty() { usual.text() } else { custom }
    }

    pub(super) fn actions(&self, draft: &mut Draft) -> Result<(), Message> {
        for action in self.listed_actions()? {
            self.action(action, draft);
        }
        for action in entries(self.json["customActions"].each())? {
            custom_action(action, draft);
        }
        let name = "Sneak Attack";
        if let Some(dice) = feature_dice(&self.classes, name).filter(|dice| !dice.is_empty()) {
            let action = Action {
                name: name.to_owned(),
                damage: Some(dice.to_owned()),
                timing: Timing::Trait,
                ..Action::default()
            };
            draft.add_action(action, None);
        }
        for item in entries(self.json["customItems"].each())? {
            draft.left_out.add(Reason::CustomItem, item["name"].text());
        }
        Ok(())
    }

    /// Adds an action with an attack roll, or with a save against damage. Any other is listed.
    fn action(&self, json: &Value, draft: &mut Draft) {
        let sheet = &draft.sheet;
        let name = self.name_of(json, &json["name"]);
        let is_attack = json["attackTypeRange"].is_number();
        let is_martial = is_attack && json["isMartialArts"] == true;
        let martial_arts = if is_martial { self.martial_arts } else { None };
        let own = dice(&json["dice"]);
        let larger =
            martial_arts.filter(|die| own.is_empty() || (1..sides(die)).contains(&sides(own)));
        let dice = amount(larger.unwrap_or(own), &json["value"]);
        let kind = damage_type(json);
        let against = ability(&json["saveStatId"]);
        if !is_attack && against.is_none() {
            if !own.is_empty() || (dice.is_some() && kind.is_some()) {
                draft.left_out.add_part(Reason::NoAction, name, &dice.unwrap_or_default());
            }
            return;
        }
        let weapon = weapon_of(json, martial_arts);
        let subjects =
            if json["attackSubtype"] == UNARMED { &["unarmed-attacks"][..] } else { &[] };
        let to_hit = weapon.attack(sheet) + self.modifiers.sum("bonus", subjects, sheet);
        let mut bonus = self.modifiers.sum("damage", subjects, sheet);
        if weapon.adds_to_damage {
            bonus += weapon.modifier(sheet);
        }
        let dc = 8 + sheet.proficiency() + weapon.modifier(sheet);
        let dc = json["fixedSaveDc"].int().unwrap_or(dc);
        let save = against.map(|ability| Save { ability, dc, half: halves(json) });
        let action = Action {
            name: name.to_owned(),
            attack: is_attack.then(|| json["fixedToHit"].int().unwrap_or(to_hit)),
            save,
            damage: dice.map(|dice| damage::term(&dice, bonus, kind)),
            ..Action::default()
        };
        // With no type, the dice may heal, or add to another roll.
        if kind.is_none() || action.damage.is_none() {
            match save {
                Some(save) => draft.left_out.add_save(name, save),
                None => draft.left_out.add(Reason::NoAction, name),
            }
            return;
        }
        let is_fixed = json[if is_attack { "fixedToHit" } else { "fixedSaveDc" }].is_number();
        add_with_one_roll(action, (!is_fixed).then_some(weapon), draft);
    }
}

/// How an action's numbers follow from the sheet. `martial_arts` is that die, if it applies.
fn weapon_of(json: &Value, martial_arts: Option<&str>) -> Weapon {
    let is_attack = json["attackTypeRange"].is_number();
    let mut abilities = BTreeSet::from_iter(ability(&json["abilityModifierStatId"]));
    if abilities.is_empty() && is_attack {
        abilities.insert(Str);
    }
    if martial_arts.is_some() {
        abilities.insert(Dex);
    }
    let proficient = !is_attack || json["isProficient"] == true;
    let adds_to_damage =
        is_attack && (json["actionType"] != SPELL_ATTACK || martial_arts.is_some());
    Weapon { abilities, proficient, adds_to_damage, kind: None }
}

/// One that the player wrote in.
fn custom_action(json: &Value, draft: &mut Draft) {
    let sheet = &draft.sheet;
    let number = |key: &str| json[key].int();
    let is_attack = json["rangeId"].is_number();
    let save = ability(&json["saveStatId"]);
    let weapon = Weapon {
        abilities: BTreeSet::from_iter(ability(&json["statId"])),
        proficient: json["isProficient"] == true || !is_attack,
        adds_to_damage: is_attack && json["isOffhand"] != true,
        kind: None,
    };
    let mut bonus = total(["fixedValue", "damageBonus"].into_iter().filter_map(number));
    if weapon.adds_to_damage {
        bonus += weapon.modifier(sheet);
    }
    let dice =
        number("diceType").map(|sides| format!("{}d{sides}", number("diceCount").unwrap_or(1)));
    let fixed = number("fixedValue").filter(|fixed| *fixed > 0);
    if !is_attack && save.is_none() && dice.is_none() && fixed.is_none() {
        return;
    }
    let damage = match (dice, fixed) {
        (Some(dice), _) => Some(damage::term(&dice, bonus, damage_type(json))),
        (None, Some(fixed)) => {
            Some(damage::term(&fixed.to_string(), bonus - fixed, damage_type(json)))
        }
        (None, None) => None,
    };
    if damage.is_some() && damage_type(json).is_none() {
        draft.left_out.add(Reason::NoType, json["name"].text());
    }
    let dc = number("fixedSaveDc").unwrap_or(8 + weapon.attack(sheet));
    let action = Action {
        name: json["name"].text().to_owned(),
        attack: is_attack.then(|| weapon.attack(sheet) + number("toHitBonus").unwrap_or(0)),
        save: save.map(|ability| Save { ability, dc, half: halves(json) }),
        damage,
        ..Action::default()
    };
    add_with_one_roll(action, is_attack.then_some(weapon), draft);
}

/// The file does not say what a save after a hit does, so that save is only listed.
fn add_with_one_roll(mut action: Action, weapon: Option<Weapon>, draft: &mut Draft) {
    if action.attack.is_some()
        && let Some(save) = action.save.take()
    {
        draft.left_out.add_save(&action.name, save);
    }
    draft.add_action(action, weapon);
}

fn damage_type(json: &Value) -> Option<&'static str> {
    by_id(&TYPES, &json["damageTypeId"])
}

/// Only the prose says what a success does.
fn halves(action: &Value) -> bool {
    action["saveSuccessDescription"].text().to_lowercase().contains("half")
        || ["snippet", "description"].iter().any(|key| halves_damage(action[key].text()))
}
