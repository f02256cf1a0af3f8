//! The classes and races of SRD 5.1 in play. The table plays 2024 unless a test says otherwise.

use super::features::{NIMBLE, STRONG, hero};
use super::*;
use crate::rules::character::features::{self, OriginKind};
use crate::rules::character::{Class, NewCharacter};
use crate::rules::edition::Edition;
use crate::rules::format::Values;

pub const WISE: &str = "14 10 14 18 18 18";

pub fn veteran(class: &str, level: u8, scores: &str, choices: &str) -> Memory {
    hero(class, level, scores, &format!("edition 2014, {choices}"))
}

fn next_round(table: &mut Memory) -> String {
    (0..4).map(|_| table.say("gm: /combat next").text()).collect()
}

#[test]
fn a_character_takes_the_edition_of_its_table_and_keeps_it() {
    let mut table = Memory::prepared(&[("gm", "/table edition:2014")]);
    table.say("ann: /character new Lin class:monk level:5").has("Ki Points").has("1d6+2");
    table.say("ann: /character show").lacks("The table plays");
    table.say("gm: /table edition:2024");
    table.say("ann: /character show").has("Ki Points").has("features are those of 2014");
    table.say("ann: /character edit edition 2024").has("Edition 2014 → 2024");
    table.say("ann: /character show").has("Focus Points").has("1d8+2").lacks("Ki Points");
    table.refuses("ann: /character edit edition 5", "edition 2014");
}

#[test]
fn a_sheet_that_goes_to_the_other_edition_and_back_is_as_it_was() {
    for class in &crate::rules::character::CLASSES {
        for level in [1, 5, 20] {
            let new = NewCharacter {
                name: "A",
                class: Some(class),
                level: Some(level),
                ..Default::default()
            };
            let of_2014 = NewCharacter { edition: Edition::Of2014, ..new.clone() }.sheet().unwrap();
            let own = new.sheet().unwrap();
            let moved = own.edited("edition 2014").unwrap();
            assert_eq!(moved.changes_from(&of_2014), [], "{} {level}", class.key);
            let back = moved.edited("edition 2024").unwrap();
            assert_eq!(back.changes_from(&own), [], "{} {level}", class.key);
        }
    }
}

#[test]
fn the_class_tables_are_those_of_2014() {
    let sheet = |class, level, choices: &str| {
        let class = Class::by_key(class);
        let edition = Edition::Of2014;
        let new =
            NewCharacter { name: "A", edition, class, level: Some(level), ..Default::default() };
        new.sheet().unwrap().edited(&format!("xp 1, {choices}")).unwrap()
    };
    assert!(sheet("paladin", 1, "").slots.is_empty());
    assert_eq!(sheet("ranger", 2, "").slots, [2]);
    assert_eq!(sheet("paladin", 5, "").slots, [4, 2]);
    assert_eq!(sheet("paladin", 5, "sorcerer 1").slots, [4, 2]);
    for (class, level, key, uses) in [
        ("fighter", 10, "second wind", Some((1, 1))),
        ("cleric", 5, "channel divinity", Some((1, 1))),
        ("cleric", 18, "channel divinity", Some((3, 3))),
        ("paladin", 11, "channel divinity", Some((1, 1))),
        ("druid", 17, "wild shape", Some((2, 2))),
        ("barbarian", 6, "rage", Some((4, 0))),
        ("barbarian", 20, "rage", None),
        ("ranger", 5, "favored enemy", None),
    ] {
        let counter = sheet(class, level, "").counters().into_iter().find(|it| it.key == key);
        assert_eq!(counter.map(|it| (it.max, it.short_rest)), uses, "{class} {level}");
    }
    // Dex 13 and Con 14.
    let draconic = sheet("sorcerer", 1, "subclass draconic");
    assert_eq!((draconic.ac, draconic.max_hp), (Some(14), 9));
    let dwarf = sheet("wizard", 1, "species hill dwarf, weapon warhammer, weapon mace");
    assert_eq!((dwarf.traits.speed, dwarf.max_hp), (Some(25), 8));
    let to_hit = |name| dwarf.actions.iter().find(|it| it.name == name).unwrap().attack;
    assert_eq!([to_hit("Warhammer"), to_hit("Mace")], [Some(1), Some(-1)]);
    let lancer = sheet("fighter", 1, "weapon lance");
    assert_eq!(lancer.actions.last().unwrap().damage.as_deref(), Some("1d12+2[piercing]"));
    assert!(lancer.edited("mastery lance").is_err());
}

