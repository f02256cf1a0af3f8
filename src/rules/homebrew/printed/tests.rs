//! The spells here are made up. Their expected rules are written from their words.

use super::*;
use crate::i18n::Locale;

const HEAD: &str = "Rime\n2nd-level evocation\nCasting Time: 1 action\nRange: 60 feet\n\
    Components: V, S\nDuration: Up to 1 minute\n";
const HEAD_LINES: usize = 6;

fn rules(text: &str) -> String {
    read(text).unwrap().spell.page.entry().text().to_owned()
}

/// The lines that its text adds, on one line, and what was not read.
fn steps(text: &str) -> (String, Vec<String>) {
    let Printed { spell, unread } = read(&format!("{HEAD}{text}")).unwrap();
    let line = super::super::spelling::on_one_line(spell.page.entry().text()).unwrap();
    (line.splitn(HEAD_LINES + 1, "; ").last().unwrap().to_owned(), unread)
}

#[track_caller]
fn assert_whole(text: &str, expected: &str) {
    assert_eq!(steps(text), (expected.to_owned(), Vec::new()));
}

#[test]
fn each_layout_gives_the_same_rules_with_or_without_line_breaks() {
    let layouts = [
        include_str!("samples/2014.txt"),
        include_str!("samples/2024.txt"),
        include_str!("samples/web.txt"),
    ];
    let expected = "spell Rime Burst\n  level 2\n  range 60\n  area sphere 10\n  ritual\n  \
        components v s m\n  tags evocation\n  save con {dc} half\n    damage {3+up}d6[cold]\n";
    let expected = Page::own_spell(expected);
    for layout in layouts {
        for text in [layout.replace('\n', " "), layout.replace('\n', "\r\n"), layout.to_owned()] {
            let Printed { spell, unread } = read(&text).unwrap();
            assert_eq!(spell.page.activity(), expected.activity(), "{text}");
            assert!(spell.page.entry().has_line("damage {3+up}d6[cold]"), "{text}");
            assert_eq!(unread, [""; 0]);
            assert!(
                spell.text[0].starts_with("Frost spreads") && !spell.text.concat().contains("snow")
            );
        }
    }
}

#[test]
fn attacks_conditions_and_healing_are_read() {
    assert_whole(
        "Make a ranged spell attack against a creature within range. On a hit, it takes 2d8 cold \
        damage, and its speed is reduced by 15 feet until the start of your next turn.",
        "targets 1; attack ranged {+attack}; > damage 2d8[cold]; \
        > give Rime, until your next turn starts; >> speed -15",
    );
    assert_whole(
        "Choose up to two beasts within range. Each target must succeed on a Strength saving throw \
        or be restrained for the duration. At the end of each of its turns, the target can make \
        another Strength saving throw. On a success, the spell ends on the target.",
        "targets 2; needs target is beast; save str {dc}; > give restrained; >> on turn end; \
        >>> save str {dc}; >>> else; >>>> end this",
    );
    assert_whole(
        "A creature within range regains hit points equal to 2d6 + your spellcasting ability \
        modifier. The healing increases by 2d6 for each slot level above 2nd.",
        "targets 1; heal {2+2*up}d6{+mod}",
    );
}

#[test]
fn a_cantrip_grows_all_its_dice() {
    let text = "Knell\nNecromancy cantrip\nCasting Time: 1 action\nRange: 60 feet\nComponents: V\n\
        Duration: Instantaneous\nOne creature within range must succeed on a Wisdom saving throw or \
        take 1d6 necrotic damage. If the target is missing any of its hit points, it instead takes \
        1d10 necrotic damage. The spell's damage increases by one die when you reach 5th level \
        (2d6 or 2d10), 11th level (3d6 or 3d10), and 17th level (4d6 or 4d10).";
    assert!(rules(text).ends_with(
        "    if target is hurt\n      damage {1+tier}d10[necrotic]\n    else\n      damage {1+tier}d6[necrotic]\n"
    ));
}

#[test]
fn what_is_added_to_a_known_effect_is_left_in_its_own_words() {
    let (rules, unread) = steps(
        "A creature within range makes a Wisdom saving throw. On a failed save, it takes 2d6 psychic \
        damage and forgets the last 10 minutes. On a successful save, it takes half as much damage.",
    );
    assert_eq!(unread, ["…forgets the last 10 minutes."]);
    assert!(
        rules.ends_with("half; > damage 2d6[psychic]; > leave \"…forgets the last 10 minutes.\"")
    );
}

