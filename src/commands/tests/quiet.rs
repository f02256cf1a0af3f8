//! What replies leave out, so that they ask less of their readers.

use super::*;

#[test]
fn a_change_lists_only_the_conditions_that_it_touched() {
    let mut table = fight();
    table.say("gm: /condition add poisoned who:Mira");
    table.say("bo: /cast blur").lacks("poisoned");
    table.say("gm: /hp damage 3 who:Mira").has("concentration save").lacks("poisoned");
    table.say("gm: /hp heal 3 who:Mira").lacks("concentrating").lacks("poisoned");
    table.say("bo: /hp show").has("poisoned").has("concentrating (Blur)");
}

#[test]
fn the_board_leaves_out_the_conditions_of_the_dead() {
    let mut table = fight();
    table.say("gm: /condition add poisoned who:ogre");
    table.say("gm: /combat show").has("poisoned");
    table.say("gm: /hp damage 100 who:ogre").lacks("poisoned");
    table.say("gm: /combat show").lacks("poisoned");
    table.say("gm: /hp show who:ogre").has("poisoned");
}

#[test]
fn a_check_has_no_again_and_no_odds() {
    let mut table = fight();
    let has_again =
        |said: Said| said.buttons().iter().any(|it| it.contains("Again") || it.contains("Odds"));
    assert!(!has_again(table.say("ann: /check stealth")));
    assert!(has_again(table.say("ann: /roll d20")));
}

#[test]
fn a_use_that_only_counts_down_is_told_in_private() {
    let mut table = fight();
    assert_eq!(table.say("bo: /use slot 1").has("●●●○").public(), "");
    assert!(table.say("gm: /use slot 1 who:Mira").public().contains("●●○○"));
    assert!(table.say("ann: /use rage").public().contains("raging"));
}