#[test]
fn every_feature_of_both_editions_is_used_and_undone() {
    let tally = Tally::default();
    for edition in Edition::ALL {
        for origin in features::origins(edition) {
            let choice = match origin.kind {
                OriginKind::Subclass => format!("subclass {}", origin.name),
                OriginKind::Species => format!("species {}", origin.name),
                _ => String::new(),
            };
            let class = origin.class.unwrap_or("fighter");
            let start = hero(class, 20, WISE, &format!("xp 1, edition {edition}, {choice}"));
            for feature in origin
                .all_features()
                .filter(|it| origin.kind != OriginKind::Masteries && !it.pages().is_empty())
            {
                let mut table = start.clone();
                drop(table.run("ann", &format!("/character edit feature {}", feature.name)));
                let values = feature.values(Values::sample().with("type", "fire"));
                for page in feature.pages().into_iter().filter(|it| it.entry().is_activity()) {
                    let activity = page.entry().activity(&values).unwrap();
                    let choice = activity.choices.first().map_or("", String::as_str);
                    let amount = if page.entry().takes_amount() { "1" } else { "" };
                    let line = format!("/act what:{} {choice} {amount} who:ogre 1", page.name());
                    if table.run("ann", &line).is_ok_and(|it| it.delivery != Delivery::Private) {
                        table.say("ann: /undo");
                        tally.count(edition.year());
                    }
                }
            }
        }
    }
    tally.expect("2014", 40);
    tally.expect("2024", 40);
}

#[test]
fn a_rage_lasts_a_minute_outlasts_a_stun_and_adds_only_in_melee() {
    let mut table = veteran("barbarian", 5, STRONG, "weapon javelin");
    table.say("ann: /act rage");
    table.rolling(&[10, 3], "ann: /attack greataxe who:ogre 1");
    table.rolling(&[10, 3], "ann: /attack javelin thrown who:ogre 1");
    table.ogre_has(68 - 9 - 7);
    table.say("ann: /condition add stunned");
    table.say("ann: /condition remove stunned");
    assert!(!next_round(&mut table).contains("the rage ends"));
    assert!(next_round(&mut table).contains("the rage ends"));
    table.say("ann: /hp damage 4");
    assert!(!next_round(&mut table).contains("the rage ends"));
    for _ in 0..7 {
        table.say("ann: /hp show").has("raging");
        next_round(&mut table);
    }
    table.say("ann: /hp show").lacks("raging");
}

#[test]
fn a_rage_of_2024_stays_one_at_a_table_of_2014() {
    let mut table = Memory::prepared(&[("ann", "/character new Ash class:barbarian")]);
    table.say("gm: /table edition:2014");
    table.say("ann: /use rage").has("raging");
    table.say("ann: /condition add stunned").lacks("raging,");
    table.say("ann: /hp show").lacks("raging");
}

#[test]
fn a_frenzy_gives_an_attack_and_ends_in_exhaustion() {
    let mut table = veteran("barbarian", 6, STRONG, "subclass berserker");
    table.say("ann: /condition add frightened");
    table.refuses("ann: /act frenzied attack who:ogre 1", "frenzied");
    table.say("ann: /act rage");
    table.say("ann: click Frenzy");
    table.rolling(&[10, 3], "ann: /act frenzied attack who:ogre 1").lacks("frightened");
    table.ogre_has(68 - 9);
    table.say("ann: /act end rage");
    table.say("ann: /hp show").has("exhaustion").has("frightened").lacks("frenzied");
}

#[test]
fn further_dice_of_a_critical_hit_are_not_doubled() {
    let mut table = veteran("barbarian", 13, STRONG, "species half-orc");
    table
        .rolling(&[20, 5, 5, 5, 5, 5, 1], "ann: /attack greataxe who:ogre 1")
        .has("Brutal Critical");
    table.ogre_has(68 - 5 * 5 - 4);
    table.rolling(&[19, 5], "ann: /attack greataxe who:ogre 1").lacks("Brutal Critical");
}

