//! The round numbers along the two axes.

use super::bins::{Bins, round_steps};

/// Lines at `step`, `2 * step` and so on, as probabilities.
pub struct Grid {
    pub step: f64,
    pub lines: u32,
    /// What the labels need, as percentages.
    pub decimals: usize,
    /// The probability at the top of the plot.
    pub top: f64,
}

impl Grid {
    pub fn new(peak: f64) -> Self {
        let peak = if peak > 0.0 { peak.clamp(1e-6, 1.0) } else { 1.0 };
        // Counted in units of 1e-7, so that the steps are whole numbers.
        let units = round_steps().find(|&units| units as f64 * 1e-7 * 5.5 >= peak).unwrap_or(1);
        let step = units as f64 * 1e-7;
        let top = peak * 1.06;
        let decimals = 5_usize.saturating_sub(units.ilog10() as usize);
        Self { step, lines: (top / step) as u32, decimals, top }
    }
}

/// The totals to label, at least `apart` bars from each other.
pub fn ticks(bins: &Bins, apart: f64) -> Vec<i128> {
    let wide_enough = |distance: &i128| *distance as f64 >= apart * bins.width as f64;
    // Separate bars are labelled under their middles, and gathered ones at round totals.
    let unit = if bins.width == bins.step { bins.step } else { 1 };
    let Some(distance) = round_steps().map(|step| step.saturating_mul(unit)).find(wide_enough)
    else {
        return vec![bins.first];
    };
    let start = bins.first + (bins.first.rem_euclid(unit) - bins.first).rem_euclid(distance);
    let ticks: Vec<i128> = std::iter::successors(Some(start), |tick| tick.checked_add(distance))
        .take_while(|tick| *tick <= bins.last)
        .collect();
    // A scale needs two numbers, so the ends are added. Labels that would overlap are not drawn.
    if ticks.len() < 2 { [&[bins.first], &ticks[..], &[bins.last]].concat() } else { ticks }
}

/// A total with a true minus sign, which is easier to see than a hyphen.
pub fn number(total: impl Into<i128>) -> String {
    total.into().to_string().replace('-', "−")
}
