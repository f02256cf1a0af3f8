//! What spells do not reach or allow: senses, other planes, forms, and hits of the wrong kind.

use super::spell_clauses::on_sages_turn;
use super::spells::casters;

#[test]
fn a_typed_smite_needs_a_melee_hit() {
    let mut table = casters();
    table.say("cy: /character edit weapon longbow");
    table.rolling(&[15, 1], "cy: /attack longbow who:ogre");
    for smite in ["divine smite", "searing smite", "shining smite"] {
        table.refuses(&format!("cy: /cast {smite}"), "cannot be added to that hit");
    }
    table.rolling(&[1], "cy: /cast ensnaring strike");
}

#[test]
fn raising_the_dead_names_its_limits() {
    let mut table = casters();
    table.say("gm: /combat add Zombie");
    table.say("gm: /hp damage 100 radiant who:zombie,g1");
    table.say("cy: /cast revivify who:g1").has("within the last minute");
    table.say("cy: /cast true resurrection who:zombie").has("what it was in life");
    table.rolling(&[1], "cy: /cast disintegrate who:g2");
    table.say("cy: /cast revivify who:g2").has("not affected");
    table.say("cy: /cast true resurrection who:g2 level:0");
    assert_eq!(table.hp("Goblin Warrior 2"), 10);
}

#[test]
fn goodberries_add_up_and_can_be_handed_over() {
    let mut table = casters();
    table.say("bo: /cast goodberry");
    table.say("bo: /act share goodberry who:Korga");
    table.say("bo: /cast goodberry").has("goodberry 19");
    table.say("ann: /hp damage 5");
    table.say("ann: /act eat goodberry").has("46/50").has("no longer shared berry");
}

#[test]
fn the_banished_have_no_aura_and_the_exiled_no_turn() {
    let mut table = casters();
    table.say("gm: /combat add Hezrou initiative:18");
    table.rolling(&[1], "cy: /cast divine word who:hezrou");
    table.say("gm: /hp damage 100 who:ogre,g1,g2");
    let turn = table.say("gm: /combat next").has("Mira's turn").lacks("Stench");
    assert!(turn.buttons().concat().contains("End the fight"));
}

#[test]
fn a_burning_web_hurts_and_frees_as_the_turn_starts() {
    let mut table = casters();
    table.say("bo: /cast web").has("strikes nobody yet");
    table.rolling(&[1], "bo: /cast web who:ogre");
    table.say("gm: /hp damage 5 fire who:ogre");
    table.pass_turns(1);
    let turn = table.say("gm: /combat next").has("2d4 fire");
    assert!(turn.buttons().concat().contains("Burning Web"));
    table.rolling(&[3, 4], "bo: /act burning web who:ogre");
    assert_eq!(table.hp("Ogre"), 68 - 5 - 7);
    assert!(!table.bears("Ogre", "restrained"));
}

#[test]
fn the_damage_that_a_player_types_is_their_characters() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast charm monster who:ogre");
    table.say("gm: /hp damage 3 who:ogre").has("end the charm if");
    assert!(table.bears("Ogre", "charmed"));
    table.say("cy: /cast invisibility who:Korga");
    table.say("ann: /hp damage 3 who:ogre").has("no longer invisible");
    assert!(!table.bears("Ogre", "charmed"));
    table.say("ann: /undo");
    table.say("ann: /hp show").has("invisible");
}

#[test]
fn a_form_is_held_to_its_types_and_sizes() {
    let mut table = casters();
    table.refuses("cy: /cast shapechange with:stone golem", "not construct or undead");
    table.refuses("cy: /cast animal shapes who:Korga with:elephant", "not Huge or Gargantuan");
}

#[test]
fn a_forcecage_calls_for_a_save_to_teleport_and_its_box_stops_attacks() {
    let mut table = casters();
    table.say("gm: /combat add Mage");
    table.say("cy: /cast forcecage box who:mage");
    table.say("ann: /attack +20 5 who:mage").has("no effect");
    table.rolling(&[1], "gm: /cast misty step as:mage").has("Charisma save").lacks("30 feet");
    table.rolling(&[20], "gm: /cast misty step as:mage");
    assert!(!table.bears("Mage", "forcecage"));
}

#[test]
fn a_flaming_sphere_burns_only_later_and_ramming_takes_a_bonus_action() {
    let mut table = on_sages_turn();
    table.say("cy: /cast flaming sphere who:ogre");
    assert_eq!(table.hp("Ogre"), 68);
    table.rolling(&[1], "cy: /cast flaming sphere who:ogre").has("bonus action");
    assert_eq!(table.hp("Ogre"), 66);
    table.pass_turns(1);
    table.rolling(&[1], "cy: /cast flaming sphere who:ogre").lacks("bonus action");
}