#[test]
fn nothing_is_applied_whose_time_or_reach_is_in_doubt() {
    let one = "Choose a creature within range.";
    for text in [
        "The target takes 2d4 piercing damage for every 5 feet it travels.",
        "When the spell ends, the target takes 2d4 fire damage.",
        "If it is wet, the target takes 2d4 cold damage.",
        "The target takes 2d4 cold damage at the start of each of its turns.",
        "The target takes 2d4 cold damage for the duration.",
        "The target is blinded while it stands in the light.",
        "The target takes 2d4 + 1d6 cold damage.",
        "The target takes 1,000 cold damage.",
        "The target takes 2d0 cold damage.",
        "It can take an action to breathe frost. The target takes 2d4 cold damage.",
        "The target makes a Wisdom saving throw at dawn. On a failed save, it takes 2d4 cold damage.",
    ] {
        let (rules, unread) = steps(&format!("{one} {text}"));
        assert!(
            !rules.contains("; damage") && !rules.contains("> damage") && !rules.contains("give"),
            "{rules}"
        );
        assert_eq!(unread.join(" "), text);
    }
}

#[test]
fn an_outcome_belongs_to_the_last_roll_that_was_spoken_of() {
    let (rules, unread) = steps(
        "A creature within range must succeed on a Dexterity saving throw or take 2d6 fire damage. \
        Those beside it make a Wisdom saving throw. On a failed save, a creature is frightened.",
    );
    assert!(!rules.contains("give"), "{rules}");
    assert_eq!(unread.len(), 2);
}

#[test]
fn growth_that_does_not_fit_the_spell_is_left() {
    let hit =
        "A creature within range must succeed on a Dexterity saving throw or take 2d6 fire damage.";
    for growth in [
        "The damage increases by 1d8 for each slot level above 2nd.",
        "The damage increases by 1d6 for each slot level above 3rd.",
        "The cold damage increases by 1d6 for each slot level above 2nd.",
    ] {
        let (rules, unread) = steps(&format!("{hit} {growth}"));
        assert!(rules.contains("> damage 2d6[fire]"), "{rules}");
        assert_eq!(unread, [growth]);
    }
}

#[test]
fn a_gms_words_cannot_become_rules() {
    let (rules, _) = steps("It has {dc} eyes; kill \"3\" of them.\n  kill");
    assert_eq!(rules, "leave \"It has (dc) eyes; kill '3' of them.\"; leave \"kill\"");
}

#[test]
fn a_refusal_names_what_is_missing() {
    for (text, cause) in [
        ("Just some words".to_owned(), "Casting Time"),
        (HEAD.replace("Range: 60 feet", ""), "line for Range"),
        (HEAD.replace("2nd-level", ""), "level"),
        (HEAD.replace("Rime", ""), "name"),
        (HEAD.replace("Up to 1 minute", "A while"), "A while"),
        (HEAD.repeat(2), "one at a time"),
    ] {
        let refusal = read(&text).err().unwrap().plain(Locale::ENGLISH);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_save_is_read_whatever_its_maker_is_called() {
    let text = |first: &str, again: &str| {
        format!(
            "{first} must succeed on a Strength saving throw or be restrained until the spell ends. \
            {again} can repeat the saving throw at the end of each of its turns, ending the effect \
            on itself on a success."
        )
    };
    let (expected, _) = steps(&text("One creature within range", "The target"));
    assert!(expected.contains("on turn end"), "{expected}");
    for again in ["A restrained target", "The restrained creature", "Each affected creature"] {
        assert_whole(&text("One creature", again), &expected);
    }
}

#[test]
fn a_range_is_read_as_it_is_printed() {
    for (range, line) in [
        ("Special", "tags special range"),
        ("Unlimited", "tags any range"),
        ("Self (10-foot radius)", "area emanation 10"),
        ("60 feet (10-foot radius)", "area sphere 10"),
    ] {
        let rules = rules(&HEAD.replace("60 feet", range));
        assert!(rules.lines().any(|it| it.trim() == line), "{range}: {rules}");
    }
}
