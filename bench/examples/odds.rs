//! The odds engine beside icepool, and the time to draw a chart.
//!
//! An example, since a bench target would compile the tests of the chart module that it includes.
//!
//! ```text
//! pip install icepool
//! cargo run --release --manifest-path bench/Cargo.toml --example odds
//! ```
//!
//! Each figure is from a new process, so that nothing is cached, and leaves out that process's start
//! and imports. `PYTHON` names the interpreter, if it is not `python3`.

use std::env;
use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use hitdice::dice::{self, Formula, Odds};

#[expect(dead_code, reason = "the chart is private to hitdice, and only its PNG is timed")]
#[path = "../../src/chart/mod.rs"]
mod chart;

const FORMULAS: [&str; 8] =
    ["100d6", "1000d6", "100d100", "20d20kh10", "50d10kh25", "100d20kh10", "10d6!", "30d10>=8"];
const CHARTS: [&str; 5] = ["3d6", "2d6; 1d12", "10d6!", "100d100", "1d1000000"];
/// A figure is the median of this many runs, or of fewer once they have taken `PATIENCE` seconds.
const RUNS: usize = 5;
const PATIENCE: f64 = 5.0;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> Fallible<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [task, text] if task == "odds" => time_odds(text),
        [task, text] if task == "chart" => time_chart(text),
        _ => compare(),
    }
}

fn compare() -> Fallible<()> {
    let ours = |task, text| measure(Command::new(env::current_exe()?).args([task, text]));
    let python = env::var_os("PYTHON").unwrap_or_else(|| "python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/icepool_odds.py");

    println!("| Formula | hitdice | icepool | Ratio |\n|---|--:|--:|--:|");
    for text in FORMULAS {
        let (seconds, mean) = ours("odds", text)?;
        let (theirs, their_mean) = measure(Command::new(&python).args([script, text]))?;
        if (mean / their_mean - 1.0).abs() > 1e-9 {
            return Err(format!("{text}: our mean is {mean} and icepool's {their_mean}").into());
        }
        let ratio = theirs / seconds;
        println!("| `{text}` | {:.3} ms | {:.1} ms | {ratio:.0}× |", seconds * 1e3, theirs * 1e3);
    }
    println!("\n| Chart | Drawn and encoded | Size |\n|---|--:|--:|");
    for text in CHARTS {
        let (seconds, bytes) = ours("chart", text)?;
        println!("| `{text}` | {:.2} ms | {:.0} kB |", seconds * 1e3, bytes / 1e3);
    }
    Ok(())
}

/// Runs a command that prints its seconds and one more number.
fn measure(command: &mut Command) -> Fallible<(f64, f64)> {
    let mut runs: Vec<(f64, f64)> = Vec::new();
    while runs.len() < RUNS && runs.iter().map(|run| run.0).sum::<f64>() < PATIENCE {
        let output = command.output()?;
        let printed = String::from_utf8(output.stdout)?;
        let Some((seconds, number)) = printed.trim().split_once(' ') else {
            return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
        };
        runs.push((seconds.parse()?, number.parse()?));
    }
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(runs[runs.len() / 2])
}

fn odds(text: &str) -> Fallible<Vec<Odds>> {
    Ok(dice::odds(&black_box(text).parse::<Formula>()?)?)
}

fn time_odds(text: &str) -> Fallible<()> {
    let start = Instant::now();
    let odds = odds(text)?.remove(0);
    let seconds = start.elapsed().as_secs_f64();
    if !odds.is_exact() {
        return Err(format!("{text} was only estimated").into());
    }
    println!("{seconds} {}", odds.mean());
    Ok(())
}

fn time_chart(text: &str) -> Fallible<()> {
    let series = text.split("; ").zip(odds(text)?).map(|(label, odds)| chart::Series {
        label: label.to_owned(),
        bars: odds.outcomes().to_vec(),
    });
    let chart = chart::Chart { series: series.collect(), ..chart::Chart::default() };
    let start = Instant::now();
    let png = chart.png()?;
    println!("{} {}", start.elapsed().as_secs_f64(), png.len());
    Ok(())
}
