//! Where a feature stops: what it needs, what it answers, and what ends it.

use super::features::{NIMBLE, STRONG, hero};
use super::*;

const WISE: &str = "14 10 14 18 18 18";
const CLUB: &str = "gm: /attack greatclub as:ogre 1 who:Ash";

impl Said {
    #[track_caller]
    fn offers(self, label: &str, is_offered: bool) -> Self {
        let has_it = self.buttons().iter().any(|it| it.contains(label));
        assert_eq!(has_it, is_offered, "{label} in {:?} under\n{}", self.buttons(), self.text());
        self
    }
}

#[test]
fn indomitable_might_raises_a_plain_check_and_save() {
    let mut table = hero("barbarian", 18, STRONG, "");
    table.rolling(&[2], "ann: /check str dc 18").has("✅ Ash: 18");
    table.rolling(&[2], "ann: /save str dc 18").has("✅ Ash: 18");
    table.rolling(&[19], "ann: /check str").has("23").lacks("Indomitable");
}

#[test]
fn the_stronger_aura_counts_and_reaches_a_death_save() {
    let mut table = hero("paladin", 6, STRONG, "");
    table.say("gm: /hp set 0 who:Mira");
    table.rolling(&[8], "bo: /hp deathsave").has("1 success").has("Aura of Protection +2");
    table.say("cy: /character new Tam class:paladin level:6 scores:10 10 10 10 10 18");
    table.say("cy: /combat join initiative:1");
    table.rolling(&[5], "ann: /save dex").has(": 11").has("Aura of Protection +4");
}

#[test]
fn what_answers_a_failed_roll_answers_a_death_save() {
    let mut bard = hero("bard", 5, WISE, "");
    bard.refuses("ann: /act bardic inspiration who:Ash", "would do nothing");
    bard.say("ann: /act bardic inspiration who:Mira");
    bard.say("gm: /hp set 0 who:Mira");
    bard.rolling(&[8], "bo: /hp deathsave").has("1 failure");
    bard.rolling(&[2], "bo: /act bardic die").has("1 success").lacks("1 failure");

    let mut rogue = hero("rogue", 20, NIMBLE, "");
    rogue.say("gm: /hp set 0 who:Ash");
    rogue.rolling(&[2], "ann: /hp deathsave");
    rogue.say("ann: click Stroke of Luck").has("1/80");

    let mut monk = hero("monk", 14, NIMBLE, "");
    monk.say("gm: /hp set 0 who:Ash");
    monk.rolling(&[5], "ann: /hp deathsave").has("1 success");
}

#[test]
fn an_aura_of_courage_suspends_a_fear_and_is_off_while_its_paladin_is_stunned() {
    let mut table = hero("paladin", 10, STRONG, "");
    table.say("ann: /condition add stunned");
    table.say("ann: /condition add frightened").lacks("cannot be");
    table.say("bo: /condition add frightened");
    table.rolling(&[19, 2], "bo: /attack dagger who:ogre 1").has("Miss");
    table.say("ann: /condition remove stunned");
    table.rolling(&[19, 2], "bo: /attack dagger who:ogre 1").has("Hit").has("within the aura");
    table.rolling(&[19, 2], "ann: /attack longsword who:ogre 1").has("Hit");
}

#[test]
fn a_smite_gives_cover_to_allies_and_a_hit_takes_one() {
    let mut table = hero("paladin", 15, STRONG, "subclass devotion");
    table.rolling(&[10, 1], "ann: /attack longsword who:ogre 2");
    table.rolling(&[1], "ann: click Divine Smite");
    table.refuses("ann: /act paladin's smite", "no recent roll");
    // 7 and 6 would hit AC 12.
    table.rolling(&[7], "gm: /attack greatclub as:ogre 1 who:Mira").has("Miss");
}

#[test]
fn a_holy_nimbus_is_offered_on_a_foes_turn() {
    let mut table = hero("paladin", 20, STRONG, "subclass devotion");
    table.say("ann: /act holy nimbus");
    table.say("gm: /combat goto ogre 1");
    table.say("gm: click Nimbus Radiance");
    table.ogre_has(68 - 2 - 6);
}