#[test]
fn a_monsters_senses_count_against_blur_darkness_and_fog() {
    let mut table = casters();
    table.say("gm: /combat add Animated Armor");
    table.say("gm: /combat add Imp");
    table.say("bo: /cast blur");
    table.rolling(&[15, 2], "gm: /attack slam as:armor who:Mira").has("Hit");
    table.say("cy: /cast darkness who:imp");
    table
        .rolling(&[2, 15, 1], "gm: /attack sting as:imp who:Korga")
        .has("Hit")
        .has("Imp sees Korga");
    table.say("cy: /cast fog cloud who:imp");
    table.rolling(&[2, 15], "gm: /attack sting as:imp who:Korga").has("Miss");
}

#[test]
fn a_condition_is_named_for_what_its_spell_does() {
    let mut table = casters();
    table.say("cy: /cast silence who:Mira");
    table.refuses("bo: /cast fire bolt who:ogre", "cannot cast that spell: silenced");
    table.say("bo: /act leave the silence").has("no longer deafened, silenced");
    table.rolling(&[1], "cy: /cast dominate monster who:ogre").has("charmed + dominated");
}

#[test]
fn a_hound_bites_and_a_phantasm_hurts_once_a_turn() {
    let mut table = on_sages_turn();
    table.say("cy: /cast faithful hound").has("Slot 4");
    table.rolling(&[1], "cy: /act hound bites who:ogre");
    assert_eq!(table.hp("Ogre"), 64);
    table.refuses("cy: /act hound bites who:g1", "Hound Bites");
    table.rolling(&[1], "cy: /cast phantasmal force who:ogre");
    table.pass_turns(5);
    table.rolling(&[1], "cy: /cast phantasmal force who:ogre");
    table.refuses("cy: /cast phantasmal force who:ogre", "in this turn already");
}

#[test]
fn a_beast_cannot_cast_and_its_form_goes_with_its_temp_hp() {
    let mut table = casters();
    table.say("cy: /cast polymorph who:Mira with:wolf");
    table.refuses("bo: /cast fire bolt who:ogre", "cannot cast spells");
    table.say("bo: /hp temp 0").has("no longer shape-shifted");
}

#[test]
fn a_conjured_elemental_holds_one_creature() {
    let mut table = casters();
    table.say("cy: /cast conjure elemental fire");
    table.rolling(&[1], "cy: /cast conjure elemental who:ogre");
    table.rolling(&[1], "cy: /cast conjure elemental who:g1").has("not affected");
}

#[test]
fn the_confused_lose_their_action_on_a_low_roll() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast confusion who:ogre");
    table.pass_turns(1);
    table.rolling(&[1, 3], "gm: /combat next").has("going south");
    table.refuses("gm: /attack greatclub who:Korga", "cannot act");
}

#[test]
fn the_laughing_cannot_stand_up() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast hideous laughter who:ogre");
    table.say("gm: /act stand up as:ogre").has("not affected");
    assert!(table.bears("Ogre", "incapacitated") && table.bears("Ogre", "prone"));
}

#[test]
fn curing_blindness_frees_nobody_from_a_stomach() {
    let mut table = casters();
    table.say("gm: /combat add Giant Frog");
    table.rolling(&[19, 1], "gm: /attack bite as:frog who:g1");
    table.say("gm: /act swallow as:frog who:g1").has("swallowed");
    table.say("cy: /cast heal who:g1").lacks("no longer");
    table.say("gm: /hp show who:g1").has("swallowed");
}

#[test]
fn the_plain_attack_points_to_the_one_that_a_spell_gives() {
    let mut table = casters();
    table.say("cy: /character edit weapon club");
    table.say("cy: /cast shillelagh");
    table.say("cy: /attack club who:ogre").has("the plain attack");
    table.say("cy: /cast alter self claws");
    table.say("cy: /act natural weapon who:ogre").lacks("the plain attack");
    table.say("cy: /attack unarmed strike who:ogre").has("the plain attack");
}

#[test]
fn disintegrate_breaks_a_resilient_sphere_and_spares_whoever_is_inside() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast resilient sphere who:ogre");
    table.say("cy: /cast disintegrate who:ogre");
    assert!(!table.bears("Ogre", "resilient sphere"));
    assert_eq!(table.hp("Ogre"), 68);
}

