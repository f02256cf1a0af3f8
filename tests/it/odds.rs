//! The odds engine against every roll of the real evaluator, and against known values.

use std::collections::BTreeMap;

use hitdice::dice::{self, DiceSource, Formula, Odds, RandomDice};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

fn formula(text: &str) -> Formula {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn odds(text: &str) -> Odds {
    dice::odds(&formula(text)).unwrap_or_else(|error| panic!("{text}: {error}")).remove(0)
}

fn probability(odds: &Odds, total: i64) -> f64 {
    odds.outcomes().iter().find(|outcome| outcome.0 == total).map_or(0.0, |outcome| outcome.1)
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-9 * expected.abs(), "{actual} is not {expected}");
}

/// Shows every sequence of faces in turn, like an odometer. One that has become rarer than `rarest`
/// is finished at random.
struct Odometer {
    wheels: Vec<(u32, u32)>,
    drawn: usize,
    chance: f64,
    rarest: f64,
    cut_short: bool,
    random: RandomDice,
}

impl DiceSource for Odometer {
    fn face(&mut self, sides: u32) -> u32 {
        if self.chance / f64::from(sides) < self.rarest || self.cut_short {
            self.cut_short = true;
            return self.random.face(sides);
        }
        if self.drawn == self.wheels.len() {
            self.wheels.push((1, sides));
        }
        self.drawn += 1;
        self.chance /= f64::from(sides);
        self.wheels[self.drawn - 1].0
    }
}

#[derive(Default)]
struct Enumeration {
    /// Totals that only a sequence cut short has shown are here with no probability.
    totals: BTreeMap<i64, f64>,
    cut_short: f64,
    errors: usize,
}

fn enumerate(formula: &Formula, rarest: f64) -> Enumeration {
    let wheels = Vec::new();
    let random = RandomDice::from_seed(1);
    let mut source = Odometer { wheels, drawn: 0, chance: 1.0, rarest, cut_short: false, random };
    let mut found = Enumeration::default();
    loop {
        source.drawn = 0;
        source.chance = 1.0;
        source.cut_short = false;
        let total = formula.roll(&mut source).ok().and_then(|rolled| rolled.totals().next());
        let whole = if source.cut_short { 0.0 } else { source.chance };
        found.cut_short += source.chance - whole;
        match total {
            Some(total) => *found.totals.entry(total).or_default() += whole,
            None => found.errors += 1,
        }
        while source.wheels.pop_if(|(face, sides)| face == sides).is_some() {}
        let Some((face, _)) = source.wheels.last_mut() else { return found };
        *face += 1;
    }
}

/// Returns whether the odds were exact.
fn check_against_every_roll(text: &str, rarest: f64) -> bool {
    let rolled = enumerate(&formula(text), rarest);
    let odds = match dice::odds(&formula(text)) {
        Ok(mut odds) => odds.remove(0),
        Err(error) => {
            assert!(rolled.errors > 0 || rolled.cut_short > 0.0, "{text} is refused: {error}");
            return false;
        }
    };
    assert_eq!(rolled.errors, 0, "{text} can fail");
    let lowest = rolled.totals.keys().min().copied();
    let highest = rolled.totals.keys().max().copied();
    assert!(odds.min() <= lowest && odds.max().is_none_or(|max| Some(max) >= highest), "{text}");
    if rolled.cut_short == 0.0 {
        assert_eq!((odds.min(), odds.max()), (lowest, highest), "{text}");
    }
    assert_close(odds.outcomes().iter().map(|outcome| outcome.1).sum(), 1.0);
    let noise = if odds.is_exact() { 1e-12 } else { 0.01 };
    for total in rolled.totals.keys().copied().chain(odds.outcomes().iter().map(|o| o.0)) {
        let ours = probability(&odds, total);
        let least = rolled.totals.get(&total).unwrap_or(&0.0);
        let allowed = least - noise..=least + rolled.cut_short + noise;
        assert!(allowed.contains(&ours), "{text}: P({total}) is {ours}, not in {allowed:?}");
    }
    odds.is_exact()
}

#[test]
fn known_values() {
    assert_close(odds("4d6kh3").mean(), 15_869.0 / 1_296.0);
    assert_close(odds("3d8 adv").mean(), 15.753_158_569);
    assert_close(odds("d20+7 adv vs 16").chance().unwrap(), 0.84);
    assert_close(odds("3d6 vs 15").chance().unwrap(), 5.0 / 54.0);
    assert_close(odds("d100 <= 45 adv").chance().unwrap(), 1.0 - 0.55 * 0.55);
    assert_close(odds("10d6!").mean(), 42.0);
    assert_close(odds("1d6!p").mean(), 4.0);
    assert_close(odds("100d100").stdev(), (100.0 * 9_999.0 / 12.0_f64).sqrt());
    assert_close(odds("1d6+1000000000000000").stdev(), (35.0 / 12.0_f64).sqrt());
    assert_eq!(odds("4dF").mean(), 0.0);
    assert_eq!((odds("5").outcomes(), odds("5").chance()), (&[(5, 1.0)][..], None));
}

