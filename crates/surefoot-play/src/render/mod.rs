//! Draws the level, the library's debug geometry, and the agents.

mod batch;
mod cast;
mod materials;
mod scenery;
mod shadows;
mod stage;

use anyhow::Result;
use batch::Batch;
pub use batch::DRAW_CALL_CAPACITY;
use cast::Cast;
use macroquad::camera::{set_camera, set_default_camera};
use macroquad::color::Color;
use macroquad::material::{Material, gl_use_default_material, gl_use_material};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::window::clear_background;
use materials::{Lens, Materials};
use shadows::Shadows;
pub use stage::Stage;

use crate::camera::View;
use crate::game::Game;
use crate::settings::Settings;

/// At the top of the window, and at its bottom.
const SKY: [Color; 2] = [Color::from_hex(0x2c3a58), Color::from_hex(0x62789a)];

pub struct Renderer {
    materials: Materials,
    shadows: Shadows,
}

impl Renderer {
    pub fn new() -> Result<Self> {
        Ok(Self { materials: Materials::new()?, shadows: Shadows::new() })
    }

    pub fn draw(&mut self, stage: &Stage, game: &Game, settings: &Settings, view: &View) -> Result<()> {
        let Materials { level, shadow, plain, on_top } = &self.materials;
        let (scenery, cast) = (&stage.scenery.value, Cast::new(game, settings, view)?);
        draw_sky(view);
        self.shadows.cast(&scenery.surfaces, stage.scenery.is_new, view, shadow, level);
        set_camera(&Lens { matrix: view.matrix, pass: None });
        // A figure whose feet are under the cut is shown whole.
        let (cut, whole) = (view.cut, f32::MAX);
        let layers: [(bool, &Batch, &Material, f32); 9] = [
            (true, &scenery.surfaces, level, cut),
            (settings.is_cut, &scenery.sections, plain, cut),
            (settings.has_navmesh || settings.has_reach, &stage.ground.value, plain, cut),
            (settings.has_links, &stage.links.value, plain, cut),
            (true, &scenery.ladders, plain, cut),
            (true, &cast.marks, plain, cut),
            (true, &cast.silhouettes, on_top, whole),
            (true, &cast.figures, plain, whole),
            (true, &cast.cones, plain, cut),
        ];
        for (_, batch, material, cut) in layers.into_iter().filter(|layer| layer.0) {
            materials::aim(material, view, cut);
            gl_use_material(material);
            batch.draw();
        }
        gl_use_default_material();
        set_default_camera();
        Ok(())
    }
}

fn draw_sky(view: &View) {
    // This also clears the depths.
    clear_background(SKY[0]);
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, down): (u8, u8)| {
        let (x, y) = (f32::from(right) * view.size.x, f32::from(down) * view.size.y);
        Vertex::new(x, y, 0.0, 0.0, 0.0, SKY[usize::from(down)])
    });
    draw_mesh(&Mesh { vertices: corners.into(), indices: vec![0, 1, 2, 0, 2, 3], texture: None });
}
