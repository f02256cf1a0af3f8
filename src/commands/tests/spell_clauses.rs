//! The small print of spells: what ends them, whom they spare, and what a later use takes.

use super::spells::casters;
use super::*;

/// The usual fight, in the turn of Sage, who has joined it last.
pub(super) fn on_sages_turn() -> Memory {
    let mut table = casters();
    table.say("cy: /combat join initiative:1");
    table.pass_turns(4);
    table
}

#[test]
fn the_button_to_drop_heated_metal_is_its_holders() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast heat metal who:ogre");
    table.say("gm: click Drop the Metal");
    assert!(!table.bears("Ogre", "heat metal"));
}

#[test]
fn a_ghost_that_cannot_possess_stays_where_it_is() {
    let mut table = casters();
    table.say("gm: /combat add Ghost");
    table.say("cy: /cast protection from evil and good who:Korga");
    table.say("gm: /attack possession as:ghost who:Korga");
    table.rolling(&[1], "ann: click Roll").has("cannot be possessed");
    assert!(!table.bears("Ghost", "possessing"));
}

#[test]
fn telekinesis_holds_one_target_and_only_while_it_lasts() {
    let mut table = on_sages_turn();
    table.rolling(&[1], "cy: /cast telekinesis who:ogre");
    table.rolling(&[1], "cy: /cast telekinesis who:g1").has("falls if it is in the air");
    assert!(!table.bears("Ogre", "restrained") && table.bears("Goblin Warrior 1", "restrained"));
    table.say("cy: /condition remove concentrating");
    assert!(!table.bears("Goblin Warrior 1", "restrained"));
}

#[test]
fn only_the_highest_slot_dispels_imprisonment() {
    for (prison, condition) in [("slumber", "unconscious"), ("gem", "imprisoned")] {
        let mut table = casters();
        table.rolling(&[1], &format!("cy: /cast imprisonment {prison} who:ogre level:0"));
        table.rolling(&[20], "cy: /cast dispel magic who:ogre").has("level 9");
        assert!(table.bears("Ogre", condition));
        table.say("cy: /cast dispel magic imprisonment level:9");
        assert!(!table.bears("Ogre", condition));
    }
}

#[test]
fn the_enlarged_count_as_one_size_larger() {
    let mut table = casters();
    table.say("gm: /combat add Wolf");
    table.say("gm: /combat add Hill Giant");
    table.say("ann: /act grapple who:giant").has("not affected");
    table.say("cy: /cast enlarge/reduce enlarged who:Korga");
    table.rolling(&[15, 1], "gm: /attack bite as:wolf who:Korga").has("Hit").lacks("prone");
    table.rolling(&[1], "ann: /act grapple who:giant");
    assert!(table.bears("Hill Giant", "grappled"));
}

#[test]
fn minor_elementals_reach_fifteen_feet_and_make_no_hit_critical() {
    let mut table = casters();
    table.say("bo: /cast conjure minor elementals fire level:0");
    table.say("gm: /condition add paralyzed who:ogre");
    table.rolling(&[5], "bo: /cast fire bolt who:ogre");
    table.say("bo: click within 15 feet");
    // 2d10 and 2d8.
    assert_eq!(table.hp("Ogre"), 68 - 4 * 5);
}

#[test]
fn mind_spike_shows_the_invisible_to_its_caster_alone() {
    let mut table = casters();
    table.say("gm: /condition add invisible who:ogre");
    table.rolling(&[1], "cy: /cast mind spike who:ogre");
    table.rolling(&[2], "cy: /cast fire bolt who:ogre").lacks("disadvantage");
    table.rolling(&[2], "bo: /cast fire bolt who:ogre").has("disadvantage");
}

#[test]
fn break_enchantment_ends_only_what_the_otherworldly_caused() {
    for (monster, action, is_ended) in [("Lion", "roar", false), ("Mummy", "dreadful glare", true)]
    {
        let mut table = casters();
        table.say(&format!("gm: /combat add {monster}"));
        table.rolling(&[1], &format!("gm: /attack {action} as:{monster} who:ogre"));
        assert!(table.bears("Ogre", "frightened"));
        table.say("cy: /cast dispel evil and good");
        table.say("cy: /act break enchantment who:ogre");
        assert_eq!(table.bears("Ogre", "frightened"), !is_ended, "{monster}");
    }
}