#[test]
fn a_beacon_of_hope_raises_typed_healing_and_recalls_a_total() {
    let mut table = casters();
    table.say("cy: /cast beacon of hope who:Korga");
    table.say("ann: /hp damage 40");
    table.rolling(&[3], "ann: /hp heal 2d4+2").has("20/50").lacks("difference");
    table.say("ann: /hp heal 5").has("25/50").has("difference");
    table.rolling(&[3], "ann: /roll 2d4+2 # healing");
    table.say("ann: click Heal me").has("difference");
}

#[test]
fn the_slowed_make_one_attack_in_a_turn() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast slow who:ogre");
    table.pass_turns(2).has("only one attack");
    table.refuses("gm: /attack 2x greatclub who:Korga", "only one attack");
    table.rolling(&[2], "gm: /attack greatclub who:Korga");
    table.refuses("gm: /attack greatclub who:Korga", "only one attack");
}

#[test]
fn one_save_against_a_sanctuary_decides_all_darts() {
    let mut table = casters();
    table.say("gm: /combat add Mage");
    table.say("cy: /cast sanctuary who:ogre");
    table.rolling(&[20, 3, 3, 3, 3, 3], "gm: /cast magic missile as:mage who:ogre");
    assert_eq!(table.hp("Ogre"), 68 - 12);
}

#[test]
fn a_stinking_cloud_leaves_reactions() {
    let mut table = casters();
    table.say("gm: /combat add Mage initiative:18");
    table.say("cy: /cast stinking cloud");
    table.pass_turns(1);
    table.rolling(&[1], "cy: /cast stinking cloud who:mage");
    table.refuses("gm: /cast fireball as:mage who:Korga", "has no action");
    let hit = table.rolling(&[3], "ann: /attack +13 1 who:mage");
    assert!(hit.buttons().concat().contains("Shield"));
}

#[test]
fn each_spell_counts_its_own_failed_saves() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast flesh to stone who:ogre");
    table.rolling(&[1], "cy: /cast contagion wis who:ogre");
    for _ in 0..7 {
        table.rolling(&[1], "gm: /combat next");
    }
    assert!(table.bears("Ogre", "failed saves") && table.bears("Ogre", "failed contagion saves"));
    assert!(!table.bears("Ogre", "contagion") && !table.bears("Ogre", "petrified"));
}

#[test]
fn each_turn_recalls_what_a_wall_does_to_attacks() {
    for (wall, reminder) in [("wind wall", "misses"), ("blade barrier", "add -5")] {
        let mut table = casters();
        table.say("cy: /combat join initiative:1");
        table.rolling(&[1], &format!("cy: /cast {wall} who:ogre"));
        table.pass_turns(1).has(reminder);
        table.pass_turns(1).has(reminder);
    }
}

#[test]
fn one_press_takes_a_magic_weapons_bonus_off_another_weapon() {
    let mut table = casters();
    table.say("cy: /cast magic weapon who:Korga");
    table.rolling(&[15, 4], "ann: /attack +5 1d8 who:ogre").has("the enchanted weapon");
    assert_eq!(table.hp("Ogre"), 68 - 5);
    table.say("ann: click another weapon");
    assert_eq!(table.hp("Ogre"), 68 - 4);
}

#[test]
fn a_phantasm_hurts_in_the_turn_of_its_casting_and_only_its_believer() {
    let mut table = on_sages_turn();
    table.rolling(&[1], "cy: /cast phantasmal force who:ogre");
    table.rolling(&[3], "cy: /cast phantasmal force who:ogre");
    assert_eq!(table.hp("Ogre"), 68 - 6);
    table.say("cy: /cast phantasmal force who:g1").has("name a level");
}

#[test]
fn a_cure_that_finds_nothing_says_so() {
    let mut table = casters();
    table.say("cy: /cast greater restoration drained who:Korga").has("no such").has("score");
    table.say("cy: /cast lesser restoration poisoned who:Korga").has("no such");
    table.rolling(&[1], "cy: /cast blindness blinded who:ogre");
    table.say("cy: /cast lesser restoration blinded who:ogre").lacks("no such");
}

#[test]
fn a_steed_is_taken_to_be_near_its_rider() {
    let mut table = on_sages_turn();
    table.say("cy: /cast find steed celestial");
    table.say("gm: /hp damage 20 who:steed,Sage");
    table.rolling(&[3], "cy: /cast cure wounds who:Sage").has("steed within 5 feet");
}

#[test]
fn an_elemental_that_holds_someone_is_not_offered() {
    let mut table = on_sages_turn();
    table.say("cy: /cast conjure elemental fire");
    table.rolling(&[1], "cy: /cast conjure elemental who:ogre");
    table.pass_turns(2);
    for _ in 0..2 {
        table.rolling(&[1], "gm: /combat next").lacks("🌀");
    }
}
