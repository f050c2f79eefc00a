//! How a link is crossed, as data. The code that finds and performs each kind is in `moves`.

use glam::{Vec2, Vec3};

use super::{Itinerary, Launch, Teleport};
use crate::error::is_near_bounds;
use crate::store::{record, stored};

/// How a waypoint is reached from the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// In a straight line seen from above, up and down with the ground.
    Walk,
    /// By a jump.
    Jump,
    /// By stepping off a ledge.
    Drop,
    /// By a ladder.
    Climb,
    /// By a straight or custom [`Link`](crate::Link).
    Link,
    /// On a [`Platform`](crate::Platform), or on several in turn.
    Ride,
    /// By the throw of a [`Pad`](crate::Pad), or of several in turn.
    Launch,
    /// Through a [`Teleporter`](crate::Teleporter).
    Teleport,
    /// By pulling itself onto a ledge, or out of water.
    Mantle,
    /// Over a fence or a sill, by its hands.
    Vault,
}

stored!(enum Action {
    0 => Walk, 1 => Jump, 2 => Drop, 3 => Climb, 4 => Link, 5 => Ride, 6 => Launch, 7 => Teleport, 8 => Mantle,
    9 => Vault
});

impl Action {
    /// In lower case. All but those of `Walk` and `Link` are also keys of [`Body::costs`](crate::Body::costs).
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Jump => "jump",
            Self::Drop => "drop",
            Self::Climb => "climb",
            Self::Link => "link",
            Self::Ride => "ride",
            Self::Launch => "launch",
            Self::Teleport => "teleport",
            Self::Mantle => "mantle",
            Self::Vault => "vault",
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Technique {
    Leap(Leap),
    Climb(Climb),
    Straight,
    Custom,
    Ride(Ride),
    Launch(Launch),
    Teleport(Teleport),
    Mantle(Mantle),
}

stored!(enum Technique {
    0 => Leap(leap), 1 => Climb(climb), 2 => Straight, 3 => Custom, 4 => Ride(ride), 5 => Launch(launch),
    6 => Teleport(teleport), 7 => Mantle(mantle)
});

impl Technique {
    pub fn action(&self) -> Action {
        match self {
            Self::Leap(leap) if leap.is_jump() => Action::Jump,
            Self::Leap(_) => Action::Drop,
            Self::Climb(_) => Action::Climb,
            Self::Straight | Self::Custom => Action::Link,
            Self::Ride(_) => Action::Ride,
            Self::Launch(_) => Action::Launch,
            Self::Teleport(_) => Action::Teleport,
            Self::Mantle(mantle) if mantle.is_vault => Action::Vault,
            Self::Mantle(_) => Action::Mantle,
        }
    }

    /// The seconds that it takes on average, if a machine does the work.
    pub fn machine_time(&self) -> Option<f32> {
        /// It starts again from rest.
        const TELEPORT: f32 = 0.3;
        match self {
            Self::Ride(Ride { seconds, .. }) | Self::Launch(Launch { seconds, .. }) => Some(*seconds),
            Self::Teleport(_) => Some(TELEPORT),
            _ => None,
        }
    }

    /// The seconds by which it is costed, if not by its length.
    pub fn costed_time(&self) -> Option<f32> {
        if let Self::Mantle(mantle) = self { Some(mantle.seconds) } else { self.machine_time() }
    }

    /// The top speed that a body needs for it, in m/s.
    pub fn needed_speed(&self) -> f32 {
        match self {
            Self::Leap(leap) => leap.peak_speed / Leap::TOP_SHARE,
            // It steers with all that it has.
            Self::Launch(_) => crate::Body::FASTEST,
            _ => 0.0,
        }
    }
}

/// A jump or a drop.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Leap {
    /// For a drop, where the run turns toward the ledge.
    pub take_off: Vec3,
    pub touchdown: Vec3,
    /// How far past the touchdown the link ends, in metres.
    pub run_out: f32,
    /// Of unit length.
    pub heading: Vec2,
    /// It is proven from rest, this far before the link's start.
    pub run_up: f32,
    pub speed: f32,
    /// 0 for a drop.
    pub upward_speed: f32,
    /// Any faster, and it could not stop on the ground beyond.
    pub landing_speed: f32,
    /// It goes straight up until its feet are this high.
    pub hold_until: Option<f32>,
    /// The highest horizontal speed that it is planned with, from the run-up to the landing.
    pub peak_speed: f32,
}

record!(Leap {
    1 => take_off, 2 => touchdown, 3 => run_out, 4 => heading, 5 => run_up, 6 => speed, 7 => upward_speed,
    8 => landing_speed, 9 => hold_until, 10 => peak_speed = 0.0
} if |leap| {
    let amounts = Vec3::new(leap.run_up, leap.speed, leap.upward_speed);
    [leap.take_off, leap.touchdown, amounts].into_iter().all(is_near_bounds) && leap.heading.length() < 2.0
});

impl Leap {
    /// The share of its top speed that a leap may count on. The rest corrects its aim.
    pub const TOP_SHARE: f32 = 0.97;

    pub fn is_jump(&self) -> bool {
        self.upward_speed > 0.0
    }
}

/// The way up or down a ladder.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Climb {
    /// The feet go by way of these points.
    pub via: [Vec3; 3],
    /// The way that the body faces, in degrees.
    pub yaw: f32,
}

stored!(fixed Climb { via, yaw });

/// The way onto a ledge, or over a fence.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Mantle {
    /// The feet go by way of these points: up the face, onto the top, to its far side, and down from there. The body
    /// lets go at the last, which may be high over the link's end.
    pub via: [Vec3; 5],
    pub is_vault: bool,
    /// At the body's own pace, with the time that it loses by stopping.
    pub seconds: f32,
}

record!(Mantle { 1 => via, 2 => is_vault, 3 => seconds } if |mantle| {
    mantle.via.into_iter().all(is_near_bounds) && mantle.seconds >= 0.0
});

/// From the ground over platforms, and back to it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Ride {
    pub itinerary: Itinerary,
    /// On average, with the waits.
    pub seconds: f32,
}

stored!(Ride { itinerary, seconds } if |ride| !ride.itinerary.is_empty() && ride.seconds >= 0.0);
