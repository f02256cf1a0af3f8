//! The chart as lines of text.

use super::Chart;
use super::bins::Bins;

const MAX_ROWS: usize = 41;
const COLUMNS: usize = 40;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub fn draw(chart: &Chart) -> String {
    let bins = chart.series.get(..1).and_then(|first| Bins::new(chart, first, MAX_ROWS));
    let Some(bins) = bins else { return String::new() };
    let labels: Vec<String> = (0..bins.len())
        .map(|bar| match bins.totals(bar) {
            (from, to) if from == to => from.to_string(),
            (from, to) => format!("{from}..{to}"),
        })
        .collect();
    let widest = labels.iter().map(String::len).max().unwrap_or(0);
    let peak = bins.peak();

    let mut text = String::new();
    for (bar, (label, &height)) in labels.iter().zip(&bins.heights[0]).enumerate() {
        let (from, to) = bins.totals(bar);
        let eighths = ((height / peak).min(1.0) * (COLUMNS * 8) as f64).round() as usize;
        let blocks = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        let rolled = chart.marker.is_some_and(|total| (from..=to).contains(&total.into()));
        let line = format!(
            "{label:>widest$} {:>7} {}{blocks}{}",
            share(chart, height),
            verdict(chart, from, to),
            if rolled { " ◀" } else { "" },
        );
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// A percentage that never rounds to nothing or to everything.
fn share(chart: &Chart, probability: f64) -> String {
    let is_certain = chart.series[0].bars.len() == 1;
    match probability {
        0.0 => String::new(),
        ..0.0001 => format!("<{}", chart.percent(0.0001, 2)),
        0.9999.. if !is_certain => format!(">{}", chart.percent(0.9999, 2)),
        _ => chart.percent(probability, 2),
    }
}

/// Whether all, some or none of a row's totals meet the target.
fn verdict(chart: &Chart, from: i128, to: i128) -> &'static str {
    let Some(target) = &chart.highlight else { return "" };
    let start = i128::from(*target.start());
    let end = i128::from(*target.end());
    if start <= from && to <= end {
        "✓ "
    } else if start.max(from) <= end.min(to) {
        "~ "
    } else {
        "  "
    }
}
