//! Laying out and drawing the image.

use std::ops::Range;

use super::axes::{self, Grid, number};
use super::bins::Bins;
use super::canvas::{Canvas, HEIGHT, Ink, MARGIN, WIDTH};
use super::{Chart, ChartError};

const ROW: i32 = 42;
const MAX_BARS: usize = 120;
const MAX_BAR_WIDTH: f64 = 120.0;
/// Narrower bars touch, since gaps between them would shimmer once the image is scaled down.
const NARROWEST_APART: f64 = 11.0;
const SWATCH: i32 = 22;
pub const BASELINE: i32 = HEIGHT - 58;

pub fn draw(chart: &Chart) -> Result<Canvas, ChartError> {
    let series = &chart.series[..chart.series.len().min(2)];
    let bins = Bins::new(chart, series, MAX_BARS).ok_or(ChartError::Empty)?;
    let mut plot = Plot::new(chart, &bins, Canvas::new()?);
    plot.legend();
    let met = plot.met();
    if chart.highlight.is_some() {
        plot.canvas.fill(met.clone(), plot.top..BASELINE, Ink::Band);
    }
    plot.axes();
    plot.bars(&met);
    plot.outline();
    let taken = plot.marker();
    plot.target(&met, taken);
    Ok(plot.canvas)
}

struct Plot<'a> {
    chart: &'a Chart,
    bins: &'a Bins,
    canvas: Canvas,
    grid: Grid,
    /// The columns between the axis labels and the right margin.
    area: Range<i32>,
    top: i32,
    /// Where the first bar starts, and how far each is from the next.
    origin: f64,
    pitch: f64,
}

impl<'a> Plot<'a> {
    fn new(chart: &'a Chart, bins: &'a Bins, canvas: Canvas) -> Self {
        let grid = Grid::new(bins.peak());
        let labels = (0..=grid.lines).map(|line| f64::from(line) * grid.step);
        let widest = labels.map(|at| canvas.measure(&chart.percent(at, grid.decimals))).max();
        let area = MARGIN + widest.unwrap_or(0) + 12..WIDTH - MARGIN;

        let has_legend =
            bins.width > bins.step || chart.series.iter().any(|series| !series.label.is_empty());
        let has_flags = chart.marker.is_some() || chart.highlight.is_some();
        let top = MARGIN + 6 + ROW * (i32::from(has_legend) + i32::from(has_flags));

        let room = area.len() as f64;
        let bars = bins.len() as f64;
        let pitch = (room / bars).min(MAX_BAR_WIDTH);
        let pitch = if pitch >= NARROWEST_APART { pitch.floor() } else { pitch };
        let origin = f64::from(area.start) + ((room - pitch * bars) / 2.0).floor();
        Self { chart, bins, canvas, grid, area, top, origin, pitch }
    }

    /// The column at a position counted in bars.
    fn x(&self, position: f64) -> i32 {
        let x = (self.origin + position * self.pitch).round() as i32;
        x.clamp(self.area.start, self.area.end)
    }

    /// The row at a probability. Whatever can happen is at least one pixel high.
    fn y(&self, probability: f64) -> i32 {
        let share = (probability / self.grid.top).clamp(0.0, 1.0);
        BASELINE - (share * f64::from(BASELINE - self.top)).ceil() as i32
    }

    /// The columns of the totals that meet the target: all of them if there is none.
    fn met(&self) -> Range<i32> {
        let Some(target) = &self.chart.highlight else { return self.area.clone() };
        let Bins { first, last, step, .. } = *self.bins;
        let before = |total: i128| match total {
            _ if total < first => self.area.start,
            _ if total > last + 1 => self.area.end,
            _ => {
                let totals_before = (total - first + step - 1) / step;
                self.x((totals_before * step) as f64 / self.bins.width as f64)
            }
        };
        before((*target.start()).into())..before(i128::from(*target.end()) + 1)
    }

    fn legend(&mut self) {
        let middle = MARGIN + 14;
        let mut end = WIDTH - MARGIN;
        if self.bins.width > self.bins.step {
            let note = format!("↔ {}", self.bins.width);
            end -= self.canvas.measure(&note);
            self.canvas.write(&note, end, middle, Ink::Faint);
            self.canvas.fill(end - 16..end - 8, middle - 12..middle + 12, Ink::Faint);
            end -= 16 + MARGIN;
        }
        let series = self.chart.series.iter().zip([Ink::Blue, Ink::Orange]);
        let entries: Vec<_> = series.filter(|(series, _)| !series.label.is_empty()).collect();
        let mut left = MARGIN;
        for (index, (series, ink)) in entries.iter().enumerate() {
            let text = left + SWATCH + 10;
            let mut room = end - text;
            if let Some((next, _)) = entries.get(index + 1) {
                room -= 2 * SWATCH + 20;
                room -= self.canvas.measure(&self.canvas.fit(&next.label, room / 2));
            }
            let rows = middle - SWATCH / 2..middle + SWATCH / 2;
            self.canvas.fill(left..left + SWATCH, rows.clone(), *ink);
            if *ink == Ink::Orange {
                let inside = rows.start + 4..rows.end - 4;
                self.canvas.fill(left + 4..left + SWATCH - 4, inside, Ink::Background);
            }
            let label = self.canvas.fit(&series.label, room);
            self.canvas.write(&label, text, middle, Ink::Bright);
            left = text + self.canvas.measure(&label) + SWATCH + 10;
        }
    }

