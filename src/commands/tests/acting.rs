//! `/act`, what anyone can do, answers to a roll, and the GM's panel.

use super::*;

#[test]
fn a_dodge_gives_disadvantage_until_the_next_turn_and_takes_the_action() {
    let mut table = fight();
    table.say("ann: /act dodge").has("dodging").has("used: action");
    table.rolling(&[18, 2], "gm: /attack greatclub who:Korga as:Ogre").has("Miss");
    for _ in 0..4 {
        table.say("gm: /combat next");
    }
    table.rolling(&[18, 2, 2], "gm: /attack greatclub who:Korga as:Ogre").has("Hit");
}

#[test]
fn a_grapple_holds_until_it_is_escaped() {
    let mut table = fight();
    // Korga's DC is 8 + 3 + 4, and the ogre's Strength save +4.
    table.rolling(&[10], "ann: /act grapple who:Ogre").has("grappled");
    table.say("gm: /combat goto Ogre");
    table.rolling(&[10], "gm: click Escape");
    table.say("gm: /hp show who:Ogre").has("grappled");
    table.rolling(&[11], "gm: /act escape");
    table.say("gm: /hp show who:Ogre").lacks("grappled");
}

#[test]
fn a_shove_asks_which_kind_and_the_fallen_can_stand_up() {
    let mut table = fight();
    table.say("ann: /act shove who:Ogre");
    table.rolling(&[1], "ann: click prone").has("prone");
    table.say("gm: /act stand up as:Ogre").has("half");
    table.say("gm: /hp show who:Ogre").lacks("prone");
    table.rolling(&[1], "ann: /act shove push who:Ogre").has("5 feet");
}

#[test]
fn help_counts_for_the_next_attack_of_an_ally_and_for_no_later_one() {
    let mut table = fight();
    table.say("ann: /act help who:Ogre");
    table.rolling(&[2, 18, 1], "bo: /attack +0 1d4 who:Ogre").has("Hit");
    table.rolling(&[2, 18, 1], "bo: /attack +0 1d4 who:Ogre").has("Miss");
}

#[test]
fn hiding_takes_a_stealth_check_of_15_and_ends_with_an_attack() {
    let mut table = fight();
    table.rolling(&[12], "ann: /act hide").lacks("invisible");
    table.rolling(&[13], "ann: /act hide").has("invisible");
    table.rolling(&[2, 18, 1], "ann: /attack +0 1d4 who:Ogre").has("Hit");
    table.say("ann: /hp show").lacks("invisible");
}

#[test]
fn an_unknown_name_is_refused_and_a_french_one_is_read() {
    let mut table = fight();
    table.refuses("ann: /act juggle", "juggle");
    table.say("ann: /act esquive").has("dodging");
}

#[test]
fn shield_is_a_button_only_where_it_would_turn_the_hit() {
    let mut table = fight();
    table.say("bo: /character edit spell Shield");
    let is_offered = |said: Said| said.buttons().iter().any(|it| it.contains("Shield"));
    // The greatclub has +6, and Mira's AC of 12 would be 17.
    assert!(!is_offered(table.rolling(&[11, 1, 1], "gm: /attack greatclub who:Mira as:Ogre")));
    table.say("gm: /undo");
    assert!(is_offered(table.rolling(&[10, 1, 1], "gm: /attack greatclub who:Mira as:Ogre")));
    table.refuses("ann: click Shield", "whoever runs that creature");
    table.say("bo: click Shield").has("Miss");
    table.say("bo: /hp show").has("30/30");
}

#[test]
fn an_answer_by_name_goes_to_the_latest_roll_that_it_fits() {
    let mut table = fight();
    table.rolling(&[10, 1, 1], "gm: /attack greatclub who:Mira as:Ogre");
    table.rolling(&[10, 1, 1], "gm: /attack greatclub who:Korga as:Ogre");
    table.say("bo: /act shield").has("Miss");
    table.say("bo: /hp show").has("30/30");
    table.say("ann: /hp show").has("44/50");
}

#[test]
fn a_flat_bonus_amends_a_roll_and_only_a_gm_rules_one() {
    let mut table = fight();
    table.rolling(&[9, 3], "ann: /attack +0 1d4 who:Ogre").has("Miss");
    let menu = table.say("ann: click Amend").0.menus.remove(0);
    assert!(menu.entries.unwrap().iter().all(|it| it.value != "Success"));
    table.rolling(&[3], "ann: choose +2").has("Hit");
    table.say("gm: /hp show who:Ogre").has("65/68");
    table.say("gm: click Amend");
    table.say("gm: choose failure").has("Miss");
    table.say("gm: /hp show who:Ogre").has("68/68");
}

#[test]
fn on_a_players_turn_act_gives_the_gm_the_monsters() {
    let mut table = fight();
    table.say("gm: click Act").lacks("Korga");
    table.say("gm: choose Ogre").has("68/68");
    table.say("gm: click Stat block").has("Greatclub");
    table.say("gm: choose Greatclub");
    table.rolling(&[18, 1, 1], "gm: choose Mira").has("24/30");
    table.refuses("bo: click Act", "whoever runs that creature");
}

#[test]
fn an_answer_by_name_goes_to_a_lone_save_rather_than_to_an_older_roll() {
    let mut table = fight();
    table.say("cy: /character new Ash class:fighter level:9 scores:10 10 10 10 10 10 hp:50");
    table.rolling(&[3], "gm: /attack wis dc 19 1d6 psychic who:Ash as:ogre");
    table.rolling(&[2], "cy: click Roll").has("47/50");
    table.rolling(&[2], "cy: /save dex dc 15");
    // The d20 again, and the fighter's level.
    table.rolling(&[10], "cy: /act indomitable").has("Dexterity").has("19");
    table.say("cy: /hp show").has("47/50");
}
