//! How spells are paid for, chosen, countered, kept up and offered.

use super::spells::casters;
use super::*;

fn entries(said: &Said) -> Vec<String> {
    let menu = said.0.menus.last().and_then(|menu| menu.entries.as_ref());
    menu.into_iter().flatten().map(|it| it.label.plain(Locale::ENGLISH)).collect()
}

/// The usual fight, which Sage has joined last.
fn with_sage() -> Memory {
    let mut table = casters();
    table.say("cy: /combat join initiative:1");
    table
}

#[test]
fn a_choice_is_given_with_its_option_or_before_or_after_the_targets() {
    for cast in ["orb who:ogre with:cold", "orb cold ogre", "orb ogre cold", "orb froid who:ogre"] {
        fight().rolling(&[15, 2, 3, 4], &format!("bo: /cast chromatic {cast}")).has("9 cold");
    }
    fight().refuses("bo: /cast chromatic orb who:ogre with:radiant", "cannot be cast with");
}

#[test]
fn a_ritual_takes_no_slot() {
    let mut table = Memory::default();
    table.say("bo: /character new Mira class:wizard level:5");
    table.say("bo: /cast detect magic ritual").has("as a ritual").lacks("Slot 1");
    table.say("bo: /cast detect magic with:ritual").lacks("Slot 1");
    table.say("bo: /cast detect magic").has("Slot 1 ●●●○");
    table.say("bo: click As a ritual");
    table.say("bo: /cast mage armor who:me").has("Slot 1 ●●●○");
    table.refuses("bo: /cast mage armor ritual who:me", "cannot be cast as a ritual");
}

#[test]
fn a_free_use_comes_before_a_slot_unless_a_level_is_named() {
    let mut table = fight();
    table.say("bo: /counter add Hellish Rebuke max:1");
    table.say("bo: /cast hellish rebuke who:ogre level:1").has("Slot 1 ●●●○");
    table.say("bo: /cast hellish rebuke who:ogre").has("Hellish Rebuke ○").lacks("Slot 1");
    table.say("bo: /cast hellish rebuke who:ogre").has("Slot 1 ●●○○");
}

#[test]
fn a_monster_pays_with_the_action_that_casts_its_spell() {
    let mut table = fight();
    table.say("gm: /combat add Priest Acolyte");
    table.say("gm: /cast healing word who:ogre as:acolyte");
    table.refuses("gm: /cast bless who:ogre as:acolyte", "Divine Aid is spent");
    table.say("gm: /cast light as:acolyte");
}

#[test]
fn a_bare_number_is_offered_for_the_damage_and_to_hit() {
    let mut table = fight();
    table.refuses("bo: /cast eldritch blast+4 who:ogre", "damage or to hit");
    table.clone().rolling(&[15, 1], "bo: click +4 to hit").has("26 🎯 Hit · 1 force");
    table.rolling(&[15, 1], "bo: click +4 to the damage").has("22 🎯 Hit · 5 force");
}

#[test]
fn a_saved_roll_says_what_it_does_not_change() {
    let mut table = fight();
    table.say("bo: /saved add Cure Wounds dice:1d8+4");
    table.say("bo: /cast cure wounds who:Korga").lacks("does not grow");
    table.say("bo: /cast cure wounds who:Korga level:2").has("does not grow with the slot");
    table.say("bo: /saved add Spiritual Weapon dice:d20+7; 1d8+4");
    table.say("bo: /cast spiritual weapon who:ogre").has("it takes concentration");
}

#[test]
fn counterspell_is_a_button_that_takes_the_spell_back_and_leaves_its_slot() {
    let mut table = fight();
    table.say("gm: /combat add Mage");
    let cast = table.rolling(&[1], "bo: /cast fireball who:ogre");
    assert!(cast.buttons().contains(&"Counterspell · Mage".to_owned()));
    table.refuses("ann: click Counterspell", "");
    table.say("gm: click Counterspell").has("To roll: Mira");
    table.rolling(&[2], "bo: click Roll").has("countered").has("Slot 3 ●●");
    assert_eq!(table.hp("Ogre"), 68);
    // The mage's reaction is spent.
    let next = table.say("bo: /cast fireball who:ogre");
    assert!(!next.buttons().concat().contains("Counterspell"));
}

