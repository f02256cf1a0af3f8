//! The spells of SRD 5.1, with the numbers of its text.

use super::*;

/// On the turn of Sage, a wizard of level 20 with DC 19 and +11 to hit. Korga follows, then an ogre
/// with AC 11 and 100 HP, and then two goblins with 7 HP each.
pub(super) fn casters() -> Memory {
    Memory::prepared(&[
        ("gm", "/table rules:5e edition:2014"),
        ("ann", "/character new Korga class:barbarian level:5 scores:18 14 14 8 12 10 hp:50 ac:14"),
        ("cy", "/character new Sage class:wizard level:20 scores:8 14 14 20 12 10 hp:100 ac:15"),
        ("gm", "/combat start"),
        ("cy", "/combat join initiative:25"),
        ("ann", "/combat join initiative:20"),
        ("gm", "/combat add Ogre like:Ogre initiative:10 hp:100"),
        (
            "gm",
            "/combat add Goblin Warrior like:Goblin Warrior count:2 group:true initiative:5 hp:7",
        ),
        ("gm", "/combat next"),
    ])
}

#[test]
fn damage_has_the_dice_of_2014() {
    // Every die shows 2, which fails each save and with +11 hits.
    for (spell, dealt) in [
        ("chill touch", 8),
        ("poison spray", 8),
        ("inflict wounds", 6),
        ("circle of death", 16),
        ("flame strike", 16),
        ("flame strike level:7", 20),
        ("arcane sword", 6),
        ("wind wall", 6),
        ("flame blade level:3", 6),
        ("flame blade level:4", 8),
        ("spiritual weapon level:3", 7),
        ("spiritual weapon level:4", 9),
        ("feeblemind", 8),
        ("phantasmal killer", 0),
        ("weird", 0),
        ("contagion seizure", 0),
        ("power word stun", 0),
    ] {
        let mut table = casters();
        table.rolling(&[2], &format!("cy: /cast {spell} who:ogre"));
        assert_eq!(table.hp("Ogre"), 100 - dealt, "{spell}");
    }
}

#[test]
fn cure_wounds_heals_1d8_and_not_the_undead() {
    let mut table = casters();
    table.say("bo: /character new Wren class:cleric level:3 scores:10 10 10 10 16 10");
    table.say("ann: /hp damage 40");
    table.rolling(&[4], "bo: /cast cure wounds who:Korga").has("1d8+3").has("17/50");
    table.rolling(&[4], "bo: /cast cure wounds who:Korga level:2").has("28/50");
    table.rolling(&[4], "bo: /cast healing word who:Korga").has("1d4+3").has("35/50");
    table.say("gm: /combat add Zombie like:Zombie hp:20");
    table.say("gm: /hp damage 10 who:zombie");
    table.say("bo: /cast cure wounds who:zombie").has("not affected");
    assert_eq!(table.hp("Zombie"), 10);
}

#[test]
fn sleep_takes_the_weakest_first_and_passes_over_the_undead() {
    let mut table = casters();
    table.say("gm: /combat add Zombie like:Zombie hp:1");
    table.say("gm: /hp damage 4 who:g2");
    // 3 and 7 are exactly the 10 that were rolled.
    let said = table.rolling(&[2], "cy: /cast sleep who:monsters").lacks("concentrat");
    said.has("10 HP of creatures").has("too many HP");
    let asleep = |table: &Memory| {
        ["Goblin Warrior 1", "Goblin Warrior 2", "Ogre", "Zombie"]
            .map(|name| table.bears(name, "unconscious"))
    };
    assert_eq!(asleep(&table), [true, true, false, false]);
    table.say("cy: /undo");
    table.rolling(&[1], "cy: /cast sleep who:monsters level:2").has("7 HP of creatures");
    assert_eq!(asleep(&table), [false, true, false, false]);
    table.say("gm: /hp damage 1 who:g2");
    assert_eq!(asleep(&table), [false; 4]);
    table.rolling(&[2], "cy: /cast color spray who:g1, ogre").has("12 HP of creatures");
    assert!(table.bears("Goblin Warrior 1", "blinded") && !table.bears("Ogre", "blinded"));
}

