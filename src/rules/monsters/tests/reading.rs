//! Stat blocks as people paste and type them.

use serde_json::{Value, json};

use super::action;
use crate::rules::monsters::parse::{MAX_TEXT, Reading, Refusal, Unread, read};
use crate::rules::monsters::{invariants, read_file, read_text};
use crate::rules::sheet::{Ability, MAX_ACTIONS};

const OLD: &str = include_str!("2014.txt");
const NEW: &str = include_str!("2024.txt");

pub fn with(lines: &str) -> Reading {
    let top = "Thing\nAC 12\nHP 20\nStr 10 Dex 10 Con 10 Int 10 Wis 10 Cha 10\n";
    let reading = read(&format!("{top}{lines}")).unwrap();
    invariants::check(&reading.sheet);
    reading
}

pub fn assert_has(sheet: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&sheet[key], value, "{key}");
    }
}

#[test]
fn the_layout_of_2014() {
    let Reading { sheet, unread } = read(OLD).unwrap();
    assert_eq!(unread, []);
    assert_has(
        &json!(sheet),
        json!({
            "name": "Bog Warden", "ac": 15, "max_hp": 95, "initiative": 1, "cr": "6",
            "saves": {"str": 4, "dex": 1, "con": 7, "int": -1, "wis": 6, "cha": 0},
            "resist": ["cold"], "vulnerable": ["fire"], "immune": ["poison"],
            "condition_immunities": ["charmed", "poisoned"],
            "limited_defenses": [
                {"defense": "resist", "against": ["bludgeoning", "piercing", "slashing"], "from": "nonmagical"}
            ],
            "regeneration": 5, "regeneration_stopped_by": ["fire", "radiant"], "legendary_uses": 2,
            "spell_dc": 14, "spell_attack": 6, "caster_level": 5, "slots": [4, 3],
            "spells": ["Druidcraft", "thorn whip", "Cure Wounds", "shield of reeds", "Moonbeam", "Pass without Trace"],
            "features": [{"name": "Regeneration", "timing": "trait"}, {"name": "Sink", "timing": "legendary"}],
        }),
    );
    let expected = json!({
        "Multiattack": {
            "makes": [{"name": "Croak", "count": 1}, {"name": "Bite", "count": 1}, {"name": "Claw", "count": 2}], "partial": true,
        },
        "Bite": {
            "attack": 7, "damage": "2d6+4[piercing]", "partial": true,
            "riders": [{"save": {"ability": "con", "dc": 15, "half": true, "damage": "3d6[poison]"}}],
        },
        "Claw": {"attack": 7, "damage": "1d6+4[slashing]", "riders": [{"condition": "grappled"}, {"escape": 14}]},
        "Oar": {
            "attack": 7, "damage": "1d8+4[bludgeoning]+1d4[cold]",
            "riders": [{"instead": {"damage": "1d10+4[bludgeoning]+1d4[cold]", "when": "two_handed"}}],
        },
        "Croak": {
            "save": {"ability": "wis", "dc": 13, "half": false}, "per_day": 1,
            "riders": [{"condition": "frightened"}], "partial": true,
        },
        "Marsh Gas": {
            "save": {"ability": "dex", "dc": 15, "half": true}, "damage": "6d6[fire]", "recharge": 5,
            "riders": [{"condition": "prone"}], "partial": true,
        },
        "Swipe": {"timing": "legendary", "makes": [{"name": "Claw", "count": 1}]},
    });
    for (name, expected) in expected.as_object().unwrap() {
        assert_eq!(&action(&sheet, name), expected, "{name}");
    }
}

#[test]
fn the_layout_of_2024() {
    let Reading { sheet, unread } = read(NEW).unwrap();
    assert_eq!(unread, []);
    assert_has(
        &json!(sheet),
        json!({
            "name": "Ash Heron", "ac": 14, "max_hp": 45, "initiative": 6,
            "saves": {"str": 0, "dex": 6, "con": 2, "int": -2, "wis": 3, "cha": 2},
            "immune": ["fire", "poison"], "condition_immunities": ["poisoned", "prone"],
            "spell_dc": 12, "spell_attack": 4, "casting_modifier": 2,
            "spell_levels": {"Burning Hands": 2}, "spells_per_day": {"Fog Cloud": 1, "Heat Metal": 1},
        }),
    );
    let expected = json!({
        "Multiattack": {
            "makes": [{"name": "Beak", "count": 2}, {"name": "Smoke", "count": 1}], "alternatives": ["Cinder"],
        },
        "Beak": {
            "attack": 6, "damage": "1d8+4[piercing]+1d6[fire]",
            "riders": [{"extra": {"damage": "1d4[piercing]", "when": "advantage"}}],
        },
        "Cinder": {
            "attack": 6, "damage": "2d6[fire]",
            "riders": [{"instead": {"damage": "1d6[fire]", "when": "bloodied"}}],
        },
        "Smoke": {
            "save": {"ability": "con", "dc": 12, "half": true}, "damage": "2d8[poison]", "recharge": 6,
            "riders": [{"condition": "blinded"}],
        },
        "Flicker": {"timing": "bonus", "per_day": 2, "casts": ["Misty Step", "Shield of Faith"]},
    });
    for (name, expected) in expected.as_object().unwrap() {
        assert_eq!(&action(&sheet, name), expected, "{name}");
    }
}

