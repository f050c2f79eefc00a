//! The shaders, and their link to macroquad, which has an older `glam` than ours.

use anyhow::{Result, anyhow};
use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::math::Mat4;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Comparison, CullFace, Equation, PipelineParams, ShaderSource, UniformDesc,
    UniformType,
};
use macroquad::texture::RenderPass;

use crate::camera::View;

pub struct Materials {
    /// Sunlit, with shadows and a grid.
    pub level: Material,
    pub shadow: Material,
    /// The vertices' own colours.
    pub plain: Material,
    /// The same, over whatever is there.
    pub on_top: Material,
}

pub struct PassCamera {
    pub matrix: glam::Mat4,
    /// `None` for the window.
    pub pass: Option<RenderPass>,
}

impl Materials {
    pub fn new() -> Result<Self> {
        let solid = PipelineParams {
            cull_face: CullFace::Back,
            depth_test: Comparison::LessOrEqual,
            depth_write: true,
            ..Default::default()
        };
        let opacity = BlendValue::SourceAlpha;
        let blended = PipelineParams {
            color_blend: Some(BlendState::new(
                Equation::Add,
                BlendFactor::Value(opacity),
                BlendFactor::OneMinusValue(opacity),
            )),
            alpha_blend: Some(BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
            ..solid
        };
        let plain = include_str!("shaders/plain.frag");
        Ok(Self {
            level: load(include_str!("shaders/level.frag"), solid)?,
            shadow: load(include_str!("shaders/shadow.frag"), solid)?,
            plain: load(plain, blended)?,
            on_top: load(plain, PipelineParams { depth_test: Comparison::Always, depth_write: false, ..blended })?,
        })
    }
}

fn load(fragment: &str, pipeline_params: PipelineParams) -> Result<Material> {
    let source = ShaderSource::Glsl { vertex: include_str!("shaders/place.vert"), fragment };
    let uniforms = vec![
        UniformDesc::new("Eye", UniformType::Float3),
        UniformDesc::new("PointAngle", UniformType::Float1),
        UniformDesc::new("Cut", UniformType::Float1),
        UniformDesc::new("ToSun", UniformType::Mat4),
        UniformDesc::new("Sun", UniformType::Float3),
        UniformDesc::new("Texel", UniformType::Float2),
    ];
    load_material(source, MaterialParams { pipeline_params, uniforms, textures: vec!["ShadowMap".into()] })
        .map_err(|error| anyhow!("the graphics driver refuses a shader: {error}"))
}

/// Sets what every shader needs to know of the camera.
pub fn aim(material: &Material, view: &View, cut: f32) {
    material.set_uniform("Eye", view.eye.to_array());
    material.set_uniform("PointAngle", view.point_angle());
    material.set_uniform("Cut", cut);
}

pub fn matrix(matrix: glam::Mat4) -> Mat4 {
    Mat4::from_cols_array(&matrix.to_cols_array())
}

impl macroquad::camera::Camera for PassCamera {
    fn matrix(&self) -> Mat4 {
        matrix(self.matrix)
    }

    fn depth_enabled(&self) -> bool {
        true
    }

    fn render_pass(&self) -> Option<RenderPass> {
        self.pass.clone()
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        None
    }
}
