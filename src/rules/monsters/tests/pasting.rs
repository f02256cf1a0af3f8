//! What copying does to a stat block, and what is said about the numbers that were not used.

use serde_json::json;

use super::action;
use super::reading::{assert_has, with};
use crate::i18n::Locale;
use crate::rules::monsters::parse::read;
use crate::rules::monsters::read_text;

const CLAW: &str = "Claw. Melee Attack Roll: +4. Hit: 1 Fire damage.";

fn warnings(lines: &str) -> Vec<String> {
    with(lines).warnings().iter().map(|line| line.plain(Locale::ENGLISH)).collect()
}

#[test]
fn a_save_is_read_however_it_is_written() {
    for text in [
        "Ray (1/Day). Make a DC 12 Wis-\ndom saving throw or take 7 (2d6) poi-\nson damage.",
        "Ray (1/Day). Make a DC 12 Wis- dom sav- ing throw or take 7 (2d6) poi-son dam\u{ad}\nage.",
        "Ray (1/Day).Each creature makes a DC12 Wisdom saving throw or takes 2d6 poison damage.",
        "Ray (1/Day). Make a Wisdom saving throw (DC 12) or take 7 (2d6) poison damage.",
        "Ray (1/Day). Make a Wisdom saving throw against DC 12, taking 2d6 poison damage.",
        "Ray (1/Day). Wisdom Saving Throw: DC 12. Fail: 2d6 Poison damage.",
        "Ray (1/Day): Wis save DC 12 or 2d6 poison",
        "Ray (1/Day): DC 12 Wis, 2d6 poison dmg",
    ] {
        let reading = with(text);
        assert_eq!(reading.unread, [], "{text}");
        let save = json!({"ability": "wis", "dc": 12, "half": false});
        let expected = json!({"save": save, "damage": "2d6[poison]", "per_day": 1});
        assert_has(&action(&reading.sheet, "Ray"), expected);
    }
    let own_save = "Tough. It makes a Constitution saving throw (DC 5 plus the damage taken).";
    assert_eq!(with(own_save).sheet.actions, []);
}

#[test]
fn an_attack_is_read_however_it_is_written() {
    for text in [
        "Bite. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage, and, if the target is small, it falls.",
        "Bite. Melee Weapon Attack: +4 to hit. Hit: (1d6 + 2) piercing damage.",
        "Bite. Melee Weapon Attack. +4 to hit, reach 5 ft. Hit. 5 (1d6 + 2) piercing damage.",
        "Bite Melee Weapon Attack: +4 to hit, reach 5 ft.Hit: 5 (1D6+2) Piercing damage.",
        "Actions\nBite\nMelee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage.",
        "- **Bite.** <span class=\"a\">Melee Attack Roll:</span> &#43;4. Hit: 1d6+2 [[Piercing]] damage.",
    ] {
        let reading = with(&format!("CR 1\n{text}"));
        assert_eq!(reading.unread, [], "{text}");
        let expected = json!({"attack": 4, "damage": "1d6+2[piercing]"});
        assert_has(&action(&reading.sheet, "Bite"), expected);
        assert_eq!(reading.sheet.traits.features, [], "{text}");
    }
    let untyped = with("Bite. Melee Attack Roll: +4. Hit: (1d10 + 3)").sheet;
    assert_eq!(action(&untyped, "Bite")["damage"], "1d10+3");
}

#[test]
fn a_list_of_spells_keeps_its_dc_and_every_spell() {
    let sheet = with(
        "CR 5\nSpellcasting. Its spellcasting ability is Wisdom (spell save DC17, spell attack +8).\n\
         - At will: light A, mage hand +, and web",
    )
    .sheet;
    let spells = ["Light", "Mage Hand", "Web"];
    assert_has(&json!(sheet), json!({"spell_dc": 17, "spell_attack": 8, "spells": spells}));
}

#[test]
fn a_name_has_no_markup_around_it() {
    for top in [
        "## Bog Imp <!-- check CR -->",
        "---\ntags: monster\n---\n# Bog Imp",
        "Here is my boss:\n\n```md\n**Bog Imp**",
        "![map](imp.png)\n{{monster,frame\n## Bog Imp",
    ] {
        let sheet = read(&format!("{top}\nTiny fiend\nAC 12\nHP 9")).unwrap().sheet;
        assert_eq!(sheet.name, "Bog Imp", "{top}");
    }
}