#[test]
fn a_concentration_ends_with_the_last_thing_that_it_holds() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast hold monster who:ogre, g1 level:6");
    table.say("gm: /condition remove paralyzed who:ogre").lacks("no longer concentrating");
    table.say("gm: /condition remove paralyzed who:g1").has("no longer concentrating");
    table.say("gm: /undo");
    table.say("cy: /hp show").has("concentrating");
    table.rolling(&[20], "bo: /cast hideous laughter who:ogre").lacks("concentration");
    table.rolling(&[20], "bo: /cast entangle who:ogre").has("concentration");
    table.say("cy: /cast hex who:ogre");
    table.say("bo: /cast remove curse who:ogre").has("no longer concentrating (Hex)");
}

#[test]
fn a_zone_strikes_twice_in_a_turn_unless_its_text_forbids_that() {
    let mut table = on_sages_turn();
    table.say("cy: /cast wall of fire who:none");
    table.pass_turns(3);
    for _ in 0..2 {
        table.rolling(&[1], "gm: click Wall of Fire");
    }
    assert_eq!(table.hp("Ogre"), 68 - 2 * 5);
    table.rolling(&[1], "cy: /cast moonbeam who:ogre");
    table.refuses("cy: /cast moonbeam who:ogre", "in this turn already");
}

#[test]
fn a_steed_shares_its_riders_healing_and_goes_when_they_die() {
    let mut table = on_sages_turn();
    table.say("cy: /cast find steed fey");
    table.say("gm: /hp damage 20 who:Sage, steed");
    table.rolling(&[1], "bo: /cast cure wounds who:Sage");
    assert_eq!(table.hp("Otherworldly Steed"), 5 + 2 + 4);
    table.say("bo: click steed beyond 5 feet");
    assert_eq!(table.hp("Otherworldly Steed"), 5);
    table.say("gm: /hp damage 86 who:Sage");
    assert!(table.bears("Otherworldly Steed", "summoned"));
    table.say("gm: /hp damage 100 who:Sage");
    assert!(table.bears("Otherworldly Steed", "vanished"));
}

#[test]
fn a_curse_adds_its_die_once_to_each_spell() {
    let mut table = on_sages_turn();
    table.rolling(&[1], "cy: /cast bestow curse damage who:ogre");
    table.rolling(&[1], "cy: /cast acid splash who:ogre");
    table.rolling(&[1], "cy: /cast magic missile who:ogre").has("3×");
    assert_eq!(table.hp("Ogre"), 68 - (4 + 1) - (6 + 1));
}

#[test]
fn a_familiar_is_no_beast_and_does_not_attack() {
    let mut table = on_sages_turn();
    table.refuses("cy: /cast find familiar wolf", "0");
    table.say("cy: /cast find familiar baboon");
    table.say("bo: /cast animal friendship who:baboon").has("not affected").has("beast");
    table.refuses("cy: /attack bite as:baboon who:ogre", "cannot harm");
    table.say("cy: /act help as:baboon who:ogre");
    table.say("cy: /cast find familiar baboon").has("vanished");
    table.say("gm: /hp show who:baboon").lacks("vanished");
}

#[test]
fn a_typed_shield_turns_the_hit_that_has_just_landed() {
    let mut table = fight();
    table.rolling(&[14, 4], "gm: /attack +0 1d4 as:ogre who:Mira").has("26/30");
    table.say("bo: /cast shield").has("Miss").has("Slot 1 ●●●○");
    table.say("bo: /hp show").has("30/30").has("AC 17");
}

#[test]
fn hellish_rebuke_is_offered_after_damage_from_a_save() {
    let mut table = fight();
    table.say("bo: /character edit spell Hellish Rebuke");
    table.say("gm: /combat add Hell Hound");
    table.rolling(&[1], "gm: /attack fire breath as:hound who:Mira");
    table.say("bo: click Roll");
    table.say("bo: click Hellish Rebuke").has("Slot 1 ●●●○");
}