#[test]
fn a_life_cleric_adds_nothing_without_a_slot() {
    let mut table = hero("cleric", 10, WISE, "subclass life");
    table.say("bo: /hp set 1");
    table.say("ann: /hp set 1");
    table.refuses(
        "ann: /cast cure wounds who:Mira with:Divine Intervention level:3",
        "takes a slot",
    );
    table.rolling(&[1], "ann: /cast cure wounds who:Mira with:Divine Intervention").has("7/30");
    table.say("ann: /hp show").has("1/80");
    table.rolling(&[1], "ann: /cast cure wounds who:Mira level:2").has("Disciple of Life +4");
}

#[test]
fn empowered_evocation_counts_once_for_each_casting() {
    let mut table = hero("wizard", 10, WISE, "subclass evoker");
    table.rolling(&[1], "ann: /cast magic missile who:ogre 1");
    table.ogre_has(68 - 3 * 2 - 4);
    table.rolling(&[2, 4], "ann: /cast fire bolt who:ogre 1").has("Miss");
    table.ogre_has(58 - (4 + 2 + 4) / 2);
    table.rolling(&[1], "ann: /cast wall of fire who:ogre 1");
    table.ogre_has(53 - 5 - 4);
    table.say("gm: /combat goto ogre 1");
    table.rolling(&[1], "gm: click Wall of Fire");
    table.ogre_has(44 - 5);
}

#[test]
fn sculpt_spells_spares_one_ally_and_one_for_each_level() {
    let mut table = hero("wizard", 6, WISE, "subclass evoker");
    table.say("cy: /character new Tam class:wizard hp:40");
    let cast = table.rolling(&[2], "ann: /cast acid splash who:Mira, Tam");
    cast.has("✅ Mira").has("Sculpt Spells").has("To roll: Tam").lacks("/30");
    table.rolling(&[2], "cy: click Roll").has("36/40");
}

#[test]
fn overchannel_stops_at_the_fifth_level() {
    let mut table = hero("wizard", 14, WISE, "subclass evoker");
    table.say("ann: /act overchannel");
    table.rolling(&[1], "ann: /cast fireball who:ogre 1 level:6");
    table.ogre_has(68 - 11 - 4);
    table.rolling(&[1], "ann: /cast fireball who:ogre 1");
    table.ogre_has(53 - 48 - 4);
}

#[test]
fn a_rage_needs_an_attack_each_turn_and_no_heavy_armor() {
    let mut table = hero("barbarian", 5, STRONG, "");
    table.say("ann: /act rage");
    table.say("gm: /combat next").offers("End Rage", false);
    table.say("gm: /combat goto Ash");
    table.rolling(&[2], "ann: /attack greataxe who:ogre 1");
    table.say("gm: /combat next").offers("End Rage", false);
    table.say("gm: /combat goto Ash");
    table.say("gm: /combat next").has("the rage ends");
    table.say("ann: click End Rage").has("no longer raging");
    table.say("ann: /character edit armor plate");
    table.refuses("ann: /act rage", "heavy armor");
}

#[test]
fn a_persistent_rage_outlasts_a_stun_and_not_a_sleep() {
    let mut table = hero("barbarian", 15, STRONG, "");
    table.say("ann: /act rage");
    table.say("ann: /condition add stunned");
    table.say("ann: /hp show").has("raging");
    table.say("ann: /condition add unconscious");
    table.say("ann: /hp show").lacks("raging");
}

#[test]
fn two_brutal_effects_both_land_and_a_plain_save_uses_one_up() {
    let mut table = hero("barbarian", 17, STRONG, "");
    table.refuses("ann: /act brutal strike forceful", "reckless");
    table.say("ann: /act reckless attack");
    table.say("ann: /act two brutal effects hamstring-staggering");
    table.rolling(&[5], "ann: /attack greataxe who:ogre 1");
    table.ogre_has(68 - 9 - 10).has("hamstrung");
    table.rolling(&[10], "gm: /save wis dc 12 who:ogre 1").has("staggered");
    table.rolling(&[10], "gm: /save wis dc 12 who:ogre 1").lacks("staggered");
}

#[test]
fn a_spell_of_another_class_has_that_classes_ability_and_no_innate_sorcery() {
    let mut table = hero("sorcerer", 3, "10 10 10 10 12 18", "cleric 1");
    table.say("ann: /act innate sorcery");
    table.rolling(&[1], "ann: /cast sacred flame who:ogre 1").has("DC 11");
    table.rolling(&[1], "ann: /cast acid splash who:ogre 1").has("DC 15");
}

