//! Widgets, laid out from top to bottom.

use glam::Vec2;
use macroquad::input::{MouseButton, is_mouse_button_pressed, mouse_position};
use macroquad::math::Rect;
use macroquad::shapes::draw_circle;

use super::pen::{ACCENT, FAINT, GROOVE, LINE_HEIGHT, Pen, TEXT, fill};

/// In points.
const SECTION_GAP: f32 = 9.0;
const SECOND_COLUMN: f32 = 74.0;
const READING_WIDTH: f32 = 62.0;
const TICK_BOX: f32 = 10.0;
const GROOVE_HEIGHT: f32 = 3.0;
const KNOB_RADIUS: f32 = 5.0;

pub struct Column<'a> {
    pub pen: &'a Pen,
    /// Of the next row.
    pub corner: Vec2,
    pub width: f32,
    /// The name of the slider that the mouse holds.
    pub held: &'a mut Option<&'static str>,
}

pub struct Slider {
    pub name: &'static str,
    pub unit: &'static str,
    pub min: f32,
    pub max: f32,
    /// Values are whole multiples of it.
    pub step: f32,
}

impl Column<'_> {
    fn next_row(&mut self) -> Rect {
        self.corner.y += LINE_HEIGHT;
        Rect::new(self.corner.x, self.corner.y - LINE_HEIGHT, self.width, LINE_HEIGHT)
    }

    fn write_at_end(&self, text: &str, row: Rect) {
        self.pen.write(text, Vec2::new(row.right() - self.pen.width(text), row.y), FAINT);
    }

    pub fn heading(&mut self, text: &str, note: &str) {
        self.corner.y += SECTION_GAP;
        let row = self.next_row();
        self.pen.write(text, Vec2::new(row.x, row.y), ACCENT);
        self.write_at_end(note, row);
        fill(Rect::new(row.x, row.bottom(), row.w, 1.0), GROOVE);
        self.corner.y += SECTION_GAP / 2.0;
    }

    pub fn pair(&mut self, name: &str, value: &str) {
        let row = self.next_row();
        self.pen.write(name, Vec2::new(row.x, row.y), TEXT);
        self.pen.write(value, Vec2::new(row.x + SECOND_COLUMN, row.y), FAINT);
    }

    pub fn switch(&mut self, name: &str, key: &str, is_on: &mut bool) {
        let row = self.next_row();
        *is_on ^= is_pressed_in(row);
        let tick = Rect::new(row.x, row.center().y - TICK_BOX / 2.0, TICK_BOX, TICK_BOX);
        fill(tick, if *is_on { ACCENT } else { GROOVE });
        self.pen.write(name, Vec2::new(row.x + LINE_HEIGHT, row.y), if *is_on { TEXT } else { FAINT });
        self.write_at_end(key, row);
    }

    /// Returns whether the mouse has changed `value`.
    pub fn slider(&mut self, slider: &Slider, value: &mut f32) -> bool {
        let (row, low, high, before) = (self.next_row(), slider.min, slider.max, *value);
        let track = Rect::new(row.x + SECOND_COLUMN, row.y, row.w - SECOND_COLUMN - READING_WIDTH, row.h);
        if is_pressed_in(Rect { x: track.x - KNOB_RADIUS, w: track.w + 2.0 * KNOB_RADIUS, ..track }) {
            *self.held = Some(slider.name);
        }
        if *self.held == Some(slider.name) {
            let pointed = low + (high - low) * ((mouse_position().0 - track.x) / track.w).clamp(0.0, 1.0);
            *value = (pointed / slider.step).round() * slider.step;
        }
        let groove = Rect { y: row.center().y - GROOVE_HEIGHT / 2.0, h: GROOVE_HEIGHT, ..track };
        let filled = Rect { w: track.w * ((*value - low) / (high - low)).clamp(0.0, 1.0), ..groove };
        fill(groove, GROOVE);
        fill(filled, ACCENT);
        draw_circle(filled.right(), row.center().y, KNOB_RADIUS, TEXT);
        self.pen.write(slider.name, Vec2::new(row.x, row.y), TEXT);
        let decimals = (-slider.step.log10()).ceil().max(0.0) as usize;
        self.write_at_end(&format!("{value:.decimals$}{}", slider.unit), row);
        *value != before
    }
}

fn is_pressed_in(area: Rect) -> bool {
    is_mouse_button_pressed(MouseButton::Left) && area.contains(mouse_position().into())
}