#[test]
fn a_typed_counterspell_answers_the_last_spell_and_a_save_keeps_that() {
    for (save, hp) in [(1, 68), (20, 68 - 9)] {
        let mut table = fight();
        table.say("gm: /combat add Mage");
        table.rolling(&[1], "gm: /cast fireball as:mage who:ogre");
        table.rolling(&[save], "bo: /cast counterspell").has("Slot 3 ●○");
        assert_eq!(table.hp("Ogre"), hp);
    }
    fight().rolling(&[1], "bo: /cast counterspell who:ogre").has("countered");
}

#[test]
fn shield_is_offered_against_magic_missile() {
    let mut table = fight();
    table.say("gm: /combat add Mage");
    table.say("bo: /cast magic missile who:mage");
    table.say("gm: click Shield").has("Shield stops the darts");
    assert_eq!(table.hp("Mage"), 81);
}

#[test]
fn dispel_magic_ends_the_spell_that_it_names_and_no_other() {
    let mut table = with_sage();
    table.say("cy: /cast mage armor who:ogre");
    table.say("cy: /cast web who:none");
    table.rolling(&[1], "cy: /cast web who:ogre");
    table.refuses("bo: /cast dispel magic haste", "Nobody here has Haste");
    table.say("bo: /cast dispel magic web").has("no longer concentrating");
    assert!(!table.bears("Ogre", "restrained") && table.bears("Ogre", "mage armor"));

    // A spell of level 4 takes a check against 14, to which Mira adds 4.
    table.say("cy: /cast stoneskin who:ogre");
    table.clone().rolling(&[10], "bo: /cast dispel magic who:ogre").has("armor, stoneskin");
    table.rolling(&[9], "bo: /cast dispel magic who:ogre");
    assert!(table.bears("Ogre", "stoneskin") && !table.bears("Ogre", "mage armor"));
}

#[test]
fn a_foes_turn_offers_a_zone_with_its_level_and_its_choice() {
    let mut table = with_sage();
    table.say("cy: /cast spirit guardians necrotic who:g1 level:4");
    table.pass_turns(1).lacks("Spirit Guardians");
    table.pass_turns(1).has("Spirit Guardians (Sage)").lacks("last in it");
    table.refuses("ann: click Spirit Guardians", "whoever runs");
    table.rolling(&[2], "gm: click Spirit Guardians").has("8 necrotic").lacks("Slot");
    assert_eq!(table.hp("Ogre"), 60);
    table.refuses("cy: click Spirit Guardians", "in this turn already");
    table.pass_turns(4);
    table.pass_turns(1).has("last in it: Ogre");
    table.say("cy: /condition remove concentrating");
    table.refuses("gm: click Spirit Guardians", "has ended");
}

#[test]
fn a_group_is_asked_who_is_in_a_zone_and_that_is_remembered_for_a_round() {
    let mut table = with_sage();
    table.say("cy: /cast web who:none");
    table.pass_turns(3);
    table.rolling(&[1], "gm: choose Goblin Warrior 2");
    assert!(table.bears("Goblin Warrior 2", "restrained"));
    assert!(!table.bears("Goblin Warrior 1", "restrained"));
    table.pass_turns(5).has("last in it: Goblin Warrior 2");
    table.pass_turns(5).lacks("last in it");
}

#[test]
fn a_summon_follows_its_caster_is_run_by_them_and_goes_with_the_spell() {
    let mut table = with_sage();
    let before = table.creatures();
    table.say("cy: /cast summon dragon fire level:6").has("Draconic Spirit");
    table.say("cy: /undo").lacks("Draconic Spirit");
    assert_eq!(table.creatures(), before);

    table.say("cy: /cast summon dragon fire level:6");
    assert_eq!(table.hp("Draconic Spirit"), 60);
    table.pass_turns(5).has("Draconic Spirit's turn");
    // Sage's +11 to hit, and 1d6, 4 and the slot's level.
    table.rolling(&[10, 1], "cy: /attack rend who:ogre").has("11 piercing");
    table.refuses("ann: /attack rend as:spirit who:ogre", "");
    table.say("cy: /condition remove concentrating").has("no longer summoned");
    table.pass_turns(1);
    table.say("gm: /combat show").lacks("Draconic Spirit");
    table.say("cy: /undo");
    table.say("gm: /combat show").has("Draconic Spirit");
}

