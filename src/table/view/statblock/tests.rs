use super::*;
use crate::i18n::Locale;
use crate::rules::edition::Edition::Of2024;
use crate::rules::monsters;
use crate::table::display;

fn drawn(sheet: &Sheet, locale: Locale) -> Vec<String> {
    lines(sheet).iter().map(|line| line.text.plain(locale)).collect()
}

#[test]
fn a_goblin_reads_in_full() {
    let expected = [
        "📜 Goblin Warrior · CR 1⁄4",
        "AC 15 · HP 10 · Initiative +2",
        "Str 8 (-1) Dex 15 (+2) Con 10 (+0)",
        "Int 10 (+0) Wis 8 (-1) Cha 8 (-1)",
        "Stealth +6",
        "small fey · 50 XP",
        "Speed: 30 ft",
        "Actions",
        "• Scimitar: +4 to hit, 1d6+2 slashing · reach 5 ft",
        "↳ plus 1d4 slashing with advantage",
        "• Shortbow: +4 to hit, 1d6+2 piercing · range 80 ft",
        "↳ plus 1d4 piercing with advantage",
        "Bonus actions",
        "• Nimble Escape",
    ];
    assert_eq!(
        drawn(&monsters::find(Of2024, "Goblin Warrior").unwrap(), Locale::ENGLISH),
        expected
    );
}

#[test]
fn every_monster_names_all_that_it_can_do_and_nothing_passes_for_hit_points() {
    let like_hp = regex::Regex::new("[0-9]/[0-9]").unwrap();
    let all = |it| monsters::names_of(it).filter_map(move |name| monsters::find(it, name));
    for sheet in Edition::ALL.into_iter().flat_map(all) {
        let features = sheet.traits.features.iter().map(|feature| &feature.name);
        let names: Vec<_> =
            sheet.actions.iter().map(|action| &action.name).chain(features).collect();
        for locale in Locale::all() {
            let lines = drawn(&sheet, locale);
            let text = lines.join("\n");
            let is_there = |name: &&String| text.contains(&display::action(name).plain(locale));
            assert!(names.iter().all(is_there), "{text}");
            assert!(!like_hp.is_match(&text) && !text.contains(['[', '{']), "{text}");
            assert!(lines[1..4].iter().all(|line| line.chars().count() <= 38), "{text}");
        }
    }
}
