//! Attacks, saving-throw actions, calls for rolls, and amending them.

use super::*;
use crate::rules::edition::Edition::Of2024;
use crate::rules::monsters;
use crate::rules::profile::Profile;

#[test]
fn a_hit_rolls_its_damage_once_and_one_undo_takes_it_back() {
    let mut table = fight();
    let hit = table
        .rolling(&[4, 9], "ann: /attack axe who:ogre")
        .has("11 🎯 Hit · 13 slashing")
        .has("Ogre: 🟡 hurt");
    assert_eq!(hit.lacks("ac 11").buttons(), ["Again", "Amend", "Undo", "Next"]);
    table.say("gm: /hp show who:ogre").has("55/68");
    table.rolling(&[3], "ann: click Again").has("10 💨 Miss").lacks("slashing");
    table.say("ann: /undo").has("nothing to restore");
    table.say("ann: /undo");
    table.say("gm: /hp show who:ogre").has("68/68");
}

#[test]
fn the_natural_die_overrules_the_ac_and_a_critical_hit_doubles_riders_too() {
    let mut table = fight();
    table.say("ann: /saved add smite dice:2d8 radiant");
    table
        .rolling(&[20, 1, 1, 1, 1, 1, 1], "ann: /attack axe+smite ac 99 ogre")
        .has("Critical hit · 10 (4 radiant + 6 slashing)");
    table.rolling(&[1], "ann: /attack +30 1d4 who:ogre").has("Miss, natural 1");
    table
        .rolling(&[20, 2, 2, 2], "ann: /attack 2x axe who:ogre")
        .has("Critical hit · 8")
        .has("9 💨 Miss");
    table.say("ann: /odds axe adv ac 15 versus:d20+7 ac 15; 2d6+4").has("1d12+4");
    table.refuses("ann: /attack axe smiet who:ogre", "smiet");
}

#[test]
fn an_attack_is_at_most_four_taps_from_its_turn() {
    let mut table = fight();
    table.say("ann: /saved add smite dice:2d8 radiant");
    for line in ["ann: choose Greataxe", "ann: click Advantage", "ann: choose + smite"] {
        assert_eq!(table.say(line).public(), "");
    }
    table.rolling(&[2, 15, 1], "ann: choose Ogre").has("Greataxe + smite").has("22 🎯 Hit");
    table.say("gm: /combat goto goblins");
    table.refuses("ann: click Act", "Only whoever runs");
    table.say("gm: choose Scimitar");
    table.rolling(&[15, 3], "gm: choose Mira").has("Goblin Warrior 1").has("Mira: 25/30");
    table.say("gm: click Again").has("Goblin Warrior 2").has("Mira: 20/30");
}

#[test]
fn where_no_ac_is_known_the_gm_decides() {
    let mut table = fight();
    table.say("gm: /combat add Thug hp:30");
    table.rolling(&[10], "ann: /attack axe who:thug").has("17 ❔").lacks("slashing");
    table.refuses("ann: click Hit", "Only a GM");
    table.rolling(&[5], "gm: click Hit").has("17 🎯 Hit · 9 slashing");
    table.say("gm: /hp show who:thug").has("21/30");
    table.rolling(&[20, 1], "ann: /attack axe who:thug").has("Critical");
}

#[test]
fn one_player_attacks_another_only_once_it_is_accepted() {
    let mut table = fight();
    table.rolling(&[15, 6], "ann: /attack axe who:mira").has("must accept").lacks("Hit");
    table.refuses("ann: click Accept", "Only the target's player");
    table.say("bo: click Accept").has("Mira: 20/30");
    table.say("ann: /undo").has("Mira: 30/30");
}

#[test]
fn whoever_runs_a_fight_hurts_only_those_who_joined_it() {
    let mut table = Memory::prepared(&[
        ("ann", "/character new Korga class:barbarian hp:50"),
        ("bo", "/character new Mira class:wizard hp:30"),
        ("cy", "/combat start"),
        ("cy", "/combat add Ogre"),
        ("ann", "/combat join"),
    ]);
    table.refuses("cy: /combat join who:Mira", "Only a GM");
    table.rolling(&[19, 1, 1], "cy: /attack greatclub who:Korga as:ogre").has("44/50");
    table.say("cy: /attack greatclub who:Mira as:ogre").has("must accept");
    table.refuses("ann: /attack greatclub who:Mira as:ogre", "Only a GM");
}

#[test]
fn a_breath_is_rolled_once_and_fills_in_as_players_save() {
    let mut table = fight();
    table.say("gm: /combat add Young Green Dragon");
    table.say("bo: /condition add concentrating");
    let breath = table.rolling(&[2], "gm: /attack breath who:Korga, Mira, Ogre as:dragon");
    assert!(
        !breath.has("24 poison").has("To roll: Korga, Mira").has("❌ Ogre").public().contains("DC")
    );
    table.refuses("gm: /attack breath who:Korga as:dragon", "is spent");
    table.rolling(&[18], "ann: click Roll").has("✅ Korga: 38/50").has("To roll: Mira");
    table.refuses("ann: click Roll", "already");
    table.refuses("ann: click GM: the rest", "Only a GM");
    table.rolling(&[3], "gm: click GM: the rest").has("❌ Mira: 6/30").has("DC 12");
    table.rolling(&[3], "bo: click Concentration").has("no longer concentrating");
    table.refuses("bo: click Concentration", "No concentration save");
    table.say("bo: /undo").has("concentrating");
    table.say("gm: /undo").has("Korga: 50/50").has("Mira: 30/30");
    table.say("gm: /attack breath who:Korga as:dragon");
}

