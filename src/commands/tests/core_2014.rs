//! The core rules of SRD 5.1, where they differ from those of 5.2.1.

use super::*;

/// Korga has Athletics +4 and 51 HP. The troll has Athletics +4, and it is Korga's turn.
fn fight_of_2014() -> Memory {
    Memory::prepared(&[
        ("gm", "/table rules:5e edition:2014"),
        ("ann", "/character new Korga class:wizard level:5 scores:18 14 14 8 12 10 hp:51 ac:14"),
        ("gm", "/combat start"),
        ("ann", "/combat join initiative:20"),
        ("gm", "/combat add Troll initiative:10"),
        ("gm", "/combat next"),
    ])
}

#[test]
fn a_grapple_is_a_contest_in_which_a_tie_changes_nothing() {
    let mut table = fight_of_2014();
    table.rolling(&[10, 10], "ann: /act grapple who:troll").lacks("grappled");
    table.rolling(&[11, 10], "ann: /act grapple who:troll anyway:true").has("grappled");
    table.say("gm: /combat next");
    table.say("gm: /act escape as:troll");
    table.rolling(&[10, 10], "ann: click Roll");
    table.say("gm: /hp show who:troll").has("grappled");
    table.say("gm: /act escape as:troll");
    table.rolling(&[10, 11], "ann: click Roll").has("no longer grappled");
}

#[test]
fn the_incapacitated_are_grappled_without_a_contest() {
    let mut table = fight_of_2014();
    table.say("gm: /condition add stunned who:troll");
    table.rolling(&[1, 20], "ann: /act grapple who:troll").has("grappled");
}

#[test]
fn being_grappled_gives_no_disadvantage() {
    let mut table = fight_of_2014();
    table.say("ann: /condition add grappled");
    table.rolling(&[18, 2], "ann: /attack +0 1 slashing who:troll").has("18");
}

#[test]
fn exhaustion_is_a_table_of_six_steps() {
    let mut table = fight_of_2014();
    table.say("ann: /condition add exhaustion");
    table.rolling(&[15, 3], "ann: /check cha").has(": 3");
    table.rolling(&[15, 3], "ann: /save cha").has(": 15");
    table.say("ann: /condition add exhaustion 3");
    table.rolling(&[15, 3], "ann: /save cha").has(": 3");
    table.say("ann: /condition add exhaustion").has("25/25");
    table.say("ann: /condition add exhaustion").has("25/25").has("Speed is 0");
    table.say("ann: /rest").has("25/25");
    table.say("ann: /rest").has("51/51");
    table.say("ann: /condition add exhaustion 6").has("dead");
}

#[test]
fn a_long_rest_gives_back_half_the_hit_dice() {
    let mut table = fight_of_2014();
    table.say("ann: /use hit die amount:5");
    table.say("ann: /rest").has("●●○○○");
    let mut table = fight();
    table.say("ann: /use hit die amount:5");
    table.say("ann: /rest").has("●●●●●");
}

#[test]
fn the_concentration_dc_has_no_cap() {
    let mut table = fight_of_2014();
    table.say("ann: /hp maxhp 200");
    table.say("ann: /hp set 200");
    table.say("ann: /condition add concentrating");
    table.say("ann: /hp damage 90").has("DC 45");
}

#[test]
fn the_surprised_lose_their_first_turn() {
    let mut table = fight_of_2014();
    table.say("ann: /condition add surprised");
    table.refuses("ann: /attack +0 1 slashing who:troll", "surprised");
    table.say("gm: /combat next").has("no longer surprised");
}

#[test]
fn hiding_has_no_fixed_dc() {
    let mut table = fight_of_2014();
    table.rolling(&[3], "ann: /act hide").has("hidden").has("passive Perception").lacks("DC");
    table.rolling(&[2, 18], "ann: /attack +0 1 slashing who:troll").has("no longer hidden");
}

#[test]
fn a_running_fight_keeps_its_edition() {
    let mut table = fight();
    table.say("gm: /table edition:2014").has("keeps the rules of 2024");
    table.say("ann: /condition add exhaustion");
    table.rolling(&[15, 3], "ann: /check cha").has(": 13");
}

#[test]
fn a_channel_can_have_an_edition_of_its_own() {
    let mut table = fight();
    table.say("gm: /combat end");
    table.say("gm: /table edition:2014 here:true").has("Edition: 2014");
    table.say("ann: /condition add exhaustion");
    table.rolling(&[15, 3], "ann: /check cha").has(": 3");
}

#[test]
fn a_number_takes_only_so_many_levels_of_exhaustion_off() {
    let mut table = fight_of_2014();
    table.say("ann: /condition add exhaustion 4");
    table.say("ann: /condition remove exhaustion 1").has("exhaustion 3").has("25/51");
    table.say("ann: /condition remove exhaustion 3").has("no longer exhaustion");
}

#[test]
fn a_contest_has_no_dc_and_says_who_won() {
    let mut table = fight_of_2014();
    table
        .rolling(&[10, 10], "ann: /act shove prone who:troll")
        .has("Troll: wins the contest")
        .lacks("DC");
}

#[test]
fn the_card_of_exhaustion_has_its_six_levels() {
    fight_of_2014().say("ann: /lookup exhaustion").has("4: half the maximum HP").lacks("5 feet");
}

#[test]
fn a_hit_die_heals_at_least_0_in_2014_and_at_least_1_in_2024() {
    for (edition, hp) in [("2014", "10/20"), ("2024", "11/20")] {
        let mut table = Memory::prepared(&[
            ("gm", &format!("/table rules:5e edition:{edition}")),
            ("ann", "/character new Wisp class:wizard level:5 scores:8 14 6 16 12 10 hp:20"),
            ("ann", "/hp damage 10"),
            ("ann", "/shortrest"),
        ]);
        // The die shows 1, and Constitution 6 takes 2 off.
        table.rolling(&[1], "ann: click Hit die").has("at least");
        table.say("ann: /hp show").has(hp);
    }
}
