//! The default characters of other engines.

use super::Body;

/// In metres.
const STUD: f32 = 0.28;

impl Body {
    /// Roblox's default character, at 0.28 m a stud. It is meant for Roblox's gravity, 54.936 m/s².
    ///
    /// It is as wide as a classic torso, and as high as `PathfindingService`'s agent. The speed and the jump are those
    /// of a `Humanoid`. The slope is the steepest that a body can have; a `Humanoid`'s is 89. Roblox states no step,
    /// ledge margin, acceleration, drop or climbing speed, so those are estimates.
    pub fn roblox() -> Self {
        Self {
            radius: STUD,
            height: 5.0 * STUD,
            step_height: 2.0 * STUD,
            max_slope: 85.0,
            ledge_margin: Some(0.5 * STUD),
            speed: 16.0 * STUD,
            acceleration: 140.0 * STUD,
            jump_height: 7.2 * STUD,
            max_drop: 50.0 * STUD,
            climb_speed: 11.0 * STUD,
            ..Self::default()
        }
    }

    /// Whether a stored navmesh's body is what the same calls gave while the preset for Roblox had a radius of 2 studs,
    /// and a place could not set its slope.
    pub(crate) fn is_former_form_of(&self, body: &Self) -> bool {
        let max_slope = if self.max_slope == Self::roblox().max_slope { body.max_slope } else { self.max_slope };
        self.radius == 2.0 * STUD && *body == Self { radius: STUD, max_slope, ..self.clone() }
    }

    /// A new `NavMeshAgent` of Unity's Humanoid agent type. Like that, it neither jumps, drops nor climbs.
    pub fn unity() -> Self {
        Self {
            radius: 0.5,
            height: 2.0,
            step_height: 0.75,
            max_slope: 45.0,
            speed: 3.5,
            acceleration: 8.0,
            turn_rate: 120.0,
            jump_height: 0.0,
            max_drop: 0.0,
            climb_speed: 0.0,
            ..Self::default()
        }
    }
}
