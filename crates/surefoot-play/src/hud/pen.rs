//! Text and flat shapes, in points from the top left.

use anyhow::{Result, anyhow};
use glam::Vec2;
use macroquad::color::Color;
use macroquad::math::Rect;
use macroquad::shapes::draw_rectangle;
use macroquad::text::{Font, TextParams, draw_text_ex, load_ttf_font_from_bytes, measure_text, wrap_text};
use surefoot::Ink;

pub const TEXT: Color = Color::from_hex(0xeef1f6);
pub const FAINT: Color = Color::from_hex(0xaab5ca);
pub const ACCENT: Color = Color::from_hex(0x58b8ee);
pub const BACKGROUND: Color = Color::from_hex(0x161c2a);
pub const GROOVE: Color = Color::from_hex(0x38435c);
pub const LINE_HEIGHT: f32 = 18.0;
const SIZE: u16 = 12;
/// From the top of a line.
const BASELINE: f32 = 13.0;

pub struct Pen {
    font: Font,
}

pub fn color_of(ink: Ink) -> Color {
    let [red, green, blue] = ink.color();
    Color::from_rgba(red, green, blue, u8::MAX)
}

pub fn fill(area: Rect, color: Color) {
    draw_rectangle(area.x, area.y, area.w, area.h, color);
}

impl Pen {
    pub fn new() -> Result<Self> {
        let font = load_ttf_font_from_bytes(dejavu::sans::regular()).map_err(|error| anyhow!("the font: {error}"))?;
        // A glyph that is added in mid-frame can make the atlas grow, which blanks the text before it.
        let size = (f32::from(SIZE) * macroquad::window::screen_dpi_scale()).ceil() as u16;
        font.populate_font_cache(&(' '..='~').chain("−×°·…".chars()).collect::<Vec<_>>(), size);
        Ok(Self { font })
    }

    pub fn width(&self, text: &str) -> f32 {
        measure_text(text, Some(&self.font), SIZE, 1.0).width
    }

    pub fn write(&self, text: &str, corner: Vec2, color: Color) {
        let params = TextParams { font: Some(&self.font), font_size: SIZE, color, ..Default::default() };
        draw_text_ex(text, corner.x.round(), corner.y.round() + BASELINE, params);
    }

    pub fn wrap(&self, text: &str, width: f32) -> String {
        wrap_text(text, Some(&self.font), SIZE, 1.0, width)
    }
}
