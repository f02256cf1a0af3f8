//! Purses and potions.

use proptest::prelude::*;

use super::*;
use crate::rules::import;
use crate::testing::seeded;

fn party() -> Memory {
    Memory::prepared(&[
        ("ann", "/character new Korga hp:50"),
        ("bo", "/character new Mira hp:30"),
        ("cy", "/character new Vex hp:30"),
    ])
}

/// In copper, of all purses.
fn wealth(table: &Memory) -> u64 {
    let worth = |document: &Arc<Document>| match &**document {
        Document::Purse(purse) => purse.goods.coins.worth(),
        _ => 0,
    };
    table.documents.values().map(worth).sum()
}

fn forget(table: &mut Memory, name: &str) {
    table.say(&format!("{name}: /data forget"));
    table.say(&format!("{name}: click Confirm"));
}

#[test]
fn a_hoard_is_found_split_and_spent() {
    let mut table = party();
    table.say("gm: /loot add 121 gp, 5 sp, 2 potions of healing, a brass key").has("Party gains");
    table.say("ann: click Split").has("Each gets 40 gp, 1 sp").has("Party has 1 gp, 2 sp");
    table
        .say("ann: /loot spend 2.5 gp on ale")
        .has("Paid 3 gp, and got 5 sp back")
        .has("Korga has 37 gp, 6 sp");
    table.refuses("ann: /loot spend 38 gp", "does not have 38 gp").has("37 gp, 6 sp");
    table.refuses("ann: /loot spend 1 gp, a key", "does not have key");
    table.say("bo: /loot give key who:me").has("Party → Mira: brass key");
    table.refuses("gm: /loot split", "too few coins");
    table.say("ann: /loot history").has("−3 gp · +5 sp · Spent by ann · ale");
    table.rolling(&[3, 4], "gm: /loot add 2d6*10 gp who:Vex").has("Vex has 110 gp, 1 sp");
    table.say("gm#2: /loot show").has("Party: nothing");
}

#[test]
fn only_its_owners_and_their_gm_take_from_a_purse() {
    let mut table = party();
    table.say("gm: /loot add 10 gp");
    table.say("bo: /loot add 10 gp");
    for line in ["spend 1 gp who:Mira", "add 1 gp who:Mira", "give 1 gp who:me from:Mira"] {
        table.refuses(&format!("ann: /loot {line}"), "Only a GM");
    }
    for line in ["spend 1 gp who:party", "give 1 gp who:me", "split"] {
        table.refuses(&format!("stranger: /loot {line}"), "Only the party's members");
    }
    assert_eq!(table.say("ann: /loot show Mira").buttons(), ["History"]);
    table.say("ann: /loot spend 1 gp who:party");
    table.refuses("bo: click Undo", "Only the author");
    table.say("gm: click Undo").has("Party has 10 gp");
}

#[test]
fn all_of_it_is_reached_by_taps() {
    let mut table = party();
    table.say("ann: /loot show");
    table.say("ann: click Add");
    table.say("ann: choose 100 gp, 20 gp, 5 sp").has("Korga gains 120 gp, 5 sp");
    table.say("ann: choose Potion of Healing");
    table.say("ann: click Purse");
    table.say("ann: click Give");
    table.say("ann: choose Party");
    table.say("ann: choose 30 gp").has("Party has 30 gp");
    table.say("ann: click Purse");
    table.say("ann: click Spend");
    table.say("ann: choose Potion of Healing").has("none left");
    table.say("ann: choose Party");
    table.say("ann: click Split").has("Each gets 10 gp");
}

#[test]
fn undo_refuses_once_the_coins_are_gone() {
    let mut table = party();
    table.say("gm: /loot add 30 gp");
    table.say("gm: /loot split");
    table.say("bo: /loot spend 5 sp");
    table.refuses("gm: /undo", "Mira no longer has 10 gp");
    table.say("bo: /loot add 5 sp");
    table.say("gm: /undo").has("Party has 30 gp").has("Mira has 0 gp");
    table.say("gm: /undo");
    assert_eq!(wealth(&table), 0);
}

