//! How fast a body may go, given how hard it brakes.

use glam::Vec2;

use super::Metrics;

impl Metrics {
    /// The share of its acceleration that a body plans with. The rest is left for steering and for rounding.
    const PLANNED_SHARE: f32 = 0.9;

    pub fn planned_acceleration(&self) -> f32 {
        Self::PLANNED_SHARE * self.acceleration
    }

    pub fn top_speed(&self) -> f32 {
        self.speed.max(self.air_speed)
    }

    pub fn braking_distance(&self, speed: f32) -> f32 {
        speed * speed / (2.0 * self.planned_acceleration())
    }

    /// The top speed from which it can slow to `final_speed` within `distance`, in slices of `seconds`.
    pub fn approach_speed(&self, distance: f32, final_speed: f32, seconds: f32) -> f32 {
        let braking = self.planned_acceleration();
        let half_slice = braking * seconds / 2.0;
        let speed =
            (half_slice * half_slice + final_speed * final_speed + 2.0 * braking * distance).sqrt() - half_slice;
        speed.min(distance / seconds).max(final_speed).min(self.speed)
    }

    /// The speed at which a turn between two headings swings the body at most its radius wide.
    pub fn turning_speed(&self, before: Vec2, after: Vec2) -> f32 {
        let sideways = if before.dot(after) < 0.0 { 1.0 } else { before.perp_dot(after).abs() };
        (1.6 * self.acceleration * self.radius).sqrt() / sideways.max(1e-3)
    }
}
