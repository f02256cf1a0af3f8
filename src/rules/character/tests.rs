use super::*;
use crate::i18n::{Locale, Style, Text, msg};
use crate::rules::action::Action;
use crate::rules::edition::Edition::Of2024;
use crate::rules::sheet::{Ability, Sheet, Skill, Test};

fn made(class: &str, level: i64) -> Sheet {
    let class = Some(Class::find(class).unwrap());
    let scores = Some([16, 14, 14, 10, 12, 8]);
    let new =
        NewCharacter { name: "Korga", class, level: Some(level), scores, ..Default::default() };
    new.sheet().unwrap()
}

fn changes(sheet: &Sheet, typed: &str) -> Vec<String> {
    let lines = sheet.edited(typed).unwrap().changes_from(sheet);
    lines.iter().map(|line| line.plain(Locale::ENGLISH)).collect()
}

fn refusal(typed: &str) -> String {
    made("fighter", 5).edited(typed).unwrap_err().plain(Locale::ENGLISH)
}

fn numbers(sheet: &Sheet, name: &str) -> String {
    let action = sheet.actions.iter().find(|action| action.name == name).unwrap();
    action.numbers().plain(Locale::ENGLISH)
}

#[test]
fn a_class_gives_a_playable_sheet() {
    let sheet = made("barb", 5);
    assert_eq!((sheet.max_hp, sheet.ac, sheet.initiative, sheet.spell_dc), (50, Some(14), 2, None));
    assert_eq!(sheet.saves.values().collect::<Vec<_>>(), [&6, &2, &5, &0, &1, &-1]);
    assert_eq!((sheet.skills.len(), sheet.hit_dice[&12]), (18, 5));
    assert_eq!(sheet.actions[0].damage.as_deref(), Some("1d12+3[slashing]"));
    assert_eq!(numbers(&sheet, "Greataxe"), "+6, 1d12+3 slashing");
    let rage = sheet.find_counter("rage").unwrap();
    assert_eq!((rage.max, rage.reset, rage.short_rest), (3, Reset::Long, 1));
    assert_eq!(sheet.corrections, Corrections::default());
}

