//! The small print of stat blocks: limits, requirements, ends and brackets.

use super::stat_blocks::fight_with;
use super::{Memory, fight};

#[test]
fn a_passed_save_wards_off_the_curse_and_not_the_bite() {
    let mut table = fight_with(&["Wereboar", "Bandit Captain"]);
    // Gore deals 2d8+3.
    table.rolling(&[15, 1, 1, 20], "gm: /attack gore who:captain as:wereboar");
    table.rolling(&[15, 1, 1, 1], "gm: /attack gore who:captain as:wereboar").lacks("cursed");
    table.say("gm: /hp show who:captain").has("42/52");
}

#[test]
fn a_whirlwind_keeps_those_in_it_when_it_meets_another() {
    let mut table = fight_with(&["Djinni", "Ogre", "Zombie"]);
    table.rolling(&[1], "gm: /act create whirlwind who:ogre as:djinni");
    table.rolling(&[1], "gm: /act create whirlwind who:zombie as:djinni").lacks("no longer");
    table.say("gm: /hp show who:ogre").has("restrained");
    table.rolling(&[1], "gm: /combat next");
    table.rolling(&[1], "gm: /combat next");
    table.rolling(&[1], "gm: /combat next").has("Create Whirlwind");

    let mut calm = fight_with(&["Djinni"]);
    calm.say("gm: /combat next").lacks("Create Whirlwind");
}

#[test]
fn an_incapacitated_ally_gives_no_pack_tactics() {
    let mut table = fight_with(&["Wolf", "Ogre"]);
    table.rolling(&[2], "gm: /attack bite who:korga as:wolf").has("Pack Tactics");
    table.say("gm: /condition add stunned who:ogre");
    table.rolling(&[2], "gm: /attack bite who:korga as:wolf").lacks("Pack Tactics");
}

#[test]
fn two_claws_hold_two_creatures() {
    let mut table = fight_with(&["Giant Crab", "Zombie"]);
    for target in ["korga", "mira", "mira"] {
        table.rolling(&[19, 1], &format!("gm: /attack claw who:{target} as:crab")).lacks("📌");
    }
    table.rolling(&[19, 1], "gm: /attack claw who:zombie as:crab").has("holds 2 already");
    table.say("gm: /hp show who:zombie").lacks("grappled");
    table.say("gm: /condition remove grappled who:mira");
    table.rolling(&[19, 1], "gm: /attack claw who:zombie as:crab");
    table.say("gm: /hp show who:zombie").has("grappled");
}

#[test]
fn a_behir_swallows_one_and_cannot_reach_it() {
    let mut table = fight_with(&["Behir", "Ogre", "Zombie"]);
    table.say("gm: /condition add grappled who:ogre,zombie");
    table.rolling(&[1], "gm: /act swallow who:ogre as:behir").has("swallowed");
    table.refuses("gm: /act swallow who:zombie as:behir", "cannot be used on");
    table.refuses("gm: /attack bite who:ogre as:behir", "cannot be used on").has("swallowed");
    table.say("gm: /hp show who:ogre").has("68/68");
}

#[test]
fn the_brackets_after_a_spell_change_it() {
    let mut table = fight_with(&["Green Hag", "Imp", "Dryad", "Ogre", "Adult Brass Dragon"]);
    for caster in ["hag", "imp"] {
        table.say(&format!("gm: /cast invisibility who:ogre as:{caster}"));
        table.say(&format!("gm: /hp show who:{caster}")).has("invisible");
    }
    table.say("gm: /hp show who:ogre").lacks("invisible");

    table.rolling(&[1], "gm: /cast charm monster who:ogre as:dryad").has("charmed");
    table.rolling(&[1], "gm: /cast charm monster who:imp as:dryad");
    table.say("gm: /hp show who:ogre").lacks("charmed");

    table.say("gm: /cast shapechange with:wolf as:dragon").lacks("concentrat").lacks("temp");
    table.refuses("gm: /cast shapechange with:imp as:dragon", "only a beast or a humanoid");
}

#[test]
fn an_action_that_casts_keeps_its_reminders() {
    let mut table = fight_with(&["Adult Blue Dragon"]);
    table.say("gm: /act cloaked flight as:dragon").has("invisible").has("half its fly speed");
}

#[test]
fn a_spell_with_no_components_cannot_be_countered() {
    let mut table = fight_with(&["Imp", "Mage"]);
    table.say("bo: /character edit spell Counterspell");
    let countered = |said: super::Said| said.buttons().iter().any(|it| it.contains("Counterspell"));
    assert!(countered(table.say("gm: /cast fly who:mage as:mage")));
    assert!(!countered(table.say("gm: /act invisibility as:imp")));
}

