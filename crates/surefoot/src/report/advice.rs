//! What an agent would do, for a host that moves its body.

use glam::Vec3;

use crate::store::{record, stored};

/// What the host's controller should do with a body in the next step.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Advice {
    /// The velocity to accelerate toward, in m/s. It is horizontal, but under [`Cue::Climb`], [`Cue::Mantle`]
    /// and [`Cue::Cross`].
    pub velocity: Vec3,
    /// What to do besides.
    pub cue: Option<Cue>,
}

record!(Advice { 1 => velocity, 2 => cue });

/// A move other than walking.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Cue {
    /// Take off now. It is repeated until the body is reported to be in the air.
    #[non_exhaustive]
    Jump {
        /// In m/s.
        upward_speed: f32,
    },
    /// Move at the advised velocity, without gravity, on a ladder.
    #[non_exhaustive]
    Climb {
        /// The way to face, in degrees.
        yaw: f32,
    },
    /// Move at the advised velocity, without gravity or collision, along a straight link.
    Cross,
    /// Move at the advised velocity, without gravity, onto a ledge or over a fence.
    #[non_exhaustive]
    Mantle {
        /// The way to face, in degrees.
        yaw: f32,
    },
    /// Duck, and stay so while this is repeated.
    Crouch,
}

stored!(enum Cue { 0 => Jump { upward_speed }, 1 => Climb { yaw }, 2 => Cross, 3 => Mantle { yaw }, 4 => Crouch });
