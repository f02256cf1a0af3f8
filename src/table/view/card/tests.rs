use super::outline::rows;
use super::*;
use crate::i18n::Locale;
use crate::rules::book;
use crate::rules::edition::Edition::{self, Of2024};
use crate::rules::format::{EntryKind, Word};
use crate::rules::model::{CREATURE_TYPES, Fact, Moment, Occasion, Quality, State};

fn card(kind: SubjectKind, name: &str) -> Card {
    Card::of(Subject::named(Of2024, kind, name).expect(name), &Profile::default())
}

fn said(card: &Card, language: &str) -> String {
    let locale = Locale::from_tag(language);
    card.whole().iter().map(|line| line.text.plain(locale) + "\n").collect()
}

#[track_caller]
fn check(kind: SubjectKind, name: &str, language: &str, expected: &[&str]) {
    let said = said(&card(kind, name), language).replace('\u{a0}', " ");
    for part in expected {
        assert!(said.contains(part), "no {part:?} in\n{said}");
    }
}

/// Wording it in each language, as counting its rows does, fails on any message that is missing.
fn assert_fits_a_phone(name: &str, card: &Card) {
    for page in card.pages() {
        let rows: usize = page.iter().map(rows).sum();
        assert!(rows <= MAX_ROWS, "{name} has a page of {rows} rows");
    }
}

fn of_kind(kind: SubjectKind) -> impl Iterator<Item = &'static Subject> {
    Subject::all(Of2024).iter().filter(move |subject| subject.kind == kind)
}

#[test]
fn each_spell_has_a_card_that_fits_a_phone() {
    assert_eq!(of_kind(SubjectKind::Spell).count(), 339);
    let of_both = Edition::ALL.into_iter().flat_map(Subject::all);
    for spell in of_both.filter(|subject| subject.kind == SubjectKind::Spell) {
        let card = Card::of(spell, &Profile::default());
        assert_fits_a_phone(&spell.name, &card);
        let said = said(&card, "en");
        for label in ["Time: ", "Range: ", "Components: ", "Duration: "] {
            assert!(said.contains(label), "{said}");
        }
        assert!(said.contains("• ") || gist(spell).is_some(), "{} says nothing", spell.name);
    }
}

#[test]
fn each_monster_has_a_card_that_fits_a_phone() {
    for monster in of_kind(SubjectKind::Monster) {
        assert_fits_a_phone(&monster.name, &Card::of(monster, &Profile::default()));
    }
}

#[test]
fn each_trait_and_action_of_a_monster_has_a_card_that_fits_a_phone() {
    for monster in of_kind(SubjectKind::Monster) {
        let profile = Profile::from(monster.sheet());
        for part in monsters::entries(&profile) {
            let card = Card::of_own(&profile, profile.activities(), &part.name);
            assert!(card.is_some() || part.automation == Automation::Manual, "{}", part.name);
            card.inspect(|card| assert_fits_a_phone(&part.name, card));
        }
    }
}

#[test]
fn all_else_has_a_card_that_fits_a_phone_and_says_something() {
    let mut silent = Vec::new();
    for subject in Edition::ALL
        .into_iter()
        .flat_map(Subject::all)
        .filter(|it| ![SubjectKind::Spell, SubjectKind::Monster].contains(&it.kind))
    {
        let card = Card::of(subject, &Profile::default());
        assert_fits_a_phone(&subject.name, &card);
        if card.lines.iter().all(|line| line.aside) {
            silent.push(&subject.name);
        }
    }
    assert!(silent.is_empty(), "{silent:?}");
}

#[test]
fn each_gist_belongs_to_a_card() {
    let used: Vec<_> = Edition::ALL.into_iter().flat_map(Subject::all).filter_map(gist).collect();
    let source = Locale::ENGLISH.source();
    for key in source.lines().filter_map(|line| line.split_once(" = ")).map(|(key, _)| key) {
        let text = Text::from(crate::i18n::Message::new(key.to_owned()));
        assert!(!key.starts_with("gist-") || used.contains(&text), "{key}");
    }
}

#[test]
fn each_fixed_word_of_the_format_is_in_the_catalogue() {
    fn missing<W: Word>(prefix: &str) -> Vec<String> {
        let lacking = W::WORDS.iter().filter(|(_, word)| words::known(prefix, word).is_none());
        lacking.map(|(_, word)| format!("{prefix} {word}")).collect()
    }
    let all = [
        missing::<Moment>("card-on"),
        missing::<Occasion>("card-when"),
        missing::<Quality>("card-roll"),
        missing::<Fact>("card-fact"),
        missing::<State>("card-state"),
    ];
    // These two are worded with the creature's own name.
    assert_eq!(all.concat(), ["card-state you", "card-state source"]);
    assert!(CREATURE_TYPES.iter().all(|kind| words::known("card-word", kind).is_some()));
}

