//! Every part of a file is either read or listed.

use super::*;

fn foundry_with(pointer: &str, more: Value) -> String {
    let mut root: Value = serde_json::from_str(FOUNDRY).unwrap();
    root.pointer_mut(pointer).unwrap().as_array_mut().unwrap().push(more);
    root.to_string()
}

/// With an effect in the shape of Foundry 14.
fn with_changes(changes: Value) -> String {
    foundry_with("/effects", json!({"name": "Boon", "system": {"changes": changes}}))
}

fn with_damage(formula: &str) -> String {
    changed(FOUNDRY, [("/items/5/system/damage/parts/0/0", json!(formula))])
}

fn damage(file: &str, name: &str) -> Option<String> {
    sheet(file).actions.into_iter().find(|action| action.name == name).unwrap().damage
}

#[track_caller]
fn assert_listed(file: &str, reason: &str, name: &str) {
    let lines = lists(file);
    assert!(lines.iter().any(|line| line.contains(reason) && line.contains(name)), "{lines:#?}");
}

#[test]
fn a_scale_without_a_count_is_a_bare_die() {
    let scale = json!({"1": {"number": null, "faces": 6}, "5": {"number": null, "faces": 8}});
    let pointer = "/items/0/system/advancement/b/configuration/scale";
    let file = changed(&with_damage("2@scale.ranger.wild-cries + @mod"), [(pointer, scale)]);
    assert_eq!(damage(&file, "Whip").unwrap(), "2d8+4[slashing]");
}

#[test]
fn a_bonus_keeps_its_own_damage_type() {
    let bonus = json!([{"key": "system.bonuses.mwak.damage", "mode": 2, "value": "1d8[radiant]"}]);
    let file = foundry_with("/effects", json!({"name": "Boon", "changes": bonus}));
    assert_eq!(damage(&file, "Whip").unwrap(), "1d4+4[slashing]+1d8[radiant]");
}

#[test]
fn a_choice_of_damage_types_is_made_only_when_one_is_physical() {
    let with = |types: Value| changed(FOUNDRY, [("/items/4/system/damage/base/types", types)]);
    let file = with(json!(["lightning", "slashing"]));
    assert_eq!(damage(&file, "Longsword +2").unwrap(), "1d8+5[slashing]");
    assert_listed(&file, "at times", "Longsword +2 (lightning)");
    let file = with(json!(["piercing", "slashing"]));
    assert_eq!(damage(&file, "Longsword +2").unwrap(), "1d8+5");
    assert_listed(&file, "no single damage type", "Longsword +2");
}

#[test]
fn an_attack_outlives_damage_that_is_not_understood() {
    assert_eq!(damage(&with_damage("2d6min3 + @mod"), "Whip").unwrap(), "2d6min3+4[slashing]");
    let file = with_damage("2d6xo + @mod");
    assert_eq!(damage(&file, "Whip"), None);
    assert_listed(&file, "not understood", "Whip (2d6xo + @mod)");
}

