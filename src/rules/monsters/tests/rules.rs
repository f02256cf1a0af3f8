//! The rules that the parser writes.

use super::*;
use crate::rules::book;
use crate::rules::edition::Edition::Of2024;
use crate::rules::model::Automation;
use crate::rules::profile::Profile;

fn rules_of(entries: &str) -> String {
    let text = format!("Newt\nAC 12\nHP 20\nCR 1\nActions\n{entries}");
    read_text(&text).unwrap().sheet.traits.rules
}

#[test]
fn the_srd_keeps_no_sentence_and_names_only_what_there_is() {
    for sheet in of_both_editions() {
        let traits = &sheet.traits;
        assert!(!traits.rules.contains('"'), "{}", sheet.name);
        assert!(traits.size.is_some() && traits.creature_type.is_some(), "{}", sheet.name);
        assert!(traits.speed.is_some() && traits.xp.is_some(), "{}", sheet.name);
        let profile = Profile::from(sheet);
        for made in profile.activities().iter().flat_map(|it| it.makes.iter().flatten()) {
            let exists =
                profile.activity(&made.name).is_some() || book::spell(Of2024, &made.name).is_some();
            assert!(exists, "{}: {}", profile.name, made.name);
        }
    }
}

#[test]
fn an_entry_is_applied_only_if_nothing_is_left() {
    for (monster, name, automation) in [
        ("Troll", "Regeneration", Automation::Applied),
        ("Troll", "Loathsome Limbs", Automation::Partly),
        ("Troll", "Charge", Automation::Manual),
        ("Imp", "Magic Resistance", Automation::Applied),
        ("Giant Spider", "Web", Automation::Partly),
        ("Giant Spider", "Spider Climb", Automation::Manual),
    ] {
        let all = entries(&find(Of2024, monster).unwrap());
        assert!(all.contains(&Entry { name: name.to_owned(), automation }), "{name}: {all:?}");
    }
}

#[test]
fn what_follows_an_unknown_sentence_is_not_applied() {
    let rules = rules_of(
        "Bite. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage. \
         The newt flips a coin, and goes on only on heads. The target has the Prone condition.",
    );
    assert!(rules.contains("damage 1d6+2[piercing]") && !rules.contains("give prone"), "{rules}");
    assert!(rules.contains("only on heads. The target has the Prone condition."), "{rules}");
}

#[test]
fn a_known_name_with_other_words_is_not_the_known_trait() {
    let text = "Newt\nHP 20\nTraits\nMagic Resistance. The newt takes half damage from spells.";
    let rules = read_text(text).unwrap().sheet.traits.rules;
    assert_eq!(
        rules,
        "trait Magic Resistance\n  leave \"The newt takes half damage from spells.\"\n"
    );
}

#[test]
fn a_charge_of_2014_brings_its_save_only_if_the_text_has_one() {
    let rules = |more: &str| {
        let text = format!(
            "Newt\nHP 20\nTraits\nCharge. If the newt moves at least 20 feet straight toward a \
             target and then hits it with a ram attack on the same turn, the target takes an extra \
             3 (1d6) fire damage. {more}"
        );
        read_text(&text).unwrap().sheet.traits.rules
    };
    assert!(rules("").contains("damage +1d6[fire] if") && !rules("").contains("on hitting"));
    let toppling =
        rules("The target must succeed on a DC 11 Strength saving throw or be knocked prone.");
    assert!(
        toppling.ends_with("    to target\n      save str 11\n        give prone\n"),
        "{toppling}"
    );
}

#[test]
fn breaths_that_share_a_recharge_spend_one_use() {
    let rules = rules_of(
        "Breath Weapons (Recharge 5-6). The newt uses one of the following breath weapons.\n\
         Hot Breath. Each creature in that area must succeed on a DC 11 Dexterity saving throw or be blinded.\n\
         Cold Breath. Each creature in that area must succeed on a DC 11 Strength saving throw or be knocked prone.",
    );
    assert_eq!(rules.matches("recharge 5").count(), 1, "{rules}");
    assert!(rules.contains("action Cold Breath\n  costs 1 Hot Breath\n"), "{rules}");
}