#[test]
fn counterspell_goes_by_level_and_the_slot_is_lost() {
    let mut table = casters();
    table.say("bo: /character new Mira class:wizard level:9 scores:8 14 12 18 12 10");
    table.rolling(&[1], "bo: /cast fireball who:ogre");
    table.rolling(&[1], "cy: /cast counterspell").has("countered").has("Slot 3 ●●○");
    assert_eq!(table.hp("Ogre"), 100);
    table.say("bo: /cast fly who:Mira").has("Slot 3 ●○○");

    // Level 5 is DC 15, and Sage has +5.
    for (face, left) in [(9, 92), (10, 100)] {
        let mut table = casters();
        table.say("bo: /character new Mira class:wizard level:9 scores:8 14 12 18 12 10");
        table.rolling(&[1], "bo: /cast cone of cold who:ogre");
        table.rolling(&[face], "cy: /cast counterspell");
        assert_eq!(table.hp("Ogre"), left);
    }
    casters().say("cy: /cast counterspell who:ogre").has("up to level 3").has("d20+5");
}

#[test]
fn a_polymorphed_creature_has_the_beasts_hp_and_the_rest_carries_over() {
    let mut table = casters();
    table.say("ann: /hp damage 10");
    let before = table.creatures();
    table.say("cy: /cast polymorph wolf who:Korga").has("11/11").has("own HP 40/50");
    table.say("ann: /hp damage 6").has("5/11");
    table.say("ann: /hp heal 2").has("7/11");
    table.say("ann: /hp damage 10").has("37/50").has("3 carried over").lacks("(+");
    table.say("cy: /hp show").lacks("concentrating");
    (0..3).for_each(|_| drop(table.say("ann: /undo")));
    table.say("cy: /condition remove concentrating");
    table.say("ann: /hp show").has("40/50").lacks("own HP");
    table.say("cy: /undo");
    table.say("cy: /undo");
    assert_eq!(table.creatures(), before);
}

#[test]
fn a_form_changes_no_sheet_and_no_maximum() {
    let mut table = casters();
    table.say("cy: /cast aid who:Korga");
    table.say("cy: /cast polymorph wolf who:Korga").has("16/16").has("own HP 55/55");
    table.say("ann: /condition remove aid");
    table.say("ann: /character edit ac 15");
    table.say("ann: /hp set 0").has("50/50");
    table.rolling(&[1], "cy: /cast polymorph cat who:ogre");
    table.say("cy: /cast power word kill who:ogre");
    assert_eq!(table.hp("Ogre"), 0);
}

#[test]
fn a_conjuring_brings_more_of_what_is_weaker() {
    for (typed, last) in
        [("black bear", "Black Bear 4"), ("dire wolf", "Dire Wolf 2"), ("wolf", "Wolf 8")]
    {
        let mut table = casters();
        table.say(&format!("cy: /cast conjure animals {typed}"));
        assert!(table.bears(last, "summoned"));
        table.say("cy: /condition remove concentrating");
        assert!(table.bears(last, "vanished"));
    }
    casters().say("cy: /cast conjure animals wolf level:5").has("Only 11 of 16");
    casters().refuses("cy: /cast conjure animals mammoth", "2");
    let mut table = casters();
    table.say("cy: /cast animate objects large");
    assert_eq!(table.hp("Animated Object 2"), 50);
    table.say("cy: /cast find steed warhorse");
    assert_eq!(table.hp("Warhorse"), 19);
}

#[test]
fn guidance_adds_to_one_check_and_ends() {
    let mut table = casters();
    table.say("cy: /cast guidance who:Korga");
    table.rolling(&[3], "ann: /check history dc 5");
    table.rolling(&[3], "ann: click Guidance Die").has("5");
    table.say("cy: /hp show").lacks("concentrating");
}

#[test]
fn shocking_grasp_has_advantage_against_metal_and_stops_reactions() {
    let mut table = casters();
    table
        .rolling(&[2], "cy: /cast shocking grasp who:ogre")
        .has("not in metal armor")
        .lacks("advantage");
    table.say("cy: click metal armor").has("advantage");
}

