//! Rules that hold for everything, whichever command meets them.

use super::*;

/// [`fight`], with two clerics who have not joined it.
fn with_clerics() -> Memory {
    let mut table = fight();
    table.say("cy: /character new Brom class:cleric level:5 hp:40");
    table.say("di: /character new Sela class:cleric level:5 hp:40");
    table
}

#[test]
fn a_death_save_meets_bless_and_exhaustion() {
    for (condition, faces, total, result) in [
        ("blessed", &[8, 4][..], "12", "1 success, 0 failures"),
        ("exhaustion", &[11], "9", "0 successes, 1 failure"),
    ] {
        let mut table = fight();
        table.say(&format!("gm: /condition add {condition} who:Korga"));
        table.say("gm: /hp set 0 who:Korga");
        table.rolling(faces, "ann: /hp deathsave").has(total).has(result);
    }
}

#[test]
fn initiative_is_a_check() {
    let mut table = fight();
    table.say("cy: /character new Vex class:wizard scores:10 14 10 10 10 10");
    table.say("cy: /condition add poisoned");
    table.rolling(&[18, 3], "cy: /combat join").has("joins at 5").has("poisoned");
}

#[test]
fn two_blessings_count_once_and_end_apart() {
    let mut table = with_clerics();
    table.say("cy: /cast bless who:Korga");
    table.say("di: /cast bless who:Korga");
    // 10, +1 for Wisdom 12, and one d4.
    table.rolling(&[10, 4, 4], "ann: /save wis").has(": 15");
    table.say("cy: /condition remove concentrating").lacks("no longer blessed");
    table.rolling(&[10, 4, 4], "ann: /save wis").has(": 15");
    table.say("di: /condition remove concentrating").has("Korga: no longer blessed");
    table.rolling(&[10, 4, 4], "ann: /save wis").has(": 11");
}

#[test]
fn a_spell_that_runs_out_leaves_what_the_gm_gave() {
    for is_given_by_gm in [true, false] {
        let mut table = fight();
        if is_given_by_gm {
            table.say("gm: /condition add poisoned who:ogre");
            table.say("gm: /condition add invisible who:Korga");
        }
        table.rolling(&[15, 1], "bo: /cast ray of sickness who:ogre").has("poisoned");
        table.say("bo: /cast invisibility who:Korga").has("invisible");
        table.say("bo: /condition remove concentrating");
        for _ in 0..8 {
            table.say("gm: /combat next");
        }
        let board = table.say("gm: /combat show").text();
        assert_eq!(board.contains("poisoned"), is_given_by_gm, "{board}");
        assert_eq!(board.contains("invisible"), is_given_by_gm, "{board}");
    }
}

#[test]
fn a_minute_ends_in_a_short_rest() {
    let mut table = with_clerics();
    table.say("cy: /cast bless who:Korga");
    table.say("ann: /use rage");
    table.say("gm: /combat end");
    table.say("ann: /hp show").has("blessed").has("raging");
    table.say("ann: /shortrest");
    table.say("ann: /hp show").lacks("blessed").lacks("raging");
    table.say("cy: /shortrest");
    table.say("cy: /hp show").lacks("concentrating");
}

#[test]
fn eight_hours_outlast_a_short_rest_and_end_in_a_long_one() {
    let mut table = Memory::prepared(&[("cy", "/character new Sage class:wizard level:17")]);
    table.say("cy: /cast foresight who:Sage");
    let is_foreseeing =
        |table: &mut Memory| table.say("cy: /hp show").text().to_lowercase().contains("foresight");
    table.say("cy: /shortrest");
    assert!(is_foreseeing(&mut table));
    table.say("cy: /rest");
    assert!(!is_foreseeing(&mut table));
}

#[test]
fn one_who_is_down_acts_only_if_the_table_says_so() {
    for (line, done) in
        [("bo: /attack +5 1d4 who:ogre", "Hit"), ("bo: /cast healing word who:Mira", "Mira: ")]
    {
        let mut table = fight();
        table.say("gm: /hp set 0 who:Mira");
        let before = table.creatures();
        table.refuses(line, "Mira is at 0 HP");
        assert_eq!(table.creatures(), before);
        table.rolling(&[15], "bo: click Do it anyway").has(done);
        assert_ne!(table.creatures(), before);
    }
}

#[test]
fn a_critical_hit_does_not_double_a_penalty() {
    let mut table = fight();
    table.say("gm: /condition add enfeebled who:Korga effect:damage -1d4");
    // Two d12s that show 4, and 4, less one d4.
    table.rolling(&[20, 4, 4, 4, 4], "ann: /attack +7 1d12+4 slashing who:ogre").has("Critical");
    table.say("gm: /hp show who:ogre").has("60/68");
}

#[test]
fn from_afar_an_unconscious_target_gives_no_advantage() {
    let mut table = fight();
    table.say("cy: /character new Vex class:fighter scores:10 14 10 10 10 10");
    table.say("gm: /condition add unconscious who:ogre");
    table.rolling(&[2, 19], "cy: /attack longbow who:ogre").has("Miss").has("beyond 5 feet");
    table.rolling(&[19, 1, 1], "cy: click within 5 feet").has("Critical");
}

