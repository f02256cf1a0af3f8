//! What a GM meets in one evening against a Mummy Lord.

use super::*;

fn tomb() -> Memory {
    Memory::prepared(&[
        ("gm", "/table rules:5e"),
        ("bob", "/character new Brand class:paladin level:13 scores:18 10 14 8 10 18 ac:18"),
        ("gm", "/combat start"),
        ("bob", "/combat join initiative:30"),
        ("gm", "/combat add Mummy Lord initiative:5"),
        ("gm", "/combat next"),
    ])
}

#[test]
fn a_written_save_is_no_part_of_an_actions_name() {
    let mut table = fight();
    table.say("gm: /combat add Constrictor Snake");
    table.say("gm: /attack str dc 13 prone as:ogre who:Korga").has("Strength save");
    table.say("gm: /attack str dc 13 2d6 fire half as:ogre who:Korga").has("Strength save");
    table.say("gm: /attack con dc 13 poisoned as:snake who:Korga").has("Constitution save");
}

#[test]
fn sacred_weapon_is_told_once_and_pins_nothing_that_it_applies() {
    let mut table = tomb();
    table.say("bob: /character edit subclass devotion");
    table.say("bob: /act sacred weapon").has("Which damage type?");
    let said = table.say("bob: click radiant").lacks("to hit").lacks("/act");
    assert_eq!(said.text().matches("(10 min)").count(), 1, "{}", said.text());
    table.rolling(&[15, 4], "bob: /attack longsword lord").has("1d20+9+4").has("radiant");
}

#[test]
fn undo_takes_no_turn_back_in_which_someone_has_acted() {
    for face in [2, 19] {
        let mut table = tomb();
        table.say("bob: /combat next");
        table.rolling(&[face], "gm: /attack rotting fist who:Brand");
        table.refuses("bob: /undo", "fight");
        table.say("gm: /undo");
        table.say("bob: /undo").has("went back a turn");
    }
}

#[test]
fn a_player_who_decides_a_hit_sees_its_total_and_not_its_bonus() {
    let mut table = tomb();
    table.say("dee: /combat join");
    let asked = table.rolling(&[12], "gm: /attack rotting fist as:lord who:dee").has("who:dee");
    assert!(asked.public().contains("21") && !asked.public().contains("+9"), "{}", asked.text());
}

/// The lines of a reply that are not in small print.
fn large_type(said: &Said) -> Vec<String> {
    let lines = said.0.lines.iter().filter(|line| !line.aside);
    lines.map(|line| line.text.plain(Locale::ENGLISH)).collect()
}

#[test]
fn each_part_of_a_multiattack_is_told_with_its_own_result() {
    let mut table = tomb();
    // The fist deals 2d10+4 and 3d6, and the glare 6d6+4. Brand's Wisdom save is +5, and +4 by his aura.
    table.rolling(
        &[15, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2],
        "gm: /attack multiattack as:lord who:Brand",
    );
    let failed = table.rolling(&[2], "bob: click Roll");
    let expected = [
        "Rotting Fist · 🎯 Hit · 9 (6 bludgeoning + 3 necrotic)",
        "🎲 Dreadful Glare · Wisdom save",
        "16 psychic",
        "❌ Brand: 11 · paralyzed (1 round)",
        "💥 Brand: 83/108 ▰▰▰▰▱ (−25)",
    ];
    assert_eq!(large_type(&failed)[1..6], expected);
    assert_eq!(failed.text().matches("paralyzed").count(), 1, "{}", failed.text());
}

#[test]
fn a_passed_save_is_not_credited_with_the_damage_of_a_hit() {
    let mut table = tomb();
    table.rolling(
        &[15, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2],
        "gm: /attack multiattack as:lord who:Brand",
    );
    let passed = table.rolling(&[18], "bob: click Roll").lacks("paralyzed");
    assert_eq!(large_type(&passed)[4..6], ["✅ Brand: 27", "💥 Brand: 99/108 ▰▰▰▰▱ (−9)"]);
}

