//! What the dice language refuses, where it points, and what it offers instead.

use hitdice::dice::{Error, Formula, RandomDice, ScriptedDice};

use crate::dice::parse;

fn refusal(text: &str) -> Error {
    match text.parse::<Formula>() {
        Ok(formula) => panic!("{text} was read as {formula}"),
        Err(error) => error,
    }
}

/// Each case is the text, the place that is pointed at, and the spellings offered.
fn assert_offers(cases: &[(&str, &str, &str)]) {
    for (text, place, offer) in cases {
        let error = refusal(text);
        assert_eq!(&text[error.span()], *place, "{text}: {error}");
        assert!(error.to_string().ends_with(&format!(" Try {offer}.")), "{text}: {error}");
    }
}

fn assert_says(reason: &str, texts: &[&str]) {
    for text in texts {
        let error = refusal(text).to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn a_number_before_another_rollers_roll_is_not_a_result() {
    assert_says("looks like a roll", &["2 4cod", "3 5wod8", "2 6wng", "3 wng8", "2 4COD adv"]);
    for prose in ["7 2nd hit", "7 30ft fall", "7 2ème coup", "7 2번째"] {
        assert_eq!(parse(prose).to_string(), prose.replacen(' ', " ! ", 1));
    }
}

#[test]
fn a_formula_in_place_of_a_modifiers_number_is_never_a_product() {
    assert_offers(&[
        ("(3+2)d10!!kh(1+1)", "(1+1)", "(3+2)d10!!kh2"),
        ("4d6 kh(2)+1", "(2)", "4d6kh2+1"),
        ("4d6dl (1)", "(1)", "4d6dl1"),
        ("4d6!(5)", "(5)", "4d6!5"),
        ("{1d4,1d6,1d8}kh(4/2)", "(4/2)", "{1d4,1d6,1d8}kh2"),
        ("4d6kh3(2)", "(2)", "4d6kh3*(2)"),
    ]);
    let rolled = refusal("4d6kh(1d2)").to_string();
    assert!(rolled.contains("plain number") && !rolled.contains("Try"), "{rolled}");
}

#[test]
fn where_dialects_disagree_both_readings_are_offered() {
    assert_offers(&[
        ("2d6r2", "r2", "2d6ro2 or 2d6ro<=2"),
        ("2d6r2+2d8r2", "r2", "2d6ro2+2d8ro2 or 2d6ro<=2+2d8ro<=2"),
        ("４ｄ１０ｅ８", "ｅ８", "４ｄ１０!8 or ４ｄ１０!>=8"),
        ("+d20", "+d20", "d20 adv or d20"),
        ("-d20", "-d20", "d20 dis or d20"),
        ("+5", "+5", "d20+5 or 5"),
        ("2 d6", "2 d6", "2d6 or 2x d6"),
        ("2 x 1d6", "2 x 1d6", "2*1d6 or 2x 1d6"),
        ("3d6>10", ">10", "3d6 vs 11"),
        ("3d6<=10", "<=10", "3d6 vs <= 10"),
        ("6d10 >= 8", ">= 8", "6d10t8 or 6d10 vs 8"),
        ("/roll 6d10 <= 4", "<= 4", "6d10tl4 or 6d10 vs <= 4"),
    ]);
}

#[test]
fn a_roll_meant_to_be_private_is_never_made_in_public() {
    assert_offers(&[
        ("p 1d20", "p", "1d20 secret"),
        ("p 1d20 ! sneak", "p", "1d20 secret ! sneak"),
        ("/gmroll 1d20+5", "/gmroll", "1d20+5 secret"),
        ("secret d20", "secret", "d20 secret"),
        ("d20 private", "private", "d20 secret"),
        ("d20 secert", "secert", "d20 secret"),
        ("d20 and 2d6 secret", "2d6", "d20 and; 2d6 secret or d20 secret # and 2d6"),
    ]);
}

#[test]
fn leftover_notation_is_never_a_comment() {
    assert_offers(&[
        ("2d6 3", "3", "2d6+3 or 2d6 # 3"),
        ("1d20+", "+", "1d20"),
        ("1d20+5 +", "+", "1d20+5"),
        ("4d6kq3", "kq3", "4d6kh3 or 4d6kl3"),
        ("1d6x2", "x2", "1d6*2 or 2x 1d6"),
        ("5d10x", "x", "5d10!"),
        ("1d20 2d6", "2d6", "1d20+2d6 or 1d20; 2d6"),
        ("1d20 d4", "d4", "1d20+d4"),
        ("1d6+5 t6", "t6", "1d6+5 vs 6"),
        ("2d20 kh", "kh", "2d20kh"),
        ("4d6 k 3", "k", "4d6k3"),
        ("4d6 !", "!", "4d6!"),
        ("2(1d6)", "(1d6)", "2*(1d6)"),
        ("2w6", "w6", "2d6"),
        ("4d6b3", "b3", "4d6kh3"),
        ("1d20: 5", "5", "1d20+5 or 1d20 # 5"),
        ("1 d 20", " d ", "1d20"),
        ("2d6fire", "fire", "2d6 fire"),
        ("(d20", "(", "(d20)"),
        ("d6[fire", "[", "d6[fire]"),
        ("d20 adv +2", "+2", "d20+2 adv"),
        ("d20 attack -2", "-2", "d20-2 attack"),
        ("2d6 holy + 1d6 vile", "+ 1d6", "2d6[holy] + 1d6[vile]"),
        ("d20+5 - attack", "attack", "d20+5 # attack"),
        ("stealth d20+5", "stealth", "d20+5 stealth"),
    ]);
    assert_says(
        "looks like part",
        &["2^3", "d20 != 1", "6d10 t7ds10", "4d10 t8 b1", "2dd6", "d20 vs"],
    );
    assert_says("lost in the comment", &["8d6 fire/2", "4d6 stats k3", "d20 to hit, d6 damage"]);
    assert_says("looks like part", &["1d6 · 2", "1d20 ﹣ 5", "1d20 ㅡ 2", "1d20 & 5", "1d6 ½"]);
    assert_says("In words", &["4d6 drop lowest", "4d6 keep 3", "d20 plus 5"]);
    assert_says("must be whole", &["1d6*1.5", "1d6*.5", "1d6*0,5", "1,000"]);
    assert_says("one whole number", &["d20 vs d20", "d20 vs 10+5", "d20 dc 15.5"]);
    assert_says("needs a plain number", &["4d6k>3", "4d6min", "6d10t", "d20cs"]);
    assert_says("only one", &["d20 vs 15 dc 16", "6d10t7t8", "6d10t7f1f2"]);
    assert_says("A group can only", &["{4d6+3d8}kh4", "{1d6, 1d8}!"]);
    assert_says("Only arithmetic", &["(d20 adv)+5", "(d20>=15)"]);
    assert_says("only one division", &["ceil(7/2/2)", "ceil(abs(7/2)+1/2)"]);
    assert_says("This function takes", &["max(4d6)", "abs(1, 2)"]);
    assert_says("nothing to roll", &["", " ", "``", "d20;;d6"]);
    assert_says("counted successes", &["6d10f1"]);
    assert_says("label is empty", &["d6[ ]"]);
}

#[test]
fn a_keyword_that_might_be_a_word_is_refused() {
    assert_offers(&[
        ("d20 hit adv orc", "adv", "d20 adv hit orc or d20 # hit adv orc"),
        ("d20 save dc 15 gas", "dc 15", "d20 dc 15 save gas or d20 # save dc 15 gas"),
        ("d20 no adv", "no adv", "d20 # no adv or d20 adv"),
        ("d8 not a crit", "not a crit", "d8 # not a crit or d8 crit"),
        ("d20 advantge", "advantge", "d20 adv or d20 # advantge"),
        ("d20 [adv]", "[adv]", "d20 adv"),
        ("2d6 critical", "critical", "2d6 crit or 2d6 # critical"),
    ]);
    let denied =
        ["d20 hit without advantage", "d20 not with dis", "d20 sans avantage", "d20 이점 없이"];
    assert_says("denied", &denied);
}

#[test]
fn a_roll_that_makes_no_sense_is_refused_before_it_starts() {
    assert_says("number of dice must be at least 1", &["-1d8", "0d6", "(-d20)", "1+0d6"]);
    assert_says("at least 1 side", &["2d0", "2d-6"]);
    assert_says("at least once", &["0x d6"]);
    assert_says("drop every die", &["4d6k0", "4d6d4", "4d6k2dl2", "{1, 2}dh2"]);
    assert_says("never end", &["1d1!", "1d6rr<7", "1d6!!>=1", "4dFrr<=1", "1d1e"]);
    assert_says("No face", &["1d6ro<1", "1d6!>6", "1d6rr7"]);
    assert_says("by zero", &["1d6/0", "1d6%0"]);
}

#[test]
fn each_limit_is_exact_and_named() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let comment = |length: usize| format!("d6 {}", "é".repeat(length - 3));
    let edges = [
        (comment(1_000), comment(1_001), "1000 characters"),
        (nested(32), nested(33), "32 levels"),
        ("10000d6".into(), "10001d6".into(), "10000 dice"),
        ("2x 1250d6 adv crit".into(), "2x 1250d6 adv crit; d6".into(), "10000 dice"),
        ("d20+9998d6 adv".into(), "d20+9999d6 adv".into(), "10000 dice"),
        ("d1000000".into(), "d1000001".into(), "1000000 sides"),
        ("50x d6".into(), "51x d6".into(), "50 results"),
        ("49x d6; d6".into(), "49x d6; d6; d6".into(), "50 results"),
        (i64::MAX.to_string(), "9223372036854775808".into(), "too large"),
    ];
    for (within, beyond, limit) in &edges {
        assert!(parse(within).roll(&mut RandomDice::from_seed(1)).is_ok(), "{within}");
        assert_says(limit, &[beyond]);
    }
    assert_says("10000 dice", &["999999999999d6", "18446744073709551617d6", "4294967297d6"]);
}

#[test]
fn what_depends_on_the_dice_is_refused_when_they_fall() {
    for (text, face, reason) in [
        ("1d6!", 6, "10000 dice"),
        ("1d6rr1", 1, "10000 dice"),
        ("(1d6*9999999999)d6", 1, "10000 dice"),
        ("6/(1d6-1)", 1, "by zero"),
        ("(1d4-1)d6", 1, "at least 1"),
        ("2d6!dl2", 1, "drop every die"),
        ("9223372036854775807+1d6", 1, "too large"),
        ("2d6min9223372036854775807", 1, "too large"),
        ("abs(0-9223372036854775807-1d1)", 1, "too large"),
        ("(0-9223372036854775807-1d1)/-1", 1, "too large"),
    ] {
        let error = parse(text).roll(&mut ScriptedDice::new([face])).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn the_deepest_and_longest_formulas_fit_a_small_stack() {
    let wrapped =
        |open: &str, close: &str| format!("{}1d1{} adv", open.repeat(32), close.repeat(32));
    let sound = [
        wrapped("1+1*--(", ")d1[a]"),
        wrapped("0-1*-max(0,", ")[a]"),
        wrapped("1+1*{0,", "}k1[a]"),
        format!("1{}", "+1".repeat(499)),
        format!("1{}", "*1".repeat(499)),
        format!("{}1", "-".repeat(998)),
        format!("10000d6{}", "d1".repeat(496)),
    ];
    let check = move || {
        for text in sound {
            let formula = parse(&text);
            assert!(formula.roll(&mut RandomDice::from_seed(1)).unwrap().to_string().contains('='));
            assert_eq!(formula.clone().to_string(), formula.to_string());
        }
        for opener in ["(", "{", "abs(", "-(", "1+("] {
            assert_says("32 levels", &[&opener.repeat(1_000 / opener.len())]);
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_gap_never_turns_notation_into_something_else() {
    assert_offers(&[
        ("d20ro <= 2", "<", "d20ro<= 2 or d20ro vs <= 2"),
        ("1d20 + 2 d6", "d6", "1d20 + 2d6 or 1d20 + 2 + d6"),
    ]);
    for text in ["d20 ro <= 2", "d20r <3", "2d6rr < 3"] {
        assert_eq!(&text[refusal(text).span()], "<");
    }
    assert_says("part of the formula", &["4d6 kh3x"]);
    assert_says("denied", &["d20 not an advantage"]);
}