#[test]
fn far_tails_keep_their_digits() {
    assert_close(probability(&odds("100d6"), 600), 6.0_f64.powi(-100));
    assert_close(probability(&odds("370d6"), 371), 370.0 * 6.0_f64.powi(-370));
    assert_close(probability(&odds("100d100"), 9_998), 5_050.0 * 1e-200);
    assert_close(probability(&odds("100d20kh10"), 10), 20.0_f64.powi(-100));
    assert_close(probability(&odds("200d20kl3"), 60), 20.0_f64.powi(-200));
    assert_close(probability(&odds("100d6 adv"), 100), 6.0_f64.powi(-200));
    assert_close(probability(&odds("400d10>=9"), 400), 0.2_f64.powi(400));
    assert_close(odds("100d6 vs 600").chance().unwrap(), 6.0_f64.powi(-100));
}

#[test]
fn explosions_are_listed_until_almost_nothing_is_left() {
    let odds = odds("2d6!");
    // The sixes fall to the two dice in `sixes + 1` ways, and then two other faces end the rolls.
    let exact = |total: i64| -> f64 {
        let ways = |sixes: i64| (sixes + 1) * (5 - (total - 6 * sixes - 6).abs()).max(0);
        (0..=total / 6).map(|sixes| ways(sixes) as f64 * 6.0_f64.powi(-2 - sixes as i32)).sum()
    };
    for &(total, probability) in odds.outcomes() {
        assert_close(probability, exact(total));
    }
    let last = odds.outcomes().last().unwrap().0;
    assert!((last + 1..last + 200).map(exact).sum::<f64>() < 1e-12);
}

#[test]
fn bounds_are_true_however_unlikely() {
    for (text, min, max) in [
        ("1000d6", Some(1_000), Some(6_000)),
        ("2d6-20", Some(0), Some(0)),
        ("10d6!", Some(10), None),
        ("4d6!kh3", Some(3), Some(18)),
        ("500d6!kl3", Some(3), Some(15)),
        ("1d6!kh50", Some(1), Some(300)),
        ("1d6!1kl50", Some(2), Some(55)),
        ("500d6!1", Some(1_000), None),
        ("500d6!!max40", Some(500), Some(20_000)),
        ("500d6!!t20", Some(0), Some(500)),
        ("500d6rr<=2", Some(1_500), Some(3_000)),
        ("min(1d6!, 500)", Some(1), Some(500)),
        ("100/1d6!", Some(0), Some(100)),
        ("20-1d6!", Some(0), Some(19)),
        ("4dF-1d6!", None, Some(3)),
        ("(1d4!)d6kh2", Some(1), Some(12)),
        ("1d4*2%2", Some(0), Some(0)),
    ] {
        let odds = odds(text);
        assert_eq!((odds.min(), odds.max()), (min, max), "{text}");
    }
}

#[test]
fn each_operator_is_exact_on_a_table_sized_pool() {
    let modifiers = "kh10 kl10 km10 dl3 dh3 ! !3 !>=9 !! !p r1 ro<=3 rr<=3 min3 max8 t7 tl4 t7f1 cs>=9 \
                     !kh3 !dl1 !kl3 !!kh3 r1!kh3 !t8 !>=3 kh3! r1kh3t6";
    let pools = modifiers.split_whitespace().map(|modifier| format!("20d10{modifier}"));
    let others = [
        "(2d6)d10kh3",
        "(1d20)d20 crit",
        "{4d6kh3, 4d6kh3, 3d6, 2d10, 1d20, 1d12+4}dl1",
        "10d10*10d10",
        "10d10%1d10",
        "abs(1d20-4d6)+1d4 adv",
        "max(20d20, 40d10) dis",
    ];
    for text in pools.chain(others.map(String::from)) {
        let odds = odds(&text);
        assert!(odds.is_exact(), "{text}");
        assert_close(odds.outcomes().iter().map(|outcome| outcome.1).sum(), 1.0);
    }
}

#[test]
fn mixed_operators_equal_every_roll() {
    for text in [
        "4d6kh3",
        "2d6!kh2",
        "2d6!3dl1",
        "2d6r1!km2",
        "2d6!r1kl2",
        "2d6!!>=5kh1",
        "3d6kh2!",
        "3d4dl1min2kl1",
        "3d6r1t5f1",
        "(1d3)d4kh2 crit",
        "{1d8, 2d4, 1d6, 1d6}km2",
        "1d20+1d4 adv",
        "30-1d20 dis",
        "1d20*1dF+1d4 adv",
        "abs(1d20-2d4) adv",
        "1d20%3 dis",
        "1d20 adv crit",
        "1d20r1+1d4 adv <= 9",
        "1d6*1000000+1d4",
        "ceil(3d6/4)",
        "7/(1d4*2-5)+2dF",
    ] {
        assert!(check_against_every_roll(text, 2e-7), "{text} is not exact");
    }
}

