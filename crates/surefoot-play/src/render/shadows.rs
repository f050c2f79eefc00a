//! The level's depth as the sun sees it, round what the camera looks at.

use glam::camera::rh::{proj::opengl, view};
use glam::{Mat4, Vec3};
use macroquad::camera::set_camera;
use macroquad::color::WHITE;
use macroquad::material::{Material, gl_use_material};
use macroquad::texture::{FilterMode, RenderTarget, RenderTargetParams, render_target_ex};
use macroquad::window::clear_background;

use super::batch::Batch;
use super::materials::{self, PassCamera};
use crate::camera::View;

/// Toward it, of unit length.
pub const SUN: Vec3 = Vec3::new(-0.6, 0.64, 0.48);
/// Texels along a side.
const SIDE: u32 = 2048;
/// The least distance from the middle of the map to its edge, in metres.
const SMALLEST_REACH: f32 = 32.0;
/// It is as deep as this many reaches, each way.
const DEPTH: f32 = 2.0;
/// The map moves in steps of this share of its reach, so that it is seldom drawn.
const STRIDE: f32 = 0.25;

pub struct Shadows {
    target: RenderTarget,
    /// The middle, the reach and the cut that it was drawn for.
    drawn: Option<(Vec3, f32, f32)>,
}

impl Shadows {
    pub fn new() -> Self {
        let target = render_target_ex(SIDE, SIDE, RenderTargetParams { sample_count: 1, depth: true });
        target.texture.set_filter(FilterMode::Nearest);
        Self { target, drawn: None }
    }

    /// Draws the map with `caster` if need be, and hands it to `receiver`.
    pub fn cast(&mut self, level: &Batch, is_new: bool, view: &View, caster: &Material, receiver: &Material) {
        let reach = (0.55 * view.eye.distance(view.target)).log2().ceil().exp2().max(SMALLEST_REACH);
        let middle = (view.target / (STRIDE * reach)).round() * STRIDE * reach;
        let matrix: Mat4 = opengl::orthographic(-reach, reach, -reach, reach, -DEPTH * reach, DEPTH * reach)
            * view::look_to_mat4(middle, -SUN, Vec3::Y);
        let wanted = Some((middle, reach, view.cut));
        if std::mem::replace(&mut self.drawn, wanted) != wanted || is_new {
            set_camera(&PassCamera { matrix, pass: Some(self.target.render_pass.clone()) });
            clear_background(WHITE);
            materials::aim(caster, view, view.cut);
            gl_use_material(caster);
            level.draw();
        }
        receiver.set_texture("ShadowMap", self.target.texture.clone());
        receiver.set_uniform("ToSun", materials::matrix(matrix));
        receiver.set_uniform("Sun", SUN.to_array());
        receiver.set_uniform("Texel", [SIDE as f32, 2.0 * reach / SIDE as f32]);
    }
}
