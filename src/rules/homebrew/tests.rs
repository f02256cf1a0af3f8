use proptest::prelude::*;

use super::invariants::check_spell_file;
use super::monster::Brought;
use super::*;
use crate::i18n::Locale;
use crate::rules::edition::Edition;
use crate::rules::lookup::{Subject, SubjectKind};
use crate::rules::profile::Profile;
use crate::rules::sheet::Sheet;
use crate::testing::seeded;

const LASH: &str = "spell Frost Lash\n  level 1\n  save con {dc} half\n    damage {3+up}d6[cold]\n    \
    give chilled, until your next turn starts\n      next attack dis\n  remind \"Cold; very cold.\"\n";

fn rules_of(text: &str) -> String {
    let read =
        read_spells(text).unwrap_or_else(|it| panic!("{}\n{text}", it.plain(Locale::ENGLISH)));
    read.spells.iter().map(|spell| spell.page.entry().text()).collect()
}

fn subjects(kinds: &[SubjectKind]) -> impl Iterator<Item = &'static Subject> {
    let all = Edition::ALL.into_iter().flat_map(Subject::all);
    all.filter(|subject| kinds.contains(&subject.kind))
}

#[test]
fn rules_are_read_from_a_file_a_paste_or_one_typed_line() {
    for text in [
        LASH.to_owned(),
        format!("\u{feff}```\r\n{}```", LASH.replace('\n', "\r\n")),
        LASH.replace('\n', " "),
        "Spell Frost Lash; level 1; save con {dc} half; >damage {3+up}d6[cold]; \
        > give chilled, until your next turn starts; > > next attack dis; remind “Cold; very cold.”;"
            .to_owned(),
    ] {
        assert_eq!(rules_of(&text), LASH);
    }
}

#[test]
fn backticks_at_the_end_stay_unless_they_close_a_block() {
    let rules = format!("{LASH}  # Ask for a `/save`\n");
    for text in [format!("```text\n{rules}```"), rules] {
        assert_eq!(read_spells(&text).unwrap().spells[0].text, ["Ask for a `/save`"]);
    }
}

#[test]
fn every_spell_of_both_editions_comes_back_from_its_export_in_each_spelling() {
    for subject in subjects(&[SubjectKind::Spell]) {
        let exported = export::subject(subject).unwrap();
        let expected = spelling::without_comments(subject.pages()[0].entry().text());
        let line = spelling::on_one_line(&exported);
        for text in [exported.replace('\n', " "), exported].into_iter().chain(line) {
            assert_eq!(rules_of(&text), expected);
        }
    }
}

#[test]
fn every_monster_comes_back_from_its_export() {
    for subject in subjects(&[SubjectKind::Monster]) {
        let text = export::subject(subject).unwrap();
        let Ok(Brought::Like(variant)) = monster::read_text(&text) else { panic!("{text}") };
        let made = variant.made_from(subject.sheet());
        let made = made.unwrap_or_else(|it| panic!("{}\n{text}", it.plain(Locale::ENGLISH)));
        let [before, after] = [subject.sheet(), made.sheet].map(Profile::from);
        assert_eq!(before.activities().len(), after.activities().len(), "{text}");
        assert!(before.activities().iter().all(|it| after.activities().contains(it)), "{text}");
        assert_eq!(before.traits(), after.traits(), "{text}");
        assert_eq!(before.actions, after.actions, "{text}");
        assert_eq!(made.warnings, [], "{text}");
    }
}

#[test]
fn every_feature_can_be_put_on_a_sheet_from_its_export() {
    let kinds =
        [SubjectKind::Feature, SubjectKind::Feat, SubjectKind::Mastery, SubjectKind::Action];
    let sheet = Sheet { level: Some(20), spell_dc: Some(15), ..Sheet::default() };
    let mut refused = Vec::new();
    for text in subjects(&kinds).filter_map(export::subject) {
        let refusal = sheet.with_rules(&text).err();
        refused.extend(refusal.map(|it| format!("{}\n{text}", it.plain(Locale::ENGLISH))));
    }
    assert!(refused.is_empty(), "{}", refused.join("\n"));
}

#[test]
fn a_changed_condition_goes_under_the_step_that_gives_it() {
    let rules = rules_of(
        "spell Boon\n  lasts 1 minute\n  give blessed\n    speed +5\n\ncondition blessed\n\tattack +1d6\n",
    );
    assert_eq!(
        rules,
        "spell Boon\n  lasts 1 minute\n  give own blessed\n    attack +1d6\n    speed +5\n"
    );
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (text, cause) in [
        ("spell A\n  level 1\n  damge 1d6", "Line 3: damge 1d6 was not understood"),
        ("spell A; level 1; > damage 1d6", "Line 2: nothing can be indented"),
        ("spell A\n  level 1\n  rays {1+9*up}", "Line 3: that number is at most 20"),
        ("spell A\n  choose fire, frost\n  give a\n    resist {choice}", "Line 4: frost"),
        ("spell Fireball", "Line 1: it needs indented steps"),
        ("spell A; kill; spell a; kill", "Line 3: a stands here twice"),
        ("action A; kill", "Line 1: this takes spells"),
        ("spell A; kill; condition b; ac +1", "Line 3: no step gives b"),
        ("condition prone; ac +1", "Line 1: no step gives prone"),
        ("spell A; give blessed; end blessed; condition blessed; ac +1", "another name"),
        ("{\"name\": \"Fireball\"}", "plain text"),
    ] {
        let refusal = read_spells(text).unwrap_err().plain(Locale::ENGLISH);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

const PRINTED: &str = "Rime|2nd-level evocation|Casting Time: 1 action|Range: 60 feet|Components: V, S|\
    Duration: Concentration, up to 1 minute|Choose up to two beasts within range.|The target|must make a \
    Wisdom saving throw.|On a failed save,|it takes 2d6 cold damage|and is blinded|for the duration.|\
    On a successful save, it takes half as much damage.|At the end of each of its turns, the target \
    repeats the save, ending the spell on a success.|The damage increases by 1d6 for each slot level above 2nd.";
const STRAYS: [&str; 12] =
    ["", "\n", "0", "999d999", "{", "\"", "é", ";", "  ", "and falls prone", "#", "İ"];

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_mangled_spell_is_refused_or_holds_up(
        is_printed: bool,
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..3 * STRAYS.len()), 0..4),
    ) {
        let text = if is_printed { PRINTED.to_owned() } else { LASH.replace('\n', "\n|") };
        let mut pieces: Vec<_> = text.split('|').collect();
        for (place, change) in &changes {
            let at = place.index(pieces.len());
            let other = change % pieces.len();
            match STRAYS.get(*change) {
                Some(stray) => pieces.insert(at, stray),
                None if change % 2 == 0 => pieces.swap(at, other),
                None => pieces.insert(at, pieces[other]),
            }
        }
        let is_read = check_spell_file(pieces.join(if is_printed { " " } else { "" }).as_bytes());
        prop_assert!(is_read || !changes.is_empty());
    }
}
