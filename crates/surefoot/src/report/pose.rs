//! Where an agent is, and how it is getting on.

use glam::Vec3;

use crate::body::Motion;
use crate::geometry::flat;
use crate::store::stored;

/// Where an agent is and how it moves: enough to place a model and drive its animator.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Pose {
    /// Of the feet.
    pub position: Vec3,
    /// The same, but easing over steps and stairs. Draw the model here.
    pub smooth_position: Vec3,
    /// Degrees about +Y, from -180 to 180: 0 faces +Z and 90 faces +X.
    pub yaw: f32,
    /// Degrees a second, for leaning and turning on the spot.
    pub yaw_rate: f32,
    /// In m/s. On the ground it is horizontal, and on a platform it is told from that.
    pub velocity: Vec3,
    /// Which animation fits.
    pub motion: Motion,
    /// The unit normal of the ground that it stands on.
    pub ground_normal: Option<Vec3>,
}

impl Pose {
    /// Its velocity in its own frame, for a blend tree: +Z is ahead, +X is to its left, and +Y is up.
    pub fn local_velocity(&self) -> Vec3 {
        flat::turned(self.velocity, flat::heading(-self.yaw))
    }
}

/// How an agent is getting on with its order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Status {
    /// It has nothing to do.
    Idle,
    /// It is on its way, or driven.
    Moving,
    /// It stands at its last goal, or as near as those who are there allow.
    Arrived,
    /// There is no way to its goal. It goes to the nearest place, and waits.
    Unreachable,
    /// It has got nowhere for 10 s, whatever the cause. It keeps trying.
    Stuck,
}

stored!(enum Status { 0 => Idle, 1 => Moving, 2 => Arrived, 3 => Unreachable, 4 => Stuck });

impl Status {
    /// In lower case, as in a trace.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::Unreachable => "unreachable",
            Self::Stuck => "stuck",
        }
    }
}