    fn axes(&mut self) {
        for line in 0..=self.grid.lines {
            let probability = f64::from(line) * self.grid.step;
            let decimals = if line == 0 { 0 } else { self.grid.decimals };
            let label = self.chart.percent(probability, decimals);
            let y = self.y(probability);
            let left = self.area.start - 12 - self.canvas.measure(&label);
            self.canvas.write(&label, left, y, Ink::Faint);
            self.canvas.fill(self.area.clone(), y..y + 2, Ink::Grid);
        }
        let ends = [self.bins.first, self.bins.last];
        let widest = ends.map(|end| self.canvas.measure(&number(end))).into_iter().max();
        let apart = f64::from(widest.unwrap_or(0) + 24) / self.pitch;
        let mut free_from = 0;
        for total in axes::ticks(self.bins, apart) {
            let label = number(total);
            let x = self.x(self.bins.position(total));
            let columns = self.centred(&label, x);
            if columns.start >= free_from {
                self.canvas.fill(x - 1..x + 1, BASELINE + 2..BASELINE + 10, Ink::Faint);
                self.canvas.write(&label, columns.start, BASELINE + 29, Ink::Faint);
                free_from = columns.end + 12;
            }
        }
    }

    fn bars(&mut self, met: &Range<i32>) {
        let gap = if self.pitch < NARROWEST_APART { 0 } else { (self.pitch / 16.0).ceil() as i32 };
        for (bar, &height) in self.bins.heights[0].iter().enumerate() {
            let left = self.x(bar as f64) + gap;
            let right = self.x(bar as f64 + 1.0) - gap;
            let rows = self.y(height)..BASELINE;
            self.canvas.fill(left..right, rows.clone(), Ink::DimBlue);
            self.canvas.fill(left.max(met.start)..right.min(met.end), rows, Ink::Blue);
        }
    }

    /// The second series, as steps with a dark edge that sets them off from the bars.
    fn outline(&mut self) {
        let Some(heights) = self.bins.heights.get(1) else { return };
        for (ink, reach) in [(Ink::Background, 4), (Ink::Orange, 2)] {
            let mut previous = BASELINE;
            for (bar, &height) in heights.iter().chain(&[0.0]).enumerate() {
                let left = self.x(bar as f64);
                let right = self.x(bar as f64 + 1.0);
                let y = self.y(height);
                if y.min(previous) < BASELINE {
                    let rows = y.min(previous) - reach..(y.max(previous) + reach).min(BASELINE + 2);
                    self.canvas.fill(left - reach..left + reach, rows, ink);
                }
                if y < BASELINE {
                    self.canvas.fill(left..right, y - reach..y + reach, ink);
                }
                previous = y;
            }
        }
    }

    /// Draws the rolled total and returns the columns that its label takes.
    fn marker(&mut self) -> Option<Range<i32>> {
        let total = self.chart.marker?;
        let label = number(total);
        let x = self.x(self.bins.position(total.into()));
        self.canvas.fill(x - 4..x + 4, self.top..BASELINE, Ink::Background);
        self.canvas.fill(x - 2..x + 2, self.top..BASELINE, Ink::Bright);
        for row in 0..12 {
            let y = self.top - 6 + row;
            self.canvas.fill(x - 13 + row..x + 13 - row, y..y + 1, Ink::Bright);
        }
        let columns = self.centred(&label, x);
        self.canvas.write(&label, columns.start, self.top - 24, Ink::Bright);
        Some(columns)
    }

    /// Draws the edges of the target, and its label beside the columns that are `taken`.
    fn target(&mut self, met: &Range<i32>, taken: Option<Range<i32>>) {
        let Some(target) = &self.chart.highlight else { return };
        let (label, x) = match (*target.start(), *target.end()) {
            (i64::MIN, i64::MAX) => return,
            (from, to) if from > to => return,
            (from, i64::MAX) => (format!("≥ {}", number(from)), met.start),
            (i64::MIN, to) => (format!("≤ {}", number(to)), met.end),
            (from, to) if from == to => (format!("= {}", number(to)), (met.start + met.end) / 2),
            (from, to) => (format!("{}…{}", number(from), number(to)), (met.start + met.end) / 2),
        };
        for edge in [met.start, met.end] {
            if self.area.start < edge && edge < self.area.end {
                for y in (self.top..BASELINE).step_by(16) {
                    self.canvas.fill(edge - 1..edge + 2, y..(y + 9).min(BASELINE), Ink::Faint);
                }
            }
        }
        let wanted = self.centred(&label, x);
        let width = wanted.len() as i32;
        let left = match taken.map(|taken| taken.start - 20..taken.end + 20) {
            Some(taken) if wanted.start < taken.end && taken.start < wanted.end => {
                let leans_left = wanted.start + wanted.end < taken.start + taken.end;
                let fits_right = taken.end + width <= WIDTH;
                let goes_left = taken.start >= width && (leans_left || !fits_right);
                if goes_left { taken.start - width } else { taken.end }
            }
            _ => wanted.start,
        };
        self.canvas.write(&label, left, self.top - 24, Ink::Blue);
    }

    /// The columns of a label centred on `x`, or as near as the edges of the image allow.
    fn centred(&self, label: &str, x: i32) -> Range<i32> {
        let width = self.canvas.measure(label);
        let left = (x - width / 2).min(WIDTH - 6 - width).max(6);
        left..left + width
    }
}
