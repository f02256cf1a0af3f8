//! Class features, species, feats and masteries in play.

use super::*;

/// Ann's character on its turn, against two ogres with AC 11 and 68 HP. Bo's wizard has 30 HP.
pub fn hero(class: &str, level: u8, scores: &str, choices: &str) -> Memory {
    let mut table = Memory::prepared(&[("gm", "/table rules:5e")]);
    table.say(&format!(
        "ann: /character new Ash class:{class} level:{level} scores:{scores} hp:80 ac:15"
    ));
    if !choices.is_empty() {
        table.say(&format!("ann: /character edit {choices}"));
    }
    table.say("bo: /character new Mira class:wizard level:5 scores:8 14 12 18 12 10 hp:30 ac:12");
    table.say("gm: /combat start");
    table.say("ann: /combat join initiative:20");
    table.say("bo: /combat join initiative:15");
    table.say("gm: /combat add Ogre count:2 initiative:10");
    table.say("gm: /combat next");
    table
}

pub const STRONG: &str = "18 14 14 10 10 14";
pub const NIMBLE: &str = "10 18 14 10 16 10";
const WISE: &str = "14 10 14 18 18 18";

impl Memory {
    #[track_caller]
    pub fn ogre_has(&mut self, hp: u32) -> Said {
        self.say("gm: /hp show who:ogre 1").has(&format!("{hp}/68"))
    }
}

#[test]
fn evasion_takes_none_or_half() {
    for class in ["rogue", "monk"] {
        let mut table = hero(class, 10, NIMBLE, "");
        table.rolling(&[3], "bo: /cast fireball who:Ash");
        table.rolling(&[19], "ann: click Roll").has("Evasion");
        table.say("ann: /hp show").has("80/80");
        table.rolling(&[3], "bo: /cast fireball who:Ash");
        table.rolling(&[2], "ann: click Roll");
        table.say("ann: /hp show").has("68/80");
    }
}

#[test]
fn a_paladin_has_its_aura_and_radiant_strikes() {
    let mut table = hero("paladin", 11, "18 10 14 10 10 14", "");
    table.rolling(&[10], "ann: /save dex").has(": 12").has("Aura of Protection +2");
    table.rolling(&[10], "bo: /save dex").has(": 14").has("within the aura");
    table.rolling(&[10, 5, 3], "ann: /attack longsword who:ogre 1").has("3 radiant + 9 slashing");
    table.say("ann: /condition add stunned");
    table.rolling(&[10], "bo: /save dex").has(": 12");
}

#[test]
fn a_bonus_that_a_total_or_a_rider_holds_does_not_count_twice() {
    let mut table = hero("paladin", 11, "18 10 14 10 10 14", "dex save +2");
    table.rolling(&[10], "ann: /save dex").has(": 12").lacks("Aura");
    table.rolling(&[10], "ann: /save int").has(": 12").has("Aura");
    table.say("ann: /character edit cha 16");
    table.rolling(&[10], "ann: /save dex").has(": 13");

    table.say("ann: /saved add radiant strikes dice:1d8 radiant");
    table.rolling(&[10, 5, 3], "ann: /attack longsword+radiant strikes who:ogre 1");
    table.ogre_has(56);
    table.say("ann: /character edit action Dawn +8 1d8+4 slashing + 1d8 radiant");
    table.rolling(&[10, 5, 3], "ann: /attack dawn who:ogre 1");
    table.ogre_has(44);
}

#[test]
fn reliable_talent_raises_only_a_proficient_check() {
    let mut table = hero("rogue", 11, NIMBLE, "stealth proficient, tool thieves tools");
    table.rolling(&[2], "ann: /check stealth").has(": 18").has("Reliable Talent");
    table.rolling(&[12], "ann: /check stealth").has(": 20").lacks("Reliable Talent");
    table.rolling(&[2], "ann: /check acrobatics").has(": 6");
    table.rolling(&[2], "ann: /check thieves' tools").has("Thieves' Tools (Dex): 18");
    table.rolling(&[2], "bo: /check thieves' tools").has(": 4");
}

#[test]
fn sneak_attack_counts_once_in_a_turn_whatever_it_is_used_as() {
    let mut table = hero("rogue", 5, NIMBLE, "");
    table.rolling(&[6], "ann: /attack 2x shortsword+sneak who:ogre 1");
    table.ogre_has(68 - 10 - 18 - 10);
    let again = table.rolling(&[6], "ann: /attack shortsword who:ogre 2");
    assert!(!again.buttons().contains(&"Sneak Attack".to_owned()));
    table.refuses("ann: /act cunning strike trip", "spent");

    table.say("gm: /combat next");
    table.rolling(&[6], "ann: /attack shortsword who:ogre 2");
    table.rolling(&[1], "ann: /act cunning strike trip");
    table.say("gm: /hp show who:ogre 2").has("46/68").has("prone");
    table.refuses("ann: /act sneak attack", "spent");
}

