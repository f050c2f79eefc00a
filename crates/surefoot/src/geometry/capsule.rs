use glam::Vec3;

use super::{Bounds, Triangle};

/// All the points within `radius` of a segment. With both ends the same it is a ball.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Capsule {
    /// The centre of one end.
    pub start: Vec3,
    /// The centre of the other.
    pub end: Vec3,
    /// In metres.
    pub radius: f32,
}

/// Where a swept capsule first touches a triangle.
pub(crate) struct Touch {
    pub share: f32,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Capsule {
    /// The shape of a character that stands at `feet`.
    pub fn upright(feet: Vec3, radius: f32, height: f32) -> Self {
        Self { start: feet + Vec3::Y * radius, end: feet + Vec3::Y * (height - radius).max(radius), radius }
    }

    /// A ball, as for a camera.
    pub fn ball(center: Vec3, radius: f32) -> Self {
        Self { start: center, end: center, radius }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around([self.start, self.end]).grown(Vec3::splat(self.radius))
    }

    /// The first touch within `limit` shares of `travel`. A capsule that starts in touch may move away freely.
    pub(crate) fn sweep(&self, travel: Vec3, limit: f32, triangle: &Triangle) -> Option<Touch> {
        const TOUCHING: f32 = 1e-4;
        const MAX_ROUNDS: usize = 32;
        // A sweep along a surface must not stop on rounding.
        let grazing = travel.length() * 1e-4;
        let triangle = triangle.relative_to(self.start);
        let axis = self.end - self.start;
        let mut share = 0.0;
        // The gap is a convex function of the share, so Newton's steps never pass the first touch.
        for round in 0..=MAX_ROUNDS {
            let (on_axis, point) = triangle.nearest_to_segment(travel * share, travel * share + axis);
            let distance = on_axis.distance(point);
            let normal = if distance > TOUCHING { (on_axis - point) / distance } else { -travel.normalize_or_zero() };
            let closing = -travel.dot(normal);
            if closing <= grazing {
                return None;
            }
            // It aims a little deep, so that merely brushing the seam between two triangles is no touch.
            let gap = distance - self.radius;
            let depth = (2.0 * TOUCHING).min(self.radius / 2.0);
            if gap + depth <= TOUCHING || round == MAX_ROUNDS {
                let share = (share + gap.min(0.0) / closing).max(0.0);
                return Some(Touch { share, point: point + self.start, normal });
            }
            share += (gap + depth) / closing;
            if share > limit {
                return None;
            }
        }
        None
    }
}