#[test]
fn every_monster_of_the_srd_can_be_added_and_use_each_of_its_actions() {
    let start = Memory::prepared(&[
        ("gm", "/combat start"),
        ("gm", "/combat add Dummy hp:99999 ac:10 initiative:0"),
    ]);
    for name in monsters::names_of(Of2024) {
        let mut table = start.clone();
        table.say(&format!("gm: /combat add {name} initiative:9"));
        table.say("gm: /combat next").has(name);
        let profile = Profile::from(monsters::find(Of2024, name).unwrap());
        for action in &profile.actions {
            let activity = profile.activity(&action.name).unwrap();
            // These need a target or a roll of a kind, which the tests of stat blocks set up.
            let only_part = if activity.makes_several() { None } else { action.makes.first() };
            let aimed = only_part.and_then(|it| profile.activity(&it.name)).unwrap_or(activity);
            if aimed.needs.is_some() || activity.answers.is_some() {
                continue;
            }
            let choice = activity.choices.first().map_or("", String::as_str);
            let command = format!("gm: /attack {} {choice} who:dummy", action.name);
            let mut after = table.clone();
            let said = after.rolling(&[19], &command);
            let deals = action.damage.is_some()
                && (action.attack.is_some() || action.save.is_none_or(|it| it.half));
            // The line of one who saves has the mark of that save.
            let marks: &[&str] =
                if activity.has_save() { &["💥", "✅", "❌"] } else { &["💥"] };
            let is_told = marks.iter().any(|mark| said.public().contains(&format!("{mark} Dummy")));
            assert!(!deals || is_told, "{name}: {}", said.text());
            assert!(!deals || after.creature("Dummy").vitals.health() < 99_999.0, "{name}");
        }
    }
}

#[test]
fn a_miss_becomes_a_hit_and_a_hit_a_miss_with_the_same_dice() {
    let mut table = fight();
    table.rolling(&[2], "ann: /attack axe who:ogre");
    table.refuses("bo: click Amend", "nothing here for you");
    table.say("ann: click Amend");
    table
        .rolling(&[3, 6], "ann: choose +1d4")
        .has("12 🎯 Hit · 10 slashing")
        .has("was 9 💨 Miss")
        .has("+1d4, by ann");
    table.rolling(&[19], "ann: choose Advantage").has("29 🎯 Hit · 10 slashing");
    table.say("gm: /hp show who:ogre").has("58/68");

    table.rolling(&[8, 4, 4], "gm: /attack greatclub who:mira as:ogre").has("Mira: 18/30");
    table.say("bo: click Amend");
    table.say("bo: choose Halve").has("Mira: 24/30");
    table.say("bo: choose Shield").has("Miss").has("Slot 1 ●●●○");
    table.say("bo: /hp show").has("30/30").has("shielded");
    table.say("gm: /undo");
    table.say("bo: /hp show").lacks("shielded");
}

#[test]
fn an_amendment_keeps_a_later_change_to_its_target() {
    for (d20, hp) in [(2, "65/68"), (15, "56/68")] {
        let mut table = fight();
        table.rolling(&[2], "ann: /attack axe who:ogre");
        table.say("ann: click Amend");
        table.say("bo: /hp damage 3 who:ogre");
        table.rolling(&[d20, 5], "ann: choose Advantage");
        table.say("gm: /hp show who:ogre").has(hp);
    }
}

#[test]
fn a_plain_roll_is_stored_only_once_amended_and_those_who_took_it_follow() {
    let mut table = fight();
    let before = table.documents.clone();
    table.rolling(&[3, 4], "gm: /roll 2d6 fire");
    assert_eq!(table.documents, before);
    table.say("ann: click Take damage").has("43/50");
    let old = table.control("bo", &["Take damage"], false);
    table.say("gm: click Amend");
    table.rolling(&[2], "gm: choose +1d4").has("9 fire").has("Korga: 41/50");
    assert!(table.answer("bo", Request { action: old, ..request("bo", "/help") }).is_err());
    table.say("bo: click Take damage").has("21/30");
    table.say("ann: /undo").has("50/50");
    table.hours += 1;
    table.refuses("gm: choose Advantage", "too old");
}