#[test]
fn a_condition_that_comes_with_damage_is_in_large_type() {
    let mut table = tomb();
    table.rolling(&[2], "gm: /attack dreadful glare as:lord who:Brand");
    let failed = table.rolling(&[2], "bob: click Roll");
    let expected = ["❌ Brand: 11 · paralyzed (1 round)", "💥 Brand: 92/108 ▰▰▰▰▱ (−16)"];
    assert_eq!(large_type(&failed)[3..5], expected);
}

#[test]
fn no_legendary_resistance_is_offered_against_a_condition_that_cannot_be_had() {
    let offers = |spell: &str| {
        let said = tomb().rolling(&[2], &format!("bob: /cast {spell} who:lord level:0"));
        said.buttons().iter().any(|it| it.contains("Legendary Resistance"))
    };
    assert!(!offers("hold monster"));
    assert!(offers("bane"));
    tomb().say("gm: /hp show who:lord").has("paralyzed");
}

#[test]
fn a_potion_that_would_heal_nothing_is_kept() {
    let mut table = tomb();
    table.say("bob: /loot add 2 potions of healing");
    table.refuses("bob: /act potion", "full HP");
    table.rolling(&[15, 4], "gm: /attack rotting fist as:lord who:Brand");
    table.refuses("bob: /act potion", "cannot regain HP");
    table.say("bob: click anyway").has("1 left");
}

#[test]
fn each_smite_says_what_it_takes() {
    let buttons = tomb().rolling(&[15, 4], "bob: /attack longsword lord").buttons();
    for label in ["Paladin's Smite (no slot)", "+ Divine Smite (level 1)"] {
        assert!(buttons.iter().any(|it| it == label), "{buttons:?}");
    }
}

#[test]
fn a_smite_typed_with_its_attack_is_told_to_wait_for_the_hit() {
    let mut table = tomb();
    for typed in ["longsword+divine smite", "longsword + Searing Smite 2 who:lord"] {
        table.refuses(&format!("bob: /attack {typed}"), "Smite is cast after a hit");
    }
}

#[test]
fn xp_given_by_hand_offers_the_level() {
    let mut table = tomb();
    table.say("gm: /character edit xp 139999 who:Brand").lacks("🎉");
    table.say("gm: /character edit xp 140000 who:Brand").has("🎉");
    table.say("bob: click 14").has("14");
}

#[test]
fn nobody_is_prone_after_a_rest() {
    let mut table = Memory::prepared(&[("bob", "/character new Brand class:paladin level:13")]);
    table.say("bob: /condition add prone");
    table.say("bob: /hp show").has("prone");
    table.say("bob: /rest");
    table.say("bob: /hp show").lacks("prone");
}

/// The entries of all the menus of a reply, each as `label · detail`.
fn entries(said: &Said) -> Vec<String> {
    let menus = messages(&said.0).flat_map(|it| &it.menus);
    let entries = menus.flat_map(|it| it.entries.iter().flatten());
    let whole = entries.map(|it| Text::join([it.label.clone(), it.detail.clone()], " · "));
    whole.map(|text| text.plain(Locale::ENGLISH)).collect()
}

#[test]
fn the_second_half_of_a_reaction_is_not_in_the_turns_menu() {
    let labels = entries(&tomb().say("gm: /combat next")).concat();
    assert!(labels.contains("Rotting Fist") && !labels.contains("Blinding Sand"), "{labels}");
}

#[test]
fn a_monsters_menu_has_no_entry_that_only_repeats_another() {
    for (monster, repeating, kept) in [
        ("Mage", "Misty Step", "✨ Misty Step · Level 2 · bonus action"),
        ("Oni", "Invisibility", "✨ Invisibility · Level 2 · bonus action"),
        ("Priest", "Spellcasting", "✨ Spirit Guardians"),
        ("Grick (2014)", "Multiattack", "Tentacles"),
    ] {
        let mut table = Memory::prepared(&[("gm", "/combat start")]);
        table.say(&format!("gm: /combat add {monster}"));
        let entries = entries(&table.say("gm: /combat next"));
        assert!(entries.iter().all(|it| !it.starts_with(repeating)), "{entries:?}");
        assert!(entries.iter().any(|it| it.starts_with(kept)), "{entries:?}");
    }
}

