use glam::{Vec2, Vec3};

use crate::error::{Result, check_finite, check_point};
use crate::geometry::flat;
use crate::store::stored;

/// A turn about +Y, then a shift.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) struct Placement {
    pub position: Vec3,
    /// Degrees.
    pub yaw: f32,
}

stored!(fixed Placement { position, yaw });

impl Placement {
    pub fn check(&self) -> Result<()> {
        check_point("position", self.position)?;
        check_finite("yaw", self.yaw)
    }

    pub fn to_world(self) -> impl Fn(Vec3) -> Vec3 {
        let heading = flat::heading(self.yaw);
        move |point| flat::turned(point, heading) + self.position
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        flat::turned(point - self.position, flat::heading(self.yaw) * Vec2::new(-1.0, 1.0))
    }
}