#[test]
fn a_melee_attack_is_taken_to_be_near_and_one_press_corrects_it() {
    let mut table = fight();
    table.say("gm: /condition add prone who:ogre");
    table.rolling(&[2, 15, 5], "ann: /attack axe who:ogre").has("22 🎯 Hit").has("within 5 feet");
    table.say("ann: click beyond 5 feet").has("9 💨 Miss");
    table.say("gm: /hp show who:ogre").has("68/68");

    let mut table = fight();
    table.say("gm: /condition add paralyzed who:ogre");
    table.rolling(&[15, 15, 5, 5], "ann: /attack axe who:ogre").has("Critical");
    table.say("gm: /hp show who:ogre").has("54/68");
    table.say("ann: click beyond 5 feet").has("🎯 Hit");
    table.say("gm: /hp show who:ogre").has("59/68");
}

#[test]
fn the_sixth_level_of_exhaustion_kills() {
    let mut table = fight();
    table.say("gm: /condition add exhaustion 5 who:Korga").lacks("dead");
    table.say("gm: /condition add exhaustion who:Korga").has("dead");
    table.say("gm: /undo");
    table.say("ann: /hp show").has("50/50").has("exhaustion 5");
}

#[test]
fn the_petrified_resist_all_damage_and_cannot_be_poisoned() {
    let mut table = fight();
    table.say("gm: /condition add petrified who:Korga");
    table.say("gm: /hp damage 10 who:Korga").has("45/50");
    table.say("gm: /hp damage 10 psychic who:Korga").has("40/50");
    table.say("gm: /condition add poisoned who:Korga");
    table.say("ann: /hp show").lacks("poisoned");
}

#[test]
fn dodging_lasts_until_the_next_turn_or_until_its_bearer_cannot_move() {
    let mut table = fight();
    table.say("gm: /combat next");
    table.say("bo: /condition add dodging");
    table.rolling(&[2, 18], "bo: /save dex").has(": 20");
    table.rolling(&[18, 2], "gm: /attack greatclub who:Mira as:ogre").has("Miss");
    for ending in ["incapacitated", "grappled"] {
        let mut table = table.clone();
        table.say(&format!("gm: /condition add {ending} who:Mira")).has("no longer dodging");
    }
    for _ in 0..3 {
        table.say("gm: /combat next").lacks("no longer dodging");
    }
    table.say("gm: /combat next").has("Mira's turn").has("no longer dodging");
}

#[test]
fn a_concentration_save_that_nobody_pressed_is_raised_on_its_turn() {
    let mut table = fight();
    table.say("bo: /cast bless who:Korga");
    table.say("gm: /hp damage 22 who:Mira");
    table.say("gm: /combat next").has("Mira's turn").has("concentration: DC 11");
    table.rolling(&[2], "bo: click Concentration").has("Korga: no longer blessed");
}

#[test]
fn a_cast_names_the_spell_whose_concentration_it_ends() {
    let mut table = fight();
    table.say("bo: /cast fog cloud");
    table.say("bo: /cast bless who:Korga").has("ends Fog Cloud");
}

#[test]
fn nothing_outlives_the_concentration_that_holds_it() {
    let mut table = fight();
    let before = table.creatures();
    table.say("bo: /cast fog cloud");
    let undo = table.control("bo", &["Undo"], false);
    table.say("bo: /condition add blinded who:ogre until:concentration");
    let undone = table.answer("bo", Request { action: undo, ..request("bo", "/help") });
    Said(undone.unwrap()).has("no longer blinded");
    assert_eq!(table.creatures(), before);
}

#[test]
fn a_history_names_the_monster_and_not_whoever_rolled_the_save() {
    let mut table = fight();
    table.say("gm: /combat add Lich");
    table.say("gm: /attack con dc 20 2d6 necrotic who:Korga as:lich");
    table.rolling(&[2], "ann: click Roll");
    table.say("ann: /hp history").has("Attack by Lich").lacks("Attack by ann");
}

#[test]
fn two_changes_with_a_late_save_between_them_can_both_be_undone() {
    let mut table = fight();
    let before = table.creatures();
    table.say("gm: /attack con dc 20 10d1 poison who:Korga as:ogre");
    table.say("ann: /hp damage 3").has("47/50");
    table.rolling(&[2], "ann: click Roll").has("37/50");
    table.say("ann: /undo").has("40/50");
    table.say("gm: /undo").has("50/50");
    assert_eq!(table.creatures(), before);
}

