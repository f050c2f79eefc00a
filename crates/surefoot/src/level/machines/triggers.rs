//! Boxes that act on a body which touches them. They are not solid.

use glam::Vec3;

use crate::error::{Result, check_point, check_range, check_size};
use crate::level::Placement;
use crate::store::record;

/// In m/s.
const FASTEST_THROW: f32 = 200.0;

/// Throws a body that comes to touch it. The body may steer on top of that, by up to its air speed.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pad {
    /// Of its box.
    pub size: Vec3,
    /// What the body is given, in the level's coordinates.
    pub velocity: Vec3,
    pub(crate) placement: Placement,
}

record!(Pad { 1 => size, 2 => velocity, 3 => placement });

/// Puts a body that touches it somewhere else.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Teleporter {
    /// Of its box.
    pub size: Vec3,
    /// Where the feet appear, or on free ground within 1.5 m if there is no room there.
    pub to: Vec3,
    pub(crate) placement: Placement,
}

record!(Teleporter { 1 => size, 2 => to, 3 => placement });

macro_rules! placers {
    () => {
        /// Puts the centre of its box at `position`.
        #[must_use]
        pub fn at(mut self, position: Vec3) -> Self {
            self.placement.position = position;
            self
        }

        /// Turns its box, by degrees about +Y.
        #[must_use]
        pub fn turned(mut self, yaw: f32) -> Self {
            self.placement.yaw = yaw;
            self
        }
    };
}

impl Pad {
    /// One whose box is centred on the origin.
    pub fn new(size: Vec3, velocity: Vec3) -> Self {
        Self { size, velocity, placement: Placement::default() }
    }

    placers!();

    pub(super) fn check(&self) -> Result<()> {
        check_size(self.size).and(self.placement.check())?;
        check_range("velocity", self.velocity.length(), super::platform::SPEEDS[0], FASTEST_THROW)
    }
}

impl Teleporter {
    /// One whose box is centred on the origin.
    pub fn new(size: Vec3, to: Vec3) -> Self {
        Self { size, to, placement: Placement::default() }
    }

    placers!();

    pub(super) fn check(&self) -> Result<()> {
        check_size(self.size).and(self.placement.check())?;
        check_point("to", self.to)
    }
}
