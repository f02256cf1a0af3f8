//! What single spells do. Each expected number is worked out from the spell's entry in the SRD.

use super::spells::casters;

#[test]
fn divine_favor_adds_to_a_weapon_and_not_to_a_spell() {
    let mut table = casters();
    table.say("cy: /cast divine favor");
    table.rolling(&[15, 2, 2], "cy: /attack +5 1d8 slashing who:ogre").has("2 radiant");
    table.rolling(&[15, 2], "cy: /cast fire bolt who:ogre").lacks("radiant");
}

#[test]
fn death_ward_leaves_one_hit_point_once() {
    let mut table = casters();
    table.say("cy: /cast death ward who:Korga");
    table.say("gm: /hp damage 60 who:Korga").has("1/50");
    table.say("gm: /hp damage 5 who:Korga").has("0/50");
    table.say("cy: /cast death ward who:ogre");
    table.say("cy: /cast power word kill who:ogre");
    assert_eq!(table.hp("Ogre"), 68);
}

#[test]
fn mage_armor_counts_its_bearers_dexterity() {
    let mut table = casters();
    table.say("cy: /cast mage armor who:Mira");
    table.rolling(&[14, 1], "gm: /attack +0 1d4 as:ogre who:Mira").has("Miss");
    table.rolling(&[15, 1], "gm: /attack +0 1d4 as:ogre who:Mira").has("Hit");
}

#[test]
fn faerie_fire_and_blur_change_attacks_against_their_bearer() {
    let mut table = casters();
    table.say("gm: /condition add invisible who:ogre");
    table.rolling(&[1], "cy: /cast faerie fire who:ogre");
    table.rolling(&[2, 15, 1], "ann: /attack axe who:ogre").has("22 🎯 Hit");
    table.say("bo: /cast blur");
    table.rolling(&[19, 2], "gm: /attack +0 1d4 as:g1 who:Mira").has("Miss");
}

#[test]
fn chill_touch_stops_healing_and_shield_stops_magic_missile() {
    let mut table = casters();
    table.rolling(&[15, 1, 1, 1, 1], "cy: /cast chill touch who:ogre");
    table.say("cy: /cast cure wounds who:ogre");
    assert_eq!(table.hp("Ogre"), 64);
    table.say("gm: /condition add shielded who:ogre");
    table.say("bo: /cast magic missile who:ogre").has("Shield stops");
    assert_eq!(table.hp("Ogre"), 64);
}

#[test]
fn hypnotic_pattern_ends_with_damage_and_needs_one_who_can_be_charmed() {
    let mut table = casters();
    table.say("gm: /combat add Animated Armor");
    table.rolling(&[1], "cy: /cast hypnotic pattern who:ogre, armor");
    table.refuses("gm: /attack greatclub as:ogre who:Korga", "charmed");
    table.say("gm: /attack slam as:armor who:Korga");
    table.say("gm: /hp damage 1 who:ogre").has("no longer charmed");
    table.say("gm: /attack greatclub as:ogre who:Korga");
}

#[test]
fn the_banished_are_not_there() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast banishment who:ogre");
    table.rolling(&[1], "bo: /cast fireball who:monsters");
    assert_eq!(table.hp("Ogre"), 68);
    assert_eq!(table.hp("Goblin Warrior 1"), 2);
}

#[test]
fn sleep_deepens_after_a_second_failure_and_damage_ends_it() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast sleep who:ogre");
    table.pass_turns(3);
    assert!(table.bears("Ogre", "unconscious"));
    table.say("gm: /hp damage 1 who:ogre");
    assert!(!table.bears("Ogre", "unconscious") && !table.bears("Ogre", "incapacitated"));
}

#[test]
fn aid_raises_hit_points_and_their_maximum_while_it_lasts() {
    let mut table = casters();
    table.say("gm: /hp damage 20 who:Korga");
    table.say("cy: /cast aid who:Korga level:3").has("40/60");
    table.say("ann: /rest").has("50/50");
}

#[test]
fn power_word_kill_slays_up_to_a_hundred_hit_points() {
    let mut table = casters();
    table.say("gm: /combat add Hill Giant");
    table.say("cy: /cast power word kill who:ogre");
    table.rolling(&[2], "cy: /cast power word kill who:giant level:0");
    assert_eq!(table.hp("Ogre"), 0);
    assert_eq!(table.hp("Hill Giant"), 105 - 24);
}

#[test]
fn ice_knife_hits_one_and_bursts_on_all() {
    let mut table = casters();
    table.rolling(&[2], "cy: /cast ice knife who:ogre, g1");
    assert_eq!(table.hp("Ogre"), 68 - 2 - 4);
    assert_eq!(table.hp("Goblin Warrior 1"), 10 - 4);
}

