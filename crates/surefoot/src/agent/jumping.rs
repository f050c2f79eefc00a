//! A jump that the host asks for. One who is on its way somewhere jumps no further than there is ground.

use glam::{Vec2, Vec3Swizzles};

use super::{Agent, Mode, Surroundings};
use crate::body::{FIXED_SLICE, Motion, Mover};
use crate::navmesh::{Action, Spot};
use crate::report::EventKind;

/// Shares of its speed that it tries to fly with, if all of it would take it too far.
const SHARES: [f32; 4] = [0.75, 0.5, 0.25, 0.0];
/// In seconds. A jump that lasts longer, with the braking after it, has gone wrong.
const LONGEST: f32 = 20.0;

impl Agent {
    /// Returns whether it has.
    pub fn jump(&mut self, around: Surroundings) -> bool {
        let mut mover = self.mover.clone();
        if !(matches!(self.mode, Mode::Free) && self.advice.is_none() && !self.is_parked() && mover.jump(around.level))
        {
            return false;
        }
        let start = (self.journey.is_some() && !mover.is_thrown()).then(|| self.spot(around.mesh)).flatten();
        let jump_velocity = match start.filter(|_| mover.velocity.xz() != Vec2::ZERO) {
            None => mover.platform().map(|_| Vec2::ZERO),
            Some(start) => {
                let slower = SHARES.map(|share| Some(mover.velocity.xz() * share));
                let mut tries = [None].into_iter().chain(slower);
                let Some(found) = tries.find(|&wanted| comes_down_safely(mover.clone(), wanted, start, around)) else {
                    return false;
                };
                found
            }
        };
        let flight_time = 2.0 * mover.velocity.y / around.level.gravity();
        (self.mover, self.rider, self.jump_velocity) = (mover, None, jump_velocity);
        self.events.push(EventKind::TookOff { action: Action::Jump, flight_time });
        self.lose_way();
        true
    }
}

/// Whether a body that steers for `wanted` in the air, or else holds its course, comes to rest on the navmesh: on
/// ground that it could have walked to from `start`, or on other ground that is no lower.
fn comes_down_safely(mut mover: Mover, wanted: Option<Vec2>, start: Spot, around: Surroundings) -> bool {
    let Surroundings { level, mesh, .. } = around;
    let is_safe = |feet: glam::Vec3| {
        let walked_to = mesh.slide(start, (feet - start.position).xz()).0.position;
        // Braking may carry it a little past the rim.
        let is_by_walk = walked_to.xz().distance(feet.xz()) <= mesh.metrics.ledge_margin / 2.0
            && (walked_to.y - feet.y).abs() <= mesh.metrics.step;
        is_by_walk || (feet.y >= start.position.y - mesh.metrics.step && mesh.under(feet, |_| true).is_some())
    };
    for _ in 0..(LONGEST / FIXED_SLICE) as u32 {
        let is_grounded = mover.basic_motion() == Motion::Ground;
        match wanted {
            _ if is_grounded && !is_safe(mover.ground_position()) => return false,
            _ if is_grounded && mover.velocity.xz() == Vec2::ZERO => return true,
            _ if is_grounded => mover.drive(level, Vec2::ZERO, FIXED_SLICE),
            _ if mover.position.y < level.bottom() => return false,
            Some(wanted) => mover.drive(level, wanted, FIXED_SLICE),
            None => mover.coast(level, FIXED_SLICE),
        }
    }
    false
}
