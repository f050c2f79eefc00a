//! What is only seen: the facing, and the feet easing over steps.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::body::Mover;
use crate::geometry::flat;
use crate::store::stored;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Posture {
    /// Degrees, from -180 to 180.
    pub yaw: f32,
    /// Degrees a second.
    pub yaw_rate: f32,
    /// How far the feet that are drawn lag above the true ones after a step up or down.
    pub step_lag: f32,
}

stored!(Posture { yaw, yaw_rate, step_lag });

impl Posture {
    /// Turns toward `facing`, or else the way that the body moves, or else toward `gaze`.
    pub fn turn(&mut self, mover: &Mover, facing: Option<f32>, gaze: Option<Vec3>, seconds: f32) {
        /// As a share of the top speed. The last creep onto a goal must not turn the body round.
        const CREEPING: f32 = 0.05;
        /// In degrees. Rounding must not keep it turning for ever.
        const FACING: f32 = 0.01;
        let (body, direction): (_, Vec2) = (&mover.metrics, mover.velocity.xz());
        let wanted = facing.or_else(|| (direction.length() > CREEPING * body.speed).then(|| flat::yaw_of(direction)));
        let wanted = wanted.or_else(|| {
            let toward = (gaze? - mover.position).xz().try_normalize()?;
            Some(flat::yaw_of(toward)).filter(|yaw| wrapped(yaw - self.yaw).abs() > FACING)
        });
        self.yaw_rate =
            wanted.map_or(0.0, |yaw| (wrapped(yaw - self.yaw) / seconds).clamp(-body.turn_rate, body.turn_rate));
        self.yaw = wrapped(self.yaw + self.yaw_rate * seconds);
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

/// The same angle, from -180 to 180 degrees.
pub(super) fn wrapped(degrees: f32) -> f32 {
    if degrees.abs() <= 180.0 { degrees } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 }
}