#[test]
fn a_smite_takes_a_slot_and_stops_at_five_dice() {
    let mut table = veteran("paladin", 17, STRONG, "remove improved divine smite");
    table.rolling(&[10, 1], "ann: /attack longsword who:ogre 1");
    table.rolling(&[2], "ann: click Divine Smite").has("4 radiant").has("Slot 1 ●●●○");
    table.refuses("ann: /act divine smite 2", "no recent roll");
    table.rolling(&[10, 1], "ann: /attack longsword who:ogre 1");
    table.rolling(&[2], "ann: /cast divine smite level:5").has("10 radiant").has("Slot 5 ○");
    table.rolling(&[10, 1], "ann: /attack longsword who:ogre 2");
    table.rolling(&[2], "ann: /act divine smite 3").has("8 radiant");
    let typed =
        table.rolling(&[10, 1, 2, 2, 2], "ann: /attack longsword+divine smite 2 who:ogre 2");
    assert!(!typed.has("6 radiant").buttons().contains(&"Divine Smite".to_owned()));
}

#[test]
fn an_aura_stays_while_its_paladin_is_conscious() {
    let mut table = veteran("paladin", 6, STRONG, "");
    table.say("ann: /condition add stunned");
    table.rolling(&[10], "bo: /save dex").has(": 14");
    table.say("ann: /hp damage 80");
    table.rolling(&[10], "bo: /save dex").has(": 12");
}

#[test]
fn a_fighter_has_the_styles_and_the_rerolls_of_2014() {
    let mut table = veteran("fighter", 9, STRONG, "subclass champion, feat great weapon fighting");
    table.rolling(&[10, 1, 2, 2, 5], "ann: /attack greatsword who:ogre 1");
    table.ogre_has(68 - 11);
    table.rolling(&[2], "ann: /save wis dc 15");
    table.rolling(&[6], "ann: click Indomitable").has("Ash: 6");
    table.rolling(&[10], "ann: /check acrobatics").has(": 14").has("Remarkable Athlete");
    table.rolling(&[10], "ann: /check arcana").has(": 10");

    let mut table =
        veteran("fighter", 1, STRONG, "weapon longsword, feat dueling, feat protection");
    table.rolling(&[10, 3], "ann: /attack longsword who:ogre 1").has("9 slashing");
    table.rolling(&[10, 3], "ann: /attack longsword two-handed who:ogre 1").has("7 slashing");
    table.say("ann: /character edit action Rapier +6 1d8+6 piercing, weapon mace");
    table.rolling(&[10, 3], "ann: /attack rapier who:ogre 1").has("9 piercing");
    table.rolling(&[15, 3], "gm: /attack greatclub as:ogre 2 who:Mira");
    table.rolling(&[2], "ann: click Protection").has("Miss");
}

#[test]
fn a_bard_adds_half_its_proficiency_once_to_any_check() {
    let mut table = veteran("bard", 6, WISE, "");
    for check in ["dex", "stealth", "initiative"] {
        table.rolling(&[10], &format!("ann: /check {check}")).has(": 11");
    }
    table.say("ann: /act countercharm");
    table.say("bo: /hp damage 10");
    table.say("ann: /shortrest");
    table.rolling(&[4], "ann: /act song of rest who:Mira").has("24/30");
}

#[test]
fn turning_destroys_the_weak_and_sends_the_rest_fleeing() {
    let mut table = veteran("cleric", 5, WISE, "subclass life");
    table.say("gm: /combat add Skeleton initiative:1");
    table.say("gm: /combat add Ghoul initiative:1");
    table.rolling(&[2], "ann: /act turn undead who:skeleton, ghoul, ogre 1");
    table.say("gm: /hp show who:skeleton").has(" 0/13");
    table.say("gm: /hp show who:ghoul").has("22/22").has("turned");
    table.refuses("ann: /act preserve life 5 who:Mira", "spent");
    table.say("gm: /hp damage 1 who:ghoul");
    table.say("gm: /hp show who:ghoul").lacks("turned");
}

