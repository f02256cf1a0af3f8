//! Fights in which days pass between posts.

use super::*;

const DAY: i64 = 24;
const BREATH: &str = "gm: /attack dex dc 13 2d6 fire half who:Korga, Mira as:Ogre";
const CLUB_MIRA: &str = "gm: /attack greatclub who:Mira as:Ogre";

fn id(name: &str) -> UserId {
    request(name, "/help").actor.id
}

impl Said {
    #[track_caller]
    fn notifies(self, names: &[&str]) -> Self {
        let pinged: BTreeSet<_> = messages(&self.0).flat_map(|it| it.pings.clone()).collect();
        assert_eq!(pinged, names.iter().map(|name| id(name)).collect(), "{}", self.text());
        self
    }
}

/// Mira has AC 12 and Shield. The greatclub has +6.
fn with_shield() -> Memory {
    let mut table = fight();
    table.say("bo: /character edit spell Shield");
    table
}

#[test]
fn each_who_is_waited_for_is_notified_once_and_nobody_of_their_own_press() {
    let mut table = fight();
    table.rolling(&[3, 3], BREATH).notifies(&["ann", "bo"]);
    table.rolling(&[20], "ann: click Roll").notifies(&[]);
    table.say("gm: /request insight blind:true").notifies(&["ann", "bo"]);
    table.rolling(&[20, 1], "ann: /attack +5 1d4 who:Mira").notifies(&["bo"]);
    table.say("ann: /combat next").notifies(&["bo"]);
    table.say("bo: /combat next").notifies(&["gm"]);
    table.say("gm: /combat next").notifies(&[]);
    table.say("bo: /cast fog cloud");
    table.say("gm: /hp damage 3 who:Mira").notifies(&["bo"]);
}

#[test]
fn what_waits_lasts_as_long_as_its_fight_and_a_month_otherwise() {
    let mut table = fight();
    table.rolling(&[3, 3], BREATH);
    table.wait(90 * DAY);
    table.rolling(&[1], "ann: click Roll").has("44/50");
    table.say("gm: /combat end");
    table.wait(29 * DAY);
    table.rolling(&[1], "bo: click Roll").has("24/30");

    table.say("gm: /request insight blind:true");
    table.wait(29 * DAY);
    table.rolling(&[17], "ann: click Roll");
    table.wait(29 * DAY);
    table.say("gm: click results").has("18");
    table.wait(31 * DAY);
    table.refuses("bo: click Roll", "no longer kept");
    let is_passing =
        |key: &&String| ["/resolution/", "/waiting/", "/fight"].iter().any(|it| key.contains(it));
    assert_eq!(table.documents.keys().find(is_passing), None);
}

#[test]
fn a_save_can_be_rolled_however_much_has_happened_since() {
    let mut table = fight();
    table.rolling(&[3, 3], BREATH);
    let roll = table.control("ann", &["Roll"], false);
    for _ in 0..40 {
        table.say("gm: /hp damage 1 who:Korga");
        table.say("gm: /hp heal 1 who:Korga");
    }
    table.wait(DAY);
    table.faces = vec![1];
    for (name, left) in [("ann", "44/50"), ("bo", "24/30")] {
        let press = Request { action: roll.clone(), ..request(name, "/help") };
        Said(table.answer(name, press).unwrap()).has(left).has("as things stand now");
    }
    table.say("gm: /combat show").lacks("Dexterity");
}

#[test]
fn an_ended_fight_comes_back_for_a_month_or_until_the_next_starts() {
    let mut table = fight();
    table.rolling(&[3, 3], BREATH);
    table.say("gm: /combat end");
    let mut too_late = table.clone();
    let mut replaced = table.clone();
    for hp in 1..=35 {
        table.say(&format!("gm: /hp set {hp} who:Korga"));
    }
    table.wait(29 * DAY);
    table.refuses("ann: click bring it back", "GM");
    table.say("gm: click bring it back").has("Ogre").has("Mira: Dexterity save");

    too_late.wait(31 * DAY);
    too_late.refuses("gm: click bring it back", "too old");

    let bring_back = replaced.control("gm", &["bring it back"], false);
    replaced.say("gm: /combat start");
    replaced.say("gm: /combat end");
    replaced.wait(2);
    assert!(
        replaced.answer("gm", Request { action: bring_back, ..request("gm", "/help") }).is_err()
    );
}

