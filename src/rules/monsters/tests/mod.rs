mod formats;
mod mangled;
mod pasting;
mod reading;
mod rebuild;
mod rules;
mod share;

use crate::rules::edition::Edition::{self, Of2014, Of2024};
use serde_json::{Value, json};

use super::*;
use crate::rules::sheet::Sheet;

fn action(sheet: &Sheet, name: &str) -> Value {
    let action = sheet.actions.iter().find(|action| action.name == name);
    let mut action = json!(action.unwrap_or_else(|| panic!("no {name} in {:?}", sheet.actions)));
    action.as_object_mut().unwrap().retain(|key, value| key != "name" && !value.is_null());
    action
}

fn of_both_editions() -> impl Iterator<Item = Sheet> {
    let all = |edition| names_of(edition).map(move |name| find(edition, name).unwrap());
    Edition::ALL.into_iter().flat_map(all)
}

#[test]
fn all_317_of_2014_are_there_once_in_order_and_sound() {
    assert_eq!(names_of(Of2014).count(), 317);
    assert!(names_of(Of2014).is_sorted_by(|one, other| one < other));
    let sheets: Vec<_> = names_of(Of2014).map(|name| find(Of2014, name).unwrap()).collect();
    for sheet in &sheets {
        invariants::check(sheet);
        let is_known = |spell: &String| crate::rules::book::spell(Of2014, spell).is_some();
        assert!(sheet.spells.iter().all(is_known), "{}", sheet.name);
    }
    // Only the rakshasa's vulnerability depends on something that the bot cannot ask.
    let untracked = sheets.iter().filter(|it| !it.traits.untracked_defenses.is_empty());
    assert_eq!(Vec::from_iter(untracked.map(|it| &it.name)), ["Rakshasa"]);
}

#[test]
fn a_name_is_the_tables_edition_first_and_else_the_others() {
    let own = ["Orc Chief".to_owned()];
    for (edition, typed, own, expected) in [
        (Of2024, "orcs", &own[..0], "Orc (2014)"),
        (Of2024, "orc", &own, "Orc Chief"),
        (Of2024, "Kobold", &[], "Kobold Warrior"),
        (Of2024, "kobold 2014", &[], "Kobold (2014)"),
        (Of2024, "Wolf (2014)", &[], "Wolf (2014)"),
        (Of2024, "Goblin", &[], "Goblin Boss, Goblin Minion, Goblin Warrior, Goblin (2014)"),
        (Of2014, "Goblin", &[], "Goblin"),
        (Of2014, "Goblin Warrior", &[], "Goblin Warrior (2024)"),
        (Of2014, "loups", &[], "Wolf"),
        (Of2014, "Beholder", &[], ""),
    ] {
        let found = Vec::from_iter(candidates(edition, typed, own).iter().map(ToString::to_string));
        assert_eq!(found.join(", "), expected);
    }
}

#[test]
fn all_330_are_there_once_in_order_and_sound() {
    assert_eq!(names_of(Of2024).count(), 330);
    assert!(names_of(Of2024).is_sorted_by(|one, other| one < other));
    let mut attacks = 0;
    let mut saves = 0;
    for sheet in names_of(Of2024).map(|name| find(Of2024, name).unwrap()) {
        invariants::check(&sheet);
        assert_eq!(doubts::of(&sheet), Default::default(), "{}", sheet.name);
        assert!(
            sheet.spells.iter().all(|spell| crate::rules::book::spell(Of2024, spell).is_some())
        );
        attacks += sheet.actions.iter().filter(|action| action.attack.is_some()).count();
        saves += json!(sheet.actions).to_string().matches(r#""save":{"#).count();
    }
    assert_eq!((attacks, saves), (423, 200));
}

#[test]
fn every_monsters_json_imports_as_it_was() {
    for sheet in of_both_editions() {
        let imported = crate::rules::import::read(&serde_json::to_vec(&sheet).unwrap()).unwrap();
        assert_eq!(imported.sheet, sheet);
    }
}

#[test]
fn a_name_is_found_whole_in_any_case() {
    assert_eq!(find(Of2024, " will-o’-WISP").unwrap().name, "Will-o'-Wisp");
    assert_eq!(find(Of2024, "goblin w"), None);
}

#[test]
fn a_dragon_has_its_totals() {
    let dragon = find(Of2024, "Young Green Dragon").unwrap();
    let sheet = json!(dragon);
    assert_eq!((dragon.max_hp, dragon.ac, dragon.initiative), (136, Some(18), 4));
    assert_eq!([&sheet["saves"]["str"], &sheet["skills"]["animal handling"]], [4, 1]);
    assert_eq!(sheet["immune"], json!(["poison"]));
    assert_eq!(
        action(&dragon, "Rend"),
        json!({"attack": 7, "damage": "2d6+4[slashing]+2d6[poison]"})
    );
    assert_eq!(
        action(&dragon, "Poison Breath"),
        json!({"save": {"ability": "con", "dc": 14, "half": true}, "damage": "12d6[poison]", "recharge": 5})
    );
}

#[test]
fn the_odd_ones_of_the_srd_are_right() {
    let of = |monster, name| action(&find(Of2024, monster).unwrap(), name);
    assert_eq!(of("Goblin Warrior", "Scimitar")["damage"], "1d6+2[slashing]");
    assert_eq!(of("Mimic", "Bite")["damage"], "1d8+3[piercing]+1d8[acid]");
    assert_eq!(of("Roper", "Tentacle")["damage"], Value::Null);
    assert_eq!(of("Sea Hag", "Death Glare")["damage"], Value::Null);
    assert_eq!(of("Hydra", "Multiattack")["makes"], json!([{"name": "Bite", "count": 5}]));
    assert_eq!(json!(find(Of2024, "Will-o'-Wisp"))["scores"]["str"], 1);
    assert_eq!(json!(find(Of2024, "Young White Dragon"))["saves"]["int"], -2);
    assert_eq!(json!(find(Of2024, "Rakshasa"))["vulnerable"], json!([]));
    assert_eq!(json!(find(Of2024, "Troll"))["regeneration_stopped_by"], json!(["acid", "fire"]));
    assert_eq!(find(Of2024, "Giant Toad").unwrap().actions.len(), 1);
}

#[test]
fn healing_by_half_the_damage_does_not_halve_it_on_a_success() {
    let block = "Leech\nArmor Class 12\nHit Points 22 (5d8)\nActions\nDrain. One creature must \
        succeed on a DC 13 Constitution saving throw or take 10 (3d6) necrotic damage. The leech \
        regains hit points equal to half the damage dealt.";
    let sheet = read_text(block).unwrap().sheet;
    assert_eq!(action(&sheet, "Drain")["save"], json!({"ability": "con", "dc": 13, "half": false}));
    assert!(!sheet.traits.rules.contains("13 half"), "{}", sheet.traits.rules);
}
