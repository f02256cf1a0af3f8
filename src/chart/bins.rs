//! Which totals are shown, and how they are gathered into bars.

use super::{Chart, Series};

/// A series that spans no more totals than this keeps its tails, however thin.
const SHOWN_WHOLE: i128 = 41;
/// The most probability that is left out at each end.
const TAIL: f64 = 5e-4;
/// The roughness from which ripples can be seen.
const RIPPLES: f64 = 0.005;
/// How much smoother a wider or less round bin must make the bars to be worth it.
const SMOOTHER: f64 = 0.5;

/// Bars of equal width. Totals are `i128` so that no distance between two of them overflows.
pub struct Bins {
    /// The lowest and highest totals shown.
    pub first: i128,
    pub last: i128,
    /// The distance between neighbouring totals: 1,000 for `1d6*1000`.
    pub step: i128,
    /// The distance from the start of one bar to the start of the next: a multiple of `step`.
    pub width: i128,
    /// For each series, the probability in each bar.
    pub heights: Vec<Vec<f64>>,
}

/// The totals that a chart covers: those from `first` to `last`, `step` apart.
struct Shown {
    first: i128,
    last: i128,
    step: i128,
}

impl Shown {
    /// Wide enough for the bulk of each series, the edges of the target and the marker.
    fn of(chart: &Chart, series: &[Series]) -> Option<Self> {
        let total = |bar: &(i64, f64)| i128::from(bar.0);
        let lowest = series.iter().filter_map(|one| one.bars.first()).map(total).min()?;
        let highest = series.iter().filter_map(|one| one.bars.last()).map(total).max()?;
        let marker = chart.marker.map(i128::from);
        let totals = series.iter().flat_map(|one| &one.bars).map(total).chain(marker);
        let step = common_divisor(totals.map(|total| total - lowest));

        let mut wanted: Vec<i128> = series.iter().flat_map(|one| body(&one.bars, step)).collect();
        wanted.extend(marker);
        for edge in chart.target_edges().map(i128::from) {
            if (lowest..=highest).contains(&edge) {
                // An edge between two totals needs both.
                let below = edge - (edge - lowest) % step;
                wanted.extend([below, if below == edge { edge } else { below + step }]);
            }
        }
        Some(Self { first: *wanted.iter().min()?, last: *wanted.iter().max()?, step })
    }
}

impl Bins {
    /// At most `most` bars, or `None` if there is nothing to show.
    pub fn new(chart: &Chart, series: &[Series], most: usize) -> Option<Self> {
        let Shown { first, last, step } = Shown::of(chart, series)?;
        let blocks: Vec<_> = series.iter().map(Blocks::new).collect();
        let gather = |totals_per_bar: i128| {
            let width = totals_per_bar * step;
            let starts = (0..=(last - first) / width).map(|bar| first + bar * width);
            let heights = |sums: &Blocks| {
                starts.clone().map(|from| sums.within(from, (from + width - 1).min(last))).collect()
            };
            Self { first, last, step, width, heights: blocks.iter().map(heights).collect() }
        };
        let narrowest = (last - first) / step / most as i128 + 1;
        if narrowest == 1 {
            return Some(gather(1));
        }
        let round = gather(round_steps().find(|&width| width >= narrowest)?);
        if round.roughness() < RIPPLES {
            return Some(round);
        }
        // A width that is out of step with a pattern in the totals (`1d100*7+1d3`) draws ripples
        // that are not there, so others are tried.
        let others = (narrowest..=narrowest * 3).take(256).map(gather);
        let filled = |bins: &Self| bins.heights.iter().flatten().filter(|bar| **bar > 0.0).count();
        if filled(&round) * 3 < round.len() {
            // Clusters far apart (`1d6*1000+1d4`) are peaks by nature, and must only not be split.
            return [round].into_iter().chain(others).min_by_key(filled);
        }
        let smoothest = others.min_by(|a, b| a.roughness().total_cmp(&b.roughness()))?;
        Some(if smoothest.roughness() < round.roughness() * SMOOTHER { smoothest } else { round })
    }

