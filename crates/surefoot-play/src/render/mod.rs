//! Draws the level, the library's debug geometry, and the agents.

mod agents;
mod batch;
mod cache;
mod materials;
mod scenery;
mod shadows;

use agents::AgentBatches;
use anyhow::Result;
use batch::Batch;
pub use batch::DRAW_CALL_CAPACITY;
pub use cache::RenderCache;
use macroquad::camera::{set_camera, set_default_camera};
use macroquad::color::Color;
use macroquad::material::{Material, gl_use_default_material, gl_use_material};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::window::clear_background;
use materials::{Materials, PassCamera};
use shadows::Shadows;

use crate::camera::View;
use crate::game::Game;
use crate::settings::Settings;

const SKY_TOP: Color = Color::from_hex(0x2c3a58);
const SKY_BOTTOM: Color = Color::from_hex(0x62789a);

pub struct Renderer {
    materials: Materials,
    shadows: Shadows,
}

impl Renderer {
    pub fn new() -> Result<Self> {
        Ok(Self { materials: Materials::new()?, shadows: Shadows::new() })
    }

    pub fn draw(&mut self, cache: &RenderCache, game: &Game, settings: &Settings, view: &View) -> Result<()> {
        let Materials { level, shadow, plain, on_top } = &self.materials;
        let (scenery, agents) = (&cache.scenery.value, AgentBatches::new(game, settings, view)?);
        draw_sky(view);
        self.shadows.cast(&scenery.surfaces, cache.scenery.is_new, view, shadow, level);
        set_camera(&PassCamera { matrix: view.matrix, pass: None });
        // A figure whose feet are under the cut is shown whole.
        let (cut, whole) = (view.cut, f32::MAX);
        let layers: [(bool, &Batch, &Material, f32); 10] = [
            (true, &scenery.surfaces, level, cut),
            (true, &agents.machines, plain, cut),
            (settings.is_cut, &scenery.sections, plain, cut),
            (settings.has_navmesh || settings.has_reach, &cache.ground.value, plain, cut),
            (settings.has_links, &cache.links.value, plain, cut),
            (true, &scenery.ladders, plain, cut),
            (true, &agents.marks, plain, cut),
            (true, &agents.silhouettes, on_top, whole),
            (true, &agents.figures, plain, whole),
            (true, &agents.cones, plain, cut),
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
    clear_background(SKY_TOP);
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, down): (u8, u8)| {
        let (x, y) = (f32::from(right) * view.size.x, f32::from(down) * view.size.y);
        Vertex::new(x, y, 0.0, 0.0, 0.0, if down == 0 { SKY_TOP } else { SKY_BOTTOM })
    });
    draw_mesh(&Mesh { vertices: corners.into(), indices: vec![0, 1, 2, 0, 2, 3], texture: None });
}