#[test]
fn what_a_ward_has_prevented_is_not_told() {
    let mut table = casters();
    table.say("cy: /cast death ward who:Korga").has("instant death fails");
    table.say("gm: /hp damage 500 who:Korga").has("1/50").lacks("outright");
    table.say("gm: /combat add Specter");
    table.say("cy: /cast aura of life who:Sage").lacks("life, aura of life");
    table.say("cy: /cast aura of life who:Mira").lacks("Slot 4");
    table.rolling(&[15, 2], "gm: /attack life drain as:specter who:Mira").lacks("off the maximum");
}

#[test]
fn a_choice_that_takes_a_higher_slot_is_refused_with_a_lower() {
    let mut table = on_sages_turn();
    table.refuses("cy: /cast create undead ghast", "level 8 or higher");
    table.say("cy: click Level 8").has("Ghast");
    assert!(table.bears("Ghast 2", "summoned"));
}

#[test]
fn only_a_save_that_will_be_rolled_is_promised() {
    let promise = "a save at the end of each turn";
    casters().rolling(&[1], "cy: /cast hold monster who:ogre").has(promise);
    casters().rolling(&[20], "cy: /cast ray of enfeeblement who:ogre").lacks(promise);
    let mut table = casters();
    table.rolling(&[1], "cy: /cast fear who:ogre").lacks(promise);
    table.pass_turns(3).has("in sight (Ogre)");
}

#[test]
fn a_later_use_takes_its_own_part_of_the_turn() {
    let mut table = on_sages_turn();
    table.say("cy: /cast produce flame who:ogre").has("action, bonus action");
    table.say("cy: /cast spiritual weapon who:none");
    table.pass_turns(5);
    table.clone().say("cy: /cast produce flame who:ogre").has("used: action").lacks("bonus");
    table.say("cy: /cast spiritual weapon who:g1").has("used: bonus action");
    table.say("gm: /condition add stunned who:Sage");
    table.refuses("cy: /cast produce flame who:ogre", "stunned");
}

#[test]
fn a_charm_ends_only_with_damage_from_the_casters_side() {
    let mut table = casters();
    table.rolling(&[1], "cy: /cast mass suggestion who:ogre");
    table.say("gm: /hp damage 1 fire who:ogre");
    table.rolling(&[19, 1], "gm: /attack +0 1d4 as:g1 who:ogre");
    assert!(table.bears("Ogre", "charmed"));
    table.rolling(&[19, 1], "ann: /attack axe who:ogre");
    assert!(!table.bears("Ogre", "charmed"));
}

#[test]
fn a_globe_keeps_out_lesser_spells_from_outside() {
    let mut table = casters();
    table.say("cy: /cast globe of invulnerability who:ogre");
    table.rolling(&[1], "bo: /cast fireball who:ogre").has("no effect");
    table.rolling(&[1], "cy: /cast fireball who:ogre");
    assert_eq!(table.hp("Ogre"), 60);
}

#[test]
fn in_fog_neither_side_of_an_attack_sees_the_other() {
    let mut table = casters();
    table.say("gm: /condition add restrained who:ogre");
    table.say("cy: /cast fog cloud who:ogre");
    table.clone().rolling(&[2, 19], "ann: /attack axe who:ogre").has("Miss");
    table.say("gm: /act step out as:ogre");
    table.rolling(&[2, 19, 1], "ann: /attack axe who:ogre").has("Hit");
}

#[test]
fn an_orb_leaps_on_matching_dice_to_a_new_target_as_often_as_its_level() {
    let leaps = |said: Said| said.buttons().contains(&"Orb Leaps".to_owned());
    let mut table = on_sages_turn();
    assert!(!leaps(table.clone().rolling(&[15, 1, 2, 3], "cy: /cast chromatic orb fire who:ogre")));
    assert!(leaps(table.rolling(&[15, 1, 2, 1], "cy: /cast chromatic orb fire who:ogre")));
    table.clone().say("cy: /act orb leaps who:ogre").has("not affected");
    assert!(!leaps(table.rolling(&[15, 1, 1, 1], "cy: /act orb leaps who:g1")));
}