    pub fn len(&self) -> usize {
        self.heights.first().map_or(0, Vec::len)
    }

    pub fn peak(&self) -> f64 {
        self.heights.iter().flatten().copied().fold(0.0, f64::max)
    }

    /// The lowest and highest totals of a bar.
    pub fn totals(&self, bar: usize) -> (i128, i128) {
        let from = self.first + bar as i128 * self.width;
        (from, (from + self.width - self.step).min(self.last))
    }

    /// Where a total lies, in bars from the left edge of the first.
    pub fn position(&self, total: i128) -> f64 {
        ((total - self.first) as f64 + self.step as f64 / 2.0) / self.width as f64
    }

    /// How far the bars zigzag, as a share of their heights. A smooth curve scores nothing.
    fn roughness(&self) -> f64 {
        let zigzag = |bars: &[f64]| {
            let into = bars[1] - bars[0];
            let across = bars[2] - bars[1];
            let out = bars[3] - bars[2];
            let turns_twice = into * across <= 0.0 && across * out <= 0.0;
            if turns_twice { across.abs() } else { 0.0 }
        };
        self.heights.iter().flat_map(|heights| heights.windows(4)).map(zigzag).sum()
    }
}

/// 1, 2, 5, 10, 20, 50 and so on, past any distance between totals.
pub fn round_steps() -> impl Iterator<Item = i128> {
    (0..=20).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)))
}

/// Sums of blocks of totals, so that trying a width does not go through every total again.
struct Blocks<'a> {
    bars: &'a [(i64, f64)],
    sums: Vec<f64>,
}

impl<'a> Blocks<'a> {
    const SIZE: usize = 64;

    fn new(series: &'a Series) -> Self {
        Self { bars: &series.bars, sums: series.bars.chunks(Self::SIZE).map(mass).collect() }
    }

    fn within(&self, from: i128, to: i128) -> f64 {
        let start = self.bars.partition_point(|bar| i128::from(bar.0) < from);
        let end = self.bars.partition_point(|bar| i128::from(bar.0) <= to).max(start);
        let whole = start.div_ceil(Self::SIZE)..end / Self::SIZE;
        if whole.is_empty() {
            return mass(&self.bars[start..end]);
        }
        mass(&self.bars[start..whole.start * Self::SIZE])
            + mass(&self.bars[whole.end * Self::SIZE..end])
            + self.sums[whole].iter().sum::<f64>()
    }
}

fn mass(bars: &[(i64, f64)]) -> f64 {
    bars.iter().map(|bar| bar.1).sum()
}

/// The ends of a series once the tails that would be too thin to see are left out.
fn body(bars: &[(i64, f64)], step: i128) -> Vec<i128> {
    fn past_tail<'a>(mut bars: impl Iterator<Item = &'a (i64, f64)>, thin: f64) -> Option<i128> {
        let mut left_out = 0.0;
        let found = bars.find(|bar| {
            left_out += bar.1;
            left_out > TAIL || bar.1 >= thin
        });
        found.map(|bar| bar.0.into())
    }
    let (Some(first), Some(last)) = (bars.first(), bars.last()) else { return Vec::new() };
    let first = i128::from(first.0);
    let last = i128::from(last.0);
    if (last - first) / step < SHOWN_WHOLE {
        return vec![first, last];
    }
    let thin = bars.iter().map(|bar| bar.1).fold(0.0, f64::max) / 100.0;
    past_tail(bars.iter(), thin).into_iter().chain(past_tail(bars.iter().rev(), thin)).collect()
}

fn common_divisor(distances: impl Iterator<Item = i128>) -> i128 {
    let mut divisor = 0;
    for mut rest in distances.map(i128::abs) {
        while divisor != 0 {
            (rest, divisor) = (divisor, rest % divisor);
        }
        divisor = rest;
        if divisor == 1 {
            break;
        }
    }
    divisor.max(1)
}