#[test]
fn a_spell_has_the_numbers_of_its_description() {
    let fireball = [
        "Level 3 · evocation",
        "Time: action\nRange: 150 feet\nArea: sphere of 20 feet\n",
        "Components: V, S, M\nDuration: instant\n",
        "Dexterity save fails → 8d6 fire\n• On a success → half damage",
        "Slot 4: 9d6 fire",
        "Slot 9: 14d6 fire",
    ];
    check(SubjectKind::Spell, "Fireball", "en", &fireball);
    check(
        SubjectKind::Spell,
        "Fireball",
        "fr",
        &["Boule de feu", "Portée : 150 pieds", "8d6 dégâts de feu"],
    );
    check(SubjectKind::Spell, "Fireball", "ko", &["Fireball", "사거리: 150피트", "화염 피해 8d6"]);
    check(
        SubjectKind::Spell,
        "Fire Bolt",
        "en",
        &["Cantrip", "Level 5: 2d10 fire", "Level 17: 4d10 fire"],
    );
    let hold = ["1 minute, concentration", "humanoid", "→ paralyzed", "as its turn ends → Wisdom"];
    check(SubjectKind::Spell, "Hold Person", "en", &hold);
    check(
        SubjectKind::Spell,
        "Bless",
        "en",
        &["3 targets", "attack +1d4", "save +1d4", "Slot 2: 4 targets"],
    );
    check(
        SubjectKind::Spell,
        "Alarm",
        "en",
        &["ritual", "Time: 1 minute", "8 hours", "to the table"],
    );
}

#[test]
fn a_number_that_depends_on_the_reader_is_said_to_be_an_example() {
    check(
        SubjectKind::Spell,
        "Cure Wounds",
        "en",
        &["touch", "heals 2d8+3", "with modifiers of +3"],
    );
    check(SubjectKind::Spell, "Chromatic Orb", "en", &["3d8 acid", "the choice “acid”"]);
    check(SubjectKind::Feature, "Lay On Hands", "en", &["an amount of 1"]);
    check(
        SubjectKind::Feature,
        "Sneak Attack",
        "en",
        &["+1d6", "Level 3", "+10d6", "level 1 with"],
    );
    assert!(!said(&card(SubjectKind::Spell, "Fireball"), "en").contains("Shown for"));
}

#[test]
fn what_is_left_to_the_table_is_marked() {
    for spell in Edition::ALL.into_iter().flat_map(|it| book::all(it, EntryKind::Spell)) {
        let subject = Subject::named(spell.edition().unwrap(), SubjectKind::Spell, spell.name());
        let said = said(&Card::of(subject.unwrap(), &Profile::default()), "en");
        let marks = said.matches('✋').count();
        match spell.activity().automation() {
            // The verdict has one too.
            Automation::Partly => assert!(marks > 1, "{said}"),
            Automation::Applied => assert_eq!(marks, 0, "{said}"),
            Automation::Manual => {
                assert!(said.contains("leaves its effect to the table"), "{said}")
            }
        }
    }
}

#[test]
fn a_spells_card_has_its_small_print() {
    for (name, words) in [
        ("Animal Friendship", "on the caster's side"),
        ("Bestow Curse", "Slot 9: Duration: until dispelled"),
        ("Black Tentacles", "square of 20 feet"),
        ("Divine Smite", "Slot 2: this roll: damage +3d8"),
        ("Divine Smite", "in melee, but not if it is a spell"),
        ("Confusion", "the roll is 9 or more"),
        ("Shapechange", "up to CR 17, not construct or undead"),
        ("Weird", "If the first save succeeds → half damage"),
        ("Eyebite", "On a success → eyebite resisted"),
        ("Flame Blade", "while it lasts (action)"),
        ("Giant Insect", "Web Bolt"),
        ("Giant Insect", "4× Poison Jab"),
        ("Hellish Rebuke", "when another damages you"),
        ("Imprisonment", "level 9 slot"),
        ("Raise Dead", "attack -4"),
        ("Shield", "Magic Missile"),
        ("Summon Dragon", "AC 19, 50 HP"),
        ("Wall of Fire", "cast earlier → 5d8 fire"),
    ] {
        check(SubjectKind::Spell, name, "en", &[words]);
    }
}