#[test]
fn a_mirror_image_is_attacked_in_its_casters_place() {
    let mut table = casters();
    table.say("cy: /cast mirror image");
    // A 5 finds Sage, whose AC is 15. From a 6 it is a duplicate, whose AC is 12.
    table.rolling(&[5, 7], "gm: /attack greatclub as:ogre who:Sage").has("Miss").lacks("duplicate");
    table.rolling(&[6, 5], "gm: /attack greatclub as:ogre who:Sage").has("aimed at a duplicate");
    table.rolling(&[6, 6], "gm: /attack greatclub as:ogre who:Sage").has("a duplicate is hit");
    table.say("cy: /hp show").has("100/100").has("mirror image 2");
    table.rolling(&[7, 15, 1, 1], "gm: /attack greatclub as:ogre who:Sage").has("94/100");
}

#[test]
fn spirit_guardians_wait_for_a_turn_and_spiritual_weapon_needs_no_concentration() {
    let mut table = casters();
    table.say("cy: /cast spirit guardians radiant").has("starts a turn");
    table.rolling(&[2], "cy: /cast spiritual weapon who:g1").lacks("no longer");
    table.pass_turns(2);
    table.rolling(&[2], "gm: click Spirit Guardians");
    assert_eq!(table.hp("Ogre"), 94);
}

#[test]
fn a_dull_mind_finds_nothing_funny() {
    let mut table = casters();
    table.say("gm: /combat add Wolf");
    table.rolling(&[1], "cy: /cast hideous laughter who:wolf").has("not affected");
    // An ogre's Intelligence is 5.
    table.rolling(&[1], "cy: /cast tasha's hideous laughter who:ogre").has("incapacitated");
}

#[test]
fn branding_smite_waits_for_the_next_hit() {
    let mut table = casters();
    table.say("ann: /cast shining smite level:0").has("Branding Smite");
    table.rolling(&[15, 3, 3, 3], "ann: /attack axe who:ogre").has("6 radiant");
    assert!(table.bears("Ogre", "branded"));
    table.rolling(&[15, 3], "ann: /attack axe who:ogre").lacks("radiant");
}

#[test]
fn true_strike_counts_on_the_next_turn_only() {
    let mut table = casters();
    table.say("cy: /cast true strike who:ogre");
    table.rolling(&[2], "cy: /cast fire bolt who:ogre").lacks("advantage");
    table.pass_turns(4);
    table.rolling(&[2], "cy: /cast fire bolt who:ogre").has("advantage");
    table.rolling(&[2], "cy: /cast fire bolt who:ogre").lacks("advantage");
}

#[test]
fn harm_leaves_1_hp_and_an_enfeebled_ogre_deals_half() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast harm who:g1");
    assert_eq!(table.hp("Goblin Warrior 1"), 1);
    table.rolling(&[1], "cy: /cast harm who:ogre");
    assert_eq!(table.creature("Ogre").vitals.max_health(), 86.0);
    table.rolling(&[10], "cy: /cast ray of enfeeblement who:ogre");
    // 2d8+4 comes to 13.
    table.rolling(&[15, 4, 5], "gm: /attack greatclub as:ogre who:Korga").has("44/50");
}

#[test]
fn sanctuary_turns_a_harmful_spell_and_outlasts_a_kind_one() {
    let mut table = casters();
    table.say("cy: /cast sanctuary who:Sage");
    table.say("cy: /cast bless who:Korga");
    table.say("gm: /combat add Mage");
    table.rolling(&[1], "gm: /cast hold person as:mage who:Sage level:0").has("someone else");
    table.say("cy: /cast hold person who:mage").has("no longer sanctuary");
}

#[test]
fn what_only_the_other_edition_has_says_so_once() {
    let mut table = casters();
    let said = table.rolling(&[1], "cy: /cast vitriolic sphere who:monsters").text();
    assert_eq!(said.matches("taken from the rules of 2024").count(), 1, "{said}");
    table.say("cy: /lookup hex").has("From the rules of 2024");
    table.say("cy: /lookup befuddlement").has("Feeblemind").has("4d6").lacks("rules of");
    table.say("cy: /lookup darkvision").has("60 feet");
    table.say("cy: /cast bigbys hand fist who:ogre").has("Arcane Hand").lacks("rules of");
    super::spells::casters().say("cy: /cast feeblemind who:ogre").has("Befuddlement");
}

