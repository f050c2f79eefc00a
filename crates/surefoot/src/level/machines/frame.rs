use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::geometry::{Bounds, flat};
use crate::level::Placement;

/// Where a machine is at one moment, ready to carry points from its own coordinates to the level's and back.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub position: Vec3,
    /// In degrees.
    pub yaw: f32,
    heading: Vec2,
}

impl Frame {
    /// That of all which does not move.
    pub const GROUND: Self = Self { position: Vec3::ZERO, yaw: 0.0, heading: Vec2::Y };

    pub fn new(position: Vec3, yaw: f32) -> Self {
        Self { position, yaw, heading: flat::heading(yaw) }
    }

    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    pub fn placement(self) -> Placement {
        Placement { position: self.position, yaw: self.yaw }
    }

    pub fn to_world(self, point: Vec3) -> Vec3 {
        flat::turned(point, self.heading) + self.position
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        flat::turned(point - self.position, self.heading * Vec2::new(-1.0, 1.0))
    }

    pub fn direction_to_world(self, direction: Vec2) -> Vec2 {
        flat::turned(flat::at_height(direction, 0.0), self.heading).xz()
    }

    pub fn direction_to_local(self, direction: Vec2) -> Vec2 {
        flat::turned(flat::at_height(direction, 0.0), self.heading * Vec2::new(-1.0, 1.0)).xz()
    }

    pub fn bounds_to_world(self, bounds: &Bounds) -> Bounds {
        self.turned_box(self.to_world(bounds.center()), bounds)
    }

    pub fn bounds_to_local(self, bounds: &Bounds) -> Bounds {
        self.turned_box(self.to_local(bounds.center()), bounds)
    }

    /// Holds a box as large as `bounds` at `center`, turned by the yaw to either side.
    fn turned_box(self, center: Vec3, bounds: &Bounds) -> Bounds {
        let (half, Vec2 { x: sin, y: cos }) = ((bounds.max - bounds.min) / 2.0, self.heading.abs());
        Bounds::around([center]).grown(Vec3::new(half.x * cos + half.z * sin, half.y, half.z * cos + half.x * sin))
    }
}

impl From<Placement> for Frame {
    fn from(placement: Placement) -> Self {
        Self::new(placement.position, placement.yaw)
    }
}
