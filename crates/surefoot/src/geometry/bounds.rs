use glam::{Vec2, Vec3};

use crate::store::stored;

/// A box whose sides follow the axes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The low corner.
    pub min: Vec3,
    /// The high corner.
    pub max: Vec3,
}

stored!(Bounds { min, max });

impl Bounds {
    /// Holds nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub(crate) fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// Everything above and below a rectangle of the ground plane.
    pub(crate) fn column(min: Vec2, max: Vec2) -> Self {
        Self { min: Vec3::new(min.x, f32::MIN, min.y), max: Vec3::new(max.x, f32::MAX, max.y) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn grown(self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Its corners, seen from above, at a height of 0.
    pub(crate) fn footprint(&self) -> [Vec3; 4] {
        let Self { min, max } = self;
        [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)].map(|(x, z)| Vec3::new(x, 0.0, z))
    }

    pub(crate) fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub(crate) fn distance_squared(&self, point: Vec3) -> f32 {
        (self.min - point).max(point - self.max).max(Vec3::ZERO).length_squared()
    }
}

impl Default for Bounds {
    /// Holds nothing.
    fn default() -> Self {
        Self::EMPTY
    }
}
