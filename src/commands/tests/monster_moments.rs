//! When a stat block's rules come into play: at which distance, in whose turn, and at what cost.

use super::Said;
use super::stat_blocks::fight_with;

impl Said {
    #[track_caller]
    fn offering(self, label: &str, is_offered: bool) -> Self {
        let buttons = self.buttons();
        assert_eq!(buttons.iter().any(|it| it == label), is_offered, "{label}: {buttons:?}");
        self
    }
}

#[test]
fn a_javelin_is_melee_unless_it_is_thrown() {
    let mut table = fight_with(&["Ogre", "Stone Giant"]);
    table.rolling(&[15, 1], "gm: /attack javelin who:giant").offering("Deflect Missile", false);
    table
        .rolling(&[15, 1], "gm: /attack javelin thrown who:giant")
        .offering("Deflect Missile", true);
    table.say("gm: /attack greatclub").offering("Ranged", false);
    table.say("gm: /attack javelin").offering("Ranged", true);
    table.say("gm: click Ranged").has("Javelin · ranged").offering("Ranged", false);
}

#[test]
fn a_multiattack_and_a_character_can_throw_too() {
    let mut table = fight_with(&["Gladiator", "Stone Giant"]);
    table
        .rolling(&[15, 1], "gm: /attack multiattack ranged who:giant")
        .offering("Deflect Missile", true);
    table.say("ann: /character edit weapon spear");
    table.say("ann: /attack spear").offering("Ranged", true).offering("Two hands", true);
    table.say("gm: /condition add prone who:giant");
    // From afar, a prone target gives disadvantage.
    table.rolling(&[19, 2], "ann: /attack spear thrown who:giant").has("beyond 5 feet");
}

#[test]
fn force_is_redirected_only_when_no_damage_is_left() {
    // The javelin deals 2d6+4, and the giant takes 1d10+6 off.
    for (faces, is_offered) in [([15, 6, 6], false), ([15, 1, 1], true)] {
        let mut table = fight_with(&["Ogre", "Stone Giant"]);
        table.rolling(&faces, "gm: /attack javelin thrown who:giant");
        table.rolling(&[1], "gm: click Deflect").offering("Redirect Force", is_offered);
    }
}

#[test]
fn what_lasts_this_turn_ends_with_a_third_creatures_turn() {
    let mut table = fight_with(&["Ogre", "Zombie", "Pirate Captain"]);
    table.rolling(&[15, 1], "gm: /attack rapier who:korga as:pirate");
    table.say("gm: /hp show who:pirate").has("Rapier");
    table.say("gm: /combat next");
    table.say("gm: /hp show who:pirate").lacks("Rapier");
}

#[test]
fn a_dragon_takes_shapes_up_to_its_own_challenge_rating() {
    let mut table = fight_with(&["Adult Bronze Dragon"]);
    table.say("gm: /cast shapechange with:polar bear as:dragon");
    table.say("gm: /hp show who:dragon").lacks("lightning");
    table.say("gm: /cast shapechange with:archmage as:dragon");
    table.refuses("gm: /cast shapechange with:zombie as:dragon", "only a beast or a humanoid");

    let mut table = fight_with(&["Couatl"]);
    table.refuses("gm: /cast shapechange with:archmage as:couatl", "at most 4");
}

#[test]
fn a_spell_that_only_a_legendary_action_casts_is_paid_for_by_that() {
    let mut table = fight_with(&["Ogre", "Lich"]);
    table.rolling(&[1], "gm: /cast fear who:ogre as:lich");
    table.refuses("gm: /cast fear who:ogre as:lich", "Frightening Gaze is spent");
}

#[test]
fn a_stench_reaches_allies_and_an_aura_for_enemies_does_not() {
    fight_with(&["Hezrou", "Cultist"]).say("gm: /combat next").has("Stench");
    fight_with(&["Hezrou", "Zombie"]).say("gm: /combat next").lacks("Stench");
    fight_with(&["Pit Fiend", "Cultist"]).say("gm: /combat next").lacks("Fear Aura");
}

#[test]
fn a_tail_is_refused_against_the_one_in_the_jaws() {
    let mut table = fight_with(&["Giant Crocodile"]);
    table.rolling(&[15, 1], "gm: /attack bite who:korga");
    table.refuses("gm: /attack tail who:korga", "cannot be used on").has("grappled");
    table.rolling(&[15, 1], "gm: /attack tail who:korga anyway:true").has("prone");
}

#[test]
fn a_guardian_turns_a_hit_on_its_ward_with_one_press() {
    let mut table = fight_with(&["Shield Guardian", "Mage"]);
    table.rolling(&[15, 1], "ann: /attack +5 1d4 who:mage").offering("Protection", false);
    table.rolling(&[14, 1], "ann: /attack +5 1d4 who:mage").offering("Protection", true);
    table.say("gm: click Protection");
    table.say("gm: /hp show who:mage").has("80/81");
}

#[test]
fn a_curse_changes_its_bearer_once() {
    let mut table = fight_with(&["Wererat"]);
    table.rolling(&[15, 1], "gm: /attack bite who:korga");
    table.rolling(&[1], "ann: click Roll");
    let said = table.say("gm: /hp damage 50 who:korga");
    said.has("10/50").lacks("Wererat: Wererat").lacks("no longer cursed");
    table.say("gm: /hp damage 10 who:korga").has(" 0/50");
}

#[test]
fn a_condition_with_an_actions_name_says_what_it_does() {
    let mut table = fight_with(&["Merfolk Skirmisher"]);
    table.rolling(&[15, 1], "gm: /attack ocean spear who:korga");
    table.say("gm: /combat next").has("Ocean Spear (1 round) → ");
}
