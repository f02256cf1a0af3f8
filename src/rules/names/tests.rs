use super::*;
use crate::rules::edition::Edition::Of2024;
use crate::rules::{book, monsters};

#[test]
fn every_spell_and_monster_has_a_french_name() {
    let spells: Vec<_> = of(NameKind::Spell).map(|pair| pair.english).collect();
    assert_eq!(spells.len(), 339);
    for spell in spells {
        assert!(book::spell(Of2024, spell).is_some(), "{spell}");
    }
    for monster in monsters::names_of(Of2024) {
        assert!(french(NameKind::Monster, monster).is_some(), "{monster}");
    }
}

#[test]
fn a_french_name_leads_to_its_own_english_one_unless_it_is_another_english_name() {
    for pair in PAIRS.iter() {
        let is_taken = of(pair.kind)
            .any(|other| other.english != pair.english && key(other.english) == key(pair.french));
        let expected = if is_taken { None } else { Some(pair.english) };
        assert_eq!(english(pair.kind, pair.french), expected, "{}", pair.french);
    }
    assert_eq!(french(NameKind::Weapon, "Spear"), Some("Lance"));
    assert_eq!(english(NameKind::Weapon, "lance"), None);
}

#[test]
fn a_french_name_is_read_as_people_type_it() {
    for (typed, name) in [
        ("BOULE DE FEU", "Fireball"),
        ("benediction", "Bless"),
        ("oeil du mage", "Arcane Eye"),
        ("toile d’araignée", "Web"),
        ("charme personne", "Charm Person"),
    ] {
        assert_eq!(english(NameKind::Spell, typed), Some(name));
    }
    assert_eq!(english(NameKind::Monster, "boule de feu"), None);
}

#[test]
fn a_name_is_shown_in_its_readers_language() {
    let shown = |name| Locale::all().map(|it| show_action(name).plain(it)).collect::<Vec<_>>();
    assert_eq!(shown("Fireball"), ["Fireball", "Boule de feu", "Fireball"]);
    assert_eq!(shown("Longsword"), ["Longsword", "Épée longue", "Longsword"]);
    assert_eq!(shown("Mud Bolt"), ["Mud Bolt"; 3]);
}
