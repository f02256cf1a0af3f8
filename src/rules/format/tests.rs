use crate::rules::edition::Edition::Of2024;
use std::cell::Cell;

use proptest::prelude::*;

use super::invariants::check_rule_text;
use super::lines::{MAX_DEPTH, MAX_LINES};
use super::*;
use crate::rules::book;
use crate::rules::model::{Activity, Edge, Ends, Role, Step};
use crate::rules::profile::{MAX_RULES, check_rules};
use crate::rules::sheet::{Ability, Sheet, Test};
use crate::testing::seeded;

const KINDS: [EntryKind; 4] =
    [EntryKind::Action, EntryKind::Spell, EntryKind::Condition, EntryKind::Trait];

fn printed(text: &str, values: &Values) -> String {
    entries(text).unwrap()[0].activity(values).unwrap().to_string()
}

#[track_caller]
fn assert_refused(text: &str, line: usize, problem: Problem) {
    assert_eq!(check_rule_text(text), Err(FormatError { line, problem }), "{text}");
}

#[test]
fn a_line_belongs_to_the_nearest_that_is_indented_less() {
    let text = "# A ghoul's.\naction Claw\n\treach 5\n\n\tattack melee +4\n\t\tdamage 1d4+2[slashing]\n\
        \t\t# Only the living.\n\t\tsave con 10\n\t\t\tgive paralyzed, until its next turn ends\n\
        \telse\n\t\tremind push 5\n";
    for text in [text.to_owned(), text.replace('\t', "   "), text.replace('\n', "\r\n")] {
        let claw = entries(&text).unwrap()[0].activity(&Values::sample()).unwrap();
        assert_eq!(claw.name, "Claw");
        assert_eq!(claw.reach, Some(5));
        let [Step::Attack(attack)] = &claw.steps[..] else { panic!("{claw:?}") };
        assert!(matches!(attack.miss[..], [Step::Remind(_)]));
        let [Step::Damage(_), Step::Save(save)] = &attack.hit[..] else { panic!("{claw:?}") };
        assert_eq!(save.test, Test::Save(Ability::Con));
        let [Step::Give(gift)] = &save.fail[..] else { panic!("{claw:?}") };
        assert!(matches!(gift.ends, Some(Ends::NextTurn(role, Edge::End)) if role != Role::Source));
    }
}

#[test]
fn every_entry_of_the_book_prints_as_what_it_is() {
    let mut count = 0;
    for page in KINDS.into_iter().flat_map(|kind| book::all(Of2024, kind)) {
        let values = book::tests::values();
        if page.entry().is_activity() {
            let activity = page.entry().activity(&values).unwrap();
            assert_eq!(activity.to_string().parse().as_ref(), Ok(&activity));
        } else {
            let status = page.entry().status(&values).unwrap();
            assert_eq!(status.to_string().parse().as_ref(), Ok(&status));
        }
        count += 1;
    }
    assert!(count > 339, "{count}");
}