#[test]
fn one_command_makes_at_most_two_hundred_rolls() {
    let mut table = Memory::prepared(&[
        ("gm", "/combat start"),
        ("gm", "/combat add Rat hp:900 ac:10 count:50"),
    ]);
    let before = table.creatures();
    let breath = "gm: /attack dex dc 13 1d6 fire half who:rats as:";
    table.refuses(&format!("{breath}rats"), "2500 rolls").has("at most 200");
    table.refuses(&format!("{breath}Rat 1, Rat 2, Rat 3, Rat 4, Rat 5"), "250 rolls");
    assert_eq!(table.creatures(), before);
    table.rolling(&[2], &format!("{breath}Rat 1, Rat 2, Rat 3, Rat 4"));
    table.say("gm: /hp show who:Rat 50").has("892/900");
}

#[test]
fn a_hidden_monster_stays_hidden_in_a_call_and_in_a_group_save_that_is_undone() {
    let mut table = fight();
    table.say("gm: /combat add Assassin hidden:true");
    for line in [
        "gm: /request perception dc 12 who:Korga, Mira, Assassin",
        "ann: click Roll",
        "gm: click GM: the rest",
        "gm: /request stealth who:Assassin",
        "gm: /hp damage 8 fire save:wis 30 who:Korga, Ogre, Assassin",
        "ann: click Roll",
        "gm: click Undo",
        "gm: /cast fireball as:Mira who:Ogre, Assassin",
        "gm: /undo",
    ] {
        let said = table.say(line);
        assert!(!said.public().contains("Assassin"), "{line}: {}", said.public());
        // Everyone sees the options of a public reply.
        assert!(!line.contains("Assassin") || said.0.delivery == Delivery::Private, "{line}");
    }
    table.say("gm: /hp show who:Assassin").has("97/97");
}

#[test]
fn a_target_who_is_forgotten_leaves_the_others_their_saves_and_back() {
    let mut table = with_clerics();
    table.say("gm: /combat next");
    table.rolling(&[2], "gm: /cast fireball as:Mira who:Korga, Brom, Ogre").has("To roll");
    table.say("cy: /data forget");
    table.say("cy: click Confirm");
    table.rolling(&[1], "ann: click Roll").has("Korga: 34/50").lacks("Brom");
    table.say("gm: /hp show who:ogre").has("52/68");
    table.say("gm: /combat back").has("Korga's turn");
    let stored = serde_json::to_string(&Vec::from_iter(table.documents.values().map(|it| &**it)));
    for trace in ["Brom", &request("cy", "/help").actor.id.to_string()] {
        assert!(!stored.as_ref().unwrap().contains(trace), "{trace}");
    }
}

#[test]
fn back_crosses_the_turn_of_one_who_has_left() {
    for leaving in [&["bo: /combat remove Mira"][..], &["bo: /data forget", "bo: click Confirm"]] {
        let mut table = fight();
        table.say("ann: /condition add dodging rounds:1");
        table.say("gm: /combat next").has("no longer dodging");
        table.say("gm: /combat next").has("Ogre's turn");
        for line in leaving {
            table.say(line);
        }
        table.say("gm: /combat back").has("Round 1 · Korga's turn").has("dodging");
        table.say("ann: click Next").has("Ogre's turn").has("no longer dodging");
    }
}

#[test]
fn an_attack_names_its_damage_type_in_the_readers_language() {
    let mut table = fight();
    let said = table.rolling(&[15, 3], "ann: /attack +5 2d6+3 bludgeoning who:ogre");
    let french = Locale::all().find(|it| it.words("words-for-or") == ["ou"]).unwrap();
    let text = words(&said.0, french);
    assert!(text.contains("contondant") && !text.contains("bludgeoning"), "{text}");
}

#[test]
fn a_spell_that_is_not_known_is_not_taken_for_another() {
    for spell in ["hunger of hadar", "lightning lure"] {
        let mut table = fight();
        let refusal = table.refuses(&format!("bo: /cast {spell}"), spell);
        let buttons = refusal.buttons();
        assert!(buttons.iter().all(|it| it.starts_with("Spend")), "{buttons:?}");
        table.say("bo: click Spend: Slot 3").has("Slot 3 ●○");
    }
}

#[test]
fn an_amended_check_keeps_its_name_and_tells_what_it_was() {
    for (line, name) in
        [("/check sleight of hand", "Sleight of Hand"), ("/save dex", "Dex"), ("/check dex", "Dex")]
    {
        let mut table = fight();
        let first = table.rolling(&[7], &format!("bo: {line}")).text();
        let (title, _) = first.split_once(':').unwrap();
        assert!(title.contains(name), "{title}");
        table.say("bo: click Amend");
        table.rolling(&[15], "bo: choose Advantage").has(&format!("{title}: 17")).has("was 9");
    }
}

#[test]
fn an_attack_that_is_written_out_has_no_name_in_its_title() {
    fight().rolling(&[15], "ann: /attack +5 1d6 who:ogre").has("Korga → Ogre");
}

#[test]
fn one_who_was_charmed_by_hand_is_not_refused_an_attack() {
    let mut table = fight();
    table.say("gm: /condition add charmed who:Korga");
    table.rolling(&[15, 1], "ann: /attack axe who:ogre").has("Hit");
}
