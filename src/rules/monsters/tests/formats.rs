//! One monster as each program saves it, and the files that are refused.

use crate::rules::edition::Edition::Of2024;
use serde_json::{Value, json};

use super::action;
use super::reading::assert_has;
use crate::i18n::Locale;
use crate::rules::monsters::{Imported, find, read_file, read_text};

const FIVETOOLS: &str = include_str!("5etools.json");
const IMPROVED_INITIATIVE: &str = include_str!("improved-initiative.json");
const FOUNDRY: &str = include_str!("foundry.json");
pub const FILES: [&str; 4] =
    [FIVETOOLS, FOUNDRY, IMPROVED_INITIATIVE, include_str!("srd-api.json")];

fn warnings(imported: &Imported) -> Vec<String> {
    let left_out = imported.left_out.lines();
    imported.warnings.iter().chain(&left_out).map(|line| line.plain(Locale::ENGLISH)).collect()
}

fn changed(file: &str, pointer: &str, value: Value) -> Imported {
    let mut root: Value = serde_json::from_str(file).unwrap();
    *root.pointer_mut(pointer).unwrap() = value;
    read_text(&root.to_string()).unwrap()
}

#[test]
fn every_format_gives_the_same_monster() {
    for file in FILES {
        let imported = read_text(file).unwrap();
        assert_eq!(warnings(&imported), ["⚠️ In the text, but not on the sheet: Barbs 1d4"]);
        let sheet = &imported.sheet;
        assert_has(
            &json!(sheet),
            json!({
                "name": "Silt Hag", "level": null, "ac": 15, "max_hp": 60, "cr": "5",
                "scores": {"str": 18, "dex": 12, "con": 16, "int": 10, "wis": 14, "cha": 8},
                "saves": {"str": 4, "dex": 1, "con": 6, "int": 0, "wis": 2, "cha": -1},
                "resist": ["cold"], "condition_immunities": ["charmed"],
                "limited_defenses": [
                    {"defense": "resist", "against": ["bludgeoning", "piercing"], "from": "nonmagical"}
                ],
                "spell_dc": 13, "spells_per_day": {"Fog Cloud": 2, "Web": 2},
                "features": [{"name": "Barbs", "timing": "trait"}],
            }),
        );
        assert_eq!(json!(sheet)["skills"]["animal handling"], 5);
        assert_eq!(sheet.spells.len(), 3);
        let expected = json!({
            "Multiattack": {"makes": [{"name": "Claw", "count": 2}]},
            "Claw": {"attack": 7, "damage": "2d6+4[slashing]", "riders": [{"condition": "prone"}]},
            "Mire": {
                "save": {"ability": "dex", "dc": 14, "half": true}, "damage": "4d8[acid]", "recharge": 5,
            },
            "Rake": {"timing": "legendary", "makes": [{"name": "Claw", "count": 1}]},
        });
        for (name, expected) in expected.as_object().unwrap() {
            assert_has(&action(sheet, name), expected.clone());
        }
        assert_eq!(read_text(&format!("```json\n// Mine\n{file}```")).unwrap(), imported);
    }
}

#[test]
fn initiative_is_worked_out_as_each_program_does() {
    for file in [FIVETOOLS, FOUNDRY, IMPROVED_INITIATIVE] {
        assert_eq!(read_text(file).unwrap().sheet.initiative, 4);
    }
}

#[test]
fn what_5etools_keeps_beside_the_actions_is_listed() {
    let lair = changed(FIVETOOLS, "/monster/0/source", json!("A lair that deals {@damage 2d6}."));
    assert_eq!(warnings(&lair)[0], "⚠️ Not fully read: source");
    let armor = changed(FIVETOOLS, "/monster/0/ac", json!([12, {"ac": 15, "condition": "if wet"}]));
    assert_eq!(armor.sheet.ac, Some(12));
    assert_eq!(warnings(&armor)[0], "⚠️ Not fully read: AC 12 or 15");
}