#[test]
fn rage_goes_by_the_barbarian_levels_and_ends_when_stunned() {
    let mut table = hero("fighter", 15, STRONG, "barbarian 1");
    table.say("ann: /act rage").has("Rage ●○");
    table.rolling(&[10, 3, 3], "ann: /attack greatsword who:ogre 1").has("12 slashing");
    table.say("ann: /condition add stunned");
    table.say("ann: /hp show").lacks("raging");
}

#[test]
fn a_berserker_adds_frenzy_once_and_forgoes_advantage_for_a_brutal_strike() {
    let mut table = hero("barbarian", 9, STRONG, "subclass berserker");
    table.say("ann: /act rage");
    table.say("ann: /act reckless attack");
    table.rolling(&[4], "ann: /attack 2x greataxe who:ogre 1");
    table.ogre_has(68 - 2 * (4 + 4 + 3) - 3 * 4);
    table.say("ann: /act brutal strike forceful");
    table.rolling(&[2, 20], "ann: /attack greataxe who:ogre 2").has("10 💨 Miss");
}

#[test]
fn each_mastery_does_what_it_says() {
    let with =
        |weapon: &str| hero("fighter", 5, STRONG, &format!("weapon {weapon}, mastery {weapon}"));
    let mut graze = with("glaive");
    graze.rolling(&[2], "ann: /attack glaive who:ogre 1").has("Graze");
    graze.rolling(&[2], "ann: /attack greatsword who:ogre 1");
    graze.ogre_has(64);

    // DC 15, against a Constitution save of +3.
    for (face, is_prone) in [(11, true), (12, false)] {
        let mut topple = with("maul");
        topple.rolling(&[10, 1, 1, face], "ann: /attack maul who:ogre 1").has("Topple");
        assert_eq!(topple.ogre_has(62).text().contains("prone"), is_prone);
    }

    let mut cleave = with("greataxe");
    cleave.rolling(&[10], "ann: /attack greataxe who:ogre 2");
    cleave.say("ann: click Cleave");
    cleave.rolling(&[10, 7], "ann: choose Ogre 1");
    cleave.ogre_has(61);
    cleave.refuses("ann: /act cleave who:ogre 1", "spent");

    let mut nick = with("scimitar");
    nick.rolling(&[10, 5], "ann: /act nick who:ogre 1").lacks("bonus action");
    nick.say("ann: /character edit feat two-weapon fighting");
    nick.say("gm: /combat next");
    nick.rolling(&[10, 5], "ann: /act nick who:ogre 1");
    nick.ogre_has(68 - 5 - 9);

    let mut vex = with("rapier");
    vex.rolling(&[10, 1, 2, 10, 1], "ann: /attack 2x rapier who:ogre 1").lacks("Miss");
    vex.rolling(&[2, 10], "bo: /attack dagger who:ogre 1").has("Miss");

    let mut sap = with("mace");
    sap.rolling(&[10], "ann: /attack mace who:ogre 1");
    sap.rolling(&[19, 2], "gm: /attack greatclub as:ogre 1 who:Ash").has("Miss");
    sap.rolling(&[19, 2], "gm: /attack greatclub as:ogre 1 who:Ash").has("Hit");

    with("pike").rolling(&[10], "ann: /attack pike who:ogre 1").has("pushed 10 feet");
    with("whip").rolling(&[10], "ann: /attack whip who:ogre 1").has("Speed -10");
}

#[test]
fn a_fighter_heals_and_rerolls_and_use_only_spends() {
    let mut table = hero("fighter", 9, STRONG, "subclass champion");
    table.say("ann: /hp damage 30");
    table.say("ann: /use second wind").has("●●○").has("50/80");
    table.rolling(&[6], "ann: click Second Wind").has("65/80").has("Second Wind ●●○");
    table.rolling(&[2], "ann: /save wis dc 15");
    table.rolling(&[6], "ann: click Indomitable").has("15").has("✅");
    table.rolling(&[19, 1], "ann: /attack greatsword who:ogre 1").has("Critical").has("Improved");
    table.rolling(&[18, 1], "ann: /attack greatsword who:ogre 1").lacks("Critical");
}

#[test]
fn a_monk_spends_focus_under_its_name_in_any_language() {
    let mut table = hero("monk", 5, NIMBLE, "subclass open hand");
    table.rolling(&[10, 2], "ann: /act flurry who:ogre 1").has("Focus Points ●●●●○");
    table.rolling(&[2], "ann: /act open hand topple");
    table.rolling(&[2], "ann: /act stunning strike").has("Focus Points ●●●○○");
    table.ogre_has(56).has("stunned").has("prone");
    table.rolling(&[15, 8], "gm: /attack greatclub as:ogre 2 who:Ash");
    table.rolling(&[5], "ann: click Deflect Attacks").has("74/80");

    let mut french = request("cy", "/character new Lin class:monk level:5");
    french.locale = Locale::from_tag("fr");
    table.answer("cy", french).unwrap();
    table.rolling(&[10, 2], "cy: /act flurry who:ogre 2").has("Points de credo ●●●●○");
}

