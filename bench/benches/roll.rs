//! Parsing a formula, rolling it and writing the result as text, beside two other Rust rollers.
//!
//! Each roller gets its own spelling and its own default generator, made outside the timing.
//!
//! ```sh
//! cargo bench --manifest-path bench/Cargo.toml --bench roll
//! ```

use std::fmt;

use divan::{Bencher, black_box};
use hitdice::dice::{Formula, RandomDice};
use tyche::dice::roller::FastRand;

struct Case {
    hitdice: &'static str,
    tyche: &'static str,
    caith: &'static str,
}

const fn everywhere(formula: &'static str) -> Case {
    Case { hitdice: formula, tyche: formula, caith: formula }
}

const CASES: &[Case] = &[
    everywhere("1d20+5"),
    everywhere("3d8"),
    Case { caith: "2d20K1+7", ..everywhere("2d20kh1+7") },
    Case { caith: "4d6K3", ..everywhere("4d6kh3") },
    everywhere("8d6"),
    Case { tyche: "10d10x", ..everywhere("10d10!") },
    everywhere("100d6"),
    everywhere("(1d8+4)*2+2d6"),
];

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.hitdice)
    }
}

#[divan::bench(args = CASES, sample_count = 1_000, sample_size = 100)]
fn hitdice(bencher: Bencher, case: &Case) {
    let mut dice = RandomDice::new();
    bencher.bench_local(|| {
        let formula: Formula = black_box(case.hitdice).parse().expect("it parses");
        formula.roll(&mut dice).expect("it rolls").to_string()
    });
}

#[divan::bench(args = CASES, sample_count = 1_000, sample_size = 100)]
fn tyche(bencher: Bencher, case: &Case) {
    let mut dice = FastRand::default();
    bencher.bench_local(|| {
        let formula: tyche::Expr = black_box(case.tyche).parse().expect("it parses");
        let rolled = formula.eval(&mut dice).expect("it rolls");
        format!("{rolled} = {}", rolled.calc().expect("it adds up"))
    });
}

#[divan::bench(args = CASES, sample_count = 1_000, sample_size = 100)]
fn caith(bencher: Bencher, case: &Case) {
    bencher.bench_local(|| {
        let formula = caith::Roller::new(black_box(case.caith)).expect("it parses");
        formula.roll().expect("it rolls").to_string()
    });
}

fn main() {
    divan::main();
}
