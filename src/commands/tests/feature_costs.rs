//! What a feature takes and gives back, and how it changes a spell or a weapon.

use super::features::{NIMBLE, STRONG, hero};

const WISE: &str = "14 10 14 18 18 18";
const CLUB: &str = "gm: /attack greatclub as:ogre 1 who:Ash";

#[test]
fn two_saps_fall_on_one_attack() {
    let mut table = hero("fighter", 5, STRONG, "weapon mace, mastery mace");
    table.say("cy: /character new Tam class:fighter level:5");
    table.say("cy: /character edit weapon mace, mastery mace");
    table.say("cy: /combat join initiative:1");
    table.rolling(&[15, 1], "ann: /attack mace who:ogre 1");
    table.rolling(&[15, 1], "cy: /attack mace who:ogre 1");
    table.rolling(&[2], CLUB).has("sapped disadvantage");
    table.rolling(&[2], CLUB).lacks("sapped");
}

#[test]
fn a_feature_that_is_a_spell_replaces_it_and_is_used_for_it() {
    let mut table = hero("warlock", 3, WISE, "feature pact of the chain, feature fiendish vigor");
    table.say("ann: /cast find familiar with:sprite").has("Sprite").lacks("Pact slot");
    table.say("ann: /cast find familiar with:cat level:2");
    table.say("gm: /combat show").has("Cat").lacks("Sprite");
    table.say("ann: /act pact of the chain imp");
    table.say("gm: /combat show").has("Imp").lacks("Cat");
    table.say("ann: /cast false life").has("12 temp").lacks("Pact slot");
}

#[test]
fn a_twinned_spell_holds_two_with_one_slot() {
    let mut table = hero("sorcerer", 9, WISE, "feature twinned spell");
    table.say("ann: /act twinned spell");
    table.rolling(&[1], "ann: /cast hold monster who:ogre 1, ogre 2").has("Slot 5 ○");
    table.ogre_has(68).has("paralyzed");
    table.say("gm: /hp show who:ogre 2").has("paralyzed");
    table.say("ann: /act twinned spell");
    table.rolling(&[1], "ann: /cast fireball who:ogre 1").has("8d6");
}

#[test]
fn a_reaction_to_damage_gives_back_temporary_hp_and_spares_a_save() {
    let mut table = hero("monk", 4, NIMBLE, "");
    table.say("ann: /hp temp 10");
    table.say("ann: /condition add concentrating");
    table.say("ann: /hp damage 20");
    table.say("ann: click Slow Fall").has("80/80 · 10 temp");
    table.say("gm: /combat show").lacks("DC 10");
    table.say("ann: /hp damage 24 bludgeoning");
    table.say("ann: click Slow Fall").has("80/80 · 6 temp");
}

#[test]
fn a_shield_takes_martial_arts_away() {
    let mut table = hero("monk", 1, NIMBLE, "weapon mace, shield");
    table.rolling(&[10], "ann: /attack unarmed who:ogre 1").has("1d20+2");
    table.ogre_has(67);
    table.rolling(&[10, 3], "ann: /attack mace who:ogre 1");
    table.ogre_has(64);
    table.refuses("ann: /act bonus unarmed strike who:ogre 1", "would do nothing");
    table.say("ann: /character edit remove shield");
    table.rolling(&[10, 3], "ann: /attack unarmed who:ogre 1").has("1d20+6").has("1d6+4");
}

#[test]
fn relentless_rage_names_its_save_and_lets_it_be_answered() {
    let mut table = hero("barbarian", 11, STRONG, "");
    table.say("ann: /act rage");
    table.refuses("ann: /act rage", "would do nothing");
    table.say("ann: /condition add heroic inspiration");
    table.say("ann: /hp damage 90 fire").has("Relentless Rage · Constitution save · DC 10");
    table.rolling(&[2], "ann: click Roll").has("dying");
    table.rolling(&[15], "ann: click Heroic Inspiration").has("22/80");
    table.rolling(&[15, 8], "gm: /attack +20 30 fire as:ogre 1 who:Ash").has("DC 15");
}

