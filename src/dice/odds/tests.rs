use proptest::prelude::*;
use proptest::sample::select;

use super::bounds::{Bounds, End};
use super::budget::Budget;
use super::error::{OddsError, Reason, Stop};
use super::sums::Tail;
use super::weights::Weights;
use super::{Chance, Odds, extremes, pool, sample, sums};
use crate::dice::Formula;
use crate::dice::ast::{Count, Expr, Operator};

fn odds(text: &str) -> Odds {
    super::odds(&text.parse().unwrap()).unwrap().remove(0)
}

fn ample() -> Budget {
    Budget::new(20_000_000, 64 << 20)
}

fn flags(chance: Chance) -> (bool, bool) {
    (chance.possible, chance.certain)
}

const NEVER: (bool, bool) = (false, false);
const MAYBE: (bool, bool) = (true, false);
const ALWAYS: (bool, bool) = (true, true);

#[test]
fn only_the_truly_impossible_or_certain_is_called_so() {
    for (text, expected) in [
        ("1000d6 vs 6000", MAYBE),
        ("1000d6 vs 6001", NEVER),
        ("1000d6 vs 1001", MAYBE),
        ("1000d6 vs 1000", ALWAYS),
        ("1d6! vs 5000", MAYBE),
        ("4d6!kh3 vs 19", NEVER),
        ("1d20 <= 20", ALWAYS),
        ("1d20 <= 0", NEVER),
    ] {
        assert_eq!(flags(odds(text).success().unwrap()), expected, "{text}");
    }
    let many = odds("1000d6");
    assert_eq!(
        [1000, 1001, 6000, 6001].map(|n| flags(many.below(n))),
        [NEVER, MAYBE, MAYBE, ALWAYS]
    );
    assert_eq!(
        [999, 1000, 5999, 6000].map(|n| flags(many.above(n))),
        [ALWAYS, MAYBE, MAYBE, NEVER]
    );
}

#[test]
fn two_rolls_are_compared() {
    let two = odds("2d6");
    let one = odds("1d12");
    let chances = [two.beats(&one), two.ties(&one), one.beats(&two)];
    for (chance, twelfths) in chances.into_iter().zip([6.0, 1.0, 5.0]) {
        assert!((chance.value - twelfths / 12.0).abs() < 1e-12 && flags(chance) == MAYBE);
    }
    for (first, second, beats, ties) in [
        ("5", "5", NEVER, ALWAYS),
        ("1d6+6", "1d6", ALWAYS, NEVER),
        ("1d6*2", "1d6*2+1", MAYBE, NEVER),
        ("1000d6", "1d1000", MAYBE, MAYBE),
        ("1d6!", "600", MAYBE, MAYBE),
        ("1d6!", "6", MAYBE, NEVER),
    ] {
        let a = odds(first);
        let b = odds(second);
        assert_eq!((flags(a.beats(&b)), flags(a.ties(&b))), (beats, ties), "{first}, {second}");
    }
}

#[test]
fn the_usual_range_leaves_out_a_tenth_at_each_end() {
    let ranges = ["1d20", "3d6", "5", "1d2"].map(|text| odds(text).usual_range());
    assert_eq!(ranges, [(3, 18), (7, 14), (5, 5), (1, 2)]);
}

#[test]
fn an_estimate_is_repeatable_and_has_a_margin() {
    let formula: Formula = "3x 2d1000".parse().unwrap();
    let rolls = |work| {
        sample::rolls(&formula, sample::Allowance { work, samples: 2_401 }, |last| last.total())
    };
    let totals = rolls(usize::MAX).unwrap();
    assert_eq!(Ok(&totals), rolls(usize::MAX).as_ref());
    assert_eq!(rolls(10_000), Err(OddsError(Reason::TooLarge)));

    let bounds = Bounds::between(2, 2_000);
    let estimate = Odds::new(sample::shares(&totals), bounds, None, Some(totals.len()));
    assert!((estimate.margin().unwrap() - 0.02).abs() < 1e-12);
    assert_eq!((estimate.above(1_999).value, flags(estimate.above(1_999))), (0.0, MAYBE));
    assert_eq!(odds("2d1000").margin(), None);
}

#[test]
fn work_and_memory_run_out_and_memory_comes_back() {
    let die =
        |budget: &Budget| Weights::new(budget, 100, (1..=100).map(|face| (face, 0.01))).unwrap();
    for budget in [Budget::new(100_000, 64 << 20), Budget::new(usize::MAX / 2, 100_000)] {
        assert!(matches!(sums::repeat(&die(&budget), 100, Tail::Whole), Err(Stop::OutOfReach)));
    }
    let budget = Budget::new(usize::MAX / 2, 100_000);
    for _ in 0..50 {
        assert_eq!(sums::repeat(&die(&budget), 10, Tail::Whole).unwrap().len(), 991);
    }
}

