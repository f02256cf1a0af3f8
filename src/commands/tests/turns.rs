//! Turns, and who is in a fight.

use super::*;

#[test]
fn back_takes_back_what_ticked_recharged_and_regenerated() {
    let mut table = fight();
    table.say("gm: /combat add Troll initiative:19");
    table.say("gm: /combat add Young Green Dragon initiative:18");
    table.say("gm: /attack breath who:g1 as:dragon");
    table.say("gm: /hp damage 999 who:troll");
    table.say("ann: /condition add dodging rounds:1");
    let before = table.creatures();
    table.say("ann: click Next").has("Troll's turn").has("no longer dodging");
    table.say("gm: click Act").has("15/94").has("regenerated 15");
    table.rolling(&[5], "gm: click Next").has("Poison Breath recharged (5)");
    table.refuses("bo: click Back", "Only the fight's GM");
    table.say("gm: click Back");
    table.say("ann: /undo").has("Korga's turn");
    assert_eq!(table.creatures(), before);
    table.say("gm: /hp damage 1 fire who:troll");
    table.say("ann: /combat next").has("Dragon's turn");
}

#[test]
fn undo_never_passes_over_a_change_to_the_fight() {
    let mut table = fight();
    table.say("ann: /hp damage 5");
    table.say("ann: click Next");
    table.say("bo: click Next");
    table.refuses("ann: /undo", "The fight has changed");
    table.say("ann: click Undo 💥 Damage").has("50/50");

    table.say("gm: /hp damage 9 who:ogre");
    table.say("gm: /combat add Wolf");
    table.say("gm: /undo").lacks("Wolf");
    let before = table.documents.keys().filter(|key| key.contains("/monster/")).count();
    table.say("gm: /combat end");
    assert_eq!((before, table.creatures().len()), (3, 2));
    table.say("gm: click bring it back").has("Ogre's turn");
    table.say("gm: /hp show who:ogre").has("59/68").has("AC 11");
    table.say("gm: /undo").has("healthy");
}

#[test]
fn a_hidden_monster_appears_nowhere_until_it_acts() {
    let mut table = fight();
    table.say("gm: /combat add Spy hidden:true initiative:19");
    for line in [
        "gm: /combat show",
        "gm: /hp damage 1 who:spy",
        "gm: /combat move spy initiative:18",
        "ann: click Next",
        "gm: /hp damage 1 who:monsters",
    ] {
        assert!(!table.say(line).public().contains("Spy"), "{line}");
    }
    assert!(table.refuses("ann: /hp show who:spy", "Nobody").buttons().is_empty());
    table.say("gm: /attack shortsword who:Korga");
    table.say("ann: /combat show").has("Spy");
}

#[test]
fn a_summon_is_its_players_to_run() {
    let mut table = fight();
    table.refuses("bo: /combat add Wolf initiative:19", "Only the fight's GM");
    table.say("bo: click Add as my summon").has("11/11");
    let turn = table.say("ann: click Next").has("Wolf's turn");
    assert_eq!(turn.0.pings, [request("bo", "/help").actor.id]);
    table.rolling(&[15, 2], "bo: /attack bite who:ogre").has("Wolf · Bite").has("Hit");
    table.say("bo: /attack bite who:Korga").has("must accept");
    table.refuses("bo: /hp set 1 who:ogre", "Only a GM");
    table.say("gm: /hp damage 1 who:monsters").lacks("Wolf");
    table.say("bo: click Next").has("Mira's turn");
}

#[test]
fn a_group_is_one_row_and_one_turn_and_the_dead_share_a_row() {
    let mut table = fight();
    table.say("gm: /combat marker Lair initiative:12");
    table.say("gm: /combat show").has("Goblin Warrior: 1🟢 2🟢");
    table.say("gm: /hp damage 99 who:ogre, g1");
    table.say("gm: /combat show").has("💀 Ogre, Goblin Warrior 1");
    for turn in ["Mira's", "Lair's", "Goblin Warrior's", "Round 2 · Korga's"] {
        table.say("gm: /combat next").has(turn);
    }
    table.say("bo: /combat move me initiative:3");
    table.say("gm: /combat next").has("Lair's");
}

#[test]
fn in_a_fight_the_death_save_comes_once_a_turn() {
    let mut table = fight();
    assert_eq!(table.say("gm: /hp set 0 who:Mira").buttons(), ["Undo", "Next"]);
    table.say("ann: click Next");
    assert_eq!(table.rolling(&[12], "bo: click Death save").buttons(), ["Undo", "Next"]);
    assert!(table.refuses("bo: click Death save", "next turn").buttons().is_empty());
}

