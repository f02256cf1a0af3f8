//! The weapons, other attacks and limited uses of a D&D Beyond character.

use std::collections::BTreeSet;

use serde_json::Value;

use super::modifiers::{Modifier, awaits_attunement, is_active, of_item};
use super::{Character, Custom, ability, by_id, title};
use crate::i18n::{Message, fold};
use crate::rules::action::Make;
use crate::rules::action::{Action, Rider, Save, Timing, When};
use crate::rules::character::equipment::WeaponKind;
use crate::rules::character::{Reset, Weapon, damage};
use crate::rules::import::Reason;
use crate::rules::import::draft::{Draft, entries};
use crate::rules::import::json::{Json, total};
use crate::rules::sheet::Ability::{self, Cha, Dex, Str};
use crate::rules::sheet::Sheet;
use crate::rules::terms::DAMAGE_TYPES;

const MAX_WEAPON_MODIFIERS: usize = 20;

/// By their ids, from 1.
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

fn dice(json: &Value) -> &str {
    json["diceString"].text()
}

/// Its dice, or else the number at `fixed`. `None` if it deals nothing, as a net does.
fn amount(dice: &str, fixed: &Value) -> Option<String> {
    let is_rolled = !dice.is_empty() && !dice.starts_with('0') && !dice.ends_with("d0");
    if is_rolled {
        return Some(dice.to_owned());
    }
    fixed.int().filter(|fixed| *fixed > 0).map(|fixed| fixed.to_string())
}

/// Lists an item whose modifiers do not count as it is carried.
fn note_inactive(item: &Value, name: &str, draft: &mut Draft) {
    let is_weapon = item.at("definition.filterType") == "Weapon";
    if is_active(item) || of_item(item).next().is_none() {
        return;
    }
    if awaits_attunement(item) {
        draft.left_out.add(Reason::NotAttuned, name);
    } else if item.at("definition.isConsumable") == true {
        draft.left_out.add(Reason::NoAction, name);
    } else if !is_weapon || !of_item(item).all(|each| is_for_its_weapon(&each)) {
        draft.left_out.add(Reason::NotEquipped, name);
    }
}

/// Whether a weapon's modifier changes only that weapon's attack.
fn is_for_its_weapon(modifier: &Modifier) -> bool {
    modifier.kind == "damage" || modifier.subject == "magic"
}

/// The sides of a single die, and 0 for anything else.
fn sides(dice: &str) -> u8 {
    dice.strip_prefix("1d").and_then(|sides| sides.parse().ok()).unwrap_or(0)
}

fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(8).collect::<Vec<_>>().join("-").to_lowercase()
}