#[test]
fn a_multiattack_is_as_written() {
    let others = "Tail Barb. Melee Attack Roll: +4. Hit: 1 Fire damage.\n\
        Dread. Wisdom Saving Throw: DC 11. Failure: 1 Fire damage.";
    for (text, makes) in [
        ("It makes two attacks and uses Dread.", [("Claw", 2), ("Dread", 1)]),
        ("It uses Dread and makes three attacks.", [("Dread", 1), ("Claw", 3)]),
        (
            "It makes three attacks: two with its claws and one with its barb.",
            [("Claw", 2), ("Tail Barb", 1)],
        ),
        (
            "It makes three attacks—one with its claw and two with its barb.",
            [("Claw", 1), ("Tail Barb", 2)],
        ),
    ] {
        let reading = with(&format!("Multiattack. {text}\n{CLAW}\n{others}"));
        let makes = makes.map(|(name, count)| json!({"name": name, "count": count}));
        assert_eq!(action(&reading.sheet, "Multiattack")["makes"], json!(makes), "{text}");
        assert_eq!(reading.unread, [], "{text}");
    }
    let lacking = "Multiattack. It makes two attacks: one with its claw and one with its horn.";
    assert_eq!(warnings(&format!("{lacking}\n{CLAW}")), ["⚠️ Not fully read: Multiattack"]);
}

#[test]
fn without_line_breaks_the_first_trait_is_kept() {
    for last_field in [
        "Languages Common, Goblin Proficiency Bonus +2",
        "Languages Common, Goblin",
        "Languages —",
        "Senses passive Perception 10",
        "Challenge 1/2 (100 XP) Proficiency Bonus (PB) +2",
        "CR 1 Skirmisher 200 XP",
    ] {
        let reading = with(&format!("{last_field} Sly Step. It is hard to catch."));
        let features = json!([{"name": "Sly Step", "timing": "trait"}]);
        assert_eq!(json!(reading.sheet)["features"], features, "{last_field}");
        assert_eq!(reading.unread, [], "{last_field}");
    }
    let unknown = warnings("Languages its own Sly Step. It is hard to catch.");
    assert_eq!(unknown, ["⚠️ Not fully read: Sly Step. It is hard to catch."]);
}

#[test]
fn a_rating_that_was_copied_last_is_read() {
    let sheet = with(&format!("{CLAW}\nCR 3 Brute\n700 XP")).sheet;
    assert_eq!(sheet.traits.cr.as_deref(), Some("3"));
}

#[test]
fn every_number_that_is_not_used_is_listed() {
    for (text, listed) in [
        ("Spines. Whoever grabs it takes 5 (1d10) piercing damage.", "Spines 1d10"),
        ("Spines. Whoever grabs it takes 3 fire damage.", "Spines 3 fire damage"),
        ("Net. It takes a DC 14 Strength check to get free.", "Net DC 14"),
        ("Gust. Make a DC 13 Strength or Dexterity saving throw.", "Gust DC 13"),
        ("Gaze. Make a DC 11 Wisdom saving throw, then a DC 11 Charisma one.", "Gaze DC 11"),
        ("Bite. Melee Attack Roll: +4. Hit: 1d6 + PB fire damage.", "Bite 1d6 + PB"),
        ("Bite. Melee Attack Roll: +4. Hit: 2d6kh1 fire damage.", "Bite 2d6kh1"),
        ("Bite. Melee Attack Roll: +4. Hit: 3 (1d6) sonic damage.", "Bite sonic damage"),
        ("Slow. It is slow.\nDamage Immunities fire", "Slow Damage Immunities fire"),
    ] {
        let expected = format!("⚠️ In the text, but not on the sheet: {listed}");
        assert_eq!(warnings(text).last(), Some(&expected), "{text}");
    }
}

#[test]
fn a_number_that_cannot_be_right_is_pointed_out() {
    let imp = "Imp AC 31 HP 900 Str 9 Dex 9 Con 9 Int 9 Wis 9 Cha 9 CR 1/2\n\
        Bite. Melee Attack Roll: +14. Hit: 13 (21d8 + 4) Fire damage.\n\
        Gaze. Wisdom Saving Throw: DC 31. Failure: 1 Fire damage.";
    let warnings = read_text(imp).unwrap().warnings;
    assert_eq!(
        Vec::from_iter(warnings.iter().map(|line| line.plain(Locale::ENGLISH))),
        [
            "⚠️ Unusual for its CR: AC 31, HP 900, Bite +14 to hit, Bite 21d8+4, Gaze DC 31",
            "⚠️ The average does not match the dice, which I kept: Bite 13 (21d8 + 4)",
        ]
    );
}
