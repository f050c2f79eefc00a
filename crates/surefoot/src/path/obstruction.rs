//! A place that a search must not lead through, because someone who will not move stands there.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::geometry::Bounds;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Obstruction {
    pub center: Vec3,
    /// No link starts or ends this near to the centre.
    pub radius: f32,
    /// A line from wall to wall.
    pub ends: [Vec2; 2],
}

impl Obstruction {
    /// Whether it bars a straight walk on `ground`.
    pub(super) fn bars(&self, ground: &Bounds, from: Vec2, to: Vec2) -> bool {
        let [a, b] = self.ends;
        let parts =
            |p: Vec2, q: Vec2, r: Vec2, s: Vec2| ((q - p).perp_dot(r - p) > 0.0) != ((q - p).perp_dot(s - p) > 0.0);
        ground.distance_squared(self.center) <= self.radius * self.radius
            && parts(a, b, from, to)
            && parts(from, to, a, b)
    }

    pub(super) fn covers(&self, point: Vec3) -> bool {
        point.xz().distance(self.center.xz()) < self.radius && (point.y - self.center.y).abs() < self.radius
    }
}
