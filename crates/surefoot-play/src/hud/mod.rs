//! All that is flat on the screen: the panel, labels, the legend and messages.

mod column;
mod labels;
mod legend;
mod pen;
mod tuning;

use anyhow::Result;
use column::{Column, Slider};
use glam::Vec2;
use macroquad::color::Color;
use macroquad::input::{MouseButton, is_mouse_button_down};
use macroquad::math::Rect;
use macroquad::window::clear_background;
use pen::{BACKGROUND, LINE_HEIGHT, Pen, TEXT, fill};
use surefoot::Body;

use crate::camera::{Camera, View};
use crate::clock::Clock;
use crate::controls::KEYS;
use crate::game::Game;
use crate::layout::{MARGIN, PANEL_WIDTH};
use crate::settings::{MAX_CUT_OFFSET, MIN_CUT_OFFSET, Settings};

const ALARM: Color = Color::from_hex(0xa82028);
const CUT: Slider = Slider { name: "cut above", unit: " m", min: MIN_CUT_OFFSET, max: MAX_CUT_OFFSET, step: 0.25 };

pub struct Hud {
    pen: Pen,
    title: String,
    /// The name of the slider that the mouse holds.
    held: Option<&'static str>,
    draft: Option<Body>,
    /// Why the file could not be read again. The scene from before plays on.
    pub load_error: Option<String>,
}

impl Hud {
    pub fn new(title: String) -> Result<Self> {
        Ok(Self { pen: Pen::new()?, title, held: None, draft: None, load_error: None })
    }

    pub fn draw_baking(&self) {
        clear_background(BACKGROUND);
        self.pen.write(&format!("Baking {}…", self.title), Vec2::splat(MARGIN), TEXT);
    }

    pub fn draw(
        &mut self,
        game: &mut Game,
        settings: &mut Settings,
        clock: &Clock,
        camera: &Camera,
        view: &View,
    ) -> Result<()> {
        if settings.has_states {
            labels::draw(&self.pen, game, view)?;
        }
        self.draw_messages(game, view.size.x - PANEL_WIDTH);
        if !settings.has_panel {
            return Ok(());
        }
        legend::draw(&self.pen, game.mesh_of(game.selected())?, settings, view.size.y);
        let left = view.size.x - PANEL_WIDTH;
        fill(Rect::new(left, 0.0, PANEL_WIDTH, view.size.y), BACKGROUND);
        let (corner, width) = (Vec2::new(left + MARGIN, 0.0), PANEL_WIDTH - 2.0 * MARGIN);
        let column = &mut Column { pen: &self.pen, corner, width, held: &mut self.held };
        column.heading(&self.title, if camera.is_chasing { "chase" } else { "orbit" });
        let pace = if clock.is_paused { "paused".into() } else { format!("at {}×", clock.speed) };
        column.pair("time", &format!("{:.2} s, {pace}", game.run().time()));
        column.pair("step", &format!("{:.3} ms for {} agents", 1000.0 * clock.step_time, game.run().agents().count()));
        column.heading("Show", "");
        settings.switches().into_iter().for_each(|switch| column.switch(switch.name, switch.key_name, switch.is_on));
        settings.is_cut |= column.slider(&CUT, &mut settings.cut_offset);
        tuning::draw(column, game, &mut self.draft)?;
        column.heading("Keys", "");
        KEYS.into_iter().for_each(|help| column.pair(help.keys, help.action));
        self.held.take_if(|_| !is_mouse_button_down(MouseButton::Left));
        Ok(())
    }

    fn draw_messages(&self, game: &Game, room: f32) {
        let miss = game.miss().map(|miss| format!("No way there: {}", miss.cause));
        let mut top = MARGIN;
        for (message, color) in [(&self.load_error, ALARM), (&miss, ALARM), (&game.notice, BACKGROUND)] {
            let Some(message) = message else { continue };
            let text = self.pen.wrap(message, room - 4.0 * MARGIN);
            let width = text.lines().map(|line| self.pen.width(line)).fold(0.0, f32::max);
            let height = LINE_HEIGHT * text.lines().count() as f32 + MARGIN;
            fill(Rect::new(MARGIN, top, width + 2.0 * MARGIN, height), color);
            for (row, line) in text.lines().enumerate() {
                self.pen.write(line, Vec2::new(2.0 * MARGIN, top + MARGIN / 2.0 + LINE_HEIGHT * row as f32), TEXT);
            }
            top += height + MARGIN / 2.0;
        }
    }
}