#[test]
fn line_breaks_and_markup_make_no_difference() {
    let titles = regex::Regex::new(r"(?m)^([A-Z][A-Za-z ]+(?: \(.*\))?\.) ").unwrap();
    for block in [OLD, NEW] {
        let quoted: Vec<_> = titles
            .replace_all(block, "***$1*** ")
            .lines()
            .map(|line| format!("> {line}"))
            .collect();
        for variant in [
            block.replace('\n', " "),
            block.replace('\n', "\r\n"),
            block.replace('\n', "\r"),
            block.replace(' ', "\u{a0}"),
            block.replace("\nActions", "\nACTIONS"),
            block.replace("\nActions", "\n### Actions:"),
            block.replace(
                "STR DEX CON INT WIS CHA\n",
                "|STR|DEX|CON|INT|WIS|CHA|\n|:---:|:---:|\n|",
            ),
            block.replace("STR \t", "S tr "),
            format!("\u{feff}```\n{block}```"),
            format!("___\n> ## {}", &quoted.join("\n")[2..]),
        ] {
            assert_eq!(read(&variant), read(block), "{variant}");
        }
    }
}

#[test]
fn a_file_is_read_in_the_encodings_that_windows_saves() {
    let text =
        "Fée’s Imp AC 12 HP 9. Spit (Recharge 5–6). DC 11 Dex save or take 1d6–1 acid damage.";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows =
        b"F\xe9e\x92s Imp AC 12 HP 9. Spit (Recharge 5\x966). DC 11 Dex save or take 1d6\x961 acid damage.";
    let expected = read_text(text).unwrap();
    assert_eq!(expected.sheet.name, "Fée's Imp");
    assert_eq!(action(&expected.sheet, "Spit")["damage"], "1d6-1[acid]");
    for bytes in [text.as_bytes(), &utf16, windows] {
        assert_eq!(read_file(bytes).unwrap(), expected);
    }
}

#[test]
fn notes_as_a_gm_types_them() {
    let text = "Huge Giant Crab\nHuge beast\nac: 15\nhp: 1,200\nrusty claw: +5 to hit, 2d6+3 slashing + 1d4 cold";
    let Reading { sheet, unread } = read(text).unwrap();
    assert_eq!((sheet.name.as_str(), sheet.ac, sheet.max_hp), ("Huge Giant Crab", Some(15), 1200));
    assert_eq!(
        action(&sheet, "rusty claw"),
        json!({"attack": 5, "damage": "2d6+3[slashing]+1d4[cold]"})
    );
    assert_eq!(unread, Ability::ALL.map(Unread::Score));
}

#[test]
fn damage_with_a_condition_is_never_the_actions_own() {
    for (hit, always) in [
        ("3 (1d6) fire damage plus 2 (1d4) cold damage against undead.", Some("1d6[fire]")),
        (
            "3 (1d6) fire damage and 2 (1d4) cold damage at the start of its turn.",
            Some("1d6[fire]"),
        ),
        ("3 (1d6) fire damage, plus 2 (1d4) cold damage, if it is night.", Some("1d6[fire]")),
        ("3 (1d6) fire damage plus 2 (1d4) cold damage (while raging).", Some("1d6[fire]")),
        ("3 (1d6) fire damage. If it is night, it takes 2 (1d4) cold damage.", Some("1d6[fire]")),
        ("3 (1d6) fire damage in melee or 2 (1d4) fire damage at range.", Some("1d6[fire]")),
        ("3 (1d6) fire damage if the target is asleep.", None),
    ] {
        let bite = action(&with(&format!("Bite. Melee Attack Roll: +4. Hit: {hit}")).sheet, "Bite");
        assert_eq!(bite["damage"], json!(always), "{hit}");
        assert_eq!(bite["riders"].as_array().map(Vec::len), Some(1), "{hit}");
    }
}

#[test]
fn a_defense_with_a_qualifier_is_not_applied() {
    for (list, applied) in [
        (
            "fire, bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered",
            &["fire"][..],
        ),
        ("cold, nonmagical bludgeoning, piercing, and slashing", &["cold"]),
        ("acid, fire (while wet), piercing", &["acid", "piercing"]),
        ("bludgeoning, piercing, and slashing", &["bludgeoning", "piercing", "slashing"]),
        ("damage from spells", &[]),
    ] {
        assert_eq!(
            json!(with(&format!("Damage Resistances {list}")).sheet)["resist"],
            json!(applied),
            "{list}"
        );
    }
}

