//! `/monster`.

use super::*;
use crate::records::MAX_OWN_MONSTERS;
use crate::testing::words;

const IMP: &str = "/monster import Mud Imp AC 12 HP 9. Bite: +4 to hit, 1d6+2 piercing";

/// A reply and a refusal alike, each of which must be private.
fn said(table: &mut Memory, name: &str, line: &str) -> String {
    let reply = table.run(name, line).unwrap_or_else(|refusal| *refusal);
    assert_eq!(reply.delivery, Delivery::Private, "{line}");
    let labels =
        reply.buttons.iter().map(|button| format!("[{}]", button.label.plain(Locale::ENGLISH)));
    words(&reply, Locale::ENGLISH) + &labels.collect::<String>()
}

#[track_caller]
fn assert_says(table: &mut Memory, name: &str, line: &str, expected: &str) {
    let said = said(table, name, line);
    assert!(said.contains(expected), "{line}:\n{said}");
}

#[test]
fn a_monster_is_found_by_what_a_gm_types() {
    let table = &mut Memory::prepared(&[("gm", IMP)]);
    for (typed, expected) in [
        ("wolf", "📜 Wolf ·"),
        ("imp", "📜 Imp ·"),
        ("mud", "• Bite: +4 to hit, 1d6+2 piercing"),
        ("young green", "📜 Young Green Dragon"),
        ("goblin", "[Goblin Boss][Goblin Minion][Goblin Warrior]"),
        ("mud imps", "📜 Mud Imp"),
        ("mud inp", "[Mud Imp]"),
        ("owlbaer", "[Owlbear]"),
        ("zzz", "No monster"),
    ] {
        assert_says(table, "gm", &format!("/monster show {typed}"), expected);
    }
}

#[test]
fn only_a_gm_sees_or_changes_the_servers_own() {
    let table = &mut Memory::prepared(&[("gm", IMP), ("gm", "/monster import Wolf HP 777")]);
    assert_says(table, "bob", "/monster show wolf", "Only a GM");
    table.run("bob", "/combat start").unwrap();
    for line in [IMP, "/monster list", "/monster remove Mud Imp"] {
        assert_says(table, "bob", line, "Only a GM");
    }
    assert_says(table, "bob", "/monster show wolf", "HP 11");
    assert_says(table, "gm", "/monster show wolf", "HP 777");
    assert!(!said(table, "bob", "/monster show mud im").contains("Mud Imp"));
}

#[test]
fn an_import_says_what_it_lacks_and_a_bad_one_stores_nothing() {
    let table = &mut Memory::default();
    for (line, expected) in [
        ("/monster import", "one of the two"),
        ("/monster import Mud Imp AC 12", "hit points"),
        ("/monster import AC 12 HP 9", "name"),
        ("/monster import {\"name\": ", "cut"),
    ] {
        assert_says(table, "gm", line, expected);
    }
    assert_says(table, "gm", "/monster list", "no monsters of its own");
    let lacking = "Not fully read: Juggling +3, AC\n⚠️ Counted as 10: Str, Dex, Con, Int, Wis, Cha";
    assert_says(table, "gm", "/monster import Clown HP 9 Skills Juggling +3", lacking);
}

#[test]
fn what_is_replaced_or_removed_can_be_imported_again() {
    for line in ["/monster import mud imp HP 1", "/monster remove MUD IMP"] {
        let table = &mut Memory::prepared(&[("gm", IMP)]);
        let before = said(table, "gm", "/monster show Mud Imp");
        let copy = table.run("gm", line).unwrap().file.unwrap().bytes;
        assert_ne!(said(table, "gm", "/monster show Mud Imp"), before);
        table.run("gm", &format!("/monster import {}", String::from_utf8(copy).unwrap())).unwrap();
        assert_eq!(said(table, "gm", "/monster show Mud Imp"), before);
    }
}

#[test]
fn a_full_server_refuses_a_new_monster_but_takes_a_correction() {
    let table = &mut Memory::default();
    for number in 0..MAX_OWN_MONSTERS {
        table.run("gm", &format!("/monster import Imp {number} HP 9")).unwrap();
    }
    assert_says(table, "gm", IMP, "the most");
    assert_says(table, "gm", "/monster import Imp 7 HP 10", "HP 10");
    assert_says(table, "gm", "/monster list", "200 of 200");
}

pub(super) fn import_monster(table: &mut Memory, json: &serde_json::Value) -> Said {
    let mut request = request("gm", "/monster import file:hag.json");
    if let Action::Command { options, .. } = &mut request.action
        && let Value::File(upload) = &mut options[0].1
    {
        upload.url = format!("={json}");
    }
    Said(table.answer("gm", request).unwrap())
}

#[test]
fn a_long_list_of_what_was_left_out_comes_in_a_file_but_a_replaced_monster_comes_first() {
    let mut json: serde_json::Value = serde_json::from_str(file("korga.json")).unwrap();
    json["name"] = "Mud Imp".into();
    for number in 1..=40 {
        let name = format!("Knack{number:02}");
        let feat = serde_json::json!({ "type": "feat", "name": name, "system": {} });
        json["items"].as_array_mut().unwrap().push(feat);
    }
    let table = &mut Memory::prepared(&[("gm", IMP)]);
    let first = import_monster(table, &json).has("Knack01").has("Import it again");
    assert_eq!(first.0.file.unwrap().name, "monster.json");
    let second = import_monster(table, &json).lacks("Knack40").has("has the whole list");
    assert!(String::from_utf8(second.0.file.unwrap().bytes).unwrap().contains("Knack40"));
}