#[test]
fn telekinesis_is_a_contest_that_a_tie_loses() {
    // Sage has +5, and the ogre's Strength +4.
    for (faces, is_held) in [([10, 11], false), ([10, 10], true)] {
        let mut table = casters();
        table.rolling(&faces, "cy: /cast telekinesis who:ogre");
        assert_eq!(table.bears("Ogre", "restrained"), is_held);
    }
}

#[test]
fn a_druid_of_2014_has_the_beasts_hp() {
    let mut table = casters();
    table.say("bo: /character new Wren class:druid level:2 hp:17");
    table.say("bo: /act wild shape wolf").has("11/11").has("own HP 17/17");
    table.say("bo: /hp damage 13").has("15/17");
}

#[test]
fn hunters_mark_adds_to_weapons_only() {
    let mut table = casters();
    table.say("ann: /cast hunter's mark who:ogre level:0");
    table.rolling(&[15, 3, 3], "ann: /attack axe who:ogre").has("10 slashing");
    table.say("cy: /cast hunter's mark who:ogre");
    table.rolling(&[2], "cy: /cast fire bolt who:ogre");
    assert_eq!(table.hp("Ogre"), 82);
}

#[test]
fn a_feeble_mind_has_minus_5_until_it_is_healed() {
    let mut table = casters();
    table.say("gm: /combat add Mage");
    table.rolling(&[1], "cy: /cast feeblemind who:mage");
    table.refuses("gm: /cast fireball as:mage who:Korga", "feeblemind");
    table.rolling(&[10], "gm: /check int who:mage").has("-8");
    table.say("cy: /cast heal who:mage");
    assert!(!table.bears("Mage", "feeblemind"));
}

#[test]
fn the_end_of_haste_does_not_incapacitate() {
    let mut table = casters();
    table.say("cy: /cast haste who:ogre");
    table.say("cy: /condition remove concentrating");
    assert!(table.bears("Ogre", "lethargic") && !table.bears("Ogre", "incapacitated"));
}

#[test]
fn three_failed_saves_turn_a_contagions_poison_into_its_disease() {
    let mut table = casters();
    table.rolling(&[2], "cy: /cast contagion flesh rot who:ogre");
    table.pass_turns(11);
    assert!(table.bears("Ogre", "flesh rot") && !table.bears("Ogre", "poisoned"));
    table.say("gm: /hp damage 5 fire who:ogre");
    assert_eq!(table.hp("Ogre"), 90);
    table.say("cy: /cast lesser restoration diseased who:ogre");
    assert!(!table.bears("Ogre", "flesh rot"));
}

#[test]
fn slow_delays_a_spell_of_one_action_on_an_11() {
    let mut table = casters();
    table.say("gm: /combat add Mage");
    table.rolling(&[1], "cy: /cast slow who:mage");
    table.rolling(&[11], "gm: /cast fire bolt as:mage who:ogre level:0").has("delayed");
    assert_eq!(table.hp("Ogre"), 100);
    table.rolling(&[11], "gm: /cast fire bolt as:mage who:ogre level:0").has("Hit");
    table.rolling(&[10], "gm: /cast fire bolt as:mage who:ogre level:0").has("Hit");
}

#[test]
fn tentacles_crush_whom_they_hold_with_no_save() {
    let mut table = casters();
    table.say("cy: /cast black tentacles");
    table.pass_turns(2);
    table.rolling(&[1], "gm: click Black Tentacles");
    table.pass_turns(4);
    table.rolling(&[20], "gm: click Black Tentacles");
    assert_eq!(table.hp("Ogre"), 100 - 3 - 18);
}

#[test]
fn stoneskin_stops_half_of_a_club_and_none_of_a_spell() {
    let mut table = casters();
    table.say("cy: /cast stoneskin who:Korga");
    table.rolling(&[15, 4, 4], "gm: /attack greatclub as:ogre who:Korga").has("44/50");
    table.say("cy: /cast stoneskin who:ogre");
    table.say("bo: /character new Wren class:druid level:5");
    table.rolling(&[1], "bo: /cast wind wall who:ogre");
    assert_eq!(table.hp("Ogre"), 97);
}
