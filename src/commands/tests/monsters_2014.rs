//! The monsters of 2014, their names at either table, and defenses against nonmagical attacks.

use super::monsters::import_monster;
use super::stat_blocks::fight_with;
use super::*;

/// On the turn of the first of these monsters.
fn fight(monsters: &[&str]) -> Memory {
    let mut table = Memory::prepared(&[
        ("gm", "/table rules:5e edition:2014"),
        ("ann", "/character new Korga class:fighter level:1 scores:18 14 14 8 12 10 hp:90 ac:14"),
        ("gm", "/combat start"),
        ("ann", "/combat join initiative:2"),
    ]);
    for (place, name) in monsters.iter().enumerate() {
        table.say(&format!("gm: /combat add {name} initiative:{}", 30 - place));
    }
    table.say("gm: /combat next");
    table
}

fn lost(table: &Memory, name: &str) -> f64 {
    let vitals = table.creature(name).vitals;
    vitals.max_health() - vitals.health()
}

#[test]
fn a_sheets_weapon_knows_what_it_gets_past() {
    // A hit deals 6 and 4, and 1 more with a +1 weapon.
    for (weapon, to_werewolf, to_golem, to_specter) in [
        ("greataxe", 0.0, 0.0, 5.0),
        ("greataxe silvered", 10.0, 0.0, 5.0),
        ("adamantine greataxe", 0.0, 10.0, 5.0),
        ("greataxe magical", 10.0, 10.0, 10.0),
        ("greataxe +1", 11.0, 11.0, 11.0),
    ] {
        let mut table = fight(&["Werewolf", "Stone Golem", "Specter"]);
        table.say(&format!("ann: /character edit weapon {weapon}"));
        for who in ["werewolf", "golem", "specter"] {
            table.rolling(&[19, 6], &format!("ann: /attack greataxe who:{who}")).lacks("Taken as");
        }
        let dealt = ["Werewolf", "Stone Golem", "Specter"].map(|name| lost(&table, name));
        assert_eq!(dealt, [to_werewolf, to_golem, to_specter], "{weapon}");
    }
}

#[test]
fn a_typed_attack_is_taken_for_nonmagical_until_a_press_says_otherwise() {
    for press in ["a magical weapon", "silvered"] {
        let mut table = fight(&["Werewolf"]);
        let hit = table.rolling(&[19, 6], "ann: /attack +5 1d8 slashing who:werewolf");
        hit.has("Taken as: a nonmagical weapon, not silvered").lacks("mmune");
        assert_eq!(lost(&table, "Werewolf"), 0.0);
        table.say(&format!("ann: click ↔️ {press}"));
        assert_eq!(lost(&table, "Werewolf"), 6.0);
    }
}

#[test]
fn the_question_does_not_tell_which_monster_has_such_a_defense() {
    let mut table = fight(&["Ogre"]);
    table.say("gm: /combat add Wight hidden:true");
    table.rolling(&[19, 6], "ann: /attack +5 1d8 slashing who:ogre").lacks("nonmagical");
    table.say("ann: /hp damage 1 slashing who:ogre").lacks("nonmagical");
    table.say("gm: /combat add Werewolf");
    table.rolling(&[19, 6], "ann: /attack +5 1d8 slashing who:ogre").has("a nonmagical weapon");
    table.rolling(&[19, 6], "ann: /attack +5 1d8 fire who:ogre").lacks("nonmagical");
    let mut table = fight_with(&["Ogre"]);
    table.rolling(&[19, 6], "ann: /attack +5 1d8 slashing who:ogre").lacks("nonmagical");
}

#[test]
fn typed_damage_is_taken_for_a_nonmagical_weapons_and_can_be_undone() {
    let mut table = fight(&["Specter"]);
    table
        .say("ann: /hp damage 8 slashing who:specter")
        .has("8")
        .has("a nonmagical weapon")
        .lacks("esistant");
    assert_eq!(lost(&table, "Specter"), 4.0);
    table.say("ann: click ↔️ a magical weapon");
    assert_eq!(lost(&table, "Specter"), 8.0);
    table.say("ann: /undo");
    assert_eq!(lost(&table, "Specter"), 0.0);
}

#[test]
fn a_monsters_attacks_are_magical_only_by_its_trait_and_a_save_is_no_attack() {
    let mut table = fight(&["Ogre", "Stone Golem", "Air Elemental", "Werebear"]);
    table.rolling(&[19, 1, 1], "gm: /attack greatclub as:ogre who:werebear").lacks("Taken as");
    assert_eq!(lost(&table, "Werebear"), 0.0);
    table.rolling(&[19, 1, 1, 1], "gm: /attack slam as:golem who:werebear");
    assert_eq!(lost(&table, "Werebear"), 9.0);
    table.rolling(&[1, 1, 1, 1], "gm: /act whirlwind as:air who:werebear");
    assert_eq!(lost(&table, "Werebear"), 14.0);
}

