//! Making a sheet by edits and menus, and what an import or a released sheet gains.

use super::features::{NIMBLE, STRONG, hero};
use super::*;

fn with_new(options: &str) -> Memory {
    Memory::prepared(&[("ann", &format!("/character new Ash {options}"))])
}

#[test]
fn the_ac_and_the_attacks_follow_what_is_typed() {
    let mut table = with_new("class:fighter level:5 scores:16 14 14 10 10 10");
    table.say("ann: /character edit armor scale mail, shield").has("AC 12 → 18");
    table.say("ann: /character edit feat defense").has("AC 18 → 19");
    table.say("ann: /character edit dex 20").lacks("AC");
    table.rolling(&[18, 2], "ann: /check stealth").has(": 7").has("Scale Mail");
    table.say("ann: /character edit armor studded leather +1").has("AC 19 → 21");
    table.say("ann: /character edit remove shield, remove armor").has("AC 21 → 15");

    table
        .say("ann: /character edit weapon longbow +1, feat archery")
        .has("+11 to hit, 1d8+6 piercing");
    table
        .say("ann: /character edit weapon longsword two-handed")
        .has("1d10+3 slashing")
        .has("+6 to hit");
    table.say("ann: /character edit weapon Axe +7 1d12+4 slashing").has("Axe · +7 to hit");
    table.say("ann: /character edit remove weapon longbow").has("Removed: Longbow +1");
    table.say("ann: /character edit xp +300, species dwarf").has("XP 0 → 300").has("44 → 49");
    table.say("ann: /character edit remove dwarf").has("49 → 44");
}

#[test]
fn a_class_decides_how_it_handles_a_weapon() {
    let mut monk = with_new("class:monk level:4 scores:10 18 14 10 16 10");
    monk.say("ann: /character edit weapon dagger, weapon maul").has("Maul · +0 to hit, 2d6");
    monk.say("ann: /character edit level 5").has("Dagger → +7, 1d8+4");
    monk.say("ann: /character edit shield").has("AC 17 → 16");

    let mut warlock = with_new("class:warlock level:5 scores:8 10 14 10 10 18");
    warlock
        .say("ann: /character edit weapon glaive, feature pact of the blade")
        .has("+7 to hit, 1d10+4");
}

#[test]
fn a_choice_that_is_not_understood_names_its_cause_and_changes_nothing() {
    let mut table = with_new("class:fighter level:5");
    table.refuses("ann: /character edit shield, species halfing", "Did you mean Halfling?");
    table.refuses("ann: /character edit subclass thief", "needs a level in Rogue");
    table.refuses("ann: /character edit subclass battle master", "not in the SRD");
    table.refuses("ann: /character edit weapon long", "Longsword, Longbow");
    table.refuses("ann: /character edit remove feature evasion", "no feature called");
    table.say("ann: /character show").lacks("Shield");
}

#[test]
fn a_feature_can_be_turned_off_and_on() {
    let mut table = hero("rogue", 11, NIMBLE, "stealth proficient");
    table.say("ann: /character edit remove reliable talent").has("Removed: Reliable Talent");
    table.rolling(&[2], "ann: /check stealth").has(": 10");
    table.say("ann: /character edit feature reliable talent");
    table.rolling(&[2], "ann: /check stealth").has(": 18");
    table.say("ann: /character edit remove sneak attack");
    table.refuses("ann: /act sneak attack", "nothing called");
}

#[test]
fn a_feat_leaves_a_total_that_already_holds_it() {
    let mut table = with_new("class:rogue level:5 scores:10 18 14 10 10 10");
    table.say("ann: /character edit initiative +7");
    table.say("ann: /character edit feat alert").has("counted already: Initiative");
    table.say("ann: /character edit level 9").has("+7 → +8");
}

#[test]
fn a_new_level_says_what_it_brings_and_offers_its_choices() {
    let mut table = with_new("class:fighter level:2 scores:16 14 14 10 10 10");
    let raised = table.say("ann: /character edit level 5").has("Extra Attack");
    assert_eq!(raised.buttons(), ["Subclass", "Masteries", "Score increase", "Undo"]);
    table.refuses("bo: click Subclass", "Ash");
    table.say("ann: click Subclass");
    table.say("ann: choose Champion").has("Improved Critical");
    table.say("ann: choose Score increase");
    table.say("ann: choose Strength 16").has("Str 16 → 18");
    table.refuses("ann: choose Dexterity 14", "nothing left");
    table.say("ann: choose Armor");
    table.say("ann: choose Chain Mail, Shield").has("AC 12 → 18");
    table.say("ann: choose Plate Armor").has("Removed: Chain Mail, Shield");
    table.say("ann: choose Species");
    table.say("ann: choose Elf");
    table.say("ann: choose Wood Elf").has("Speed 30 → 35");
    table.say("ann: /character show").has("Elf · Champion · Plate Armor").has("AC 18");
}

