//! The spells and features that only a player's file has.

use super::{Memory, fight};
use crate::rules::import::{self, Imported};
use crate::rules::profile::{MAX_RULES, check_rules};
use crate::rules::sheet::Sheet;

const HEXER: &str = include_str!("../../rules/import/tests/hexer.json");

/// Cy plays the file's character, beside an ogre with 68 HP.
fn with(file: &str) -> Memory {
    let mut table = fight();
    table.say(&format!("cy: /character import file:{file}"));
    table.say("cy: click Confirm");
    table.say("cy: /combat join initiative:18");
    table
}

fn read(file: &str) -> Sheet {
    import::read(file.as_bytes()).unwrap().sheet
}

#[test]
fn an_import_names_what_it_read_and_leaves_the_books_spells_alone() {
    let said = fight().say("cy: /character import file:hexer.json");
    said.has("Black Maw; Blood Luck; Briar Lash; Drink Flame; Grave Bell; Hurled Stone; Knit;")
        .has("yours to apply: Cloud Letters")
        .has("left out of: Drink Flame");
    let rules = read(HEXER).traits.rules;
    for absent in ["Fireball", "Fou rire", "missing any", "saving throw", "next hit"] {
        assert!(!rules.contains(absent), "{absent}");
    }
}

#[test]
fn a_cantrip_grows_and_takes_the_larger_die_against_the_hurt() {
    for (file, dc) in [("hexer.json", "DC 15"), ("warden.json", "DC 14")] {
        let mut table = with(file);
        table.rolling(&[1], "cy: /cast grave bell who:ogre").has("2d8").has(dc);
        table.rolling(&[1], "cy: /cast grave bell who:ogre").has("2d12").has("from the file");
        assert_eq!(table.hp("Ogre"), 68 - 2 - 2);
    }
}

#[test]
fn a_spell_of_a_feat_keeps_its_own_ability() {
    // Proficiency 3 and Wisdom 1, where the class has Charisma 4.
    with("hexer.json").rolling(&[10, 1, 1], "cy: /cast briar lash who:ogre").has("14").has("2d6");
}

#[test]
fn a_higher_slot_adds_dice_and_a_failure_gives_a_condition_whose_end_is_known() {
    let mut table = with("hexer.json");
    table.rolling(&[2], "cy: /cast mind spear who:ogre level:3").has("4d6");
    assert_eq!(table.hp("Ogre"), 68 - 8);
    assert!(table.bears("Ogre", "incapacitated"));
    table.say("cy: /undo");
    table.rolling(&[20], "cy: /cast mind spear who:ogre").lacks("does not say");
    assert!(table.hp("Ogre") < 68 && !table.bears("Ogre", "incapacitated"));
}

#[test]
fn half_damage_is_never_guessed() {
    let mut table = with("hexer.json");
    table.rolling(&[20], "cy: /cast hurled stone who:ogre").has("enter half of 3d8");
    assert_eq!(table.hp("Ogre"), 68);
}

#[test]
fn damages_that_fall_at_other_times_wait_for_a_press_while_the_spell_lasts() {
    let mut table = with("hexer.json");
    let cast = table.say("cy: /cast black maw who:ogre").has("add blinded");
    assert_eq!(cast.buttons()[..3], ["Black Maw (save)", "Black Maw (cold)", "Black Maw (acid)"]);
    assert!(table.hp("Ogre") == 68 && !table.bears("Ogre", "blinded"));
    table.say("gm: /combat next");
    table.say("cy: click (cold)");
    table.rolling(&[3, 4], "cy: /act black maw (cold) who:ogre");
    assert_eq!(table.hp("Ogre"), 68 - 7);
    table.say("cy: /cast cloud letters").has("ends Black Maw");
    assert!(table.run("cy", "/act black maw (cold) who:ogre").is_err());
}

#[test]
fn damage_that_may_not_hang_on_the_save_or_belongs_to_a_later_hit_is_only_offered() {
    let mut table = with("hexer.json");
    let cast = table.rolling(&[1], "cy: /cast mind crush who:ogre,g1").has("Intelligence save");
    assert_eq!(cast.buttons().iter().filter(|it| it.contains("(psychic)")).count(), 1);
    table.say("cy: /cast drink flame fire level:2").has("other effects are yours");
    assert_eq!(table.hp("Ogre"), 68);
    table.rolling(&[1], "cy: /act drink flame (damage) who:ogre").has("2d6[fire]");
}

#[test]
fn healing_adds_the_modifier_and_grows() {
    for (file, spell, healed) in [("hexer.json", "knit", 3 + 4), ("warden.json", "old knit", 2 + 3)]
    {
        let mut table = with(file);
        table.say("gm: /hp damage 20 who:ogre");
        table.rolling(&[1], &format!("cy: /cast {spell} who:ogre level:2"));
        assert_eq!(table.hp("Ogre"), 48 + healed);
    }
}

