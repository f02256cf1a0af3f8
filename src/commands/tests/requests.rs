//! A call for one of several rolls.

use super::*;

#[test]
fn each_player_chooses_among_the_tests_that_are_called_for() {
    let mut table = fight();
    table.say("cy: /hp maxhp 9");
    let call = table.say("gm: /request arcana or athletics dc 15");
    call.has("Arcana · DC 15").has("Athletics · DC 15");
    let asked = table.say("ann: click Roll");
    assert_eq!(asked.public(), "");
    assert_eq!(asked.buttons()[0], "Arcana -1 · DC 15");
    // Korga's worse one: 15 and -1 for Intelligence 8.
    table.rolling(&[15], "ann: click Arcana").has("❌ Korga: 14");
    table.refuses("ann: click Athletics", "already");
    table.say("cy: click Roll");
    table.say("cy: click Athletics").has("What is your bonus?");
    table.rolling(&[9], "cy: choose +6").has("✅ cy: 15").has("❌ Korga: 14");
}

#[test]
fn the_gm_rolls_the_better_test_for_one_who_has_not_chosen() {
    let mut table = fight();
    table.say("gm: /request int or str who:Korga, Mira, Ogre");
    table.rolling(&[10], "gm: click GM: the rest").has("Korga: 14").has("Mira: 14");
}

#[test]
fn a_choice_is_read_as_people_write_it() {
    for (typed, calls) in [
        ("arcana or religion 15", &["Arcana · DC 15", "Religion · DC 15"][..]),
        ("arcana/religion dc 15", &["Arcana · DC 15", "Religion · DC 15"]),
        ("arcana, history, or nature 9", &["Arcana · DC 9", "History · DC 9", "Nature · DC 9"]),
        ("arcana dc 15 or history dc 18", &["Arcana · DC 15", "History · DC 18"]),
        ("arcana 15 or history 18", &["Arcana · DC 15", "History · DC 18"]),
        ("arcanes ou religion dc 12", &["Arcana · DC 12", "Religion · DC 12"]),
        ("perception dc 15 # sight or insight", &["Perception · DC 15 · sight or insight"]),
        ("perception dc 15 by luck or insight", &["Perception · DC 15 · by luck or insight"]),
    ] {
        let said = fight().say(&format!("gm: /request {typed}")).text();
        let shown: Vec<_> = said.lines().filter_map(|line| line.strip_prefix("🎲 ")).collect();
        assert_eq!(shown, calls, "{typed}");
    }
}

#[test]
fn a_misspelt_choice_is_not_taken_for_a_comment() {
    let mut table = fight();
    table.refuses("gm: /request arcana or relgion dc 15", "relgion is no skill");
    table.say("gm: click arcana or Religion dc 15").has("Religion · DC 15");
    table.refuses("gm: /request str/dex/con/int/wis/cha", "at most 5");
}

#[test]
fn a_blind_choice_does_not_tell_its_dc() {
    let mut table = fight();
    table.say("gm: /request arcana or religion dc 17 blind:true").lacks("17");
    assert!(table.say("ann: click Roll").buttons().iter().all(|it| !it.contains("17")));
    table.rolling(&[19], "ann: click Arcana").lacks("18");
    table.say("gm: click GM: results").has("18");
}
