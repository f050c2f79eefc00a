//! How fast a body may go, given how hard it brakes.

use glam::Vec2;

use super::Metrics;
use crate::geometry::flat;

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
        let speed = (1.6 * self.acceleration * self.radius).sqrt() / flat::across(before, after).max(1e-3);
        if self.sidesteps {
            return speed;
        }
        /// In radii: how wide it may swing one that has to turn on an arc.
        const SWING: f32 = 0.25;
        speed.min(self.arc_speed(SWING * self.radius / (1.0 - before.dot(after)).max(1e-6)))
    }

    /// The top speed on an arc of `radius`.
    pub fn arc_speed(&self, radius: f32) -> f32 {
        let gripping = (self.planned_acceleration() * radius).sqrt();
        if self.sidesteps { gripping } else { gripping.min(self.turn_rate.to_radians() * radius) }
    }

    /// Seconds for a straight run of `distance` that begins at the first of `speeds`, ends at no more than the second,
    /// and is no faster than `top` in between.
    pub fn travel_time(&self, distance: f32, speeds: [f32; 2], top: f32) -> f32 {
        let (gain, braking, [first, last]) =
            (self.acceleration, self.planned_acceleration(), speeds.map(|it| it.min(top)));
        let last = last.min((first * first + 2.0 * gain * distance).sqrt());
        let squared =
            (2.0 * gain * braking * distance + braking * first * first + gain * last * last) / (gain + braking);
        let peak = squared.sqrt().min(top).max(first);
        let lost = (peak - first).powi(2) / gain + (peak - last).powi(2) / braking;
        if distance > 0.0 { (distance + lost / 2.0) / peak } else { 0.0 }
    }
}
