mod unused;

use crate::rules::edition::Edition::Of2024;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::i18n::{Locale, Text};
use crate::rules::action::Make;
use crate::rules::invariants::check_import;
use crate::rules::monsters;
use crate::rules::sheet::{Ability, Skill};

const BEYOND: &str = include_str!("beyond.json");
const FOUNDRY: &str = include_str!("foundry.json");

fn sheet(file: &str) -> Sheet {
    read(file.as_bytes()).unwrap().sheet
}

fn exported(sheet: &Sheet) -> String {
    serde_json::to_string(sheet).unwrap()
}

/// The file with the values at these JSON pointers replaced.
fn changed<const N: usize>(file: &str, changes: [(&str, Value); N]) -> String {
    let mut root: Value = serde_json::from_str(file).unwrap();
    for (pointer, value) in changes {
        *root.pointer_mut(pointer).unwrap() = value;
    }
    root.to_string()
}

/// Its actions, its counters, and what was left out.
fn lists(file: &str) -> Vec<String> {
    let Imported { sheet, left_out, .. } = read(file.as_bytes()).unwrap();
    let actions =
        sheet.actions.iter().map(|each| Text::from(format!("{} ", each.name)).then(each.numbers()));
    let counters = (sheet.named_counters.iter()).map(|each| {
        format!("{} {} {:?} {}", each.name, each.max, each.reset, each.short_rest).into()
    });
    actions
        .chain(counters)
        .chain(left_out.lines())
        .map(|line| line.plain(Locale::ENGLISH))
        .collect()
}

#[test]
fn a_beyond_multiclass_gets_its_totals() {
    let sheet = sheet(BEYOND);
    assert_eq!(sheet.scores.values().collect::<Vec<_>>(), [&19, &16, &14, &9, &12, &15]);
    // 10 + 4×6 + 3×4 from dice, 16 from Con, 3 from the sorcerer's levels, and a bonus of 3.
    assert_eq!((sheet.level, sheet.max_hp, sheet.ac, sheet.initiative), (Some(8), 68, Some(20), 6));
    assert_eq!([Ability::Wis, Ability::Con].map(|each| sheet.saves[&each]), [4, 2]);
    assert_eq!([Skill::Athletics, Skill::Stealth].map(|each| sheet.skills[&each]), [7, 9]);
    assert_eq!((sheet.spell_dc, &sheet.slots[..]), (Some(13), &[4, 3, 2][..]));
    assert_eq!((sheet.defenses.resist.len(), sheet.condition_immunities.len()), (1, 1));
    assert_eq!(
        lists(BEYOND),
        [
            "Ember +8, 1d8+5 slashing + 1d6 fire",
            "Breath Dex DC 13 (half), 3d6 fire",
            "Divine Sense 3 Long 0",
            "Breath 1 Short 0",
            "Left out, as it applies only at times: saving throws",
            "Magic left out, as it is not attuned: Ring",
        ]
    );
}

#[test]
fn beyond_takes_the_best_single_way_to_an_ac() {
    let ac = |race: Value| {
        let changes =
            [("/data/inventory/1/equipped", json!(false)), ("/data/modifiers/race", race)];
        sheet(&changed(BEYOND, changes)).ac
    };
    assert_eq!(ac(json!([])), Some(13 + 3 + 3));
    let shell = json!([
        {"type": "set", "subType": "unarmored-armor-class", "value": 7, "componentId": 1},
        {"type": "ignore", "subType": "unarmored-dex-ac-bonus", "componentId": 1},
    ]);
    assert_eq!(ac(shell), Some(17 + 3));
    let custom = json!([{"typeId": 1, "value": 25}]);
    assert_eq!(sheet(&changed(BEYOND, [("/data/characterValues", custom)])).ac, Some(25));
}

#[test]
fn beyond_leaves_out_the_modifiers_of_a_feature_that_is_gone() {
    let file = changed(BEYOND, [("/data/modifiers/class/6/componentId", json!(99))]);
    assert_eq!(sheet(&file).scores[&Ability::Dex], 16);
    assert!(lists(&file).iter().any(|line| line.ends_with("not understood: dexterity score")));
}

#[test]
fn beyond_uses_rolled_hit_points_only_when_asked() {
    let rolled = [("/data/preferences/hitPointType", json!(2)), ("/data/baseHitPoints", json!(50))];
    assert_eq!(sheet(&changed(BEYOND, rolled)).max_hp, 50 + 16 + 3 + 3);
}

#[test]
fn a_foundry_actor_gets_its_totals_after_its_effects() {
    let sheet = sheet(FOUNDRY);
    assert_eq!(sheet.scores[&Ability::Con], 20);
    assert_eq!((sheet.max_hp, sheet.ac, sheet.initiative), (33 + 25 + 5, Some(17), 7));
    let skills = [Skill::Stealth, Skill::Intimidation, Skill::Arcana];
    assert_eq!(skills.map(|each| sheet.skills[&each]), [10, 6, 2]);
    assert_eq!((sheet.spell_dc, &sheet.slots[..]), (Some(13), &[4, 2][..]));
    assert_eq!(
        lists(FOUNDRY),
        [
            "Longsword +2 +8, 1d8+5 slashing",
            "Whip +4, 1d4+4 slashing",
            "Wild Cry Con DC 13 (half), 3d6 thunder",
            "Wild Cry 3 Long 1",
            "Left out, as it applies only at times: Rage; slashing",
            "Left out, as it is advantage or dice: @abilities.wis.mod + 1d4",
            "Magic left out, as it is not attuned: Cloak",
        ]
    );
}

