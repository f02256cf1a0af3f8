//! The end of a fight, and its XP.

use super::*;

/// How it would end now.
fn end(table: &Memory) -> Said {
    table.clone().say("gm: /combat end")
}

#[test]
fn it_tells_who_fell_what_each_did_and_the_xp() {
    let mut table = fight();
    table.rolling(&[15, 4], "ann: /attack +7 1d12+4 slashing who:ogre");
    table.say("ann: /hp damage 60 who:ogre");
    // 8d6 of fours is 32, and the goblins' saves fail on a 4.
    table.rolling(&[4], "bo: /cast fireball goblins");
    table.say("gm: /hp damage 30 who:Mira");
    table.say("ann: /hp heal 50 who:Mira");
    let lines = "after one round.\n💀 Defeated: Ogre, Goblin Warrior ×2\n🩸 Dropped to 0 HP: Mira\n\
                 Korga: dealt 68 · healed 30\nMira: dealt 64\n⭐ 550 XP · 275 each\n";
    end(&table).has(lines);
    table.say("gm: /hp damage 99 who:Mira");
    end(&table).has("Died: Mira").lacks("Dropped");
    table.say("gm: /combat end");
    table.say("gm: /combat start");
    table.say("ann: /combat join");
    table.say("bo: /combat join");
    assert_eq!(end(&table).text(), "🏁 The fight is over.\n");
}

#[test]
fn a_long_fight_counts_all_that_its_histories_have_dropped() {
    let mut table = fight();
    table.say("gm: /combat add Thug hp:500");
    for _ in 0..80 {
        table.say("ann: /hp damage 2 who:thug");
        table.say("bo: /hp damage 5 who:thug");
        table.say("bo: /undo");
        table.say("gm: /hp damage 1 who:Korga");
        table.say("bo: /hp heal 1 who:Korga");
    }
    let totals = "Korga: dealt 160\nMira: healed 80\n";
    end(&table).has(totals);
    table.say("gm: /combat remove thug, Korga");
    end(&table).has("Korga: dealt 160").has("Mira: healed 80");
    table.say("gm: /undo");
    end(&table).has(totals);
    table.say("gm: /combat end");
    table.say("gm: /undo");
    end(&table).has(totals);
}

#[test]
fn the_totals_follow_amendments_back_and_late_saves() {
    let mut table = fight();
    table.rolling(&[15, 4], "ann: /attack +7 1d12+4 slashing who:ogre");
    table.say("bo: /hp damage 3 who:ogre");
    table.say("gm: click Amend");
    table.say("gm: choose failure");
    end(&table).lacks("Korga").has("Mira: dealt 3\n");

    // Acid Arrow deals 4d4, and 2d4 when its target's turn ends.
    table.rolling(&[15, 2, 2, 2, 2], "bo: /cast acid arrow ogre");
    table.say("gm: /combat goto ogre");
    table.rolling(&[2], "gm: /combat next");
    end(&table).has("Mira: dealt 15\n");
    table.say("gm: /combat back");
    end(&table).has("Mira: dealt 11\n");

    table.say("gm: /hp damage 30 who:Mira save:dex 15");
    table.say("ann: /hp heal 9 who:Mira");
    end(&table).lacks("healed");
    table.rolling(&[1], "bo: click Roll");
    end(&table).has("Dropped to 0 HP: Mira").has("Korga: healed 9");
}

#[test]
fn a_summons_damage_and_a_spells_healing_are_their_casters() {
    let mut table = fight();
    table.say("gm: /combat add Wolf owner:@bo");
    table.rolling(&[15], "bo: /attack +4 5 piercing as:wolf who:ogre");
    table.say("gm: /hp damage 40 who:Korga");
    // 2d8 and Int's +4.
    table.rolling(&[3], "bo: /cast cure wounds Korga");
    table.say("bo: /hp damage 1 who:wolf");
    end(&table).has("Mira: dealt 5 · healed 10\n").lacks("Korga");
}