#[test]
fn braces_take_their_numbers_from_the_sheet_and_the_casting() {
    let scores = [(Ability::Cha, 18), (Ability::Str, 7)].into();
    let sheet = Sheet { level: Some(11), spell_dc: Some(16), scores, ..Sheet::default() };
    let values = Values::of(&sheet).with("up", 2);
    for (written, filled) in [
        ("damage {8+up}d6[fire]", "damage 10d6[fire]"),
        ("damage {1+tier}d10", "damage 3d10"),
        ("heal 2d8{+str}", "heal 2d8-2"),
        ("heal 2d8{+dex}", "heal 2d8"),
        ("temp {max(1,str)}", "temp 1"),
        ("damage 1{level | 1: d6 | 11: d10 | 17: d12}", "damage 1d10"),
        ("save wis {8+prof+cha}", "save wis 16"),
        ("attack ranged {+attack}", "attack ranged 1d20+8"),
    ] {
        let text = printed(&format!("action Try\n  {written}\n"), &values);
        assert_eq!(text, format!("action Try\n  {filled}\n"));
    }
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    let unknown = Problem::unknown;
    for (lines, line, problem) in [
        ("  explode 2d6", 1, unknown("explode 2d6")),
        ("  damage 2d6\n  range 5", 2, unknown("range 5")),
        ("  save luck 12\n    kill", 1, unknown("luck")),
        ("  save dex 12\n    damage 2d6 fyre", 2, Problem::BadDice("2d6 fyre".into())),
        ("  attack 2d6", 1, Problem::BadDice("2d6".into())),
        ("  damage {luck}d6", 1, Problem::NoValue("luck".into())),
        ("  if target is tall\n    kill", 1, unknown("tall")),
        ("  if critical", 1, Problem::NeedsSteps),
        ("  attack +4\n    kill\n  else", 3, Problem::NeedsSteps),
        ("  kill\n  else\n    kill", 2, Problem::TakesNoSteps),
        ("  damage 2d6\n    kill", 1, Problem::TakesNoSteps),
        ("  attack +4\n      kill\n    kill", 3, Problem::Indentation),
        ("  give prone, until dawn", 1, unknown("until dawn")),
        ("  give warded\n    ac adv", 2, unknown("ac adv")),
        ("  give warded\n    on sunrise\n      kill", 2, unknown("sunrise")),
        ("  remind no-such-note", 1, unknown("no-such-note")),
        ("  remind push", 1, unknown("push")),
        ("  rays 21", 1, Problem::TooLarge(20)),
        ("feat Lucky", 1, unknown("feat")),
    ] {
        // Comments, blank lines and earlier entries all count.
        let before = "# Mine.\ntrait Tough\n  ac +1\n\naction Try\n";
        assert_refused(&format!("{before}{lines}\n"), 5 + line, problem);
    }
    assert_refused("\n  damage 2d6", 2, Problem::Indentation);
    let error = check_rule_text("action Try\n\n  explode").unwrap_err();
    assert_eq!(error.to_string(), "Line 3: explode was not understood.");
}

#[test]
fn an_entry_is_bounded_in_length_and_in_depth() {
    let long = |lines: usize| format!("spell Long\n{}", "  stabilize\n".repeat(lines - 1));
    assert_eq!(check_rule_text(&long(MAX_LINES)), Ok(()));
    assert_refused(&long(MAX_LINES + 1), MAX_LINES + 1, Problem::TooLong);

    let deep = |depth: usize| {
        let tests = (1..depth).map(|level| format!("{}if not critical\n", " ".repeat(level)));
        format!("action Deep\n{}{}kill\n", tests.collect::<String>(), " ".repeat(depth))
    };
    assert_eq!(check_rule_text(&deep(MAX_DEPTH)), Ok(()));
    assert_refused(&deep(MAX_DEPTH + 1), MAX_DEPTH + 2, Problem::TooDeep);

    let wide = format!("action Wide\n  remind \"{}\"\n", "a".repeat(9_000));
    assert_refused(&wide, 2, Problem::TooLong);
}

#[test]
fn what_is_within_the_bounds_can_be_stored_even_if_it_prints_longer() {
    let tags = format!("  tags {}\n", "a".repeat(5_000));
    assert_eq!(check_rule_text(&format!("action Tagged\n{tags}{tags}")), Ok(()));
}

#[test]
fn a_sheet_has_at_most_twenty_thousand_characters_of_rules() {
    let entry = "trait Tough\n  ac +1\n";
    let mut sheet = Sheet::default();
    sheet.traits.rules = entry.repeat(MAX_RULES / entry.len());
    assert_eq!(check_rules(&sheet), Ok(()));
    sheet.traits.rules += entry;
    assert_eq!(check_rules(&sheet).map_err(|error| error.problem), Err(Problem::TooLong));
}