#[test]
fn a_versatile_weapon_is_swung_in_one_hand_or_two() {
    let mut table = hero("fighter", 5, STRONG, "weapon longsword, feat great weapon fighting");
    table.rolling(&[15, 1], "ann: /attack longsword ogre 1").has("one hand");
    table.ogre_has(68 - 5);
    table.rolling(&[15, 1], "ann: /attack longsword two-handed ogre 1").has("1d10");
    table.ogre_has(68 - 5 - 7);
    table.say("ann: /attack longsword");
    table.say("ann: click Two hands").has("1d10");
}

#[test]
fn a_slot_can_be_taken_back_for_a_feature_that_casts_the_spell() {
    let mut table = hero("wizard", 18, WISE, "spell magic missile, spell burning hands");
    table.rolling(&[1], "ann: /cast magic missile ogre 1").has("Slot 1 ●●●○");
    table.rolling(&[1], "ann: click Instead: Spell Mastery").has("no slot spent");
    table.ogre_has(68 - 6);
}

#[test]
fn a_fear_that_is_given_by_hand_waits_outside_an_aura() {
    let mut table = hero("paladin", 10, STRONG, "");
    table.say("bo: /condition add frightened").has("Aura of Courage").lacks("cannot be");
    table.rolling(&[19, 2], "bo: /attack dagger who:ogre 1").has("Hit");
    table.say("ann: /condition add frightened").has("cannot be");
}

#[test]
fn a_dragon_companion_can_do_without_concentration() {
    let mut table = hero("sorcerer", 18, WISE, "subclass draconic");
    table.rolling(&[1], "ann: /cast hold monster ogre 1");
    table.say("ann: /cast summon dragon with:fire");
    table.say("ann: click Instead: Dragon Companion").has("10 rounds");
    table.ogre_has(68).has("paralyzed");
    table.say("ann: /condition remove concentrating");
    table.say("gm: /combat show").has("Draconic Spirit");
}

#[test]
fn a_slot_can_be_made_while_all_are_left() {
    let mut table = hero("sorcerer", 3, WISE, "");
    table.say("ann: /act create spell slot 1").has("Sorcery Points ●○○");
    table.rolling(&[1], "ann: /cast magic missile ogre 1").has("Slot 1 ●●●●");
    table.rolling(&[1], "ann: /cast magic missile ogre 1").has("Slot 1 ●●●○");
}

#[test]
fn a_follow_up_knows_its_target() {
    let mut table = hero("paladin", 14, STRONG, "");
    table.say("bo: /condition add stunned");
    table.say("ann: /act lay on hands 1 who:Mira");
    let asked = table.say("ann: click Restoring Touch");
    assert!(asked.buttons().iter().all(|it| !it.contains("blinded")));
    table.say("ann: click stunned").has("no longer stunned");
}

#[test]
fn small_features_say_what_they_do() {
    let mut fighter = hero("fighter", 5, STRONG, "");
    fighter.rolling(&[2], "ann: /attack greatsword ogre 1");
    fighter.rolling(&[2], "ann: /attack greatsword ogre 1");
    fighter.say("ann: /act action surge").lacks("used: action");

    let mut monk = hero("monk", 18, NIMBLE, "");
    monk.say("ann: /act superior defense");
    monk.say("ann: /hp damage 10").has("75/80");
    monk.say("ann: /hp damage 10 force").has("65/80");

    let mut ranger = hero("ranger", 13, NIMBLE, "");
    ranger.say("ann: /cast hunter's mark ogre 1");
    ranger.say("ann: /hp damage 30").has("Relentless Hunter").lacks("DC 15");
}

#[test]
fn a_retaliation_is_aimed_at_the_attacker_also_after_a_relentless_rage() {
    let mut table = hero("barbarian", 11, STRONG, "subclass berserker");
    table.say("ann: /act rage");
    table.rolling(&[15], "gm: /attack +20 90 fire as:ogre 1 who:Ash");
    table.rolling(&[15], "ann: click Roll");
    table.rolling(&[15, 1], "ann: click Retaliation").has("→ Ogre 1");
}

#[test]
fn a_roll_takes_one_reaction_from_each_creature() {
    let mut table = hero("bard", 5, WISE, "subclass lore");
    table.rolling(&[19, 4], "gm: /attack greatclub as:ogre 1 who:Mira");
    table.rolling(&[1], "ann: click Cutting Words (damage)");
    table.refuses("ann: /act cutting words", "no recent roll");
}
