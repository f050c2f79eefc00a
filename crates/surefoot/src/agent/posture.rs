//! What is only seen: the facing, and the feet easing over steps.

use glam::Vec3;

use crate::body::Mover;
use crate::geometry::flat::wrapped;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Posture {
    /// Degrees, from -180 to 180.
    pub yaw: f32,
    /// Degrees a second.
    pub yaw_rate: f32,
    /// How far the feet that are drawn lag above the true ones after a step up or down.
    pub step_lag: f32,
    /// Where the agent or the marker is that it is told to face.
    pub faced_target: Option<Vec3>,
}

impl Posture {
    /// Turns toward `yaw`, if there is one, at no more than `rate` degrees a second.
    pub fn turn_toward(&mut self, yaw: Option<f32>, rate: f32, seconds: f32) {
        /// In degrees. Rounding must not keep it turning for ever.
        const FACING: f32 = 0.01;
        let angle = yaw.map(|yaw| wrapped(yaw - self.yaw)).filter(|angle| angle.abs() > FACING);
        self.yaw_rate = angle.map_or(0.0, |angle| (angle / seconds).clamp(-rate, rate));
        self.yaw = wrapped(self.yaw + self.yaw_rate * seconds);
    }

    /// Likewise, but slowly while it is nearly there, so that a step aside hardly shows and a real turn does at once.
    pub fn ease_toward(&mut self, yaw: f32, rate: f32, seconds: f32) {
        /// Seconds in which it would close a small angle, at the rate with which it begins.
        const LAG: f32 = 0.25;
        /// In degrees. An angle of this is closed twice as fast, and a wider one faster still.
        const WIDE: f32 = 35.0;
        /// In degrees a second, so that it does get there.
        const SLOWEST: f32 = 10.0;
        let angle = wrapped(yaw - self.yaw);
        // A turn that takes all of its rate is a real one, and is finished at that.
        if self.yaw_rate == rate.copysign(angle) {
            return self.turn_toward(Some(yaw), rate, seconds);
        }
        let angle = angle.abs();
        self.turn_toward(Some(yaw), rate.min(SLOWEST + angle * (1.0 + (angle / WIDE).powi(2)) / LAG), seconds);
    }

    pub fn smooth_steps(&mut self, before: &Mover, after: &Mover, seconds: f32) {
        /// In seconds: about how long the drawn feet take to follow a step.
        const LAG: f32 = 0.06;
        if before.position.y != after.position.y
            && let Some((normal, _)) = before.ground_normal().zip(after.ground_normal())
        {
            let (moved, limit) = (after.position - before.position, after.metrics.step);
            self.step_lag = (self.step_lag - moved.dot(normal) / normal.y).clamp(-limit, limit);
        }
        self.step_lag = if self.step_lag.abs() < 1e-4 { 0.0 } else { self.step_lag * LAG / (LAG + seconds) };
    }
}