#[test]
fn nothing_tells_of_a_hidden_monster_or_of_defenses() {
    let mut table = fight();
    table.say("gm: /combat add Fire Elemental");
    table.say("ann: /hp damage 9 fire who:elemental");
    let without = end(&table).has("dealt 9").text();
    table.say("gm: /combat add Spy hidden:true count:2");
    table.rolling(&[19], "gm: /attack +7 99 piercing as:Korga who:Spy 1, Spy 2");
    table.say("gm: /hp damage 99 who:Spy 2");
    table.say("gm: /combat remove Spy 2");
    assert_eq!(end(&table).text(), without);
    table.say("gm: /combat reveal Spy 1");
    end(&table).has("Defeated: Spy 1\n").has("dealt 108").has("200 XP");
}

#[test]
fn a_table_without_sheets_sees_only_what_has_content() {
    let mut table = Memory::prepared(&[
        ("gm", "/combat start"),
        ("ann", "/combat join"),
        ("gm", "/combat add Thug hp:5"),
        ("gm", "/combat add Ogre"),
    ]);
    assert_eq!(end(&table).text(), "🏁 The fight is over.\n");
    table.say("gm: /hp damage 5 who:thug");
    end(&table).has("Defeated: Thug").lacks("XP");
    table.say("gm: /hp damage 68 who:ogre");
    assert_eq!(end(&table).has("450 XP").buttons().len(), 1);
}

#[test]
fn the_gm_awards_it_once_and_can_undo_that() {
    let mut table = fight();
    table.say("bo: /character edit xp 13900");
    table.say("gm: /hp damage 68 who:ogre");
    table.say("gm: /combat remove ogre");
    table.say("gm: /combat end").has("450 XP · 225 each");
    table.refuses("ann: click Award", "GM");
    table.refuses("ann: click Who counts", "GM");
    // Level 5 takes 6,500 XP, and level 6 takes 14,000.
    table.say("gm: click Award").has("Korga: 6725 XP\n").has("Mira: 14125 XP · 🎉 level 6");
    table.refuses("gm: click Award", "already");
    table.say("gm: /undo");
    table.refuses("bo: click level 6", "does not have the XP");

    table.say("gm: click Who counts");
    table.say("gm: choose Ogre, Goblin Warrior 2").has("500 XP · 250 each");
    table.say("gm: click Award").has("Mira: 14150 XP");
    table.refuses("ann: click Mira: level 6", "Mira");
    table.say("bo: click Mira: level 6").has("Wizard 5 → Wizard 6");
    table.refuses("bo: click Mira: level 6", "does not have the XP");
}

#[test]
fn a_fight_that_is_brought_back_owes_only_what_is_added() {
    let mut table = fight();
    table.say("gm: /hp damage 68 who:ogre");
    table.say("gm: /combat end");
    table.say("gm: click Award");
    table.say("gm: click bring it back");
    table.refuses("gm: click Award", "going on");
    table.say("gm: /hp damage 68 who:goblins");
    table.say("gm: /combat end").has("550 XP · 50 each").has("450 XP of it");
    table.say("gm: click Award").has("Korga: 6775 XP");
}

#[test]
fn a_forgotten_member_leaves_no_count() {
    let mut table = fight();
    table.say("gm: /hp damage 9 who:Mira");
    table.say("ann: /hp heal 9 who:Mira");
    table.say("ann: /hp damage 10 who:goblins");
    (0..40).for_each(|_| drop(table.say("ann: /hp damage 1 who:ogre")));
    table.say("gm: /combat remove goblins");
    table.say("gm: /combat end");
    let ann = crate::terminal::line::user_named("ann");
    for document in table.documents.values() {
        let rest = serde_json::to_string(&document.without(ann)).unwrap();
        assert!(!rest.contains(&ann.to_string()), "{rest}");
    }
}

#[test]
fn a_second_import_keeps_the_xp_that_was_awarded() {
    let mut table = Memory::default();
    table.say("ann: /character import file:korga.json");
    table.say("ann: click Confirm");
    table.say("ann: /character edit xp 99000");
    table.say("ann: /character import file:korga.json").lacks("99000 →");
    table.say("ann: click Confirm").has("99000");
}