#[test]
fn a_monk_stuns_with_each_hit_and_deflects_only_missiles() {
    let mut table = veteran("monk", 5, NIMBLE, "subclass open hand");
    table.rolling(&[10, 2], "ann: /act flurry who:ogre 1").has("Ki Points ●●●●○");
    table.rolling(&[20], "ann: /act stunning strike");
    table.rolling(&[2], "ann: /act stunning strike").has("Ki Points ●●○○○");
    let melee = table.rolling(&[15, 1, 1], "gm: /attack greatclub as:ogre 2 who:Ash");
    assert!(!melee.buttons().contains(&"Deflect Missiles".to_owned()));
    table.rolling(&[15, 1, 1], "gm: /attack javelin ranged as:ogre 2 who:Ash");
    table.rolling(&[1], "ann: click Deflect Missiles").has("74/80");
    table.say("ann: click Deflect Missiles Attack");
    next_round(&mut table);
    table.say("gm: /hp show who:ogre 1").has("stunned");
    table.say("gm: /combat next");
    table.say("gm: /hp show who:ogre 1").lacks("stunned");
}

#[test]
fn a_sorcerer_twins_a_spell_and_spreads_fear() {
    let choices = "subclass draconic, feature fire affinity, feature twinned spell";
    let mut table = veteran("sorcerer", 18, WISE, choices);
    table.refuses("ann: /cast fire bolt who:ogre 1, ogre 2", "one target");
    table.say("ann: /act twinned spell");
    table.rolling(&[5], "ann: /cast fire bolt who:ogre 1, ogre 2").has("Ogre 2");
    table.ogre_has(68 - 20 - 4);
    table.say("ann: click Elemental Affinity");
    table.say("ann: /hp damage 10 fire").has("93/98");

    table.say("ann: /act draconic presence (fear)");
    table.say("gm: /combat next");
    table.say("gm: /combat next");
    table.rolling(&[2], "gm: click Draconic Presence").has("frightened");
    table.say("ann: /condition remove concentrating");
    table.say("gm: /hp show who:ogres").lacks("frightened");
}

#[test]
fn a_warlock_hurls_a_foe_who_is_hurt_as_it_comes_back() {
    let mut table = veteran("warlock", 14, WISE, "subclass fiend, feature mire the mind");
    table.rolling(&[10, 1], "ann: /attack dagger who:ogre 1");
    table.say("ann: /act hurl through hell");
    table.rolling(&[2], "ann: /cast slow who:ogre 2").has("●●○").has("Mire the Mind ○");
    table.ogre_has(65);
    next_round(&mut table);
    table.rolling(&[2], "gm: /combat next");
    table.ogre_has(45);
}

#[test]
fn a_hunter_strikes_all_around() {
    let mut table =
        veteran("ranger", 11, NIMBLE, "subclass hunter, feature volley, feature giant killer");
    table.rolling(&[8], "ann: /act volley who:ogre 1, ogre 2").has("Ogre 2");
    table.ogre_has(56);
    table.rolling(&[2], "gm: /attack greatclub as:ogre 1 who:Ash");
    table.rolling(&[8], "ann: click Giant Killer");
    table.ogre_has(44);
}

#[test]
fn races_breathe_and_rebuke_as_in_2014() {
    let mut table = veteran("fighter", 6, STRONG, "species white dragon");
    table.rolling(&[2], "ann: /act breath weapon who:ogre 1").has("Con").has("DC 13").has("6 cold");
    table.refuses("ann: /act breath weapon who:ogre 1", "spent");

    let mut table = veteran("fighter", 3, "18 14 14 18 10 14", "species tiefling");
    table.rolling(&[15, 1], "gm: /attack greatclub as:ogre 1 who:Ash");
    // Three dice, and a save of 12 against Charisma's DC of 12.
    table.rolling(&[2, 2, 2, 13], "ann: click Hellish Rebuke");
    table.ogre_has(65);
}

#[test]
fn a_reader_of_the_other_edition_sees_its_own_feature() {
    let mut table = veteran("barbarian", 5, STRONG, "");
    table.say("ann: /lookup rage").has("1 minute").has("rules of 2014");
    table.say("bo: /lookup rage").has("10 minutes").lacks("rules of");
    table.say("bo: /lookup brutal critical").has("rules of 2014");
    let mut table = Memory::prepared(&[("gm", "/table edition:2014")]);
    table.say("bo: /lookup divine smite").has("up to 5d8");
}

