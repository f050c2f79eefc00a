//! The name of a chunk.

use std::fmt;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::geometry::Bounds;
use crate::store::stored;

/// Names a chunk of an open world by its place: it reaches from `x` to `x + 1` times the chunks' size along X, and
/// likewise along Z. It holds all that is above and below that square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct ChunkId {
    /// Along X.
    pub x: i32,
    /// Along Z.
    pub z: i32,
}

stored!(fixed ChunkId { x, z });

/// As `X_Z`, which suits the name of a file.
impl fmt::Display for ChunkId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}_{}", self.x, self.z)
    }
}

/// Sizes are in metres.
impl ChunkId {
    pub(crate) fn at(point: Vec2, size: u32) -> Self {
        let IVec2 { x, y } = (point / size as f32).floor().as_ivec2();
        Self { x, z: y }
    }

    /// Those that `bounds` reaches into.
    pub(crate) fn all_in(bounds: &Bounds, size: u32) -> impl Iterator<Item = Self> + use<> {
        let [low, high] = [bounds.min, bounds.max].map(|corner| Self::at(corner.xz(), size));
        (low.x..=high.x).flat_map(move |x| (low.z..=high.z).map(move |z| Self { x, z }))
    }

    /// All that is above and below it, and `margin` round it.
    pub(crate) fn column(self, size: u32, margin: f32) -> Bounds {
        let low = IVec2::new(self.x, self.z).as_vec2() * size as f32;
        Bounds::column(low - margin, low + size as f32 + margin)
    }

    /// Seen from above.
    pub(crate) fn distance(self, size: u32, point: Vec3) -> f32 {
        self.column(size, 0.0).distance_squared(point).sqrt()
    }
}
