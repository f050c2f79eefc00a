//! Triangles and lines, in the form that the shaders take.

use glam::{Vec3, Vec4};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use surefoot::{Drawing, Ink};

/// Vertices in one mesh: whole triangles, with indices of 16 bits.
const MESH_CAPACITY: usize = 30_000;
/// macroquad wants some to spare.
pub const DRAW_CALL_CAPACITY: usize = MESH_CAPACITY + 3;
/// What lies on the level is pulled toward the eye by these shares of its distance, so that it wins the depth test.
pub const SURFACE_PULL: f32 = 0.0015;
const LINE_PULL: f32 = 0.006;

pub type Paint = [u8; 4];

#[derive(Default)]
pub struct Batch {
    meshes: Vec<Mesh>,
}

pub fn paint(ink: Ink, opacity: f32) -> Paint {
    let [red, green, blue] = ink.color();
    [red, green, blue, (255.0 * opacity) as u8]
}

pub fn normal_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

fn vertex(place: Vec3, color: Paint, pull: f32, extra: Vec4) -> Vertex {
    Vertex { position: place.to_array().into(), uv: [pull, 0.0].into(), color, normal: extra.to_array().into() }
}

impl Batch {
    /// Anticlockwise from the side that shows.
    pub fn triangle(&mut self, corners: [Vec3; 3], color: Paint, pull: f32) {
        self.push(corners.map(|corner| vertex(corner, color, pull, normal_of(corners).extend(0.0))));
    }

    /// A ribbon that the shader turns to the eye, `width` points wide.
    pub fn line(&mut self, [start, end]: [Vec3; 2], color: Paint, width: f32) {
        let along = (end - start).normalize_or_zero();
        let corners = [(start, -0.5), (start, 0.5), (end, 0.5), (end, -0.5)];
        let [a, b, c, d] = corners.map(|(place, side)| vertex(place, color, LINE_PULL, along.extend(side * width)));
        self.push([a, b, c]);
        self.push([a, c, d]);
    }

    pub fn lines(&mut self, drawing: &Drawing, opacity: f32, width: f32) {
        drawing.lines.iter().for_each(|&(ends, ink)| self.line(ends, paint(ink, opacity), width));
    }

    fn push(&mut self, vertices: [Vertex; 3]) {
        match self.meshes.last_mut().filter(|mesh| mesh.vertices.len() < MESH_CAPACITY) {
            Some(mesh) => {
                mesh.indices.extend((mesh.vertices.len() as u16..).take(3));
                mesh.vertices.extend(vertices);
            }
            None => self.meshes.push(Mesh { vertices: vertices.into(), indices: vec![0, 1, 2], texture: None }),
        }
    }

    pub fn draw(&self) {
        self.meshes.iter().for_each(draw_mesh);
    }
}
