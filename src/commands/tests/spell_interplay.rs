//! What spells do together with other rules, by the text of each SRD.

use super::spells_2014::casters;
use super::*;

fn against(monster: &str) -> Memory {
    let mut table = casters();
    table.say(&format!("gm: /combat add Foe like:{monster} initiative:1 hp:200"));
    table
}

fn of_2024() -> Memory {
    Memory::prepared(&[
        ("gm", "/table rules:5e edition:2024"),
        ("cy", "/character new Sage class:wizard level:20 scores:8 14 14 20 12 10 hp:100 ac:15"),
        ("gm", "/combat start"),
        ("cy", "/combat join initiative:25"),
        ("gm", "/combat add Foe like:Lich initiative:1 hp:200"),
        ("gm", "/combat next"),
    ])
}

fn temp_hp(table: &Memory, name: &str) -> i64 {
    table.creature(name).vitals.temp() as i64
}

#[test]
fn a_change_of_form_is_answered_in_the_form_before_it() {
    for spell in ["polymorph", "true polymorph"] {
        for answer in [
            "click Legendary Resistance",
            "/act legendary resistance as:foe",
            "click Counterspell",
            "/cast counterspell as:foe",
        ] {
            for (mut table, is_of_2014) in [(against("Lich"), true), (of_2024(), false)] {
                table.rolling(&[2], &format!("cy: /cast {spell} with:rat who:foe"));
                assert!(table.bears("Foe", "shape-shifted"));
                table.rolling(&[20], &format!("gm: {answer}"));
                // In 2024 the caster saves against it.
                if !is_of_2014 && answer.contains("ounterspell") {
                    table.rolling(&[1], "cy: click Roll");
                }
                assert!(!table.bears("Foe", "shape-shifted"), "{spell}, {answer}");
                assert_eq!(table.hp("Foe"), 200);
            }
        }
    }
}

#[test]
fn a_spell_that_paralyzes_can_be_countered_by_typing() {
    let mut table = against("Mage");
    table.rolling(&[2], "cy: /cast hold person who:foe");
    table.say("gm: /cast counterspell as:foe");
    assert!(!table.bears("Foe", "paralyzed"));
}

#[test]
fn a_spell_takes_only_its_own_temp_hp_along() {
    for spell in ["heroism", "enhance ability con"] {
        for (before, after, left) in [(0, 0, 0), (20, 0, 20), (0, 20, 20), (1, 0, 0), (0, 1, 0)] {
            let mut table = casters();
            if before > 0 {
                table.say(&format!("gm: /hp temp {before} who:ogre"));
            }
            table.rolling(&[4], &format!("cy: /cast {spell} who:ogre"));
            table.pass_turns(2);
            if after > 0 {
                table.say(&format!("gm: /hp temp {after} who:ogre"));
            }
            assert!(temp_hp(&table, "Ogre") >= 5);
            table.say("cy: /condition remove concentrating");
            assert_eq!(temp_hp(&table, "Ogre"), left, "{spell}, {before}, {after}");
        }
    }
    for (other, left) in [(5, 0), (40, 40)] {
        let mut table = of_2024();
        table.say(&format!("gm: /hp temp {other} who:foe"));
        table.rolling(&[2], "cy: /cast polymorph with:wolf who:foe");
        table.say("cy: /condition remove concentrating");
        assert_eq!(temp_hp(&table, "Foe"), left);
    }
}

#[test]
fn a_disease_that_poisons_is_a_disease() {
    for monster in ["Otyugh", "Death Dog"] {
        for cure in ["heal", "lesser restoration diseased"] {
            let mut table = against(monster);
            table.rolling(&[15, 1, 1, 1], "gm: /attack bite as:foe who:ogre");
            assert!(table.bears("Ogre", "poisoned"));
            table.say(&format!("cy: /cast {cure} who:ogre")).lacks("📌");
            assert!(!table.bears("Ogre", "poisoned"), "{monster}, {cure}");
        }
        let mut table = against(monster);
        table.say(
            "bo: /character new Pal class:paladin level:3 scores:10 10 10 10 10 10 hp:50 ac:10",
        );
        table.rolling(&[15, 1, 1, 1], "gm: /attack bite as:foe who:Pal");
        table.rolling(&[1], "bo: click Roll");
        table.say("bo: /hp show").lacks("poisoned");
    }
}

#[test]
fn protection_from_poison_counts_against_a_stinking_cloud() {
    let mut table = casters();
    table.say("cy: /cast protection from poison who:ogre");
    table.say("cy: /cast stinking cloud");
    table.rolling(&[2, 19], "cy: /cast stinking cloud who:ogre");
    assert!(!table.bears("Ogre", "retching"));
}

#[test]
fn anything_harmful_ends_a_charm_of_2014() {
    for (line, stays) in [
        ("cy: /cast hold person who:foe", false),
        ("cy: /cast faerie fire who:foe", false),
        ("cy: /cast charm person who:foe", true),
        ("cy: /cast bless who:foe", true),
    ] {
        let mut table = against("Bandit");
        table.rolling(&[2], "cy: /cast charm person who:foe");
        table.rolling(&[2], line);
        assert_eq!(table.bears("Foe", "charmed"), stays, "{line}");
    }
}

#[test]
fn foresight_of_2014_keeps_surprise_off() {
    let mut table = casters();
    table.say("cy: /cast foresight who:ogre");
    table.say("gm: /condition add surprised who:ogre");
    assert!(!table.bears("Ogre", "surprised"));
}

#[test]
fn phantasmal_killer_hurts_one_who_cannot_be_frightened() {
    let mut table = against("Lich");
    table.rolling(&[2], "cy: /cast phantasmal killer who:foe");
    table.pass_turns(4);
    table.rolling(&[2], "gm: /combat next");
    assert_eq!(table.hp("Foe"), 192);
}

#[test]
fn a_minotaur_always_escapes_a_maze() {
    for (monster, stays) in [("Minotaur", false), ("Bandit", true)] {
        let mut table = against(monster);
        table.say("cy: /cast maze who:foe");
        table.rolling(&[2], "gm: /act escape as:foe");
        assert_eq!(table.bears("Foe", "maze"), stays);
    }
}

#[test]
fn shatter_leaves_it_to_the_table_what_is_inorganic() {
    for monster in ["Earth Elemental", "Gargoyle", "Iron Golem"] {
        against(monster).rolling(&[2], "cy: /cast shatter who:foe").has("stone, crystal or metal");
    }
    casters().rolling(&[2], "cy: /cast shatter who:ogre").lacks("stone");
}

#[test]
fn the_casters_side_of_a_contest_has_the_casters_name() {
    for (spell, total) in [("telekinesis", 15), ("arcane hand grasp", 18)] {
        let said = casters().rolling(&[10], &format!("cy: /cast {spell} who:ogre"));
        let text = said.text().replace("**", "");
        assert!(text.contains(&format!("Sage: 🎲 {total}")), "{text}");
    }
}
