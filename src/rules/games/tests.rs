use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{GAMES, offers};
use crate::dice::{
    self, DiceSource, EveryRoll, Faces, Formula, ParseOptions, RandomDice, RollType, ScriptedDice,
};
use crate::i18n::{Locale, Message};

fn read(text: &str) -> Result<Formula, dice::Error> {
    let saved = [("spot", "coc 60"), ("blades", "2d6"), ("strike", "pf2 +9; 1d8[fire]")];
    let saved = saved.map(|(name, formula)| (name.to_owned(), formula.to_owned()));
    super::parse(text, &ParseOptions { saved: &saved, ..ParseOptions::default() })
}

fn parse(text: &str) -> Formula {
    super::parse(text, &ParseOptions::default()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn roll(formula: &Formula, dice: &mut impl DiceSource) -> (i64, &'static str) {
    let rolled = formula.roll(dice).unwrap();
    let result = &rolled.results()[0];
    (result.total(), result.outcome().map_or("", |outcome| outcome.id))
}

#[test]
fn each_game_reads_its_dice_by_its_rules() {
    for (text, faces, total, outcome) in [
        ("blades 3", &[6, 2, 6][..], 6, "critical"),
        ("blades 2", &[3, 5], 5, "partial"),
        ("blades 0", &[6, 6], 6, "success"),
        ("blades 0", &[6, 3], 3, "failure"),
        ("coc 60", &[1, 2], 12, "extreme"),
        ("coc 60", &[3, 10], 30, "hard"),
        ("coc 60 bonus", &[10, 4, 10], 40, "regular"),
        ("coc 60 penalty", &[10, 4, 10], 100, "fumble"),
        ("coc 60 bonus penalty", &[9, 6], 96, "failure"),
        ("coc 60 hard", &[9, 6], 96, "fumble"),
        ("coc 60 hard", &[10, 2], 2, "success"),
        ("coc 0", &[10, 1], 1, "critical"),
        ("cpr +5 vs 12", &[7], 12, "failure"),
        ("cpr +5 vs 12", &[10, 10], 25, "success"),
        ("cpr +2", &[1, 9], -6, ""),
        ("daggerheart +2 vs 13", &[7, 4], 13, "success_with_hope"),
        ("daggerheart +2 dis vs 13", &[4, 7, 1], 12, "failure_with_fear"),
        ("daggerheart vs 30", &[1, 1], 2, "critical"),
        ("daggerheart adv", &[2, 9, 6], 17, "fear"),
        ("fate -1", &[1, 1, 1, 2], -4, ""),
        ("fate +2 vs 3", &[3, 3, 3, 3], 6, "success_with_style"),
        ("fate +2 vs 3", &[3, 2, 2, 2], 3, "tie"),
        ("pbta +1", &[3, 3], 7, "partial"),
        ("pbta adv", &[4, 1, 6], 10, "full"),
        ("pbta -3 dis", &[1, 6, 1], -1, "miss"),
        ("pf2 +9 vs 30", &[20], 29, "success"),
        ("pf2 +9 vs 10", &[1], 10, "failure"),
        ("pf2 +9 vs 21", &[2], 11, "critical_failure"),
        ("pf2 +9 vs 20", &[2], 11, "failure"),
        ("pf2 +9 adv vs 15", &[16, 3], 25, "critical_success"),
        ("sr 4", &[1, 1, 5, 2], 1, "no_glitch"),
        ("sr 3", &[1, 1, 5], 1, "glitch"),
        ("sr 3", &[1, 1, 4], 0, "critical_glitch"),
        ("sr 2 edge limit 3", &[6, 6, 6, 5, 1], 3, "no_glitch"),
        ("sw d8+9", &[1, 1], 10, "critical_failure"),
        ("sw d8", &[7, 6, 2], 8, "raise"),
        ("sw d4-2 vs 5", &[4, 6, 3, 1], 5, "success"),
        ("vtm 3 vs 5", &[10, 10, 6], 5, "critical"),
        ("vtm 3 hunger 1 vs 2", &[10, 2, 10], 4, "messy_critical"),
        ("vtm 3 hunger 1 vs 5", &[10, 10, 1], 4, "bestial_failure"),
        ("vtm 2 hunger 1", &[1, 2], 0, "total_failure"),
        ("vtm 1 hunger 4", &[7], 1, ""),
        ("wfrp 45", &[46], 46, "marginal_failure"),
        ("wfrp 99", &[97], 97, "marginal_failure"),
        ("wfrp 1", &[5], 5, "marginal_success"),
        ("wfrp 70", &[19], 19, "astounding_success"),
        ("yz 1 skill -1 gear 1 vs 2", &[6, 6, 6], 1, "failure"),
        ("yz 2 vs 1", &[1, 6], 1, "success"),
    ] {
        let mut dice = ScriptedDice::new(faces.iter().copied());
        assert_eq!(roll(&parse(text), &mut dice), (total, outcome), "{text} with {faces:?}");
    }
}

#[test]
fn spellings_are_read_as_shown() {
    for (text, expected) in [
        ("CC(1)<=60", "coc 60 bonus 1"),
        ("cc(-2)<=60 hard", "coc 60 penalty 2 hard"),
        ("CC<=60h", "coc 60 hard"),
        ("ｃｏｃ ６０ 페널티", "coc 60 penalty 1"),
        ("coc 50+10 Spot Hidden malus 2 secret", "coc 60 penalty 2 secret # Spot Hidden"),
        ("coc 60 secret bonus # hard; luck", "coc 60 bonus 1 secret # hard; luck"),
        ("coc 60 find the secret door", "coc 60 # find the secret door"),
        ("vtm6h2", "vtm 6 hunger 2"),
        ("2VMF4+2 blind", "vtm 6 hunger 2 vs 2 blind"),
        ("vtm 6 feed the hunger", "vtm 6 # feed the hunger"),
        ("3 fitd2", "3x blades 2"),
        ("2x sw8; sr8; 6yz", "2x sw d8; sr 8; yz 6"),
        ("sw 1d4 - 2", "sw d4-2"),
        ("MYZ3-2+1", "yz 3 skill -2 gear 1"),
        ("cpr + 12; CP12>15", "cpr +12; cpr +12 vs 15"),
        ("dheart", "daggerheart +0"),
        ("pf2e 9 climb vs DC 20", "pf2 +9 vs 20 # climb"),
        ("pbta+1 avec avantage", "pbta +1 adv"),
        ("spot bonus", "coc 60 bonus 1 # spot"),
        ("2x spot-10 the door", "2x coc 50 # the door"),
        ("strike+1 ac 18", "pf2 +10 vs 18 # strike; 1d8[fire] # strike"),
        ("blades+1", "2d6+1 # blades"),
    ] {
        let formula = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(formula.to_string(), expected);
        assert_eq!(parse(expected), formula);
    }
}

#[test]
fn a_bad_parameter_says_what_the_game_takes() {
    for text in [
        "coc",
        "coc 60 adv",
        "coc 60 70",
        "coc 6.5",
        "coc 60 vs 3",
        "coc 60 the hard wall",
        "vtm 6 hunger",
        "vtm 6 hunger 6",
        "vtm 0",
        "sr 10001",
        "yz 9000 gear 9000",
        "sw d20",
        "pf2 +9+1d4",
        "pf2 +9 vs 10+2",
        "pf2 +9 crit",
        "fate +2 <= 3",
        "pbta 99999999999999999999",
    ] {
        let error = read(text).expect_err(text).to_string();
        let game = GAMES.iter().find(|game| text.starts_with(game.names[0])).unwrap();
        assert!(error.contains(game.example), "{text}: {error}");
    }
    let with_advantage = ParseOptions { mode: RollType::Advantage, ..ParseOptions::default() };
    assert_eq!(super::parse("pbta", &with_advantage).unwrap().to_string(), "pbta +0 adv");
    assert!(super::parse("coc 60", &with_advantage).is_err());
    assert!(read("coc 60 private").is_err());
    assert_eq!(read("sr 1d20").unwrap_err().offers()[0].formula, "1d20 secret");
}

#[test]
fn damage_under_a_failure_is_spared() {
    let formula = parse("2x pf2 +0 vs 10; 2x 1d8[fire]");
    let rolled = formula.roll(&mut ScriptedDice::new([9, 10, 4, 4])).unwrap();
    assert_eq!([2, 3].map(|at| rolled.results()[at].is_spared()), [true, false]);
}

#[test]
fn pools_are_limited_as_dice_are() {
    for (text, face) in [("2x sr 5001", 3), ("sr 1 edge", 6), ("sw d6", 6)] {
        let error = parse(text).roll(&mut ScriptedDice::new([face])).unwrap_err();
        assert!(error.to_string().contains("10000 dice"), "{text}");
    }
    assert!(dice::odds(&parse("sr 100 edge; vtm 100 hunger 5 vs 50")).is_ok());
    assert!(dice::odds(&parse("sr 101")).is_err());
}

#[test]
fn a_formula_that_looks_like_a_games_roll_offers_it() {
    for (text, offer) in [
        ("d100 <= 60 penalty", Some("coc 60 penalty 1")),
        ("2x 1d100<=60 보너스 secret", Some("2x coc 60 bonus 1 secret")),
        ("6d10 vtm5p6h2", Some("vtm 6 hunger 2")),
        ("3 coc 60", Some("3x coc 60")),
        ("d100 <= 60 listen", None),
        ("d100 <= 60", None),
    ] {
        assert_eq!(offers(&parse(text)).map(|offer| offer.formula).as_deref(), offer, "{text}");
    }
}

#[test]
fn a_push_keeps_what_the_game_keeps_and_comes_once() {
    for (text, first, fresh, total) in [
        ("yz 3 skill 1 gear 1", &[6, 1, 3, 1, 1][..], &[6, 6][..], 3),
        ("vtm 6 hunger 1", &[2, 7, 3, 4, 5, 1], &[6, 6, 6], 4),
        ("coc 60", &[7, 5], &[2, 2], 22),
    ] {
        let formula = parse(text);
        let mut faces = Faces::default();
        let script = |faces: &[u32]| ScriptedDice::new(faces.iter().copied());
        let rolled = formula.roll_keeping(&mut faces, &mut script(first)).unwrap();
        assert!(rolled.results()[0].push().is_some(), "{text}");
        let pushed = formula.pushed();
        let rolled = pushed.roll_keeping(&mut faces, &mut script(fresh)).unwrap();
        assert_eq!((rolled.results()[0].total(), rolled.results()[0].push()), (total, None));
    }
    for (text, face) in [("coc 60", 2), ("coc 60", 10), ("yz 2", 1), ("vtm 2 hunger 2", 3)] {
        let formula = parse(text);
        let rolled = formula.roll(&mut ScriptedDice::new([face])).unwrap();
        assert_eq!(rolled.results()[0].push(), None, "{text}");
    }
}

/// Cuts explosions short, and leaves out the rolls in which it had to.
struct Short(EveryRoll, bool);

impl DiceSource for Short {
    fn face(&mut self, sides: u32) -> u32 {
        self.1 |= self.0.drawn() == 16;
        if self.1 { 2 } else { self.0.face(sides) }
    }
}

#[test]
fn the_odds_are_those_of_every_roll() {
    for text in [
        "blades 0",
        "blades 4",
        "coc 60",
        "coc 45 bonus 2",
        "coc 70 penalty hard",
        "cpr +3 vs 9",
        "daggerheart adv vs 15",
        "fate +1 vs 2",
        "pbta dis",
        "pf2 +9 adv vs 25",
        "sr 4 limit 2",
        "sr 2 edge",
        "sr 3 edge limit 4",
        "sw d4-2",
        "sw d8+1 vs 6",
        "vtm 4 hunger 2 vs 3",
        "vtm 3 hunger 1",
        "wfrp 45",
        "yz 2 skill -2 gear 1 vs 1",
    ] {
        let formula = parse(text);
        let mut totals = BTreeMap::new();
        let mut named = BTreeMap::new();
        let mut dice = Short(EveryRoll::default(), false);
        loop {
            let (total, outcome) = roll(&formula, &mut dice);
            if !std::mem::take(&mut dice.1) {
                *totals.entry(total).or_insert(0.0) += dice.0.chance();
                *named.entry(outcome).or_insert(0.0) += dice.0.chance();
            }
            if !dice.0.advance() {
                break;
            }
        }
        named.remove("");
        let odds = &dice::odds(&formula).unwrap()[0];
        let near =
            |rolled: Option<&f64>, chance: f64| (rolled.unwrap_or(&0.0) - chance).abs() < 1e-8;
        assert_eq!(odds.named().len(), named.len(), "{text}");
        assert!(
            odds.named().iter().all(|(it, chance)| near(named.get(it.id), chance.value)),
            "{text}"
        );
        assert!(odds.outcomes().iter().all(|(total, p)| near(totals.get(total), *p)), "{text}");
        assert!(near(Some(&1.0), odds.outcomes().iter().map(|outcome| outcome.1).sum()), "{text}");
        assert_eq!(odds.min(), totals.keys().next().copied());
        assert!(odds.max().is_none_or(|max| totals.keys().next_back() == Some(&max)), "{text}");
    }
}

#[test]
fn known_chances_hold() {
    for (text, chance) in [
        ("coc 60", Some(0.6)),
        ("pbta", Some(21.0 / 36.0)),
        ("pf2 +0 vs 29", Some(0.05)),
        ("sw d4", Some(0.625)),
        ("wfrp 200", Some(0.95)),
        ("daggerheart vs 99", Some(1.0 / 12.0)),
        ("daggerheart", None),
        ("vtm 3", None),
    ] {
        let found = dice::odds(&parse(text)).unwrap()[0].chance();
        assert_eq!(
            found.map(|it| (it * 1e9).round()),
            chance.map(|it: f64| (it * 1e9).round()),
            "{text}"
        );
    }
}

#[test]
fn every_game_has_its_words_and_stands_in_the_manual() {
    for game in GAMES {
        assert!(include_str!("../../../docs/games.md").contains(game.example), "{}", game.example);
        for locale in Locale::all() {
            assert!(
                Message::new(game.usage).plain(locale).contains(game.example),
                "{}",
                game.usage
            );
        }
        parse(game.example);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn any_text_after_a_name_is_refused_or_prints_as_itself(
        game in prop::sample::select(GAMES),
        words in "( ?([0-9]{1,2}|[-+]|d8|vs|adv|bonus|hard|hunger|skill|edge|secret|é|#|;|,|!)){0,6}",
        seed: u64,
    ) {
        let Ok(formula) = read(&format!("{} 4{words}", game.names[0])) else { return Ok(()) };
        prop_assert_eq!(&parse(&formula.to_string()), &formula);
        prop_assert!(formula.roll(&mut RandomDice::from_seed(seed)).is_ok());
    }
}