#[test]
fn the_board_says_who_is_waited_for_and_nudge_reminds_them_once_an_hour() {
    let mut table = fight();
    table.rolling(&[3, 3], BREATH);
    table.rolling(&[20], "ann: click Roll");
    table.say("gm: /combat show").has("Mira: Dexterity save").lacks("Korga: Dexterity");
    table.say("gm: click Nudge").notifies(&["ann", "bo"]);
    table.refuses("ann: click Nudge", "less than an hour");
    table.refuses("ann: click Dexterity save", "does not wait for you");
    let rolled = table.rolling(&[20], "bo: click Dexterity save").has("27/30");
    assert_eq!(rolled.0.delivery, Delivery::Public);
    table.wait(1);
    table.refuses("ann: click Nudge", "nobody else");

    table.rolling(&[3, 3], BREATH);
    table.say("gm: /undo");
    table.say("gm: /combat show").lacks("Dexterity");
}

#[test]
fn a_shield_the_next_day_turns_the_later_hits_too_and_says_so() {
    let mut table = with_shield();
    table.rolling(&[8, 1, 1], CLUB_MIRA);
    let shield = table.control("bo", &["Shield"], false);
    table.rolling(&[9, 2, 2], CLUB_MIRA);
    table.rolling(&[15, 3, 3], CLUB_MIRA).has("6/30");
    table.wait(DAY);
    let press = Request { action: shield, ..request("bo", "/help") };
    Said(table.answer("bo", press).unwrap()).has("Greatclub → Mira: now a miss").has("20/30");
}

#[test]
fn after_its_next_turn_only_the_gm_can_react_for_a_character() {
    let mut table = with_shield();
    table.rolling(&[8, 1, 1], CLUB_MIRA);
    table.say("ann: /combat next");
    table.wait(DAY);
    table.clone().say("bo: click Shield").has("Miss");
    table.say("bo: /combat next");
    table.refuses("bo: click Shield", "Only the GM");
    table.say("gm: click Shield").has("Miss");
}

#[test]
fn orders_roll_saves_and_cast_shield_where_it_turns_a_hit_and_can_be_taken_back() {
    let mut table = with_shield();
    table.say("bo: /orders").has("None is on");
    table.say("bo: choose Roll my saves, Shield").has("✅ Shield");
    table.rolling(&[3, 3, 20], BREATH).has("27/30").has("Mira's order").notifies(&["ann"]);
    table.rolling(&[11, 1, 1], CLUB_MIRA).has("21/30").lacks("order");
    table.rolling(&[10, 1, 1], CLUB_MIRA).has("Miss").has("Shield, by Mira's order");
    table.refuses("ann: click ↩️ Shield", "whoever runs");
    table.say("bo: click ↩️ Shield").has("15/30").has("took back Shield");
    table.say("bo: /character show").has("●●●●");
    table.say("gm: /undo").has("21/30");
}

#[test]
fn an_order_rolls_the_concentration_save_and_keeps_the_slots_that_it_was_told_to() {
    let mut table = with_shield();
    table.say("bo: /orders");
    table.say("bo: choose Roll my saves, Shield");
    table.say("bo: choose Keep 6");
    for _ in 0..3 {
        table.say("bo: /cast fog cloud level:2");
    }
    table.rolling(&[10, 1, 1, 1], CLUB_MIRA).has("Hit").notifies(&[]);
    table.say("bo: /hp show").lacks("concentrating");
    table.say("bo: /orders");
    table.say("bo: choose Keep 5");
    table.rolling(&[10, 1, 1], CLUB_MIRA).has("Miss");
    table.say("bo: choose Shield").lacks("✅ Shield");
}

#[test]
fn a_turn_after_an_hour_tells_what_happened_and_what_waits() {
    let mut table = fight();
    table.say("gm: /combat goto Ogre");
    table.rolling(&[18, 1, 1], "gm: /attack greatclub who:Korga");
    table.rolling(&[3, 3], BREATH);
    table.say("gm: /condition add prone who:Korga");
    table.clone().say("gm: /combat goto Korga").lacks("Since").has("Dexterity save");
    table.wait(1);
    let turn = table.say("gm: /combat goto Korga").has("Since your last turn");
    turn.has("Ogre · Greatclub: −6 HP").has("prone").has("Korga: Dexterity save");
}

#[test]
fn in_any_order_neighbours_share_a_turn_and_each_ends_their_own() {
    let mut table = fight();
    table.refuses("ann: /combat order any", "GM");
    table.say("gm: /combat order any");
    table.say("gm: /combat goto Goblin Warrior 1");
    table.say("gm: /combat next").has("Round 2 · in any order").notifies(&["ann", "bo"]);
    let next = table.control("ann", &["Next"], false);
    table.say("ann: /act dodge");
    table.say("bo: click Act").has("Mira");
    table.say("bo: click Next").has("Korga's turn").notifies(&[]);
    table.refuses("bo: click Next", "turn");
    table.say("ann: /act help who:Ogre").has("used: action");
    table.say("gm: click Back").has("in any order");
    table.say("bo: click Next");
    let press = Request { action: next, ..request("ann", "/help") };
    Said(table.answer("ann", press).unwrap()).has("Ogre").has("Goblin").notifies(&["gm"]);
    table.say("gm: /combat next").has("Goblin Warrior's turn");
    table.say("gm: /combat next").has("Round 3");
}

