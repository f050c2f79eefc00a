//! Being thrown by a blow.

use glam::{Vec3, Vec3Swizzles};

use super::{Body, Motion, Mover};
use crate::error::{Result, invalid};

/// The strongest [impulse](Mover::add_impulse), in m/s.
pub const MAX_IMPULSE: f32 = Body::FASTEST;

impl Mover {
    /// Adds a velocity to its own, in m/s. It cannot steer until it is on the ground, where it
    /// brakes as it always does. It passes through nothing, however hard it is hit.
    pub fn add_impulse(&mut self, velocity: Vec3) -> Result<()> {
        check_impulse(velocity).map(|()| self.throw(velocity))
    }

    /// Whether it still flies or skids from an [impulse](Self::add_impulse).
    pub fn is_thrown(&self) -> bool {
        self.skid.is_some()
    }

    pub(crate) fn throw(&mut self, impulse: Vec3) {
        let is_grounded = self.basic_motion() == Motion::Ground;
        self.velocity = (self.velocity + impulse).clamp_length_max(Body::FASTEST);
        if is_grounded && self.velocity.y > 0.0 {
            (self.footing, self.is_wedged, self.is_swimming, self.has_glanced) = (None, false, false, false);
        } else if is_grounded {
            self.velocity.y = 0.0;
        }
        self.skid = Some((self.skid.unwrap_or(0.0) + impulse.xz().length()).min(Body::FASTEST));
    }

    /// It has been in the air with this velocity, and may have been put on the ground just under it since.
    pub(crate) fn resume_flight(&mut self, velocity: Vec3) {
        self.velocity = Vec3::ZERO;
        self.throw(velocity);
    }

    /// Whether a blow has taken its steering away.
    pub(super) fn is_flung(&self) -> bool {
        self.is_thrown() && self.basic_motion() != Motion::Ground && !self.is_swimming
    }

    /// It has braked for `seconds`, or a wall has done that for it.
    pub(super) fn note_skid(&mut self, seconds: f32) {
        if !self.is_flung() {
            let left = |speed: f32| (speed - self.metrics.acceleration * seconds).min(self.velocity.xz().length());
            self.skid = self.skid.map(left).filter(|&speed| speed > 0.0);
        }
    }
}

pub(crate) fn check_impulse(velocity: Vec3) -> Result<()> {
    let is_valid = velocity.length() <= MAX_IMPULSE;
    if is_valid { Ok(()) } else { Err(invalid("impulse", velocity, format!("at most {MAX_IMPULSE} m/s"))) }
}