#[test]
fn a_carapace_rolls_once_against_magic_missile() {
    let mut table = fight_with(&["Tarrasque"]);
    table.rolling(&[6], "bo: /cast magic missile who:tarrasque").has("reflected");
    table.say("gm: /combat next");
    table.rolling(&[4], "bo: /cast magic missile who:tarrasque").lacks("reflected");
    table.say("gm: /hp show who:tarrasque").has("697/697");
}

#[test]
fn a_reaction_that_does_more_than_parry_is_offered_on_any_hit() {
    let mut table = fight_with(&["Mummy Lord"]);
    let said = table.rolling(&[15], "ann: /attack +10 10 slashing who:mummy");
    assert!(said.buttons().contains(&"Whirlwind of Sand".to_owned()));
}

#[test]
fn a_hydra_regrows_unless_it_was_burnt() {
    for (kind, hp) in [("slashing", "174/184"), ("fire", "154/184")] {
        let mut table = fight_with(&["Hydra"]);
        table.say(&format!("gm: /hp damage 30 {kind} who:hydra")).has("a head dies");
        let end = table.say("gm: /combat next");
        assert_eq!(end.text().contains("grows two heads"), kind == "slashing");
        table.say("gm: /hp show who:hydra").has(hp);
    }
}

#[test]
fn a_multiattack_names_its_save_its_pins_and_what_it_leaves_out() {
    let mut table = fight_with(&["Vampire", "Giant Crocodile", "Ogre"]);
    table.rolling(&[1], "gm: /attack multiattack who:ogre as:vampire").has("no Bite");
    table
        .rolling(&[15, 1], "gm: /attack multiattack who:ogre as:vampire")
        .has("Bite · Constitution save")
        .has("only in Bat or Vampire form · Bite");
    table
        .rolling(&[15, 1], "gm: /attack multiattack who:korga as:crocodile")
        .has("Tail needs another target");
}

#[test]
fn an_unmet_requirement_spends_nothing_and_can_be_waived() {
    let mut table = fight_with(&["Roc", "Aboleth", "Vampire Spawn", "Ogre"]);
    table.refuses("gm: /act swoop who:mira as:roc", "grappled");
    table.rolling(&[15, 1], "gm: /attack talons who:korga as:roc");
    table.say("gm: /act swoop who:korga as:roc").has("falls");
    table.refuses("gm: /act psychic drain who:ogre as:aboleth", "cannot be used on");
    table.refuses("gm: /act bite who:ogre as:spawn", "cannot be used on");
    // 1d4+3 and 3d6, of which the 3d6 lower the maximum.
    table.rolling(&[1], "gm: /act bite who:ogre as:spawn anyway:true");
    table.say("gm: /hp show who:ogre").has("61/65");
}

#[test]
fn an_aura_says_when_it_strikes_and_stops_with_its_source() {
    let mut table = fight_with(&["Gibbering Mouther"]);
    table.say("gm: /combat next").has("starts a turn within 20 feet");
    table.say("gm: /condition add stunned who:mouther");
    table.say("gm: /combat next").lacks("Gibbering (");
}

#[test]
fn a_gaze_takes_the_reaction() {
    let mut table = fight_with(&["Chain Devil"]);
    table.say("gm: /combat next").has("Unnerving Gaze");
    table.rolling(&[1], "ann: click 🌀 Unnerving Gaze").has("frightened");
    table.say("gm: /combat next").lacks("Unnerving Gaze");
}

#[test]
fn a_spent_spell_is_named() {
    let mut table = fight_with(&["Mage"]);
    table.say("gm: /cast fly who:mage as:mage");
    table.refuses("gm: /cast fly who:mage as:mage", "Fly is spent");
}

#[test]
fn a_half_dragon_deals_its_own_type_once() {
    let mut table = fight_with(&["Half-Dragon", "Ogre"]);
    table.say("gm: /act draconic origin fire as:half-dragon");
    // 1d4+4 and 2d6.
    table.rolling(&[15, 1, 1, 1], "gm: /attack claw who:ogre as:half-dragon").has("fire");
    table.say("gm: /hp show who:ogre").has("61/68");
}

#[test]
fn only_the_hit_that_fells_a_creature_turns_it_to_dust() {
    let mut table = fight_with(&["Gibbering Mouther"]);
    table.say("gm: /hp damage 50 who:korga");
    table.rolling(&[15, 15, 1], "gm: /attack bite who:korga as:mouther").lacks("💀");
    table.say("gm: /hp damage 29 who:mira");
    table.rolling(&[15, 1], "gm: /attack bite who:mira as:mouther").has("💀");
}