#[test]
fn a_feat_or_a_species_casts_with_the_best_mental_score() {
    let mut table = hero(
        "fighter",
        5,
        NIMBLE,
        "feat magic initiate, species tiefling, feature infernal legacy",
    );
    table.say("ann: /act magic initiate");
    table.rolling(&[5, 1], "ann: /cast guiding bolt who:ogre 1 with:Magic Initiate").has("11 🎯");
    table.rolling(&[5, 1], "ann: /cast fire bolt who:ogre 2").has("11 🎯");
}

#[test]
fn a_bard_has_a_button_for_an_allys_roll() {
    let mut table = hero("bard", 7, WISE, "");
    table.say("gm: /combat add Lion initiative:1");
    table.say("gm: /act roar who:Mira as:Lion");
    table.rolling(&[3], "bo: click Roll").offers("Countercharm", true);
    table.rolling(&[17], "ann: /act countercharm");
    table.say("bo: /hp show").lacks("frightened");

    let mut fated = hero("fighter", 19, STRONG, "feat boon of fate");
    fated.rolling(&[7], "bo: /save dex dc 12");
    fated.rolling(&[2], "ann: click Boon of Fate").has("✅ Mira: 13");
}

#[test]
fn a_warlock_is_told_when_another_falls() {
    let mut table = hero("warlock", 9, WISE, "subclass fiend, feature gift of the protectors");
    table.say("gm: /hp set 1 who:ogre 2");
    table.rolling(&[15], "bo: /attack dagger who:ogre 2");
    table.say("ann: click Dark One's Blessing").has("13 temp");
    table.say("gm: /hp damage 31 who:Mira");
    table.say("ann: click Gift of the Protectors");
    table.say("ann: choose Mira").has("1/30");
}

#[test]
fn a_chain_warlock_has_the_special_forms_and_is_reminded_of_its_reaction() {
    let mut table = hero(
        "warlock",
        5,
        WISE,
        "feature pact of the chain, feature investment of the chain master",
    );
    table.say("ann: /act pact of the chain imp").has("bonus action").lacks("cannot attack");
    table.rolling(&[15, 1], "gm: /attack greatclub as:ogre 1 who:Imp").has("can halve");
}

#[test]
fn an_invocation_for_oneself_is_cast_on_nobody_else() {
    let mut table = hero("warlock", 5, WISE, "feature armor of shadows, feature one with shadows");
    table.refuses("ann: /cast mage armor who:Mira", "yourself only");
    table.say("ann: /act one with shadows").has("invisible").has("dim light");
}

#[test]
fn a_reaction_to_damage_gives_back_what_it_would_have_kept_off() {
    let mut ranger = hero("ranger", 15, NIMBLE, "subclass hunter");
    ranger.say("gm: /hp damage 27 fire who:Ash");
    ranger.say("ann: click Resist That Damage").has("67/80");
    ranger.say("gm: /hp damage 10 fire who:Ash").has("62/80");

    let mut monk = hero("monk", 4, NIMBLE, "");
    monk.say("gm: /hp damage 24 bludgeoning who:Ash");
    monk.say("ann: click Slow Fall").has("76/80");
    assert!(monk.run("ann", "click Slow Fall").is_err());

    let mut goliath = hero("fighter", 4, STRONG, "species goliath, feature stone's endurance");
    goliath.say("gm: /hp damage 20 who:Ash");
    goliath.rolling(&[5], "ann: click Endure That Damage").has("67/80");
}

#[test]
fn an_answer_with_a_choice_has_a_button_that_asks_for_it() {
    let mut table = hero("rogue", 5, NIMBLE, "");
    table.rolling(&[10, 1], "ann: /attack shortsword who:ogre 1");
    table.say("ann: click Cunning Strike");
    table.rolling(&[1], "ann: click trip");
    table.ogre_has(68 - 5 - 2).has("prone");

    for (pair, dice) in [("daze-trip", 4), ("daze-obscure", 2), ("knock out-trip", 0)] {
        let mut table = hero("rogue", 14, NIMBLE, "");
        table.rolling(&[10, 1], "ann: /attack shortsword who:ogre 1");
        table.rolling(&[1], &format!("ann: /act two devious strikes {pair}"));
        table.ogre_has(68 - 5 - dice);
    }
}

#[test]
fn a_rogue_with_no_ally_standing_needs_advantage() {
    let mut table = hero("rogue", 5, NIMBLE, "");
    table.say("gm: /hp set 0 who:Mira");
    table.rolling(&[10], "ann: /attack shortsword who:ogre 1").offers("Sneak Attack", false);
    table.rolling(&[10], "ann: /attack shortsword adv who:ogre 1").offers("Sneak Attack", true);
}