#[test]
fn spells_are_picked_from_the_list_of_the_class() {
    let mut table = with_new("class:cleric level:3");
    table.say("ann: click Gear");
    table.say("ann: choose Level 2 spells");
    table.say("ann: choose Aid, Silence").has("Added: Aid").has("Added: Silence");
    table.say("ann: choose Aid").has("Removed: Silence");
}

#[test]
fn the_last_levels_raise_saves_and_scores_once() {
    let mut table = with_new("class:rogue level:14 scores:10 18 14 10 10 10");
    table.say("ann: /character edit level 15").has("Wis save +0 → +5");
    table.rolling(&[10], "ann: /save wis").has(": 15");
    let mut table = with_new("class:barbarian level:20 scores:24 14 22 10 10 10");
    table.say("ann: /character show").has("Str 24");
    table.say("ann: /character edit level 19").has("Str 24 → 20");
}

#[test]
fn a_released_sheet_is_told_of_its_features_once() {
    let mut table = hero("fighter", 5, STRONG, "");
    table.say("ann: /character show").lacks("now applies");
    for document in table.documents.values_mut() {
        let json = serde_json::to_string(&**document).unwrap();
        let released = json.replace(r#","knows_features":true"#, "");
        *document = Arc::new(serde_json::from_str(&released).unwrap());
    }
    table.say("bo: /character show who:Ash").lacks("now applies");
    table.say("ann: /save str").has("now applies").has("Extra Attack");
    table.say("ann: /character show").lacks("now applies");
}

#[test]
fn an_imported_monk_keeps_its_focus_in_step() {
    let mut table = Memory::prepared(&[("ann", "/character import file:monk.json")]);
    table.say("ann: click Confirm");
    table.say("ann: /character edit level 10").has("Ki Points 8 → 10");
    table.say("gm: /combat start");
    table.say("gm: /combat add Ogre");
    table.rolling(&[10, 1], "ann: /act flurry who:ogre").has("Ki Points 9 of 10");
    // A monk of 2014 strikes twice at any level.
    table.say("gm: /hp show who:ogre").has("58/68");
}

#[test]
fn an_import_applies_what_it_knows_and_lists_the_rest() {
    let mut table = Memory::default();
    let preview = table.say("ann: /character import file:monk.json");
    let preview = preview.has("The table plays 2024").has("Way of the Kite");
    preview.has("yours to apply: Kite Step\n").has("Extra Attack").has("Evasion");
    table.say("ann: click Confirm");
    table.say("ann: /character edit remove evasion");
    table.say("ann: /character import file:monk.json");
    table.say("ann: click Confirm").has("Luck").lacks("Evasion");
}

#[test]
fn one_who_joins_without_a_sheet_is_offered_one_and_stays_in_the_fight() {
    let mut table = Memory::prepared(&[("gm", "/combat start"), ("ann", "/hp maxhp 33")]);
    table.say("ann: /combat join initiative:12");
    table.say("ann: click Make a sheet");
    table.say("ann: choose Rogue").has("Rogue 1").has("33/33").has("Dex 15");
    table.say("ann: choose Level 3").has("33/33");
    table.refuses("ann: /combat join", "already");
}

#[test]
fn the_gm_is_offered_death_saves_for_a_character_with_a_sheet() {
    let mut table = with_new("class:wizard level:5 hp:30");
    assert_eq!(table.say("bo: /hp damage 100").buttons(), ["Undo"]);
    table.say("ann: /hp damage 30");
    table.refuses("ann: click death saves", "GM");
    table.say("gm: click death saves");
    table.rolling(&[12], "ann: /hp deathsave").has("1 success");
}

#[test]
fn a_gm_sees_the_passive_scores_of_the_party() {
    let mut table = hero("rogue", 5, NIMBLE, "perception expert");
    table.say("bo: /condition add poisoned");
    let seen = table.say("gm: /party").has("Ash: Perception 19 · Insight 13");
    assert!(!seen.has("Mira: Perception 6 · Insight 6").public().contains("Perception"));
    table.say("ann: /party").lacks("Perception");
}

#[test]
fn a_long_list_of_what_an_import_left_out_comes_whole_in_a_file() {
    let import = |count: usize| {
        let mut json: serde_json::Value = serde_json::from_str(file("korga.json")).unwrap();
        for number in 1..=count {
            let name = format!("Knack{number:02}");
            let feat = serde_json::json!({ "type": "feat", "name": name, "system": {} });
            json["items"].as_array_mut().unwrap().push(feat);
        }
        let mut request = request("ann", "/character import file:korga.json");
        if let Action::Command { options, .. } = &mut request.action
            && let Value::File(upload) = &mut options[0].1
        {
            upload.url = format!("={json}");
        }
        Said(Memory::default().answer("ann", request).unwrap())
    };
    assert!(import(5).has("Knack05").lacks("whole list").0.file.is_none());
    let preview = import(40).has("Knack01").lacks("Knack40").has("whole list");
    let list = String::from_utf8(preview.0.file.unwrap().bytes).unwrap();
    assert!(list.contains("Knack01") && list.contains("Knack40"), "{list}");
}
