//! What holds from every channel, and what no member can do to the others.

use super::*;

#[test]
fn a_name_that_fits_here_is_not_searched_for_elsewhere() {
    let mut table = fight();
    table.say("far#2: /hp maxhp 9");
    table.searches = 0;
    for who in ["goblins", "g1", "ogr", "kor", "Korga and Mira"] {
        table.say(&format!("gm: /attack +5 1d1 who:{who}"));
    }
    table.refuses("gm: /hp show who:gob", "gob");
    assert_eq!(table.searches, 0);
    table.say("gm: /hp show who:far").has("9/9");
    assert!(table.searches > 0);
}

#[test]
fn an_undo_from_another_channel_names_no_hidden_monster() {
    for change in ["/hp damage 3", "/condition add prone", "/hp heal 1"] {
        let mut table = fight();
        table.say("gm: /combat add Assassin hidden:true");
        table.say(&format!("gm: {change} who:Assassin"));
        assert_eq!(table.say("gm#2: /undo").has("Assassin").public(), "", "{change}");
    }
}

#[test]
fn a_summon_is_named_as_if_no_monster_were_hidden() {
    let mut table = fight();
    table.say("gm: /combat add Wolf count:3 hidden:true");
    table.say("bo: /combat add Wolf owner:@bo").has("Wolf: 11/11");
    table.say("bo: /combat add Wolf owner:@bo").has("Wolf 2: 11/11");
    table.say("bo: /hp damage 1 who:Wolf 2").has("Wolf 2");
    assert_eq!(table.refuses("gm: /hp show who:Wolf 2", "Wolf 2").buttons().len(), 3);
}

#[test]
fn starting_a_fight_opens_a_blind_roll_only_where_no_gm_is_named() {
    for naming in ["gm:@cy", "gm:@cy here:true", "role:Keepers"] {
        let mut table = Memory::prepared(&[("cy", "/hp show"), ("ann", "/combat start")]);
        table.rolling(&[13], "bo: /roll d20+4 blind").lacks("17");
        table.say("ann: click GM").has("17");
        table.say(&format!("gm: /table {naming}"));
        table.refuses("ann: click GM", "Only a GM");
        table.say("gm: click GM").has("17");
    }
}

#[test]
fn a_deleted_character_leaves_every_fight_and_what_it_held_ends() {
    let mut table = fight();
    table.say("gm#3: /combat start");
    table.say("bo#3: /combat join");
    table.say("bo: /cast bless who:Korga, ogre");
    table.say("bo#2: /character delete Mira");
    table.say("bo#2: click Confirm");
    for channel in [0, 3] {
        table.say(&format!("gm#{channel}: /combat show")).lacks("100/100").lacks("blessed");
    }
    table.say("gm: /combat back");
    table.say("gm: /combat next").has("Korga's turn");
    table.say("gm: /combat next").has("Ogre's turn");
}

#[test]
fn a_fight_that_is_brought_back_has_no_deleted_character() {
    let mut table = fight();
    table.say("gm: /combat end");
    table.say("bo: /character delete Mira");
    table.say("bo: click Confirm");
    table.say("bo: /character new Nova hp:21");
    table.say("gm: /undo").has("Korga").lacks("Nova");
}

#[test]
fn a_forgotten_members_summon_goes_and_the_others_keep_back_and_undo() {
    let mut table = fight();
    table.say("bo: /combat add Wolf owner:@bo initiative:1");
    table.say("gm: /condition add paralyzed who:ogre until:concentration as:Wolf");
    table.say("ann: /condition add dodging rounds:1");
    table.say("ann: /combat next").has("no longer dodging");
    table.say("gm: /combat add Troll initiative:2");
    table.say("bo: /data forget");
    table.say("bo: click Confirm");
    let stored = serde_json::to_string(&Vec::from_iter(table.documents.values().map(|it| &**it)));
    for trace in ["Wolf", "Mira", &request("bo", "/help").actor.id.to_string()] {
        assert!(!stored.as_ref().unwrap().contains(trace), "{trace}");
    }
    table.say("gm: /undo").has("Ogre's turn").lacks("Troll").lacks("paralyzed");
    table.say("gm: /combat back").has("Korga's turn").has("dodging");
}

#[test]
fn a_save_that_a_deleted_character_owed_hurts_nobody() {
    let mut table = fight();
    table.say("gm: /attack dex dc 30 20d1 fire who:Mira as:ogre").has("To roll");
    table.say("bo: /character delete Mira");
    table.say("bo: click Confirm");
    table.say("bo: /character new Nova class:bard hp:21");
    let _ = table.run("gm", "click GM: the rest");
    table.say("bo: /hp show").has("21/21");
    table.say("gm: /attack dex dc 30 20d1 fire who:Nova as:ogre");
    table.say("gm: click GM: the rest").has("1/21");
}