#[test]
fn a_pasted_defense_is_applied_and_a_stored_one_is_as_it_was() {
    let mut table = fight_with(&["Ogre"]);
    table.say(
        "gm: /monster import Shade Armor Class 10 Hit Points 30 Damage Resistances bludgeoning, \
         piercing, and slashing from nonmagical attacks Challenge 1 (200 XP)",
    );
    table.say(r#"gm: /monster import {"name":"Relic","cr":"1","ac":10,"max_hp":30,"scores":{},"untracked_defenses":[{"defense":"resist","against":["slashing"],"nonmagical":true}]}"#);
    for (name, dealt) in [("Shade", 4.0), ("Relic", 8.0)] {
        table.say(&format!("gm: /combat add {name}"));
        table.say(&format!("gm: /hp damage 8 slashing who:{name}"));
        assert_eq!(lost(&table, name), dealt);
    }
}

#[test]
fn a_name_of_the_other_edition_is_taken_from_there_and_said_to_be() {
    let mut table = fight_with(&["Ogre"]);
    table.say("gm: /combat add Orc").has("15/15").has("2014");
    table.say("gm: /combat add Kobold").has("Kobold Warrior").lacks("2014");
    table.refuses("gm: /combat add Goblin", "Goblin");
    table.say("gm: click Goblin (2014)").has("7/7").has("2014");
    table.say("gm: /combat add Wolf (2014)").has("Wolf").lacks("Loup");
    table.say("gm: /monster show Thug").has("SRD 5.1").has("2014 rules");
    table.say("gm: /lookup Thug").has("2014 rules");
    table.say("gm: /lookup Kobold").has("Kobold Warrior");
    table.say("gm: /lookup Ogre (2014)").has("HP 59");
    let mut table = fight(&["Ogre"]);
    table.say("gm: /combat add Goblin").has("7/7").lacks("2014");
    table.say("gm: /combat add Goblin Warrior").has("10/10").has("2024");
}

#[test]
fn a_versatile_weapon_has_its_larger_die_in_two_hands_also_in_a_multiattack() {
    let mut table = fight(&["Wight", "Ogre"]);
    table.rolling(&[19, 8], "gm: /attack longsword as:wight who:ogre");
    table.rolling(&[19, 10], "gm: /attack longsword two-handed as:wight who:ogre");
    table.rolling(&[19, 9, 19, 9], "gm: /attack multiattack two-handed as:wight who:ogre");
    assert_eq!(lost(&table, "Ogre"), 10.0 + 12.0 + 22.0);
}

#[test]
fn breaths_share_their_recharge() {
    let mut table = fight(&["Brass Dragon Wyrmling", "Ogre"]);
    table.rolling(&[1], "gm: /act Sleep Breath who:ogre").has("unconscious");
    table.refuses("gm: /act Fire Breath who:ogre", "Fire Breath");
}

#[test]
fn a_bite_swallows_only_whom_it_holds() {
    let mut table = fight(&["Giant Toad", "Veteran", "Guard"]);
    table.refuses("gm: /act swallow who:veteran", "Swallow");
    table.rolling(&[19, 1, 1], "gm: /attack bite who:veteran").has("grappled");
    table.refuses("gm: /attack bite who:guard", "Bite");
    table.rolling(&[19, 19, 1, 1], "gm: /act swallow who:veteran").has("swallowed");
    assert_eq!(lost(&table, "Veteran"), 8.0);
}

#[test]
fn a_caster_spends_slots_legendary_actions_and_nothing_on_what_it_has_at_will() {
    let mut table = fight(&["Ogre", "Archmage", "Gynosphinx", "Lich"]);
    table.say("gm: /cast invisibility as:archmage who:archmage");
    assert!(table.creature("Archmage").spent.keys().all(|key| !key.starts_with("slot")));
    table.say("gm: /cast darkness as:gynosphinx with:Cast a Spell who:ogre");
    let sphinx = table.creature("Gynosphinx");
    assert_eq!([sphinx.spent("slot 2"), sphinx.spent("legendary actions")], [1, 3]);
    table.rolling(&[1], "gm: /cast ray of frost as:lich with:Cantrip who:ogre");
    assert_eq!(table.creature("Lich").spent("legendary actions"), 1);
}

#[test]
fn a_boar_outlasts_one_small_wound_between_rests() {
    for (damage, left) in [(7, 1.0), (8, 0.0)] {
        let mut table = fight(&["Boar"]);
        table.say("gm: /hp damage 10 fire who:boar");
        table.say(&format!("gm: /hp damage {damage} fire who:boar"));
        assert_eq!(table.creature("Boar").vitals.health(), left);
        table.say("gm: /hp damage 1 fire who:boar");
        assert_eq!(table.creature("Boar").vitals.health(), 0.0);
    }
}

#[test]
fn a_second_failed_save_at_the_end_of_its_next_turn_petrifies() {
    let mut table = fight(&["Cockatrice", "Ogre"]);
    table.rolling(&[19, 1, 1], "gm: /attack bite who:ogre").has("restrained");
    table.say("gm: /combat next");
    table.rolling(&[1], "gm: /combat next");
    table.say("gm: /hp show who:ogre").has("petrified").lacks("restrained");
}

#[test]
fn an_encounter_keeps_the_year_of_a_monster_of_the_other_edition() {
    let mut table = Memory::prepared(&[("gm", "/table rules:5e")]);
    table.say("gm: /encounter show 2 kobold (2014), orc").has("Kobold (2014)").has("Orc (2014)");
    table.say("gm: click Start");
    assert_eq!(table.creature("Kobold 1").vitals.max_health(), 5.0);
}

#[test]
fn a_monks_strikes_are_magical_from_level_6() {
    for (level, is_hurt) in [(5, false), (6, true)] {
        let mut table = fight(&["Werewolf"]);
        table.say(&format!("bo: /character new Lin class:monk level:{level}"));
        table.rolling(&[19, 1], "bo: /attack unarmed who:werewolf");
        assert_eq!(lost(&table, "Werewolf") > 0.0, is_hurt);
    }
}

#[test]
fn a_charm_ends_only_when_another_takes_hold() {
    let mut table = fight(&["Succubus", "Guard", "Bandit", "Thug"]);
    let is_charmed = |table: &Memory, name: &str| table.creature(name).conditions.has("charmed");
    table.rolling(&[1], "gm: /act Charm who:guard");
    table.rolling(&[20], "gm: /act Charm who:bandit");
    assert!(is_charmed(&table, "Guard"));
    table.rolling(&[1], "gm: /act Charm who:thug");
    assert!(is_charmed(&table, "Thug") && !is_charmed(&table, "Guard"));
    table.refuses("gm: /act Charm who:bandit", "Charm");
}

#[test]
fn frightful_presence_in_a_multiattack_asks_for_its_own_targets() {
    let mut table = fight(&["Adult Silver Dragon", "Ogre", "Guard"]);
    table
        .say("gm: /monster show Adult Silver Dragon")
        .lacks("or Frightful")
        .lacks("Breath Weapons");
    table.rolling(&[1, 1, 1], "gm: /act Multiattack who:ogre").lacks("frightened");
    table.say("gm: click Frightful Presence");
    table.rolling(&[1], "gm: choose Guard");
    assert!(table.creature("Guard").conditions.has("frightened"));
}

#[test]
fn a_lycanthropes_form_decides_its_attacks() {
    let mut table = fight(&["Werewolf", "Ogre"]);
    table.say("gm: /act Shapechanger hybrid").has("hybrid form");
    let said = table.rolling(&[1, 1], "gm: /act Multiattack who:ogre");
    said.has("Bite").has("Claws").lacks("Spear").lacks("only in");
    table.say("gm: /act Shapechanger animal");
    table.refuses("gm: /act Multiattack who:ogre", "animal form");
    table.rolling(&[1], "gm: /attack bite who:ogre").lacks("only in");
    table.say("gm: /act Shapechanger humanoid");
    table.refuses("gm: /attack bite who:ogre", "humanoid form");
    for name in ["Werebear", "Wereboar", "Wererat", "Weretiger"] {
        let mut table = fight(&[name, "Ogre"]);
        table.say("gm: /act Shapechanger humanoid");
        let said = table.rolling(&[1, 1], "gm: /act Multiattack who:ogre");
        said.lacks("Bite").lacks("Claw").lacks("Tusks");
    }
}

#[test]
fn an_action_out_of_turn_names_its_legendary_namesake() {
    let mut table = fight(&["Ogre", "Unicorn"]);
    table.rolling(&[1], "gm: /act Hooves as:unicorn who:ogre").has("Legendary Hooves");
    table.say("gm: /combat next");
    table.rolling(&[1], "gm: /act Hooves as:unicorn who:ogre").lacks("Legendary Hooves");
}

#[test]
fn a_hit_with_no_free_limb_says_why_it_does_not_grapple() {
    let mut table = fight(&["Otyugh", "Guard", "Thug", "Veteran"]);
    for who in ["guard", "thug"] {
        table
            .rolling(&[19, 1, 1], &format!("gm: /attack tentacle who:{who}"))
            .lacks("not grappled");
    }
    table.rolling(&[19, 1, 1], "gm: /attack tentacle who:veteran").has("not grappled");
}

#[test]
fn a_monster_with_two_names_is_looked_up_by_either() {
    use crate::rules::edition::Edition;
    for typed in ["Succubus", "incubus"] {
        let found = crate::table::input::subjects::named(Edition::Of2014, typed);
        assert_eq!(found[0].name, "Succubus/Incubus");
    }
}

#[test]
fn an_incorporeal_monster_is_reminded_of_its_force_damage_as_its_turn_ends() {
    for mut table in [fight(&["Specter"]), fight_with(&["Specter"])] {
        table.say("gm: /combat next").has("inside an object").has("1d10 force");
        assert_eq!(lost(&table, "Specter"), 0.0);
    }
}

#[test]
fn a_sheets_weapon_can_be_called_silvered_for_one_attack() {
    // A hit deals 6 and 4. The werewolf takes nothing from an ordinary or an adamantine weapon.
    for (typed, dealt) in [
        ("greataxe silvered who:werewolf", 10.0),
        ("greataxe magical werewolf", 10.0),
        ("greataxe silver werewolf", 10.0),
        ("silvered greataxe who:werewolf", 10.0),
        ("magic axe werewolf", 10.0),
        ("adamantine greataxe werewolf", 0.0),
        ("greataxe silvered+1d6 slashing who:werewolf", 16.0),
        ("greataxe adamantine who:werewolf", 0.0),
    ] {
        let mut table = fight(&["Werewolf"]);
        table.say("ann: /character edit weapon greataxe");
        table.rolling(&[19, 6, 6], &format!("ann: /attack {typed}"));
        assert_eq!(lost(&table, "Werewolf"), dealt, "{typed}");
        table.rolling(&[19, 6], "ann: /attack greataxe who:werewolf");
        assert_eq!(lost(&table, "Werewolf"), dealt, "after {typed}");
    }
}

#[test]
fn silvered_is_kept_until_a_target_is_picked_and_hides_no_creatures_name() {
    let mut table = fight(&["Werewolf", "Young Silver Dragon"]);
    table.say("ann: /character edit weapon greataxe");
    table.say("ann: /attack greataxe silvered").has("Greataxe · silvered");
    table.say("ann: click Advantage");
    table.rolling(&[19, 19, 6], "ann: choose Werewolf");
    assert_eq!(lost(&table, "Werewolf"), 10.0);
    table.rolling(&[19, 6], "ann: /attack greataxe silver").lacks("silvered");
    assert_eq!(lost(&table, "Young Silver Dragon"), 10.0);
    table.say("ann: /attack silver greataxe").has("Greataxe · silvered");
    table.refuses("ann: /act dodge silvered", "silvered");
    table.refuses("ann: /attack greataxe # silvered who:werewolf", "not understood");
}

#[test]
fn stoneskin_halves_typed_damage_unless_it_is_called_magical() {
    // At level 11, a hit of 100 could bring the save of Relentless Rage.
    for (typed, left) in [
        ("20 slashing", 80),
        ("20 slashing magical", 70),
        ("20 slashing save:dex dc 30", 80),
        ("20 slashing magical save:dex dc 30", 70),
        ("100 slashing", 40),
        ("100 slashing magical", 0),
    ] {
        let mut table = Memory::prepared(&[
            ("gm", "/table rules:5e edition:2014"),
            ("ann", "/character new Korga class:barbarian level:11 hp:90"),
            ("ann", "/cast stoneskin who:Korga level:0 anyway:true"),
        ]);
        table.say(&format!("ann: /hp damage {typed}"));
        if typed.contains("save") {
            table.say("ann: click Roll");
        }
        table.say("ann: /hp show").has(&format!(" {left}/90"));
    }
}

#[test]
fn typed_damage_with_a_save_is_no_attack_and_so_hurts_a_werewolf() {
    for make in ["", "magical", "silvered"] {
        let mut table = fight(&["Werewolf"]);
        table.say(&format!("gm: /hp damage 8 slashing {make} who:werewolf save:dex dc 30"));
        assert_eq!(lost(&table, "Werewolf"), 8.0, "{make}");
    }
}

#[test]
fn a_foundry_npcs_magical_or_silvered_weapon_hurts_a_werewolf() {
    for (property, is_hurt) in [("mgc", true), ("sil", true), ("ada", false), ("fin", false)] {
        let hag = include_str!("../../rules/monsters/tests/foundry.json");
        let mut hag: serde_json::Value = serde_json::from_str(hag).unwrap();
        hag["items"][0]["system"]["properties"] = serde_json::json!([property]);
        let mut table = fight(&["Werewolf"]);
        import_monster(&mut table, &hag);
        table.say("gm: /combat add Silt Hag");
        table.rolling(&[19, 1], "gm: /attack claw as:hag who:werewolf");
        assert_eq!(lost(&table, "Werewolf") > 0.0, is_hurt, "{property}");
    }
}