#[test]
fn only_an_attack_that_is_wholly_deflected_can_be_redirected() {
    let mut table = hero("monk", 3, NIMBLE, "");
    table.rolling(&[15, 8], CLUB);
    table.rolling(&[1], "ann: click Deflect Attacks").has("68/80").offers("Redirect", false);
    table.say("gm: /combat next");
    table.say("gm: /combat goto Ash");
    table.rolling(&[15, 1, 1], CLUB);
    table.rolling(&[1], "ann: click Deflect Attacks");
    table.say("ann: click Redirect Attack");
    table.rolling(&[1], "ann: choose Ogre 1").has("6 bludgeoning");
}

#[test]
fn a_monk_picks_which_of_two_conditions_to_end() {
    let mut table = hero("monk", 10, NIMBLE, "");
    table.say("ann: /act step of the wind").has("willing creature");
    table.say("ann: /condition add frightened");
    table.say("ann: /condition add poisoned");
    table.say("gm: /combat next");
    table.say("ann: click Self-Restoration");
    table.say("ann: click poisoned");
    table.say("ann: /hp show").has("frightened").lacks("poisoned");
    table.say("gm: /combat goto Ash");
    table.say("gm: /combat next").has("Self-Restoration").has("no longer frightened");
}

#[test]
fn a_cure_is_offered_where_it_helps_and_costs_nothing_elsewhere() {
    let mut table = hero("paladin", 14, STRONG, "");
    table.refuses("ann: /act restoring touch stunned who:Mira", "would do nothing");
    table.say("bo: /condition add paralyzed");
    table.say("ann: /act lay on hands 1 who:Mira").has("69 of 70").offers("Restoring Touch", true);
}

#[test]
fn spell_recall_keeps_the_slot_whose_level_it_rolls() {
    let mut table = hero("wizard", 19, WISE, "feat boon of spell recall");
    table.rolling(&[2], "ann: /cast fog cloud").lacks("not spent");
    table.rolling(&[2], "ann: /cast fog cloud level:2").has("not spent");
    table.say("ann: /character show").has("Slot 1 ●●●○ · Slot 2 ●●●");
}

#[test]
fn heightened_spell_reaches_the_saves_that_are_repeated() {
    let mut table = hero("sorcerer", 7, WISE, "feature heightened spell");
    table.say("ann: /act heightened spell who:ogre 1");
    table.rolling(&[1], "ann: /cast slow who:ogre 1");
    table.say("gm: /combat goto ogre 1");
    table.rolling(&[20, 1], "gm: /combat next");
    table.ogre_has(68).has("slow");
}

#[test]
fn a_sheet_keeps_to_its_masteries_and_names_its_form() {
    let mut table = hero("ranger", 5, NIMBLE, "mastery longbow, mastery rapier, druid 2");
    table.refuses("ann: /character edit mastery whip", "room for 2");
    table.say("ann: /act wild shape wolf");
    table.say("ann: /character show").has("form of Wolf, with AC 12");
}

#[test]
fn metamagic_changes_one_spell_and_a_quickened_one_leaves_the_action() {
    let mut table = hero("sorcerer", 5, WISE, "feature quickened spell, feature transmuted spell");
    table.say("ann: /act transmuted spell cold");
    table.say("ann: /act quickened spell");
    table.rolling(&[1], "ann: /cast fireball who:ogre 1").has("8 cold").has("used: bonus action");
    table.refuses("ann: /cast magic missile who:ogre 1", "cannot cast");
    table.rolling(&[15, 1, 1], "ann: /cast fire bolt who:ogre 1").has("2 fire");
}

#[test]
fn a_feat_says_that_its_point_is_still_to_be_typed() {
    hero("fighter", 4, STRONG, "").say("ann: /character edit feat grappler").has("score by 1");
}

#[test]
fn a_reply_shows_what_a_feature_gave_back_and_what_is_left_of_it() {
    let mut table = hero("warlock", 5, WISE, "species orc");
    table.refuses("ann: /act magical cunning", "only if some pact slot has been spent");
    table.say("ann: /use pact slot amount:2");
    table.say("ann: /act magical cunning").has("Pact slot 3 ●○");
    table.say("ann: /act adrenaline rush").has("Adrenaline Rush ●●○");
}