#[test]
fn a_member_runs_twenty_fights_and_may_end_the_oldest_from_anywhere() {
    let mut table = Memory::default();
    for channel in 1..=20 {
        table.say(&format!("ann#{channel}: /combat start"));
    }
    table.refuses("ann#21: /combat start", "up to 20 fights").has("<#1>");
    table.say("bo#22: /combat start");
    table.say("ann#1: /combat show");
    table.say("ann#21: click End the oldest");
    table.refuses("ann#1: /combat show", "fight");
    table.say("ann#21: click Start");
    table.say("ann#2: /combat end");
    table.say("ann#23: /combat start");
    table.refuses("ann#2: click bring it back", "up to 20 fights");
}

#[test]
fn a_server_holds_two_hundred_fights_and_only_a_gm_ends_anothers() {
    let mut table = Memory::default();
    for channel in 1..=200 {
        table.say(&format!("member{}#{channel}: /combat start", channel / 15));
    }
    assert!(table.refuses("ann: /combat start", "200 fights").buttons().is_empty());
    let offer = table.refuses("gm: /combat start", "200 fights").0;
    table.shown.push((None, offer));
    table.refuses("ann: click End the oldest", "Only the fight's GM");
    table.say("gm: click End the oldest").has("<#1>");
    table.say("ann: /combat start");
}

#[test]
fn a_player_brings_twelve_creatures_and_the_gm_may_add_more() {
    let mut table = fight();
    table.refuses("bo: /combat add Rat count:50 owner:@bo", "up to 12");
    table.say("bo: /combat add Rat count:11 owner:@bo");
    table.refuses("bo: /combat add Wolf owner:@bo", "up to 12");
    table.say("bo: /character new Nova");
    table.refuses("bo: /combat join", "up to 12");
    table.say("ann: /combat add Wolf owner:@ann");
    table.say("gm: /combat add Wolf owner:@bo");
}

fn two_campaigns() -> Memory {
    Memory::prepared(&[("gm#1", "/table here:true gm:@ann"), ("gm#2", "/table here:true gm:@bo")])
}

#[test]
fn a_channels_gm_has_only_that_campaigns_monsters() {
    let mut table = two_campaigns();
    table.say("ann#1: /monster import Zorb AC 12 HP 91");
    table.say("gm#1: /monster import Quux AC 12 HP 92");
    table.say("gm: /monster import Xyzzy AC 12 HP 93");
    table.say("bo#2: /combat start");
    for name in ["Zorb", "Quux", "Xyzzy"] {
        table.refuses(&format!("bo#2: /monster show {name}"), "No monster");
        table.refuses(&format!("bo#2: /monster remove {name}"), "no monster");
        assert!(table.run("bo#2", &format!("/combat add {name}")).is_err());
    }
    table.say("bo#2: /monster list").has("no monsters");
    table.say("bo#2: /monster import Zorb AC 12 HP 7");
    table.say("bo#2: /monster remove Zorb");
    table.say("ann#1: /monster show Zorb").has("HP 91").has("This channel's own");
    table.say("ann#1: /monster list").has("Quux · Zorb").lacks("Xyzzy");
    table.say("gm#1: /monster list").has("Quux · Xyzzy · Zorb");
}

#[test]
fn a_monster_that_was_stored_for_the_whole_server_stays_every_gms() {
    let mut table = two_campaigns();
    let mut lines = include_str!("../../../tests/formats/2.backup").lines();
    let row = lines.find(|line| line.contains("/bestiary/")).unwrap();
    let row: serde_json::Value = serde_json::from_str(row).unwrap();
    let row = &row["document"];
    let document = Document::read(row["body"].as_str().unwrap()).unwrap();
    table.documents.insert(row["key"].as_str().unwrap().to_owned(), Arc::new(document));

    table.say("bo#2: /combat start");
    table.say("bo#2: /combat add Mud Imp").has("9/9");
    table.refuses("bo#2: /monster remove Mud Imp", "only a GM of the server");
    table.say("bo#2: /monster import Mud Imp AC 12 HP 77");
    table.say("ann#1: /monster show Mud Imp").has("HP 9");
    table.say("gm: /monster import Mud Imp AC 12 HP 10");
    table.say("ann#1: /monster show Mud Imp").has("HP 10");
    table.say("bo#2: /monster show Mud Imp").has("HP 77");
}

#[test]
fn a_turn_keeps_only_what_it_changed() {
    let mut table = Memory::prepared(&[
        ("gm", "/combat start"),
        ("gm", "/combat add Rat count:12 group:true"),
        ("gm", "/condition add marked rounds:30 who:Rat 1"),
    ]);
    for letter in 'a'..'t' {
        table.say(&format!("gm: /condition add mood {letter} who:rats"));
    }
    let before = table.documents.clone();
    for _ in 0..20 {
        table.say("gm: /combat next");
    }
    let size = |document: &Document| serde_json::to_string(document).unwrap().len();
    let mut written = table.documents.clone();
    written.retain(|key, now| before.get(key) != Some(now));
    // The fight, the GM's undo stack, and the first rat with its older history.
    assert_eq!(written.len(), 4, "{:?}", written.keys());
    for (key, now) in &written {
        let growth = size(now).saturating_sub(before.get(key).map_or(0, |was| size(was)));
        assert!(growth < 20 * 500, "{key} grew by {growth} bytes");
    }
    table.say("gm: /combat back");
    table.say("gm: /hp show who:Rat 1").has("marked (12 rounds)");
}