#[test]
fn editing_a_score_gives_what_the_file_would_with_that_score() {
    let mut edited = sheet(FOUNDRY).edited("str 20, dex 12").unwrap();
    edited.corrections = Default::default();
    let scores =
        [("/system/abilities/str/value", json!(20)), ("/system/abilities/dex/value", json!(12))];
    assert_eq!(edited, sheet(&changed(FOUNDRY, scores)));
}

#[test]
fn an_export_imports_as_it_was() {
    let edited = sheet(BEYOND).edited("ac 12, action Kick +3 2, remove bless").unwrap();
    let monsters = monsters::names_of(Of2024).filter_map(|name| monsters::find(Of2024, name));
    for sheet in [edited, sheet(FOUNDRY)].into_iter().chain(monsters) {
        let left_out = LeftOut::default();
        assert_eq!(
            read(exported(&sheet).as_bytes()),
            Ok(Imported { sheet, left_out, is_export: true, goods: Default::default() })
        );
    }
    let short = sheet(r#"{"name": "Al", "max_hp": 9.0, "scores": {"dex": 14}, "resist": ["Feu"]}"#);
    assert_eq!(
        (short.skills[&Skill::Stealth], &*short.defenses.resist.first().unwrap().0),
        (2, "fire")
    );
}

#[test]
fn the_encoding_changes_nothing() {
    let marked = format!("\u{feff}{}", BEYOND.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for bytes in [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        BEYOND.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        marked.clone().into_bytes(),
    ] {
        assert_eq!(read(&bytes), read(BEYOND.as_bytes()));
    }
}

#[test]
fn a_number_may_have_a_point_or_quotes() {
    let number = regex::Regex::new(r"(: ?)(-?[0-9]+)([,}])").unwrap();
    for file in [BEYOND, FOUNDRY, &exported(&sheet(BEYOND))] {
        for form in ["$1$2.0$3", r#"$1"$2"$3"#] {
            assert_eq!(sheet(&number.replace_all(file, form)), sheet(file), "{form}");
        }
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let own = exported(&sheet(FOUNDRY));
    let accent = BEYOND.find('É').unwrap();
    let cases: [(Vec<u8>, &str); _] = [
        (vec![b' '; MAX_FILE_BYTES + 1], "over 8 MiB"),
        ("[".repeat(100_000).into(), "too deep"),
        (format!("[{}{{}}]", "{},".repeat(100_000)).into(), "too many"),
        (b"%PDF-1.7".into(), "a PDF. Upload"),
        (b"\x89PNG\r\n".into(), "picture"),
        (b"<!DOCTYPE html>".into(), "web page"),
        (b" \n".into(), "empty"),
        (BEYOND[..900].into(), "cut off"),
        (BEYOND.as_bytes()[..accent + 1].into(), "cut off"),
        (b"{\"a\": 1,\n}".into(), "line 2"),
        (b"{}".into(), "no character"),
        (br#"{"success": false}"#.into(), "Public"),
        (changed(FOUNDRY, [("/type", json!("npc"))]).into(), "/monster import"),
        (changed(BEYOND, [("/data/classes/0/level", json!(16))]).into(), "not 21"),
        (changed(&own, [("/scores/str", json!(31))]).into(), "Str must be from 1 to 30"),
        (changed(&own, [("/actions/0/damage", json!("1d8; 1d6"))]).into(), "is not damage"),
        (changed(&own, [("/actions/0/damage", json!("1/0"))]).into(), "is not damage"),
        (changed(&own, [("/ac", json!("high"))]).into(), "has a mistake"),
    ];
    for (bytes, cause) in cases {
        let refusal = read(&bytes).unwrap_err().plain(Locale::ENGLISH);
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
}

fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        pointers(inner, format!("{path}/{key}"), all);
    }
    for (at, inner) in value.as_array().into_iter().flatten().enumerate() {
        pointers(inner, format!("{path}/{at}"), all);
    }
    all.push(path);
}

#[test]
fn any_value_anywhere_gives_a_refusal_or_a_sound_sheet() {
    let odd = [
        json!(null),
        json!(0),
        json!(-1),
        json!(200),
        json!(i32::MIN),
        json!(1e300),
        json!(true),
        json!(""),
        json!("x\u{1b}".repeat(200)),
        json!("9999999d9999999 + @prof"),
        json!([]),
        json!({}),
    ];
    let own = exported(&sheet(BEYOND));
    let files = [BEYOND, FOUNDRY, &own, include_str!("hexer.json"), include_str!("warden.json")];
    let places = files.map(|file| {
        let mut all = Vec::new();
        pointers(&serde_json::from_str(file).unwrap(), String::new(), &mut all);
        (file.to_owned(), all)
    });
    const CASES: u32 = 250;
    let sheets = std::cell::Cell::new(0);
    proptest!(crate::testing::seeded(CASES), |(file in 0..files.len(), place: prop::sample::Index, value in 0..odd.len())| {
        let (file, pointers) = &places[file];
        let file = changed(file, [(place.get(pointers).as_str(), odd[value].clone())]);
        check_import(file.as_bytes());
        sheets.set(sheets.get() + u32::from(read(file.as_bytes()).is_ok()));
    });
    // Most places are ones that a sheet can do without, and a few are not.
    assert!((CASES / 2..CASES).contains(&sheets.get()), "{sheets:?}");
}

#[test]
fn written_rules_are_kept_whole_and_a_mistake_in_them_is_refused() {
    let with = |rules: Value| {
        let mut root = serde_json::to_value(sheet(FOUNDRY)).unwrap();
        root["rules"] = rules;
        read(root.to_string().as_bytes()).map_err(|cause| cause.plain(Locale::ENGLISH))
    };
    let long: String = (0..200).map(|n| format!("action Jab {n}\n  damage 1d4[fire]\n")).collect();
    assert_eq!(with(json!(long)).unwrap().sheet.traits.rules, long);
    let lines = with(json!(["trait Quick", "\tinitiative adv"])).unwrap();
    assert_eq!(lines.sheet.traits.rules, "trait Quick\n initiative adv");
    for (rules, cause) in [
        (json!("action Jab\n  damage 1d4\n  explode"), "Line 3"),
        (json!(long.repeat(4)), "too long"),
        (json!({"action": "Jab"}), "one text"),
    ] {
        assert!(with(rules).err().unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn a_save_halves_the_damage_only_where_its_text_says_so() {
    for (text, is_half) in [
        ("It takes <strong>half</strong> as much damage on a success.", true),
        ("It takes 3d6 fire damage on a failure, or half damage on a success.", true),
        ("It takes 3d6 fire damage plus half your level on a failure.", false),
        ("Half cover gives no bonus to this save.", false),
        ("You regain hit points equal to half the damage dealt.", false),
    ] {
        let sheet = sheet(&changed(BEYOND, [("/data/actions/race/0/snippet", json!(text))]));
        let breath = sheet.actions.iter().find(|action| action.name == "Breath").unwrap();
        assert_eq!(breath.save.unwrap().half, is_half, "{text}");
    }
}

const PLAIN: Make = Make { magical: false, silvered: false, adamantine: false };

fn make(sheet: &Sheet, name: &str) -> Make {
    sheet.actions.iter().find(|action| action.name == name).expect(name).make
}

#[test]
fn a_foundry_weapon_is_magical_silvered_or_adamantine_by_its_properties() {
    for (property, expected) in [
        ("lgt", PLAIN),
        ("mgc", Make { magical: true, ..PLAIN }),
        ("sil", Make { silvered: true, ..PLAIN }),
        ("ada", Make { adamantine: true, ..PLAIN }),
    ] {
        // The longsword has activities, and the whip is in the shape of version 3.
        let items = ["/items/4/system/properties", "/items/5/system/properties"];
        let sheet = sheet(&changed(FOUNDRY, items.map(|item| (item, json!([property])))));
        assert_eq!(make(&sheet, "Longsword +2"), expected, "{property}");
        assert_eq!(make(&sheet, "Whip"), expected, "{property}");
    }
}

/// With two daggers, of which the second may be magical, and has the customizations with these ids.
fn with_daggers(is_magical: bool, customized: &[i32]) -> Sheet {
    let dagger = |id: u32, magic: bool| {
        json!({"id": id, "definition": {"name": "Dagger", "filterType": "Weapon", "attackType": 1,
            "magic": magic, "damage": {"diceString": "1d4"}, "damageType": "Piercing"}})
    };
    let inventory = json!([dagger(1, false), dagger(2, is_magical)]);
    let values = customized.iter().map(|id| json!({"typeId": id, "valueId": 2, "value": true}));
    let changes = [("/data/inventory", inventory), ("/data/characterValues", values.collect())];
    sheet(&changed(BEYOND, changes))
}

#[test]
fn a_beyond_weapon_keeps_its_magic_and_its_metal_beside_a_plain_one_of_its_name() {
    for (sheet, expected) in [
        (with_daggers(true, &[]), Make { magical: true, ..PLAIN }),
        (with_daggers(false, &[20]), Make { silvered: true, ..PLAIN }),
        (with_daggers(false, &[21]), Make { adamantine: true, ..PLAIN }),
    ] {
        assert_eq!(make(&sheet, "Dagger"), PLAIN);
        assert_eq!(make(&sheet, "Dagger (2)"), expected);
    }
    assert!(with_daggers(false, &[]).actions.iter().all(|action| action.name != "Dagger (2)"));
}