#[test]
fn a_gift_cannot_be_half_undone_after_its_receiver_has_gone() {
    let mut table = party();
    table.say("ann: /loot add 10 gp");
    table.say("ann: /loot give 4 gp who:Mira");
    table.say("bo: /character delete Mira").has("4 gp");
    table.say("ann: /loot give 1 gp who:Mira");
    table.refuses("bo: click Confirm", "Mira");
    table.say("bo: /character delete Mira");
    table.say("bo: click Confirm");
    table.say("bo: /character new Nym");
    table.say("bo: /loot show").has("Nym: nothing");
    table.refuses("ann: /undo", "deleted");

    table.say("ann: /loot give 2 gp who:Vex");
    forget(&mut table, "cy");
    table.refuses("ann: click Undo", "already undone");
    assert_eq!(wealth(&table), 300);
}

#[test]
fn undoing_a_new_character_does_not_lose_what_it_was_given() {
    let mut table = party();
    table.say("ann: /character new Thorn");
    table.say("gm: /loot add 5 gp who:Thorn");
    table.refuses("ann: /undo", "not empty");
}

#[test]
fn purses_are_exported_and_erased() {
    let mut table = party();
    table.say("ann: /loot add 7 gp, a locket");
    table.say("ann: /loot give 2 gp # for Nan who:party");
    table.say("gm: /loot add a map who:Korga");
    table.say("gm: /loot add a crown");
    let export = String::from_utf8(table.say("ann: /data export").0.file.unwrap().bytes).unwrap();
    assert!(export.contains("locket") && export.contains("for Nan") && !export.contains("crown"));
    forget(&mut table, "ann");
    let stored = serde_json::to_string(&Vec::from_iter(table.documents.values().map(|it| &**it)));
    let stored = stored.unwrap();
    let id = request("ann", "/help").actor.id.to_string();
    assert!(["locket", "for Nan", &id].iter().all(|trace| !stored.contains(trace)), "{stored}");
    table.say("gm: /loot history").has("+2 gp · Given by a former member");
}

#[test]
fn each_potion_heals_by_its_dice_and_one_undo_gives_it_back() {
    for (potion, healed) in [("", 6), ("greater ", 12), ("superior ", 24), ("supreme ", 40)] {
        let mut table = fight();
        table.say("ann: /hp set 1");
        table.say(&format!("ann: /loot add 2 {potion}healing potions"));
        table.rolling(&[2], "ann: /act potion").has(&format!("{}/50", 1 + healed)).has("1 left");
        table.say("ann: /undo").has("1/50").has("Healing ×2");
    }
}

#[test]
fn a_potion_is_given_from_the_turns_menu() {
    for (edition, timing) in [("2024", "Bonus action"), ("2014", "Action")] {
        let mut table = party();
        table.say(&format!("gm: /table rules:5e edition:{edition}"));
        table.say("bo: /hp set 0");
        table.say("ann: /loot add a potion of healing");
        table.say("gm: /combat start");
        table.say("ann: /combat join initiative:20");
        let turn = table.say("gm: /combat next").0;
        let mut entries = turn.menus.iter().flat_map(|menu| menu.entries.iter().flatten());
        let drink = entries.find(|it| it.label.plain(Locale::ENGLISH).contains("Drink")).unwrap();
        let detail = drink.detail.plain(Locale::ENGLISH).to_lowercase();
        assert!(detail.starts_with(&timing.to_lowercase()), "{detail}");
        table.say("ann: choose Give Potion");
        table.rolling(&[3], "ann: choose Mira").has("8/30").has("0 left");
        table.refuses("ann: /act drink a potion", "has no Potion of Healing");
        table.rolling(&[3], "ann: click anyway").lacks("left");
    }
}

#[test]
fn a_potion_is_not_wasted() {
    let mut table = fight();
    table.say("ann: /loot add potion of healing, potion of greater healing");
    assert_eq!(table.refuses("ann: /act potion", "Which").buttons().len(), 2);
    table.refuses("ann: /act potion of flying", "Only healing potions");
    table.say("gm: /hp damage 99 who:Mira");
    table.refuses("ann: /act healing potion mira", "dead");
    table.say("ann: /condition add stunned");
    table.refuses("ann: /act healing potion", "Korga");
    table.say("ann: /loot show").has("Potion of Healing").has("Potion of Greater Healing");
}