#[test]
fn a_life_cleric_heals_more_and_shares_out_no_more_than_it_has() {
    let mut table = hero("cleric", 6, WISE, "subclass life");
    table.say("bo: /hp damage 29");
    table.say("ann: /hp damage 70");
    table.say("ann: /act preserve life 20 who:Mira").has("15/30");
    table.refuses("ann: /act share life 17 who:Ash", "only 16");
    table.say("ann: /act share life 10 who:Ash").has("20/80");
    table.rolling(&[1], "ann: /cast cure wounds who:Mira").has("24/30").has("23/80");
}

#[test]
fn a_bard_inspires_and_cuts_in() {
    let mut table = hero("bard", 5, WISE, "subclass lore");
    table.say("ann: /act bardic inspiration who:Mira");
    table.rolling(&[5], "bo: /save dex dc 15");
    table.rolling(&[8], "bo: click Bardic Die").has("✅ Mira: 15");
    table.rolling(&[10, 4], "gm: /attack greatclub as:ogre 1 who:Ash");
    table.rolling(&[2], "ann: /act cutting words").has("Miss").has("●●○○");
}

#[test]
fn a_wizard_recovers_slots_up_to_half_its_level() {
    let mut table = hero("wizard", 5, WISE, "");
    for slot in ["slot 1", "slot 1", "slot 2"] {
        table.say(&format!("ann: /use {slot}"));
    }
    assert!(table.say("ann: /shortrest").buttons().contains(&"Arcane Recovery".to_owned()));
    table.refuses("ann: /act arcane recovery 4", "at most 3");
    table.say("ann: /act arcane recovery 2");
    table.say("ann: /act recover slot 1");
    table.refuses("ann: /act recover slot 1", "spent");
    table.say("ann: /character show").has("Slot 1 ●●●○ · Slot 2 ●●●");
}

#[test]
fn casters_add_what_their_features_give() {
    let mut warlock = hero("warlock", 5, WISE, "subclass fiend, feature agonizing blast");
    warlock.rolling(&[10], "ann: /cast eldritch blast who:ogre 1");
    warlock.ogre_has(68 - 2 * 14);
    warlock.say("gm: /hp set 1 who:ogre 2");
    warlock.rolling(&[10], "ann: /attack dagger who:ogre 2");
    warlock.say("ann: /hp show").has("9 temp");

    let mut evoker = hero("wizard", 10, WISE, "subclass evoker");
    evoker.rolling(&[2, 4], "ann: /cast fire bolt who:ogre 1").has("Miss");
    // Half of 2 and 4 on the dice, and Empowered Evocation's 4.
    evoker.ogre_has(63);

    let mut sorcerer = hero("sorcerer", 6, WISE, "subclass draconic, feature fire affinity");
    sorcerer.say("ann: /act innate sorcery");
    sorcerer.rolling(&[1], "ann: /cast fireball who:ogre 1").has("DC 16");
    sorcerer.ogre_has(68 - 8 - 4);
}

#[test]
fn a_hunter_adds_colossus_slayer_once_against_the_hurt() {
    let mut table = hero("ranger", 5, NIMBLE, "subclass hunter, feature colossus slayer");
    table.rolling(&[5], "ann: /attack 3x longbow who:ogre 1");
    table.ogre_has(68 - 3 * 9 - 5);
}

#[test]
fn species_and_feats_apply_themselves() {
    let mut orc = hero("fighter", 5, STRONG, "species orc, feat great weapon fighting");
    orc.rolling(&[10, 1, 2], "ann: /attack greatsword who:ogre 1").has("10 slashing");
    orc.say("ann: /hp damage 90").has("1/80");
    orc.say("ann: /hp damage 5").has("0/80");

    let mut halfling = hero("rogue", 5, NIMBLE, "species halfling");
    halfling.rolling(&[1, 15], "ann: /save str").has(": 15").has("Luck");
    halfling.rolling(&[15], "ann: /save str").lacks("Luck");
    halfling.rolling(&[10], "ann: /attack unarmed strike who:ogre 1").has("1 bludgeoning");
}

#[test]
fn elusive_takes_away_even_an_advantage_that_was_typed() {
    let mut table = hero("rogue", 18, NIMBLE, "");
    table.rolling(&[2, 19], "gm: /attack greatclub adv as:ogre 1 who:Ash").has("Miss");
}
