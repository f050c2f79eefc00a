use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Frame;
use crate::geometry::Bounds;

/// A box that is turned about +Y. Its frame is at its centre.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Block {
    pub frame: Frame,
    pub size: Vec3,
}

impl Block {
    /// `bounds` are in the coordinates of `frame`.
    pub fn of(bounds: &Bounds, frame: Frame) -> Self {
        Self { frame: frame.at(frame.to_world(bounds.center())), size: bounds.max - bounds.min }
    }

    pub fn bounds(&self) -> Bounds {
        self.frame.bounds_to_world(&Bounds { min: self.size / -2.0, max: self.size / 2.0 })
    }

    /// Whether it meets an upright cylinder that stands at `feet`.
    pub fn touches(&self, feet: Vec3, radius: f32, height: f32) -> bool {
        let (local, half) = (self.frame.to_local(feet), self.size / 2.0);
        (-half.y - height..=half.y).contains(&local.y)
            && (local.xz().abs() - half.xz()).max(Vec2::ZERO).length_squared() <= radius * radius
    }

    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        self.frame.to_world(self.frame.to_local(point).clamp(self.size / -2.0, self.size / 2.0))
    }
}