#[test]
fn a_foundry_spell_has_its_choice_its_targets_and_its_half_steps() {
    let mut table = with("warden.json");
    table.refuses("cy: /cast storm shard cold who:ogre,g1", "one target");
    table.rolling(&[1], "cy: /cast storm shard cold who:ogre,g1 level:2").has("2d6[cold]");
    table.rolling(&[1], "cy: /cast storm shard thunder who:ogre level:3").has("3d6[thunder]");
    let cast = table.say("cy: /cast twin bolt level:2");
    assert_eq!(cast.buttons()[..2], ["Twin Bolt (4d8 force)", "Twin Bolt (3d8 force)"]);
    table.rolling(&[1], "cy: /act Twin Bolt (3d8 force) who:ogre").has("3d8[force]");
    table.rolling(&[1], "cy: /cast odd bolt who:ogre").has("other effects are yours");
}

#[test]
fn a_weapons_attack_is_never_rolled_as_a_spell_attack() {
    let file = HEXER.replace(r#""attackType": 1"#, r#""description": "Attack with a weapon.""#);
    let rules = read(&file).traits.rules;
    assert!(
        rules.contains("action Briar Lash (piercing)") && !rules.contains("attack "),
        "{rules}"
    );
}

#[test]
fn a_smite_is_added_to_the_hit_before_it() {
    let mut table = with("warden.json");
    table.rolling(&[15, 1], "cy: /attack mace who:ogre");
    table.rolling(&[2], "cy: /cast bright smite");
    assert_eq!(table.hp("Ogre"), 68 - 1 - 4);
}

#[test]
fn a_feature_rolls_its_dice_and_spends_its_use() {
    let mut table = with("hexer.json");
    table.rolling(&[5], "cy: /act blood luck").has("5").has("from the file");
    assert!(table.run("cy", "/act blood luck").is_err());
    table.rolling(&[1], "cy: /act venom who:ogre").has("its text may say more");
    let mut table = with("warden.json");
    table.say("gm: /hp damage 20 who:ogre");
    table.rolling(&[2], "cy: /act warm hands who:ogre");
    assert_eq!(table.hp("Ogre"), 48 + 6);
}

#[test]
fn a_card_says_that_it_came_from_the_file() {
    let mut table = with("hexer.json");
    table.say("cy: /lookup grave bell").has("d12").has("from the file");
    table.say("cy: /lookup black maw").has("2d6");
    table.say("cy: /lookup blood luck").has("from the file");
}

#[test]
fn what_was_removed_stays_removed_when_the_file_comes_again() {
    let mut table = with("hexer.json");
    let edit = table.say("cy: /character edit remove grave bell, remove blood luck");
    edit.has("Removed: Grave Bell").has("Removed: Blood Luck");
    table.say("cy: /character import file:hexer.json").lacks("Added");
    table.say("cy: click Confirm");
    assert!(table.run("cy", "/cast grave bell who:ogre").is_err());
    table.say("cy: /cast mind spear who:ogre");
}

#[test]
fn a_new_file_replaces_its_entries_but_not_those_changed_or_written_in_an_export() {
    let first = read(HEXER);
    let export = serde_json::to_string(&first).unwrap();
    assert_eq!(read(&export), first);
    let mut edited = first.clone();
    edited.traits.rules = first.traits.rules.replace("3d8", "7d8") + "trait Pack Tactics";
    edited.note_edited_entries(&first);
    let newer = HEXER.replace("3d8", "4d8").replace("4d6", "5d6");
    let mut second = read(&newer).with_corrections_of(&edited);
    second.keep_edited_entries(&edited);
    check_rules(&second).unwrap();
    let has = |part| second.traits.rules.contains(part);
    assert_eq!(["7d8", "5d6", "Pack Tactics"].map(has), [true; 3]);
    assert_eq!(["4d8", "4d6"].map(has), [false; 2]);
}

#[test]
fn spells_past_the_limit_or_with_bad_numbers_are_listed() {
    let mut file: serde_json::Value = serde_json::from_str(HEXER).unwrap();
    let spells = file["classSpells"][0]["spells"].as_array_mut().unwrap();
    spells[0]["definition"]["level"] = 12.into();
    for number in 0..100 {
        spells.push(spells[3].clone());
        spells.last_mut().unwrap()["definition"]["name"] = format!("Maw, {{{number}}}").into();
    }
    let Imported { sheet, left_out, .. } = import::read(file.to_string().as_bytes()).unwrap();
    check_rules(&sheet).unwrap();
    assert!(sheet.traits.rules.len() > MAX_RULES - 1_000);
    let lines: String = left_out.lines().iter().map(|it| it.plain(Default::default())).collect();
    assert!(lines.contains("not understood: Grave Bell") && lines.contains("limits: "), "{lines}");
}

#[test]
fn a_foundry_npc_casts_its_own_spells() {
    let mut table = fight();
    table.say("gm: /monster import file:hag.json").has("Read from the file");
    table.say("gm: /combat add Bog Crone");
    table.rolling(&[1], "gm: /cast grave bell who:ogre as:crone");
    assert_eq!(table.hp("Ogre"), 68 - 2);
}
