//! Debug geometry, as plain lines and triangles that any engine can draw.

mod figure;
mod ground;
mod ink;
mod machines;
mod ways;

use glam::Vec3;
pub use ink::Ink;

/// Lines and triangles. Each method adds some; clear it to use its memory again.
///
/// ```
/// # use surefoot::{Body, Drawing, Level, NavMesh, Solid, Vec3};
/// # let mut level = Level::new();
/// # level.add_solid(Solid::cuboid(Vec3::new(9.0, 1.0, 9.0))?)?;
/// # let mesh = NavMesh::bake(&level, &Body::default())?;
/// let mut drawing = Drawing::default();
/// drawing.add_ground(&mesh);
/// drawing.add_links(&mesh);
/// for ([start, end], ink) in &drawing.lines {
///     let [red, green, blue] = ink.color(); // hand them to the engine's line renderer
/// }
/// # Ok::<(), surefoot::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    /// Anticlockwise from the front. Those of the ground lie on the level, so they need a depth bias.
    pub triangles: Vec<([Vec3; 3], Ink)>,
    /// Likewise.
    pub lines: Vec<([Vec3; 2], Ink)>,
}

impl Drawing {
    /// Empties it.
    pub fn clear(&mut self) {
        self.triangles.clear();
        self.lines.clear();
    }

    /// A line through `points`.
    pub fn add_line(&mut self, points: impl IntoIterator<Item = Vec3>, ink: Ink) {
        points.into_iter().reduce(|from, to| {
            self.lines.extend((from != to).then_some(([from, to], ink)));
            to
        });
    }

    /// A ring on the ground, with a pin in it.
    pub fn add_marker(&mut self, at: Vec3, radius: f32, ink: Ink) {
        let rim = |step: u8| {
            at + crate::geometry::flat::at_height(crate::geometry::flat::heading(20.0 * f32::from(step)), 0.0) * radius
        };
        self.add_line((0..=18).map(rim), ink);
        self.add_line([at, at + Vec3::Y * 4.0 * radius], ink);
    }
}