#[test]
fn a_gm_without_a_character_never_joins_by_a_stray_press() {
    let mut table = fight();
    table.refuses("gm: click Join", "no character");
    table.rolling(&[4], "ann: /roll 2d6 fire");
    table.say("gm: click Take half").has("Who takes it?");
    table.say("gm: choose Ogre").has("8 fire · saved");
    table.say("gm: /hp show who:ogre").has("64/68");
    table.say("gm: /party").lacks("100/100");
}

#[test]
fn the_gm_alone_learns_of_an_immunity_or_a_concentration_dc() {
    let mut table = fight();
    table.say("gm: /hp defenses immune:fire resist:cold who:ogre");
    table.say("gm: /condition add concentrating who:ogre");
    assert!(
        !table
            .say("gm: /hp damage 9 fire who:ogre")
            .has("immune to fire")
            .public()
            .contains("immune")
    );
    assert!(!table.say("gm: /hp damage 50 cold who:ogre").has("DC 12").public().contains("DC"));
    table.say("ann: /hp damage 9 fire who:ogre").lacks("immune");
    assert_eq!(
        table.say("gm: /hp history who:ogre").has("68 → 43/68").has("immune to fire").public(),
        ""
    );
    table.say("ann: /hp history who:ogre").lacks("68").lacks("immune");
}

#[test]
fn back_keeps_a_condition_that_was_put_on_again() {
    let mut table = fight();
    table.say("ann: /condition add dodging rounds:1");
    table.say("ann: click Next");
    table.say("ann: /condition add dodging rounds:5");
    let before = table.creatures();
    table.say("gm: click Back");
    assert_eq!(table.creatures(), before);
}

#[test]
fn removing_whoever_has_the_turn_begins_the_next() {
    let mut table = fight();
    table.say("bo: /condition add dodging until:start");
    let before = table.creatures();
    table.say("gm: /combat remove Korga").has("Mira's turn").has("no longer dodging");
    table.say("gm: /undo").has("Korga's turn");
    assert_eq!(table.creatures(), before);
}

#[test]
fn a_plural_leaves_out_the_hidden_and_a_spell_on_one_is_private() {
    let mut table = fight();
    table.say("gm: /combat add Goblin Boss hidden:true");
    table.say("gm: /hp damage 1 who:goblins").lacks("Boss");
    assert_eq!(table.say("gm: /cast fly who:boss as:Mira").public(), "");
}

#[test]
fn whoever_runs_a_fight_puts_conditions_only_on_those_who_joined() {
    let mut table = Memory::prepared(&[
        ("cy", "/combat start"),
        ("ann", "/combat join"),
        ("bo", "/hp maxhp 9"),
    ]);
    table.say("cy: /condition add prone who:ann").has("prone");
    table.say("cy: /condition remove prone who:ann");
    table.refuses("cy: /condition add prone who:bo", "Only a GM");
}

#[test]
fn a_lair_acts_with_one_pick_and_its_condition_lasts_a_round() {
    let mut table = fight();
    let actions = "Roots str dc 13 or restrained for a round; con dc 18 3d6 necrotic half";
    let added = table.say(&format!("gm: /combat marker Lair initiative:18 action:{actions}"));
    assert_eq!(added.public(), "");
    table.say("gm: /combat next").has("Roots · Str DC 13, restrained (1 round)").has("\nCon DC 18");
    table.say("gm: choose Mira").has("📍 Lair · Roots").has("To roll: Mira");
    table.rolling(&[13], "bo: click Roll").has("❌ Mira: restrained");
    table.say("gm: /combat next").has("Mira's turn").has("restrained");
    table.say("gm: /combat next").has("no longer restrained");

    table.refuses("gm: /combat marker Trap initiative:1 action:Dart +5 1d4", "up to 3 saves");
}

#[test]
fn a_typed_action_gives_its_condition_on_a_failed_save() {
    let mut table = fight();
    table.say("bo: /character edit action Stare wis dc 14 2d6 psychic stunned").has("stunned");
    table.rolling(&[3, 3, 20], "bo: /attack stare who:ogre").lacks("stunned");
    table.rolling(&[3, 3, 1], "bo: /attack stare who:ogre").has("stunned");
    table.say("gm: /hp show who:ogre").has("62/68").has("stunned");
    table.say("bo: /character edit action Spit +5 1d6 poison").lacks("poisoned");
}

#[test]
fn a_trait_that_does_nothing_to_see_is_not_named() {
    let mut table = fight();
    table.say("gm: /combat add Troll initiative:1");
    table.rolling(&[15, 1], "ann: /attack 2x greataxe who:troll").has("Hit").lacks("Loathsome");
}