#[test]
fn those_to_whom_a_gm_gave_a_roll_follow_its_amendment() {
    let mut table = fight();
    table.say("gm: /combat add Troll");
    table.rolling(&[3, 4], "bo: /roll 2d6 fire");
    for (button, pick) in [("Take damage", "Ogre, Korga, Troll"), ("alf", "Ogre, Mira")] {
        table.say(&format!("gm: click {button}"));
        table.say(&format!("gm: choose {pick}"));
        table.refuses(&format!("gm: choose {pick}"), "already");
    }
    table.say("gm: /hp show who:ogre").has("58/68");
    table.say("gm: /combat remove troll");
    table.say("gm: click Take damage");
    table.say("bo: click Amend");
    let amended = table.rolling(&[3], "bo: choose +1d4").has("Korga: 40/50").has("Mira: 25/30");
    amended.lacks("68").lacks("Troll");
    table.say("gm: /hp show who:ogre").has("53/68");
    table.refuses("gm: choose Ogre", "amended");

    table.rolling(&[2], "bo: /roll 1d4 healing");
    table.say("gm: click Heal");
    table.say("gm: choose Korga, Mira");
    table.say("bo: click Amend");
    table.rolling(&[1], "bo: choose +1d4").has("Korga: 43/50").has("Mira: 28/30");
    table.say("gm: /undo").has("Korga: 40/50").has("Mira: 25/30");
}

#[test]
fn a_hidden_monster_that_took_a_roll_is_not_named_when_that_is_amended() {
    let mut table = fight();
    table.say("gm: /combat add Troll hidden:true");
    table.rolling(&[3, 4], "bo: /roll 2d6 cold");
    table.say("gm: click Take damage");
    assert_eq!(table.say("gm: choose Troll").public(), "");
    table.say("bo: click Amend");
    table.rolling(&[3], "bo: choose +1d4").lacks("Troll");
    table.say("gm: /hp damage 1 who:troll").has("83/94");
    table.rolling(&[6, 6, 4], "bo: choose Advantage").lacks("Troll");
    // 16 in place of 10, and the later 1.
    table.say("gm: /hp show who:troll").has("77/94");
}

#[test]
fn a_request_fills_in_and_asks_one_without_a_sheet() {
    let mut table = fight();
    table.say("cy: /hp maxhp 9");
    table.say("gm: /request perception dc 15").has("DC 15").has("To roll:");
    table.rolling(&[14], "ann: click Roll").has("✅ Korga: 15").lacks("group");
    table.refuses("gm: click Roll", "not called");
    table.say("cy: click Roll").has("What is your bonus?");
    table.rolling(&[9], "cy: choose +6").has("✅ cy: 15").has("The group passes: 2 of 3");
    assert_eq!(table.say("gm: click Close").lacks("Mira").buttons(), ["Amend", "Next"]);
}

#[test]
fn a_blind_roll_is_the_gms_alone() {
    let mut table = fight();
    table.say("gm: /request insight dc 12 blind:true");
    for line in ["ann: click Roll", "bo: /roll d20+1 insight blind", "ann: /check insight blind"] {
        table.rolling(&[17], line).has("Rolled for the GM").lacks("18").lacks("17").lacks("✅");
        table.refuses("ann: click GM: results", "Only a GM");
        assert_eq!(table.say("gm: click GM: results").has("18").public(), "");
    }
}

#[test]
fn checks_and_saves_use_the_sheet_and_name_their_effects() {
    let mut table = fight();
    table.rolling(&[10, 2], "ann: /check ath+1d4 dc 15").has("Korga · Athletics: 16 ✅");
    table.rolling(&[10], "ann: /check Athletics · +4").has(": 14");
    table.say("bo: /condition add blessed who:Korga");
    table.rolling(&[10, 3], "ann: /save con 18").has(": 18 ✅").has("blessed +1d4");
    table.rolling(&[10], "ann: /roll d20").has(": 10").lacks("blessed");
    table.say("gm: /condition add stunned who:Korga");
    table.rolling(&[20], "ann: /save dex 5").has("❌ Korga").has("stunned fails");
    table.refuses("cy: /check stealth", "/character new");
    table.refuses("bo: /check stealth who:Korga", "Only a GM");
    assert_eq!(table.say("gm: /check stealth who:ogre").public(), "");
    table.rolling(&[19], "gm: /hp damage 10 fire who:ogre save:dex 15").has("✅ Ogre");
    table.say("gm: /hp show who:ogre").has("63/68");
}

#[test]
fn starting_a_fight_opens_no_blind_roll() {
    let mut table =
        Memory::prepared(&[("ann", "/hp set 5"), ("gm", "/request perception blind:true")]);
    table.say("ann: /combat start");
    table.refuses("ann: click results", "GM");
    table.say("gm: /request stealth blind:true");
    table.refuses("ann: click results", "GM");
    table.refuses("ann: click Close", "GM");
    table.say("gm: click results");
    table.say("ann: /roll d20 blind");
    assert_eq!(table.say("gm: click results").text().matches("ann").count(), 1);
}

#[test]
fn amending_a_hit_on_one_who_has_left_does_not_bring_it_back() {
    let mut table = fight();
    table.rolling(&[2], "ann: /attack axe who:ogre");
    table.say("ann: click Amend");
    table.say("gm: /combat remove ogre");
    let before = table.creatures();
    table.refuses("ann: choose Advantage", "no longer applies");
    assert_eq!(table.creatures(), before);
}
