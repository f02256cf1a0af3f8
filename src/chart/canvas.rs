//! Rectangles and text on an image of one byte a pixel, which is quick to fill and to compress.

use ab_glyph::{Font, FontRef, GlyphId, InvalidFont, PxScaleFont, ScaleFont, point};

pub const WIDTH: i32 = 800;
pub const HEIGHT: i32 = 480;
pub const MARGIN: i32 = 22;
/// A phone shows the image about 330 points wide, which leaves this text at about 11 points.
const TEXT_SIZE: f32 = 33.0;
/// Steps from the background to each ink, for the edges of letters.
const SHADES: u8 = 16;

/// The image brings its own background, so it reads the same in a dark and a light theme. Blue and
/// orange stay apart under each kind of colour blindness, and a miss differs from a hit in lightness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Background,
    Band,
    Grid,
    Faint,
    Bright,
    Blue,
    DimBlue,
    Orange,
}

/// In the order of [`Ink`].
const COLOURS: [[u8; 3]; 8] = [
    [0x1b, 0x1e, 0x26],
    [0x25, 0x2e, 0x3f],
    [0x3e, 0x44, 0x52],
    [0xc3, 0xc9, 0xd4],
    [0xff, 0xff, 0xff],
    [0x4c, 0xa3, 0xf0],
    [0x4f, 0x6c, 0x8f],
    [0xff, 0xa5, 0x2e],
];

impl Ink {
    fn shade(self, coverage: f32) -> u8 {
        self as u8 * SHADES + (coverage.min(1.0) * f32::from(SHADES - 1)).round() as u8
    }
}

pub struct Canvas {
    pixels: Vec<u8>,
    font: PxScaleFont<FontRef<'static>>,
}

impl Canvas {
    pub fn new() -> Result<Self, InvalidFont> {
        let font = FontRef::try_from_slice(include_bytes!("font/Inter-Medium.otf"))?;
        let pixels = vec![Ink::Background.shade(1.0); (WIDTH * HEIGHT) as usize];
        Ok(Self { pixels, font: font.into_scaled(TEXT_SIZE) })
    }

    /// Fills the part of the rectangle that lies on the canvas.
    pub fn fill(&mut self, x: std::ops::Range<i32>, y: std::ops::Range<i32>, ink: Ink) {
        let left = x.start.clamp(0, WIDTH);
        let right = x.end.clamp(0, WIDTH);
        if left < right {
            for row in y.start.max(0)..y.end.min(HEIGHT) {
                let span = (row * WIDTH + left) as usize..(row * WIDTH + right) as usize;
                self.pixels[span].fill(ink.shade(1.0));
            }
        }
    }

    /// Writes on the background, from `left`, with digits centred on the row `middle`.
    pub fn write(&mut self, text: &str, left: i32, middle: i32, ink: Ink) {
        let baseline = (middle as f32 + TEXT_SIZE * 0.3).round();
        let mut pen = left as f32;
        for id in text.chars().map(|c| self.font.glyph_id(c)) {
            let glyph = id.with_scale_and_position(TEXT_SIZE, point(pen, baseline));
            pen += self.font.h_advance(id);
            let Some(outline) = self.font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let x = corner.x as i32 + x as i32;
                let y = corner.y as i32 + y as i32;
                if coverage > 0.03 && (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) {
                    self.pixels[(y * WIDTH + x) as usize] = ink.shade(coverage);
                }
            });
        }
    }

    pub fn measure(&self, text: &str) -> i32 {
        text.chars().map(|c| self.advance(c)).sum::<f32>().ceil() as i32
    }

    /// The text with an ellipsis in place of what the font lacks and of what exceeds `room`.
    pub fn fit(&self, text: &str, room: i32) -> String {
        let mut fitted = String::new();
        let mut used = 0.0;
        for c in text.chars() {
            let c = if self.font.glyph_id(c) == GlyphId(0) { '…' } else { c };
            if c == '…' && fitted.ends_with('…') {
                continue;
            }
            used += self.advance(c);
            if used > room as f32 {
                while !fitted.is_empty() && self.measure(&fitted) + self.measure("…") > room {
                    fitted.pop();
                }
                return format!("{}…", fitted.trim_end_matches([' ', '…']));
            }
            fitted.push(c);
        }
        fitted
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette());
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(file)
    }

    /// Which pixels of a row have this ink.
    #[cfg(test)]
    pub fn row_has(&self, y: i32, ink: Ink) -> Vec<bool> {
        let row = &self.pixels[(y * WIDTH) as usize..][..WIDTH as usize];
        row.iter().map(|&pixel| pixel == ink.shade(1.0)).collect()
    }

    fn advance(&self, c: char) -> f32 {
        self.font.h_advance(self.font.glyph_id(c))
    }
}

fn palette() -> Vec<u8> {
    let blend = |colour: [u8; 3], shade: u8| {
        let share = f32::from(shade) / f32::from(SHADES - 1);
        let channels = COLOURS[Ink::Background as usize].into_iter().zip(colour);
        channels.map(move |(from, to)| {
            (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u8
        })
    };
    let ramp = |colour| (0..SHADES).flat_map(move |shade| blend(colour, shade));
    COLOURS.into_iter().flat_map(ramp).collect()
}