#[test]
fn a_warding_bond_shares_what_it_halves() {
    let mut table = casters();
    table.say("bo: /cast warding bond who:Korga");
    table.say("gm: /hp damage 10 fire who:Korga").has("45/50");
    table.say("bo: /hp show").has("25/30");
}

#[test]
fn three_failed_saves_turn_flesh_to_stone() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast flesh to stone who:ogre");
    table.pass_turns(3 + 4);
    assert!(table.bears("Ogre", "restrained") && !table.bears("Ogre", "petrified"));
    table.pass_turns(4);
    assert!(table.bears("Ogre", "petrified"));
}

#[test]
fn damage_grows_with_the_slot_and_cantrips_with_their_caster() {
    // Every die shows 2, so the ogre fails each save and the archmage always hits.
    for (cast, damage) in [
        ("cy: /cast fireball level:5", 20),
        ("cy: /cast circle of death level:8", 24),
        ("cy: /cast disintegrate level:7", 66),
        ("cy: /cast magic missile level:3", 15),
        ("cy: /cast scorching ray level:4", 20),
        ("cy: /cast ice storm level:6", 16),
        ("cy: /cast flame strike level:6", 24),
        ("cy: /cast sacred flame", 8),
        ("bo: /cast sacred flame", 4),
        ("bo: /cast acid arrow level:3", 5),
    ] {
        let mut table = casters();
        table.rolling(&[2], &format!("{cast} who:ogre"));
        assert_eq!(table.hp("Ogre"), 68 - damage, "{cast}");
    }
}

#[test]
fn lasting_damage_comes_at_the_end_of_its_bearers_turn() {
    for (spell, at_once, later) in
        [("weird", 10, 5), ("phantasmal killer level:5", 5, 5), ("vitriolic sphere level:5", 12, 5)]
    {
        let mut table = casters();
        table.rolling(&[1], &format!("cy: /cast {spell} who:ogre"));
        assert_eq!(table.hp("Ogre"), 68 - at_once, "{spell}");
        table.pass_turns(3);
        assert_eq!(table.hp("Ogre"), 68 - at_once - later, "{spell}");
    }
}

#[test]
fn resistance_takes_a_die_off_its_type_once_a_turn() {
    let mut table = casters();
    table.say("cy: /cast resistance fire who:ogre");
    table.rolling(&[3], "gm: /hp damage 10 cold who:ogre");
    assert_eq!(table.hp("Ogre"), 58);
    // The ogre saves with 20 - 1, and takes half of 8 times 6, less 4.
    table.rolling(&[20], "bo: /cast fireball who:ogre");
    assert_eq!(table.hp("Ogre"), 58 - 20);
    table.rolling(&[3], "gm: /hp damage 10 fire who:ogre");
    assert_eq!(table.hp("Ogre"), 28);
}

#[test]
fn the_reduced_still_deal_one_damage() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast enlarge/reduce reduced who:ogre");
    table.rolling(&[15, 1, 4], "gm: /attack +5 1d4 slashing as:ogre who:Korga").has("49/50");
}

#[test]
fn sanctuary_turns_away_attacks_and_aimed_spells_but_no_area() {
    let mut table = casters();
    table.say("gm: /combat add Mage");
    table.say("cy: /cast sanctuary who:ogre");
    table.rolling(&[1], "gm: /attack +20 1d4 as:g1 who:ogre").has("someone else");
    table.rolling(&[1], "gm: /cast magic missile as:mage who:ogre");
    assert_eq!(table.hp("Ogre"), 68);
    table.rolling(&[1], "bo: /cast fireball who:ogre");
    assert_eq!(table.hp("Ogre"), 60);
}

#[test]
fn the_ordeal_of_being_raised_fades_by_one_with_each_long_rest() {
    let mut table = casters();
    table.say("gm: /hp damage 100 who:Korga");
    table.say("cy: /cast raise dead who:Korga").has("1/50");
    // Korga's Wisdom adds 1.
    for total in [7, 8, 9, 10, 11, 11] {
        table.rolling(&[10], "ann: /save wis").has(&format!(": {total}"));
        table.say("ann: /rest");
    }
}

#[test]
fn prayer_of_healing_brings_a_short_rest_once_a_day() {
    let mut table = casters();
    table.say("gm: /hp damage 20 who:Korga");
    table.say("ann: /use rage");
    table.rolling(&[4], "cy: /cast prayer of healing who:Korga").has("38/50");
    table.say("ann: /use rage").has("●●○");
    table.say("cy: /cast prayer of healing who:Korga").has("not affected");
}

#[test]
fn a_cure_asks_which_condition_only_if_there_are_several() {
    let mut table = casters();
    table.say("gm: /condition add poisoned who:Korga");
    table.say("cy: /cast lesser restoration who:Korga").has("no longer poisoned");
    table.say("gm: /condition add poisoned who:Korga");
    table.say("gm: /condition add blinded who:Korga");
    table.say("cy: /cast lesser restoration who:Korga").has("Which one?");
    table.say("cy: click blinded").has("no longer blinded").lacks("no longer poisoned");
}

