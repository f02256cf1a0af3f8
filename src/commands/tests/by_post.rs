//! A game of 2014 by post, where each reply has to speak for itself.

use super::*;

/// On the turn of Orc 1. Mira has AC 12, and an orc has +5 to hit.
fn fight() -> Memory {
    Memory::prepared(&[
        ("gm", "/table rules:5e edition:2014"),
        ("cy", "/character new Mira class:wizard level:5 hp:200 ac:12"),
        ("cy", "/character edit spell Shield"),
        ("gm", "/combat start"),
        ("gm", "/combat add Orc count:2 initiative:20"),
        ("gm", "/combat add Werewolf initiative:10"),
        ("cy", "/combat join initiative:2"),
        ("gm", "/combat next"),
    ])
}

fn lost(table: &Memory, name: &str) -> f64 {
    let vitals = table.creature(name).vitals;
    vitals.max_health() - vitals.health()
}

#[test]
fn the_gm_sees_a_defense_against_ordinary_weapons_and_the_table_does_not() {
    let mut table = fight();
    let defense = "neither magical nor silvered";
    table.say("gm: /combat next");
    table.say("gm: /combat next");
    table.say("gm: click Act").has(defense);
    table.say("gm: /combat add Wight").has("necrotic").has(defense);
    table.say("gm: /hp show who:werewolf").has(defense);
    table.say("cy: /hp show who:werewolf").lacks(defense);
}

#[test]
fn the_gms_panel_says_for_a_round_which_hits_did_nothing() {
    let mut table = fight();
    table.rolling(&[19, 3], "cy: /attack dagger who:werewolf").lacks("did nothing");
    table.say("gm: click Act").has("Werewolf: immune to piercing, which did nothing");
    for _ in 0..6 {
        assert!(!table.say("gm: /combat next").public().contains("did nothing"));
    }
    table.say("gm: click Act").lacks("did nothing");
}

#[test]
fn undo_takes_back_a_reaction_and_nothing_older() {
    for reaction in ["click Shield", "/cast shield"] {
        let mut table = fight();
        table.rolling(&[10, 7], "gm: /attack greataxe as:orc 1 who:Mira");
        table.say(&format!("cy: {reaction}"));
        table.say("cy: /hp show").has("200/200");
        table.say("cy: /undo").has("took back Shield");
        table.say("cy: /hp show").has("190/200");
        assert!(table.creatures().iter().all(|(_, it)| it.spent("slot 1") == 0));
        table.say("cy: click Shield");
        table.say("cy: /hp show").has("200/200");
    }
}

#[test]
fn undo_names_a_reaction_that_is_too_old() {
    let mut table = fight();
    table.rolling(&[10, 7], "gm: /attack greataxe as:orc 1 who:Mira");
    table.say("cy: click Shield");
    for _ in 0..5 {
        table.say("gm: /combat next");
    }
    assert!(table.say("cy: /undo").has("Shield").has("Only the GM").buttons().is_empty());
    table.say("cy: /hp show").has("200/200");
}

#[test]
fn a_typed_shield_answers_the_hit_that_it_turns() {
    for typed in ["/act shield", "/cast shield"] {
        let mut table = fight();
        table.rolling(&[10, 7], "gm: /attack greataxe as:orc 1 who:Mira");
        table.say("gm: /combat next");
        table.rolling(&[19, 1], "gm: /attack greataxe as:orc 2 who:Mira");
        table.say(&format!("cy: {typed}"));
        table.say("cy: /hp show").has("196/200");
    }
}

#[test]
fn an_edit_says_what_a_weapon_now_is_and_changes_the_one_that_is_there() {
    let mut table = fight();
    table.say("cy: /character edit weapon dagger silvered").has("Dagger: now silvered");
    table.say("cy: /character edit weapon silvered spear").has("Added: Spear").has("silvered");
    table.say("cy: /character edit weapon mace +1").has("Mace +1 · ").has(" to hit");
    table.say("cy: /character edit action Old Maul +7 2d6+3 bludgeoning");
    let silvered = table.say("cy: /character edit weapon maul silvered");
    silvered.has("Old Maul: now silvered").lacks("Added");
    table.say("cy: /character edit action Moonblade +7 1d8+3 slashing");
    table.say("cy: /character edit weapon moonblade magical").has("Moonblade: now magical");
}

#[test]
fn what_is_written_out_can_be_called_magical_or_silvered() {
    for word in ["magical", "silvered"] {
        let mut table = fight();
        table.rolling(&[19, 2], &format!("cy: /attack +9 1d8+3 slashing {word} who:werewolf"));
        table.say(&format!("cy: /hp damage 5 slashing {word} who:werewolf"));
        table.say(&format!("gm: /hp damage 5 {word} slashing who:werewolf"));
        table.say(&format!("cy: /character edit action Moonblade +7 1d8+3 slashing, {word}"));
        table.rolling(&[19, 2], "cy: /attack moonblade who:werewolf");
        assert_eq!(lost(&table, "Werewolf"), 20.0, "{word}");
    }
}

#[test]
fn the_order_to_roll_saves_resists_a_grapple() {
    let mut table = fight();
    table.say("cy: /orders");
    table.say("cy: choose Roll my saves");
    table.rolling(&[20, 1], "gm: /act grapple as:orc 1 who:Mira").has("grappled");
}

#[test]
fn a_button_for_an_owed_roll_says_whose_it_is_and_against_what() {
    let mut table = fight();
    table.say("gm: /act grapple as:orc 1 who:Mira");
    table.say("gm: /act grapple as:orc 2 who:Mira");
    table.say("gm: /combat show");
    table.wait(24);
    let buttons = table.say("gm: click Nudge").buttons();
    for end in ["Mira · Grapple (Orc 1)", "Mira · Grapple (Orc 2)"] {
        assert!(buttons.iter().any(|it| it.ends_with(end)), "{buttons:?}");
    }
}

#[test]
fn a_caster_is_told_who_can_amend_a_monsters_save() {
    let mut table = fight();
    table.say("cy: /cast fireball who:werewolf");
    table.refuses("cy: click Amend", "Only a GM can amend a monster's roll");
}

#[test]
fn nobody_is_offered_to_change_an_edition_that_was_chosen() {
    let mut table = Memory::prepared(&[("gm", "/table rules:5e edition:2024")]);
    table.say("ann: /character import file:monk.json").has("rules of 2014");
    assert!(!table.say("ann: click Confirm").public().contains("GM: play"));
}