#[test]
fn an_action_stays_in_the_menu_if_nothing_else_there_does_the_same() {
    let mut table = tomb();
    let legendary = entries(&table.say("gm: click Legendary"));
    assert!(legendary.iter().any(|it| it.starts_with("Glare")), "{legendary:?}");

    table.say("gm: /combat add Doppelganger initiative:10");
    let own = entries(&table.say("gm: /combat next"));
    assert!(own.iter().any(|it| it.starts_with("Read Thoughts")), "{own:?}");
}

#[test]
fn a_purses_history_names_both_ends_of_a_gift() {
    let mut table = tomb();
    table.say("gm: /loot add a ruby");
    table.say("bob: /loot give ruby who:me");
    table.say("gm: /loot history").has("−ruby → Brand");
    table.say("bob: /loot history").has("+ruby ← Party");
}

#[test]
fn a_petrified_party_has_lost() {
    let mut table = fight();
    table.say("gm: /condition add petrified who:Korga, Mira");
    let said = table.say("gm: /combat forecast").has("Rounds to go: 0").has("drinks a potion");
    assert!(said.text().starts_with("🏆 The party wins: 0%\n"), "{}", said.text());
}

#[test]
fn a_smite_names_each_source_once_and_leaves_the_types_to_the_total() {
    let mut table = tomb();
    table.rolling(&[15, 4, 3], "bob: /attack longsword lord");
    // A slot of level 3 adds 4d8, and 1d8 more against an undead.
    table.rolling(&[2], "bob: /cast divine smite level:3").has("21 (13 radiant + 8 slashing)").has(
        "1d8+4+1d8+4d8+1d8 [4] + 4 + [3] + [2, 2, 2, 2] + [2] · \
         Radiant Strikes +1d8, Divine Smite +4d8+1d8\n",
    );
}

#[test]
fn hit_and_miss_say_which_attack_they_decide() {
    let mut table = tomb();
    table.say("dee: /combat join");
    table.say("eve: /combat join");
    let asked = table.rolling(&[4, 2], "gm: /attack 2x rotting fist as:lord who:dee,eve");
    assert_eq!(asked.buttons()[..2], ["Hit · dee", "Miss · dee"]);
    assert_eq!(table.say("dee: click Miss").buttons()[..2], ["Hit · eve", "Miss · eve"]);

    let asked = table.rolling(&[4, 2], "gm: /attack 2x rotting fist as:lord who:dee");
    assert_eq!(asked.buttons()[..2], ["Hit · 13", "Miss · 13"]);
    assert_eq!(table.say("dee: click Miss").buttons()[..2], ["Hit · 11", "Miss · 11"]);

    let asked = table.say("gm: /attack rotting fist as:lord who:dee");
    assert_eq!(asked.buttons()[..2], ["Hit", "Miss"]);
}

#[test]
fn amend_has_a_smite_for_each_higher_slot() {
    let mut table = tomb();
    table.rolling(&[15, 4], "bob: /attack longsword lord");
    table.say("bob: click Amend");
    // 2d8, 1d8 for each of two levels above the first, and 1d8 against the undead.
    table.rolling(&[4], "bob: choose Divine Smite (level 3)").has("4d8").has("1d8");
    table.say("bob: /cast cure wounds who:Brand level:3");
    table.say("bob: /cast cure wounds who:Brand level:3");
    table.refuses("bob: /cast cure wounds who:Brand level:3", "slot");
}

#[test]
fn a_death_burst_is_not_in_the_turns_menu() {
    let mut table = super::stat_blocks::fight_with(&["Ogre", "Dust Mephit"]);
    let menu = entries(&table.say("gm: /combat next")).join("\n");
    assert!(menu.contains("Blinding Breath") && !menu.contains("Death Burst"), "{menu}");
}