#[test]
fn an_import_keeps_its_edition_and_the_gm_is_offered_the_switch() {
    let mut table = Memory::prepared(&[("gm", "/table rules:5e")]);
    let preview = table.say("ann: /character import file:monk.json").has("rules of 2014");
    assert_eq!(preview.buttons(), ["Confirm"]);
    assert!(table.say("ann: click Confirm").public().contains("GM: play 2014"));
    let (_, offer) = table.shown.last().unwrap().clone();
    assert_eq!(offer.delivery, Delivery::Public);
    assert!(table.run("ann", "click GM: play 2014").is_err());
    table.say("gm: click GM: play 2014").has("Edition: 2014");
    table.say("ann: /character import file:monk.json").lacks("rules of 2014");
}

#[test]
fn a_grappler_pins_until_the_grapple_ends() {
    let mut table = veteran("fighter", 4, STRONG, "feat grappler");
    table.rolling(&[1], "ann: /act grapple who:ogre 1");
    table.rolling(&[20, 1], "ann: /act pin who:ogre 1").has("pinned");
    table.rolling(&[2, 19], "bo: /attack dagger who:ogre 1").has("Hit");
    table.say("ann: /hp show").has("pinning");
    table.say("gm: /condition remove grappled who:ogre 1");
    next_round(&mut table);
    table.say("ann: /hp show").lacks("pinning");
}

#[test]
fn feral_instinct_lets_the_surprised_rage() {
    let mut table = veteran("barbarian", 7, STRONG, "");
    table.say("gm: /combat next");
    table.say("gm: /condition add surprised who:Ash");
    for _ in 0..3 {
        table.say("gm: /combat next");
    }
    table.say("ann: click Feral Instinct");
    table.say("ann: click Rage").has("raging");
}

#[test]
fn a_cleric_of_2014_is_told_which_spells_differ_at_its_table() {
    let mut table = veteran("cleric", 2, WISE, "");
    table.rolling(&[1], "ann: /cast cure wounds who:Mira").has("2d8").has("The table plays 2024");
    table.say("ann: /cast guiding bolt who:ogre 1").lacks("The table plays");
    table.say("gm: /table edition:2014");
    table.say("gm: /combat end");
    table.rolling(&[1], "ann: /cast cure wounds who:Mira").has("1d8").lacks("The table plays");
}

#[test]
fn a_wild_shape_has_its_own_hit_points_and_swims_from_level_4() {
    let mut table = veteran("druid", 3, WISE, "");
    table.refuses("ann: /act wild shape giant frog", "swim");
    table.say("ann: /act wild shape wolf").has("11/11");
    table.say("ann: /hp damage 15").has("76/80");
}

#[test]
fn a_monks_fists_become_magical_at_level_6() {
    // A specter has 22 HP, and resists what is not magical.
    for (level, left) in [(5, "18/22"), (6, "14/22")] {
        let mut table = Memory::prepared(&[("gm", "/table edition:2014")]);
        table.say(&format!("ann: /character new Lin class:monk level:{level} scores:{NIMBLE}"));
        table.say("gm: /combat start");
        table.say("gm: /combat add Specter");
        table.rolling(&[15, 4], "ann: /attack unarmed strike who:specter");
        table.say("gm: /hp show who:specter").has(left);
    }
}

#[test]
fn fiendish_resilience_does_not_hold_against_a_magic_weapon() {
    let mut table = veteran("warlock", 10, WISE, "subclass fiend");
    table.say("ann: /act fiendish resilience piercing");
    table.say("bo: /attack dagger who:Ash");
    table.rolling(&[19, 4], "ann: click Accept").has("77/80");
    table.say("bo: /character edit weapon dagger +2");
    table.say("bo: /attack dagger who:Ash");
    table.rolling(&[19, 4], "ann: click Accept").has("69/80");
}

#[test]
fn an_area_gains_its_casters_bonus_even_if_the_caster_is_named_first() {
    let mut table = veteran("wizard", 10, "10 10 10 16 10 10", "subclass evocation");
    // 8d6 that all show 3, and Intelligence 16.
    table.rolling(&[3], "ann: /cast fireball who:Ash, Ogre 1").has("27 fire");
}