impl Character<'_> {
    fn feature(&self, name: &str) -> Option<&Value> {
        self.classes.iter().find_map(|class| {
            class["classFeatures"].each().find(|feature| {
                feature.at("definition.name") == name
                    && feature.at("definition.requiredLevel").int() <= class["level"].int()
            })
        })
    }

    fn martial_arts(&self) -> Option<&str> {
        self.feature("Martial Arts").map(|feature| dice(feature.at("levelScale.dice")))
    }

    pub(super) fn listed_actions(&self) -> Result<Vec<&Value>, Message> {
        let actions = &self.json["actions"];
        let class = actions["class"].each().filter(|action| !self.features.lacks(action));
        entries(
            class.chain(["race", "feat", "background"].iter().flat_map(|key| actions[key].each())),
        )
    }

    pub(super) fn name_of<'v>(&'v self, thing: &'v Value, usual: &'v Value) -> &'v str {
        let custom = Some(self.custom(Custom::Name, &thing["id"]).text().trim());
        custom.filter(|name| !name.is_empty()).unwrap_or(usual.text())
    }

    pub(super) fn actions(&self, draft: &mut Draft) -> Result<(), Message> {
        let martial_arts = self.martial_arts();
        let mut items = entries(self.json["inventory"].each())?;
        items.sort_by_key(|item| item["equipped"] != true);
        for item in items {
            let name = self.name_of(item, item.at("definition.name"));
            note_inactive(item, name, draft);
            // A staff is no weapon, but behaves as one.
            let is_weapon = item.at("definition.filterType") == "Weapon";
            let behavior =
                Some(&item["definition"]["weaponBehaviors"][0]).filter(|it| it.is_object());
            let as_weapon = if is_weapon { Some(&item["definition"]) } else { behavior };
            let Some(json) = as_weapon.filter(|json| json["attackType"].is_number()) else {
                if is_weapon && !item.at("definition.damage").is_null() {
                    draft.left_out.add(Reason::NoAction, name);
                }
                continue;
            };
            if draft.reads_action(name) {
                self.weapon(item, json, martial_arts, draft);
            }
        }
        for action in self.listed_actions()? {
            self.action(action, martial_arts, draft);
        }
        for action in entries(self.json["customActions"].each())? {
            self.custom_action(action, draft);
        }
        let sneak = self.feature("Sneak Attack").map(|feature| dice(feature.at("levelScale.dice")));
        if let Some(dice) = sneak.filter(|dice| !dice.is_empty()) {
            let name = "Sneak Attack".to_owned();
            let damage = Some(dice.to_owned());
            draft.add_action(
                Action { name, damage, timing: Timing::Trait, ..Action::default() },
                None,
            );
        }
        let notes = self.json["customItems"].each().map(|item| item["name"].text());
        entries(notes)?.iter().for_each(|name| draft.left_out.add(Reason::CustomItem, name));
        Ok(())
    }

    fn weapon(&self, item: &Value, json: &Value, martial_arts: Option<&str>, draft: &mut Draft) {
        let sheet = &draft.sheet;
        let id = &item["id"];
        let custom = |kind| self.custom(kind, id);
        let has = |property: &str| json["properties"].each().any(|each| each["name"] == property);
        let is_ranged = json["attackType"] == 2;
        let is_simple = json["categoryId"] == 1;
        let is_monks = json["isMonkWeapon"] == true || (is_simple && !has("Two-Handed"));
        let martial_arts = if is_monks && !is_ranged { martial_arts } else { None };
        let mut abilities = BTreeSet::from([if is_ranged { Dex } else { Str }]);
        if has("Finesse") || martial_arts.is_some() {
            abilities.extend([Str, Dex]);
        }
        let is_pact = custom(Custom::PactWeapon) == true;
        let is_2024_pact = is_pact && self.is_2024;
        abilities.extend((custom(Custom::HexWeapon) == true || is_2024_pact).then_some(Cha));
        if item.at("definition.magic") == true {
            let with =
                self.modifiers.take(|each| each.subject.starts_with("magic-item-attack-with-"));
            abilities.extend(with.iter().filter_map(|each| {
                let named =
                    super::ABILITY_NAMES.iter().position(|name| each.subject.ends_with(name));
                named.map(|at| Ability::ALL[at])
            }));
        }
        let category = match json["categoryId"].int() {
            Some(1) => "simple-weapons",
            Some(2) => "martial-weapons",
            _ => "firearms",
        };
        let proficient =
            is_pact || self.modifiers.has("proficiency", &[category, &slug(json["type"].text())]);
        let base = WeaponKind::behind(json["type"].text());
        let named = WeaponKind::behind(self.name_of(item, item.at("definition.name")));
        let kind = base.filter(|base| named != Some(base)).map(|base| base.name.to_owned());
        let weapon = Weapon { abilities, proficient, adds_to_damage: true, kind };

        self.modifiers.take(|each| {
            each.item.is_some_and(|of| std::ptr::eq(of, item)) && is_for_its_weapon(each)
        });
        let own = of_item(item).filter(|each| is_for_its_weapon(each) && !awaits_attunement(item));
        let (own, conditional): (Vec<_>, Vec<_>) =
            own.take(MAX_WEAPON_MODIFIERS).partition(Modifier::is_certain);
        let magic = total(own.iter().filter(|each| each.subject == "magic").map(Modifier::value));
        let reach = if is_ranged { "ranged" } else { "melee" };
        let attacks =
            ["weapon-attacks", &format!("{reach}-attacks"), &format!("{reach}-weapon-attacks")];
        let to_hit = weapon.attack(sheet)
            + magic
            + self.modifiers.sum("bonus", &attacks, sheet)
            + custom(Custom::ToHitBonus).int().unwrap_or(0);
        let bonus = weapon.modifier(sheet)
            + magic
            + self.modifiers.sum("damage", &attacks, sheet)
            + self.modifiers.sum("damage", &[&slug(json["type"].text())], sheet)
            + custom(Custom::Damage).int().unwrap_or(0);
        // Dueling.
        let one_handed = if is_ranged || has("Two-Handed") {
            0
        } else {
            self.modifiers.sum("damage", &["one-handed-melee-attacks"], sheet)
        };
        let kind = DAMAGE_TYPES.find(json["damageType"].text());
        let extras: String = (own.iter().filter(|each| each.kind == "damage"))
            .map(|each| extra_damage(each, kind))
            .collect();
        let dealt = |dice: &str, bonus| {
            let better = martial_arts.filter(|die| sides(die) > sides(dice) && sides(dice) > 0);
            damage::term(better.unwrap_or(dice), bonus, kind) + &extras
        };
        let base = amount(dice(&json["damage"]), &json["fixedDamage"]);
        let base = base.as_deref();
        let larger = base.filter(|dice| has("Versatile") && (4..=10).contains(&sides(dice)));
        let larger = larger.and_then(|dice| {
            damage::checked(&dealt(&format!("1d{}", sides(dice) + 2), bonus)).ok()
        });
        let action = Action {
            name: self.name_of(item, item.at("definition.name")).to_owned(),
            attack: Some(custom(Custom::ToHit).int().unwrap_or(to_hit)),
            damage: base.map(|dice| dealt(dice, bonus + one_handed)),
            riders: Vec::from_iter(
                larger.map(|damage| Rider::Instead { damage, when: When::TwoHanded }),
            ),
            make: Make {
                magical: item.at("definition.magic") == true,
                silvered: custom(Custom::Silvered) == true,
                adamantine: custom(Custom::Adamantine) == true,
            },
            ..Action::default()
        };
        conditional.iter().for_each(|each| draft.left_out.add(Reason::Conditional, &each.label()));
        if base.is_some() && kind.is_none() {
            draft.left_out.add(Reason::NoType, &action.name);
        }
        if base.is_none() && !extras.is_empty() {
            draft.left_out.add_part(Reason::NoPlace, &action.name, &extras);
        }
        draft.add_action(action, Some(weapon));
    }

    /// One with an attack roll, or with a save against damage.
    fn action(&self, json: &Value, martial_arts: Option<&str>, draft: &mut Draft) {
        let sheet = &draft.sheet;
        let name = self.name_of(json, &json["name"]);
        let is_attack = json["attackTypeRange"].is_number();
        let is_martial = is_attack && json["isMartialArts"] == true;
        let martial_arts = if is_martial { martial_arts } else { None };
        let own = dice(&json["dice"]);
        let dice =
            martial_arts.filter(|die| own.is_empty() || (1..sides(die)).contains(&sides(own)));
        let dice = amount(dice.unwrap_or(own), &json["value"]);
        let kind = damage_type(json);
        let against = ability(&json["saveStatId"]);
        if !is_attack && against.is_none() {
            if !own.is_empty() || (dice.is_some() && kind.is_some()) {
                draft.left_out.add_part(Reason::NoAction, name, &dice.unwrap_or_default());
            }
            return;
        }
        let mut abilities = BTreeSet::from_iter(ability(&json["abilityModifierStatId"]));
        abilities.extend((abilities.is_empty() && is_attack).then_some(Str));
        abilities.extend(martial_arts.map(|_| Dex));
        let proficient = !is_attack || json["isProficient"] == true;
        let adds_to_damage = is_attack && (json["actionType"] != 2 || martial_arts.is_some());
        let weapon = Weapon { abilities, proficient, adds_to_damage, kind: None };
        let subjects = if json["attackSubtype"] == 3 { &["unarmed-attacks"][..] } else { &[] };
        let to_hit = weapon.attack(sheet) + self.modifiers.sum("bonus", subjects, sheet);
        let bonus = self.modifiers.sum("damage", subjects, sheet)
            + if adds_to_damage { weapon.modifier(sheet) } else { 0 };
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

    fn custom_action(&self, json: &Value, draft: &mut Draft) {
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
        let bonus = total(["fixedValue", "damageBonus"].into_iter().filter_map(number))
            + if weapon.adds_to_damage { weapon.modifier(sheet) } else { 0 };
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
        let sheet = &draft.sheet;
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

    pub(super) fn counters(&self, draft: &mut Draft) -> Result<(), Message> {
        // The file does not say that a short rest gives one Rage back under the rules of 2024.
        let known = if self.is_2024 { draft.sheet.class_counters() } else { Vec::new() };
        let spells = self.json["spells"].as_object().into_iter().flatten();
        let spells = spells.filter(|(from, _)| *from != "item").flat_map(|(_, list)| list.each());
        let items = self.json["inventory"].each().filter(|item| is_active(item));
        for owner in entries(self.listed_actions()?.into_iter().chain(spells).chain(items))? {
            let uses = &owner["limitedUse"];
            let reset = match (uses["resetType"].int(), uses["resetType"].text()) {
                _ if !uses.is_object() => continue,
                (Some(1), _) | (_, "ShortRest" | "Short Rest") => Reset::Short,
                (Some(2 | 3), _) | (_, "LongRest" | "Long Rest" | "Dawn") => Reset::Long,
                _ => Reset::Never,
            };
            let name = title(owner);
            let name = name.strip_suffix(" (Enter)").unwrap_or(name);
            let same = known.iter().find(|counter| fold(&counter.name) == fold(name));
            let back = match same {
                Some(same) if reset == Reset::Long => same.short_rest,
                _ => 0,
            };
            draft.add_counter(name, max_uses(uses, &draft.sheet), reset, back.cast_signed());
        }
        Ok(())
    }
}

/// The file does not say what a save after a hit is against, so that one is listed.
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
    let texts = ["saveSuccessDescription", "snippet", "description"].map(|key| action[key].text());
    texts.iter().any(|text| text.to_lowercase().contains("half"))
}

/// `+1d6[fire]`. Where the modifier names no type, it is the weapon's.
fn extra_damage(modifier: &Modifier, usual: Option<&str>) -> String {
    let kind = DAMAGE_TYPES.find(modifier.subject).or(usual);
    match modifier.dice() {
        Some(dice) => format!("+{}", damage::term(dice, 0, kind)),
        None => format!("+{}", damage::term("", modifier.value(), kind)),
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
