//! What a feature takes from its user, and when it ends.

use super::features::{NIMBLE, STRONG, hero};
use super::features_2014::{WISE, veteran};

#[test]
fn a_twinned_spell_costs_its_level_when_it_has_two_targets() {
    let mut table = veteran("sorcerer", 5, WISE, "feature twinned spell");
    table.say("ann: /act twinned spell");
    table.say("ann: /cast magic missile who:ogre 1").has("no further target");
    table.say("ann: /act twinned spell");
    table.say("ann: /cast fire bolt who:ogre 1").lacks("Sorcery Points");
    table.refuses("ann: /cast haste who:Ash, Mira", "one target");
    table.say("ann: click Twinned Spell").has("Mira").has("Sorcery Points ●●○○○");
    table.say("ann: /act twinned spell");
    table.refuses("ann: /cast haste who:Ash, Mira", "take 3, but only 2");
}

#[test]
fn a_twinned_spell_of_2024_says_when_it_does_nothing() {
    let mut table = hero("sorcerer", 5, WISE, "feature twinned spell");
    table.say("ann: /act twinned spell");
    table.say("ann: /cast magic missile who:ogre 1").has("no further target");
}

#[test]
fn a_pool_keeps_the_healing_that_it_could_not_give() {
    for edition in ["2014", "2024"] {
        let mut table = hero("cleric", 10, WISE, &format!("edition {edition}, subclass life"));
        table.say("bo: /hp set 10");
        table.say("ann: /hp set 1");
        table.say("ann: /act preserve life 40 who:Mira").has("15/30").has("45 left");
        table.say("ann: /act share life 45 who:Ash").has("40/80").has("6 left");
        table.refuses("ann: /act share life 7 who:Mira", "only 6");
    }
}

#[test]
fn any_action_ends_what_takes_keeping_still() {
    let mut table = veteran("warlock", 9, WISE, "feature one with shadows");
    table.say("ann: /act one with shadows");
    table.say("ann: /act dodge");
    table.say("ann: /hp show").lacks("invisible");
    table.say("ann: /act one with shadows");
    table.say("ann: /attack dagger who:ogre 1").has("advantage");

    let mut table = veteran("ranger", 10, NIMBLE, "");
    table.say("ann: /act hide in plain sight");
    table.say("ann: /act hide");
    table.say("ann: /hp show").has("camouflaged");
    table.say("ann: /act dodge");
    table.say("ann: /hp show").lacks("camouflaged");
}

#[test]
fn an_invocation_casts_its_spell_once_a_day() {
    for (feature, spell) in
        [("Mire the Mind", "slow"), ("Thief of Five Fates", "bane"), ("Dreadful Word", "confusion")]
    {
        let mut table = veteran("warlock", 9, WISE, &format!("feature {feature}"));
        table.say(&format!("ann: /cast {spell} who:ogre 1 level:5")).has(feature);
        table.refuses(&format!("ann: /cast {spell} who:ogre 2"), &format!("{feature} is spent"));
    }
}

#[test]
fn a_ward_is_named_when_it_stops_an_attack() {
    let mut table = veteran("druid", 14, WISE, "subclass land");
    table.say("gm: /combat add Wolf initiative:1");
    table.rolling(&[3], "gm: /attack bite who:Ash as:Wolf").has("Sanctuary").has("loses it");
}

#[test]
fn protection_reminds_the_one_who_protects() {
    let mut table = veteran("fighter", 5, STRONG, "feat protection");
    table.rolling(&[15, 3], "gm: /attack greatclub as:ogre 2 who:Mira");
    let said = table.rolling(&[2], "ann: click Protection");
    said.has("Ash: only with a shield").has("reaction");
}

#[test]
fn a_dragons_heir_doubles_proficiency_with_dragons() {
    let choices = "subclass draconic, feature fire affinity, persuasion proficient";
    let mut table = veteran("sorcerer", 17, WISE, choices);
    table.say("ann: /act dragon ancestor");
    table.rolling(&[10], "ann: /check persuasion").has(": 26");
    table.rolling(&[10], "ann: /check persuasion").has(": 20");
}
