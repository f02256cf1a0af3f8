//! What a feature leaves its user to pick, and the rolls and the moments that it reaches.

use super::features::{NIMBLE, STRONG, hero};

const WISE: &str = "14 10 14 18 18 18";

#[test]
fn a_second_attack_is_made_with_the_weapon_of_the_first() {
    let axes = "weapon greataxe, weapon halberd +1, mastery greataxe, mastery halberd";
    let mut table = hero("fighter", 5, STRONG, axes);
    table.rolling(&[15, 4], "ann: /attack halberd who:ogre 2");
    table.say("ann: click Cleave");
    table.rolling(&[15, 4], "ann: choose Ogre 1").has("Halberd +1").has("1d10+1");
    table.ogre_has(68 - 5);

    let bows = "subclass hunter, feature horde breaker, weapon shortbow, weapon longbow";
    for (bow, dice) in [("longbow", "1d8+4"), ("shortbow", "1d6+4")] {
        let mut table = hero("ranger", 3, NIMBLE, bows);
        table.rolling(&[15, 4], &format!("ann: /attack {bow} who:ogre 2"));
        table.say("ann: click Horde Breaker");
        table.rolling(&[15, 4], "ann: choose Ogre 1").has(dice);
    }
}

#[test]
fn the_weapon_of_an_extra_attack_is_picked() {
    let mut table = hero("fighter", 3, STRONG, "weapon shortsword, weapon dagger");
    table.say("ann: /act off hand ogre 1");
    table.rolling(&[15, 4], "ann: click Shortsword").has("Off Hand: Shortsword").has("1d6");
    table.rolling(&[15, 4], "ann: /attack off hand dagger ogre 1").has("1d4");
    table.ogre_has(68 - 8);
    table.say("ann: /character edit mastery dagger");
    table.rolling(&[15, 4], "ann: /act nick ogre 1").has("1d4");
    table.refuses("ann: /act off hand ogre 1", "spent");

    let mut table = hero("barbarian", 10, STRONG, "subclass berserker, weapon maul, weapon mace");
    table.rolling(&[15, 1], "gm: /attack greatclub as:ogre 1 who:Ash");
    table.rolling(&[15, 1], "ann: click Retaliation: Mace").has("1d6+4");
}

#[test]
fn a_repeated_save_is_against_its_condition() {
    let mut table = hero("bard", 7, WISE, "");
    table.say("gm: /combat add Quasit initiative:1");
    table.say("gm: /combat next");
    table.say("gm: /act scare who:Mira as:Quasit");
    table.rolling(&[2], "bo: click Roll");
    let repeated = table.rolling(&[2], "gm: /combat next");
    assert!(repeated.buttons().iter().any(|it| it.contains("Countercharm")));
    table.rolling(&[19], "ann: click Countercharm");
    table.say("bo: /hp show").lacks("frightened");
}

#[test]
fn a_wild_shape_has_no_species() {
    for (choices, kind) in
        [("species dwarf", "poison"), ("species tiefling, feature infernal", "fire")]
    {
        let mut table = hero("druid", 2, WISE, choices);
        table.refuses("ann: /act wild shape giant eagle", "another type");
        table.say("ann: /act wild shape wolf");
        table.say(&format!("ann: /hp damage 12 {kind}")).has("70/80");
        table.say("ann: /act leave wild shape");
        table.say(&format!("ann: /hp damage 12 {kind}")).has("64/80");
    }
}

#[test]
fn any_damage_to_a_marked_creature_reaches_another() {
    for attack in ["+20 99 piercing", "dex dc 30 2d6 fire"] {
        let mut table = hero("ranger", 11, NIMBLE, "subclass hunter");
        table.say("ann: /cast hunter's mark ogre 2");
        table.rolling(&[4], &format!("ann: /attack {attack} who:ogre 2"));
        table.say("ann: click Superior Hunter");
        table.rolling(&[4], "ann: choose Ogre 1");
        table.ogre_has(64);
    }
}

#[test]
fn one_metamagic_option_is_free_in_each_of_its_users_turns() {
    let mut table = hero("sorcerer", 20, WISE, "feature seeking spell, feature subtle spell");
    table.say("ann: /act innate sorcery").lacks("to their DC");
    table.rolling(&[1], "ann: /cast fire bolt ogre 1");
    table.rolling(&[1], "ann: click Seeking").lacks("19 of 20");
    table.say("ann: /act subtle spell").has("19 of 20");
    table.say("gm: /combat next");
    table.say("ann: /act subtle spell").has("18 of 20");
    table.say("gm: /combat next");
    table.say("gm: /combat next");
    table.say("gm: /combat next").has("Metamagic");
    table.say("ann: /act subtle spell").has("costs nothing");
    table.say("ann: /act subtle spell").has("17 of 20");
}

#[test]
fn a_type_of_damage_is_picked_for_each_hit() {
    let mut table = hero("paladin", 3, STRONG, "subclass devotion, weapon mace");
    table.say("gm: /combat add Shadow like:Shadow hp:50 initiative:1");
    table.say("ann: /act sacred weapon normal").lacks("to hit");
    table.rolling(&[15, 1], "ann: /attack mace shadow");
    table.say("ann: click Radiant Hit");
    table.say("gm: /hp show who:shadow").has("40/50");
    table.rolling(&[15, 1], "ann: /attack mace shadow");
    table.say("gm: /hp show who:shadow").has("35/50");
    table.say("ann: /act sacred weapon radiant");
    table.rolling(&[15, 1], "ann: /attack mace shadow");
    table.say("ann: /act normal damage");
    table.rolling(&[15, 1], "ann: /attack mace shadow");
    table.say("gm: /hp show who:shadow").has("20/50");

    let mut table = hero("warlock", 3, STRONG, "feature pact of the blade, weapon mace");
    table.say("gm: /combat add Shadow like:Shadow hp:50 initiative:1");
    for (kind, left) in [("radiant", "40/50"), ("normal", "35/50")] {
        table.say(&format!("ann: /act pact of the blade {kind}"));
        table.rolling(&[15, 1], "ann: /attack mace shadow");
        table.say("gm: /hp show who:shadow").has(left);
    }
}

#[test]
fn an_eldritch_smite_can_leave_its_target_standing() {
    let choices = "feature pact of the blade, feature eldritch smite, weapon mace";
    let mut table = hero("warlock", 5, STRONG, choices);
    table.rolling(&[15, 1], "ann: /attack mace ogre 1");
    table.rolling(&[1], "ann: click (no prone)");
    table.ogre_has(68 - 5 - 4).lacks("prone");
    table.refuses("ann: /act eldritch smite", "spent");
}

#[test]
fn a_roll_with_no_dc_offers_its_rollers_answers() {
    let mut table = hero("warlock", 6, WISE, "subclass fiend");
    table.rolling(&[5], "ann: /check stealth");
    table.rolling(&[7], "ann: click Own Luck").has("12");
}

#[test]
fn a_sculpted_ally_has_no_wall_to_accept() {
    let mut table = hero("wizard", 7, WISE, "subclass evoker");
    table.rolling(&[1], "ann: /cast wall of fire who:Mira, ogre 1").lacks("accept");
    table.say("bo: /hp show").has("30/30");
}