#[test]
fn slots_follow_the_classes() {
    for (class, level, slots) in [
        ("wizard", 1, &[2][..]),
        ("clerc", 5, &[4, 3, 2]),
        ("드루이드", 20, &[4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ("paladin", 1, &[2]),
        ("rôdeur", 9, &[4, 3, 2]),
        ("warlock", 11, &[]),
    ] {
        assert_eq!(made(class, level).slots, slots, "{class}");
    }
    assert_eq!(made("warlock", 11).pact_slots, Some(PactSlots { level: 5, count: 3 }));
    let mixed = made("paladin", 5).edited("sorcerer 3").unwrap();
    assert_eq!((mixed.level, &mixed.slots[..], mixed.max_hp), (Some(8), &[4, 3, 3][..], 62));
}

#[test]
fn levelling_up_gives_what_starting_at_that_level_gives() {
    for (class, language) in
        CLASSES.iter().zip(Locale::all().collect::<Vec<_>>().into_iter().cycle())
    {
        let at = |level| {
            let class = Some(class);
            let level = Some(level);
            NewCharacter { name: "A", class, level, language, ..Default::default() }
                .sheet()
                .unwrap()
        };
        let mut sheet = at(1);
        for level in (2..=20).chain([1]) {
            sheet = sheet.edited(&format!("level {level}")).unwrap();
            assert_eq!(sheet, at(level), "{} {level}", class.key);
        }
        for locale in Locale::all() {
            assert_eq!(Class::find(&class.name().plain(locale)), Ok(class));
            assert!(
                class
                    .counters(sheet.edition, 20, 0, locale)
                    .iter()
                    .all(|each| !each.name.contains('-'))
            );
            assert!(class.attacks.iter().all(|attack| !attack.name(locale).contains('-')));
        }
        assert!(class.cantrip.is_none_or(|name| crate::rules::book::spell(Of2024, name).is_some()));
    }
    assert_eq!(numbers(&made("monk", 11), "Unarmed Strike"), "+7, 1d10+3 bludgeoning");
    assert_eq!(numbers(&made("rogue", 5), "Sneak Attack"), "3d6");
    assert_eq!(made("bard", 5).skills[&Skill::Arcana], 1);
}

#[test]
fn a_score_moves_what_depends_on_it() {
    assert_eq!(
        changes(&made("barbarian", 5), "str 18"),
        ["Str 16 → 18", "Str save +6 → +7", "Athletics +3 → +4", "Greataxe → +7, 1d12+4 slashing"]
    );
    assert_eq!(
        changes(&made("barbarian", 5), "Constitution: 16"),
        ["Con 14 → 16", "Max HP 50 → 55", "AC 14 → 15", "Con save +5 → +6"]
    );
}

#[test]
fn typed_numbers_end_as_typed_and_stay_corrected() {
    let typed = "ac 17, dex 16, stealth +9, dex save +7, level 6, name Thorn, spell dc 15";
    let sheet = made("ranger", 4).edited(typed).unwrap();
    let read = |sheet: &Sheet| {
        let bonuses =
            [Test::Skill(Skill::Stealth), Test::Save(Ability::Dex)].map(|t| sheet.bonus(t));
        (sheet.ac, bonuses, sheet.spell_dc)
    };
    assert_eq!((sheet.name.as_str(), read(&sheet)), ("Thorn", (Some(17), [9, 7], Some(15))));
    assert_eq!(read(&sheet.edited("dex 18, level 9").unwrap()), (Some(17), [10, 9], Some(16)));
}

#[test]
fn edits_are_read_as_people_type_them() {
    let sheet = made("wizard", 3);
    for (typed, line) in [
        ("AC=15", "AC 12 → 15"),
        ("ac +1", "AC 12 → 13"),
        ("max hp to ３０", "Max HP 20 → 30"),
        ("pv 30", "Max HP 20 → 30"),
        ("체력 30", "Max HP 20 → 30"),
        ("init −1", "Initiative +2 → -1"),
        ("stealth expert", "Stealth +2 → +6"),
        ("proficient con save", "Con save +2 → +4"),
        ("slots 4, 2, 1", "Level 3 slots 0 → 1"),
        ("slot 2 3", "Level 2 slots 2 → 3"),
        ("spell fireball", "Added: Fireball"),
        ("remove spell fire bolt", "Removed: Fire Bolt"),
        ("action Axe +7, 1d12+4 slashing", "Added: Axe · +7 to hit, 1d12+4 slashing"),
    ] {
        assert_eq!(changes(&sheet, typed), [line], "{typed}");
    }
    assert_eq!(sheet.edited("spell Shield, Light").unwrap().spells.len(), 3);
    assert_eq!(sheet.edited("class cleric").unwrap().actions, made("cleric", 3).actions);
}

#[test]
fn a_bad_edit_names_its_cause() {
    for (typed, cause) in [
        ("ac 17, luck 3", "`luck 3`"),
        ("dex 31", "from 1 to 30"),
        ("dex +2", "without a sign"),
        ("level 21", "from 1 to 20"),
        ("wizard 16", "from 1 to 20"),
        ("ac 17 dex 16", "one whole number"),
        ("hp 7,5", "one whole number"),
        ("per +2", "Perception, Performance"),
        ("action Axe 7 1d12", "+7 1d12+4"),
        ("action Axe +7 1d12 slashng", "1d12 slashng"),
        ("remove Axe", "Axe"),
        ("name \u{200b}", "1 to 60"),
        (",", "ac 17"),
    ] {
        assert!(refusal(typed).contains(cause.trim_matches('`')), "{typed}: {}", refusal(typed));
    }
}

#[test]
fn the_examples_in_refusals_and_the_names_of_numbers_are_edits_in_every_language() {
    let sheet = made("wizard", 3);
    for locale in Locale::all() {
        let refusals = [msg!("edit-unknown", typed = ""), msg!("edit-bad-slots")];
        let runs = refusals.into_iter().flat_map(|refusal| Text::from(refusal).runs(locale));
        for example in runs.filter(|run| run.style == Style::Code) {
            assert_ne!(sheet.edited(&example.text).map_err(|it| it.plain(locale)).unwrap(), sheet);
        }
        for stat in Stat::all().filter(|stat| !matches!(stat, Stat::Slots(_))) {
            let typed = format!("{} {}", stat.name().plain(locale), stat.written(Some(19)));
            assert_eq!(sheet.edited(&typed).map(|it| stat.get(&it)), Ok(Some(19)), "{typed}");
        }
    }
}

#[test]
fn actions_are_read_as_written() {
    for (typed, name, read) in [
        (
            "Sword +1 +8 to hit 1d8 + 5 slashing damage + 1d6 feu",
            "Sword +1",
            "+8, 1d8+5 slashing + 1d6 fire",
        ),
        ("Fire Breath dex save dc 13 2d6 fire half", "Fire Breath", "Dex DC 13 (half), 2d6 fire"),
        ("Half Moon DC 12 wis", "Half Moon", "Wis DC 12"),
        ("Punch +5 4 bludgeoning", "Punch", "+5, 4 bludgeoning"),
        ("도끼 +7 1d12+4 참격", "도끼", "+7, 1d12+4 slashing"),
        ("Smite 2d8[radiant]", "Smite", "2d8 radiant"),
        ("+7 d12", "", "+7, 1d12"),
    ] {
        let action = Action::read(typed).unwrap();
        assert_eq!((&*action.name, &*action.numbers().plain(Locale::ENGLISH)), (name, read));
    }
}

#[test]
fn a_written_weapon_follows_the_ability_that_explains_it() {
    let sheet =
        made("fighter", 5).edited("action Axe +7 1d12+4 slashing, action Gun +2 2d8").unwrap();
    let sheet = sheet.edited("str 20, level 9").unwrap();
    assert_eq!(
        [numbers(&sheet, "Axe"), numbers(&sheet, "Gun")],
        ["+10, 1d12+6 slashing", "+2, 2d8"]
    );
}

#[test]
fn the_skill_menus_set_exactly_what_is_chosen() {
    let mut sheet = made("rogue", 5);
    let bonuses = |sheet: &Sheet| [Skill::Stealth, Skill::Arcana].map(|skill| sheet.skills[&skill]);
    sheet.choose_skills(&[Skill::Stealth].into(), Training::Expert);
    sheet.choose_skills(&[Skill::Stealth, Skill::Arcana].into(), Training::Proficient);
    assert_eq!(bonuses(&sheet), [8, 3]);
    sheet.choose_skills(&[].into(), Training::Expert);
    sheet.choose_skills(&[Skill::Stealth].into(), Training::Proficient);
    assert_eq!(bonuses(&sheet), [5, 0]);
}

#[test]
fn choosing_another_class_leaves_nothing_of_the_first() {
    let new = |class| {
        NewCharacter { name: "A", class, level: Some(5), ..Default::default() }.sheet().unwrap()
    };
    let mut sheet = new(None);
    for class in &CLASSES {
        sheet.choose_class(class);
        assert_eq!(sheet, new(Some(class)));
    }
}

#[test]
fn a_bare_sheet_keeps_its_hp_and_ac_when_it_gets_scores() {
    let bare = Sheet { max_hp: 38, ..Sheet::default() }.edited("name Tor, ac 17").unwrap();
    assert!(bare.is_bare());
    let sheet = bare.edited("fighter 4, dex 14, con 16").unwrap();
    assert_eq!((sheet.max_hp, sheet.ac, sheet.saves[&Ability::Con]), (38, Some(17), 5));
    let untouched = Sheet { max_hp: 100, ..Sheet::default() };
    assert_eq!(
        ["fighter 4, con 16", "con 16"].map(|typed| untouched.edited(typed).unwrap().max_hp),
        [40, 100]
    );
}

#[test]
fn counters_are_found_by_their_names_in_every_language() {
    let mut sheet = made("paladin", 5).edited("warlock 5").unwrap();
    assert_eq!(sheet.put_counter("Slot 4", 1, None).unwrap(), "slot 4");
    for counter in sheet.counters() {
        let names = Locale::all().map(|locale| counter.kind.name().plain(locale));
        for name in names.chain([counter.key.clone()]) {
            assert_eq!(sheet.find_counter(&name), Ok(counter.clone()), "{name}");
        }
    }
    for (typed, key) in
        [("hands", "lay on hands"), ("slot 3", "pact slot"), ("hit dice", "hit die d10")]
    {
        assert_eq!(sheet.find_counter(typed).unwrap().key, key);
    }
    assert!(sheet.find_counter("slot").is_err() && sheet.find_counter("slot 9").is_err());
}

#[test]
fn a_new_import_keeps_corrections_until_the_file_has_them() {
    let imported = |level| {
        let mut sheet = made("fighter", level);
        sheet.build.source = Some(Source::Foundry);
        sheet
    };
    let typed = "name Kay, ac 14, str 18, stealth expert, remove longbow, action Axe +6 1d12+4";
    let old = imported(4).edited(typed).unwrap();
    let new = imported(5).with_corrections_of(&old);
    assert_eq!((&*new.name, new.ac, new.skills[&Skill::Stealth]), ("Kay", Some(14), 8));
    let actions: Vec<_> = new.actions.iter().map(|each| (&*each.name, each.attack)).collect();
    assert_eq!(actions, [("Greatsword", Some(7)), ("Axe", Some(7))]);
    assert_eq!(imported(5).with_corrections_of(&new), new);
    assert_eq!(new.clone().with_corrections_of(&new), new);

    let mut caught_up = imported(5);
    caught_up.ac = Some(14);
    let new = caught_up.with_corrections_of(&new);
    assert_eq!((new.ac, new.corrections.numbers.get("ac")), (Some(14), None));
    assert_eq!(
        imported(5).with_corrections_of(&made("fighter", 1).edited("ac 18").unwrap()).ac,
        Some(12)
    );
}

#[test]
fn removing_one_subclass_keeps_that_of_another_class() {
    let sheet = made("fighter", 3).edited("rogue 3, subclass champion, subclass thief").unwrap();
    for typed in ["remove champion", "remove subclass champion"] {
        let kept = sheet.edited(typed).unwrap().build.subclasses;
        assert_eq!(Vec::from_iter(kept.values()), ["Thief"], "{typed}");
    }
    assert!(sheet.edited("remove subclass evoker").is_err());
    assert!(sheet.edited("remove subclass").unwrap().build.subclasses.is_empty());
}

#[test]
fn the_spell_numbers_of_a_lost_class_go_with_it() {
    // With Int 10 and Wis 12, at a proficiency bonus of +2.
    let both = made("wizard", 1).edited("cleric 3").unwrap();
    assert_eq!(both.spell_dc, Some(10));
    let cleric = both.edited("wizard 0").unwrap();
    assert_eq!((cleric.spell_dc, cleric.spell_attack), (Some(11), Some(3)));
    assert_eq!(both.edited("cleric 0").unwrap().spell_dc, Some(10));
    let fighter = made("fighter", 3).edited("wizard 1").unwrap().edited("wizard 0").unwrap();
    assert_eq!(fighter.spell_dc, None);
}

#[test]
fn primal_champion_stops_at_25_and_in_2014_at_24() {
    for (edition, most) in [(2024, 25), (2014, 24)] {
        let sheet = made("barbarian", 19).edited(&format!("edition {edition}, str 22")).unwrap();
        assert_eq!(sheet.edited("level 20").unwrap().score(Ability::Str), most);
    }
}

#[test]
fn the_saves_are_those_of_the_first_class_that_is_left() {
    let both = made("fighter", 3).edited("wizard 2").unwrap();
    let saves = |typed| Vec::from_iter(both.edited(typed).unwrap().saves.into_values());
    // The modifiers are 3, 2, 2, 0, 1 and -1, and the proficiency bonus is 2.
    assert_eq!(saves("fighter 0"), [3, 2, 2, 2, 3, -1]);
    assert_eq!(saves("wizard 0"), [5, 2, 4, 0, 1, -1]);
}
