//! Bar charts of distributions, as a PNG for chat and as text for a terminal.
//!
//! The image holds only numbers and formulas, so one small font serves every language.

mod axes;
mod bins;
mod canvas;
mod histogram;
mod plot;
mod shares;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use self::shares::Shares;

/// One or two distributions over the same totals.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    /// The first is drawn as blue bars and the second as an orange outline.
    pub series: Vec<Series>,
    /// The totals that meet the target. An open end is `i64::MIN` or `i64::MAX`.
    pub highlight: Option<RangeInclusive<i64>>,
    /// The total that was rolled.
    pub marker: Option<i64>,
    pub decimal_comma: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    /// A formula, or nothing.
    pub label: String,
    /// Each total with its probability, by ascending total.
    pub bars: Vec<(i64, f64)>,
}

#[derive(Debug, thiserror::Error)]
pub enum ChartError {
    #[error("the chart has no bars")]
    Empty,
    #[error("the chart's font cannot be read")]
    Font(#[from] ab_glyph::InvalidFont),
    #[error("the chart cannot be encoded: {0}")]
    Encoding(#[from] png::EncodingError),
}

impl Chart {
    pub fn png(&self) -> Result<Vec<u8>, ChartError> {
        Ok(plot::draw(self)?.png()?)
    }

    /// The first series as lines of text, or nothing if it has no bars.
    pub fn histogram(&self) -> String {
        histogram::draw(self)
    }

    /// The ends of the target that are not open.
    fn target_edges(&self) -> impl Iterator<Item = i64> {
        let ends = self.highlight.iter().flat_map(|range| [*range.start(), *range.end()]);
        ends.filter(|end| ![i64::MIN, i64::MAX].contains(end))
    }

    fn percent(&self, probability: f64, decimals: usize) -> String {
        let text = format!("{:.decimals$}%", probability * 100.0);
        if self.decimal_comma { text.replace('.', ",") } else { text }
    }
}