#[test]
fn a_rampage_follows_only_a_hit_on_one_who_was_bloodied_before() {
    let mut table = fight_with(&["Gnoll Warrior"]);
    table.say("gm: /hp damage 24 who:korga");
    for is_offered in [false, true] {
        let said = table.rolling(&[15, 1], "gm: /attack rend who:korga as:gnoll");
        assert_eq!(said.buttons().contains(&"Rampage".to_owned()), is_offered);
    }
}

#[test]
fn a_curse_spoils_a_rest() {
    for (monster, attack) in [("Mummy", "rotting fist"), ("Rakshasa", "cursed touch")] {
        let mut table = fight_with(&[monster]);
        table.rolling(&[15, 1], &format!("gm: /attack {attack} who:korga"));
        table.say("gm: /combat end");
        table.say("ann: /rest").has("cursed");
        table.say("ann: /hp show").lacks("50/50");
    }
}

#[test]
fn a_kraken_flings_only_whom_it_holds() {
    let mut table = fight_with(&["Kraken", "Ogre"]);
    table.refuses("gm: /act fling who:ogre as:kraken", "cannot be used on");
    table.rolling(&[15, 1], "gm: /attack tentacle who:ogre as:kraken");
    let said = table.rolling(&[1], "gm: /act fling who:ogre as:kraken");
    assert!(said.buttons().contains(&"Fling Impact".to_owned()));
    table.say("gm: /hp show who:ogre").has("prone").lacks("grappled");
}

#[test]
fn a_spoilt_short_rest_offers_no_hit_dice() {
    let mut table = fight_with(&["Incubus"]);
    table.rolling(&[15, 1], "gm: /attack restless touch who:korga");
    assert_eq!(table.say("ann: /shortrest").has("no effect: cursed").buttons(), ["Undo", "Next"]);
}

#[test]
fn an_aura_at_the_end_of_a_turn_says_whose_it_is() {
    let mut table = fight_with(&["Azer Sentinel"]);
    table.say("gm: /combat next").has("Azer Sentinel: can use Fire Aura");
}

#[test]
fn a_dragon_in_another_shape_casts_as_it_did() {
    let mut table = fight_with(&["Adult Brass Dragon"]);
    table.say("gm: /cast shapechange with:wolf as:dragon");
    table.say("gm: /cast shapechange with:lion as:dragon").lacks("concentrat").lacks("temp");
    table.say("gm: /cast control weather as:dragon");
    table.refuses("gm: /cast control weather as:dragon", "Control Weather is spent");
}

#[test]
fn a_minute_that_begins_out_of_turn_lasts_ten_turns() {
    let mut table = Memory::prepared(&[
        ("gm", "/combat start"),
        ("gm", "/combat add Solar initiative:20"),
        ("gm", "/combat add Ogre initiative:10"),
        ("gm", "/combat add Zombie initiative:5"),
        ("gm", "/combat goto Zombie"),
    ]);
    table.rolling(&[1], "gm: /act blinding gaze as:Solar who:Ogre").has("blinded");
    let mut blind_turns = 0;
    for _ in 0..36 {
        let is_ogres = table.say("gm: /combat next").text().contains("Ogre's turn");
        blind_turns += u32::from(is_ogres && table.creature("Ogre").conditions.has("blinded"));
    }
    assert_eq!(blind_turns, 10);
}

#[test]
fn a_second_grapple_shows_what_it_adds_and_outlasts_one_escape() {
    let mut table = fight_with(&["Remorhaz", "Glabrezu"]);
    table.say("ann: /hp maxhp 500");
    table.say("ann: /hp heal 500");
    table.rolling(&[15], "gm: /attack pincer as:Glabrezu who:Korga");
    table.rolling(&[15], "gm: /attack bite as:Remorhaz who:Korga").has("grappled + restrained");
    table.rolling(&[20], "ann: /act escape").has("✅").has("grappled");
}

#[test]
fn a_dragon_flies_by_its_fly_speed() {
    let mut table = fight_with(&["Ancient Blue Dragon"]);
    table.say("gm: /act cloaked flight as:dragon").has("half its fly speed");
}

#[test]
fn a_monster_with_hp_of_its_own_says_that_it_has_no_stat_block() {
    let mut table = fight();
    table.say("gm: /combat add Steam Mephit hp:200").has("like:Steam Mephit");
    table.say("gm: /combat add Grub hp:9").lacks("like:");
}