#[test]
fn the_search_finds_extremes_where_the_dice_differ() {
    for (text, count, max) in [("3d8!1dl1t4f1", 3, 3), ("1d6!1kl4", 1, 9), ("3d8!3kl9", 3, 42)] {
        let Expr::Dice(dice) = &text.parse::<Formula>().unwrap().parts[0].expr.clone() else {
            panic!("{text} is no term");
        };
        let bounds = extremes::of(&ample(), dice, Bounds::only(count)).unwrap();
        assert_eq!(bounds.high, End::At(max), "{text}");
    }
}

fn weights() -> impl Strategy<Value = Vec<(i64, f64)>> {
    let runs = prop::collection::vec((1..30_usize, select(vec![0.0, 1e-140, 0.001, 0.005])), 1..6);
    (runs, -50..50_i64, select(vec![1, 1, 3, 1000])).prop_map(|(runs, start, step)| {
        let cells = runs.into_iter().flat_map(|(len, p)| std::iter::repeat_n(p, len));
        (0..).map(|at| start + at * step).zip(cells).collect()
    })
}

fn end() -> impl Strategy<Value = i64> {
    -9..=9_i64
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 100_000, ..crate::testing::seeded(256) })]

    #[test]
    fn quick_sums_equal_sums_taken_pair_by_pair(left in weights(), right in weights()) {
        let [left, right] = [left, right].map(|all| Weights::new(&ample(), all.len(), all).unwrap());
        let quick = sums::add(&left, &right).unwrap();
        let slow = left.combine(&right, |a, b| Ok(a + b)).unwrap();
        prop_assert_eq!(quick.len(), slow.len());
        for (quick, slow) in quick.outcomes().iter().zip(slow.outcomes()) {
            prop_assert!(quick.0 == slow.0 && (quick.1 / slow.1 - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    fn arithmetic_on_bounds_holds_every_result(a in end(), b in end(), c in end(), d in end()) {
        use Operator::{Add, Divide, DivideUp, Multiply, Remainder, Subtract};
let left = a.min(b)..=a.max(b);
let right = c.min(d)..=c.max(d);
        prop_assume!(!right.contains(&0));
        let [ours, theirs] = [&left, &right].map(|all| Bounds::between(*all.start(), *all.end()));
        for operator in [Add, Subtract, Multiply, Divide, DivideUp, Remainder] {
            let results = left.clone().flat_map(|a| right.clone().map(move |b| operator.apply(a, b)));
            let reached = results.map(|n| Bounds::only(n.unwrap())).reduce(Bounds::union).unwrap();
            let bounds = ours.apply(operator, theirs).unwrap();
            prop_assert_eq!(bounds, if operator == Remainder { bounds.union(reached) } else { reached });
        }
    }

    /// The engine widens bounds to what it lists, which on a small pool would hide a poor search.
    #[test]
    fn the_search_for_bounds_agrees_with_the_distribution(
        pool in select(vec!["1d6", "2d6", "3d8", "2dF", "3d4"]),
        modifiers in prop::collection::vec(select(
            "kh1 kh2 kl1 kl2 km2 dl1 dh1 ! !1 !3 !>=4 !<=2 !! !!2 !p ro1 ro>=3 rr1 rr>=4 min3 max3 max9"
                .split(' ').collect::<Vec<_>>()
        ), 0..4),
        tally in select(vec!["", "", "", "t3", "tl2", "t4f1", "t8f3"]),
    ) {
        let text = format!("{pool}{}{tally}", modifiers.concat());
        let expr = text.parse::<Formula>().map(|mut formula| formula.parts.remove(0).expr);
        let Ok(Expr::Dice(dice)) = expr else { return Err(TestCaseError::reject("no term")) };
        let Count::Fixed(count) = dice.count else { return Err(TestCaseError::reject("no count")) };
        let listed = pool::value(&dice, &Weights::certain(&ample(), count.into()).unwrap(), Tail::Whole);
        let Ok(listed) = listed else { return Err(TestCaseError::reject("not exact")) };
        let search = Budget::new(super::BOUNDS_WORK, 0);
        let bounds = extremes::of(&search, &dice, Bounds::only(count.into())).unwrap();
let first = listed.outcomes()[0];
let last = listed.outcomes()[listed.len() - 1];
        for (found, (total, probability)) in [(bounds.low, first), (bounds.high, last)] {
            match found {
                End::At(found) => prop_assert_eq!(found, total, "{}", text),
                _ => prop_assert!(probability < 1e-20, "{} ends at {}", text, total),
            }
        }
    }
}