#[test]
fn a_late_answer_takes_no_second_potion() {
    let mut table = fight();
    table.say("ann: /loot add 3 potions of healing");
    table.say("ann: /hp damage 20");
    table.rolling(&[1], "bo: /cast fireball who:Korga");
    table.rolling(&[2], "ann: /act potion").has("36/50");
    table.rolling(&[1], "ann: click Roll").has("28/50");
    table.say("ann: /loot show").has("Potion of Healing ×2");
    table.say("ann: /undo").has("22/50").has("Potion of Healing ×3");
}

#[test]
fn a_file_fills_a_purse_once() {
    let mut table = Memory::default();
    let import = |table: &mut Memory| {
        table.say("ann: /character import file:rich.json");
        table.say("ann: click Confirm")
    };
    import(&mut table).has("57 gp, 5 sp, Potion of Greater Healing ×2");
    table.say("ann: /undo");
    assert_eq!(wealth(&table), 0);
    import(&mut table);
    table.say("ann: /loot spend all");
    import(&mut table).has("only once");
    assert_eq!(wealth(&table), 0);
}

#[test]
fn a_beyond_file_brings_its_coins_and_healing_potions() {
    let file = include_str!("../../rules/import/tests/beyond.json");
    let mut file: serde_json::Value = serde_json::from_str(file).unwrap();
    let character = if file["data"].is_object() { &mut file["data"] } else { &mut file };
    let item = |name, count| serde_json::json!({"definition": {"name": name}, "quantity": count});
    character["currencies"] = serde_json::json!({"cp": -3, "sp": "18", "gp": 179, "ep": null});
    character["inventory"] = serde_json::json!([
        item("Potion of Healing", 2),
        item("Potion of Healing (Superior)", 0),
        item("Potion of Flying", 1),
        item("Potion of Healing", 1),
    ]);
    let goods = import::read(file.to_string().as_bytes()).unwrap().goods;
    assert_eq!(goods.text().plain(Locale::ENGLISH), "179 gp, 18 sp, Potion of Healing ×3");
}

/// What each line adds to the table's wealth, in copper, if it is not refused.
const DEALINGS: &[(&str, i64)] = &[
    ("/loot add 1 pp, 3 ep", 1150),
    ("/loot add 7 gp who:party", 700),
    ("/loot spend 2.37 gp", -237),
    ("/loot spend 3 sp who:party", -30),
    ("/loot give 4 gp, 6 cp who:Mira", 0),
    ("/loot give 1 ep who:party", 0),
    ("/loot give all who:Korga", 0),
    ("/loot split", 0),
    ("/undo", 0),
    ("/undo", 0),
];

#[test]
fn no_dealing_and_no_undo_makes_or_loses_a_coin() {
    const NAMES: [&str; 4] = ["gm", "ann", "bo", "cy"];
    let tally = Tally::default();
    let start = party();
    proptest!(seeded(60), |(lines in proptest::collection::vec((0..4usize, 0..DEALINGS.len()), 40))| {
        let mut table = start.clone();
        let mut standing: [Vec<i64>; 4] = Default::default();
        for (who, dealing) in lines {
            let (line, gain) = DEALINGS[dealing];
            if line == "/undo" && standing[who].is_empty() {
                continue;
            }
            let is_done = table.run(NAMES[who], line).is_ok();
            tally.count(&format!("{line} {is_done}"));
            if is_done && line == "/undo" {
                standing[who].pop();
            } else if is_done {
                standing[who].push(gain);
            }
            prop_assert_eq!(wealth(&table) as i64, standing.iter().flatten().sum::<i64>());
        }
    });
    DEALINGS.iter().for_each(|(line, _)| tally.expect(&format!("{line} true"), 20));
    tally.expect("/undo false", 10);
}