#[test]
fn triggers_that_set_each_other_off_come_to_an_end() {
    let twenty = "    damage 1\n    heal 1\n".repeat(20);
    for steps in ["    damage 1\n", &twenty] {
        assert_eq!(check_rule_text(&format!("trait Echo\n  on damage\n{steps}")), Ok(()));
    }
    assert_eq!(check_rule_text("condition echo\n  on losing this\n    give echo\n"), Ok(()));
}

#[test]
fn the_manuals_examples_read() {
    let contributing = include_str!("../../../CONTRIBUTING.md").replace("\n   ", "\n");
    let manual = contributing + include_str!("../../../docs/rules.md");
    let examples = manual.split("```text\n").skip(1).filter_map(|rest| rest.split_once("```"));
    let checked: Vec<_> = examples.map(|(text, _)| (text, check_rule_text(text))).collect();
    assert!(checked.len() >= 5);
    assert!(checked.iter().all(|(_, result)| result.is_ok()), "{checked:#?}");
}

#[test]
fn any_mix_of_the_books_lines_is_refused_or_holds_up_in_play() {
    let spells = book::all(Of2024, EntryKind::Spell).map(|page| page.activity());
    let texts: Vec<_> = spells.filter(|it| it.affects_targets()).map(Activity::to_string).collect();
    let lines: Vec<_> = texts.iter().flat_map(|text| text.lines().skip(1)).collect();
    let read = Cell::new(0);
    let refused = Cell::new(0);
    let edit = (any::<prop::sample::Index>(), 0..lines.len(), 0..4u8);
    proptest!(seeded(600), |(base in 0..texts.len(), edits in prop::collection::vec(edit, 1..3))| {
        let mut own: Vec<_> = texts[base].lines().map(str::to_owned).collect();
        for (at, other, way) in edits {
            let at = at.index(own.len());
            let indent = own[at].len() - own[at].trim_start().len();
            let other = format!("{:indent$}{}", "", lines[other].trim());
            match way {
                0 => own[at] = other,
                1 => own.insert(at, other),
                2 => own.push(other),
                _ => drop(own[at].pop()),
            }
        }
        let count = if check_rule_text(&own.join("\n")).is_ok() { &read } else { &refused };
        count.set(count.get() + 1);
    });
    assert!(read.get() >= 100 && refused.get() >= 100, "{read:?}, {refused:?}");
}

#[test]
fn a_keyword_in_capitals_cannot_spoil_a_stored_rule() {
    assert_eq!(check_rule_text("trait Edge\n  damage +1 if with sword And melee"), Ok(()));
    for text in
        ["trait Edge\n  damage +1 if with sword And shield", "action Cure\n  end curse If lucky"]
    {
        assert!(check_rule_text(text).is_err(), "{text}");
    }
}

#[test]
fn a_first_choice_that_takes_a_higher_slot_is_read_by_its_name_alone() {
    let text = "spell Raise\n  level 3\n  choose Ghoul from level 4, Zombie\n  summon 1 {choice}\n";
    assert!(printed(text, &Values::sample()).ends_with("  summon 1 Ghoul\n"));
}

#[test]
fn a_bonus_prints_the_same_whatever_follows_a_comma_in_its_comment() {
    for gap in ["\r", "\r\r", "\r \r ", "\t\r"] {
        let text = format!("trait Edge\n  once damage +2d6 # sharp,{gap}keen");
        assert_eq!(check_rule_text(&text), Ok(()), "{text:?}");
        let status = entries(&text).unwrap()[0].status(&Values::sample()).unwrap();
        assert!(status.to_string().ends_with("+2d6 # sharp,keen\n"), "{status}");
    }
    let fuzzed = "trait Edge\n  once damage +2df\rM\rit \0\u{2}\r\r,\r\r#\0";
    assert_eq!(check_rule_text(fuzzed), Ok(()));
}
