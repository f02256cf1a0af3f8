//! What people type in a hurry, and what they forget.

use super::*;

#[test]
fn targets_after_an_action_get_the_help_of_who() {
    let mut table = fight();
    table.refuses("ann: /attack axe adv goblin", "goblin");
    table.say("ann: click Goblin Warrior 2").has("→ Goblin Warrior 2").has("adv");
    table.refuses("ann: /attack axe orge", "orge");
    table.say("ann: click Ogre").has("→ Ogre");
    table.say("bo: /cast fire bolt adv ogre").has("→ Ogre").has("adv");
    table.refuses("bo: /cast fireball orge", "orge");
    table.say("bo: click Ogre").has("Ogre:");
    table.say("bo: /cast bless korga and mira").has("Korga: blessed").has("Mira: blessed");
    table.say("bo: /cast chromatic orb ogre").has("Which");
    table.say("bo: click cold").has("→ Ogre");
}

#[test]
fn a_misspelt_name_is_put_right_by_a_button() {
    let mut table = fight();
    table.say("ann: /saved add Divine Fury dice:1d6[radiant]");
    for (line, button, done) in [
        ("ann: /attack greataex ogre", "Greataxe ogre", "Greataxe → Ogre"),
        ("ann: /attack axe+divnie who:ogre", "axe+Divine Fury", "Divine Fury → Ogre"),
        ("bo: /cast healing wrod korga", "Healing Word korga", "Healing Word"),
        ("bo: /cast firebal1 who:ogre", "Fireball", "Ogre:"),
        ("gm: /request percpetion 12", "Perception 12", "DC 12"),
        ("ann: /check stelth dc 15", "Stealth dc 15", "Stealth"),
    ] {
        assert_eq!(table.refuses(line, "").buttons()[0], button);
        table.say(&format!("{}: click {button}", line.split_once(':').unwrap().0)).has(done);
    }
}

#[test]
fn a_condition_keeps_its_typed_name_and_offers_the_likely_one() {
    let mut table = fight();
    table.say("ann: /condition add posioned").has("Korga: posioned");
    table.say("ann: click Instead: poisoned");
    table.say("ann: /hp show").has("poisoned").lacks("posioned");
    table.say("gm: /condition add prone ogre").has("gm: prone ogre");
    table.say("gm: click Instead: prone → ogre").has("Ogre: prone");
    table.say("ann: /party").lacks("gm");
    assert_eq!(table.say("ann: /condition add exhaustion 2").buttons(), ["Undo", "Next"]);
}

#[test]
fn everyone_is_the_party_unless_there_are_monsters() {
    let mut table = fight();
    let refusal = table.refuses("gm: /hp damage 1 who:everyone", "everyone");
    assert_eq!(refusal.buttons(), ["party, monsters", "party", "monsters"]);
    table.say("gm: click party, monsters").has("Korga").has("Ogre");
    table.say("gm: /combat end");
    table.say("gm: /hp heal 1 who:tous").has("Korga: 50/50").has("Mira: 30/30");
}

#[test]
fn a_part_of_a_name_needs_no_accents() {
    let mut table = fight();
    table.say("gm: /combat add Élémentaire hp:9");
    table.say("gm: /hp show who:elem").has("9/9");
}

#[test]
fn what_lasts_from_a_spell_is_applied_when_it_matters() {
    let mut table = fight();
    table.rolling(&[15, 1], "bo: /cast guiding bolt who:ogre");
    table.rolling(&[2, 15, 1], "ann: /attack axe who:ogre").has("22 🎯 Hit");
    table.rolling(&[2, 15, 1], "ann: /attack axe who:ogre").has("9 💨 Miss");
    table.say("gm: /combat add Bandit initiative:12");
    table.rolling(&[1], "bo: /cast hold person who:bandit");
    table.say("gm: /combat goto bandit");
    table.refuses("gm: /attack scimitar who:Korga", "Bandit cannot act: paralyzed");
    table.rolling(&[20], "gm: /combat next").has("no longer paralyzed");
}

#[test]
fn a_shield_is_not_offered_against_a_natural_20() {
    for (face, is_offered) in [(19, true), (20, false)] {
        let mut table = fight();
        table.rolling(&[face, 1, 1, 1, 1], "gm: /attack greatclub who:Mira as:ogre");
        let menu = table.say("bo: click Amend").0.menus.remove(0).entries.unwrap();
        assert_eq!(menu.iter().any(|it| it.value == "Shield"), is_offered);
    }
}

#[test]
fn the_end_is_offered_once_the_known_foes_have_fallen() {
    let mut table = fight();
    table.say("gm: /combat add Spy hidden:true initiative:1");
    table.say("gm: /hp damage 99 who:goblins");
    assert!(!table.say("gm: /combat next").buttons().contains(&"End the fight".to_owned()));
    table.say("gm: /hp damage 99 who:ogre");
    table.say("gm: /combat next");
    table.refuses("ann: click End the fight", "");
    table.say("gm: click End the fight").has("The fight is over");
}

#[test]
fn a_class_weapon_or_feature_answers_to_its_name_in_every_language() {
    let mut table = fight();
    let mut making = request("cy", "/character new 하나 class:fighter level:2");
    making.locale =
        Locale::all().find(|it| it.words("class-attack-greatsword") == ["대검"]).unwrap();
    table.answer("cy", making).unwrap();
    for typed in ["greatsword", "sword", "epee a deux mains", "대검", "2x greatsword adv"] {
        table.say(&format!("cy: /attack {typed} who:g1")).has("대검");
        table.say("cy: /undo");
    }
    table.say("cy: /roll longbow").has("장궁");
    table.say("cy: /use action surge").has("○");
    table.say("ann: /attack 대도끼 ogre").has("Greataxe");
}