#[test]
fn multiattacks_and_breaths_of_2014() {
    let sword = "Sword. Melee Weapon Attack: +4 to hit. Hit: 1 slashing damage.";
    let sheet =
        with(&format!("Multiattack. The thing makes two melee attacks.\n{sword}\n{sword}")).sheet;
    assert_eq!(
        action(&sheet, "Multiattack"),
        json!({"makes": [{"name": "Sword", "count": 2}], "alternatives": ["Sword 2"], "partial": true})
    );
    let breaths = "Breath Weapons (Recharge 5-6). It uses one of the following breath weapons.\n\
        Hot Breath. Make a DC 11 Dexterity saving throw, taking 3 (1d6) fire damage on a failed save.";
    assert_eq!(action(&with(breaths).sheet, "Hot Breath")["recharge"], 5);
}

#[test]
fn an_entry_is_found_however_it_is_titled() {
    let save = "DC 12 Dexterity saving throw against the spray, taking 3 (1d6) acid damage on a failed save.";
    for title in [
        "Spit: ",
        "Spit. Spit. ",
        "Variant: Spit. Make a ",
        "spit (recharge 6). Make a ",
        "\x1b[1mSpit.\x1b[0m Make a ",
    ] {
        let sheet = with(&format!("Slow. It is slow.\n{title}{save}")).sheet;
        assert_eq!(sheet.actions.len(), 1, "{title}");
        assert_eq!(sheet.actions[0].name.to_lowercase(), "spit");
        assert_eq!(sheet.actions[0].damage.as_deref(), Some("1d6[acid]"));
    }
}

#[test]
fn a_multiattack_makes_only_what_it_always_may() {
    let attacks = "Claw. Melee Attack Roll: +4. Hit: 1 Fire damage.\nTail. Melee Attack Roll: +4. Hit: 1 Fire damage.";
    for (text, is_whole) in [
        ("It makes two claw attacks. It can make one tail attack in place of both.", true),
        ("It makes two claw attacks. If both hit, it makes one tail attack.", true),
        ("It makes two attacks, only one of which can be a tail attack.", true),
        ("It makes two Claw attacks and uses Wail.", false),
    ] {
        let Reading { sheet, unread } = with(&format!("Multiattack. {text}\n{attacks}"));
        assert_eq!(
            action(&sheet, "Multiattack")["makes"],
            json!([{"name": "Claw", "count": 2}]),
            "{text}"
        );
        assert_eq!(unread.is_empty(), is_whole, "{text}");
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let words = |words: &str| Unread::Words(words.to_owned());
    let bite = Unread::Entry("Bite".to_owned());
    for (lines, unread) in [
        ("Skills Juggling +3, Stealth +4", words("Juggling +3")),
        ("Saving Throws Dex +400", words("Dex +400")),
        ("Resistances Fire, Sonic", words("sonic")),
        ("Bite. Melee Attack Roll: +400. Hit: 1 Fire damage.", bite.clone()),
        ("Bite. Melee Attack Roll: +4. Hit: 9 (99999d6) Fire damage.", bite.clone()),
        ("Bite. Melee Attack Roll: +4. Hit: 9 (1d6 + PB) Fire damage.", bite.clone()),
        ("Bite. Melee Attack Roll: your spell attack. Hit: 1 Fire damage.", bite.clone()),
        ("Bite. Wisdom Saving Throw: DC 999. Failure: 1 Fire damage.", bite),
        ("Gaze. Make a DC l3 Wisdom saving throw.", Unread::Entry("Gaze".to_owned())),
        ("Multiattack. It flails about.", Unread::Entry("Multiattack".to_owned())),
    ] {
        let mut all = with(lines).unread;
        all.retain(|each| !matches!(each, Unread::Numbers { .. } | Unread::Average { .. }));
        assert_eq!(all, [unread], "{lines}");
    }
    let many = with(&"Bite. Melee Attack Roll: +4. Hit: 1 Fire damage.\n".repeat(200));
    assert_eq!((many.sheet.actions.len(), many.unread), (MAX_ACTIONS, vec![Unread::More]));
}

#[test]
fn what_is_no_stat_block_is_refused() {
    for (text, refusal) in [
        (String::new(), Refusal::NoHitPoints),
        ("Ogre AC 11".to_owned(), Refusal::NoHitPoints),
        ("Ogre HP 0".to_owned(), Refusal::NoHitPoints),
        ("Ogre HP 7d10".to_owned(), Refusal::NoHitPoints),
        ("Ogre HP 99999999999999999999".to_owned(), Refusal::NoHitPoints),
        ("Large Giant\nAC 11 HP 59".to_owned(), Refusal::NoName),
        (format!("{OLD}\n{NEW}"), Refusal::SeveralMonsters),
        ("é".repeat(MAX_TEXT + 1), Refusal::TooLong),
    ] {
        assert_eq!(read(&text), Err(refusal), "{text}");
    }
}
