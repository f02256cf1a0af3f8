//! Numbered rows, each a whole that is split into up to four shares.

use super::ChartError;
use super::canvas::{Canvas, HEIGHT, Ink, MARGIN, WIDTH};

const LEFT: i32 = 66;
const BAR: i32 = 50;
/// They match the squares 🟦, ⬜, 🟧 and ⬛, by which a message names them.
const INKS: [Ink; 4] = [Ink::Blue, Ink::Bright, Ink::Orange, Ink::Grid];
const BLOCKS: [&str; 4] = ["🟦", "⬜", "🟧", "⬛"];
const CELLS: f64 = 16.0;

/// The shares of each row add up to 1.
pub struct Shares(pub Vec<[f64; 4]>);

impl Shares {
    pub fn png(&self) -> Result<Vec<u8>, ChartError> {
        let mut canvas = Canvas::new()?;
        let pitch = (HEIGHT - MARGIN) / self.0.len().max(1) as i32;
        for (row, shares) in (0..).zip(&self.0) {
            let bottom = (row + 1) * pitch;
            canvas.write(&(row + 1).to_string(), MARGIN, bottom - BAR / 2, Ink::Faint);
            draw_row(&mut canvas, shares, bottom);
        }
        Ok(canvas.png()?)
    }

    pub fn as_text(&self) -> String {
        let mut text = String::new();
        for (number, shares) in (1..).zip(&self.0) {
            text += &format!("{number} ");
            for (block, cells) in BLOCKS.into_iter().zip(spans(shares, CELLS)) {
                text += &block.repeat(cells.len());
            }
            text.push('\n');
        }
        text
    }
}

/// Each share has its number above it, unless that would round to nothing.
fn draw_row(canvas: &mut Canvas, shares: &[f64; 4], bottom: i32) {
    let spans = spans(shares, f64::from(WIDTH - MARGIN - LEFT));
    let labels = shares
        .map(|share| if share < 0.005 { String::new() } else { format!("{:.0}%", share * 100.0) });
    let widths =
        labels.each_ref().map(|it| if it.is_empty() { 0 } else { canvas.measure(it) + 14 });
    let mut free_from = LEFT;
    for (at, span) in spans.into_iter().enumerate() {
        canvas.fill(LEFT + span.start..LEFT + span.end, bottom - BAR..bottom, INKS[at]);
        let centred = LEFT + (span.start + span.end - widths[at]) / 2 + 7;
        let latest = WIDTH - MARGIN + 14 - widths[at..].iter().sum::<i32>();
        let left = centred.min(latest).max(free_from);
        let ink = if INKS[at] == Ink::Grid { Ink::Faint } else { INKS[at] };
        canvas.write(&labels[at], left, bottom - BAR - 22, ink);
        if widths[at] > 0 {
            free_from = left + widths[at];
        }
    }
}

fn spans(shares: &[f64; 4], whole: f64) -> [std::ops::Range<i32>; 4] {
    let mut sum = 0.0;
    shares.map(|share| {
        let start = (sum * whole).round() as i32;
        sum += share;
        start..(sum * whole).round() as i32
    })
}
