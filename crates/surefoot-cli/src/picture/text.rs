//! Titles and the legend.

use ab_glyph::{Font, FontRef, ScaleFont};
use anyhow::Result;
use image::{Rgb, RgbImage};
use surefoot::Ink;

const TEXT: [u8; 3] = [28, 32, 44];
/// A longer legend is cut short.
const MAX_ROWS: usize = 3;

pub struct TextRenderer {
    font: FontRef<'static>,
    size: f32,
    pub line_height: u32,
}

/// Entries of the legend, each with how far in it starts.
type Row<'a> = Vec<(u32, &'a (Ink, String))>;

impl TextRenderer {
    pub fn new(sheet_width: u32) -> Result<Self> {
        let size = 11.0 + sheet_width as f32 / 160.0;
        Ok(Self { font: FontRef::try_from_slice(dejavu::sans::regular())?, size, line_height: (1.3 * size) as u32 })
    }

    fn width(&self, text: &str) -> u32 {
        let font = self.font.as_scaled(self.size);
        text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum::<f32>() as u32
    }

    pub fn write(&self, sheet: &mut RgbImage, [x, y]: [u32; 2], text: &str) {
        let (font, mut pen) = (self.font.as_scaled(self.size), x as f32);
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            let glyph = id.with_scale_and_position(self.size, (pen, y as f32 + font.ascent().round()));
            pen += font.h_advance(id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                if let Some(Rgb(pixel)) = sheet.get_pixel_mut_checked(corner.x as u32 + x, corner.y as u32 + y) {
                    *pixel = std::array::from_fn(|i| {
                        (f32::from(pixel[i]) * (1.0 - cover) + f32::from(TEXT[i]) * cover) as u8
                    });
                }
            });
        }
    }

    pub fn legend_rows<'a>(&self, legend: &'a [(Ink, String)], width: u32) -> Vec<Row<'a>> {
        let (mut rows, mut pen): (Vec<Row>, _) = (Vec::new(), width);
        for entry in legend {
            let length = 2 * self.line_height + self.width(&entry.1);
            match rows.last_mut() {
                Some(row) if pen + length <= width => row.push((pen, entry)),
                _ => (_, pen) = (rows.push(vec![(0, entry)]), 0),
            }
            pen += length;
        }
        rows.truncate(MAX_ROWS);
        rows
    }

    pub fn draw_legend(&self, sheet: &mut RgbImage, [left, top]: [u32; 2], rows: &[Row]) {
        let side = (0.75 * self.size) as u32;
        for (y, row) in (top..).step_by(self.line_height as usize).zip(rows) {
            for (x, (ink, name)) in row {
                let swatch = RgbImage::from_pixel(side, side, Rgb(ink.color()));
                image::imageops::replace(sheet, &swatch, i64::from(left + x), i64::from(y + side / 6));
                self.write(sheet, [left + x + self.line_height * 5 / 6, y], name);
            }
        }
    }
}