#[test]
fn a_sorcerous_burst_adds_no_more_dice_than_its_casters_modifier() {
    let mut table = fight();
    // Mira has two dice, and adds four of the five that the 8s bring.
    table.rolling(&[15, 8, 1, 8, 8, 8, 8, 3], "bo: /cast sorcerous burst fire who:ogre");
    assert_eq!(table.hp("Ogre"), 68 - 9 - 4 * 8);
}

#[test]
fn what_lasts_its_full_minute_can_stay() {
    for (spell, target, condition, stays) in [
        ("banishment", "Goblin Warrior 1", "banished", true),
        ("banishment", "Ogre", "banished", false),
        ("flesh to stone", "Ogre", "petrified", true),
    ] {
        let mut table = on_sages_turn();
        table.rolling(&[1], &format!("cy: /cast {spell} who:{target}"));
        table.pass_turns(9 * 5);
        let mut broken = table.clone();
        broken.say("cy: /condition remove concentrating");
        assert!(!broken.bears(target, condition), "{spell}");
        table.pass_turns(5);
        assert_eq!(table.bears(target, condition), stays, "{spell} on {target}");
    }
}

#[test]
fn one_who_is_in_a_maze_can_look_for_the_way_out() {
    let mut table = casters();
    table.say("gm: /combat add Mage");
    table.say("cy: /cast maze who:mage");
    table.rolling(&[20], "gm: /act escape as:mage").has("no longer concentrating");
}

#[test]
fn each_target_of_enhance_ability_has_its_own_choice() {
    let mut table = casters();
    table.say("cy: /cast enhance ability str who:Korga level:3");
    table.say("cy: /cast enhance ability dex who:ogre").lacks("Slot");
    table.say("ann: /check athletics").has("advantage");
    table.say("gm: /request stealth who:ogre").has("advantage");
    table.say("cy: /cast enhance ability wis who:Mira").has("Slot 2");
}

#[test]
fn blindsight_is_one_press_against_blur() {
    let mut table = fight();
    table.say("bo: /cast blur");
    table.rolling(&[19, 2], "gm: /attack +0 1d4 as:ogre who:Mira").has("Miss");
    table.rolling(&[1], "gm: click blindsight").has("Hit");
}

#[test]
fn a_delayed_fireball_is_offered_when_its_concentration_breaks() {
    let mut table = on_sages_turn();
    table.say("cy: /cast delayed blast fireball");
    table.pass_turns(6);
    table.say("cy: /condition remove concentrating").has("Explode");
    table.say("cy: /hp show").has("turns waited 2");
    table.rolling(&[1], "cy: /act explode who:ogre").has("add 1d6");
    assert_eq!(table.hp("Ogre"), 68 - 12);
}

#[test]
fn a_dragon_spirit_takes_its_resistance_with_it() {
    let mut table = on_sages_turn();
    table.say("cy: /cast summon dragon fire");
    table.say("gm: /hp damage 50 who:spirit");
    table.say("gm: /hp damage 10 fire who:Sage").has("90/100").lacks("concentrating");
}

#[test]
fn what_a_typed_change_does_to_others_is_told() {
    let mut table = casters();
    table.say("cy: /cast haste who:Korga");
    table.say("cy: /condition remove concentrating").has("Korga: incapacitated");
    table.say("cy: /cast fly who:Mira");
    table.say("cy: /condition remove concentrating").has("falls if it is in the air");
    table.say("cy: /cast sanctuary who:Korga");
    table.say("cy: /cast warding bond who:Korga");
    table.say("gm: /hp damage 10 fire who:Korga").has("Sage: 95/100").lacks("no longer sanctuary");
}

#[test]
fn the_two_who_cannot_see_each_other_have_a_button_each() {
    let mut table = casters();
    table.say("cy: /cast darkness who:ogre");
    let buttons = table.say("ann: /attack axe who:ogre").buttons().concat();
    assert!(
        buttons.contains("Korga sees Ogre") && buttons.contains("Ogre sees Korga"),
        "{buttons}"
    );
}
