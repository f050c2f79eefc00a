use std::sync::Arc;

use glam::Vec3;

use super::Placement;
use crate::error::{Result, check_size};
use crate::geometry::Bounds;

/// A box that names the ground inside it, so that a [`Body`](crate::Body) can give that ground a cost.
///
/// Where areas overlap, the one that is dearest for the body counts.
#[derive(Debug, Clone, PartialEq)]
pub struct Area {
    pub(crate) name: Arc<str>,
    pub(crate) size: Vec3,
    pub(crate) placement: Placement,
}

impl Area {
    /// An area centred on the origin.
    pub fn new(name: &str, size: Vec3) -> Self {
        Self { name: name.into(), size, placement: Placement::default() }
    }

    /// Puts its centre at `position`.
    #[must_use]
    pub fn at(mut self, position: Vec3) -> Self {
        self.placement.position = position;
        self
    }

    /// Turns it about its centre, by degrees about +Y.
    #[must_use]
    pub fn turned(mut self, yaw: f32) -> Self {
        self.placement.yaw = yaw;
        self
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_size(self.size)?;
        self.placement.check()
    }

    /// The corners of its middle section, with the inside on their left.
    pub(crate) fn footprint(&self) -> [Vec3; 4] {
        let half = self.size * 0.5;
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, z)| Vec3::new(x * half.x, 0.0, z * half.z))
            .map(self.placement.to_world())
    }

    pub(crate) fn contains(&self, point: Vec3) -> bool {
        self.placement.to_local(point).abs().cmple(self.size * 0.5).all()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.footprint()).grown(Vec3::Y * self.size.y * 0.5)
    }
}