#[test]
fn what_foundry_rolls_wins_over_an_old_description() {
    let expected =
        json!({"attack": 7, "damage": "2d6+4[slashing]", "riders": [{"condition": "prone"}]});
    for description in [
        "<em>Melee Weapon Attack:</em><b>+5 to hit</b>. Hit: 9 (2d6 + 2) slashing damage. The target is prone.",
        "<p>The target is prone.</p>",
    ] {
        let imported = changed(FOUNDRY, "/items/0/system/description/value", json!(description));
        assert_eq!(action(&imported.sheet, "Claw"), expected, "{description}");
    }
}

#[test]
fn an_item_of_foundrys_version_3_is_read() {
    let old = json!({
        "description": {"value": "<p>Melee Weapon Attack: +7 to hit. Hit: 11 (2d6 + 4) slashing damage, \
            and the target makes a [[/save con 12 format=long]] or takes [[/r 1d8]] poison damage.</p>"},
        "actionType": "mwak", "activation": {"type": "bonus"}, "uses": {"max": 3, "per": "day"},
        "damage": {"parts": [["2d6 + @mod", "slashing"]]}, "formula": "1d8",
        "save": {"ability": "con", "dc": 12, "scaling": "flat"},
    });
    let imported = changed(FOUNDRY, "/items/0/system", old);
    let save = json!({"ability": "con", "dc": 12, "half": false, "damage": "1d8[poison]"});
    assert_has(
        &action(&imported.sheet, "Claw"),
        json!({
            "attack": 7, "damage": "2d6+4[slashing]", "riders": [{"save": save}],
            "timing": "bonus", "per_day": 3,
        }),
    );
    assert_eq!(warnings(&imported).len(), 1);
}

#[test]
fn what_is_not_taken_from_a_foundry_npc_is_listed() {
    let fire = json!([{"number": 1, "denomination": 10, "types": ["fire"]}]);
    for (pointer, value, listed) in [
        ("/items/3/system/description/value", json!("It deals [[/r @odd]]."), "[[/r @odd]]"),
        (
            "/items/3/system/activities",
            json!({"d": {"type": "damage", "damage": {"parts": fire}}}),
            "1d10",
        ),
        ("/items/0/system/damage/base/bonus", json!("@odd"), "@odd"),
        ("/effects/0/changes/0/key", json!("system.odd"), "Crust"),
    ] {
        let warnings = warnings(&changed(FOUNDRY, pointer, value)).join("\n");
        assert!(warnings.contains(listed), "{listed}: {warnings}");
    }
}

#[test]
fn a_sheets_own_json_is_read_and_checked_against_its_rating() {
    let wolf = json!(find(Of2024, "Wolf")).to_string();
    assert_eq!(read_text(&wolf).unwrap().sheet, find(Of2024, "Wolf").unwrap());
    assert_eq!(warnings(&changed(&wolf, "/ac", json!(41))), ["⚠️ Unusual for its CR: AC 41"]);
}

#[test]
fn another_file_is_refused_by_name() {
    let cases: [(&[u8], &str); _] = [
        (b"```statblock\nname: Imp\nac: 12\nhp: 9\n```", "Obsidian"),
        (b"name: Imp\nhp: 9\nactions:\n  - name: Bite\n    desc: It bites.", "YAML"),
        (br#"{"name": "Imp", "strPoints": 6}"#, "Tetra-cube"),
        (b"<monster><name>Imp</name><hp>9</hp></monster>", "Fight Club"),
        (b"Imp AC 17; Fort +5, Ref +9, Will +7 HP 15", "another game"),
        (br#"{"name": "Imp", "_copy": {"name": "Quasit"}}"#, "differs from another"),
        (br#"{"monster": [{"name": "Imp"}, {"name": "Rat"}]}"#, "more than one"),
        (br#"{"name": "Imp"}"#, "no monster"),
        (b"<html><p>Sign in</p></html>", "web page"),
        (b"%PDF-1.7 HP 9", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0", "picture"),
        (b"\x01\x02\0\0Imp HP 9", "not plain text"),
        (b" \n", "empty"),
    ];
    for (bytes, cause) in cases {
        let refusal = read_file(bytes).unwrap_err().plain(Locale::ENGLISH);
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
}