#[test]
fn foundry_14_gives_the_same_sheet() {
    let changes = regex::Regex::new(r#""changes": (\[[^\]]*\])"#).unwrap();
    let mut file = changes.replace_all(FOUNDRY, r#""system": {"changes": $1}"#).into_owned();
    for (mode, name) in [(2, "add"), (3, "downgrade"), (4, "upgrade"), (5, "override")] {
        file = file.replace(&format!(r#""mode": {mode}"#), &format!(r#""type": "{name}""#));
    }
    file =
        file.replace(r#""bonuses": {"check":"#, r#""roll": {"bonus":"#).replace("5.1.0", "6.0.0");
    assert!(!file.contains("\"mode\"") && file.contains("\"roll\""));
    assert_eq!(read(file.as_bytes()), read(FOUNDRY.as_bytes()));
}

#[test]
fn the_paths_of_dnd5e_6_are_read() {
    let sheet = sheet(&with_changes(json!([
        {"key": "system.rolls.attack.mwak.bonus", "type": "add", "value": 2},
        {"key": "system.bonuses.mwak.attack", "type": "add", "value": "1"},
        {"key": "system.rolls.ability.save.bonus", "type": "subtract", "value": "1"},
        {"key": "system.abilities.dex.save.roll.bonus", "type": "add", "value": "@prof"},
        {"key": "system.abilities.wis.value", "type": "add", "value": "4<=16"},
        {"key": "system.attributes.ac.formulas", "type": "add", "value": "15 + @abilities.wis.mod"},
    ])));
    assert_eq!(sheet.actions[1].attack, Some(4 + 3));
    assert_eq!(sheet.saves[&Ability::Dex], 4 + 3 - 1);
    assert_eq!(sheet.ac, Some(18));
}

#[test]
fn dnd5e_6_takes_the_best_calculation_that_the_gear_allows() {
    let ac = json!({"calcs": ["unarmored", "armored", "unarmoredBarb"]});
    let file = changed(FOUNDRY, [("/system/attributes/ac", ac)]);
    assert_eq!(sheet(&file).ac, Some(17));
    let bare = changed(&file, [("/items/1/system/equipped", json!(false))]);
    assert_eq!(sheet(&bare).ac, Some(10 + 4 + 5));
}

#[test]
fn an_effect_that_is_not_applied_is_listed() {
    let ac = "system.attributes.ac.bonus";
    for (change, reason) in [
        (json!({"key": "system.new.thing", "type": "add", "value": 1}), "no place"),
        (
            json!({"key": "flags.midi-qol.optional.x", "type": "override", "value": "1d6"}),
            "no place",
        ),
        (json!({"key": "system.traits.dm.amount.fire", "type": "add", "value": -3}), "no place"),
        (json!({"key": "system.skills.ste.roll.mode", "type": "add", "value": 1}), "advantage"),
        (json!({"key": "damage", "type": "dnd5e.bonus", "value": 2}), "not understood"),
        (json!({"key": ac, "type": "add", "value": "@nothing"}), "not understood"),
        (json!({"key": ac, "type": "add", "value": 1, "conditions": "{\"k\": 1}"}), "at times"),
    ] {
        let file = with_changes(json!([change]));
        assert_eq!(sheet(&file), sheet(FOUNDRY));
        assert_listed(&file, reason, "Boon");
    }
    let changes = json!([{"key": ac, "mode": 2, "value": "5"}]);
    let timed = json!({"name": "Shield", "duration": {"rounds": 1}, "changes": changes});
    let file = foundry_with("/effects", timed);
    assert_eq!(sheet(&file).ac, Some(17));
    assert_listed(&file, "at times", "Shield");
}

#[test]
fn a_foundry_roll_that_is_no_action_is_written_out_or_listed() {
    let feat = |activity: Value| {
        let system = json!({"activities": [activity]});
        foundry_with("/items", json!({"type": "feat", "name": "Knack", "system": system}))
    };
    let save = json!({"type": "save", "save": {"ability": ["con"], "dc": {"calculation": "wis"}}});
    assert_listed(&feat(save.clone()), "Read from the file", "Knack");
    assert!(sheet(&feat(save)).traits.rules.contains("save con {8+prof+wis}"));
    let heal = json!({"type": "heal", "healing": {"number": 1, "denomination": 10}});
    assert!(sheet(&feat(heal)).traits.rules.contains("roll 1d10"));
    let unknown = json!({"type": "utility", "roll": {"formula": "1d10 + @nothing"}});
    assert_listed(&feat(unknown), "Not made an action", "Knack");
    assert_listed(&feat(json!({"type": "utility"})), "Features", "Knack");
}

#[test]
fn endless_copies_of_an_attack_are_not_all_worked_out() {
    let copies = vec![json!({"type": "attack"}); 300];
    let file = changed(FOUNDRY, [("/items/4/system/activities", json!(copies))]);
    assert_eq!(sheet(&file).actions.len(), 1);
    assert_listed(&file, "limits", "Whip");
}

#[test]
fn a_net_deals_nothing_and_a_blowgun_one() {
    let weapon = |dice: Value, fixed: Value| {
        let definition = json!({"name": "Net", "filterType": "Weapon", "attackType": 2,
            "damage": {"diceString": dice}, "fixedDamage": fixed, "damageType": "Piercing"});
        damage(&changed(BEYOND, [("/data/inventory/1/definition", definition)]), "Net")
    };
    assert_eq!(weapon(json!(null), json!(0)), None);
    assert_eq!(weapon(json!("0"), json!(null)), None);
    assert_eq!(weapon(json!(null), json!(1)).unwrap(), "1+3[piercing]");
}

#[test]
fn what_is_unused_from_beyond_is_listed() {
    for (pointer, value, reason, name) in [
        ("/data/modifiers/feat/0", json!({"type": "new", "subType": "a-b"}), "no place", "a b"),
        (
            "/data/characterValues/0",
            json!({"typeId": 14, "valueId": 7, "value": 2}),
            "not understood",
            "Longsword",
        ),
        ("/data/actions/race/0/dice", json!(null), "Read from the file", "Breath"),
    ] {
        assert_listed(&changed(BEYOND, [(pointer, value)]), reason, name);
    }
    let feature = json!({"id": 22, "name": "Tipsy Sway", "requiredLevel": 3});
    let file = changed(
        BEYOND,
        [
            ("/data/classes/0/classFeatures/2/definition", feature),
            ("/data/modifiers/class/6", json!(null)),
        ],
    );
    assert_listed(&file, "Features", "Tipsy Sway");
}

#[test]
fn a_misspelt_key_of_our_own_is_listed_at_any_depth() {
    let file = r#"{"name": "Al", "max_hp": 9, "scores": {}, "speeed": 30,
        "actions": [{"name": "Axe", "attack": 4, "damge": "1d6", "timing": "action"}]}"#;
    assert_eq!(
        lists(file).last().unwrap(),
        "Left out, as it was not understood: Axe.damge; speeed"
    );
}

#[test]
fn a_number_far_from_the_level_is_pointed_out() {
    assert_listed(&with_damage("21d8 + @mod"), "unusual", "Whip +4, 21d8+4");
    let own = exported(&sheet(FOUNDRY));
    for (pointer, value, name) in [
        ("/max_hp", 630, "630"),
        ("/max_hp", 6, "6"),
        ("/ac", 71, "AC 71"),
        ("/skills/stealth", 40, "Stealth +40"),
        ("/actions/2/save/dc", 0, "Wild Cry"),
    ] {
        assert_listed(&changed(&own, [(pointer, json!(value))]), "unusual", name);
    }
}
