//! The dice language: what each spelling means, and what it comes to with scripted faces.

use hitdice::dice::{DiceSource, Formula, RandomDice, Roll, RollType, ScriptedDice};

pub fn parse(text: &str) -> Formula {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn totals(text: &str, faces: &[u32]) -> Vec<i64> {
    let formula = parse(text);
    let rolled = formula.roll(&mut ScriptedDice::new(faces.iter().copied()));
    rolled.unwrap_or_else(|error| panic!("{text}: {error}")).totals().collect()
}

fn assert_totals(cases: &[(&str, &[u32], i64)]) {
    for (text, faces, total) in cases {
        assert_eq!(totals(text, faces), [*total], "{text} with {faces:?}");
    }
}

/// Each of `spellings` is understood as `canonical`, which is understood as itself.
fn assert_read_as(canonical: &str, spellings: &[&str]) {
    for text in spellings.iter().chain([&canonical]) {
        assert_eq!(parse(text).to_string(), canonical, "{text}");
        assert_eq!(parse(text), parse(canonical), "{text}");
    }
}

#[test]
fn the_simple_formula_gives_a_total_or_minus_one() {
    let fours = |roll: Roll| roll.roll_with(RollType::Normal, &mut ScriptedDice::new([4]));
    for (text, total) in [("2d6", 8), ("d6+1", 5), ("2d6-1", 7), ("2d6-20", 0), (" ２D6 − 1 ", 7)]
    {
        assert_eq!(fours(Roll::parse(text)), total, "{text}");
    }
    let bad = ["-1d8", "0d6", "2d-6", "hd6", "2d6/1", "", "7", "2d0", "4dF", "2d6 adv", "10001d6"];
    for text in bad {
        for mode in [RollType::Normal, RollType::Advantage, RollType::Disadvantage] {
            assert_eq!(Roll::parse(text).roll(mode), -1, "{text}");
            assert!(Roll::parse(text).try_roll(mode).is_err(), "{text}");
        }
        assert!(text.parse::<Roll>().is_err(), "{text}");
    }
    assert_eq!(Roll::new(6, 2, -1), Roll::parse("2d6-1"));
    assert_eq!(fours(Roll::new(6, 1, i32::MAX)), 4 + i64::from(i32::MAX));
    assert_eq!(fours(Roll::new(6, 1, i32::MIN)), 0);
    for (sides, count) in [(0, 1), (-6, 2), (6, 0), (6, -1), (i32::MAX, 1), (6, i32::MAX)] {
        assert_eq!(fours(Roll::new(sides, count, 5)), -1, "{count}d{sides}");
    }
}

#[test]
fn the_simple_formula_rolls_all_its_dice_twice() {
    let roll =
        |mode| Roll::new(8, 3, 2).roll_with(mode, &mut ScriptedDice::new([8, 1, 1, 4, 4, 4]));
    assert_eq!([roll(RollType::Advantage), roll(RollType::Disadvantage)], [14, 12]);
}

#[test]
fn arithmetic_follows_school_rules_and_rounds_at_once() {
    assert_totals(&[
        ("5d1 * 3d1", &[], 15),
        ("2d1 + 3 * 5", &[], 17),
        ("5d1 + -2", &[], 3),
        ("10-3-2", &[], 5),
        ("100/5/2", &[], 10),
        ("(1d8+4)*2", &[3], 14),
        ("7/2+7/2", &[], 6),
        ("7//2*2", &[], 6),
        ("10+-7/2", &[], 6),
        ("10-7/2", &[], 7),
        ("-7%3", &[], 2),
        ("9+7%-3", &[], 7),
        ("floor(7/2)", &[], 3),
        ("ceil(7/2)+7/2", &[], 7),
        ("ceil(6/2)", &[], 3),
        ("9+ceil(-7/2)", &[], 6),
        ("ceil(7//2)", &[], 3),
        ("ceil(floor(7/2)/2)", &[], 2),
        ("abs(1d4-9)", &[2], 7),
        ("min(1d6, 3, 9)+max(1d6, 3)", &[5], 8),
        ("2d6-20", &[4], 0),
        ("1d20-1d4", &[9, 2], 7),
    ]);
}

#[test]
fn dice_and_their_modifiers() {
    assert_totals(&[
        ("d%", &[100], 100),
        ("4dF", &[1, 1, 2, 1], -3),
        ("4dF+1", &[3], 5),
        ("(1d4)d6", &[2, 5, 6], 11),
        ("4d6k3", &[1, 5, 3, 6], 14),
        ("2d20kl", &[9, 4], 4),
        ("3d20km1", &[9, 4, 17], 9),
        ("4d20km1", &[9, 4, 17, 12], 9),
        ("2d6k5", &[1, 2], 3),
        ("4d6dh1", &[1, 5, 3, 6], 9),
        ("3d8dl1kl1", &[7, 2, 5], 5),
        ("2d6!", &[6, 2, 6, 1], 15),
        ("2d6!5", &[6, 5, 1], 12),
        ("2d6!>=5", &[6, 5, 1, 2], 14),
        ("2d8!kh1", &[8, 3, 5], 8),
        ("2d8kh1!", &[8, 3, 5], 13),
        ("2d8!!kh1", &[8, 3, 5], 13),
        ("1d6!p", &[6, 6, 1], 11),
        ("2d6!pkh1", &[6, 5, 3], 8),
        ("1d6r", &[1, 1, 6], 1),
        ("2d6ro<3", &[1, 5, 2], 7),
        ("1d6ro2", &[1, 6], 1),
        ("1d6rr<3", &[1, 2, 1, 3], 3),
        ("1d6!ro1", &[6, 1, 6, 2], 12),
        ("3d6min2max5", &[1, 6, 3], 10),
        ("5d10t7f1", &[7, 10, 1, 3, 8], 2),
        ("3d10tl4", &[4, 5, 1], 2),
        ("3d10>=8+1", &[8, 7, 10], 3),
        ("2d10t8ie10", &[10, 1, 8], 2),
        ("d20cs>=19cf<=2", &[19], 19),
        ("{1d8, 2d4}kh1", &[5, 3, 3], 6),
        ("{1, 2, 3, 4}dl1dh1", &[], 5),
        ("{1d8, 2d4}", &[5, 3, 3], 11),
        ("1d8[slashing]+2d6[fire]", &[5, 3, 3], 11),
    ]);
}

#[test]
fn tied_dice_give_one_total_in_any_order() {
    for (text, total) in [("4d6kh2", 8), ("4d6dl1", 11), ("4d6km2", 6), ("4d6dh1kl2", 6)] {
        for five in 0..4 {
            let mut faces = [3; 4];
            faces[five] = 5;
            assert_eq!(totals(text, &faces), [total], "{text} with {faces:?}");
        }
    }
}

#[test]
fn advantage_and_critical_hits() {
    assert_totals(&[
        ("3d8+2 adv", &[8, 1, 1, 4, 4, 4], 14),
        ("3d8+2 dis", &[8, 1, 1, 4, 4, 4], 12),
        ("1d20+1d4 adv", &[7, 16, 3], 19),
        ("5+1d4+1d20[hit] adv", &[3, 7, 16], 24),
        ("1d20ro1+1d4 adv", &[1, 9, 5, 2], 11),
        ("1d6+1d4 adv", &[6, 1, 4, 4], 8),
        ("1d20+1d20 adv", &[20, 1, 11, 11], 22),
        ("(1d20)d4+1d4 adv", &[1, 4, 4, 2, 1, 1, 1], 8),
        ("30-1d20 adv", &[15, 5], 25),
        ("d100 adv <= 45", &[80, 30], 30),
        ("d100 dis < 45", &[30, 80], 80),
        ("d20 adv dis", &[3, 20], 3),
        ("1d8+4 crit", &[3, 6], 13),
        ("1d8+2d6+4 crit", &[1, 2, 3, 4, 5, 6], 25),
        ("2d6kh1 crit", &[6, 5, 1, 2], 8),
        ("(1d4)d6 crit", &[1, 6, 2, 1, 1], 8),
        ("1d8 crit adv", &[8, 1, 5, 5], 10),
    ]);
}

#[test]
fn repeats_and_parts_give_separate_results() {
    assert_eq!(totals("3x 1d6", &[1, 2, 3]), [1, 2, 3]);
    assert_eq!(totals("d20+7 adv; 2x 2d6+4", &[3, 9, 1, 2, 3, 4]), [16, 7, 11]);
    assert_read_as("6x 4d6kh3", &["6#4d6kh3", "6 4d6 k3", "6x4d6k3", "6 # 4d6k3"]);
    assert_read_as("1d20 secret; 1d6", &["d20; d6 secret", "d20 secret;d6;"]);
}

#[test]
fn text_is_read_as_people_type_it() {
    assert_read_as(
        "1d20-2",
        &[
            "D20 - 2",
            "１ｄ２０－２",
            "1d20−2",
            "1d20 – 2",
            "1d20—2",
            "1d20\u{a0}-\u{202f}2",
            "\u{feff}1d2\u{200b}0-2\u{200b}",
            "`1d20-2`",
            "```\n1d20-2\n```",
            "[[1d20-2]]",
            "1d20+-2",
            "/roll 1d20-2",
            "!r 1d20-2",
            "`/r 1d20-2`",
            "/roll dice:1d20-2",
            "1ㅇ20-2",
        ],
    );
    assert_read_as("1d20+2 # sneak", &["1d20--2 sneak", "`d20+2` sneak", "d20+2, sneak"]);
    assert_read_as("1d6*4/2", &["d6 × 4 ÷ 2"]);
}

#[test]
fn each_dialect_of_a_modifier_has_one_echo() {
    assert_read_as("4d6kh1", &["4d6k", "4d6 K1", "4d6kh"]);
    assert_read_as("4d6dl1", &["4d6d1", "4d6pl1", "4d6 d1", "4d6dl"]);
    assert_read_as("4d6dh1", &["4d6ph1"]);
    assert_read_as("4d6!", &["4d6e", "4d6e6", "4d6 !6"]);
    assert_read_as("4d6!dl1", &["4d6!pl1"]);
    assert_read_as("4d10!>=8", &["4d10ie8", "4d10!>7", "4d10e>=8"]);
    assert_read_as("2d6ro1", &["2d6r", "2d6r1", "2d6r=1"]);
    assert_read_as("2d6ro<=2", &["2d6ro<3", "2d6r<=2"]);
    assert_read_as("2d6rr<=2", &["2d6rr<3", "2d6 ir2"]);
    assert_read_as("2d6min2max5", &["2d6mi2ma5"]);
    assert_read_as("6d10t8f1", &["6d10>=8f1", "6d10>7 f1", "6d10 t8 f1"]);
    assert_read_as("4dFro=-1", &["4dfr"]);
    assert_read_as("{1d8, 2d4}kh1", &["(d8,2d4)k1"]);
    assert_read_as("8d6[cold iron]", &["8d6 [ cold\niron ]"]);
}

#[test]
fn a_comparison_counts_dice_only_when_it_touches_an_opening_pool() {
    assert_read_as("1+(6d10t8)", &["1+(6d10>=8)"]);
    assert_read_as(
        "1d20 vs 15",
        &["1d20>=15", "d20 > 14", "d20 dc15", "d20 vs. AC 15", "d20 (DC: 15)"],
    );
    assert_read_as("1d20+2d4 vs 15", &["1d20+2d4>=15"]);
    assert_read_as("2d6 vs 7", &["2d6 >= 7"]);
    assert_read_as("2d20kh1 vs 15", &["2d20kh1>=15"]);
    assert_read_as("6d10t8 vs 3", &["6d10>=8>=3"]);
    assert_read_as("1d100 adv <= 44", &["d100<45 adv"]);
    assert_read_as("2d6 vs <= 6", &["2d6 vs < 7"]);
}

#[test]
fn keywords_count_at_either_end_of_a_comment() {
    assert_read_as(
        "1d20+2 adv # ambush",
        &[
            "1d20+2 adv ambush",
            "1d20+2adv ambush",
            "1d20+2 ambush with ADVANTAGE",
            "1d20+2 ambush (adv)",
            "1d20+2 w/adv ! ambush",
            "1d20+2 avec l’avantage ambush",
            "1d20+2 이점 ambush",
            "1d20+2 ambush 유리",
        ],
    );
    assert_read_as(
        "1d20 dis",
        &["d20dis", "d20 désavantage", "d20 desavantage", "d20 불리", "d20 불리점"],
    );
    assert_read_as("1d8 crit", &["d8 critique", "d8 치명타", "d8 crit!"]);
    assert_read_as("1d20 dis vs 12 secret # dex save", &["d20 secret dex save dc 12, dis"]);
    assert_read_as("1d20 # adv; secret 2d6", &["d20 ! adv; secret 2d6"]);
    assert_read_as("1d20 # hit; 2d6 # hurt", &["d20 hit; 2d6 hurt"]);
    assert_read_as("5 ! 2d6", &[]);
}

#[test]
fn the_words_of_a_comment_are_never_operators() {
    let comments = [
        "dagger",
        "plate armour",
        "fire",
        "keep watch",
        "goblin7",
        "goblin 2",
        "goblin-2",
        "goblin #2",
        "max damage",
        "2nd attack",
        "find the secret door",
        "the crit table",
        "vs goblin",
        "vantage point",
        "dis-moi tout",
        "d'attaque",
        "stairs\\",
        "a**b**c",
        "**bold**",
        "<@123> @everyone",
        "(stealth)",
        "🔥",
        "은신 판정",
    ];
    for comment in comments {
        for formula in ["2d1", "2d1+1", "2d1*3*4"] {
            assert_read_as(&format!("{formula} # {comment}"), &[&format!("{formula} {comment}")]);
        }
    }
}

#[test]
fn a_roll_shows_every_die() {
    let cases: &[(&str, &[u32], &str)] = &[
        ("3d8+2 adv", &[8, 1, 1, 4, 4, 4], "~[8, 1, 1]~ [4, 4, 4] + 2 = 14"),
        ("1d6+1d4 dis", &[1, 2, 3, 4], "[1] + [2] | ~[3] + [4]~ = 3"),
        ("2d6kh1 adv", &[1, 2, 3, 4], "~[1, 2]~ [~3~, 4] = 4"),
        ("2d6ro1", &[1, 5, 2], "[~1~, 2, 5] = 7"),
        ("2d6!", &[6, 5, 2], "[6!, 2, 5] = 13"),
        ("1d6!p", &[6, 6, 2], "[6!+5!+1] = 12"),
        ("2d6min3", &[1, 5], "[1→3, 5] = 8"),
        ("3d10t7f1", &[7, 1, 5], "[7✓, 1✗, 5] = 0"),
        ("2d20cs>=19cf1", &[19, 1], "[19▲, 1▼] = 20"),
        ("{1d8, 2d4}kh1", &[5, 3, 3], "{~[5]~, [3, 3]} = 6"),
        ("(1d4)d6", &[2, 5, 6], "([2])d6 [5, 6] = 11"),
        ("1d8[cold]*3/2 crit", &[3, 6], "[3, 6] cold × 3 ÷ 2 = 13"),
        ("1d4-5", &[2], "[2] - 5 = -3 → 0"),
        ("1d20 vs 15", &[15], "[15] = 15, success"),
        ("1d20 vs 15", &[14], "[14] = 14, failure"),
        ("1d1000000", &[90_210], "[90210] = 90210"),
    ];
    for (text, faces, working) in cases {
        let formula = parse(text);
        let rolled = formula.roll(&mut ScriptedDice::new(faces.iter().copied())).unwrap();
        assert_eq!(rolled.to_string(), format!("{text}: {working}"));
    }
}

#[test]
fn no_source_can_show_an_impossible_face() {
    struct Stuck(u32);
    impl DiceSource for Stuck {
        fn face(&mut self, _: u32) -> u32 {
            self.0
        }
    }
    for (face, expected) in [(0, [2, -2]), (u32::MAX, [12, 2])] {
        let formula = parse("2d6; 2dF");
        assert!(formula.roll(&mut Stuck(face)).unwrap().totals().eq(expected));
    }
}

#[test]
fn cloned_dice_fall_alike_and_new_ones_do_not() {
    let faces = |dice: &mut RandomDice| [(); 8].map(|()| dice.face(1_000_000));
    let mut dice = RandomDice::new();
    dice.face(6);
    assert_eq!(faces(&mut dice.clone()), faces(&mut dice));
    assert_ne!(faces(&mut RandomDice::new()), faces(&mut RandomDice::new()));
}

#[test]
fn fair_dice_pass_a_chi_squared_test() {
    // Each limit is passed by chance one time in a thousand.
    for (sides, limit) in [(2, 10.8), (6, 20.5), (20, 43.8), (100, 148.2)] {
        let mut dice = RandomDice::from_seed(sides.into());
        let mut counts = vec![0.0f64; sides as usize];
        for _ in 0..sides * 1_000 {
            counts[dice.face(sides) as usize - 1] += 1.0;
        }
        let statistic: f64 = counts.iter().map(|count| (count - 1_000.0).powi(2) / 1_000.0).sum();
        assert!(statistic < limit, "d{sides}: {statistic}");
    }
}

#[test]
fn advantage_has_the_right_mean() {
    const ROLLS: u32 = 40_000;
    let means = [
        ("3d8", 13.5),
        ("3d8 adv", 15.7532),
        ("3d8 dis", 11.2468),
        ("d20 adv", 13.825),
        ("d20+1d4 dis", 9.675),
    ];
    for (text, expected) in means {
        let formula = parse(text);
        let mut dice = RandomDice::from_seed(7);
        let sum: i64 =
            (0..ROLLS).flat_map(|_| formula.roll(&mut dice).unwrap().totals().next()).sum();
        let mean = sum as f64 / f64::from(ROLLS);
        // About four standard errors.
        assert!((mean - expected).abs() < 0.1, "{text}: {mean}");
    }
}

#[test]
fn spaces_do_not_change_what_a_modifier_or_a_repeat_means() {
    assert_read_as("1d20cs>=19", &["d20 cs >= 19", "d20cs >=19"]);
    assert_read_as("6d10t8", &["6d10 t >= 8"]);
    assert_eq!(totals("2 {d6,d8}kh1", &[1, 2, 5, 4]), [2, 5]);
    assert_eq!(totals("2 max(d6,2)", &[1, 5]), [2, 5]);
}