#[test]
fn without_an_exact_method_the_odds_are_estimated() {
    assert!(!check_against_every_roll("3d4kh2r1kh1", 0.0));
}

#[test]
fn a_part_past_the_budget_is_estimated_within_true_bounds() {
    let parts = dice::odds(&formula("1d10000*1d10000; 3d6")).unwrap();
    assert_eq!((parts[0].is_exact(), parts[1].is_exact()), (false, true));
    assert_eq!((parts[0].min(), parts[0].max()), (Some(1), Some(100_000_000)));
    assert!((parts[0].mean() / 5_000.5_f64.powi(2) - 1.0).abs() < 0.01);
}

#[test]
fn the_longest_formulas_fit_a_small_stack() {
    let idle_explosions = format!("2d200rr200{}", "!200".repeat(245));
    let nested = format!("{}1d20{} adv", "abs(1d1+".repeat(31), ")".repeat(31));
    let shared = format!("abs(1d20{}) adv", "+d1".repeat(320));
    for (text, mean) in [(idle_explosions, 200.0), (nested, 44.825), (shared, 333.825)] {
        let small = std::thread::Builder::new().stack_size(2 << 20);
        assert_close(small.spawn(move || odds(&text).mean()).unwrap().join().unwrap(), mean);
    }
}

#[test]
fn a_formula_that_some_rolls_turn_into_an_error_is_refused() {
    for (text, reason) in [
        ("12/(1d6-1)", "zero"),
        ("12%(1d6-3)", "zero"),
        ("12/(1000d6-1000)", "zero"),
        ("(1d4-1)d6", "error"),
        ("(1d4)d6dl1", "error"),
        ("1000d6*2000000000000000", "error"),
        ("(1d20000)d6", "dice"),
        ("9000d6!", "dice"),
        ("5x 1900d6r1", "dice"),
    ] {
        let error = dice::odds(&formula(text)).expect_err(text).to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn parts_are_apart_and_a_repeat_is_one_result() {
    let parts = dice::odds(&formula("6x 4d6kh3; d20 vs 11")).unwrap();
    assert_eq!(parts, [odds("4d6kh3"), odds("d20 vs 11")]);
}

fn term() -> impl Strategy<Value = String> {
    let pool = select(vec!["1d4", "2d3", "3d3", "2d4", "1d6", "2dF", "4d2", "(1d2)d3", "1d20"]);
    let modifiers = "kh1 kh2 kl1 kl2 km1 dl1 dh1 ! !1 !! !p !!1 ro1 ro>=2 rr1 min2 max2 cs>=2";
    let modifiers = prop::collection::vec(select(modifiers.split(' ').collect::<Vec<_>>()), 0..3);
    let tally = select(vec!["", "", "", "", "t2", "tl2", "t3f1"]);
    (pool, modifiers, tally).prop_map(|(pool, all, tally)| format!("{pool}{}{tally}", all.concat()))
}

fn small_formula() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![3 => term(), 1 => (0..8_u8).prop_map(|number| number.to_string())];
    let shapes = "A+B A-B (A)*(B) (A)/(B) (A)%(B) ceil((A)/(B)) abs(A-(B)) min(A,B) max(A,B) \
                  {A,B}kh1 {A,3,B}km1 {A,B,1d2}dl1 2*-(A)+B";
    let shapes: Vec<_> = shapes.split_whitespace().collect();
    let expr = leaf.prop_recursive(2, 3, 2, move |inner| {
        (select(shapes.clone()), inner.clone(), inner)
            .prop_map(|(shape, a, b)| shape.replace('A', &a).replace('B', &b))
    });
    let keywords = select(vec!["", "", "", " adv", " dis", " crit", " <= 4 adv"]);
    (expr, keywords).prop_map(|(expr, keywords)| expr + keywords)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn generated_formulas_equal_every_roll(text in small_formula()) {
        prop_assume!(text.parse::<Formula>().is_ok());
        check_against_every_roll(&text, 1e-4);
    }
}

#[test]
fn a_die_that_nearly_always_explodes_is_exact() {
    // The mean face, times the mean number of rolls.
    for (text, mean) in
        [("d20!>=2", 10.5 * 20.0), ("d100!!>=10", 50.5 / 0.09), ("3d6!>=2", 3.0 * 3.5 * 6.0)]
    {
        let odds = odds(text);
        assert!(odds.is_exact(), "{text}");
        assert_close(odds.mean(), mean);
    }
    assert_close(probability(&odds("d20!>=2"), 5), 1.0 / 400.0 + 1.0 / 8000.0);
}
