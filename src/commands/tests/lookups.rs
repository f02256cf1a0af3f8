//! Cards, and French names.

use super::*;
use crate::rules::edition::Edition;
use crate::rules::lookup::Subject;
use crate::table::input::subjects;

#[test]
fn a_card_is_private_until_it_is_shared() {
    let mut table = fight();
    let card = table.say("ann: /lookup fireball").has("8d6 fire");
    assert_eq!(card.0.delivery, Delivery::Private);
    assert!(table.say("ann: click Share").public().contains("8d6 fire"));
}

#[test]
fn a_caster_is_shown_their_own_numbers() {
    let mut table = fight();
    table.say("bo: /character edit spell Fireball");
    table.say("bo: /lookup fireball").has("DC 15").has("Shown for Mira");
    table.say("bo: /lookup fire bolt").has("2d10 fire").has("+7");
    table.say("ann: /lookup fireball").lacks("DC");
    table.say("ann: /lookup greataxe").has("+7").has("1d12+4 slashing");
}

#[test]
fn a_monster_is_for_gms_and_for_those_who_may_take_its_form() {
    let mut table = fight();
    table.say("gm: /lookup troll").has("HP 94");
    table.say("gm: choose Regeneration").has("heals 15");
    table.refuses("ann: /lookup troll", "is for GMs");
    table.refuses("ann: /lookup wolf", "is for GMs");
    table.refuses("ann: /lookup Troll: Regeneration", "nothing called");
    assert!(table.refuses("ann: /lookup trolk", "nothing called").buttons().is_empty());

    table.say("cy: /character new Fern class:druid level:2");
    table.say("cy: /lookup wolf").has("HP 11");
    table.refuses("cy: /lookup mammoth", "is for GMs");
    table.refuses("cy: /lookup goblin warrior", "is for GMs");
}

#[test]
fn a_gms_own_monster_has_a_card_that_players_cannot_find() {
    let mut table = fight();
    table.say("gm: /monster import text:Mud Imp AC 12 HP 9. Bite: +4 to hit, 1d6+2 piercing");
    table.say("gm: /lookup mud imp").has("HP 9");
    table.refuses("ann: /lookup mud imp", "nothing called");
}

#[test]
fn a_shared_monster_leads_players_no_further() {
    let mut table = fight();
    table.say("gm: /lookup lich").has("Page 1 of");
    table.say("gm: click Share");
    table.refuses("ann: click More", "is for GMs");
}

#[test]
fn a_slip_offers_the_nearest_and_an_unknown_name_says_how_to_add_it() {
    let mut table = fight();
    table.refuses("ann: /lookup fierball", "nothing called");
    table.say("ann: click Fireball").has("8d6");
    let unknown = table.refuses("ann: /lookup hunger of hadar", "The SRD has nothing called");
    assert!(unknown.has("/spell import").buttons().is_empty());
    table.refuses("ann: /lookup ???", "nothing called");
    table.refuses("ann: /lookup wall of", "fits several");
    table.say("ann: click Wall of Fire").has("5d8 fire");
}

#[test]
fn a_name_that_several_have_leads_to_the_others() {
    let mut table = fight();
    table.say("ann: /lookup slow").has("Level 3");
    table.say("ann: click Slow (mastery)").has("Speed -10");
    table.say("ann: /lookup paladin");
    table.say("ann: choose Channel Divinity").has("Divine Sense");
    table.say("ann: /lookup turn undead").has("Cleric 2");
}

#[test]
fn each_subject_is_found_by_its_label_in_each_language() {
    for subject in Edition::ALL.into_iter().flat_map(Subject::all) {
        for locale in Locale::all() {
            let label = subjects::label(subject, locale);
            assert_eq!(subjects::named(subject.edition, &label).first(), Some(&subject), "{label}");
        }
    }
}

#[test]
fn about_stands_where_a_spell_or_an_action_is_picked() {
    let mut table = fight();
    table.say("bo: /cast fire bolt");
    table.say("bo: click About").has("Range: 120 feet").has("2d10 fire");
    table.say("bo: /cast chromatic orb");
    table.say("bo: click About").has("Chromatic Orb");
    table.say("ann: /act shove");
    table.say("ann: click About").has("DC 15").has("prone");
    table.say("ann: /act what:");
    table.say("ann: click About");
    table.say("ann: choose Reckless Attack").has("attacks against it: advantage");
    table.say("gm: /attack greatclub as:ogre");
    table.say("gm: click About").has("2d8+4 bludgeoning");
}

#[test]
fn french_names_cast_and_attack() {
    let mut table = fight();
    let cast = table.rolling(&[3], "bo: /cast boule de feu ogre").has("24 fire");
    assert!(words(&cast.0, Locale::from_tag("fr")).contains("Boule de feu"));
    table.rolling(&[1], "bo: /cast projectile mag who:ogre").has("Magic Missile");
    table.say("ann: /character edit weapon longsword");
    let attack = table.rolling(&[15], "ann: /attack epee longue ogre").has("Longsword");
    assert!(words(&attack.0, Locale::from_tag("fr")).contains("Épée longue"));
    table.say("ann: /lookup toile d’araignée").has("Web");
    table.say("ann: /lookup à terre").has("prone");
}

#[test]
fn an_english_name_keeps_its_meaning() {
    let mut table = fight();
    // Lance is also the French for Spear.
    table.say("bo: /lookup lance").has("1d10 piercing");
    table.say("ann: /character edit weapon spear, action Lance of Dawn +9 3d6 radiant");
    table.rolling(&[15], "ann: /attack lance ogre").has("Lance of Dawn");
    table.say("gm: /combat add Erinyes").has("Erinyes");
}

#[test]
fn a_spell_that_is_added_by_its_french_name_is_on_the_sheet() {
    let mut table = fight();
    table.say("bo: /character edit sort boule de feu, Projectile magique");
    table.say("bo: /character show").has("Fireball").has("Magic Missile");
    table.say("bo: /lookup fireball").has("Mira");
}