#[test]
fn a_mark_moves_for_free_only_from_one_who_has_fallen() {
    for spell in ["hex", "hunter's mark"] {
        let mut table = casters();
        table.say(&format!("cy: /cast {spell} who:g1")).has("Slot 1 ●●●○");
        table.say(&format!("cy: /cast {spell} who:g2")).has("Slot 1 ●●○○");
        table.say("gm: /hp damage 10 who:g2").has("moved for free");
        table.say(&format!("cy: /cast {spell} who:ogre")).lacks("Slot 1");
        table.rolling(&[15, 1, 1], "cy: /attack +5 1d4 piercing who:ogre");
        assert_eq!(table.hp("Ogre"), 66);
    }
}

#[test]
fn hex_hinders_the_ability_that_was_named() {
    let mut table = casters();
    table.say("cy: /cast hex str who:ogre");
    table.say("gm: /request athletics who:ogre").has("disadvantage");
    table.say("gm: /request stealth who:ogre").lacks("disadvantage");
}

#[test]
fn mirror_image_takes_three_hits() {
    let mut table = casters();
    table.say("bo: /cast mirror image");
    for left in ["mirror image 2", "mirror image 1", "no longer mirror image"] {
        table.rolling(&[3], "gm: /attack +20 1d4 as:ogre who:Mira").has(left);
    }
    table.rolling(&[3], "gm: /attack +20 1d4 as:ogre who:Mira").has("27/30");
}

#[test]
fn the_dying_are_steadied_and_only_the_dead_are_revived() {
    let mut table = casters();
    table.say("gm: /hp damage 50 who:Korga");
    table.say("cy: /cast revivify who:Korga").lacks("1/50");
    table.say("cy: /cast spare the dying who:Korga").has("stable");
    table.say("gm: /hp damage 50 who:Korga").has("dead");
    table.say("cy: /cast revivify who:Korga").has("1/50");
}

#[test]
fn hex_adds_its_die_to_each_hit_of_its_caster_and_never_twice() {
    let mut table = casters();
    table.say("cy: /cast hex who:ogre");
    // Four beams of 1d10 and 1d6, with every die a 5.
    table.rolling(&[5], "cy: /cast eldritch blast who:ogre");
    assert_eq!(table.hp("Ogre"), 68 - 4 * 10);
    table.rolling(&[15, 1], "ann: /attack axe who:ogre");
    assert_eq!(table.hp("Ogre"), 28 - 5);
    table.rolling(&[15, 1, 1], "cy: /attack +5 1d4 piercing + hex who:ogre");
    assert_eq!(table.hp("Ogre"), 23 - 2);
    table.rolling(&[15, 1, 1], "cy: /attack +5 1d4 piercing + hex who:g1");
    assert_eq!(table.hp("Goblin Warrior 1"), 9);
}

#[test]
fn hold_person_needs_a_humanoid_and_sleep_one_who_tires() {
    let mut table = casters();
    table.say("gm: /combat add Zombie");
    table.rolling(&[1], "cy: /cast hold person who:ogre").has("not affected").has("humanoid");
    table.rolling(&[1], "cy: /cast sleep who:zombie").has("not affected");
    assert!(!table.bears("Ogre", "paralyzed") && !table.bears("Zombie", "incapacitated"));
}

#[test]
fn a_shining_smite_gives_advantage_and_a_divine_one_hurts_the_undead_more() {
    let mut table = casters();
    table.say("gm: /combat add Mummy");
    table.rolling(&[15, 1], "cy: /attack +5 1d4 slashing who:ogre");
    table.say("cy: /cast shining smite");
    table.rolling(&[2, 15, 1], "ann: /attack axe who:ogre").has("22 🎯 Hit");
    table.rolling(&[15, 1], "cy: /attack +5 1d4 slashing who:mummy");
    table.rolling(&[2], "cy: /cast divine smite").has("6 radiant");
}

#[test]
fn polymorph_lends_a_beasts_numbers_after_a_failed_save_until_its_hit_points_are_gone() {
    let mut table = casters();
    table.rolling(&[20], "bo: /cast polymorph wolf who:ogre level:0");
    assert!(!table.bears("Ogre", "shape-shifted"));
    table.rolling(&[1], "cy: /cast polymorph wolf who:ogre");
    table.say("gm: /hp show who:ogre").has("11 temp").has("AC 12");
    table.say("gm: /attack bite as:ogre who:Korga");
    table.say("gm: /hp damage 12 who:ogre").has("no longer shape-shifted");
    table.say("gm: /hp show who:ogre").has("67/68").has("AC 11");
}