/// The ogre hits Mira, whose player heals her on her turn.
fn play_round(table: &mut Memory, hours_between_turns: i64) {
    for line in ["ann: /combat next", "bo: /hp heal 30", "bo: /combat next"] {
        table.say(line);
        table.wait(hours_between_turns);
    }
    table.rolling(&[18, 1, 1], CLUB_MIRA).has("24/30");
    table.say("gm: /combat next");
    table.say("gm: /combat next");
}

#[test]
fn two_weeks_of_play_leave_every_save_open_and_every_number_right() {
    let mut table = fight();
    table.rolling(&[3, 3], "gm: /attack dex dc 13 2d6 fire half who:Korga as:Ogre");
    let roll = table.control("ann", &["Roll"], false);
    for _ in 0..7 {
        play_round(&mut table, 16);
    }
    assert_eq!(table.hours, 14 * DAY);
    table.faces = vec![1];
    let press = Request { action: roll, ..request("ann", "/help") };
    Said(table.answer("ann", press).unwrap()).has("44/50").lacks("as things stand");
    table.say("bo: /hp show").has("24/30");
}

#[test]
fn the_thousandth_turn_writes_no_more_than_the_hundredth() {
    let mut table = fight();
    // Ids have one length throughout, as Discord's do.
    table.commands = 100_000;
    let mut hundreds = Vec::new();
    for _ in 0..10 {
        table.bytes_written = 0;
        (0..25).for_each(|_| play_round(&mut table, 8));
        table.shown.clear();
        let lengths =
            table.documents.values().map(|it| serde_json::to_string(&**it).unwrap().len());
        hundreds.push((table.bytes_written, lengths.sum::<usize>()));
    }
    let (written, stored) = hundreds[1];
    let (last_written, last_stored) = hundreds[9];
    assert!(last_written * 100 <= written * 102, "{hundreds:?}");
    assert!(last_stored * 100 <= stored * 102, "{hundreds:?}");
}

#[test]
fn an_order_halves_one_hit_a_round_by_uncanny_dodge() {
    let mut table = features::hero("rogue", 5, features::NIMBLE, "");
    let club = "gm: /attack greatclub as:ogre 1 who:Ash";
    table.say("ann: /orders");
    table.say("ann: choose Uncanny Dodge");
    table.rolling(&[2], club).lacks("order");
    table.rolling(&[15, 8, 8], club).has("70/80").has("Uncanny Dodge, by Ash's order");
    table.rolling(&[15, 8, 8], club).has("50/80").lacks("order");
    table.say("gm: /combat next");
    table.say("gm: /combat goto Ash");
    table.rolling(&[15, 8, 8], club).has("40/80");
    table.say("ann: click ↩️ Uncanny Dodge").has("30/80");
}

#[test]
fn an_order_smites_on_a_critical_hit_with_the_lowest_slot_down_to_its_floor() {
    let mut table = features::hero("paladin", 5, features::STRONG, "");
    let sword = "ann: /attack longsword who:ogre 1";
    table.say("ann: /orders");
    table.say("ann: choose Divine Smite");
    table.say("ann: choose Keep 5");
    table.rolling(&[15, 1], sword).lacks("order");
    table.rolling(&[20, 1, 1, 1, 1, 1, 1], sword).has("4 radiant").has("Slot 1 ●●●○");
    table.say("gm: /combat next");
    table.say("gm: /combat goto Ash");
    table.rolling(&[20, 1, 1], sword).lacks("order");
    table.ogre_has(68 - 5 - 10 - 6);
}

#[test]
fn an_order_spends_legendary_resistance_on_conditions_or_on_every_failed_save() {
    let mut table = fight();
    let fireball = "bo: /cast fireball who:Aboleth";
    table.say("gm: /combat add Aboleth initiative:1");
    table.say("gm: /orders");
    table.say("gm: choose Legendary Resistance");
    table.rolling(&[1], fireball).lacks("order");
    table.rolling(&[1], "bo: /cast blindness/deafness blinded who:Aboleth").has("order");
    table.say("gm: /hp show who:Aboleth").has("142/150").lacks("blinded");
    table.say("gm: choose always");
    table.rolling(&[1], fireball).has("order");
    table.say("gm: /hp show who:Aboleth").has("138/150");
}