#[test]
fn every_summon_has_the_numbers_of_its_casting() {
    for (cast, name, hp, ac) in [
        ("animate objects large", "Animated Object 2", 20, 15),
        ("giant insect wasp level:5", "Giant Insect", 40, 16),
        ("find steed fey level:3", "Otherworldly Steed", 35, 13),
        ("summon dragon cold", "Draconic Spirit", 50, 19),
        ("animate dead zombie level:4", "Zombie 3", 15, 8),
        ("find familiar owl", "Owl", 1, 11),
    ] {
        let mut table = with_sage();
        table.say(&format!("cy: /cast {cast}"));
        assert_eq!(table.hp(name), hp, "{cast}");
        table.rolling(&[ac - 1], &format!("gm: /attack +0 1d4 as:ogre who:{name}")).has("Miss");
        table.rolling(&[ac], &format!("gm: /attack +0 1d4 as:ogre who:{name}")).has("Hit");
    }
}

#[test]
fn a_steed_is_called_into_each_fight_until_it_falls() {
    let mut table = Memory::default();
    table.say("cy: /character new Aldric class:paladin level:9");
    table.say("cy: /cast find steed fey level:2").has("cast it again").has("Slot 2");
    for _ in 0..2 {
        table.say("gm: /combat start");
        table.say("cy: /cast find steed").has("still in effect");
        assert_eq!(table.hp("Otherworldly Steed"), 25);
        table.say("gm: /combat end");
    }
    table.say("gm: /combat start");
    table.say("cy: /cast find steed");
    table.say("gm: /hp damage 25 who:steed");
    table.say("cy: /cast find steed fey").lacks("still in effect");
}

#[test]
fn a_casters_menu_leads_with_what_is_in_use_and_ends_with_more() {
    let mut table = fight();
    for spell in ["Light", "Alarm", "Shield", "Fireball", "Moonbeam", "Magic Missile", "Bless"] {
        table.say(&format!("bo: /character edit spell {spell}"));
    }
    table.say("bo: /cast moonbeam who:none");
    table.say("bo: /cast magic missile who:ogre");
    table.say("bo: /use slot 3 amount:2");
    let menu = entries(&table.pass_turns(1));
    assert_eq!(menu[..2], ["🔁 Moonbeam", "✨ Magic Missile"]);
    assert_eq!(menu.last().unwrap(), "More spells…");
    for useless in ["Light", "Alarm", "Shield", "Fireball"] {
        assert!(!menu.concat().contains(useless), "{useless} in {menu:?}");
    }
    assert!(entries(&table.say("bo: choose More spells")).contains(&"✨ Light".to_owned()));
}

#[test]
fn many_targets_darts_and_rays_take_few_lines() {
    let mut table = casters();
    table.say("gm: /combat add Goblin Warrior count:8 group:true");
    for (cast, words) in [
        (
            "hypnotic pattern who:monsters",
            "Ogre, Goblin Warrior 1, 2, 3, 4, 5, 6, 7, 8, 9, 10: charmed",
        ),
        ("fireball who:monsters", "Goblin Warrior 1, 2, 3, 4, 5, 6, 7, 8, 9, 10: 💀 down"),
        ("magic missile who:ogre level:9", "Ogre: 33 force"),
        ("scorching ray who:ogre level:9", "10 of 10 hit · 40 fire"),
    ] {
        let said = table.clone().rolling(&[2], &format!("cy: /cast {cast}")).has(words);
        assert!(said.0.lines.len() <= 8, "{}", said.text());
    }
}

#[test]
fn the_dead_are_the_targets_that_revivify_offers() {
    let mut table = casters();
    table.say("gm: /hp damage 100 who:Korga");
    assert_eq!(entries(&table.say("cy: /cast revivify")), ["Korga"]);
}

#[test]
fn several_casters_are_refused_with_a_button_for_each() {
    let mut table = fight();
    table.say("gm: /combat add Mage count:2");
    for line in ["/condition add hexed until:concentration", "/cast fireball"] {
        let which = table.refuses(&format!("gm: {line} who:ogre as:mages"), "only one");
        assert_eq!(which.buttons(), ["Mage 1", "Mage 2"]);
    }
    table.say("gm: click Mage 2").has("Mage 2 · Fireball");
}
